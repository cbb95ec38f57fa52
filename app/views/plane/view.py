"""The plane: each tile is shown where it lies, one generation at a time."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ....core.editing.selection import Selection
from ....core.stores.cell_store import CellStore
from ....tilings import Tiling
from ....tilings.arrays import Box, Cells, Mask
from .viewport import DEFAULT_TILE_PIXELS, Point, Viewport


class PlaneView:
    """The plane: each tile is shown where it lies, one generation at a time."""

    past_rows = 0
    """How many earlier generations are shown below the present one."""
    tile_pixels = DEFAULT_TILE_PIXELS
    """How wide a tile is when a small pattern is fitted."""
    has_height = True
    """Whether the universe has a second side, which bounds then need."""
    usual_phases, most_phases = 1, 1000
    """How many generations a figure has by default, and at most."""
    glimpse = 1
    """How many generations a small picture needs to show what a pattern is."""

    def __init__(self, tiling: Tiling):
        self.surface = tiling
        """The tiling that is drawn."""

    def pictures(self, generations: Sequence[CellStore]) -> list[CellStore]:
        """The live cells of the surface, in each picture that it takes to show these."""
        return list(generations)

    def cells_behind(self, shown: Cells) -> Cells:
        """The universe's cells that some cells of the surface stand for."""
        return shown

    def in_use(self, shown: Cells) -> Mask:
        """Which cells of the surface can stand for any."""
        return np.ones(len(shown), bool)

    def phases_for(self, period: int) -> int:
        """How many a figure of a pattern with this period starts with."""
        return period

    # The camera

    def fitted(self, view: Viewport, box: Box | None) -> Viewport:
        """Show a whole box, but no closer than the default zoom, so that there is room to grow."""
        x0, y0, x1, y1 = box or (0, 0, 0, 0)
        scale = self.tile_pixels / math.sqrt(self.surface.tile_area)
        for pixels, length in ((view.width, x1 - x0), (view.height, y1 - y0)):
            scale = min(scale, 0.85 * pixels / max(length, 1))
        # Whole pixels make a grid of squares even.
        scale = math.floor(scale) if scale >= 2 else scale
        return view.showing((x0 + x1) / 2, (y0 + y1) / 2, scale)

    def aimed(self, view: Viewport, x: float, y: float) -> Viewport:
        """The view that keeps a point of the universe in sight."""
        return view.showing(x, y, view.scale)

    def anchor(self, view: Viewport) -> Point:
        """The pixel that stays put when the view is zoomed by a key."""
        return view.width / 2, view.height / 2

    def resized(self, view: Viewport, width: int, height: int) -> Viewport:
        return replace(view, width=width, height=height)

    # Editing

    def editable(self, box: Box) -> Box:
        """The part of the universe that a box on the screen marks out."""
        return box

    def lasso(self, path: Sequence[Point]) -> Selection:
        return Selection.lasso(np.array(path))
