"""Seeing that a whole soup has begun to repeat, and when to give that up, on a patch or a grid."""

from ....tilings.arrays import Integers
from ....tilings.compiled import inlined

LONGEST_LIFE = 2000
LONGEST_PERIOD = 64
UNFINISHED = -1
"""The lifetime of a soup that needs more room or more time, and so must go to another stage."""
OVERGROWN = -2
"""The lifetime of a soup that passed one of the recipe's limits."""


@inlined
def period_of_repeat(hashes: Integers, generation: int, stride: int) -> int:
    """The time since a soup last had this generation's hash, or 0 if it has not had it lately.

    `stride` is 2 where the background alternates, and otherwise 1.
    """
    for period in range(stride, min(generation, LONGEST_PERIOD) + 1, stride):
        if hashes[generation - period] == hashes[generation]:
            return period
    return 0
