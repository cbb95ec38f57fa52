"""Drawing and erasing."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Qt

from ....core.bounds import held
from ....core.editing.kaleidoscope import Kaleidoscope
from ....core.marks.states import MARKED, MARKED_ALIVE, START
from ....tilings.arrays import Cells, find_rows
from ...background.worker import Command
from ...document.document import Document
from ...document.editing.marking import Erasure, draw_marks
from ...views.camera import Spot
from ...views.overlays import Outlines, tint
from ...views.table import handling_of
from ..documents.simulation import Simulation
from .canvas import Canvas
from .tool import CellTool


class _Pending(NamedTuple):
    """Part of a stroke that the picture does not show yet."""

    command: int
    cells: Cells
    state: int


class Pen(CellTool):
    """The drawing tool. A stroke's first cell decides whether it draws or erases, as in Golly."""

    cursor = Qt.CursorShape.CrossCursor
    least_tile_pixels, too_small = 1, "Zoom in to draw: these tiles are smaller than a pixel."

    def __init__(self, canvas: Canvas, simulation: Simulation, hint: Callable[[str], None]):
        super().__init__(canvas.view, hint)
        self.state = 1
        """The state to draw in. With 0 it only erases, and takes marks too."""
        self.draws_marks = False
        """Whether that state is a mark."""
        self._kaleidoscope: Kaleidoscope | None = None
        self._axes = canvas.add_layer()
        self._canvas, self._simulation = canvas, simulation
        self._layer = canvas.add_layer()
        self._pending: list[_Pending] = []
        self._stroke_state: int | None = None
        self._erasure = Erasure()
        simulation.picture_changed.connect(self._forget_shown)

    def set_kaleidoscope(self, kaleidoscope: Kaleidoscope | None) -> None:
        """Repeat every stroke under a symmetry, and show its axes."""
        self._kaleidoscope, shapes = kaleidoscope, []
        if kaleidoscope is not None:
            mirrors = [each for each in kaleidoscope.group if each.mirrored]
            turns = [each.degrees for each in kaleidoscope.group]
            angles = np.radians(
                [each.degrees / 2 + side for each in mirrors for side in (0, 180)] or turns
            )
            length = (40 if mirrors else 3) * kaleidoscope.tiling.tile_radius
            ways = np.column_stack([np.sin(angles), -np.cos(angles)])
            spokes = handling_of(self._view).spokes(kaleidoscope, ways, length)
            shapes = [
                Outlines(spokes, line=tint(self._simulation.palette.highlight, 0.7), line_width=1.5)
            ]
        self._axes.set_shapes(shapes)

    @property
    def adds(self) -> bool:
        """Whether a click would now add a cell, in a part of the view that takes no strokes."""
        return self._canvas.tool is self and self.state > 0 and not self._canvas.modifiers

    def target(self, spot: Spot) -> Cells:
        """The cell that a click at a spot means, if there is one."""
        setup, frame = self._simulation.setup, self._simulation.frame
        cell = self._view.target(spot, frame.pattern if frame else setup, self.adds)
        return cell[held(setup.bounds, setup.tiling, cell)]

    def press(self, spot: Spot) -> None:
        if self._view.takes_strokes(spot):
            super().press(spot)
        elif len(cell := self.target(spot)):
            self._erasure = Erasure()
            self._start_stroke(cell, self.state if self.adds else 0)
            self.extend(cell)
        elif self.adds:
            self._hint(self._view.no_cell_hint)

    def _start_stroke(self, cell: Cells, state: int) -> None:
        """Begin one step to undo, and bring a cell that is added into every part of the view."""
        self._stroke_state, camera = state, self._canvas.camera
        if self.state:
            self._simulation.send(Document.begin_edit)
        if state and (moved := self._view.showing(camera, cell)) != camera:
            self._canvas.steer(moved)

    def begin(self, cell: Cells) -> None:
        self._stroke_state, self._erasure = None, Erasure()
        if not len(cell):
            self._hint(self._view.no_cell_hint)
        self.extend(cell)

    def extend(self, cells: Cells) -> None:
        setup = self._simulation.setup
        cells = cells[held(setup.bounds, setup.tiling, cells)]
        if not len(cells):
            return
        if (state := self._stroke_state) is None:
            state = 0 if self._state_of(cells[:1]) == self.state else self.state
            self._start_stroke(cells[:1], state)
        if self._kaleidoscope is not None:
            cells = self._kaleidoscope.repeated(cells)
        command = self._simulation.send(self._command(cells, state))
        self._pending.append(_Pending(command, cells, state))
        self._show_pending()

    def _command(self, cells: Cells, state: int) -> Command:
        """The worker's command that gives some cells a state or a mark."""
        if self.draws_marks:
            return partial(draw_marks, cells=cells, mark=state)
        if not self.state:
            return partial(self._erasure.extend, cells=cells)
        return lambda document: document.paint(cells, state)

    def _state_of(self, cell: Cells) -> int:
        """The state or mark that the user sees at a cell, strokes not yet painted included."""
        for pending in reversed(self._pending):
            if find_rows(pending.cells, cell)[0] >= 0:
                return pending.state
        frame = self._simulation.frame
        if frame and self.draws_marks:
            mark = int(frame.pattern.marks_at(cell)[0])
            return MARKED if mark in (MARKED_ALIVE, START) else mark
        return int(frame.pattern.states_at(cell)[0]) if frame else 0

    def _forget_shown(self) -> None:
        """Drop the pending parts of strokes that the picture now shows."""
        frame = self._simulation.frame
        if self._pending and frame is not None:
            self._pending = [edit for edit in self._pending if edit.command > frame.commands_done]
            self._show_pending()

    def _show_pending(self) -> None:
        """Draw the parts of strokes that the picture does not show yet."""
        setup = self._simulation.setup
        tiling, palette = setup.tiling, self._simulation.palette.for_rule(setup.rule)
        palette = palette.for_marks() if self.draws_marks else palette
        shapes = []
        for _, cells, state in self._pending:
            colours = palette.colours(
                tiling.kind_indices(cells), np.full(len(cells), state, np.uint8)
            )
            for colour in np.unique(colours):
                corners = self._view.shapes(cells[colours == colour])
                shapes.append(Outlines(corners, tint(colour), part=0))
        self._layer.set_shapes(shapes)
