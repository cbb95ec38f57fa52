"""Searching random soups, in batches whose results add up to a census."""

import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from ....tilings import Tiling
from ...analysis.verdicts import Catalogue, check_catalogue
from ...errors import TessellifeError
from ...pattern import Pattern
from ...rules import Rule
from ..workers import reporter, run_tasks
from .recipe import SOUPS_A_SITE, Recipe, check_soup_count
from .tally import Tally, rerun_in_words

if TYPE_CHECKING:
    from .census import Census

_BATCH_SECONDS = 0.3
_MOST_TILES_A_BATCH = 1_000_000


def search_soups(
    tiling: Tiling,
    rule: Rule | str,
    soups: int,
    *,
    size: int = 256,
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

    A soup that passes the limit on `generations` or `population` is unsettled; 0 picks a limit
    that suits the tiling. The census depends on these settings alone, not on the `workers` (all
    cores by default) or on the Dask `scheduler`. `resume` is a census to carry on, up to `soups`
    in all; if its measures are outdated, its soups are run again, with a warning. `progress` is
    often called with the census so far, and may raise to stop the search.
    """
    rule = Pattern.from_cells(tiling, rule).rule
    recipe = Recipe(rule, size, density, symmetry, seed, generations, population)
    from .census import Census  # loads numba, which a window should not wait for

    if not isinstance(resume, Census | None):
        raise TessellifeError("resume takes a census, such as load_census(path) gives")
    if resume is not None and (differences := resume.recipe.differences(recipe)):
        raise TessellifeError(f"the census to resume was made with {'; '.join(differences)}")
    census = resume.copy() if resume else Census(recipe)
    check_catalogue(catalogue)
    if census.rerun:
        warnings.warn(rerun_in_words(census.soups), stacklevel=2)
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
    check_soup_count(soups)
    batches = SoupBatches(census, int(soups), catalogue)
    run_tasks(batches.tasks(), batches.add, reporter(progress, census), workers, scheduler)
    return census


class SoupBatches:
    """Splits the soups that a census still lacks into tasks, and counts what the tasks return."""

    def __init__(self, census: "Census", goal: int, catalogue: Catalogue | None):
        self._census, self._goal, self._catalogue = census, max(goal, census.soups), catalogue
        self._size = 4

    def tasks(self) -> Iterator[Callable[[], tuple[Tally, float]]]:
        first = self._census.current.soups
        while first < self._goal:
            count = min(self._size, self._goal - first, SOUPS_A_SITE - first % SOUPS_A_SITE)
            yield partial(_timed_batch, self._census.recipe, first, count)
            first += count

    def add(self, timed: tuple[Tally, float]) -> None:
        tally, seconds = timed
        self._census.add(tally, self._catalogue)
        # Batches of steady length keep Stop prompt, whatever a soup costs.
        wanted = max(round(tally.soups * _BATCH_SECONDS / seconds), self._size // 2, 1)
        most = min(SOUPS_A_SITE, _MOST_TILES_A_BATCH // self._census.recipe.size)
        self._size = min(wanted, 4 * self._size, most)


def _timed_batch(recipe: Recipe, first: int, count: int) -> tuple[Tally, float]:
    from .batch import run_batch

    started = time.perf_counter()
    return run_batch(recipe, first, count), time.perf_counter() - started + 1e-6
