"""Showing the exact search, which finds a pattern to order or shows that a region has none."""

import re
from dataclasses import dataclass
from pathlib import Path

from ....core import Pattern
from ....core.analysis.found_objects import Objects
from ....core.analysis.records import Record, parts_record
from ....core.history.recording import Recording
from ....core.progress import Progress
from ....core.search.exact.finds import Solution, whole_pattern
from ....core.search.exact.search import Exact
from ....core.wording import counted
from ....patterns.catalogue.entries import library
from ....patterns.formats import FORMATS, writer_for
from ....patterns.searches.search_records import StoredCells, plain
from ....patterns.writing import Save, can_hold, check_unnamed
from ..presenter import Presenter, SearchGroup, Summary
from ..rows import GalleryRow, PatternBytes, Printout, object_row


@dataclass
class ExactSummary(Summary):
    so_far: str = ""
    """The heading for as long as the search runs."""


class ExactPresenter(Presenter[Exact]):
    kind, title = Exact, "Exact search"
    group, main_settings = SearchGroup.FIND, ("aim", "period", "shift")
    question = "Is there a pattern that does just this?"
    purpose = "Find a pattern to order, or show that a region holds none."
    invitation = (
        "It finds one, or proves that a region has none. A selection is used as the region.\n\n"
        "An object of period 1 is a still life. With a longer period it is an oscillator."
    )
    output_help = (
        "Save the find to this file. With --all, the others go beside it, numbered from 2."
    )

    def _name(self, find: Solution) -> str:
        """A find's name in the library, or an empty string."""
        return self.search.name_of(find.specimen) if find.specimen else ""

    def _title(self, find: Solution) -> str:
        """What to call a find: its name, its code, or the word for a changed drawing."""
        if find.specimen is None:
            return self.search.question.noun.capitalize()
        return self._name(find) or find.specimen.code

    def _shares_code(self, find: Solution) -> bool:
        """Whether the library lacks a find, but has another shape with its code."""
        if find.specimen is None or find.specimen.parts or self._name(find):
            return False
        wanted = find.specimen.code, self.search.rule.tiling.name, str(self.search.rule)
        return any((each.code, each.tiling, each.rule) == wanted for each in library())

    def _row(self, find: Solution) -> GalleryRow:
        cells = PatternBytes.of(whole_pattern(self.search.question, find), self.search.period)
        title = self._title(find)
        if find.specimen is None:
            detail = counted(find.size, "cell" if self.search.make_stable is None else "change")
            return GalleryRow(find.key, title, detail, self.search.rule, cells, name=title)
        if find.back_by:
            return self._catalyst_row(find, cells)
        row = object_row(Objects.of(find.specimen, self.search.catalogue), cells)
        if self._shares_code(find):
            title = f"Another {title}"
            tip = f"{row.tip}\nThe library has a different shape with the same code"
            return row._replace(title=title, name=title, tip=tip)
        return row._replace(detail=f"{row.detail}, in the library") if self._name(find) else row

    def _catalyst_row(self, find: Solution, cells: PatternBytes) -> GalleryRow:
        ship = f", ship's shift {find.ship_shift}" if any(find.ship_shift) else ""
        detail = f"{counted(find.size, 'cell')}{ship}\nBack by generation {find.back_by}"
        title = f"{'Catalyst' if self.search.leaves_ship else 'Eater'}: {self._title(find)}"
        return GalleryRow(find.key, title, detail, self.search.rule, cells, name=title)

    def rows(self) -> list[GalleryRow]:
        finds = self.search.answer.finds
        known = len(self._rows) if self.search.every else 0
        self._rows = self._rows[:known] + [self._row(find) for find in finds[known:]]
        return self._rows

    def heading(self) -> str:
        """The answer in words. A catalyst's many bounds come last, and only where they matter."""
        search, answer = self.search, self.search.answer
        if search.catalyst_for is None or (search.every and answer.finds):
            return str(answer)
        if not answer.finds:
            advice = "a larger region" if answer.is_complete else "more time"
            return f"Found nothing that {self._job}. Try {advice}.\n\n{answer}"
        text = f"Found an object of {counted(answer.finds[0].size, 'cell')} that {self._job}."
        is_least = search.smallest and answer.is_complete
        return f"{text} {'This search has no' if is_least else 'There may be a'} smaller one."

    @property
    def _job(self) -> str:
        """What a catalyst is to do, in words."""
        deed = "turns the pattern into a ship" if self.search.leaves_ship else "eats the pattern"
        return f"{deed} and survives"

    def summary(self) -> Summary:
        summary = super().summary()
        if self.search.is_over():
            summary.search.goal = 0  # so the page offers no more time
        answer = self.search.answer
        if self.search.catalyst_for is None:
            return ExactSummary(**vars(summary), so_far=answer.so_far())
        so_far = self.heading() if answer.finds else f"Looking for an object that {self._job}…"
        return ExactSummary(**vars(summary), so_far=so_far)

    def printout(self) -> Printout:
        heading = f"{self.search.rule.tiling.name}, {self.search.rule}\n{self.search.answer}"
        return super().printout()._replace(heading=heading)

    def record(self) -> Record:
        answer = self.search.answer
        record: Record = {
            "outcome": answer.outcome,
            "complete": answer.is_complete,
            "tiling": self.search.rule.tiling.name,
            "rule": str(self.search.rule),
            "sought": str(self.search.question),
            "region": answer.region,
            "finds": [
                {
                    "identifier": find.specimen and find.specimen.identifier,
                    "code": find.specimen.code if find.specimen else None,
                    "name": self._name(find),
                    "size": find.size,
                    "parts": find.specimen
                    and parts_record(Objects.of(find.specimen, self.search.catalogue)),
                }
                | ({"back_by": find.back_by, "ship_shift": find.ship_shift} if find.back_by else {})
                | plain(StoredCells.of(pattern))
                for find, pattern in zip(answer.finds, answer.patterns, strict=True)
            ],
        }
        if self.search.question.roams:
            record |= {"places": answer.places, "places_exhausted": answer.places_exhausted}
        return record

    @property
    def suffixes(self) -> tuple[str, ...]:  # type: ignore[override]
        """The suffixes of the formats that can hold a find, so that a long search loses none."""
        rule = self.search.rule
        example = Pattern.from_cells(rule.tiling, rule).with_cells(rule.tiling.sample()[:1])
        return tuple(
            suffix for each in FORMATS for suffix in each.suffixes if can_hold(suffix, example)
        )

    def check_output(self, path: Path) -> None:
        # A search that is resumed has written them itself.
        if self.search.every and not self.search.done:
            numbered = re.compile(rf"{re.escape(path.stem)}-([2-9]|[1-9][0-9]+)")
            beside = sorted(path.parent.glob(f"*{path.suffix}"))
            check_unnamed(each for each in beside if numbered.fullmatch(each.stem))

    def export(self, path: Path, progress: Progress) -> None:
        for first in self._titled_finds()[:1]:
            Save(path, Recording.of(first)).write_and_warn()

    def unnamed_files(self, path: Path, progress: Progress) -> dict[Path, bytes]:
        return {
            path.with_stem(f"{path.stem}-{number}"): b"".join(writer_for(path.suffix)(pattern))
            for number, pattern in enumerate(self._titled_finds()[1:], 2)
        }

    def _titled_finds(self) -> list[Pattern]:
        """Each find as a whole pattern, named by its title."""
        pairs = zip(self.search.answer.finds, self.search.answer.patterns, strict=True)
        return [pattern.changed(name=self._title(find)) for find, pattern in pairs]
