"""Which cell has which place in the groups of `layout.py`."""

import numpy as np

from ....tilings import Space, plane_of
from ....tilings.arrays import Box, Cells, Int64s, Integers, in_box, row_keys
from ...bounds import Bounds
from ...stores.packed import PackedCells
from ..address_index import AddressIndex
from ..storage import RoomCheck, with_room
from .grouping_kernel import form_groups, list_members, list_rows, note_places, pack
from .layout import CELL_ROWS, GROUP, SIZE, STATES, UNWIRED, Groups, Numbers

_REGIONS_AT_ONCE = 64
_BYTES_A_GROUP = GROUP * (CELL_ROWS + 6) + 60


class GroupedCells:
    """Gives places to cells, a region at a time, and keeps the groups' arrays.

    A cell's *home* is 64 * row + bit, for its row of 64 addresses as `PackedCells` has them. Going
    by rows keeps the hash table small, and lets the live cells be packed without being listed.
    """

    def __init__(self, tiling: Space, bounds: Bounds | None):
        self._tiling, self._bounds = tiling, bounds
        self._rows = AddressIndex(1)
        self._order = np.zeros(1, np.int64)  # of the rows, as `PackedCells` sorts them
        self._places = np.zeros((1, 64), np.int32)
        self._homes = np.zeros((1, GROUP), np.int32)
        self._regions = np.zeros((1, 3), np.int64)  # of each group
        self._leaders = np.zeros(1, np.int32)  # for each group, the first of its region
        self.count = 1
        self.groups = Groups(
            cells=np.zeros((1, CELL_ROWS, GROUP), np.uint8),
            roles=np.zeros((1, GROUP), np.uint16),
            spans=np.zeros((1, 3), np.uint32),
            flags=np.zeros((3, GROUP), np.uint8),
            populations=np.zeros(2, np.int64),
        )

    @property
    def nbytes(self) -> int:
        return len(self._homes) * _BYTES_A_GROUP + self._places.nbytes + 40 * self._rows.count

    def find(self, cells: Cells) -> Numbers:
        """The place of each cell, or 0 for one that has none yet."""
        rows = self._rows.find(cells >> (6, 0, 0))
        # A lack of memory can leave a row with no places, and the last row of places is empty.
        homes = rows.clip(max=len(self._places) - 1).astype(np.int64) << 6 | cells[:, 0] & 63
        places: Numbers = self._places.reshape(-1)[homes]
        return places

    def add(self, cells: Cells, check_room: RoomCheck) -> Numbers:
        """The place of each cell, made if need be, or 0 for one beyond the bounds."""
        places = self.find(cells)
        new = np.flatnonzero(places == 0)
        if self._bounds is not None and len(new):
            new = new[self._bounds.holds(self._tiling, cells[new])]
        if len(new):
            cells = cells if len(new) == len(cells) else cells[new]
            regions = self._tiling.regions_of(cells)
            for start in range(0, len(regions), _REGIONS_AT_ONCE):
                batch = regions[start : start + _REGIONS_AT_ONCE]
                self._add_regions(batch, len(regions) - start, check_room)
            places[new] = self.find(cells)
        return places

    def groups_in_occupied_regions(self, parity: int) -> int:
        """How many groups share a region with a live cell."""
        is_occupied = self.groups.cells[: self.count, STATES + parity].any(axis=1)
        leaders = self._leaders[: self.count]
        return int(np.isin(leaders, leaders[is_occupied]).sum())

    def unwired_beside(self, groups: Integers) -> Integers:
        """The groups with no pages yet in the regions of these."""
        is_chosen = np.zeros(self.count, bool)
        is_chosen[self._leaders[groups]] = True
        is_unwired = self.groups.flags[UNWIRED, : self.count].view(bool)
        return np.flatnonzero(is_chosen[self._leaders[: self.count]] & is_unwired)

    def members(self, groups: Integers) -> Cells:
        """The cells of some groups, group by group."""
        cells = np.empty((int(self.groups.spans[groups, SIZE].sum()), 3), np.int64)
        list_members(self._homes, self._rows.addresses, groups.astype(np.int64), cells)
        return cells

    def places_in(self, groups: Integers) -> Numbers:
        """The places of the cells of some groups, in the order of `members`."""
        places = groups.astype(np.int32)[:, None] * GROUP + np.arange(GROUP, dtype=np.int32)
        return np.asarray(places[self._homes[groups] > 0])

    def live(self, parity: int, states: int, box: Box | None) -> PackedCells:
        """The live cells, or only those that are centred in a box of the plane."""
        chosen: Integers = np.arange(1, self.count)
        cut = chosen[:0]
        if box is not None:
            plane = plane_of(self._tiling)
            x0, y0, x1, y1 = plane.region_boxes(self._regions[1 : self.count]).T
            is_inside = (x0 >= box[0]) & (y0 >= box[1]) & (x1 <= box[2]) & (y1 <= box[3])
            meets = (x1 >= box[0]) & (y1 >= box[1]) & (x0 <= box[2]) & (y0 <= box[3])
            cut = chosen[meets & ~is_inside]
            cut = cut[self.groups.cells[cut, STATES + parity].any(axis=1)]
            chosen = np.concatenate([cut, chosen[is_inside]])
        values = self.groups.cells[chosen, STATES + parity]
        if box is not None and len(cut):
            outside = self.places_in(cut)[~in_box(plane.centres(self.members(cut)), box)]
            values[np.searchsorted(cut, outside // GROUP), outside % GROUP] = 0
        words = np.zeros((self._rows.count, (states - 1).bit_length()), np.uint64)
        pack(values, chosen.astype(np.int64), self._homes, words)
        keys = self._rows.addresses[: len(words)]
        if len(self._order) < len(keys):
            self._order = np.argsort(row_keys(keys[:, [1, 0, 2]]))
        rows = self._order[np.bitwise_or.reduce(words, axis=1)[self._order] != 0]
        return PackedCells.in_order(keys.take(rows, axis=0), words.take(rows, axis=0))

    def _add_regions(self, regions: Int64s, expected: int, check_room: RoomCheck) -> None:
        """Put the cells of some regions into new groups.

        Room is made for all the `expected` regions at once, which saves copying.
        """
        cells, ends = self._tiling.cells_of(regions)
        if self._bounds is not None:
            inside = self._bounds.holds(self._tiling, cells)
            ends = np.append(0, np.cumsum(inside))[ends]
            cells = cells[inside]
        most = len(cells) // GROUP + ends.size
        if self.count + most > len(self._homes):
            count = (
                self.count
                + most
                + (expected - len(regions)) * (len(cells) // len(regions) // GROUP + 1)
            )
            check_room((count - len(self._homes)) * _BYTES_A_GROUP)
            self._make_room(count)
        keys, runs = np.empty_like(cells), np.empty(len(cells), np.int32)
        rows = self._rows.add(keys[: list_rows(cells, keys, runs)])
        if self._rows.count >= len(self._places):
            check_room((self._rows.count - len(self._places)) * self._places[0].nbytes)
            # In place, since it can be most of a universe's memory. No view of it is ever kept.
            self._places.resize((self._rows.count * 9 // 8 + 64, 64), refcheck=False)
        homes = rows[runs] << 6 | cells[:, 0].astype(np.int32) & 63
        first, spans = self.count, self.groups.spans
        end = form_groups(homes, ends, first, self._homes, self._leaders, spans)
        starts = np.cumsum(spans[first:end, SIZE]) - spans[first:end, SIZE]
        self._regions[first:end] = regions[np.searchsorted(ends[:, -1], starts, "right")]
        self.count = end
        self.groups.flags[UNWIRED, first : self.count] = 1
        note_places(self._homes, first, self.count, self._places.reshape(-1))

    def _make_room(self, count: int) -> None:
        """Grow the arrays to hold so many groups, one by one, so that only one is held twice."""
        self._regions = with_room(self._regions, count)
        self._leaders = with_room(self._leaders, count)
        self.groups = self.groups._replace(cells=with_room(self.groups.cells, count))
        self.groups = self.groups._replace(
            roles=with_room(self.groups.roles, count),
            spans=with_room(self.groups.spans, count),
            flags=with_room(self.groups.flags, len(self._leaders) + GROUP, axis=1),
        )
        self._homes = with_room(self._homes, count)
