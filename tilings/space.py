"""What every space can answer: its cells as a graph, with no geometry."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .adjacency import EDGES, TOUCHING, Neighbourhood, Weights
from .arrays import Addresses, Cells, Int64s, Integers, Mask, no_cells, unique_rows
from .errors import TilingError
from .hyperbolic.names import Names
from .hyperbolic.stems import Link
from .lattice import Lattice
from .symmetry import GraphSymmetry
from .translations import Phase, ShipMove, Translation, Translations

ADDRESS_LIMIT = 2**60
"""Addresses stay below this, so that sums and differences of them fit 64 bits."""


class Surroundings(NamedTuple):
    """Some cells, followed by the ring of other cells that touch them."""

    cells: Cells
    neighbours: Integers
    """A row for each of the first cells: indices into `cells`, padded at the end with -1."""


class RegionCells(NamedTuple):
    """The cells of some regions. Each region is cut into equally many *strips*, such as one.

    An engine is quickest if cells that are close in a strip's list are close in the space.
    """

    cells: Cells
    """Strip after strip."""
    ends: Int64s
    """Shape (regions, strips): where each strip's cells end."""


class Unpickled:
    """A stand-in that unpickles as what a function gives for some arguments."""

    def __init__(self, function: Callable[..., object], *arguments: object):
        self._call = function, arguments

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        return self._call


