"""The drop-down list of searches, under the headings of their groups."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from ...searches.presenter import Presenter, SearchGroup
from ..panels.library.gallery import Index
from ..widgets import Choice, plain_tip

_NAME = Qt.ItemDataRole.UserRole
_INDENT = 12


class SearchChoice(Choice):
    """The list of searches. A search's line has its name as data, and no other can be chosen."""

    def __init__(self) -> None:
        super().__init__("What to search for")
        self._lines = QStandardItemModel(self)
        self.setModel(self._lines)
        self.setItemDelegate(_Indenter(self))

    def offer(
        self, searches: Sequence[type[Presenter[Any]]], chosen: str, left_out: Mapping[str, str]
    ) -> None:
        """List the searches, with no signal. `left_out` says, by title, why others are not."""
        self.blockSignals(True)
        self.clear()
        for group in SearchGroup:
            if members := [each for each in searches if each.group is group]:
                heading, bold = self._add_line(group), self.font()
                bold.setBold(True)
                heading.setFont(bold)
            for each in members:
                self._add_line(each.title, each.question, each.kind.name)
        if left_out:
            reasons = "\n".join(f"{title}: {why}" for title, why in left_out.items())
            last = self._add_line(f"{len(left_out)} more on other tilings or rules", reasons)
            last.setForeground(self.palette().placeholderText())
        self.setCurrentIndex(self.findData(chosen))
        self.blockSignals(False)

    def _add_line(self, text: str, tip: str = "", name: str | None = None) -> QStandardItem:
        line = QStandardItem(text)
        line.setToolTip(plain_tip(tip))
        line.setData(name, _NAME)
        line.setEnabled(name is not None)
        self._lines.appendRow(line)
        return line


class _Indenter(QStyledItemDelegate):
    """Sets the searches in from their headings."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        option = QStyleOptionViewItem(option)
        option.rect = option.rect.adjusted(_INDENT if index.data(_NAME) else 0, 0, 0, 0)
        option.state |= QStyle.StateFlag.State_Enabled  # or the headings are too faint
        super().paint(painter, option, index)
