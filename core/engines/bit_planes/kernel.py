"""The kernel that runs a rule's program over chunks of bit planes.

A *chunk* is 64 × 64 repeat units. A *plane* holds one bit of the state of one tile in each of them.

    planes[chunk, parity, plane, row]   one word; bit n is column n
    links[chunk, direction]             0 1 2     NW N NE
                                        3 4 5  =  W  ·  E
                                        6 7 8     SW S SE
    registers                           ... | row -1 | rows 0 to 63 | row 64 | 6 spare | ...

Each parity of generation has its own copy of the planes. A step overwrites the generation before
last, and a chunk whose surroundings are as they were then would only write the same again. So
still lifes and period 2 cost nothing, and a chunk is woken only by a change that reaches it.
Machine code goes further, and steps only the bands of 8 rows that a change has reached.

Threads share a generation by claiming blocks of chunks, as `board.py` describes. Each lists the
chunks that are awake in its blocks, and steps them in batches.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....tilings.compiled import inlined, kernel
from ...stores.cell_store import Words
from ..atomics import CLOSED, atomic_or, claim, wait_for_generation
from ..lanes import (
    LANES,
    bytes_set,
    count_bits,
    count_in,
    first_in,
    load,
    load_word,
    repeat,
    store,
    total,
    union,
)
from ..programs.machine_code import call
from ..programs.step_kernel import run_add, run_select
from ..programs.steps import ADD, ADD_WITH_HALO, GATHER, SELECT, STORE, WALK, Table
from .board import CLAIMS, hand_in, open_next, route_of

SIDE = 64
BANDS = SIDE // LANES
ALL_BANDS = 2**BANDS - 1
NORTH, HERE, SOUTH = 1 << 1, 1 << 4, 1 << 7
"""Some bits of a *reach*, which has one for each direction in which a chunk's changes matter."""
_EVERY_WAY = 2**9 - 1
MISSING, WALL, FIRST_CHUNK = 0, 1, 2
"""Two chunks stay empty: one stands for those not yet made, one for all beyond the bounds."""
WIDTH, HEIGHT, MASK = range(3)
"""A chunk's `shapes` row. Only chunks that the bounds cut short are narrower or lower than SIDE."""

Links = NDArray[np.int32]
Flags = NDArray[np.uint8]

BLOCK = 64
"""Chunks that a thread claims at once: one cache line of `awake`."""
BATCH = 32
"""A thread claims blocks until it has listed at least so many chunks, and then steps them."""
_CHUNK_SHIFT = 9 + BANDS
"""An entry of a batch has a chunk's number above the bands to step, and later above the result."""


class Chunks(NamedTuple):
    """The arrays of all the chunks, as the head of this file lays them out."""

    planes: Words
    links: Links
    shapes: Links
    masks: Words
    awake: Flags
    """awake[parity, chunk] has a bit for each band to compute from that parity."""
    reached: NDArray[np.uint16]
    """A bit for each direction in which a chunk's changes have lately reached."""


@inlined
def _edge_row(planes: Words, shapes: Links, chunk: int, start: int, last: bool) -> np.uint64:
    """A chunk's first or last row. Bounds can cut a chunk short, so its own height is used."""
    row = shapes[chunk, HEIGHT] - 1 if last else 0
    return np.uint64(load_word(planes, chunk * (planes.strides[0] >> 3) + start + row))


@inlined
def _gather(
    planes: Words,
    links: Links,
    shapes: Links,
    chunk: int,
    start: int,
    registers: Words,
    step: Table,
) -> None:
    """Fill three registers with each cell's western neighbour, itself, and its eastern one."""
    size = planes.strides[0] >> 3
    west, own, east = step[5], step[6], step[7]
    west_edge = np.uint64(shapes[links[chunk, 3], WIDTH] - 1)
    east_edge = np.uint64(shapes[chunk, WIDTH] - 1)
    left, middle, right = (
        links[chunk, 3] * size + start,
        chunk * size + start,
        links[chunk, 5] * size + start,
    )
    one = repeat(1)
    for row in range(0, SIDE, LANES):
        cells = load(planes, middle + row)
        store(registers, own + row, cells)
        store(registers, west + row, cells << one | load(planes, left + row) >> repeat(west_edge))
        store(registers, east + row, cells >> one | load(planes, right + row) << repeat(east_edge))
    for first in (0, 6):
        corner = links[chunk, first]
        before = _edge_row(planes, shapes, corner, start, first == 0)
        word = _edge_row(planes, shapes, links[chunk, first + 1], start, first == 0)
        after = _edge_row(planes, shapes, links[chunk, first + 2], start, first == 0)
        row = shapes[chunk, HEIGHT] if first else -1
        registers[np.uint64(own + row)] = word
        registers[np.uint64(west + row)] = word << np.uint64(1) | before >> np.uint64(
            shapes[corner, WIDTH] - 1
        )
        registers[np.uint64(east + row)] = word >> np.uint64(1) | after << east_edge


