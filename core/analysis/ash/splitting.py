"""Finding what recurs in a recorded run, as arrays, with no Python for each object."""

import math
from typing import NamedTuple

import numpy as np

from ....tilings.arrays import Cells, Int64s, Integers, Mask
from ....tilings.translations import Phase, Shift, ShipMove
from ...bounds import unwrapped
from ...stores.cell_store import States
from ..objects.speed import slowest_shift
from ..recurrence import no_shift, plain_move, ship_move
from .cell_graph import Numbers
from .lineages import SHIFT, find_recurrences
from .recorded_run import RecordedRun
from .separation import (
    END,
    KEY,
    PERIOD,
    START,
    cluster,
    list_objects,
    mark_returns,
    phase_key,
    separate,
    trace_lineages,
)


class Recurring(NamedTuple):
    """Things that recurred in a run. Each is an object if it also does so when alone."""

    periods: Int64s
    shifts: Int64s
    keys: Int64s
    """A hash of each. Equal keys mean one identifier, though a spaceship has many keys."""
    sizes: Int64s
    """How many of the nodes each has."""
    nodes: Numbers
    """Every node that a stationary thing uses, or those of a moving one's last period."""
    times: Int64s
    """The frame to read each node in: for a stationary thing, the last."""

    @classmethod
    def joined(cls, parts: list["Recurring"]) -> "Recurring":
        return parts[0] if len(parts) == 1 else cls(*map(np.concatenate, zip(*parts, strict=True)))

    @property
    def starts(self) -> Int64s:
        """Where each thing's nodes begin."""
        return np.cumsum(self.sizes) - self.sizes

    def chosen(self, wanted: Mask) -> "Recurring":
        """Only the things that a mask picks."""
        own = np.repeat(wanted, self.sizes)
        periods, shifts, keys, sizes = (each[wanted] for each in self[:4])
        return Recurring(periods, shifts, keys, sizes, self.nodes[own], self.times[own])


def find_recurring(
    run: RecordedRun, most_moving: float = math.inf
) -> tuple[Recurring, list[Numbers]]:
    """What stays in place or moves periodically, and the nodes of the remainder.

    If more than `most_moving` cells are not part of something stationary, they all go to the
    remainder, and no spaceships are looked for.
    """
    stationary, moving = _stationary(run, run.frames, run.parity)
    if not len(moving):
        return stationary, []
    if len(moving) > most_moving or run.first.rule.transition.fills_space:
        return stationary, [moving]
    found, rest = _among_lineages(run, moving)
    return Recurring.joined([stationary, *found]), rest


def _stationary(run: RecordedRun, frames: States, parity: int) -> tuple[Recurring, Numbers]:
    """The still lifes and oscillators, and the nodes that are left over."""
    owners, members, chains, grouped = np.zeros((4, len(run.graph.cells)), np.int32)
    # Parts cannot be told apart where empty space is not inert, or neighbours are not listed.
    is_one_whole = run.first.rule.transition.fills_space or not run.first.rule.lists_neighbours
    nodes = np.flatnonzero(frames[:, : run.visited + 1].max(axis=0)).astype(np.int32)
    is_periodic = _has_returned(run, frames, is_one_whole)[nodes]
    count = int(is_periodic.sum())
    members[:count] = nodes[is_periodic]
    if is_one_whole:
        owners[members[:count]] = members[0]
    else:
        separate(run.graph, frames, parity, members, count, owners)
    rows, scratch = np.zeros((count, 4), np.int64), (chains, grouped, np.zeros((1024, 2), np.int64))
    found = list_objects(
        frames, members[:count], owners, run.fingerprints, parity, run.stride, *scratch, rows
    )
    rows, times = rows[:found], np.full(count, len(run.frames) - 1)
    shifts = np.zeros((found, len(no_shift(run.first.tiling))), np.int64)
    sizes = rows[:, END] - rows[:, START]
    stationary = Recurring(rows[:, PERIOD], shifts, rows[:, KEY], sizes, grouped[:count], times)
    return stationary, nodes[~is_periodic]


