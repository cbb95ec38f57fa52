"""Array types, and set operations on arrays that hold one integer row an item."""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Cells: TypeAlias = NDArray[np.int64]
"""Shape (n, 3): one cell a row. On a tiling of the plane, a row is also the cell's address."""
Addresses: TypeAlias = NDArray[Any]
"""One cell's address an item: a row of three integers, or a tuple of any length."""
Points: TypeAlias = NDArray[np.float64]
"""Any shape that ends in 2: x, then y, which grows downwards."""
Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.integer[Any]]
Int64s: TypeAlias = NDArray[np.int64]
"""Any shape. For 64-bit numbers that are not addresses of cells."""
Mask: TypeAlias = NDArray[np.bool_]
Box: TypeAlias = tuple[float, float, float, float]
"""x0, y0, x1, y1."""


def no_cells() -> Cells:
    return np.empty((0, 3), np.int64)


def int64s(array: Integers) -> Int64s:
    """The array as contiguous, writable int64s, since any other would compile a kernel again."""
    array = np.ascontiguousarray(array, np.int64)
    return array if array.flags.writeable else array.copy()


def box_around(points: Points) -> Box:
    (x0, y0), (x1, y1) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
    return x0, y0, x1, y1


def in_box(points: Points, box: Box) -> Mask:
    """Which of some (n, 2) points lie in a box or on its rim."""
    x, y = points.T
    inside: Mask = (box[0] <= x) & (x <= box[2]) & (box[1] <= y) & (y <= box[3])
    return inside


def row_keys(rows: Integers) -> NDArray[np.int64]:
    """One number a row, ordered as the rows are. Keys compare only within one call."""
    keys = np.zeros(len(rows), np.int64)
    if not len(rows):
        return keys
    columns = list(rows.T)
    lows = [int(column.min()) for column in columns]
    spans = [int(column.max()) - low + 1 for column, low in zip(columns, lows, strict=True)]
    if math.prod(spans) < 2**63:
        for column, low, span in zip(columns, lows, spans, strict=True):
            keys *= span
            keys += column - low
        return keys
    # Too far apart for one number to hold: rank them instead.
    order = np.lexsort(columns[::-1])
    keys[order[1:]] = np.cumsum((rows[order[1:]] != rows[order[:-1]]).any(axis=1))
    return keys


def unique_rows(rows: Integers) -> tuple[NDArray[np.int64], Integers]:
    """The distinct rows in order, and where each given row stands among them."""
    keys = row_keys(rows)
    if (span := int(keys.max(initial=0)) + 1) <= 4 * len(keys):  # a table is quicker than a sort
        is_used = np.zeros(span, bool)
        is_used[keys] = True
        inverse = np.cumsum(is_used)[keys] - 1
    else:
        inverse = np.unique(keys, return_inverse=True)[1]
    distinct = np.empty((inverse.max(initial=-1) + 1, rows.shape[1]), np.int64)
    distinct[inverse] = rows
    return distinct, inverse


def find_rows(table: Integers, rows: Integers) -> Integers:
    """The index of each row in the table, or -1."""
    if not len(table):
        return np.full(len(rows), -1)
    keys = row_keys(np.concatenate([table, rows]))
    table_keys, wanted = keys[: len(table)], keys[len(table) :]
    order = np.argsort(table_keys, kind="stable")
    found = order[np.searchsorted(table_keys[order], wanted).clip(max=len(table) - 1)]
    return np.where(table_keys[found] == wanted, found, -1)


def expand_ranges(starts: Integers, counts: Integers) -> tuple[Integers, Integers]:
    """Spell out ranges: for each number in them, its range's index, and then the numbers."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) + (starts - (np.cumsum(counts) - counts))[owners]


SPREAD = np.array([0x1F3A5C7E9B2D4F61, 0x2545F4914F6CDD1D, 0x5851F42D4C957F2D, 0x369DEA0F31A53F85])
"""Arbitrary odd numbers. A point's coordinates times these, modulo 2^64, fingerprint it."""
