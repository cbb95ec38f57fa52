"""Finding the object to which one live cell belongs, with a bounded amount of work.

A census splits settled ash. Here the pattern may be about to change, as when a glider nears an
eater, so the splitter is shown short runs first, and the cell's own cluster apart from the rest.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import rustworkx

from ....tilings.arrays import Cells, Int64s, find_rows, unique_rows
from ...bounds import wrapped
from ...graphs import graph_of_table
from ...pattern import Pattern
from ..local_universe import LocalUniverse
from .recorded_run import RecordedRun, recorded_run
from .separation import cluster
from .splitting import Recurring, find_recurring, lineages_of, move_of

_LENGTHS = (8, 36, 72, 256)
"""The runs to try, in generations."""
_MOST_WORK = 2_000_000
"""The limit on a run's live cells times their neighbours, over all its generations."""
_LARGEST_CLUSTER = 1500
"""A larger one that never recurs is taken for a soup."""


class _Found(NamedTuple):
    cells: Cells
    moves: bool


def object_at(pattern: Pattern, cell: Cells) -> Cells:
    """The cells of the object that has a live cell, and those that it oscillates over.

    That is a still life, oscillator, spaceship, gun or puffer. Of anything else it is the cell's
    cluster, or in a large soup the cells that are joined to it.
    """
    whole = _recurring_at(pattern, pattern, cell)
    if whole and whole.moves:
        return whole.cells
    joined = _joined_to(pattern, cell)
    near = unique_rows(np.concatenate([joined, _cluster_at(pattern, cell)]))[0]
    for part in [near, joined] if len(joined) < len(near) else [near]:
        alone = _recurring_at(pattern.with_cells(part, pattern.states_at(part)), pattern, cell)
        if alone and (alone.moves or not whole):  # a glider is itself, even in a gun's stream
            return alone.cells
    if whole:
        return whole.cells
    return near if len(near) <= _LARGEST_CLUSTER else joined


def _joined_to(pattern: Pattern, cell: Cells) -> Cells:
    """The live cells that a chain of touching ones joins to a cell."""
    cells = pattern.live.cells()
    graph = graph_of_table(pattern.tiling.surround(cells).neighbours)
    return cells[list(rustworkx.node_connected_component(graph, find_rows(cells, cell)[0]))]


def _cluster_at(pattern: Pattern, cell: Cells) -> Cells:
    """The live cells that can affect a cell's neighbourhood now, or each other's in turn."""
    if _work(pattern) > _MOST_WORK or (run := recorded_run([pattern])) is None:
        return cell
    cells, owners = run.graph.cells[1 : run.visited + 1], np.zeros(len(run.graph.cells), np.int32)
    cluster(run.graph, run.visited, owners)
    owners = owners[1 : run.visited + 1]
    members: Cells = cells[owners == owners[find_rows(cells, cell)[0]]]
    return members


def _work(pattern: Pattern) -> int:
    return pattern.population * pattern.tiling.most_neighbours(pattern.rule.neighbourhood)


def _runs(pattern: Pattern) -> Iterator[RecordedRun]:
    """Ever longer recordings of a pattern, until it dies or the work allowed is spent."""
    universe, phases, left = LocalUniverse(pattern), [pattern], _MOST_WORK - _work(pattern)
    for length in _LENGTHS:
        if left <= 0 or not phases[-1].population:
            return
        while len(phases) <= length and left > 0:
            universe.step()
            phases.append(universe.snapshot())
            left -= _work(phases[-1])
        if run := recorded_run(phases):
            yield run


def _recurring_at(part: Pattern, whole: Pattern, cell: Cells) -> _Found | None:
    """Run a part of the whole pattern alone, and return the recurring thing that has a cell."""
    best = emitter = None
    for run in _runs(part):
        things, rest = find_recurring(run)
        # A longer run may show that a ship pulls something, or that a block ends a shuttle.
        if found := _object_among(things, run, whole, cell):
            if found.moves or not (best and best.moves):
                best, emitter = found, None
        elif rest and part is whole and (found := _emitter_at(run, cell)):
            emitter = found
            if not found.moves:  # a longer run would join a gun to what it fires at
                break
        if not rest and (best is None or best.moves or not things.shifts.any()):
            break
    return emitter or best


def _object_among(
    things: Recurring, run: RecordedRun, whole: Pattern, cell: Cells
) -> _Found | None:
    """Of the things that recurred in a run, the one that had a cell when the run began.

    Each is traced back to the start, and counts only if all of it is then in the whole pattern.
    """
    last, cells = len(run.frames) - 1, run.graph.cells
    has_cell = (cells[things.nodes] == cell).all(axis=1)
    owners = np.repeat(np.arange(len(things.sizes)), things.sizes)
    moves = np.asarray(things.shifts.any(axis=1))
    for n in np.union1d(owners[has_cell], np.flatnonzero(moves)):
        if not things.periods[n]:
            continue
        own, period = owners == n, int(things.periods[n])
        laps, back = divmod(last, period)
        nodes = things.nodes[own & (~moves[n] | (things.times == last - back))]
        move = move_of(run, things.nodes[own], things.times[own], period, (*things.shifts[n],))
        now = wrapped(whole.bounds, whole.tiling, move.apply(cells[nodes], -laps))
        is_there = np.array_equal(whole.states_at(now), run.frames[last - back, nodes])
        if is_there and (now == cell).all(axis=1).any():
            return _Found(now, bool(moves[n]))
    return None


def _emitter_at(run: RecordedRun, cell: Cells) -> _Found | None:
    """The gun or puffer that has a cell: a lineage that comes to hold a copy of how it began."""
    lineages = lineages_of(run, np.arange(1, run.visited + 1, dtype=np.int32))
    cells, times = run.graph.cells[lineages.nodes], lineages.times
    owners = np.repeat(np.arange(len(lineages.sizes)), lineages.sizes)
    present = cells[times == 0]
    # Its sparks are lineages of their own at first, but are among its cells a period later.
    surround = run.first.tiling.surround
    nearby = surround(surround(cell).cells).cells
    for owner in np.unique(owners[find_rows(nearby, cells) >= 0]):
        own = owners == owner
        if copy := _copy_of_start(cells[own], times[own], run):
            found = present[find_rows(copy.cells, present) >= 0]
            if (found == cell).all(axis=1).any():
                return _Found(found, copy.moves)
    return None


def _copy_of_start(cells: Cells, times: Int64s, run: RecordedRun) -> _Found | None:
    """A lineage's cells when it first holds a copy of its start and more, as a gun does.

    If the copy has moved, as a puffer's has, the cells are moved back to the start.
    """
    first = cells[times == 0]
    # Its parts may take two periods to meet.
    for time in range(run.stride, len(run.frames) // 2 + 1, run.stride):
        later = cells[times == time]
        if len(later) > len(first) > 0:
            shifts = [0 * first[0]]
            if not run.first.tiling.numbers_cells:  # or a difference of cells would mean nothing
                shifts += list(_fronts(later) - _fronts(first))
            for shift in shifts:
                if (find_rows(later, first + shift) >= 0).all():
                    return _Found(later - shift, bool(shift.any()))
    return None


def _fronts(cells: Cells) -> Cells:
    """The outermost cell in each of four directions. One of them is at the head of a puffer."""
    ends: Cells = cells[[np.lexsort(keys)[n] for keys in (cells.T, cells.T[::-1]) for n in (0, -1)]]
    return ends
