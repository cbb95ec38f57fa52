"""The stepper of small graphs of cells, for analysis and soups. It visits only cells near a change.

    records[parity, cell]    sum of the neighbours' weights << 9 | queued << 8 | state
    queues[parity, :length]  the cells whose record changed since they were last evaluated

Each parity of generation has its own records. A cell's next state is compared with the one it had
two generations before, so still lifes and period 2 cost nothing.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...tilings.compiled import inlined, kernel, mix
from ..rules.diagram import OWN, DiagramArrays
from ..stores.cell_store import States

STATE, QUEUED, SUM_SHIFT = 0xFF, 0x100, 9
OUTSIDE = 0
"""The cell that stands for all beyond the bounds. Its QUEUED bit keeps it out of the queues."""
ROLE, KIND, DEGREE = range(3)
"""A cell's `traits` row. A degree of 0 puts it on the rim, where stepping must stop."""

Numbers = NDArray[np.int32]
Totals = NDArray[np.int64]
Traits = NDArray[np.uint16]


class Network(NamedTuple):
    """Numbered cells, how they are joined, and their states."""

    records: Numbers
    queues: Numbers
    lengths: Numbers
    populations: Totals
    hashes: Totals
    """A hash of all the states, at each parity."""
    neighbours: Numbers
    traits: Traits
    weights: Numbers
    slot_weights: Numbers
    """What a cell weighs in the sum of the neighbour in each of its slots.

    There is a row for each cell, or a single row for all.
    """

    @classmethod
    def all_dead(
        cls, neighbours: Numbers, traits: Traits, weights: Numbers, slot_weights: Numbers
    ) -> "Network":
        """A network with these neighbours and weights, and no live cell."""
        records = np.zeros((2, len(neighbours)), np.int32)
        records[:, OUTSIDE] = QUEUED
        lengths, (populations, hashes) = np.zeros(2, np.int32), np.zeros((2, 2), np.int64)
        changing = records, np.zeros_like(records), lengths, populations, hashes
        return cls(*changing, neighbours, traits, weights, np.atleast_2d(slot_weights))


@inlined
def _add_and_queue(records: Numbers, queue: Numbers, length: int, cell: int, amount: int) -> int:
    """Add to a cell's sum, and queue the cell unless it is queued already.

    There is no branch, since it would be mispredicted half the time: the cell is always written to
    the queue, which has a spare place for that.
    """
    record = records[np.uint64(cell)]
    records[np.uint64(cell)] = (record + amount) | QUEUED
    queue[np.uint64(length)] = cell
    return int(length + (record & QUEUED == 0))


@inlined
def _change(network: Network, parity: int, length: int, cell: int, state: int) -> int:
    """Give a cell a new state, tell its neighbours, and return the queue's new length."""
    records, queue = network.records[parity], network.queues[parity]
    neighbours, traits, weights, slot_weights = network[-4:]
    old = records[cell] & STATE
    network.populations[parity] += int(state != 0) - int(old != 0)
    network.hashes[parity] += (state - old) * mix(cell)
    length = _add_and_queue(records, queue, length, cell, state - old)
    kind = traits[cell, KIND]
    gain = (weights[kind, state] - weights[kind, old]) << SUM_SHIFT
    if gain:
        # A few wasted slots, which lead OUTSIDE, cost less than a loop of unpredictable length.
        degree, slots = traits[cell, DEGREE], slot_weights.shape[1]
        row = np.uint64(min(cell, len(slot_weights) - 1))
        for slot in range(slots if degree + 4 >= slots else degree):
            length = _add_and_queue(
                records, queue, length, neighbours[cell, slot], gain * slot_weights[row, slot]
            )
    return length


