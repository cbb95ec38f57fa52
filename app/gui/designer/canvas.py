"""The designer's picture, which hands the pointer to a tool."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from ....core import TessellifeError
from ....tilings.arrays import Points
from ...designer.design import EMPTY
from ...designer.draft import Draft
from ...designer.faults import Faults
from ...designer.picking import nearest
from ...views.plane.viewport import Viewport
from ..theme import Theme
from .painting import paint_draft, paint_preview
from .tools import DesignerTool, Drag, Move, Pointer, ToolPreview, arrow_tips, begin_arrow_drag

_REACH_PIXELS = 11
_EDGE_PIXELS = (16, 70, 1500)
"""How long a typical edge looks: at the least, at the most after `fit`, and at the most."""


class DraftCanvas(QWidget):
    """The widget that shows a draft, and signals the edits that the pointer makes."""

    dragged = Signal(object)
    """With the draft as it is during a drag. `edited` follows when the drag ends."""
    edited = Signal(object)
    refused = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The tiling")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setMinimumSize(420, 300)
        self.view = Viewport()
        self.tool: DesignerTool = Move()
        self._draft, self._faults = EMPTY, Faults()
        self._picture: QPixmap | None = None
        """The painted draft, kept so that a move of the pointer only repaints its preview."""
        self._pixel: QPointF | None = None
        self._pressed = QPointF()
        self._drag: Drag | None = None
        self._before_drag = EMPTY
        self._is_panning = False

    def show_draft(self, draft: Draft, faults: Faults) -> None:
        self._draft, self._faults = draft, faults
        self._look(self.view)

    def use_tool(self, tool: DesignerTool) -> None:
        self.cancel()
        self.tool = tool

    def cancel(self) -> None:
        """Give up a drag, or a gesture that is half done."""
        self.tool.reset()
        if self._drag is not None:
            self._drag = None
            self.edited.emit(self._before_drag)
        self.update()

    def fit(self) -> None:
        """Show the unit and its arrows, with some repeats round them."""
        points = self._landmarks()
        low, high = points.min(axis=0), points.max(axis=0)
        scale = (np.array([self.width(), self.height()]) / (1.7 * (high - low) + 1e-9)).min()
        x, y = (low + high) / 2
        largest = _EDGE_PIXELS[1] / self._draft.edge
        self._look(replace(self.view, x=x, y=y, scale=min(scale, largest)))

    def keep_in_view(self) -> None:
        """Zoom out just enough to show the unit and its arrows, so tiles stay near the pointer."""
        half = np.array([self.width(), self.height()]) / 2
        distances = abs(self.view.to_pixels(self._landmarks()) - half)
        if (excess := (distances / (half - 2 * _REACH_PIXELS)).max()) > 2:
            self.fit()
        elif excess > 1:
            self.zoom(1 / excess)

    def _landmarks(self) -> Points:
        """The points that should be in view: the unit's corners and the arrows' tips."""
        draft = self._draft
        return np.vstack([draft.points, arrow_tips(draft)]) if draft.tiles else draft.points

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        least, _, most = np.divide(_EDGE_PIXELS, self._draft.edge)
        scale = min(max(factor * self.view.scale, min(least, self.view.scale)), most)
        pixel = QPointF(self.rect().center()) if about is None else about
        x, y = self.view.to_plane(pixel.x(), pixel.y())
        centred = replace(self.view, x=x, y=y, scale=scale)
        self._look(centred.panned(pixel.x() - self.width() / 2, pixel.y() - self.height() / 2))

    def _look(self, view: Viewport) -> None:
        """Take another camera, and paint the draft afresh."""
        self.view, self._picture = view, None
        self.update()

    def _pointer(self, pixel: QPointF) -> Pointer:
        point = np.array(self.view.to_plane(pixel.x(), pixel.y()))
        return Pointer(point, _REACH_PIXELS / self.view.scale)

    def _arrow_drag(self, at: Pointer) -> Drag | None:
        """The drag of an arrow's tip, if the pointer is on one and the tool allows it."""
        return begin_arrow_drag(self._draft, at) if self.tool.moves_arrows else None

    def _edit(self, edit: Callable[[Draft, Pointer], Draft], at: Pointer) -> None:
        """Apply a tool's edit, and signal the new draft or the reason for its refusal."""
        try:
            if (draft := edit(self._draft, at)) is not self._draft:
                self.edited.emit(draft)
        except TessellifeError as error:
            self.refused.emit(error)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pixel = self._pressed = event.position()
        at = self._pointer(self._pixel)
        if event.button() != Qt.MouseButton.LeftButton:
            self.cancel()
            self._is_panning = True
            return
        self._before_drag = self._draft
        self._drag = self._arrow_drag(at) or self.tool.begin_drag(self._draft, at)
        if self._drag is None:
            self._edit(self.tool.click, at)
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignore the second half of a double click, which would add or delete a second tile."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        last, self._pixel = self._pixel, event.position()
        if self._is_panning and last is not None:
            step = self._pixel - last
            self._look(self.view.panned(step.x(), step.y()))
        elif self._drag is not None:
            with suppress(TessellifeError):  # a tile has lost its shape, and may regain it
                self.dragged.emit(self._drag(self._pointer(self._pixel)))
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        has_moved = (event.position() - self._pressed).manhattanLength() > 2 * _REACH_PIXELS
        if self._drag is not None:
            self._drag = None
            self.edited.emit(self._draft)
        elif has_moved and not self._is_panning:
            self._edit(self.tool.release, self._pointer(event.position()))
        self._is_panning = False
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.2 ** (event.angleDelta().y() / 120), event.position())

    def leaveEvent(self, event: QEvent) -> None:
        self._pixel = None
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._look(replace(self.view, width=self.width(), height=self.height()))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._picture is None:
            self._picture = QPixmap(self.size() * self.devicePixelRatioF())
            self._picture.setDevicePixelRatio(self.devicePixelRatioF())
            with QPainter(self._picture) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                paint_draft(painter, self.view, Theme.current(), self._draft, self._faults)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_preview(painter, self.view, Theme.current(), self._preview())

    def _preview(self) -> ToolPreview:
        """What to light up, to show what a press at the pointer would do."""
        if self._pixel is None or self._drag is not None or self._is_panning:
            return ToolPreview()
        at = self._pointer(self._pixel)
        if self._arrow_drag(at):
            tip = nearest(arrow_tips(self._draft), *at)
            return ToolPreview(dots=[] if tip is None else [tip])
        return self.tool.preview(self._draft, at)
