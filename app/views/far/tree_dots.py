"""Kernels that draw a quadtree from far away, going no deeper than nodes of a pixel's width.

Every node has a summary: the box around its live cells' centres, in pixels from the node's corner,
and their number. It also has the colour of its last cell. Nodes of all heights share one numbering.
"""

import math

import numpy as np
from numpy.typing import NDArray

from ....core.stores.quadtree.nodes import LEAF, Leaves
from ....tilings.arrays import Floats, Int64s, Integers, Points
from ....tilings.compiled import inlined, kernel
from ..colours.palette import Colours
from .dots import Dots, add_cells, bits_set, lowest_bit

Summaries = NDArray[np.float32]
LEFT, TOP, RIGHT, BOTTOM, COUNT = range(5)
EMPTY = (np.inf, np.inf, -np.inf, -np.inf, 0)
_MOST_COUNTED = 1e6
"""The cap on a node's count, far more than it takes to fill a pixel."""


@inlined
def _include(summaries: Summaries, node: int, x: float, y: float) -> None:
    """Grow a node's box to take in a point."""
    summaries[node, LEFT] = min(summaries[node, LEFT], x)
    summaries[node, TOP] = min(summaries[node, TOP], y)
    summaries[node, RIGHT] = max(summaries[node, RIGHT], x)
    summaries[node, BOTTOM] = max(summaries[node, BOTTOM], y)


@inlined
def _highest_bit(word: np.uint64) -> int:
    """The position of the highest set bit in a leaf's row of 16."""
    for shift in (1, 2, 4, 8):
        word |= word >> np.uint64(shift)
    return bits_set(word) - 1


@kernel
def summarise_blocks(
    summaries: Summaries,
    colours: Colours,
    leaves: Leaves,
    blocks: Int64s,
    steps: Floats,
    centres: Points,
    colour_table: Colours,
) -> None:
    """Fill in the summaries of the square blocks of each leaf, which `blocks` numbers."""
    side = LEAF // len(blocks)
    mask = np.uint64((1 << side) - 1)
    for leaf in range(len(leaves)):
        for row in range(LEAF):
            block_row, j = divmod(row, side)
            for tile in range(leaves.shape[1]):
                occupied = np.uint64(0)
                for bit in range(leaves.shape[2]):
                    occupied |= np.uint64(leaves[leaf, tile, bit, row])
                x, y = centres[tile, 0] + j * steps[1, 0], centres[tile, 1] + j * steps[1, 1]
                for column in range(len(blocks) if occupied else 0):
                    word = occupied >> np.uint64(column * side) & mask
                    if not word:
                        continue
                    node = leaf * blocks.size + blocks[block_row, column]
                    last, state = _highest_bit(word), 0
                    for i in (lowest_bit(word), last):
                        _include(summaries, node, x + i * steps[0, 0], y + i * steps[0, 1])
                    summaries[node, COUNT] += bits_set(word)
                    for bit in range(leaves.shape[2]):
                        state |= (leaves[leaf, tile, bit, row] >> column * side + last & 1) << bit
                    colours[node] = colour_table[tile, state]


@kernel
def summarise_nodes(
    summaries: Summaries, colours: Colours, children: Integers, ends: Int64s, offsets: Points
) -> None:
    """Fill in each node's summary from its children's, from the bottom up.

    `ends` has the end of each height's numbers; `offsets`, where its nodes' quarters lie.
    """
    for height in range(1, len(ends)):
        for node in range(ends[height - 1], ends[height]):
            for quarter in range(4):
                child = children[node - ends[0], quarter]
                if summaries[child, COUNT]:
                    x, y = offsets[height, quarter, 0], offsets[height, quarter, 1]
                    _include(summaries, node, x + summaries[child, LEFT], y + summaries[child, TOP])
                    _include(
                        summaries, node, x + summaries[child, RIGHT], y + summaries[child, BOTTOM]
                    )
                    total = summaries[node, COUNT] + summaries[child, COUNT]
                    summaries[node, COUNT] = min(total, _MOST_COUNTED)
                    colours[node] = colours[child]


@inlined
def _add_if_inside(dots: Dots, row: int, column: int, count: int, colour: int) -> None:
    if 0 <= row < dots.shape[0] and 0 <= column < dots.shape[1]:
        add_cells(dots, row, column, count, colour)


@inlined
def _share_out(
    dots: Dots, left: float, top: float, right: float, bottom: float, count: int, colour: int
) -> None:
    """Share a box's cells among the 2 × 2 pixels that it may meet, by area, to avoid a moiré."""
    row, column = math.floor(top), math.floor(left)
    leftward = min((column + 1 - left) / (right - left + 1e-9), 1.0)
    above = int(count * min((row + 1 - top) / (bottom - top + 1e-9), 1.0) + 0.5)
    for line, cells in ((row, above), (row + 1, count - above)):
        first = int(cells * leftward + 0.5)
        _add_if_inside(dots, line, column, first, colour)
        _add_if_inside(dots, line, column + 1, cells - first, colour)


@kernel
def count_nodes(
    dots: Dots,
    summaries: Summaries,
    colours: Colours,
    children: Integers,
    offsets: Points,
    stack: Floats,
    waiting: int,
) -> None:
    """Add the stack's nodes to the dots, going down depth first until a node fits a pixel.

    A row of the stack is a node, its height, and the x and y of its corner.
    """
    block_count = len(summaries) - len(children)
    while waiting:
        waiting -= 1
        node, height = int(stack[waiting, 0]), int(stack[waiting, 1])
        x, y = stack[waiting, 2], stack[waiting, 3]
        left, right = x + summaries[node, LEFT], x + summaries[node, RIGHT]
        top, bottom = y + summaries[node, TOP], y + summaries[node, BOTTOM]
        if right < 0 or bottom < 0 or left >= dots.shape[1] or top >= dots.shape[0]:
            continue
        if height == 0 or max(right - left, bottom - top) <= 1:
            count, colour = int(summaries[node, COUNT]), int(np.int64(colours[node]))
            _share_out(dots, left, top, right, bottom, count, colour)
            continue
        for quarter in range(3, -1, -1):
            child = children[node - block_count, quarter]
            stack[waiting, 0], stack[waiting, 1] = child, height - 1
            stack[waiting, 2] = x + offsets[height, quarter, 0]
            stack[waiting, 3] = y + offsets[height, quarter, 1]
            waiting += summaries[child, COUNT] > 0
