"""A pattern to order, or a proof that a region holds none."""

import math
import re
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from ....core import Pattern, Rule
from ....core.analysis.records import Record
from ....core.editing.kaleidoscope import symmetry_title
from ....core.editing.selection import Selection
from ....core.history.recording import Recording
from ....core.progress import Progress
from ....core.search.exact.answer import Answer
from ....core.search.exact.attempts import Attempt, Subproblem
from ....core.search.exact.finds import Solution, confirmed, whole_pattern
from ....core.search.exact.question import LONGEST_PERIOD, Question
from ....core.search.exact.regions import region_of
from ....core.search.exact.symmetries import generators
from ....core.wording import behaviour_text, counted
from ....patterns.catalogue.entries import library
from ....patterns.formats import FORMATS, writer_for
from ....patterns.writing import Save, can_hold, check_unnamed
from ..rows import GalleryRow, PatternBytes, Printout
from ..search import Search, Summary
from ..settings import Choices, chosen_rule, setting

AIMS = {
    "An object": "object",
    "The smallest object": "smallest object",
    "Every object": "every object",
    "A stable form": "stable",
    "A predecessor": "parent",
    "The smallest predecessor": "smallest parent",
}


def _symmetries(rule: Rule) -> Choices:
    titles = {name: symmetry_title(name) for name in generators(rule)}
    if "mirror-diagonal" in titles:
        titles["mirror-diagonal"] = "Mirror, diagonal"
    return {"None": ""} | {title: name for name, title in titles.items()}


@dataclass
class ExactSummary(Summary):
    so_far: str = ""
    """The heading for as long as the search runs."""


