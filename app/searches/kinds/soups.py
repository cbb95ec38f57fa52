"""Showing a search of random soups, and the census of what they leave."""

import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from ....core.analysis.records import Record
from ....core.analysis.scales import scale_of
from ....core.analysis.verdicts import EMITTERS
from ....core.progress import Progress
from ....core.search.soups.recipe import Recipe
from ....core.search.soups.search import Soups
from ....core.search.soups.tally import OUTDATED
from ....core.wording import besides_parts, counted
from ....patterns.catalogue.entries import LibraryEntry
from ....patterns.catalogue.user_library import UserLibrary
from ....patterns.errors import WouldLoseError
from ....patterns.searches import census_files
from ....patterns.searches.census_files import load_census, save_census
from ....tilings.translations import Shift
from ..presenter import Presenter, SearchGroup, Summary
from ..rows import PatternBytes, Printout
from .histograms import Bars, bars_of


class CensusRow(NamedTuple):
    """One object of a census, as the soups' page shows it."""

    identifier: str
    code: str
    class_name: str
    name: str
    behaviour: str
    occurrences: int
    soup: int
    shift: Shift
    cells: PatternBytes
    parts: str = ""
    """The parts that run alone, if it is only those, as in "2 × Block"."""

    @property
    def is_new(self) -> bool:
        return not (self.name or self.parts)


@dataclass(kw_only=True)
class CensusSummary(Summary):
    """A summary of a search of soups, with what its page needs besides the objects."""

    recipe: Recipe
    settled: int
    unsettled: int
    unsettled_soups: list[int]
    distributions: dict[str, Bars]


class SoupsPresenter(Presenter[Soups]):
    kind, title = Soups, "Random soups"
    group, main_settings = SearchGroup.EXPLORE, ("soups",)
    question = "What do random patches leave?"
    purpose = "Run random soups until they settle, and count the objects that they leave."
    invitation = (
        "Each patch of cells, or soup, runs under the open rule. What is left is listed here: any "
        "guns and puffers, then the other objects, rarest first. Double-click one to open it."
    )
    suffixes = (".json", ".csv")
    output_help = "Keep the census in a .json or .csv file. An existing one is resumed."
    has_csv = keeps_output_current = True

    def __init__(self, search: Soups):
        super().__init__(search)
        self._examples: dict[str, PatternBytes] = {}

    def rows(self) -> list[CensusRow]:
        rows = []
        for find in self.search.shown.objects:
            if find.identifier not in self._examples:
                example = PatternBytes.of(find.specimen.pattern, find.period)
                self._examples[find.identifier] = example
            names = find.identifier, find.code, find.class_name, find.name, find.behaviour
            example = self._examples[find.identifier]
            seen = find.count, find.soup, find.specimen.shift, example
            rows.append(CensusRow(*names, *seen, find.parts_text))
        return rows

    def heading(self) -> str:
        search = self.search
        counts, distinct = search.shown.counts, search.shown.distinct
        return (
            f"{search.rule.tiling.name}, {search.rule}: {counted(search.done, 'soup')} left "
            f"{counted(counts.total(), 'object')}, {distinct:,} distinct"
            f"{besides_parts(len(counts) - distinct)}"
        )

    def summary(self) -> CensusSummary:
        census = self.search.shown
        return CensusSummary(
            replace(self.search),
            self.search.done,
            max(self.search.soups, self.search.census.soups),
            self.heading(),
            self.rows(),
            notice=OUTDATED if census.rerun else "",
            recipe=self.search.recipe,
            settled=census.settled,
            unsettled=census.unsettled,
            unsettled_soups=census.unsettled_soups,
            distributions={name: bars_of(each) for name, each in census.distributions.items()},
        )

    def record(self) -> Record:
        return census_files.census_record(self.search.census)

    def json_text(self) -> str:
        return census_files.census_json(self.search.census)

    def csv_text(self) -> str:
        return census_files.census_csv(self.search.census)

    def check_output(self, path: Path) -> None:
        if path.suffix.lower() == ".csv" and census_files.csv_holds_more(path, self.search.census):
            cause = "it holds another census, which cannot be resumed from CSV and would be lost"
            raise WouldLoseError(cause, file=str(path))

    def export(self, path: Path, progress: Progress) -> None:
        save_census(self.search.census, path)

    def printout(self) -> Printout:
        total = self.search.shown.counts.total()
        rows = [
            (
                f"{find.count:,}",
                f"{find.count / total:.2%}",
                find.behaviour,
                find.class_name,
                find.identifier,
                str(find.soup),
                find.remark,
            )
            for find in self.search.shown.objects
        ]
        columns = "Count", "Share", "Behaviour", "Class", "Identifier", "Soup", "Name"
        return Printout(self.heading(), columns, rows)

    def caveat(self) -> str:
        unsettled = self.search.shown.unsettled
        if not unsettled:
            return ""
        words = (
            f"{unsettled:,} of {counted(self.search.done, 'soup')} "
            f"{why_unsettled(self.search.recipe)}, and added nothing to the census."
        )
        if 2 * unsettled <= self.search.done:
            return words
        return (
            f"Most soups explode or never settle: {words} "
            "Try a smaller --size, or a higher --generations or --population."
        )


def why_unsettled(recipe: Recipe) -> str:
    """What a recipe's unsettled soups did, as in "did not settle within 2,000 generations…"."""
    has_own_limits = math.isfinite(scale_of(recipe.rule.tiling).most_cells_run)
    return (
        f"did not settle within {counted(recipe.generations, 'generation')} and "
        f"{counted(recipe.population, 'cell')}"
        f"{', or passed the limits of analysis on this tiling' if has_own_limits else ''}"
    )


def export_census(source: Path, own: UserLibrary, target: Path, progress: Progress) -> None:
    """Copy a saved census to a JSON or CSV file, with its objects named anew."""
    save_census(load_census(source, own.catalogue()), target)


def keep_find(
    find: CensusRow, recipe: Recipe, name: str, own: UserLibrary, progress: Progress
) -> LibraryEntry:
    """Put an object in the user's library, with a note of the soup that made it."""
    from ....core.analysis.objects.emitter_specimen import EmitterSpecimen
    from ....core.analysis.objects.specimen import Specimen

    kind = EmitterSpecimen if find.behaviour in EMITTERS else Specimen
    specimen = kind(find.cells.pattern(recipe.rule), find.cells.period, find.shift)
    symmetry = f" and {recipe.symmetry} symmetry" if recipe.symmetry else ""
    start = f"{recipe.size} {recipe.rule.tiling.cell_noun}s at density {recipe.density:g}"
    origin = f"From soup {find.soup} of seed {recipe.seed}, with {start}{symmetry}."
    return own.keep(specimen, name, origin)
