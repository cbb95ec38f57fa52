"""What the open pattern is, at the top right of the window."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QProgressBar, QScrollArea, QSizePolicy

from ....core.analysis.description import Description
from ..widgets import WORD_JOINER, button, column, label, plain_tip, scrolling, unbroken_speeds

_LINES = 5
"""The view's height in lines: two each for a headline and a detail, and one for a code."""
_CODE_STYLE = """
    QPushButton { background: none; border: none; padding: 0; color: palette(link); }
    QPushButton:hover, QPushButton:focus { text-decoration: underline; }
"""


class VerdictView(QScrollArea):
    """Shows the words of a verdict. Its height is fixed, so nothing below moves; more scrolls."""

    details_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Verdict")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.headline = label(role="headline", wrap=True)
        self.detail = label(role="note", wrap=True)
        self.code = button()
        self.code.setStyleSheet(_CODE_STYLE)
        self.code.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.code.setCursor(Qt.CursorShape.PointingHandCursor)
        self.code.clicked.connect(self.details_requested)
        self.progress = QProgressBar(maximum=100, textVisible=False)
        self.progress.setAccessibleName("Share of the longest watch used so far")
        layout = column(self.headline, self.detail, self.code, self.progress, spacing=2)
        layout.setContentsMargins(10, 8, 10, 0)
        scrolling(layout, self)
        self.setFixedHeight(_LINES * (self.fontMetrics().lineSpacing() + 1) + 14)
        self.show_description(Description(""))

    def show_description(self, description: Description, progress: float | None = None) -> None:
        """Show a verdict's words, and a bar of `progress` from 0 to 1 while it is worked out."""
        headline, detail, code, meaning = description
        self.headline.setText(unbroken_speeds(headline))
        self.detail.setText(unbroken_speeds(detail))
        self.detail.setVisible(bool(detail))
        self.code.setText(code)
        self.code.setVisible(bool(code))
        self.code.setToolTip(
            plain_tip(f"The code {code} says:\n{meaning}\nClick for the object's details.")
        )
        self.code.setAccessibleName(f"Code {code}")
        self.code.setAccessibleDescription(meaning)
        self.progress.setVisible(progress is not None)
        self.progress.setValue(round(100 * (progress or 0)))
        self.setAccessibleDescription(f"{headline}. {detail}")

    def text(self) -> str:
        """The headline, detail and code that are shown, a line each."""
        parts = (self.headline.text(), self.detail.text(), self.code.text())
        return "\n".join(filter(None, parts)).replace(WORD_JOINER, "")
