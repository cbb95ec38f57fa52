"""What is drawn over a picture, as plain data for the window to paint."""

from collections.abc import Sequence
from typing import NamedTuple

from ...tilings.arrays import Cells
from .camera import Camera, Point, Shapes
from .colours.palette import Colours


class Outlines(NamedTuple):
    """Shapes that are drawn in one style. Colours are 0xAARRGGBB."""

    corners: Shapes
    fill: int | None = None
    line: int | None = None
    line_width: float = 1
    dashed: bool = False
    part: int | None = None
    """The one of the camera's parts that shows them, or None for all."""


class Sign(NamedTuple):
    """Words at a fixed pixel, as runs of text with their colours."""

    pixel: Point
    """Their top left corner, or their middle if they have a `root`."""
    words: Sequence[tuple[str, int]]
    root: Point | None = None
    """A pixel from which a line leads to them."""


class Beacon(NamedTuple):
    """A marker that points to some live cells which are out of sight. A click goes to them."""

    pixel: Point
    bearing: float
    """Which way it points from there, clockwise from the right, in radians."""
    lines: Sequence[str]
    cells: Cells


class Ruler(NamedTuple):
    """A round number of edges, and how many pixels long that looks."""

    edges: int
    pixels: int


class Sketch(NamedTuple):
    """A small picture: some pixels that fill it, if any, and then outlines."""

    camera: Camera
    pixels: Colours | None
    outlines: Sequence[Outlines] = ()


def tint(colour: int, opacity: float = 1) -> int:
    """A colour with this opacity, from 0 to 1."""
    return round(255 * opacity) << 24 | int(colour) & 0xFFFFFF
