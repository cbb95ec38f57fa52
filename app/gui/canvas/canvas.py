"""The canvas: it shows pictures, pans and zooms, and hands the pointer to a tool."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import (
    QColor,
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

from ....core.instruments import instruments_in
from ...views.camera import Camera, Point, Spot
from ...views.view import Extent
from ..documents.simulation import Simulation
from ..double_clicks import is_stray_click, note_change_under_pointer
from .layers import Layer, PictureLayer, ScaleBar, ShapeLayer, SignLayer
from .tool import Tool

_CLICK_PIXELS = 4
_NOTCH = 120  # one click of a mouse wheel, in Qt's eighths of a degree
ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class Canvas(QGraphicsView):
    """The widget that shows one document, under layers that the tools draw on."""

    pointer_moved = Signal(object)
    """The spot under the pointer, or None once it has left."""
    view_changed = Signal()
    follow_changed = Signal(bool)
    steered_away = Signal()
    """Follow has ended, because the user looked elsewhere."""
    arrow_pressed = Signal(int, int)
    menu_requested = Signal(QPoint)
    used = Signal()
    """A button was pressed on it."""

    def __init__(self, simulation: Simulation):
        super().__init__()
        self._simulation = simulation
        self.view = simulation.view
        self.camera: Camera = self.view.first_camera
        self.tool: Tool | None = None
        self.tool_at: Callable[[Spot], Tool | None] = lambda spot: None
        """What takes the left button from the tool at a spot, such as a switch."""
        self._pressed_tool: Tool | None = None
        self._stroke_end = Spot(self.camera, (0, 0))
        self._last_tool: Tool | None = None
        self._pan_from: QPointF | None = None
        self._pressed_at: QPointF | None = None
        """Where a pan began. Until the pointer leaves it, a right click is not yet a drag."""
        self._pan_start: Point = (0, 0)
        self._clicked_tool: Tool | None = None
        """The tool that gets the press if it proves to be a click, where drags are not for it."""
        self._pointer: Point | None = None
        self.modifiers = Qt.KeyboardModifier.NoModifier
        """The keys that were held at the last mouse event."""
        self.has_size = False
        self._may_back_away = True
        """Whether Follow may zoom out, which it must not once the user has zoomed in."""
        self._first_view: Callable[[], None] = partial(self.show_extent, None)
        """What sets the camera once the canvas is shown, and so has a size to fit things to."""
        self._keeps_view: Callable[[Extent], bool] = lambda extent: False
        self._scene = QGraphicsScene(self)
        self._scene.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self._picture, self.scale_bar = PictureLayer(self.camera), ScaleBar(self.camera)
        self._layers: list[Layer] = []
        self.take_layer(self._picture)
        self.take_layer(self.scale_bar)
        self._overlays, self._signs = self.add_layer(), SignLayer(self.camera)
        self._signs.setZValue(1)
        self.take_layer(self._signs)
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
        """A new layer of shapes, above the others."""
        layer = ShapeLayer(self.camera)
        self.take_layer(layer)
        return layer

    def take_layer(self, layer: Layer) -> None:
        """Put a layer above the others, and keep its camera up to date."""
        self._layers.append(layer)
        self._scene.addItem(layer)

    def set_tool(self, tool: Tool | None) -> None:
        """Choose what the left button does. With no tool, it pans."""
        self.tool = tool
        self._show_cursor()

    @property
    def pointer(self) -> Spot | None:
        """The spot under the pointer, or None if that is off the canvas."""
        return self._pointer and Spot(self.camera, self._pointer)

    @property
    def middle(self) -> Spot:
        """The spot in the middle of the picture's first part."""
        x, y, width, height = next((p.area for p in self.camera.parts if p.area[2]), (0, 0, 0, 0))
        return Spot(self.camera, (x + width / 2, y + height / 2))

    @property
    def tile_pixels(self) -> float:
        """How wide a typical cell looks."""
        return self.view.tile_pixels(self.camera)

    def set_camera(self, camera: Camera) -> None:
        """Show the universe through another camera, and ask the worker for a new picture."""
        self.camera = camera
        for layer in self._layers:
            layer.set_camera(camera)
        self._show_overlays()
        self._simulation.watch(camera=camera)
        self.view_changed.emit()
        self.pointer_moved.emit(self.pointer)

    def zoom(self, factor: float, about: Point | None = None) -> None:
        self._may_back_away &= factor < 1
        self.set_camera(self.camera.zoomed(factor, about or self.view.anchor(self.camera)))

    def move_camera(self, camera: Camera) -> None:
        """Look elsewhere, and so stop following the pattern."""
        self.set_following(False)
        self.set_camera(camera)

    def pan(self, dx: float, dy: float) -> None:
        self.steer(self.camera.panned(dx, dy))

    def steer(self, camera: Camera) -> None:
        """Take a camera that the user chose. Follow ends if it looks elsewhere, not if it turns."""
        is_elsewhere = camera != self.camera and self.view.has_only_moved(self.camera, camera)
        if is_elsewhere and self._simulation.view_settings.follow:
            self.set_following(False)
            self.steered_away.emit()
        self.set_camera(camera)

    @property
    def is_dragged(self) -> bool:
        """Whether the mouse is moving the camera."""
        return self._pan_from is not None and self._pressed_at is None

    def _drag(self, start: Point, pixel: Point, moved: QPointF | QPoint, slides: bool) -> None:
        slides |= bool(self.modifiers & Qt.KeyboardModifier.ShiftModifier)
        self.steer(self.camera.dragged(start, pixel, moved.x(), moved.y(), slides))

    def move_with(self, leader: "Canvas") -> None:
        """Move the camera to match another canvas's, in a comparison."""
        self.move_camera(self.view.linked(self.camera, leader.camera, leader.view))

    def fit(self) -> None:
        """Move the camera to show the whole pattern, once the worker has measured it."""
        self._simulation.ask_extent(self.show_extent)

    def go_home(self) -> None:
        self.set_following(False)
        self.show_extent(None)

    def fit_if_lost(self) -> None:
        """Fit the pattern if the view is so far out that all of it is one dot."""

        def fit(extent: Extent | None) -> None:
            if extent is not None and self.view.is_lost(self.camera, extent):
                self.show_extent(extent)

        if self.tile_pixels < 1:
            self._simulation.ask_extent(fit)

    def fit_if_cut_off(self) -> None:
        """Fit the pattern unless all of it is in view."""

        def fit(extent: Extent | None) -> None:
            if extent is not None and not self.view.sees_all(self.camera, extent):
                self.show_extent(extent)

        self._simulation.ask_extent(fit)

    def show_extent(self, extent: Extent | None) -> None:
        """Fit an extent in the view. With none, show the bounds, or else the origin."""
        if not self.has_size:
            self._first_view = partial(self.show_extent, extent)
        if extent is None:
            extent = self.view.extent_of_bounds(self._simulation.setup)
        camera, self._may_back_away = self.view.fitted(self.camera, extent), True
        if instruments_in(self._simulation.setup.labels):  # a hint below must not hide the lamps
            camera = camera.zoomed(0.85, (camera.width / 2, camera.height / 4))
        self.set_camera(camera)

    def restore_camera(self, kept: dict[str, Any], even_if_empty: bool) -> None:
        """Look from a stored place, instead of fitting the pattern that is loading."""

        def restore() -> None:
            self.set_camera(self.view.restored(self.camera, kept))

        restore()
        self._first_view = restore
        self._keeps_view = lambda extent: even_if_empty or self.view.sees(self.camera, extent)

    def set_following(self, follow: bool) -> None:
        """Choose whether the camera follows the pattern as it moves."""
        if follow != self._simulation.view_settings.follow:
            self._may_back_away = True
            self._simulation.watch(follow=follow)
            self.follow_changed.emit(follow)

    def _show_pattern(self, extent: Extent | None) -> None:
        """Fit a pattern that has just loaded, unless a restored camera is to stay."""
        if extent is not None and not self._keeps_view(extent):
            self.show_extent(extent)

    def _show_picture(self) -> None:
        """Show the newest picture, and take over its camera if that has followed the pattern."""
        picture = self._picture.picture = self._simulation.picture
        self._picture.ground = QColor.fromRgb(self._simulation.palette.dead[0])
        self.scale_bar.palette = self._simulation.palette
        self._picture.update()
        self._show_overlays()
        if picture is not None and self._simulation.view_settings.follow:
            shown = picture.frame.camera
            if self.view.has_only_moved(self.camera, shown):
                if self._may_back_away:
                    shown = self.view.backed_away(shown, picture.frame.pattern)
                if shown != self.camera:
                    self.set_camera(shown)

    def _show_overlays(self) -> None:
        self.scale_bar.ruler = self.view.ruler(self.camera)
        palette = self._simulation.palette
        self._signs.signs = self.view.signs(self.camera, palette)
        self._signs.ground = QColor.fromRgb(palette.dead[0])
        shown = frame.pattern if (frame := self._simulation.frame) else self._simulation.setup
        self._overlays.set_shapes(self.view.overlays(self.camera, shown))

    def _show_cursor(self) -> None:
        tool = self._pressed_tool or (self.pointer and self.tool_at(self.pointer)) or self.tool
        shape = tool.cursor if tool else Qt.CursorShape.OpenHandCursor
        self.viewport().setCursor(
            shape if self._pan_from is None else Qt.CursorShape.ClosedHandCursor
        )

    def _match_widget(self) -> None:
        """Give the camera the widget's size and pixel ratio."""
        width, height = self.viewport().width(), self.viewport().height()
        self.setSceneRect(0, 0, width, height)
        self.set_camera(self.view.resized(self.camera, width, height, self.devicePixelRatioF()))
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

    def _track(self, event: QMouseEvent) -> Spot:
        """Note where the pointer is, and return that spot."""
        self._pointer = event.position().x(), event.position().y()
        self.modifiers = event.modifiers()
        return Spot(self.camera, self._pointer)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        spot = self._track(event)
        if is_stray_click(event):
            return
        self.used.emit()
        if self._simulation.is_loading:  # the view is about to move, so nothing can be aimed at
            return
        is_left = event.button() == Qt.MouseButton.LeftButton
        tool = (self.tool_at(spot) or self.tool) if is_left else None
        if tool is not None:
            self._last_tool = self.tool
        if tool is not None and self.view.takes_strokes(spot):
            self._pressed_tool, self._stroke_end = tool, spot
            tool.press(spot)
        else:
            self._pan_from = self._pressed_at = event.position()
            self._pan_start, self._clicked_tool = spot.pixel, tool
            self._show_cursor()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Treat a second click as a press, unless the first put down a paste that it would mar."""
        if self.tool is self._last_tool or event.button() != Qt.MouseButton.LeftButton:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        spot = self._track(event)
        if not event.buttons():  # a release may go astray, as when a dialog opens
            self._pan_from = self._pressed_at = None
            self._end_stroke(self._stroke_end)
        if self._pressed_at is not None:
            if (event.position() - self._pressed_at).manhattanLength() < _CLICK_PIXELS:
                return
            self._pressed_at = None
        if self._pan_from is not None:
            last, self._pan_from = self._pan_from, event.position()
            slides = event.buttons() != Qt.MouseButton.LeftButton
            self._drag(self._pan_start, (last.x(), last.y()), event.position() - last, slides)
            return
        if self._pressed_tool is not None:
            self._stroke_end = spot
            self._pressed_tool.drag(spot)
        self._show_cursor()
        self.pointer_moved.emit(spot)

    def _end_stroke(self, spot: Spot) -> None:
        tool, self._pressed_tool = self._pressed_tool, None
        if tool is not None:
            tool.release(spot)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._pressed_tool is not None:
            self._end_stroke(self._track(event))
        is_click, self._pan_from, self._pressed_at = self._pressed_at is not None, None, None
        if is_click and self._clicked_tool is not None:
            self._clicked_tool.press(spot := Spot(self.camera, self._pan_start))
            self._clicked_tool.release(spot)
        self._show_cursor()
        if is_click and event.button() == Qt.MouseButton.RightButton:
            self.menu_requested.emit(event.globalPosition().toPoint())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        """Ask for the menu at the Menu key. The mouse's waits for the release, as a drag pans."""
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            self.menu_requested.emit(self.mapToGlobal(self.rect().center()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms. Two fingers on a trackpad pan, and a pinch may arrive as Ctrl+wheel."""
        is_scroll = is_from_trackpad(event, QGuiApplication.platformName())
        pixel, self.modifiers = (event.position().x(), event.position().y()), event.modifiers()
        if is_scroll and not self.modifiers & Qt.KeyboardModifier.ControlModifier:
            moved = event.angleDelta() / 2 if event.pixelDelta().isNull() else event.pixelDelta()
            self._drag(pixel, pixel, moved, slides=False)
        else:
            self.zoom(2 ** (event.angleDelta().y() / 360), pixel)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):
            pixel = event.position().x(), event.position().y()
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom(1 + event.value(), pixel)
            elif event.gestureType() == Qt.NativeGestureType.PanNativeGesture:
                self._drag(pixel, pixel, event.delta(), slides=False)
            return True
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if direction := ARROWS.get(Qt.Key(event.key())):
            self.arrow_pressed.emit(*direction)
        else:
            event.ignore()


def is_from_trackpad(event: QWheelEvent, platform: str) -> bool:
    """Whether a wheel event is two fingers scrolling, and not a mouse's wheel."""
    if event.phase() != Qt.ScrollPhase.NoScrollPhase or event.angleDelta().x():
        return True
    # X11 gives a trackpad's scrolling no phases. Wayland does, but calls every mouse a trackpad.
    return (
        event.deviceType() == QInputDevice.DeviceType.TouchPad
        and not platform.startswith("wayland")
        and event.angleDelta().y() % _NOTCH != 0
    )
