"""A quadtree as arrays, one for each height.

    leaves[n, tile, bit, row]   16 bits: that bit of the state, in 16 repeat units along i
    levels[h - 1][n]            the NW, NE, SW and SE quarters of node n of height h

A leaf has height 0, and a node of height h is 16 × 2^h units wide. At each height, number 0 is
empty space and no other number is. The last level has one node besides, the root, which is centred
on the origin and is the only one that may be empty.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ....tilings.arrays import Int64s, Integers, unique_rows

LEAF = 16
Leaves: TypeAlias = NDArray[np.uint16]
QUARTERS = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])
"""Where each quarter lies, in its own widths along i and j."""


class Nodes(NamedTuple):
    """A quadtree's arrays: its leaves, and a level of nodes for each height above them."""

    leaves: Leaves
    levels: tuple[Integers, ...]

    @property
    def height(self) -> int:
        return len(self.levels)


def side(height: int) -> int:
    """How many repeat units wide a node of this height is."""
    return LEAF << height


def occupied(leaves: Leaves) -> Leaves:
    """The bits of the cells whose state is not 0, by leaf, tile and row."""
    return leaves[:, :, 0] if leaves.shape[2] == 1 else np.bitwise_or.reduce(leaves, axis=2)


def widened(leaves: Leaves, tiles: int, bits: int) -> Leaves:
    """The leaves with empty planes added, for so many tiles and bits."""
    return np.pad(
        leaves, [(0, 0), (0, tiles - leaves.shape[1]), (0, bits - leaves.shape[2]), (0, 0)]
    )


def sums(values: Integers, levels: Sequence[Integers]) -> list[NDArray[Any]]:
    """For each height, every node's total of a count that its parts have. Exact at any size."""
    totals: list[NDArray[Any]] = [values.astype(np.int64)]
    for level in levels:
        below = totals[-1]
        if below.dtype != object and below.max() >= 2**61:
            below = below.astype(object)
        totals.append(below[level].sum(axis=1))
    return totals


def populations(nodes: Nodes) -> list[NDArray[Any]]:
    """For each height, the number of live cells in every node."""
    return sums(np.bitwise_count(occupied(nodes.leaves)).sum(axis=(1, 2)), nodes.levels)


def gathered(tops: Integers, leaves: Leaves, levels: Sequence[Integers]) -> tuple[Nodes, Integers]:
    """A tree of only what some top nodes hold, in the same order, and those nodes' new numbers."""
    kept, numbers = _renumbered(tops)
    found = []
    for level in reversed(levels):
        kept, children = _renumbered(np.abs(level[kept]))  # an engine's leaves are negative
        found.append(children)
    return Nodes(leaves[kept], tuple(reversed(found))), numbers


def _renumbered(numbers: Integers) -> tuple[Integers, Integers]:
    """The distinct node numbers, with 0 first, and each given number's place among them."""
    kept, places = np.unique(np.append(numbers, 0), return_inverse=True)
    return kept, places[:-1].reshape(numbers.shape).astype(np.int32)


def joined_up(parts: Nodes, numbers: Integers, places: Int64s) -> Nodes:
    """A whole tree from some nodes of the last level, at places counted in their own widths."""
    levels = list(parts.levels)
    numbers, places = numbers[numbers != 0], places[numbers != 0]
    while len(places) and (places.min() < -1 or places.max() > 0):
        parents, owners = unique_rows(places >> 1)
        levels.append(np.zeros((len(parents) + 1, 4), np.int32))
        levels[-1][owners + 1, (places & 1) @ (1, 2)] = numbers
        numbers, places = np.arange(1, len(parents) + 1), parents
    root = np.zeros((2, 4), np.int32)
    root[1, (places + 1) @ (1, 2)] = numbers
    return Nodes(parts.leaves, (*levels, root))


def grown(nodes: Nodes, height: int) -> Nodes:
    """The tree with empty space around it, so that its height is at least this."""
    levels = list(nodes.levels)
    while len(levels) < height:
        quarters = levels.pop()[1]
        is_used = quarters != 0
        around = np.zeros((5, 4), np.int32)
        around[[1, 2, 3, 4], [3, 2, 1, 0]] = quarters
        root = np.array([[0] * 4, np.cumsum(is_used) * is_used], np.int32)
        levels += [around[np.append(True, is_used)], root]
    return Nodes(nodes.leaves, tuple(levels))


