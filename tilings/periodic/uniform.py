"""The eight semiregular tilings and their duals, each derived from one polygon on a lattice."""

import itertools
import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import shapely

from ..arrays import Floats, Points
from ..geometry.outlines import edge_lengths
from .tiling import PeriodicTiling, Point, Tile

_ROOT_3 = math.sqrt(3)
_REGULAR_KINDS = {3: "triangle", 4: "square", 6: "hexagon", 8: "octagon", 12: "dodecagon"}
_SAME = 1e-6


class Uniform(NamedTuple):
    """A semiregular tiling and its dual, from a regular polygon on every point of a lattice.

    The polygon's edges are 1, and its corners are all the vertices.
    """

    name: str
    dual_name: str
    dual_kind: str
    sides: int
    degrees: float
    """The direction of one of the polygon's corners, clockwise from the x axis."""
    vectors: tuple[Point, Point]

    def semiregular(self) -> PeriodicTiling:
        """The tiling by regular polygons."""
        vectors = np.array(self.vectors)
        faces = _repeat_unit(self._faces(), vectors, start=-0.5)
        tiles = [Tile(_REGULAR_KINDS[len(face)], face.tolist()) for face in faces]
        return PeriodicTiling(self.name, _title(self.name), self.vectors, tiles)

    def dual(self) -> PeriodicTiling:
        """The dual tiling: a tile round each vertex, with corners at the centres of its faces."""
        vectors, faces = np.array(self.vectors), self._faces()
        outlines = []
        for vertex in self._vertices(reach=1):
            meeting = [face for face in faces if abs(face - vertex).max(axis=1).min() < _SAME]
            outlines.append(np.array([face.mean(axis=0) for face in meeting]))
        outlines = _repeat_unit(map(_clockwise, outlines), vectors, start=0)
        shortest = edge_lengths(outlines[0]).min()
        tiles = [Tile(self.dual_kind, (outline / shortest).tolist()) for outline in outlines]
        name = self.dual_name
        return PeriodicTiling(name, _title(name), (vectors / shortest).tolist(), tiles)

    def _vertices(self, reach: int) -> Points:
        """The distinct corners of the polygons within so many lattice steps of the origin."""
        angles = np.radians(self.degrees + 360 / self.sides * np.arange(self.sides))
        radius = 0.5 / math.sin(math.pi / self.sides)
        polygon = radius * np.column_stack([np.cos(angles), np.sin(angles)])
        steps = np.array(list(itertools.product(range(-reach, reach + 1), repeat=2)))
        points = ((steps @ np.array(self.vectors))[:, None] + polygon).reshape(-1, 2)
        distinct: Points = points[~np.tril(_distances(points) < _SAME, -1).any(axis=1)]
        return distinct

    def _faces(self) -> list[Points]:
        """The faces of a patch round the origin, found by joining the vertices that are 1 apart."""
        vertices = self._vertices(reach=2)
        pairs = np.argwhere(np.triu(abs(_distances(vertices) - 1) < _SAME))
        faces = shapely.get_parts(
            shapely.polygonize(np.array(shapely.linestrings(vertices[pairs])))
        )
        return [_clockwise(shapely.get_coordinates(face)[:-1]) for face in faces]


def _title(name: str) -> str:
    return name.replace("-", " ").capitalize()


def _distances(points: Points) -> Floats:
    """The distance between every two of the points."""
    distances: Floats = np.linalg.norm(points[:, None] - points, axis=2)
    return distances


def _clockwise(corners: Points) -> Points:
    """The corners of a convex tile in order, from straight up."""
    x, y = (corners - corners.mean(axis=0)).T
    ordered: Points = corners[np.argsort((np.arctan2(x, -y) + _SAME) % math.tau)]
    return ordered


def _repeat_unit(outlines: Iterable[Points], vectors: Floats, start: float) -> list[Points]:
    """The outlines of one repeat unit, centred from `start` to `start` + 1 along each vector.

    The two starts in use put every neighbour in an adjacent unit, as the bit planes need.
    This fixes every address, so no last digit of a float may decide anything.
    """
    unit = {}
    for outline in outlines:
        centre = outline.mean(axis=0)
        if not np.floor(centre @ np.linalg.inv(vectors) - start + _SAME).any():
            x, y = np.floor(1000 * centre + 0.01).tolist()
            unit[len(outline), y, x] = outline
    return [unit[place] for place in sorted(unit)]


def _hexagonal_lattice(x: float, y: float = 0) -> tuple[Point, Point]:
    """A vector, and the same turned by 120°."""
    return (x, y), (-(x + _ROOT_3 * y) / 2, (_ROOT_3 * x - y) / 2)


_SNUB = (1 + _ROOT_3) / 2
_OCTAGON = 1 + math.sqrt(2)
# fmt: off
UNIFORM = (
    Uniform("trihexagonal", "rhombille", "rhomb", 6, 0, _hexagonal_lattice(2)),
    Uniform("snub-square", "cairo", "pentagon", 4, 15, ((_SNUB, _SNUB), (_SNUB, -_SNUB))),
    Uniform("elongated-triangular", "prismatic-pentagonal", "pentagon", 4, 45,
            ((1, 0), (-0.5, 1 + _ROOT_3 / 2))),
    Uniform("snub-hexagonal", "floret-pentagonal", "pentagon", 6, 0,
            _hexagonal_lattice(2.5, _ROOT_3 / 2)),
    Uniform("truncated-square", "tetrakis-square", "triangle", 8, 22.5,
            ((_OCTAGON, 0), (0, _OCTAGON))),
    Uniform("truncated-hexagonal", "triakis-triangular", "triangle", 12, 15,
            _hexagonal_lattice(2 + _ROOT_3)),
    Uniform("rhombitrihexagonal", "deltoidal-trihexagonal", "kite", 6, 30,
            _hexagonal_lattice(1 + _ROOT_3)),
    Uniform("truncated-trihexagonal", "kisrhombille", "triangle", 12, 15,
            _hexagonal_lattice(3 + _ROOT_3)),
)
# fmt: on
