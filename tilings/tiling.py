"""What every tiling can answer."""

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from functools import cached_property
from numbers import Real
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from .adjacency import EDGES, TOUCHING, Neighbourhood
from .arrays import (
    Box,
    Cells,
    Floats,
    Int64s,
    Integers,
    Mask,
    Points,
    box_around,
    no_cells,
    unique_rows,
)
from .errors import TilingError
from .lattice import Lattice, check_reach
from .symmetry import Placement, Symmetry

ADDRESS_LIMIT = 2**60
"""Addresses stay below this, so that sums and differences of them fit 64 bits."""
_MOST_STROKE_STEPS = 1_000_000


class Surroundings(NamedTuple):
    """Some cells, followed by the ring of other cells that touch them."""

    cells: Cells
    neighbours: Integers
    """A row for each of the first cells: indices into `cells`, padded at the end with -1."""


class Tiling(ABC):
    """An unbounded tiling. It never changes, so threads can share it.

    A cell's address is three exact integers, whose meaning is the tiling's own. Floats are for
    drawing: y grows downwards and the shortest edge is 1.
    """

    name: str
    title: str
    kind_names: tuple[str, ...]
    tile_area: float
    """The mean area of a tile."""
    tile_radius: float
    """No corner is farther than this from its tile's centre."""
    dimensions = 2
    y_range = (-math.inf, math.inf)
    """The top and the bottom of the part of the plane that has tiles."""
    seam = 0.0
    """How wide a gap between two tiles can be, if a user typed their corners to a few digits."""
    longest_range = 5
    """The most steps that a neighbourhood can take here."""
    supertile_levels = 0
    """How many levels of supertiles can be outlined."""

    @property
    def lattice(self) -> Lattice | None:
        """How the tiling repeats, or None if it never does."""
        return None

    def load_kernels(self) -> None:  # noqa: B027 - most tilings have none
        """Give the same answers faster from here on, if compiled code can. It may load numba."""

    @abstractmethod
    def corners(self, cells: Cells) -> Points:
        """Shape (n, m, 2). A tile with fewer than m corners repeats its last one."""

    @abstractmethod
    def centres(self, cells: Cells) -> Points:
        """A point inside each tile, which follows the tile under every symmetry."""

    @abstractmethod
    def kind_indices(self, cells: Cells) -> Integers:
        """Each cell's index into `kind_names`."""

    @abstractmethod
    def surround(self, cells: Cells, neighbourhood: Neighbourhood = TOUCHING) -> Surroundings:
        """The neighbours of distinct cells, as one table."""

    def surround_in_any_order(self, cells: Cells, neighbourhood: Neighbourhood) -> Surroundings:
        """As `surround`, but a tiling that never repeats need not sort the ring or the rows."""
        return self.surround(cells, neighbourhood)

    def row_spans(self, neighbourhood: Neighbourhood) -> Int64s | None:
        """If every tile has the same neighbourhood, made of unbroken rows, where each row lies.

        For each j from -range to range, it has the first and last i around the cell (0, 0, 0).
        """
        return None

    @abstractmethod
    def sample(self) -> Cells:
        """A few cells near the origin, among which every neighbourhood of range 1 occurs."""

    def _sample_for(self, neighbourhood: Neighbourhood) -> Cells:
        """Cells among which a neighbourhood of any range has every size that it can have."""
        return self.sample()

    @property
    @abstractmethod
    def symmetries(self) -> tuple[Symmetry, ...]:
        """The turns and reflections after which every patch occurs again, the identity first."""

    @abstractmethod
    def place(
        self, cells: Cells, symmetries: Sequence[Symmetry], point: Points, reach: float
    ) -> Placement | None:
        """The copy of some tiles, under one of the symmetries, whose middle is nearest a point.

        The earlier symmetry wins a tie. A tiling that must search looks no farther than `reach`.
        """

    @abstractmethod
    def fingerprints(self, cells: Cells) -> tuple[Int64s, Int64s]:
        """Two arrays of hashes, each with a row for a cell and a column for a symmetry.

        The first, the pose, depends on the tile's shape and angle after that symmetry. The second,
        the place, depends on where it then lies. Moving a patch keeps every pose and adds one
        number to every place, modulo 2^64. Stored identifiers are made of these, so they must never
        change.
        """

    @abstractmethod
    def _are_addresses(self, cells: Cells) -> Mask: ...

    @abstractmethod
    def _candidates(self, boxes: Floats) -> Cells:
        """As `cells_around`, in any order and with repeats."""

    def supertiles(self, level: int, box: Box, detail: float) -> list[Points]:
        """Outlines that cover a box, as an (n, m, 2) array for each shape of supertile.

        Bends smaller than `detail` may be left out, and so may supertiles too small to show one.
        """
        raise TilingError(f"the {self.name} tiling has no supertiles of level {level}")

    def _identity(self) -> Hashable:
        return self.name

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Tiling) and self._identity() == other._identity()
        )

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"<Tiling {self.name}>"

    def checked(self, cells: ArrayLike) -> Cells:
        """One address or many, as an (n, 3) array. Raises if any is not a cell of this tiling."""
        try:
            given = np.asarray(cells)
        except ValueError:
            raise TilingError("a cell's address is three whole numbers") from None
        if given.size == 0:
            return no_cells()
        if given.dtype.kind not in "iu" or given.ndim not in (1, 2) or given.shape[-1] != 3:
            raise TilingError("a cell's address is three whole numbers")
        if given.max() >= ADDRESS_LIMIT or given.min() <= -ADDRESS_LIMIT:
            raise TilingError("a cell's address must stay below 2^60")
        rows = np.ascontiguousarray(given.reshape(-1, 3), np.int64)
        valid = self._are_addresses(rows)
        if not valid.all():
            stranger = rows[~valid][0].tolist()
            raise TilingError(f"{stranger} is not a cell of the {self.name} tiling")
        return rows

    def polygons(self, cells: ArrayLike) -> list[Points]:
        """An (n, 2) array of corners for each cell."""
        corners = self.corners(self.checked(cells))
        counts = 1 + (corners[:, 1:] != corners[:, :-1]).any(axis=2).sum(axis=1)
        return [polygon[:count] for polygon, count in zip(corners, counts, strict=True)]

    def kinds(self, cells: ArrayLike) -> NDArray[np.str_]:
        """The name of each cell's kind of tile."""
        return np.array(self.kind_names)[self.kind_indices(self.checked(cells))]

    def neighbours(self, cells: ArrayLike, edges_only: bool = False) -> list[Cells]:
        """For each cell, the cells that touch it, or only those that share an edge with it."""
        return self.neighbour_lists(self.checked(cells), EDGES if edges_only else TOUCHING)

    def neighbour_lists(self, cells: Cells, neighbourhood: Neighbourhood) -> list[Cells]:
        """An array for each cell. On a periodic tiling it runs clockwise from straight up."""
        distinct, inverse = unique_rows(cells)
        around, table = self.surround(distinct, neighbourhood)
        return [around[row[row >= 0]] for row in table[inverse]]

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

    def onto(self, points: Points) -> Points:
        """The points, moved if need be to where there are tiles: on the line, to its middle."""
        return points

    def tiles_in_area(self, width: float, height: float) -> float:
        """About how many tiles a box of this size holds."""
        return width * height / self.tile_area

    def middle(self, cells: Cells) -> Points:
        """The mean of the tiles' centres."""
        centres = self.centres(cells)
        middle: Points = centres[0] + (centres - centres[0]).mean(axis=0)
        return middle

    def neighbour_kinds(self, neighbourhood: Neighbourhood) -> Integers:
        """A row for each mix of neighbours that occurs: a tile's kind, then a count of each."""
        if neighbourhood not in self._neighbour_kinds:
            around, table = self.surround(self._sample_for(neighbourhood), neighbourhood)
            kinds = self.kind_indices(around)
            seen = np.where(table >= 0, kinds[table], -1)
            counts = [(seen == kind).sum(axis=1) for kind in range(len(self.kind_names))]
            mixes = unique_rows(np.column_stack([kinds[: len(table)], *counts]))[0]
            self._neighbour_kinds[neighbourhood] = mixes
        return self._neighbour_kinds[neighbourhood]

    @cached_property
    def _neighbour_kinds(self) -> dict[Neighbourhood, Integers]:
        return {}

    def most_neighbours(self, neighbourhood: Neighbourhood = TOUCHING) -> int:
        return int(self.neighbour_kinds(neighbourhood)[:, 1:].sum(axis=1).max())

    def canonical(self, neighbourhood: Neighbourhood) -> Neighbourhood:
        """One value for neighbourhoods that are the same here, as both are on hexagons."""
        if neighbourhood.shape == "circular":
            return TOUCHING if neighbourhood.steps == 1 else neighbourhood
        mixes = self.neighbour_kinds(neighbourhood.one_step)
        is_whole = np.array_equal(mixes, self.neighbour_kinds(TOUCHING))
        return Neighbourhood(True, neighbourhood.steps) if is_whole else neighbourhood


def widened(box: Box, margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


def _are_finite(*values: object) -> bool:
    return all(isinstance(each, Real) and math.isfinite(each) for each in values)


def _rounding_error(box: Box) -> float:
    """How far apart two floats for one corner can be, in this part of the plane."""
    return 1e-9 + 4e-15 * max(map(abs, box))


def surroundings_of(pool: Cells, own: Integers, table: Integers) -> Surroundings:
    """Renumber a table of indices into a pool: the own cells first, and unused ones dropped."""
    in_ring = np.zeros(len(pool) + 1, bool)
    in_ring[table] = True
    in_ring[own] = False
    order = np.concatenate([own, np.flatnonzero(in_ring[:-1])])
    renumbered = np.full(len(pool) + 1, -1, np.int32)  # the spare last entry keeps -1 as it is
    renumbered[order] = np.arange(len(order))
    return Surroundings(pool[order], renumbered[table])
