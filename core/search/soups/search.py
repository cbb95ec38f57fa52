"""Searching random soups, in batches whose results add up to a census."""

import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Self

from ....tilings import Space
from ....tilings.needs import rigid_of
from ...analysis.found_objects import Catalogue
from ...analysis.scales import scale_of
from ...editing.kaleidoscope import keeps_symmetry, kept_names, symmetry_title
from ...errors import TessellifeError
from ...pattern import Pattern
from ...rules import Rule
from ..rule_needs import FOR_SOUPS
from ..search import Report, Search, Tasks, reporter, run_search
from ..settings import BySpace, Choices, seed_setting, setting, suit_settings
from .recipe import LARGEST_SOUP, SOUPS_A_SITE, Recipe, check_soup_count
from .tally import Tally, rerun_in_words

if TYPE_CHECKING:
    from .census import Census

_BATCH_SECONDS = 0.3
_MOST_TILES_A_BATCH = 1_000_000
SIZE = BySpace(lambda space: scale_of(space).soup_size, "256, or 40 on a hyperbolic tiling")
SIZE_HELP = "How many tiles each soup covers."
DENSITY_HELP = "The chance that each tile of a soup starts alive."
GENERATIONS_HELP, POPULATION_HELP = (
    f"Count a soup as unsettled {when}. The default suits the tiling."
    for when in ("after this many generations", "above this many live cells")
)


def _symmetries(rule: Rule) -> Choices:
    """The symmetries that a soup keeps under a rule, by their titles."""
    return {"None": ""} | {symmetry_title(name): name for name in kept_names(rule)}


