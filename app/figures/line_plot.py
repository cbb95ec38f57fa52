"""Laying out line plots with error bars, as marks that SVG, PDF and the window all draw."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from ...core.search.soups.intervals import Estimate
from .lettering import ems_of, printable

FONT_SIZE = 12
_LINE = 17
_GUTTER = 14
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#808080")
"""Okabe and Ito's, which stay distinct with colour blindness, and a grey."""
_MARKERS = (
    [(-3, -3), (3, -3), (3, 3), (-3, 3)],
    [(0, -4.5), (4, 3), (-4, 3)],
    [(0, -4.5), (4.5, 0), (0, 4.5), (-4.5, 0)],
    [(0, 4.5), (4, -3), (-4, -3)],
)
"""They tell the series apart in print without colour."""

Curve: TypeAlias = Sequence[tuple[float, Estimate]]


class Plot(NamedTuple):
    """Panels that share their series and their horizontal axis. Every value is 0 or more."""

    title: str
    across: str
    series: Sequence[str]
    panels: dict[str, Sequence[Curve]]
    """By title, a curve for each series."""
    caption: str = ""


class Path(NamedTuple):
    points: list[tuple[float, float]]
    colour: str
    width: float = 1
    is_filled: bool = False


class PlotText(NamedTuple):
    words: str
    x: float
    y: float
    """Of the baseline."""
    anchor: str = "start"
    """As in SVG: "start", "middle" or "end"."""


Mark: TypeAlias = Path | PlotText


def marks_of(plot: Plot, width: float, height: float, grid: str) -> Iterator[Mark]:
    """`grid` is the colour of the grid lines."""
    top = 4.0
    for n, name in enumerate(plot.series):
        top += _LINE
        yield Path([(2, top - 4), (26, top - 4)], _colour(n), 1.5)
        yield _marker(n, 14, top - 4)
        yield PlotText(_shortened(name, width - 34), 32, top)
    top += 8
    caption = _wrapped(plot.caption, width)
    height -= _LINE * len(caption)
    count, room = len(plot.panels), max(1, height - top - _LINE)

    def misfit(columns: int) -> float:
        return abs(math.log(width / columns / (room / (count // columns)) / 1.5))

    columns = min((n for n in range(1, count + 1) if count % n == 0), key=misfit)
    wide, tall = width / columns, room / (count // columns)
    for n, (title, curves) in enumerate(plot.panels.items()):
        x, y = n % columns * wide, top + n // columns * tall
        yield from _panel(title, curves, (x, y, x + wide - _GUTTER, y + tall), grid)
    yield PlotText(plot.across, width / 2, height - 4, "middle")
    for n, line in enumerate(caption, 1):
        yield PlotText(line, width / 2, height - 4 + n * _LINE, "middle")


def legend_height(plot: Plot) -> int:
    return _LINE * len(plot.series)


def _panel(
    title: str, curves: Sequence[Curve], box: tuple[float, float, float, float], grid: str
) -> Iterator[Mark]:
    left, top, right, bottom = box
    yield PlotText(_shortened(title, right - left), left + 2, top + FONT_SIZE)
    left, top = left + 44, top + _LINE + 7
    bottom = max(bottom - _LINE - 4, top + 1)
    points = [point for curve in curves for point in curve]
    xs = _ticks(max((x for x, _ in points), default=0), (right - left) / 50)
    highest = max((each.high or each.mean or 0 for _, each in points), default=0)
    ys = _ticks(highest, (bottom - top) / 30)

    def place(x: float, y: float) -> tuple[float, float]:
        return left + (right - left) * x / xs[-1], bottom - (bottom - top) * y / ys[-1]

    for y in ys:
        yield Path([place(0, y), place(xs[-1], y)], grid)
        yield PlotText(f"{y:,g}", left - 5, place(0, y)[1] + 4, "end")
    for x in xs:
        yield Path([place(x, 0), (place(x, 0)[0], bottom + 3)], grid)
        yield PlotText(f"{x:g}", place(x, 0)[0], bottom + _LINE - 1, "middle")
    for n, curve in enumerate(curves):
        before = None
        for x, (mean, low, high) in curve:
            here = None if mean is None else place(x, mean)
            if before and here:
                yield Path([before, here], _colour(n), 1.5)
            if low is not None and high is not None:
                (middle, foot), (_, head) = place(x, low), place(x, high)
                yield Path([(middle, foot), (middle, head)], _colour(n))
                for end in (foot, head):
                    yield Path([(middle - 3, end), (middle + 3, end)], _colour(n))
            if here:
                yield _marker(n, *here)
            before = here


def _ticks(highest: float, most: float) -> list[float]:
    """Round numbers from 0 to `highest` or just past it, in at most so many steps."""
    highest = highest or 1
    least = highest / max(2, int(most))
    unit = 10.0 ** math.floor(math.log10(least))
    step = next(unit * each for each in (1, 2, 5, 10) if unit * each >= least * (1 - 1e-9))
    return [n * step for n in range(math.ceil(highest / step - 1e-9) + 1)]


def _colour(series: int) -> str:
    return _COLOURS[series % len(_COLOURS)]


def _marker(series: int, x: float, y: float) -> Path:
    corners = [(x + dx, y + dy) for dx, dy in _MARKERS[series % len(_MARKERS)]]
    return Path(corners, _colour(series), is_filled=True)


def _wrapped(text: str, width: float) -> list[str]:
    lines: list[str] = []
    for word in printable(text).split():
        if lines and ems_of(f"{lines[-1]} {word}") * FONT_SIZE <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _shortened(text: str, width: float) -> str:
    text = printable(text)
    share = width / FONT_SIZE / max(ems_of(text), 1)
    return text if share >= 1 else text[: max(1, int(share * len(text)) - 1)] + "…"
