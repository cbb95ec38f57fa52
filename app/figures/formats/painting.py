"""Drawing a figure with Qt, on a page or into pixels."""

import math
from collections.abc import Iterable
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPen, QRadialGradient
from PySide6.QtWidgets import QApplication

from ....core.progress import Progress, part_of
from ...views.overlays import tint
from ..figure import PLATE_OPACITY, Figure, Inks, Page
from ..layout import Stroke, Text
from ..lettering import FONT_FAMILIES
from ..panel import BALL_SPOT, BALL_STOPS, Panel, Stack, lit
from .fonts import find_fonts
from .paths import path_of

_FONT_PIXELS = 100
_POLYGONS_A_PATH = 5000
"""Qt's time for one path grows faster than its length."""


def start_qt() -> None:
    """Start Qt with no display, unless it is running already. Fonts need an application."""
    if QApplication.instance() is None:
        QApplication(["tessellife", "-platform", "offscreen"])
    find_fonts()


def picture(figure: Figure, page: Page, progress: Progress) -> QImage:
    """One page of a figure, painted into an image."""
    start_qt()
    image = QImage(figure.width, figure.height, QImage.Format.Format_RGB32)
    if image.isNull():
        raise MemoryError
    with QPainter(image) as painter:
        paint(painter, figure.inks, page, progress, in_pixels=True)
    return image


def paint(
    painter: QPainter, inks: Inks, page: Page, progress: Progress, in_pixels: bool = False
) -> None:
    """Paint one page: its panels, legend, lines and words. `in_pixels` is for a raster."""
    layout, panels, swatches = page
    painter.fillRect(0, 0, layout.width, layout.height, QColor.fromRgb(inks.paper))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for n, panel in enumerate(panels):
        report = part_of(progress, n / len(panels), (n + 1) / len(panels))
        place = QRectF(*panel.place)
        painter.setClipRect(place)
        pictures = panel.pixels(report) if in_pixels else []
        for pixels in pictures:
            image = QImage(pixels.data, pixels.shape[1], len(pixels), QImage.Format.Format_ARGB32)
            painter.drawImage(math.ceil(place.x()), math.ceil(place.y()), image)
        if not pictures:
            _paint_tiles(painter, inks, panel, report)
        painter.setClipping(False)
        _paint_labels(painter, inks, panel)
        if panel.has_frame:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(_pen(inks.frame, layout.frame_width, Qt.PenJoinStyle.MiterJoin))
            out = layout.frame_width / 2
            painter.drawRect(place.adjusted(-out, -out, out, out))
    painter.setPen(_pen(inks.outline, layout.frame_width, Qt.PenJoinStyle.MiterJoin))
    for corners, colour, *_ in swatches:
        painter.setBrush(QColor.fromRgb(colour))
        painter.drawPath(path_of(corners))
    paint_strokes(painter, layout.strokes)
    painter.setPen(QColor.fromRgb(inks.text))
    for text in layout.texts:
        _write(painter, text, layout.width)


def paint_strokes(painter: QPainter, strokes: Iterable[Stroke]) -> None:
    for points, colour, width, is_filled in strokes:
        # Smoothing would only blur lines that are level or upright.
        is_slanted = any(a[0] != b[0] and a[1] != b[1] for a, b in pairwise(points))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, is_slanted)
        corners = [QPointF(x, y) for x, y in points]
        if is_filled:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor.fromRgb(colour))
            painter.drawPolygon(corners)
        else:
            painter.setPen(QPen(QColor.fromRgb(colour), width))
            painter.drawPolyline(corners)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _pen(colour: int, width: float, join: Qt.PenJoinStyle) -> QPen:
    pen = QPen(QColor.fromRgb(colour), width)
    pen.setJoinStyle(join)
    return pen


def _paint_tiles(painter: QPainter, inks: Inks, panel: Panel, progress: Progress) -> None:
    done = 0
    for shapes in panel.tiles():
        if isinstance(shapes, Stack):
            _paint_stack(painter, shapes, progress)
            continue
        corners, colour, role, turns, share = shapes
        pen = _pen(inks.outline, share * panel.outline_width, Qt.PenJoinStyle.BevelJoin)
        painter.setPen(pen if pen.widthF() else Qt.PenStyle.NoPen)
        painter.setBrush(QColor.fromRgb(colour))
        for start in range(0, len(corners), _POLYGONS_A_PATH):
            some = slice(start, start + _POLYGONS_A_PATH)
            painter.drawPath(path_of(corners[some], None if turns is None else turns[some]))
        done += len(corners) * (role in ("live", "marks"))
        progress(done / max(1, panel.population))


def _paint_stack(painter: QPainter, stack: Stack, progress: Progress) -> None:
    shapes = zip(stack.corners.tolist(), stack.colours.tolist(), stack.edges.tolist(), strict=True)
    painter.setPen(Qt.PenStyle.NoPen)
    for n, (corners, colour, edge) in enumerate(shapes):
        points = [QPointF(x, y) for x, y in corners]
        if stack.edge_width:
            painter.setPen(_pen(edge, stack.edge_width, Qt.PenJoinStyle.BevelJoin))
        if stack.form == "polygon":
            painter.setBrush(QColor.fromRgb(colour))
            painter.drawPolygon(points)
        else:
            square = QRectF(points[0], points[2])
            painter.setBrush(_ball(square, colour) if stack.form == "ball" else QColor(colour))
            painter.drawEllipse(square)
        if not n % _POLYGONS_A_PATH:
            progress(n / len(stack.corners))


def _ball(square: QRectF, colour: int) -> QRadialGradient:
    spot = square.topLeft() + QPointF(*BALL_SPOT) * square.width()
    gradient = QRadialGradient(square.center(), square.width() / 2, spot)
    gradient.setStops([(place, QColor(lit(colour, light))) for place, light in BALL_STOPS])
    return gradient


def _paint_labels(painter: QPainter, inks: Inks, panel: Panel) -> None:
    for plate, lines in panel.labels():
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor.fromRgba(tint(inks.paper, PLATE_OPACITY)))
        painter.drawRoundedRect(QRectF(*plate), lines[0].size / 4, lines[0].size / 4)
        painter.setPen(QColor.fromRgb(inks.text))
        for line in lines:
            _write(painter, line, plate.width)


def _write(painter: QPainter, text: Text, room: float) -> None:
    """Paint one line of text, shrunk if it is wider than `room`."""
    font = QFont(list(FONT_FAMILIES))
    font.setStyleHint(QFont.StyleHint.SansSerif)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setPixelSize(_FONT_PIXELS)
    width = QFontMetricsF(font, painter.device()).horizontalAdvance(text.words)
    zoom = min(text.size / _FONT_PIXELS, 0.98 * room / max(width, 1))
    painter.save()
    painter.translate(text.x, text.y)
    painter.scale(zoom, zoom)
    painter.setFont(font)
    painter.drawText(QPointF(-width * text.anchor, 0), text.words)
    painter.restore()
