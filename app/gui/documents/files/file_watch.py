"""Noticing that a document's file has changed or vanished, and offering to reload it."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QFileSystemWatcher, QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from .....patterns.errors import PatternFileError
from .....patterns.files import load_contents
from .....patterns.formats.format import Contents
from .....patterns.storage.known_file import KnownFile
from ....document.document import Document, Source
from ...canvas.banner import Banner
from ...dialogs import ask, report_failure, show_progress
from ...jobs import Job, reading_job
from ..simulation import Simulation
from .saving import Saver

_PAUSE_MILLISECONDS = 300
"""Some editors delete a file and write it again."""
_GONE = "{} was moved or deleted. Save this tab to keep it."


class FileWatch(QObject):
    """Tells the user when a document's file changes or goes, and offers to reload it.

    It also looks whenever the user comes back, since network drives report nothing.
    """

    replaced = Signal(object)
    """With the `Source` of a reloaded file that is now on another tiling, and needs a new tab."""

    def __init__(self, pane: QWidget, simulation: Simulation, saver: Saver, banner: Banner):
        super().__init__(pane)
        self._pane, self._simulation, self._saver, self._banner = pane, simulation, saver, banner
        self._told: tuple[KnownFile, bool] | None = None
        """The file, and whether it was gone, of which the user has heard."""
        self._last_saved: tuple[KnownFile, int | None] | None = None
        """The file that changed or went, with the revision that it held, or None if unsaved."""
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._timer.timeout.connect(self._look)
        self._watcher: QFileSystemWatcher | None = None
        saver.saved.connect(self._look_afresh)
        simulation.opened.connect(self._look_soon)
        pane.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.WindowActivate):
            self._look_soon()
        return False

    def _look_afresh(self) -> None:
        """After a save, forget what the user was told: to lose the same bytes again is news too."""
        if self._told is not None:
            self._banner.withdraw(_GONE.format(self._told[0].path.name))
        self._told = self._last_saved = None
        self._look_soon()

    def _look_soon(self, *_: object) -> None:
        """Check the file after a short pause."""
        if self._simulation.path is not None:
            self._timer.start()

    def _look(self) -> None:
        """Check in the background whether the file has changed or gone."""
        if self._saver.is_busy:
            self._look_soon()
        elif (file := self._simulation.file) is not None:
            self._watch(file.path)
            job = Job(lambda progress: (file.is_gone(), file.has_changed()))
            job.start(self, lambda found: self._report(file, *found), self._banner.complain)

    def check_before_closing(self) -> None:
        """Have the worker check the file at once, since its loss may not have been reported yet."""
        if self._simulation.file is not None and not self._simulation.is_loading:
            self._simulation.send(_note_if_lost)

    def _watch(self, path: Path) -> None:
        """Have the system report changes to a file. It stops when the file is replaced."""
        if self._watcher is not None:
            self._watcher.deleteLater()
        self._watcher = QFileSystemWatcher(self)
        self._watcher.addPath(str(path))
        self._watcher.fileChanged.connect(self._look_soon)

    def _report(self, file: KnownFile, is_gone: bool, has_changed: bool) -> None:
        """Mark the document unsaved if its file has changed or gone, and tell the user once."""
        is_current = file == self._simulation.file and not self._saver.is_busy
        if not is_current or not (is_gone or has_changed) or self._told == (file, is_gone):
            return
        frame = self._simulation.frame
        revision = frame.course.revision if frame else 0
        if self._last_saved is None or self._last_saved[0] != file:
            self._last_saved = file, None if self._simulation.is_modified else revision
        self._simulation.send(lambda document: document.note_file_lost(file))
        if not self._pane.isVisible() or not self._pane.isActiveWindow():
            return  # it is looked at again when the user comes back
        if QApplication.activeModalWidget() is not None:
            self._look_soon()
            return
        self._told = file, is_gone
        if is_gone:
            self._banner.announce(_GONE.format(file.path.name), is_problem=True)
        else:
            self._offer_reload(file.path, is_unsaved=revision != self._last_saved[1])

    def offer_revert(self) -> None:
        """Ask whether to go back to the saved file."""
        if (path := self._simulation.path) is None:
            self._banner.hint("This tab has no saved file to go back to.")
            return
        ask(
            self._pane,
            f"Go back to “{path.name}” as it was saved?",
            "That replaces what this tab holds now. Undo then brings it back.",
            {"Revert to Saved": partial(self._reload, path)},
            cancel="Keep My Version",
            return_cancels=True,
        )

    def _offer_reload(self, path: Path, is_unsaved: bool) -> None:
        effect = (
            "This tab has unsaved changes. Reload replaces them with the file as it is now."
            if is_unsaved
            else "Reload shows the file as it is now."
        )
        ask(
            self._pane,
            f"“{path.name}” was changed by another window or program.",
            f"{effect} Undo then brings back what is here.",
            {"Reload": partial(self._reload, path)},
            cancel="Keep My Version",
            return_cancels=is_unsaved,
        )

    def _reload(self, path: Path) -> None:
        job = reading_job(partial(load_contents, path), path)
        show_progress(self._pane, job, f"Reloading {path.name}…")
        complain = partial(report_failure, self._pane, "It was not reloaded.")
        job.start(self, partial(self._take, path), complain)

    def _take(self, path: Path, contents: Contents) -> None:
        """Put a reloaded file's contents in the document, or in a new tab if on another tiling."""
        simulation, self._told = self._simulation, None
        if contents.pattern.tiling == simulation.setup.tiling:
            simulation.send(lambda document: document.reload(contents))
            simulation.show_file(KnownFile.of(path, contents))
            self._banner.caution(self._pane, contents.cautions)
        else:
            simulation.send(Document.leave_file)
            simulation.show_file(None)
            self.replaced.emit(Source(contents, path))


def _note_if_lost(document: Document) -> None:
    """Mark a document as unsaved if its file has been deleted or changed, or cannot be read."""
    if file := document.file:
        with suppress(PatternFileError):
            if not (file.is_gone() or file.has_changed()):
                return
        document.note_file_lost(file)
