"""A rule with a range, and the edges of its universe, as numbers for the running-sum kernels.

Let P be the number of live cells in a row up to some column. A cell's count is the sum of P down
the right side of its neighbourhood, less the sum of P down the left side. A *plane* adds P up
along one direction, so a straight stretch of a side is the difference of two of its entries: a
*tap*. A diamond or a hexagon has 4 taps, whatever the range. A circle has about as many as it has
rows. A square has just one, on the running total of its columns.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ....tilings import Space, lattice_of
from ....tilings.arrays import Int64s
from ...bounds import Bounds, Parallelogram, Patch, Strip, Torus, Tube
from ...rules import Rule
from ...rules.families.ranged import Ranged
from .count_lanes import CELLS

FIRST_ROW, LAST_ROW, EVEN_ROWS = range(3)
_ENDLESS = 2**62
_SLOPES: tuple[tuple[int, ...], ...] = ((0,), (-1, 1), (0, 1), (-1, 0, 1))
"""The sets of planes that are tried. A slope is the change of column from one row to the next."""
_TAPS_A_PLANE = 2
"""About what a plane costs."""
_MOST_WORK_A_CHUNK = 300_000


class Plan(NamedTuple):
    """A rule with a range, as the numbers that the running-sum kernels need."""

    reach: int
    states: int
    side_bits: int
    """A chunk's side is 2 to this power."""
    stride: int
    """The distance from one row of a plane to the next."""
    plane_size: int
    slopes: Int64s
    """The slope of each plane. A square neighbourhood has none."""
    taps: Int64s
    """For each tap, where its entries to add and to subtract lie, for a window's first cell."""
    intervals: Int64s
    """For each parity, rows of a least count and a span for birth, then the same for survival.
    These counts include the cell itself."""

    @property
    def count_type(self) -> type[np.uint16 | np.uint32]:
        """The type of the sums. They may wrap round, so long as their differences fit."""
        return np.uint16 if (2 * self.reach + 1) ** 2 < 2**16 - 1 else np.uint32

    @property
    def sums_size(self) -> int:
        """How many sums one thread needs room for."""
        return len(self.slopes) * self.plane_size or 2 * self.stride


