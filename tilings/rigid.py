"""Spaces in which cells can be picked up, turned, and put down elsewhere."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from .arrays import Cells, Floats, Integers, Mask, Points, find_rows
from .space import Space
from .symmetry import Motion, Placement, SymmetryGroup

Place: TypeAlias = Any
"""A place in a space, or an array of them. In the plane and in three dimensions it is a point."""
AnySymmetry: TypeAlias = Any
"""One of a space's `symmetries`. It has `degrees`, `mirrored`, `then` and `nearest`."""
AnyMotion: TypeAlias = Any
"""A space's kind of `Motion`. It has `symmetry`, `drawing`, `apply` and `reversed`."""
AXES = ("x", "y", "z")
SAME_POINT = 2e-3
_TILES_TRIED = 200
"""So many tiles in a region's middle decide where its centre of symmetry lies."""


class Pairing(NamedTuple):
    """A turn or reflection, and the cells that it pairs up."""

    motion: Motion
    partners: Integers
    """For each cell, the index of the one that the motion takes it to, or -1."""


class RigidSpace(Space):
    """A space whose cells have places, which motions take to others.

    This is all that moving, pasting and the exact search may ask. The first two do no sums with
    places, but apply motions. The search sees a motion as a map of cells.
    """

    unit_noun, ball_noun, length_noun = "repeat unit", "disc", "tile edge"
    """What users call one step of a shift, the cells nearest a point, and a length of 1."""
    skew: Floats
    """In a drawing of another tiling's graph, `points @ skew` brings that tiling's points here."""
    tile_radius: float
    """No corner is farther than this from its cell's centre."""

    @abstractmethod
    def centres(self, cells: Cells) -> Place:
        """A place inside each cell, which follows the cell under every symmetry."""

    @abstractmethod
    def middle(self, cells: Cells) -> Place:
        """A place amid some cells, which follows them under every symmetry."""

    @abstractmethod
    def cells_under(self, places: Place) -> Cells:
        """A cell at each of some places."""

    def distance(self, first: Place, second: Place) -> float:
        return float(np.linalg.norm(np.subtract(first, second)))

    @property
    def fits_anywhere(self) -> bool:
        """Whether a pattern runs alike wherever its own cells fit, whatever tiles are round it."""
        return self.translations is not None

    def way_between(self, first: Place, second: Place) -> Floats:
        """The way from one place to another, along each axis."""
        return np.asarray(np.subtract(second, first))

    def upright(self, place: Place, viewer: Place = None) -> Place:
        """A place, with the bearing that looks upright from another, or else from the origin.

        Only in a curved space do places have bearings.
        """
        return place

    @property
    def origin(self) -> Place:
        return np.zeros(len(self.skew))

    def offsets(self, cells: Cells, place: Place) -> Points:
        """For each cell, a vector that points to it from a place, and is as long as the way."""
        offsets: Points = self.centres(cells) - place
        return offsets

    def next_place(self, place: Place, direction: Floats, viewer: Place = None) -> Place | None:
        """Where an arrow key takes a pattern's middle, or None if a place must be searched for."""
        return self.translations and place + direction @ self.translations.arrow_steps

    def dragged_place(self, place: Place, start: Place, end: Place) -> Place:
        """Where a pattern's middle goes when the point by which it is held moves."""
        return self.motion(self.symmetries[0], start, end).apply(place)

    def turned_place(self, place: Place, symmetry: AnySymmetry, pivot: Place) -> Place:
        """Where a pattern's middle goes when it turns about a pivot that was its middle before."""
        return pivot

    @abstractmethod
    def motion(self, symmetry: AnySymmetry, source: Place, target: Place) -> AnyMotion:
        """A symmetry about one place, which then moves to another."""

    @abstractmethod
    def place(
        self, cells: Cells, symmetries: Sequence[AnySymmetry], point: Place, reach: float
    ) -> Placement | None:
        """The copy of some cells, under one of the symmetries, whose middle is nearest a point.

        The earlier symmetry wins a tie. A space that must search looks no farther than `reach`.
        """

    @abstractmethod
    def turns(self, axis: int = 2) -> list[AnySymmetry]:
        """The identity, and then ever larger clockwise turns about one of the `AXES`."""

    @property
    def has_mirror(self) -> bool:
        """Whether some reflection, perhaps only a glide, is among its symmetries."""
        return any(each.mirrored for each in self.symmetries)

    @abstractmethod
    def nearest_mirror(self, top_to_bottom: bool, axis: int = 2) -> AnySymmetry:
        """What comes nearest to swapping two sides, seen along an axis. Raises if nothing does."""

    # Regions and their symmetries

    def onto(self, points: Points) -> Points:
        """The points, moved if need be to where there are cells: on the line, to its middle."""
        return points

    @abstractmethod
    def nearest_cells(self, point: Points, count: int) -> Cells:
        """So many cells round a point, nearest first. Ties go by address."""

    def _nearest_among(self, cells: Cells, point: Points, count: int) -> Cells:
        distances = np.linalg.norm(self.centres(cells) - point, axis=1).round(6)
        nearest: Cells = cells[np.argsort(distances, kind="stable")[:count]]
        return nearest

    @abstractmethod
    def radius_holding(self, count: float) -> float:
        """The radius of a disc or a ball that holds about so many cells."""

    def swelling(self, radius: float, factors: Floats) -> Floats:
        """How many times more cells a disc or a ball holds, if its radius grows by each factor."""
        return factors**self.dimensions

    @abstractmethod
    def box_sides(self, cells: Cells) -> Floats:
        """The sides of the box round some cells, with a row for each of its `symmetries`."""

    @abstractmethod
    def group_of(self, symmetries: Sequence[AnySymmetry]) -> SymmetryGroup:
        """The name and the members of a group among its `symmetries`."""

    @abstractmethod
    def pivots(self, cells: Cells) -> Points:
        """The points about some cells where a turn may have its centre, or a mirror its axis."""

    @abstractmethod
    def named_symmetries(self) -> dict[str, list[list[Any]]]:
        """For each symmetry that a user can ask for, the sets of `symmetries` that generate it."""

    def matrix_of(self, symmetry: Any) -> Floats:
        """The matrix for which `points @ matrix` applies one of its `symmetries`."""
        matrix: Floats = symmetry.matrix
        return matrix

    @abstractmethod
    def images(self, cells: Cells, motion: Motion) -> tuple[Cells, Mask]:
        """The cell onto which each is moved, and whether there is one that it fits exactly.

        The motion's points may be one for each cell, with shape (n, 1, coordinates).
        """

    def symmetry_centre(self, symmetries: Sequence[AnySymmetry], near: Place) -> Place | None:
        """A place nearby about which the space has all these symmetries, as far out as may be.

        A periodic tiling has them everywhere or nowhere. An aperiodic one has symmetric patches.
        """
        return _symmetry_centre(self, tuple(symmetries), tuple(near))

    def roomy_motions(
        self, groups: list[list[AnySymmetry]], cells: Cells, glide: Points
    ) -> list[list[Motion]]:
        """Groups of symmetries about places amid some cells, first those that keep most among them.

        Each motion also moves by `glide`.
        """
        middle = self.middle(cells)
        distances = np.linalg.norm(self.offsets(cells, middle), axis=1)
        tried = cells[np.argsort(distances, kind="stable")[:_TILES_TRIED]]
        near = self.nearest_cells(middle, 9 + (self.lattice.unit_size if self.lattice else 0))
        points = self.onto(self.pivots(near))
        points = points[np.unique(points.round(3), axis=0, return_index=True)[1]]
        pivots = np.repeat(points, len(tried), axis=0)[:, None]
        copies, options = np.tile(tried, (len(points), 1)), []
        for group in groups:
            kept = np.ones(len(copies), bool)
            for symmetry in group:
                targets, fits = self.images(copies, Motion(symmetry, pivots, pivots + glide))
                kept &= fits & (find_rows(cells, targets) >= 0)
            for point, count in zip(points, kept.reshape(len(points), -1).sum(axis=1), strict=True):
                rank = (count, -round(float(np.linalg.norm(point - middle)), 6))
                options.append((rank, [Motion(each, point, point + glide, self) for each in group]))
        return [motions for _, motions in sorted(options, key=lambda each: each[0], reverse=True)]

    def _alike(self, cells: Cells, symmetry: Any) -> Mask:
        """For each two cells, whether the symmetry gives the first the other's kind and shape."""
        return np.ones((len(cells), len(cells)), bool)

    def pairings(self, cells: Cells, symmetry: Any, glide: Points) -> Iterator[Pairing]:
        """Each motion with this turn or reflection that takes some cell exactly onto one of them.

        `glide` is how far it must move along its own mirror or axis.
        """
        origin, matrix = self.middle(cells), self.matrix_of(symmetry)
        points = self.centres(cells) - origin
        sources, targets = np.nonzero(self._alike(cells, symmetry))
        moves = points[targets] - (points @ matrix)[sources]
        change = matrix - np.eye(len(matrix))
        along_axis = moves - moves @ (np.linalg.pinv(change, 1e-6) @ change)
        fits = (abs(along_axis - glide) < SAME_POINT).all(axis=1)
        sources, targets, moves = sources[fits], targets[fits], moves[fits]
        if not len(moves):
            return
        columns = [_labels(column) for column in moves.T]
        labels = np.ravel_multi_index(columns, [column.max() + 1 for column in columns])
        order = np.argsort(labels, kind="stable")
        for pairs in np.split(order, np.flatnonzero(np.diff(labels[order])) + 1):
            partners = np.full(len(cells), -1, np.int16)
            partners[sources[pairs]] = targets[pairs]
            yield Pairing(Motion(symmetry, origin, origin + moves[pairs[0]], self), partners)


