"""The recursion of HashLife, as a loop that can stop and go on.

A node's *result* is its middle half, some generations later. Its full step is a quarter of its
width; a short step is any lesser power of two.

    a b c    Nine overlapping nodes of half the width cover a node. Their results, or on a short
    d e f    step just their middles, are joined into four. The results of those four are the
    g h i    quarters of the node's own result.

    frames[height]   the nine | the four | the node | which of the 13 is wanted next

Each of the 13 is replaced by its result once that is known. Heights fall by one with each call, so
the frames serve as the stack.
"""

from typing import NamedTuple

import numpy as np

from ....tilings.compiled import inlined, kernel
from .block_kernel import Blocks, middle_leaf, put_block, run_blocks
from .node_kernel import (
    FREE,
    FULL_RESULT,
    NE,
    NW,
    SE,
    SHORT_RESULT,
    SHORT_STEP,
    SW,
    UNKNOWN,
    Numbers,
    Tables,
    expect,
    join,
)
from .small_leaves import DEPTH, Walker, walked_middle

FOUR, NODE, CURSOR, FRAME = 9, 13, 14, 16
UNOPENED = -1
ROOM = 32
"""One turn of the loop makes fewer nodes than this, and fewer leaves."""
_BLOCK_EXPONENT = 3
Quartet = tuple[int, int, int, int]


class Leap(NamedTuple):
    """One step of HashLife, which is a power of two of generations."""

    exponent: int
    """The step is 2 to this power. Small leaves count in quarters of a generation."""
    parity: int
    """Which of a B0 rule's two programs comes first. It is 1 only for a step of one generation."""


@inlined
def _is_full(step: Leap, height: int) -> bool:
    """Whether a step is at least the longest that a node of this height can take."""
    return step.exponent >= height - 1 + _BLOCK_EXPONENT


@inlined
def _known_result(tables: Tables, node: int, height: int, step: Leap) -> int:
    """A node's remembered result for a step, or else UNKNOWN."""
    fields = tables.fields[np.uint32(node)]
    if _is_full(step, height):
        return int(fields[FULL_RESULT])  # empty space's row is all 0
    is_same = not node or fields[SHORT_STEP] == 1 + 2 * step.exponent + step.parity
    return int(fields[SHORT_RESULT]) if is_same else UNKNOWN


@inlined
def _remember(tables: Tables, node: int, height: int, step: Leap, result: int) -> None:
    """Store a node's result for a step."""
    fields = tables.fields[np.uint32(node)]
    if _is_full(step, height):
        fields[FULL_RESULT] = result
    else:
        fields[SHORT_RESULT], fields[SHORT_STEP] = result, 1 + 2 * step.exponent + step.parity


@inlined
def _middle(tables: Tables, node: int) -> int:
    """The node of half the width in the middle of a node above height 1."""
    fields = tables.fields
    nw, ne, sw, se = fields[node, NW], fields[node, NE], fields[node, SW], fields[node, SE]
    return join(tables, fields[nw, SE], fields[ne, SW], fields[sw, NE], fields[se, NW])


@inlined
def _join_each(tables: Tables, a: Quartet, b: Quartet, c: Quartet, d: Quartet) -> Quartet:
    """Find or make four nodes at once, so that their look-ups wait for memory together."""
    expect(tables, *a)
    expect(tables, *b)
    expect(tables, *c)
    expect(tables, *d)
    return join(tables, *a), join(tables, *b), join(tables, *c), join(tables, *d)


@inlined
def _make_nine(tables: Tables, frame: Numbers) -> None:
    """Fill a frame with the nine overlapping nodes that cover its node."""
    fields, node = tables.fields, tables.fields[np.uint32(frame[NODE])]
    a, c = fields[np.uint32(node[NW])], fields[np.uint32(node[NE])]
    g, i = fields[np.uint32(node[SW])], fields[np.uint32(node[SE])]
    frame[0], frame[2], frame[6], frame[8] = node[NW], node[NE], node[SW], node[SE]
    north, south = (a[NE], c[NW], a[SE], c[SW]), (g[NE], i[NW], g[SE], i[SW])
    west, east = (a[SW], a[SE], g[NW], g[NE]), (c[SW], c[SE], i[NW], i[NE])
    middle = a[SE], c[SW], g[NE], i[NW]
    expect(tables, *middle)
    frame[1], frame[3], frame[5], frame[7] = _join_each(tables, north, west, east, south)
    frame[4] = join(tables, *middle)


@inlined
def _take_middles(
    tables: Tables, blocks: Blocks, walker: Walker, frame: Numbers, height: int
) -> None:
    """Replace a frame's nine nodes with their middles, as a short step needs."""
    for n in range(FOUR):
        if height > 2:
            frame[n] = _middle(tables, frame[n])
        elif len(walker.offsets):
            frame[n] = walked_middle(walker, tables.leaves, tables.fields[frame[n]], 0)
        elif frame[n]:
            put_block(blocks, tables.leaves, 0, tables.fields[frame[n]])
            frame[n] = middle_leaf(blocks, tables.leaves, 0, 0)


