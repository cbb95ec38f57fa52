"""The kernel that runs many soups on one patch, and separates the ash of each.

It strings together the neighbour-array engine's kernel and those of the analysis, so that a soup
that stays on its patch costs no Python at all.
"""

from typing import NamedTuple

import numpy as np

from ....tilings.arrays import Int64s
from ....tilings.compiled import inlined, kernel
from ...analysis.ash.cell_graph import CellGraph, Numbers
from ...analysis.ash.separation import END, KEY, PERIOD, START, list_objects, separate
from ...engines.graph_stepper import OUTSIDE, QUEUED, STATE, Network, run_cells, write_cells
from ...stores.cell_store import States

LONGEST_LIFE = 2000
LONGEST_PERIOD = 64
UNFINISHED = -1
"""The lifetime of a soup that reached the patch's rim, or had not repeated in time."""
OVERGROWN = -2
"""The lifetime of a soup that passed the limit on population."""
SOUP, FIRST_CELL, LAST_CELL, OBJECT_PERIOD, OBJECT_KEY, LAST_USED, LIVES = range(7)
"""A row of `Ashes.objects`. LIVES is the sum of an object's populations over its period."""


class PatchArrays(NamedTuple):
    """The patch as the engine takes it, and scratch space."""

    network: Network
    prints: Int64s
    hash_weights: Numbers
    done: Int64s
    hashes: Numbers
    frames: States
    scratch: Numbers
    listed: Int64s


class Ashes(NamedTuple):
    """What a run of soups left: a lifetime for each soup, and a row for each object."""

    lifetimes: Int64s
    objects: Int64s
    nodes: Numbers
    states: States
    """Each object at the generation that is its soup's lifetime: its live cells up to LAST_CELL,
    and then those of its other phases up to LAST_USED."""


@inlined
def _step(graph: CellGraph, arrays: PatchArrays, generation: int) -> bool:
    """Returns whether the soup is still clear of the rim."""
    no_log = arrays.done[:0]
    return not run_cells(
        arrays.network, generation % 2, graph.tables, graph.diagram, 1, 1, no_log, arrays.done
    )


@inlined
def _hash(arrays: PatchArrays, parity: int) -> int:
    records, total = arrays.network.records[parity], np.int32(0)
    for node in range(len(records)):
        total = np.int32(total + (records[node] & STATE) * arrays.hash_weights[node])
    return int(total)


@inlined
def _run_until_repeat(
    graph: CellGraph,
    arrays: PatchArrays,
    first: int,
    stride: int,
    generations: int,
    population: int,
) -> tuple[int, int]:
    """The generation of the first repeat and its period, or else UNFINISHED or OVERGROWN and 0."""
    for generation in range(first, min(generations, LONGEST_LIFE)):
        arrays.hashes[generation] = _hash(arrays, generation % 2)
        for period in range(stride, min(generation - first, LONGEST_PERIOD) + 1, stride):
            if arrays.hashes[generation - period] == arrays.hashes[generation]:
                return generation, period
        if arrays.network.populations[generation % 2] > population:
            return OVERGROWN, 0
        if not _step(graph, arrays, generation):
            break
    return UNFINISHED, 0


@inlined
def _record_period(
    graph: CellGraph, arrays: PatchArrays, generation: int, frames: States, members: Numbers
) -> int:
    """Record one period, and list the cells that are ever alive. Returns their number.

    Returns -1 if the soup does not really repeat, as when two hashes are equal by chance.
    """
    for t in range(len(frames)):
        if t and not _step(graph, arrays, generation + t - 1):
            return -1
        frame, records = frames[t], arrays.network.records[(generation + t) % 2]
        for node in range(len(frame)):
            frame[node] = records[node] & STATE
    ever, differences = arrays.frames[-1], 0
    ever[:] = 0
    for frame in frames:
        for node in range(len(frame)):
            ever[node] |= frame[node]
    count = 0
    for node in range(len(ever)):
        if ever[node]:
            members[count], count = node, count + 1
            differences += frames[0, node] != frames[-1, node]
    return -1 if differences else count


@inlined
def _list_nodes(frame: States, nodes: Numbers, alive: bool, ashes: Ashes, end: int) -> int:
    """Add the live nodes, or the dead ones, to the cells of `ashes`. Returns their new end."""
    for node in nodes:
        if (frame[node] > 0) == alive:
            ashes.nodes[end], ashes.states[end], end = node, frame[node], end + 1
    return end


@kernel
def run_soups(
    graph: CellGraph,
    arrays: PatchArrays,
    starts: Numbers,
    ends: Int64s,
    states: States,
    firsts: Int64s,
    stride: int,
    generations: int,
    population: int,
    ashes: Ashes,
) -> tuple[int, int]:
    """Soup n is the nodes starts[ends[n] : ends[n + 1]], and `states` is laid out alike.
    It is given as it is at generation firsts[n].

    Stops early if `ashes` may run out of room. Returns how many soups and objects it holds.
    """
    members, owners, chains, grouped = (
        arrays.scratch[0],
        arrays.scratch[1],
        arrays.scratch[2],
        arrays.scratch[3],
    )
    objects = cells = 0
    for soup in range(len(ends) - 1):
        if max(objects, cells) + len(members) > len(ashes.nodes):
            return soup, objects
        ashes.lifetimes[soup] = UNFINISHED
        for parity in range(2):
            arrays.network.records[parity][:] = 0
            arrays.network.records[parity, OUTSIDE] = QUEUED
            arrays.network.lengths[parity] = arrays.network.populations[parity] = 0
        own = slice(ends[soup], ends[soup + 1])
        write_cells(arrays.network, firsts[soup] % 2, starts[own], states[own])
        generation, period = _run_until_repeat(
            graph, arrays, firsts[soup], stride, generations, population
        )
        if not period:
            ashes.lifetimes[soup] = generation
            continue
        frames = arrays.frames[: period + 1]
        count = _record_period(graph, arrays, generation, frames, members)
        if count < 0:
            continue
        ashes.lifetimes[soup] = generation - period
        total = separate(graph, frames, generation % 2, members, count, owners)
        found = list_objects(
            frames,
            members[:count],
            owners,
            arrays.prints,
            generation % 2,
            stride,
            chains,
            grouped,
            arrays.listed,
        )
        for listed in arrays.listed[:found]:
            row, objects = ashes.objects[objects], objects + 1
            row[SOUP], row[FIRST_CELL], row[OBJECT_PERIOD], row[OBJECT_KEY] = (
                soup,
                cells,
                listed[PERIOD],
                listed[KEY],
            )
            nodes = grouped[listed[START] : listed[END]]
            row[LAST_CELL] = _list_nodes(frames[0], nodes, True, ashes, cells)
            row[LAST_USED] = cells = _list_nodes(frames[0], nodes, False, ashes, row[LAST_CELL])
            for node in nodes:
                for t in range(listed[PERIOD]):
                    row[LIVES] += frames[t, node] > 0
        for node in members[:total]:
            owners[node] = 0
    return len(ends) - 1, objects
