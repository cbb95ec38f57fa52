"""An open pattern, and what the window's commands do to it. There is no Qt and no thread here."""

import itertools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ...core import Pattern, Rule, Universe
from ...core.bounds import Bounds, held
from ...core.editing.enclosing import enclosed
from ...core.editing.selection import Selection
from ...core.engines import MEMORY_LIMIT
from ...core.history.recording import Recording
from ...core.history.undo import UndoHistory, UndoStep
from ...core.labels import Labels, swapped
from ...core.marks import Family
from ...core.stores.cell_store import CellStore
from ...patterns.formats.format import Contents
from ...patterns.storage.known_file import KnownFile, is_same_file
from ...tilings.arrays import Cells
from .editing.pasting import PasteMode, covered, landed, landed_labels, pasted
from .file import ChosenMoment, DocumentSave, SavedCopy
from .playback import Playback


class Source(NamedTuple):
    """What a document is opened from."""

    contents: Contents
    path: Path | None = None
    """The file that Save writes to."""
    is_unsaved: bool = False
    """Whether the contents exist nowhere else, as after a crash."""
    moment: ChosenMoment | None = None
    """The moment of the run that the user chose for its file, if that holds only one."""
    first_generation: int = 0
    """The generation before which the run is not in its file."""
    hidden: tuple[Pattern, ...] = ()
    """For a side of a comparison, what `Side.hidden` gave before the window closed."""

    @property
    def file(self) -> KnownFile | None:
        return KnownFile.of(self.path, self.contents) if self.path else None


