"""The line, on which one-dimensional rules run: a row of unit squares, from y = 0 to 1."""

import numpy as np

from ..arrays import Box, Cells, Floats, Mask, Points
from ..errors import TilingError
from ..symmetry import Symmetry
from .regular import UNIT_SQUARE
from .tiling import PeriodicTiling, Tile


class Line(PeriodicTiling):
    """The tiling of one row, for one-dimensional rules. The cell (i, 0, 0) spans x = i to i + 1."""

    dimensions = 1
    longest_range = 500

    def __init__(self) -> None:
        super().__init__("line", "Line", [(1, 0), (0, 1)], [Tile("cell", UNIT_SQUARE)])

    def onto(self, points: Points) -> Points:
        return np.stack(np.broadcast_arrays(points[..., 0], 0.5), axis=-1)

    def box_over_tiles(self, box: Box) -> Box:
        return box[0], 0.0, box[2], 1.0

    def radius_holding(self, count: float) -> float:
        return count / 2

    def nearest_mirror(self, top_to_bottom: bool, axis: int = 2) -> Symmetry:
        if top_to_bottom:
            raise TilingError("the line has no top and bottom to swap")
        return super().nearest_mirror(top_to_bottom, axis)

    def tiles_in_area(self, width: float, height: float) -> float:
        return width

    def _are_addresses(self, cells: Cells) -> Mask:
        valid: Mask = (cells[:, 1] == 0) & (cells[:, 2] == 0)
        return valid

    def _candidates(self, boxes: Floats) -> Cells:
        return super()._candidates(np.clip(boxes, [-np.inf, 0, -np.inf, 0], [np.inf, 1, np.inf, 1]))
