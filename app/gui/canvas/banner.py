"""A message that floats over the canvas without stopping the work."""

from collections.abc import Callable, Sequence
from weakref import WeakKeyDictionary

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QToolButton, QWidget
from shiboken6 import isValid

from ....core.errors import MemoryLimitError
from ..commands.keys import with_keys
from ..widgets import button, expected, label, mark_problem, sentence, unbroken_speeds


class Banner(QFrame):
    """A message at the foot of the canvas: a hint, a caution or a complaint."""

    complained = Signal(str)

    def __init__(self, parent: QWidget):
        super().__init__(parent)
        self._parent = parent
        self.setObjectName("banner")
        self.message = label(wrap=True)
        self.offered = button()
        self.offered.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._accept: Callable[[], object] = self.dismiss
        self.offered.clicked.connect(lambda: self._accept())
        self.close_button = QToolButton()
        self.close_button.setToolTip("Dismiss this message")
        self.close_button.setAccessibleName("Dismiss")
        self.close_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.close_button.clicked.connect(self.dismiss)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(14, 6, 6, 6)
        layout.addWidget(self.message, 1)
        layout.addWidget(self.offered)
        layout.addWidget(self.close_button, 0, Qt.AlignmentFlag.AlignTop)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.end_hint)
        self._cautions: WeakKeyDictionary[QWidget, str] = WeakKeyDictionary()
        """For each pane, what shows between other messages until the user dismisses it."""
        self._introduced = {""}
        parent.installEventFilter(self)
        self.hide()

    def hint(self, text: str) -> None:
        """Show a remark that goes away by itself."""
        self.announce(text)
        self._timer.start(3000 + 60 * len(text))

    def offer(self, title: str, accept: Callable[[], object]) -> None:
        """Put a button beside the message that is showing."""
        self._accept = accept
        self.offered.setText(title)
        self.offered.show()
        self._place()

    def introduce(self, text: str) -> None:
        """Show a hint, unless it has been given before or another message is showing."""
        if text not in self._introduced and self.isHidden():
            self._introduced.add(text)
            self.hint(text)

    def caution(self, pane: QWidget, clauses: Sequence[str]) -> None:
        """Say how a pane's file runs differently here and elsewhere, whenever that is in view."""
        if clauses:
            self._cautions[pane] = " ".join(map(sentence, clauses))
            self.end_hint()

    def end_hint(self) -> None:
        """Take the message away, and show any caution about the panes in view instead."""
        if cautions := [self._cautions[pane] for pane in self._cautioned_panes()]:
            self.announce(" ".join(cautions))
        else:
            self.hide()

    def cut_hint_short(self) -> None:
        """Take the message away now, if it is one that would go by itself."""
        if self._timer.isActive():
            self.end_hint()

    def withdraw(self, text: str) -> None:
        """Take a message away that is no longer true, unless another has replaced it."""
        if self.message.text() == unbroken_speeds(with_keys(text)):
            self.end_hint()

    def dismiss(self) -> None:
        """Hide the message, and forget the cautions about the panes in view."""
        for pane in self._cautioned_panes():
            del self._cautions[pane]
        self.hide()

    def _cautioned_panes(self) -> list[QWidget]:
        return [each for each in self._cautions if isValid(each) and each.isVisibleTo(self._parent)]

    def complain(self, error: Exception) -> None:
        """Show an error's message as a problem."""
        message = sentence(expected(error))
        if isinstance(error, MemoryLimitError):
            message += " It is paused. You can save it, erase cells, step back or press Reset."
        self.announce(message, is_problem=True)
        self.complained.emit(message)

    def announce(self, text: str, is_problem: bool = False) -> None:
        """Show a message until it is dismissed or replaced. `with_keys` fills in its keys."""
        self._timer.stop()
        self.offered.hide()
        self.message.setText(unbroken_speeds(with_keys(text)))
        mark_problem(self, is_problem)
        self.show()
        self.raise_()
        self._place()

    def _place(self) -> None:
        """Size the banner to its text, and put it at the foot of its parent."""
        wanted = self.message.fontMetrics().horizontalAdvance(self.message.text()) + 70
        extra = 0 if self.offered.isHidden() else self.offered.sizeHint().width() + 8
        width = min(wanted + extra, 620 + extra, self._parent.width() - 32)
        height = max(self.heightForWidth(width), 40)
        self.setGeometry(
            (self._parent.width() - width) // 2, self._parent.height() - height - 32, width, height
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False
