"""Turning, nudging and advancing selected cells where they lie."""

from typing import NamedTuple

from ....core import Pattern, Rule
from ....core.arranging.adding import put_on
from ....core.arranging.clip import Clip, put_at, why_not_kept
from ....core.editing.nudging import nudged
from ....core.editing.parts import advanced
from ....core.editing.selection import Selection
from ....core.labels import Labels, swapped
from ....core.stores.cell_store import CellStore
from ....tilings.arrays import Points
from ....tilings.needs import rigid_of
from ....tilings.rigid import AnySymmetry, Place
from ....tilings.symmetry import Placement
from ..document import Document
from .pasting import covered, landed, landed_labels


class _Lifted(NamedTuple):
    """Cells that are being moved, with what they cover and where their selection has been."""

    part: Pattern
    """The moving cells. Without bounds, they stay whole as they cross the seam of a torus."""
    lies_on: CellStore
    """The cells of the universe that it covers."""
    hidden: CellStore
    """What those held before it came."""
    labels: tuple[Labels, Labels]
    """All the labels from before this series of moves, and those of them that move."""
    selections: tuple[Selection | None, ...]
    """Each place that the selection has had in this series of moves."""
    pivot: Place = None


class SelectionMover:
    """Turns, nudges and advances the selected cells of a document, or with none all its cells.

    In a series of moves, the same cells move each time, and those that they pass over stay. Each
    method returns where the selection now is. Left and right are as seen from the place `viewer`.
    """

    def __init__(self) -> None:
        self._last: tuple[tuple[int, int], _Lifted] | None = None

    def turn(
        self,
        document: Document,
        selection: Selection | None,
        symmetry: AnySymmetry,
        viewer: Place = None,
    ) -> Selection | None:
        lifted = self._lift(document, selection)
        if lifted.part.is_blank:
            return selection
        clip = Clip(lifted.part)
        # Turns in a row share one pivot. Otherwise rounding would walk the pattern away.
        pivot = clip.middle if lifted.pivot is None else lifted.pivot
        aim = clip.space.turned_place(clip.middle, symmetry, clip.space.upright(pivot, viewer))
        return self._move(document, lifted._replace(pivot=pivot), clip.placed(aim, symmetry))

    def nudge(
        self, document: Document, selection: Selection, direction: Points, viewer: Place = None
    ) -> Selection | None:
        lifted = self._lift(document, selection)
        if lifted.part.is_blank:
            return selection
        clip = Clip(lifted.part)
        placement = nudged(clip, clip.middle, clip.space.symmetries[0], direction, viewer)
        return self._move(document, lifted._replace(pivot=None), placement)

    def advance(self, document: Document, selection: Selection) -> Selection | None:
        """Run the selected cells for one generation. The selection grows to hold what is born."""
        lifted = self._lift(document, selection)
        if lifted.part.is_empty:
            return selection
        later = advanced(lifted.part.with_bounds(document.universe.bounds))
        now = lifted.selections[-1]
        if now is not None and not later.is_empty:
            now = now.grown_to(later)
        return self._put(document, lifted._replace(pivot=None), later.changed(bounds=None), now)

    def _lift(self, document: Document, selection: Selection | None) -> _Lifted:
        """The cells to move: those of the last move if nothing has changed, or the selected."""
        if self._last is not None and self._last[0] == _state_of(document):
            lifted = self._last[1]
            # A key that repeats can be ahead of the window, and so name an earlier place.
            if any(selection is each for each in lifted.selections):
                return lifted
        part = document.copy(selection) if selection else document.universe.snapshot()
        labels = document.universe.setup.labels, part.labels
        whole = selection.rejoined(part) if selection else part
        return _Lifted(whole, part.store, part.store.emptied(), labels, (selection,))

    def _move(self, document: Document, lifted: _Lifted, placement: Placement) -> Selection | None:
        """Put the lifted cells down at a placement, and move their selection with them."""
        part, selection = lifted.part, lifted.selections[-1]
        moved = put_at(part, placement)
        if part.rule.transition.fills_space:
            moved = moved.changed(store=landed(moved, document.universe))
        else:
            moved = moved.changed(bounds=None)
        return self._put(document, lifted, moved, selection and selection.moved(placement.motion))

    def _put(
        self, document: Document, lifted: _Lifted, part: Pattern, selection: Selection | None
    ) -> Selection | None:
        """Restore what the lifted cells covered and write `part`, as one step to undo."""
        cells = landed(part, document.universe)
        document.begin_edit()
        document.write(lifted.lies_on, lifted.hidden)
        under = covered(cells, document.universe)
        document.write(cells, put_on(under, cells).store)
        document.write_labels(swapped(*lifted.labels, landed_labels(part, document.universe)))
        if (first := lifted.selections[0]) and first.seamed_by and cells.population:
            selection = first.of_object(part.tiling, cells.cells(), first.seamed_by)
        selections = (*lifted.selections, selection)
        self._last = (
            _state_of(document),
            _Lifted(part, cells, under.store, lifted.labels, selections, lifted.pivot),
        )
        return selection


def advance_outside(document: Document, selection: Selection) -> None:
    """Run all but the selected cells for one generation, as if those were not there."""
    now, kept = document.universe.snapshot(), document.copy(selection)
    rest = now - kept
    later = advanced(rest)
    labels = swapped(now.labels, rest.labels, later.labels)
    document.replace(put_on(later, kept.store).changed(labels=labels))


def remark_on_turn(rule: Rule, symmetry: AnySymmetry) -> str:
    """What may surprise the user about a turn or a flip, or an empty string."""
    if reason := why_not_kept(rule, symmetry):
        return f"{reason}, so the pattern may not behave as it did"
    if symmetry.mirrored and not rigid_of(rule.tiling).has_mirror:
        return "this tiling has no true mirror, so Flip uses a slanted one that keeps neighbours"
    return ""


def _state_of(document: Document) -> tuple[int, int]:
    """A value that changes whenever a document is edited or run."""
    return document.revision, document.universe.generation
