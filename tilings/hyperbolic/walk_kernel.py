"""Kernels that join some cells to an origin by short ways, and then follow those ways.

    walk[step]    NODE, FROM, EDGE, BACK

A *walk* is a list of steps. Each goes from the node of an earlier step, across that node's EDGE, to
a NODE at which the same edge is BACK. Step 0 is the origin. A node's MARK is its step plus one
while the walk is made, and otherwise 0.

The tree's own paths would not do: two neighbours may have no ancestor in common but the root. So
the walk climbs from the origin with the cells to both sides, and any other cell climbs to those.
"""

import math

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Int64s
from ..compiled import inlined, kernel
from .tree_kernel import IS_FULL, MARK, RING, ROOT_NODE, Nodes, P, cross, outer_edges

NODE, FROM, EDGE, BACK = range(4)
NO_ROOM = -1
_SIDE_STEPS = 2
"""Two cells with children can have a triangle with none between them."""


@inlined
def _inward_edge(nodes: Nodes, facts: Int64s, node: int) -> int:
    """The edge to a node's parent. If they share none, that to the sibling before it."""
    edge = outer_edges(nodes, node) + 2
    return edge if edge < facts[P] else 0


@inlined
def _take(nodes: Nodes, facts: Int64s, walk: Nodes, length: int, node: int, edge: int) -> int:
    """Add the step across a node's edge, unless it leads to a known node. Returns the length."""
    other, back = cross(nodes, facts, node, edge)
    if other and not nodes[other, MARK] and length < len(walk):
        step = walk[length]
        step[NODE], step[FROM], step[EDGE], step[BACK] = other, nodes[node, MARK] - 1, edge, back
        length = nodes[other, MARK] = length + 1
    return length


@kernel
def _take_sides(nodes: Nodes, facts: Int64s, walk: Nodes, length: int, middle: int) -> int:
    """Add the nodes to both sides of one in its ring. Returns the walk's length."""
    for is_onward in range(2 if middle != ROOT_NODE else 0):
        node = middle
        for _ in range(_SIDE_STEPS):
            edge = is_onward * (outer_edges(nodes, node) + 1)
            length = _take(nodes, facts, walk, length, node, edge)
            node = cross(nodes, facts, node, edge)[0]
    return length


@kernel
def make_walk(
    nodes: Nodes, facts: Int64s, origin: int, goals: Nodes, walk: Nodes, ends: Nodes, trail: Nodes
) -> int:
    """Fill a walk from an origin to some nodes, and `ends` with the step that reaches each.

    It returns the walk's length, or NO_ROOM. `trail` is scratch space, as long as the walk.
    """
    walk[0, NODE], nodes[origin, MARK], top = origin, 1, origin
    length = _take_sides(nodes, facts, walk, 1, top)
    is_whole = True
    for n in range(len(goals)):
        node, climbed = int(np.int64(goals[n])), 0
        while not (nodes[node, MARK] or facts[IS_FULL] or length + climbed >= len(walk)):
            if nodes[top, RING] > nodes[node, RING]:
                edge = _inward_edge(nodes, facts, top)
                length = _take(nodes, facts, walk, length, top, edge)
                top = cross(nodes, facts, top, edge)[0]
                length = _take_sides(nodes, facts, walk, length, top)
            else:
                node, trail[climbed] = cross(nodes, facts, node, _inward_edge(nodes, facts, node))
                climbed += 1
        if facts[IS_FULL] or length + climbed >= len(walk):
            is_whole = False
            break
        for back in range(climbed - 1, -1, -1):
            edge = int(np.int64(trail[back]))
            length = _take(nodes, facts, walk, length, node, edge)
            node = cross(nodes, facts, node, edge)[0]
        ends[n] = nodes[node, MARK] - 1
    for step in range(length):
        nodes[walk[step, NODE], MARK] = 0
    return length if is_whole else NO_ROOM


@kernel
def follow_walk(
    nodes: Nodes, facts: Int64s, walk: Nodes, sense: int, images: Nodes, edges: Nodes
) -> None:
    """Take a walk's steps from another origin: the node `images[0]`, facing its edge `edges[0]`.

    Each step gets the node that it reaches, and the edge there that stands for its own edge 0.
    A `sense` of −1 swaps left and right.
    """
    p = facts[P]
    for n in range(1, len(walk)):
        before = walk[n, FROM]
        edge = (edges[before] + sense * walk[n, EDGE]) % p
        images[n], back = cross(nodes, facts, int(np.int64(images[before])), edge)
        edges[n] = (back - sense * walk[n, BACK]) % p


@kernel
def place_walk(
    walk: Nodes, steps: NDArray[np.complex128], frames: NDArray[np.complex128], logs: Floats
) -> None:
    """Fill in the frame of each step's cell, given the origin's and those of `isometry.steps`.

    A frame's two numbers grow without limit with distance. So each is divided by the size of the
    first, whose logarithm is kept.
    """
    for n in range(1, len(walk)):
        before, step = frames[walk[n, FROM]], steps[walk[n, EDGE], walk[n, BACK]]
        a = before[0] * step[0] + before[1] * step[1].conjugate()
        b = before[0] * step[1] + before[1] * step[0].conjugate()
        size = abs(a)
        frames[n, 0], frames[n, 1] = a / size, b / size
        logs[n] = logs[walk[n, FROM]] + math.log(size)
