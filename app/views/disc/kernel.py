"""The kernel that paints the disc, by walking from each pixel's tile to the next pixel's.

    edges[tile, edge]     three numbers n, as in `TileTable`
    beyond[tile, edge]    the tile across it, or −1
    lift                  the matrix from the picture's (2x, 2y, 1 + x² + y²) to the table's

Half the product of n and a lifted point is the point's *depth* inside that edge. Near the edge, it
is their distance in the picture, in radii of the disc. A point that has a negative depth lies
across that edge, and crossing the most negative always leads nearer to its tile.
"""

import math

import numpy as np
from numpy.typing import NDArray

from ....tilings.arrays import Floats
from ....tilings.compiled import inlined, kernel
from ..colours.palette import Colours
from ..plane.raster import first_centre, mix

Tiles = NDArray[np.int32]
_SAMPLED_PIXELS = 5
"""So near the rim, in pixels, a pixel holds several tiles, and is the mean of four samples."""
_MOST_CROSSINGS = 64


@inlined
def _locate(
    edges: Floats, beyond: Tiles, lift: Floats, tile: int, x: float, y: float
) -> tuple[int, int, float]:
    """Walk from a tile to a point's own, or −1. Gives that, its nearest edge, and the depth."""
    t = (1 + x * x + y * y) / 2
    u = lift[0, 0] * x + lift[0, 1] * y + lift[0, 2] * t
    v = lift[1, 0] * x + lift[1, 1] * y + lift[1, 2] * t
    w = lift[2, 0] * x + lift[2, 1] * y + lift[2, 2] * t
    tile = max(tile, 0)
    for _ in range(_MOST_CROSSINGS):
        own, nearest, least = np.uint64(tile), 0, math.inf
        for edge in range(edges.shape[1]):
            depth = edges[own, edge, 0] * u + edges[own, edge, 1] * v + edges[own, edge, 2] * w
            nearest, least = (edge, depth) if depth < least else (nearest, least)
        if least > -1e-9:
            return tile, nearest, least
        tile = int(np.int64(beyond[own, nearest]))
        if tile < 0:
            break
    return -1, 0, 0.0


@inlined
def _clearance(edges: Floats, lift: Floats, tile: int, depth: float) -> float:
    """A distance within which a point of this depth has no edge, however those curve."""
    bend = 0.0
    for edge in range(edges.shape[1]):
        n = edges[tile, edge]
        bend = max(bend, n[0] * lift[0, 2] + n[1] * lift[1, 2] + n[2] * lift[2, 2])
    return 2 * depth / (1 + math.sqrt(1 + 2 * bend * depth))


@inlined
def _share(cover: float) -> np.uint32:
    return np.uint32(256 * min(max(cover, 0.0), 1.0))


@kernel
def find_tiles(edges: Floats, beyond: Tiles, lift: Floats, points: Floats, tiles: Tiles) -> None:
    """Fill in the tile that each point of the disc lies in, or −1."""
    tile = 0
    for n in range(len(points)):
        tiles[n] = tile = _locate(edges, beyond, lift, tile, points[n, 0], points[n, 1])[0]


@kernel
def paint_disc(
    pixels: Colours,
    edges: Floats,
    beyond: Tiles,
    lift: Floats,
    colours: Colours,
    disc: tuple[float, float, float],
    line: tuple[float, float, float],
    inks: tuple[int, int, int],
) -> None:
    """Paint every pixel. `colours` has one for each tile, and a last for what is in none.

    `disc` is the centre and the radius, and `inks` are the colours of the void, the lines and the
    rim. `line` is a width, and the values of 1 − x² − y² between which lines fade in.
    """
    (left, top, radius), (thickness, faint, full) = disc, line
    void, outline, rim = np.uint32(inks[0]), np.uint32(inks[1]), np.uint32(inks[2])
    height, width = pixels.shape
    step, reach = 1 / radius, (thickness + 1) / 2
    sampled = max(0.0, 1 - _SAMPLED_PIXELS * step) ** 2
    for row in range(height):
        y, own, tile = (row + 0.5 - top) * step, pixels[row], 0
        half = radius * math.sqrt(max(0.0, (1 + (thickness + 1) * step) ** 2 - y * y))
        column, end = first_centre(left - half, width), first_centre(left + half, width)
        for n in range(column):
            own[n] = void
        for n in range(end, width):
            own[np.uint64(n)] = void
        while column < end:
            x, run = (column + 0.5 - left) * step, 1
            square = x * x + y * y
            if square > sampled:
                colour, out = void, (math.sqrt(square) - 1) * radius
                for n in range(4 if out < -0.5 else 0):
                    dx, dy = (n - 1.5) / 4 * step, ((2 * n + 1) % 5 - 2) / 5 * step
                    tile = _locate(edges, beyond, lift, tile, x + dx, y + dy)[0]
                    colour = mix(colour, colours[tile], np.uint32(256 // (n + 1)))
                colour = mix(colour, rim, _share(reach - abs(out + 1 - thickness / 2 - 0.5)))
            else:
                tile, edge, depth = _locate(edges, beyond, lift, tile, x, y)
                colour, gap = colours[tile], depth * radius
                if gap > reach + 2:
                    clear = _clearance(edges, lift, tile, depth) * radius - reach
                    run = max(1, min(int(clear) + 1, end - column))
                elif gap < reach and tile >= 0:
                    colour = mix(colour, colours[beyond[tile, edge]], _share(0.5 - gap))
                    strength = min(1.0, (1 - square - faint) / (full - faint))
                    colour = mix(colour, outline, _share(min(1.0, reach - gap) * strength))
            for n in range(column, column + run):
                own[np.uint64(n)] = colour
            column += run
