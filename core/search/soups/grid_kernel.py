"""Steps of a kernel that runs one soup at a time on a fixed grid of bit planes.

    planes[parity, block, plane, row]   32 rows of 32 bits, of which the middle 30 × 30 are used
    block = x + side * y                so its neighbours are ±1 and ±side away

Blocks are small, so that a glider costs little, and all exist from the start, so that no Python is
needed as a soup spreads. The spare rim is filled from the neighbours on the way into HashLife's
base case, which runs the rule. As in the engines, each parity of generation has its own copy, and
a block sleeps until a change from two generations before reaches it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....tilings.arrays import Cells, Int64s
from ....tilings.compiled import inlined, kernel
from ...engines.bit_planes.kernel import directions_reached
from ...engines.hashlife.block_kernel import BLOCK, STRIDE, Blocks, run_blocks
from ...engines.lanes import count_bits, first_in, load, repeat, store, total, union
from ...stores.cell_store import States

INNER = BLOCK - 2
INNER_BITS = (1 << INNER) - 1 << 1
USED = 2
"""The third of the lists, after the blocks that are awake at each parity: all that have been."""
_HALF, _MOST_STACKED = BLOCK // 2, STRIDE // BLOCK
_ITSELF, _ALL_AROUND = 1 << 4, (1 << 9) - 1
_FIRST_BITS, _LAST_BITS = np.uint64(1 | 1 << 32), np.uint64(1 << 31 | 1 << 63)

Rows = NDArray[np.uint32]


class Grid(NamedTuple):
    """The bit planes on which one soup runs, and the lists of their blocks that are awake."""

    planes: Rows
    side: int
    steps: Int64s
    """What to add to a block's number for each of the 3 × 3 around it."""
    inner: Rows
    """A block in which the cells that are used are set."""
    is_edge: States
    counts: Int64s
    """The population of each block, at each parity."""
    populations: Int64s
    lists: Int64s
    lengths: Int64s
    is_listed: States
    plane_values: States
    """The bit that each state has in each of a tile's planes."""
    state_bits: int
    blocks: Blocks
    places: Int64s
    """The block, tile, row and column of each cell of a soup."""


@inlined
def _add(grid: Grid, which: int, block: int, reach: int) -> None:
    """Add blocks to a list. `reach` has a bit for each of the 3 × 3 around this one."""
    is_listed, blocks, length = grid.is_listed[which], grid.lists[which], grid.lengths[which]
    while reach:
        direction = first_in(reach)
        reach &= reach - 1
        other = np.uint64(block + grid.steps[np.uint64(direction)])
        blocks[np.uint64(length)] = other
        length += 1 - is_listed[other]  # a branch would be mispredicted
        is_listed[other] = 1
    grid.lengths[which] = length


@kernel
def start_soup(grid: Grid, states: States) -> None:
    """Clear the grid, and give a state to each of its places, at generation 0."""
    for block in grid.lists[USED, : grid.lengths[USED]]:
        for parity in range(2):
            grid.planes[parity, block] = 0
            grid.counts[parity, block] = 0
    for which in range(3):
        for block in grid.lists[which, : grid.lengths[which]]:
            grid.is_listed[which, block] = 0
    grid.lengths[:] = 0
    grid.populations[:] = 0
    places, planes_a_tile = grid.places, grid.plane_values.shape[1]
    for n in range(len(states)):
        block, tile, row, column = places[n, 0], places[n, 1], places[n, 2], places[n, 3]
        for plane in range(planes_a_tile):
            value = grid.plane_values[states[n], plane]
            grid.planes[0, block, tile * planes_a_tile + plane, row] |= value << column
        grid.counts[0, block] += states[n] > 0
        grid.populations[0] += states[n] > 0
        if not grid.is_listed[USED, block]:
            _add(grid, USED, block, _ITSELF)
            _add(grid, 1, block, _ITSELF)  # it does not follow from the empty generation before
            _add(grid, 0, block, _ALL_AROUND)


@inlined
def _with_sides(grid: Grid, parity: int, block: int, plane: int, row: int) -> int:
    """One row of a block, with the nearest cell from the block to either side."""
    planes = grid.planes
    west, east = (
        planes[parity, np.uint64(block - 1), plane, row],
        planes[parity, np.uint64(block + 1), plane, row],
    )
    return int(planes[parity, np.uint64(block), plane, row] | west >> INNER | east << INNER)


