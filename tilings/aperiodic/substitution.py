"""Substitutions that make ever larger supertiles of one tile, in whole numbers.

A point is four integers, a + bz + cz² + dz³, where z turns by 30° and z⁴ = z² − 1.

Each level has two supertiles, the *single* and the *double*, with the same four key points. At
level 0 they are one tile and two. Those of the next level are chains of turned children, joined at
key points. A *piece* is a placed tile or supertile, as five integers: its origin, and its *pose*.
That is its turn in sixths, plus 6 for a double or for a double's second tile. A piece's *rank* is 0
for a tile, and otherwise its level plus 1.
"""

import math
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from ..arrays import Floats, Int64s, Integers, Points, find_rows

Pieces: TypeAlias = Int64s
"""Shape (n, 5)."""
Descent: TypeAlias = Callable[[Pieces, int, int, Floats], tuple[Pieces, Integers]]

_Z = np.array([[0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1], [-1, 0, 1, 0]], np.int64)
TURNS = np.array([np.linalg.matrix_power(_Z, n) for n in range(12)])
"""`points @ TURNS[n]` turns by 30n°, from +x towards +y."""
SIXTHS = TURNS[::2]
MIRROR = TURNS[[0, -1, -2, -3], 0]
"""Negates y."""
HALF_ROOT_3 = math.sqrt(3) / 2
TOP_RANK = 33
"""One supertile of this rank covers all that is within reach, and its points fit 64 bits."""


def to_plane(exact: Integers) -> Points:
    """Exact points of four integers, as (x, y) in the plane."""
    # No matrix product: its rounding can depend on how many points are asked for at once.
    a, b, c, d = (exact[..., axis] for axis in range(4))
    points = np.empty((*exact.shape[:-1], 2))
    points[..., 0], points[..., 1] = a + c / 2 + HALF_ROOT_3 * b, d + b / 2 + HALF_ROOT_3 * c
    return points


class Chain(NamedTuple):
    """How the supertiles of one level make those of the next."""

    turns: tuple[int, ...]
    """Of each child, in sixths."""
    joints: tuple[tuple[int, int], ...]
    """For each later child: a key point of the one before, and its own that lies there."""
    double: int
    """The one child that is a double."""
    lacking: int
    """The child that a double lacks."""
    new_keys: tuple[tuple[int, int], ...]
    """Each is a child and one of its key points."""
    alternates: bool = False
    """Whether the turns are negated at every other level."""


