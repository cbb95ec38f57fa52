"""Kernels that find the way from cell to cell in a `Tree`, and add nodes as they are reached.

    nodes[node]    PARENT, FIRST_CHILD, PREVIOUS, NEXT, RING, TRAITS, MARK
    facts          COUNT, IS_FULL, P, Q, BASE, STRIDE, and then each sort's children's TRAITS

A node's children are consecutive nodes. A link that is not positive is not known yet. MARK is for
whoever owns the tree. Node 0 is NOWHERE: every way leads there once the array is full, and the
caller then sees IS_FULL, makes room and tries again.

A cell's edges are numbered anticlockwise. With o outer edges, they lead to:

    0         the previous cell in its ring
    1 to o    children; but if q is 3, the last leads to the next cell's first child
    o + 1     the next cell in its ring
    o + 2     its parent, if the two share an edge
    o + 3     its parent's previous cell, if it shares an edge with that too
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..arrays import Cells, Int64s
from ..compiled import inlined, kernel

Nodes: TypeAlias = NDArray[np.int32]
PARENT, FIRST_CHILD, PREVIOUS, NEXT, RING, TRAITS, MARK = range(7)
COUNT, IS_FULL, P, Q, BASE, STRIDE, CHILD_TRAITS = range(7)
NOWHERE, ROOT_NODE = 0, 1
MOST_CHILDREN = 128
CHILDREN_AT, OUTER_AT, PARENTS_EDGE_AT, SORT_AT = 7, 14, 18, 22
"""TRAITS holds the node's number among its siblings, and then these, from the given bits on."""


@inlined
def number_of(nodes: Nodes, node: int) -> int:
    """A node's number among its siblings, which is the last step of its address."""
    return int(nodes[node, TRAITS] & 127)


@inlined
def children_of(nodes: Nodes, node: int) -> int:
    """How many children a node has."""
    return int(nodes[node, TRAITS] >> CHILDREN_AT & 127)


@inlined
def outer_edges(nodes: Nodes, node: int) -> int:
    """How many of a node's edges lead to the next ring."""
    return int(nodes[node, TRAITS] >> OUTER_AT & 15)


@kernel
def _add_children(nodes: Nodes, facts: Int64s, node: int) -> int:
    """Make a node's children, and return the first, or NOWHERE if there is no room."""
    first, count = facts[COUNT], children_of(nodes, node)
    if first + count > len(nodes) or not count:
        facts[IS_FULL] = 1
        return NOWHERE
    traits = CHILD_TRAITS + (nodes[node, TRAITS] >> SORT_AT) * MOST_CHILDREN
    for n in range(count):
        row = nodes[first + n]
        row[PARENT], row[RING], row[TRAITS] = node, nodes[node, RING] + 1, facts[traits + n]
        row[PREVIOUS], row[NEXT] = first + n - 1, first + n + 1
    last = first + count - 1
    nodes[first, PREVIOUS], nodes[last, NEXT] = (last, first) if node == ROOT_NODE else (0, 0)
    nodes[node, FIRST_CHILD], facts[COUNT] = first, first + count
    return int(first)


@inlined
def child(nodes: Nodes, facts: Int64s, node: int, number: int) -> int:
    """A node's child of this number."""
    first = nodes[node, FIRST_CHILD] or _add_children(nodes, facts, node)
    return int(first + number) if first else NOWHERE


@kernel
def _link(nodes: Nodes, facts: Int64s, node: int, side: int) -> int:
    """Find a first child's PREVIOUS or a last child's NEXT, which is a child of its parent's.

    The parent's may be unknown too, and so on up to the root. So that no stack is needed, each
    unknown link holds, negated, the node that waits for it.
    """
    waiting = NOWHERE
    while node:
        above = int(np.int64(nodes[node, PARENT]))
        other = nodes[above, side]
        if other > 0 and not children_of(nodes, other):  # a triangle with no outer edge
            above, other = int(np.int64(other)), nodes[other, side]
        if other <= 0:
            nodes[node, side], waiting, node = -waiting, node, above
            continue
        found = child(nodes, facts, other, 0 if side == NEXT else children_of(nodes, other) - 1)
        if not found:
            break
        nodes[node, side], nodes[found, PREVIOUS + NEXT - side] = found, node
        if not waiting:
            return found
        node, waiting = waiting, -int(np.int64(nodes[waiting, side]))
    return NOWHERE


@inlined
def beside(nodes: Nodes, facts: Int64s, node: int, side: int) -> int:
    """The PREVIOUS or NEXT node in the same ring."""
    other = int(np.int64(nodes[node, side]))
    return other if other > 0 else _link(nodes, facts, node, side)