def _has_returned(run: RecordedRun, frames: States, is_one_whole: bool) -> Mask:
    """For each visited node, whether a later frame has its whole cluster as it is in the first."""
    if np.array_equal(frames[run.stride :: run.stride][-1:], frames[:1]):
        return np.ones(run.visited + 1, bool)
    clusters = np.zeros(len(run.graph.cells), np.int32)
    if not is_one_whole:
        cluster(run.graph, run.visited, clusters)
    clusters = clusters[: run.visited + 1]
    changed, has_returned = np.zeros_like(clusters), np.zeros(len(clusters), bool)
    mark_returns(frames, run.stride, clusters, changed, has_returned)
    return has_returned.take(clusters)


def _among_lineages(run: RecordedRun, moving: Numbers) -> tuple[list[Recurring], list[Numbers]]:
    """Follow the nodes that did not return, and give what recurs among them and what is left.

    That finds spaceships, and also stationary objects that only lay near something active.
    """
    lineages = lineages_of(run, moving)
    periods, shifts, _, sizes, nodes, times = lineages
    frames, half = run.frames, len(run.frames) // 2
    moves = np.asarray(shifts.any(axis=1))
    is_ship = moves.copy()
    if bounds := run.first.bounds:  # or it will reach a wall
        is_ship[moves] = [bounds.lets_move(tuple(each)) for each in shifts[moves].tolist()]
    is_still = ~moves & (periods > 0) & (periods < len(frames) - half)

    in_cycle = times >= len(frames) - np.repeat(periods * is_ship, sizes)
    cycles = lineages._replace(
        sizes=np.add.reduceat(in_cycle, lineages.starts),
        nodes=nodes[in_cycle],
        times=times[in_cycle],
    )
    found = [cycles.chosen(is_ship)]
    left = nodes[np.repeat(~is_ship & ~is_still, sizes) & (times == len(frames) - 1)]
    rest = [left] if len(left) else []
    if is_still.any():
        late = np.repeat(is_still, sizes) & (times >= half)
        settled = np.zeros_like(frames[half:])
        settled[times[late] - half, nodes[late]] = frames[times[late], nodes[late]]
        stationary, unsettled = _stationary(run, settled, (run.parity + half) % 2)
        found.append(stationary)
        if len(unsettled):  # without the nodes that another lineage has taken over
            rest.append(unsettled[settled[-1, unsettled] == frames[-1, unsettled]])
    return found, rest


