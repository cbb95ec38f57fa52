"""Remembering where tiles lie, on a tiling that takes long to work it out."""

import numpy as np
from numpy.typing import NDArray

from ....core.engines.address_index import AddressIndex
from ....core.engines.storage import with_room
from ....core.stores.cell_store import Words
from ....core.stores.packed import PackedCells
from ....tilings import Tiling
from ....tilings.arrays import Integers, Points
from ....tilings.compiled import kernel
from ..colours.palette import Colours
from .dots import Dots, lowest_bit, occupied_at, put_cells, state_at

Kinds = NDArray[np.uint8]
_ROWS_ALWAYS_KEPT = 50_000
"""How many rows may be remembered however few are in view. They take about 30 MB."""


class TilePlaces:
    """The centres and kinds of the cells that have been drawn, by packed row."""

    def __init__(self, tiling: Tiling):
        self.tiling = tiling
        self._forget()

    def _forget(self) -> None:
        self._index = AddressIndex(1)
        self._known = np.zeros(8, np.uint64)
        self._anchors = np.zeros((8, 2))
        """A centre in each row. Offsets from it are small, so short floats hold them."""
        self._offsets = np.zeros((8, 64, 2), np.float32)
        self._kinds = np.zeros((8, 64), np.uint8)

    def count_cells(
        self,
        dots: Dots,
        packed: PackedCells,
        scale: float,
        origin: Points,
        colour_table: Colours,
        side: float,
    ) -> None:
        """Add cells to the dots, at centre × scale + origin. Colours go by kind and state."""
        if self._index.count > max(_ROWS_ALWAYS_KEPT, 3 * len(packed.keys)):
            self._forget()
        rows = self._rows_of(packed)
        self._measure(packed, rows)
        anchors = self._anchors.take(rows, axis=0) * scale + origin
        offsets, kinds = self._offsets, self._kinds
        _count(dots, packed.words, rows, anchors, scale, offsets, kinds, colour_table, side)

    def _rows_of(self, packed: PackedCells) -> Integers:
        """The number under which each packed row is remembered. New rows are added."""
        rows = self._index.find(packed.keys).astype(np.int64)
        if not rows.all():
            new = packed.rows(rows == 0)
            rows[rows == 0] = made = self._index.add(new.keys)
            count = self._index.count
            self._known, self._kinds = with_room(self._known, count), with_room(self._kinds, count)
            self._anchors = with_room(self._anchors, count)
            self._offsets = with_room(self._offsets, count)
            self._anchors[made] = self.tiling.centres(new.outermost_cells()[: len(made)])
        return rows

    def _measure(self, packed: PackedCells, rows: Integers) -> None:
        """Work out the centres and kinds of the live cells that are not yet known."""
        missing = packed.occupied & ~self._known[rows]
        chosen = np.flatnonzero(missing)
        if not len(chosen):
            return
        missing, rows = missing[chosen], rows[chosen]
        cells = PackedCells.in_order(packed.keys[chosen], missing[:, None]).cells()
        homes, bits = np.repeat(rows, np.bitwise_count(missing)), cells[:, 0] & 63
        self._offsets[homes, bits] = self.tiling.centres(cells) - self._anchors[homes]
        self._kinds[homes, bits] = self.tiling.kind_indices(cells)
        self._known[rows] |= missing


@kernel
def _count(
    dots: Dots,
    words: Words,
    rows: Integers,
    anchors: Points,
    scale: float,
    offsets: NDArray[np.float32],
    kinds: Kinds,
    colour_table: Colours,
    side: float,
) -> None:
    """Add each live cell to the dots, at its row's anchor plus its own remembered offset."""
    for n in range(len(words)):
        word, row = occupied_at(words, n), np.uint64(rows[n])
        while word:
            place = lowest_bit(word)
            bit, state = np.uint64(place), np.uint64(state_at(words, n, place))
            x = anchors[n, 0] + offsets[row, bit, 0] * scale
            y = anchors[n, 1] + offsets[row, bit, 1] * scale
            colour = colour_table[kinds[row, bit], state]
            put_cells(dots, x, y, 1, int(np.int64(colour)), side)
            word &= word - np.uint64(1)
