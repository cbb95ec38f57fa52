"""Showing the search that runs every small connected shape."""

from collections import Counter
from pathlib import Path

from ....core.analysis.records import Record, verdict_record
from ....core.analysis.verdicts import Oscillator, Settles, Spaceship, Verdict
from ....core.progress import Progress
from ....core.search.shapes import Shape, Shapes
from ....core.wording import behaviour_text, counted
from ....patterns.storage.atomic import write_atomically
from ..presenter import Presenter, SearchGroup
from ..rows import GalleryRow, PatternBytes, Printout
from .shape_sheets import SHEETS


class ShapesPresenter(Presenter[Shapes]):
    kind, title = Shapes, "Small shapes"
    group, main_settings = SearchGroup.EXPLORE, ("cells",)
    question = "What becomes of each connected shape of a few cells?"
    purpose = "List every small connected shape, up to symmetry, with its fate."
    suffixes, output_help = tuple(SHEETS), "Save a table of pictures as .svg or .html."

    def row(self, number: int, result: Shape) -> GalleryRow:
        pattern, fate = result
        period = (fate.period or 1) if isinstance(fate, Oscillator | Spaceship) else 1
        return GalleryRow(
            number,
            behaviour_text(fate.behaviour, period),
            f"{_outcome(fate)}\nShape {number + 1:,}, {counted(pattern.population, 'cell')}",
            self.search.rule,
            PatternBytes.of(pattern),  # not animated, since its other phases are other shapes
            name=f"Shape {number + 1}",
            behaviour=fate.behaviour,
            tip=str(fate),
        )

    def heading(self) -> str:
        search = self.search
        sizes = Counter(shape.pattern.population for shape in search.results)
        so_far = f"{search.done:,} of " if search.done < search.total else ""
        return (
            f"{search.rule.tiling.title}, {search.rule}: {so_far}{counted(search.total, 'shape')} "
            f"({' + '.join(f'{count:,}' for count in sizes.values())}, by size)."
        )

    def record(self) -> list[Record]:
        return [
            {"shape": number, "size": pattern.population, "cells": pattern.cells.tolist()}
            | verdict_record(fate)
            for number, (pattern, fate) in enumerate(self.search.results, 1)
        ]

    def printout(self) -> Printout:
        fates = Counter(shape.fate.behaviour for shape in self.search.results).most_common()
        tally = ", ".join(f"{behaviour}: {count:,}" for behaviour, count in fates)
        rows = [
            (str(number), str(pattern.population), str(fate))
            for number, (pattern, fate) in enumerate(self.search.results, 1)
        ]
        heading = f"{self._title()} ({tally})" if rows else self._title()
        return Printout(heading, ("Shape", "Cells", "Fate"), rows)

    def export(self, path: Path, progress: Progress) -> None:
        sheet = SHEETS[path.suffix.lower()](self._title(), self.search.results, progress)
        write_atomically(path, sheet.encode())

    def _title(self) -> str:
        search = self.search
        return f"{search.rule.tiling.name}, {search.rule}: {counted(search.done, 'shape')}"


def _outcome(fate: Verdict) -> str:
    """What a shape leaves, or when it dies, in few enough words for a card."""
    count = sum(each.count for each in fate.objects)
    if not count:
        return f"{'at' if fate.behaviour == 'dies' else 'up to'} generation {fate.generation:,}"
    first = fate.objects[0]
    left = (first.name or first.parts_text or first.code) if count == 1 else f"{count:,} objects"
    return f"{left} at {fate.generation:,}" if isinstance(fate, Settles) else left
