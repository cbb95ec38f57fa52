"""Saving a document in the background, and asking before anything is lost."""

import re
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeAlias

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from .....patterns.errors import FileChangedError, PatternFileError, WouldLoseError
from .....patterns.formats import FORMATS, writer_for
from .....patterns.formats.grids.elsewhere import differences
from .....patterns.formats.left_out import MARKS
from .....patterns.storage.known_file import KnownFile, is_same_file
from .....patterns.writing import Save, can_hold
from .....tilings.needs import is_met
from ....background.processes import Cancelled
from ....document.document import Document
from ....document.file import ChosenMoment, DocumentSave
from ...dialogs import ask, choose_file_to_write, report_failure
from ...jobs import Job
from ...widgets import sentence
from ..simulation import Simulation

Then: TypeAlias = Callable[[], object]
_NOT_SAVED = "The pattern was not saved. It is still open."


class Saver(QObject):
    """Saves one document. Saves are written one after another, so the last asked for wins."""

    progress_changed = Signal()
    saved = Signal(object)
    cautioned = Signal(object)
    """With the ways in which the saved file will run differently in another program."""
    asking = Signal()
    """The user is about to be asked whether to save."""

    def __init__(
        self,
        parent: QWidget,
        simulation: Simulation,
        folder: Callable[[], Path],
        title: Callable[[], str],
    ):
        """`folder` gives the place to suggest for a first save, and `title` the name to ask by."""
        super().__init__(parent)
        self._parent, self._simulation, self._folder = parent, simulation, folder
        self._title = title
        self.progress = ""
        """What to show while a save is running."""
        self._unfinished = 0
        """Saves that have been asked for, and have neither ended nor stopped at a question."""
        self._queue: deque[tuple[DocumentSave, Then | None]] = deque()
        self._when_idle: list[Then] = []
        self._cancelled = threading.Event()
        self._revision_asked = 0
        self._just_written: KnownFile | None = None
        """The file as last written, so that a queued save does not take it for another's change."""

    @property
    def is_busy(self) -> bool:
        """Whether a save is being prepared or written, or waits its turn."""
        return self._unfinished > 0

    def writes_to(self, path: Path) -> bool:
        """Whether this is the document's file, or one that it is being saved to."""
        targets = (self._simulation.path, *(save.path for save, _ in self._queue))
        return any(is_same_file(path, target) for target in targets)

    @property
    def has_changed_since_asking(self) -> bool:
        """Whether there are unsaved edits newer than those that `after_asking` last settled."""
        frame = self._simulation.frame
        is_edited = frame is not None and frame.course.revision != self._revision_asked
        return is_edited and self._simulation.is_up_to_date and self._simulation.is_modified

    def after_asking(self, then: Then, waived: int | None = None) -> None:
        """Ask about any unsaved work, and call `then` once it is saved or given up.

        `waived` is a revision that the user has already decided about.
        """
        simulation = self._simulation

        def decide(is_modified: bool, revision: int) -> None:
            if not is_modified or revision == waived:
                self._revision_asked = revision
                then()
                return
            self.asking.emit()
            # Whatever is drawn while the save runs must be asked about in its turn.
            again = partial(self.after_asking, then, revision)
            ask(
                self._parent,
                f"Save the changes to “{self._title()}”?",
                "They will be lost otherwise.",
                {"Save": lambda: self.save(again), "Don't Save": again},
                destructive="Don't Save",
            )

        def decide_if_current(answer: tuple[bool, int]) -> None:
            if simulation.commands_sent == number:
                decide(*answer)
            else:
                self.after_asking(then, waived)

        if self.is_busy:
            self._when_idle.append(partial(self.after_asking, then, waived))
        elif simulation.is_untouched:
            self._revision_asked = 0
            then()
        elif simulation.frame is not None and simulation.is_up_to_date:
            decide(simulation.frame.is_modified, simulation.frame.course.revision)
        else:
            number = simulation.ask(
                lambda document: (document.is_modified, document.revision), decide_if_current
            )

    def save(self, then: Then | None = None) -> None:
        """Save to the document's file. Ask for another if it has none whose format can hold it."""
        path = self._queue[-1][0].path if self._queue else self._simulation.path
        if path is not None and can_hold(path.suffix, self._simulation.setup):
            self.save_to(path, then)
        else:
            self.choose_and_save(then)

    def suggested_path(self, ending: str) -> Path:
        """A path to offer in a file dialog: the document's file or title, with this ending."""
        if path := self._simulation.path:
            unzipped = path.with_suffix("") if path.suffix.lower() == ".gz" else path
            return path.with_name(unzipped.stem + ending)
        stem = re.sub(r"[^\w-]+", "-", self._simulation.title).strip("-")[:80].lower()
        return self._folder() / f"{stem or 'pattern'}{ending}"

    def choose_and_save(self, then: Then | None = None) -> None:
        """Ask for a file and save to it. The present format is offered first, if it holds all."""

        def choose(first: str) -> None:
            space = self._simulation.setup.tiling
            forms = sorted(FORMATS, key=lambda form: first not in form.suffixes)
            kinds = {f.title: f.suffixes[0] for f in forms if f.write and is_met(f.needs, space)}
            if path := choose_file_to_write(
                self._parent, "Save As", self.suggested_path(""), kinds
            ):
                self.save_to(path, then)

        def suffix_for(document: Document, path: Path) -> str:
            save = Save(path, document.playback.recording())
            is_whole = not (save.needs_a_moment or save.left_out)
            return path.suffix.lower() if is_whole else ""

        own = self._simulation.path
        if own and own.suffix != ".tlife" and can_hold(own.suffix, self._simulation.setup):
            self._simulation.ask(partial(suffix_for, path=own), choose)
        else:
            choose("")

    def save_to(self, path: Path, then: Then | None = None) -> None:
        """Save to a path, asking first about what its format would lose, and then call `then`."""

        def check(save: DocumentSave) -> None:
            self._check_moments(save, then)
            self._count(-1)

        try:
            writer_for(path.suffix)
        except PatternFileError as error:
            report_failure(self._parent, _NOT_SAVED, error)
            return
        self._count(+1)
        self._simulation.ask(lambda document: document.prepare_save(path.absolute()), check)

    def _check_moments(self, save: DocumentSave, then: Then | None) -> None:
        """Go on with a save, once the user has picked a moment if the format holds only one."""
        if not save.needs_a_moment:
            self._check_left_out(save, then)
            return
        start, present = save.recording.start, save.recording.present
        choices: dict[str, Then] = {
            "All, as .tlife…": lambda: self.choose_and_save(then),
            "The Start": lambda: self._check_left_out(save.of_moment(ChosenMoment.START), then),
        }
        moments = f"The start is generation {start.generation:,}."
        if present.generation != start.generation:
            choices["The Present"] = lambda: self._check_left_out(
                save.of_moment(ChosenMoment.PRESENT), then
            )
            moments = f"{moments[:-1]}, and the present is generation {present.generation:,}."
        ask(
            self._parent,
            f"“{save.path.name}” can hold only one moment. Which should it be?",
            f"{moments} A .tlife file keeps the start, your edits and the present.",
            choices,
        )

    def _check_left_out(self, save: DocumentSave, then: Then | None) -> None:
        """Queue a save, once the user has agreed to lose what its format cannot hold."""
        if not save.left_out:
            self._enqueue(save, then)
            return
        parts = ", or the ".join(save.left_out).replace(MARKS, "trail, marks or walls")
        ask(
            self._parent,
            f"“{save.path.name}” cannot hold the {parts}.",
            "Only the live cells would be saved. A .tlife file keeps everything.",
            {
                "Save As…": lambda: self.choose_and_save(then),
                "Leave Them Out": lambda: self._enqueue(save.trimmed(), then),
            },
            destructive="Leave Them Out",
        )

    def _enqueue(self, save: DocumentSave, then: Then | None) -> None:
        self._queue.append((save, then))
        self._count(+1)
        if len(self._queue) == 1:
            self._write_next()

    def _write_next(self) -> None:
        """Start to write the first of the queued saves, in the background."""
        save = self._queue[0][0]
        self._cancelled.clear()
        if self._just_written and is_same_file(self._just_written.path, save.path):
            save = replace(save, read_from=self._just_written)

        def write(progress: Callable[[int], object]) -> tuple[KnownFile, list[str]]:
            def report(written: int) -> None:
                # Not the job's own cancelling, which would also hide a save that got through.
                if self._cancelled.is_set():
                    raise Cancelled
                progress(written // 2**20)

            return save.write(report), differences(save.path.suffix, save.recording.present)

        job = Job(write)
        job.progressed.connect(self._show_progress)
        self._show_progress(0)
        job.start(self, lambda outcome: self._note_saved(save, *outcome), self._give_up)

    def cancel(self) -> None:
        """Stop the save that is running. The old file stays whole."""
        self._cancelled.set()

    def _show_progress(self, megabytes: int) -> None:
        progress = f"Saving {self._queue[0][0].path.name}…" if self._queue else ""
        if megabytes:
            progress += f" {megabytes:,} MB"
        if progress != self.progress:
            self.progress = progress
            self.progress_changed.emit()

    def _note_saved(self, save: DocumentSave, written: KnownFile, cautions: list[str]) -> None:
        """Tell the document and the window that a save has been written, and go on to the next."""
        self._just_written = written

        def note(document: Document) -> None:
            document.note_saved(save, written)

        def done(_: None) -> None:
            self._simulation.show_file(written)
            self.saved.emit(save.path)
            if cautions:
                said = f"Saved {save.path.name}. It runs differently elsewhere: {cautions[0]}"
                self.cautioned.emit([said, *cautions[1:]])
            then = self._finish()
            if then is not None:
                then()

        self._simulation.ask(note, done)

    def _give_up(self, error: Exception) -> None:
        """End a failed save, and say why, or ask whether to save over the file all the same."""
        self._when_idle.clear()  # closing or opening was waiting for this save to succeed
        save = self._queue[0][0]
        then = self._finish()
        if isinstance(error, WouldLoseError):
            self._ask_to_overwrite(save, then, error)
        elif not isinstance(error, Cancelled):
            report_failure(self._parent, _NOT_SAVED, error)

    def _ask_to_overwrite(
        self, save: DocumentSave, then: Then | None, error: WouldLoseError
    ) -> None:
        name = save.path.name
        if isinstance(error, FileChangedError):
            headline = f"“{name}” was changed by another window or program."
            explanation = "Saving over it would lose those changes."
        else:
            headline, explanation = f"“{name}” holds more than this tab.", sentence(error.cause)
        self.asking.emit()
        ask(
            self._parent,
            headline,
            explanation,
            {
                "Save As…": lambda: self.choose_and_save(then),
                "Save Anyway": lambda: self._enqueue(replace(save, force=True), then),
            },
            destructive="Save Anyway",
        )

    def _finish(self) -> Then | None:
        """Take the ended save off the queue, start the next, and return the ended one's `then`."""
        _, then = self._queue.popleft()
        self._show_progress(0)
        if self._queue:
            self._write_next()
        elif self._unfinished == 1:
            self._just_written = None
        self._count(-1)
        return then

    def _count(self, change: int) -> None:
        """Change the count of unfinished saves. At zero, run whatever was waiting for them."""
        self._unfinished += change
        while self._when_idle and not self.is_busy:
            self._when_idle.pop(0)()
