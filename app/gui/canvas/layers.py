"""The scene's few items. Scene coordinates are the view's pixels, so they never grow large."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from ....tilings.arrays import Points
from ...figures.formats.paths import path_of
from ...views.plane.viewport import Viewport
from ..documents.simulation import RenderedFrame


class Layer(QGraphicsItem):
    def __init__(self) -> None:
        super().__init__()
        self.viewport = Viewport()

    def set_viewport(self, viewport: Viewport) -> None:
        self.prepareGeometryChange()
        self.viewport = viewport
        self.update()

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, self.viewport.width, self.viewport.height)


class PictureLayer(Layer):
    """The newest picture. During a pan or zoom it is moved into place until the next arrives."""

    picture: RenderedFrame | None = None
    ground = QColor()

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        if self.picture is not None and self.picture.frame.viewport == self.viewport:
            painter.drawImage(QPointF(0, 0), self.picture.image)
            return
        painter.fillRect(self.boundingRect(), self.ground)
        if self.picture is not None:
            corners = self.viewport.to_pixels(np.reshape(self.picture.frame.viewport.box, (2, 2)))
            if abs(corners).max() < 30_000:  # Qt's fixed-point scaling overflows beyond
                painter.drawImage(
                    QRectF(QPointF(*corners[0]), QPointF(*corners[1])), self.picture.image
                )


class Outlines(NamedTuple):
    """Polygons of the plane, drawn in one style."""

    corners: Points
    fill: QColor | None = None
    line: QColor | None = None
    line_width: float = 1
    dashed: bool = False


class ShapeLayer(Layer):
    def __init__(self) -> None:
        super().__init__()
        self.shapes: list[Outlines] = []

    def set_shapes(self, shapes: list[Outlines]) -> None:
        if shapes or self.shapes:
            self.shapes = shapes
            self.update()

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        size = np.array([self.viewport.width, self.viewport.height])
        for shapes in self.shapes:
            corners = self.viewport.to_pixels(shapes.corners)
            # Dashes along an outline that runs far beyond the view would take Qt minutes.
            is_dashed = shapes.dashed and np.ptp(corners, axis=1).max(initial=0) < 10_000
            visible = ((corners.max(axis=1) > 0) & (corners.min(axis=1) < size)).all(axis=1)
            pen = QPen(Qt.PenStyle.NoPen)
            if shapes.line is not None:
                style = Qt.PenStyle.DashLine if is_dashed else Qt.PenStyle.SolidLine
                pen = QPen(shapes.line, shapes.line_width, style)
            painter.setPen(pen)
            painter.setBrush(Qt.BrushStyle.NoBrush if shapes.fill is None else shapes.fill)
            painter.drawPath(path_of(corners[visible]))


def tint(colour: int, opacity: float = 1) -> QColor:
    result = QColor.fromRgb(int(colour))
    result.setAlphaF(opacity)
    return result
