"""The table that spells out stems, which stand for the beginnings of long paths.

    rows     for each stem: itself, where the row of the stem before it starts, and the digits
    slots    a hash table of where each stem's row starts. 0, the root's row, marks an empty slot

No stem is ever dropped, since any plain array of cells may name it: in undo, on the clipboard or in
a user's script. In these arrays each takes some 40 bytes, a quarter of what it would in a
dictionary, and about a hundredth of what the engine needs to fly a ship that far.
"""

import hashlib
import struct
import threading
from array import array
from collections.abc import Iterator
from typing import TypeAlias

Link: TypeAlias = tuple[int, int]
"""What a stem stands for: a shorter stem, and the digits of one more stride."""
ROOT_STEM = -1
STEM_COUNT = 2**59
_ROW = 3


class Stems:
    """The stems that this process has met on one tiling. Threads can share it."""

    def __init__(self) -> None:
        self._rows, self._slots = array("q", [ROOT_STEM, 0, 0]), array("I", [0]) * 64
        self._lock = threading.Lock()

    def __contains__(self, stem: int) -> bool:
        return stem == ROOT_STEM or bool(self._row_of(stem))

    def after(self, link: Link) -> int:
        """The stem that is one stride longer than a known one. It is the same in every process."""
        digest = hashlib.blake2b(struct.pack("<qq", *link), digest_size=8).digest()
        stem, rows = ROOT_STEM - 1 - int.from_bytes(digest, "little") % STEM_COUNT, self._rows
        with self._lock:
            while row := self._row_of(stem):
                if (rows[rows[row + 1]], rows[row + 2]) == link:
                    return stem
                stem -= 1  # two hashes agree
            rows.extend(array("q", (stem, self._row_of(link[0]), link[1])))
            slots, first = self._slots, len(rows) - _ROW
            if 2 * len(rows) > _ROW * len(slots):  # others may be reading, so fill a new table
                slots, first = array("I", [0]) * (2 * len(slots)), _ROW
            for row in range(first, len(rows), _ROW):
                slots[self._slot_of(rows[row], slots)] = row
            self._slots = slots
        return stem

    def way_back(self, stem: int) -> Iterator[tuple[int, Link]]:
        """A stem and each shorter one but the root's, with their links."""
        rows, row = self._rows, self._row_of(stem)
        if not row and stem != ROOT_STEM:
            raise KeyError(stem)
        while row:
            shorter = rows[row + 1]
            yield rows[row], (rows[shorter], rows[row + 2])
            row = shorter

    def _row_of(self, stem: int) -> int:
        slots = self._slots
        row = slots[self._slot_of(stem, slots)]
        return row if self._rows[row] == stem else 0  # another thread may just have filled the slot

    def _slot_of(self, stem: int, slots: "array[int]") -> int:
        """The slot that has a stem, or the empty one that would."""
        slot = stem % len(slots)
        while (row := slots[slot]) and self._rows[row] != stem:
            slot = (slot + 1) % len(slots)
        return slot