@kernel
def cross(nodes: Nodes, facts: Int64s, node: int, edge: int) -> tuple[int, int]:
    """The node across one of a node's edges, and the number that this edge has there."""
    outer, q = outer_edges(nodes, node), facts[Q]
    if node == ROOT_NODE:
        other, past_outer = child(nodes, facts, node, edge * (q - 2)), 2
    elif edge == 0:
        other, past_outer = beside(nodes, facts, node, PREVIOUS), 1
    elif edge == outer and q == 3:
        other, past_outer = child(nodes, facts, beside(nodes, facts, node, NEXT), 0), 3
    elif edge <= outer:
        other, past_outer = child(nodes, facts, node, (edge - 1) * (q - 2)), 2
    elif edge == outer + 1:
        return beside(nodes, facts, node, NEXT), 0
    elif edge == outer + 2:
        return int(np.int64(nodes[node, PARENT])), int(nodes[node, TRAITS] >> PARENTS_EDGE_AT & 15)
    else:
        other, past_outer = beside(nodes, facts, int(np.int64(nodes[node, PARENT])), PREVIOUS), 0
    return other, outer_edges(nodes, other) + past_outer


@inlined
def list_neighbours(nodes: Nodes, facts: Int64s, node: int, row: Nodes) -> None:
    """Fill a row with a node's neighbours, anticlockwise from its edge 0.

    The row's length says which: p for those across an edge, or more for all that touch.
    """
    p, slot = facts[P], 0
    for edge in range(p):
        other, back = cross(nodes, facts, node, edge)
        row[slot], slot = other, slot + 1
        for _ in range(facts[Q] - 3 if len(row) > p else 0):  # round the corner that follows
            other, back = cross(nodes, facts, other, (back or p) - 1)
            row[slot], slot = other, slot + 1


@kernel
def fill_neighbours(nodes: Nodes, facts: Int64s, own: Nodes, table: Nodes) -> None:
    """Fill a row of a table with the neighbours of each of some nodes."""
    for n in range(len(own)):
        list_neighbours(nodes, facts, int(np.int64(own[n])), table[n])


@kernel
def fill_crossings(nodes: Nodes, facts: Int64s, own: Nodes, edges: Nodes) -> None:
    """Replace each node and edge with the node across it, and the edge's number there."""
    for n in range(len(own)):
        own[n], edges[n] = cross(nodes, facts, int(np.int64(own[n])), int(np.int64(edges[n])))


@inlined
def _tail_length(facts: Int64s, ring: int) -> int:
    return int(min(ring, facts[STRIDE] + ring % facts[STRIDE]))


@kernel
def descend(nodes: Nodes, facts: Int64s, node: int, digits: int, steps: int, adds: bool) -> int:
    """The node that so many steps lead to. Unless it `adds` nodes, a new one is NOWHERE."""
    unit = 1
    for _ in range(steps - 1):  # some versions of numba round a large power, as if it were a float
        unit *= facts[BASE]
    for _ in range(steps):
        step, digits, unit = digits // unit, digits % unit, unit // facts[BASE]
        if not (0 <= step < children_of(nodes, node) and (adds or nodes[node, FIRST_CHILD])):
            return NOWHERE
        node = child(nodes, facts, node, step)
    return node


@kernel
def climb(nodes: Nodes, facts: Int64s, node: int, steps: int) -> tuple[int, int]:
    """The node so many rings above another, and the digits of the steps from there."""
    digits, unit = 0, 1
    for _ in range(steps):
        digits += unit * number_of(nodes, node)
        node, unit = int(np.int64(nodes[node, PARENT])), unit * facts[BASE]
    return node, digits


@kernel
def find_nodes(
    nodes: Nodes, facts: Int64s, cells: Cells, stems: Nodes, found: Nodes, adds: bool
) -> None:
    """Fill `found` with the node of each cell, given the node of its stem."""
    for n in range(len(cells)):
        steps = _tail_length(facts, cells[n, 1])
        found[n] = descend(nodes, facts, int(np.int64(stems[n])), cells[n, 0], steps, adds)


@kernel
def name_nodes(nodes: Nodes, facts: Int64s, own: Nodes, cells: Cells) -> None:
    """Fill `cells` with the cell of each node, but with its stem's node in place of the stem."""
    for n in range(len(own)):
        node = int(np.int64(own[n]))
        cells[n, 1] = nodes[node, RING]
        cells[n, 2], cells[n, 0] = climb(nodes, facts, node, _tail_length(facts, cells[n, 1]))
