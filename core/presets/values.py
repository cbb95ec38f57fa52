"""A preset, and the rest of what a tiling has by convention."""

from dataclasses import dataclass
from typing import NamedTuple


class Preset(NamedTuple):
    """A named rule that is offered for a tiling."""

    name: str
    rule: str
    description: str
    other_name: str = ""
    """A name that says where it comes from. It is read too, but not shown."""


@dataclass(frozen=True)
class Conventions:
    """What a tiling has by convention: its rules, their suffixes and its objects' prefix."""

    prefix: str
    """Starts the code of every object on the tiling, as in `kd-p4-14-6`."""
    presets: tuple[Preset, ...]
    """The first is the tiling's default rule."""
    suffix: str = ""
    """Ends a rule in which all touching tiles count."""
    has_apgcodes: bool = False
    """Objects are known by the codes of Adam Goucher's apgsearch, as on Catagolue."""
    is_spelled_in_3d: bool = False
    """Rules of counts are spelled as in `3D4,5/5` or `4/4/5/M`."""
    has_spaced_counts: bool = False
    """Spaces can part counts, as in Shintyakov's `B 3 S 2 10`."""
    edge_suffix: str = "V"
    """Ends a rule in which only tiles that share an edge count."""
    mirrored_population: int = 0
    """How far a mirrored soup may outgrow twice its tiles, if less will do than for other soups."""
