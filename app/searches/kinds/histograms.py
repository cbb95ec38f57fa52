"""Grouping a distribution into a few labelled bars."""

from collections import Counter

import numpy as np

from ...figures.axes import round_step

_MOST_BARS, _MOST_SINGLE_VALUES = 30, 14

Bars = list[tuple[str, int]]


def bars_of(histogram: Counter[float]) -> Bars:
    """Labelled bars for a histogram: one for each value if there are few, and else equal bins.

    The last bin takes the tail.
    """
    values = sorted(histogram)
    if len(values) <= _MOST_SINGLE_VALUES:
        return [(f"{value:,g}", histogram[value]) for value in values]
    counts = np.array([histogram[value] for value in values])
    top = values[max(1, int(np.searchsorted(counts.cumsum(), 0.99 * counts.sum())))]
    least = max(top / _MOST_BARS, all(value == int(value) for value in values))
    width = round_step(least)
    last = int(top / width + 1e-9)
    bins = np.minimum(np.array(values) / width + 1e-9, last).astype(int)
    labels = [f"{n * width:,g}" for n in range(last)] + [f"{last * width:,g}+"]
    return list(zip(labels, np.bincount(bins, counts).astype(int).tolist(), strict=False))
