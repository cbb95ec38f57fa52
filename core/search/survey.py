"""Sampling many rules with soups, and sorting them by how they behave. numba is imported late."""

import itertools
import math
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from numbers import Integral
from random import Random
from typing import TYPE_CHECKING

import numpy as np

from ...tilings import Tiling
from ...tilings.adjacency import TOUCHING
from ...tilings.needs import rigid_of
from ..analysis.scales import scale_of
from ..bounds import Bounds, Patch, Torus
from ..errors import check_type
from ..pattern import Pattern
from ..rules import Rule
from ..wording import counted
from .rule_space import FAMILIES, count_rules, list_rules
from .search import Batch, Report, Search, Tasks, reporter, run_search
from .settings import BySpace, chosen_rule, seed_setting, setting, suit_settings
from .soups.recipe import SOUPS_A_SITE, Recipe, check_is_rule, check_soup_count
from .soups.search import DENSITY_HELP, SIZE_HELP
from .soups.tally import Tally

if TYPE_CHECKING:
    from ..analysis.objects.specimen import Specimen

BEHAVIOURS = ("periodic", "still", "dies", "explosive", "fills space")
"""From the most to the least promising."""
SOUPS, SOUP_SIZE, DENSITY = 200, 40, 0.4
MOST_MIXED = 20_000
_FAMILY_TITLES = {
    "Likely ones": "likely",
    "Unbroken ranges": "contiguous",
    "All but inverses": "complement",
    "All": "all",
}
QUICK_SURVEY = {"family": "likely", "soups": SOUPS, "seconds": 20}
"""The settings that the window begins with, which soon give some lively rules."""
COUNTS_VERSION = 2
"""The version of how a report counts objects."""
OUTDATED_COUNTS = "An earlier release counted parts that run alone as one more object here."
_FIRST_SOUPS = 12
_TORUS_TILES, _TORUS_TRIALS, _TORUS_GENERATIONS = 2500, 5, 5000


@dataclass(frozen=True)
class RuleReport:
    """How one rule behaved on a sample of soups."""

    rule: Rule
    behaviour: str
    """One of BEHAVIOURS: explosive if most soups were unsettled, else by what they left."""
    soups: int = 0
    unsettled: int = 0
    periods: tuple[int, ...] = ()
    """The periods of its still lifes and oscillators."""
    glider_periods: tuple[int, ...] = ()
    distinct_objects: int = 0
    """How many different objects it left. Parts that run alone are not counted as one more."""
    wrapped_settles: bool = False
    """Whether most random wrapped universes, or else patches or open discs, settled."""
    best: "Specimen | None" = None
    """A spaceship if there was one, or else the rarest object of the longest period."""
    first_soup: Pattern | None = None
    counts: int = COUNTS_VERSION

    @property
    def is_outdated(self) -> bool:
        return self.counts < COUNTS_VERSION

    @property
    def passes_bays_test(self) -> bool:
        """Whether it passed Bays' three tests of a rule worthy of the name Life.

        A rule that fails for want of a glider may yet have a rare one.
        """
        return bool(
            neighbours_count_alike(self.rule) and self.glider_periods and self.wrapped_settles
        )

    @property
    def is_lively(self) -> bool:
        """Whether a glider arose, or its soups settled and left an oscillator."""
        return bool(self.glider_periods) or self.behaviour == "periodic"

    @property
    def rank(self) -> tuple[bool, bool, int, int]:
        """A key that sorts the most promising rules first."""
        return (
            not self.passes_bays_test,
            not self.glider_periods,
            BEHAVIOURS.index(self.behaviour),
            -len(self.periods),
        )


def neighbours_count_alike(rule: Rule) -> bool:
    """Whether every touching tile counts, and counts the same: the first of Bays' tests."""
    return rule.definition.plain_counts is not None and rule.neighbourhood == TOUCHING


