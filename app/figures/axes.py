"""Axes with round ticks."""

import math
from fractions import Fraction
from typing import NamedTuple

from ...core.wording import brief

_MOST_DIGITS = 9


class Axis(NamedTuple):
    """The values from `first` to `last`, laid along the pixels from `start` to `end`."""

    first: float
    last: float
    start: float
    end: float
    ticks: dict[float, str]
    """The label for each value that has one."""

    def place(self, value: float) -> float:
        """The pixel at which a value lies."""
        # The share comes first, since a generation may be too large for a float.
        share = (value - self.first) / (self.last - self.first or 1)
        return self.start + (self.end - self.start) * share

    def zoomed(self, zoom: float) -> "Axis":
        """The same axis with its pixels multiplied by a factor."""
        return self._replace(start=self.start * zoom, end=self.end * zoom)

    def whole_value_at(self, pixel: float) -> int:
        """The whole number on the axis that is nearest to a pixel."""
        share = min(max((pixel - self.start) / (self.end - self.start or 1), 0), 1)
        return int(self.first) + round(int(self.last - self.first) * Fraction(share))


def number_axis(first: float, last: float, start: float, end: float, room: float) -> Axis:
    """An axis whose ticks are round numbers, about `room` pixels apart or more.

    Whole numbers, which grow as a pattern runs, end at `last`. Floats go on to the next tick.
    """
    steps = max(2, int(abs(end - start) / room))
    if isinstance(last, float):
        step = round_step((last - first or 1) / steps * (1 - 1e-9))
        last = step * max(1, math.ceil(last / step - 1e-9))
        numbers = range(math.ceil(first / step), round(last / step) + 1)
    else:
        step = round_step((last - first) // (steps + 1) + 1)
        numbers = range(int(-(-first // step)), int(last // step) + 1)
    return Axis(first, last, start, end, {n * step: tick_label(n * step) for n in numbers})


def round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is `least` or more. From 1, an int."""
    unit: float = 10 ** math.floor(math.log10(least))
    return next(unit * digit for digit in (1, 2, 5, 10, 20) if unit * digit >= least)


def tick_label(value: float) -> str:
    return brief(value, _MOST_DIGITS) if isinstance(value, int) else f"{value:,g}"


def longest_label(last: float) -> str:
    """About the longest label on an axis up to `last`. Those of vast numbers are shortened."""
    return max(tick_label(last), tick_label(min(last, 10**_MOST_DIGITS - 1)), key=len)
