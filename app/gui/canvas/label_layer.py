"""Drawing labels on the canvas, and finding the one under the pointer."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from ....core.instruments import Instrument, Lamp, Reading, StepCounter, Switch, TapePlace
from ....core.labels import Label, Labels, label_cells
from ....tilings.rigid import AnyMotion
from ...views.camera import Part, Point, Shapes
from ...views.colours.palette import Palette
from ...views.overlays import tint
from ...views.plane.label_boxes import LINE_HEIGHT, PADDING
from ...views.table import handling_of
from ..documents.simulation import Simulation
from .canvas import Canvas
from .layers import Layer

_SMALLEST_PIXELS, _LARGEST_PIXELS = 8, 96
"""Smaller letters are hidden. Larger ones stop growing, so that the cells under them show."""
_DOT = QSizeF(9, 9)


class TextLook:
    """How a plain label is drawn: its text on a plate, which sets it off from any cells."""

    least_pixels, most_pixels = 0, _LARGEST_PIXELS
    """The limits on the height of its letters. One with a least is legible at any zoom."""
    makes_room = False
    """Whether it moves aside rather than overlap another that does."""

    def size(self, text: str, pixels: int) -> QSizeF:
        """The room that it takes, when its letters are so many pixels high."""
        return _plate_size(text, pixels)

    def paint(
        self, painter: QPainter, shown: Reading, plate: QRectF, pixels: int, palette: Palette
    ) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor.fromRgba(tint(palette.dead[0], 0.85)))
        painter.drawRoundedRect(plate, pixels / 4, pixels / 4)
        _write(painter, shown.text, plate, pixels, palette.ink)


class CounterLook(TextLook):
    """A step counter. It has no letters, since the heading on the canvas shows its reading."""

    most_pixels = 0


class TapeLook(TextLook):
    """A place of a tape, as a box. The head's box is filled, and has its state on top."""

    least_pixels, most_pixels = 0, 20

    def size(self, text: str, pixels: int) -> QSizeF:
        size = super().size(text, pixels)
        return size.expandedTo(QSizeF(round(LINE_HEIGHT * pixels), 0))

    def paint(
        self, painter: QPainter, shown: Reading, plate: QRectF, pixels: int, palette: Palette
    ) -> None:
        painter.setPen(QColor.fromRgba(tint(palette.ink, 0.5)))
        painter.setBrush(QColor.fromRgb(palette.highlight if shown.is_lit else palette.dead[0]))
        painter.drawRect(plate)
        _write(painter, shown.text, plate, pixels, palette.dead[0] if shown.is_lit else palette.ink)


class LampLook(TextLook):
    """A bulb beside its reading."""

    least_pixels, most_pixels, makes_room = 14, 16, True
    length = 1.0
    """The bulb's length, in multiples of the letters' height."""

    def size(self, text: str, pixels: int) -> QSizeF:
        return super().size(text, pixels) + QSizeF(self.length + 0.4, 0.4) * pixels

    def paint(
        self, painter: QPainter, shown: Reading, plate: QRectF, pixels: int, palette: Palette
    ) -> None:
        painter.setPen(QColor.fromRgba(tint(palette.ink, 0.5)))
        painter.setBrush(QColor.fromRgb(palette.dead[0]))
        painter.drawRoundedRect(plate, pixels / 3, pixels / 3)
        left, top = plate.x() + 0.35 * pixels, plate.center().y() - pixels / 2
        bulb = QRectF(left, top, self.length * pixels, pixels)
        words = plate.adjusted(bulb.right() - plate.x(), 0.2 * pixels, 0, 0)
        _write(painter, shown.text, words, pixels, palette.ink)
        painter.setBrush(QColor.fromRgb(palette.highlight if shown.is_lit else palette.dead[0]))
        painter.drawRoundedRect(bulb, pixels / 2, pixels / 2)
        if self.length > 1:  # a switch's knob
            x = bulb.right() - pixels / 2 if shown.is_lit else left + pixels / 2
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor.fromRgb(palette.dead[0] if shown.is_lit else palette.ink))
            painter.drawEllipse(QPointF(x, bulb.center().y()), pixels / 3, pixels / 3)


class SwitchLook(LampLook):
    length = 1.9


LOOKS: dict[type[Label], TextLook] = {
    Label: TextLook(),
    Lamp: LampLook(),
    Switch: SwitchLook(),
    TapePlace: TapeLook(),
    StepCounter: CounterLook(),
}
"""The look of each class of label."""


def _write(painter: QPainter, text: str, plate: QRectF, pixels: int, colour: int) -> None:
    painter.setPen(QColor.fromRgb(colour))
    painter.setFont(_font(pixels))
    height, flags = LINE_HEIGHT * pixels, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
    for n, line in enumerate(text.split("\n")):
        painter.drawText(
            QRectF(plate.x(), plate.y() + n * height, plate.width(), height), flags, line
        )


