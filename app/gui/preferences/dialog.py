"""The Preferences dialog."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QSpinBox, QTabWidget, QWidget

from ..settings import BOLD_EVERY, GRID_FROM
from ..widgets import TickBox, button, column, label, row, scrolling
from .colours_page import ColoursPage
from .keys_page import KeysPage
from .preferences import Preferences

_ABOUT_GRIDS = (
    "Bold lines count a periodic tiling's repeat units, which on squares and hexagons are single "
    "cells. The Colours page has the lines' colour."
)
_ABOUT_CLUSTERS = (
    "To share searches among several computers, start a Dask cluster on them and type its "
    "scheduler's address, such as tcp://HOST:8786. A cluster can run any code on this computer, "
    "so use only one that you trust."
)


class PreferencesDialog(QDialog):
    """The pages of preferences. It is not modal, so that each change can be seen and tried."""

    def __init__(self, parent: QWidget, preferences: Preferences):
        super().__init__(parent)
        self._preferences = preferences
        self.setWindowTitle("Preferences")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.keys, self.colours = KeysPage(preferences), ColoursPage(preferences)
        self.pages = QTabWidget()
        self.pages.addTab(self.keys, "Keys")
        self.pages.addTab(self.colours, "Colours")
        self.pages.addTab(self._grid_page(), "Grid Lines")
        self.pages.addTab(self._cluster_page(), "Cluster")
        close = button("Close")
        close.clicked.connect(self.close)
        note = label("Changes take effect at once.", "note")
        self.setLayout(column(self.pages, row(note, close, stretch=note), margin=12))
        self.resize(520, 540)
        corner = parent.geometry().topRight()  # clear of the middle of the canvas
        self.move(max(parent.x(), corner.x() - self.width() - 16), corner.y() + 80)
        self.keys.search.setFocus()

    def _grid_page(self) -> QWidget:
        preferences, settings = self._preferences, self._preferences.settings
        self.grid = TickBox("Show grid lines")
        self.grid.setChecked(settings.grid_lines)
        self.grid_from = QSpinBox(suffix=" px wide")
        self.grid_from.setRange(*GRID_FROM)
        self.grid_from.setValue(settings.grid_from)
        self.bold_every = QSpinBox(prefix="Every ")
        self.bold_every.setSpecialValueText("None")
        self.bold_every.setRange(*BOLD_EVERY)
        self.bold_every.setValue(settings.grid_bold_every)
        self.grid.clicked.connect(lambda is_on: preferences.set_look(grid_lines=is_on))
        self.grid_from.valueChanged.connect(lambda n: preferences.set_look(grid_from=n))
        self.bold_every.valueChanged.connect(lambda n: preferences.set_look(grid_bold_every=n))
        preferences.look_changed.connect(self._show_grid)
        rows = QFormLayout()
        rows.addRow("Only for tiles over", self.grid_from)
        rows.addRow("Bold lines", self.bold_every)
        about = label(_ABOUT_GRIDS, "note", wrap=True)
        return scrolling(column(self.grid, rows, about, margin=12, spacing=10))

    def _show_grid(self) -> None:
        self.grid.setChecked(self._preferences.settings.grid_lines)  # the View menu has it too

    def _cluster_page(self) -> QWidget:
        self.cluster = QLineEdit(self._preferences.settings.cluster)
        self.cluster.setPlaceholderText("Empty: search on this computer")
        self.cluster.setAccessibleName("Cluster address")
        self.cluster.textChanged.connect(self._preferences.set_cluster)
        about = label(_ABOUT_CLUSTERS, "note", wrap=True)
        return scrolling(column(row(label("Address"), self.cluster), about, margin=12, spacing=10))