@lru_cache(maxsize=16)
def plan_of(rule: Rule) -> Plan:
    """Choose the planes, taps and size of chunk that count a rule's neighbours most cheaply."""
    spans, reach = rule.tiling.row_spans(rule.neighbourhood), rule.neighbourhood.steps
    assert spans is not None
    sides = (spans[:, 1].tolist(), (spans[:, 0] - 1).tolist())
    choices = {slopes: [list(_stretches(side, slopes)) for side in sides] for slopes in _SLOPES}
    slopes = min(choices, key=lambda each: _TAPS_A_PLANE * len(each) + sum(map(len, choices[each])))
    intervals = _intervals(rule)
    # A chunk is summed with its margin, so it grows with the range, while it stays quick to step.
    cost = sum(map(len, choices[slopes])) + intervals.shape[1]
    quick_bits = int(math.log2(_MOST_WORK_A_CHUNK * CELLS / cost) / 2)
    side_bits = max(6, min((4 * reach - 1).bit_length(), 10, quick_bits))
    width = (1 << side_bits) + 2 * reach + 1
    stride = (width // CELLS + 2) * CELLS
    plane_size = (width + 2) * stride
    taps = []
    for sense, side, stretches in zip((1, -1), sides, choices[slopes], strict=True):
        for first, last, slope in stretches:
            origin = slopes.index(slope) * plane_size + 2 * stride + reach + 1
            before = origin + (first - 1) * stride + side[first] - slope
            taps.append((origin + last * stride + side[last], before)[::sense])
    if (spans == (-reach, reach)).all():
        slopes, taps = (), [(stride + 2 * reach + 1, stride)]
    arrays = np.array(slopes, np.int64), np.array(taps, np.int64), intervals
    return Plan(reach, rule.states, side_bits, stride, plane_size, *arrays)


def _stretches(side: list[int], slopes: tuple[int, ...]) -> Iterator[tuple[int, int, int]]:
    """The first row, last row and slope of each straight stretch, given the side's columns."""
    first = 0
    while first < len(side):
        last, slope = first, slopes[0]
        if first + 1 < len(side) and side[first + 1] - side[first] in slopes:
            slope = side[first + 1] - side[first]
        while last + 1 < len(side) and side[last + 1] - side[last] == slope:
            last += 1
        yield first, last, slope
        first = last + 1


def _intervals(rule: Rule) -> Int64s:
    """The counts that give birth and survival, as `Plan.intervals` holds them.

    The background of a B0 rule is taken out, as in `Transition`.
    """
    assert isinstance(rule.definition, Ranged)
    lives = rule.definition.lives(np.arange(rule.tiling.most_neighbours(rule.neighbourhood) + 1))
    backgrounds = rule.transition.backgrounds
    edges = []
    for parity, background in enumerate(backgrounds):
        seen = (lives[::-1, ::-1] if background else lives) ^ backgrounds[1 - parity]
        edges += [np.flatnonzero(np.diff(np.pad(seen[own], 1))) + own for own in (0, 1)]
    intervals = np.tile([-1, 0], (2, max(map(len, edges)) // 2, 2, 1))  # no count is -1
    for n, each in enumerate(edges):
        least, end = each[::2], each[1::2]
        intervals[n // 2, : len(least), n % 2] = np.column_stack([least, end - least - 1])
    return intervals.reshape(2, intervals.shape[1], 4)


class Walls(NamedTuple):
    """The edges of a universe. Every cell has left <= i < right and top <= j < bottom."""

    left: int
    top: int
    right: int
    bottom: int
    wraps: bool
    shift: int
    rise: int
    """With `shift`, how far a cell is moved as it crosses a seam, as for a `Torus`."""
    lean: int
    """By how much the ends of a row move every two rows."""
    ends: Int64s
    """Before that move, the first i and the i after the last: in the FIRST_ROW, the LAST_ROW, the
    other EVEN_ROWS and the other odd rows. A patch may meet only the tips of its outer rows."""


def walls_of(tiling: Space, bounds: Bounds | None) -> Walls:
    """Some bounds, or the lack of any, as the `Walls` that the kernels take."""
    if isinstance(bounds, Patch):
        return _walls_of_patch(tiling, bounds)
    assert isinstance(bounds, Torus | Tube | Parallelogram | Strip | None)
    sides = (0, 0) if bounds is None else (int(bounds.width), int(bounds.height))
    (left, right), (top, bottom) = ((0, n) if n else (-_ENDLESS, _ENDLESS) for n in sides)
    shift = rise = 0
    if isinstance(bounds, Torus):
        shift, rise = bounds.shift % bounds.width, bounds.rise % bounds.height
    elif isinstance(bounds, Tube):
        shift = rise = bounds.shift  # only one pair of its edges is ever crossed
    wraps, ends = isinstance(bounds, Torus | Tube), np.tile([left, right], (4, 1))
    return Walls(left, top, right, bottom, wraps, int(shift), int(rise), 0, ends)


def _walls_of_patch(tiling: Space, patch: Patch) -> Walls:
    """The `Walls` of a rectangular patch, whose rows may start at different columns."""
    (width, _), (slant, height) = lattice_of(tiling).vectors
    lean = round(-2 * slant / width)

    def near(places: list[float]) -> list[int]:
        rounded = (round(max(-_ENDLESS / 4, min(place, _ENDLESS / 4))) for place in places)
        return sorted({place + step for place in rounded for step in range(-3, 4)})

    def ends_of(j: int) -> tuple[int, int] | None:
        columns = near([(x - j * slant) / width for x in (patch.x0, patch.x1)])
        cells = np.array([(i, j, 0) for i in columns])
        inside = cells[patch.holds(tiling, cells), 0] - lean * (j >> 1)
        return (int(inside[0]), int(inside[-1]) + 1) if len(inside) else None

    rows = {j: row for j in near([patch.y0 / height, patch.y1 / height]) if (row := ends_of(j))}
    top, last = min(rows), max(rows)
    inner = {j % 2: ends for j, ends in rows.items() if top < j < last}
    ends = np.array([rows[top], rows[last], *(inner.get(odd, rows[top]) for odd in (0, 1))])
    left, right = int(ends.min()) + lean * (top >> 1), int(ends.max()) + lean * (last >> 1)
    return Walls(left, top, right, last + 1, False, 0, 0, lean, ends)