@inlined
def _add_halo(registers: Words, step: Table) -> None:
    """Run an adder on the rows just above and below a chunk."""
    for row in (-1, SIDE):
        a, b = registers[np.uint64(step[2] + row)], registers[np.uint64(step[3] + row)]
        c = registers[np.uint64(step[4] + row)]
        registers[np.uint64(step[5] + row)] = a ^ b ^ c
        registers[np.uint64(step[6] + row)] = a & b | c & (a ^ b)


@inlined
def _store(
    planes: Words, target: int, masks: Words, mask: int, registers: Words, source: int, height: int
) -> tuple[np.uint64, np.uint64, np.uint64]:
    """Write one plane. Returns the columns that changed: in any row, the first and the last."""
    top, bottom = load_word(planes, target), load_word(planes, target + height - 1)
    changed = repeat(0)
    for row in range(0, SIDE, LANES):
        cells = load(registers, source + row) & load(masks, mask + row)
        changed = changed | cells ^ load(planes, target + row)
        store(planes, target + row, cells)
    return (
        union(changed),
        top ^ load_word(planes, target),
        bottom ^ load_word(planes, target + height - 1),
    )


@inlined
def _reach(columns: np.uint64, width: int) -> int:
    """Which of the west, own and east chunks some changed columns affect, as three bits."""
    west, east = columns & np.uint64(1), columns >> np.uint64(width - 1)
    return int(np.int64(west) | np.int64(columns != 0) << 1 | np.int64(east) << 2)


@inlined
def directions_reached(top: np.uint64, anywhere: np.uint64, bottom: np.uint64, width: int) -> int:
    """A bit for each of the 3 × 3 directions in which a chunk's changes matter.

    It is given the columns that changed in the first row, in any row, and in the last.
    """
    return _reach(top, width) | _reach(anywhere, width) << 3 | _reach(bottom, width) << 6


@inlined
def _step_chunk(
    planes: Words,
    links: Links,
    shapes: Links,
    masks: Words,
    chunk: int,
    parity: int,
    program: Table,
    registers: Words,
) -> int:
    """Run the program on a chunk. Returns a bit for each direction that its changes reach."""
    count = planes.shape[2]
    anywhere = top = bottom = np.uint64(0)
    for n in range(len(program)):
        step = program[n]
        opcode = step[0]
        if opcode == SELECT:
            run_select(registers, step, SIDE, LANES)
        elif opcode in (ADD, ADD_WITH_HALO):
            if opcode == ADD_WITH_HALO:
                _add_halo(registers, step)
            run_add(registers, step, SIDE, LANES)
        elif opcode == GATHER:
            _gather(
                planes, links, shapes, chunk, (parity * count + step[1]) * SIDE, registers, step
            )
        elif opcode == STORE:
            target = ((2 * chunk + 1 - parity) * count + step[1]) * SIDE
            mask = (shapes[chunk, MASK] * count + step[1]) * SIDE
            changed = _store(planes, target, masks, mask, registers, step[2], shapes[chunk, HEIGHT])
            anywhere, top, bottom = anywhere | changed[0], top | changed[1], bottom | changed[2]
        elif opcode == WALK:
            call(step[1], np.int64(registers.ctypes.data), SIDE, 0)
    return directions_reached(top, anywhere, bottom, shapes[chunk, WIDTH])


@inlined
def count_cells(planes: Words, parity: int, state_bits: int, planes_a_tile: int) -> int:
    """Count the live cells of all chunks, in the generation of this parity."""
    count, counts = planes.shape[2], repeat(0)
    for chunk in range(FIRST_CHUNK, len(planes)):
        for plane in range(0, count, planes_a_tile):
            start = ((2 * chunk + parity) * count + plane) * SIDE
            for row in range(start, start + SIDE, LANES):
                occupied = load(planes, row)
                for bit in range(1, state_bits):
                    occupied = occupied | load(planes, row + bit * SIDE)
                counts = counts + count_bits(occupied)
    return int(total(counts))


@inlined
def _is_whole(chunks: Chunks, chunk: int) -> bool:
    """Whether the bounds cut neither this chunk nor those whose far edges it reads."""
    if len(chunks.masks) == 1:
        return True
    links, shapes = chunks.links[chunk], chunks.shapes
    return not (
        shapes[chunk, MASK]
        | shapes[links[0], MASK]
        | shapes[links[1], MASK]
        | shapes[links[3], MASK]
    )