@dataclass(kw_only=True)
class Soups(Search[Any]):
    """The search that runs random soups. Its results add up to one census rather than a list."""

    name, noun = "soups", "soup"
    needs, rule_needs = rigid_of, FOR_SOUPS

    rule: Rule
    soups: int = setting(
        BySpace(
            lambda space: scale_of(space).census_soups, "1000; 5000 if hyperbolic; 50000 in 3D"
        ),
        "Soups",
        "How many soups to run in all, including any that are resumed.",
        flags=("--soups", "-n"),
        least=1,
        span=(1, 10**9),
        window_default=BySpace(lambda space: max(5000, scale_of(space).census_soups), ""),
        is_goal=True,
    )
    size: int = setting(SIZE, "Size", SIZE_HELP, span=(1, LARGEST_SOUP), unit="tiles")
    density: float = setting(Recipe.density, "Density", DENSITY_HELP, span=(1, 100))
    symmetry: str = setting(
        "",
        "Symmetry",
        "A symmetry for every soup, such as mirror, 2-fold or 5-fold.",
        choices=_symmetries,
    )
    seed: int = seed_setting()
    generations: int = setting(0, help=GENERATIONS_HELP, flags=("--generations", "-g"))
    population: int = setting(0, help=POPULATION_HELP)

    def __post_init__(self) -> None:
        super().__post_init__()
        suit_settings(self, self.rule.tiling)
        limits = self.generations, self.population
        self.recipe = Recipe(self.rule, self.size, self.density, self.symmetry, self.seed, *limits)
        self.generations, self.population = self.recipe.generations, self.recipe.population
        self._is_carried_on = False
        self._batch_size = 4

    @classmethod
    def of(cls, census: "Census") -> Self:
        """The search that made a census, and that adds to it in place if it is run further."""
        search = cls(soups=census.soups, **vars(census.recipe))
        search.census = census
        return search

    @cached_property
    def census(self) -> "Census":
        from .census import Census  # loads numba

        return Census(self.recipe)

    @property
    def shown(self) -> "Census":
        """The stored census or, while its soups are being run again, what those have given."""
        return self.census.current if self._is_carried_on else self.census

    @property
    def done(self) -> int:
        return self.shown.soups

    @property
    def reach(self) -> tuple[int, ...]:
        return self.census.soups, self.census.current.soups

    def differences(self, other: Self) -> list[str]:
        found = super().differences(other)
        return found if self.rule.tiling == other.rule.tiling else found[:1]  # it sets the limits

    def carry_on(self) -> str:
        self._is_carried_on = True
        return rerun_in_words(self.census.soups) if self.census.rerun else ""

    def prepare(self, report: Report) -> int:
        check_soup_count(self.soups)
        if self.symmetry and not keeps_symmetry(self.rule, self.symmetry):
            warnings.warn(
                f"this rule does not keep {self.symmetry} symmetry, so soups only start with it; "
                f"it keeps: {', '.join(kept_names(self.rule)) or 'none'}",
                stacklevel=1,
            )
        return max(int(self.soups), self.census.soups)

    def tasks(self) -> Tasks:
        first = self.census.current.soups
        while first < self.total:
            count = min(self._batch_size, self.total - first)
            if self.recipe.site_of(first + count - 1) != self.recipe.site_of(first):
                count = SOUPS_A_SITE - first % SOUPS_A_SITE
            yield partial(_timed_batch, self.recipe, first, count)
            first += count

    def add(self, batch: tuple[Tally, float]) -> None:
        tally, seconds = batch
        self.census.add(tally, self.catalogue)
        # Batches of steady length keep Stop prompt, whatever a soup costs.
        wanted = max(round(tally.soups * _BATCH_SECONDS / seconds), self._batch_size // 2, 1)
        most = _MOST_TILES_A_BATCH // self.recipe.size
        self._batch_size = min(wanted, 32 * self._batch_size, most)


def search_soups(
    tiling: Space,
    rule: Rule | str,
    soups: int,
    *,
    size: int | None = None,
    density: float = 0.5,
    symmetry: str = "",
    seed: int = 0,
    generations: int = 0,
    population: int = 0,
    catalogue: Catalogue | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    resume: "Census | None" = None,
    progress: "Callable[[Census], object] | None" = None,
) -> "Census":
    """Run so many random soups of `size` tiles until they settle, and count what they leave.

    `size` is by default 256, or 40 on a hyperbolic tiling. Guns and puffers count as objects,
    without their output.
    A soup that passes the limit on `generations` or `population` is unsettled; 0 picks a limit
    that suits the tiling. The census depends on these settings alone, not on the `workers` (all
    cores by default) or on the Dask `scheduler`. `resume` is a census to carry on, up to `soups`
    in all; if its measures are outdated, its soups are run again, with a warning. `progress` is
    often called with the census so far, and may raise to stop the search.
    """
    rule = Pattern.from_cells(tiling, rule).rule
    size = scale_of(tiling).soup_size if size is None else size
    recipe = Recipe(rule, size, density, symmetry, seed, generations, population)
    from .census import Census  # loads numba, which a window should not wait for

    if not isinstance(resume, Census | None):
        raise TessellifeError("resume takes a census, such as load_census(path) gives")
    census = resume.copy() if resume else Census(recipe)
    earlier = Soups.of(census)
    earlier.take_limits(Soups(**vars(recipe)))
    if words := earlier.carry_on():
        warnings.warn(words, stacklevel=2)
    return extend_census(census, soups, catalogue, workers, scheduler, progress)


def extend_census(
    census: "Census",
    soups: int,
    catalogue: Catalogue | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: "Callable[[Census], object] | None" = None,
) -> "Census":
    """Add to a census, in place, until it has so many soups."""
    search = Soups.of(census)
    search.soups, search.catalogue = soups, catalogue
    run_search(search, reporter(progress, lambda: census), workers, scheduler)
    return census


def _timed_batch(recipe: Recipe, first: int, count: int) -> tuple[Tally, float]:
    """Run a batch of soups, and return its tally and the seconds that it took."""
    from .batch import run_batch

    started = time.perf_counter()
    tally = run_batch(recipe, first, count, with_emitters=True)
    return tally, time.perf_counter() - started + 1e-6
