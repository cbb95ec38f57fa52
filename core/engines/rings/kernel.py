"""Kernels that step live cells on a hyperbolic `Tree`, finding their neighbours as they go.

    nodes[node, MARK]    sum of the neighbours' weights << 9 | listed << 8 | state
    listed[:POPULATION]  the live nodes
    listed[:LENGTH]      those, and then the dead ones that have a live neighbour

Most of any region here is its rim, so a table of neighbours would be used about once, and none is
kept. A generation first adds each live cell to its neighbours' sums. That can stop after any cell,
for time or for room, and changes no state. Only when all are SPREAD does the rule apply.
"""

import numpy as np

from ....tilings.arrays import Int64s
from ....tilings.compiled import inlined, kernel
from ....tilings.hyperbolic.tree_kernel import IS_FULL, MARK, Nodes, list_neighbours
from ...stores.cell_store import States
from ..graph_stepper import QUEUED, STATE, SUM_SHIFT

POPULATION, LENGTH, SPREAD = range(3)
"""The entries of `counts`."""


@inlined
def _spread(
    nodes: Nodes, facts: Int64s, listed: Nodes, counts: Int64s, weights: Nodes, row: Nodes, end: int
) -> None:
    """Add the live nodes up to `end` to their neighbours' sums, or as many as there is room for."""
    length = counts[LENGTH]
    while counts[SPREAD] < end:
        node = listed[counts[SPREAD]]
        gain = weights[nodes[node, MARK] & STATE] << SUM_SHIFT
        if gain:
            list_neighbours(nodes, facts, int(np.int64(node)), row)
            if facts[IS_FULL]:
                break
            for other in row:
                # With no branch, which would often be mispredicted. The list has a spare place.
                mark, listed[length] = nodes[other, MARK], other
                nodes[other, MARK] = (mark + gain) | QUEUED
                length += mark & QUEUED == 0
        counts[SPREAD] += 1
    counts[LENGTH] = length


@kernel
def settle(nodes: Nodes, listed: Nodes, counts: Int64s, table: States) -> None:
    """Give every listed node the state that a table has for its state and sum, and forget the sums.

    A sum beyond the table counts as its last, so a table of one column can keep states as they are.
    """
    population, last = 0, table.shape[1] - 1
    for n in range(counts[LENGTH]):
        node = listed[population] = listed[n]
        state = table[nodes[node, MARK] & STATE, min(nodes[node, MARK] >> SUM_SHIFT, last)]
        nodes[node, MARK] = state | QUEUED if state else 0
        population += state > 0
    counts[POPULATION], counts[LENGTH], counts[SPREAD] = population, population, 0


@kernel
def step_nodes(
    nodes: Nodes,
    facts: Int64s,
    listed: Nodes,
    counts: Int64s,
    weights: Nodes,
    tables: States,
    row: Nodes,
    parity: int,
    generations: int,
    budget: int,
    log: Int64s,
) -> int:
    """Step until the budget of live cells is spent or the tree is full. Returns the generations."""
    for done in range(generations):
        end = min(counts[POPULATION], counts[SPREAD] + budget)
        budget -= end - counts[SPREAD] + 1
        _spread(nodes, facts, listed, counts, weights, row, end)
        if counts[SPREAD] < counts[POPULATION]:
            return done
        settle(nodes, listed, counts, tables[(parity + done) % 2])
        if len(log):
            log[done] = counts[POPULATION]
        if budget <= 0:
            return done + 1
    return generations


@kernel
def write_nodes(nodes: Nodes, listed: Nodes, counts: Int64s, own: Nodes, states: States) -> None:
    """Give states to some nodes. Those that die stay listed, until `settle` is called."""
    for n in range(len(own)):
        listed[counts[LENGTH]] = own[n]
        counts[LENGTH] += nodes[own[n], MARK] & QUEUED == 0
        nodes[own[n], MARK] = states[n] | QUEUED
