"""Tilings whose tiles are fixed by the crossings of a multigrid."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ..adjacency import TOUCHING, Neighbourhood
from ..arrays import SPREAD, Cells, Floats, Int64s, Integers, Mask, Points
from ..lattice import check_reach, lattice_points
from ..space import Surroundings
from ..symmetry import Symmetry
from .multigrid import Multigrid
from .tiling import AperiodicTiling

if TYPE_CHECKING:
    from .multigrid_compiled import CompiledMultigrid

SURVEY_BOX = (-10.0, -10.0, 30.0, 30.0)
"""Before scaling, a box that holds every way in which two tiles can touch, in every direction."""
_COMPILED: dict[str, "CompiledMultigrid"] = {}
"""Each tiling's compiled form, by name, kept apart so that a pickled tiling needs no numba."""


class MultigridTiling(AperiodicTiling):
    """A tiling of quadrilaterals, each fixed by one crossing of a multigrid."""

    _corner_steps: Integers
    """The corners of each slot's tile relative to its K, for even and odd ΣK or once for both."""

    def __init__(self, grid: Multigrid, pair_of_slot: Integers, scale: float, stray: float):
        """Base the tiles on a grid. An unscaled centre is within `stray` of its rhomb's."""
        self.grid = grid
        self._pair_of_slot = pair_of_slot
        self._scale = scale
        self._margin = grid.drift + stray

    def load_kernels(self) -> None:
        if self.name in _COMPILED:
            return
        from .multigrid_compiled import CompiledMultigrid

        compiled = CompiledMultigrid(
            self.grid, self._pair_of_slot, self._corner_steps, self._scale, self._survey
        )
        # Compile before sharing, so that the window's thread never waits for the compiler.
        cell = np.zeros((1, 3), np.int64)
        compiled.exact_corners(cell)
        compiled.centres(cell)
        compiled.surround(cell, TOUCHING)
        _COMPILED[self.name] = compiled

    def _survey(self, neighbourhood: Neighbourhood) -> Surroundings:
        """A patch and its neighbours, which show every way in which two tiles can touch."""
        cells = self.cells_around(self._scale * np.array([SURVEY_BOX]))
        return super()._surround_at_range_1(cells, neighbourhood)

    def exact_corners(self, cells: Cells) -> Integers:
        """Shape (n, 4, 4): each corner, in whole steps along the first four directions."""
        compiled = _COMPILED.get(self.name)
        if compiled and (found := compiled.exact_corners(cells)) is not None:
            return found
        crossings = np.column_stack([cells[:, :2], self._pair_of_slot[cells[:, 2]]])
        first = self.grid.first_vertices(crossings)
        steps = self._corner_steps[cells[:, 2], first.sum(axis=1) % self._corner_steps.shape[1]]
        corners: Integers = self.grid.reduced(first)[:, None] + steps
        return corners

    def _points(self, exact: Integers) -> Points:
        """Exact points, in steps along four directions, as points of the plane."""
        # No matrix product: its rounding can depend on how many cells are asked for at once.
        x, y = (
            sum(exact[..., t] * axis[t] for t in range(4))
            for axis in self._scale * self.grid.directions.T
        )
        return np.stack([x, y], axis=-1)

    def corners(self, cells: Cells) -> Points:
        return self._points(self.exact_corners(cells))

    def centres(self, cells: Cells) -> Points:
        """Each tile's centre: the middle of its first diagonal, which lies inside even a dart."""
        compiled = _COMPILED.get(self.name)
        if compiled and (found := compiled.centres(cells)) is not None:
            return found
        exact = self.exact_corners(cells)
        return self._points(exact[:, 0] + exact[:, 2]) / 2

    def sample(self) -> Cells:
        return self.cells_around(self._scale * np.array([[-8.0, 0, 8, 16]]))

    def _sample_for(self, neighbourhood: Neighbourhood) -> Cells:
        """Cells that show every size of a neighbourhood. A test checks them against far more."""
        half = max(8.0, 1.4 * neighbourhood.steps**2)
        return self.cells_around(self._scale * np.array([[-half, 8 - half, half, 8 + half]]))

    def _are_addresses(self, cells: Cells) -> Mask:
        return (cells[:, 2] >= 0) & (cells[:, 2] < len(self._pair_of_slot))

    def _candidates(self, boxes: Floats) -> Cells:
        boxes = boxes / self._scale + self._margin * np.array([-1, -1, 1, 1])
        pairs = self._pair_of_slot
        return lattice_points(self.grid.bases[pairs], self.grid.origins[pairs], boxes)

    def cells_by_box(self, boxes: Floats) -> tuple[Cells, Points, Int64s]:
        check_reach(boxes / self._scale)
        compiled = _COMPILED.get(self.name)
        room = int(np.prod(boxes[:, 2:] - boxes[:, :2] + 4, axis=1).sum() / self.tile_area)
        found = compiled.cells_by_box(boxes, self._margin, room) if compiled else None
        return found or super().cells_by_box(boxes)

    def _surround_at_range_1(self, cells: Cells, neighbourhood: Neighbourhood) -> Surroundings:
        compiled = _COMPILED.get(self.name)
        found = compiled.surround(cells, neighbourhood) if compiled else None
        return found or super()._surround_at_range_1(cells, neighbourhood)

    def surround_in_any_order(self, cells: Cells, neighbourhood: Neighbourhood) -> Surroundings:
        compiled = _COMPILED.get(self.name) if neighbourhood.steps == 1 else None
        found = compiled.surround(cells, neighbourhood, is_sorted=False) if compiled else None
        return found or self.surround(cells, neighbourhood)

    @property
    def symmetries(self) -> tuple[Symmetry, ...]:
        return tuple(self._exact_maps)

    @cached_property
    def _exact_maps(self) -> dict[Symmetry, Integers]:
        """Each symmetry as a matrix on exact points. It takes every direction to another."""
        directions = np.concatenate([self.grid.directions, -self.grid.directions])
        axes = np.eye(len(self.grid.directions), dtype=np.int64)
        exact = self.grid.reduced(np.concatenate([axes, -axes]))
        maps = {}
        for mirrored in (False, True):
            for degrees in range(0, 360, 360 // len(directions)):
                symmetry = Symmetry(degrees, mirrored)
                maps[symmetry] = exact[
                    (directions[:4] @ symmetry.matrix @ directions.T).argmax(axis=1)
                ]
        return maps

    def _fingerprints_under(
        self, cells: Cells, symmetries: Sequence[Symmetry]
    ) -> tuple[Int64s, Int64s]:
        spreads = np.array([self._exact_maps[each] for each in symmetries]) @ SPREAD
        return _fingerprints(self.exact_corners(cells) @ spreads.T)


def _fingerprints(points: Integers) -> tuple[Int64s, Int64s]:
    """Each tile's pose and place, as in `Space.fingerprints`, from corner hashes on axis 1."""
    places = points[:, 0] + points[:, 2]
    spokes = 2 * points - places[:, None]
    return ((spokes ^ spokes >> 29) * spokes).sum(axis=1), places


class RhombTiling(MultigridTiling):
    """A multigrid's rhombs, with edges of 1. The cell (i, j, k) is the rhomb of that crossing."""

    def __init__(self, name: str, title: str, grid: Multigrid, kind_names: tuple[str, str]):
        """Make the rhombs of a grid. `kind_names` gives the fatter rhomb first."""
        super().__init__(grid, np.arange(len(grid.pairs)), scale=1, stray=0)
        self.name, self.title, self.kind_names = name, title, kind_names
        edges = grid.directions[grid.pairs]
        areas = np.abs(np.linalg.det(edges))
        self._kinds = (areas < areas.max() - 1e-6).astype(np.int64)
        self.tile_area = float((areas**2).sum() / areas.sum())  # crossings are as dense as areas
        self.tile_radius = 1.0
        r, s = np.eye(len(grid.directions), dtype=np.int64)[grid.pairs.T]
        self._corner_steps = grid.reduced(np.stack([0 * r, r, r + s, s], axis=1))[:, None]

    def kind_indices(self, cells: Cells) -> Integers:
        kinds: Integers = self._kinds[cells[:, 2]]
        return kinds
