"""Tilings of one tile, whose places are fixed by a substitution."""

import math
from abc import abstractmethod
from collections.abc import Sequence
from functools import partial

import numpy as np

from ..adjacency import TOUCHING, Neighbourhood
from ..arrays import SPREAD, Box, Cells, Floats, Int64s, Integers, Mask, Points, find_rows
from ..errors import TilingError
from ..lattice import MOST_CELLS_LISTED, REACH, check_reach
from ..symmetry import Symmetry
from ..tiling import widened
from .substitution import SIXTHS, Chain, Pieces, Substitution, to_plane
from .tiling import AperiodicTiling

_SYMMETRIES = tuple(Symmetry(degrees) for degrees in range(0, 360, 60))
_POSE_HASHES = np.cumprod(np.full(12, SPREAD[0] ^ SPREAD[1] | 1))
_FEWEST_DETAILS = 16
"""A supertile narrower than so many times the finest detail would be only a blot."""
_COMPILED: set[str] = set()
"""The names of the tilings whose kernels are loaded. A pickled tiling then needs no numba."""


class SubstitutionTiling(AperiodicTiling):
    """A tiling by one tile, placed by substitution. Its rare kind is a double's second tile."""

    supertile_levels = 6

    def __init__(
        self,
        outline: Int64s,
        second: Int64s,
        second_at: tuple[int, int, int, int],
        keys: tuple[int, ...],
        centre_between: tuple[int, int],
        chain: Chain,
    ):
        """Build the substitution from the tile's outline.

        The matrix `second` gives a double's second tile. `keys` and the centre name corners.
        """
        corners = np.concatenate([outline @ SIXTHS, outline @ second @ SIXTHS])
        self._centres = to_plane(corners[:, centre_between]).mean(axis=1)
        self.tile_radius = float(np.linalg.norm(to_plane(outline) - self._centres[0], axis=1).max())
        (x0, y0), (x1, y1) = to_plane(second[[0, 3]])
        if x0 * y1 < x1 * y0:  # the corners of a mirror image must go the same way round
            corners[6:, 1:] = corners[6:, :0:-1]
        self._corners = corners
        self.substitution = Substitution(
            corners, self._centres, outline[list(keys)], np.array(second_at), chain
        )

    @abstractmethod
    def _addresses(self, tiles: Pieces) -> Cells:
        """The address of each placed tile. Its last number, modulo 12, must be the pose."""

    @abstractmethod
    def _tiles(self, cells: Cells) -> Pieces:
        """The placed tile at each address, as its origin and pose."""

    def load_kernels(self) -> None:
        if self.name in _COMPILED:
            return
        from . import substitution_kernel as kernels

        # Compile before sharing, so that the window's thread never waits for the compiler.
        descend = partial(kernels.descend, self.substitution)
        tiles, _ = self.substitution.pieces_in(np.array([[0.0, 0, 9, 9]]), 0, descend)
        kernels.neighbours_among(tiles, self._corners, np.arange(1), 1)
        _COMPILED.add(self.name)

    def _pieces_in(self, boxes: Floats, rank: int = 0) -> tuple[Pieces, Integers]:
        """The tiles or supertiles of a rank that may meet each box, and the number of that box."""
        check_reach(boxes)
        area = max(self.tile_area, self.substitution.width(rank) ** 2 / 2)
        if (boxes[:, 2:] - boxes[:, :2] + 1).prod(axis=1).sum() > MOST_CELLS_LISTED * area:
            raise TilingError("that area is too large to list its cells")
        if self.name not in _COMPILED:
            return self.substitution.pieces_in(boxes, rank, self.substitution.descend)
        from .substitution_kernel import descend

        return self.substitution.pieces_in(boxes, rank, partial(descend, self.substitution))

    def _candidates(self, boxes: Floats) -> Cells:
        return self._addresses(self._pieces_in(boxes)[0])

    def cells_near(self, points: Points, distance: float) -> Cells:
        """The cells centred near some points, in order. One box around a few needs no weeding."""
        if len(points):
            box = np.concatenate([points.min(axis=0) - distance, points.max(axis=0) + distance])
            if self.tiles_in_area(*(box[2:] - box[:2])) < 400 + 3 * len(points):
                cells = self._candidates(box[None])
                return cells.take(np.lexsort(cells.T[::-1]), axis=0)
        return super().cells_near(points, distance)

    def cells_by_box(self, boxes: Floats) -> tuple[Cells, Points, Int64s]:
        tiles, owners = self._pieces_in(boxes)
        centres, own = self._centres_of(tiles), boxes[owners]
        inside = ((own[:, :2] <= centres) & (centres < own[:, 2:])).all(axis=1)
        ends = np.cumsum(np.bincount(owners[inside], minlength=len(boxes)))
        return self._addresses(tiles[inside]), centres[inside], ends

    def _are_addresses(self, cells: Cells) -> Mask:
        """Which triples name a cell. Most do not, so each is looked for where it would lie."""
        plausible = cells[(abs(cells) < 2 * REACH).all(axis=1)]
        centres = self.centres(plausible)
        # `cells_near` looks in whole blocks, which must be within reach too.
        centres = centres[(abs(centres) < REACH - 64).all(axis=1)]
        return find_rows(self.cells_near(centres, 0.01), cells) >= 0

    def exact_corners(self, cells: Cells) -> Integers:
        tiles = self._tiles(cells)
        corners: Integers = tiles[:, None, :4] + self._corners[tiles[:, 4]]
        return corners

    def corners(self, cells: Cells) -> Points:
        return to_plane(self.exact_corners(cells))

    def centres(self, cells: Cells) -> Points:
        return self._centres_of(self._tiles(cells))

    def _centres_of(self, tiles: Pieces) -> Points:
        centres: Points = to_plane(tiles) + self._centres.take(tiles[:, 4], axis=0)
        return centres

    def kind_indices(self, cells: Cells) -> Integers:
        return cells[:, 2] % 12 // 6

    def sample(self) -> Cells:
        return self._sample_for(TOUCHING)

    def _sample_for(self, neighbourhood: Neighbourhood) -> Cells:
        """Cells that show every size of a neighbourhood. A test checks them against more."""
        half = (8 + 2 * neighbourhood.steps) * math.sqrt(self.tile_area)
        return self.cells_around(half * np.array([[-1.0, -1, 1, 1]]))

    def _neighbours_among(
        self, pool: Cells, own: Integers, neighbourhood: Neighbourhood
    ) -> Integers:
        if self.name not in _COMPILED:
            return super()._neighbours_among(pool, own, neighbourhood)
        from .substitution_kernel import neighbours_among

        shared = 1 if neighbourhood.corners else 2
        return neighbours_among(self._tiles(pool), self._corners, own, shared)

    @property
    def symmetries(self) -> tuple[Symmetry, ...]:
        """The six turns. A reflection would make the rare kind the common one, or be no tile."""
        return _SYMMETRIES

    def _fingerprints_under(
        self, cells: Cells, symmetries: Sequence[Symmetry]
    ) -> tuple[Int64s, Int64s]:
        tiles, turns = self._tiles(cells), [_SYMMETRIES.index(each) for each in symmetries]
        poses = tiles[:, 4:]
        turned = (poses + turns) % 6 + poses // 6 * 6
        return _POSE_HASHES[turned], tiles[:, :4] @ (SIXTHS[turns] @ SPREAD).T

    def supertiles(self, level: int, box: Box, detail: float) -> list[Points]:
        if not 1 <= level <= self.supertile_levels:
            return super().supertiles(level, box, detail)
        width = self.substitution.width(level + 1)
        if width < _FEWEST_DETAILS * detail:
            return []
        boxes = np.array([widened(box, self.tile_radius)]).clip(-REACH, REACH)
        pieces, _ = self._pieces_in(boxes, level + 1)
        # An outline winds: n of its edges get about n^0.74 edges' lengths from where they began.
        stride, found = max(1, int(detail**1.35)), []
        for pose in np.unique(pieces[:, 4]).tolist():
            outline = self.substitution.outline(level + 1, pose)[::stride]
            found.append(to_plane(pieces[pieces[:, 4] == pose, None, :4] + outline))
        return found
