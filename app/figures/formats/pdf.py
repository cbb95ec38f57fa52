"""PDF: pages of vectors, with their font embedded. A pixel is a point."""

from collections.abc import Callable

from PySide6.QtCore import QBuffer, QMarginsF, QSize
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from ....core.progress import Progress, part_of
from ..figure import Figure
from .painting import paint, start_qt


def draw(figure: Figure, progress: Progress) -> bytes:
    def paint_pages(painter: QPainter, new_page: Callable[[], object]) -> None:
        count = len(figure.pages)
        for n, page in enumerate(figure.pages):
            if n:
                new_page()
            paint(painter, figure.inks, page, part_of(progress, n / count, (n + 1) / count))

    return pdf_of(figure.title, figure.width, figure.height, paint_pages)


def pdf_of(
    title: str,
    width: int,
    height: int,
    paint_pages: Callable[[QPainter, Callable[[], object]], None],
) -> bytes:
    """`paint_pages` gets a painter, and a function that begins another page."""
    start_qt()
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Tessellife")
    writer.setResolution(72)
    writer.setPageSize(QPageSize(QSize(width, height), "", QPageSize.SizeMatchPolicy.ExactMatch))
    writer.setPageMargins(QMarginsF(0, 0, 0, 0))
    with QPainter(writer) as painter:
        paint_pages(painter, writer.newPage)
    return bytes(buffer.data().data())
