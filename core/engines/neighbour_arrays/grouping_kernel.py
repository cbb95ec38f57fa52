"""The kernels of `GroupedCells`, which explains homes."""

import numpy as np

from ....tilings.arrays import Cells, Floats, Int64s, Points
from ....tilings.compiled import kernel
from ...stores.cell_store import Words
from ..lanes import load
from .byte_lanes import first_in, nonzero
from .layout import GROUP, SIZE, Bytes, Counts, Numbers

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
            count, x0, y0 = count + 1, float(i * side - side // 2), float(j * side - side // 2)
    return count


@kernel
def list_rows(cells: Cells, keys: Int64s, runs: Numbers) -> int:
    """List the rows of some cells, leaving out immediate repeats, and say which each cell has."""
    last = -1
    for n in range(len(cells)):
        i, j, k = cells[n, 0] >> 6, cells[n, 1], cells[n, 2]
        last += n == 0 or (keys[last, 0] != i) | (keys[last, 1] != j) | (keys[last, 2] != k)
        keys[last, 0], keys[last, 1], keys[last, 2], runs[n] = i, j, k, last
    return last + 1


@kernel
def form_groups(
    homes: Numbers,
    centres: Points,
    ends: Int64s,
    regions: Floats,
    scratch: Numbers,
    order: Numbers,
    group: int,
    group_homes: Numbers,
    boxes: Floats,
    leaders: Numbers,
    spans: Counts,
) -> int:
    """Sort each region's cells into strips and along them, and cut each strip into equal groups.

    New groups are numbered from `group`. Returns the next free number.
    """
    bins, starts = scratch[0], scratch[1, : STRIPS * COLUMNS + 1]
    for region in range(len(regions)):
        x0, y0, side = (
            regions[region, 0],
            regions[region, 1],
            regions[region, 2] - regions[region, 0],
        )
        first, leader = ends[region - 1] if region else 0, group
        for n in range(len(starts)):
            starts[n] = 0
        for n in range(first, ends[region]):
            strip = min(int((centres[n, 1] - y0) * (STRIPS / side)), STRIPS - 1)
            column = min(int((centres[n, 0] - x0) * (COLUMNS / side)), COLUMNS - 1)
            bins[n] = strip * COLUMNS + column
            starts[bins[n]] += 1
        for n in range(1, len(starts)):
            starts[n] += starts[n - 1]
        for n in range(first, ends[region]):
            starts[bins[n]] -= 1
            order[starts[bins[n]]] = n
        for strip in range(STRIPS):
            start, end = starts[strip * COLUMNS], starts[(strip + 1) * COLUMNS]
            for left in range((end - start + GROUP - 1) // GROUP, 0, -1):
                size = (end - start) // left
                low_x = low_y = np.inf
                high_x = high_y = -np.inf
                for lane in range(size):
                    n = order[start + lane]
                    group_homes[group, lane] = homes[n]
                    low_x, high_x = min(low_x, centres[n, 0]), max(high_x, centres[n, 0])
                    low_y, high_y = min(low_y, centres[n, 1]), max(high_y, centres[n, 1])
                for lane in range(size, GROUP):
                    group_homes[group, lane] = 0
                boxes[group, 0], boxes[group, 1] = low_x, low_y
                boxes[group, 2], boxes[group, 3] = high_x, high_y
                spans[group, SIZE], leaders[group] = size, leader
                group, start = group + 1, start + size
    return group


@kernel
def note_places(homes: Numbers, first: int, end: int, places: Numbers) -> None:
    for group in range(first, end):
        for lane in range(GROUP):
            places[homes[group, lane]] = group * GROUP + lane
    places[0] = 0


@kernel
def list_members(homes: Numbers, rows: Int64s, groups: Int64s, cells: Cells) -> None:
    n = 0
    for group in groups:
        for lane in range(GROUP):
            home = homes[group, lane]
            if home:
                row = home >> 6
                cells[n, 0], cells[n, 1] = rows[row, 0] << 6 | home & 63, rows[row, 1]
                cells[n, 2] = rows[row, 2]
                n += 1


@kernel
def pack(states: Bytes, groups: Int64s, homes: Numbers, words: Words) -> None:
    """Set the bits of the live cells in `words`. `states` has a row for each of the groups."""
    for n in range(len(groups)):
        live = nonzero(load(states, n * GROUP))
        while live:
            lane, live = first_in(live), live & live - 1
            home, state = homes[groups[n], lane], np.int64(states[n, lane])
            for bit in range(words.shape[1]):
                words[home >> 6, bit] |= np.uint64((state >> bit & 1) << (home & 63))