def _make_room(plate: QRectF, taken: list[QRectF], view: QRectF) -> None:
    """Move a plate into the view, and then towards its middle until it overlaps none taken."""
    plate.moveLeft(max(min(plate.x(), view.width() - plate.width()), 0))
    first, down = QRectF(plate), plate.center().y() < view.center().y()
    while other := next((each for each in taken if each.intersects(plate)), None):
        plate.moveTop(other.bottom() + 2 if down else other.top() - 2 - plate.height())
    taken.append(plate.united(first))  # so that those which follow it keep their order


@lru_cache(_LARGEST_PIXELS)
def _font(pixels: int) -> QFont:
    font = QFont()
    font.setPixelSize(pixels)
    return font


@lru_cache(10_000)
def _plate_size(text: str, pixels: int) -> QSizeF:
    lines = text.split("\n")
    width = max(map(QFontMetricsF(_font(pixels)).horizontalAdvance, lines))
    return QSizeF(width + PADDING * pixels, len(lines) * LINE_HEIGHT * pixels)


class LabelLayer(Layer):
    """A layer of labels. Qt keeps its picture, so a run under a still camera redraws none."""

    def __init__(self, canvas: Canvas, simulation: Simulation, is_outlined: bool = False):
        super().__init__(canvas.camera)
        self._view, self._simulation = canvas.view, simulation
        self.labels: Labels = ()
        self.readings: Mapping[Any, Reading] = {}
        """What each instrument among them shows."""
        self._centres: Shapes = np.zeros(0)
        self.held: Labels = ()
        """Those that the user has picked up, and that are therefore not drawn here."""
        self.is_outlined = is_outlined
        """Whether each has a rim, and one that is too small to read is a dot."""
        self.setCacheMode(Layer.CacheMode.DeviceCoordinateCache)
        self.hide()
        canvas.take_layer(self)

    def set_labels(self, labels: Labels, motion: AnyMotion = None) -> None:
        """Show these labels: on their cells, or where a placement's motion takes them."""
        self.labels = labels
        if labels:
            centres = self._view.centres(label_cells(self._view.space, labels))
            self._centres = handling_of(self._view).carried(centres, motion) if motion else centres
        self.setVisible(bool(labels))
        self.update()

    def show_readings(self, readings: Mapping[Instrument, Reading]) -> None:
        if readings != self.readings:
            self.readings = readings
            self.update()

    def _shown(self, label: Label) -> Reading:
        return (self.readings and self.readings.get(label)) or Reading(label.text)

    def plates(self) -> Iterator[tuple[Label, QRectF, int]]:
        """Each label in view, with its rectangle and its letters' height, which is 0 for a dot."""
        for part in self.camera.parts if self.labels else ():
            yield from self._plates_in(part)

    def _plates_in(self, part: Part) -> Iterator[tuple[Label, QRectF, int]]:
        view, middles = QRectF(*part.area), part.to_pixels(self._centres).mean(axis=1)
        tiles = self._view.tile_pixels(self.camera) * self.camera.scales_at(middles)
        inside = middles - part.area[:2]
        beyond = np.maximum(-inside, inside - part.area[2:]).max(axis=1)
        held, taken = set(self.held), list[QRectF]()
        rows = np.column_stack([middles, beyond, tiles]).tolist()
        for label, (x, y, gap, tile) in zip(self.labels, rows, strict=True):
            look, text = LOOKS[type(label)], self._shown(label).text
            pixels = round(min(max(label.size * tile, look.least_pixels), look.most_pixels))
            pixels *= pixels >= _SMALLEST_PIXELS
            if gap <= pixels * (len(text) + 1) and (pixels or self.is_outlined):
                plate = QRectF(QPointF(), look.size(text, pixels) if pixels else _DOT)
                plate.moveCenter(QPointF(x, y))
                if plate.intersects(view) and not (held and label in held):
                    if look.makes_room:
                        _make_room(plate, taken, view)
                    yield label, plate, pixels

    def label_at(self, pixel: Point) -> tuple[Label, QRectF] | None:
        """The topmost label at a pixel, and its rectangle."""
        hits = [(label, plate) for label, plate, _ in self.plates() if plate.contains(*pixel)]
        return hits[-1] if hits else None

    def draw(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        palette = self._simulation.palette
        rim = QColor.fromRgb(palette.highlight)
        plates = list(self.plates())
        for label, plate, _ in plates:  # one that has moved aside points to its place
            if LOOKS[type(label)].makes_room:
                centres = self._centres[self.labels.index(label)]
                painter.setPen(QColor.fromRgba(tint(palette.ink, 0.6)))
                painter.drawLine(plate.center(), QPointF(*self.camera.to_pixels(centres).mean(0)))
        for label, plate, pixels in plates:
            if pixels:
                LOOKS[type(label)].paint(painter, self._shown(label), plate, pixels, palette)
            if self.is_outlined:
                painter.setPen(rim)
                painter.setBrush(Qt.BrushStyle.NoBrush if pixels else rim)
                painter.drawRoundedRect(plate, pixels / 4 or 4, pixels / 4 or 4)
