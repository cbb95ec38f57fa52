"""A picture of a tiling: one tile lit, with its neighbours."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QImage

from .....tilings import Tiling
from .....tilings.arrays import find_rows
from .....tilings.geometry.congruence import nearest_cells
from .....tilings.geometry.neighbourhoods import spell_neighbour_counts
from ....views.colours.palette import Palette, mixed
from ....views.overlays import Outlines, Sketch, tint
from ....views.plane.viewport import Viewport
from ...sketching import card_of

WIDTH, HEIGHT = 148, 84
_TILES_SHOWN = 48


class TilingPicture(NamedTuple):
    image: QImage
    title: str
    neighbours: str


@lru_cache(maxsize=128)
def picture_of(tiling: Tiling, palette: Palette, pixel_ratio: float) -> TilingPicture:
    """Draw a tiling with one tile and its neighbours lit. It is too slow for the GUI thread."""
    lit = nearest_cells(tiling, np.zeros(2), 1)
    x, y = tiling.centres(lit)[0]
    scale = math.sqrt(WIDTH * HEIGHT / (_TILES_SHOWN * tiling.tile_area))
    view = Viewport(x, y, scale, width=WIDTH, height=HEIGHT, pixel_ratio=pixel_ratio)
    cells = tiling.cells_in(*view.box)
    kinds, corners = tiling.kind_indices(cells), tiling.corners(cells)
    light = np.full(len(cells), 0.12)
    light[find_rows(tiling.neighbours(lit)[0], cells) >= 0] = 0.5
    light[find_rows(lit, cells) >= 0] = 1
    dead, live = (palette.colours(kinds, np.full(len(cells), n, np.uint8)) for n in (0, 1))
    colours = mixed(dead, live, light)
    fills = [Outlines(corners[colours == each], each) for each in np.unique(colours).tolist()]
    lines = Outlines(corners, line=tint(palette.ink, 0.275), line_width=0.8)
    image = card_of(Sketch(view, None, [*fills, lines]), palette.void)
    return TilingPicture(image, tiling.title, f"{spell_neighbour_counts(tiling)} neighbours")
