"""Kernels that fill pixels. The pixel (row, column) has its centre at (column + ½, row + ½)."""

import math

import numpy as np
from numpy.typing import NDArray

from ....tilings.arrays import Floats, Points
from ....tilings.compiled import inlined, kernel
from ..colours.palette import Colours

Owners = NDArray[np.uint32]
"""For each pixel: how much outline covers it << 24 | the number of its tile, from 1."""
OWNER = 0xFFFFFF


@inlined
def mix(below: np.uint32, above: np.uint32, share: np.uint32) -> np.uint32:
    """A blend of two colours, with `share` out of 256 of the upper one.

    Each step is cut to 32 bits, so that a vector holds twice as many.
    """
    u = np.uint32
    rest = u(256 - share)
    red_blue = u(u(u(below & 0xFF00FF) * rest) + u(u(above & 0xFF00FF) * share))
    green = u(u(u(below & 0xFF00) * rest) + u(u(above & 0xFF00) * share))
    return u(u(u(red_blue & 0xFF00FF00) | u(green & 0xFF0000)) >> 8 | 0xFF000000)


@inlined
def first_centre(position: float, limit: int) -> int:
    """The first pixel whose centre is not before this position, kept within the picture."""
    return math.ceil(min(max(position - 0.5, 0.0), limit))


@kernel
def fill_polygons(pixels: Owners, corners: Points, values: Owners, crossings: Floats) -> None:
    """Fill each polygon, convex or not, with its value. `crossings` is scratch, one a corner."""
    height, width = pixels.shape
    for tile in range(len(corners)):
        polygon = corners[tile]
        top = bottom = polygon[0, 1]
        for corner in range(len(polygon)):
            top, bottom = min(top, polygon[corner, 1]), max(bottom, polygon[corner, 1])
        for row in range(first_centre(top, height), first_centre(bottom, height)):
            y, count = row + 0.5, 0
            for corner in range(len(polygon)):
                x0, y0 = polygon[corner - 1, 0], polygon[corner - 1, 1]
                x1, y1 = polygon[corner, 0], polygon[corner, 1]
                if (y0 <= y) != (y1 <= y):
                    x, place = x0 + (y - y0) * (x1 - x0) / (y1 - y0), count
                    while place and crossings[place - 1] > x:
                        crossings[place] = crossings[place - 1]
                        place -= 1
                    crossings[place] = x
                    count += 1
            for n in range(0, count, 2):
                # A hair to the left on entry, so that rounding leaves no gap between two tiles.
                start, end = (
                    first_centre(crossings[n] - 1e-3, width),
                    first_centre(crossings[n + 1], width),
                )
                pixels[row, start:end] = values[tile]


@inlined
def _stroke(
    owners: Owners, u0: float, v0: float, u1: float, v1: float, thickness: int, strength: int
) -> None:
    """Antialias a line that runs mostly along the first axis of `owners`, from u0 up to u1."""
    slope = (v1 - v0) / (u1 - u0)
    if abs(v1 - v0) < 1e-3:  # along an axis, a line is sharpest on whole pixels
        v0 = math.floor(v0 - thickness / 2 + 0.51) + thickness / 2
    stretch = math.sqrt(1 + slope * slope)
    reach = (thickness + 1) / 2 * stretch
    length, breadth = owners.shape
    for u in range(first_centre(u0 - 0.3, length), first_centre(u1 + 0.3, length)):
        middle = v0 + slope * (u + 0.5 - u0)
        for v in range(
            first_centre(middle - reach, breadth), first_centre(middle + reach, breadth)
        ):
            cover = int(strength * min(1.0, (reach - abs(v + 0.5 - middle)) / stretch))
            owners[u, v] = max(np.int64(owners[u, v]), cover << 24 | np.int64(owners[u, v]) & OWNER)


@kernel
def stroke_outlines(owners: Owners, corners: Points, thickness: int, strength: int) -> None:
    """Draw the edges that each tile goes round rightwards or downwards, so a shared one once."""
    for tile in range(len(corners)):
        for corner in range(corners.shape[1]):
            x0, y0 = corners[tile, corner - 1, 0], corners[tile, corner - 1, 1]
            x1, y1 = corners[tile, corner, 0], corners[tile, corner, 1]
            if x1 - x0 > abs(y1 - y0) - 1e-3 and x1 > x0:
                _stroke(owners.T, x0, y0, x1, y1, thickness, strength)
            elif y1 - y0 > abs(x1 - x0):
                _stroke(owners, y0, x0, y1, x1, thickness, strength)


@kernel
def colour_tiles(pixels: Colours, owners: Owners, colours: Colours, outline: int) -> None:
    """Give each pixel its tile's colour, and then blend in the outline that covers it.

    These are two passes over each row, since the second vectorises only without the look-up.
    """
    for row in range(len(pixels)):
        line, own = pixels[row], owners[row]
        for column in range(len(line)):
            line[column] = colours[np.uint64(own[column] & OWNER)]
        for column in range(len(line)):
            cover = np.uint32(own[column] >> 24)
            line[column] = mix(line[column], np.uint32(outline), np.uint32(cover + (cover >> 7)))
