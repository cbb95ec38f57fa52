"""What the claims of one run share: its size, its workers, and the searches already made."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import TypeVar, cast

from ...core import Rule, identify
from ...core.analysis.objects.specimen import Specimen
from ...core.search.soups.census import Census
from ...core.search.soups.recipe import Recipe
from ...core.search.soups.search import extend_census
from ...patterns import load
from ...patterns.catalogue.entries import library
from ...tilings import get_tiling

Result = TypeVar("Result")

_IDENTIFY_GENERATIONS = 1000


def rule_on(tiling: str, text: str) -> Rule:
    """Parse a rule on the built-in tiling of that name."""
    return Rule.parse(text, get_tiling(tiling))


class ClaimContext:
    """The settings and cached results of one run of claims. Nothing is kept between runs."""

    def __init__(self, full: bool = False, workers: int | None = None):
        self.full, self.workers = full, workers
        self.progress: Callable[[float], object] = lambda fraction: None
        """Takes the fraction done of the work in hand, and may raise to stop it."""
        self._results: dict[Hashable, object] = {}

    def amount(self, quick: int, full: int) -> int:
        """Choose a sample size, by whether this is a quick or a full run."""
        return full if self.full else quick

    def each_of(self, items: Sequence[Result]) -> Iterator[Result]:
        """Go through some items, and report the progress before each."""
        for done, item in enumerate(items):
            self.progress(done / len(items))
            yield item

    def once(self, key: Hashable, work: Callable[[], Result]) -> Result:
        """Do the work the first time that this key is given, and reuse its result after that."""
        if key not in self._results:
            self._results[key] = work()
        return cast(Result, self._results[key])

    def census(self, recipe: Recipe, soups: int) -> Census:
        """The census of so many soups of a recipe, which are searched only once in a run."""
        return self.once((recipe, soups), lambda: self.search(recipe, soups, lambda census: None))

    def search(self, recipe: Recipe, soups: int, watch: Callable[[Census], object]) -> Census:
        """Run a new soup search. `watch` gets the census after each batch, and at other times."""

        def report(census: Census) -> None:
            watch(census)
            self.progress(census.soups / soups)

        return extend_census(Census(recipe), soups, workers=self.workers, progress=report)

    def library_objects(self, rule: Rule) -> list[Specimen]:
        """The library's patterns for this rule that turn out, when run, to be one object each.

        An entry's header only picks the files to try. All that is known of the specimens comes from
        running them.
        """
        return self.once(rule, lambda: list(self._single_objects(rule)))

    def _single_objects(self, rule: Rule) -> Iterator[Specimen]:
        """Run the library's entries for a rule, and yield those that are one object."""
        setting = rule.tiling.name, str(rule)
        entries = [each for each in library() if (each.tiling, each.rule) == setting and each.code]
        for entry in self.each_of(entries):
            verdict = identify(load(entry.path), generations=_IDENTIFY_GENERATIONS)
            is_single = sum(each.count for each in verdict.objects) == 1
            if is_single and verdict.behaviour == verdict.objects[0].behaviour:
                yield verdict.objects[0].specimen
