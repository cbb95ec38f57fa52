"""A periodic tiling in the making, which may still have gaps and overlaps."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from ...patterns.tiling_files import clean_title
from ...tilings.arrays import Box, Floats, Integers, Points, box_around
from ...tilings.errors import TilingError
from ...tilings.geometry.outlines import edge_lengths, true_corners
from ...tilings.lattice import lattice_points, shortest_steps
from ...tilings.periodic.own import MOST_CORNERS, MOST_TILES, THINNEST_TILE, OwnTiling
from ...tilings.periodic.tiling import TOLERANCE, Point, Tile
from ...tilings.tiling import widened

Shapes: TypeAlias = NDArray[Any]
"""An array of shapely's geometries."""

MOST_COPIES = 6000
_SPREAD = 1.3
"""The room between loose repeats, in edges."""


class Copies(NamedTuple):
    """Some tiles of the plane. Each is a tile of the repeat unit, shifted."""

    tiles: Integers
    shifts: Points
    corners: Points
    """The polygons, with shape (n, m, 2). A tile with fewer than m corners repeats its last one."""

    @property
    def shapes(self) -> Shapes:
        """The tiles as shapely's polygons, valid even where an outline crosses itself."""
        return np.asarray(shapely.make_valid(shapely.polygons(self.corners), method="structure"))


@dataclass(frozen=True)
class Draft:
    """The tiles of a repeat unit and the two vectors that repeat it, whether or not they fit."""

    title: str = "My tiling"
    vectors: tuple[Point, ...] = ((3.0, 0.0), (0.0, 3.0))
    tiles: tuple[Tile, ...] = ()
    """The tiles of the unit. Their corners run clockwise on the screen."""
    is_loose: bool = False
    """Whether the vectors are still unchosen, and so keep the repeats clear of one another."""
    labels: tuple[str, ...] = ()
    """What messages call the tiles, while they are still those of a file."""
    family: tuple[str, float] | None = None
    """The family and the value that gave the tiles, until they are edited."""

    def with_tiles(self, tiles: Iterable[Tile]) -> "Draft":
        """The draft with other tiles. Loose vectors grow or shrink to keep the repeats apart."""
        draft = replace(self, tiles=tuple(tiles), labels=(), family=None)
        if len(draft.tiles) > MOST_TILES:
            raise TilingError(f"a repeat unit has at most {MOST_TILES} tiles")
        if not (draft.is_loose and draft.tiles):
            return draft
        width, height = np.ptp(draft.points, axis=0) + _SPREAD * draft.edge
        return replace(draft, vectors=as_points([(width, 0), (0, height)]))

    def with_vectors(self, vectors: ArrayLike) -> "Draft":
        return replace(self, vectors=as_points(vectors), is_loose=False, family=None)

    def label(self, k: int) -> str:
        """What messages call tile k."""
        return self.labels[k] if self.labels else f"tile {k + 1} ({self.tiles[k].kind})"

    def finished(self) -> OwnTiling:
        """The tiling that the draft makes. Raises `TilingError` with the reason if it is none."""
        labels = [self.label(k) for k in range(len(self.tiles))]
        return OwnTiling(clean_title(self.title), self.vectors, self.tiles, labels)

    @cached_property
    def outlines(self) -> list[Points]:
        return [np.array(tile.corners) for tile in self.tiles]

    @cached_property
    def points(self) -> Points:
        """Every corner of every tile. With no tiles, the origin."""
        return np.concatenate(self.outlines or [np.zeros((1, 2))])

    @cached_property
    def kinds(self) -> list[str]:
        return list(dict.fromkeys(tile.kind for tile in self.tiles))

    @cached_property
    def edge(self) -> float:
        """The length of a typical edge."""
        lengths = [edge_lengths(outline) for outline in self.outlines]
        return float(np.median(np.concatenate(lengths))) if lengths else 1.0

    @cached_property
    def tolerance(self) -> float:
        """The distance within which two points are one, as they will be in the finished tiling."""
        return TOLERANCE * float(min((edge_lengths(o).min() for o in self.outlines), default=1))

    @cached_property
    def basis(self) -> Floats | None:
        """The shortest vectors with the same repeats, or None if those lie on one another."""
        vectors = np.array(self.vectors)
        lengths = np.linalg.norm(vectors, axis=1)
        if abs(np.linalg.det(vectors)) <= TOLERANCE * max(lengths.prod(), self.edge**2):
            return None
        basis: Floats = shortest_steps(vectors) @ vectors
        return basis if np.linalg.norm(basis[0]) >= THINNEST_TILE * self.edge else None

    @cached_property
    def unit(self) -> Copies:
        """The tiles of the repeat unit, unshifted."""
        most = max(map(len, self.outlines), default=4)
        padded = [np.pad(o, ((0, most - len(o)), (0, 0)), "edge") for o in self.outlines]
        count = len(padded)
        return Copies(np.arange(count), np.zeros((count, 2)), np.reshape(padded, (count, most, 2)))

    def copies_in(self, box: Box) -> Copies | None:
        """The tiles that may meet a box, those of the unit first. None if there are too many."""
        if self.basis is None or not self.tiles:
            return None
        corners = self.unit.corners
        low, high = corners.min(axis=1), corners.max(axis=1)
        wide = np.array(widened(box, float((high - low).max()) / 2 + self.tolerance))
        sides = wide[2:] - wide[:2]
        units = max(sides.prod() / abs(np.linalg.det(self.basis)), 1)
        if units * len(corners) <= MOST_COPIES:
            with suppress(TilingError):  # a mistyped number can put a tile out of reach
                bases = np.broadcast_to(self.basis, (len(corners), 2, 2))
                cells = lattice_points(bases, (low + high) / 2, wide[None])
                cells = cells[np.argsort(cells[:, :2].any(axis=1), kind="stable")]
                shifts = cells[:, :2] @ self.basis
                return Copies(cells[:, 2], shifts, corners[cells[:, 2]] + shifts[:, None])
        return None

    def copies_near(self, points: Points, reach: float) -> Copies:
        """The tiles that may lie within reach of some points, or the unit if none can be listed."""
        copies = self.copies_in(widened(box_around(points.reshape(-1, 2)), reach))
        return copies if copies is not None and len(copies.tiles) else self.unit

    def offsets(self, differences: Points) -> Points:
        """What is left of each difference once the nearest whole repeat is taken from it."""
        if self.basis is None:
            return differences
        left: Points = differences - np.rint(differences @ np.linalg.inv(self.basis)) @ self.basis
        return left


def as_points(points: ArrayLike) -> tuple[Point, ...]:
    """Points as tuples, rounded so that a file says 0.5 and not 0.49999999999999994."""
    return tuple((x, y) for x, y in (np.round(np.asarray(points, float), 12) + 0.0).tolist())


def make_tile(kind: str, corners: ArrayLike) -> Tile:
    """A tile with these corners, clockwise, without those that repeat or lie on a straight edge."""
    outline = np.array(as_points(corners))
    lengths = edge_lengths(outline)
    outline = true_corners(outline[lengths > 1e-6 * lengths.max()])
    if not 3 <= len(outline) <= MOST_CORNERS:
        raise TilingError(f"a tile has from 3 to {MOST_CORNERS} corners that are not in line")
    return Tile(kind, as_points(outline if shapely.LinearRing(outline).is_ccw else outline[::-1]))
