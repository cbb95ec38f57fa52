"""Confidence intervals for a mean and for a share."""

import math
from statistics import NormalDist
from typing import NamedTuple

FEWEST_FOR_INTERVAL = 10
_UPPER_TAIL = 0.975


class Estimate(NamedTuple):
    """A value and its 95% interval. What too small a sample cannot give is None."""

    mean: float | None
    low: float | None = None
    high: float | None = None


def estimate_mean(count: int, total: float, squares: float) -> Estimate:
    """A mean with Student's interval, from the sum and the sum of squares of values from 0 up."""
    if not count:
        return Estimate(None)
    mean = total / count
    if count < FEWEST_FOR_INTERVAL:
        return Estimate(mean)
    variance = max(0, squares - total * mean) / (count - 1)
    reach = student_quantile(_UPPER_TAIL, count - 1) * math.sqrt(variance / count)
    return Estimate(mean, max(0, mean - reach), mean + reach)


def estimate_share(part: int, whole: int) -> Estimate:
    """A share with Wilson's interval, which keeps its width when the share is 0 or 1."""
    z = NormalDist().inv_cdf(_UPPER_TAIL)
    middle = (part + z**2 / 2) / (whole + z**2)
    reach = z * math.sqrt(part * (whole - part) / whole + z**2 / 4) / (whole + z**2)
    return Estimate(part / whole, max(0, middle - reach), min(1, middle + reach))


def student_quantile(chance: float, freedom: float) -> float:
    """A quantile of Student's t distribution, by Fisher's series, which saves importing SciPy.

    It is good to 0.1% from 9 degrees of freedom.
    """
    z = NormalDist().inv_cdf(chance)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return sum(term / freedom**power for power, term in enumerate(terms))
