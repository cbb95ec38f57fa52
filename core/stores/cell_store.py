"""The interface behind which a pattern keeps its cells."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...tilings import Tiling
from ...tilings.arrays import Box, Cells, Int64s, Integers
from ..errors import TooManyCellsError

States: TypeAlias = NDArray[np.uint8]
Words: TypeAlias = NDArray[np.uint64]
MOST_LISTED = 400_000_000
"""The most cells that are listed. Each takes 24 bytes, and as much again while the list is made."""
MOST_EDITED = 10_000_000
"""The most cells that an edit lists. Each then takes some 200 bytes."""


def check_listable(population: int, most: int = MOST_LISTED) -> None:
    """Raise if so many cells are too many to list."""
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

    It does not know its tiling, so questions about the plane take one. `cells`, `states` and
    `bit_rows` cost as much as the population. Prefer the other members, which a compressed store
    can answer without listing every cell.
    """

    is_compressed: ClassVar[bool] = False
    """Whether this kind of store can hold more cells than could ever be listed."""

    @staticmethod
    @abstractmethod
    def from_store(store: "CellStore") -> "CellStore":
        """The cells of any store, in a store of this class."""

    @property
    def is_vast(self) -> bool:
        """Whether an edit should take it whole, rather than list its cells."""
        return self.is_compressed or self.population > MOST_EDITED

    def check_editable(self) -> None:
        """Raise if it has too many cells for an edit to list."""
        check_listable(self.population, MOST_EDITED)

    # Where stores of different kinds meet, a compressed one does the work, and no cell is listed.

    def patched(self, cleared: "CellStore", added: "CellStore") -> "CellStore":
        """A copy with the cells of one store cleared, and then those of another added by OR."""
        return _kind_for(self, cleared, added).from_store(self)._patched(cleared, added)

    def without(self, cleared: "CellStore") -> "CellStore":
        """A copy without the cells that another store has."""
        return self.patched(cleared, self.emptied())

    def masked(self, mask: "CellStore") -> "CellStore":
        """A copy with only those cells that another store has too."""
        return _kind_for(self, mask).from_store(self)._masked(mask)

    @staticmethod
    def overlaid(stores: Sequence["CellStore"]) -> "CellStore":
        """Every cell that is alive in one or more of the stores, in state 1."""
        return _kind_for(*stores)._overlaid(stores)

    @abstractmethod
    def _patched(self, cleared: "CellStore", added: "CellStore") -> "CellStore":
        """A copy with some cells cleared and others added, as this kind of store makes it."""

    @abstractmethod
    def _masked(self, mask: "CellStore") -> "CellStore":
        """A copy with only the cells that the mask has, as this kind of store makes it."""

    @staticmethod
    @abstractmethod
    def _overlaid(stores: Sequence["CellStore"]) -> "CellStore":
        """One store of this kind with every cell that any of the stores has, in state 1."""

    def below_state(self, states: int) -> "CellStore":
        """A copy without the cells in this state or a higher one."""
        return self.with_states(np.arange(states).astype(np.uint8))

    def packed_if_small(self) -> "CellStore":
        """The same cells, in rows if they are few, since rows are quicker for most work."""
        return self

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
        """The store in parts of about so many cells, so that all need not be listed at once."""

    @abstractmethod
    def used_states(self) -> list[int]:
        """The states that some cell has."""

    @abstractmethod
    def with_states(self, table: States) -> "CellStore":
        """A copy with each state s changed to table[s], or to 0 if there is none. State 0 stays."""

    @abstractmethod
    def emptied(self) -> "CellStore":
        """A store with no cells."""

    @abstractmethod
    def cells(self) -> Cells: ...

    @abstractmethod
    def states(self) -> States:
        """The state of each of `cells()`."""

    @abstractmethod
    def bit_rows(self) -> tuple[Int64s, Words]:
        """Its cells as rows of bits, in any order: the keys and words of `PackedCells`."""

    @property
    @abstractmethod
    def row_count(self) -> int:
        """How many rows `bit_rows` would give."""


def _kind_for(*stores: CellStore) -> type[CellStore]:
    """The kind of store that can hold the cells of them all."""
    return type(max(stores, key=lambda store: store.is_compressed))
