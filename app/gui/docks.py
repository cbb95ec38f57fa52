"""Where the panels stand around the workspace."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from .widgets import Dock

_LEFT, _RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea


def add_docks(window: QMainWindow, left: QWidget, right: QWidget, plot: Dock, menu: QMenu) -> None:
    """Dock the two side panels and the hidden plot. `menu` gets entries that hide the sides."""
    menu.addSeparator()
    for title, content, area in ("Tiling and Rule", left, _LEFT), ("Patterns", right, _RIGHT):
        dock = Dock(title, content)
        content.setMinimumWidth(20 * window.fontMetrics().horizontalAdvance("0") + 120)
        window.addDockWidget(area, dock)
        window.resizeDocks([dock], [content.minimumWidth()], Qt.Orientation.Horizontal)
        menu.addAction(dock.toggleViewAction())
    window.addDockWidget(Qt.DockWidgetArea.BottomDockWidgetArea, plot)
    window.setCorner(Qt.Corner.BottomLeftCorner, _LEFT)
    window.setCorner(Qt.Corner.BottomRightCorner, _RIGHT)
    plot.hide()