class Substitution:
    """The nested supertiles of one tile. The origin's tile is unturned, and always in child 1."""

    def __init__(
        self, corners: Int64s, centres: Points, keys: Int64s, second_at: Int64s, chain: Chain
    ):
        """Work out every rank's supertiles from the tile's key points and the chain.

        `corners` and `centres` go by pose. `second_at` is where a double's second tile lies.
        """
        self.children = np.full((TOP_RANK + 1, 12, len(chain.turns), 5), -1, np.int64)
        """By rank and pose, the pieces within, from its origin. Pose -1 stands for none."""
        self.boxes = np.zeros((TOP_RANK + 1, 12, 4))
        """By rank and pose, a box around the centres of its tiles, from its origin."""
        self.boxes[0] = np.hstack([centres - 0.01, centres + 0.01])  # floats are coarse far out
        self._corners = corners
        self._outlines: dict[tuple[int, int], Int64s] = {}
        self._note_children(1, np.array([[0, 0, 0, 0, 0], [*second_at, 6]]))
        self.children[1, :6, 1, 4] = -1
        origin, turn = np.zeros(4, np.int64), 0
        for rank in range(2, TOP_RANK + 1):
            turns = np.array(chain.turns) * (-1 if chain.alternates and rank % 2 else 1) % 6
            turned = keys @ SIXTHS[turns]
            steps = [turned[n, a] - turned[n + 1, b] for n, (a, b) in enumerate(chain.joints)]
            shifts = np.cumsum([0 * origin, *steps], axis=0)
            keys = np.array([turned[child, key] + shifts[child] for child, key in chain.new_keys])
            poses = turns + 6 * (np.arange(len(turns)) == chain.double)
            self._note_children(rank, np.column_stack([shifts, poses]))
            self.children[rank, 6:, chain.lacking, 4] = -1
            turn = (turn - turns[1]) % 6
            origin = origin - shifts[1] @ SIXTHS[turn]
        self._top = np.array([[*origin, turn]])
        for rank in range(1, TOP_RANK + 1):
            self._note_boxes(rank)

    def _note_children(self, rank: int, unturned: Pieces) -> None:
        """Record the children of a rank's pieces in every pose, given the unturned ones."""
        children, poses = self.children[rank, :, : len(unturned)], unturned[:, 4]
        children[..., :4] = np.tile(unturned[:, :4] @ SIXTHS, (2, 1, 1))
        children[..., 4] = (poses + np.arange(12)[:, None]) % 6 + poses // 6 * 6

    def _note_boxes(self, rank: int) -> None:
        """Record the box around a rank's pieces in every pose, from their children's boxes."""
        children = self.children[rank]
        boxes = self.boxes[rank - 1, children[..., 4]] + np.tile(to_plane(children), 2)
        boxes[children[..., 4] < 0] = np.inf, np.inf, -np.inf, -np.inf
        low, high = boxes[..., :2].min(axis=1), boxes[..., 2:].max(axis=1)
        slack = 1e-12 * (high - low)
        self.boxes[rank] = np.hstack([low - slack, high + slack])

    def width(self, rank: int) -> float:
        """About how wide a piece is."""
        return float(self.boxes[rank, 0, 2] - self.boxes[rank, 0, 0])

    def pieces_in(self, boxes: Floats, rank: int, descend: Descent) -> tuple[Pieces, Integers]:
        """The pieces that may have a tile centred in each box in turn, and the number of that box.

        `descend` is this class's method of that name, or its compiled form.
        """
        if len(boxes) < 2:
            return descend(self._top, TOP_RANK, rank, boxes)
        # Boxes that lie together share most of the way down.
        whole = np.concatenate([boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)])
        large_enough = np.searchsorted(self.boxes[:, 0, 2], (whole[2:] - whole[:2]).max() / 2)
        shared = min(max(rank, int(large_enough)), TOP_RANK)
        return descend(descend(self._top, TOP_RANK, shared, whole[None])[0], shared, rank, boxes)

    def descend(
        self, pieces: Pieces, rank: int, last_rank: int, boxes: Floats
    ) -> tuple[Pieces, Integers]:
        """Split pieces down to a lower rank, for each box, dropping those that miss it."""
        owners = np.repeat(np.arange(len(boxes)), len(pieces))
        pieces = np.tile(pieces, (len(boxes), 1))
        while True:
            own, box = self.boxes[rank, pieces[:, 4]], boxes[owners]
            at = to_plane(pieces)
            meets = ((own[:, :2] + at <= box[:, 2:]) & (own[:, 2:] + at >= box[:, :2])).all(axis=1)
            pieces, owners = pieces[meets], owners[meets]
            if rank == last_rank:
                return pieces, owners
            children = self.children[rank, pieces[:, 4]]
            children[..., :4] += pieces[:, None, :4]
            exists = children[..., 4] >= 0
            pieces, owners, rank = children[exists], owners[exists.nonzero()[0]], rank - 1

    def outline(self, rank: int, pose: int) -> Int64s:
        """The corners of a piece in order, from its origin."""
        if rank == 0:
            return np.asarray(self._corners[pose])
        if (rank, pose // 6) not in self._outlines:
            children = self.children[rank, pose // 6 * 6]
            parts = [self.outline(rank - 1, row[4]) + row[:4] for row in children if row[4] >= 0]
            self._outlines[rank, pose // 6] = _joined(parts)
        return np.asarray(self._outlines[rank, pose // 6] @ SIXTHS[pose % 6])


def _joined(outlines: list[Int64s]) -> Int64s:
    """The outline of polygons that meet edge to edge, and whose corners go the same way round."""
    starts = np.concatenate(outlines)
    ends = np.concatenate([np.roll(outline, -1, axis=0) for outline in outlines])
    is_outer = find_rows(np.hstack([starts, ends]), np.hstack([ends, starts])) < 0
    starts = starts[is_outer]
    following, order = find_rows(starts, ends[is_outer]).tolist(), [0]
    for _ in range(len(starts) - 1):
        order.append(following[order[-1]])
    return np.asarray(starts[order])
