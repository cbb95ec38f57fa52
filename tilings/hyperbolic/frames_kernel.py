"""Kernels that hash a shape alike wherever it lies, by exact arithmetic modulo a prime.

A cell's frame is a 2 × 2 matrix, as in `isometry.py`. Its numbers are made of roots of unity, which
whole numbers modulo `PRIME` have too. There nothing is rounded, however far apart two cells are.

    tops[cell, column]      a << 32 | b, the upper row of its frame
    bottoms[cell, column]   c << 32 | d, the lower one. Column 1 is for the mirror image
    turns[edge]             the root of unity that stands for a turn from edge 0 to that edge

A shape's key is the least hash of its cells as seen from any flag of its *anchors*. Those are the
cells whose state and distance from the centre of mass have the least hash, so they are few.
Stored identifiers are made of these keys, so nothing here may change.
"""

import numpy as np
from numpy.typing import NDArray

from ..arrays import Int64s, Integers
from ..compiled import inlined, kernel, mix
from .symbol import Schlafli
from .tree_kernel import Nodes
from .walk_kernel import BACK, EDGE, FROM

PRIME, _GENERATOR = 2_147_412_961, 13
"""The prime is one more than a multiple of every even number up to 24, and so has all the roots."""
_LOW = 2**32 - 1
_States = NDArray[np.uint8]


def roots_of_unity(order: int) -> list[int]:
    """The powers of a number whose powers have this period."""
    return [pow(_GENERATOR, n * (PRIME - 1) // order, PRIME) for n in range(order)]


def exact_steps(symbol: Schlafli) -> Int64s:
    """Like `isometry.steps`: `[edge, back]` has the four numbers of a neighbour's frame."""
    root, other = roots_of_unity(2 * symbol.p), roots_of_unity(2 * symbol.q)
    # The half turn is [[k, −k² − 1], [1, −k]] with k = i·cosh(inradius), so needs no square root.
    k = -(other[1] + other[-1]) * pow(root[1] - root[-1], -1, PRIME)
    steps = [
        [k * root[e - b], (-k * k - 1) * root[e + b], root[-e - b], -k * root[b - e]]
        for e in range(symbol.p)
        for b in range(symbol.p)
    ]
    return np.array(np.array(steps, object) % PRIME, np.int64).reshape(symbol.p, symbol.p, 4)


@kernel
def fill_frames(walk: Nodes, steps: Int64s, tops: Int64s, bottoms: Int64s) -> None:
    """Fill in the frame of each step of a walk, as seen from its origin."""
    for column in range(2):
        sense, p = 1 - 2 * column, len(steps)
        tops[0, column], bottoms[0, column] = 1 << 32, 1
        for n in range(1, len(walk)):
            step = steps[sense * walk[n, EDGE] % p, sense * walk[n, BACK] % p]
            tops[n, column] = _times(tops[walk[n, FROM], column], step)
            bottoms[n, column] = _times(bottoms[walk[n, FROM], column], step)


@inlined
def _times(row: int, matrix: Int64s) -> int:
    left, right = row >> 32, row & _LOW
    first = (left * matrix[0] + right * matrix[2]) % PRIME
    return int(first << 32 | (left * matrix[1] + right * matrix[3]) % PRIME)


@inlined
def _centre(top: int, bottom: int) -> tuple[int, int, int]:
    """Where a frame's centre is on the hyperboloid, on which places can be added."""
    a, b, c, d = top >> 32, top & _LOW, bottom >> 32, bottom & _LOW
    return (a * d + b * c) % PRIME, a * b % PRIME, c * d % PRIME


@inlined
def _rank(top: int, bottom: int, state: int, mass: tuple[int, int, int]) -> int:
    """A hash of a cell's state, and of its distance from the centre of mass."""
    t, x, y = _centre(top, bottom)
    return mix((t * mass[0] - 2 * ((x * mass[2] + y * mass[1]) % PRIME)) % PRIME + (state << 32))


@inlined
def _key_from(
    states: _States,
    nodes: Integers,
    tops: Int64s,
    bottoms: Int64s,
    turns: Int64s,
    anchor: int,
    edge: int,
) -> int:
    """A hash of the live nodes as seen from one flag."""
    a, b = tops[anchor] >> 32, tops[anchor] & _LOW
    c, d = bottoms[anchor] >> 32, bottoms[anchor] & _LOW
    key = 0
    for node in nodes:
        if states[node]:
            e, f = tops[node] >> 32, tops[node] & _LOW
            g, h = bottoms[node] >> 32, bottoms[node] & _LOW
            x = (d * e - b * g) % PRIME * ((d * f - b * h) % PRIME) % PRIME * turns[-edge] % PRIME
            y = (a * g - c * e) % PRIME * ((a * h - c * f) % PRIME) % PRIME * turns[edge] % PRIME
            key += mix(mix(x << 32 | y) + states[node])
    return key


@kernel
def least_flag(
    states: _States, nodes: Integers, tops: Int64s, bottoms: Int64s, column: int, turns: Int64s
) -> tuple[int, int, int, int]:
    """The key of the live nodes, a node and edge that give it, and how many flags do.

    Two shapes have one key if a symmetry that keeps left and right takes one to the other.
    """
    top, bottom = tops[:, column], bottoms[:, column]
    height = across = down = 0
    for node in nodes:
        if states[node]:
            t, x, y = _centre(top[node], bottom[node])
            height, across, down = height + t, across + x, down + y
    mass, lowest = (height % PRIME, across % PRIME, down % PRIME), 2**63 - 1
    for node in nodes:
        if states[node]:
            lowest = min(lowest, _rank(top[node], bottom[node], int(states[node]), mass))
    least = anchor = side = ties = 0
    for node in nodes:
        if states[node] and _rank(top[node], bottom[node], int(states[node]), mass) == lowest:
            for edge in range(len(turns)):
                key = _key_from(states, nodes, top, bottom, turns, node, edge)
                if key < least or not ties:
                    least, anchor, side, ties = key, node, edge, 0
                ties += key == least
    return least, anchor, side, ties
