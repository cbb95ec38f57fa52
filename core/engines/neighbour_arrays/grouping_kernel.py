"""Kernels that put cells into groups, and list them again. `GroupedCells` explains *homes*."""

import numpy as np

from ....tilings.arrays import Cells, Int64s
from ....tilings.compiled import kernel
from ...stores.cell_store import Words
from ..lanes import first_in, load
from .byte_lanes import nonzero
from .layout import GROUP, SIZE, Bytes, Counts, Numbers


@kernel
def list_rows(cells: Cells, keys: Int64s, runs: Numbers) -> int:
    """Write the packed row of each cell to `keys`, but once for a run of cells that share one.

    `runs` gets each cell's index into `keys`. Returns how many keys there are.
    """
    last = -1
    for n in range(len(cells)):
        i, j, k = cells[n, 0] >> 6, cells[n, 1], cells[n, 2]
        last += n == 0 or (keys[last, 0] != i) | (keys[last, 1] != j) | (keys[last, 2] != k)
        keys[last, 0], keys[last, 1], keys[last, 2], runs[n] = i, j, k, last
    return last + 1


@kernel
def form_groups(
    homes: Numbers, ends: Int64s, group: int, group_homes: Numbers, leaders: Numbers, spans: Counts
) -> int:
    """Cut each strip of some regions into equal groups. `ends` is as in `RegionCells`.

    New groups are numbered from `group`. Returns the next free number.
    """
    start = 0
    for region in range(len(ends)):
        leader = group
        for end in ends[region]:
            for left in range((end - start + GROUP - 1) // GROUP, 0, -1):
                size = (end - start) // left
                for lane in range(GROUP):
                    group_homes[group, lane] = homes[start + lane] if lane < size else 0
                spans[group, SIZE], leaders[group] = size, leader
                group, start = group + 1, start + size
    return group


@kernel
def note_places(homes: Numbers, first: int, end: int, places: Numbers) -> None:
    """Write the place of each cell of a range of groups into `places`, under its home."""
    for group in range(first, end):
        for lane in range(GROUP):
            places[homes[group, lane]] = group * GROUP + lane
    places[0] = 0


@kernel
def list_members(homes: Numbers, rows: Int64s, groups: Int64s, cells: Cells) -> None:
    """Write the addresses of the cells of some groups into `cells`."""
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
