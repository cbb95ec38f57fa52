"""Measuring soups at several starting densities, under several rules. numba is imported late."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from ...errors import TessellifeError
from ...rules import Rule
from ..workers import reporter, run_tasks
from .intervals import estimate_mean
from .recipe import Recipe, bare_rule, check_is_rule, check_soup_count

SWEPT_MEASURES = ("lifetime", "ash density", "growth")
DENSITIES = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
SOUPS = 100
_SOUPS_A_TASK = 10
"""It divides `SOUPS_A_SITE`, since a batch must lie in one site."""


class Sums(NamedTuple):
    """Of some soups of one recipe."""

    recipe: int
    """Its place in the sweep's list."""
    soups: int
    unsettled: int
    totals: list[float]
    squares: list[float]
    """For each measure, the sum over the settled soups, and the sum of the squares."""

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


@dataclass
class Sweep:
    """The recipes take turns, so a sweep that is stopped early has a sample of each."""

    recipes: list[Recipe]
    soups: int
    """Wanted of each recipe."""
    sums: dict[int, Sums] = field(default_factory=dict, repr=False)

    @classmethod
    def of(
        cls, rules: Iterable[Rule], densities: Iterable[float], soups: int, **recipe: int
    ) -> "Sweep":
        check_soup_count(soups)
        if not isinstance(rules, Iterable) or not isinstance(densities, Iterable):
            raise TessellifeError("a sweep takes a list of rules and a list of densities")
        rules, densities = list(rules), list(densities)
        if not rules or not densities:
            raise TessellifeError("a sweep needs at least one rule and one density")
        recipes = []
        for rule in rules:
            check_is_rule(rule)
            base = Recipe(rule, **recipe)  # type: ignore[arg-type]
            own = (replace(base, density=density) for density in densities)
            recipes += sorted(own, key=lambda each: each.density)
        return cls(list(dict.fromkeys(recipes)), int(soups))

    def _settings(self) -> tuple[int, list[Recipe]]:
        return self.soups, [replace(each, rule=bare_rule(each.rule)) for each in self.recipes]

    @property
    def done(self) -> int:
        return sum(each.soups for each in self.sums.values())

    @property
    def total(self) -> int:
        return self.soups * len(self.recipes)

    def tasks(self) -> Iterator[Callable[[], Sums]]:
        done = [self.sums[n].soups if n in self.sums else 0 for n in range(len(self.recipes))]
        for first in range(min(done), self.soups, _SOUPS_A_TASK):
            count = min(_SOUPS_A_TASK, self.soups - first)
            for number, recipe in enumerate(self.recipes):
                if done[number] <= first:
                    yield partial(_measure, number, recipe, first, count)

    def add(self, sums: Sums) -> None:
        before = self.sums.get(sums.recipe)
        self.sums[sums.recipe] = before.plus(sums) if before else sums

    @property
    def rows(self) -> list[SweepRow]:
        """By rule, then density, then measure."""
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
    size: int = Recipe.size,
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
    limits = {"generations": generations, "population": population}
    sweep = Sweep.of(rules, densities, soups, size=size, seed=seed, **limits)
    if resume is not None:
        if not isinstance(resume, Sweep) or resume._settings() != sweep._settings():
            raise TessellifeError("resume takes a sweep that was begun with the same settings")
        sweep.sums = dict(resume.sums)
    run_tasks(sweep.tasks(), sweep.add, reporter(progress, sweep), workers, scheduler)
    return sweep


def _measure(number: int, recipe: Recipe, first: int, count: int) -> Sums:
    from .batch import run_batch

    tally = run_batch(recipe, first, count)

    def sums_of(power: int) -> list[float]:
        return [
            float(sum(times * value**power for value, times in tally.histograms[name].items()))
            for name in SWEPT_MEASURES
        ]

    return Sums(number, count, len(tally.unsettled), sums_of(1), sums_of(2))