@dataclass(kw_only=True)
class Survey(Search[RuleReport]):
    """The search that samples each of many rules with a few soups."""

    name, noun = "rules", "rule"
    needs = rigid_of

    tiling: Tiling | None = None
    family: str = setting(
        BySpace(lambda space: scale_of(space).survey_family, "contiguous if flat, or else likely"),
        "Rules",
        f"The family of rules to try: {', '.join(FAMILIES)}.",
        choices=_FAMILY_TITLES,
        window_default=QUICK_SURVEY["family"],
    )
    named: list[str] | None = setting(
        None,
        help="A rule to try in place of a family. Repeat the option for more rules.",
        flags=("--rule", "-r"),
        metavar="RULE",
    )
    only_count: bool = setting(
        False, help="Print how many rules there are, and run none.", flags=("--count",)
    )
    only_list: bool = setting(False, help="Print the rules, and run none.", flags=("--list",))
    soups: int = setting(
        BySpace(lambda space: scale_of(space).survey_soups, "200, or 2000 in 3D"),
        "Soups a rule",
        "How many soups to run under each rule.",
        flags=("--soups", "-n"),
        least=1,
        span=(1, 10**6),
    )
    size: int = setting(SOUP_SIZE, help=SIZE_HELP)
    density: float = setting(DENSITY, help=DENSITY_HELP)
    seed: int = seed_setting(label="")
    seconds: int = setting(
        0,
        "Time",
        "End this many seconds after the first rule's result; 0 for no limit.",
        least=0,
        span=(0, 10**6),
        unit="s",
        window_default=QUICK_SURVEY["seconds"],
        is_limit=True,
    )
    mixed: bool = setting(False, in_command=False, window_default=True)
    """Whether to take only the first MOST_MIXED rules of the family, and shuffle them."""

    def __post_init__(self) -> None:
        super().__post_init__()
        named = [chosen_rule(self.tiling, text) for text in self.named or ()]
        self.given: Iterable[Rule] | None = named or None
        """The rules to take in place of a family."""
        self.surveyed = chosen_rule(self.tiling, None).tiling
        """The tiling whose family is meant."""
        suit_settings(self, named[0].tiling if named else self.surveyed)
        self.count = len(named) or count_rules(self.surveyed, self.family)
        self._began: float | None = None
        """When this run's first result came. Compiling, before that, must not use the time up."""
        self._outdated: list[RuleReport] = []
        """An earlier release's reports, whose rules are being tried again."""

    @property
    def results(self) -> list[RuleReport]:
        return self._results[: self.done]  # a file may go on to those that were tried again

    def to_keep(self) -> tuple[int, list[RuleReport]]:
        """Outdated reports stay in the file, before the new ones, until those have caught up."""
        if self.done < len(self._outdated):
            return len(self._outdated), self._outdated + self.results
        return super().to_keep()

    def carry_on(self) -> str:
        if not (outdated := [each for each in self._results if each.is_outdated]):
            return ""
        self._outdated, self._results = outdated, self._results[len(outdated) :]
        self._counted = len(self._results), len(self._results)
        return f"{OUTDATED_COUNTS} So the search tries its {counted(len(outdated), 'rule')} again."

    def rules(self) -> Iterable[Rule]:
        """The rules to sample, in order."""
        if self.given is not None:
            return self.given
        rules = list_rules(self.surveyed, self.family)
        if not self.mixed:
            return rules
        first = list(itertools.islice(rules, MOST_MIXED))
        # In order, hundreds of explosive rules would come first and skew the time left.
        Random(0).shuffle(first)
        return _plain_rules_first(first)

    def prepare(self, report: Report) -> int:
        self._began = None
        return min(self.count, MOST_MIXED) if self.mixed else self.count

    def tasks(self) -> Tasks:
        for rule in itertools.islice(self.rules(), self.done, None):
            yield partial(_sample, rule, self.soups, self.size, self.density, self.seed)

    def add(self, batch: Batch) -> None:
        super().add(batch)
        self._began = self._began or time.monotonic()

    @property
    def seconds_spent(self) -> float:
        return time.monotonic() - self._began if self._began else 0

    def is_over(self) -> bool:
        return 0 < self.seconds <= self.seconds_spent


def survey_rules(
    rules: Iterable[Rule],
    soups: int | None = None,
    size: int = SOUP_SIZE,
    density: float = DENSITY,
    seed: int = 0,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[list[RuleReport]], object] | None = None,
) -> list[RuleReport]:
    """Sample each rule with soups, and return a report on each, in order.

    `soups` is by default what suits the first rule's space. `progress` is often called with the
    reports so far, and may raise.
    """
    check_type("rules", rules, Iterable, "a list of Rules")
    check_type("size", size, Integral, "a whole number")
    rules = iter(rules)
    first = list(itertools.islice(rules, 1))
    for rule in first:
        check_is_rule(rule)
    if soups is None:
        soups = scale_of(first[0].tiling).survey_soups if first else SOUPS
    search = Survey(soups=soups, size=size, density=density, seed=seed)
    search.given = itertools.chain(first, rules)
    run_search(search, reporter(progress, lambda: search.results), workers, scheduler)
    return search.results


def _sample(rule: Rule, soups: int, size: int, density: float, seed: int) -> Batch:
    """The task that samples one rule."""
    return Batch(1, [sample_rule(rule, soups, size, density, seed)])


