"""What a search shows. The window's part is plain values, which unpickle without numba."""

import pickle
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from ...core import Pattern, Rule
from ...core.analysis.found_objects import Objects
from ...core.wording import behaviour_text, counted


class PatternBytes(NamedTuple):
    """A small pattern's cells. Thousands can be sent, as none is built until it is drawn."""

    cells: bytes
    """A pickle, so that they mean the same in any process."""
    states: bytes
    generation: int
    period: int
    """How many phases its thumbnail goes through."""

    @classmethod
    def of(cls, pattern: Pattern, period: int = 1) -> "PatternBytes":
        cells = pickle.dumps(pattern.tiling.portable(pattern.live.cells()))
        return cls(cells, pattern.states.astype(np.uint8).tobytes(), pattern.generation, period)

    def pattern(self, rule: Rule, name: str = "") -> Pattern:
        """Build the pattern under a rule."""
        setup = Pattern.from_cells(rule.tiling, rule, generation=self.generation, name=name)
        return setup.with_cells(
            pickle.loads(self.cells), np.frombuffer(self.states, np.uint8).copy()
        )


class GalleryRow(NamedTuple):
    """One find, as the general page shows and opens it."""

    key: Hashable
    """What tells it from the search's other finds."""
    title: str
    detail: str
    """One or two lines under the title."""
    rule: Rule
    cells: PatternBytes
    name: str = ""
    """The name that the pattern has once it is opened."""
    behaviour: str = ""
    tip: str = ""
    badge: str = ""
    others: tuple[PatternBytes, ...] = ()
    """The rest of a group, of which `cells` is the first."""
    settles_after: int = 0
    """How many generations to run for its picture, if the outcome says more than the start."""
    full_title: str = ""
    """Its title if another row has the same short one, as objects that share a code do."""

    def pattern(self) -> Pattern:
        return self.cells.pattern(self.rule, self.name)


def object_row(find: Objects, cells: PatternBytes) -> GalleryRow:
    """The row of one still life, oscillator or spaceship."""
    size = counted(find.specimen.smallest_population, "cell")
    detail = f"{behaviour_text(find.behaviour, find.period)}\n{size}"
    return GalleryRow(
        find.identifier,
        find.name or find.code,
        f"{find.parts_text}\nParts run alone" if find.parts else detail,
        find.specimen.pattern.rule,
        cells,
        name=find.name or find.code,
        behaviour=find.behaviour,
        tip=find.with_parts(f"Identifier {find.identifier}"),
        badge="new" if find.is_new else "",
        full_title=f"{find.name} {find.identifier}".strip(),
    )


def told_apart(rows: Sequence[GalleryRow]) -> list[GalleryRow]:
    """The rows, with full titles for those that would share one."""
    titles = Counter(row.title for row in rows)
    return [
        row._replace(title=row.full_title) if row.full_title and titles[row.title] > 1 else row
        for row in rows
    ]


class Printout(NamedTuple):
    """What the command prints for a person to read."""

    heading: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
