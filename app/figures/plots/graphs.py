"""What can stand between a pair of axes: lines or bars. Every value is 0 or more."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, TypeAlias

from ....core.search.soups.intervals import Estimate
from ...views.colours.palette import opaque, read_theme, theme_palette
from ...views.frame import Mark
from ..axes import Axis, longest_label, number_axis
from ..layout import Stroke
from ..lettering import ems_of

FONT_SIZE = 12
Corners: TypeAlias = Sequence[tuple[float, float]]

_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#808080")
"""The series' colours: Okabe and Ito's, which stay distinct with colour blindness, and a grey."""
_DIAMOND = ((0, -4.5), (4.5, 0), (0, 4.5), (-4.5, 0))
_TRIANGLE = ((0, 3.5), (4, -3), (-4, -3))
_MARKERS = (((-3, -3), (3, -3), (3, 3), (-3, 3)), ((0, -4.5), (4, 3), (-4, 3)), _DIAMOND, _TRIANGLE)
"""The series' markers, which tell them apart in print without colour."""
_WIDEST_BAR = 60


class PlotInks(NamedTuple):
    """The colours and the width of line that a plot is drawn with."""

    marks: int
    grid: int
    series: int
    """The colour of bars, and of a series with none of its own."""
    line_width: float
    """The width of a series with no markers, which may have many points."""

    @classmethod
    def of(cls, theme: str, line_width: float) -> "PlotInks":
        """The inks of a theme."""
        window = read_theme(theme)["window"]
        marks, grid = opaque(window["muted"]), opaque(window["border"])
        return cls(marks, grid, theme_palette(theme).live[0], line_width)


class Series(NamedTuple):
    """The points of one line."""

    xs: Sequence[float]
    ys: Sequence[float | None]
    """The value at each x. None leaves a gap."""
    name: str = ""
    colour: int | None = None
    marker: Corners = ()
    error_bars: Sequence[tuple[float, float, float]] = ()
    """Each has its x, and its lowest and highest y."""

    @classmethod
    def measured(cls, number: int, name: str, points: Sequence[tuple[float, Estimate]]) -> "Series":
        """A series of estimates with error bars. `number` chooses the colour and the marker."""
        return cls(
            [float(x) for x, _ in points],
            [None if mean is None else float(mean) for _, (mean, _, _) in points],
            name,
            opaque(_COLOURS[number % len(_COLOURS)]),
            _MARKERS[number % len(_MARKERS)],
            [(x, low, high) for x, (_, low, high) in points if low is not None and high],
        )

    def strokes_through(self, points: Corners, marked: Corners, inks: PlotInks) -> Iterator[Stroke]:
        """A line through some pixels in this series' style, with its marker at those `marked`."""
        colour = self.colour or inks.series
        yield Stroke(points, colour, 1.5 if self.marker else inks.line_width)
        if self.marker:
            yield from (_shape_at(self.marker, x, y, colour) for x, y in marked)


class LineGraph(NamedTuple):
    """Some series on one pair of axes, with marks along the top for edits."""

    title: str
    series: Sequence[Series]
    marks: Sequence[Mark] = ()

    @property
    def top(self) -> float:
        """The greatest value to show."""
        values = [y for each in self.series for y in each.ys if y]
        values += [float(high) for each in self.series for *_, high in each.error_bars]
        return max(values, default=1)

    def across(self, left: float, right: float) -> Axis:
        """The horizontal axis. Generations begin with the first, and measures at 0."""
        xs = [end for each in self.series if each.xs for end in (min(each.xs), max(each.xs))] or [0]
        first, last = 0 if isinstance(xs[0], float) else min(xs), max(xs)
        label = text_width(longest_label(last))
        return number_axis(first, last, left, right - label / 2, label + 30)

    def strokes(self, across: Axis, up: Axis, inks: PlotInks) -> Iterator[Stroke]:
        """The lines, markers, error bars and marks, in pixels."""
        for each in self.series:
            for value, low, high in each.error_bars:
                x, foot, head = across.place(value), up.place(low), up.place(high)
                bar = [(x - 3, foot), (x + 3, foot), (x, foot), (x, head), (x - 3, head)]
                yield Stroke([*bar, (x + 3, head)], each.colour or inks.series)
            for _, run in groupby(zip(each.xs, each.ys, strict=True), lambda xy: xy[1] is None):
                if points := [(across.place(x), up.place(y)) for x, y in run if y is not None]:
                    yield from each.strokes_through(points, points, inks)
        for mark in self.marks:
            if across.first <= mark.generation <= across.last:
                yield mark_shape(mark, across.place(mark.generation), up.end - 4, inks.marks)


class BarGraph(NamedTuple):
    """Named counts, shown as bars."""

    title: str
    bars: Sequence[tuple[str, int]]
    """Each has a name and a count."""

    @property
    def top(self) -> float:
        """The greatest value to show."""
        return max(1, *(count for _, count in self.bars))

    def across(self, left: float, right: float) -> Axis:
        """The horizontal axis, with bar n at n. As many are named as fit, and the last always."""
        last, right = len(self.bars) - 1, right - text_width(self.bars[-1][0]) / 2
        room = max(text_width(name) for name, _ in self.bars) + 10
        stride = int(room * len(self.bars) / max(right - left, 1)) + 1
        named = [*range(0, last - stride + 1, stride), last]
        return Axis(-0.5, last + 0.5, left, right, {n: self.bars[n][0] for n in named})

    def strokes(self, across: Axis, up: Axis, inks: PlotInks) -> Iterator[Stroke]:
        """The bars, in pixels."""
        half = min(0.85 * (across.place(1) - across.place(0)), _WIDEST_BAR) / 2
        for n, (_, count) in enumerate(self.bars):
            if count:
                height = max(up.start - up.place(count), 1)  # a rare value still shows
                corners = (-half, 0), (-half, -height), (half, -height), (half, 0)
                yield _shape_at(corners, across.place(n), up.start, inks.series)


Graph: TypeAlias = LineGraph | BarGraph


def mark_shape(mark: Mark, x: float, y: float, colour: int) -> Stroke:
    """A triangle for an edit, or a diamond for a change of rule, on a plot or the timeline."""
    return _shape_at(_DIAMOND if mark.rule else _TRIANGLE, x, y, colour)


def text_width(text: str) -> float:
    """A generous estimate of a text's width in pixels."""
    return 1.1 * FONT_SIZE * ems_of(text)


def _shape_at(corners: Corners, x: float, y: float, colour: int) -> Stroke:
    """A small filled polygon, moved to a pixel."""
    return Stroke([(x + dx, y + dy) for dx, dy in corners], colour, is_filled=True)
