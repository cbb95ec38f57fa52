"""Pointing at cells, and using the tools, with the keyboard."""

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication

from .canvas import ARROWS, Canvas

_Modifier = Qt.KeyboardModifier
_Button = Qt.MouseButton
_LEAST_STEP_PIXELS = 4


class KeyPointer(QObject):
    """Turns keys into mouse events for the canvas, so that every tool works without a mouse.

    Shift and an arrow move the pointer, Ctrl too drags, and C clicks.
    """

    def __init__(self, canvas: Canvas):
        super().__init__(canvas)
        self._canvas = canvas
        self._is_dragging = False
        canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
            return False
        assert isinstance(event, QKeyEvent)
        key, modifiers = Qt.Key(event.key()), event.modifiers()
        if event.type() == QEvent.Type.KeyRelease:
            if key in (Qt.Key.Key_Control, Qt.Key.Key_Shift):
                self._hold_button(False)
            return False
        if key == Qt.Key.Key_C and modifiers in (_Modifier.NoModifier, _Modifier.ShiftModifier):
            self._hold_button(True, modifiers)
            self._hold_button(False)
        elif key in ARROWS and modifiers & _Modifier.ShiftModifier:
            self._hold_button(bool(modifiers & _Modifier.ControlModifier))
            step = max(self._canvas.tile_pixels, _LEAST_STEP_PIXELS)
            self._send(QEvent.Type.MouseMove, _Button.NoButton, QPointF(*ARROWS[key]) * step)
        else:
            return False
        return True

    def _hold_button(self, is_down: bool, keys: _Modifier = _Modifier.NoModifier) -> None:
        """Press or release the left button, unless it is already so."""
        if is_down != self._is_dragging:
            self._is_dragging = is_down
            kind = QEvent.Type.MouseButtonPress if is_down else QEvent.Type.MouseButtonRelease
            self._send(kind, _Button.LeftButton, QPointF(), keys)

    def _send(
        self,
        kind: QEvent.Type,
        button: Qt.MouseButton,
        move: QPointF,
        keys: _Modifier = _Modifier.NoModifier,
    ) -> None:
        """Send the canvas a mouse event, so many pixels from where the pointer is."""
        canvas, camera = self._canvas, self._canvas.camera
        # With no pointer yet, it starts in the tile at the middle, away from any edge.
        first = np.add(canvas.middle.pixel, np.multiply((0.3, 0.4), canvas.tile_pixels))
        start = canvas.pointer.pixel if canvas.pointer else first
        at = QPointF(*np.add(start, (move.x(), move.y())).clip(0, (camera.width, camera.height)))
        held = _Button.LeftButton if self._is_dragging else _Button.NoButton
        event = QMouseEvent(kind, at, at, button, held, keys)
        QApplication.sendEvent(canvas.viewport(), event)