@dataclass(kw_only=True)
class Exact(Search[Attempt]):
    """Its progress is counted in seconds, since no one can tell how much work is left."""

    name, title, noun = "exact", "Exact search", "second"
    purpose = "Find a pattern to order, or show that a region holds none."
    window_advice = "A selection is used as the region."
    output_help = "A file for the find. With --all, the others go beside it, numbered from 2."
    has_long_tasks = True

    rule: Rule
    aim: str = setting("", "Find", in_command=False, choices=AIMS, window_default="object")
    """Only the window's form gives one."""
    period: int = setting(
        1, "Period", "1 for a still life.", span=(1, LONGEST_PERIOD), window_default=2
    )
    shift: tuple[int, int] = setting(
        (0, 0), "Shift", "How far a spaceship moves in a period, in repeat units.", span=(-99, 99)
    )
    box: tuple[int, int] | None = setting(
        None, "Box", "Every phase fits this width and height, in repeat units.", span=(0, 999)
    )
    tiles: int = setting(
        0, "Tiles", "Search a disc of so many tiles.", span=(1, 9999), window_default=60
    )
    region: Selection | None = None
    parent_of: Pattern | None = setting(None, help="Find a pattern that becomes this one.")
    make_stable: Pattern | None = setting(None, help="Add the fewest cells that hold this still.")
    alive: Pattern | None = setting(None, help="Pin this file's cells alive.")
    dead: Pattern | None = setting(None, help="Pin this file's cells dead.")
    symmetry: str = setting(
        "", "Symmetry", "Such as mirror, mirror-diagonal or 2-fold.", choices=_symmetries
    )
    symmetry_after: int = setting(
        0,
        "Acts after",
        "The symmetry gives the phase so many generations later.",
        span=(0, LONGEST_PERIOD),
        unit="generations",
    )
    cells: int = setting(0, "Live cells", "Exactly so many, in the phase with fewest; 0 for any.")
    most_cells: int = setting(
        0, "Most cells", "At most so many live cells, in the phase with fewest; 0 for any."
    )
    ever_alive: int = setting(0, help="How many cells are alive in some phase; 0 for any.")
    one_piece: bool = setting(
        False, "One piece", "Only what identify counts as one object.", window_default=True
    )
    smallest: bool = setting(False, help="Go on until no smaller one is left.")
    every: bool = setting(False, help="Find all of them.", flags=("--all",))
    seconds: int = setting(
        60, "Time", "When to give up.", least=1, span=(1, 10**6), unit="s", is_goal=True
    )
    seed: int = setting(0, help="Picks the places on an aperiodic tiling.")
    one_place: bool = setting(False, help="Search the first of those to the end, and no other.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.aim:
            self._follow_aim()
        drawing = self.make_stable if self.parent_of is None else self.parent_of
        if drawing is not None and self.rule == chosen_rule(None, None):  # none was named
            self.rule = drawing.rule
        self.question = Question(
            **{each.name: getattr(self, each.name) for each in fields(Question)}
        )
        self.answer = Answer(self.question)
        self._spent = 0
        self._began: float | None = None

    def _follow_aim(self) -> None:
        """The form fills in every setting, and gives the open pattern to both kinds of change."""
        aim, self.aim = self.aim.split(), ""
        self.smallest, self.every = "smallest" in aim, "every" in aim
        self.parent_of = self.parent_of if "parent" in aim else None
        self.make_stable = self.make_stable if "stable" in aim else None
        if "object" not in aim:
            self.period, self.shift, self.one_piece, self.symmetry_after = 1, (0, 0), False, 0
        if self.rule.tiling.lattice is None:
            self.box, self.shift = None, (0, 0)
        if not self.symmetry:
            self.symmetry_after = 0
        if self.region is not None or self.box == (0, 0) or "object" not in aim:
            self.box = None
        if self.region is not None or self.box is not None or "object" not in aim:
            self.tiles = 0

    # Running

    def check(self) -> None:
        region_of(self.question)

    def prepare(self, report: Callable[[], object]) -> int:
        self.check()
        if not self.is_over():
            self._began = time.monotonic()
        return self.seconds

    def tasks(self) -> Iterator[Callable[[], Attempt]]:
        return self.answer.tasks(self.seconds - self._spent)

    def add(self, batch: Any) -> None:
        """A task gives one attempt, and a checkpoint a `Batch` of them."""
        spent, attempts = (0, [batch]) if isinstance(batch, Attempt) else batch
        self._spent += spent
        self._results += map(self.answer.take, attempts)
        self._counted = 0, len(self._results)
        if self.is_over():
            self._spent, self._began = self.done, None

    def is_over(self) -> bool:
        return self.answer.is_complete

    @property
    def done(self) -> int:
        if self._began is None:
            return self._spent
        running = self._spent + max(1, math.ceil(time.monotonic() - self._began))
        return max(self._spent, min(running, self.seconds))

    def store_result(self, result: Attempt) -> Record:
        return {
            "case": list(result.case),
            "finds": [_cells_record(find.cells) for find in result.finds],
            "exhausted": result.is_exhausted,
            "conflicts": result.conflicts,
        }

    def read_result(self, record: Any) -> Attempt:
        starts = [Pattern.from_cells(self.rule.tiling, self.rule, **n) for n in record["finds"]]
        finds = [confirmed(self.question, start) for start in starts]
        case, question = Subproblem(*record["case"]), self.question
        # Version 1 names no centre. It tied a selection's symmetry to the cells drawn outside it,
        # so what it ruled out there is tried again.
        if len(record["case"]) == 2 and self.symmetry and self.region and question.drawing:
            return Attempt(case, finds, False, 0)
        return Attempt(case, finds, record["exhausted"], record["conflicts"])

    # Showing

    def _name(self, find: Solution) -> str:
        return self.catalogue.name_of(find.specimen) if find.specimen else ""

    def _title(self, find: Solution) -> str:
        if find.specimen is None:
            return self.question.noun.capitalize()
        return self._name(find) or find.specimen.code

    def _shares_code(self, find: Solution) -> bool:
        """Whether the library lacks it, but has another shape with its code."""
        if find.specimen is None or self._name(find):
            return False
        wanted = find.specimen.code, self.rule.tiling.name, str(self.rule)
        return any((each.code, each.tiling, each.rule) == wanted for each in library())

    def _row(self, find: Solution) -> GalleryRow:
        title, tip, badge = self._title(find), "", ""
        detail = counted(find.size, "cell" if self.make_stable is None else "change")
        if specimen := find.specimen:
            detail = f"{behaviour_text(specimen.behaviour, specimen.period)}\n{detail}"
            tip = f"Identifier {find.key}"
            if self._name(find):
                detail += ", in the library"
            else:
                badge = "new"
            if self._shares_code(find):
                title = f"Another {title}"
                tip += "\nThe library has a different shape with the same code"
        return GalleryRow(
            find.key,
            title,
            detail,
            self.rule,
            PatternBytes.of(whole_pattern(self.question, find), self.period),
            name=title,
            behaviour=specimen.behaviour if specimen else "",
            tip=tip,
            badge=badge,
        )

    def rows(self) -> list[GalleryRow]:
        finds = self.answer.finds
        known = len(self._rows) if self.every else 0
        self._rows = self._rows[:known] + [self._row(find) for find in finds[known:]]
        return self._rows

    def heading(self) -> str:
        return str(self.answer)

    def summary(self) -> Summary:
        summary = super().summary()
        if self.is_over():
            summary.search.set_goal(0)  # so the page offers no more time
        return ExactSummary(**vars(summary), so_far=self.answer.so_far())

    def printout(self) -> Printout:
        heading = f"{self.rule.tiling.name}, {self.rule}\n{self.answer}"
        return super().printout()._replace(heading=heading)

    def record(self) -> Record:
        answer = self.answer
        record: Record = {
            "outcome": answer.outcome,
            "complete": answer.is_complete,
            "tiling": self.rule.tiling.name,
            "rule": str(self.rule),
            "sought": str(self.question),
            "region": answer.region,
            "finds": [
                {
                    "identifier": find.key if find.specimen else None,
                    "code": find.specimen.code if find.specimen else None,
                    "name": self._name(find),
                    "size": find.size,
                }
                | _cells_record(pattern)
                for find, pattern in zip(answer.finds, answer.patterns, strict=True)
            ],
        }
        if self.question.roams:
            record |= {"places": answer.places, "places_exhausted": answer.places_exhausted}
        return record

    @property
    def suffixes(self) -> tuple[str, ...]:  # type: ignore[override]
        """Only those that can hold a find, so that none is lost after a long search."""
        example = Pattern.from_cells(self.rule.tiling, self.rule, self.rule.tiling.sample()[:1])
        return tuple(
            suffix for each in FORMATS for suffix in each.suffixes if can_hold(suffix, example)
        )

    def check_output(self, path: Path) -> None:
        if self.every and not self.done:  # a search that is resumed has written them itself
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
        pairs = zip(self.answer.finds, self.answer.patterns, strict=True)
        return [pattern.changed(name=self._title(find)) for find, pattern in pairs]


def _cells_record(pattern: Pattern) -> Record:
    return {
        "cells": pattern.cells.tolist(),
        "states": pattern.states.tolist(),
        "generation": int(pattern.generation),
    }
