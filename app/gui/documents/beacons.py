"""Showing a view's markers for the cells that are out of sight, and going to them on a click."""

import math
import time
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen, QPolygonF, QTransform

from ...views.camera import Camera, Spot
from ...views.overlays import Beacon, tint
from ...views.view import Extent
from ..canvas.banner import Banner
from ..canvas.canvas import Canvas
from ..canvas.layers import Layer
from ..canvas.tool import Tool
from ..double_clicks import note_change_under_pointer
from ..jobs import Job
from .simulation import Simulation

_ARROW, _PADDING = 20, 5
"""In pixels: the room for the arrow beside the words, and round both."""
_ARROW_SHAPE = QPolygonF([QPointF(8, 0), QPointF(-6, 6), QPointF(-3, 0), QPointF(-6, -6)])
_REST = 9
"""The wait before the markers are found again, as a multiple of the time that they took."""


class BeaconLayer(Layer):
    """Draws each marker as a plate with an arrow and its words, at the edge of the picture."""

    beacons: Sequence[Beacon] = ()

    def __init__(self, canvas: Canvas, simulation: Simulation, banner: Banner):
        super().__init__(canvas.camera)
        self._canvas, self._banner = canvas, banner
        self._simulation, self._font = simulation, canvas.font()
        self._font.setPointSizeF(0.85 * self._font.pointSizeF())
        self.setZValue(1)
        canvas.take_layer(self)

    def plates(self) -> Iterator[tuple[Beacon, QRectF]]:
        """Each beacon with its rectangle, but for those that an earlier one would cover."""
        metrics, taken = QFontMetricsF(self._font), list[QRectF]()
        corner = self._canvas.mapFromGlobal(self._banner.mapToGlobal(QPoint()))
        covered = QRectF(corner, self._banner.size())
        for beacon in self.beacons:
            width = max(map(metrics.horizontalAdvance, beacon.lines)) + _ARROW + 2 * _PADDING
            height = len(beacon.lines) * metrics.height() + _PADDING
            (x, y), right, down = beacon.pixel, math.cos(beacon.bearing), math.sin(beacon.bearing)
            out = (abs(right) * width + abs(down) * height) / 2 + _PADDING
            left = min(max(x + out * right - width / 2, 2), self.camera.width - width - 2)
            top = min(max(y + out * down - height / 2, 2), self.camera.height - height - 2)
            plate = QRectF(left, top, width, height)
            if self._banner.isVisible() and plate.intersects(covered):
                plate.moveBottom(covered.top() - _PADDING)
            if not any(each.contains(plate.center()) for each in taken):
                taken.append(plate)
                yield beacon, plate

    def draw(self, painter: QPainter) -> None:
        palette = self._simulation.palette
        live, ink = QColor.fromRgb(palette.live[0]), QColor.fromRgba(tint(palette.ink, 0.85))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self._font)
        for beacon, plate in self.plates():
            painter.setPen(QPen(live, 1))
            painter.setBrush(QColor.fromRgba(tint(palette.dead[0], 0.92)))
            painter.drawRoundedRect(plate, 7, 7)
            painter.setBrush(live)
            turn = QTransform.fromTranslate(plate.left() + _ARROW / 2 + 3, plate.center().y())
            painter.drawPolygon(turn.rotateRadians(beacon.bearing).map(_ARROW_SHAPE))
            painter.setPen(ink)
            words = plate.adjusted(_ARROW + _PADDING, 0, 0, 0)
            painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, "\n".join(beacon.lines))


class Beacons(QObject):
    """Finds the markers on a thread, and takes a click on one, whichever tool is chosen."""

    cursor = Qt.CursorShape.PointingHandCursor
    arrived = Signal()
    """The picture now shows the place that a click on a marker asked for."""

    def __init__(self, canvas: Canvas, simulation: Simulation, banner: Banner):
        super().__init__(canvas)
        self._canvas, self._simulation = canvas, simulation
        self.layer = BeaconLayer(canvas, simulation, banner)
        self._other_tool_at, canvas.tool_at = canvas.tool_at, self._tool_at
        self._is_busy = self._is_due = False
        self._goal: Camera | None = None
        self._rest = QTimer(self, singleShot=True)
        self._rest.timeout.connect(self._end_rest)
        if canvas.view.has_beacons:
            simulation.picture_changed.connect(self._work_out)
            simulation.picture_changed.connect(self._notice_arrival)
            banner.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide, QEvent.Type.Move):
            self._canvas.viewport().update()  # the plates make way for the banner
        return False

    def _work_out(self) -> None:
        """Find the markers for the newest picture, now or as soon as the last ones are done."""
        self._is_due = self._is_busy
        if self._is_busy or (frame := self._simulation.frame) is None:
            return
        view = self._canvas.view

        def find(progress: object) -> tuple[list[Beacon], float]:
            started = time.thread_time()
            return view.beacons(frame), time.thread_time() - started

        self._is_busy = True
        job = Job(find).start(self, self._show)
        job.failed.connect(lambda _: self._rest.start(0))  # the next picture may do better

    def _show(self, found: tuple[list[Beacon], float]) -> None:
        beacons, seconds = found
        if beacons or self.layer.beacons:
            self.layer.beacons = beacons
            self.layer.update()
        self._rest.start(round(1000 * _REST * seconds))

    def _end_rest(self) -> None:
        self._is_busy = False
        if self._is_due:
            self._work_out()

    def _at(self, spot: Spot) -> Beacon | None:
        hits = (each for each, plate in self.layer.plates() if plate.contains(*spot.pixel))
        return next(hits, None)

    def _tool_at(self, spot: Spot) -> Tool | None:
        return self if self._at(spot) else self._other_tool_at(spot)

    def press(self, spot: Spot) -> None:
        if beacon := self._at(spot):
            canvas, setup = self._canvas, self._simulation.setup
            note_change_under_pointer()  # the second half of a double click must not draw
            canvas.set_following(False)
            self._simulation.ask(
                lambda _: canvas.view.extent(setup.undescribed().with_cells(beacon.cells)),
                self._go_to,
            )

    def _go_to(self, extent: Extent | None) -> None:
        self._canvas.show_extent(extent)
        self._goal = self._canvas.camera

    def _notice_arrival(self) -> None:
        """Signal `arrived` once a picture shows the clicked place.

        Any sooner, Follow would take over the camera of an older picture, and jump back.
        """
        if (frame := self._simulation.frame) and frame.camera == self._goal:
            self._goal = None
            self.arrived.emit()

    def drag(self, spot: Spot) -> None:
        pass

    def release(self, spot: Spot) -> None:
        pass
