"""Patterns to and from other programs, as text."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeAlias

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from .....core import Pattern
from .....patterns.choices import read_or_list
from .....patterns.formats import clipboard_text
from .....patterns.formats.format import Contents
from .....patterns.forum import post_about
from ....document.document import Source
from ....document.editing.paste_policy import why_own_tab
from ....views.camera import Spot
from ...dialogs import show_progress
from ...jobs import LARGE_FILE, Job
from ...panels.library.gallery import Gallery
from ..pane import Pane
from ..workspace import Workspace
from .chooser import PatternChooser
from .opening import Opener, opening_job

Take: TypeAlias = Callable[[Pane, Contents], None]


class Clipboard:
    """Copies, cuts and pastes for the current pane, and takes what is dropped on the window."""

    def __init__(self, workspace: Workspace, opener: Opener):
        self._workspace, self._opener, self._banner = workspace, opener, workspace.banner
        self._asked: Pane | None = None
        self._spelling: Job | None = None
        """A copy that is on its way: the pane whose worker is finding it, and then its job."""

    def copy(self) -> None:
        """Copy as text the card that has the keys, or else the selection, or else everything."""
        focus = self._workspace.window().focusWidget()
        if isinstance(focus, Gallery) and (load := focus.selected_loader):
            self._spell(load)
        else:
            self._copy_selection()

    def cut(self) -> None:
        editor = self._workspace.pane.editor
        if editor.selector.selection is not None:
            self._copy_selection()
        editor.delete()

    def _copy_selection(self) -> None:
        def take(pattern: Pattern) -> None:
            self._asked = None
            if pattern.is_blank:
                self._banner.hint("There are no live cells to copy.")
            else:
                self._spell(lambda: pattern)

        self._asked = self._workspace.pane
        self._asked.editor.with_selection(take, is_copy=True)

    def _spell(self, load: Callable[[], Pattern]) -> None:
        """Spell a pattern in the background, and put the text on the clipboard."""
        if self._spelling is not None:  # a slow copy must not replace a later one
            self._spelling.cancel()
        job = self._spelling = Job(lambda progress: clipboard_text(load()))
        job.ended.connect(lambda: setattr(self, "_spelling", None))
        # PySide logs an error if the signal goes straight to the clipboard's own slot.
        job.start(
            then=lambda text: QGuiApplication.clipboard().setText(text),
            failed=self._banner.complain,
        )

    def _read_clipboard(self, take: Take) -> None:
        """Read the clipboard's pattern for `take`, once any copy on its way has arrived there."""

        def read(_: object = None) -> None:
            self._read_text(QGuiApplication.clipboard().text(), take)

        def read_when_spelled(_: object = None) -> None:
            if self._spelling is None:
                read()
            else:
                self._spelling.succeeded.connect(read)

        if self._asked and self._asked in self._workspace.panes:  # its worker answers in order
            self._asked.simulation.ask(lambda document: None, read_when_spelled)
        else:
            read_when_spelled()

    def copy_for_forum(self) -> None:
        """Put a post about the selection, or else the whole pattern, on the clipboard."""
        pane = self._workspace.pane
        pane.editor.with_selection(partial(self._offer_post, pane), is_credited=True)

    def _offer_post(self, pane: Pane, pattern: Pattern) -> None:
        def put(post: str) -> None:
            QGuiApplication.clipboard().setText(post)
            self._banner.hint("The post is on the clipboard.")

        if pattern.is_empty:
            self._banner.hint("There are no live cells to copy.")
            return
        job = Job(partial(post_about, pattern, self._workspace.shared.own_library), in_process=True)
        show_progress(self._workspace, job, "Working out what it is…")
        job.start(pane, put, self._banner.complain)

    def paste(self) -> None:
        self._read_clipboard(self._paste)

    def open_as_tab(self) -> None:
        """Open the pattern on the clipboard in a new tab."""
        self._read_clipboard(self._open)

    def paste_file(self, path: Path, at: Spot | None = None) -> None:
        """Read a file, and float its pattern as a paste, or put it down `at` a spot."""
        self._read(partial(opening_job, path), path.name, partial(self._paste, at=at))

    def take_drop(self, data: QMimeData) -> None:
        """Open the files that were dropped on the window, or paste the text."""
        files = [url.toLocalFile() for url in data.urls() if url.isLocalFile()]
        if files:
            self._opener.open_all(map(Path, files))
        else:
            self._read_text(data.text(), self._paste)

    def _read_text(self, text: str, take: Take) -> None:
        """Read a pattern from text in the background, for `take`."""
        if not text.strip():
            self._banner.hint("The clipboard holds no text to paste.")
            return
        data = text.encode(errors="replace")

        def job_for(choice: int | None) -> Job:
            return Job(partial(read_or_list, data, choice=choice), len(data) > LARGE_FILE)

        self._read(job_for, "The text", take)

    def _read(
        self,
        job_for: Callable[[int | None], Job],
        source: str,
        take: Take,
        choice: int | None = None,
    ) -> None:
        """Read a pattern for `take`, and ask which one if the `source` holds several."""
        pane, job = self._workspace.pane, job_for(choice)

        def take_or_ask(found: Contents | list[str]) -> None:
            if isinstance(found, Contents):
                take(pane, found)
            else:
                verb = "Open" if take == self._open else "Paste"
                read = partial(self._read, job_for, source, take)
                PatternChooser(self._workspace, source, verb, found, read).open()

        show_progress(self._workspace, job, "Reading the pattern…")
        job.start(pane, take_or_ask, self._banner.complain)

    def _paste(self, pane: Pane, contents: Contents, at: Spot | None = None) -> None:
        """Float a pattern in a pane, or open it in its own tab if it cannot go there."""
        if reason := why_own_tab(contents.pattern, pane.simulation.setup):
            self._open(pane, contents)
            self._banner.hint(reason)
        else:
            pane.editor.paste(contents.pattern, at)
            self._banner.caution(pane, contents.cautions)

    def _open(self, pane: Pane, contents: Contents) -> None:
        """Open pasted contents in a new tab, as unsaved, since they may exist nowhere else."""
        self._opener.open_source(Source(contents, is_unsaved=True), may_replace=False)
