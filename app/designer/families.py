"""Tilings that change with one number. Adding one is a function and a line in the table."""

import math
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from ...tilings.periodic.tiling import Point
from .draft import Draft, as_points, make_tile

Layout: TypeAlias = tuple[list[Point], list[tuple[str, list[Point]]]]
"""Two vectors, and each tile's kind and corners."""


class TilingFamily(NamedTuple):
    """A tiling that changes with one number, and the range of that number's slider."""

    title: str
    quantity: str
    """The slider's label, with a place for the number."""
    least: float
    usual: float
    most: float
    step: float
    layout: Callable[[float], Layout]

    def draft(self, value: float, title: str = "") -> Draft:
        """The family's member at one value of its number."""
        vectors, outlines = self.layout(value)
        tiles = tuple(make_tile(kind, corners) for kind, corners in outlines)
        return Draft(title or self.title, as_points(vectors), tiles, family=(self.title, value))


def _two_squares(small: float) -> Layout:
    """The Pythagorean tiling, with small squares of this side."""
    return [(1, small), (-small, 1)], [
        ("mega", [(0, 0), (1, 0), (1, 1), (0, 1)]),
        ("mini", [(1, 0), (1 + small, 0), (1 + small, small), (1, small)]),
    ]


def _bricks(shift: float) -> Layout:
    """Rows of bricks, each shifted by this share of a brick."""
    return [(2, 0), (2 * shift, 1)], [("brick", [(0, 0), (2, 0), (2, 1), (0, 1)])]


def _cut_corners(cut: float) -> Layout:
    """Octagons and squares, made by cutting so much from each corner of a square."""
    rest = 1 - cut
    top = [(cut, 0), (rest, 0), (1, cut), (1, rest)]
    return [(1, 0), (0, 1)], [
        ("octagon", [*top, *((1 - x, 1 - y) for x, y in top)]),
        ("square", [(rest, 0), (1, -cut), (1 + cut, 0), (1, cut)]),
    ]


def _hinged_squares(degrees: float) -> Layout:
    """Squares hinged at their corners, with rhombs of this angle between them."""
    turn = math.radians(degrees / 2)
    far, near = (math.cos(turn) + math.sin(turn)) / 2, (math.cos(turn) - math.sin(turn)) / 2
    apart = 2 * far
    square = [(far, -near), (near, far), (-far, near), (-near, -far)]
    return [(apart, apart), (apart, -apart)], [
        ("square", square),
        ("square", [(apart - x, y) for x, y in square]),
        ("rhomb", [(far, -near), (apart - near, far), (far, apart + near), (near, far)]),
        ("rhomb", [(far, -near), (-near, -far), (far, near - apart), (apart + near, -far)]),
    ]


def _cairo(base: float) -> Layout:
    """The Cairo tiling, with pentagons whose base has this length."""
    low, high = (1 - base) / 2, (1 + base) / 2
    pentagon = [(0, 0), (0.5, -low), (1, 0), (high, 0.5), (low, 0.5)]
    pair = [pentagon, [(x, 1 - y) for x, y in pentagon]]
    turned = [[(1 + y, x) for x, y in each] for each in pair]
    return [(1, 1), (1, -1)], [("pentagon", each) for each in pair + turned]


FAMILIES = {
    family.title: family
    for family in (
        TilingFamily(
            "Pythagorean squares",
            "Small side ÷ large side: {:.2f}",
            0.1,
            0.5,
            1,
            0.01,
            _two_squares,
        ),
        TilingFamily("Sliding bricks", "Shift of each row: {:.0%}", 0, 0.5, 1, 0.01, _bricks),
        TilingFamily(
            "Cut corners", "Cut from each side: {:.0%}", 0.05, 0.3, 0.5, 0.01, _cut_corners
        ),
        TilingFamily(
            "Hinged squares", "Angle of the hinges: {:.0f}°", 10, 60, 90, 1, _hinged_squares
        ),
        TilingFamily("Cairo pentagons", "Length of the base: {:.2f}", 0.1, 0.42, 1, 0.01, _cairo),
    )
}
