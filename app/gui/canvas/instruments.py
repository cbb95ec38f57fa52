"""Clicking a switch, and the heading that shows a circuit's answer or a machine's tape."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from ....core.instruments import Lamp, Reading, StepCounter, Switch, TapePlace
from ...document.editing.switching import flip
from ...views.camera import Spot
from ...views.frame import Course, Frame
from ...views.overlays import tint
from ..documents.simulation import Simulation
from .canvas import Canvas
from .label_layer import LOOKS, LabelLayer
from .layers import Layer
from .tool import Tool

_GAP = 8
_TAPE_PIXELS = range(14, 9, -1)
"""The heights of letters to try, until the whole tape fits."""
_SIDE_ROOM = 160
"""Pixels left free on each side of the heading, for the scale bar."""


class SwitchTool:
    """Takes the clicks on switches from whichever tool is in use, as long as it `may_flip`."""

    cursor = Qt.CursorShape.PointingHandCursor

    def __init__(self, layer: LabelLayer, simulation: Simulation, may_flip: Callable[[], bool]):
        self._layer, self._simulation, self._may_flip = layer, simulation, may_flip

    def _switch_at(self, spot: Spot) -> Switch | None:
        hit = self._layer.label_at(spot.pixel) if self._layer.readings else None
        return hit[0] if hit and isinstance(hit[0], Switch) else None

    def at(self, spot: Spot) -> Tool | None:
        """This tool, if there is a switch for it at a spot."""
        return self if self._may_flip() and self._switch_at(spot) else None

    def press(self, spot: Spot) -> None:
        if switch := self._switch_at(spot):
            self._simulation.send(partial(flip, switch=switch))

    def drag(self, spot: Spot) -> None:
        pass

    def release(self, spot: Spot) -> None:
        pass


class ReadoutLayer(Layer):
    """A machine's step and tape, or a circuit's answer, at the top of the canvas at any zoom."""

    def __init__(self, canvas: Canvas, simulation: Simulation):
        super().__init__(canvas.camera)
        self._simulation = simulation
        self.text, self.tape = "", list[Reading]()
        self._arrived = 1.0
        """How far the last change has come on its way to the lamps, from 0 to 1."""
        self.hide()
        canvas.take_layer(self)
        simulation.picture_changed.connect(self._follow_picture)

    def _follow_picture(self) -> None:
        if frame := self._simulation.frame:
            self._read(frame)
            self.setVisible(bool(self.text))
            self.update()

    def _read(self, frame: Frame) -> None:
        shown = frame.readings.items()
        places = {label: reading for label, reading in shown if isinstance(label, TapePlace)}
        # Places are named by number, and pasting one puts it last among the labels.
        self.tape = [places[each] for each in sorted(places, key=lambda p: (len(p.text), p.text))]
        texts = (reading.text for label, reading in shown if isinstance(label, StepCounter | Lamp))
        delay = max((label.delay for label, _ in shown if isinstance(label, Lamp)), default=0)
        left = frame.course.last_edit + delay - frame.pattern.generation
        self.text, self._arrived = " · ".join(texts), 1
        # A circuit is built with its switches off, and with the answer to that at its lamps.
        is_on = any(reading.is_lit for label, reading in shown if isinstance(label, Switch))
        if left > 0 and (is_on or frame.course != Course()):
            self._arrived = 1 - left / delay
            self.text = "The answer is on its way…"
            if frame.speed is None:
                self.text = f"Press Run. The answer takes {left:,} generations to arrive."

    def draw(self, painter: QPainter) -> None:
        palette, look, metrics = self._simulation.palette, LOOKS[TapePlace], painter.fontMetrics()
        room = max(self.camera.width - 2 * _SIDE_ROOM, self.camera.width // 2)
        for pixels in _TAPE_PIXELS:
            place, line = look.size("0", pixels), metrics.height()
            if len(self.tape) * place.width() <= room:
                break
        text = metrics.elidedText(self.text, Qt.TextElideMode.ElideRight, int(room))
        tape = _about_head(self.tape, int(room / place.width()))
        width = max(metrics.horizontalAdvance(text), len(tape) * place.width()) + 2 * _GAP
        height = line + _GAP + bool(tape) * (2 * place.height() + _GAP)
        area = QRectF(round((self.camera.width - width) / 2), _GAP, width, height)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor.fromRgba(tint(palette.ink, 0.3)))
        painter.setBrush(QColor.fromRgba(tint(palette.dead[0], 0.92)))
        painter.drawRoundedRect(area, 4, 4)
        if self._arrived < 1:
            bar = QRectF(area.x(), area.bottom() - 3, self._arrived * width, 3)
            painter.fillRect(bar, QColor.fromRgb(palette.highlight))
        painter.setPen(QColor.fromRgb(palette.ink))
        words = QRectF(area.x(), area.y(), width, line + _GAP)
        painter.drawText(words, Qt.AlignmentFlag.AlignCenter, text)
        for n, reading in enumerate(tape):
            x = area.center().x() + (n - len(tape) / 2) * place.width()
            high = look.size(reading.text, pixels).height()
            plate = QRectF(x, area.bottom() - _GAP - high, place.width(), high)
            look.paint(painter, reading, plate, pixels, palette)


def _about_head(tape: list[Reading], most: int) -> list[Reading]:
    """As much of a tape as fits, with the head in the middle if it must be cut."""
    head = next((n for n, reading in enumerate(tape) if reading.is_lit), 0)
    first = max(0, min(head - most // 2, len(tape) - most))
    before, after = [Reading("←")] * (first > 0), [Reading("→")] * (first + most < len(tape))
    return [*before, *tape[first : first + most], *after]
