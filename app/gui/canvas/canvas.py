"""The canvas: it shows pictures, pans and zooms, and hands the pointer to a tool."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Protocol

import shapely
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QGuiApplication,
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView

from ....tilings.arrays import Box, box_around
from ...views.plane.viewport import Point, Viewport
from ...views.table import plane_view_of
from ..documents.simulation import Simulation
from ..double_clicks import is_stray_click, note_change_under_pointer
from .layers import Layer, PictureLayer, ShapeLayer, tint
from .scale_bar import ScaleBar
from .seams import seam_shapes

_CLICK_PIXELS = 4
_NOTCH = 120
"""One click of a mouse wheel, in Qt's eighths of a degree."""
ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class Tool(Protocol):
    """What the left button does. Points are in the plane."""

    cursor: Qt.CursorShape

    def press(self, point: Point) -> None: ...

    def drag(self, point: Point) -> None: ...

    def release(self, point: Point) -> None: ...


class Canvas(QGraphicsView):
    pointer_moved = Signal(object)
    """The point under the pointer, or None once it has left."""
    view_changed = Signal()
    follow_changed = Signal(bool)
    arrow_pressed = Signal(int, int)
    menu_requested = Signal(QPoint)
    used = Signal()
    """A button was pressed on it."""

    def __init__(self, simulation: Simulation):
        super().__init__()
        self._simulation = simulation
        self.presentation = plane_view_of(simulation.setup.tiling)
        self.view = Viewport()
        self._tool: Tool | None = None
        self._pressed_tool: Tool | None = None
        self._last_tool: Tool | None = None
        self._pan_from: QPointF | None = None
        self._pressed_at: QPointF | None = None
        """Until the pointer leaves that spot, a right click is not yet a drag."""
        self._pointer: Point | None = None
        self.has_size = False
        self._first_view: Callable[[], None] = partial(self.show_box, None)
        """A hidden canvas has no size to fit anything to, so this waits until it is shown."""
        self._keeps_view: Callable[[Box], bool] = lambda extent: False
        self._scene = QGraphicsScene(self)
        self._scene.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self._picture = PictureLayer()
        self.scale_bar = ScaleBar(simulation.setup.tiling)
        self._layers: list[Layer] = [self._picture, self.scale_bar]
        for layer in self._layers:
            self._scene.addItem(layer)
        self._seams = self.add_layer()
        self.setScene(self._scene)
        self.setAccessibleName("Canvas")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.viewport().setAutoFillBackground(False)  # the picture covers every pixel
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self.setAcceptDrops(False)  # so that they reach the window
        self.setMinimumSize(160, 120)
        simulation.picture_changed.connect(self._show_picture)
        simulation.opened.connect(self._show_pattern)
        self._show_picture()

    def add_layer(self) -> ShapeLayer:
        """A new layer, above the others."""
        layer = ShapeLayer()
        layer.set_viewport(self.view)
        self._layers.append(layer)
        self._scene.addItem(layer)
        return layer

    def set_tool(self, tool: Tool | None) -> None:
        """With no tool, the left button pans."""
        self._tool = tool
        self._show_cursor()

    @property
    def pointer(self) -> Point | None:
        return self._pointer and self.view.to_plane(*self._pointer)

    def set_view(self, view: Viewport) -> None:
        self.view = view
        for layer in self._layers:
            layer.set_viewport(view)
        self._show_seams()
        self._simulation.watch(viewport=view)
        self.view_changed.emit()
        self.pointer_moved.emit(self.pointer)

    def zoom(self, factor: float, about: Point | None = None) -> None:
        self.set_view(self.view.zoomed(factor, about or self.presentation.anchor(self.view)))

    def pan(self, dx: float, dy: float) -> None:
        self.set_following(False)
        self.set_view(self.view.panned(dx, dy))

    def go_to(self, x: float, y: float) -> None:
        self.set_following(False)
        self.set_view(self.view.centred(x, y))

    def fit(self) -> None:
        self._simulation.ask(lambda document: document.playback.extent(), self.show_box)

    def fit_if_lost(self) -> None:
        """Fit the pattern if the view is so far out that all of it is one dot."""

        def fit(box: Box | None) -> None:
            if box and max(box[2] - box[0], box[3] - box[1]) * self.view.scale < 1:
                self.show_box(box)

        if self.view.scale < 1:
            self._simulation.ask(lambda document: document.playback.extent(), fit)

    def show_box(self, box: Box | None) -> None:
        """With no box, show the bounds, or else the origin."""
        if not self.has_size:
            self._first_view = partial(self.show_box, box)
        setup = self._simulation.setup
        if box is None and setup.bounds is not None:
            box = box_around(setup.bounds.outline(setup.tiling))
        self.set_view(self.presentation.fitted(self.view, box))

    def restore_view(self, x: float, y: float, scale: float, even_if_empty: bool) -> None:
        """In place of fitting the pattern that is loading."""

        def restore() -> None:
            self.set_view(self.view.showing(x, y, scale))

        self._first_view = restore
        self._keeps_view = lambda extent: (
            even_if_empty or shapely.box(*extent).intersects(shapely.box(*self.view.box))
        )
        restore()

    def set_following(self, follow: bool) -> None:
        if follow != self._simulation.view_settings.follow:
            self._simulation.watch(follow=follow)
            self.follow_changed.emit(follow)

    def _show_pattern(self, extent: Box | None) -> None:
        if extent is not None and not self._keeps_view(extent):
            self.show_box(extent)

    def _show_picture(self) -> None:
        picture = self._picture.picture = self._simulation.picture
        self._picture.ground = tint(self._simulation.palette.dead[0])
        self.scale_bar.ground = tint(self._simulation.palette.dead[0], 0.8)
        self.scale_bar.ink = tint(self._simulation.palette.ink, 0.75)
        self._picture.update()
        self._show_seams()
        if picture is not None and self._simulation.view_settings.follow:
            shown = picture.frame.viewport
            if shown != self.view and shown == self.view.showing(shown.x, shown.y, self.view.scale):
                self.set_view(shown)

    def _show_seams(self) -> None:
        setup = self._simulation.setup
        seams = setup.bounds.seams(setup.tiling, self.view.box) if setup.bounds else []
        self._seams.set_shapes(seam_shapes(seams, self.view))

    def _show_cursor(self) -> None:
        shape = self._tool.cursor if self._tool else Qt.CursorShape.OpenHandCursor
        self.viewport().setCursor(
            shape if self._pan_from is None else Qt.CursorShape.ClosedHandCursor
        )

    def _match_widget(self) -> None:
        width, height = self.viewport().width(), self.viewport().height()
        self.setSceneRect(0, 0, width, height)
        view = self.presentation.resized(self.view, width, height)
        self.set_view(replace(view, pixel_ratio=self.devicePixelRatioF()))
        if not self.has_size:
            self.has_size = True
            self._first_view()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._match_widget()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self._match_widget()
        elif event.type() == QEvent.Type.WindowUnblocked:
            note_change_under_pointer()
        return super().event(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.pointer_moved.emit(None)

    def _track(self, event: QMouseEvent) -> Point:
        self._pointer = event.position().x(), event.position().y()
        return self.view.to_plane(*self._pointer)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = self._track(event)
        if is_stray_click(event):
            return
        self.used.emit()
        if self._simulation.is_loading:  # the view is about to move, so nothing can be aimed at
            return
        if event.button() == Qt.MouseButton.LeftButton and self._tool is not None:
            self._pressed_tool = self._last_tool = self._tool
            self._tool.press(point)
        else:
            self._pan_from = self._pressed_at = event.position()
            self._show_cursor()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """If the first click put a paste down, the second must not draw on it."""
        if self._tool is self._last_tool or event.button() != Qt.MouseButton.LeftButton:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = self._track(event)
        if self._pressed_at is not None:
            if (event.position() - self._pressed_at).manhattanLength() < _CLICK_PIXELS:
                return
            self._pressed_at = None
        if self._pan_from is not None:
            moved, self._pan_from = event.position() - self._pan_from, event.position()
            self.pan(moved.x(), moved.y())
            return
        if self._pressed_tool is not None:
            self._pressed_tool.drag(point)
        self.pointer_moved.emit(point)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._pressed_tool is not None:
            tool, self._pressed_tool = self._pressed_tool, None
            tool.release(self._track(event))
        is_click, self._pan_from, self._pressed_at = self._pressed_at is not None, None, None
        self._show_cursor()
        if is_click and event.button() == Qt.MouseButton.RightButton:
            self.menu_requested.emit(event.globalPosition().toPoint())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """The mouse's menu waits for the release instead, since a right drag pans."""
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            self.menu_requested.emit(self.mapToGlobal(self.rect().center()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms. Two fingers on a trackpad pan, and a pinch may arrive as Ctrl+wheel."""
        is_scroll = is_from_trackpad(event, QGuiApplication.platformName())
        if is_scroll and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            moved = event.angleDelta() / 2 if event.pixelDelta().isNull() else event.pixelDelta()
            self.pan(moved.x(), moved.y())
        else:
            self.zoom(
                2 ** (event.angleDelta().y() / 360), (event.position().x(), event.position().y())
            )

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom(1 + event.value(), (event.position().x(), event.position().y()))
            elif event.gestureType() == Qt.NativeGestureType.PanNativeGesture:
                self.pan(event.delta().x(), event.delta().y())
            return True
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if direction := ARROWS.get(Qt.Key(event.key())):
            self.arrow_pressed.emit(*direction)
        else:
            event.ignore()


def is_from_trackpad(event: QWheelEvent, platform: str) -> bool:
    if event.phase() != Qt.ScrollPhase.NoScrollPhase or event.angleDelta().x():
        return True
    # X11 gives a trackpad's scrolling no phases. Wayland does, but calls every mouse a trackpad.
    return (
        event.deviceType() == QInputDevice.DeviceType.TouchPad
        and not platform.startswith("wayland")
        and event.angleDelta().y() % _NOTCH != 0
    )
