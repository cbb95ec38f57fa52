"""Running a pattern that has marks, by way of the other engines."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from ...tilings.arrays import Box, Cells, Int64s
from ..bare_pattern import BarePattern
from ..marks.lifting import Lifted
from ..marks.states import life_table, reachable
from ..rules import Rule
from ..stores.cell_store import CellStore, States
from .interface import Engine
from .stepwise_marks import StepwiseMarks
from .storage import NO_LOG

Start: TypeAlias = Callable[[BarePattern, Engine | None], Engine]


@lru_cache(maxsize=64)
def lifted_rule(rule: Rule, states: tuple[int, ...]) -> Rule | None:
    """A rule that runs the cells and their marks as one, with these combined states.

    It is None if the marks must be worked out between the steps of the plain rule.
    """
    lifted = Lifted(rule, states)
    return Rule(rule.tiling, lifted) if lifted.is_possible else None


def reachable_states(pattern: BarePattern) -> tuple[int, ...]:
    """The combined states that a run of the pattern can show. There are none without marks."""
    return reachable(pattern.rule.states, pattern.store.used_states()) if pattern.family else ()


class MarkedEngine:
    """An `Engine` of combined states, of which it counts only the live ones.

    It can be written only in the `reachable_states` of the pattern that it began with.
    """

    def __init__(self, pattern: BarePattern, start: Start, before: object = None):
        """Start on a pattern. `start` makes the inner engine, in place of an earlier one."""
        states = reachable_states(pattern)
        self._to_inner = self._from_inner = np.arange(256, dtype=np.uint8)
        self._inner: Engine
        if rule := lifted_rule(pattern.rule, states):
            self._to_inner, self._from_inner = np.zeros(256, np.uint8), np.array(states, np.uint8)
            self._to_inner[self._from_inner] = np.arange(len(states))
            store = pattern.store.with_states(self._to_inner)
            earlier = before._inner if isinstance(before, MarkedEngine) else None
            self._inner = start(pattern.changed(rule=rule, store=store, family=None), earlier)
        else:
            self._inner = StepwiseMarks(start(pattern.changed(marks=None), None), pattern, states)
        self._inner_life = life_table(pattern.rule.states)[self._from_inner]
        self._counted: tuple[int, int] | None = None
        """A generation and its population."""

    @property
    def generation(self) -> int:
        return self._inner.generation

    def write(self, touched: CellStore, states: CellStore) -> None:
        self._inner.write(touched, states.with_states(self._to_inner))
        self._counted = None

    def read(self, cells: Cells) -> States:
        return self._from_inner[self._inner.read(cells)]

    def live(self, box: Box | None = None) -> CellStore:
        return self._inner.live(box).with_states(self._from_inner)

    def population(self) -> int:
        if self._counted is None or self._counted[0] != self.generation:
            alive = self._inner.live().with_states(self._inner_life)
            self._counted = self.generation, alive.population
        return self._counted[1]

    def advance(self, generations: int, log: Int64s = NO_LOG) -> None:
        if not len(log):
            self._inner.advance(generations)
            return
        self._inner.advance(1)  # its own log would count the marks too
        log[0] = self.population()
