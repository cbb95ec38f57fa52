"""The engine for ranges above 1 on squares and hexagons: running sums over chunks of bytes."""

import numpy as np

from ....tilings import lattice_of
from ....tilings.arrays import Box, Cells, Int64s, Mask, unique_rows
from ....tilings.tiling import widened
from ...bare_pattern import BarePattern
from ...stores.cell_store import CellStore, States, Words
from ...stores.chunk_rows import packed_chunks
from ...stores.packed import PackedCells
from ..storage import NO_LOG, aligned_zeros, check_memory
from ..threads import KernelThreads
from .chunks import BOARD, DONE, NO_ROOM, RIGHT, WORK, chunks_at, empty_chunks, list_pending
from .kernel import ASLEEP, Scratch, run_generations, step_listed
from .plan import plan_of, walls_of

_SECONDS_A_CALL = 0.005
_LEAST_WORK_A_CALL = 200_000
"""The least work that one call may do. Work is counted in rough nanoseconds."""
_WORK_A_THREAD = 200_000
"""The least work in a generation for which another thread is worth its cost."""
_SPARE_BYTES = 2**18
"""Room for a ship to fly on for a while before the chunks behind it are freed."""
_ROWS_AT_ONCE = 2**16
_BYTES_AT_ONCE = 2**22


