"""The arrays of the neighbour-array engine. A *group* is up to 64 cells that lie together.

    cells[group, STATES + parity]     a byte for each cell, in its *lane*
    cells[group, SIGNALS + parity]    what each cell adds to its neighbours' sums

A cell's *place* is 64 * group + lane. Group 0 is empty, so that place 0 can stand for no cell.

The cells of other groups that a group's cells have as neighbours are its *ring*. A *page* holds 63
of them, from up to 8 groups; one is usually enough. To add up a page:

1. Gather its ring. Each of its *links* names a group, and which bytes of the ring come from it. The
   page's first row of `indices` has the lane that each comes from.
2. For each further row, look its 64 indices up in the group's own signals followed by the ring,
   and add. So a row gives every cell one neighbour. The ring's last byte is 0, and pads the rows.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....tilings.arrays import Int64s
from ...rules.transition import Transition
from .byte_lanes import BYTES

Bytes = NDArray[np.uint8]
Numbers = NDArray[np.int32]
Counts = NDArray[np.uint32]

GROUP = BYTES
STATES, SIGNALS, TABLE_STARTS, CELL_ROWS = 0, 2, 4, 5
UNWIRED = 2
FIRST_PAGE, END_PAGE, SIZE = range(3)
LINKS = 8
"""A page always has so many, since a loop of varying length would be mispredicted."""
RING, RIM = range(2)
NOBODY = 2 * GROUP - 1


class Groups(NamedTuple):
    """The states of all the groups of cells, and which of the groups are awake."""

    cells: Bytes
    """Row TABLE_STARTS has each cell's entry of `RuleArrays.table_starts`."""
    roles: NDArray[np.uint16]
    spans: Counts
    """FIRST_PAGE, END_PAGE and SIZE for each group."""
    flags: Bytes
    """A row for each parity, of the groups that are awake. Row UNWIRED marks those with no pages
    yet. Rows are padded to whole vectors."""
    populations: Int64s


class Wiring(NamedTuple):
    """The pages that say where each group finds its cells' neighbours."""

    sources: Counts
    """For each page, the group that each link names. Spare links name group 0."""
    masks: Int64s
    """For each page and link: RING marks the ring's bytes that come from the linked group, and RIM
    marks the page's own cells that lie beside that group."""
    row_starts: Counts
    """Where each page's rows of `indices` begin. They end where the next page's do."""
    indices: Bytes
    page_count: Int64s


class RuleArrays(NamedTuple):
    """A rule's tables, as the neighbour-array kernels read them."""

    tables: Bytes
    """The next states, as in `Transition.tables`. A rule file's "sum" is its next state."""
    signals: Bytes
    """The byte that a cell shows its neighbours, by its role and its state."""
    weights: Numbers
    """What each signal adds to a sum. If sums fit bytes, that is the signal itself."""
    slot_weights: Numbers
    has_byte_sums: bool
    short_tables: Bytes
    """If they fit 128 bytes: for each parity, a table of next states and one of their signals."""
    table_starts: Bytes
    """Where each role begins in the short tables. Roles that behave alike share entries."""
    order: Numbers
    """With `branches`, a rule file's `Diagram`. Under other rules both are empty."""
    branches: Numbers

    @classmethod
    def of(cls, transition: Transition) -> "RuleArrays":
        tables, slot_weights = transition.tables, transition.slot_weights
        _, roles, states, sums = tables.shape
        if diagram := transition.diagram:
            tables = np.tile(np.arange(states, dtype=np.uint8), (2, roles, states, 1))
        weights = transition.weights[transition.kinds_of_roles]
        has_byte_sums = (
            not diagram and sums <= 256 and bool((slot_weights == 1).all() and weights.min() >= 0)
        )
        weights = weights.astype(np.uint32)  # so that a weight of 0 sorts first, and is signal 0
        distinct = np.arange(256) if has_byte_sums else np.union1d(weights, 0)
        assert len(distinct) <= 256, "a signal is one byte"
        signals = np.searchsorted(distinct, weights).astype(np.uint8)
        short_tables, table_starts = (
            np.zeros((0, 2, 2 * GROUP), np.uint8),
            np.zeros(roles, np.uint8),
        )
        if has_byte_sums:
            short_tables, table_starts = _shortened(tables, signals) or (short_tables, table_starts)
        return cls(
            np.ascontiguousarray(tables),
            signals,
            distinct.astype(np.int32),
            slot_weights.astype(np.int32),
            has_byte_sums,
            short_tables,
            table_starts,
            np.array(diagram.order if diagram else (), np.int32),
            np.ascontiguousarray(diagram.branches) if diagram else np.zeros((0, 0), np.int32),
        )


def _shortened(tables: Bytes, signals: Bytes) -> tuple[Bytes, Bytes] | None:
    """The `short_tables` and `table_starts` of `RuleArrays`, or None if they pass 128 bytes."""
    pairs = [
        np.stack([table, signals[role][table]], axis=1)
        for role, table in enumerate(tables.swapaxes(0, 1))
    ]
    distinct = {pair.tobytes(): pair.reshape(2, 2, -1) for pair in pairs}
    entries = tables[0, 0].size
    if len(distinct) * entries > 2 * GROUP:
        return None
    short = np.zeros((2, 2, 2 * GROUP), np.uint8)
    short[:, :, : len(distinct) * entries] = np.concatenate([*distinct.values()], axis=2)
    return short, np.array(
        [[*distinct].index(pair.tobytes()) * entries for pair in pairs], np.uint8
    )
