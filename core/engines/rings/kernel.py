"""Kernels that step live cells on a hyperbolic `Tree`, finding their neighbours as they go.

    nodes[node, MARK]    sum of the neighbours' weights << 9 | listed << 8 | state
    listed[:POPULATION]  the live nodes
    listed[:LENGTH]      those, and then the dead ones that have a live neighbour

Most of any region here is its rim, so a table of neighbours would be used about once, and none is
kept. A generation first adds each live cell to its neighbours' sums. That can stop after any cell,
for time or for room, and changes no state. counts[SPREAD] is how many have been added, and only
when all have does the rule apply.
"""

import numpy as np

from ....tilings.arrays import Int64s
from ....tilings.compiled import inlined, kernel
from ....tilings.hyperbolic.tree_kernel import (
    COUNT,
    FIRST_CHILD,
    IS_FULL,
    MARK,
    NEXT,
    NOWHERE,
    PARENT,
    PREVIOUS,
    ROOT_NODE,
    Nodes,
    children_of,
    list_neighbours,
    number_of,
)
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


@kernel
def prune(nodes: Nodes, facts: Int64s, listed: Nodes, noted: Nodes) -> None:
    """Keep only the live nodes, their ancestors and those nodes' siblings, and close up the gaps.

    No generation may be under way. Parents come before their children, so one pass backwards notes
    in NEXT who has a live descendant, and one forwards tells children where their parent has gone.
    `noted` has some nodes in rising order. Each is replaced by its new number, or by NOWHERE.
    """
    for node in range(facts[COUNT]):
        nodes[node, NEXT] = 0
    for node in range(facts[COUNT] - 1, ROOT_NODE, -1):
        nodes[nodes[node, PARENT], NEXT] |= (nodes[node, MARK] | nodes[node, NEXT]) != 0
    kept, population, notes = ROOT_NODE, 0, 0
    for node in range(ROOT_NODE, facts[COUNT]):
        first, parent = nodes[node, FIRST_CHILD], int(np.int64(nodes[node, PARENT]))
        for n in range(children_of(nodes, node) if first else 0):
            nodes[first + n, PARENT] = kept if nodes[node, NEXT] else NOWHERE
        is_kept = parent != NOWHERE or node == ROOT_NODE
        if notes < len(noted) and noted[notes] == node:
            noted[notes], notes = kept if is_kept else NOWHERE, notes + 1
        if is_kept:
            for field in range(MARK + 1):
                nodes[kept, field] = nodes[node, field]
            _join_siblings(nodes, parent, kept)
            listed[population] = kept
            population, kept = population + (nodes[kept, MARK] != 0), kept + 1
    for node in range(kept, facts[COUNT]):
        nodes[node, FIRST_CHILD] = nodes[node, MARK] = 0
    facts[COUNT] = kept


@inlined
def _join_siblings(nodes: Nodes, parent: int, node: int) -> None:
    """Give a node that has moved the links that a new one has."""
    nodes[node, FIRST_CHILD] = nodes[node, PREVIOUS] = nodes[node, NEXT] = NOWHERE
    if not parent:
        return
    number, last = number_of(nodes, node), children_of(nodes, parent) - 1
    nodes[parent, FIRST_CHILD] = node - number
    if number or parent == ROOT_NODE:
        nodes[node, PREVIOUS] = node - 1 if number else node + last
    if number < last or parent == ROOT_NODE:
        nodes[node, NEXT] = node + 1 if number < last else node - last
