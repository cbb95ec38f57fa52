"""A regular tiling of the hyperbolic plane, as a space."""

import cmath
import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from ..adjacency import TOUCHING, Neighbourhood
from ..arrays import Cells, Floats, Int64s, Integers, Mask, find_rows, unique_rows
from ..face_on import FaceOnSpace
from ..rigid import AnyMotion, Pairing
from ..space import RegionCells, Surroundings, surroundings_of
from ..symmetry import LEFT_RIGHT, Motion, Placement, Symmetry
from ..translations import Phase
from .isometry import Isometry, corners, disc_radius, edge_direction, facing, steps
from .motion import Flag, HyperbolicMotion, Pose
from .moves import FlagMove
from .names import ROOT, Cell, Names
from .pairing import pairings
from .symbol import Schlafli

if TYPE_CHECKING:
    from .atlas import Atlas, Sighting

_POLYGONS = [
    *("triangle", "square", "pentagon", "hexagon", "heptagon"),
    *("octagon", "nonagon", "decagon", "hendecagon", "dodecagon"),
]
_WIDEST_MEAN = 25
"""A mean of places leaves out those farther than this from the first, as floats would fail."""


class Hyperbolic(FaceOnSpace):
    """The tiling {p,q}, in which every tile is like every other. Get one from `get_tiling`.

    A cell's address is its path of child numbers in a tree over the rings of touching tiles. A
    place is a `Pose`, and its `symmetries` are those about a tile's centre. Distances are in the
    plane's own unit. Names need no kernel, but whatever walks from cell to cell does.
    """

    dimensions = 2
    numbers_cells = fits_anywhere = True
    unit_noun = "tile"
    skew = np.eye(2)
    origin = Pose()

    def __init__(self, symbol: Schlafli):
        self.symbol, self.names = symbol, Names(symbol)
        self.name, self.title = f"hyperbolic-{symbol.p}-{symbol.q}", f"Hyperbolic {symbol}"
        self.kind_names = (_POLYGONS[symbol.p - 3],)
        self.tile_radius = symbol.circumradius

    def __reduce__(self) -> tuple[Callable[..., "Hyperbolic"], tuple[Schlafli]]:
        return hyperbolic, (self.symbol,)

    @cached_property
    def atlas(self) -> "Atlas":
        from .atlas import Atlas  # late, since numba takes a while to load

        return Atlas(self.symbol, self.names)

    @cached_property
    def second_atlas(self) -> "Atlas":
        """An atlas for long walks in the background, so that a drag never waits for the first."""
        from .atlas import Atlas  # late, as above

        return Atlas(self.symbol, self.names)

    def free_memory(self) -> None:
        for name in ("atlas", "second_atlas"):  # each holds the whole way to its farthest cell
            vars(self).pop(name, None)

    # The graph

    def kind_indices(self, cells: Cells) -> Integers:
        return np.zeros(len(cells), np.int64)

    def neighbour_kinds(self, neighbourhood: Neighbourhood) -> Integers:
        return np.array([[0, self.symbol.touching if neighbourhood.corners else self.symbol.p]])

    def surround(self, cells: Cells, neighbourhood: Neighbourhood = TOUCHING) -> Surroundings:
        return surroundings_of(*self.atlas.neighbours(cells, self.most_neighbours(neighbourhood)))

    def regions_of(self, cells: Cells) -> Int64s:
        """Each cell is a region of its own, since any larger one would be mostly rim."""
        return unique_rows(cells)[0]

    def cells_of(self, regions: Int64s) -> RegionCells:
        return RegionCells(regions, np.arange(1, len(regions) + 1)[:, None])

    def sample(self) -> Cells:
        return np.array([ROOT])

    def ring_growth(self, neighbourhood: Neighbourhood) -> int:
        p, q = self.symbol.p, self.symbol.q
        return (p - 2) * (q - 2) - 2 if neighbourhood.corners else p - 1

    # Symmetries

    @cached_property
    def symmetries(self) -> tuple[Symmetry, ...]:
        angles = [round(360 * n / self.symbol.p, 2) for n in range(self.symbol.p)]
        return tuple(Symmetry(each, mirrored) for mirrored in (False, True) for each in angles)

    def edge_after(self, symmetry: Symmetry) -> int:
        """The edge to which one of `symmetries` takes a tile's edge 0."""
        return -round(symmetry.degrees * self.symbol.p / 360) % self.symbol.p

    def carried(self, cells: Cells, origin: Cell, flag: Flag) -> tuple[Cells, Integers]:
        """The images of cells under the symmetry that takes an origin and its edge 0 to a flag.

        With each comes the edge to which the cell's own edge 0 goes.
        """
        return self.atlas.follow(self.atlas.walk(origin, cells), *flag)

    def turned(self, cells: Cells, symmetry: Symmetry) -> Cells:
        flag = Flag(ROOT, self.edge_after(symmetry), symmetry.mirrored)
        return self.carried(cells, ROOT, flag)[0]

    def fingerprints(self, cells: Cells) -> tuple[Int64s, Int64s]:
        """Where each cell lies from the first, modulo a prime. Identifiers are made of these.

        They are frames, as no move adds one number to every place here.
        They have a column for the cells as they are, and one for their mirror image.
        """
        from . import likeness  # late, as for the atlas

        return likeness.exact_frames(self, cells)

    @property
    def turn_prints(self) -> Int64s:
        from . import likeness

        return likeness.exact_turns(self.symbol)

    def move_between(self, earlier: Phase, later: Phase) -> FlagMove | None:
        from . import likeness

        move = likeness.move_onto(self, earlier, later)
        return None if move is None or move.is_turn else move

    def symmetries_between(self, earlier: Phase, later: Phase) -> tuple[Symmetry, ...]:
        """The turns, about any point, and the reflections that take one phase to another."""
        from . import likeness

        return likeness.symmetries_onto(self, earlier, later)

    def motion(self, symmetry: Symmetry, source: Pose, target: Pose) -> HyperbolicMotion:
        return HyperbolicMotion(symmetry, source, target, self)

    def place(
        self, cells: Cells, symmetries: Sequence[Symmetry], point: Pose, reach: float
    ) -> Placement:
        motion = self.motion(symmetries[0], self.middle(cells), point).snapped()
        return Placement(motion.images(cells), motion)

    def images(self, cells: Cells, motion: AnyMotion) -> tuple[Cells, Mask]:
        own = self.motion(*motion[:3])
        return own.images(cells), np.full(len(cells), own.fits_tiles)

    def named_symmetries(self) -> dict[str, list[list[Symmetry]]]:
        """A mirror, and each turn about a tile, an edge or a corner."""
        p, q = self.symbol.p, self.symbol.q
        orders = (n for n in range(2, max(p, q) + 1) if n == 2 or not p % n or not q % n)
        return {"mirror": [[LEFT_RIGHT]]} | {f"{n}-fold": [[Symmetry(360 / n)]] for n in orders}

    def symmetry_centre(self, symmetries: Sequence[Symmetry], near: Pose) -> Pose | None:
        """The centre of the tile there if it will do, or else an edge's middle or a corner."""
        tile = self.motion(self.symmetries[0], self.origin, near).snapped().target
        pivots = (tile.moved(Isometry.slide(each)) for each in self._pivot_points())
        return next(
            (at for at in pivots if all(self.motion(s, at, at).fits_tiles for s in symmetries)),
            None,
        )

    def roomy_motions(
        self, groups: list[list[Symmetry]], cells: Cells, glide: Floats
    ) -> list[list[Motion]]:
        middle = self.middle(cells)
        centres: list[Any] = [self.symmetry_centre(group, middle) for group in groups]
        return [
            [Motion(each, centre, centre, self) for each in group]
            for group, centre in zip(groups, centres, strict=True)
        ]

    def pairings(self, cells: Cells, symmetry: Symmetry, glide: Floats) -> Iterator[Pairing]:
        """Each mirror, or each turn by this angle, that takes some of the cells onto others."""
        return pairings(self, cells, symmetry)

    # Places

    def sight(self, cells: Cells, pose: Pose) -> "Sighting":
        """Where some cells lie in the disc that has a pose at its centre, upright."""
        return self.atlas.sight(self.atlas.walk(pose.cell, cells), pose.frame.inverse())

    def settled(self, pose: Pose) -> Pose:
        """The same pose, in the frame of the cell that it lies in."""
        (cell, frame), neighbours = pose, steps(self.symbol)
        while True:
            edge = round(-cmath.phase(frame.centre / 1j) * self.symbol.p / (2 * math.pi))
            beyond = Isometry(*neighbours[edge, 0].tolist()).inverse() @ frame
            if abs(beyond.b) >= abs(frame.b) - 1e-9:  # no nearer to that tile's centre
                return Pose(cell, frame.normalised())
            (other,), (back,) = self.atlas.across(np.array([cell]), np.array([edge]))
            cell = Pose.of(other).cell
            frame = Isometry(*neighbours[edge, back].tolist()).inverse() @ frame

    def centres(self, cells: Cells) -> list[Pose]:
        return [*map(Pose.of, cells)]

    def cells_under(self, places: Pose | Sequence[Pose]) -> Cells:
        if isinstance(places, Pose):
            return np.array(self.settled(places).cell)
        return np.array([self.settled(each).cell for each in places], np.int64).reshape(-1, 3)

    def mean(self, cells: Cells) -> Pose:
        """The centre of mass of some cells. Its bearing is that of the first, slid there."""
        first = Pose.of(cells[0])
        seen = self.sight(cells, first)
        near = seen.distances < _WIDEST_MEAN
        heights = np.cosh(seen.distances[near])  # on the hyperboloid, where places can be added
        height, way = heights.sum(), (seen.centres[near] * (1 + heights)).sum()
        size = math.sqrt((height - abs(way)) * (height + abs(way)))
        return self.settled(first.moved(Isometry.slide(complex(way / (height + size)))))

    def middle(self, cells: Cells) -> Pose:
        """The centre of the tile in the middle of some cells.

        Unlike their `mean`, it is a point about which a turn takes tiles onto tiles.
        """
        return Pose(self.mean(cells).cell)

    def distance(self, first: Pose, second: Pose) -> float:
        seen = self.sight(np.array([second.cell]), first)
        if seen.distances[0] > 100:  # a part of a tile then makes no difference
            return float(seen.distances[0])
        return 2 * math.asinh(abs((seen.frame(0) @ second.frame).b))

    def way_between(self, first: Pose, second: Pose) -> Floats:
        """The distance in edges, alone, since there are no axes to measure along."""
        return np.array([self.distance(first, second) / self.symbol.edge_length])

    def frame_seen(self, place: Pose, viewer: Pose) -> Isometry:
        """A place's frame in a viewer's disc. It is not normalised, so any distance will do."""
        seen = self.sight(np.array([place.cell]), viewer)
        return Isometry(complex(seen.a[0]), complex(seen.b[0])) @ place.frame

    def upright(self, place: Pose, viewer: Pose | None = None) -> Pose:
        return place.moved(Isometry.turn(-self.frame_seen(place, viewer or Pose()).radians))

    def offsets(self, cells: Cells, place: Pose) -> Floats:
        seen = self.sight(cells, place)
        ways = seen.distances * np.exp(1j * np.angle(seen.centres))
        return np.column_stack([ways.real, ways.imag])

    def next_place(self, place: Pose, direction: Floats, viewer: Pose | None = None) -> Pose:
        """Where an arrow key takes a pattern's middle: to the next tile, as a viewer sees it.

        The edge that looks lowest stays so, or a row of steps would spin the pattern.
        """
        turns = [facing(self.symbol, edge) for edge in range(self.symbol.p)]
        out = Isometry.slide(1j * disc_radius(self.symbol.inradius))

        def edge_towards(cell: Cell, way: complex, at: Isometry) -> int:
            seen = self.frame_seen(Pose(cell), viewer or Pose())
            angles = np.array([(seen @ each @ at).radians for each in turns])
            return int(np.cos(angles - cmath.phase(way / 1j) + 1e-6).argmax())

        # An edge's middle looks alike from both sides, so the opposite key usually leads back.
        edge = edge_towards(place.cell, complex(*direction), out)
        beyond = Pose.of(self.atlas.across(np.array([place.cell]), np.array([edge]))[0][0]).cell
        before, after = (edge_towards(each, 1j, Isometry()) for each in (place.cell, beyond))
        return Pose(beyond, turns[after - before] @ place.frame)

    def dragged_place(self, place: Pose, start: Pose, end: Pose) -> Pose:
        """Where a place goes when the pointer drags it from `start` to `end`.

        The move is fitted to the tiles at the pointer, or a slight turn would swing it away.
        """
        return self.motion(self.symmetries[0], start, end).snapped().apply(place)

    def turned_place(self, place: Pose, symmetry: Symmetry, pivot: Pose) -> Pose:
        return self.motion(symmetry, pivot, pivot).snapped().apply(place)

    def cells_within(self, pose: Pose, radius: float) -> Cells:
        """The cells whose centres are within some distance of a pose, nearest first.

        Each has a nearer one across some edge, so they are found by spreading from the pose's own.
        """
        pose = self.settled(pose)
        found = rim = np.array([pose.cell])
        while len(rim):
            # Floats say which edges to cross, since each crossing may make a hundred nodes.
            distances = self.sight(rim, pose).distances_across(self.symbol)
            rows, edges = np.nonzero(distances <= radius + 1e-9)
            ring = unique_rows(self.atlas.across(rim[rows], edges)[0])[0]
            rim = ring[find_rows(found, ring) < 0]
            found = np.vstack([found, rim])
        distances = self.sight(found, pose).distances.round(6)
        order = np.lexsort((*found.T[[0, 2, 1]], distances))
        return found[order[distances[order] <= radius + 1e-6]]

    def nearest_cells(self, point: Any, count: int) -> Cells:
        radius = self.radius_holding(count) + 0.2
        while len(cells := self.cells_within(point, radius)) < count:
            radius += 0.4
        return cells[:count]

    def radius_holding(self, count: float) -> float:
        return math.acosh(1 + count * self.symbol.tile_area / (2 * math.pi))

    def swelling(self, radius: float, factors: Floats) -> Floats:
        areas: Floats = np.cosh(np.minimum(radius * factors, 500)) - 1
        return areas / (math.cosh(radius) - 1)

    def box_sides(self, cells: Cells) -> Floats:
        """The width of a disc round the cells, in edges, as the only side under every symmetry."""
        radius = self.sight(cells, self.mean(cells)).distances.max() + self.tile_radius
        return np.full((len(self.symmetries), 1), 2 * radius / self.symbol.edge_length)

    def pivots(self, cells: Cells) -> Any:
        points = self._pivot_points()
        return [pose.moved(Isometry.slide(each)) for pose in self.centres(cells) for each in points]

    def _pivot_points(self) -> list[complex]:
        """A tile's centre, the middles of its edges, and its corners, in its own frame."""
        edge = edge_direction(self.symbol, 0) * disc_radius(self.symbol.inradius)
        turns = corners(self.symbol) / corners(self.symbol)[0]
        return [0j, *(edge * turns).tolist(), *corners(self.symbol).tolist()]


_INSTANCES: dict[Schlafli, Hyperbolic] = {}


def hyperbolic(symbol: Schlafli) -> Hyperbolic:
    """The process's one instance of a tiling, which knows the stems of all its cells."""
    # Not `functools.cache`, which gives two threads that ask at once an instance each.
    return _INSTANCES.get(symbol) or _INSTANCES.setdefault(symbol, Hyperbolic(symbol))
