"""Running a pattern on just the cells around it, for as long as it stays there.

An engine takes milliseconds to start, and on an aperiodic tiling it looks up whole regions. Still
lifes, oscillators and ash need none of that.
"""

import math
from typing import NamedTuple

import numpy as np

from ...tilings import Space
from ...tilings.arrays import Cells, Int64s
from ...tilings.needs import is_met, translations_of
from ..engines.graph_stepper import record_cells, write_cells
from ..pattern import Pattern
from ..stores.cell_store import States
from ..stores.packed import PackedCells
from ..universe import Universe
from .ash.cell_graph import CellGraph, graph_around, network_of, widened_graph
from .ash.recorded_run import RecordedRun, recorded_run, run_of_frames
from .scales import scale_of


class _Limits(NamedTuple):
    """When to leave the graph for an engine, which is quicker for a large or spreading pattern."""

    population: int
    nodes_stepped: int
    """Nodes times generations, in all. It also bounds the time and the memory of a call."""
    margins: tuple[int, ...]
    """For each widening of the graph, how many tiles of room it adds around the births."""


_ON_ANY_TILING = _Limits(300_000, 60_000_000, (0,) * 6)
_ON_A_LATTICE = _Limits(2000, 2_000_000, (2, 8, 24, 24))
"""Bit planes soon win. But room is cheap, and lets a ship fly for long enough to be identified."""
_LARGEST_MARGIN = 4000
"""The most tiles that one widening may add."""
_FEW_CELLS = 500
"""A graph around fewer is quicker to make again than to add to."""


def most_cells_run(pattern: Pattern) -> float:
    """The population past which a pattern has exploded, and is stepped no further."""
    return max(scale_of(pattern.tiling).most_cells_run, 2 * pattern.population)


class RecordedStretch(NamedTuple):
    """Some generations that a `LocalUniverse` has recorded."""

    run: RecordedRun | None
    """The recording, or None if it is empty or too large."""
    populations: Int64s
    """The population after each generation, or only until it exploded."""


