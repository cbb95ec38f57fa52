"""A picture of a tiling: one tile lit, with its neighbours."""

import math
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QImage

from .....core import Pattern
from .....tilings import Space, Tiling, plane_of
from .....tilings.adjacency import TOUCHING
from .....tilings.arrays import find_rows
from .....tilings.geometry.neighbourhoods import spell_neighbour_counts
from .....tilings.needs import is_met
from ....views.colours.palette import GridLines, Palette, mixed
from ....views.overlays import Outlines, Sketch, tint
from ....views.plane.viewport import Viewport
from ....views.table import view_of
from ...sketching import card_of

WIDTH, HEIGHT = 148, 68
_TILES_SHOWN = 48


class TilingPicture(NamedTuple):
    image: QImage
    title: str
    neighbours: str


@lru_cache(maxsize=128)
def picture_of(space: Space, palette: Palette, pixel_ratio: float) -> TilingPicture:
    """Draw a space with one cell and its neighbours lit. It is too slow for the GUI thread."""
    if not is_met(plane_of, space):
        sketch = _sketch_by_view(space, palette, pixel_ratio)
    else:
        sketch = _sketch_of_tiles(plane_of(space), palette, pixel_ratio)
    neighbours = f"{spell_neighbour_counts(space)} neighbours"
    return TilingPicture(card_of(sketch, palette.void), space.title, neighbours)


def _sketch_by_view(space: Space, palette: Palette, pixel_ratio: float) -> Sketch:
    """A live cell among fading neighbours, without those that would stand in front of it."""
    lit, view = space.sample()[:1], view_of(space)
    behind = view.not_hiding(space.neighbour_lists(lit, TOUCHING)[0], lit)
    setup = Pattern.from_cells(space, "//3")
    pattern = setup.with_cells(
        np.vstack([lit, behind]), np.array([1] + [2] * len(behind), np.uint8)
    )
    size = view.resized(view.first_camera, WIDTH, HEIGHT, pixel_ratio)
    pale = int(mixed(np.array(palette.dead[:1], np.uint32), palette.live[0], 0.5)[0])
    palette = replace(palette, later_states=(pale, pale), grid=GridLines(least_pixels=0))
    sketch = view.sketches([pattern.live], setup, size, palette)[0]
    if sketch.pixels is not None:
        return sketch
    drawn = [sketch.camera.to_pixels(each.corners) for each in sketch.outlines]
    reach = max(abs(each[..., 1] - HEIGHT / 2).max(initial=1) for each in drawn)
    return sketch._replace(camera=sketch.camera.zoomed(0.45 * HEIGHT / reach))


def _sketch_of_tiles(tiling: Tiling, palette: Palette, pixel_ratio: float) -> Sketch:
    lit = tiling.nearest_cells(np.zeros(2), 1)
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
    return Sketch(view, None, [*fills, lines])
