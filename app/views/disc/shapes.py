"""The disc's `Shapes`: polygons that are pinned to cells, and so are exact at any distance."""

from functools import cache

import numpy as np

from ....tilings.arrays import Cells
from ....tilings.hyperbolic.isometry import DiscPoints, Isometry, corners, disc_radius
from ....tilings.hyperbolic.symbol import Schlafli
from ..camera import Shapes

PINNED = np.dtype([("cell", np.int64, 3), ("point", complex)])
"""A corner: a point in the disc of some cell. All the corners of one polygon have the same cell."""
_MOST_CORNERS = 15_000
"""The outlines of many tiles have coarser curves, to keep to about so many corners in all."""


def pinned(cells: Cells, points: DiscPoints) -> Shapes:
    """A polygon for each cell, from points in its own frame: one row for all, or a row for each."""
    shapes = np.empty((len(cells), points.shape[-1]), PINNED)
    shapes["cell"], shapes["point"] = cells[:, None], points
    return shapes


def tile_shapes(symbol: Schlafli, cells: Cells) -> Shapes:
    """The outlines of some cells, with curved edges."""
    pieces = _MOST_CORNERS // (symbol.p * max(len(cells), 1))
    return pinned(cells, tile_outline(symbol, min(max(pieces, 2), 16)))


@cache
def tile_outline(symbol: Schlafli, pieces: int) -> DiscPoints:
    """Points round a tile in its own frame, which cut each edge into so many equal pieces."""
    start, end = corners(symbol)[:2].tolist()
    slide = Isometry.slide(start)
    way = slide.inverse()(end)
    reaches = [disc_radius(symbol.edge_length * n / pieces) for n in range(pieces)]
    edge = slide(way / abs(way) * np.array(reaches, complex))
    return np.outer(corners(symbol) / start, edge).ravel()
