"""Spaces whose cells are polygons in the plane."""

import math
from abc import abstractmethod
from functools import cached_property
from numbers import Real

import numpy as np
import shapely
from numpy.typing import ArrayLike

from .arrays import (
    Box,
    Cells,
    Floats,
    Int64s,
    Mask,
    Points,
    box_around,
    no_cells,
    unique_rows,
)
from .errors import TilingError
from .face_on import FaceOnSpace
from .lattice import check_reach
from .rigid import SAME_POINT
from .space import RegionCells
from .symmetry import Motion, Symmetry

_MOST_STROKE_STEPS = 1_000_000
_TILES_A_REGION = 555
"""A region is a square of up to about so many tiles, so that each strip has under 3 × 64."""


class Tiling(FaceOnSpace):
    """A space whose cells are polygons that fill the plane.

    A cell's address is three exact integers, whose meaning is the tiling's own. Floats are for
    drawing: y grows downwards and the shortest edge is 1.
    """

    tile_area: float
    """The mean area of a tile."""
    dimensions = 2
    longest_range = 5
    seam = 0.0
    """How wide a gap between two tiles can be, if a user typed their corners to a few digits."""
    supertile_levels = 0
    """How many levels of supertiles can be outlined."""
    skew = np.eye(2)

    @abstractmethod
    def corners(self, cells: Cells) -> Points:
        """Each tile's corners, with shape (n, m, 2). A tile with fewer repeats its last one."""

    @abstractmethod
    def centres(self, cells: Cells) -> Points:
        """A point inside each tile, which follows the tile under every symmetry."""

    def motion(self, symmetry: Symmetry, source: Points, target: Points) -> Motion:
        return Motion(symmetry, source @ self.skew, target @ self.skew, self)

    @abstractmethod
    def _candidates(self, boxes: Floats) -> Cells:
        """Every cell centred in the boxes, and some just outside, in any order and with repeats."""

    def supertiles(self, level: int, box: Box, detail: float) -> list[Points]:
        """Outlines that cover a box, as an (n, m, 2) array for each shape of supertile.

        Bends smaller than `detail` may be left out, and so may supertiles too small to show one.
        """
        raise TilingError(f"the {self.name} tiling has no supertiles of level {level}")

    def blocks_of(self, cells: Cells, size: int) -> Int64s:
        """Each cell's place (i, j) among blocks of so many repeat units a side, or else (0, 0)."""
        return np.zeros((len(cells), 2), np.int64)

    def polygons(self, cells: ArrayLike) -> list[Points]:
        """An (n, 2) array of corners for each cell."""
        corners = self.corners(self.checked(cells))
        counts = 1 + (corners[:, 1:] != corners[:, :-1]).any(axis=2).sum(axis=1)
        return [polygon[:count] for polygon, count in zip(corners, counts, strict=True)]

    def cells_around(self, boxes: Floats) -> Cells:
        """Every cell centred in one of the boxes, and some just outside, in order of address."""
        return unique_rows(self._candidates(boxes))[0]

    def cells_by_box(self, boxes: Floats) -> tuple[Cells, Points, Int64s]:
        """The cells centred in each box in turn, their centres, and where each box's cells end.

        A box includes its left and top edges only, so boxes side by side share no cell.
        """
        found = []
        for box in boxes:
            cells = self.cells_around(np.array([widened(box, 0.01)]))
            centres = self.centres(cells)
            inside = ((box[:2] <= centres) & (centres < box[2:])).all(axis=1)
            found.append((cells[inside], centres[inside]))
        cell_lists, centre_lists = zip(*found, strict=True)
        ends = np.cumsum([len(cells) for cells in cell_lists])
        return np.concatenate(cell_lists), np.concatenate(centre_lists), ends

    @cached_property
    def _region_side(self) -> int:
        """The side of a square region. It is whole, so no rounding puts a cell in two, or none."""
        return max(1, int(math.sqrt(_TILES_A_REGION * self.tile_area)))

    def region_boxes(self, regions: Int64s) -> Floats:
        """The square that holds each region's centres. The origin is in the middle of one."""
        side = self._region_side
        x, y = (regions[:, axis] * side - side // 2 for axis in (0, 1))  # numpy is slow on pairs
        return np.stack([x, y, x + side, y + side], axis=1, dtype=float)

    def regions_of(self, cells: Cells) -> Int64s:
        from .geometry.region_kernel import list_regions  # late, since it loads numba

        regions = np.empty((len(cells), 3), np.int64)
        count = list_regions(self.centres(cells), self._region_side, regions)
        return unique_rows(regions[:count])[0]

    def cells_of(self, regions: Int64s) -> RegionCells:
        from .geometry.region_kernel import in_strips

        boxes = self.region_boxes(regions)
        return RegionCells(*in_strips(*self.cells_by_box(boxes), boxes))

    def cells_in(self, x0: float, y0: float, x1: float, y1: float) -> Cells:
        """The tiles that meet a box, in order of address. Touching its rim does not count."""
        if not _are_finite(x0, y0, x1, y1):
            raise TilingError("a box needs four finite numbers")
        box = (min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
        cells = self.cells_around(np.array([widened(box, self.tile_radius)]))
        meeting: Cells = cells[self.meet(cells, box)]
        return meeting

    def meet(self, cells: Cells, box: Box) -> Mask:
        """Which of the tiles meet a box. Touching its rim does not count."""
        x, y = self.centres(cells).T
        outside_by = np.maximum.reduce([box[0] - x, x - box[2], box[1] - y, y - box[3]])
        meeting: Mask = outside_by < 0
        doubtful = ~meeting & (outside_by < self.tile_radius)
        if doubtful.any():
            slack = _rounding_error(box)
            thin = min(box[2] - box[0], box[3] - box[1]) < 4 * slack
            inner = shapely.box(*widened(box, slack if thin else -slack))
            outlines = shapely.polygons(self.corners(cells[doubtful]))
            meeting[doubtful] = shapely.intersects(outlines, inner)
        return meeting

    def cells_near(self, points: Points, distance: float) -> Cells:
        """Every cell centred within a distance of one of the points, and some beyond, in order."""
        if not len(points):
            return no_cells()
        side = 8 * math.sqrt(self.tile_area)
        blocks = unique_rows(np.floor(points / side).astype(np.int64))[0]
        boxes = np.hstack([blocks * side - distance, (blocks + 1) * side + distance])
        whole = np.concatenate([points.min(axis=0) - distance, points.max(axis=0) + distance])
        if np.prod(whole[2:] - whole[:2]) < len(blocks) * (side + 2 * distance) ** 2:
            boxes = whole[None]
        return self.cells_around(boxes)

    def cell_at(self, x: float, y: float) -> Cells:
        """The tile under a point.

        A point on an edge goes to the tile with the smaller address, so a click never hits two.
        """
        under = self.cells_along((x, y), (x, y))
        if not len(under):
            raise TilingError(f"the {self.name} tiling has no tile at ({x:g}, {y:g})")
        cell: Cells = under[0]
        return cell

    def cells_along(self, start: tuple[float, float], end: tuple[float, float]) -> Cells:
        """Every tile that a straight stroke touches, in order of address."""
        if not _are_finite(*start, *end):
            raise TilingError("a point needs two finite numbers")
        check_reach(np.array([start, end], float))
        steps = 2 + int(math.dist(start, end) / self.tile_radius)
        if steps > _MOST_STROKE_STEPS:
            raise TilingError("that stroke is too long to list its cells")
        cells = self.cells_near(np.linspace(start, end, steps), 2 * self.tile_radius)
        stroke = shapely.Point(start) if start == end else shapely.LineString([start, end])
        outlines = shapely.polygons(self.corners(cells))
        slack = self.seam + _rounding_error((*start, *end))
        touched: Cells = cells[shapely.dwithin(outlines, stroke, slack)]
        return touched

    def extent(self, cells: Cells) -> Box:
        """The smallest box around one or more tiles."""
        return box_around(self.corners(cells).reshape(-1, 2))

    def box_over_tiles(self, box: Box) -> Box:
        """A box, moved or cut to the part of the plane that has tiles, as `onto` does to points."""
        return box

    def radius_holding(self, count: float) -> float:
        return math.sqrt(count * self.tile_area / math.pi)

    def box_sides(self, cells: Cells) -> Floats:
        corners = self.corners(cells).reshape(-1, 2)
        return np.array([np.ptp(corners @ each.matrix, axis=0) for each in self.symmetries])

    def nearest_cells(self, point: Points, count: int) -> Cells:
        reach = 1.1 * self.radius_holding(count) + 2 * self.tile_radius
        return self._nearest_among(self.cells_near(point[None], reach), point, count)

    def images(self, cells: Cells, motion: Motion) -> tuple[Cells, Mask]:
        tiling, motion = motion.drawing or self, motion._replace(drawing=None)
        centres = motion.apply(tiling.centres(cells)[:, None])[:, 0]
        pool = tiling.cells_near(centres, SAME_POINT)
        tree = shapely.STRtree(np.asarray(shapely.points(tiling.centres(pool))))
        moved, found = tree.query(shapely.points(centres), "dwithin", SAME_POINT)
        corners = motion.apply(tiling.corners(cells))[moved]
        gaps = np.abs(corners[:, :, None] - tiling.corners(pool[found])[:, None])
        same = (gaps.max(axis=3).min(axis=2) < SAME_POINT).all(axis=1)
        same &= tiling.kind_indices(cells[moved]) == tiling.kind_indices(pool[found])
        targets, fits = cells.copy(), np.zeros(len(cells), bool)
        targets[moved[same]], fits[moved[same]] = pool[found[same]], True
        return targets, fits

    def _alike(self, cells: Cells, symmetry: Symmetry) -> Mask:
        corners = self.corners(cells) - self.centres(cells)[:, None]
        rows = np.column_stack([self.kind_indices(cells), corners.reshape(len(cells), -1).round(3)])
        _, examples, shapes = np.unique(rows, axis=0, return_index=True, return_inverse=True)
        kinds, corners, shapes = rows[examples, 0], corners[examples], shapes.ravel()
        gaps = [
            abs(outline[:, None, None] - corners).max(axis=3).min(axis=2).max(axis=0)
            for outline in corners @ symmetry.matrix
        ]
        are_alike: Mask = (np.array(gaps) < SAME_POINT) & (kinds[:, None] == kinds)
        return are_alike[np.ix_(shapes, shapes)]

    def pivots(self, cells: Cells) -> Points:
        corners = self.corners(cells)
        halfway = (corners + np.roll(corners, 1, axis=1)) / 2
        return np.vstack([self.centres(cells), *corners, *halfway])

    def cells_under(self, places: Points) -> Cells:
        """For each point, the tile whose centre is nearest."""
        points = self.onto(places)
        pool = self.cells_near(points, self.tile_radius)
        centres = shapely.STRtree(np.asarray(shapely.points(self.centres(pool))))
        nearest: Cells = pool[centres.nearest(shapely.points(points))]
        return nearest

    def tiles_in_area(self, width: float, height: float) -> float:
        """About how many tiles a box of this size holds."""
        return width * height / self.tile_area

    def middle(self, cells: Cells) -> Points:
        """The mean of the tiles' centres."""
        centres = self.centres(cells)
        middle: Points = centres[0] + (centres - centres[0]).mean(axis=0)
        return middle


def widened(box: Box, margin: float) -> Box:
    """A box with a margin added on every side."""
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


def _are_finite(*values: object) -> bool:
    return all(isinstance(each, Real) and math.isfinite(each) for each in values)


def _rounding_error(box: Box) -> float:
    """How far apart two floats for one corner can be, in this part of the plane."""
    return 1e-9 + 4e-15 * max(map(abs, box))
