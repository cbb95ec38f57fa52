"""Measuring soups at several starting densities, under several rules. numba is imported late."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby, product
from typing import NamedTuple

from ....tilings.needs import rigid_of
from ...analysis.scales import scale_of
from ...errors import TessellifeError, check_type
from ...rules import Rule
from ..rule_needs import FOR_SOUPS
from ..search import Batch, Report, Search, Tasks, reporter, run_search
from .intervals import estimate_mean
from .recipe import SOUPS_A_SITE, Recipe, check_is_rule, check_soup_count
from .tally import MEASURES_VERSION, rerun_in_words

SWEPT_MEASURES = ("lifetime", "ash density", "growth")
DENSITIES = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
SOUPS = 100
_SOUPS_A_TASK = 10
"""It divides `SOUPS_A_SITE`, since a batch must lie in one site."""


class Sums(NamedTuple):
    """Running totals of the measures of soups that share a recipe."""

    recipe: int
    """The recipe's place in the sweep's list."""
    soups: int
    unsettled: int
    totals: list[float]
    """For each measure, the sum over the settled soups."""
    squares: list[float]
    """For each measure, the sum of the squares."""

    def plus(self, other: "Sums") -> "Sums":
        return Sums(
            self.recipe,
            self.soups + other.soups,
            self.unsettled + other.unsettled,
            [a + b for a, b in zip(self.totals, other.totals, strict=True)],
            [a + b for a, b in zip(self.squares, other.squares, strict=True)],
        )


class SweepRow(NamedTuple):
    """The mean of one measure over the soups that settled, and its 95% interval."""

    rule: Rule
    density: float
    measure: str
    mean: float | None
    low: float | None
    high: float | None
    soups: int
    unsettled: int


@dataclass(kw_only=True)
class Sweep(Search[Sums]):
    """The search that measures soups at each density under each rule.

    Those recipes take turns, first of only a few soups, so a stopped sweep has a sample of each.
    """

    name, noun = "sweep", "soup"
    needs, rule_needs = rigid_of, FOR_SOUPS
    drops_outdated = True

    rules: list[Rule]
    densities: list[float]
    soups: int = SOUPS
    """How many are wanted of each recipe."""
    size: int = Recipe.size
    seed: int = 0
    generations: int = 0
    population: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        check_soup_count(self.soups)
        if not self.rules or not self.densities:
            raise TessellifeError("a sweep needs at least one rule and one density")
        recipes = []
        for rule in self.rules:
            check_is_rule(rule)
            base = Recipe(rule, self.size, 1, "", self.seed, self.generations, self.population)
            own = (replace(base, density=density) for density in self.densities)
            recipes += sorted(own, key=lambda each: each.density)
        self.recipes = list(dict.fromkeys(recipes))
        self.rules = list(dict.fromkeys(self.rules))
        self.densities = list(dict.fromkeys(each.density for each in self.recipes))
        self.soups = int(self.soups)
        self.total = self.soups * len(self.recipes)
        self.sums: dict[int, Sums] = {}
        """One running result for each recipe that has been begun, by its place in the list."""
        self.measures = MEASURES_VERSION
        """The version of the definitions that its results follow."""

    def prepare(self, report: Report) -> int:
        return self.soups * len(self.recipes)

    def tasks(self) -> Tasks:
        done = [self.sums[n].soups if n in self.sums else 0 for n in range(len(self.recipes))]
        start = min(done)
        while start < self.soups:
            # A worker keeps only a few rules' sites, so the rules' turns lengthen to a whole site.
            end = min(max(10 * start, _SOUPS_A_TASK), (start // SOUPS_A_SITE + 1) * SOUPS_A_SITE)
            firsts = range(start, min(end, self.soups), _SOUPS_A_TASK)
            for _, numbers in groupby(range(len(done)), lambda n: self.recipes[n].rule):
                for first, number in product(firsts, numbers):
                    if done[number] <= first:
                        count = min(_SOUPS_A_TASK, self.soups - first)
                        yield partial(_measure, number, self.recipes[number], first, count)
            start = firsts[-1] + _SOUPS_A_TASK

    def add(self, batch: Batch) -> None:
        for sums in batch.results:
            before = self.sums.get(sums.recipe)
            self.sums[sums.recipe] = before.plus(sums) if before else sums

    @property
    def results(self) -> list[Sums]:
        return list(self.sums.values())

    @property
    def done(self) -> int:
        return sum(each.soups for each in self.sums.values())

    def carry_on(self) -> str:
        if self.measures == MEASURES_VERSION:
            return ""
        words = rerun_in_words(self.done)
        self.sums, self.measures = {}, MEASURES_VERSION
        return words

    @property
    def rows(self) -> list[SweepRow]:
        """The means so far, by rule, then density, then measure."""
        rows = []
        for number, sums in sorted(self.sums.items()):
            recipe, counts = self.recipes[number], (sums.soups, sums.unsettled)
            for measure, *both in zip(SWEPT_MEASURES, sums.totals, sums.squares, strict=True):
                estimate = estimate_mean(sums.soups - sums.unsettled, *both)
                rows.append(SweepRow(recipe.rule, recipe.density, measure, *estimate, *counts))
        return rows


def sweep_densities(
    rules: Iterable[Rule],
    densities: Iterable[float] = DENSITIES,
    soups: int = SOUPS,
    *,
    size: int | None = None,
    seed: int = 0,
    generations: int = 0,
    population: int = 0,
    workers: int | None = None,
    scheduler: str | None = None,
    resume: Sweep | None = None,
    progress: Callable[[Sweep], object] | None = None,
) -> Sweep:
    """Run so many soups at each density under each rule, and average what they do.

    The other arguments are those of `search_soups`. `progress` is often called with the sweep so
    far, and may raise to stop it; that sweep can be given as `resume`.
    """
    if not isinstance(rules, Iterable) or not isinstance(densities, Iterable):
        raise TessellifeError("a sweep takes a list of rules and a list of densities")
    rules = list(rules)
    if size is None:
        is_rule = rules and isinstance(rules[0], Rule)  # or else the sweep will say what is wrong
        size = scale_of(rules[0].tiling).soup_size if is_rule else Recipe.size
    recipe = {"size": size, "seed": seed, "generations": generations, "population": population}
    sweep = Sweep(rules=rules, densities=list(densities), soups=soups, **recipe)
    if resume is not None:
        check_type("resume", resume, Sweep, "a sweep that was begun with the same settings")
        resume.take_limits(sweep)
        sweep.add(Batch(resume.done, resume.results))
    run_search(sweep, reporter(progress, lambda: sweep), workers, scheduler)
    return sweep


def _measure(number: int, recipe: Recipe, first: int, count: int) -> Batch:
    """Run some soups of the sweep's recipe with this number, and total their measures."""
    from .batch import run_batch

    tally = run_batch(recipe, first, count)

    def sums_of(power: int) -> list[float]:
        return [  # summed exactly, since the values' order depends on which stages ran the soups
            math.fsum(times * value**power for value, times in tally.histograms[name].items())
            for name in SWEPT_MEASURES
        ]

    return Batch(count, [Sums(number, count, len(tally.unsettled), sums_of(1), sums_of(2))])