def _plain_rules_first(rules: Iterable[Rule]) -> Iterator[Rule]:
    """The rules, with those that bring empty space to life last, since few people want them."""
    put_off = []
    for rule in rules:
        if rule.transition.fills_space or any(rule.transition.backgrounds):
            put_off.append(rule)
        else:
            yield rule
    yield from put_off


def survey_recipe(rule: Rule, size: int, density: float, seed: int) -> Recipe:
    """The recipe of a survey's soups. Its limits are below a census's, since most rules explode."""
    symmetry = scale_of(rule.tiling).survey_symmetry
    return Recipe(rule, size, density, symmetry, seed, generations=1000, population=500 + 2 * size)


def sample_rule(rule: Rule, soups: int, size: int, density: float, seed: int) -> RuleReport:
    """Run soups under one rule and report on them. It ends early once over half have exploded."""
    from .soups.ashes import specimen_of
    from .soups.batch import run_batch

    check_is_rule(rule)
    check_soup_count(soups)
    if rule.transition.fills_space:
        return RuleReport(rule, "fills space")
    recipe = survey_recipe(rule, size, density, seed)
    whole = Tally()
    while whole.soups < soups and 2 * len(whole.unsettled) <= whole.soups:
        count = min(
            max(_FIRST_SOUPS, 3 * whole.soups),
            soups - whole.soups,
            SOUPS_A_SITE - whole.soups % SOUPS_A_SITE,
        )
        tally = run_batch(recipe, whole.soups, count)
        whole.soups += count
        whole.unsettled += tally.unsettled
        for identifier, example in tally.examples.items():
            whole.count(identifier, tally.counts[identifier], example)

    found = [specimen_of(rule, each) for each in whole.examples.values()]
    objects = [part for each in found for part in each.parts or [each]]
    periods = sorted({each.period for each in objects if not any(each.shift)})
    glider_periods = sorted({each.period for each in objects if any(each.shift)})
    if 2 * len(whole.unsettled) > whole.soups:
        behaviour = "explosive"
    else:
        behaviour = (
            "periodic" if glider_periods or periods[-1:] > [1] else "still" if periods else "dies"
        )
    best = max(
        objects,
        key=lambda each: (
            any(each.shift),
            each.period,
            -whole.counts[each.identifier],
            each.identifier,
        ),
        default=None,
    )
    return RuleReport(
        rule,
        behaviour,
        whole.soups,
        len(whole.unsettled),
        tuple(periods),
        tuple(glider_periods),
        sum(not each.parts for each in found),
        behaviour != "explosive" and wrapped_universes_settle(rule, seed),
        best,
        recipe.soup(0),
    )


def wrapped_universes_settle(rule: Rule, seed: int) -> bool:
    """Whether most of a few random bounded universes become periodic under the rule."""
    random = np.random.default_rng(seed)
    settled = sum(
        random_universe_settles(rule, _TORUS_TILES, _TORUS_GENERATIONS, random)
        for _ in range(_TORUS_TRIALS)
    )
    return 2 * settled > _TORUS_TRIALS


def random_universe_settles(
    rule: Rule, tiles: int, generations: int, random: np.random.Generator
) -> bool:
    """Whether a random bounded universe of about so many tiles repeats its population."""
    from ..analysis.ash.ash import Specimens
    from ..analysis.watch import Budget, Watch

    tiling = rigid_of(rule.tiling)
    bounds: Bounds | None
    if translations := tiling.translations:
        unit_size = len(tiling.sample())
        side = round((tiles / unit_size) ** (1 / translations.rank))
        sides = (side**translations.allowed_steps).tolist()
        bounds = Torus(**dict(zip(("width", "height", "depth"), sides, strict=False)))
        cells = np.indices((*sides, unit_size)[:3]).reshape(3, -1).T
    elif tiling.fits_anywhere:  # with no translations to join edges by, a disc is left open
        bounds = None
        cells = tiling.nearest_cells(tiling.origin, tiles // tiling.ring_growth(TOUCHING))
    else:
        bounds = Patch(0, 0, *[math.sqrt(tiles * rule.plane.tile_area)] * 2)
        cells = rule.plane.cells_in(*bounds.box)
    is_alive = random.random(len(cells)) < scale_of(tiling).universe_density
    start = Pattern.from_cells(tiling, rule, bounds=bounds).with_cells(cells[is_alive])
    watch = Watch(start, Specimens())
    budget = Budget(generations, tiles if bounds is None else len(cells))
    while watch.is_within(budget):
        watch.run_on(budget)
        if watch.is_periodic():
            return True
    return False