@inlined
def _put(grid: Grid, parity: int, block: int, slot: int) -> None:
    """Copy a block, with a rim of its neighbours' cells, into a slot of the registers."""
    planes, registers = grid.planes, grid.blocks.registers
    size = planes.shape[2] * BLOCK
    for plane in range(planes.shape[2]):
        source = (parity * planes.shape[1] + block) * size + plane * BLOCK
        target = grid.blocks.first_plane + plane * STRIDE + slot * BLOCK
        for row in (0, _HALF):
            west = load(planes, source + row - size) >> repeat(INNER) & repeat(_FIRST_BITS)
            east = load(planes, source + row + size) << repeat(INNER) & repeat(_LAST_BITS)
            store(registers, target + row, load(planes, source + row) | west | east)
        above = _with_sides(grid, parity, block - grid.side, plane, INNER)
        below = _with_sides(grid, parity, block + grid.side, plane, 1)
        registers[np.uint64(target)], registers[np.uint64(target + BLOCK - 1)] = above, below


@inlined
def _inner(columns: int) -> np.uint64:
    """The used bits of a row, without the rim."""
    return np.uint64((columns & INNER_BITS) >> 1)


@inlined
def _take(grid: Grid, parity: int, block: int, slot: int) -> None:
    """Store a block's new generation at `parity`, count it, and wake what its changes reach."""
    planes, registers = grid.planes, grid.blocks.registers
    count, planes_a_tile = planes.shape[2], grid.plane_values.shape[1]
    first = (parity * planes.shape[1] + block) * count * BLOCK
    changed, top, bottom = repeat(0), 0, 0
    for plane in range(count):
        source = grid.blocks.first_plane + (count + plane) * STRIDE + slot * BLOCK
        top |= planes[parity, np.uint64(block), plane, 1] ^ registers[np.uint64(source + 1)]
        bottom |= (
            planes[parity, np.uint64(block), plane, INNER] ^ registers[np.uint64(source + INNER)]
        )
        for row in (0, _HALF):
            cells = load(registers, source + row) & load(grid.inner, row)
            changed = changed | cells ^ load(planes, first + plane * BLOCK + row)
            store(planes, first + plane * BLOCK + row, cells)
    columns = int(np.int64(union(changed)))
    if not columns:
        return
    reach = directions_reached(_inner(top), _inner(columns | columns >> 32), _inner(bottom), INNER)
    _add(grid, parity, block, reach)
    counts, plane = repeat(0), 0
    while plane < count:
        for row in (0, _HALF):
            occupied = load(planes, first + plane * BLOCK + row)
            for bit in range(1, grid.state_bits):
                occupied = occupied | load(planes, first + (plane + bit) * BLOCK + row)
            counts = counts + count_bits(occupied)
        plane += planes_a_tile
    population = np.int64(total(counts))
    grid.populations[parity] += population - grid.counts[parity, np.uint64(block)]
    grid.counts[parity, np.uint64(block)] = population


@inlined
def step(grid: Grid, generation: int) -> bool:
    """Compute the generation after this one. Returns False if the soup has reached the edge."""
    parity = generation & 1
    awake = grid.lists[parity, : grid.lengths[parity]]
    for first in range(0, len(awake), _MOST_STACKED):
        count = min(_MOST_STACKED, len(awake) - first)
        for slot in range(count):
            block = awake[np.uint64(first + slot)]
            if not grid.is_listed[USED, np.uint64(block)]:
                if grid.is_edge[block]:
                    return False
                _add(grid, USED, block, _ITSELF)
            grid.is_listed[parity, np.uint64(block)] = 0
            _put(grid, parity, block, slot)
        run_blocks(grid.blocks, count, parity, 1)
        for slot in range(count):
            _take(grid, 1 - parity, awake[np.uint64(first + slot)], slot)
    grid.lengths[parity] = 0
    return True


@kernel
def list_cells(grid: Grid, parity: int, cells: Cells, states: States) -> None:
    """Write the live cells, measured from the grid's corner. There must be room for them all."""
    planes_a_tile, n = grid.plane_values.shape[1], 0
    for block in grid.lists[USED, : grid.lengths[USED]]:
        if not grid.counts[parity, block]:
            continue
        planes = grid.planes[parity, block]
        left, top = block % grid.side * INNER - 1, block // grid.side * INNER - 1
        for tile in range(len(planes) // planes_a_tile):
            first = tile * planes_a_tile
            for row in range(1, INNER + 1):
                occupied = 0
                for bit in range(grid.state_bits):
                    occupied |= planes[first + bit, row]
                while occupied:
                    column = first_in(occupied)
                    occupied &= occupied - 1
                    cells[n, 0], cells[n, 1], cells[n, 2] = left + column, top + row, tile
                    states[n] = 0
                    for bit in range(grid.state_bits):
                        states[n] |= (planes[first + bit, row] >> column & 1) << bit
                    n += 1
