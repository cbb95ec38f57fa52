"""Showing the neighbours and the count of the cell under the pointer."""

from PySide6.QtCore import QObject, Signal

from ....core.bounds import held
from ...views.camera import Spot
from ...views.neighbours import ListedNeighbours, OutlinedNeighbours, neighbours_of
from ...views.overlays import Outlines, tint
from ..documents.simulation import Simulation
from .canvas import Canvas
from .floating import Floating

_SMALLEST_SHAPE_PIXELS = 5


class Hover(QObject):
    """Lights up the neighbours of the cell under the pointer, and describes it in words."""

    described = Signal(str)

    def __init__(self, canvas: Canvas, simulation: Simulation, floating: Floating):
        super().__init__(canvas)
        self._floating = floating
        self._canvas, self._simulation = canvas, simulation
        self._layer = canvas.add_layer()
        self._text = ""
        self._neighbours: ListedNeighbours | OutlinedNeighbours | None = None
        """The neighbours of the cell under the pointer."""
        canvas.pointer_moved.connect(self._move_to)
        floating.moved.connect(self.look_again)
        simulation.setup_changed.connect(self.look_again)
        simulation.picture_changed.connect(self._describe)

    def look_again(self) -> None:
        self._move_to(self._canvas.pointer)

    def _move_to(self, spot: Spot | None) -> None:
        setup, shapes = self._simulation.setup, []
        tiling, self._neighbours = setup.tiling, None
        tile_pixels = self._canvas.tile_pixels
        is_visible = tile_pixels * setup.rule.neighbourhood.steps >= 1
        if spot is not None and is_visible and not self._floating.is_active:
            cell = self._canvas.view.pick(spot)
            if held(setup.bounds, tiling, cell).any():
                self._neighbours = neighbours = neighbours_of(setup, cell)
                colour = self._simulation.palette.highlight
                if tile_pixels * neighbours.breadth >= _SMALLEST_SHAPE_PIXELS:
                    shapes = [
                        Outlines(neighbours.polygons, tint(colour, 0.12), tint(colour, 0.35)),
                        Outlines(self._canvas.view.shapes(cell), line=tint(colour), line_width=2),
                    ]
        self._layer.set_shapes(shapes)
        self._describe()

    def _describe(self) -> None:
        """Signal the status bar's text about the pointer, if that has changed."""
        spot, frame = self._canvas.pointer, self._simulation.frame
        parts = [
            self._floating.lane and self._floating.lane.describe(),
            self._neighbours and frame and self._neighbours.describe(frame.pattern),
            spot and self._canvas.view.coordinates(spot),
        ]
        text = "   ·   ".join(part for part in parts if part)
        if text != self._text:
            self._text = text
            self.described.emit(text)
