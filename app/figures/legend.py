"""The row under a figure that says what its marks mean."""

from collections.abc import Iterable
from typing import NamedTuple

from ...core.marks.states import mark_table
from ..views.colours.legend import MARK_NAMES, mark_name
from .lettering import ems_of
from .phases import Phases

_PITCH = 1.4
"""The distance from one row to the next. All lengths here are in ems."""


class LegendEntry(NamedTuple):
    """A swatch of one em, whose top left corner is given, and the words to its right."""

    state: int
    words: str
    x: float
    y: float
    size: float

    @property
    def words_at(self) -> tuple[float, float]:
        """Where its words go: their middle and their baseline."""
        return self.x + (1.6 + ems_of(self.words) / 2) * self.size, self.y + 0.85 * self.size


def marks_shown(subjects: Iterable[Phases]) -> list[int]:
    """The marks that appear in any of the phases, in the legend's order."""
    marks = {
        int(mark_table(phases.pattern.rule.states)[state])
        for phases in subjects
        if phases.pattern.family
        for phase in phases.shown
        for state in phase.store.used_states()
    }
    order = [*MARK_NAMES, *sorted(marks - MARK_NAMES.keys())]
    return [state for state in order if state in marks - {0}]


def legend_rows(
    marks: list[int], left: float, top: float, width: float, size: float
) -> tuple[list[LegendEntry], int]:
    """The legend's entries for some marks, laid out in centred rows, and the height they take."""
    rows: list[list[tuple[int, float]]] = []
    for state in marks:
        room = (2.7 + ems_of(mark_name(state))) * size
        if not rows or sum(each for _, each in rows[-1]) + room - size > width:
            rows.append([])
        rows[-1].append((state, room))
    entries = []
    for n, row in enumerate(rows):
        x = left + (width - sum(room for _, room in row) + size) / 2
        for state, room in row:
            entries.append(
                LegendEntry(state, mark_name(state), x, top + (0.6 + n * _PITCH) * size, size)
            )
            x += room
    return entries, round((0.3 + len(rows) * _PITCH) * size) if rows else 0
