"""Outlines round the cells that a command has just changed."""

from ....tilings.arrays import Cells
from ...views.overlays import Outlines, tint
from ..documents.simulation import Simulation
from .canvas import Canvas


class ChangeMarks:
    """Outlines round cells that have just changed, until the next edit, undo or generation."""

    def __init__(self, canvas: Canvas, simulation: Simulation):
        self._simulation, self.layer = simulation, canvas.add_layer()
        self._moment: tuple[int, int] | None = None
        simulation.picture_changed.connect(self._drop_if_outdated)

    def mark(self, cells: Cells, revision: int, generation: int) -> None:
        """Outline some cells, for as long as the document has this revision and generation."""
        self._moment = revision, generation
        corners = self._simulation.view.shapes(cells)
        colour = self._simulation.palette.live[3]
        self.layer.set_shapes(
            [Outlines(corners, tint(colour, 0.3), tint(colour), 3)] if len(cells) else []
        )

    def clear(self) -> None:
        self._moment = None
        self.layer.set_shapes([])

    def _drop_if_outdated(self) -> None:
        frame = self._simulation.frame
        if self._moment is None or frame is None or not self._simulation.is_up_to_date:
            return
        if (frame.course.revision, frame.pattern.generation) != self._moment:
            self.clear()
