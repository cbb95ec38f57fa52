"""What every kind of selection can do."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import Any, Self

import numpy as np

from ...tilings import Space
from ...tilings.arrays import Box, Cells, Mask
from ...tilings.rigid import AnyMotion
from ..bounds import Bounds, unwrapped
from ..labels import label_cells, wired_cells
from ..pattern import Pattern
from ..stores.cell_store import CellStore

MOST_TILES_LISTED = 5_000_000


@dataclass(frozen=True)
class Selection(ABC):
    """Finitely many cells of a space, alive or not. Each sort of space has its own kind."""

    seamed_by: Bounds | None = field(default=None, kw_only=True)
    """The universe's bounds, if it holds one object whose pieces lie across a seam of theirs."""

    @classmethod
    @abstractmethod
    def around(cls, space: Space, cells: Cells) -> Self:
        """A selection of exactly these cells if they are few, and otherwise of their box."""

    @classmethod
    @abstractmethod
    def boxing(cls, pattern: Pattern) -> Self | None:
        """The box around a pattern's live cells and marks, or None if it has none."""

    @classmethod
    def of_object(cls, space: Space, cells: Cells, bounds: Bounds | None) -> Self:
        """A selection `around` some cells, which knows whether they lie across a seam."""
        is_cut = not np.array_equal(unwrapped(bounds, space, cells), cells)
        return replace(cls.around(space, cells), seamed_by=bounds if is_cut else None)

    @property
    @abstractmethod
    def is_empty(self) -> bool: ...

    @property
    def near(self) -> Box | None:
        """The box of which a snapshot holds all that it selects, or None for the whole universe."""
        return None

    @abstractmethod
    def holds(self, space: Space, cells: Cells) -> Mask:
        """Which of the cells it selects."""

    @abstractmethod
    def tiles(self, space: Space) -> Cells:
        """Every selected cell, in a fixed order. Raises if they are too many."""

    @abstractmethod
    def moved(self, motion: AnyMotion) -> "Selection":
        """The cells to which a placement's motion takes its own."""

    @abstractmethod
    def joined(self, other: Any) -> "Selection":
        """Its cells, and those of another selection of its kind."""

    def snapped(self, space: Space) -> "Selection":
        """The same cells, outlined along their own edges where that is quick."""
        return self

    @abstractmethod
    def shrunk_to(self, part: Pattern) -> "Selection | None":
        """As much of it as lies in the box around a part's cells, or None if that has none."""

    def grown_to(self, part: Pattern) -> "Selection":
        """Its cells, and those of a part."""
        return self.joined(self.around(part.tiling, part.store.cells()))

    @abstractmethod
    def soup(self, setup: Pattern, density: float, seed: int) -> tuple[CellStore, CellStore]:
        """Its cells within a universe's bounds, and those that a random fill brings to life."""

    def rejoined(self, part: Pattern) -> Pattern:
        """Its `part_of` a universe, with the pieces of an object across a seam side by side."""
        if self.seamed_by is None or part.bounds:
            return part
        cells = unwrapped(self.seamed_by, part.tiling, part.store.cells())
        return part.with_cells(cells, part.store.states())

    def part_of(self, pattern: Pattern) -> Pattern:
        """The selected cells, marks and labels: nameless, and unbounded if the rule allows it."""
        space, labels = pattern.tiling, pattern.labels
        is_selected = self.holds(space, label_cells(space, labels)).tolist() if labels else []
        for n, label in enumerate(labels):
            if label.wiring:  # it goes with its cells, wherever it is shown
                is_selected[n] = self.holds(space, wired_cells(space, label)).all()
        return pattern.undescribed().changed(
            store=self._inside(pattern),
            bounds=pattern.bounds if pattern.rule.transition.fills_space else None,
            labels=compress(labels, is_selected),
        )

    @abstractmethod
    def _inside(self, pattern: Pattern) -> CellStore:
        """The selected part of a pattern's store."""
