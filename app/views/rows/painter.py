"""Painting the line and its past."""

import math
from dataclasses import replace

import numpy as np

from ....core.stores.cell_store import CellStore
from ....tilings.arrays import Cells, Mask, Points
from ..colours.colouring import Colouring
from ..colours.palette import Colours, Palette, mixed
from ..frame import Frame
from ..plane.painter import PlanePainter, TileMap, stroke_tiles
from ..plane.raster import Owners
from ..plane.viewport import viewport_of
from .stacking import stacked_rows


class RowsPainter(PlanePainter):
    """Paints the line as the top row of squares, and its earlier generations below it."""

    def render(self, frame: Frame, palette: Palette) -> Colours:
        past = frame.recent[: max(0, math.ceil(viewport_of(frame.camera).box[3]) - 1)]
        frame = replace(frame, recent=past, colouring=Colouring.STATE)
        # Only its outlines show where an empty line is, so they are bolder than a grid's.
        outline = int(mixed(np.array(palette.outline, np.uint32), palette.ink, 0.25))
        rows = stacked_rows([frame.pattern.live, *past])
        return self.paint(frame, rows, replace(palette, outline=outline))

    def ground(self, frame: Frame) -> Points:
        line = super().ground(frame)
        if line is None:
            x0, _, x1, _ = viewport_of(frame.camera).box
            line = np.array([(x0, 0), (x1, 0), (x1, 1), (x0, 1)])
        return line * (1, 1 + len(frame.recent))

    def in_universe(self, frame: Frame, cells: Cells) -> Mask:
        return super().in_universe(frame, cells * (1, 0, 0)) & (cells[:, 1] >= 0)

    def stroke(
        self,
        frame: Frame,
        owners: Owners,
        cells: Cells,
        corners: Points,
        is_rim: Mask,
        strength: int,
    ) -> None:
        """Outline the tiles of the present row alone, since only it can be edited."""
        present = corners[cells[:, 1] == 0]
        stroke_tiles(frame, owners, present, np.ones(len(present), bool), min(255, 2 * strength))

    def colours(self, frame: Frame, tiles: TileMap, store: CellStore, palette: Palette) -> Colours:
        """Each tile's colour. The past is paler than the present, and ends where the run began."""
        colours, rows = super().colours(frame, tiles, store, palette), tiles.cells[:, 1]
        colours[rows > 0] = mixed(colours[rows > 0], palette.void, 0.25)
        colours[rows > len(frame.recent)] = palette.void
        return colours
