"""A tiling's cells, running under a rule."""

from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..tilings import Space
from ..tilings.arrays import Box, Cells
from .bounds import Bounds, placed, wrapped
from .engines import Engine, EngineName, hashlife_obstacle, start_engine
from .engines.marked import MarkedEngine
from .errors import TessellifeError, check_type
from .marks import Family
from .marks.states import WALL
from .pattern import Pattern, checked_states
from .rules import Rule
from .stores.cell_store import States
from .stores.packed import PackedCells

MEMORY_LIMIT = 2 * 2**30


class Universe:
    """Unbounded unless `bounds` says otherwise. Use it from one thread at a time.

    A universe that would need more than `memory_limit` bytes raises a `TessellifeError` and stays
    whole at the generation it reached. A large one steps on all cores, unless `threads` allows
    fewer. The `engine` changes only how long a run takes.
    """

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
    ) -> "Universe":
        universe = cls.__new__(cls)
        universe._set_options(memory_limit, threads, engine)
        universe._load(pattern)
        return universe

    def _set_options(self, memory_limit: int, threads: int | None, engine: EngineName) -> None:
        _check_limits(memory_limit, threads)
        self._memory_limit, self._threads, self._engine_name = memory_limit, threads, engine

    def _load(self, pattern: Pattern, before: Engine | None = None) -> None:
        check_type("pattern", pattern, Pattern, "a Pattern")
        self._engine = start_engine(
            pattern, self._memory_limit, self._threads, self._engine_name, before
        )
        self._blank = pattern.emptied()

    def restart(self, pattern: Pattern) -> None:
        """Carry on from another pattern, and keep what HashLife has learnt."""
        self._load(pattern, self._engine)

    @property
    def setup(self) -> Pattern:
        """Its tiling, rule and bounds, and its layer of marks, with nothing in them."""
        return self._blank

    @property
    def tiling(self) -> Space:
        return self._blank.tiling

    @property
    def bounds(self) -> Bounds | None:
        return self._blank.bounds

    @property
    def rule(self) -> Rule:
        """Setting it keeps the cells, the bounds and the generation."""
        return self._blank.rule

    @rule.setter
    def rule(self, rule: Rule | str) -> None:
        self._load(self.snapshot().with_rule(rule))

    @property
    def hashlife_obstacle(self) -> str:
        """Why HashLife cannot run it, or nothing if it can."""
        return hashlife_obstacle(self._blank, self.mark_states)

    @property
    def generation(self) -> int:
        return self._engine.generation

    @property
    def population(self) -> int:
        """The number of cells whose state is not 0."""
        return self._engine.population()

    def set(self, cells: ArrayLike, states: ArrayLike = 1) -> None:
        """Put cells into one state, or each into its own. A torus wraps them. Marks stay."""
        cells = placed(self.bounds, self.tiling, self.tiling.checked(cells))
        states = checked_states(self.rule, states, len(cells))
        self._engine.write(PackedCells.of(cells), PackedCells.of(cells, states))

    def set_combined(self, cells: Cells, states: States) -> None:
        """For editors: as `set`, in the states of `Pattern.combined`, which replace any marks."""
        if not isinstance(self._engine, MarkedEngine):
            self.set(cells, states)
            return
        cells = placed(self.bounds, self.tiling, self.tiling.checked(cells))
        self._engine.write_combined(PackedCells.of(cells), PackedCells.of(cells, states))
        if max(self.mark_states) > WALL:
            self._blank = self._blank.with_family(Family.SUPER)

    @property
    def mark_states(self) -> tuple[int, ...]:
        """For a legend: the marks that it has, or can come to have as it runs."""
        return self._engine.mark_states if isinstance(self._engine, MarkedEngine) else ()

    def get_combined(self, cells: Cells) -> States:
        """For editors, of cells that lie within the bounds."""
        if isinstance(self._engine, MarkedEngine) and len(cells):
            return self._engine.read_combined(cells)
        return self.get(cells)

    def get(self, cells: ArrayLike) -> States:
        """The state of each cell."""
        cells = self.tiling.checked(cells)
        if not len(cells):
            return np.zeros(0, np.uint8)
        return self._engine.read(wrapped(self.bounds, self.tiling, cells))

    def live_cells(self) -> Cells:
        """Every cell whose state is not 0."""
        return self._engine.live().cells()

    def step(self, generations: int = 1) -> None:
        goal = self.generation + _checked_generations(generations)
        while self.generation < goal:
            self._engine.advance(goal - self.generation)

    def step_briefly(self, generations: int) -> None:
        """Step at most so many generations, and only for a few milliseconds. Call it until done."""
        if generations := _checked_generations(generations):
            self._engine.advance(generations)

    def step_and_count(self, generations: int) -> NDArray[np.int64]:
        """Step, and return the population after each generation."""
        log, first = np.zeros(_checked_generations(generations), np.int64), self.generation
        while (done := self.generation - first) < generations:
            self._engine.advance(generations - done, log[done:])
        return log

    def snapshot(self, box: Box | None = None) -> Pattern:
        """The universe as it is now. Given a box, cells far from it are left out."""
        if isinstance(self._engine, MarkedEngine):
            now = self._blank.changed(generation=self.generation)
            return now.with_combined(self._engine.combined(box))
        return self._blank.changed(store=self._engine.live(box), generation=self.generation)


def _checked_generations(generations: int) -> int:
    if not isinstance(generations, Integral) or generations < 0:
        raise TessellifeError(
            f"a universe steps a whole number of generations, 0 or more, not {generations!r}"
        )
    return int(generations)


def _check_limits(memory_limit: object, threads: object) -> None:
    if not (isinstance(memory_limit, Real) and float(memory_limit) > 0):
        raise TessellifeError(f"memory_limit is a positive number of bytes, not {memory_limit!r}")
    if threads is not None and not (isinstance(threads, Integral) and int(threads) >= 0):
        raise TessellifeError(f"threads is a whole number, or None for all, not {threads!r}")
