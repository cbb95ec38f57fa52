"""PDF: pages of vectors, with their font embedded. A pixel is a point."""

from PySide6.QtCore import QBuffer, QMarginsF, QSize
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from ....core.progress import Progress, part_of
from ..figure import Figure
from .painting import paint, start_qt


def draw(figure: Figure, progress: Progress) -> bytes:
    """The figure as the bytes of a PDF."""
    start_qt()
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(figure.title)
    writer.setCreator("Tessellife")
    writer.setResolution(72)
    size, count = QSize(figure.width, figure.height), len(figure.pages)
    writer.setPageSize(QPageSize(size, "", QPageSize.SizeMatchPolicy.ExactMatch))
    writer.setPageMargins(QMarginsF(0, 0, 0, 0))
    with QPainter(writer) as painter:
        for n, page in enumerate(figure.pages):
            if n:
                writer.newPage()
            paint(painter, figure.inks, page, part_of(progress, n / count, (n + 1) / count))
    return bytes(buffer.data().data())
