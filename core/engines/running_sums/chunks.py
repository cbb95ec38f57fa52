"""Square chunks of cells for the running-sum engine, and which parts of them need stepping.

    cells[chunk, parity, row, column]    a byte for each state
    boxes[chunk, parity]                 the cells that differ from two generations before
    boxes[chunk, PENDING]                the cells in range of such a change, yet to be stepped

A box is left, top, right, bottom within its chunk, and is empty if its right is 0. Chunk 0 is
always empty, and stands for every missing one. The last is spare, since rows are read past their
ends.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....tilings.arrays import Int64s
from ....tilings.compiled import inlined, kernel
from ...stores.cell_store import States
from .count_lanes import CELLS
from .plan import Plan, Walls

Numbers = NDArray[np.int32]

PENDING = 2
LEFT, TOP, RIGHT, BOTTOM = range(4)
NO_ROOM = -1
DONE, WORK, IS_CUT_SHORT, CLAIMED, FINISHED, BOARD = range(6)
"""The words of the *board*, on which one call keeps count: generations done, work spent, whether
the list of chunks was cut short, and the listed chunks claimed and finished. BOARD is how many."""


class RangeChunks(NamedTuple):
    """The arrays of all the chunks, as the head of this file lays them out."""

    cells: States
    places: Int64s
    """Each chunk's first cell, divided by the side."""
    boxes: Numbers
    populations: Int64s
    """The population of each chunk, at each parity."""
    buckets: Numbers
    """A hash table of the places."""
    used: Int64s
    """One number: how many chunks there are."""
    listed: Numbers
    """The chunks to step next."""


def empty_chunks(room: int, cells: States) -> RangeChunks:
    """Arrays with room for so many chunks. `cells` must have room for at least one more."""
    return RangeChunks(
        cells=cells,
        places=np.zeros((room, 2), np.int64),
        boxes=np.zeros((room, 3, 4), np.int32),
        populations=np.zeros((room, 2), np.int64),
        buckets=np.zeros(1 << (2 * room).bit_length(), np.int32),
        used=np.ones(1, np.int64),
        listed=np.zeros(room, np.int32),
    )


@inlined
def chunk_at(chunks: RangeChunks, i: int, j: int, adding: bool) -> int:
    """The chunk at a place. It is 0 if there is none, and no room or no wish to add one."""
    last = len(chunks.buckets) - 1
    bucket = ((i * 0x2545F4914F6CDD1D + j) * 0x5851F42D4C957F2D >> 32) & last
    chunk = np.int64(chunks.buckets[bucket])
    while chunk and (chunks.places[chunk, 0] != i or chunks.places[chunk, 1] != j):
        bucket = (bucket + 1) & last
        chunk = np.int64(chunks.buckets[bucket])
    if adding and not chunk and chunks.used[0] < len(chunks.places):
        chunk = chunks.used[0]
        chunks.buckets[bucket], chunks.places[chunk, 0], chunks.places[chunk, 1] = chunk, i, j
        chunks.used[0] += 1
    return int(chunk)


@kernel
def _find(chunks: RangeChunks, places: Int64s, adding: bool, found: Int64s) -> None:
    for n in range(len(places)):
        found[n] = chunk_at(chunks, places[n, 0], places[n, 1], adding)


def chunks_at(chunks: RangeChunks, places: Int64s, adding: bool = False) -> Int64s:
    """The number of the chunk at each place, added if wanted. It is 0 where there is none."""
    found = np.empty(len(places), np.int64)
    _find(chunks, np.array(places, np.int64, order="C"), adding, found)
    return found


@inlined
def piece_at(walls: Walls, side: int, i: int, j: int) -> tuple[int, int, int, int]:
    """A cell's address once wrapped, and how far right and down cells follow it in its chunk."""
    if walls.wraps:
        for _ in range(2):  # crossing one seam can carry a cell over the other
            if not walls.top <= j < walls.bottom:
                laps, j = divmod(j, walls.bottom)
                i -= laps * walls.shift
            if not walls.left <= i < walls.right:
                laps, i = divmod(i, walls.right)
                j -= laps * walls.rise
    width, height = side - (i & side - 1), side - (j & side - 1)
    if walls.wraps:
        width, height = min(width, walls.right - i), min(height, walls.bottom - j)
    return i, j, width, height


