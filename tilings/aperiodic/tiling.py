"""What the tilings that never repeat have in common: finding neighbours, and copies of a patch."""

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np

from ..adjacency import TOUCHING, Neighbourhood
from ..arrays import Cells, Int64s, Integers, Points, find_rows, row_keys
from ..errors import TilingError
from ..ranges import within_steps
from ..space import Surroundings, surroundings_of
from ..symmetry import IDENTITY, Motion, Placement, Symmetry
from ..tiling import Tiling


class AperiodicTiling(Tiling):
    """A tiling that never repeats. Tiles meet at corners, each of which is four whole numbers."""

    @abstractmethod
    def exact_corners(self, cells: Cells) -> Integers:
        """Shape (n, m, 4): each corner, in whole steps along four directions."""

    @abstractmethod
    def _fingerprints_under(
        self, cells: Cells, symmetries: Sequence[Symmetry]
    ) -> tuple[Int64s, Int64s]:
        """The cells' hashes of pose and place, with a column for each of these symmetries only."""

    def fingerprints(self, cells: Cells) -> tuple[Int64s, Int64s]:
        return self._fingerprints_under(cells, self.symmetries)

    def surround(self, cells: Cells, neighbourhood: Neighbourhood = TOUCHING) -> Surroundings:
        if not len(cells):
            return Surroundings(cells, np.empty((0, 0), np.int32))
        if neighbourhood.steps > 1:
            return within_steps(self, cells, neighbourhood)
        return self._surround_at_range_1(cells, neighbourhood)

    def _surround_at_range_1(self, cells: Cells, neighbourhood: Neighbourhood) -> Surroundings:
        """The cells with the ring that touches them, and a table of their neighbours."""
        pool = self.cells_near(self.centres(cells), 2 * self.tile_radius)
        own = find_rows(pool, cells)
        return surroundings_of(pool, own, self._neighbours_among(pool, own, neighbourhood))

    def _neighbours_among(
        self, pool: Cells, own: Integers, neighbourhood: Neighbourhood
    ) -> Integers:
        """For some indices into a pool, those of their neighbours, in order and padded with -1."""
        met = _tiles_at_corners(self.exact_corners(pool), own)
        absent = len(pool)
        met[met == own[:, None]] = absent
        met.sort(axis=1)
        if not neighbourhood.corners:  # a tile that is met at two corners shares an edge
            met = np.where(met[:, 1:] == met[:, :-1], met[:, 1:], absent)
        met[:, 1:][met[:, 1:] == met[:, :-1]] = absent
        met.sort(axis=1)
        table = met[:, : (met < absent).sum(axis=1).max()]
        return np.where(table < absent, table, -1)

    def turned(self, cells: Cells, symmetry: Symmetry) -> Cells:
        """The nearest copy of a patch at another angle, since no symmetry maps the whole tiling."""
        placement = self.place(cells, [symmetry], self.middle(cells), 100 * self.tile_radius)
        if placement is None:
            raise TilingError("these tiles do not occur at that angle anywhere near")
        return placement.cells

    def place(
        self, cells: Cells, symmetries: Sequence[Symmetry], point: Points, reach: float
    ) -> Placement | None:
        middle = self.middle(cells)
        spokes = self.centres(cells) - middle
        pool = self.cells_near(point[None], reach + float(np.linalg.norm(spokes, axis=1).max()))
        pool_poses, pool_places = (
            each[:, 0] for each in self._fingerprints_under(pool, [IDENTITY])
        )
        order = np.argsort(pool_poses + pool_places)
        known, pool_centres = (pool_poses + pool_places)[order], self.centres(pool)
        best = None
        for symmetry in symmetries:
            poses, places = (each[:, 0] for each in self._fingerprints_under(cells, [symmetry]))
            anchors = np.flatnonzero(pool_poses == poses[0])
            distances = np.linalg.norm(
                pool_centres[anchors] - spokes[0] @ symmetry.matrix - point, axis=1
            )
            anchors, distances = anchors[distances < reach], distances[distances < reach]
            for count in (8, 64, len(cells)):  # a few tiles rule out most anchors cheaply
                wanted = (poses + places - places[:1])[
                    :: max(1, len(cells) // count)
                ] + pool_places[anchors, None]
                found = np.searchsorted(known, wanted).clip(max=len(known) - 1)
                fits = (known[found] == wanted).all(axis=1)
                anchors, distances, found = anchors[fits], distances[fits], found[fits]
            if len(anchors):
                nearest = distances.argmin()
                motion = Motion(symmetry, middle + spokes[0], pool_centres[anchors[nearest]])
                best, reach = (
                    Placement(pool[order[found[nearest]]], motion),
                    distances[nearest] - 1e-6,
                )
        return best


def _tiles_at_corners(corners: Integers, own: Integers) -> Integers:
    """For each own tile, the tiles at each of its corners, padded with len(corners)."""
    keys = row_keys(corners.reshape(-1, 4))
    order = np.argsort(keys)
    is_first = np.concatenate([[True], np.diff(keys[order]) != 0])
    vertex = np.cumsum(is_first) - 1
    place = np.arange(len(order)) - np.flatnonzero(is_first)[vertex]
    tiles_at = np.full((vertex[-1] + 1, place.max() + 1), len(corners), np.int32)
    tiles_at[vertex, place] = order // corners.shape[1]
    vertex_of_corner = np.empty_like(vertex)
    vertex_of_corner[order] = vertex
    met: Integers = tiles_at[vertex_of_corner.reshape(len(corners), -1)[own]]
    return met.reshape(len(own), -1)
