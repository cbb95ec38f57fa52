"""A message that floats over the canvas without stopping the work."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QHBoxLayout, QToolButton, QWidget

from ....core.errors import MemoryLimitError
from ..widgets import expected, label, mark_problem, sentence, unbroken_speeds


class Banner(QFrame):
    def __init__(self, parent: QWidget):
        super().__init__(parent)
        self._parent = parent
        self.setObjectName("banner")
        self.message = label(wrap=True)
        self.close_button = QToolButton()
        self.close_button.setToolTip("Dismiss this message")
        self.close_button.setAccessibleName("Dismiss")
        self.close_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.close_button.clicked.connect(self.hide)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(14, 6, 6, 6)
        layout.addWidget(self.message, 1)
        layout.addWidget(self.close_button, 0, Qt.AlignmentFlag.AlignTop)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        parent.installEventFilter(self)
        self.hide()

    def hint(self, text: str) -> None:
        """A remark that goes away by itself."""
        self.announce(text)
        self._timer.start(3000 + 60 * len(text))

    def caution(self, clauses: Sequence[str]) -> None:
        """Say how a file runs differently here and elsewhere, until the user dismisses it."""
        if clauses:
            self.announce(" ".join(map(sentence, clauses)))

    def complain(self, error: Exception) -> None:
        message = sentence(expected(error))
        if isinstance(error, MemoryLimitError):
            message += " It is paused, and you can still save it."
        self.announce(message, is_problem=True)

    def announce(self, text: str, is_problem: bool = False) -> None:
        self._timer.stop()
        self.message.setText(unbroken_speeds(text))
        mark_problem(self, is_problem)
        self.show()
        self.raise_()
        self._place()

    def _place(self) -> None:
        wanted = self.message.fontMetrics().horizontalAdvance(self.message.text()) + 70
        width = min(wanted, 620, self._parent.width() - 32)
        height = max(self.heightForWidth(width), 40)
        self.setGeometry(
            (self._parent.width() - width) // 2, self._parent.height() - height - 32, width, height
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False
