"""Quitting: a last autosave, with a question only if that fails."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QMessageBox, QProgressDialog

from ...document.document import Document
from ..designer.requests import DesignerRequests
from ..dialogs import ask
from ..documents.next_start.autosave import Autosave
from ..documents.pane import Pane
from ..documents.workspace import Workspace
from ..widgets import sentence


class Quitter(QObject):
    """Waits until every save has ended and everything is on disk, and then calls `leave`."""

    def __init__(
        self,
        workspace: Workspace,
        designer: DesignerRequests,
        autosave: Autosave,
        leave: Callable[[], object],
    ):
        super().__init__(workspace)
        self._workspace, self._designer, self._autosave = workspace, designer, autosave
        self._leave = leave
        self._progress: QProgressDialog | None = None
        self._saving: set[Pane] = set()
        """The panes whose saves it has had to wait for."""
        self._error: Exception | None = None
        self._timer = QTimer(self, interval=10)
        self._timer.timeout.connect(self._go_on)
        autosave.failed.connect(lambda error: setattr(self, "_error", error))

    def begin(self) -> None:
        """Start to quit, with a dialog to call it off if that takes long."""
        if self._progress is not None:
            return
        self._progress = QProgressDialog(
            "Keeping your tabs for the next start…", "Don't Quit", 0, 0, self._workspace
        )
        self._progress.setWindowTitle("Tessellife")
        self._progress.setMinimumDuration(1000)
        self._progress.setValue(0)
        self._progress.canceled.connect(self.stop)
        self._saving = {pane for pane in self._workspace.panes if pane.saver.is_busy}
        self._error = None
        self._autosave.forget_written()
        self._timer.start()

    def stop(self) -> None:
        """End the wait to quit, and close its dialog."""
        self._timer.stop()
        if self._progress is not None:
            self._progress.reset()
            self._progress.deleteLater()
            self._progress = None

    def _go_on(self) -> None:
        """Check on the saves and the autosave, and then leave, ask, or keep waiting."""
        workspace = self._workspace
        self._pause_all()
        saving = {pane for pane in workspace.panes if pane.saver.is_busy}
        self._saving = (self._saving | saving) & set(workspace.panes)
        if any(pane.findChildren(QMessageBox) for pane in self._saving):
            self.stop()  # a save has failed, or has a question
        elif saving or workspace.has_retiring_tabs:
            return
        elif self._error is not None:
            self.stop()
            self._ask(self._error)
        elif self._autosave.keep_up(is_urgent=True):
            self.stop()
            self._leave()

    def _pause_all(self) -> None:
        """Pause every run and long jump, so that the tabs stop changing."""
        for tab in self._workspace.tabs:
            tab.pause()
        for pane in self._workspace.panes:
            simulation, frame = pane.simulation, pane.simulation.frame
            if frame and frame.goal is not None and frame.commands_done == simulation.commands_sent:
                simulation.send(Document.pause)  # a long jump

    def _ask(self, error: Exception) -> None:
        """Ask whether to save elsewhere or quit anyway, now that autosave has failed."""
        workspace = self._workspace

        def ask_about_each() -> None:
            self._designer.after_closing(
                lambda: workspace.after_asking(lambda: workspace.panes, self._leave)
            )

        is_unsaved = [
            pane.copy.is_unsaved or pane.simulation.is_modified for pane in workspace.panes
        ]
        if not any(is_unsaved) and not any(each.is_modified for each in self._designer.designs):
            ask_about_each()  # which asks only if a stroke is still on its way
            return
        ask(
            workspace,
            "Your unsaved work cannot be kept for the next start.",
            sentence(error),
            {"Save Elsewhere…": ask_about_each, "Quit Anyway": self._leave},
            destructive="Quit Anyway",
        )
