"""Welch's confidence interval for a difference of means."""

import math
from collections.abc import Sequence
from statistics import fmean, variance
from typing import NamedTuple

from ...core.search.soups.intervals import student_quantile

CONFIDENCE = 0.99
"""So that five intervals hold together with a chance of at least 95%."""


class Interval(NamedTuple):
    low: float
    high: float


def difference_interval(first: Sequence[float], second: Sequence[float]) -> Interval:
    """The confidence interval of the first mean minus the second. Each needs two values or more."""
    gap = fmean(first) - fmean(second)
    errors = [(variance(values) / len(values), len(values) - 1) for values in (first, second)]
    spread = sum(error for error, _ in errors)
    if not spread:
        return Interval(gap, gap)
    freedom = spread**2 / sum(error**2 / degrees for error, degrees in errors)
    reach = student_quantile((1 + CONFIDENCE) / 2, freedom) * math.sqrt(spread)
    return Interval(gap - reach, gap + reach)
