"""The tables of nodes and leaves: growing them, collecting their garbage, and trees in and out."""

from collections.abc import Iterator

import numpy as np

from ....tilings.arrays import Integers
from ...stores.quadtree.nodes import LEAF, Leaves, Nodes, gathered
from ..storage import aligned_zeros, check_memory
from .node_kernel import (
    FREE,
    KEY_WORDS,
    NEXT,
    NODE_WORDS,
    Numbers,
    Pool,
    Tables,
    add_leaves,
    add_nodes,
    fill_slots,
    forget_results,
    mark,
)
from .small_leaves import SMALL_WORDS, cut_up, put_together

_FEWEST_ROWS, _FIRST_ROWS, _MOST_ROWS = 2**7, 2**16, 2**29
_QUADRUPLED_BELOW = 2**22
_ROWS_A_SLICE = 2**17
"""A few milliseconds of any one chore."""
_TOO_FULL = 0.75
"""A table that is fuller than this after a collection would only be collected again and again."""
_ALWAYS_ALLOWED, _MANY_STEPS = 32 * 2**20, 500
"""Tables above so many bytes that took so many steps to fill are collected rather than grown."""


def _pool(length: int, words: int) -> Pool:
    """An empty pool with so many rows of so many words."""
    is_used = np.zeros(length, np.uint8)
    is_used[0] = 1
    rows = aligned_zeros((length, words), np.uint64)
    return Pool(rows, np.zeros(2 * length, np.uint32), is_used, np.array([1, length - 1]))


def _row_bytes(words: int) -> int:
    """The memory that a row of so many words takes, with its slots and its flag."""
    return 8 * words + 9


