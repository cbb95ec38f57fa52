"""The interface behind which a pattern keeps its cells."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...tilings import Tiling
from ...tilings.arrays import Box, Cells, Integers
from ..errors import TooManyCellsError

if TYPE_CHECKING:
    from .packed import PackedCells

States: TypeAlias = NDArray[np.uint8]
MOST_LISTED = 400_000_000
"""A listed cell takes 24 bytes, and as much again while the list is made."""


def check_listable(population: int, most: int = MOST_LISTED) -> None:
    if population > most:
        raise TooManyCellsError(population)


class Clusters(NamedTuple):
    """Groups of live cells that lie too close together to tell apart in a far view."""

    cells: Cells
    """One cell from each group."""
    states: States
    counts: Integers
    """How many live cells each group has."""


class CellStore(ABC):
    """An immutable map from cells to states other than 0. Stores of the same cells are equal.

    A store holds addresses only, so questions about the plane take the tiling. `cells`, `states`
    and `packed` cost as much as the population. Prefer the other members, which a compressed store
    can answer without listing every cell.
    """

    @staticmethod
    def of(cells: Cells, states: Integers | int = 1) -> "CellStore":
        """A store of listed cells. One that is listed twice takes the state given last."""
        from .packed import PackedCells  # late, since that module builds on this one

        return PackedCells.of(cells, states)

    @staticmethod
    def overlaid(stores: Sequence["CellStore"]) -> "CellStore":
        """Every cell that is alive in one or more of the stores, in state 1."""
        from .packed import PackedCells
        from .quadtree import Quadtree

        if any(isinstance(store, Quadtree) for store in stores):
            return Quadtree.overlaid(stores)
        rows = [store.packed() for store in stores]
        words = np.concatenate([each.occupied for each in rows])[:, None]
        return PackedCells(np.concatenate([each.keys for each in rows]), words)

    @property
    @abstractmethod
    def population(self) -> int: ...

    @property
    @abstractmethod
    def nbytes(self) -> int:
        """The memory that it takes."""

    @abstractmethod
    def extent(self, tiling: Tiling) -> Box | None:
        """A box around the live tiles, or None when there are none."""

    @abstractmethod
    def within(self, tiling: Tiling, box: Box) -> "CellStore":
        """The cells whose centres lie in a box or on its rim."""

    @abstractmethod
    def states_at(self, cells: Cells) -> States: ...

    @abstractmethod
    def clusters(self, tiling: Tiling, width: float) -> Iterator[Clusters]:
        """Every live cell, in groups no wider than this, a batch of groups at a time."""

    @abstractmethod
    def batches(self, size: int) -> Iterator["CellStore"]:
        """Parts of about so many cells, so that millions need never be listed at once."""

    @abstractmethod
    def used_states(self) -> list[int]:
        """The states that some cell has."""

    @abstractmethod
    def with_states(self, table: States) -> "CellStore":
        """With each state s changed to table[s], or to 0 if there is none. State 0 stays."""

    @abstractmethod
    def emptied(self) -> "CellStore":
        """A store with no cells."""

    @abstractmethod
    def cells(self) -> Cells: ...

    @abstractmethod
    def states(self) -> States:
        """In the order of `cells()`."""

    @abstractmethod
    def packed(self) -> "PackedCells":
        """The same cells as rows of bits, for engines, file formats and the rasteriser."""
