"""Text that lies on a pattern, and how it follows the tiles when they are moved."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from numbers import Real
from operator import index
from typing import Any, Self

import numpy as np

from ..tilings import Space, Tiling
from ..tilings.arrays import Cells, Points
from ..tilings.rigid import RigidSpace
from .errors import TessellifeError, check_type

MOST_LABELS = 10_000
LONGEST_TEXT = 1000
SMALLEST_SIZE, LARGEST_SIZE = 0.1, 1e9
_UNPRINTABLE = re.compile("[\0-\t\v-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
Address = tuple[int, ...]


def checked_address(cell: Address) -> Address:
    try:
        return tuple(map(index, cell))
    except TypeError:
        raise TessellifeError("a label's cell is an address, such as (3, -2, 0)") from None


@dataclass(frozen=True)
class Label:
    """Text on a pattern. It stays upright, and takes no part in the run."""

    text: str
    """One line or more. A character that cannot be printed becomes a space."""
    cell: Address
    """The address of the cell on which it is centred."""
    size: float = 2.0
    """The height of its letters, in tiles."""

    def __post_init__(self) -> None:
        check_type("a label's text", self.text, str, "text")
        text = _UNPRINTABLE.sub(" ", self.text.replace("\r\n", "\n"))
        if not text.strip():
            raise TessellifeError("a label needs some text")
        if len(text) > LONGEST_TEXT:
            raise TessellifeError(
                f"a label holds up to {LONGEST_TEXT:,} characters, not {len(text):,}"
            )
        cell = checked_address(self.cell)
        if not isinstance(self.size, Real) or not SMALLEST_SIZE <= self.size <= LARGEST_SIZE:
            raise TessellifeError(f"a label's size is from 0.1 to 10^9 tiles, not {self.size!r}")
        vars(self).update(text=text, cell=cell, size=float(self.size))

    def height_on(self, tiling: Tiling) -> float:
        """The height of its letters, in the units of the plane."""
        return self.size * math.sqrt(tiling.tile_area)

    @property
    def wiring(self) -> tuple[Address, ...]:
        """The cells that it reads or sets, as a lamp or a switch does."""
        return ()

    def rewired(self, shift: Sequence[int]) -> Self:
        """The label with its wiring moved by a translation. It is still shown where it was."""
        return self

    def delayed(self, generations: int) -> Self:
        """The label for the same cells, once their generation is numbered so much higher."""
        return self

    def plain(self) -> "Label":
        """Its text alone, for a change that its wiring cannot follow."""
        return Label(self.text, self.cell, self.size)


Labels = tuple[Label, ...]


def checked_labels(space: Space, labels: Iterable[Label]) -> Labels:
    """Labels as a pattern holds them, each once. Raises if one has no cell in the space."""
    check_type("labels", labels, Iterable, "a list of Labels")
    given = list(labels)
    for label in given:
        check_type("a label", label, Label, "a Label")
    distinct = tuple(dict.fromkeys(given))
    if len(distinct) > MOST_LABELS:
        raise TessellifeError(
            f"a pattern holds up to {MOST_LABELS:,} labels, not {len(distinct):,}"
        )
    if any(not label.cell for label in distinct) and not space.numbers_cells:
        raise TessellifeError("a cell's address is three whole numbers")
    label_cells(space, distinct)
    for label in distinct:
        if label.wiring:
            wired_cells(space, label)
    return distinct


def without(labels: Labels, removed: Labels) -> Labels:
    gone = set(removed)
    return tuple(label for label in labels if label not in gone)


def swapped(labels: Labels, removed: Labels, added: Labels) -> Labels:
    """The labels, with each that is added taking the place in the order of one that is removed."""
    successors = dict(zip_longest(removed, added))
    kept = (successors.get(label, label) for label in labels)
    return tuple(dict.fromkeys(filter(None, (*kept, *added))))


def label_cells(space: Space, labels: Sequence[Label]) -> Cells:
    """The cell on which each label is centred."""
    addresses: Any = [label.cell for label in labels]
    return space.checked(addresses)


def wired_cells(space: Space, label: Label) -> Cells:
    addresses: Any = label.wiring
    return space.checked(addresses)


def label_points(tiling: RigidSpace, labels: Sequence[Label]) -> Points:
    """The point on which each label is centred."""
    return tiling.centres(label_cells(tiling, labels)) if labels else np.zeros((0, 2))


def on_cells(space: Space, labels: Sequence[Label], cells: Cells) -> Labels:
    """The labels, each moved to one of these cells. Their wiring stays where it is."""
    pairs = zip(labels, space.addresses(cells), strict=True)
    return tuple(replace(label, cell=tuple(address)) for label, address in pairs)
