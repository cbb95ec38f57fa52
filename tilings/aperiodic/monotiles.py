"""The hat and the spectre of Smith, Myers, Kaplan and Goodman-Strauss (2023)."""

import math

import numpy as np

from ..arrays import Cells, Int64s
from .substitution import MIRROR, TURNS, Chain, Pieces
from .substitution_tiling import SubstitutionTiling


def _outline(steps: Int64s) -> Int64s:
    """The corners that these edges lead from, the first at the origin."""
    return np.asarray(np.cumsum(steps, axis=0) - steps)


class Hats(SubstitutionTiling):
    """The hat tiling. The cell (i, j, pose) has its first corner at (2i − 2j) + (2i + 4j) z²."""

    name = "hat"
    title = "Hats"
    kind_names = ("plain", "reflected")
    tile_area = 8 * math.sqrt(3)

    def __init__(self) -> None:
        ways = np.array([9, 0, 2, 11, 1, 4, 2, 5, 3, 6, 8, 8, 10, 7])
        long_steps = TURNS[ways - 1, 0] + TURNS[(ways + 1) % 12, 0]  # √3 long
        super().__init__(
            _outline(np.where(ways[:, None] % 2, long_steps, TURNS[ways, 0])),
            second=MIRROR,
            second_at=(-4, 0, 2, 0),
            keys=(2, 4, 10, 0),
            centre_between=(0, 7),
            chain=Chain(
                turns=(0, 1, 2, 0, 4, 5, 0),
                joints=((0, 2), (0, 2), (1, 1), (2, 2), (0, 2), (0, 2)),
                double=3,
                lacking=6,
                new_keys=((1, 3), (2, 0), (4, 3), (6, 0)),
            ),
        )

    def _addresses(self, tiles: Pieces) -> Cells:
        a, _, c, _, pose = tiles.T
        cells = np.empty((len(tiles), 3), np.int64)
        cells[:, 0], cells[:, 1], cells[:, 2] = (2 * a + c) // 6, (c - a) // 6, pose
        return cells

    def _tiles(self, cells: Cells) -> Pieces:
        i, j, k = cells.T
        tiles = np.zeros((len(cells), 5), np.int64)
        tiles[:, 0], tiles[:, 2], tiles[:, 4] = 2 * (i - j), 2 * i + 4 * j, k % 12
        return tiles


_SLOPES = np.array([[582584961586, 385610075399], [-385610075399, 968195036985]])
"""At a spectre's corner, (b, d) is always within a few steps of (a, c) @ _SLOPES / 2^40."""
_HIGH_SLOPES, _LOW_SLOPES = np.divmod(_SLOPES, 2**20)


def _expected_b_and_d(a_and_c: Int64s) -> Int64s:
    """About what a spectre's coordinates b and d are, given a and c, rounded down exactly.

    The slopes are split in halves so that the products fit 64 bits.
    """
    return np.asarray((a_and_c @ _HIGH_SLOPES + (a_and_c @ _LOW_SLOPES >> 20)) >> 20)


class Spectres(SubstitutionTiling):
    """The spectre tiling. The cell (a, c, k) has its first corner at a + bz + cz² + dz³.

    k is the pose + 12 (b' + 32 d'), where b' and d' are 16 more than b and d exceed what a and c
    lead one to expect.
    """

    name = "spectre"
    title = "Spectres"
    kind_names = ("even", "odd")
    tile_area = 3 + 3 * math.sqrt(3)

    def __init__(self) -> None:
        super().__init__(
            _outline(TURNS[[0, 10, 1, 3, 0, 2, 5, 7, 4, 6, 6, 8, 11, 9], 0]),
            second=TURNS[1],
            second_at=(3, -1, 0, 2),
            keys=(3, 5, 7, 11),
            centre_between=(4, 10),
            chain=Chain(
                turns=(0, 1, 1, 2, 3, 3, 4, 2),
                joints=((3, 1), (2, 0), (3, 1), (3, 1), (2, 0), (3, 1), (3, 3)),
                double=7,
                lacking=2,
                new_keys=((6, 2), (5, 1), (3, 2), (0, 1)),
                alternates=True,
            ),
        )

    def _addresses(self, tiles: Pieces) -> Cells:
        cells = tiles[:, ::2].copy()
        b, d = (tiles[:, 1::2] - _expected_b_and_d(cells[:, :2]) + 16).T
        cells[:, 2] += 12 * (b + 32 * d)
        return cells

    def _tiles(self, cells: Cells) -> Pieces:
        tiles = np.empty((len(cells), 5), np.int64)
        tiles[:, ::2], tiles[:, 1::2] = cells, _expected_b_and_d(cells[:, :2]) - 16
        excess, tiles[:, 4] = np.divmod(cells[:, 2], 12)
        tiles[:, 1] += excess & 31
        tiles[:, 3] += excess >> 5
        return tiles