@inlined
def _make_four(tables: Tables, frame: Numbers) -> None:
    """Join a frame's nine results into its four overlapping nodes."""
    a, b, c = frame[0], frame[1], frame[2]
    d, e, f = frame[3], frame[4], frame[5]
    g, h, i = frame[6], frame[7], frame[8]
    four = _join_each(tables, (a, b, d, e), (b, c, e, f), (d, e, g, h), (e, f, h, i))
    frame[FOUR], frame[FOUR + 1], frame[FOUR + 2], frame[FOUR + 3] = four


@inlined
def _solve_blocks(tables: Tables, blocks: Blocks, parts: Numbers, step: Leap) -> int:
    """Replace some nodes of height 1 with their results. Returns how many had to be run."""
    count = unknown = 0
    for n in range(len(parts)):
        result = _known_result(tables, parts[n], 1, step)
        if result == UNKNOWN:
            put_block(blocks, tables.leaves, count, tables.fields[parts[n]])
            count, unknown = count + 1, unknown | 1 << n
        else:
            parts[n] = result
    if count:
        generations, block = 1 << min(step.exponent, _BLOCK_EXPONENT), 0
        run_blocks(blocks, count, step.parity, generations)
        for n in range(len(parts)):
            if unknown >> n & 1:
                result = middle_leaf(blocks, tables.leaves, block, generations)
                _remember(tables, parts[n], 1, step, result)
                parts[n], block = result, block + 1
    return count


@inlined
def _walk_blocks(tables: Tables, walker: Walker, parts: Numbers, step: Leap) -> int:
    """Replace some nodes of four small leaves with their results. Returns how many were run."""
    count, generations = 0, 1 << min(step.exponent, _BLOCK_EXPONENT) - DEPTH
    for n in range(len(parts)):
        result = _known_result(tables, parts[n], 1, step)
        if result == UNKNOWN:
            result = walked_middle(walker, tables.leaves, tables.fields[parts[n]], generations)
            _remember(tables, parts[n], 1, step, result)
            count += 1
        parts[n] = result
    return count


@kernel
def work(
    tables: Tables,
    blocks: Blocks,
    walker: Walker,
    frames: Numbers,
    height: int,
    step: Leap,
    budget: int,
) -> tuple[int, int]:
    """Work out a node's result from the frame at this height, until the budget or room is spent.

    Returns the height to go on from, and the budget left. A height beyond the last frame means
    that the step is done, and that frame's NODE is then the result.
    """
    while (
        height < len(frames)
        and budget > 0
        and min(tables.nodes.counts[FREE], tables.leaves.counts[FREE]) >= ROOM
    ):
        budget -= 1
        frame = frames[height]
        cursor = int(frame[CURSOR])
        if cursor == UNOPENED:
            _make_nine(tables, frame)
            cursor = 0
            if not _is_full(step, height):
                _take_middles(tables, blocks, walker, frame, height)
                cursor = FOUR
        while cursor < NODE:
            if cursor == FOUR:
                _make_four(tables, frame)
            if height == 2:
                stop = FOUR if cursor < FOUR else NODE
                if len(walker.offsets):
                    budget -= _walk_blocks(tables, walker, frame[cursor:stop], step)
                else:
                    budget -= blocks.cost * _solve_blocks(tables, blocks, frame[cursor:stop], step)
                cursor = stop
                continue
            result = _known_result(tables, frame[cursor], height - 1, step)
            if result == UNKNOWN:
                break
            frame[cursor] = result
            cursor += 1
        frame[CURSOR] = cursor
        if cursor < NODE:
            height -= 1
            frames[height, NODE], frames[height, CURSOR] = frame[cursor], UNOPENED
            continue

        result = join(tables, frame[FOUR], frame[FOUR + 1], frame[FOUR + 2], frame[FOUR + 3])
        _remember(tables, frame[NODE], height, step, result)
        for n in range(FRAME):
            frame[n] = 0  # so that what stands in any frame is never garbage
        height += 1
        if height == len(frames):
            frame[NODE] = result
        else:
            frames[height, frames[height, CURSOR]] = result
            frames[height, CURSOR] += 1
    return height, budget


@kernel
def resized(tables: Tables, node: int, height: int, wanted: int) -> tuple[int, int]:
    """A node and its height, with empty space added or cut off to come near the wanted height.

    Each change of height makes up to five nodes.
    """
    fields = tables.fields
    while height < wanted:
        nw, ne = join(tables, 0, 0, 0, fields[node, NW]), join(tables, 0, 0, fields[node, NE], 0)
        sw, se = join(tables, 0, fields[node, SW], 0, 0), join(tables, fields[node, SE], 0, 0, 0)
        node, height = join(tables, nw, ne, sw, se), height + 1
    while height > wanted:
        for quarter in range(4):
            for part in range(4):
                if part != 3 - quarter and fields[fields[node, quarter], part]:
                    return node, height
        node, height = _middle(tables, node), height - 1
    return node, height
