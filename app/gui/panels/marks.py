"""How the timeline and the plot mark an edit: a triangle, or a diamond for a change of rule."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter

from ...views.frame import Mark

_TRIANGLE = ((-3.5, -3), (3.5, -3), (0, 3))
_DIAMOND = ((0, -4), (4, 0), (0, 4), (-4, 0))


def draw_mark(painter: QPainter, middle: QPointF, mark: Mark, ink: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(ink)
    painter.drawPolygon([middle + QPointF(x, y) for x, y in (_DIAMOND if mark.rule else _TRIANGLE)])


def spell_mark(mark: Mark) -> str:
    return f"the rule becomes {mark.rule}" if mark.rule else "edited"
