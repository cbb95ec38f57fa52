"""Live cells packed 64 to a word: the cell store that engines and file formats work in."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...tilings import Tiling
from ...tilings.arrays import (
    Box,
    Cells,
    Int64s,
    Integers,
    Mask,
    find_rows,
    in_box,
    row_keys,
    unique_rows,
)
from .cell_store import CellStore, Clusters, States, Words, check_listable
from .state_masks import relabelled, state_masks

MOST_HASHED = 1_000_000
"""A store of more cells hashes as its population, which a quadtree can match at no cost."""
_MOST_CELLS_MEASURED = 100_000
_CLUSTERS_AT_ONCE = 500_000


class PackedCells(CellStore):
    """Cells in rows of 64, with a word for each bit of their states.

    Row r stands for the 64 cells (64 * keys[r, 0] + n, keys[r, 1], keys[r, 2]), and bit n of
    words[r, b] is bit b of that cell's state. Rows are sorted by j, then i, then k, and none is
    empty or repeated, so equal maps have equal arrays.
    """

    def __init__(self, keys: Int64s, words: Words):
        """Sort rows that come in any order. Those with one key are joined by OR."""
        used = words.any(axis=1)
        if not used.all():
            keys, words = keys[used], words[used]
        ranks = row_keys(keys[:, [1, 0, 2]])
        if (np.diff(ranks) <= 0).any():
            order = np.argsort(ranks, kind="stable")
            starts = np.flatnonzero(np.diff(ranks[order], prepend=-1))
            keys, words = keys[order[starts]], np.bitwise_or.reduceat(words[order], starts)
        bits = 1 + max(np.flatnonzero(words.any(axis=0)), default=0)
        self.keys: Int64s = np.array(keys, np.int64, order="C")
        self.words: Words = np.array(words[:, :bits], np.uint64, order="C")
        self.keys.flags.writeable = self.words.flags.writeable = False

    @staticmethod
    def in_order(keys: Int64s, words: Words) -> "PackedCells":
        """A store of rows already sorted, distinct and not empty. It keeps the arrays."""
        bits = words.shape[1]
        while bits > 1 and not words[:, bits - 1].any():
            bits -= 1
        packed = PackedCells.__new__(PackedCells)
        packed.keys, packed.words = keys, np.ascontiguousarray(words[:, :bits])
        keys.flags.writeable = packed.words.flags.writeable = False
        return packed

    @staticmethod
    def of(cells: Cells, states: Integers | int = 1) -> "PackedCells":
        """A store of listed cells. One that is listed twice takes the state given last."""
        values = np.broadcast_to(states, len(cells)).astype(np.uint64)
        if len(cells) and values.min() != values.max():
            last = len(cells) - 1 - np.unique(row_keys(cells)[::-1], return_index=True)[1]
            cells, values = cells[last], values[last]
        bits = np.arange(max(1, int(values.max(initial=0)).bit_length()), dtype=np.uint64)
        words = (values[:, None] >> bits & np.uint64(1)) << _places(cells)[:, None]
        return PackedCells(_keys(cells), words)

    @staticmethod
    def joined(parts: Sequence[tuple[Int64s, Words]]) -> "PackedCells":
        """A store of several lots of `bit_rows`, which are joined by OR."""
        bits = max(words.shape[1] for _, words in parts)
        padded = [np.pad(words, ((0, 0), (0, bits - words.shape[1]))) for _, words in parts]
        return PackedCells(np.vstack([keys for keys, _ in parts]), np.vstack(padded))

    @staticmethod
    def from_store(store: CellStore) -> "PackedCells":
        return store if isinstance(store, PackedCells) else PackedCells(*store.bit_rows())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PackedCells):
            return NotImplemented  # a quadtree knows how to compare
        return np.array_equal(self.keys, other.keys) and np.array_equal(self.words, other.words)

    def __hash__(self) -> int:
        if self.population > MOST_HASHED:
            return hash(self.population)
        return hash((self.keys.tobytes(), self.words.tobytes()))

    def __repr__(self) -> str:
        return f"<{self.population} packed cells>"

    @property
    def occupied(self) -> Words:
        """A word for each row, with a bit for every cell whose state is not 0."""
        if self.words.shape[1] == 1:
            return self.words[:, 0]
        occupied: Words = np.bitwise_or.reduce(self.words, axis=1)
        return occupied

    @cached_property
    def population(self) -> int:
        return int(np.bitwise_count(self.occupied).sum())

    @property
    def nbytes(self) -> int:
        return self.keys.nbytes + self.words.nbytes

    def cells(self) -> Cells:
        check_listable(self.population)
        rows, places = self._live_bits()
        cells: Cells = self.keys[rows]
        cells[:, 0] = (cells[:, 0] << 6) + places
        return cells

    def states(self) -> States:
        if self.words.shape[1] == 1:
            return np.ones(self.population, np.uint8)
        rows, places = self._live_bits()
        return _states(self.words, rows, places.astype(np.uint64))

    def states_at(self, cells: "Cells | CellQuery") -> States:
        query = cells if isinstance(cells, CellQuery) else CellQuery.of(cells)
        rows = find_rows(self.keys, query.keys)
        words = np.zeros((len(rows), self.words.shape[1]), np.uint64)
        words[rows >= 0] = self.words[rows[rows >= 0]]
        return _states(words, query.rows, query.places)

    def bit_rows(self) -> tuple[Int64s, Words]:
        return self.keys, self.words

    @property
    def row_count(self) -> int:
        return len(self.keys)

    def _patched(self, cleared: CellStore, added: CellStore) -> "PackedCells":
        kept = self.keys, self.words & ~self._shared_with(cleared)
        return PackedCells.joined([kept, added.bit_rows()])

    def _masked(self, mask: CellStore) -> "PackedCells":
        return PackedCells(self.keys, self.words & self._shared_with(mask))

    def _shared_with(self, other: CellStore) -> Words:
        """For each row, a column of one word: the cells that another store has there."""
        mask = PackedCells.from_store(other)
        # A row that the mask lacks is numbered -1, and so gets the empty word.
        return np.append(mask.occupied, np.uint64(0))[find_rows(mask.keys, self.keys), None]

    @staticmethod
    def _overlaid(stores: Sequence[CellStore]) -> "PackedCells":
        rows = [PackedCells.from_store(store) for store in stores]
        words = np.concatenate([each.occupied for each in rows])[:, None]
        return PackedCells(np.concatenate([each.keys for each in rows]), words)

    def used_states(self) -> list[int]:
        return [state for state, _ in state_masks(self.words.T)]

    def with_states(self, table: States) -> "PackedCells":
        planes = relabelled(self.words.T, table)
        used = planes.any(axis=0)
        if used.all():
            return PackedCells.in_order(self.keys, planes.T)
        return PackedCells.in_order(self.keys.compress(used, 0), planes.compress(used, 1).T)

    def emptied(self) -> "PackedCells":
        return self.rows(slice(0))

    def extent(self, tiling: Tiling) -> Box | None:
        if not self.population:
            return None
        is_small = self.population <= _MOST_CELLS_MEASURED
        return tiling.extent(self.cells() if is_small else self.outermost_cells())

    def within(self, tiling: Tiling, box: Box) -> "PackedCells":
        whole = np.zeros(len(self.keys), bool)
        cut = ~whole
        if tiling.lattice:  # a row is straight, so its ends tell whether the box can cut it
            first, last = np.split(tiling.centres(self.outermost_cells()), 2)
            whole = in_box(first, box) & in_box(last, box)
            low, high = np.minimum(first, last), np.maximum(first, last)
            cut = ~whole & ((high >= box[:2]) & (low <= box[2:])).all(axis=1)
        doubtful = self.rows(cut)
        rows, places = doubtful._live_bits()
        inside = in_box(tiling.centres(doubtful.cells()), box)
        bits = np.uint64(1) << places[inside].astype(np.uint64)
        kept = np.where(whole, ~np.uint64(0), np.uint64(0))
        np.bitwise_or.at(kept, np.flatnonzero(cut)[rows[inside]], bits)
        return PackedCells(self.keys, self.words & kept[:, None])

    def batches(self, size: int) -> Iterator["PackedCells"]:
        totals = np.cumsum(np.bitwise_count(self.occupied), dtype=np.int64)
        starts = np.unique(np.searchsorted(totals, np.arange(0, self.population, size))).tolist()
        for start, end in zip(starts, [*starts[1:], None], strict=False):
            yield self.rows(slice(start, end))

    def clusters(self, tiling: Tiling, width: float) -> Iterator[Clusters]:
        """The live cells in groups: a row each if rows are short enough, or else a cell each."""
        if tiling.lattice and 64 * np.linalg.norm(tiling.lattice.vectors[0]) <= width:
            for start in range(0, len(self.keys), _CLUSTERS_AT_ONCE):
                batch = self.rows(slice(start, start + _CLUSTERS_AT_ONCE))
                cells = batch.outermost_cells()[len(batch.keys) :]
                states = _states(batch.words, np.arange(len(cells)), _places(cells))
                yield Clusters(cells, states, np.bitwise_count(batch.occupied))
        else:
            for batch in self.batches(_CLUSTERS_AT_ONCE):
                yield Clusters(batch.cells(), batch.states(), np.ones(batch.population, np.uint8))

    def outermost_cells(self) -> Cells:
        """The first live cell of every row, followed by the last of every row."""
        occupied = self.occupied
        one = np.uint64(1)
        smeared = occupied.copy()
        for shift in (1, 2, 4, 8, 16, 32):
            smeared |= smeared >> np.uint64(shift)
        places = np.bitwise_count([~occupied & (occupied - one), smeared >> one]).ravel()
        cells = np.concatenate([self.keys, self.keys])
        cells[:, 0] = (cells[:, 0] << 6) + places
        return cells

    def rows(self, chosen: slice | Mask) -> "PackedCells":
        """A store of only the chosen rows."""
        return PackedCells(self.keys[chosen], self.words[chosen])

    def _live_bits(self) -> tuple[Integers, Integers]:
        """For each live cell, its row and its place in that row's word."""
        octets = self.occupied.astype("<u8").view(np.uint8)
        busy = np.flatnonzero(octets)
        bits = np.flatnonzero(np.unpackbits(octets[busy], bitorder="little").view(bool))
        places = busy[bits >> 3] * 8 + (bits & 7)
        return places >> 6, places & 63


class CellQuery(NamedTuple):
    """Some cells, made ready for being looked up many times."""

    keys: Int64s
    rows: Integers
    """Each cell's index into `keys`."""
    places: Words

    @classmethod
    def of(cls, cells: Cells) -> "CellQuery":
        keys, rows = unique_rows(_keys(cells))
        return cls(keys, rows, _places(cells))


def _states(words: Words, rows: Integers, places: Words) -> States:
    """The states of the cells at these rows and places of packed words."""
    states = np.zeros(len(rows), np.uint8)
    for bit, plane in enumerate(words.T):
        states |= (plane[rows] >> places & np.uint64(1)).astype(np.uint8) << bit
    return states


def _keys(cells: Cells) -> Int64s:
    """The key of the row of 64 that holds each cell."""
    keys = cells.copy()
    keys[:, 0] >>= 6
    return keys


def _places(cells: Cells) -> Words:
    """Each cell's place in its row of 64."""
    return (cells[:, 0] & 63).astype(np.uint64)
