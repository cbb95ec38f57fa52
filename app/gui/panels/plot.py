"""Populations by generation, as lines."""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFontMetrics, QMouseEvent, QPainter, QPen

from ....core.wording import brief
from ...views.frame import Mark
from .chart import Chart, ChartInks, round_ticks
from .marks import draw_mark, spell_mark

_Align = Qt.AlignmentFlag
_NEAR_PIXELS = 5
_TICK_DIGITS = 9


class Series(NamedTuple):
    xs: Sequence[int]
    """In rising order."""
    ys: Sequence[int]
    name: str = ""
    colour: int = 0
    """An index into the theme's colours."""


class _Axes(NamedTuple):
    area: QRectF
    first: int
    last: int
    top: int

    def x(self, generation: int) -> float:
        share = (generation - self.first) / max(self.last - self.first, 1)
        return self.area.left() + self.area.width() * share

    def y(self, population: int) -> float:
        return self.area.bottom() - self.area.height() * population / self.top

    def generation_at(self, x: float) -> int:
        share = min(max((x - self.area.left()) / self.area.width(), 0), 1)
        return self.first + round((self.last - self.first) * Fraction(share))


def _widest_tick(metrics: QFontMetrics, last: int) -> int:
    ticks = last, min(last, 10**_TICK_DIGITS - 1)
    return max(metrics.horizontalAdvance(brief(tick, _TICK_DIGITS)) for tick in ticks)


class PopulationChart(Chart):
    """Pointing at it reads off the values, and a click goes to that generation."""

    generation_chosen = Signal(object)

    def __init__(self, title: str):
        super().__init__(title)
        self.setMinimumHeight(90)
        self.series: list[Series] = []
        self._marks: Sequence[Mark] = ()
        self._present: int | None = None
        self._pointer: float | None = None

    def show_series(self, series: list[Series], marks: Sequence[Mark], present: int | None) -> None:
        self.series = [each for each in series if len(each.xs)]
        self._marks, self._present = marks, present
        self.update()

    def _axes(self, page: QRectF, metrics: QFontMetrics) -> _Axes:
        first = min((each.xs[0] for each in self.series), default=0)
        last = max((each.xs[-1] for each in self.series), default=0)
        top = max([1, *(max(each.ys) for each in self.series)])
        left = _widest_tick(metrics, top) + 16
        right = _widest_tick(metrics, last) / 2 + 6
        line = metrics.height()
        return _Axes(page.adjusted(left, line + 12, -right, -line - 6), first, last, top)

    @property
    def _screen_axes(self) -> _Axes:
        return self._axes(QRectF(self.rect()), self.fontMetrics())

    def _generation_under(self, x: float) -> int:
        """A mark nearby is easier to hit than its one generation."""
        axes = self._screen_axes
        if abs(axes.x(exact := axes.generation_at(x)) - axes.x(exact + 1)) >= _NEAR_PIXELS:
            return exact
        near = (
            mark.generation
            for mark in self._marks
            if abs(axes.x(mark.generation) - x) < _NEAR_PIXELS
        )
        return next(near, exact)

    def readout(self) -> str:
        """The values at the sample that is nearest to the pointer."""
        if self._pointer is None or not self.series:
            return ""
        wanted = self._generation_under(self._pointer)
        samples = []
        for each in self.series:
            after = bisect_left(each.xs, wanted)
            around = range(max(after - 1, 0), min(after + 1, len(each.xs)))
            samples.append(min((abs(each.xs[n] - wanted), each.xs[n], each.ys[n]) for n in around))
        values = " and ".join(brief(population) for *_, population in samples)
        marks = [f"; {spell_mark(mark)}" for mark in self._marks if mark.generation == wanted]
        return f"Generation {brief(samples[0][1])}: population {values}{''.join(marks)}"

    def draw(self, painter: QPainter, page: QRectF, inks: ChartInks) -> None:
        metrics = painter.fontMetrics()
        axes = self._axes(page, metrics)
        area = axes.area
        painter.setPen(inks.text)
        heading = self.readout() or self.title
        if inks.is_print:
            key = " (a triangle marks an edit, and a diamond a change of rule)"
            heading = self.title + key if self._marks else self.title
        painter.drawText(QPointF(area.left(), page.top() + metrics.ascent() + 2), heading)
        self._draw_ticks(painter, axes, inks)
        if not self.series:
            return
        if inks.is_print:
            self._draw_names(painter, page, inks)
        else:
            pointed = None if self._pointer is None else self._generation_under(self._pointer)
            for generation, style in (
                (self._present, Qt.PenStyle.SolidLine),
                (pointed, Qt.PenStyle.DotLine),
            ):
                if generation is not None and axes.first <= generation <= axes.last:
                    painter.setPen(QPen(inks.text, 0, style))
                    x = axes.x(generation)
                    painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for each in self.series:
            # On a screen, a wider pen than a hairline is far slower.
            painter.setPen(QPen(inks.series[each.colour], 1.2 if inks.is_print else 0))
            painter.drawPolyline(list(map(QPointF, map(axes.x, each.xs), map(axes.y, each.ys))))
        for mark in self._marks:
            if axes.first <= mark.generation <= axes.last:
                draw_mark(
                    painter, QPointF(axes.x(mark.generation), area.top() - 4), mark, inks.text
                )

    def _draw_ticks(self, painter: QPainter, axes: _Axes, inks: ChartInks) -> None:
        metrics, area = painter.fontMetrics(), axes.area
        line, room = metrics.height(), _widest_tick(metrics, axes.last) + 40
        for population in round_ticks(0, axes.top, int(area.height() / line / 1.3) + 1):
            y = axes.y(population)
            painter.setPen(inks.grid)
            painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
            painter.setPen(inks.text)
            painter.drawText(
                QRectF(0, y - line / 2, area.left() - 6, line),
                _Align.AlignRight,
                brief(population, _TICK_DIGITS),
            )
        for generation in round_ticks(axes.first, axes.last, int(area.width() / room)):
            x = axes.x(generation)
            painter.drawLine(QPointF(x, area.bottom()), QPointF(x, area.bottom() + 3))
            below = QRectF(x - room / 2, area.bottom() + 4, room, line)
            painter.drawText(below, _Align.AlignHCenter, brief(generation, _TICK_DIGITS))

    def _draw_names(self, painter: QPainter, page: QRectF, inks: ChartInks) -> None:
        """On the screen, the headings of the sides do this."""
        metrics = painter.fontMetrics()
        named = [each for each in self.series if each.name]
        for row, each in enumerate(named, 2):
            left, y = page.left() + 80, page.top() + (row + 0.5) * metrics.height()
            painter.fillRect(QRectF(left, y - 6, 18, 3), inks.series[each.colour])
            painter.drawText(QPointF(left + 24, y), each.name)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position().x()
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.series:
            self.generation_chosen.emit(self._generation_under(event.position().x()))
