"""What plots share: colours, round ticks, and drawing themselves into SVG and PDF."""

from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFont,
    QPageSize,
    QPaintDevice,
    QPainter,
    QPaintEvent,
    QPdfWriter,
)
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from ....core import TessellifeError
from ....patterns.storage.atomic import write_atomically
from ..dialogs import choose_file_to_write, message_box
from ..theme import Theme

DRAWING_FORMATS = {"SVG drawing": ".svg", "PDF drawing": ".pdf"}
_PAGE = QSize(720, 340)
_FONT_PIXELS = 13


class ChartInks(NamedTuple):
    text: QColor
    grid: QColor
    series: list[QColor]
    is_print: bool

    @classmethod
    def of(cls, theme: Theme, is_print: bool = False) -> "ChartInks":
        text = QColor(theme.colour("text" if is_print else "muted"))
        series = [QColor.fromRgb(colour) for colour in theme.palette.live]
        return cls(text, QColor(theme.colour("border")), series, is_print)


class Chart(QWidget):
    """Its context menu exports it."""

    def __init__(self, title: str):
        super().__init__()
        self.title = title
        self.setAccessibleName(title)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def draw(self, painter: QPainter, page: QRectF, inks: ChartInks) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        application = QApplication.instance()
        theme = Theme.named(application.property("theme") if application else "")
        with QPainter(self) as painter:
            self.draw(painter, QRectF(self.rect()), ChartInks.of(theme))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Export as SVG or PDF…", self._choose_file)
        menu.popup(event.globalPos())

    def _choose_file(self) -> None:
        start = Path.cwd() / "-".join(self.title.lower().split())
        if path := choose_file_to_write(self, "Export Plot", start, DRAWING_FORMATS):
            self.export(path)

    def export(self, path: Path) -> None:
        """On white paper, whatever the window's theme."""
        try:
            write_atomically(path, self._drawing(path.suffix.lower()))
        except TessellifeError as error:
            message_box(self, "The plot was not written.", str(error))

    def _drawing(self, suffix: str) -> bytes:
        file, page = QBuffer(), QRect(0, 0, _PAGE.width(), _PAGE.height())
        file.open(QBuffer.OpenModeFlag.WriteOnly)
        device: QPaintDevice
        if suffix == ".svg":
            device = svg = QSvgGenerator()
            svg.setOutputDevice(file)
            svg.setSize(_PAGE)
            svg.setViewBox(page)
            svg.setTitle(self.title)
            svg.setDescription("")
            svg.setResolution(96)
        elif suffix == ".pdf":
            device = pdf = QPdfWriter(file)
            pdf.setResolution(72)
            pdf.setPageSize(
                QPageSize(
                    QSizeF(_PAGE), QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch
                )
            )
            pdf.setPageMargins(QMarginsF())
            pdf.setTitle(self.title)
        else:
            raise TessellifeError("a plot's name must end in .svg or .pdf")
        with QPainter(device) as painter:
            font = QFont(self.font())
            font.setPixelSize(_FONT_PIXELS)
            painter.setFont(font)
            painter.fillRect(page, Qt.GlobalColor.white)
            self.draw(
                painter, QRectF(page).adjusted(8, 8, -8, -8), ChartInks.of(Theme("light"), True)
            )
        return bytes(file.data().data())


def round_ticks(first: int, last: int, most: int) -> range:
    """At most so many multiples of 1, 2 or 5 times a power of ten."""
    power = 1
    while True:
        for step in (power, 2 * power, 5 * power):
            if (last - first) // step < max(most, 2):
                return range(-(-first // step) * step, last + 1, step)
        power *= 10
