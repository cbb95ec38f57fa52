"""A periodic tiling that a user has typed, and the checks that it is one."""

import re
from collections.abc import Sequence

import numpy as np
import shapely

from ..arrays import Floats, Points
from ..errors import TilingError
from ..geometry.outlines import edge_lengths, true_corners
from ..lattice import shortest_steps
from .tiling import TOLERANCE, PeriodicTiling, Point, Tile

MOST_TILES = MOST_CORNERS = MOST_NEIGHBOURS = 64
WIDEST_TILE, FARTHEST_POINT = 50, 1000
"""The limits on a tile's width and on a point's distance from the origin, in shortest edges."""
THINNEST_TILE = 0.1
SLIVER = 0.05
"""A gap or an overlap that is thinner than this, in edges, is hard to see."""
_KIND = re.compile("[a-z][a-z0-9_-]{0,31}")


class OwnTiling(PeriodicTiling):
    """A user's own periodic tiling, scaled to a shortest edge of 1. Messages use their units."""

    seam = TOLERANCE

    def __init__(
        self, title: str, vectors: Sequence[Point], tiles: Sequence[Tile], labels: Sequence[str]
    ):
        """Raise unless the tiles cover the plane. `labels` are what messages call them."""
        if not 1 <= len(tiles) <= MOST_TILES:
            raise TilingError(f"a repeat unit has from 1 to {MOST_TILES} tiles, not {len(tiles)}")
        self.typed_vectors, self.typed_tiles, self._labels = vectors, tiles, labels
        outlines = list(map(_outline, tiles, labels))
        self._unit = min(float(edge_lengths(outline).min()) for outline in outlines)
        outlines = [outline / self._unit for outline in outlines]
        for outline, label in zip(outlines, labels, strict=True):
            _check_size(outline, label)
        scaled = np.array(vectors) / self._unit
        _check_vectors(scaled)
        # No built-in name starts so, and thus no table of them takes this tiling for another.
        name = "-".join(["own", *re.findall(r"[^\W_]+", title.lower())])[:40]
        unit = [Tile(tile.kind, each.tolist()) for tile, each in zip(tiles, outlines, strict=True)]
        super().__init__(name, title, scaled.tolist(), unit)
        self._check_cover()
        for label, neighbours in zip(labels, self.neighbours(self.sample()), strict=True):
            if len(neighbours) > MOST_NEIGHBOURS:
                raise TilingError(
                    f"{label} touches {len(neighbours)} tiles, and the limit is {MOST_NEIGHBOURS}"
                )

    @property
    def caution(self) -> str:
        if self.repeats_in_unit == 1:
            return ""
        return (
            f"{len(self.tiles) // self.repeats_in_unit} of the {len(self.tiles)} tiles would do "
            "for the tiling's repeat unit, so a ship's period may be given as a multiple of the "
            "true one, and one object may be counted as several; the tiling designer saves a copy "
            "with the smallest unit"
        )

    def _check_cover(self) -> None:
        """Raise if tiles overlap or leave a gap. Any such fault has a copy in the repeat unit."""
        unit = np.asarray(shapely.polygons(self.corners(self.sample())))
        excess = shapely.area(unit).sum() / (self.tile_area * len(unit))
        if excess > 8:  # too many copies lie on one another to list them
            raise TilingError(
                f"the tiles overlap everywhere: they have {excess:,.0f} times the area that the "
                "two vectors span"
            )
        for k, tile in enumerate(unit):
            cells = self.cells_near(self.unit_centres[k : k + 1], 2 * self.tile_radius + 1)
            others = np.asarray(shapely.polygons(self.corners(cells)))
            near = shapely.dwithin(others, tile, 1) & (cells != (0, 0, k)).any(axis=1)
            cells, others = cells[near], others[near]
            shared = shapely.intersection(others, tile.buffer(-TOLERANCE))
            if not shapely.is_empty(shared).all():
                worst = int(shapely.area(shared).argmax())
                i, j, other = cells[worst].tolist()
                whom = self._labels[other]
                if i or j:
                    whom = "its own repeat" if other == k else f"a repeat of {whom}"
                raise TilingError(
                    f"{self._labels[k]} overlaps {whom} near {self._describe(shared[worst])}"
                )
            # With no grid to round to, a union of nearly equal edges can lose a whole tile.
            covered = shapely.union_all(
                shapely.buffer([tile, *others], TOLERANCE / 2), grid_size=1e-9
            )
            bare = tile.buffer(0.5).difference(covered)
            if not bare.is_empty:
                raise TilingError(
                    f"there is a gap beside {self._labels[k]}, near {self._describe(bare)}"
                )

    def _describe(self, fault: shapely.Geometry) -> str:
        """Words for where a gap or overlap is, and its likely cause if it is only a sliver."""
        place = _spell(shapely.get_coordinates(shapely.point_on_surface(fault))[0] * self._unit)
        if 2 * shapely.area(fault) > SLIVER * shapely.length(fault):
            return place
        return (
            f"{place}; it is only a sliver, as rounded numbers leave, so type five decimals or "
            "let the tiling designer snap the corners together"
        )


