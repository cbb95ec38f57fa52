"""Tilings made of two lattice vectors and the polygons of one repeat unit."""

import math
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely

from ..adjacency import EDGES, TOUCHING, Neighbourhood, check_table_size
from ..arrays import SPREAD, Cells, Floats, Int64s, Integers, Mask, Points, unique_rows
from ..geometry.outlines import inner_points
from ..lattice import Lattice, lattice_points, shortest_steps
from ..ranges import surround_by_offsets, within_steps
from ..space import Surroundings, surroundings_of
from ..symmetry import IDENTITY, Motion, Placement, Symmetry
from ..tiling import Tiling

TOLERANCE = 1e-4
"""Corners closer than this are one corner. It lets a person type them to five decimals."""

Point = tuple[float, float]


class Tile(NamedTuple):
    kind: str
    corners: Sequence[Point]


class PeriodicTiling(Tiling):
    """A tiling that repeats. The cell (i, j, k) is tile k of the unit, moved by i and j vectors."""

    longest_range = 10

    def __init__(
        self,
        name: str,
        title: str,
        vectors: Sequence[Point],
        tiles: Sequence[Tile],
        centres: Points | None = None,
    ):
        self.name = name
        self.title = title
        self.tiles = tuple(Tile(kind, tuple(map(_point, corners))) for kind, corners in tiles)
        self.vectors: Floats = np.array(vectors, float)
        self.kind_names = tuple(dict.fromkeys(tile.kind for tile in self.tiles))
        self.unit_kinds = np.array([self.kind_names.index(tile.kind) for tile in self.tiles])
        most = max(len(tile.corners) for tile in self.tiles)
        self._unit_corners = np.array(
            [[*corners, *[corners[-1]] * (most - len(corners))] for _, corners in self.tiles]
        )
        outlines = [np.array(tile.corners) for tile in self.tiles]
        self.unit_centres = inner_points(outlines) if centres is None else centres
        self.tile_area = abs(float(np.linalg.det(self.vectors))) / len(self.tiles)
        spokes = self._unit_corners - self.unit_centres[:, None]
        self.tile_radius = float(np.linalg.norm(spokes, axis=2).max())

    @cached_property
    def lattice(self) -> Lattice:
        reach = 2 * self.tile_radius
        return Lattice(self.vectors, reach, self.dimensions, self.unit_centres, self.unit_kinds)

    def _identity(self) -> Hashable:
        return self.name, self.vectors.tobytes(), self.tiles

    def corners(self, cells: Cells) -> Points:
        corners: Points = self._unit_corners[cells[:, 2]] + self._origins(cells)[:, None]
        return corners

    def centres(self, cells: Cells) -> Points:
        return self.unit_centres.take(cells[:, 2], axis=0) + self._origins(cells)

    def _origins(self, cells: Cells) -> Points:
        """The point to which each cell's repeat unit is moved."""
        # No matrix product: its rounding can depend on how many cells are asked for at once.
        i, j = cells[:, 0].astype(float), cells[:, 1].astype(float)
        return np.column_stack([i * first + j * second for first, second in self.vectors.T])

    def kind_indices(self, cells: Cells) -> Integers:
        return self.unit_kinds[cells[:, 2]]

    def blocks_of(self, cells: Cells, size: int) -> Cells:
        return cells[:, :2] // size

    def sample(self) -> Cells:
        return np.array([(0, 0, k) for k in range(len(self.tiles))])

    def _are_addresses(self, cells: Cells) -> Mask:
        return (cells[:, 2] >= 0) & (cells[:, 2] < len(self.tiles))

    def _candidates(self, boxes: Floats) -> Cells:
        bases = np.broadcast_to(self.vectors, (len(self.tiles), 2, 2))
        return lattice_points(bases, self.unit_centres, boxes)

    @cached_property
    def _unit_neighbours(self) -> dict[Neighbourhood, list[Cells]]:
        """The neighbours of each cell (0, 0, k), clockwise from straight up."""
        touching, sharing = [], []
        for cell, centre in zip(self.sample(), self.unit_centres, strict=True):
            near = self.cells_near(centre[None], 2 * self.tile_radius + TOLERANCE)
            near = near[(near != cell).any(axis=1)]
            x, y = (self.centres(near) - centre).T
            near = near[np.argsort((np.arctan2(x, -y) + 1e-6) % math.tau, kind="stable")]
            halo = shapely.Polygon(self._unit_corners[cell[2]]).buffer(TOLERANCE)
            contact = shapely.length(
                shapely.intersection(shapely.linearrings(self.corners(near)), halo)
            )
            touching.append(near[contact > 0])
            sharing.append(near[contact > 100 * TOLERANCE])
        return {TOUCHING: touching, EDGES: sharing}

    def _neighbours_of_unit(self, neighbourhood: Neighbourhood) -> list[Cells]:
        """The neighbours of each cell (0, 0, k) in a neighbourhood of any range."""
        if neighbourhood.steps == 1:
            return self._unit_neighbours[neighbourhood]
        around, table = within_steps(self, self.sample(), neighbourhood)
        return [around[row[row >= 0]] for row in table]

    @cached_property
    def _known_steps(self) -> dict[Neighbourhood, tuple[Int64s, Mask]]:
        """The cache of `_steps`, by neighbourhood."""
        return {}

    def _steps(self, neighbourhood: Neighbourhood) -> tuple[Int64s, Mask]:
        """What to add to an address to reach each neighbour, padded, and which steps are real."""
        if neighbourhood not in self._known_steps:
            neighbours = self._neighbours_of_unit(neighbourhood)
            steps = np.zeros((len(self.tiles), max(map(len, neighbours)), 3), np.int64)
            for k, row in enumerate(neighbours):
                steps[k, : len(row)] = row - (0, 0, k)
            self._known_steps[neighbourhood] = steps, np.asarray(steps.any(axis=2))
        return self._known_steps[neighbourhood]

    def surround(self, cells: Cells, neighbourhood: Neighbourhood = TOUCHING) -> Surroundings:
        steps, real = self._steps(neighbourhood)
        if neighbourhood.steps > 1 and len(cells):
            check_table_size(len(cells), steps.shape[1], neighbourhood.steps)
            return surround_by_offsets(cells, steps, real)
        reached = cells[:, None] + steps[cells[:, 2]]
        pool, indices = unique_rows(np.concatenate([cells, reached.reshape(-1, 3)]))
        table = indices[len(cells) :].reshape(reached.shape[:2])
        return surroundings_of(pool, indices[: len(cells)], np.where(real[cells[:, 2]], table, -1))

    @property
    def symmetries(self) -> tuple[Symmetry, ...]:
        return tuple(self._address_maps)

    def turned(self, cells: Cells, symmetry: Symmetry) -> Cells:
        """The cells under one of the tiling's symmetries, about some point near the origin."""
        steps, unit_images = self._address_maps[symmetry]
        turned: Cells = cells[:, :2] @ steps + unit_images[cells[:, 2]]
        return turned

    def fingerprints(self, cells: Cells) -> tuple[Int64s, Int64s]:
        of_steps, unit_poses, unit_places = self._unit_fingerprints
        poses, places = (each.take(cells[:, 2], axis=0) for each in (unit_poses, unit_places))
        places += cells[:, :2] @ of_steps
        return poses, places

    @cached_property
    def _unit_fingerprints(self) -> tuple[Int64s, Int64s, Int64s]:
        """The parts of fingerprints: what a step adds, and the unit tiles' poses and places."""
        steps, units = (
            np.stack(maps, axis=1) for maps in zip(*self._address_maps.values(), strict=True)
        )
        return steps[..., :2] @ SPREAD[:2], units[..., 2] * SPREAD[2], units[..., :2] @ SPREAD[:2]

    def place(
        self, cells: Cells, symmetries: Sequence[Symmetry], point: Points, reach: float
    ) -> Placement:
        turned = self.turned(cells, symmetries[0])
        wanted = (point - self.middle(turned)) @ np.linalg.inv(self.vectors)
        shifts = np.floor(wanted + 1e-6).astype(np.int64) + np.array(
            [(0, 0), (0, 1), (1, 0), (1, 1)]
        )
        i, j = shifts[np.linalg.norm((shifts - wanted) @ self.vectors, axis=1).round(6).argmin()]
        turned += (*self.lattice.allowed_steps * (i, j), 0)
        return Placement(
            turned, Motion(symmetries[0], self.centres(cells[:1])[0], self.centres(turned[:1])[0])
        )

    @cached_property
    def _address_maps(self) -> dict[Symmetry, tuple[Int64s, Cells]]:
        """For each symmetry: what becomes of the two vectors, and of the unit's tiles."""
        maps = {}
        for steps in self._lattice_symmetries():
            symmetry = Symmetry.of(np.linalg.inv(self.vectors) @ steps @ self.vectors)
            if (unit := next(self.unit_images(symmetry), None)) is not None:
                maps[symmetry] = np.column_stack([steps, (0, 0)]), unit
        return dict(sorted(maps.items(), key=lambda item: item[0][::-1]))

    def unit_images(self, symmetry: Symmetry) -> Iterator[Cells]:
        """Each way in which a symmetry of the lattice takes the unit's tiles onto tiles."""
        unit, centres = self.sample(), self.unit_centres
        first_fits = self.images(0 * unit, Motion(symmetry, centres[0], centres[:, None]))[1]
        for centre in centres[first_fits]:
            found, fits = self.images(unit, Motion(symmetry, centres[0], centre))
            if fits.all():
                yield found

    @cached_property
    def repeats_in_unit(self) -> int:
        """How many times the tiles repeat within one unit: 1, unless a smaller unit would do."""
        return len({unit[0, 2] for unit in self.unit_images(IDENTITY)})

    def _lattice_symmetries(self) -> list[Int64s]:
        """The pairs of lattice vectors that have the lengths and the angle of the tiling's own."""
        if self.dimensions == 1:
            return [np.diag([1, 1]), np.diag([-1, 1])]
        # Between the shortest vectors, a symmetry needs only steps of -1, 0 and 1.
        shortest = shortest_steps(self.vectors)
        back = np.rint(np.linalg.inv(shortest)).astype(np.int64)
        products = shortest @ self.vectors @ (shortest @ self.vectors).T
        slack = TOLERANCE * np.sqrt(np.outer(products.diagonal(), products.diagonal()))
        pairs = np.indices((3, 3, 3, 3)).reshape(4, -1).T.reshape(-1, 2, 2) - 1
        return [
            back @ pair @ shortest
            for pair in pairs
            if (abs(pair @ products @ pair.T - products) < slack).all()
        ]


def _point(corner: Sequence[float]) -> Point:
    return float(corner[0]), float(corner[1])
