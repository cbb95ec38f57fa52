"""The tiles in sight of one cell. Their shapes are the same from any cell, but not their names.

So one table holds the shapes of those round the root, and the ways to them. Following those ways
from another cell names the tiles round it, at the same cost however far out it is.
"""

import math
from functools import lru_cache

import numpy as np

from ....core.stores.cell_store import CellStore, States
from ....tilings.arrays import SPREAD, Cells, Integers, find_rows
from ....tilings.hyperbolic.isometry import DiscPoints, Isometry, edge_direction
from ....tilings.hyperbolic.motion import Pose
from ....tilings.hyperbolic.names import ROOT, Cell
from ....tilings.hyperbolic.space import Hyperbolic

TILES = 16_000
"""The rest lie within a pixel or two of the rim, even on a large screen."""


class TileTable:
    """The tiles nearest the root, nearest first, in the root's own disc."""

    def __init__(self, space: Hyperbolic):
        symbol, cells = space.symbol, space.nearest_cells(Pose(), TILES)
        self.ways = space.atlas.walk(ROOT, cells)
        self.seen = seen = space.atlas.sight(self.ways, Isometry())
        edges = range(symbol.p)
        rows, crossed = np.nonzero(seen.distances_across(symbol) <= seen.distances.max() + 1e-6)
        self.beyond = np.full((TILES, symbol.p), -1, np.int32)
        """The tile across each edge of each, or −1."""
        self.beyond[rows, crossed] = find_rows(cells, space.atlas.across(cells[rows], crossed)[0])
        a, b = (each[:, None] for each in seen.normalised())
        way = math.cosh(symbol.inradius) * np.array([edge_direction(symbol, n) for n in edges])
        height = math.sinh(symbol.inradius)
        out = 2 * a * b * height + a * a * way + b * b * way.conj()
        up = (abs(a) ** 2 + abs(b) ** 2) * height + 2 * (a * b.conj() * way).real
        self.edges = np.stack([-out.real, -out.imag, up], axis=-1)
        """For each edge, an n so that n · (2x, 2y, 1 + x² + y²) is 0 on it and positive inside."""


@lru_cache(maxsize=8)
def tile_table(space: Hyperbolic) -> TileTable:
    return TileTable(space)


class TilesAround:
    """The cells that the table's tiles stand for, when some cell stands for the root."""

    def __init__(self, space: Hyperbolic, cell: Cell):
        self.table = tile_table(space)
        self.cells, edges = space.atlas.follow(self.table.ways, cell)
        self._half_turns = np.exp(1j * math.pi * np.arange(space.symbol.p) / space.symbol.p)[edges]
        hashes = self.cells @ SPREAD[:3]
        self._order = np.argsort(hashes)
        self._hashes = hashes[self._order]

    def find(self, cells: Cells) -> Integers:
        """The tile of each cell, or −1 for one that is out of sight."""
        places = np.searchsorted(self._hashes, cells @ SPREAD[:3])
        tiles = self._order[places.clip(max=TILES - 1)]
        return np.where((self.cells[tiles] == cells).all(axis=1), tiles, -1)

    def frames(self, cells: Cells) -> tuple[DiscPoints, DiscPoints]:
        """Each cell's frame, as in a `Sighting`. It is NaN for one that is out of sight."""
        tiles, seen = self.find(cells), self.table.seen
        turns = np.where(tiles >= 0, self._half_turns[tiles], np.nan)
        return seen.a[tiles] * turns, seen.b[tiles] * turns.conj()

    def states(self, store: CellStore) -> States:
        """The state of each tile."""
        if store.population > 2 * TILES:
            return store.states_at(self.cells)
        states = np.zeros(TILES + 1, np.uint8)  # the last is for those out of sight
        states[self.find(store.cells())] = store.states()
        return states[:-1]


@lru_cache(maxsize=12)
def tiles_around(space: Hyperbolic, cell: Cell) -> TilesAround:
    """The tiles round a cell. The worker, the painter and the canvas all ask for the same few."""
    return TilesAround(space, cell)
