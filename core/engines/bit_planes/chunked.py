"""Chunks of bit planes that are made, linked, woken and freed, in two or three dimensions."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar

import numpy as np
from numpy.typing import DTypeLike

from ....tilings.arrays import Box, Cells, Floats, Int64s, Integers, Mask, unique_rows
from ...bare_pattern import BarePattern
from ...bounds import Torus, Tube
from ...stores.cell_store import CellStore, States, Words
from ...stores.chunk_rows import packed_chunks
from ...stores.packed import PackedCells
from ..address_index import AddressIndex
from ..programs.program import Program
from ..storage import aligned_zeros, check_memory, with_room
from ..threads import KernelThreads, generations_done
from .board import DONE, STEPPED
from .kernel import BLOCK, FIRST_CHUNK, HEIGHT, MISSING, SIDE, WALL, WIDTH

_FEW_CHUNKS = 8
_BYTES_MOVED_AT_ONCE = 2**16
"""Chunks are moved in pieces, since a copy of them all could pass the memory limit."""


class ChunkedEngine(ABC):
    """The base of the bit-plane engines, which keeps the chunks that `kernel.py` lays out.

    A subclass adds `advance`. A chunk has 64 × 64 cells for each tile of the repeat unit, or for
    each layer in three dimensions. A cell's third number picks which.
    """

    _shifts: ClassVar[Int64s]
    """A cell's numbers, shifted right by these, are the place of its chunk."""
    _directions: ClassVar[Int64s]
    """The steps from a chunk to those that it links to. Read backwards, they are the opposites."""
    _flag: ClassVar[DTypeLike]
    """The type of an entry of `awake`."""

    def __init__(
        self,
        pattern: BarePattern,
        memory_limit: int,
        threads: int | None,
        program: Program,
        tiles: int,
    ):
        self.generation, self._bounds = pattern.generation, pattern.bounds
        self._memory_limit, self._threads = memory_limit, KernelThreads(threads)
        self._program, self._planes_a_tile = program, program.planes_a_tile
        self._index = AddressIndex(FIRST_CHUNK)
        self._planes = aligned_zeros((8, 2, tiles * program.planes_a_tile, SIDE), np.uint64)
        self._links = np.zeros((8, len(self._directions)), np.int32)
        self._shapes = np.ones((8, 3), np.int32)
        self._awake = aligned_zeros((2, BLOCK), self._flag)
        self._whole = np.iinfo(self._awake.dtype).max
        """The entry of `awake` that wakes all of a chunk."""
        self._reached = np.zeros(8, np.min_scalar_type(1 << len(self._directions)))
        self._sweep_at = 64

    @abstractmethod
    def _chunks_to_show(self, box: Box | None) -> Int64s:
        """Some chunks that hold all the live cells, or all those that meet a box."""

    @abstractmethod
    def _may_hold_cells(self, places: Int64s) -> Mask:
        """Whether the chunk at each place may have cells within the bounds."""

    @abstractmethod
    def _shapes_of(self, places: Int64s) -> Integers:
        """The row of `shapes` for the chunk at each place, as the bounds cut it."""

    def _wake_all_chunks(self, low: Floats, high: Floats) -> None:
        """Make and wake the chunks between two places, for a rule that fills empty space."""
        check_memory(np.prod(high - low) * self._planes[0].nbytes, self._memory_limit)
        places = np.indices([*(high - low).astype(int)]).reshape(3, -1).T + low.astype(int)
        chunks = self._chunks_at(places[self._may_hold_cells(places)])
        self._awake[:, chunks] = self._whole

    def _run(
        self, work: Callable[[int], None], threads: int, board: Int64s, generations: int
    ) -> None:
        """Run a kernel on some threads, and count the generations that its board shows."""
        self._threads.run(work, threads, board[STEPPED:])
        self.generation += generations_done(generations, int(board[DONE]))

    def population(self) -> int:
        return int(np.bitwise_count(self._occupied(self._state_planes())).sum())

    def live(self, box: Box | None = None) -> PackedCells:
        chosen = self._chunks_to_show(box)
        return packed_chunks(self._state_planes(), chosen, self._index.addresses[chosen])

    def read(self, cells: Cells) -> States:
        chunks = self._index.find(cells >> self._shifts)
        words = self._state_planes()[chunks, self._tiles(cells), :, cells[:, 1] % SIDE]
        bits = words >> (cells[:, :1] % SIDE).astype(np.uint64) & np.uint64(1)
        return np.asarray((bits << np.arange(bits.shape[1], dtype=np.uint64)).sum(axis=1), np.uint8)

    def write(self, touched: CellStore, states: CellStore) -> None:
        if not touched.population:
            return
        touched, states = PackedCells.from_store(touched), PackedCells.from_store(states)
        parity, shifts = self.generation % 2, self._shifts * (0, 1, 1)
        chunks = self._chunks_at(touched.keys >> shifts)
        rows, columns = touched.keys[:, 1] % SIDE, touched.occupied
        tile_planes = self._planes.reshape(len(self._planes), 2, -1, self._planes_a_tile, SIDE)
        tile_planes[chunks, parity, self._tiles(touched.keys), :, rows] &= ~columns[:, None]
        homes = self._index.find(states.keys >> shifts)
        tile_planes[homes, parity, self._tiles(states.keys), :, states.keys[:, 1] % SIDE] |= (
            self._program.planes_of(states.words)
        )
        reach = self._reach_of(touched, chunks).astype(self._reached.dtype)
        np.bitwise_or.at(self._reached, chunks, reach)
        self._wake_reached(np.unique(chunks))
        # These chunks no longer follow from the generation before, which the other parity holds.
        self._awake[1 - parity, chunks] = self._whole

    def _tiles(self, cells: Cells) -> Int64s:
        """Which tile of its chunk each cell or packed row is."""
        return cells[:, 2] & (1 << int(self._shifts[2])) - 1

    def _reach_of(self, touched: PackedCells, chunks: Integers) -> Int64s:
        """For each packed row, a bit for each direction in which its cells have neighbours."""
        rows, columns, one = touched.keys[:, 1] % SIDE, touched.occupied, np.uint64(1)
        last_column = self._shapes[chunks, WIDTH].astype(np.uint64) - one
        across = columns & one | np.uint64(2) | columns >> last_column << np.uint64(2)
        down = (rows == 0) + 8 + 64 * (rows == self._shapes[chunks, HEIGHT] - 1)
        return np.asarray(across.astype(np.int64) * down)

    def _state_planes(self) -> Words:
        """A view of the present states, indexed by chunk, tile, bit of the state, and row."""
        count = self._index.count
        planes = self._planes[:count, self.generation % 2].reshape(
            count, -1, self._planes_a_tile, SIDE
        )
        return planes[:, :, : self._program.state_bits]

    @staticmethod
    def _occupied(planes: Words) -> Words:
        """The bits of the cells whose state is not 0."""
        return planes[:, :, 0] if planes.shape[2] == 1 else np.bitwise_or.reduce(planes, axis=2)

    def _wake_reached(self, chunks: Integers) -> None:
        """Wake the chunks that these chunks' changes have reached."""
        reach = self._reached[chunks, None] >> np.arange(len(self._directions)) & 1
        self._awake[self.generation % 2, self._links[chunks][reach == 1]] = self._whole

    def _wake_missing_chunks(self) -> None:
        """Create and wake the missing chunks that a change has reached.

        The other missing chunks beside a change that goes on are created too, asleep, so that the
        kernel can run for a chunk's width before it must stop again.
        """
        count = self._index.count
        # A change wakes its own chunk, so the changes of a chunk that is asleep are over.
        self._reached[:count] *= self._awake[self.generation % 2, :count] != 0
        if count >= self._sweep_at:
            self._drop_empty_chunks()
        count = self._index.count
        changed = np.flatnonzero(self._reached > 0)
        missing = np.flatnonzero(self._links.take(changed, axis=0) == MISSING)
        rows, directions = np.divmod(missing, len(self._directions))
        chunks = changed[rows]
        is_reached = self._reached[chunks] >> directions & 1 == 1
        steps = self._directions.take(directions, axis=0)
        places = self._wrapped(self._index.addresses.take(chunks, axis=0) + steps)
        wanted = places[is_reached]
        if (count + len(places)) * self._planes[0].nbytes > self._memory_limit / 8:
            places = wanted[:0]
        elif len(places) <= _FEW_CHUNKS * len(self._directions):
            ahead = self._around(wanted)  # a lone front, which then runs twice as far
            places = np.concatenate([places, ahead[self._may_hold_cells(ahead)]])
        made = self._chunks_at(np.concatenate([wanted, places]))
        self._awake[self.generation % 2, made[: len(wanted)]] = self._whole
        self._awake[self.generation % 2, MISSING] = 0
        self._reached[:] = 0

    def _chunks_at(self, places: Int64s) -> Integers:
        """The chunk at each place, made and linked if need be."""
        chunks = self._index.find(places)
        if chunks.all():
            return chunks
        is_new = chunks == MISSING
        new, numbers = unique_rows(places.compress(is_new, axis=0))
        count = self._index.count + len(new)
        chunk_bytes = 1.25 * (self._planes[0].nbytes + 100)
        check_memory(count * chunk_bytes, self._memory_limit)
        self._planes = with_room(self._planes, count, most=self._memory_limit / chunk_bytes)
        self._links = with_room(self._links, count)
        self._shapes, self._reached = (
            with_room(self._shapes, count),
            with_room(self._reached, count),
        )
        self._awake = with_room(self._awake, count + BLOCK, axis=1)  # read a block at a time
        made = self._index.add(new)
        self._shapes[made] = self._shapes_of(new)
        around = self._around(new)
        links = self._index.find(around)
        links[(links == MISSING) & ~self._may_hold_cells(around)] = WALL
        self._links[made] = links = links.reshape(len(new), -1)
        self._links[links, np.arange(links.shape[1])[::-1]] = made[:, None]
        self._links[:FIRST_CHUNK] = WALL
        chunks[is_new] = made[numbers]
        return chunks

    def _drop_empty_chunks(self) -> None:
        """Free the chunks that are empty and asleep, so that a glider leaves nothing behind.

        The last chunks move into the holes.
        """
        count = self._index.count
        is_awake = self._awake[:, :count].any(axis=0)
        kept = (self._planes[:count].reshape(count, -1).max(axis=1) > 0) | is_awake
        kept[:FIRST_CHUNK] = True
        kept[self._links[:count][self._reached[:count] > 0]] = True
        left = int(kept.sum())
        self._sweep_at = max(64, left * 3 // 2)
        if left == count:
            return
        holes, last = np.flatnonzero(~kept[:left]), left + np.flatnonzero(kept[left:])
        renumbered = np.where(kept, np.arange(count, dtype=np.int32), MISSING)
        renumbered[last] = holes
        places = self._index.addresses[:left].copy()
        places[holes] = self._index.addresses[last]
        self._index = AddressIndex(FIRST_CHUNK)
        self._index.add(places[FIRST_CHUNK:])
        for array in (self._planes, self._links, self._shapes, self._reached, self._awake.T):
            at_once = max(1, _BYTES_MOVED_AT_ONCE // array[0].nbytes)
            for start in range(0, len(holes), at_once):
                array[holes[start : start + at_once]] = array[last[start : start + at_once]]
            array[left:count] = 0
        self._links[:left] = renumbered.take(self._links[:left])

    def _around(self, places: Int64s) -> Int64s:
        """The places in every direction from each of these, in one list."""
        # Each place once for each direction, in one long row, since numpy is slow on short ones.
        around = places.take(np.arange(self._directions.size) % 3, axis=1)
        around += self._directions.ravel()
        return self._wrapped(around.reshape(-1, 3))

    def _wrapped(self, places: Int64s) -> Int64s:
        """Places of chunks, brought round into a torus or a tube."""
        if not isinstance(self._bounds, Torus | Tube):
            return places
        chunks = -(
            -np.array([self._bounds.width, self._bounds.height, self._bounds.depth]) >> self._shifts
        )
        return np.where(chunks, places % chunks.clip(min=1), places)
