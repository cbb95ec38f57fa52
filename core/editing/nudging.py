"""The least move that an arrow key can make."""

import itertools

import numpy as np

from ...tilings.arrays import Points
from ...tilings.lattice import Lattice, shortest_steps
from ...tilings.symmetry import Placement
from ..arranging.clip import Clip
from ..errors import TessellifeError

_FARTHEST = 120
"""In edges, on an aperiodic tiling."""


def nudged(clip: Clip, placement: Placement, direction: Points) -> Placement:
    """A placement moved by the least step in a direction, as by an arrow key.

    That is one repeat unit, or else to the next place where the tiles fit at the same angle.
    `direction` is a unit vector along x or y.
    """
    tiling = clip.pattern.plane
    here, symmetry = tiling.middle(placement.cells), placement.motion.symmetry
    if tiling.lattice is not None:
        return clip.placed(here + direction @ arrow_steps(tiling.lattice), symmetry)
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


def arrow_steps(lattice: Lattice) -> Points:
    """The moves to the right and down. Together they reach every repeat unit."""
    first, second = shortest_steps(lattice.vectors) @ lattice.vectors
    moves = [
        sign * each for each in (first, second, first + second, first - second) for sign in (1, -1)
    ]

    def straightness(pair: tuple[Points, Points]) -> float:
        right, down = pair
        return round(float(right[0] / np.linalg.norm(right) + down[1] / np.linalg.norm(down)), 6)

    area = abs(np.linalg.det(lattice.vectors))
    pairs = (
        pair for pair in itertools.permutations(moves, 2) if np.isclose(np.linalg.det(pair), area)
    )
    return np.array(max(pairs, key=straightness))
