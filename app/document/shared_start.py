"""How the sides of a comparison share a start, though their rules can hold different things.

They pass on edits, never whole starts. A side takes the change of a cell only if it had there what
the edited side had, so what one rule cannot show is never wiped out by way of that rule.

A side without a file is not unsaved for taking an edit, as long as another side keeps all that it
shows: one that has a file, or that will ask before it closes.
"""

import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ...core import Pattern, Rule, TessellifeError
from ...core.editing.enclosing import enclosed
from ...core.labels import without
from ...core.marks import Family, Marks
from ...core.marks.states import translation
from ...core.stores.cell_store import CellStore
from ...tilings.arrays import Cells
from .document import Document


class _StartEdit(NamedTuple):
    """One side's start before and after an edit."""

    before: Pattern
    after: Pattern


@dataclass
class Group:
    """The sides that share one start."""

    sides: "list[Side]" = field(default_factory=list)
    originals: list[Pattern] = field(default_factory=list)
    """The starts that the comparison opened with, which are kept wherever they came from."""
    lock: threading.RLock = field(default_factory=threading.RLock)
    """Held by the side whose turn it is, so that none sees another halfway through."""


class Side:
    """One document's part in a comparison. Methods that take the document belong on its thread."""

    def __init__(self, group: Group, is_added: bool = False, hidden: tuple[Pattern, ...] = ()):
        """Join a group. An added side begins as a copy of others in it, and so is no original."""
        self._group, self._hidden_at_first = group, hidden
        group.sides.append(self)
        self._may_be_original = not is_added
        self._waiting: deque[_StartEdit | None] = deque()
        """Other sides' edits. None says only that what they keep has changed."""
        self._start: Pattern | None = None
        """The document's start, as the other sides last heard of it."""
        self._kept: Pattern | None = None
        """That start, if the document has a file or will ask before it closes; else None."""
        self._earlier_starts: dict[int, Pattern] = {}
        """The start under each number of states that the side had before, oldest first."""
        self._whole_edits: dict[Pattern, Pattern] = {}
        """For each later edit that was put under another rule, the edit as it was made."""

    def leave(self) -> None:
        """Leave the comparison, and tell the other sides."""
        self._group.sides.remove(self)
        self._tell_others(None)

    @property
    def is_behind(self) -> bool:
        """Whether news from other sides is waiting for `exchange`."""
        return bool(self._waiting)

    def exchange(self, document: Document) -> None:
        """Pass on what has changed in this side's start, and take what has changed in others'."""
        with self._group.lock:
            start = self._pass_on(document)
            try:
                while self._waiting:
                    if edit := self._waiting.popleft():
                        start = self._start = self._take(document, start, edit)
            finally:
                self._see_that_it_is_kept(document, start)

    def _take(self, document: Document, start: Pattern, edit: _StartEdit) -> Pattern:
        """Make another side's edit here too, and return the new start."""
        self._edit_earlier_starts(edit)
        edited = _edited(start, edit)
        if edited == start:
            return start
        if edited.described_as(start) == start:  # labels alone need no new run
            with document.kept_elsewhere():
                document.begin_edit()
                document.swap_labels(start.labels, edited.labels, start)
            return edited
        gap = edited.generation - start.generation
        later = document.playback.recording().edits[1:]
        document.rewrite((edited, *(e.changed(generation=e.generation + gap) for e in later)))
        return edited

    def start_under(self, document: Document, rule: Rule, family: Family | None = None) -> Pattern:
        """This side's start under another rule, with all that only its present rule hides."""
        self.exchange(document)
        own = document.playback.recording().start
        start = own.with_rule(rule).with_family(family)
        # Where two of these hide different things in one cell, the first wins.
        for other in (
            *reversed(self._earlier_starts.values()),
            *(side._start for side in self._others),
        ):
            if other and other.bounds == own.bounds and other.rule.states != own.rule.states:
                start = _edited(start, _StartEdit(_shown(other, own.rule), other))
        return start

    def try_rule(self, document: Document, rule: Rule, family: Family | None = None) -> None:
        """Begin again under another rule. Later edits stay, and take that rule too."""
        edits = [self.start_under(document, rule, family)]
        for edit in document.playback.recording().edits[1:]:
            whole = self._whole(edit)
            edits.append(whole.with_rule(rule).with_family(family))
            self._whole_edits[edits[-1].undescribed()] = whole
        document.rewrite(tuple(edits))
        self._pass_on(document)

    def _whole(self, edit: Pattern) -> Pattern:
        """A later edit with the cells that it was made with, and the labels that it has now."""
        return self._whole_edits.get(edit.undescribed(), edit).described_as(edit)

    def hidden(self, document: Document) -> tuple[Pattern, ...]:
        """The starts and later edits that it remembers from other rules. A new side takes them."""
        if not self._earlier_starts:  # as usual, and it spares a snapshot
            return ()
        start, *later = document.playback.recording().edits
        starts = (each for n, each in self._earlier_starts.items() if n != start.rule.states)
        wholes = map(self._whole, later)
        differ = (w for w, e in zip(wholes, later, strict=True) if w.rule.states != e.rule.states)
        return *starts, *differ

    def _take_hidden(self, document: Document) -> None:
        """Take up what this side hid under other rules before the window last closed."""
        later = {edit.generation: edit for edit in document.playback.recording().edits[1:]}
        for pattern in self._hidden_at_first:
            if pattern.generation in later:
                self._whole_edits[later[pattern.generation].undescribed()] = pattern
            else:
                self._earlier_starts[pattern.rule.states] = pattern

    @property
    def _others(self) -> "list[Side]":
        return [side for side in self._group.sides[:] if side is not self]

    def _tell_others(self, edit: _StartEdit | None) -> None:
        """Queue an edit for each other side. None says only that what this keeps has changed."""
        for side in self._others:
            side._waiting.append(edit)

    def _pass_on(self, document: Document) -> Pattern:
        """Tell the others how the start has changed since the last call, and return the start."""
        with self._group.lock:
            before, start = self._start, document.playback.recording().start
            self._start = start
            if before is None:
                self._take_hidden(document)
                # Two steps of Undo, seen as one, could cross a change of rule and seem to erase.
                document.after_undo = self._pass_on
                self._tell_others(None)
            elif before is not start:
                # What a change of rule hides or uncovers is no edit.
                edit = _StartEdit(_shown(before, start.rule), _shown(start, before.rule))
                if before.rule.states != start.rule.states:
                    self._earlier_starts.pop(before.rule.states, None)
                    self._earlier_starts[before.rule.states] = before
                if _drawing(edit.before) != _drawing(edit.after):
                    self._edit_earlier_starts(edit)
                    self._tell_others(edit)
            self._see_that_it_is_kept(document, start)
        return start

    def _see_that_it_is_kept(self, document: Document, start: Pattern) -> None:
        """Make the document unsaved if it would close unasked and nothing else keeps its start."""
        is_spare = document.path is None and not document.is_modified
        if is_spare and not self._waiting and all(side._start for side in self._others):
            copies = (*self._group.originals, *(side._kept for side in self._others))
            drawing = _drawing(start)
            if not any(copy and _drawing(_shown(copy, start.rule)) == drawing for copy in copies):
                if self._may_be_original:
                    self._group.originals.append(start)
                else:
                    document.note_unsaved()
                    is_spare = False
            self._may_be_original = False
        if (kept := None if is_spare else start) is not self._kept:
            self._kept, self._may_be_original = kept, False
            self._tell_others(None)

    def _edit_earlier_starts(self, edit: _StartEdit) -> None:
        """Apply an edit to the starts that this side remembers from other rules."""
        for states, start in self._earlier_starts.items():
            with suppress(TessellifeError):  # it keeps its own edges, as a side would
                self._earlier_starts[states] = _edited(start, edit)


