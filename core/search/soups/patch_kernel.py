"""The kernels that run many starts on one patch with the graph stepper, and record their cycles.

    nodes[n]       the nodes that are ever alive in a start's cycle, start after start
    states[t, n]   the state of that node in frame t; a cycle's last frame equals its first

They only record. `ashes.py` splits the cycles into objects.
"""

from typing import NamedTuple

import numpy as np

from ....tilings.arrays import Int64s
from ....tilings.compiled import inlined, kernel
from ...analysis.ash.cell_graph import CellGraph, Numbers
from ...engines.graph_stepper import OUTSIDE, QUEUED, STATE, Network, step_cells, write_cells
from ...stores.cell_store import States
from .cycles import LONGEST_LIFE, OVERGROWN, UNFINISHED, History, period_of_repeat


class PatchArrays(NamedTuple):
    """The patch as the stepper takes it, scratch space, and the room for recordings."""

    network: Network
    history: History
    frames: States
    nodes: Numbers
    states: States


@inlined
def _run_until_repeat(
    graph: CellGraph, arrays: PatchArrays, stride: int, generations: int, population: int
) -> tuple[int, int]:
    """Run to the first repeat, and return its generation and period.

    If there is none, it returns UNFINISHED or OVERGROWN, and 0.
    """
    for generation in range(min(generations, LONGEST_LIFE)):
        hashed = arrays.network.hashes[generation % 2]
        period = period_of_repeat(arrays.history, generation, hashed, stride)
        if period:
            return generation, period
        if arrays.network.populations[generation % 2] > population:
            return OVERGROWN, 0
        if not step_cells(arrays.network, generation % 2, graph.tables, graph.diagram):
            break
    return UNFINISHED, 0


@inlined
def _record_period(
    graph: CellGraph, arrays: PatchArrays, generation: int, period: int, start: int
) -> int:
    """Run one period, and store it in `arrays.nodes` and `arrays.states` from index `start` on.

    Returns how many nodes it takes, or -1 if the soup does not really repeat, as when two hashes
    are equal by chance.
    """
    frames, ever = arrays.frames, arrays.frames[-1]
    ever[:] = 0
    for t in range(period + 1):
        parity = (generation + t) % 2
        if t and not step_cells(arrays.network, 1 - parity, graph.tables, graph.diagram):
            return -1
        frame, records = frames[t], arrays.network.records[parity]
        for node in range(len(frame)):
            frame[node] = records[node] & STATE
            ever[node] |= records[node] & STATE
    end = start
    for node in range(len(ever)):
        if ever[node]:
            if frames[0, node] != frames[period, node]:
                return -1
            for t in range(period + 1):
                arrays.states[t, end] = frames[t, node]
            arrays.nodes[end], end = node, end + 1
    return end - start


@kernel
def record_cycles(
    graph: CellGraph,
    arrays: PatchArrays,
    starts: Numbers,
    states: States,
    ends: Int64s,
    stride: int,
    generations: int,
    population: int,
    rows: Int64s,
) -> int:
    """Run each start until it repeats, and record its cycle. Returns how many starts were run.

    It stops early if the next cycle might not fit. Start n is the nodes `starts[ends[n] : ends[n +
    1]]`, and `states` is laid out alike. Its row begins as zeros, and gets its lifetime, and how
    many frames and nodes its cycle has.
    """
    network, used = arrays.network, 0
    for soup, row in enumerate(rows):
        if used + len(graph.cells) > len(arrays.nodes):
            return soup
        for parity in range(2):
            network.records[parity][:] = 0
            network.records[parity, OUTSIDE] = QUEUED
            network.lengths[parity] = network.populations[parity] = network.hashes[parity] = 0
        own = slice(ends[soup], ends[soup + 1])
        write_cells(network, 0, starts[own], states[own])
        generation, period = _run_until_repeat(graph, arrays, stride, generations, population)
        has_ash = period and network.populations[generation % 2]
        size = _record_period(graph, arrays, generation, period, used) if has_ash else 0
        row[0] = generation - period if size >= 0 else UNFINISHED
        if size > 0:
            row[1], row[2], used = period + 1, size, used + size
    return len(rows)


@kernel
def copy_surroundings(
    neighbours: Numbers, sizes: Int64s, origins: Numbers, table: Numbers, copies: Numbers
) -> int:
    """Make a graph in which each of several sets of nodes has its own copy of their neighbours.

    `origins` has the node that each new one copies: 0, then the sets, which have these `sizes`.
    The neighbours are added after them, and the new total is returned. `table` gets the new nodes'
    neighbours. `copies` is scratch space: zeros, which it leaves so.
    """
    table[0] = 0
    first, total = 1, 1 + sizes.sum()
    for size in sizes:
        first_added = total
        for copy in range(first, first + size):
            copies[origins[copy]] = copy
        for copy in range(first, first + size):
            for slot, other in enumerate(neighbours[origins[copy]]):
                if other and not copies[other]:
                    copies[other], origins[total], total = total, other, total + 1
                table[copy, slot] = copies[other]
        for copy in range(first_added, total):
            for slot, other in enumerate(neighbours[origins[copy]]):
                table[copy, slot] = copies[np.uint32(other)]
        copies[:] = 0
        first += size
    return int(total)
