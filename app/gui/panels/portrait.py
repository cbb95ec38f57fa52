"""One object close up: its phases, and its oscillator graph."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from ...background.inspection import Portrait
from ..thumbnails import THUMBNAIL_SIDE, Thumbnails
from .library.gallery import Card

_PITCH = THUMBNAIL_SIDE + 4
_MOST_NODES = 400


class PhaseStrip(QWidget):
    """Pictures of an object's phases, as many as fit in two rows."""

    def __init__(self, thumbnails: Thumbnails):
        super().__init__()
        self.setAccessibleName("Phases")
        self._thumbnails = thumbnails
        self._card: Card | None = None
        thumbnails.arrived.connect(self.update)

    def show_card(self, card: Card) -> None:
        self._card = card
        self.setFixedHeight(_PITCH * (1 if card.period <= 4 else 2))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if (card := self._card) and card.pattern:
            phases = self._thumbnails.get(
                card.key, card.pattern, card.period, self.devicePixelRatioF()
            )
            across = max(1, (self.width() + 4) // _PITCH)
            with QPainter(self) as painter:
                for n, image in enumerate(phases[: 2 * across]):
                    x, y = n % across * _PITCH, n // across * _PITCH
                    painter.drawImage(x, y, image)
                    painter.setPen(self.palette().placeholderText().color())
                    painter.drawText(x + 3, y + self.fontMetrics().ascent() + 1, str(n))


class GraphView(QWidget):
    """Draws an oscillator's graph, with nodes where their tiles lie.

    As in the paper, γ-cells are squares, on dotted edges.
    """

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Oscillator graph")
        self.setToolTip(
            "The oscillator graph: every cell that takes part, joined to its neighbours"
        )
        self.setFixedHeight(130)
        self.portrait: Portrait | None = None

    def show_portrait(self, portrait: Portrait | None) -> None:
        self.portrait = portrait
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        portrait, colours = self.portrait, self.palette()
        if portrait is None:
            return
        with QPainter(self) as painter:
            if len(portrait.nodes) > _MOST_NODES:
                text = f"A graph of {len(portrait.nodes):,} cells"
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, text)
                return
            size = np.array([self.width(), self.height()])
            low, high = portrait.nodes.min(axis=0), portrait.nodes.max(axis=0)
            scale = min(*((size - 16) / (high - low + 1e-9)), 45)
            points = [
                QPointF(x, y) for x, y in (portrait.nodes - (low + high) / 2) * scale + size / 2
            ]
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for first, second in portrait.edges:
                style = (
                    Qt.PenStyle.SolidLine if second < portrait.live_count else Qt.PenStyle.DotLine
                )
                painter.setPen(QPen(colours.placeholderText().color(), 1, style))
                painter.drawLine(points[first], points[second])
            radius = min(4.5, max(1.5, scale / 4))
            painter.setPen(QPen(colours.text().color(), 1))
            for n, point in enumerate(points):
                mark = QRectF(point.x() - radius, point.y() - radius, 2 * radius, 2 * radius)
                painter.setBrush(colours.highlight() if n < portrait.live_count else colours.base())
                (painter.drawEllipse if n < portrait.live_count else painter.drawRect)(mark)
