"""From a frame to a picture of the disc, at a cost that follows its pixels alone."""

import math

import numpy as np

from ....tilings.arrays import Cells, Floats
from ....tilings.hyperbolic.isometry import DiscPoints
from ..colours.colouring import Colouring, by_age
from ..colours.palette import Colours, Palette, mixed
from ..frame import Frame
from .camera import DiscCamera, disc_camera_of
from .kernel import find_tiles, paint_disc

_OUTLINES_FADE_OVER = 6
"""A width of a tile, in pixels."""
_TOWARDS_INK = np.array([0.1, 0.25])
"""For the lines and the rim. They are bolder than a flat grid, as only they show the distances."""


class DiscPainter:
    """Paints the tiles round the camera's cell. It needs no memory of the last picture."""

    def render(self, frame: Frame, palette: Palette) -> Colours:
        camera, palette = disc_camera_of(frame.camera), palette.for_rule(frame.pattern.rule)
        table, ratio = camera.tiles.table, camera.pixel_ratio
        pixels = np.empty(camera.device_shape, np.uint32)
        disc = camera.width * ratio / 2, camera.height * ratio / 2, camera.radius * ratio
        # A tile at a point z is 1 − |z|² times as wide as one in the middle would be.
        middle = camera.radius * camera.symbol.inradius
        faint = palette.grid.least_pixels / 2 / middle if palette.grid.are_shown else 1.0
        line = float(max(1, round(ratio))), faint, faint + _OUTLINES_FADE_OVER / middle
        outline, rim = mixed(np.full(2, palette.outline, np.uint32), palette.ink, _TOWARDS_INK)
        inks = palette.void, int(outline), int(rim)
        colours = np.append(_colours(frame, camera, palette), np.uint32(palette.dead[0]))
        paint_disc(pixels, table.edges, table.beyond, _lift(camera), colours, disc, line, inks)
        return pixels


def _colours(frame: Frame, camera: DiscCamera, palette: Palette) -> Colours:
    """The colour of each tile that a camera can see."""
    pattern, tiles = frame.pattern, camera.tiles
    states, every_state = tiles.states(pattern.live), np.arange(palette.states).astype(np.uint8)
    if frame.colouring is Colouring.AGE:
        kinds = np.zeros(len(states), np.int64)
        colours = by_age(palette, kinds, states, tiles.cells, frame.recent)
    else:
        colours = palette.colours(np.zeros(palette.states, np.int64), every_state)[states]
    if pattern.marks:
        marks = tiles.states(pattern.marks.store)
        colours = np.where(marks > 0, palette.mark_colours[marks], colours)
    return colours


def _lift(camera: DiscCamera) -> Floats:
    """The camera's frame, as a matrix that moves points of the hyperboloid."""
    a, b = camera.pose.frame
    right, down, middle = a * a + b * b, 1j * (a * a - b * b), 2 * a * b
    heights = 2 * a * b.conjugate()
    return np.array(
        [
            [right.real, down.real, middle.real],
            [right.imag, down.imag, middle.imag],
            [heights.real, -heights.imag, math.hypot(1, abs(middle))],
        ]
    )


def cells_at(camera: DiscCamera, points: DiscPoints) -> Cells:
    """The cells that some points lie in, each once and in order. Those on the rim lie in none."""
    points, around = points[abs(points) < 1 - 1 / camera.radius], camera.tiles
    tiles, places = np.empty(len(points), np.int32), points.view(float).reshape(-1, 2)
    find_tiles(around.table.edges, around.table.beyond, _lift(camera), places, tiles)
    return around.cells[[each for each in dict.fromkeys(tiles.tolist()) if each >= 0]]
