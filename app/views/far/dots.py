"""Kernels for far views, in which a live cell is a dot. Places are in device pixels."""

import numpy as np
from numpy.typing import NDArray

from ....core.stores.cell_store import Words
from ....tilings.compiled import inlined, kernel
from ..colours.palette import Colours
from ..plane.raster import first_centre, mix

Dots = NDArray[np.uint32]
"""For each pixel: how many cells it holds, up to 255, << 24 | the colour of the last."""
_COLOUR = 0xFFFFFF


@inlined
def bits_set(word: np.uint64) -> int:
    """How many bits of a word are 1. The compiler makes one instruction of this."""
    u = np.uint64
    word = word - (word >> u(1) & u(0x5555555555555555))
    word = (word & u(0x3333333333333333)) + (word >> u(2) & u(0x3333333333333333))
    word = (word + (word >> u(4))) & u(0x0F0F0F0F0F0F0F0F)
    return int(np.int64(word * u(0x0101010101010101) >> u(56)))


@inlined
def lowest_bit(word: np.uint64) -> int:
    """The position of a word's lowest set bit."""
    return bits_set(~word & (word - np.uint64(1)))


@inlined
def add_cells(dots: Dots, row: int, column: int, count: int, colour: int) -> None:
    """Add cells to a pixel's count and set its colour, with no branch to be mispredicted."""
    place = np.uint64(row), np.uint64(column)
    before = int(np.int64(dots[place]))
    after = min((before >> 24) + count, 255) << 24 | colour & _COLOUR
    dots[place] = before ^ (before ^ after) & -np.int64(count > 0)


@inlined
def occupied_at(words: Words, n: int) -> np.uint64:
    """The bits of packed row n whose cells are in any state but 0."""
    word: np.uint64 = words[np.uint64(n), 0]
    if words.shape[1] > 1:
        for plane in range(1, words.shape[1]):
            word |= words[n, plane]
    return word


@inlined
def state_at(words: Words, n: int, bit: int) -> int:
    """The state of the live cell at one bit of packed row n."""
    if words.shape[1] == 1:
        return 1
    state = 0
    for plane in range(words.shape[1]):
        state |= int(np.int64(words[n, plane] >> np.uint64(bit) & np.uint64(1))) << plane
    return state


@inlined
def put_cells(dots: Dots, x: float, y: float, count: int, colour: int, side: float) -> None:
    """Draw cells at a place: as a square, or with a side of 0 by counting them in their pixel."""
    height, width = dots.shape
    if side:
        x, y = x - side / 2, y - side / 2
        for row in range(first_centre(y, height), first_centre(y + side, height)):
            for column in range(first_centre(x, width), first_centre(x + side, width)):
                dots[row, column] = 255 << 24 | colour & _COLOUR
    elif 0 <= x < width and 0 <= y < height:
        add_cells(dots, int(y), int(x), count, colour)


@kernel
def spread_dots(dots: Dots, side: int) -> None:
    """Grow each dot into a square, to its right and below it."""
    for _ in range(side - 1):
        for row in range(len(dots) - 1, -1, -1):
            line, above = dots[row], dots[max(row - 1, 0)]
            for column in range(len(line) - 1, 0, -1):
                line[column] = max(
                    max(line[column], line[column - 1]), max(above[column], above[column - 1])
                )


@kernel
def colour_dots(pixels: Colours, dots: Dots, share: int) -> None:
    """Blend the dots into the picture, and leave them empty for the next one.

    The first cell in a pixel always shows clearly, and each further one adds its share.
    """
    for row in range(len(pixels)):
        line, own = pixels[row], dots[row]
        for column in range(len(line)):
            count = np.uint32(own[column] >> 24)
            capped = np.minimum(np.uint32(130 + np.uint32(count * share)), np.uint32(256))
            strength = np.uint32(capped if count else 0)
            line[column] = mix(line[column], own[column], strength)
            own[column] = 0
