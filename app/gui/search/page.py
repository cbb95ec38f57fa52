"""What every search's page has: its settings, its last results, and a way to carry them on."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QWidget

from ....core import Rule
from ....core.wording import counted
from ....patterns.catalogue.entries import LibraryEntry
from ....patterns.catalogue.user_library import UserLibrary
from ...searches import for_window
from ...searches.search import Search, Summary
from ...searches.settings import settings_of
from ..documents.pane import Pane
from ..jobs import Job
from ..thumbnails import Thumbnails
from ..widgets import button, label
from .fields import SettingsForm


class PageContext(NamedTuple):
    thumbnails: Thumbnails
    folder: Path
    """Holds the checkpoints."""
    own: UserLibrary


class SearchPage(QWidget):
    """One kind of search. Its results outlast a change of the open tiling or rule.

    A subclass lays out `note`, `warning` and `resume` with its own widgets, and ends its
    constructor with `clear`.
    """

    resume_requested = Signal(object, object)
    """A search, and the file to carry on from."""
    pattern_chosen = Signal(object)
    new_find_chosen = Signal(object)
    """A pattern that is in no library, so that nothing should take its tab's place."""
    kept = Signal(object)
    """A new entry of the user's library."""
    remarked = Signal(str)
    """News that something was done, such as a save."""
    failed = Signal(object)

    def __init__(self, kind: type[Search[Any]], context: PageContext, rule: Rule):
        super().__init__()
        self.kind, self.context = kind, context
        self.invitation = kind.purpose
        """Shown while there are no results."""
        self.summary: Any = None
        """A `Summary`, of the kind that its search makes."""
        self.is_busy = self._has_begun = False
        self._reading: Job | None = None
        self.settings = SettingsForm(kind, rule)
        self.settings.failed.connect(self.failed)
        self.note = label(role="note", wrap=True)
        self.warning = label(wrap=True)
        self.warning.setMinimumWidth(1)  # a long path must not widen the dock
        self.resume = button("", "Carry this search on, with the settings that it began with")
        self.resume.clicked.connect(self._carry_on)

    def show_results(self) -> None:
        """Show `summary`, which may be None."""
        raise NotImplementedError

    def warning_text(self, summary: Any) -> str:
        return str(summary.notice)

    def show_rule(self, rule: Rule) -> None:
        self.settings.show_rule(rule)

    def note_source(self, pane: Pane) -> None:
        """A search is about to start from this pane."""

    def show_pane(self, pane: Pane) -> None:
        """This one is now in view."""

    def forget(self, entry: LibraryEntry) -> None:
        """The user has removed this from their library."""

    def show_summary(self, summary: Summary) -> None:
        if summary.done or not summary.total:  # else it was stopped before its first start
            self._show(summary)

    def clear(self) -> None:
        self._show(None)

    def _show(self, summary: Summary | None) -> None:
        self.summary = summary
        self.note.setText(summary.heading if summary else self.invitation)
        self.warning.setText(self.warning_text(summary) if summary else "")
        self.warning.setVisible(bool(self.warning.text()))
        self.show_results()
        self.show_controls()

    def show_busy(self, is_busy: bool) -> None:
        self.is_busy = is_busy
        self.settings.setEnabled(not is_busy)
        self.show_controls()

    def show_controls(self) -> None:
        summary = self.summary
        left = summary.total - summary.done if summary else 0
        can_go_on = summary is not None and bool(left or summary.search.goal)
        self.resume.setVisible(can_go_on and not self.is_busy)
        self.resume.setText(
            f"Resume: {counted(left, self.kind.noun)} to go" if left else "Search More"
        )

    def _carry_on(self) -> None:
        """A search that has reached its goal goes as far again as the form says."""
        summary, search = self.summary, replace(self.summary.search)
        search.set_goal(summary.total)
        for each in settings_of(search):
            if each.is_goal and summary.done == summary.total:
                search.set_goal(summary.total + self.settings.value(each.name))
        self.resume_requested.emit(search, summary.file)

    def showEvent(self, event: QShowEvent) -> None:
        """The last search comes back when the page is first looked at."""
        if not self._has_begun:
            self._has_begun = True
            if path := for_window.latest_checkpoint(self.kind, self.context.folder):
                self.read(path)

    def read(self, path: Path) -> None:
        """The results on show stay until the others have been read."""

        def show(summary: Summary) -> None:
            self.clear()
            self.show_summary(summary)

        self.stop_reading()
        before = self.note.text() if self.summary else self.invitation
        self.note.setText(f"Reading a {self.kind.file_noun}…")
        work = partial(for_window.read, self.kind, path, self.context.folder, self.context.own)
        self._reading = job = Job(work, in_process=True)
        job.ended.connect(lambda: self.note.setText(before))
        job.succeeded.connect(show)
        job.failed.connect(self.failed)
        job.start()

    def stop_reading(self) -> None:
        """A search is about to run, whose results no file should replace."""
        self._has_begun = True
        if self._reading is not None:
            self._reading.cancel()


class Sheet(QDialog):
    """A larger window for results that need room. The main window stays usable."""

    def __init__(self, page: SearchPage, title: str, width: int, height: int):
        super().__init__(page)
        self.setWindowTitle(title)
        self.resize(width, height)
        self.heading = label(role="note", wrap=True)

    def present(self) -> None:
        """It first appears at the foot of the window, to leave some of the canvas in view."""
        if not self.testAttribute(Qt.WidgetAttribute.WA_Moved) and (page := self.parentWidget()):
            behind = page.window().geometry()
            self.move(behind.left(), max(behind.top(), behind.bottom() - self.height() - 24))
        self.show()
        self.raise_()