class Space(ABC):
    """Endlessly many cells, each of some kind and with some neighbours. Threads can share it.

    This is all that rules, the general engine, analysis and documents may ask. Whatever needs more,
    such as polygons or a repeat unit, gets it from `needs.py`.

    A *cell* is three integers, for arrays and engines. Its *address* is what users see and store.
    They are the same unless the space `numbers_cells`.
    """

    name: str
    title: str
    kind_names: tuple[str, ...]
    dimensions: int
    """How many dimensions the cells fill, such as 1 on the line."""
    cell_noun = "tile"
    """What users call a cell, whether it is alive or not."""
    numbers_cells = False
    """Whether its cells stand for longer addresses, by a table that each process keeps for itself.

    Cells then leave the process only as addresses, or as `portable` makes them.
    Such a space has `names`, and unpickles as its process's one instance.
    """
    names: Names
    longest_range = 1
    """The most steps that a neighbourhood can take here. `surround` must honour that many."""

    @property
    def lattice(self) -> Lattice | None:
        """The repeat unit, if this is a tiling of the plane that repeats."""
        return None

    @property
    def translations(self) -> Translations | None:
        """How cells can move here, or None if the space never repeats."""
        return self.lattice

    @property
    def shift_size(self) -> int:
        """How many of a cell's first numbers a move adds to: none, if the space never repeats."""
        return self.translations.size if self.translations else 0

    def ring_growth(self, neighbourhood: Neighbourhood) -> int:
        """About how many times more cells each ring round a large patch has than the one before."""
        return 1

    def load_kernels(self) -> None:  # noqa: B027 - most tilings have none
        """Give the same answers faster from here on, if compiled code can. It may load numba."""

    def free_memory(self) -> None:  # noqa: B027 - most tilings keep little
        """Drop what was kept to answer sooner about the cells of some work that is over."""

    @abstractmethod
    def kind_indices(self, cells: Cells) -> Integers:
        """Each cell's index into `kind_names`."""

    @abstractmethod
    def surround(self, cells: Cells, neighbourhood: Neighbourhood = TOUCHING) -> Surroundings:
        """Some distinct cells, the ring of cells around them, and a table of their neighbours."""

    def surround_in_any_order(self, cells: Cells, neighbourhood: Neighbourhood) -> Surroundings:
        """The cells, their ring and their neighbours, like `surround` but perhaps unsorted."""
        return self.surround(cells, neighbourhood)

    @property
    def caution(self) -> str:
        """A clause on what may be judged wrongly in this space, or "" if nothing is."""
        return ""

    def weights_around(self, neighbourhood: Neighbourhood) -> Weights | None:
        """A neighbourhood as a grid of weights, on the tilings whose tiles all have the same."""
        return None

    @abstractmethod
    def regions_of(self, cells: Cells) -> Int64s:
        """The distinct regions that hold some cells, each named by a row of three integers.

        Every cell is in one region, with up to a few hundred others near it.
        """

    @abstractmethod
    def cells_of(self, regions: Int64s) -> RegionCells:
        """Every cell of some distinct regions."""

    @abstractmethod
    def sample(self) -> Cells:
        """A few cells near the origin, among which every neighbourhood of range 1 occurs.

        In a space that repeats, they are the repeat unit (0, 0), in order.
        """

    def _sample_for(self, neighbourhood: Neighbourhood) -> Cells:
        """Cells among which a neighbourhood of any range has every size that it can have."""
        return self.sample()

    @property
    @abstractmethod
    def symmetries(self) -> tuple[GraphSymmetry, ...]:
        """The turns and reflections after which every patch occurs again, the identity first."""

    @abstractmethod
    def turned(self, cells: Cells, symmetry: Any) -> Cells:
        """The image of each cell under one of `symmetries`, with the same neighbours and kinds."""

    def spell_turns(self, turns: Sequence[Any]) -> str:
        """Words for the least of some turns among its `symmetries`, such as "turned by 90°"."""
        return "turned"

    @abstractmethod
    def fingerprints(self, cells: Cells) -> tuple[Int64s, Int64s]:
        """Two arrays of hashes, each with a row for a cell and a column for a symmetry.

        The first, the pose, depends on the tile's shape and angle after that symmetry. The second,
        the place, depends on where it then lies. Moving a patch keeps every pose and adds one
        number to every place, modulo 2^64. Stored identifiers are made of these, so they must never
        change.
        """

    @property
    def turn_prints(self) -> Int64s | None:
        """A number for each turn of a tile if `fingerprints` are hyperbolic frames, or None."""
        return None

    def move_between(self, earlier: Phase, later: Phase) -> ShipMove | None:
        """The only move that could take a ship from one phase to the other. It may not do so."""
        moves = self.translations
        return Translation(moves.shift_between(earlier[0], later[0])) if moves else None

    def _are_addresses(self, cells: Cells) -> Mask:
        """Which rows of three integers name a cell."""
        return np.ones(len(cells), bool)

    def _identity(self) -> Hashable:
        """What two spaces must share to be equal."""
        return self.name

    def __eq__(self, other: object) -> bool:
        """Spaces are equal if they have one name and, for periodic tilings, the same tiles."""
        return self is other or (isinstance(other, Space) and self._identity() == other._identity())

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"<Tiling {self.name}>"

    def checked(self, cells: ArrayLike) -> Cells:
        """One address or many, as cells. Raises if any is not an address in this space."""
        if self.numbers_cells:
            return self.names.cells(cells)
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

    def addresses(self, cells: Cells) -> Addresses:
        """The address of each cell. It is the reverse of `checked`."""
        return self.names.addresses(cells) if self.numbers_cells else cells

    def verified(self, cells: Cells) -> Cells:
        """Some cells, as they are. Raises if any is not one of this space's."""
        if not self.numbers_cells:
            return self.checked(cells)
        self.names.check(cells)
        return cells

    def portable(self, cells: Cells) -> object:
        """Something to pickle in place of some cells. In any process it unpickles as them.

        Only their stems matter, so it serves for the keys of packed rows too.
        """
        if not self.numbers_cells:
            return cells
        return Unpickled(self._arrived, cells, self.names.links_to(np.unique(cells[:, 2]).tolist()))

    def _arrived(self, cells: Cells, links: list[Link]) -> Cells:
        """Cells from another process, once this one has learnt their stems."""
        for link in links:
            self.names.stems.after(link)
        return cells

    def kinds(self, cells: ArrayLike) -> NDArray[np.str_]:
        """The name of each cell's kind of tile."""
        return np.array(self.kind_names)[self.kind_indices(self.checked(cells))]

    def neighbours(self, cells: ArrayLike, edges_only: bool = False) -> list[Addresses]:
        """For each address, those of the cells that touch it, or that share an edge with it."""
        lists = self.neighbour_lists(self.checked(cells), EDGES if edges_only else TOUCHING)
        return [self.addresses(each) for each in lists]

    def neighbour_lists(self, cells: Cells, neighbourhood: Neighbourhood) -> list[Cells]:
        """Each cell's neighbours, as an array. On a periodic tiling, clockwise from the top."""
        distinct, inverse = unique_rows(cells)
        around, table = self.surround(distinct, neighbourhood)
        return [around[row[row >= 0]] for row in table[inverse]]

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
        """The cache of `neighbour_kinds`, by neighbourhood."""
        return {}

    def most_neighbours(self, neighbourhood: Neighbourhood = TOUCHING) -> int:
        """The most neighbours that any cell has."""
        return int(self.neighbour_kinds(neighbourhood)[:, 1:].sum(axis=1).max())

    def canonical(self, neighbourhood: Neighbourhood) -> Neighbourhood:
        """The standard one of the neighbourhoods that equal this here, as both do on hexagons."""
        mixes = self.neighbour_kinds(neighbourhood.one_step)
        is_whole = np.array_equal(mixes, self.neighbour_kinds(TOUCHING))
        return Neighbourhood(True, neighbourhood.steps) if is_whole else neighbourhood


def surroundings_of(pool: Cells, own: Integers, table: Integers) -> Surroundings:
    """Renumber a table of indices into a pool: the own cells first, and unused ones dropped."""
    in_ring = np.zeros(len(pool) + 1, bool)
    in_ring[table] = True
    in_ring[own] = False
    order = np.concatenate([own, np.flatnonzero(in_ring[:-1])])
    renumbered = np.full(len(pool) + 1, -1, np.int32)  # the spare last entry keeps -1 as it is
    renumbered[order] = np.arange(len(order))
    return Surroundings(pool[order], renumbered[table])
