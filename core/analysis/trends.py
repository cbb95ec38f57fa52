"""Kernels that read a list of populations, and say when and how long to look for objects.

`Watch` and the soups' kernel both follow them, so that a census does not depend on which one ran.
"""

from ...tilings.arrays import Int64s
from ...tilings.compiled import kernel

SHORTEST_RECORDING, LONGEST_RECORDING = 4, 4096
_FIRST_STEPS = 48


@kernel
def next_check(age: int, generations: int) -> int:
    """The age at which a run is next checked, which is at most `generations`.

    It is a quarter of the age further on, so that the checks cost little beside the running.
    """
    return min(age + max(_FIRST_STEPS, age // 4), generations)


@kernel
def find_trend(populations: Int64s) -> tuple[int, int]:
    """The shortest period in which the population has lately made a steady gain, and that gain.

    It must have held for three periods and at least 24 generations. The period is 0 if none has.
    """
    age = len(populations) - 1
    for period in range(1, age // 4 + 1):
        gain = populations[age] - populations[age - period]
        length = max(3 * period, 24, age // 4 if gain else 0)
        if length + period <= age:
            for t in range(age, age - length, -1):
                if populations[t] - populations[t - period] != gain:
                    break
            else:
                return period, gain
    return 0, 0


@kernel
def frames_to_record(populations: Int64s, shortest: int) -> int:
    """How many generations to record at a check, or 0 if the population is not yet periodic."""
    period, gain = find_trend(populations)
    return max(shortest, min(2 * period, LONGEST_RECORDING)) if period and not gain else 0


def longer_recording(length: int, age: int) -> int:
    """How many generations to record next, when so many left something that did not recur."""
    return min(3 * length, age, LONGEST_RECORDING)


@kernel
def steady_since(populations: Int64s, period: int) -> int:
    """The age from which the population has had this period."""
    for t in range(len(populations) - 1 - period, -1, -1):
        if populations[t] != populations[t + period]:
            return t + 1
    return 0