class Memory:
    """HashLife's tables of nodes and leaves, kept within a limit on their bytes.

    They grow rather than have their garbage collected, since a node that nothing holds may still
    have a result that is wanted again. But tables that take many steps to fill are large enough:
    a run that is watched leaves a little garbage at every step, for as long as it goes on. If the
    lost results were wanted, the tables fill quickly the next time, and then they grow.
    """

    def __init__(self, tiles: int, planes_a_tile: int, depth: int, limit: int):
        """`depth` is the levels that the tables' trees have below a quadtree's leaves."""
        self._depth = depth
        self._leaf_shape, self._limit = (tiles, planes_a_tile, LEAF), limit
        words = SMALL_WORDS if depth else tiles * planes_a_tile * LEAF // 4
        length = _FIRST_ROWS
        while length > _FEWEST_ROWS and length * _row_bytes(words + NODE_WORDS) > limit / 8:
            length //= 2
        leaves = max(length >> depth, _FEWEST_ROWS)
        self._set([_pool(length, NODE_WORDS), _pool(leaves, words)])
        self.collections = 0
        self.steps = 0
        """The steps that have been finished since room was last made."""

    def _set(self, pools: list[Pool]) -> None:
        self._pools = pools
        self.tables = Tables(pools[0], pools[0].rows.view(np.int32), pools[1])

    @property
    def nbytes(self) -> int:
        return sum(len(pool.rows) * _row_bytes(pool.rows.shape[1]) for pool in self._pools)

    def has_room(self, nodes: int, leaves: int) -> bool:
        return bool(self._pools[0].counts[FREE] >= nodes and self._pools[1].counts[FREE] >= leaves)

    def make_room(self, nodes: int, leaves: int, kept: Integers) -> Iterator[bool]:
        """Grow or collect until so many more nodes and leaves fit, sparing all that `kept` hold.

        It yields every few milliseconds. Until it ends, trees may be read but not made.
        """
        is_ample, self.steps = self.steps >= _MANY_STEPS and self.nbytes > _ALWAYS_ALLOWED, 0
        for collects, keeps_results in ((False, False), (True, True), (True, False))[is_ample:]:
            if collects:
                yield from self._collect(kept, keeps_results)
            for n, wanted in enumerate((nodes, leaves)):
                while self._lacks(n, wanted, collects) and (length := self._greater_length(n)):
                    yield from self._grow(n, length)
            if not (self._lacks(0, nodes, collects) or self._lacks(1, leaves, collects)):
                return
        self.give_up()

    def give_up(self) -> None:
        """Raise the error that says that the memory limit has been reached."""
        check_memory(np.inf, self._limit)

    def _lacks(self, n: int, wanted: int, was_collected: bool) -> bool:
        """Whether pool n has too few free rows, or is still too full after a collection."""
        pool = self._pools[n]
        spare = (1 - _TOO_FULL) * len(pool.rows) if was_collected else 0
        return bool(pool.counts[FREE] < max(wanted, spare))

    def _greater_length(self, n: int) -> int:
        """The length to which pool n may grow, or 0 if it may not.

        While a table is copied, the old one must fit within the limit too.
        """
        length, words = self._pools[n].rows.shape
        for greater in (4 * length, 2 * length)[length >= _QUADRUPLED_BELOW :]:
            added = greater * _row_bytes(words)
            # Neither table may take the room that the other will need.
            if greater <= _MOST_ROWS and added <= min(self._limit - self.nbytes, 0.4 * self._limit):
                return int(greater)
        return 0

    def _grow(self, n: int, length: int) -> Iterator[bool]:
        """Copy pool n into a longer one, yielding every few milliseconds."""
        old = self._pools[n]
        new = _pool(length, old.rows.shape[1])
        for part in _slices(len(old.rows)):
            new.rows[part], new.is_used[part] = old.rows[part], old.is_used[part]
            yield True
        self._set([new if pool is old else pool for pool in self._pools])
        yield from self._index(n, len(old.rows))

    def _collect(self, kept: Integers, keeps_results: bool) -> Iterator[bool]:
        """Free all that the `kept` nodes do not hold, yielding every few milliseconds."""
        self.collections += 1
        nodes, leaves = self._pools
        nodes.is_used[1:] = leaves.is_used[1:] = 0
        tops = np.unique(kept[kept > 0])
        nodes.is_used[tops] = leaves.is_used[-kept[kept < 0]] = 1
        waiting, count = np.empty(len(nodes.rows), np.int32), len(tops)
        waiting[:count] = tops
        while count := mark(self.tables, waiting, count, keeps_results, _ROWS_A_SLICE // 4):
            yield True
        for part in _slices(len(nodes.rows)):
            forget_results(self.tables, part.start, part.stop)
            yield True
        for n, pool in enumerate(self._pools):
            yield from self._index(n, len(pool.rows))

    def _index(self, n: int, stop: int) -> Iterator[bool]:
        """Rebuild pool n's hash table from its rows up to `stop`, yielding now and then."""
        pool = self._pools[n]
        # New slots are cleared too: a page that is read before it is written faults twice.
        for slots in np.array_split(pool.slots, 1 + len(pool.rows) // (4 * _ROWS_A_SLICE)):
            slots[:] = 0
            yield True
        pool.counts[[NEXT, FREE]] = 1, len(pool.rows) - 1
        for part in _slices(stop):
            fill_slots(pool, pool.rows.shape[1] if n else KEY_WORDS, part.start, part.stop)
            yield True

    def added(self, nodes: Nodes, kept: Integers) -> int:
        """Enter a tree whose leaves have every plane, and return its root."""
        numbers: Numbers = np.zeros(len(nodes.leaves), np.int32)
        # Most small leaves are alike, so room for all at once would be far too much.
        at_once = len(self._pools[1].rows) // 64 if self._depth else len(numbers)
        for at in range(0, len(numbers), at_once):
            part = slice(at, at + at_once)
            numbers[part] = self._added_leaves(nodes.leaves[part], kept, numbers[:at])
        self._reserve(sum(map(len, nodes.levels)), 0, kept, numbers)
        for level in nodes.levels:
            numbers = self._added_nodes(numbers[level])
        return int(numbers[1])

    def _reserve(self, nodes: int, leaves: int, *kept: Integers) -> None:
        """Make room at once, if there is too little."""
        if not self.has_room(nodes, leaves):
            for _ in self.make_room(nodes, leaves, np.concatenate(kept)):
                pass

    def _added_leaves(self, leaves: Leaves, *kept: Integers) -> Numbers:
        """Enter some of a quadtree's leaves, and return the number that stands for each."""
        if self._depth:
            words = cut_up(leaves)
        else:
            words = np.ascontiguousarray(leaves).reshape(len(leaves), -1).view(np.uint64)
        self._reserve((len(words) - len(leaves)) // 3, len(words), *kept)
        numbers: Numbers = np.empty(len(words), np.int32)
        add_leaves(self.tables.leaves, words, numbers)
        for _ in range(self._depth):
            numbers = self._added_nodes(numbers.reshape(-1, 4))
        return numbers

    def _added_nodes(self, quarters: Numbers) -> Numbers:
        numbers: Numbers = np.empty(len(quarters), np.int32)
        add_nodes(self.tables, quarters, numbers)
        return numbers

    def copied(self, tops: Integers, height: int) -> tuple[Nodes, Integers]:
        """Copy out all that some nodes of one height hold, and give their numbers in the copy."""
        quarters, rows = self.tables.fields[:, :4], self.tables.leaves.rows
        if not self._depth:
            leaves: Leaves = rows.view(np.uint16).reshape(-1, *self._leaf_shape)
            return gathered(np.abs(tops), leaves, [quarters] * height)
        # Nodes of 16 × 16 cells stand in for the leaves, until they are put together.
        (parts, levels), numbers = gathered(tops, quarters.view(np.uint16), [quarters] * height)
        small = rows.take(-quarters[parts.view(np.int32)], axis=0)
        return Nodes(put_together(small, self._leaf_shape[1]), levels), numbers


def _slices(stop: int) -> Iterator[slice]:
    """Cut the rows from 1 up to `stop` into slices that each take a few milliseconds."""
    return (
        slice(max(at, 1), min(at + _ROWS_A_SLICE, stop)) for at in range(0, stop, _ROWS_A_SLICE)
    )
