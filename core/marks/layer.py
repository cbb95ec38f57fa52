"""The layer as a value, and how it is combined with the live cells."""

from dataclasses import dataclass, field, replace
from enum import Enum

import numpy as np

from ...tilings.arrays import Cells
from ..errors import RuleError
from ..stores.cell_store import CellStore, States
from ..stores.packed import PackedCells
from .states import (
    HISTORY_STATES,
    SUPER_STATES,
    TRAIL,
    WALL,
    life_table,
    mark_table,
    with_life,
)

_DRAWN = np.array(
    [with_life(mark, is_alive) for mark in range(SUPER_STATES) for is_alive in (False, True)],
    np.uint8,
)
"""The combined state, at twice the mark plus the life."""


class Family(Enum):
    """What follows a rule's name in a file. History's states run alike in both."""

    HISTORY = "History"
    SUPER = "Super"

    @property
    def states(self) -> int:
        return HISTORY_STATES if self is Family.HISTORY else SUPER_STATES


def _no_cells() -> CellStore:
    return PackedCells.of(np.zeros((0, 3), np.int64))


@dataclass(frozen=True)
class Marks:
    """The cells whose combined state is 2 or more. `states.py` says what each one means."""

    family: Family = Family.HISTORY
    store: CellStore = field(default_factory=_no_cells)

    @property
    def cells(self) -> Cells:
        return self.store.cells()

    @property
    def states(self) -> States:
        """In the order of `cells`."""
        return self.store.states()

    @property
    def walls(self) -> CellStore:
        return self.store.with_states((np.arange(WALL + 1) == WALL).astype(np.uint8))

    @property
    def drawn(self) -> CellStore:
        """All but the trail."""
        states = np.arange(SUPER_STATES, dtype=np.uint8)
        return self.store.with_states(states * (states != TRAIL))

    @property
    def trail(self) -> CellStore:
        return self.store.with_states(np.array([0, 0, TRAIL], np.uint8))

    def emptied(self) -> "Marks":
        return Marks(self.family)

    def for_states(self, rule_states: int) -> "Marks | None":
        """As much of the layer as a rule of so many states can have."""
        if rule_states == 2:
            return self
        return replace(self, store=self.trail) if rule_states < 256 else None

    def combined_with(self, live: CellStore, rule_states: int) -> CellStore:
        """Where a mark and the live cells disagree on whether a cell lives, the live cells win."""
        if not self.store.population:
            return live
        if rule_states > 2:
            trail = self.store.with_states(np.array([0, 0, rule_states], np.uint8))
            return trail.patched(live, live)
        doubled = self.store.with_states(2 * np.arange(SUPER_STATES, dtype=np.uint8))
        return doubled.patched(_no_cells(), live).with_states(_DRAWN)

    def split(self, combined: CellStore, rule_states: int) -> "tuple[CellStore, Marks]":
        """The live cells and the marks of a store of combined states."""
        marks = combined.with_states(mark_table(rule_states))
        is_super = self.family is Family.SUPER or max(marks.used_states(), default=0) > WALL
        family = Family.SUPER if is_super else Family.HISTORY
        return combined.with_states(life_table(rule_states)), Marks(family, marks)


def dead_and_alive(combined: CellStore, rule_states: int) -> tuple[CellStore, CellStore]:
    """The two parts of a store, each still in combined states."""
    states, is_alive = np.arange(256, dtype=np.uint8), life_table(rule_states) > 0
    return combined.with_states(states * ~is_alive), combined.with_states(states * is_alive)


def check_markable(rule_states: int) -> None:
    if rule_states > 2:
        raise RuleError(f"marks and walls need a rule of two states, and this has {rule_states}")
