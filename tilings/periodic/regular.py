"""The three tilings by one regular polygon."""

import math
from abc import abstractmethod

import numpy as np

from ..adjacency import TOUCHING, Neighbourhood, check_table_size
from ..arrays import Cells, Int64s, Integers, expand_ranges
from .tiling import PeriodicTiling, Tile

UNIT_SQUARE = [(0, 0), (1, 0), (1, 1), (0, 1)]
_HEIGHT = math.sqrt(3) / 2  # of a triangle with edges of 1


class _Rows(PeriodicTiling):
    """A tiling of one tile to a unit, whose neighbourhoods at any range are unbroken rows."""

    longest_range = 500

    @abstractmethod
    def row_spans(self, neighbourhood: Neighbourhood) -> Int64s:
        """The first and last i of each row of the neighbourhood of the cell (0, 0, 0)."""

    def neighbour_kinds(self, neighbourhood: Neighbourhood) -> Integers:
        first, last = self.row_spans(neighbourhood).T
        return np.array([[0, (last - first + 1).sum() - 1]])

    def _neighbours_of_unit(self, neighbourhood: Neighbourhood) -> list[Cells]:
        if neighbourhood.steps == 1:
            return super()._neighbours_of_unit(neighbourhood)
        check_table_size(1, self.most_neighbours(neighbourhood), neighbourhood.steps)
        first, last = self.row_spans(neighbourhood).T
        row, i = expand_ranges(first, last - first + 1)
        cells = np.column_stack([i, row - neighbourhood.steps, np.zeros_like(i)])
        return [cells[cells.any(axis=1)]]


class _Squares(_Rows):
    def row_spans(self, neighbourhood: Neighbourhood) -> Int64s:
        r = neighbourhood.steps
        rows = np.arange(-r, r + 1)
        if neighbourhood.shape == "circular":  # centres less than r + ½ away, as in Golly
            half = np.sqrt(r * r + r - rows * rows).astype(np.int64)
        else:
            half = np.full_like(rows, r) if neighbourhood.corners else r - abs(rows)
        return np.column_stack([-half, half])


class _Hexagons(_Rows):
    def row_spans(self, neighbourhood: Neighbourhood) -> Int64s:
        r = neighbourhood.steps
        rows = np.arange(-r, r + 1)
        return np.column_stack([rows.clip(min=0) - r, rows.clip(max=0) + r])


class _Triangles(PeriodicTiling):
    def _neighbours_of_unit(self, neighbourhood: Neighbourhood) -> list[Cells]:
        if neighbourhood.shape == "whole":
            return super()._neighbours_of_unit(neighbourhood)
        chosen = []
        for k, cells in enumerate(self._unit_neighbours[TOUCHING]):
            distances = np.linalg.norm(self.centres(cells) - self.unit_centres[k], axis=1)
            shapes = {
                "vertices": distances > _HEIGHT,  # the nine that share no edge
                "inner": cells[:, 2] != k,  # the six that point the other way
                "outer": cells[:, 2] == k,
            }
            chosen.append(cells[shapes[neighbourhood.shape]])
        return chosen


def square() -> PeriodicTiling:
    return _Squares("square", "Squares", [(1, 0), (0, 1)], [Tile("square", UNIT_SQUARE)])


def hexagonal() -> PeriodicTiling:
    """The hexagons. Each row lies half a tile left of the last, so (i, j) is Golly's (x, y)."""
    h = _HEIGHT
    hexagon = Tile("hexagon", [(0, -1), (h, -0.5), (h, 0.5), (0, 1), (-h, 0.5), (-h, -0.5)])
    return _Hexagons("hexagonal", "Hexagons", [(2 * h, 0), (-h, 1.5)], [hexagon])


def triangular() -> PeriodicTiling:
    """The triangles. Tile 0 points up, and tile 1, on its right, points down."""
    h = _HEIGHT
    tiles = [
        Tile("triangle", [(0, 0), (0.5, h), (-0.5, h)]),
        Tile("triangle", [(0, 0), (1, 0), (0.5, h)]),
    ]
    return _Triangles("triangular", "Triangles", [(1, 0), (-0.5, h)], tiles)
