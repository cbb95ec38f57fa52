"""Every small connected shape, and its fate."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ....core import Pattern, Rule
from ....core.analysis.records import Record, verdict_record
from ....core.analysis.verdicts import Oscillator, Settles, Spaceship, Verdict
from ....core.progress import Progress
from ....core.search.shapes import Shape, shape_tasks, small_shapes
from ....core.wording import behaviour_text, counted
from ....patterns.searches.search_records import read_verdict, stored_verdict
from ....patterns.storage.atomic import write_atomically
from ..rows import GalleryRow, PatternBytes, Printout
from ..search import Batch, Search
from ..settings import setting
from .shape_sheets import SHEETS

if TYPE_CHECKING:
    from ....core.analysis.objects.specimen import Specimen


@dataclass(kw_only=True)
class Shapes(Search[Shape]):
    name, title, noun = "shapes", "Small shapes", "shape"
    purpose = "List every small connected shape, up to symmetry, with its fate."
    suffixes, output_help = tuple(SHEETS), "A table of pictures: .svg or .html."

    rule: Rule
    cells: int = setting(
        4, "Most cells", "The most cells that a shape has.", flags=("--cells", "-n"), span=(1, 10)
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        self._objects_read: dict[str, Specimen] = {}

    def prepare(self, report: Callable[[], object]) -> int:
        self._starts = small_shapes(self.rule, self.cells)
        return len(self._starts)

    def tasks(self) -> Iterator[Callable[[], Batch]]:
        tasks = shape_tasks(self._starts[self.done :], self.catalogue)
        return (partial(_batch, task) for task in tasks)

    def store_result(self, result: Shape) -> Record:
        return {"cells": result.pattern.cells.tolist(), "fate": stored_verdict(result.fate)}

    def read_result(self, record: Any) -> Shape:
        pattern = Pattern.from_cells(self.rule.tiling, self.rule, record["cells"])
        fate = read_verdict(record["fate"], self.rule, self.catalogue, self._objects_read)
        return Shape(pattern, fate)

    def row(self, number: int, result: Shape) -> GalleryRow:
        pattern, fate = result
        period = (fate.period or 1) if isinstance(fate, Oscillator | Spaceship) else 1
        return GalleryRow(
            number,
            behaviour_text(fate.behaviour, period),
            f"{_outcome(fate)}\nShape {number + 1:,}, {counted(pattern.population, 'cell')}",
            self.rule,
            PatternBytes.of(pattern),  # not animated, since its other phases are other shapes
            name=f"Shape {number + 1}",
            behaviour=fate.behaviour,
            tip=str(fate),
        )

    def heading(self) -> str:
        sizes = Counter(shape.pattern.population for shape in self.results)
        so_far = f"{self.done:,} of " if self.done < self.total else ""
        return (
            f"{self.rule.tiling.title}, {self.rule}: {so_far}{counted(self.total, 'shape')} "
            f"({' + '.join(f'{count:,}' for count in sizes.values())}, by size)."
        )

    def record(self) -> list[Record]:
        return [
            {"shape": number, "size": pattern.population, "cells": pattern.cells.tolist()}
            | verdict_record(fate)
            for number, (pattern, fate) in enumerate(self.results, 1)
        ]

    def printout(self) -> Printout:
        fates = Counter(shape.fate.behaviour for shape in self.results).most_common()
        tally = ", ".join(f"{behaviour}: {count:,}" for behaviour, count in fates)
        rows = [
            (str(number), str(pattern.population), str(fate))
            for number, (pattern, fate) in enumerate(self.results, 1)
        ]
        heading = f"{self._title()} ({tally})" if rows else self._title()
        return Printout(heading, ("Shape", "Cells", "Fate"), rows)

    def export(self, path: Path, progress: Progress) -> None:
        sheet = SHEETS[path.suffix.lower()](self._title(), self.results, progress)
        write_atomically(path, sheet.encode())

    def _title(self) -> str:
        return f"{self.rule.tiling.name}, {self.rule}: {counted(self.done, 'shape')}"


def _batch(task: Callable[[], list[Shape]]) -> Batch:
    shapes = task()
    return Batch(len(shapes), shapes)


def _outcome(fate: Verdict) -> str:
    """In few enough words for a card."""
    count = sum(each.count for each in fate.objects)
    if not count:
        return f"{'at' if fate.behaviour == 'dies' else 'up to'} generation {fate.generation:,}"
    left = (fate.objects[0].name or fate.objects[0].code) if count == 1 else f"{count:,} objects"
    return f"{left} at {fate.generation:,}" if isinstance(fate, Settles) else left
