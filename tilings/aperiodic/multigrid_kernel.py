"""Compiled forms of a multigrid tiling's corners, centres and neighbours.

A tile's K on grid t is ⌈forms[k, t] · (i, j, 1)⌉. Its *shape* is its slot k together with ΣK, and
gives its corners relative to K. Each kernel gives up where floats are too coarse to be sure of a
K, and the tiling then works in whole numbers instead.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Cells, Floats, Int64s, Points
from ..compiled import inlined, kernel

GRIDS = 5
"""How many grids the kernels work in. A multigrid with fewer has K = 0 on the rest."""
UNSURE, NO_ROOM = -1, -2
_ERROR = 1e-14
_FARTHEST = 2**27
"""Up to here an address fits one key: 29 bits for each of i and j, and 5 for k."""
_MIDDLE = 2**28
KEY_STEPS = 2**34, 2**5
"""What a step in i, and one in j, adds to a key."""

Numbers = NDArray[np.int32]


class TileForms(NamedTuple):
    """For each slot, the linear forms that give a tile's K, and its corners relative to K."""

    forms: Floats
    corner_steps: Int64s
    """Indexed by slot, ΣK modulo the length of that axis, corner and direction."""


class Lattices(NamedTuple):
    """For each slot, a lattice near whose point (i, j) the tile (i, j) lies."""

    bases: Floats
    inverses: Floats
    origins: Points


class Candidates(NamedTuple):
    """The tiles that can be a neighbour of each shape, placed relative to its K.

    A tile exists if its K lies within half a step of three linear forms of its own i and j. Those
    forms are worked out once for each pair of grids, and a candidate only adds constants to them.
    """

    pair_grids: Int64s
    """For each pair, its two grids, and then three others."""
    pair_forms: Floats
    starts: Int64s
    """Shape n has the rows starts[n] : starts[n + 1] of the arrays below."""
    pairs: Int64s
    key_steps: Int64s
    constants: Floats


@inlined
def _key(i: int, j: int, k: int) -> int:
    """Pack an address into one number, which sorts as the address does."""
    return ((i + _MIDDLE) << 34) + ((j + _MIDDLE) << 5) + k


@inlined
def _locate(shapes: TileForms, cells: Cells, row: int, vertex: Int64s) -> int:
    """Put a cell's K into `vertex`, and return ΣK as `corner_steps` takes it, or UNSURE."""
    i, j, slot = float(cells[row, 0]), float(cells[row, 1]), cells[row, 2]
    if not 0 <= slot < len(shapes.forms):
        return UNSURE
    total, farthest = 0, 0.0
    for t in range(GRIDS):
        along = shapes.forms[slot, t, 0] * i + shapes.forms[slot, t, 1] * j
        along += shapes.forms[slot, t, 2]
        above = np.ceil(along)
        farthest = max(farthest, abs(above - along - 0.5))
        vertex[t] = np.int64(above)
        total += vertex[t]
    is_sure = 0.5 - farthest > _ERROR * (1 + abs(i) + abs(j))
    return total & (shapes.corner_steps.shape[1] - 1) if is_sure else UNSURE


@kernel
def find_corners(shapes: TileForms, cells: Cells, vertex: Int64s, corners: Int64s) -> bool:
    """Fill `corners` with each cell's exact corners. Returns False if floats cannot tell."""
    for row in range(len(cells)):
        index = _locate(shapes, cells, row, vertex)
        if index == UNSURE:
            return False
        for corner in range(4):
            for t in range(4):
                step = shapes.corner_steps[cells[row, 2], index, corner, t]
                corners[row, corner, t] = vertex[t] - vertex[4] + step
    return True


@inlined
def _centre(
    shapes: TileForms, axes: Floats, slot: int, index: int, vertex: Int64s
) -> tuple[float, float]:
    """A tile's centre, summed in the order of `MultigridTiling._points` to round alike."""
    x, y = 0.0, 0.0
    for t in range(4):
        steps = shapes.corner_steps[slot, index, 0, t] + shapes.corner_steps[slot, index, 2, t]
        twice = 2 * (vertex[t] - vertex[4]) + steps
        x += twice * axes[t, 0]
        y += twice * axes[t, 1]
    return x / 2, y / 2


