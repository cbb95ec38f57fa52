"""The line as the top row of a grid of squares, with its past below it."""

from collections.abc import Sequence

from ....core.editing.selection import Selection
from ....core.stores.cell_store import CellStore
from ....tilings import get_tiling
from ....tilings.arrays import Box, Cells, Mask
from ..frame import stacked_rows
from ..plane.view import PlaneView
from ..plane.viewport import Point, Viewport


class RowsView(PlaneView):
    """A line of cells, as the top row of a grid of squares, with its past below it."""

    past_rows = 2048
    tile_pixels = 8
    has_height = False
    usual_phases, most_phases = 64, 10_000
    glimpse = 16

    def __init__(self) -> None:
        super().__init__(get_tiling("square"))

    def pictures(self, generations: Sequence[CellStore]) -> list[CellStore]:
        return [stacked_rows(list(generations))]

    def cells_behind(self, shown: Cells) -> Cells:
        return shown * (1, 0, 0)

    def in_use(self, shown: Cells) -> Mask:
        return shown[:, 1] >= 0

    def phases_for(self, period: int) -> int:
        return self.usual_phases

    def fitted(self, view: Viewport, box: Box | None) -> Viewport:
        view = super().fitted(view, box)
        return view.centred(view.x, 0.44 * view.height / view.scale)

    def aimed(self, view: Viewport, x: float, y: float) -> Viewport:
        return view.showing(x, view.y, view.scale)

    def anchor(self, view: Viewport) -> Point:
        return view.width / 2, view.height / 2 - view.y * view.scale

    def resized(self, view: Viewport, width: int, height: int) -> Viewport:
        """The line keeps its distance from the top."""
        return super().resized(view, width, height).panned(0, (view.height - height) / 2)

    def editable(self, box: Box) -> Box:
        return box[0], 0, box[2], 1

    def lasso(self, path: Sequence[Point]) -> Selection:
        across = [x for x, _ in path]
        return Selection.rectangle((min(across), 0, max(across), 1))