def tidied(nodes: Nodes) -> Nodes:
    """The smallest tree of the same cells. Trees of equal cells then have equal arrays.

    The root is number 1 of the last level. Any node may be empty, repeated or unused.
    """
    leaves = np.ascontiguousarray(nodes.leaves)
    words, numbers = merged(leaves.reshape(len(leaves), -1).view(np.int64))
    leaves = words.view(np.uint16).reshape(-1, *leaves.shape[1:])
    levels = []
    for level in nodes.levels:
        distinct, numbers = merged(numbers[level])
        levels.append(distinct)
    quarters = levels.pop()[numbers[1]]
    while levels:
        inner = levels[-1][quarters, [3, 2, 1, 0]]
        if np.count_nonzero(levels[-1][quarters]) > np.count_nonzero(inner):
            break
        quarters = inner
        levels.pop()
    (leaves, parts), quarters = gathered(quarters, leaves, levels)
    tiles, bits = (1 + max(used, default=0) for used in np.nonzero(leaves.any(axis=(0, 3))))
    return Nodes(leaves[:, :tiles, :bits], (*parts, np.array([[0] * 4, quarters], np.int32)))


def merged(rows: Integers) -> tuple[Int64s, Integers]:
    """The distinct rows in order, after a row of zeros; and each row's number among them."""
    is_used = rows.any(axis=1)
    distinct, places = unique_rows(rows[is_used])
    numbers = np.zeros(len(rows), np.int64)
    numbers[is_used] = places + 1
    return np.concatenate([np.zeros((1, rows.shape[1]), np.int64), distinct]), numbers


def address_range(nodes: Nodes) -> tuple[Int64s, Int64s]:
    """The least i and j of the live cells, and the greatest. There must be some."""
    rows = np.bitwise_or.reduce(occupied(nodes.leaves), axis=1)
    columns = np.bitwise_or.reduce(rows, axis=1)[:, None] >> np.arange(LEAF, dtype=np.uint16) & 1
    is_used = np.stack([columns, rows], axis=1) != 0
    # By node: the empty margins to the left and above, and then to the right and below.
    margins = np.hstack([is_used.argmax(axis=2), is_used[:, :, ::-1].argmax(axis=2)])
    for height, level in enumerate(nodes.levels):
        options = margins[level] + np.hstack([QUARTERS, 1 - QUARTERS]) * side(height)
        margins = np.where(level[:, :, None] != 0, options, side(height + 1)).min(axis=1)
    half = side(nodes.height) // 2
    return margins[1, :2] - half, half - 1 - margins[1, 2:]


def root_square(nodes: Nodes) -> Int64s:
    """The root as an array of one square: a node's number, and the least i and j in it."""
    corner = -side(nodes.height) // 2
    return np.array([[1, corner, corner]], np.int64)


def quarters_of(squares: Int64s, level: Integers, height: int) -> Int64s:
    """The four quarters of each of some squares of this height, as squares."""
    quarters = np.empty((len(squares), 4, 3), np.int64)
    quarters[:, :, 0] = level[squares[:, 0]]
    quarters[:, :, 1:] = squares[:, None, 1:] + QUARTERS * side(height - 1)
    return quarters.reshape(-1, 3)


def live_squares(nodes: Nodes, height: int, at_once: int) -> Iterator[Int64s]:
    """Every square of a height below the root's that is not empty, at most so many at a time."""
    waiting = [(nodes.height, root_square(nodes))]
    while waiting:
        above, squares = waiting.pop()
        if above == height:
            yield squares
            continue
        quarters = quarters_of(squares, nodes.levels[above - 1], above)
        quarters = quarters[quarters[:, 0] != 0]
        starts = range(0, len(quarters), at_once)
        waiting += [(above - 1, quarters[start : start + at_once]) for start in reversed(starts)]
