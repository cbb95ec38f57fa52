"""A periodic tiling's graph, drawn so that its symmetries are turns and reflections of the plane.

The Pythagorean tiling has no mirror, but its pattern of neighbours has. To find such symmetries,
every tile is moved to the mean of its neighbours, and the plane is stretched until the lines
between neighbours favour no direction. That drawing depends on the graph alone, so it has every
symmetry that the graph has, and the code that matches polygons can find and apply them.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

import numpy as np

from ..adjacency import TOUCHING, Neighbourhood
from ..arrays import Cells, Floats, Points, unique_rows
from ..lattice import shortest_steps
from ..rigid import SAME_POINT
from ..space import Space, Surroundings
from ..symmetry import IDENTITY, LEFT_RIGHT, TOP_BOTTOM, Motion, Placement, Symmetry
from ..tiling import Tiling
from .tiling import PeriodicTiling, Tile


class GraphDrawing(PeriodicTiling):
    """A tiling's cells, with their own addresses, as points with spokes to their neighbours.

    The ends of the spokes stand for a tile's corners, so a motion that fits keeps neighbours.
    """

    def __init__(
        self,
        tiling: PeriodicTiling,
        kinds: list[str],
        points: Points,
        spokes: list[Points],
        skew: Floats,
    ):
        tiles = [
            Tile(kind, ((point + ends) @ skew).tolist())
            for kind, point, ends in zip(kinds, points, spokes, strict=True)
        ]
        vectors = (tiling.vectors @ skew).tolist()
        super().__init__(tiling.name, tiling.title, vectors, tiles, points @ skew)
        self.tiling, self.skew = tiling, skew

    def surround(self, cells: Cells, neighbourhood: Neighbourhood = TOUCHING) -> Surroundings:
        return self.tiling.surround(cells, neighbourhood)

    def place(
        self, cells: Cells, symmetries: Sequence[Symmetry], point: Points, reach: float
    ) -> Placement:
        """Like the tiling's `place`, with the point among the real tiles."""
        placed = self.tiling.place(
            self.turned(cells, symmetries[0]), [IDENTITY], point, reach
        ).cells
        source, target = self.centres(np.array([cells[0], placed[0]]))
        return Placement(placed, Motion(symmetries[0], source, target, self))

    def unit_images(self, symmetry: Symmetry) -> Iterator[Cells]:
        """Each way in which a symmetry takes the unit's tiles onto tiles.

        First come those that undo themselves, so that two flips bring a pattern back.
        """
        units, own = super().unit_images(symmetry), self.sample()[:, 2]
        return iter(sorted(units, key=lambda unit: (unit[unit[:, 2], 2] != own).any()))

    def pivots(self, cells: Cells) -> Points:
        basis = shortest_steps(self.vectors) @ self.vectors
        to_units = np.linalg.inv(basis)
        places = np.unique((self._some_pivots @ to_units).round(9) % 1, axis=0)
        units = unique_rows(np.floor(self.centres(cells) @ to_units).astype(np.int64))[0]
        pivots: Points = (units[:, None] + places).reshape(-1, 2) @ basis
        return pivots

    @cached_property
    def _some_pivots(self) -> Points:
        """Every centre of a turn, and a point on every axis, but for moves by repeat units."""
        start, found = self.unit_centres[0], []
        steps = np.indices((3, 3)).reshape(2, -1).T @ self.vectors
        for symmetry in self.symmetries[1:]:
            to_centre = (
                np.eye(2) / 2 if symmetry.mirrored else np.linalg.inv(np.eye(2) - symmetry.matrix)
            )
            for unit in self.unit_images(symmetry):
                found.append(start + (self.centres(unit[:1]) + steps - start) @ to_centre)
        return np.vstack([start, *found])

    def slanted_skews(self) -> list[Floats]:
        """For each mirror of its lattice, the `skew` of a drawing in which that one is upright.

        First come those that only reverse i or j, and then those that are nearest to upright.
        """
        ranked = []
        for steps in self._lattice_symmetries():
            matrix = np.linalg.inv(self.vectors) @ steps @ self.vectors
            if np.linalg.det(matrix) < 0:
                slant = math.degrees(math.atan2(-matrix[1, 0], matrix[1, 1])) / 2
                ranked.append((bool(steps[0, 1] or steps[1, 0]), round(abs(slant), 6), slant))
        return [self.skew @ Symmetry(-slant).matrix for *_, slant in sorted(ranked)]


