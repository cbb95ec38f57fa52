"""Steps of a kernel that runs one soup at a time on a fixed grid of bit planes.

    planes[copy, block, plane, row]   32 rows of 32 bits, of which the middle 28 × 28 are used
    block = x + side * y              so its neighbours are ±1 and ±side away

Blocks are small, so that a glider costs little, and all exist from the start, so that no Python is
needed as a soup spreads. The spare rim is filled from the neighbours on the way into HashLife's
base case, which runs the rule for two generations. Odd generations go to copy 1, and even ones to
copies 0 and 2 in turn. A block sleeps until a change from two generations before reaches it.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....tilings.arrays import Int64s
from ....tilings.compiled import inlined, kernel
from ...engines.hashlife.block_kernel import BLOCK, STRIDE, Blocks, run_blocks
from ...engines.hashlife.block_rows import (
    RIM,
    every_row,
    load_rows,
    populations_of,
    reach_of,
    rows_in,
    store_rows,
    with_rim,
)
from ...engines.lanes import count_in, first_in
from ...stores.cell_store import States

COPIES = 3
INNER = BLOCK - 2 * RIM
USED = 1
"""Lists 0 and 2 have the blocks that are awake in those copies, and this one all that have been."""
_INNER_BITS = (1 << INNER) - 1 << RIM
_MOST_STACKED = STRIDE // BLOCK

Rows = NDArray[np.uint32]
GridCells = NDArray[np.int16]
"""Addresses that are measured from a grid's corner."""


class Grid(NamedTuple):
    """The bit planes on which one soup runs, and the lists of their blocks that are awake."""

    planes: Rows
    side: int
    is_edge: States
    counts: Int64s
    """Each block's populations at the latest odd and even generation, packed in one number."""
    populations: Int64s
    """The whole population in each copy."""
    lists: Int64s
    lengths: Int64s
    is_listed: States
    steps: Rows
    """For each reach, what to add to a block's number for each block in it."""
    reaches: Int64s
    reached: Rows
    """Room for the reach of each awake block, and for the blocks in them all."""
    plane_values: States
    """The bit that each state has in each of a tile's planes."""
    state_bits: int
    blocks: Blocks
    places: Int64s
    """The block, tile, row and column of each cell of a soup."""
    first_blocks: Int64s
    """The blocks that those lie in."""
    work: Int64s
    """One number: how many times a block has been stepped."""


@inlined
def copy_of(generation: int) -> int:
    """Where a generation's cells are stored: the grid keeps three generations, in copies 0 to 2.

    Odd generations are in copy 1. Even ones take turns in copies 0 and 2.
    """
    return generation & 1 or generation & 2


@inlined
def _start_of(grid: Grid, copy: int, block: int) -> int:
    """Where a block's planes begin, in rows from the start of their memory."""
    return int((copy * grid.planes.shape[1] + block) * grid.planes.shape[2] * BLOCK)


@inlined
def _wake(grid: Grid, copy: int, blocks: Int64s) -> None:
    """List the blocks to step next: those that the changes in these blocks affect.

    It has no branches, since they would be mispredicted.
    """
    count = length = 0
    for n in range(len(blocks)):
        steps = load_rows(grid.steps, grid.reaches[n] * BLOCK)
        store_rows(grid.reached, count, steps + every_row(blocks[n]))
        count += count_in(grid.reaches[n])
    following = grid.reached[0]
    for n in range(count):  # reading comes early, since it waits for any write before it
        block, following = following, grid.reached[np.uint64(n + 1)]
        was_listed, grid.is_listed[copy, block] = grid.is_listed[copy, block], 1
        grid.lists[copy, np.uint64(length)] = block
        length += 1 - was_listed
    grid.lengths[copy] = length


@inlined
def _mark_used(grid: Grid, block: int) -> None:
    """Note that the soup has reached a block of the grid, to clear it before the next soup."""
    grid.lists[USED, grid.lengths[USED]], grid.is_listed[USED, block] = block, 1
    grid.lengths[USED] += 1


@inlined
def _occupied(grid: Grid, start: int) -> Any:
    """The live cells of the tile whose planes begin at `start`."""
    cells = load_rows(grid.planes, start)
    for bit in range(1, grid.state_bits):
        cells |= load_rows(grid.planes, start + bit * BLOCK)
    return cells


@kernel
def start_soup(grid: Grid, states: States) -> None:
    """Clear the grid, and give a state to each of its places, at generation 0."""
    count, planes_a_tile = grid.planes.shape[2], grid.plane_values.shape[1]
    for used in grid.lists[USED, : grid.lengths[USED]]:
        grid.counts[used] = 0
        for copy in range(COPIES):
            for plane in range(count):
                store_rows(grid.planes, _start_of(grid, copy, used) + plane * BLOCK, every_row(0))
    for which in range(COPIES):
        for listed in grid.lists[which, : grid.lengths[which]]:
            grid.is_listed[which, np.uint64(listed)] = 0
        grid.lengths[which] = grid.populations[which] = 0
    for plane in range(planes_a_tile):
        for n in range(len(states)):
            home, row = np.uint64(grid.places[n, 0]), np.uint64(grid.places[n, 2])
            own = np.uint64(grid.places[n, 1] * planes_a_tile + plane)
            bit = grid.plane_values[states[n], plane] << grid.places[n, 3]
            grid.planes[0, home, own, row] |= bit
    for n, block in enumerate(grid.first_blocks):
        _mark_used(grid, block)
        grid.reaches[n] = 0
        for plane in range(0, count, planes_a_tile):
            cells = _occupied(grid, _start_of(grid, 0, block) + plane * BLOCK)
            grid.reaches[n] |= reach_of(cells)
            grid.counts[block] += populations_of(every_row(0), cells)
        grid.populations[0] += grid.counts[block] >> 32
    _wake(grid, 0, grid.first_blocks)


