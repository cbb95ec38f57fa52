"""A selection in three dimensions."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ...tilings import Space
from ...tilings.arrays import Cells, Int64s, Mask, no_cells, unique_rows
from ...tilings.solid.symmetry import SolidMotion
from ..bounds import Bounds
from ..errors import TessellifeError
from ..pattern import Pattern
from ..stores.cell_store import CellStore
from ..stores.packed import PackedCells
from .prism import Prism
from .selection import MOST_TILES_LISTED, Selection

MOST_LISTED_APART = 20_000
_LONGEST_SIDE = 512
_MOST_ROWS = _LONGEST_SIDE**2 * (_LONGEST_SIDE // 64 + 1)
_ROWS_AT_ONCE = 16_384
_NO_CELLS = PackedCells.of(no_cells())


@dataclass(frozen=True)
class Volume(Selection):
    """A selection in three dimensions: some prisms, and some cells that are listed one by one."""

    prisms: tuple[Prism, ...] = ()
    listed: CellStore = _NO_CELLS

    @classmethod
    def box(cls, low: ArrayLike, high: ArrayLike) -> "Volume":
        """The addresses from one corner to another."""
        return cls((Prism.box(np.asarray(low), np.asarray(high)),))

    @classmethod
    def around(cls, space: Space, cells: Cells) -> "Volume":
        if len(cells) > MOST_LISTED_APART:
            return cls.box(cells.min(axis=0), cells.max(axis=0))
        return cls((), PackedCells.of(cells))

    @classmethod
    def boxing(cls, pattern: Pattern) -> "Volume | None":
        ends = _row_ends(pattern.store)
        return cls.box(ends.min(axis=0), ends.max(axis=0)) if len(ends) else None

    @cached_property
    def corners(self) -> Cells:
        """The least and the greatest corner of a box of addresses that holds it."""
        ends = np.vstack([_row_ends(self.listed), *(each.corners() for each in self.prisms)])
        return np.array([ends.min(axis=0), ends.max(axis=0)])

    @property
    def is_empty(self) -> bool:
        return not (self.prisms or self.listed.population)

    @property
    def is_one_prism(self) -> bool:
        return len(self.prisms) == 1 and not self.listed.population

    def holds(self, space: Space, cells: Cells) -> Mask:
        inside = self.listed.states_at(cells) > 0
        for prism in self.prisms:
            inside |= prism.holds(cells)
        return inside

    def tiles(self, space: Space) -> Cells:
        store = self._store(None)
        if store.population > MOST_TILES_LISTED:
            raise TessellifeError(f"that has over {MOST_TILES_LISTED:,} cells; choose fewer")
        return unique_rows(store.cells())[0]

    def moved(self, motion: SolidMotion) -> "Volume":
        listed = PackedCells.of(motion.images(self.listed.cells()))
        return Volume(tuple(each.moved(motion) for each in self.prisms), listed)

    def joined(self, other: "Volume") -> "Volume":
        listed = CellStore.overlaid([self.listed, other.listed])
        return Volume(tuple(dict.fromkeys(self.prisms + other.prisms)), listed)

    def shrunk_to(self, part: Pattern) -> "Volume | None":
        if (box := Volume.boxing(part)) is None:
            return None
        ends = _row_ends(part.store)
        prisms = tuple(filter(None, (each.shrunk_to(ends) for each in self.prisms)))
        return Volume(prisms, _within(box.prisms[0], self.listed))

    def grown_to(self, part: Pattern) -> "Volume":
        beyond = part.store.without(self._inside(part))
        return self.joined(Volume.around(part.tiling, beyond.cells()))

    def soup(self, setup: Pattern, density: float, seed: int) -> tuple[CellStore, CellStore]:
        """A random fill, made layer by layer and row by row so that it is alike in any place."""
        touched, rng = self._store(setup.bounds), np.random.default_rng(seed)
        keys, words = touched.bit_rows()
        planes = np.zeros((len(keys), (setup.rule.states - 1).bit_length()), np.uint64)
        for rows in np.array_split(np.lexsort(keys.T), 1 + len(keys) // _ROWS_AT_ONCE):
            states = np.unpackbits(words[rows].view(np.uint8), bitorder="little")
            draws = rng.random(np.count_nonzero(states))
            states[states > 0] = setup.rule.random_states(draws, density)
            for bit, plane in enumerate(planes.T):
                plane[rows] = np.packbits(states >> bit & 1, bitorder="little").view(np.uint64)
        return touched, PackedCells(keys, planes)

    def _inside(self, pattern: Pattern) -> CellStore:
        store = pattern.store
        parts = [self.listed, *(_within(each, store) for each in self.prisms)]
        return parts[-1] if self.is_one_prism else store.masked(CellStore.overlaid(parts))

    def _store(self, bounds: Bounds | None) -> CellStore:
        """Every selected cell that is within some bounds, in state 1."""
        sides = bounds and bounds.plain_sides
        whole = Prism.box(np.zeros(3, np.int64), np.subtract(sides, 1)) if sides else None
        parts = [self.listed]
        for prism in self.prisms:
            corners = prism.corners()
            keys = _rows_between(*(corners.clip(*whole.corners()) if whole else corners))
            parts.append(_within(prism, PackedCells(keys, ~np.zeros((len(keys), 1), np.uint64))))
        store = CellStore.overlaid(parts)
        return _within(whole, store) if whole else store


def _row_ends(store: CellStore) -> Cells:
    return PackedCells.from_store(store).outermost_cells()


def _rows_between(low: Int64s, high: Int64s) -> Int64s:
    """The keys of the rows that hold a box of addresses, in the order that a store has them."""
    first, last = (each // (64, 1, 1) for each in (low, high))
    counts = (last - first + 1)[[1, 0, 2]].clip(min=0).tolist()
    if math.prod(counts) > _MOST_ROWS:
        raise TessellifeError(f"that is larger than a cube of side {_LONGEST_SIDE}; choose less")
    keys: Int64s = np.indices(counts).reshape(3, -1)[[1, 0, 2]].T + first
    return keys


def _within(prism: Prism, store: CellStore) -> CellStore:
    """The cells of a store that a prism holds. Only for a lasso are any of them listed."""
    keys, words = store.bit_rows()
    near = PackedCells(keys, words & prism.words_around(keys)[:, None])
    if prism.is_rectangle or not near.population:
        return near
    batches = (batch.cells() for batch in near.batches(1_000_000))
    return near.masked(CellStore.overlaid([PackedCells.of(n[prism.holds(n)]) for n in batches]))
