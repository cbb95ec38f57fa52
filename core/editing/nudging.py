"""The least move that an arrow key can make."""

import numpy as np

from ...tilings.arrays import Points
from ...tilings.rigid import AnySymmetry, Place
from ...tilings.symmetry import Placement
from ..arranging.clip import Clip
from ..errors import TessellifeError

_FARTHEST = 120
"""How many edges away an arrow key looks for the next place that fits, on an aperiodic tiling."""


def nudged(
    clip: Clip, here: Place, symmetry: AnySymmetry, direction: Points, viewer: Place = None
) -> Placement:
    """A clip whose middle is `here`, moved by the least step in a direction, as by an arrow key.

    That is one repeat unit, or else to the next place where the tiles fit at the same angle.
    `direction` is a unit vector along an axis, as seen from the place `viewer`.
    """
    tiling = clip.space
    if (there := tiling.next_place(here, direction, viewer)) is not None:
        return clip.placed(there, symmetry)
    distance = 1.0
    while distance < _FARTHEST:
        try:
            found = clip.placed(here + distance * direction, symmetry)
        except TessellifeError:
            pass  # there is none near that point, but there may be one beyond
        else:
            moved = tiling.middle(found.cells) - here
            if moved @ direction > 0.7 * np.linalg.norm(moved) + 1e-6:
                return found
        distance *= 1.25
    raise TessellifeError(f"these tiles do not occur again within {_FARTHEST} edges that way")
