"""Selecting with a rectangle or a lasso, and dragging what is selected."""

import math

import numpy as np
from PySide6.QtCore import QObject, Qt, Signal

from ....core.editing.selection import Selection
from ...views.camera import Point, Spot
from ...views.overlays import Outlines, tint
from ...views.plane.viewport import point_at, viewport_of
from ...views.table import plane_view_of
from ..documents.simulation import Simulation
from ..jobs import Job
from .canvas import Canvas


class Selector(QObject):
    """The tool that selects with a rectangle or a lasso, and drags a selection."""

    cursor = Qt.CursorShape.ArrowCursor
    changed = Signal()
    lifted = Signal(object)
    """A drag has begun, at this point within the selection."""
    dropped = Signal(object)

    def __init__(self, canvas: Canvas, simulation: Simulation):
        super().__init__(canvas)
        self._simulation = simulation
        self._layer = canvas.add_layer()
        self.is_lasso = False
        self.selection: Selection | None = None
        self._path: list[Point] = []
        self._may_move = self._is_moving = False

    def select(self, selection: Selection | None) -> None:
        self.selection = None if selection is None or selection.is_empty else selection
        self._show(self.selection)
        self.changed.emit()

    def _show(self, selection: Selection | None) -> None:
        colour = self._simulation.palette.highlight
        outlines = selection.outlines() if selection else []
        self._layer.set_shapes(
            [Outlines(ring[None], tint(colour, 0.12), tint(colour), 1.5) for ring in outlines]
        )

    def press(self, spot: Spot) -> None:
        self._path, self._is_moving = [point_at(spot)], False
        self._may_move = self.selection is not None and bool(
            self.selection.covers(np.array(self._path))[0]
        )

    def drag(self, spot: Spot) -> None:
        point = point_at(spot)
        if math.dist(point, self._path[-1]) * viewport_of(spot.camera).scale < 3 or self._is_moving:
            return
        if self._may_move:
            self._is_moving = True
            self.lifted.emit(self._path[0])
        else:
            self._path.append(point)
            self._show(self._drawn())

    def release(self, spot: Spot) -> None:
        self.drag(spot)
        if self._is_moving:
            self.dropped.emit(spot)
        elif len(self._path) == 1:
            self.select(None)
        else:
            self._select_and_snap(self._drawn())

    def _drawn(self) -> Selection:
        """The selection that the pointer's path makes so far."""
        view = plane_view_of(self._simulation.setup.plane)
        if self.is_lasso:
            return view.lasso(self._path)
        return Selection.rectangle(view.editable((*self._path[0], *self._path[-1])))

    def _select_and_snap(self, drawn: Selection) -> None:
        """Select a drawn shape at once, and snap it to the tiles' edges in the background."""
        self.select(drawn)
        tiling = self._simulation.setup.plane
        job = Job(lambda progress: drawn.snapped(tiling))
        job.start(self, lambda snapped: self.select(snapped) if self.selection is drawn else None)