@lru_cache(maxsize=512)
def _symmetry_centre(
    tiling: RigidSpace, symmetries: tuple[AnySymmetry, ...], place: tuple[float, ...]
) -> Points | None:
    near = tiling.onto(np.array(place))
    points = tiling.pivots(tiling.nearest_cells(near, 60))
    points = points[np.unique(points.round(3), axis=0, return_index=True)[1]]
    points = points[np.argsort(np.linalg.norm(points - near, axis=1), kind="stable")]
    sizes = [4, 30, 100, 400]
    if tiling.translations is not None:  # several repeat units tell for all
        sizes = sizes[: 2 + sum(size < 5 * len(tiling.sample()) for size in sizes[1:])]
    around = tiling.nearest_cells(near, min(1500, 300 + 3 * sizes[-1]))
    distances = np.linalg.norm(tiling.centres(around)[None] - points[:, None], axis=2)
    by_distance = np.argsort(distances, axis=1)
    best: Points | None = None
    for size in sizes:
        for symmetry in symmetries:
            pivots = np.repeat(points, size, axis=0)[:, None]
            patches = around[by_distance[:, :size].ravel()]
            kept = (
                tiling.images(patches, Motion(symmetry, pivots, pivots))[1]
                .reshape(-1, size)
                .all(axis=1)
            )
            points, by_distance = points[kept][:24], by_distance[kept][:24]
            if not len(points):
                return best
        best = points[0] if size >= 30 else None
    return best


def _labels(values: Points) -> Integers:
    """Whole numbers that are equal where the values are, but for errors of rounding."""
    distinct = np.unique(values.round(5))
    is_gap = np.diff(distinct) > SAME_POINT / 2
    return np.searchsorted((distinct[:-1] + distinct[1:])[is_gap] / 2, values)
