"""A tiling's cells, running under a rule."""

import sys
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..tilings import Space
from ..tilings.arrays import Addresses, Box, Cells
from .bounds import Bounds, placed, wrapped
from .engines import MEMORY_LIMIT, EngineName, check_engine, hashlife_obstacle, start_engine
from .engines.interface import Engine, Sampler, advance_whole, run_to
from .engines.interruption import uninterrupted
from .engines.marked import reachable_states
from .engines.waiting import Waiting, may_wait
from .errors import TessellifeError, check_type
from .marks.states import drawn_over, life_table, mark_table
from .pattern import Pattern, checked_states
from .rules import Rule
from .stores.cell_store import States
from .stores.packed import PackedCells


class Universe:
    """A pattern that runs, unbounded unless `bounds` is given. Use it from one thread at a time.

    A universe that would need more than `memory_limit` bytes raises a `TessellifeError` and stays
    whole at the generation it reached. A large one steps on all cores, unless `threads` allows
    fewer. The `engine` changes only how long a run takes.
    """

    _waits = False

    def __init__(
        self,
        tiling: Space,
        rule: Rule | str,
        bounds: Bounds | None = None,
        *,
        memory_limit: int = MEMORY_LIMIT,
        threads: int | None = None,
        engine: EngineName = "auto",
    ):
        self._set_options(memory_limit, threads, engine)
        self._load(Pattern.from_cells(tiling, rule, bounds=bounds))

    @classmethod
    def from_pattern(
        cls,
        pattern: Pattern,
        *,
        memory_limit: int = MEMORY_LIMIT,
        threads: int | None = None,
        engine: EngineName = "auto",
        waits: bool = False,
    ) -> "Universe":
        """A universe that starts from a pattern's cells, rule, bounds and generation.

        If it `waits`, a small one loads no kernel until its first step.
        """
        universe = cls.__new__(cls)
        universe._waits = waits
        universe._set_options(memory_limit, threads, engine)
        universe._load(pattern)
        return universe

    def _set_options(self, memory_limit: int, threads: int | None, engine: EngineName) -> None:
        _check_limits(memory_limit, threads)
        self._memory_limit = int(min(memory_limit, sys.maxsize))  # it may be given as infinity
        self._threads, self._engine_name = threads, engine

    def _load(self, pattern: Pattern, before: object = None) -> None:
        """Check a pattern and the chosen engine, and then start running the one on the other."""
        check_type("pattern", pattern, Pattern, "a Pattern")
        check_engine(self._engine_name, pattern)
        self._start(pattern, before)

    def _start(self, pattern: Pattern, before: object = None) -> None:
        """Put a pattern into a new engine, which may take over from the one `before`."""
        if self._waits and may_wait(pattern, self._memory_limit):
            self._engine: Engine | Waiting = Waiting(pattern)
        else:
            self._start_engine(pattern, before)
        self._blank, self._states = pattern.emptied(), reachable_states(pattern)

    def _start_engine(self, pattern: Pattern, before: object = None) -> Engine:
        engine = start_engine(pattern, self._memory_limit, self._threads, self._engine_name, before)
        self._engine, self._waits = engine, False
        return engine

    def _stepper(self) -> Engine:
        """The engine, which is started now if the pattern has been waiting."""
        engine = self._engine
        return self._start_engine(self.snapshot()) if isinstance(engine, Waiting) else engine

    @uninterrupted()
    def restart(self, pattern: Pattern) -> None:
        """Carry on from another pattern, and keep what HashLife has learnt."""
        self._load(pattern, self._engine)

    @property
    def setup(self) -> Pattern:
        """An empty pattern with its tiling, rule, bounds and family of marks."""
        return self._blank

    @property
    def tiling(self) -> Space:
        return self._blank.tiling

    @property
    def bounds(self) -> Bounds | None:
        return self._blank.bounds

    @property
    def rule(self) -> Rule:
        """The rule that it runs. Setting it keeps the cells, the bounds and the generation."""
        return self._blank.rule

    @rule.setter
    @uninterrupted()
    def rule(self, rule: Rule | str) -> None:
        self._load(self.snapshot().with_rule(rule))

    @property
    def hashlife_obstacle(self) -> str:
        """Why HashLife cannot run it, or nothing if it can."""
        return hashlife_obstacle(self._blank, self._states)

    @property
    def generation(self) -> int:
        return self._engine.generation

    @property
    def population(self) -> int:
        """The number of cells whose state is not 0."""
        return self._engine.population()

    def set(self, cells: ArrayLike, states: ArrayLike = 1) -> None:
        """Put cells into one state, or each into its own. A torus wraps them. Marks stay."""
        self._draw(self.tiling.checked(cells), states)

    def draw(self, cells: Cells, states: ArrayLike) -> None:
        """Put cells into states, as `set` does, but given the engine's cells and not addresses."""
        self._draw(self.tiling.verified(cells), states)

    def _draw(self, cells: Cells, states: ArrayLike) -> None:
        cells = placed(self.bounds, self.tiling, cells)
        states = checked_states(self.rule, states, len(cells))
        if self._blank.family:
            states = drawn_over(self.rule.states, self.read(cells), states)
        self._write(cells, states)

    def write(self, cells: Cells, states: States) -> None:
        """Put cells into the states that a pattern's `store` holds, which replace any marks."""
        if self._blank.family:
            self._write(placed(self.bounds, self.tiling, self.tiling.verified(cells)), states)
        else:
            self.draw(cells, states)

    @uninterrupted()
    def _write(self, cells: Cells, states: States) -> None:
        """Write checked cells to the engine, or start a new one if it cannot take them."""
        touched, store = PackedCells.of(cells), PackedCells.of(cells, states)
        # An engine has numbers only for the marks that it began with.
        has_new_marks = self._blank.family and not {*store.used_states()} <= {*self._states}
        if has_new_marks or isinstance(self._engine, Waiting):
            now = self.snapshot()
            self._start(now.changed(store=now.store.patched(touched, store)))
        else:
            self._engine.write(touched, store)

    @property
    def mark_states(self) -> tuple[int, ...]:
        """The states of the marks that it has, or can come to have as it runs, for a legend."""
        marks = mark_table(self.rule.states)[list(self._states)]
        return tuple(marks[marks > 0].tolist())

    def get(self, cells: ArrayLike) -> States:
        """The state of each cell."""
        states = self.read(self.tiling.checked(cells))
        return life_table(self.rule.states)[states] if self._blank.family else states

    def read(self, cells: Cells) -> States:
        """The state of each cell as a pattern's `store` holds it, which includes its mark."""
        if not len(cells):
            return np.zeros(0, np.uint8)
        return self._engine.read(wrapped(self.bounds, self.tiling, cells))

    def live_cells(self) -> Addresses:
        """The address of every cell whose state is not 0."""
        return self.snapshot().cells

    def step(self, generations: int = 1) -> None:
        run_to(self._stepper(), self.generation + _checked_generations(generations))

    def step_briefly(self, generations: int) -> None:
        """Step at most so many generations, and only for a few milliseconds. Call it until done."""
        if generations := _checked_generations(generations):
            advance_whole(self._stepper(), generations)

    def step_and_count(self, generations: int) -> NDArray[np.int64]:
        """Step, and return the population after each generation."""
        log, first = np.zeros(_checked_generations(generations), np.int64), self.generation
        while (done := self.generation - first) < generations:
            advance_whole(self._stepper(), generations - done, log[done:])
        return log

    def snapshot(self, box: Box | None = None) -> Pattern:
        """The universe as it is now. Given a box, cells far from it are left out."""
        if box is not None and not _is_box(box):
            raise TessellifeError(f"a box is four numbers, x0, y0, x1 and y1, not {box!r}")
        return self._blank.changed(store=self._engine.live(box), generation=self.generation)

    def sample(self, count: int) -> Pattern:
        """A snapshot with about so many of the cells, or with all if the engine cannot choose."""
        if not isinstance(self._engine, Sampler):
            return self.snapshot()
        return self._blank.changed(store=self._engine.sample(count), generation=self.generation)


def _is_box(box: object) -> bool:
    sides = box if isinstance(box, tuple | list | np.ndarray) else ()
    return len(sides) == 4 and all(isinstance(side, Real) for side in sides)


def _checked_generations(generations: int) -> int:
    if not isinstance(generations, Integral) or generations < 0:
        raise TessellifeError(
            f"a universe steps a whole number of generations, 0 or more, not {generations!r}"
        )
    return int(generations)


def _check_limits(memory_limit: float, threads: object) -> None:
    """Raise unless the memory limit and the number of threads make sense."""
    if not (isinstance(memory_limit, Real) and memory_limit > 0):
        raise TessellifeError(f"memory_limit is a positive number of bytes, not {memory_limit!r}")
    if threads is not None and not (isinstance(threads, Integral) and int(threads) >= 0):
        raise TessellifeError(f"threads is a whole number, or None for all, not {threads!r}")
