"""The commands that change a document's marks."""

import numpy as np

from ....core import TessellifeError
from ....core.bounds import held
from ....core.editing.selection import Selection
from ....core.marks import Marks
from ....core.marks.layer import check_markable
from ....core.marks.states import MARKED, MARKED_ALIVE, life_table
from ....core.stores.packed import PackedCells
from ....tilings.arrays import Cells
from ..document import Document
from .trail import has_drawn_marks, with_trail, without_trail

_HAS_MARKS = (
    "the trail is kept together with the marks and walls; "
    "clear those first, with Tools > Marks, to turn it off"
)


def keep_trail(document: Document, is_wanted: bool) -> bool:
    """Turn the whole run's trail on or off. Returns False if its past could not be traced."""
    recording = document.playback.recording()
    if is_wanted == (recording.present.family is not None):
        return True
    if is_wanted:
        recording.present.with_marks()  # raises if the rule has no room for a trail
        recording, is_whole = with_trail(recording, document.playback.memory_limit)
    elif has_drawn_marks(recording.present):
        raise TessellifeError(_HAS_MARKS)
    else:
        recording, is_whole = without_trail(recording), True
    document.retrace(recording)
    return is_whole


def draw_marks(document: Document, cells: Cells, mark: int) -> None:
    """Mark cells as `MARKED` or `WALL`, or unmark them with 0, within the open undo step."""
    check_markable(document.universe.rule.states)
    document.ensure_layer()
    universe = document.universe
    cells = cells[held(universe.bounds, universe.tiling, cells)]
    if_alive = {0: 1, MARKED: MARKED_ALIVE}.get(mark, mark)
    states = np.where(life_table(universe.rule.states)[universe.read(cells)], if_alive, mark)
    document.write(PackedCells.of(cells), PackedCells.of(cells, states))


class Erasure:
    """One stroke of the eraser. It is an edit only from the first cell or mark that it removes."""

    _has_begun = False

    def extend(self, document: Document, cells: Cells) -> None:
        if not document.universe.read(cells).any():
            return
        if not self._has_begun:
            self._has_begun = True
            document.begin_edit()
        document.write(PackedCells.of(cells), PackedCells.of(cells, 0))


def clear_marks(document: Document, selection: Selection | None, trail: bool) -> None:
    """Remove the trail, or else all other marks, from the selection or from everything."""
    now = document.universe.snapshot()
    marks = (selection.part_of(now) if selection else now).marks
    if now.marks and marks:
        rest = now.marks.store.without(marks.trail if trail else marks.drawn)
        document.replace(now.changed(marks=Marks(now.tiling, marks.family, rest)))