@lru_cache(maxsize=64)
def graph_drawing(tiling: Space, corners: bool) -> Tiling | None:
    """A drawing of a tiling's graph, or None if it would have no symmetry that the tiling lacks.

    `corners` says whether tiles that touch only at a corner are neighbours. The drawing is turned
    so that a mirror, if it has any, swaps left and right.
    """
    if not isinstance(tiling, PeriodicTiling) or tiling.dimensions < 2:
        return None
    around = tiling.neighbour_lists(tiling.sample(), Neighbourhood(corners))
    points = _balanced(tiling, around)
    spokes = [
        (points[cells[:, 2]] + cells[:, :2] @ tiling.vectors - point) / 2
        for point, cells in zip(points, around, strict=True)
    ]
    skew = _evening(np.vstack(spokes))
    kinds = _kinds_apart(tiling, points, skew, around)
    if kinds is None:
        return None
    drawings = [GraphDrawing(tiling, kinds, points, spokes, skew)]
    if not {LEFT_RIGHT, TOP_BOTTOM} & set(tiling.symmetries):
        skews = drawings[0].slanted_skews()
        turned = (GraphDrawing(tiling, kinds, points, spokes, each) for each in skews)
        drawings = [each for each in turned if list(each.unit_images(LEFT_RIGHT))] or drawings
    if _count_symmetries(drawings[0]) <= _count_symmetries(tiling):
        return None
    # A reflection may be only a glide, about which nothing can be drawn.
    with_axis = (n for n in drawings if n.symmetry_centre([LEFT_RIGHT], n.origin) is not None)
    return next(with_axis, drawings[0])


def _count_symmetries(tiling: PeriodicTiling) -> int:
    """How many symmetries there are, with moves by less than a repeat unit."""
    return len(tiling.symmetries) * tiling.repeats_in_unit


def _balanced(tiling: PeriodicTiling, around: list[Cells]) -> Points:
    """A point for each tile of the unit, such that each is the mean of its neighbours' points."""
    springs = np.diag([float(len(cells)) for cells in around])
    springs -= [np.bincount(cells[:, 2], minlength=len(around)) for cells in around]
    pulls = np.array([cells[:, :2].sum(axis=0) for cells in around]) @ tiling.vectors
    # Adding 1 to every entry makes the points' sum 0, where any sum would do.
    points: Points = np.linalg.solve(springs + 1, pulls) + tiling.unit_centres.mean(axis=0)
    return points


def _evening(spokes: Points) -> Floats:
    """The stretch that spreads some vectors evenly over all directions, and keeps areas."""
    spreads, axes = np.linalg.eigh(spokes.T @ spokes)
    stretch: Floats = axes * (spreads.prod() ** 0.25 / np.sqrt(spreads)) @ axes.T
    return stretch


def _kinds_apart(
    tiling: PeriodicTiling, points: Points, skew: Floats, around: list[Cells]
) -> list[str] | None:
    """The unit's kinds, numbered so that no two tiles at one point have the same.

    None if two such tiles have different neighbours, which the drawing would not show.
    """
    gaps = (points[:, None] - points) @ np.linalg.inv(tiling.vectors)
    shifts = np.rint(gaps).astype(np.int64)
    meet = abs((gaps - shifts) @ tiling.vectors @ skew).max(axis=2) < 4 * SAME_POINT
    kinds = []
    for k, tile in enumerate(tiling.tiles):
        twins = np.flatnonzero(meet[k, :k])
        for twin in twins:
            pair = {(0, 0, k), (*shifts[k, twin], twin)}
            theirs = around[twin] + (*shifts[k, twin], 0)
            if (set(map(tuple, around[k])) ^ set(map(tuple, theirs))) - pair:
                return None
        kinds.append(f"{tile.kind} {sum(tiling.tiles[n].kind == tile.kind for n in twins)}")
    return kinds
