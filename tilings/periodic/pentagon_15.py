"""The fifteenth convex pentagon that tiles, found by Mann, McLoud-Mann and Von Derau in 2015."""

import math

import numpy as np

from ..symmetry import Symmetry
from .tiling import PeriodicTiling, Tile

_ROOT_3 = math.sqrt(3)
_H = _ROOT_3 / 2
_PENTAGON = np.array([(0, 0), (2, 0), (2 + _H, 0.5), (1.5 + _H, 0.5 + _H), (0.5, _H)])
"""Its angles are 60°, 150°, 90°, 105° and 135°."""
_HALF_UNIT = (
    # Where the 60° corner lies, and how the pentagon is turned about it.
    ((1 + 3 * _H, 0.5), Symmetry(150)),
    ((1 + 3 * _H, 0.5), Symmetry(330, mirrored=True)),
    ((1 + _H, 1.5), Symmetry(120)),
    ((1.5 + 2 * _H, 2 + 3 * _H), Symmetry(60, mirrored=True)),
    ((0.5 + 2 * _H, 3 + 3 * _H), Symmetry(210)),
    ((0.5 + 2 * _H, 3 + 3 * _H), Symmetry(30, mirrored=True)),
)


def type_15_pentagon() -> PeriodicTiling:
    """The tiling by the type 15 pentagon. Tiles 6 to 11 are tiles 0 to 5 after a glide."""
    width, height = 1 + _ROOT_3, 6 + 3 * _ROOT_3
    half = [_PENTAGON @ turn.matrix + corner for corner, turn in _HALF_UNIT]
    glided = [outline * (-1, 1) + (1.5 + 4 * _H, height / 2) for outline in half]
    tiles = [Tile("pentagon", outline.tolist()) for outline in half + glided]
    return PeriodicTiling("type-15-pentagon", "Type 15 pentagon", [(width, 0), (0, height)], tiles)
