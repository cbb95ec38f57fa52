"""Showing the neighbours and the count of the cell under the pointer."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent

from ....tilings.arrays import Cells
from ...views.camera import Spot
from ...views.neighbours import NEGATIVE_COLOUR, ListedNeighbours, OutlinedNeighbours, neighbours_of
from ...views.overlays import Outlines, tint
from ..documents.simulation import Simulation
from .canvas import Canvas
from .floating import Floating
from .pen import Pen

_SMALLEST_SHAPE_PIXELS = 5
_MOST_DRAGGED = 5000
"""Outlines of more corners than about this would slow a drag down."""
_ADDING, _REMOVING = 0x2FD07A, 0xF0403C


class Hover(QObject):
    """Lights up the neighbours of the cell under the pointer, and describes it in words."""

    described = Signal(str)

    def __init__(self, canvas: Canvas, simulation: Simulation, floating: Floating, pen: Pen):
        super().__init__(canvas)
        self._floating, self._pen = floating, pen
        self._canvas, self._simulation = canvas, simulation
        self._layer = canvas.add_layer()
        self._text = ""
        self._neighbours: ListedNeighbours | OutlinedNeighbours | None = None
        """The neighbours of the cell under the pointer."""
        canvas.pointer_moved.connect(self._move_to)
        floating.moved.connect(self.look_again)
        simulation.setup_changed.connect(self.look_again)
        simulation.picture_changed.connect(self._follow_picture)
        canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Change the ghost as soon as Shift changes what a click would do."""
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Shift:
            keys, is_up = Qt.KeyboardModifier, event.type() == QEvent.Type.KeyRelease
            self._canvas.modifiers = keys.NoModifier if is_up else keys.ShiftModifier
            self._follow_picture()
        return False

    def look_again(self) -> None:
        self._move_to(self._canvas.pointer)

    def _follow_picture(self) -> None:
        spot = self._canvas.pointer
        if spot is None or self._canvas.view.takes_strokes(spot):
            self._describe()
        else:  # another cell may be in front now
            self.look_again()

    def _move_to(self, spot: Spot | None) -> None:
        canvas, setup = self._canvas, self._simulation.setup
        shapes, self._neighbours = [], None
        is_visible = canvas.tile_pixels * setup.rule.neighbourhood.steps >= 1
        if spot is not None and is_visible and not self._floating.is_active:
            is_flat = canvas.view.takes_strokes(spot)
            if (is_flat or not canvas.is_dragged) and len(cell := self._pen.target(spot)):
                self._neighbours = neighbours = neighbours_of(setup, cell)
                colour = self._simulation.palette.highlight
                is_large = canvas.tile_pixels * neighbours.breadth >= _SMALLEST_SHAPE_PIXELS
                is_slow = canvas.is_dragged and neighbours.polygons.size > _MOST_DRAGGED
                if not is_flat:
                    shapes = [self._ghost(cell)]
                elif is_large and not is_slow:
                    fill, line = tint(colour, 0.12), tint(colour, 0.35)
                    if canvas.view.has_pale_cells:
                        fill, line = 0, tint(colour, 0.8)
                    polygons, is_negative = neighbours.polygons, neighbours.is_negative
                    if is_negative.any():
                        inks = fill and tint(NEGATIVE_COLOUR, 0.3), tint(NEGATIVE_COLOUR, 0.8)
                        shapes = [Outlines(polygons[is_negative], *inks, part=0)]
                        polygons = polygons[~is_negative]
                    shapes += [
                        Outlines(polygons, fill, line, part=0),
                        Outlines(canvas.view.shapes(cell), line=tint(colour), line_width=2),
                    ]
        self._layer.set_shapes(shapes)
        self._describe()

    def _ghost(self, cell: Cells) -> Outlines:
        """A faint cell that shows what a click would add, remove or choose."""
        fill = line = _ADDING if self._pen.adds else _REMOVING
        if self._canvas.tool is not self._pen:
            fill, line = 0xFFFFFF, self._simulation.palette.ink
        return Outlines(self._canvas.view.shapes(cell), tint(fill, 0.45), tint(line), 1.5)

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
