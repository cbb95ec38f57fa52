"""PNG, drawn at the size asked for rather than scaled to it."""

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImageWriter

from ....core.progress import Progress, part_of
from ..figure import Figure
from ..options import FigureError
from .painting import picture


def draw(figure: Figure, progress: Progress) -> bytes:
    """The figure as the bytes of a PNG."""
    image = picture(figure, figure.pages[0], part_of(progress, 0, 0.8))
    if figure.title:
        image.setText("Title", figure.title)
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"png")
    if not writer.write(image):
        raise FigureError(f"the PNG could not be made: {writer.errorString()}")
    return bytes(buffer.data().data())
