"""The tables that `multigrid_kernel` works from, and the calls into it. It loads numba."""

from collections.abc import Callable

import numpy as np

from ..adjacency import Neighbourhood
from ..arrays import Cells, Floats, Int64s, Integers, Points, int64s, unique_rows
from ..space import Surroundings
from . import multigrid_kernel as kernels
from .multigrid import Multigrid
from .multigrid_kernel import GRIDS, NO_ROOM, UNSURE, Candidates, Lattices, TileForms


class CompiledMultigrid:
    """A `MultigridTiling`'s methods in compiled form. Each gives None if floats are too coarse."""

    def __init__(
        self,
        grid: Multigrid,
        pair_of_slot: Integers,
        corner_steps: Integers,
        scale: float,
        survey: Callable[[Neighbourhood], Surroundings],
    ):
        """Prepare the tables. `survey` gives a patch with every way for tiles to be neighbours."""
        self._grid, self._pair_of_slot, self._survey = grid, pair_of_slot, survey
        self._forms = _padded_forms(grid)
        self._shapes = TileForms(self._forms[pair_of_slot], int64s(corner_steps))
        self._axes = scale * grid.directions
        self._scale = scale
        bases = scale * grid.bases[pair_of_slot]
        inverses = np.linalg.inv(bases).astype(np.float64)
        self._lattices = Lattices(bases, inverses, scale * grid.origins[pair_of_slot])
        self._candidates: dict[Neighbourhood, tuple[Candidates, int]] = {}

    def exact_corners(self, cells: Cells) -> Integers | None:
        corners, vertex = np.empty((len(cells), 4, 4), np.int64), np.empty(GRIDS, np.int64)
        is_sure = kernels.find_corners(self._shapes, int64s(cells), vertex, corners)
        return corners if is_sure else None

    def centres(self, cells: Cells) -> Points | None:
        centres, vertex = np.empty((len(cells), 2)), np.empty(GRIDS, np.int64)
        is_sure = kernels.find_centres(self._shapes, self._axes, int64s(cells), vertex, centres)
        return centres if is_sure else None

    def cells_by_box(
        self, boxes: Floats, margin: float, room: int
    ) -> tuple[Cells, Points, Int64s] | None:
        """The cells centred in each box, their centres, and where each box's cells end.

        `margin` bounds how far a centre is from its lattice point, before scaling.
        """
        cells, centres = np.empty((room, 3), np.int64), np.empty((room, 2))
        ends, vertex = np.empty(len(boxes), np.int64), np.empty(GRIDS, np.int64)
        count = kernels.find_cells(
            self._shapes,
            self._axes,
            self._lattices,
            np.array(boxes, float, order="C"),
            self._scale * margin + 0.01,
            vertex,
            cells,
            centres,
            ends,
        )
        return None if count in (UNSURE, NO_ROOM) else (cells[:count], centres[:count], ends)

    def surround(
        self, cells: Cells, neighbourhood: Neighbourhood, is_sorted: bool = True
    ) -> Surroundings | None:
        """The cells with their ring and a table of neighbours, or None if floats cannot tell."""
        if neighbourhood not in self._candidates:
            self._candidates[neighbourhood] = self.candidates_in(self._survey(neighbourhood))
        candidates, width = self._candidates[neighbourhood]
        cells, pairs = int64s(cells), len(self._grid.pairs)
        scratch = np.zeros((3, pairs + width), np.int64)
        gaps, table = np.empty((pairs, 3)), np.full((len(cells), width), -1, np.int32)
        room, count = 1 << (len(cells) * 5 // 4 + 256).bit_length(), NO_ROOM
        while count == NO_ROOM:  # scattered cells have a far larger ring than a patch has
            buckets, keys = np.full(4 * room, -1, np.int32), np.empty(room, np.int64)
            count, most = kernels.find_neighbours(
                self._shapes, candidates, cells, scratch, gaps, is_sorted, buckets, keys, table
            )
            room *= 4
        if count == UNSURE:
            return None
        around = np.empty((count, 3), np.int64)
        around[: len(cells)] = cells
        ring = keys[len(cells) : count]
        if is_sorted:
            order = np.argsort(ring)
            kernels.renumber_ring(order, np.empty(len(order), np.int32), table)
            ring = ring[order]
        kernels.read_keys(ring, around[len(cells) :])
        return Surroundings(around, np.ascontiguousarray(table[:, :most]))

    def candidates_in(self, patch: Surroundings) -> tuple[Candidates, int]:
        """Every way in which a shape has a neighbour in a patch, and the most that a tile has."""
        cells, table = patch
        slots, indices = cells[:, 2], self._shapes.corner_steps.shape[1]
        vertices = self._grid.first_vertices(
            np.column_stack([cells[:, :2], self._pair_of_slot[slots]])
        )
        vertices = np.pad(vertices, [(0, 0), (0, GRIDS - vertices.shape[1])])
        shapes = slots * indices + vertices.sum(axis=1) % indices
        own, other = np.nonzero(table >= 0)[0], table[table >= 0]
        ways = unique_rows(
            np.column_stack([shapes[own], slots[other], vertices[other] - vertices[own]])
        )[0]

        # Where there are only four grids, the unused fifth makes up the three others.
        grids = np.array(
            [[r, s, *sorted({*range(GRIDS)} - {r, s})] for r, s in self._grid.pairs.tolist()]
        )
        forms = np.take_along_axis(self._forms, grids[:, 2:, None], axis=1)
        pairs = self._pair_of_slot[ways[:, 1]]
        steps = np.take_along_axis(ways[:, 2:], grids[pairs], axis=1)
        along = (forms[pairs, :, :2] * steps[:, None, :2]).sum(axis=2) + forms[pairs, :, 2]
        starts = np.searchsorted(ways[:, 0], np.arange(len(self._pair_of_slot) * indices + 1))
        candidates = Candidates(
            pair_grids=int64s(grids),
            pair_forms=np.ascontiguousarray(forms),
            starts=int64s(starts),
            pairs=int64s(pairs),
            key_steps=steps[:, :2] @ kernels.KEY_STEPS + ways[:, 1],
            constants=np.ascontiguousarray(along - steps[:, 2:] + 0.5),
        )
        return candidates, table.shape[1]


def _padded_forms(grid: Multigrid) -> Floats:
    """A multigrid's `linear_forms`, padded to five grids with forms that give K = 0."""
    forms = np.tile([0, 0, -0.5], (len(grid.pairs), GRIDS, 1))
    forms[:, : len(grid.directions)] = grid.linear_forms()
    return forms