@inlined
def widen(boxes: Numbers, chunk: int, which: int, box: tuple[int, int, int, int]) -> None:
    """Make one of a chunk's boxes hold another box too."""
    left, top, right, bottom = box
    if boxes[chunk, which, RIGHT]:
        left, top = min(left, boxes[chunk, which, LEFT]), min(top, boxes[chunk, which, TOP])
        right = max(right, boxes[chunk, which, RIGHT])
        bottom = max(bottom, boxes[chunk, which, BOTTOM])
    boxes[chunk, which, LEFT], boxes[chunk, which, TOP] = left, top
    boxes[chunk, which, RIGHT], boxes[chunk, which, BOTTOM] = right, bottom


@inlined
def _spread(chunks: RangeChunks, plan: Plan, walls: Walls, chunk: int, parity: int) -> bool:
    """Make the cells within range of a chunk's changes pending. Returns whether there was room."""
    bits, side, boxes = plan.side_bits, 1 << plan.side_bits, chunks.boxes
    i0, j0 = chunks.places[chunk, 0] << bits, chunks.places[chunk, 1] << bits
    left, top = i0 + boxes[chunk, parity, LEFT], j0 + boxes[chunk, parity, TOP]
    right, bottom = i0 + boxes[chunk, parity, RIGHT], j0 + boxes[chunk, parity, BOTTOM]
    left, top = left - plan.reach, top - plan.reach
    right, bottom = right + plan.reach, bottom + plan.reach
    if not walls.wraps:
        left, top = max(left, walls.left), max(top, walls.top)
        right, bottom = min(right, walls.right), min(bottom, walls.bottom)
    while top < bottom:
        column, height = left, bottom - top
        while column < right:
            i, j, width, rows = piece_at(walls, side, column, top)
            width, height = min(width, right - column), min(rows, height)
            reached = chunk_at(chunks, i >> bits, j >> bits, True)
            if not reached:
                return False
            x, y = i & side - 1, j & side - 1
            widen(boxes, reached, PENDING, (x, y, x + width, y + height))
            column += width
        top += height
    return True


@inlined
def _work(plan: Plan, width: int, height: int) -> int:
    """Roughly the nanoseconds that it takes to step a box."""
    summed = (height + 2 * plan.reach) * ((width + 2 * plan.reach) // CELLS + 1)
    stepped = height * (width // CELLS + 1)
    tests = len(plan.taps) + plan.intervals.shape[1]
    return int(50 + summed * (2 + 2 * len(plan.slopes)) + stepped * (3 + tests))


@kernel
def list_pending(
    chunks: RangeChunks, plan: Plan, walls: Walls, parity: int, most_work: int, board: Int64s
) -> int:
    """List chunks to step, until the board's WORK reaches a limit. Returns how many, or NO_ROOM.

    The boxes alone say what is left of a generation, so it can be stopped and resumed anywhere.
    """
    boxes, count = chunks.boxes, 0
    for chunk in range(1, chunks.used[0]):
        if boxes[chunk, parity, RIGHT]:
            if not _spread(chunks, plan, walls, chunk, parity):
                return NO_ROOM
            boxes[chunk, parity, RIGHT] = 0
    board[IS_CUT_SHORT] = board[CLAIMED] = board[FINISHED] = 0
    for chunk in range(1, chunks.used[0]):
        if boxes[chunk, PENDING, RIGHT]:
            if board[WORK] >= most_work:
                board[IS_CUT_SHORT] = 1
                break
            width = boxes[chunk, PENDING, RIGHT] - boxes[chunk, PENDING, LEFT]
            height = boxes[chunk, PENDING, BOTTOM] - boxes[chunk, PENDING, TOP]
            board[WORK] += _work(plan, width, height)
            chunks.listed[count] = chunk
            count += 1
    board[WORK] += 2 * chunks.used[0]
    return count
