"""What makes a search's soups. The recipe and a number give the same soup anywhere."""

import math
from dataclasses import dataclass
from numbers import Integral, Real
from typing import NamedTuple

import numpy as np

from ....tilings.arrays import Cells, Integers, unique_rows
from ....tilings.needs import rigid_of
from ....tilings.rigid import Place, RigidSpace
from ...editing.kaleidoscope import Kaleidoscope, drawing_with
from ...errors import TessellifeError
from ...pattern import Pattern
from ...presets import conventions
from ...rules import Rule
from ...stores.cell_store import States
from ..rule_needs import FOR_SOUPS
from ..workers import thread_cache

LARGEST_SOUP = 100_000
SOUPS_A_SITE = 1000
"""On an aperiodic tiling, the soups move to another part of the plane after so many."""
_SPOTS_A_SITE = 40
_DRAWS_AT_ONCE = 15_000
"""So few stay in the processor's cache."""


def check_is_rule(rule: object) -> None:
    if not isinstance(rule, Rule):
        raise TessellifeError(f"{rule!r} is not a Rule; get one from Rule.parse(text, tiling)")


def check_soup_count(soups: object) -> None:
    if not isinstance(soups, Integral) or soups < 1:
        raise TessellifeError(f"a search needs a whole number of soups from 1, not {soups!r}")


class SoupSpot(NamedTuple):
    """The cells on which a soup lies."""

    centre: Place
    cells: Cells
    draws: Integers
    """Which of the soup's random numbers decides each cell. Symmetric cells share one."""


