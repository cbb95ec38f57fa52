"""The kernel that steps chunks of 64 × 64 × 16 cells in three dimensions.

The arrays are those of `kernel.py`, with a layer for a tile, but for these:

    links[chunk, direction]     nine to the chunks below, nine level with it, and nine above
    awake[parity, chunk]        16 bits for the layers to step, then 8 for the bands of 8 rows
    registers                   zeros | inside | changes | 4 slots of: west, own, east

A *layer* is 64 × 64 cells at one height. A *slot* is three registers with a layer's live cells:
each cell's western neighbour, the cell itself, and its eastern neighbour. With 26 neighbours it
holds the two bits of their sum instead. Each layer is put into a slot once, and serves the counts
of three layers. `inside` marks the cells within the bounds, and `changes` those that have changed.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....tilings.compiled import inlined, kernel
from ...stores.cell_store import Words
from ..atomics import CLOSED, atomic_or, claim, wait_for_generation
from ..lanes import LANES, first_in, load, load_word, repeat, store, union
from ..programs.steps import REGISTER, Table
from .board import CLAIMS, hand_in, open_next, route_of
from .kernel import (
    FIRST_CHUNK,
    HEIGHT,
    MISSING,
    SIDE,
    WIDTH,
    Links,
    count_cells,
    directions_reached,
)
from .solid_counts import Lanes, SolidRule, add_bits, count_all, count_some, fade, living, overwrite

LAYERS = 16
DEPTH = 2
"""In a chunk's `shapes` row, after its width and height."""
BLOCK = 8
"""Chunks that a thread claims at once: one cache line of `awake`."""
ZEROS, _INSIDE, _CHANGES, FIRST_SLOT = range(REGISTER, 5 * REGISTER, REGISTER)
SLOT, SLOTS = 3 * REGISTER, 4


class SolidChunks(NamedTuple):
    """The arrays of all the chunks, as the head of this file lays them out."""

    planes: Words
    links: Links
    shapes: Links
    awake: Table
    reached: NDArray[np.uint32]


@inlined
def _put(registers: Words, at: int, west: Lanes, own: Lanes, east: Lanes, sums: bool) -> None:
    """Write eight rows of a slot: the three rows of cells as they are, or else their `sums`."""
    if sums:
        west, own = add_bits(west, own, east)
    else:
        store(registers, at + 2 * REGISTER, east)
    store(registers, at, west)
    store(registers, at + REGISTER, own)


@inlined
def _spread(
    chunks: SolidChunks,
    around: Links,
    start: int,
    first: int,
    end: int,
    shape: Links,
    sums: bool,
    registers: Words,
    slot: int,
) -> None:
    """Fill a slot with some rows of a layer's live cells, and the row before and after them.

    `around` has the nine chunks of that layer, and `start` is where its plane begins in each.
    """
    planes, shapes, size = chunks.planes, chunks.shapes, chunks.planes.strides[0] >> 3
    west_edge, east_edge = repeat(shapes[around[3], WIDTH] - 1), repeat(shape[WIDTH] - 1)
    left, middle, right = (
        around[3] * size + start,
        around[4] * size + start,
        around[5] * size + start,
    )
    one, height = repeat(1), shape[HEIGHT]
    for row in range(first, end, LANES):
        own = load(planes, middle + row)
        west = own << one | load(planes, left + row) >> west_edge
        east = own >> one | load(planes, right + row) << east_edge
        _put(registers, slot + row, west, own, east, sums)
    for row in (first - 1, min(end, height)):
        link = 0 if row < 0 else 6 if row == height else 3
        there = start + (0 if link == 6 else row)
        corner, straight = around[link], around[link + 1]
        before = load_word(planes, corner * size + there + (row < 0) * shapes[corner, HEIGHT])
        word = load_word(planes, straight * size + there + (row < 0) * shapes[straight, HEIGHT])
        corner_after = around[link + 2]
        after = load_word(
            planes, corner_after * size + there + (row < 0) * shapes[corner_after, HEIGHT]
        )
        before = word << np.uint64(1) | before >> np.uint64(shapes[corner, WIDTH] - 1)
        after = word >> np.uint64(1) | after << np.uint64(shape[WIDTH] - 1)
        if sums:
            before, word = add_bits(before, word, after)
        registers[np.uint64(slot + row)] = before
        registers[np.uint64(slot + row + REGISTER)] = word
        registers[np.uint64(slot + row + 2 * REGISTER)] = after


@inlined
def _slot(layer: int) -> int:
    """Where a layer's slot begins among the registers. The layers take the slots in turn."""
    return FIRST_SLOT + (layer & SLOTS - 1) * SLOT


@inlined
def _step_layer(
    planes: Words,
    chunk: int,
    layer: int,
    parity: int,
    first: int,
    end: int,
    rule: SolidRule,
    registers: Words,
) -> bool:
    """Step some rows of a layer whose slots are filled, and return whether any changed."""
    source = ((2 * chunk + parity) * LAYERS + layer) * rule.planes_a_layer * SIDE
    target = ((2 * chunk + 1 - parity) * LAYERS + layer) * rule.planes_a_layer * SIDE
    below, level, above = _slot(layer - 1), _slot(layer), _slot(layer + 1)
    fates, places, anywhere = rule.fates[parity], rule.neighbours[layer & SLOTS - 1], repeat(0)
    for row in range(first, end, LANES):
        alive = load(planes, source + (rule.planes_a_layer - 1) * SIDE + row)
        if rule.counts_all:
            count = count_all(registers, below + row, level + row, above + row)
        else:
            count = count_some(registers, places, row, alive)
        lives = living(fates, count, alive) & load(registers, _INSIDE + row)
        if rule.states == 2:
            changed = overwrite(planes, target + row, lives)
        else:
            changed = fade(planes, source + row, target + row, rule, alive, lives)
        store(registers, _CHANGES + row, load(registers, _CHANGES + row) | changed)
        anywhere = anywhere | changed
    return bool(union(anywhere))


