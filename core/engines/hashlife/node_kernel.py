"""Kernels that keep one copy of each node and leaf, and find it by its contents.

    fields[node]   NW NE SW SE | full result | short result | the short result's step | spare
    rows[leaf]     for each bit plane, 16 rows of 16 bits
    slots          a hash table: a row's number, under the top bits of its hash; or 0

Nodes are numbered up from 1 and leaves down from -1, and 0 is empty space of any size. Nothing
ever moves, so a tree can be read while garbage is being collected.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....tilings.compiled import inlined, kernel
from ...stores.cell_store import Words
from ..lanes import prefetch

Numbers = NDArray[np.int32]
NW, NE, SW, SE, FULL_RESULT, SHORT_RESULT, SHORT_STEP = range(7)
UNKNOWN = -(2**31)
NODE_WORDS, KEY_WORDS = 4, 2
NEXT, FREE = range(2)
_AHEAD = 32
"""`fill_slots` prefetches a slot so many rows early, if the key is quick to hash twice."""
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_HALF, _LOW_HALF = np.uint64(32), np.uint64(2**32 - 1)


class Pool(NamedTuple):
    """A table of nodes, or of leaves, with its hash table. Its length is a power of two."""

    rows: Words
    slots: NDArray[np.uint32]
    is_used: NDArray[np.uint8]
    counts: NDArray[np.int64]
    """NEXT is the row at which to look for a free one, and FREE is how many are left."""


class Tables(NamedTuple):
    """The pools of nodes and of leaves."""

    nodes: Pool
    fields: Numbers
    """The nodes' rows, as 32-bit numbers."""
    leaves: Pool


@inlined
def _mixed(code: np.uint64, word: np.uint64) -> np.uint64:
    """A hash with one more word mixed into it."""
    code = (code ^ word) * _MIXER
    return code ^ code >> _HALF


@inlined
def _place(pool: Pool, code: np.uint64) -> tuple[np.uint64, np.uint64]:
    """The first slot to try for a hash, and the tag that is kept there beside the number."""
    code *= _MIXER
    return code >> _HALF & np.uint64(len(pool.slots) - 1), code & _LOW_HALF & ~_number_bits(pool)


@inlined
def _number_bits(pool: Pool) -> np.uint64:
    """The mask of the bits of a slot that hold a row's number."""
    return np.uint64(len(pool.rows) - 1)


@inlined
def _next_slot(pool: Pool, slot: np.uint64) -> np.uint64:
    return slot + np.uint64(1) & np.uint64(len(pool.slots) - 1)


@inlined
def _take_row(pool: Pool, slot: np.uint64, tag: np.uint64) -> np.uint64:
    """Take the next free row, enter it in a slot, and return its number."""
    number = np.uint64(pool.counts[NEXT])
    while pool.is_used[number]:
        number += np.uint64(1)
    pool.is_used[number], pool.counts[NEXT], pool.slots[slot] = 1, number, tag | number
    pool.counts[FREE] -= 1
    return number


@inlined
def _pair(west: int, east: int) -> np.uint64:
    return np.uint64(np.uint32(west)) | np.uint64(np.uint32(east)) << _HALF


@inlined
def expect(tables: Tables, nw: int, ne: int, sw: int, se: int) -> None:
    """Fetch what a `join` will read, so that several joins wait for memory at the same time."""
    pool = tables.nodes
    slot, _ = _place(pool, _mixed(_mixed(np.uint64(0), _pair(nw, ne)), _pair(sw, se)))
    prefetch(pool.rows, (pool.slots[slot] & _number_bits(pool)) * np.uint64(NODE_WORDS))


@inlined
def join(tables: Tables, nw: int, ne: int, sw: int, se: int) -> int:
    """The node with these quarters, made if need be. The caller sees that there is room."""
    if not (nw | ne | sw | se):
        return 0
    pool = tables.nodes
    north, south = _pair(nw, ne), _pair(sw, se)
    slot, tag = _place(pool, _mixed(_mixed(np.uint64(0), north), south))
    while pool.slots[slot]:
        number = np.uint64(pool.slots[slot]) ^ tag
        if number <= _number_bits(pool):  # noqa: SIM102 - the tag spares a look at the row
            if pool.rows[number, 0] == north and pool.rows[number, 1] == south:
                return int(np.int64(number))
        slot = _next_slot(pool, slot)
    number = _take_row(pool, slot, tag)
    pool.rows[number, 0], pool.rows[number, 1] = north, south
    tables.fields[number, FULL_RESULT], tables.fields[number, SHORT_STEP] = UNKNOWN, 0
    if (nw | ne | sw | se) > 0:  # a new node is about to be opened, and its quarters read
        for quarter in (north & _LOW_HALF, north >> _HALF, south & _LOW_HALF, south >> _HALF):
            prefetch(pool.rows, quarter * np.uint64(NODE_WORDS))
    return int(np.int64(number))