class RunningSumEngine:
    """An `Engine` for long ranges, which steps only the cells in range of a change."""

    def __init__(self, pattern: BarePattern, memory_limit: int, threads: int | None):
        self.generation = pattern.generation
        self._tiling, self._memory_limit = pattern.tiling, memory_limit
        self._margin = pattern.plane.tile_radius + pattern.rule.reach
        """How far to widen a box, to hold every tile that meets it and their neighbours."""
        self._plan = plan = plan_of(pattern.rule)
        self._walls = walls_of(pattern.tiling, pattern.bounds)
        self._side = 1 << plan.side_bits
        self._chunk_bytes = 2 * self._side**2 + 100
        scratch_bytes = plan.plane_size + plan.sums_size * plan.count_type().itemsize
        self._threads = KernelThreads(threads)
        self._threads.most = max(1, min(self._threads.most, int(memory_limit / 4 // scratch_bytes)))
        self._scratch_bytes = self._threads.most * scratch_bytes
        check_memory(self._scratch_bytes, memory_limit)
        self._scratches: list[Scratch] = []
        self._chunks = empty_chunks(1, aligned_zeros((2, 2, self._side, self._side), np.uint8))
        self._work_a_generation = 0
        if pattern.rule.transition.fills_space:
            self._wake_all_cells()

    def advance(self, generations: int, log: Int64s = NO_LOG) -> None:
        threads = self._threads.size_for(self._work_a_generation // _WORK_A_THREAD)
        while len(self._scratches) < threads:
            window = aligned_zeros((self._plan.plane_size,), np.uint8)
            sums = aligned_zeros((self._plan.sums_size,), self._plan.count_type)
            self._scratches.append(Scratch(window, sums))
        # Large windows outgrow the processor's cache, so the pace is measured.
        budget = max(_LEAST_WORK_A_CALL, int(min(self._threads.rate_alone, 2e9) * _SECONDS_A_CALL))
        if threads > 1:
            self._share_generation(threads, threads * budget)
        # After a shared part, this only ends the generation if nothing is left of it.
        limits = (1, 0) if threads > 1 else (min(generations, 2**62), budget)
        board, goal, endings = np.zeros(BOARD, np.int64), self.generation + generations, []

        def run(_: int) -> None:
            state = self._chunks, self._plan, self._walls, self.generation % 2
            endings.append(run_generations(*state, *limits, log, board, self._scratches[0]))

        if threads > 1:
            run(0)
        else:
            self._threads.run(run, 1, board[WORK:])
            self._work_a_generation = int(board[WORK] // max(board[DONE], 1))
        self.generation += int(board[DONE])
        if endings == [NO_ROOM]:
            self._make_room()
        elif endings == [ASLEEP]:
            rest = log[board[DONE] : min(generations, len(log))]
            rest[::2], rest[1::2] = (self._population(self.generation + n) for n in (1, 2))
            self.generation = goal

    def _share_generation(self, threads: int, budget: int) -> None:
        """Step all or part of one generation on several threads."""
        state = self._chunks, self._plan, self._walls, self.generation % 2
        board, scratches = np.zeros(BOARD, np.int64), self._scratches
        listed = list_pending(*state, budget, board)
        self._threads.run(
            lambda thread: step_listed(*state, listed, board, scratches[thread], thread),
            threads,
            board[WORK:],
        )
        self._work_a_generation = int(board[WORK])

    def population(self) -> int:
        return self._population(self.generation)

    def _population(self, generation: int) -> int:
        return int(self._chunks.populations[:, generation % 2].sum())

    def live(self, box: Box | None = None) -> PackedCells:
        chunks, parity, across = self._chunks, self.generation % 2, self._side // 64
        chosen = np.flatnonzero(chunks.populations[:, parity])
        if box is not None:
            chosen = chosen[self._may_meet(chunks.places[chosen], box)]
        bits = (self._plan.states - 1).bit_length()
        octets = np.empty((len(chosen), bits, self._side, self._side // 8), np.uint8)
        batch = _BYTES_AT_ONCE // self._side**2
        for start in range(0, len(chosen), batch):
            cells = chunks.cells[chosen[start : start + batch], parity]
            for bit in range(bits):
                plane = cells if bits == 1 else cells & 1 << bit
                octets[start : start + batch, bit] = np.packbits(plane, axis=2, bitorder="little")
        # Cut each chunk into the squares of 64 × 64 that packed rows are made from.
        words = octets.view("<u8").reshape(-1, bits, across, 64, across).transpose(0, 4, 2, 1, 3)
        corners = np.indices((across, across)).reshape(2, -1).T
        places = (chunks.places[chosen, None] * across + corners).reshape(-1, 2)
        return packed_chunks(words.reshape(-1, 1, bits, 64), np.arange(len(places)), places)

    def _may_meet(self, places: Int64s, box: Box) -> Mask:
        """Whether the chunk at each place may have cells in or near a box."""
        box, sides = widened(box, self._margin), lattice_of(self._tiling).vectors
        origins = places @ (self._side * sides)
        low = origins + self._side * sides.clip(max=0).sum(axis=0)
        high = origins + self._side * sides.clip(min=0).sum(axis=0)
        return np.asarray(((high >= box[:2]) & (low <= box[2:])).all(axis=1))

    def read(self, cells: Cells) -> States:
        places, (i, j) = cells[:, :2] // self._side, cells[:, :2].T % self._side
        return np.asarray(
            self._chunks.cells[chunks_at(self._chunks, places), self.generation % 2, j, i]
        )

    def write(self, touched: CellStore, states: CellStore) -> None:
        if not touched.population:
            return
        touched, states = PackedCells.from_store(touched), PackedCells.from_store(states)
        ends = touched.outermost_cells()[:, :2]
        places, homes = unique_rows(ends // self._side)
        chunks, parity = self._add_chunks(places), self.generation % 2
        self._put(touched.keys, touched.occupied[:, None], is_erasing=True)
        self._put(states.keys, states.words, is_erasing=False)
        for chunk in chunks.tolist():
            cells = self._chunks.cells[chunk, parity]
            self._chunks.populations[chunk, parity] = np.count_nonzero(cells)
        low, high = np.full_like(places, self._side), np.zeros_like(places)
        np.minimum.at(low, homes, ends % self._side)
        np.maximum.at(high, homes, ends % self._side + 1)
        self._mark_changed(chunks, low, high)

    def _put(self, keys: Int64s, words: Words, is_erasing: bool) -> None:
        """Add the states in some packed rows to the cells, or clear the cells that they mark."""
        across = self._side // 64
        rows = self._chunks.cells[:, self.generation % 2].reshape(-1, self._side, across, 64)
        for start in range(0, len(keys), _ROWS_AT_ONCE):
            part = slice(start, start + _ROWS_AT_ONCE)
            places, (column, row) = np.divmod(keys[part, :2].T, [[across], [self._side]])
            at = chunks_at(self._chunks, places.T), row, column
            for bit, plane in enumerate(words[part].T):
                octets = plane.astype("<u8").view(np.uint8).reshape(-1, 8)
                flags = np.unpackbits(octets, axis=1, bitorder="little")
                rows[at] = rows[at] * (1 - flags) if is_erasing else rows[at] | flags << bit

    def _mark_changed(self, chunks: Int64s, low: Int64s, high: Int64s) -> None:
        """Mark a box in each chunk as changed.

        It does so for both parities, since these cells no longer follow from the generation before.
        """
        boxes = self._chunks.boxes[chunks, :2]
        boxes[boxes[..., RIGHT] == 0] = (self._side, self._side, 0, 0)
        self._chunks.boxes[chunks, :2, :2] = np.minimum(boxes[..., :2], low[:, None])
        self._chunks.boxes[chunks, :2, 2:] = np.maximum(boxes[..., 2:], high[:, None])

    def _wake_all_cells(self) -> None:
        """Make and wake every chunk within the bounds, for a rule that fills empty space."""
        walls = self._walls
        first = np.array([walls.left, walls.top]) // self._side
        counts = (np.array([walls.right, walls.bottom]) - 1) // self._side + 1 - first
        check_memory(counts.prod(dtype=float) * self._chunk_bytes, self._memory_limit)
        places = np.indices(counts).reshape(2, -1).T + first
        whole = np.full_like(places, self._side)
        self._mark_changed(self._add_chunks(places), np.zeros_like(places), whole)

    def _add_chunks(self, places: Int64s) -> Int64s:
        """The chunk at each place, made if need be."""
        if self._chunks.used[0] + len(places) > len(self._chunks.places):
            self._make_room(places)
        return chunks_at(self._chunks, places, adding=True)

    def _make_room(self, places: Int64s | None = None) -> None:
        """Have room for chunks at some places, or for one more. Those a ship has left are freed."""
        old, limit = self._chunks, self._memory_limit
        is_needed = np.asarray(old.populations.any(axis=1) | old.boxes[..., RIGHT].any(axis=1))
        kept = np.flatnonzero(is_needed)
        new = 1 if places is None else np.count_nonzero(~is_needed[chunks_at(old, places)])
        least = 1 + len(kept) + int(new)
        check_memory(self._scratch_bytes + (least + 1) * self._chunk_bytes, limit)
        wanted = least * 3 // 2 + 4 + _SPARE_BYTES // self._chunk_bytes
        most = (limit - self._scratch_bytes) // self._chunk_bytes
        room, cells = min(wanted, most - 1), old.cells
        if room >= len(cells):
            # Growing holds the cells twice, so they grow for the last time while they are small.
            length = room + 1 if room < most / 8 else most
            cells = aligned_zeros((length, *cells.shape[1:]), np.uint8)
        chunks = empty_chunks(room, cells)
        moved = chunks_at(chunks, old.places[kept], adding=True)
        chunks.boxes[moved], chunks.populations[moved] = old.boxes[kept], old.populations[kept]
        for source, target in zip(kept.tolist(), moved.tolist(), strict=True):
            if cells is not old.cells or source != target:
                cells[target] = old.cells[source]
        if cells is old.cells:
            cells[kept[kept > len(kept)]] = 0
        self._chunks = chunks
