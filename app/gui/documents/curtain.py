"""Covering a canvas whose space has no geometry until its kernels are loaded."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QPainter

from ..canvas.canvas import Canvas
from .simulation import Simulation

_Type = QEvent.Type
_HELD_BACK = {
    *(_Type.MouseButtonPress, _Type.MouseButtonDblClick, _Type.MouseButtonRelease),
    *(_Type.MouseMove, _Type.Wheel, _Type.NativeGesture, _Type.KeyPress),
}


class Curtain(QObject):
    """Shows "Preparing…" on a canvas, and blocks its input, until the first picture comes.

    A click or a repaint before then would compile kernels on the GUI thread.
    """

    def __init__(self, canvas: Canvas, simulation: Simulation):
        super().__init__(canvas)
        self._canvas, self._simulation = canvas, simulation
        canvas.installEventFilter(self)
        canvas.viewport().installEventFilter(self)
        simulation.picture_changed.connect(self._lift, Qt.ConnectionType.SingleShotConnection)

    def _lift(self) -> None:
        self._canvas.removeEventFilter(self)
        self._canvas.viewport().removeEventFilter(self)
        self._canvas.viewport().update()  # the canvas still waits for a repaint that was kept back

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == _Type.Paint and watched is (viewport := self._canvas.viewport()):
            palette = self._simulation.palette
            with QPainter(viewport) as painter:
                painter.fillRect(viewport.rect(), QColor.fromRgb(palette.void))
                painter.setPen(viewport.palette().placeholderText().color())
                painter.drawText(viewport.rect(), Qt.AlignmentFlag.AlignCenter, "Preparing…")
            return True
        return event.type() in _HELD_BACK
