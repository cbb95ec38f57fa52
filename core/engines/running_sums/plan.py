"""A rule with a range, and the edges of its universe, as numbers for the running-sum kernels.

Let P be the number of live cells in a row up to some column. A cell's count is the sum of P at each
place where the weights of its neighbourhood fall from one column to the next, times that fall. For
a plain shape, that is P down its right side less P down its left. A *plane* adds P up along one
direction, so a straight stretch of equal falls is the difference of two of its entries: a *tap*.
A diamond, hexagon, cross or star has a few taps, whatever the range. A circle, a checkerboard or a
Gaussian has a few for each row, and any weights at most one for each cell. A square has just one,
on the running total of its columns.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ....tilings import Space, lattice_of
from ....tilings.adjacency import Weights
from ....tilings.arrays import Int64s
from ...bounds import Bounds, Parallelogram, Patch, Strip, Torus, Tube
from ...errors import BoundsError
from ...rules import Rule
from ...rules.families.ranged import Ranged
from .count_lanes import CELLS

FIRST_ROW, LAST_ROW, EVEN_ROWS = range(3)
_ENDLESS = 2**62
ALONG = 2
"""The slope of the plane that adds P up along its own row."""
_SLOPES: tuple[tuple[int, ...], ...] = ((0,), (-1, 1), (0, 1), (-1, 0, 1), (ALONG,))
"""The sets of planes that are tried. A slope is the change of column from one row to the next."""
_TAPS_A_PLANE = 2
"""Filling a plane takes about as long as reading so many taps."""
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
    plain_taps: int
    """How many taps, from the first, have a fall of 1 and so need no multiplying."""
    factors: Int64s
    """For each greater size of fall: its first tap, the tap after its last, and the size."""
    signals: Int64s
    """If states have weights, rows of a state and what it adds to P."""
    intervals: Int64s
    """For each parity, rows of a least count and a span for birth, then the same for survival.
    These counts include the cell itself."""
    counts: int
    """How many different counts there may be."""

    @property
    def count_type(self) -> type[np.uint16 | np.uint32]:
        """The type of the sums. They may wrap round, so long as their differences fit."""
        return np.uint16 if self.counts < 2**16 else np.uint32

    @property
    def sums_size(self) -> int:
        """How many sums one thread needs room for."""
        return len(self.slopes) * self.plane_size or 2 * self.stride


@lru_cache(maxsize=16)
def plan_of(rule: Rule) -> Plan:
    """Choose the planes, taps and size of chunk that count a rule's neighbours most cheaply."""
    definition, around = rule.definition, rule.tiling.weights_around(rule.neighbourhood)
    assert isinstance(definition, Ranged) and around is not None
    grid, reach = around.astype(np.int16), rule.neighbourhood.span
    # Any weight will do for the cell itself, and its neighbour's saves taps.
    grid[reach, reach] = own = int(grid[reach, reach - 1])
    slopes, stretches = _cheapest_stretches(grid)
    intervals, counts = _intervals(rule, definition, own * int(definition.signals[1]))
    # A chunk is summed with its margin, so it grows with the range, while it stays quick to step.
    cost = max(len(stretches) + intervals.shape[1], 1)
    quick_bits = int(math.log2(_MOST_WORK_A_CHUNK * CELLS / cost) / 2)
    side_bits = max(6, min((4 * reach - 1).bit_length(), 10, quick_bits))
    width = (1 << side_bits) + 2 * reach + 1
    stride = (width // CELLS + 2) * CELLS
    plane_size = (width + 2) * stride
    stretches = stretches[np.argsort(abs(stretches[:, -1]), kind="stable")]
    plane, row, column, length, fall = stretches.T
    first = plane * plane_size + (row + 2) * stride + column
    down = np.array([1 if slope == ALONG else stride + slope for slope in slopes])[plane]
    taps = np.column_stack([first + (length - 1) * down, first - down])
    taps[fall < 0] = taps[fall < 0, ::-1]
    sizes, starts, many = np.unique(abs(fall), return_index=True, return_counts=True)
    factors = np.column_stack([starts, starts + many, sizes])[sizes > 1]
    signals = np.column_stack([range(rule.states), definition.signals])
    if (grid == 1).all() and not definition.state_weights:
        slopes, taps = (), np.array([(stride + 2 * reach + 1, stride)])
    # A dead cell's row stands in where no state has any weight.
    is_listed = (definition.signals != 0) | (np.arange(rule.states) == 0)
    signals = signals[is_listed & bool(definition.state_weights)]
    plain_taps = len(taps) - int(many[sizes > 1].sum())
    arrays = np.array(slopes, np.int64), taps, plain_taps, factors, signals, intervals
    return Plan(reach, rule.states, side_bits, stride, plane_size, *arrays, counts)


def _cheapest_stretches(grid: Weights) -> tuple[tuple[int, ...], Int64s]:
    """The best planes' slopes, and each tap's plane, first row and column, length and fall."""
    drops = np.pad(grid, ((0, 0), (1, 0))) - np.pad(grid, ((0, 0), (0, 1)))
    falls = np.vstack([np.argwhere(drops).T, drops[drops != 0]]).astype(np.int16)
    lengths = {}
    for slope in (-1, 0, 1, ALONG):
        order, _, sizes = _stretches(falls, slope)
        lengths[slope] = np.empty(len(order), np.int16)
        lengths[slope][order] = np.repeat(sizes, sizes)

    def taps_of(slopes: tuple[int, ...]) -> Int64s:
        """Each fall goes to the plane in which it is part of the longest stretch."""
        planes, parts = np.argmax([lengths[slope] for slope in slopes], axis=0), []
        for plane, slope in enumerate(slopes):
            chosen = falls[:, planes == plane]
            order, starts, sizes = _stretches(chosen, slope)
            row, column, fall = chosen[:, order[starts]]
            parts.append(np.column_stack([np.full(len(row), plane), row, column, sizes, fall]))
        return np.concatenate(parts)

    choices = ((slopes, taps_of(slopes)) for slopes in _SLOPES)
    return min(choices, key=lambda each: _TAPS_A_PLANE * len(each[0]) + len(each[1]))


def _stretches(falls: Weights, slope: int) -> tuple[Int64s, Int64s, Int64s]:
    """An order of the falls along a slope, and where in it each stretch starts, and its length."""
    down, across = (0, 1) if slope == ALONG else (1, slope)
    order = np.argsort(down * falls[1] - across * falls[0], kind="stable")
    is_first = np.ones(len(order), bool)
    is_first[1:] = (np.diff(falls[:, order]) != [[down], [across], [0]]).any(axis=0)
    starts = np.flatnonzero(is_first)
    return order, starts, np.diff(starts, append=len(order))


def _intervals(rule: Rule, definition: Ranged, own_weight: int) -> tuple[Int64s, int]:
    """A plan's `intervals` and `counts`, if a live cell adds `own_weight` to its own count.

    The background of a B0 rule is taken out, as in `Transition`.
    """
    least, most = definition.sum_limits(rule.tiling)
    backgrounds, edges = rule.transition.backgrounds, []
    for parity, own in np.ndindex(2, 2):
        each = definition.edges(own ^ backgrounds[parity])
        if backgrounds[parity]:
            each = least + most + 1 - each[::-1]
        if backgrounds[1 - parity]:
            each = np.setxor1d(each, (least, most + 1))
        edges.append(each + own * own_weight)
    counts = most - least + abs(own_weight) + 1
    never = most + max(own_weight, 0) + 1
    intervals = np.tile([never, 0], (2, max(map(len, edges)) // 2, 2, 1))
    for n, each in enumerate(edges):
        first, end = each[::2], each[1::2]
        intervals[n // 2, : len(first), n % 2] = np.column_stack([first, end - first - 1])
    return intervals.reshape(2, intervals.shape[1], 4), counts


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
    if not rows:
        raise BoundsError(f"the {patch} lies too far from the origin to hold any cell")
    top, last = min(rows), max(rows)
    inner = {j % 2: ends for j, ends in rows.items() if top < j < last}
    ends = np.array([rows[top], rows[last], *(inner.get(odd, rows[top]) for odd in (0, 1))])
    left, right = int(ends.min()) + lean * (top >> 1), int(ends.max()) + lean * (last >> 1)
    return Walls(left, top, right, last + 1, False, 0, 0, lean, ends)
