"""The cards of the gallery of tilings."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QRect, Qt
from PySide6.QtGui import QFont, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import (
    QSizePolicy,
    QSpinBox,
    QToolButton,
)

from .....tilings import Space, get_tiling
from .....tilings.hyperbolic.symbol import FEWEST, FLAT_TILINGS, MOST, Schlafli, why_not_hyperbolic
from .....tilings.needs import hyperbolic_of, is_met
from ....background.warm_up import prepare
from ...double_clicks import is_stray_click
from ...jobs import Job
from ...theme import Theme
from ...widgets import button, column, label, plain_tip, row, sentence
from .tiling_pictures import HEIGHT, WIDTH, TilingPicture, picture_of

_MARGIN = 6
_ENTER = Qt.Key.Key_Return, Qt.Key.Key_Enter
_FIRST_PAIR = Schlafli(8, 3)


class TilingCard(QToolButton):
    """A button with a tiling's picture, its title, and how many neighbours its tiles have."""

    def __init__(self, title: str, note: str = "", stand_in: str = ""):
        """`stand_in` is text to show where there is no picture."""
        super().__init__()
        self.setFixedSize(
            WIDTH + 4 * _MARGIN, HEIGHT + 2 * self.fontMetrics().height() + 2 * _MARGIN + 2
        )
        self._stand_in = stand_in
        self.show_picture(TilingPicture(QImage(), title, note))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not is_stray_click(event):
            super().mousePressEvent(event)

    def show_picture(self, picture: TilingPicture) -> None:
        self.picture = picture
        self.setAccessibleName(f"{picture.title}, {picture.neighbours}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        image, title, note = self.picture
        frame, line = QRect(2 * _MARGIN, _MARGIN, WIDTH, HEIGHT), self.fontMetrics().height()
        centred, muted = Qt.AlignmentFlag.AlignCenter, self.palette().placeholderText().color()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.hasFocus():
                painter.setPen(QPen(self.palette().highlight(), 2))
                painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 6, 6)
            painter.setPen(QPen(muted, 1, Qt.PenStyle.DashLine))
            if image.isNull():
                painter.drawRoundedRect(frame, 5, 5)
                painter.drawText(frame, centred, self._stand_in)
            else:
                painter.drawImage(frame.topLeft(), image)
            band = QRect(0, frame.bottom() + 4, self.width(), line)
            painter.drawText(band.translated(0, line), centred, note)
            bold = QFont(self.font())
            bold.setWeight(QFont.Weight.DemiBold)
            painter.setFont(bold)
            painter.setPen(self.palette().text().color())
            fitted = painter.fontMetrics().elidedText(
                title, Qt.TextElideMode.ElideRight, band.width()
            )
            painter.drawText(band, centred, fitted)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        way = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key()))
        if event.key() in _ENTER:
            self.click()
        elif way:
            beyond = [
                card
                for card in self.window().findChildren(TilingCard)
                if card.isVisible() and card.x() == self.x() and way * (card.y() - self.y()) > 0
            ]
            min(beyond, key=lambda card: way * card.y(), default=self).setFocus()
        else:
            super().keyPressEvent(event)


class OwnCard(TilingCard):
    """The card of a tiling that the user has saved, with buttons to edit and remove it."""

    def __init__(self, path: Path):
        super().__init__(path.stem)
        self.path = path
        self.setToolTip(plain_tip(str(path)))
        self.edit, self.remove = button("Edit"), button("Remove")
        for each in self.edit, self.remove:
            each.setObjectName("small")
        buttons = row(self.edit, self.remove, spacing=0)
        buttons.insertStretch(0)
        layout = column(buttons, margin=_MARGIN + 3)
        layout.addStretch()
        self.setLayout(layout)


class PairCard(TilingCard):
    """The card of whichever {p,q} its two fields give. The gallery places those, and its note."""

    def __init__(self, current: Space | None):
        """`current` is the open tiling, if no other card shows that."""
        super().__init__("")
        self._current = current
        self._job: Job | None = None
        self.tiling: Space | None = None
        """The pair's tiling, which may be flat. A spherical pair has none."""
        is_own = current is not None and is_met(hyperbolic_of, current)
        symbol = hyperbolic_of(current).symbol if current and is_own else _FIRST_PAIR
        self.note = label(role="note")
        self.note.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.p = self._field(symbol.p, "How many sides each tile has")
        self.q = self._field(symbol.q, "How many tiles meet at each corner")
        self._show_pair()

    def _field(self, value: int, tip: str) -> QSpinBox:
        field = QSpinBox(minimum=FEWEST, maximum=MOST, value=value)
        field.setAccessibleName(tip)
        field.setToolTip(tip)
        field.valueChanged.connect(self._show_pair)
        field.installEventFilter(self)
        return field

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Enter in either field chooses the tiling."""
        is_enter = isinstance(event, QKeyEvent) and event.key() in _ENTER
        if is_enter and event.type() == QEvent.Type.KeyPress:
            if self.p.hasAcceptableInput() and self.q.hasAcceptableInput():
                self.click()
            return True
        return False

    def _show_pair(self) -> None:
        """Say what the pair is, and draw it in the background."""
        p, q = self.p.value(), self.q.value()
        symbol, obstacle = f"{{{p},{q}}}", why_not_hyperbolic(p, q)
        name = FLAT_TILINGS.get((p, q)) if obstacle else symbol
        tiling = self.tiling = get_tiling(name) if name else None
        self.note.setText(sentence(obstacle) if obstacle else "")
        self.setEnabled(tiling is not None)
        self.setCheckable(tiling is not None and tiling == self._current)
        self.setChecked(self.isCheckable())
        self.show_picture(TilingPicture(QImage(), tiling.title if tiling else symbol, ""))
        if self._job is not None:
            self._job.cancel()
        if tiling is not None:
            palette, ratio = Theme.current().palette, self.devicePixelRatioF()

            def draw(progress: Callable[[object], None]) -> TilingPicture:
                prepare(tiling, progress)
                return picture_of(tiling, palette, ratio)

            self._job = Job(draw).start(self, self.show_picture)
