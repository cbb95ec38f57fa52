"""Giving the whole screen to the canvas."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QPushButton, QWidget

from ..documents.workspace import Workspace
from ..widgets import button
from .menus import Commands

_WAY_OUT = "{key:full screen} leaves full screen. The other keys work as before."


class FullScreen(QObject):
    """Hides the menus, the toolbar and the side panels while the window fills the screen."""

    def __init__(self, window: QMainWindow, workspace: Workspace, commands: Commands):
        super().__init__(window)
        self._window, self._workspace, self._commands = window, workspace, commands
        self._hidden: list[QWidget] = []
        self.way_out: QPushButton | None = None
        """A button in the status bar, just while the window is in full screen."""
        window.installEventFilter(self)
        commands.bind({"full screen": self.switch})
        # Before the command itself is bound, to see whether it has anything else to end.
        commands["deselect"].triggered.connect(self._escape)

    def switch(self) -> None:
        self._window.setWindowState(self._window.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _enter(self) -> None:
        window, commands = self._window, self._commands
        bottom = Qt.DockWidgetArea.BottomDockWidgetArea
        sides = [d for d in window.findChildren(QDockWidget) if window.dockWidgetArea(d) != bottom]
        self._hidden = [w for w in (window.menuBar(), commands.toolbar, *sides) if not w.isHidden()]
        self.way_out = button("Leave Full Screen")
        self.way_out.setObjectName("primary")
        self.way_out.clicked.connect(self.switch)
        window.statusBar().addPermanentWidget(self.way_out)
        self._workspace.pane.setFocus()
        for widget in self._hidden:
            widget.hide()
        commands["full screen"].setChecked(True)
        self._workspace.banner.hint(_WAY_OUT)

    def _leave(self, way_out: QPushButton) -> None:
        self._window.statusBar().removeWidget(way_out)
        way_out.deleteLater()
        self.way_out = None
        for widget in self._hidden:
            widget.show()
        self._commands["full screen"].setChecked(False)
        self._workspace.banner.withdraw(_WAY_OUT)

    def _escape(self) -> None:
        workspace, editor = self._workspace, self._workspace.pane.editor
        has_work = editor.is_busy or editor.selector.selection or workspace.stop_script
        if self.way_out and not (has_work or workspace.tab.is_jumping):
            self.switch()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Follow the window's state, which the window manager can change too."""
        if event.type() == QEvent.Type.WindowStateChange:
            if self.way_out and not self._window.isFullScreen():
                self._leave(self.way_out)
            elif self._window.isFullScreen() and not self.way_out:
                self._enter()
        return False