@kernel
def find_centres(
    shapes: TileForms, axes: Floats, cells: Cells, vertex: Int64s, centres: Points
) -> bool:
    """Fill `centres` with each cell's centre. Returns False if floats cannot tell."""
    for row in range(len(cells)):
        index = _locate(shapes, cells, row, vertex)
        if index == UNSURE:
            return False
        centres[row, 0], centres[row, 1] = _centre(shapes, axes, cells[row, 2], index, vertex)
    return True


@inlined
def _row_in_box(lattices: Lattices, slot: int, j: int, box: Floats, margin: float) -> range:
    """The i for which the point (i, j) of a slot's lattice lies within a margin of a box."""
    low, high = -np.inf, np.inf
    for axis in range(2):
        step = lattices.bases[slot, 0, axis]
        if abs(step) > 1e-9:  # along an axis that i does not move, j alone has decided
            start = lattices.origins[slot, axis] + j * lattices.bases[slot, 1, axis]
            one, other = (
                (box[axis] - margin - start) / step,
                (box[2 + axis] + margin - start) / step,
            )
            low, high = max(low, min(one, other)), min(high, max(one, other))
    return range(np.int64(np.ceil(low)), np.int64(np.floor(high)) + 1)


@kernel
def find_cells(
    shapes: TileForms,
    axes: Floats,
    lattices: Lattices,
    boxes: Floats,
    margin: float,
    vertex: Int64s,
    cells: Cells,
    centres: Points,
    ends: Int64s,
) -> int:
    """List the cells centred in each box, with centres. Returns how many, UNSURE or NO_ROOM."""
    count = 0
    for n in range(len(boxes)):
        x0, y0, x1, y1 = boxes[n, 0], boxes[n, 1], boxes[n, 2], boxes[n, 3]
        for slot in range(len(lattices.bases)):
            by_x, by_y = lattices.inverses[slot, 0, 1], lattices.inverses[slot, 1, 1]
            middle = ((x0 + x1) / 2 - lattices.origins[slot, 0]) * by_x
            middle += ((y0 + y1) / 2 - lattices.origins[slot, 1]) * by_y
            reach = ((x1 - x0) / 2 + margin) * abs(by_x) + ((y1 - y0) / 2 + margin) * abs(by_y)
            for j in range(
                np.int64(np.ceil(middle - reach)), np.int64(np.floor(middle + reach)) + 1
            ):
                for i in _row_in_box(lattices, slot, j, boxes[n], margin):
                    if count == len(cells):
                        return NO_ROOM
                    cells[count, 0], cells[count, 1], cells[count, 2] = i, j, slot
                    index = _locate(shapes, cells, count, vertex)
                    if index == UNSURE:
                        return UNSURE
                    x, y = _centre(shapes, axes, slot, index, vertex)
                    centres[count, 0], centres[count, 1] = x, y
                    count += (x0 <= x) & (x < x1) & (y0 <= y) & (y < y1)
        ends[n] = count
    return count


@inlined
def _measure_pairs(candidates: Candidates, vertex: Int64s, gaps: Floats, bases: Int64s) -> None:
    """For each pair, the key of its crossing at a vertex's K, and that crossing's three forms."""
    grids, forms = candidates.pair_grids, candidates.pair_forms
    for pair in range(len(grids)):
        i, j = vertex[np.uint64(grids[pair, 0])], vertex[np.uint64(grids[pair, 1])]
        bases[pair] = _key(i, j, 0)
        for n in range(3):
            other = vertex[np.uint64(grids[pair, 2 + n])]
            gaps[pair, n] = forms[pair, n, 0] * i + forms[pair, n, 1] * j - other


