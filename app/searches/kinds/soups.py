"""Random soups, and the census of what they leave."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ....core import Rule
from ....core.analysis.records import Record
from ....core.analysis.verdicts import Catalogue
from ....core.editing.kaleidoscope import symmetry_names, symmetry_title
from ....core.progress import Progress
from ....core.search.soups.recipe import LARGEST_SOUP, Recipe
from ....core.search.soups.search import SoupBatches
from ....core.search.soups.tally import OUTDATED, rerun_in_words
from ....core.wording import counted
from ....patterns.catalogue.entries import LibraryEntry
from ....patterns.catalogue.user_library import UserLibrary
from ....patterns.errors import WouldLoseError
from ....patterns.searches import census_files
from ....patterns.searches.census_files import load_census, save_census
from ..rows import PatternBytes, Printout
from ..search import Search, Summary
from ..settings import Choices, seed_setting, setting
from .histograms import Bars, bars_of

if TYPE_CHECKING:
    from ....core.search.soups.census import Census

SIZE_HELP, DENSITY_HELP = "Tiles in each soup.", "The chance that a tile starts alive."


class CensusRow(NamedTuple):
    identifier: str
    code: str
    class_name: str
    name: str
    behaviour: str
    occurrences: int
    soup: int
    shift: tuple[int, int]
    cells: PatternBytes


@dataclass(kw_only=True)
class CensusSummary(Summary):
    recipe: Recipe
    unsettled: int
    unsettled_soups: list[int]
    distributions: dict[str, Bars]


def _symmetries(rule: Rule) -> Choices:
    return {"None": ""} | {symmetry_title(name): name for name in symmetry_names(rule.tiling)}


@dataclass(kw_only=True)
class Soups(Search[Any]):
    """Its results add up to one census rather than a list, and the census is its checkpoint."""

    name, title, noun = "soups", "Soups", "soup"
    purpose = "Run random soups until they settle, and count the objects that they leave."
    suffixes = (".json", ".csv")
    output_help = "Keep the census in a .json or .csv file. An existing one is resumed."
    has_csv = keeps_output_current = True
    file_format, file_noun = census_files.FORMAT, "census"

    rule: Rule
    soups: int = setting(
        1000,
        "Soups",
        "How many in all, with any resumed.",
        flags=("--soups", "-n"),
        least=1,
        span=(1, 10**9),
        window_default=5000,
        is_goal=True,
    )
    size: int = setting(Recipe.size, "Size", SIZE_HELP, span=(1, LARGEST_SOUP), unit="tiles")
    density: float = setting(Recipe.density, "Density", DENSITY_HELP, span=(1, 100))
    symmetry: str = setting(
        "", "Symmetry", "Such as mirror, 2-fold or 5-fold.", choices=_symmetries
    )
    seed: int = seed_setting()
    generations: int = setting(
        0, help="Give a soup up after so many. 0 suits the tiling.", flags=("--generations", "-g")
    )
    population: int = setting(0, help="Give a soup up above so many cells. 0 suits the tiling.")

    def __post_init__(self) -> None:
        super().__post_init__()
        limits = self.generations, self.population
        self.recipe = Recipe(self.rule, self.size, self.density, self.symmetry, self.seed, *limits)
        self._examples: dict[str, PatternBytes] = {}
        self._is_carried_on = False

    @cached_property
    def census(self) -> "Census":
        from ....core.search.soups.census import Census  # loads numba

        return Census(self.recipe)

    @property
    def shown(self) -> "Census":
        """The stored census or, while its soups are being run again, what those have given."""
        return self.census.current if self._is_carried_on else self.census

    @property
    def done(self) -> int:
        return self.shown.soups

    def carry_on(self) -> str:
        self._is_carried_on = True
        return rerun_in_words(self.census.soups) if self.census.rerun else ""

    def prepare(self, report: Callable[[], object]) -> int:
        self._batches = SoupBatches(self.census, self.soups, self.catalogue)
        return max(self.soups, self.census.soups)

    def tasks(self) -> Iterator[Callable[[], Any]]:
        return self._batches.tasks()

    def add(self, batch: Any) -> None:
        self._batches.add(batch)

    def check_output(self, path: Path) -> None:
        if path.suffix.lower() == ".csv" and census_files.csv_holds_more(path, self.census):
            cause = "it holds another census, which cannot be resumed from CSV and would be lost"
            raise WouldLoseError(cause, file=str(path))

    def save(self, path: Path) -> None:
        save_census(self.census, path)

    @classmethod
    def read(cls, path: Path, catalogue: Catalogue) -> "Soups":
        census = load_census(path, catalogue)
        search = cls(soups=census.soups, **vars(census.recipe))
        search.catalogue, search.census = catalogue, census
        return search

    def differences(self, other: "Soups") -> list[str]:
        return self.recipe.differences(other.recipe)

    @classmethod
    def folder_in(cls, searches: Path) -> Path:
        return searches

    def file_stem(self) -> str:
        settings = " ".join(map(str, vars(self.recipe).values()))
        return f"{self.rule.tiling.name}-{hashlib.sha256(settings.encode()).hexdigest()[:12]}"

    def rows(self) -> list[CensusRow]:
        rows = []
        for find in self.shown.objects:
            if find.identifier not in self._examples:
                example = PatternBytes.of(find.specimen.pattern, find.period)
                self._examples[find.identifier] = example
            names = find.identifier, find.code, find.class_name, find.name, find.behaviour
            example = self._examples[find.identifier]
            rows.append(CensusRow(*names, find.count, find.soup, find.specimen.shift, example))
        return rows

    def heading(self) -> str:
        counts = self.shown.counts
        return (
            f"{self.rule.tiling.name}, {self.rule}: {counted(self.done, 'soup')} left "
            f"{counted(counts.total(), 'object')}, {len(counts):,} distinct"
        )

    def summary(self) -> CensusSummary:
        census = self.shown
        return CensusSummary(
            replace(self),
            self.done,
            max(self.soups, self.census.soups),
            self.heading(),
            self.rows(),
            notice=OUTDATED if census.rerun else "",
            recipe=self.recipe,
            unsettled=census.unsettled,
            unsettled_soups=census.unsettled_soups,
            distributions={name: bars_of(each) for name, each in census.distributions.items()},
        )

    def record(self) -> Record:
        return census_files.census_record(self.census)

    def json_text(self) -> str:
        return census_files.census_json(self.census)

    def csv_text(self) -> str:
        return census_files.census_csv(self.census)

    def export(self, path: Path, progress: Progress) -> None:
        self.save(path)

    def printout(self) -> Printout:
        total = self.shown.counts.total()
        rows = [
            (
                f"{find.count:,}",
                f"{find.count / total:.2%}",
                find.behaviour,
                find.class_name,
                find.identifier,
                str(find.soup),
                find.name,
            )
            for find in self.shown.objects
        ]
        columns = "Count", "Share", "Behaviour", "Class", "Identifier", "Soup", "Name"
        return Printout(self.heading(), columns, rows)

    def caveat(self) -> str:
        unsettled, recipe = self.shown.unsettled, self.recipe
        if not unsettled:
            return ""
        words = (
            f"{unsettled:,} of {counted(self.done, 'soup')} did not settle within "
            f"{counted(recipe.generations, 'generation')} and "
            f"{counted(recipe.population, 'cell')}, and added nothing to the census."
        )
        if 2 * unsettled <= self.done:
            return words
        return (
            f"Most soups explode or never settle: {words} "
            "Try a smaller --size, or a higher --generations or --population."
        )


def export_census(source: Path, target: Path, own: UserLibrary, progress: Progress) -> None:
    save_census(load_census(source, own.catalogue()), target)


def keep_find(
    find: CensusRow, recipe: Recipe, name: str, own: UserLibrary, progress: Progress
) -> LibraryEntry:
    """Put an object in the user's library, with a note of the soup that made it."""
    from ....core.analysis.objects.specimen import Specimen

    specimen = Specimen(find.cells.pattern(recipe.rule), find.cells.period, find.shift)
    symmetry = f" and {recipe.symmetry} symmetry" if recipe.symmetry else ""
    origin = (
        f"From soup {find.soup} of seed {recipe.seed}, with {recipe.size} tiles at density "
        f"{recipe.density:g}{symmetry}."
    )
    return own.keep(specimen, name, origin)
