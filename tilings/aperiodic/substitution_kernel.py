"""Compiled forms of a substitution's descent, and of finding neighbours. It loads numba."""

import numpy as np
from numpy.typing import NDArray

from ..arrays import SPREAD, Floats, Int64s, Integers, int64s
from ..compiled import inlined, kernel
from .substitution import HALF_ROOT_3, TOP_RANK, Pieces, Substitution

Numbers = NDArray[np.int32]
_NO_ROOM = -1


def descend(
    substitution: Substitution, pieces: Pieces, rank: int, last_rank: int, boxes: Floats
) -> tuple[Pieces, Integers]:
    """Split pieces down to a lower rank for each box, as `Substitution.descend` does but faster."""
    children, extents = substitution.children, substitution.boxes
    pieces, boxes = int64s(pieces), np.array(boxes, float, order="C")
    stack = np.empty((TOP_RANK * children.shape[2], 6), np.int64)
    across = (boxes[:, 2:] - boxes[:, :2]) / max(3.0, substitution.width(last_rank) / 2)
    room, count = int((across + 3).prod(axis=1).sum()) + 16, _NO_ROOM
    while count == _NO_ROOM:
        found, owners = np.empty((room, 5), np.int64), np.empty(room, np.int64)
        count = _descend(children, extents, pieces, rank, last_rank, boxes, stack, found, owners)
        room *= 2
    return found[:count], owners[:count]


@inlined
def _push_if_it_meets(
    stack: Int64s, top: int, extents: Floats, boxes: Floats, box: int, rank: int
) -> int:
    """Keep the piece just written above the stack's top if it meets a box. Returns the new top."""
    a, b, c, d, pose = stack[top, 0], stack[top, 1], stack[top, 2], stack[top, 3], stack[top, 4]
    x, y = a + c / 2 + HALF_ROOT_3 * b, d + b / 2 + HALF_ROOT_3 * c
    stack[top, 5] = rank
    meets = (
        (extents[rank, pose, 0] + x <= boxes[box, 2])
        & (extents[rank, pose, 1] + y <= boxes[box, 3])
        & (extents[rank, pose, 2] + x >= boxes[box, 0])
        & (extents[rank, pose, 3] + y >= boxes[box, 1])
    )
    return top + (1 if meets else 0)


@kernel
def _descend(
    children: Int64s,
    extents: Floats,
    pieces: Pieces,
    first_rank: int,
    last_rank: int,
    boxes: Floats,
    stack: Int64s,
    found: Pieces,
    owners: Int64s,
) -> int:
    """List the pieces of the last rank that meet each box. Returns how many, or _NO_ROOM.

    It goes depth first. A row of the stack is a piece and its rank.
    """
    count = 0
    for box in range(len(boxes)):
        for start in range(len(pieces)):
            for column in range(5):
                stack[0, column] = pieces[start, column]
            top = _push_if_it_meets(stack, 0, extents, boxes, box, first_rank)
            while top:
                top -= 1
                a, b, c, d = stack[top, 0], stack[top, 1], stack[top, 2], stack[top, 3]
                pose, rank = stack[top, 4], stack[top, 5]
                if rank == last_rank:
                    if count == len(found):
                        return _NO_ROOM
                    for column in range(5):
                        found[count, column] = stack[top, column]
                    owners[count] = box
                    count += 1
                    continue
                for child in range(children.shape[2] - 1, -1, -1):
                    if children[rank, pose, child, 4] >= 0:
                        stack[top, 0] = a + children[rank, pose, child, 0]
                        stack[top, 1] = b + children[rank, pose, child, 1]
                        stack[top, 2] = c + children[rank, pose, child, 2]
                        stack[top, 3] = d + children[rank, pose, child, 3]
                        stack[top, 4] = children[rank, pose, child, 4]
                        top = _push_if_it_meets(stack, top, extents, boxes, box, rank - 1)
    return count


def neighbours_among(tiles: Pieces, corners: Int64s, own: Integers, fewest_shared: int) -> Numbers:
    """For some of the tiles, those that share enough corners, in order and padded with -1."""
    sides = corners.shape[1]
    heads = np.full(1 << (len(tiles) * sides).bit_length(), -1, np.int32)
    links, met = np.empty(len(tiles) * _SLOTS, np.int32), np.empty(4 * sides, np.int32)
    table = np.full((len(own), sides), -1, np.int32)
    hashes = tiles[:, :4] @ SPREAD, corners @ SPREAD
    most = _find_neighbours(
        int64s(tiles), corners, *hashes, int64s(own), fewest_shared, heads, links, met, table
    )
    return table[:, :most]


_SLOTS = 16
"""A tile has no more corners than this. The number of a corner is 16 * tile + n."""


@kernel
def _find_neighbours(
    tiles: Pieces,
    corners: Int64s,
    tile_hashes: Int64s,
    corner_hashes: Int64s,
    own: Int64s,
    fewest_shared: int,
    heads: Numbers,
    links: Numbers,
    met: Numbers,
    table: Numbers,
) -> int:
    """Fill `table` with the tiles that share enough corners with each own tile.

    Every corner is chained in a hash table by where it lies. Returns the longest row.
    """
    sides, mask, most = corners.shape[1], len(heads) - 1, 0
    for tile in range(len(tiles)):
        for n in range(sides):
            bucket = (tile_hashes[tile] + corner_hashes[tiles[tile, 4], n]) >> 32 & mask
            links[_SLOTS * tile + n], heads[bucket] = heads[bucket], _SLOTS * tile + n
    for row in range(len(own)):
        tile, count = own[row], 0
        for n in range(sides):
            corner = heads[(tile_hashes[tile] + corner_hashes[tiles[tile, 4], n]) >> 32 & mask]
            while corner >= 0:
                other = corner // _SLOTS
                if other != tile and _coincide(tiles, corners, tile, n, other, corner % _SLOTS):
                    _insert_in_order(met, count, other)
                    count += 1
                corner = links[corner]
        length = shared = 0
        for n in range(count):
            shared = shared + 1 if n and met[n] == met[n - 1] else 1
            if shared == fewest_shared:
                table[row, length] = met[n]
                length += 1
        most = max(most, length)
    return most


@inlined
def _coincide(tiles: Pieces, corners: Int64s, tile: int, n: int, other: int, m: int) -> bool:
    """Whether corner n of one tile is the same point as corner m of another."""
    differences = 0
    for axis in range(4):
        own = tiles[tile, axis] + corners[tiles[tile, 4], n, axis]
        differences |= own - tiles[other, axis] - corners[tiles[other, 4], m, axis]
    return differences == 0


@inlined
def _insert_in_order(numbers: Numbers, count: int, number: int) -> None:
    """Insert a number among the first `count` of a sorted array."""
    while count and numbers[count - 1] > number:
        numbers[count] = numbers[count - 1]
        count -= 1
    numbers[count] = number
