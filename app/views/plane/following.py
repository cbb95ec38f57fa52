"""Keeping a moving pattern in view."""

from typing import NamedTuple

from ....core import Pattern
from ....tilings import Tiling
from ....tilings.arrays import Points
from ..frame import Course
from ..table import plane_view_of
from .viewport import Viewport

_SLACK = 0.15
"""How far, as a share of the view, the pattern's middle may stray before the camera moves."""


class Track(NamedTuple):
    """A spaceship's path. A camera that flies it is steady, however the ship's shape changes."""

    course: Course
    """The stretch of the run that it holds for."""
    generation: int
    place: Points
    velocity: Points

    def view_at(self, view: Viewport, generation: int, tiling: Tiling) -> Viewport:
        x, y = (self.place + (generation - self.generation) * self.velocity).tolist()
        return plane_view_of(tiling).aimed(view, x, y)


def following(view: Viewport, pattern: Pattern) -> Viewport:
    """The view, moved just enough to keep the pattern near its middle.

    With slack, an oscillator whose outline pulses does not shake the picture.
    """
    extent = pattern.extent()
    if extent is None:
        return view
    x0, y0, x1, y1 = extent
    x = _towards(view.x, (x0 + x1) / 2, _SLACK * view.width / view.scale)
    y = _towards(view.y, (y0 + y1) / 2, _SLACK * view.height / view.scale)
    return plane_view_of(pattern.tiling).aimed(view, x, y)


def _towards(position: float, target: float, slack: float) -> float:
    return min(max(position, target - slack), target + slack)
