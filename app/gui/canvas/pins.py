"""Pinning cells alive or dead, for an exact search to keep."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt

from ....core import Pattern
from ....tilings.arrays import Cells
from ...views.plane.viewport import Point
from ..documents.simulation import Simulation
from .canvas import Canvas
from .layers import Outlines, tint

ALIVE, DEAD = "alive", "dead"
_NEXT = {None: ALIVE, ALIVE: DEAD, DEAD: None}
_SMALLEST_TILE_PIXELS = 5


class Pins:
    """A click pins a cell alive, a second dead, and a third frees it. A drag repeats that."""

    cursor = Qt.CursorShape.PointingHandCursor

    def __init__(self, canvas: Canvas, simulation: Simulation, hint: Callable[[str], None]):
        self._canvas, self._simulation, self._hint = canvas, simulation, hint
        self._layer = canvas.add_layer()
        self._pins: dict[tuple[int, ...], str] = {}
        self._last_point: Point | None = None
        self._stroke: str | None = None

    def patterns(self) -> dict[str, Pattern | None]:
        """By the names of the exact search's settings."""
        setup = self._simulation.setup
        pinned = {kind: self._cells(kind) for kind in (ALIVE, DEAD)}
        return {
            kind: setup.with_cells(cells) if len(cells) else None for kind, cells in pinned.items()
        }

    def _cells(self, kind: str) -> Cells:
        cells = [cell for cell, pin in self._pins.items() if pin == kind]
        return np.array(cells, np.int64).reshape(-1, 3)

    def clear(self) -> None:
        self._pins.clear()
        self.show()

    def press(self, point: Point) -> None:
        tiling = self._simulation.setup.tiling
        if self._canvas.view.tile_pixels(tiling) < _SMALLEST_TILE_PIXELS:
            self._hint("Zoom in to pin cells.")
        elif len(cells := tiling.cells_along(point, point)[:1]):
            self._stroke, self._last_point = _NEXT[self._pins.get(tuple(cells[0].tolist()))], point
            self._pin(cells)

    def drag(self, point: Point) -> None:
        if self._last_point is not None and self._last_point != point:
            self._pin(self._simulation.setup.tiling.cells_along(self._last_point, point))
            self._last_point = point

    def release(self, point: Point) -> None:
        self.drag(point)
        self._last_point = None

    def _pin(self, cells: Cells) -> None:
        for cell in map(tuple, cells.tolist()):
            if self._stroke is None:
                self._pins.pop(cell, None)
            else:
                self._pins[cell] = self._stroke
        self.show()

    def show(self) -> None:
        """A dot for alive and a cross for dead, which differ without their colours."""
        tiling, palette = self._simulation.setup.tiling, self._simulation.palette
        size = 0.22 * min(1, np.sqrt(tiling.tile_area))
        angles = np.linspace(0, 2 * np.pi, 12, endpoint=False)
        dot = size * np.column_stack([np.cos(angles), np.sin(angles)])
        cross = size * np.array([(-1, -1), (1, 1), (0, 0), (1, -1), (-1, 1), (0, 0)])
        alive, dead = (tiling.centres(self._cells(kind))[:, None] for kind in (ALIVE, DEAD))
        dots = Outlines(alive + dot, tint(palette.live[2]), tint(palette.dead[0]))
        crosses = Outlines(dead + cross, line=tint(palette.live[3]), line_width=2.5)
        self._layer.set_shapes([each for each in (dots, crosses) if len(each.corners)])