class Document:
    """One open pattern: its start, edits and present, its undo history and its file.

    Use it from one thread at a time.
    """

    def __init__(self, source: Source, memory_limit: int = MEMORY_LIMIT):
        recording = source.contents.recording
        self.playback = Playback(recording, memory_limit)
        self.history = UndoHistory[UndoStep](lambda step: step.recording.present.nbytes)
        self.after_undo: Callable[[Document], object] = lambda document: None
        """Called after each step of Undo or Redo."""
        self.is_running = False
        self._step_goal = -1
        """Where the last step, forward or back, was to end."""
        self._revisions = itertools.count()
        self.revision = next(self._revisions)
        """A number that changes with each edit, and comes back with Undo. Running leaves it."""
        self.file = source.file
        """The file that Save writes to, as it was last read or written."""
        revisions = set() if source.is_unsaved else {self.revision}
        self._saved = SavedCopy(revisions, source.moment, source.first_generation)
        self._first_name = "" if source.is_unsaved else recording.present.name

    @property
    def universe(self) -> Universe:
        return self.playback.universe

    def _undo_step(self) -> UndoStep:
        return UndoStep(self.playback.recording(), self.revision)

    def _restore(self, step: UndoStep) -> None:
        self.playback.restore(step.recording)
        self.revision = step.revision
        self.after_undo(self)

    def _mark_edited(self) -> None:
        """Start a new revision, and tell the playback that the universe has been edited."""
        self.revision = next(self._revisions)
        self.playback.has_new_edits = True

    # Saving

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    @property
    def is_modified(self) -> bool:
        """Whether closing would lose something drawn."""
        saved = self._saved
        is_before_copy = self.universe.generation < saved.first_generation
        return self.revision not in saved.revisions or is_before_copy

    @property
    def saved_part(self) -> tuple[ChosenMoment | None, int]:
        """How much of the run its file holds: the moment chosen, and the first generation."""
        return self._saved.moment, self._saved.first_generation

    def prepare_save(self, path: Path) -> DocumentSave:
        """Plan a save to this path. Write it on any thread, and then hand it to `note_saved`.

        The moment that was chosen for a file is used again, unless that would leave out edits that
        the user has not been asked about.
        """
        recording, moment = self.playback.recording(), self._saved.moment
        save = DocumentSave(path, recording, self.file, revision=self.revision)
        if moment and save.needs_a_moment and is_same_file(path, self.path):
            has_later_edits = recording.edits[-1].generation > moment.of(recording).start.generation
            if not has_later_edits or not self.is_modified:
                return save.of_moment(moment)
        return save

    def note_saved(self, save: DocumentSave, written: KnownFile) -> None:
        """Take the file that has been written as this document's own."""
        is_same = is_same_file(save.path, self.path)
        moment = save.moment or (self._saved.moment if is_same else None)
        first = save.recording.start.generation if save.moment is ChosenMoment.PRESENT else 0
        self.file = written
        self._saved = SavedCopy(set() if save.revision is None else {save.revision}, moment, first)

    def note_file_lost(self, file: KnownFile) -> None:
        """Become unsaved, if this file that has changed or vanished is still the document's."""
        if file == self.file:
            self._saved = SavedCopy()

    def note_unsaved(self) -> None:
        """Become unsaved, since the present drawing is no longer kept where it came from."""
        self._saved.revisions.discard(self.revision)

    def reload(self, contents: Contents) -> None:
        """Take what its file holds now, which is on the same tiling, as one step to undo."""
        self.pause()
        before = self._undo_step()
        self._restore(UndoStep(contents.recording, next(self._revisions)))
        self.history.record(before)
        self.file = Source(contents, self.path).file
        self._saved = SavedCopy({self.revision})

    def leave_file(self) -> None:
        """Become an unsaved drawing with no file."""
        self.file, self._saved = None, SavedCopy()

    # Editing

    def begin_edit(self) -> None:
        """Open an undo step. Every `paint` until the next one belongs to it."""
        self.playback.goal = None
        self.history.record(self._undo_step())

    def paint(self, cells: Cells, states: ArrayLike) -> None:
        """Set cells' states, within the open undo step. Cells beyond the bounds are passed over."""
        inside = held(self.universe.bounds, self.universe.tiling, cells)
        self.universe.draw(cells[inside], np.broadcast_to(states, len(cells))[inside])
        self._mark_edited()

    def ensure_layer(self) -> None:
        """Give the universe a layer of marks, as a part of the open undo step."""
        if self.playback.setup.family is None:
            self.playback.load(self.universe.snapshot().with_marks())
            self._mark_edited()

    def retrace(self, recording: Recording) -> None:
        """Swap in the same run with or without its trail, as one step to undo."""
        before = self._undo_step()
        self.playback.retrace(recording)
        self.history.record(before)
        if before.recording.start.store != recording.start.store:
            self.revision = next(self._revisions)

    def write(self, touched: CellStore, states: CellStore) -> None:
        """Give the `touched` cells their combined states in `states`, or else clear them.

        Unlike `paint`, it replaces their marks, and takes any number of cells.
        """
        universe = self.universe
        if touched.is_vast or touched.population > 1_000_000:  # listing them would be slower
            now = universe.snapshot()
            edited = now.changed(store=now.store.patched(touched, states))
            self.playback.load(edited, self.playback.recent)
        else:
            cells = touched.cells()
            cells = cells[held(universe.bounds, universe.tiling, cells)]
            universe.write(cells, states.states_at(cells))
        self._mark_edited()

    def write_labels(self, labels: Labels) -> None:
        """Give the present these labels, within the open undo step. The past keeps its own."""
        if labels != self.universe.setup.labels:
            edited = self.universe.snapshot().changed(labels=labels)
            self.playback.load(edited, self.playback.recent)
            self._mark_edited()

    def swap_labels(self, removed: Labels, added: Labels = (), seen: Pattern | None = None) -> None:
        """Change labels throughout the run, as `relabelling.py` says, within the open undo step.

        They are as the moment `seen` has them, which is usually the present.
        """
        run = self.playback.recording()
        # While a label is being written, the run can pass an edit that moves it.
        having = (each for each in (run.present, *run.edits) if {*removed} <= {*each.labels})
        seen = seen or next(having, run.present)
        if (labels := swapped(seen.labels, removed, added)) != seen.labels:
            self.playback.relabel(seen, labels)
            self.revision = next(self._revisions)

    def copy(self, selection: Selection) -> Pattern:
        return selection.part_of(self.universe.snapshot(selection.near))

    def cut(self, selection: Selection) -> Pattern:
        part = self.copy(selection)
        if not part.is_blank:
            self.begin_edit()
            self.write(part.store, part.store.emptied())
            self.write_labels(swapped(self.universe.setup.labels, part.labels, ()))
        return part

    def paste(
        self, part: Pattern, mode: PasteMode = PasteMode.ADD, lifted: Pattern | None = None
    ) -> None:
        """Put down a part, in one undo step with removing the part that was lifted."""
        cells = landed(part, self.universe)
        self.begin_edit()
        if part.marks and part.marks.store.population:
            self.ensure_layer()
        if lifted is not None:
            self.write(lifted.store, lifted.store.emptied())
        for change in pasted(part, cells, self.universe, mode):
            self.write(*change)
        own, added = self.universe.setup.labels, landed_labels(part, self.universe)
        self.write_labels(swapped(own, lifted.labels if lifted else (), added))

    def clear_outside(self, selection: Selection) -> None:
        now, kept = self.universe.snapshot(), self.copy(selection)
        self.replace(now.changed(store=kept.store, labels=kept.labels))

    def fill_randomly(self, selection: Selection, density: float, seed: int) -> None:
        touched, soup = selection.soup(self.universe.setup, density, seed)
        if self.universe.setup.family:
            under = covered(touched, self.universe)
            soup = under.with_layers(soup, under.marks).store
        self.begin_edit()
        self.write(touched, soup)

    def clear(self) -> None:
        """Empty the universe. It keeps its name only if the user gave that, or it has a file."""
        self.pause()
        blank = blank_of(self.universe.snapshot()).changed(labels=())
        if self.path is None and blank.name and blank.name == self._first_name:
            blank = blank.undescribed()
        self.replace(blank)

    def set_rule(self, rule: Rule, family: Family | None = None) -> None:
        self.replace(self.universe.snapshot().with_rule(rule).with_family(family))

    def set_bounds(self, bounds: Bounds | None) -> None:
        self.replace(enclosed(self.universe.snapshot(), bounds))

    def make_start(self) -> None:
        """Make the present what Reset returns to, as generation 0. The past goes."""
        now = self.universe.snapshot()
        # Where empty space blinks, an odd generation must stay odd.
        is_blinking = len(set(now.rule.transition.backgrounds)) > 1
        self._restart(now.renumbered(now.generation % 2 if is_blinking else 0))

    def rewrite(self, edits: tuple[Pattern, ...]) -> None:
        """Begin again from a start and edits that another side of a comparison has given."""
        with self.kept_elsewhere():
            self._restart(*edits)

    @contextmanager
    def kept_elsewhere(self) -> Iterator[None]:
        """Within the block, a document with no file and no unsaved work gains none."""
        is_spare = self.path is None and not self.is_modified
        yield
        if is_spare:
            self._saved.revisions.add(self.revision)

    def _restart(self, *edits: Pattern) -> None:
        """Begin the run again from a start and its later edits, as one step to undo."""
        self.pause()
        before = self._undo_step()
        span = edits[0].generation, edits[-1].generation
        self.playback.start_again(Recording(edits, edits[0], span))
        self.history.record(before)
        if before.recording.edits != edits:
            self.revision = next(self._revisions)

    def describe(self, name: str, author: str, comments: str) -> None:
        """Set the name, author and comments of the whole run. Edits that lie ahead stay."""
        before = self._undo_step()
        self.playback.describe(name=name, author=author, comments=comments)
        self.history.record(before)
        self.revision = next(self._revisions)

    def name_as_kept(self, name: str) -> None:
        """Take its name in the library, unless it has a file. That makes no unsaved work."""
        setup, was_saved = self.playback.setup, not self.is_modified
        if self.path is None and name != setup.name:
            self.describe(name, setup.author, setup.comments)
            self._first_name = name
            if was_saved:
                self._saved.revisions.add(self.revision)

    def replace(self, pattern: Pattern) -> None:
        """Replace the whole universe with a pattern, as one step to undo."""
        before = self._undo_step()
        if pattern == before.recording.present:
            return
        self.playback.load(pattern)
        self.history.record(before)
        self._mark_edited()

    def undo(self) -> None:
        self.pause()
        if self.history.can_undo:
            self._restore(self.history.undo(self._undo_step()))

    def redo(self) -> None:
        self.pause()
        if self.history.can_redo:
            self._restore(self.history.redo(self._undo_step()))

    # Running

    def run(self) -> None:
        if not self.is_running:
            self.begin_edit()
            self.is_running = True

    def pause(self) -> None:
        self.is_running = False
        self.playback.goal = None

    def step(self, generations: int = 1) -> None:
        """Advance, from the end of any step under way. During a run or a jump it only pauses."""
        if self.is_running or self.playback.goal not in (None, self._step_goal):
            self.pause()
            return
        if self.playback.goal is None:
            self.history.record(self._undo_step())
        self._step_goal = self.step_start + generations
        self.playback.run_to(self._step_goal)

    @property
    def step_start(self) -> int:
        """The generation that a step counts from, so that quick presses of a key add up."""
        return (
            self._step_goal if self.playback.goal == self._step_goal else self.universe.generation
        )

    def seek(self, generation: int) -> None:
        """Pause, and go to a generation of the run so far."""
        self.pause()
        self.playback.seek(generation)

    def step_back(self, generations: int = 1) -> None:
        self._step_goal = max(self.step_start - generations, self.playback.span[0])
        self.go_to(self._step_goal)

    def jump(self, generation: int) -> None:
        """Go to any generation, running on if it has not been reached, as one step to undo."""
        self.history.record(self._undo_step())
        self.go_to(generation)

    def go_to(self, generation: int) -> None:
        """Go to any generation, running on if it has not been reached, with no step to undo."""
        self.seek(generation)
        if self.playback.goal is None:
            self.playback.run_to(generation)
        else:  # the seek was interrupted
            self.playback.goal = max(self.playback.goal, generation)

    def reset(self) -> None:
        """Go back to the start, under the present rule and bounds. Later edits go."""
        self.pause()
        recording, was_saved = self.playback.recording(), not self.is_modified
        if recording.is_one_moment:
            return
        self._restart(recording.restarted())
        # Opening the saved copy and pressing Reset would give the same, so nothing is at stake.
        if was_saved and self._saved.moment is not ChosenMoment.PRESENT:
            self._saved.revisions.add(self.revision)


def blank_of(pattern: Pattern) -> Pattern:
    """An empty pattern at generation 0, with this one's tiling, rule, bounds and description."""
    return pattern.emptied().changed(generation=0)