@inlined
def _wake(
    chunks: SolidChunks,
    chunk: int,
    parity: int,
    layers: int,
    first: int,
    end: int,
    registers: Words,
) -> None:
    """Wake the layers and bands, here and in other chunks, that changes to these layers reach."""
    shapes, shape, awake = chunks.shapes, chunks.shapes[chunk], chunks.awake[parity]
    low, high, columns = end, first, np.uint64(0)
    for row in range(first, end):
        changes = registers[np.uint64(_CHANGES + row)]
        if changes:
            low, high, columns = min(low, row), row, columns | changes
    top = registers[_CHANGES] if low == 0 else np.uint64(0)
    bottom = registers[np.uint64(_CHANGES + high)] if high == shape[HEIGHT] - 1 else np.uint64(0)
    level = directions_reached(top, columns, bottom, shape[WIDTH])
    reach = level * ((layers & 1) + (1 << 9) + (layers >> shape[DEPTH] - 1 << 18))
    chunks.reached[chunk] |= reach
    bands = (2 << (high + 1 >> 3)) - (1 << (max(low - 1, 0) >> 3))
    near = (layers | layers << 1 | layers >> 1) & (1 << LAYERS) - 1
    while reach:
        direction = first_in(reach)
        reach &= reach - 1
        other, up, down = chunks.links[chunk, direction], direction // 9, direction // 3 % 3
        its_layers = 1 if up == 2 else near if up else 1 << shapes[other, DEPTH] - 1
        its_bands = 1 if down == 2 else bands if down else 1 << (shapes[other, HEIGHT] - 1 >> 3)
        wanted = its_layers | its_bands << LAYERS
        if wanted & ~awake[other]:
            atomic_or(awake, other, wanted)


@inlined
def _step_chunk(
    chunks: SolidChunks, chunk: int, parity: int, rule: SolidRule, registers: Words
) -> int:
    """Step what is awake in a chunk. Returns about how many bands of layers that was."""
    shape, wanted = chunks.shapes[chunk], chunks.awake[parity, chunk]
    chunks.awake[parity, chunk] = 0
    layers, bands = wanted & (1 << shape[DEPTH]) - 1, wanted >> LAYERS
    first = end = LANES * first_in(bands)
    while end < shape[HEIGHT] and bands >> (end >> 3):
        end += LANES
    columns = ~np.uint64(0) >> np.uint64(SIDE - shape[WIDTH])
    for row in range(first, end):
        registers[np.uint64(_INSIDE + row)] = columns if row < shape[HEIGHT] else np.uint64(0)
        registers[np.uint64(_CHANGES + row)] = 0
    changed, work = 0, 1
    for layer in range(-1, shape[DEPTH] + 1):
        near = layers << 2 >> layer + 1 & 7  # the layer before this, this, and the one after
        if not near:
            continue
        up = 0 if layer < 0 else 18 if layer == shape[DEPTH] else 9
        around = chunks.links[chunk, up:]
        there = 0 if up == 18 else layer if up else _top_layer(chunks.shapes, around)
        start = ((parity * LAYERS + there + 1) * rule.planes_a_layer - 1) * SIDE
        _spread(chunks, around, start, first, end, shape, rule.counts_all, registers, _slot(layer))
        work += 1 + (end - first >> 3)
        if near & 1:
            moved = _step_layer(
                chunks.planes, chunk, layer - 1, parity, first, end, rule, registers
            )
            changed |= moved << layer - 1
    if changed:
        _wake(chunks, chunk, 1 - parity, changed, first, end, registers)
    return work


@inlined
def _top_layer(shapes: Links, around: Links) -> int:
    """The number of the top layer in nine chunks that lie level with each other.

    The bounds may cut them short. MISSING and WALL have a depth of 1, so the deepest one tells.
    """
    depth = 1
    for n in range(9):
        depth = max(depth, shapes[around[n], DEPTH])
    return depth - 1


@kernel
def run_solid_chunks(
    chunks: SolidChunks,
    rule: SolidRule,
    parity: int,
    generations: int,
    budget: int,
    log: Table,
    board: Table,
    threads: int,
    registers: Words,
    thread: int,
) -> None:
    """Step generations until the budget of bands is spent or a missing chunk is woken.

    The threads and the `board` work as in `run_chunks`.
    """
    count = len(chunks.planes)
    blocks = (count + BLOCK - 1) // BLOCK
    first, way = route_of(thread, threads, blocks)
    generation = -1
    while True:
        generation = wait_for_generation(board, generation)
        if generation == CLOSED:
            return
        now = (parity + generation) % 2
        finished = stepped = 0
        for turn in range(blocks):
            block = (first + way * turn) % blocks
            if threads == 1 or claim(board, CLAIMS + 8 * block, generation):
                for chunk in range(
                    max(block * BLOCK, FIRST_CHUNK), min((block + 1) * BLOCK, count)
                ):
                    if chunks.awake[now, chunk]:
                        stepped += _step_chunk(chunks, chunk, now, rule, registers)
                finished += 1
        if hand_in(board, generation, blocks, finished, stepped):
            if len(log):
                log[generation] = count_cells(
                    chunks.planes, 1 - now, rule.state_bits, rule.planes_a_layer
                )
            overhead = (generation + 1) * (blocks + (len(log) > 0) * LAYERS * count)
            lacks_chunk = chunks.awake[1 - now, MISSING] != 0
            open_next(board, generation, generations, budget - overhead, not len(log), lacks_chunk)
