"""Counts by value, as bars."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QMouseEvent, QPainter
from PySide6.QtWidgets import QToolTip

from .chart import Chart, ChartInks, round_ticks


class BarPlot(Chart):
    """Pointing at a bar tells its count."""

    def __init__(self, title: str, unit: str):
        super().__init__(title)
        self.setMinimumSize(200, 110)
        self._unit = unit
        self.bars: Sequence[tuple[str, int]] = ()

    def show_bars(self, bars: Sequence[tuple[str, int]]) -> None:
        self.bars = bars
        self.update()

    @property
    def _top(self) -> int:
        return max([1, *(count for _, count in self.bars)])

    def _area(self, page: QRectF, metrics: QFontMetrics) -> QRectF:
        line, margin = metrics.height(), metrics.horizontalAdvance(f"{self._top:,}") + 10
        return page.adjusted(margin, line / 2 + 4, -20, -line - 4)

    def draw(self, painter: QPainter, page: QRectF, inks: ChartInks) -> None:
        metrics, align, top = painter.fontMetrics(), Qt.AlignmentFlag, self._top
        line = metrics.height()
        painter.setPen(inks.text)
        if inks.is_print:  # the window has a heading above it
            painter.drawText(page, align.AlignHCenter, f"{self.title}: number of {self._unit}")
            page = page.adjusted(0, line, 0, 0)
        area = self._area(page, metrics)
        if not self.bars:
            painter.drawText(area, align.AlignCenter, "Nothing to plot")
            return
        for count in round_ticks(0, top, int(area.height() / line / 1.5) + 1):
            y = area.bottom() - area.height() * count / top
            painter.setPen(inks.grid)
            painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
            painter.setPen(inks.text)
            painter.drawText(
                QRectF(0, y - line / 2, area.left() - 6, line), align.AlignRight, f"{count:,}"
            )
        pitch = area.width() / len(self.bars)
        room = max(metrics.horizontalAdvance(name) for name, _ in self.bars) + 10
        stride, width = int(room // pitch) + 1, min(0.85 * pitch, 60)
        for n, (name, count) in enumerate(self.bars):
            middle = area.left() + (n + 0.5) * pitch
            height = max(area.height() * count / top, count > 0)  # a rare value still shows
            bar = QRectF(middle - width / 2, area.bottom() - height, width, height)
            painter.fillRect(bar, inks.series[0])
            last = len(self.bars) - 1
            if n == last or (n % stride == 0 and n + stride <= last):
                below = QRectF(middle - room / 2, area.bottom() + 3, room, line)
                painter.drawText(below, align.AlignHCenter, name)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        area = self._area(QRectF(self.rect()), self.fontMetrics())
        n = int((event.position().x() - area.left()) * len(self.bars) // area.width())
        if 0 <= n < len(self.bars):
            name, count = self.bars[n]
            QToolTip.showText(event.globalPosition().toPoint(), f"{name}: {count:,} {self._unit}")