@inlined
def _with_sides(planes: Rows, start: int, size: int) -> Any:
    """One plane of a block, with the nearest cells from the block to either side."""
    west, east = load_rows(planes, start - size), load_rows(planes, start + size)
    return load_rows(planes, start) | west >> every_row(INNER) | east << every_row(INNER)


@inlined
def _put(grid: Grid, count: int, copy: int, block: int, slot: int) -> None:
    """Copy a block, with a rim of its neighbours' cells, into a slot of the registers."""
    size = count * BLOCK
    for plane in range(count):
        start = _start_of(grid, copy, block) + plane * BLOCK
        cells = _with_sides(grid.planes, start, size)
        above = _with_sides(grid.planes, start - grid.side * size, size)
        below = _with_sides(grid.planes, start + grid.side * size, size)
        target = grid.blocks.first_plane + plane * STRIDE + slot * BLOCK
        store_rows(grid.blocks.registers, target, with_rim(cells, above, below))


@inlined
def _take(grid: Grid, count: int, now: int, block: int, slot: int) -> tuple[int, int]:
    """Copy the two new generations of a block from a slot of the registers back to the grid.

    Returns their populations, packed as in `counts`, and the block's *reach*: a bit for each of the
    3 × 3 blocks around it that its changes can affect.
    """
    inner = with_rim(every_row(_INNER_BITS), every_row(0), every_row(0))
    changed = odd_cells = even_cells = every_row(0)
    populations, planes_a_tile = 0, min(count, grid.plane_values.shape[1])
    end_of_tile = planes_a_tile
    for plane in range(count):
        source, row = grid.blocks.first_plane + slot * BLOCK + plane * STRIDE, plane * BLOCK
        odd = load_rows(grid.blocks.registers, source + count * STRIDE) & inner
        even = load_rows(grid.blocks.registers, source) & inner
        changed |= even ^ load_rows(grid.planes, _start_of(grid, now, block) + row)
        store_rows(grid.planes, _start_of(grid, 1, block) + row, odd)
        store_rows(grid.planes, _start_of(grid, 2 - now, block) + row, even)
        odd_cells, even_cells = odd_cells | odd, even_cells | even
        if plane + 1 >= end_of_tile:
            populations += populations_of(odd_cells, even_cells)
            odd_cells = even_cells = every_row(0)
            end_of_tile += planes_a_tile
    return populations, reach_of(changed)


@inlined
def _step_twice(grid: Grid, count: int, now: int) -> bool:
    """Step the awake blocks of copy `now` by two generations. A block has `count` planes.

    Returns False, with the step unfinished, if the soup has reached the grid's edge.
    """
    then, awake = 2 - now, grid.lengths[now]
    both = grid.populations[1] + (grid.populations[now] << 32)
    for first in range(0, awake, _MOST_STACKED):
        stacked = min(_MOST_STACKED, awake - first)
        for slot in range(stacked):
            block = grid.lists[now, np.uint64(first + slot)]
            if not grid.is_listed[USED, np.uint64(block)]:
                if grid.is_edge[block]:
                    return False
                _mark_used(grid, block)
            grid.is_listed[now, np.uint64(block)] = 0
            _put(grid, count, now, block, slot)
        run_blocks(grid.blocks, stacked, 0, 2)
        for slot in range(stacked):
            block = grid.lists[now, np.uint64(first + slot)]
            counts, grid.reaches[np.uint64(first + slot)] = _take(grid, count, now, block, slot)
            both += counts - grid.counts[np.uint64(block)]
            grid.counts[np.uint64(block)] = counts
    _wake(grid, then, grid.lists[now, :awake])
    grid.work[0] += 2 * awake
    grid.lengths[now] = 0
    grid.populations[1], grid.populations[then] = both & 2**32 - 1, both >> 32
    return True


@inlined
def step(grid: Grid, generation: int) -> bool:
    """Make sure that the next generation is ready. Returns False if the soup has reached the edge.

    Generations are computed in pairs, so after an odd one there is nothing to do.
    """
    if generation & 1:
        return True
    count = grid.planes.shape[2]
    if count == 1:  # a constant, so that LLVM leaves out the loops over planes
        return _step_twice(grid, 1, generation & 2)
    return _step_twice(grid, count, generation & 2)


@kernel
def list_cells(grid: Grid, generation: int, cells: GridCells, states: States) -> None:
    """Write the live cells, measured from the grid's corner. There must be room for them all."""
    planes_a_tile, copy, n = grid.plane_values.shape[1], copy_of(generation), np.uint64(0)
    for block in grid.lists[USED, : grid.lengths[USED]]:
        planes = grid.planes[copy, block]
        left, top = block % grid.side * INNER - RIM, block // grid.side * INNER - RIM
        for tile in range(len(planes) // planes_a_tile):
            first = tile * planes_a_tile
            rows = rows_in(_occupied(grid, _start_of(grid, copy, block) + first * BLOCK))
            while rows:
                row, rows, occupied = first_in(rows), rows & rows - 1, 0
                for bit in range(grid.state_bits):
                    occupied |= planes[first + bit, row]
                while occupied:
                    column, occupied, state = first_in(occupied), occupied & occupied - 1, 0
                    for bit in range(grid.state_bits):
                        state |= (planes[first + bit, row] >> column & 1) << bit
                    cells[n, 0], cells[n, 1], cells[n, 2] = left + column, top + row, tile
                    states[n] = state
                    n += np.uint64(1)
