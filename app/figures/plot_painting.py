"""Painting a line plot's marks with Qt, in the window or into a PDF or a PNG."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QImage, QPainter, QPen

from .formats.painting import start_qt
from .formats.pdf import pdf_of
from .formats.png import png_of
from .line_plot import FONT_SIZE, Mark, PlotText

_ANCHORS = {"start": 0, "middle": 0.5, "end": 1}
_PNG_SCALE = 2


def paint_marks(painter: QPainter, marks: Iterable[Mark], text: QColor) -> None:
    font = painter.font()
    font.setPixelSize(FONT_SIZE)
    painter.setFont(font)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    metrics = QFontMetricsF(font, painter.device())
    for mark in marks:
        if isinstance(mark, PlotText):
            left = mark.x - _ANCHORS[mark.anchor] * metrics.horizontalAdvance(mark.words)
            painter.setPen(text)
            painter.drawText(QPointF(left, mark.y), mark.words)
        elif mark.is_filled:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(mark.colour))
            painter.drawPolygon([QPointF(*point) for point in mark.points])
        else:
            painter.setPen(QPen(QColor(mark.colour), mark.width))
            painter.drawPolyline([QPointF(*point) for point in mark.points])


def marks_as_pdf(title: str, marks: Iterable[Mark], width: int, height: int, margin: int) -> bytes:
    def paint(painter: QPainter, _: object) -> None:
        painter.translate(margin, margin)
        paint_marks(painter, marks, QColor("black"))

    return pdf_of(title, width, height, paint)


def marks_as_png(title: str, marks: Iterable[Mark], width: int, height: int, margin: int) -> bytes:
    start_qt()
    image = QImage(_PNG_SCALE * width, _PNG_SCALE * height, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        painter.scale(_PNG_SCALE, _PNG_SCALE)
        painter.translate(margin, margin)
        paint_marks(painter, marks, QColor("black"))
    return png_of(title, image)
