"""The Pythagorean tiling: squares of two sizes, which are named as in Annadurai's paper."""

from .tiling import PeriodicTiling, Tile


def pythagorean() -> PeriodicTiling:
    tiles = [
        Tile("mega", [(0, 0), (2, 0), (2, 2), (0, 2)]),
        Tile("mini", [(2, 0), (3, 0), (3, 1), (2, 1)]),
    ]
    return PeriodicTiling("pythagorean", "Pythagorean", [(2, 1), (-1, 2)], tiles)
