"""Asking which of several patterns in a file or a pasted text is wanted."""

from collections.abc import Callable

from PySide6.QtCore import QSortFilterProxyModel, QStringListModel, Qt
from PySide6.QtWidgets import QLineEdit, QListView, QWidget

from .....core import TessellifeError
from ...dialogs import Form
from ...widgets import label

_MOST_WITHOUT_FILTER = 12


class PatternChooser(Form):
    """Asks for one of several titles, and gives `take` its number, counted from 1."""

    def __init__(
        self,
        parent: QWidget,
        source: str,
        verb: str,
        titles: list[str],
        take: Callable[[int], object],
    ):
        super().__init__(parent, "Choose a Pattern", verb)
        self._take = take
        self.setMinimumWidth(480)
        self._shown = QSortFilterProxyModel(self)
        numbered = [f"{number}. {title}" for number, title in enumerate(titles, 1)]
        self._shown.setSourceModel(QStringListModel(numbered, self))
        self._shown.setFilterCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.titles = QListView()
        self.titles.setAccessibleName("Patterns")
        self.titles.setUniformItemSizes(True)
        self.titles.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.titles.setModel(self._shown)
        self.titles.doubleClicked.connect(self.accept)
        self.rows.addRow(label(f"{source} holds {len(titles):,} patterns.", wrap=True))
        if len(titles) > _MOST_WITHOUT_FILTER:
            self.add("Find", QLineEdit()).textChanged.connect(self._filter)
        self.rows.addRow(self.titles)
        self._filter("")

    def _filter(self, text: str) -> None:
        """List only the titles that hold this text, and select the first."""
        self._shown.setFilterFixedString(text)
        self.titles.setCurrentIndex(self._shown.index(0, 0))

    def submit(self) -> None:
        index = self.titles.currentIndex()
        if not index.isValid():
            raise TessellifeError("no title has those words")
        self._take(self._shown.mapToSource(index).row() + 1)