@inlined
def _wake(awake: Flags, links: Links, chunk: int, reach: int, bands: int, is_shared: bool) -> None:
    """Wake the bands that a chunk's changes reach, in it and in the chunks around it.

    Threads that share the flags set bits by atomic operations, which are slow. So after a wide
    change they wake whole chunks, which no other thread can undo.
    """
    around = links[np.uint64(chunk)]
    if reach == _EVERY_WAY:
        for direction in range(9):
            awake[np.uint64(around[direction])] = ALL_BANDS
    elif is_shared and count_in(bands) > 2:
        for direction in range(9):
            awake[np.uint64(around[direction if reach >> direction & 1 else 4])] = ALL_BANDS
    elif reach == HERE and not is_shared:
        awake[np.uint64(chunk)] |= bands
    else:
        for direction in range(9):
            other = np.uint64(around[direction])
            wanted = 1 << BANDS - 1 if direction < 3 else bands if direction < 6 else 1
            wanted *= reach >> direction & 1  # a branch here would often be guessed wrongly
            if not is_shared:
                awake[other] |= wanted
            elif wanted & ~awake[other]:
                atomic_or(awake, np.int64(other), wanted)


@inlined
def _list_awake(awake: Flags, block: int, parity: int, batch: Table, count: int) -> int:
    """Add a block's awake chunks to the batch, and clear their flags. Returns the new `count`."""
    flags = parity * awake.shape[1] + block * BLOCK
    waiting = bytes_set(load(awake, flags))
    if waiting:
        waiting &= -1 << (0 if block else FIRST_CHUNK)
        while waiting:
            chunk = block * BLOCK + first_in(waiting)
            waiting &= waiting - 1
            batch[np.uint64(count)] = chunk << _CHUNK_SHIFT | awake[parity, np.uint64(chunk)]
            count += 1
        store(awake, flags, repeat(0))
    return count


@inlined
def _step_batch(
    chunks: Chunks,
    batch: Table,
    count: int,
    parity: int,
    program: Table,
    code: int,
    registers: Words,
    is_shared: bool,
) -> None:
    """Step so many chunks of the batch, and then wake what their changes reach.

    Nothing in the first loop waits for a chunk's result, so the processor overlaps several chunks.
    """
    planes, links, shapes, masks, awake, reached = chunks
    present = np.int64(planes.ctypes.data) + parity * planes.strides[1]
    for n in range(count):
        chunk, bands = batch[n] >> _CHUNK_SHIFT, batch[n] & ALL_BANDS
        if code and _is_whole(chunks, chunk):
            around = np.int64(links.ctypes.data) + chunk * links.strides[0]
            reach = call(code, present, around, parity << BANDS | bands)
        else:
            reach = _step_chunk(planes, links, shapes, masks, chunk, parity, program, registers)
            reach |= ALL_BANDS << 9
        batch[n] = chunk << _CHUNK_SHIFT | reach
    for n in range(count):
        chunk, bands = batch[n] >> _CHUNK_SHIFT, batch[n] >> 9 & ALL_BANDS
        reach = batch[n] & _EVERY_WAY
        if reach:
            reached[np.uint64(chunk)] |= reach
            _wake(awake[1 - parity], links, chunk, reach, bands, is_shared)


@kernel
def run_chunks(
    chunks: Chunks,
    programs: Table,
    codes: Table,
    parity: int,
    generations: int,
    budget: int,
    log: Table,
    state_bits: int,
    planes_a_tile: int,
    board: Table,
    threads: int,
    registers: Words,
    batch: Table,
    thread: int,
) -> None:
    """Step generations until the budget of chunks is spent or a missing chunk is woken.

    `codes` has the address of each program's machine code, or 0. `board` starts as zeros, and
    board[DONE] ends as the number of generations done.
    """
    blocks = (len(chunks.planes) + BLOCK - 1) // BLOCK
    first, way = route_of(thread, threads, blocks)
    generation = -1
    while True:
        generation = wait_for_generation(board, generation)
        if generation == CLOSED:
            return
        now = (parity + generation) % 2
        block, finished, stepped, listed = first, 0, 0, 0
        for left in range(blocks - 1, -1, -1):
            block += blocks if block < 0 else -blocks if block == blocks else 0
            if threads == 1 or claim(board, CLAIMS + 8 * block, generation):
                listed = _list_awake(chunks.awake, block, now, batch, listed)
                finished += 1
            if listed >= BATCH or not left:
                _step_batch(
                    chunks, batch, listed, now, programs[now], codes[now], registers, threads > 1
                )
                stepped, listed = stepped + listed, 0
            block += way
        if hand_in(board, generation, blocks, finished, stepped):
            if len(log):
                log[generation] = count_cells(chunks.planes, 1 - now, state_bits, planes_a_tile)
            overhead = (generation + 1) * (1 + blocks // 8 + (len(log) > 0) * 4 * blocks)
            lacks_chunk = chunks.awake[1 - now, MISSING] != 0
            open_next(board, generation, generations, budget - overhead, not len(log), lacks_chunk)
