"""A slider over the run so far."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSlider, QToolTip, QWidget

from ....core.wording import brief
from ...figures.formats.painting import paint_strokes
from ...figures.plots.graphs import mark_shape
from ...views.frame import Frame, Mark
from ..widgets import Readout, label, plain_tip, row
from .chart import spell_mark
from .legend import Legend

_MOST_NOTCHES = 100_000
_HANDLE = 14
"""The width of the slider's handle, as the style sheet gives it."""


class _Slider(QSlider):
    """The timeline's slider, with marks at edits. A click goes to that place, not by a page."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName("Timeline")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumHeight(26)
        self.span = (0, 0)
        self.marks: Sequence[Mark] = ()
        self.snapped: int | None = None
        """The generation of the mark that was clicked, which may lie between two notches."""

    def x_of(self, generation: int) -> float:
        """The pixel along the slider at which a generation lies."""
        first, last = self.span
        return _HANDLE / 2 + (self.width() - _HANDLE) * (
            (generation - first) / max(last - first, 1)
        )

    def _mark_at(self, point: QPointF) -> Mark | None:
        """The mark of an edit under a point of the widget, if any."""
        if point.y() > self.height() / 2 - 3:
            return None
        return next((m for m in self.marks if abs(self.x_of(m.generation) - point.x()) <= 4), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            mark = self._mark_at(event.position())
            self.snapped = mark.generation if mark else None
            self._move_to(event.position().x())
            self.snapped = None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            self._move_to(event.position().x())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def _move_to(self, x: float) -> None:
        """Put the handle at a pixel, as the user's own move."""
        self.setValue(round((x - _HANDLE / 2) / (self.width() - _HANDLE) * self.maximum()))
        self.triggerAction(QSlider.SliderAction.SliderMove)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        ink = self.palette().placeholderText().color().rgb()
        shapes = (mark_shape(mark, self.x_of(mark.generation), 4, ink) for mark in self.marks)
        with QPainter(self) as painter:
            paint_strokes(painter, shapes)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            mark = self._mark_at(QPointF(event.pos()))
            tip = "Click or drag to go to any generation of the run so far"
            if mark is not None:
                tip = f"Generation {brief(mark.generation)}: {spell_mark(mark)}"
            QToolTip.showText(event.globalPos(), plain_tip(tip), self)
            return True
        return super().event(event)


class TimelineBar(QWidget):
    """The strip under the canvas: a slider over the run's generations, and the legend."""

    generation_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.slider, self.legend = _Slider(), Legend()
        self._first, self._last = label(role="note"), Readout("note", "000,000")
        self.setLayout(layout := row(self._first, self.slider, self._last, self.legend))
        layout.setContentsMargins(10, 0, 0, 0)
        self._wanted: int | None = None
        self._is_answered = True
        self.slider.actionTriggered.connect(self._choose)

    def forget_request(self) -> None:
        """Drop any waiting move, so that a drag on one document cannot move the next one shown."""
        self._wanted, self._is_answered = None, True

    def show_frame(self, frame: Frame, is_up_to_date: bool) -> None:
        """Show a frame's span, marks and generation, or send the move that was waiting for it."""
        slider = self.slider
        self._is_answered |= is_up_to_date or frame.goal is not None
        if self._wanted is not None:
            self._ask()
        elif self._is_answered and not slider.isSliderDown():
            first, last = slider.span = frame.span
            notches = min(last - first, _MOST_NOTCHES)
            slider.marks = frame.marks
            slider.setMaximum(notches)
            slider.setPageStep(max(1, notches // 10))
            slider.setValue((frame.pattern.generation - first) * notches // max(last - first, 1))
            slider.setEnabled(notches > 0)
            slider.update()
            self._first.setText(brief(first))
            self._last.setText(brief(last))

    def _choose(self) -> None:
        """Ask for the generation to which the slider was moved."""
        slider, (first, last) = self.slider, self.slider.span
        self._wanted = first + (last - first) * slider.sliderPosition() // max(slider.maximum(), 1)
        if slider.snapped is not None:
            self._wanted = slider.snapped
        self._ask()

    def _ask(self) -> None:
        """Emit the wanted generation once the last was answered, so a drag builds no backlog."""
        if self._is_answered:
            wanted, self._wanted, self._is_answered = self._wanted, None, False
            self.generation_chosen.emit(wanted)
