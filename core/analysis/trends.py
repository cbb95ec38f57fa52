"""Kernels that read a list of populations, and say when and how long to look for objects.

`Watch` and the soups' kernel both follow them, so that a census does not depend on which one ran.
"""

import numpy as np

from ...tilings.arrays import Int64s
from ...tilings.compiled import inlined, kernel

SHORTEST_RECORDING, LONGEST_RECORDING = 4, 4096
_FIRST_STEPS = 48
_OUTPUT_PERIODS = (480, 3360)
"""Multiples of the periods of most ships and ash: 2 to 8, 15, 30 and a Cordership's 96."""


@kernel
def next_check(age: int, generations: int) -> int:
    """The age at which a run is next checked, which is at most `generations`.

    It is a quarter of the age further on, so that the checks cost little beside the running.
    """
    return min(age + max(_FIRST_STEPS, age // 4), generations)


@inlined
def _gain(populations: Int64s, age: int, span: int) -> int:
    """How much the population grew in the `span` generations up to `age`."""
    return populations[np.uint64(age)] - populations[np.uint64(age - span)]  # type: ignore[no-any-return]


@kernel
def find_trend(populations: Int64s) -> tuple[int, int]:
    """The shortest period in which the population has lately made a steady gain, and that gain.

    It must have held for three periods and at least 24 generations. The period is 0 if none has.
    """
    age = len(populations) - 1
    for period in range(1, age // 4 + 1):
        gain = _gain(populations, age, period)
        # One age agrees by chance too often for its branch to be predicted, so two are tested.
        if _gain(populations, age - 1, period) ^ gain | _gain(populations, age - 2, period) ^ gain:
            continue
        length = max(3 * period, 24, age // 4 if gain else 0)
        if length + period <= age:
            for t in range(age, age - length, -1):
                if _gain(populations, t, period) != gain:
                    break
            else:
                return period, gain
    return 0, 0


@kernel
def frames_to_record(populations: Int64s, shortest: int) -> int:
    """How many generations to record at a check, or 0 if the population is not yet periodic.

    That is two of the population's periods, and at least `shortest`.
    """
    period, gain = find_trend(populations)
    return max(shortest, min(2 * period, LONGEST_RECORDING)) if period and not gain else 0


@inlined
def _period_of_gain(populations: Int64s, fixed_span: int) -> int:
    """The shortest period in which the population's growth has lately repeated, or 0 if none.

    Growth is measured over `fixed_span` generations, or if that is 0, over the period itself. A
    population that repeats without growing gives 0 too.
    """
    age = len(populations) - 1
    for period in range(1, (age - 8 - fixed_span) // (2 if fixed_span else 3) + 1):
        span, length, total = fixed_span or period, max(period, 24, age // 4), 0
        if length + period + span <= age:
            for t in range(age, age - length, -1):
                gain = _gain(populations, t, span)
                if gain != _gain(populations, t - period, span):
                    break
                total += gain * (t > age - period)
            else:
                return period if total > 0 else 0
    return 0


@kernel
def growth_period(populations: Int64s) -> int:
    """The period of the population's growth, or 0 unless it grows periodically.

    The gain may differ from phase to phase, as it does when the added objects oscillate.
    """
    # With the output's own period the common one can be too long to see. A gain taken over
    # a multiple of the output's period has the core's alone.
    for span in (0, *_OUTPUT_PERIODS):
        period = _period_of_gain(populations, span)
        if period:
            return period
    return 0


def longer_recording(length: int, age: int) -> int:
    """How many generations to record next, after a recording of `length` proved too short."""
    return min(3 * length, age, LONGEST_RECORDING)


@kernel
def steady_since(populations: Int64s, period: int) -> int:
    """The age from which the population has had this period."""
    for t in range(len(populations) - 1 - period, -1, -1):
        if populations[t] != populations[t + period]:
            return t + 1
    return 0
