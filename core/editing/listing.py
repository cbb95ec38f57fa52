"""A selection on a hyperbolic tiling."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely

from ...tilings import Space
from ...tilings.adjacency import EDGES
from ...tilings.arrays import Cells, Mask, Points, find_rows
from ...tilings.hyperbolic.motion import HyperbolicMotion
from ...tilings.hyperbolic.space import Hyperbolic
from ...tilings.needs import hyperbolic_of
from ..errors import TessellifeError
from ..pattern import Pattern
from ..stores.cell_store import CellStore
from ..stores.packed import PackedCells
from .selection import MOST_TILES_LISTED, Selection

_MOST_IN_A_HULL = 5000
_WIDEST_HULL = 10
"""Farther than this from the middle, floats cannot tell which side of a line a cell is on."""


@dataclass(frozen=True)
class Listing(Selection):
    """A selection of hyperbolic tiles, listed one by one. A convex hull serves as its box."""

    space: Hyperbolic
    listed: CellStore
    """Its cells, in state 1."""

    @classmethod
    def around(cls, space: Space, cells: Cells) -> "Listing":
        return cls(hyperbolic_of(space), PackedCells.of(cells))

    @classmethod
    def boxing(cls, pattern: Pattern) -> "Listing | None":
        if pattern.is_empty:
            return None
        return cls(hyperbolic_of(pattern.tiling), CellStore.overlaid([pattern.store])).filled_in()

    def filled_in(self) -> "Listing":
        """Its cells and the tiles between them. Very many or far-flung cells are left alone."""
        if not 0 < self.listed.population <= _MOST_IN_A_HULL:
            return self
        space, found = self.space, self.listed.cells()
        middle = space.mean(found)
        if space.sight(found, middle).distances.max() > _WIDEST_HULL:
            return self

        def straightened(cells: Cells) -> Points:
            """Their centres in Klein's disc, where the plane's straight lines look straight."""
            centres = space.sight(cells, middle).centres
            return np.column_stack([centres.real, centres.imag]) / (1 + abs(centres[:, None]) ** 2)

        hull, rim = shapely.MultiPoint(straightened(found)).convex_hull, found
        shapely.prepare(hull)
        while len(rim):
            ring = space.surround(rim, EDGES).cells
            ring = ring[find_rows(found, ring) < 0]
            rim = ring[shapely.dwithin(hull, shapely.points(straightened(ring)), 1e-13)]
            found = np.vstack([found, rim])
        return Listing.around(space, found)

    def __reduce__(self) -> tuple[Callable[..., "Listing"], tuple[Any, ...]]:
        return Listing.around, (self.space, self.space.portable(self.listed.cells()))

    @property
    def is_empty(self) -> bool:
        return not self.listed.population

    def holds(self, space: Space, cells: Cells) -> Mask:
        return self.listed.states_at(cells) > 0

    def tiles(self, space: Space) -> Cells:
        if self.listed.population > MOST_TILES_LISTED:
            raise TessellifeError(f"that has over {MOST_TILES_LISTED:,} tiles; choose fewer")
        return self.listed.cells()

    def moved(self, motion: HyperbolicMotion) -> "Listing":
        return Listing.around(self.space, motion.images(self.listed.cells()))

    def joined(self, other: "Listing") -> "Listing":
        return Listing(self.space, CellStore.overlaid([self.listed, other.listed]))

    def shrunk_to(self, part: Pattern) -> "Listing | None":
        hull = Listing.boxing(part)
        return hull and Listing(self.space, self.listed.masked(hull.listed))

    def soup(self, setup: Pattern, density: float, seed: int) -> tuple[CellStore, CellStore]:
        cells = self.tiles(self.space)
        states = setup.rule.random_states(np.random.default_rng(seed).random(len(cells)), density)
        return self.listed, PackedCells.of(cells, states)

    def _inside(self, pattern: Pattern) -> CellStore:
        return pattern.store.masked(self.listed)
