"""Noticing that a whole soup has begun to repeat, from a hash of each of its generations.

The kernels of the patch and of the grid share this, and its limits.
"""

from typing import NamedTuple

import numpy as np

from ....tilings.arrays import Int64s
from ....tilings.compiled import inlined

LONGEST_LIFE = 2000
LONGEST_PERIOD = 64
UNFINISHED = -1
"""The lifetime of a soup that needs more room or more time, and so must go to another stage."""
OVERGROWN = -2
"""The lifetime of a soup that passed one of the recipe's limits."""
_SLOT_BITS = 11


class History(NamedTuple):
    """The hash of each generation of a soup, kept to see when it repeats.

    It needs no clearing for the next soup.
    """

    hashes: Int64s
    latest: Int64s
    """For each slot, the last generation whose hash fell in it. That spares most searches."""

    @classmethod
    def empty(cls) -> "History":
        return cls(np.zeros(LONGEST_LIFE, np.int64), np.zeros(2**_SLOT_BITS, np.int64))


@inlined
def _slot_of(hashed: int) -> np.uint64:
    return np.uint64(hashed) >> np.uint64(64 - _SLOT_BITS)


@inlined
def period_of_repeat(history: History, generation: int, hashed: int, stride: int) -> int:
    """Note a generation's hash, and return the time since the soup had it, or 0 if not lately.

    `stride` is 2 where the background alternates, and otherwise 1.
    """
    hashes, slot = history.hashes, _slot_of(hashed)
    last = history.latest[slot]
    hashes[generation], history.latest[slot] = hashed, generation
    if _slot_of(hashes[last]) != slot:
        return 0
    for period in range(stride, min(generation, LONGEST_PERIOD) + 1, stride):
        if hashes[generation - period] == hashes[generation]:
            return period
    return 0
