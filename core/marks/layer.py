"""A pattern's marks apart from its live cells, and how the two are put together again."""

from dataclasses import dataclass
from enum import Enum

import numpy as np

from ...tilings import Space
from ...tilings.arrays import Addresses
from ..errors import RuleError
from ..stores.cell_store import CellStore, States
from .states import HISTORY_STATES, SUPER_STATES, TRAIL, WALL, WITH_LIFE, life_table


class Family(Enum):
    """Golly's two sets of marks, by the word that follows a rule's name. Super extends History."""

    HISTORY = "History"
    SUPER = "Super"

    @property
    def states(self) -> int:
        return HISTORY_STATES if self is Family.HISTORY else SUPER_STATES


@dataclass(frozen=True)
class Marks:
    """A pattern's marks: its cells whose combined state is 2 or more, as `states.py` explains."""

    tiling: Space
    family: Family
    store: CellStore

    @property
    def cells(self) -> Addresses:
        """The addresses of the marked cells."""
        return self.tiling.addresses(self.store.cells())

    @property
    def states(self) -> States:
        """The combined state of each of `cells`."""
        return self.store.states()

    @property
    def walls(self) -> CellStore:
        return self.store.with_states((np.arange(WALL + 1) == WALL).astype(np.uint8))

    @property
    def drawn(self) -> CellStore:
        """The marks that a user drew: all but the trail."""
        states = np.arange(SUPER_STATES, dtype=np.uint8)
        return self.store.with_states(states * (states != TRAIL))

    @property
    def trail(self) -> CellStore:
        return self.store.with_states(np.array([0, 0, TRAIL], np.uint8))

    def combined_with(self, live: CellStore, rule_states: int) -> CellStore:
        """One store of these marks and some live cells, which decide whether each cell lives."""
        if not self.store.population:
            return live
        if rule_states > 2:
            trail = self.store.with_states(np.array([0, 0, rule_states], np.uint8))
            return trail.patched(live, live)
        doubled = self.store.with_states(2 * np.arange(SUPER_STATES, dtype=np.uint8))
        return doubled.patched(live.emptied(), live).with_states(WITH_LIFE.ravel())


def dead_and_alive(combined: CellStore, rule_states: int) -> tuple[CellStore, CellStore]:
    """Split a store into its dead marked cells and its live ones, each in combined states."""
    states, is_alive = np.arange(256, dtype=np.uint8), life_table(rule_states) > 0
    return combined.with_states(states * ~is_alive), combined.with_states(states * is_alive)


def check_markable(rule_states: int) -> None:
    """Raise unless a rule of so many states can have marked cells and walls."""
    if rule_states > 2:
        raise RuleError(f"marks and walls need a rule of two states, and this has {rule_states}")
