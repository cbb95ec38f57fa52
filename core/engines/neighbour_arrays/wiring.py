"""Turning a table of neighbours into the pages of `layout.py`."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....tilings.arrays import Int64s, Integers
from ....tilings.compiled import inlined, kernel
from ..lanes import load, repeat, store
from ..storage import RoomCheck, with_room
from .layout import (
    END_PAGE,
    FIRST_PAGE,
    GROUP,
    LINKS,
    NOBODY,
    RIM,
    RING,
    SIZE,
    TABLE_STARTS,
    UNWIRED,
    Groups,
    Numbers,
    RuleArrays,
    Wiring,
)

_UNSEEN, _NO_ROOM = -1, -1
_PAGE = 2 * GROUP
_BYTES_A_PAGE = 20 * LINKS + 4
"""Its sources, masks and row start."""
_NOBODIES = NOBODY * 0x0101010101010101


class Neighbours(NamedTuple):
    """The neighbours of some groups' cells. Those cells come first, then others beside them."""

    table: Numbers
    """The numbers of each cell's neighbours, as in `Surroundings.neighbours`."""
    places: Numbers
    """The place of each cell. A spare last entry of 0 serves the table's padding."""
    roles: NDArray[np.uint16]


class _Scratch(NamedTuple):
    """Room to wire one group. A neighbour's *spot* is 128 times its page, plus its index."""

    spots: Numbers
    """The spot of each of the table's cells."""
    ring: Numbers
    """For each cell of the ring, its row in the table and its link."""
    rims: Int64s
    """For each spot, a mask of the lanes that have it as a neighbour."""
    depths: Numbers
    """For each page and lane, how many rows it has filled."""


def no_wiring() -> Wiring:
    """A `Wiring` with no pages yet."""
    return Wiring(
        sources=np.zeros((1, LINKS), np.uint32),
        masks=np.zeros((1, 2, LINKS), np.int64),
        row_starts=np.zeros(1, np.uint32),
        indices=np.zeros((0, GROUP), np.uint8),
        page_count=np.zeros(1, np.int64),
    )


def bytes_taken(wiring: Wiring) -> int:
    """The wiring's memory. The system gives none to spare `indices` until they are written."""
    return len(wiring.masks) * _BYTES_A_PAGE + int(wiring.row_starts[wiring.page_count[0]]) * GROUP


def with_more_pages(
    wiring: Wiring, more: int, slots: int, check_room: RoomCheck, memory_limit: int
) -> Wiring:
    """The wiring, with its arrays grown to hold so many more pages."""
    pages = int(wiring.page_count[0]) + more + 1
    rows = int(wiring.row_starts[wiring.page_count[0]]) + more * (slots + 1)
    check_room(max(0, pages - len(wiring.masks)) * _BYTES_A_PAGE + more * (slots + 1) * GROUP)
    return wiring._replace(
        sources=with_room(wiring.sources, pages),
        masks=with_room(wiring.masks, pages),
        row_starts=with_room(wiring.row_starts, pages),
        indices=with_room(wiring.indices, rows, most=memory_limit / GROUP),
    )


def wire(
    groups: Groups, wiring: Wiring, rule: RuleArrays, chosen: Integers, neighbours: Neighbours
) -> bool:
    """Give pages to the chosen groups that have none yet. Returns whether there was room."""
    most = GROUP * neighbours.table.shape[1]
    pages = most // LINKS + 1
    scratch = _Scratch(
        np.full(len(neighbours.places), _UNSEEN, np.int32),
        np.empty((most, 2), np.int32),
        np.empty(pages * _PAGE, np.int64),
        np.empty((pages, GROUP), np.int32),
    )
    return _wire(groups, wiring, rule, chosen.astype(np.int64), neighbours, scratch)


@inlined
def _open_page(wiring: Wiring, page: int, top: int, slots: int, scratch: _Scratch) -> bool:
    """Clear a group's page, whose rows begin at `top`. Returns whether there is room for it."""
    number = wiring.page_count[0] + page
    if number + 1 >= len(wiring.masks) or top + slots >= len(wiring.indices):
        return False
    for link in range(LINKS):
        wiring.sources[number, link] = 0
        wiring.masks[number, RING, link] = wiring.masks[number, RIM, link] = 0
    store(wiring.indices, top * GROUP, repeat(0))
    for row in range(top + 1, top + 1 + slots):
        store(wiring.indices, row * GROUP, repeat(_NOBODIES))
    for lane in range(GROUP):
        scratch.depths[page, lane] = scratch.rims[page * _PAGE + GROUP + lane] = 0
    return True


