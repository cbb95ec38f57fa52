"""The errors that a user can cause in `core`."""

import reprlib
from types import UnionType

from ..tilings.errors import TessellifeError as TessellifeError


class RuleError(TessellifeError):
    """A rule cannot be read, or does not suit its tiling or universe."""


class BoundsError(TessellifeError):
    """Bounds make no sense on their tiling, or a cell lies outside them."""


class MemoryLimitError(TessellifeError):
    """A universe would outgrow its memory limit. It stays whole at the generation it reached."""


class AddressLimitError(TessellifeError):
    """A pattern would leave the range of addresses. It stays whole at the generation it reached."""


class TooManyCellsError(TessellifeError):
    """A pattern can be held as a quadtree, but not as a list of its cells."""

    def __init__(self, population: int):
        super().__init__(population)
        self.population = population

    def __str__(self) -> str:
        return (
            f"this needs every cell listed, and {self.population:,} are too many; "
            "use a smaller part"
        )


def check_type(name: str, value: object, kind: type | UnionType, wanted: str) -> None:
    """Refuse an argument of the wrong type, as in "name must be text, not 3"."""
    if not isinstance(value, kind):
        raise TessellifeError(f"{name} must be {wanted}, not {reprlib.repr(value)}")