@dataclass(frozen=True)
class Recipe:
    """The settings that decide every soup of a search, and when one is given up."""

    rule: Rule
    size: int = 256
    density: float = 0.5
    symmetry: str = ""
    seed: int = 0
    generations: int = 0
    population: int = 0
    """A soup that passes either limit is unsettled. 0 stands for the default."""

    def __post_init__(self) -> None:
        tiling = self.rule.tiling
        for need in FOR_SOUPS:
            need(self.rule)
        if not isinstance(self.size, Integral) or not 1 <= self.size <= LARGEST_SOUP:
            raise TessellifeError(f"a soup has from 1 to {LARGEST_SOUP:,} tiles, not {self.size}")
        if not isinstance(self.density, Real) or not 0 < self.density <= 1:
            raise TessellifeError(f"a density is over 0 and at most 1, not {self.density}")
        for name in ("seed", "generations", "population"):
            if not isinstance(value := getattr(self, name), Integral) or not 0 <= value < 2**63:
                raise TessellifeError(
                    f"{name} must be a whole number from 0 to 2^63 − 1, not {value}"
                )
        if self.symmetry:
            drawing_with(self.rule, self.symmetry)
        for name in ("size", "seed", "generations", "population"):  # numpy's would overflow
            object.__setattr__(self, name, int(getattr(self, name)))
        object.__setattr__(self, "density", float(self.density))
        # Only bit planes in two dimensions make very long runs cheap.
        is_cheap = tiling.lattice is not None and tiling.dimensions == 2
        object.__setattr__(self, "generations", self.generations or (20_000 if is_cheap else 2000))
        room = 4000 if is_cheap else 500
        if self.symmetry.startswith("mirror"):
            room = conventions(tiling).mirrored_population or room
        object.__setattr__(self, "population", self.population or room + 2 * self.size)

    def site_of(self, number: int) -> int:
        """The number of the part of the plane where a soup lies. Most tilings have only one."""
        return 0 if rigid_of(self.rule.tiling).fits_anywhere else number // SOUPS_A_SITE

    def spots(self, site: int) -> list[SoupSpot]:
        """The places where soups are laid, in turn, in one numbered area of the tiling."""
        return _spots(self.rule, self.size, self.symmetry, self.seed, site)

    def draws(self, first: int, count: int) -> States:
        """Random states for `count` soups from number `first`, with a row for each.

        Any soup is reached without drawing those before it.
        """
        stream = np.random.PCG64(self.seed).advance(int(first) * self.size)
        states = np.empty((count, self.size), np.uint8)
        for part in np.array_split(states.ravel(), 1 + states.size // _DRAWS_AT_ONCE):
            numbers = (stream.random_raw(len(part)) >> np.uint64(11)).view(np.int64)
            part[:] = self.rule.random_states(numbers.astype(float) * 2.0**-53, self.density)
        return states

    def soup(self, number: int) -> Pattern:
        """The starting pattern of the soup with this number."""
        if not isinstance(number, Integral) or number < 0:
            raise TessellifeError(f"soups are numbered from 0, not {number!r}")
        spots = self.spots(self.site_of(number))
        spot = spots[number % len(spots)]
        states, name = self.draws(number, 1)[0, spot.draws], f"Soup {number} of seed {self.seed}"
        setup = Pattern.from_cells(self.rule.tiling, self.rule, name=name)
        return setup.with_cells(spot.cells[states > 0], states[states > 0])


@thread_cache(4)
def _spots(rule: Rule, size: int, symmetry: str, seed: int, site: int) -> list[SoupSpot]:
    """The spots of a site: many on an aperiodic tiling with no symmetry, and otherwise one."""
    space = rigid_of(rule.tiling)
    if space.fits_anywhere:
        # Between cells, since Bays' gliders are symmetric about a mirror between two layers.
        centre = space.translations.vectors.sum(axis=0) / 2 if space.translations else space.origin
        if lattice := space.lattice:
            # A soup with an odd number of tiles across is centred on a tile, not between two.
            across = int(size ** (1 / lattice.rank))
            centre = space.onto(np.full(2, across % 2 / 2))
            if symmetry and drawing_with(rule, symmetry) is not space:
                centre = lattice.centres[0] - (1 - across % 2) * lattice.vectors.mean(axis=0)
        return [
            _symmetric_spot(rule, size, symmetry, centre)
            if symmetry
            else _spot(space, size, centre)
        ]
    tiling = rule.plane
    places = np.random.PCG64([seed, site]).random_raw((_SPOTS_A_SITE + 1, 2)) / 2**63 - 1
    if not symmetry:
        centres = 1e5 * places[0] + 5 * math.sqrt(tiling.tile_area) * places[1:]
        pool = tiling.nearest_cells(1e5 * places[0], round((math.sqrt(size) + 20) ** 2))
        distances = np.linalg.norm(tiling.centres(pool) - centres[:, None], axis=2)
        return [
            SoupSpot(centre, pool[np.argsort(row, kind="stable")[:size]], np.arange(size))
            for centre, row in zip(centres, distances, strict=True)
        ]
    for place in places:
        try:
            return [_symmetric_spot(rule, size, symmetry, 1e5 * place)]
        except TessellifeError:  # no symmetric patch just there
            continue
    return [_symmetric_spot(rule, size, symmetry, np.zeros(2))]


def _spot(tiling: RigidSpace, size: int, centre: Place) -> SoupSpot:
    """A disc or a ball of so many cells; but on squares a square, as Catagolue's soups are."""
    cells = tiling.nearest_cells(centre, 2 * size + 8)
    if conventions(tiling).has_apgcodes:
        cells = cells[np.argsort(abs(tiling.centres(cells) - centre).max(axis=1), kind="stable")]
    return SoupSpot(centre, cells[:size], np.arange(size))


def _symmetric_spot(rule: Rule, size: int, symmetry: str, near: Place) -> SoupSpot:
    """A disc of tiles whose symmetric cells share their random draws.

    It is cut short where the tiling stops being symmetric, and then made whole orbits.
    """
    kaleidoscope = Kaleidoscope.near(rule, symmetry, near)
    orbits, fits = kaleidoscope.orbits(_spot(kaleidoscope.tiling, size, kaleidoscope.centre).cells)
    orbits = orbits[:, np.logical_and.accumulate(fits)]
    cells, places = unique_rows(orbits.reshape(-1, 3))
    draws = np.full(len(cells), size)
    np.minimum.at(draws, places, np.tile(np.arange(orbits.shape[1]), len(orbits)))
    return SoupSpot(kaleidoscope.in_plane(kaleidoscope.centre), cells, draws)
