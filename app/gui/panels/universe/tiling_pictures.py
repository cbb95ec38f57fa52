"""A picture of a tiling: one tile lit, with its neighbours."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen

from .....tilings import Tiling
from .....tilings.arrays import find_rows
from .....tilings.congruence import nearest_cells
from .....tilings.neighbourhoods import spell_neighbour_counts
from ....figures.formats.paths import path_of
from ....views.colours.palette import Palette, mixed
from ....views.plane.viewport import Viewport

WIDTH, HEIGHT = 148, 84
_TILES_SHOWN = 48


class TilingPicture(NamedTuple):
    image: QImage
    title: str
    neighbours: str


@lru_cache(maxsize=128)
def picture_of(tiling: Tiling, palette: Palette, pixel_ratio: float) -> TilingPicture:
    """It finds the tiling's neighbours, so call it off the GUI thread."""
    lit = nearest_cells(tiling, np.zeros(2), 1)
    x, y = tiling.centres(lit)[0]
    scale = math.sqrt(WIDTH * HEIGHT / (_TILES_SHOWN * tiling.tile_area))
    view = Viewport(x, y, scale, width=WIDTH, height=HEIGHT, pixel_ratio=pixel_ratio)
    cells = tiling.cells_in(*view.box)
    kinds, corners = tiling.kind_indices(cells), view.to_pixels(tiling.corners(cells))
    light = np.full(len(cells), 0.12)
    light[find_rows(tiling.neighbours(lit)[0], cells) >= 0] = 0.5
    light[find_rows(lit, cells) >= 0] = 1
    dead, live = (palette.colours(kinds, np.full(len(cells), n, np.uint8)) for n in (0, 1))
    colours = mixed(dead, live, light)

    size = round(WIDTH * pixel_ratio), round(HEIGHT * pixel_ratio)
    image = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(pixel_ratio)
    image.fill(Qt.GlobalColor.transparent)
    frame = QPainterPath()
    frame.addRoundedRect(QRectF(0, 0, WIDTH, HEIGHT), 5, 5)
    ink = QColor.fromRgb(palette.ink)
    ink.setAlpha(70)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillPath(frame, QColor.fromRgb(palette.void))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
        for colour in np.unique(colours):
            painter.fillPath(path_of(corners[colours == colour]), QColor.fromRgb(int(colour)))
        painter.strokePath(path_of(corners), QPen(ink, 0.8))
    return TilingPicture(image, tiling.title, f"{spell_neighbour_counts(tiling)} neighbours")
