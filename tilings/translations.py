"""Moving cells in a space that repeats, in any number of dimensions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .adjacency import Neighbourhood
from .arrays import Cells, Floats, Int64s
from .errors import TilingError

Shift: TypeAlias = tuple[int, ...]
"""A move, as a whole number of steps along each of a space's vectors.

A hyperbolic tiling has no vectors, so there it is the steps to a neighbour along a ship's own axis,
and 0. Only a `ShipMove` can then tell where cells go.
"""
Phase: TypeAlias = tuple[Cells, NDArray[np.uint8]]
"""Some live cells, and their states."""


class ShipMove(Protocol):
    """The symmetry by which a ship moves in one period."""

    def apply(self, cells: Cells, times: int = 1) -> Cells:
        """Where it takes some cells, if it is made so many times."""

    def shift_in(self, neighbourhood: Neighbourhood) -> Shift:
        """Its shift, for a rule with this neighbourhood."""


class Translation(NamedTuple):
    """The `ShipMove` that adds a shift to every cell. In any space, one of zeros stays put."""

    shift: Shift

    def apply(self, cells: Cells, times: int = 1) -> Cells:
        return shifted(cells, self.shift, times)

    def shift_in(self, neighbourhood: Neighbourhood) -> Shift:
        return self.shift


@dataclass(frozen=True, eq=False)
class Translations:
    """The moves that leave a space as it was. Each adds a shift to the first numbers of a cell."""

    vectors: Floats
    """A square matrix, with a row for each number of a shift: how far one step goes."""
    reach: float
    """No cell lies farther than this from one that it touches."""
    rank: int
    """How many of the vectors lead to other cells. On the line only the first of two does."""

    @property
    def size(self) -> int:
        """How many numbers a shift has."""
        return len(self.vectors)

    @property
    def allowed_steps(self) -> Int64s:
        """For each number of a shift, 1 if it can change and 0 if not. Multiply a shift by it."""
        return (np.arange(self.size) < self.rank).astype(np.int64)

    @property
    def arrow_steps(self) -> Floats:
        """The moves that arrow keys make along each axis. Together they reach every repeat unit."""
        return self.vectors

    def check(self, shift: Sequence[int]) -> None:
        """Raise unless cells can move by this shift."""
        if len(shift) != self.size:
            raise TilingError(f"a shift here is {self.size} whole numbers, not {tuple(shift)}")
        if any(shift[self.rank :]):
            raise TilingError("a pattern can only move along the line, so j must be 0")

    def units_of(self, cells: Cells) -> Int64s:
        """Each cell's repeat unit, as a shift from the first. It is a view of the cells."""
        return cells[..., : self.size]

    def places_in_unit(self, cells: Cells) -> Floats:
        """Where each cell lies in its repeat unit, in multiples of the vectors."""
        return np.zeros((len(cells), self.size))

    def shift_between(self, earlier: Cells, later: Cells) -> Shift:
        """The only shift that could make one set of cells into the other."""
        return tuple(self.units_of(later.min(axis=0) - earlier.min(axis=0)).tolist())


def shifted(cells: Cells, shift: Sequence[int], times: int = 1) -> Cells:
    """Cells moved by a shift, so many times over."""
    return cells + times * np.array([*shift, 0, 0][:3], np.int64)
