"""Which neighbour is in which slot, on the tilings whose tiles are all alike and face one way."""

from functools import lru_cache

import numpy as np

from ...tilings import Space
from ...tilings.adjacency import Neighbourhood
from ...tilings.arrays import find_rows
from ...tilings.symmetry import GraphSymmetry

_ORIGIN = np.zeros((1, 3), np.int64)


@lru_cache(maxsize=16)
def slot_steps(tiling: Space, neighbourhood: Neighbourhood) -> tuple[tuple[int, int], ...]:
    """The step (i, j) to the neighbour in each slot, which is Golly's (x, y)."""
    return tuple((i, j) for i, j, _ in tiling.neighbour_lists(_ORIGIN, neighbourhood)[0].tolist())


@lru_cache(maxsize=64)
def slot_images(
    tiling: Space, neighbourhood: Neighbourhood, symmetry: GraphSymmetry
) -> tuple[int, ...]:
    """The slot to which a turn or reflection about the cell takes the neighbour in each slot."""
    around = tiling.neighbour_lists(_ORIGIN, neighbourhood)[0]
    images = tiling.turned(around, symmetry) - tiling.turned(_ORIGIN, symmetry)
    return tuple(find_rows(around, images).tolist())