@inlined
def leaf_of(pool: Pool, words: Words) -> int:
    """The leaf with these cells, made if need be."""
    code = anything = np.uint64(0)
    for word in words:
        code, anything = _mixed(code, word), anything | word
    if not anything:
        return 0
    slot, tag = _place(pool, code)
    while pool.slots[slot]:
        number = np.uint64(pool.slots[slot]) ^ tag
        if number <= _number_bits(pool):
            differences = np.uint64(0)
            for n in range(len(words)):
                differences |= pool.rows[number, n] ^ words[n]
            if not differences:
                return -int(np.int64(number))
        slot = _next_slot(pool, slot)
    number = _take_row(pool, slot, tag)
    for n in range(len(words)):
        pool.rows[number, n] = words[n]
    return -int(np.int64(number))


@kernel
def add_leaves(pool: Pool, leaves: Words, numbers: Numbers) -> None:
    """Find or make each leaf, and write its number to `numbers`."""
    for n in range(len(leaves)):
        numbers[n] = leaf_of(pool, leaves[n])


@kernel
def add_nodes(tables: Tables, quarters: Numbers, numbers: Numbers) -> None:
    """Find or make the node with each row of quarters, and write its number to `numbers`."""
    for n in range(len(quarters)):
        numbers[n] = join(
            tables, quarters[n, NW], quarters[n, NE], quarters[n, SW], quarters[n, SE]
        )


@kernel
def mark(tables: Tables, waiting: Numbers, count: int, keeps_results: bool, budget: int) -> int:
    """Mark as in use all that the first `count` waiting nodes hold. Returns how many still wait."""
    while count and budget:
        count, budget = count - 1, budget - 1
        node = waiting[count]
        for field in range(FULL_RESULT + keeps_results):
            part = tables.fields[node, field]
            if UNKNOWN < part < 0:
                tables.leaves.is_used[-part] = 1
            elif part > 0 and not tables.nodes.is_used[part]:
                tables.nodes.is_used[part] = 1
                waiting[count] = part
                count += 1
    return count


@kernel
def forget_results(tables: Tables, first: int, stop: int) -> None:
    """Make a range of nodes forget the results that were not marked, and so will be overwritten."""
    for node in range(first, stop):
        if tables.nodes.is_used[node]:
            if not _is_marked(tables, tables.fields[node, FULL_RESULT]):
                tables.fields[node, FULL_RESULT] = UNKNOWN
            if tables.fields[node, SHORT_STEP] and not _is_marked(
                tables, tables.fields[node, SHORT_RESULT]
            ):
                tables.fields[node, SHORT_STEP] = 0


@inlined
def _is_marked(tables: Tables, part: int) -> bool:
    """Whether a node or a leaf has been marked as in use."""
    if part == UNKNOWN:
        return False
    return bool(tables.leaves.is_used[-part] if part < 0 else tables.nodes.is_used[part])


@inlined
def _place_of_row(pool: Pool, number: int, key_words: int) -> tuple[np.uint64, np.uint64]:
    """A row's slot and tag in the hash table, from its first so many words."""
    code = np.uint64(0)
    for n in range(key_words):
        code = _mixed(code, pool.rows[number, n])
    return _place(pool, code)


@kernel
def fill_slots(pool: Pool, key_words: int, first: int, stop: int) -> None:
    """Enter the used rows of a range in the hash table, by their first so many words."""
    for number in range(first, stop):
        if key_words == KEY_WORDS and number + _AHEAD < stop:
            prefetch(pool.slots, _place_of_row(pool, number + _AHEAD, KEY_WORDS)[0])
        if pool.is_used[number]:
            slot, tag = _place_of_row(pool, number, key_words)
            while pool.slots[slot]:
                slot = _next_slot(pool, slot)
            pool.slots[slot] = tag | np.uint64(number)
            pool.counts[FREE] -= 1