def _shown(pattern: Pattern, rule: Rule) -> Pattern:
    """A pattern without the states and marks that another rule lacks, but still under its own."""
    if rule.states == pattern.rule.states:
        return pattern
    own, other = pattern.rule.states, rule.states
    there_and_back = translation(other, own)[translation(own, other)]
    return pattern.changed(store=pattern.store.with_states(there_and_back))


def _edited(own: Pattern, edit: _StartEdit) -> Pattern:
    """A side's start after another side's edit. Sides with different edges share no edits."""
    before, after = _shown(edit.before, own.rule), _shown(edit.after, own.rule)
    if own.bounds != before.bounds:
        return own
    labels = own.labels
    if after.generation != before.generation:
        own = own.changed(generation=after.generation)
    if after.bounds != before.bounds:
        own, before = _in_new_bounds(own, before, after)
    if after.labels != edit.before.labels:
        own = own.changed(labels=(*without(labels, edit.before.labels), *after.labels))
    live = _merged(own.live, before.live, after.live)
    marks = _merged(*map(_marks_of, (own, before, after)))
    if own.family is None and not marks.population:
        return own.changed(store=live)
    layer = Marks(own.tiling, own.family or Family.HISTORY, marks)
    live = live.without(layer.walls.without(own.live))  # no cell is put into a wall
    return own.with_layers(live, layer)


