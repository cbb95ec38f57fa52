"""The kernels that cut a tiling of the plane into square regions, and those into strips."""

import numpy as np

from ..arrays import Cells, Floats, Int64s, Integers, Points
from ..compiled import kernel

STRIPS, COLUMNS = 3, 64
"""A region is cut into strips, and each strip's cells are sorted into columns."""


@kernel
def list_regions(centres: Points, side: int, regions: Int64s) -> int:
    """List the regions of some points, leaving out immediate repeats. Returns how many."""
    count, x0, y0 = 0, np.inf, np.inf
    for n in range(len(centres)):
        x, y = centres[n, 0], centres[n, 1]
        if not (x0 <= x < x0 + side and y0 <= y < y0 + side):
            i = regions[count, 0] = (np.int64(np.floor(x)) + side // 2) // side
            j = regions[count, 1] = (np.int64(np.floor(y)) + side // 2) // side
            regions[count, 2] = 0
            count, x0, y0 = count + 1, float(i * side - side // 2), float(j * side - side // 2)
    return count


def in_strips(cells: Cells, centres: Points, ends: Int64s, boxes: Floats) -> tuple[Cells, Int64s]:
    """Sort each box's cells into strips and along them. Also returns where each strip ends."""
    starts = np.zeros(len(boxes) * STRIPS * COLUMNS + 1, np.int64)
    ordered = np.empty_like(cells)
    _sort(cells, centres, ends, boxes, np.empty(len(cells), np.int32), starts, ordered)
    return ordered, starts[COLUMNS::COLUMNS].reshape(-1, STRIPS).copy()


@kernel
def _sort(
    cells: Cells,
    centres: Points,
    ends: Int64s,
    boxes: Floats,
    bins: Integers,
    starts: Int64s,
    ordered: Cells,
) -> None:
    """Sort each box's cells into `ordered`, by strip and column, and note where each bin starts."""
    for box in range(len(boxes)):
        x0, y0, side = boxes[box, 0], boxes[box, 1], boxes[box, 2] - boxes[box, 0]
        for n in range(ends[box - 1] if box else 0, ends[box]):
            strip = min(int((centres[n, 1] - y0) * (STRIPS / side)), STRIPS - 1)
            column = min(int((centres[n, 0] - x0) * (COLUMNS / side)), COLUMNS - 1)
            bins[n] = (box * STRIPS + strip) * COLUMNS + column
            starts[bins[n]] += 1
    for n in range(1, len(starts)):
        starts[n] += starts[n - 1]
    for n in range(len(cells)):
        starts[bins[n]] -= 1
        for axis in range(3):
            ordered[starts[bins[n]], axis] = cells[n, axis]