@inlined
def _link_to(wiring: Wiring, page: int, source: int) -> int:
    """The page's link to a group, or else its first free one, or else LINKS."""
    found = LINKS
    for link in range(LINKS - 1, -1, -1):
        known = wiring.sources[page, link]
        found = link if (known == source) | (known == 0) else found
    return found


@inlined
def _fill_pages(
    wiring: Wiring,
    neighbours: Neighbours,
    first: int,
    size: int,
    keeps_slots: bool,
    scratch: _Scratch,
) -> int:
    """Fill pages for the cells from row `first` of the table, each with a row for every slot.

    Unless slots must be kept, neighbours move up to fill the gaps. Returns the number of pages.
    """
    table, spots, slots = neighbours.table, scratch.spots, neighbours.table.shape[1]
    base = wiring.page_count[0]
    top, last, filled, count = int(np.int64(wiring.row_starts[base])), 0, 0, 0
    if not _open_page(wiring, 0, top, slots, scratch):
        return _NO_ROOM
    for lane in range(size):
        spots[first + lane] = lane
    for lane in range(size):
        for slot in range(slots):
            cell = table[first + lane, slot]
            if spots[cell] == _UNSEEN:
                source, spots[cell] = neighbours.places[cell] >> 6, NOBODY
                if source:
                    link = _link_to(wiring, base + last, source)
                    if link == LINKS or GROUP + filled == NOBODY:
                        last, link, filled = last + 1, 0, 0
                        if not _open_page(wiring, last, top + last * (slots + 1), slots, scratch):
                            return _NO_ROOM
                    wiring.sources[base + last, link] = source
                    wiring.masks[base + last, RING, link] |= 1 << filled
                    wiring.indices[top + last * (slots + 1), filled] = neighbours.places[cell] & 63
                    spots[cell] = last * _PAGE + GROUP + filled
                    scratch.ring[count, 0], scratch.ring[count, 1] = cell, link
                    count, filled = count + 1, filled + 1
            spot = np.int64(np.uint32(spots[cell]))
            page = spot >> 7
            row = slot if keeps_slots else scratch.depths[page, lane]
            wiring.indices[np.uint64(top + page * (slots + 1) + 1 + row), lane] = spot & NOBODY
            scratch.depths[page, lane] = row + (spot != NOBODY)
            scratch.rims[spot] |= 1 << lane
    for n in range(count):
        cell, link = scratch.ring[n, 0], scratch.ring[n, 1]
        wiring.masks[base + (spots[cell] >> 7), RIM, link] |= scratch.rims[spots[cell]]
        spots[cell] = _UNSEEN
    for lane in range(size):
        spots[first + lane] = _UNSEEN
    return last + 1


@inlined
def _close_pages(wiring: Wiring, pages: int, slots: int, scratch: _Scratch) -> None:
    """Drop the rows that no lane has reached, and count the pages in."""
    base = wiring.page_count[0]
    top = end = np.int64(wiring.row_starts[base])
    for page in range(pages):
        depth = 0
        for lane in range(GROUP):
            depth = max(depth, scratch.depths[page, lane])
        for row in range(depth + 1):
            indices = load(wiring.indices, (top + page * (slots + 1) + row) * GROUP)
            store(wiring.indices, (end + row) * GROUP, indices)
        end += depth + 1
        wiring.row_starts[base + page + 1] = end
    wiring.page_count[0] += pages


@kernel
def _wire(
    groups: Groups,
    wiring: Wiring,
    rule: RuleArrays,
    chosen: Int64s,
    neighbours: Neighbours,
    scratch: _Scratch,
) -> bool:
    """The kernel of `wire`, which gives pages to groups. Returns whether there was room for all."""
    first = 0
    for group in chosen:
        size = int(np.int64(groups.spans[group, SIZE]))
        if groups.flags[UNWIRED, group]:
            pages = _fill_pages(wiring, neighbours, first, size, not rule.has_byte_sums, scratch)
            if pages == _NO_ROOM:
                return False
            groups.spans[group, FIRST_PAGE] = wiring.page_count[0]
            _close_pages(wiring, pages, neighbours.table.shape[1], scratch)
            groups.spans[group, END_PAGE] = wiring.page_count[0]
            for lane in range(size):
                role = groups.roles[group, lane] = neighbours.roles[first + lane]
                groups.cells[group, TABLE_STARTS, lane] = rule.table_starts[role]
            groups.flags[UNWIRED, group] = 0
        first += size
    return True
