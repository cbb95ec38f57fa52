"""The engine for periodic tilings: a bit plane for each tile of the repeat unit, in chunks."""

from functools import partial

import numpy as np

from ....tilings import lattice_of
from ....tilings.arrays import Box, Int64s, Integers, Mask, Points
from ...bare_pattern import BarePattern
from ...bounds import Patch
from ..programs.program import compile_rule
from ..programs.steps import REGISTER
from ..programs.walk_code import walk_code
from ..storage import NO_LOG, aligned_zeros, with_room
from ..threads import MOST_GENERATIONS
from .board import CLAIMS, STEPPED
from .chunk_code import chunk_code
from .chunked import ChunkedEngine
from .kernel import BANDS, BATCH, BLOCK, HEIGHT, MASK, MISSING, SIDE, WIDTH, Chunks, run_chunks

_STEPS_A_CALL = 1_000_000
"""Program steps in about 5 ms."""
_STEPS_A_THREAD = 400
"""The least program steps in a generation for which another thread is worth its cost."""
_ALL = ~np.uint64(0)


class BitPlaneEngine(ChunkedEngine):
    """An `Engine` of bit planes, in chunks of 64 × 64 repeat units that are made as needed."""

    _shifts = np.array([6, 6, 63])
    _directions = np.array([(di, dj, 0) for dj in (-1, 0, 1) for di in (-1, 0, 1)])
    _flag = np.uint8

    def __init__(self, pattern: BarePattern, memory_limit: int, threads: int | None):
        self._tiling, self._lattice = pattern.plane, lattice_of(pattern.tiling)
        program = compile_rule(pattern.rule)
        super().__init__(pattern, memory_limit, threads, program, self._lattice.unit_size)
        planes = self._planes.shape[2]
        self._code = chunk_code(pattern.rule, planes)
        self._walk = walk_code(pattern.rule, SIDE, REGISTER)
        size = (program.registers + 2) * REGISTER
        self._registers = aligned_zeros((self._threads.most, size), np.uint64)
        self._registers[:, 2 * REGISTER : 2 * REGISTER + SIDE] = _ALL
        self._batches = aligned_zeros((self._threads.most, BATCH + BLOCK), np.int64)
        self._masks = aligned_zeros((1, planes, SIDE), np.uint64)
        self._masks[0] = _ALL
        self._mask_numbers = {self._masks[0].tobytes(): 0}
        if pattern.rule.transition.fills_space:
            assert self._bounds is not None
            outline = self._bounds.outline(self._tiling)
            corners = outline @ np.linalg.inv(SIDE * self._lattice.vectors)
            low, high = np.floor(corners.min(axis=0)) - 1, np.ceil(corners.max(axis=0)) + 1
            self._wake_all_chunks(np.append(low, 0), np.append(high, 1))

    def advance(self, generations: int, log: Int64s = NO_LOG) -> None:
        if self._awake[self.generation % 2, MISSING]:
            self._wake_missing_chunks()
        count, program = self._index.count, self._program
        is_compiled = self._code.addresses[0] and len(self._mask_numbers) == 1
        cost = (program.cost + 8) // (2 if is_compiled else 1)
        bands = np.bitwise_count(self._awake[self.generation % 2]).sum() if count > BLOCK else 0
        threads = self._threads.size_for(int(bands) * cost // (BANDS * _STEPS_A_THREAD))
        chunks = Chunks(
            self._planes[:count], self._links, self._shapes, self._masks, self._awake, self._reached
        )
        board = np.zeros(CLAIMS + 8 * (count // BLOCK + 1), np.int64)
        run = partial(
            run_chunks,
            chunks,
            self._walk.steps,
            self._code.addresses,
            self.generation % 2,
            min(generations, MOST_GENERATIONS),
            threads * _STEPS_A_CALL // cost,
            log,
            program.state_bits,
            self._planes_a_tile,
            board,
            threads,
        )
        self._run(
            lambda n: run(self._registers[n], self._batches[n], n), threads, board, generations
        )
        self._code.count_readings(int(board[STEPPED]))

    def _chunks_to_show(self, box: Box | None) -> Int64s:
        places = self._index.addresses[: self._index.count]
        return (
            np.arange(len(places)) if box is None else np.flatnonzero(self._may_meet(places, box))
        )

    def _extents(self, places: Int64s) -> tuple[Points, Points]:
        """The low and high corners of a box around each chunk's tiles."""
        unit = self._tiling.corners(self._tiling.sample()).reshape(-1, 2)
        far = (SIDE - 1) * self._lattice.vectors
        origins = places[:, :2] @ (SIDE * self._lattice.vectors)
        low = origins + unit.min(axis=0) + far.clip(max=0).sum(axis=0)
        return low, origins + unit.max(axis=0) + far.clip(min=0).sum(axis=0)

    def _may_meet(self, places: Int64s, box: Box) -> Mask:
        """Whether the chunk at each place may overlap a box."""
        low, high = self._extents(places)
        return np.asarray(((high >= box[:2]) & (low <= box[2:])).all(axis=1))

    def _may_hold_cells(self, places: Int64s) -> Mask:
        if isinstance(self._bounds, Patch):
            possible = self._may_meet(places, self._bounds.box)
        elif self._bounds is None:
            possible = np.ones(len(places), bool)
        else:
            possible = self._bounds.holds(self._tiling, places * SIDE)
        return possible & ~places[:, self._lattice.rank : 2].any(axis=1)

    def _shapes_of(self, places: Int64s) -> Integers:
        shapes = np.array([[SIDE, SIDE, 0]]).repeat(len(places), axis=0)
        bounds = self._bounds
        if bounds is None:
            return shapes
        if isinstance(bounds, Patch):
            low, high = self._extents(places)
            x0, y0, x1, y1 = bounds.box
            is_cut = ((low < (x0, y0)) | (high > (x1, y1))).any(axis=1)
        else:
            sides = np.array(bounds.plain_sides)
            room = np.where(sides, np.minimum(sides - places[:, :2] * SIDE, SIDE), SIDE)
            shapes[:, [WIDTH, HEIGHT]] = room
            is_cut = (room < SIDE).any(axis=1)
        for n in np.flatnonzero(is_cut):
            shapes[n, MASK] = self._mask_number(places[n])
        return shapes

    def _mask_number(self, place: Int64s) -> int:
        """Where in `_masks` the cells of this chunk that lie within the bounds are marked."""
        assert self._bounds is not None
        tile, row, column = np.indices((self._lattice.unit_size, SIDE, SIDE)).reshape(3, -1)
        cells = np.column_stack([column, row, tile]) + place * SIDE
        bits = np.packbits(self._bounds.holds(self._tiling, cells), bitorder="little")
        mask = np.repeat(bits.view("<u8").reshape(-1, SIDE), self._planes_a_tile, axis=0)
        number = self._mask_numbers.setdefault(mask.tobytes(), len(self._mask_numbers))
        self._masks = with_room(self._masks, number + 1)
        self._masks[number] = mask
        return number