def _spell(point: Points) -> str:
    """A point as text, such as "(0.5, 1)"."""
    x, y = (f"{round(float(each), 9) + 0:.6g}" for each in point)
    return f"({x}, {y})"


def check_kind(kind: str, label: str) -> None:
    """Raise unless a rule could spell this name for a kind of tile."""
    if not _KIND.fullmatch(kind):
        raise TilingError(
            f"a rule could not spell the kind of {label}: a kind is a letter from a to z, and then "
            "up to 31 such letters, digits, '-' or '_'"
        )


def _outline(tile: Tile, label: str) -> Points:
    """A typed tile's true corners, clockwise on the screen. Raises if they make no polygon."""
    check_kind(tile.kind, label)
    corners = true_corners(np.array(tile.corners, float).reshape(-1, 2))
    if not 3 <= len(corners) <= MOST_CORNERS:
        raise TilingError(
            f"a tile has from 3 to {MOST_CORNERS} corners that are not in line, and {label} has "
            f"{len(corners)}"
        )
    polygon = shapely.Polygon(corners)
    if place := re.search(r"\[(.*)\]", shapely.is_valid_reason(polygon)):
        point = _spell(np.array(place[1].split(), float))
        raise TilingError(f"the outline of {label} crosses or touches itself at {point}")
    return corners if polygon.exterior.is_ccw else corners[::-1]


def _check_vectors(vectors: Floats) -> None:
    """Raise if the two vectors are too long, too short or parallel."""
    lengths = np.linalg.norm(vectors, axis=1)
    if lengths.max() > FARTHEST_POINT:
        raise TilingError(f"a vector may be at most {FARTHEST_POINT:,} times the shortest edge")
    if abs(np.linalg.det(vectors)) <= TOLERANCE * max(lengths.prod(), 1):
        raise TilingError("the two vectors span no area: they are parallel, or one has no length")
    if np.linalg.norm(shortest_steps(vectors) @ vectors, axis=1).min() < THINNEST_TILE:
        raise TilingError(
            "the tiles overlap everywhere: the vectors repeat them less than "
            f"{THINNEST_TILE} of the shortest edge apart"
        )


def _check_size(outline: Points, label: str) -> None:
    """Raise if a tile is too wide, too thin or too far from the origin."""
    if np.ptp(outline, axis=0).max() > WIDEST_TILE:
        raise TilingError(
            f"{label} is over {WIDEST_TILE} times as wide as the shortest edge; is a corner typed "
            "twice, with different digits?"
        )
    if abs(outline).max() > FARTHEST_POINT:
        raise TilingError(f"{label} is over {FARTHEST_POINT:,} shortest edges from the origin")
    if shapely.Polygon(outline).buffer(-THINNEST_TILE / 2).is_empty:
        raise TilingError(f"{label} is thinner than {THINNEST_TILE} of the shortest edge")
