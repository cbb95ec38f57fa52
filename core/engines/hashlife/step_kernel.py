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
    join,
)

FOUR, NODE, CURSOR, FRAME = 9, 13, 14, 16
UNOPENED = -1
ROOM = 32
"""One turn of the loop makes fewer nodes than this, and fewer leaves."""
_BLOCK_EXPONENT = 3


class Leap(NamedTuple):
    """One step of HashLife, which is a power of two of generations."""

    exponent: int
    """The step is 2 to this power."""
    parity: int
    """Which of a B0 rule's two programs comes first. It is 1 only for a step of one generation."""


@inlined
def _is_full(step: Leap, height: int) -> bool:
    """Whether a step is at least the longest that a node of this height can take."""
    return step.exponent >= height - 1 + _BLOCK_EXPONENT


@inlined
def _known_result(tables: Tables, node: int, height: int, step: Leap) -> int:
    """A node's remembered result for a step, or else UNKNOWN."""
    if not node:
        return 0
    fields = tables.fields[node]
    if _is_full(step, height):
        return int(fields[FULL_RESULT])
    is_same = fields[SHORT_STEP] == 1 + 2 * step.exponent + step.parity
    return int(fields[SHORT_RESULT]) if is_same else UNKNOWN


@inlined
def _remember(tables: Tables, node: int, height: int, step: Leap, result: int) -> None:
    """Store a node's result for a step."""
    fields = tables.fields[node]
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
def _make_nine(tables: Tables, frame: Numbers) -> None:
    """Fill a frame with the nine overlapping nodes that cover its node."""
    fields, node = tables.fields, frame[NODE]
    frame[0], frame[2] = fields[node, NW], fields[node, NE]
    frame[6], frame[8] = fields[node, SW], fields[node, SE]
    a, c, g, i = fields[frame[0]], fields[frame[2]], fields[frame[6]], fields[frame[8]]
    frame[1] = join(tables, a[NE], c[NW], a[SE], c[SW])
    frame[3] = join(tables, a[SW], a[SE], g[NW], g[NE])
    frame[4] = join(tables, a[SE], c[SW], g[NE], i[NW])
    frame[5] = join(tables, c[SW], c[SE], i[NW], i[NE])
    frame[7] = join(tables, g[NE], i[NW], g[SE], i[SW])


@inlined
def _take_middles(tables: Tables, blocks: Blocks, frame: Numbers, height: int) -> None:
    """Replace a frame's nine nodes with their middles, as a short step needs."""
    for n in range(FOUR):
        if height > 2:
            frame[n] = _middle(tables, frame[n])
        elif frame[n]:
            put_block(blocks, tables.leaves, 0, tables.fields[frame[n]])
            frame[n] = middle_leaf(blocks, tables.leaves, 0, 0)


@inlined
def _make_four(tables: Tables, frame: Numbers) -> None:
    """Join a frame's nine results into its four overlapping nodes."""
    for n, at in enumerate((0, 1, 3, 4)):
        frame[FOUR + n] = join(tables, frame[at], frame[at + 1], frame[at + 3], frame[at + 4])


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


@kernel
def work(
    tables: Tables, blocks: Blocks, frames: Numbers, height: int, step: Leap, budget: int
) -> tuple[int, int]:
    """Work out a node's result from the frame at this height, until the budget or room is spent.

    Returns the height to go on from, and the budget left. Past the last frame, its node has become
    its result.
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
                _take_middles(tables, blocks, frame, height)
                cursor = FOUR
        while cursor < NODE:
            if cursor == FOUR:
                _make_four(tables, frame)
            if height == 2:
                stop = FOUR if cursor < FOUR else NODE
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
        frame[:] = 0  # so that what stands in any frame is never garbage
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
