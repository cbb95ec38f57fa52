"""Pointing at cells, and using the tools, with the keyboard."""

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication

from .canvas import ARROWS, Canvas

_Modifier, _Button = Qt.KeyboardModifier, Qt.MouseButton
_LEAST_STEP_PIXELS = 4


class KeyPointer(QObject):
    """Shift and an arrow move the pointer, Ctrl too drags, and C clicks.

    The canvas gets the same events as from a mouse, so every tool works this way.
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
        if key == Qt.Key.Key_C and not modifiers:
            self._hold_button(True)
            self._hold_button(False)
        elif key in ARROWS and modifiers & _Modifier.ShiftModifier:
            self._hold_button(bool(modifiers & _Modifier.ControlModifier))
            canvas = self._canvas
            step = max(canvas.view.tile_pixels(canvas.presentation.surface), _LEAST_STEP_PIXELS)
            self._send(QEvent.Type.MouseMove, _Button.NoButton, QPointF(*ARROWS[key]) * step)
        else:
            return False
        return True

    def _hold_button(self, is_down: bool) -> None:
        if is_down != self._is_dragging:
            self._is_dragging = is_down
            kind = QEvent.Type.MouseButtonPress if is_down else QEvent.Type.MouseButtonRelease
            self._send(kind, _Button.LeftButton, QPointF())

    def _send(self, kind: QEvent.Type, button: Qt.MouseButton, move: QPointF) -> None:
        canvas, view = self._canvas, self._canvas.view
        # With no pointer yet, it starts in the tile at the middle, away from any edge.
        start = canvas.pointer or (view.x + 0.3, view.y + 0.4)
        x, y = view.to_pixels(np.array(start)).tolist()
        at = QPointF(min(max(x + move.x(), 0), view.width), min(max(y + move.y(), 0), view.height))
        held = _Button.LeftButton if self._is_dragging else _Button.NoButton
        event = QMouseEvent(kind, at, at, button, held, _Modifier.NoModifier)
        QApplication.sendEvent(canvas.viewport(), event)
