"""Finding the cells that an even sample of a large pattern would miss."""

import numpy as np

from ..arrays import Integers

MOST_SIFTED = 500_000
"""Looking at the rings of more cells would slow each picture."""
_FEW_IN_A_RING = 100


def lone_cells(rings: Integers, most: int) -> Integers:
    """Given each cell's ring, the indices of at most so many that share it with few others."""
    wrapped = rings.astype(np.uint16)  # which bounds the tally, however far out they are
    lone = np.flatnonzero(np.bincount(wrapped)[wrapped] <= _FEW_IN_A_RING)
    return lone[:: 1 + len(lone) // most]
