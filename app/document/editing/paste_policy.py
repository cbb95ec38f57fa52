"""Fitting a paste to a document: whose rule and bounds hold, and what is left out."""

from typing import Any, NamedTuple

from ....core import Pattern, Universe
from ....core.arranging.clip import put_at
from ....core.editing.selection import Selection
from ....core.stores.cell_store import CellStore
from ....patterns.formats.format import Contents
from ....tilings.arrays import Cells
from ....tilings.needs import is_met, rigid_of
from ....tilings.rigid import AnyMotion
from ....tilings.symmetry import Placement
from ..document import Document, Source
from .pasting import PasteMode, landed
from .trail import has_drawn_marks

_HOW_TO_PLACE = (
    "Click to place it, or Shift+click to place one copy after another. "
    "Arrow keys nudge it, {key:advance} advances it, {key:turn right} turns it "
    "and {key:deselect} cancels."
)


class Paste(NamedTuple):
    """A pattern that has been fitted to a document, and waits to be put down."""

    pattern: Pattern
    """The pattern, under the document's rule. If it is blank, there is nothing to put down."""
    notes: tuple[str, ...]
    """Sentences on what has changed, or has been left out."""
    bounded: Pattern | None
    """The universe's setup, if the paste has given it new bounds."""

    @property
    def hint(self) -> str:
        """What to tell the user first: how to place it, and then the notes."""
        first = "There are no live cells to paste." if self.pattern.is_blank else _HOW_TO_PLACE
        return " ".join([first, *self.notes])


def why_own_tab(pattern: Pattern, setup: Pattern) -> str:
    """Why a pattern opens by itself instead of being pasted, or "" if it can be pasted."""
    if pattern.tiling != setup.tiling:
        return "That pattern is on another tiling, so it has a tab of its own."
    if not is_met(rigid_of, setup.tiling):
        return "Nothing can be pasted in this space, so that pattern has a tab of its own."
    return ""


def begin_paste(document: Document, pattern: Pattern) -> Paste:
    """Fit a pattern to a document. An empty universe takes on its rule and bounds instead."""
    bounds_before = document.universe.bounds
    if not document.universe.population and document.universe.snapshot().is_empty:
        now = document.universe.snapshot().emptied()
        blank = now.changed(rule=pattern.rule, bounds=pattern.bounds or now.bounds, family=None)
        document.replace(blank.with_family(pattern.family or now.family))
    setup = document.universe.setup
    notes = _losses(pattern, setup)
    has_new_bounds = setup.bounds not in (None, bounds_before)
    if has_new_bounds:
        notes.append(f"The universe is now a {setup.bounds}.")
    if pattern.rule != setup.rule:
        pattern = pattern.changed(bounds=pattern.bounds or setup.bounds).with_rule(setup.rule)
    return Paste(pattern, tuple(notes), setup if has_new_bounds else None)


def _losses(pattern: Pattern, setup: Pattern) -> list[str]:
    """A sentence for each way in which a pattern changes as it is pasted into this setup."""
    notes = []
    if pattern.rule != setup.rule:
        notes.append(f"It was made for {pattern.rule}, and will run under {setup.rule}.")
    if pattern.rule.states > setup.rule.states:
        notes.append("Cells in its further states are left out, unless you paste it in a new tab.")
    if has_drawn_marks(pattern):
        is_kept = setup.rule.states == 2
        notes.append("It has marked cells." if is_kept else "Its marks and walls were left out.")
    if pattern.bounds not in (None, setup.bounds):
        notes.append(f"Its edges, a {pattern.bounds}, were left out.")
    return notes


class Landing(NamedTuple):
    """A floating pattern, as it has been advanced, with where and how it would be put down."""

    pattern: Pattern
    placement: Placement
    mode: PasteMode = PasteMode.ADD
    lifted: CellStore | None = None
    """The cells that it was dragged from."""

    def _lifted_from(self, universe: Universe) -> Pattern | None:
        lifted = None if self.lifted is None else self.pattern.changed(store=self.lifted)
        return lifted and lifted.changed(store=landed(lifted, universe))

    def put_down(self, document: Document) -> None:
        lifted = self._lifted_from(document.universe)
        document.paste(put_at(self.pattern, self.placement), self.mode, lifted)

    def rest_of(self, present: Pattern) -> Pattern:
        """What a universe holds besides this."""
        lifted = self._lifted_from(Universe.from_pattern(present))
        return present if lifted is None else present - lifted

    def tried_on(self, present: Pattern) -> Pattern:
        """What a universe would hold once this had been put down in it."""
        trial = Document(Source(Contents(present)))
        self.put_down(trial)
        return trial.universe.snapshot()

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle its cells in a form that holds in the process which finds its verdict."""
        pattern, (cells, motion), mode, lifted = self
        source = None if lifted is None else pattern.changed(store=lifted)
        return _arrived, (pattern, pattern.tiling.portable(cells), motion, mode, source)


def _arrived(
    pattern: Pattern, cells: Cells, motion: AnyMotion, mode: PasteMode, source: Pattern | None
) -> Landing:
    return Landing(pattern, Placement(cells, motion), mode, source.store if source else None)


def put_down_lifted(document: Document, landing: Landing, area: Selection) -> Selection:
    """End a drag of the cells that were lifted from an area. Returns the selection of them."""
    landing.put_down(document)
    if area.seamed_by:
        cells = landed(put_at(landing.pattern, landing.placement), document.universe).cells()
        return area.of_object(landing.pattern.tiling, cells, area.seamed_by)
    area = area.moved(landing.placement.motion)
    if landing.pattern.store == landing.lifted:
        return area
    return area.joined(area.around(landing.pattern.tiling, landing.placement.cells))