@inlined
def _next_state(
    network: Network,
    now: Numbers,
    cell: int,
    record: int,
    table: States,
    diagram: DiagramArrays | None,
) -> int:
    """The state that the rule gives a cell next, by its table or else by its diagram."""
    if diagram is not None:
        node = 0
        for slot in diagram.order:
            seen = record if slot == OWN else now[network.neighbours[cell, slot]]
            node = diagram.branches[node, seen & STATE]
        return node
    role = network.traits[cell, ROLE]
    return int(table[role, np.uint64(record & STATE), record >> SUM_SHIFT])


@inlined
def _reaches_rim(queue: Numbers, length: int, traits: Traits) -> bool:
    """Whether any queued cell is on the rim."""
    for n in range(length):  # noqa: SIM110 - numba compiles no generator
        if not traits[np.uint32(queue[n]), DEGREE]:
            return True
    return False


@inlined
def _evaluate(
    network: Network,
    now: Numbers,
    then: Numbers,
    queue: Numbers,
    length: int,
    table: States,
    diagram: DiagramArrays | None,
) -> int:
    """Keep in the queue only the cells that change, again with no branch. Returns how many."""
    changes = 0
    for n in range(length):
        cell = int(np.int64(np.uint32(queue[n])))
        record = now[cell]
        now[cell] = record & ~QUEUED
        queue[np.uint64(changes)] = cell
        changes += _next_state(network, now, cell, record, table, diagram) != then[cell] & STATE
    return changes


@kernel
def weigh_outwards(neighbours: Numbers, inward: Numbers, outward: Numbers) -> None:
    """Fill `outward`, which starts as zeros, with each cell's row of `Network.slot_weights`.

    `inward` is what a cell's n-th neighbour weighs in its own sum. Across a twisted seam two cells
    need not see each other in opposite slots, nor even equally often.
    """
    for cell in range(1, len(neighbours)):
        for slot, other in enumerate(neighbours[cell]):
            for back, seen in enumerate(neighbours[other]):
                if seen == cell:
                    outward[other, back] += inward[slot]
                    break


@kernel
def write_cells(network: Network, parity: int, cells: Numbers, states: States) -> None:
    """Give states to some cells, in the generation of this parity."""
    records, queues, lengths, other = network.records, network.queues, network.lengths, 1 - parity
    for n in range(len(cells)):
        lengths[parity] = _change(network, parity, int(lengths[parity]), cells[n], states[n])
        # The cell no longer follows from the generation before, which the other parity holds.
        lengths[other] = _add_and_queue(records[other], queues[other], lengths[other], cells[n], 0)


@kernel
def step_cells(
    network: Network, parity: int, tables: States, diagram: DiagramArrays | None
) -> bool:
    """Step the generation of this parity. Returns False, with no step, if a change is at a rim."""
    now, then, lengths = network.records[parity], network.records[1 - parity], network.lengths
    queue, table = network.queues[parity], tables[parity]
    if _reaches_rim(queue, lengths[parity], network.traits):
        return False
    changes = _evaluate(network, now, then, queue, lengths[parity], table, diagram)
    next_length = int(lengths[1 - parity])
    for n in range(changes):
        cell = int(np.int64(np.uint32(queue[n])))
        state = _next_state(network, now, cell, now[cell], table, diagram)
        next_length = _change(network, 1 - parity, next_length, cell, state)
    lengths[parity], lengths[1 - parity] = 0, next_length
    return True


@kernel
def record_cells(
    network: Network,
    parity: int,
    tables: States,
    diagram: DiagramArrays | None,
    inner: int,
    frames: States,
    log: Totals,
) -> int:
    """Step and record until the log is full or a cell after the first `inner` is born.

    It returns how many generations it did. Generation t goes in frames[t % len(frames)], and its
    population in log[t - 1]. Every cell must have a degree.
    """
    for t in range(1, len(log) + 1):
        step_cells(network, parity, tables, diagram)
        parity = 1 - parity
        log[t - 1] = network.populations[parity]
        frame, records = frames[t % len(frames)], network.records[parity]
        for cell in range(len(frame)):
            frame[cell] = records[cell] & STATE
        if frame[inner + 1 :].any():
            return t
    return len(log)