def lineages_of(run: RecordedRun, moving: Numbers) -> Recurring:
    """Trace the moving nodes into lineages, each with its nodes in every frame.

    No other node beside them may ever be alive. The period is 0 for one that does not recur.
    """
    graph, final = run.graph, len(run.frames) - 1
    is_moving = np.zeros(run.visited + 1, bool)
    is_moving[moving] = True
    is_listed = (run.frames[:, : run.visited + 1] > 0) & is_moving
    times, columns = np.divmod(np.flatnonzero(is_listed), run.visited + 1)
    nodes, lineages = columns.astype(np.int32), np.ones(len(times), np.int32)
    if run.first.rule.lists_neighbours:
        starts, count = np.searchsorted(times, np.arange(len(run.frames) + 1)), len(graph.cells)
        scratch = np.zeros((3, count), np.int32), np.zeros(count // 64 + 1, np.int64)
        trace_lineages(graph, run.frames, run.parity, nodes, starts, lineages, *scratch)
    order = np.argsort(lineages, kind="stable")[np.count_nonzero(lineages == 0) :]
    nodes, times = nodes[order], times[order]
    starts = np.flatnonzero(np.diff(lineages[order], prepend=-1))
    rows = np.zeros((len(starts), SHIFT + 3), np.int64)
    rows[:, START], rows[:, END] = starts, np.append(starts[1:], len(nodes))
    find_recurrences(
        graph.cells,
        run.frames,
        nodes,
        times,
        run.fingerprints,
        run.parity,
        run.stride,
        run.first.tiling.shift_size,
        rows,
    )
    shifts = rows[:, SHIFT : SHIFT + len(no_shift(run.first.tiling))].copy()
    sizes = rows[:, END] - starts
    if (bounds := run.first.bounds) and bounds.laps:
        # The kernel sees no likeness between a phase that lies across a seam and one that does not.
        for n in np.flatnonzero(shifts.any(axis=1) | (rows[:, PERIOD] == 0)):
            own = slice(rows[n, START], rows[n, END])
            if found := _recurrence_across_seams(run, nodes[own], times[own], rows[n, PERIOD]):
                rows[n, PERIOD], rows[n, KEY], shifts[n] = found
        for n in np.flatnonzero(shifts.any(axis=1)):
            shifts[n] = slowest_shift(run.first.rule, tuple(shifts[n].tolist()), bounds.laps)
    elif run.fingerprints.turns is not None:
        # Nor does it see a move that adds no one number to every cell.
        for n in np.flatnonzero((rows[:, PERIOD] == 0) & (times[rows[:, END] - 1] == final)):
            own = slice(rows[n, START], rows[n, END])
            if found := _recurrence_by_keys(run, nodes[own], times[own]):
                rows[n, PERIOD], rows[n, KEY], shifts[n] = found
    return Recurring(rows[:, PERIOD], shifts, rows[:, KEY], sizes, nodes, times)


def move_of(
    run: RecordedRun, nodes: Numbers, times: Integers, period: int, shift: Shift
) -> ShipMove:
    """The symmetry by which an object in a recorded run moves on in each period."""
    move = plain_move(run.first.tiling, shift) or ship_move(
        run.pattern_of(nodes[times == len(run.frames) - 1]), period, shift
    )
    assert move, "a lineage runs alone as it did in company"
    return move


def _recurrence_by_keys(
    run: RecordedRun, nodes: Numbers, times: Int64s
) -> tuple[int, int, Shift] | None:
    """A lineage's period, key and shift, if it had its last shape before, and has moved since."""
    final, rule = len(run.frames) - 1, run.first.rule
    starts = np.searchsorted(times, np.arange(final + 2))

    def key_at(time: int) -> int:
        own = nodes[starts[time] : starts[time + 1]]
        return phase_key(run.frames[time], own, run.fingerprints, 0)

    def phase(time: int) -> Phase:
        own = nodes[starts[time] : starts[time + 1]]
        return run.graph.cells[own], run.frames[time, own]

    sizes = np.diff(starts)[::-1]
    periods = (run.stride * np.flatnonzero(sizes[:: run.stride] == sizes[0]))[1:].tolist()
    key, beat = key_at(final) if periods else 0, (run.parity + final) % run.stride
    for period in periods:
        if key_at(final - period) == key:
            move = rule.tiling.move_between(phase(final - period), phase(final))
            return (period, key + beat, move.shift_in(rule.neighbourhood)) if move else None
    return None


def _recurrence_across_seams(
    run: RecordedRun, nodes: Numbers, times: Int64s, known_period: int
) -> tuple[int, int, Shift] | None:
    """A lineage's period, key and shift, if once unwrapped it recurs sooner than was known."""
    space, final = run.first.tiling, len(run.frames) - 1

    def phase(time: int) -> tuple[Cells, States]:
        own = nodes[times == time]
        cells = unwrapped(run.first.bounds, space, run.graph.cells[own])
        order = np.lexsort(cells.T)
        return cells[order], run.frames[time, own[order]]

    sizes = np.bincount(times, minlength=final + 1)[::-1]
    periods = np.arange(run.stride, known_period or final + 1, run.stride)
    for period in periods[(sizes[periods] == sizes[0]) & (sizes[0] > 0)].tolist():
        (cells, states), (last_cells, last_states) = phase(final - period), phase(final)
        steps = last_cells - cells
        is_moved = (steps == steps[0]).all() and not steps[0, space.shift_size :].any()
        if is_moved and np.array_equal(states, last_states):
            key = phase_key(run.frames[final], nodes[times == final], run.fingerprints, 0)
            shift = tuple(steps[0, : space.shift_size].tolist())
            return period, key + (run.parity + final) % run.stride, shift
    return None
