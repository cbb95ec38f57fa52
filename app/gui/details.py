"""A small window with an object's details, and the way to it from any list of patterns."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QDialog, QFormLayout, QLineEdit, QWidget

from ...core import Pattern
from ...patterns.catalogue.user_library import UserLibrary
from ..background.inspection import PatternDetails, details_on
from .help.manual import Manual
from .jobs import Job
from .panels.library.gallery import Gallery
from .widgets import Choice, button, cause_of, column, label, row

_TO_COPY = ("Identifier", "apgcode")
_REMARKS = {
    "Identifier": "Names this shape and no other. Cite this one.",
    "Code": "A short summary, which other shapes may share.",
}
_LONGEST_WORD = 40
"""A longer one, such as a MAP rule, gets a field that scrolls."""


def offer_details(gallery: Gallery, own: UserLibrary) -> QAction:
    """Let a right click on a card show its details. Returns the action that does so."""

    def show() -> None:
        if load := gallery.selected_loader:
            DetailsDialog(gallery, load, own).show()

    def enable() -> None:
        action.setEnabled(bool(gallery.selectedIndexes()))

    action = QAction("Details…", gallery, enabled=False)
    action.triggered.connect(show)
    gallery.selectionModel().selectionChanged.connect(enable)
    gallery.model().modelReset.connect(partial(action.setEnabled, False))
    gallery.addAction(action)
    gallery.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
    return action


class DetailsDialog(QDialog):
    """Shows the details of the object that a pattern is, or of each that it has or leaves."""

    def __init__(self, parent: QWidget, load: Callable[[], Pattern], own: UserLibrary):
        """`load` gives the pattern. It is called off the GUI thread."""
        super().__init__(parent.window())
        self.setWindowTitle("Details")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(540, 440)
        self._own = own
        self.words: dict[str, str] = {}
        """The details on show, by their labels."""
        self.headline = label("Working out what it is…", "headline", wrap=True)
        self.objects = Choice("Object")
        self.objects.currentIndexChanged.connect(self._show_object)
        self.objects.hide()
        self._rows = QFormLayout()
        self.copy_all = button("Copy All", "Copy these details as text")
        self.copy_all.clicked.connect(self._copy_all)
        self.copy_all.setEnabled(False)
        explain, close = button("Explain", "Open the manual at these measures"), button("Close")
        section = "reference/identify.md", "details"
        explain.clicked.connect(partial(Manual.show_for, parent.window(), *section))
        close.clicked.connect(self.close)
        buttons = row(self.copy_all, explain, close)
        buttons.insertStretch(2)
        layout = column(self.headline, self.objects, self._rows, buttons, margin=14, spacing=10)
        layout.insertStretch(3)
        self.setLayout(layout)
        Job(lambda progress: load()).start(self, self._examine, self._give_up)

    def _examine(self, pattern: Pattern) -> None:
        job = Job(partial(details_on, pattern, self._own), in_process=True)
        job.start(self, self._show_details, self._give_up)

    def _give_up(self, error: Exception) -> None:
        self.headline.setText(cause_of(error))

    def _show_details(self, details: PatternDetails) -> None:
        self._details = details
        self.headline.setText(details.headline)
        self.objects.setVisible(not details.is_one_object and bool(details.objects))
        self.objects.addItems(list(details.objects))
        self.copy_all.setEnabled(bool(details.objects))

    def _show_object(self) -> None:
        self.words = self._details.objects[self.objects.currentText()]
        while self._rows.rowCount():
            self._rows.removeRow(0)
        for name, text in self.words.items():
            field: QWidget
            if name in _TO_COPY or max(map(len, text.split())) > _LONGEST_WORD:
                field = QLineEdit(text, readOnly=True, cursorPosition=0)
                copy = button("Copy", f"Copy the {name.lower()}")
                copy.clicked.connect(partial(_copy, text))
                field.setAccessibleName(name)
                self._rows.addRow(label(name, "note"), row(field, copy))
            else:
                field = label(text, wrap=True)
                field.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
                self._rows.addRow(label(name, "note"), field)
            if name in _REMARKS:
                self._rows.addRow("", label(_REMARKS[name], "note"))
        QTimer.singleShot(0, self, self._make_room)  # once the new rows count in the layout

    def _make_room(self) -> None:
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def _copy_all(self) -> None:
        _copy("".join(f"{name}: {text}\n" for name, text in self.words.items()))


def _copy(text: str) -> None:
    QApplication.clipboard().setText(text)