def _in_new_bounds(own: Pattern, before: Pattern, after: Pattern) -> tuple[Pattern, Pattern]:
    """`own` and `before`, both moved into the bounds of `after` as that one's cells were."""
    try:
        own.rule.check(own.tiling, after.bounds)
    except TessellifeError as error:
        raise TessellifeError(f"one side keeps its edges, since {error}") from None
    if (own.live, _marks_of(own)) == (before.live, _marks_of(before)):
        return own.emptied().changed(bounds=after.bounds), after.emptied()
    step = _step_between(before.store, after.store)

    def moved(pattern: Pattern) -> Pattern:
        if before.is_empty:
            return enclosed(pattern, after.bounds)
        whole = pattern.store
        whole.check_editable()
        pattern = pattern.with_cells(whole.cells() + step, whole.states())
        return pattern.with_bounds(after.bounds)

    def own_cells(ours: Pattern, theirs: Pattern) -> int:
        return _differing(ours.store, theirs.store).population

    before = before.with_rule(own.rule)
    new_own, new_before = moved(own), moved(before)
    if own_cells(new_own, new_before) < own_cells(own, before):
        raise TessellifeError(
            f"one side keeps its edges, since its cells do not fit a {after.bounds}"
        )
    return new_own, new_before


def _step_between(before: CellStore, after: CellStore) -> Cells:
    """How far a change of bounds moved the cells. Nowhere, if it also dropped some."""
    if before.population != after.population or not before.population:
        return np.zeros(3, np.int64)
    before.check_editable()
    step: Cells = (after.cells().min(axis=0) - before.cells().min(axis=0)) * (1, 1, 0)
    return step


def _drawing(start: Pattern) -> tuple[object, ...]:
    """All of a start that the sides share."""
    return start.live, _marks_of(start), start.bounds, start.generation, start.labels


def _marks_of(pattern: Pattern) -> CellStore:
    """The store of a pattern's marks, which is empty if it has no layer."""
    return pattern.marks.store if pattern.marks else pattern.live.emptied()


def _merged(own: CellStore, before: CellStore, after: CellStore) -> CellStore:
    """`own` with the changes from `before` to `after`, wherever it agrees with `before`."""
    if own == before:
        return after
    changed = _differing(before, after).without(_differing(before, own))
    return own.patched(changed, after.masked(changed))


def _differing(first: CellStore, second: CellStore) -> CellStore:
    """The cells whose states differ, found for one bit of the states at a time."""
    parts: list[CellStore] = []
    for bit in range(max([1, *first.used_states(), *second.used_states()]).bit_length()):
        has_bit = (np.arange(256) >> bit & 1).astype(np.uint8)
        ours, theirs = first.with_states(has_bit), second.with_states(has_bit)
        parts += ours.without(theirs), theirs.without(ours)
    return CellStore.overlaid(parts)