class LocalUniverse:
    """Runs a pattern on a graph of the cells around it, and moves to a `Universe` if it spreads."""

    def __init__(self, pattern: Pattern):
        self._pattern = pattern
        """The latest snapshot."""
        self._generation = pattern.generation
        self._universe: Universe | None = None
        self._graph: CellGraph | None = None
        self._inner = pattern.population
        """Only nodes 1 to this may be alive, since the others have neighbours outside the graph."""
        self._states = np.zeros(0, np.uint8)
        self._limits = _ON_A_LATTICE if is_met(translations_of, pattern.tiling) else _ON_ANY_TILING
        self._margins, self._work_left = list(self._limits.margins), self._limits.nodes_stepped
        self._most_born = pattern.population / 2 + 20
        """With more births at the rim, it is a soup that will go on spreading."""
        self.most_cells = most_cells_run(pattern)

    def snapshot(self) -> Pattern:
        if self._universe is not None:
            return self._universe.snapshot()
        if self._graph is not None and self._generation > self._pattern.generation:
            live = np.flatnonzero(self._states)
            store = PackedCells.of(self._graph.cells[live], self._states[live])
            self._pattern = self._pattern.changed(store=store, generation=self._generation)
        return self._pattern

    def step(self, generations: int = 1) -> None:
        if self._run_locally(generations, 2) is None:
            self._whole().step(generations)

    def step_and_count(self, generations: int) -> Int64s:
        """Step, and return the population after each generation. It stops past `most_cells`."""
        if done := self._run_locally(generations, 2):
            return done[1]
        universe, logs = self._whole(), [np.zeros(0, np.int64)]
        if self.most_cells == math.inf:
            return universe.step_and_count(generations)
        growth = 1 + universe.tiling.most_neighbours(universe.rule.neighbourhood)
        while generations and (population := universe.population) <= self.most_cells:
            safe = 1 + int(math.log(self.most_cells / max(1, population), growth))
            logs.append(universe.step_and_count(min(generations, safe if population else 2**62)))
            generations -= len(logs[-1])
        return np.concatenate(logs)

    def record(self, generations: int) -> RecordedStretch:
        """Step, and keep the present generation and each new one."""
        first = self.snapshot()
        if done := self._run_locally(generations, generations + 1):
            assert self._graph is not None
            return RecordedStretch(run_of_frames(first, self._graph, done[0]), done[1])
        universe, phases, populations = self._whole(), [first], np.zeros(generations, np.int64)
        for t in range(generations):
            universe.step()
            populations[t] = universe.population
            if populations[t] > scale_of(first.tiling).most_cells_split:  # it is exploding
                later = self.step_and_count(generations - t - 1)
                return RecordedStretch(None, np.append(populations[: t + 1], later))
            phases.append(universe.snapshot())
        return RecordedStretch(recorded_run(phases), populations)

    def _whole(self) -> Universe:
        """The `Universe` that takes over from the graph, made on first use."""
        if self._universe is None:
            self._universe, self._graph = Universe.from_pattern(self.snapshot()), None
        return self._universe

    def _run_locally(self, generations: int, kept: int) -> tuple[States, Int64s] | None:
        """Step on the graph, and return the last `kept` frames and the populations.

        If the pattern spreads too far, it makes no step and returns None.
        """
        if self._universe is not None or (self._graph is None and not self._start()):
            return None
        parity, live = self._generation % 2, np.flatnonzero(self._states).astype(np.int32)
        while (graph := self._graph) and generations * len(graph.cells) <= self._work_left:
            network = network_of(graph, self._pattern.rule, self._pattern.bounds)
            write_cells(network, parity, live, self._states[live])
            frames = np.zeros((kept, len(graph.cells)), np.uint8)
            frames[0], log = self._states, np.zeros(generations, np.int64)
            done = record_cells(
                network, parity, graph.tables, graph.diagram, self._inner, frames, log
            )
            self._work_left -= done * len(graph.cells)
            last = frames[done % kept]
            if not last[self._inner + 1 :].any():
                self._states, self._generation = last.copy(), self._generation + generations
                return frames, log
            if not self._widen(graph, last):
                break
        return None

    def _start(self) -> bool:
        """Build the first graph, and return whether the pattern suits one."""
        pattern = self._pattern
        if (
            pattern.rule.transition.fills_space
            or pattern.rule.neighbourhood.steps > 1  # a graph would cost more than an engine
            or self.most_cells < math.inf  # and where it can explode, most of one would be rim
            or not 0 < pattern.population <= self._limits.population
        ):
            return False
        self._graph = graph_around(pattern.rule, pattern.bounds, pattern.live.cells())
        self._states = np.zeros(len(self._graph.cells), np.uint8)
        self._states[1 : self._inner + 1] = pattern.states
        return True

    def _widen(self, graph: CellGraph, frame: States) -> bool:
        """Grow the graph around a frame's births at the rim. Returns False if it may not grow."""
        end = self._inner + 1
        born = end + np.flatnonzero(frame[end:])
        if not self._margins or len(born) > self._most_born:
            return False
        is_inner = np.arange(len(frame)) < end
        is_inner[born] = is_inner[graph.neighbours[born]] = True
        inner = graph.cells[is_inner][1:]
        if (margin := self._margins.pop(0)) and self._pattern.bounds is None:
            inner = _with_box(self._pattern.tiling, inner, graph.cells[born], margin)
        rule, bounds = self._pattern.rule, self._pattern.bounds
        if margin or len(inner) < _FEW_CELLS:
            self._graph = graph_around(rule, bounds, inner)
        else:  # a large ash is widened more often, so it must not be looked up afresh each time
            joining = end + np.flatnonzero(is_inner[end:])
            self._graph = widened_graph(rule, bounds, graph, is_inner, joining)
        states = np.zeros(len(self._graph.cells), np.uint8)
        states[:end] = self._states[:end]
        self._states, self._inner = states, len(inner)
        return True


def _with_box(space: Space, cells: Cells, born: Cells, margin: int) -> Cells:
    """The cells, followed by all others in a box around the births, unless that is too large."""
    translations, unit_size = translations_of(space), len(space.sample())
    reach = math.ceil(margin / math.sqrt(unit_size)) * translations.allowed_steps
    units = translations.units_of(born)
    low = np.append(units.min(axis=0) - reach, 0)[:3]
    shape = np.append(units.max(axis=0) + reach + 1, unit_size)[:3] - low
    if math.prod(shape.tolist()) > _LARGEST_MARGIN:
        return cells
    is_new, places = np.ones(shape, bool), cells - low
    is_new[tuple(places[((places >= 0) & (places < shape)).all(axis=1)].T)] = False
    return np.concatenate([cells, np.argwhere(is_new) + low])