@inlined
def _existing(
    candidates: Candidates, shape: int, gaps: Floats, bases: Int64s, error: float, found: Int64s
) -> int:
    """List the keys of the candidates that exist, with no branch. Returns how many, or UNSURE."""
    count, is_unsure, constants = 0, False, candidates.constants
    for n in range(np.uint64(candidates.starts[shape]), np.uint64(candidates.starts[shape + 1])):
        pair = np.uint64(candidates.pairs[n])
        worst = max(
            abs(gaps[pair, 0] + constants[n, 0]),
            abs(gaps[pair, 1] + constants[n, 1]),
            abs(gaps[pair, 2] + constants[n, 2]),
        )
        found[np.uint64(count)] = bases[pair] + candidates.key_steps[n]
        count += worst < 0.5
        is_unsure |= abs(worst - 0.5) < error
    return UNSURE if is_unsure else count


@inlined
def _bucket(buckets: Numbers, keys: Int64s, key: int) -> np.uint64:
    """Where a key's number is in the hash table, or else where it belongs."""
    last = np.uint64(len(buckets) - 1)
    bucket = np.uint64((key ^ key >> 29) * 0x2545F4914F6CDD1D >> 32) & last
    while buckets[bucket] >= 0 and keys[np.uint64(buckets[bucket])] != key:
        bucket = (bucket + np.uint64(1)) & last
    return bucket


@kernel
def find_neighbours(
    shapes: TileForms,
    candidates: Candidates,
    cells: Cells,
    scratch: Int64s,
    gaps: Floats,
    is_sorted: bool,
    buckets: Numbers,
    keys: Int64s,
    table: Numbers,
) -> tuple[int, int]:
    """List the keys of the cells and then of their ring, and each cell's neighbours.

    `buckets` and `table` start as -1. Returns the number of keys, or UNSURE or NO_ROOM, and the
    most neighbours that a cell has.
    """
    vertex, bases, found = scratch[0], scratch[1], scratch[2]
    for row in range(len(cells)):
        i, j = cells[row, 0], cells[row, 1]
        if max(abs(i), abs(j)) > _FARTHEST:
            return UNSURE, 0
        keys[row] = _key(i, j, cells[row, 2])
        buckets[_bucket(buckets, keys, keys[row])] = row
    count, most = len(cells), 0
    for row in range(len(cells)):
        index = _locate(shapes, cells, row, vertex)
        if index == UNSURE:
            return UNSURE, 0
        _measure_pairs(candidates, vertex, gaps, bases)
        shape = cells[row, 2] * shapes.corner_steps.shape[1] + index
        error = 4 * _ERROR * (9 + abs(cells[row, 0]) + abs(cells[row, 1]))
        degree = _existing(candidates, shape, gaps, bases, error, found)
        if degree == UNSURE:
            return UNSURE, 0
        if count + degree > len(keys):
            return NO_ROOM, 0
        most = max(most, degree)
        for n in range(degree):
            key, slot = found[n], n
            bucket = _bucket(buckets, keys, key)
            if buckets[bucket] < 0:
                buckets[bucket], keys[count] = count, key
                count += 1
            if is_sorted:
                slot = 0
                for other in range(table.shape[1]):  # a fixed length, which is never mispredicted
                    slot += (found[other] < key) & (other < degree)
            table[row, slot] = buckets[bucket]
    return count, most


@kernel
def read_keys(keys: Int64s, cells: Cells) -> None:
    """Unpack keys into the addresses of `cells`."""
    for n in range(len(keys)):
        key = keys[n]
        cells[n, 0], cells[n, 1] = (key >> 34) - _MIDDLE, (key >> 5 & 2 * _MIDDLE - 1) - _MIDDLE
        cells[n, 2] = key & 31


@kernel
def renumber_ring(order: Int64s, places: Numbers, table: Numbers) -> None:
    """Make the table refer to the ring as it will be when put in the given order."""
    own = len(table)
    for n in range(len(order)):
        places[order[n]] = own + n
    for row in range(own):
        for slot in range(table.shape[1]):
            if table[row, slot] >= own:
                table[row, slot] = places[table[row, slot] - own]
