"""Running a pattern that has marks, by way of the other engines."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from ...tilings.arrays import Box, Cells, Int64s
from ..marks.lifting import Lifted
from ..marks.states import life_table, mark_table, reachable, with_life
from ..pattern import Pattern
from ..rules import Rule
from ..stores.cell_store import CellStore, States
from ..stores.packed import PackedCells
from .stepwise_marks import StepwiseMarks
from .storage import NO_LOG

if TYPE_CHECKING:
    from . import Engine

Start: TypeAlias = Callable[[Pattern, "Engine | None"], "Engine"]
_WITH_LIFE = np.array(
    [[with_life(n, life) for life in (False, True)] for n in range(256)], np.uint8
)


@lru_cache(maxsize=64)
def lifted_rule(rule: Rule, states: tuple[int, ...]) -> Rule | None:
    """None if the marks must be worked out between the steps of the plain rule."""
    lifted = Lifted(rule, states)
    return Rule(rule.tiling, lifted) if lifted.is_possible else None


def reachable_states(pattern: Pattern) -> tuple[int, ...]:
    marks = pattern.marks.store.used_states() if pattern.marks else ()
    return reachable(pattern.rule.states, marks)


class MarkedEngine:
    """As an `Engine` it has the live cells. Its other members take and give combined states."""

    def __init__(self, pattern: Pattern, start: Start, before: object = None):
        """`start` gives an engine for a pattern without marks, in place of an earlier one."""
        self._blank, self._start = pattern.emptied().changed(marks=None), start
        self._life = life_table(pattern.rule.states)
        earlier = before._inner if isinstance(before, MarkedEngine) else None
        self._load(pattern.combined, reachable_states(pattern), pattern.generation, earlier)

    def _load(
        self,
        combined: CellStore,
        states: tuple[int, ...],
        generation: int,
        earlier: "Engine | None" = None,
    ) -> None:
        blank = self._blank.changed(generation=generation)
        numbers = np.arange(256, dtype=np.uint8)
        to_inner = from_inner = numbers
        inner: Engine
        if rule := lifted_rule(blank.rule, states):
            to_inner, from_inner = np.zeros_like(numbers), np.array(states, np.uint8)
            to_inner[from_inner] = numbers[: len(states)]
            inner = self._start(
                blank.changed(rule=rule, store=combined.with_states(to_inner)), earlier
            )
        else:
            plain = self._start(blank.changed(store=combined.with_states(self._life)), None)
            inner = StepwiseMarks(plain, blank, combined, states)
        self._inner: Engine = inner
        self._states = states
        self._to_inner, self._from_inner = to_inner, from_inner
        self._counted: tuple[int, int] | None = None
        """A generation and its population."""

    @property
    def generation(self) -> int:
        return self._inner.generation

    @property
    def mark_states(self) -> tuple[int, ...]:
        marks = mark_table(self._blank.rule.states)[list(self._states)]
        return tuple(marks[marks > 0].tolist())

    def combined(self, box: Box | None = None) -> CellStore:
        return self._inner.live(box).with_states(self._from_inner)

    def read_combined(self, cells: Cells) -> States:
        return self._from_inner[self._inner.read(cells)]

    def write_combined(self, touched: CellStore, states: CellStore) -> None:
        needed = reachable(self._blank.rule.states, (*self._states, *states.used_states()))
        if needed != self._states:
            self._load(self.combined().patched(touched, states), needed, self.generation)
        else:
            self._inner.write(touched, states.with_states(self._to_inner))
            self._counted = None

    def write(self, touched: CellStore, states: CellStore) -> None:
        """The cells keep their marks."""
        cells = touched.cells()
        old, lives = self.read_combined(cells), states.states_at(cells)
        if self._blank.rule.states == 2:
            new = _WITH_LIFE[old, lives]
        else:
            new = np.where(lives | self._life[old], lives, old)
        self.write_combined(touched, PackedCells.of(cells, new))

    def read(self, cells: Cells) -> States:
        return self._life[self.read_combined(cells)]

    def live(self, box: Box | None = None) -> CellStore:
        return self._inner.live(box).with_states(self._life[self._from_inner])

    def population(self) -> int:
        if self._counted is None or self._counted[0] != self.generation:
            self._counted = self.generation, self.live().population
        return self._counted[1]

    def advance(self, generations: int, log: Int64s = NO_LOG) -> None:
        if not len(log):
            self._inner.advance(generations)
            return
        self._inner.advance(1)  # its own log would count the marks too
        log[0] = self.population()
