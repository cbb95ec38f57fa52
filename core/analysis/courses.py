"""Whether objects that move in straight lines may ever meet, on a periodic tiling.

Floats cannot tell neighbouring cells apart 10^16 cells from the origin. So an object's position is
an exact repeat unit plus small offsets, and positions are compared as integers.
"""

import math
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...tilings import Space, lattice_of
from ...tilings.arrays import Cells, Floats, Int64s, Integers, Mask, Points
from ...tilings.compiled import kernel
from ..rules import Rule

Velocity = tuple[Fraction, Fraction]
"""Steps along the tiling's two vectors in each generation."""
AT_REST: Velocity = (Fraction(0), Fraction(0))
_Axis = tuple[int, int]
"""A direction to project on: the point (i, j) goes to i * axis[0] + j * axis[1]."""
_RESOLUTION = 1024
"""Places are rounded outwards to this fraction of a step along an axis."""
_PAIRS_AT_ONCE = 4_000_000


class Bodies(NamedTuple):
    """The tile centres of several objects, in multiples of the tiling's two vectors."""

    units: Int64s
    """The (i, j) from which each body is measured."""
    offsets: Points
    starts: Integers
    """Where each body's offsets begin."""

    @classmethod
    def of(cls, tiling: Space, cells: Cells, sizes: Integers) -> "Bodies":
        """The first `sizes[0]` cells are one body, the next `sizes[1]` another, and so on."""
        starts = np.cumsum(sizes) - sizes
        units = cells[starts, :2]
        lattice = lattice_of(tiling)
        centres = lattice.centres @ np.linalg.inv(lattice.vectors)
        steps = cells[:, :2] - np.repeat(units, sizes, axis=0)
        return cls(units, steps.astype(float) + centres[cells[:, 2]], starts)


class SweptArea(NamedTuple):
    """The area that some bodies sweep in a number of generations, or for ever if that is None."""

    bodies: Bodies
    velocity: Velocity = AT_REST
    generations: int | None = None


def relative(velocity: Velocity, observer: Velocity) -> Velocity:
    return velocity[0] - observer[0], velocity[1] - observer[1]


def are_parallel(first: Velocity, second: Velocity) -> bool:
    return first[0] * second[1] == first[1] * second[0]


def may_meet(rule: Rule, first: SweptArea, second: SweptArea, slack: float = 0) -> bool:
    """Whether two courses come near enough to share a neighbour, or within `slack` edges of that.

    It may err towards yes, since it compares a box around each body's course.
    """
    (a, b), (c, d) = _boxes(rule, first, second, slack)
    rows = max(1, _PAIRS_AT_ONCE // b.shape[1])
    return any(
        (_overlap(a[:, n : n + rows], b) & _overlap(c[:, n : n + rows], d)).any()
        for n in range(0, a.shape[1], rows)
    )


def pairs_that_may_meet(
    rule: Rule, first: SweptArea, second: SweptArea, ones: Integers, others: Integers
) -> Mask:
    """As `may_meet`, for each n: body `ones[n]` of the first, and `others[n]` of the second."""
    meets = np.ones(len(ones), bool)
    for a, b in _boxes(rule, first, second, 0):
        meets &= (a[0, ones] <= b[1, others]) & (b[0, others] <= a[1, ones])
    return meets


def _boxes(
    rule: Rule, first: SweptArea, second: SweptArea, slack: float
) -> list[tuple[Floats, Floats]]:
    tiling, margin = rule.tiling, 2 * rule.reach + slack
    origin = first.bodies.units[0]
    steps = [each.bodies.units - origin for each in (first, second)]
    reach = max(int(abs(each).max()) for each in steps)
    return [
        _spans(tiling, (first, second), steps, reach, axis, margin)
        for axis in _axes(tiling, first.velocity, second.velocity)
    ]


def _overlap(first: Floats, second: Floats) -> Mask:
    return np.asarray((first[0, :, None] <= second[1]) & (second[0] <= first[1, :, None]))


@lru_cache(maxsize=1024)
def _axes(tiling: Space, first: Velocity, second: Velocity) -> tuple[_Axis, _Axis]:
    """Two axes to project on, chosen so that a course at either velocity fits a box closely."""
    if not are_parallel(first, second):
        return _across(first), _across(second)
    velocity = second if first == AT_REST else first
    if velocity == AT_REST:
        return (1, 0), (0, 1)
    vectors = lattice_of(tiling).vectors
    along = vectors @ (np.array(velocity, float) @ vectors)
    i, j = np.rint(_RESOLUTION * along / abs(along).max()).astype(int).tolist()
    return _across(velocity), (i, j)


def _across(velocity: Velocity) -> _Axis:
    scale = math.lcm(velocity[0].denominator, velocity[1].denominator)
    return int(-velocity[1] * scale), int(velocity[0] * scale)


@lru_cache(maxsize=1024)
def _stretch(tiling: Space, i: int, j: int) -> float:
    """The most that a move of one edge can change a projection."""
    return float(
        np.linalg.norm(np.linalg.solve(lattice_of(tiling).vectors, np.array([i, j], float)))
    )


def _spans(
    tiling: Space,
    courses: tuple[SweptArea, SweptArea],
    steps: list[Int64s],
    reach: int,
    axis: _Axis,
    margin: float,
) -> tuple[Floats, Floats]:
    """Project the bodies of two courses, whose units are `steps` from a common origin, on an axis.

    Each result has a row of lower ends and a row of upper ends. Only their order matters, so ends
    that are too large for a float are replaced by their ranks. No step is over `reach`.
    """
    i, j = axis[0] * _RESOLUTION, axis[1] * _RESOLUTION
    padding = margin / 2 * _stretch(tiling, i, j) + 1
    is_far = reach * (abs(i) + abs(j)) > 2**50
    ends, endless = [], []
    for ((_, offsets, starts), velocity, generations), units in zip(courses, steps, strict=True):
        rate = velocity[0] * i + velocity[1] * j if any(velocity) else 0
        way = float(rate * generations) if generations else 0.0
        near = np.empty((2, len(starts)), np.int64)
        _project(offsets, starts, float(i), float(j), padding, way, near)
        exact = units.astype(object) if is_far else units
        ends.append(near + (exact[:, 0] * i + exact[:, 1] * j))
        endless.append(rate if generations is None else 0)
    if is_far:
        values = np.hstack(ends)
        ranks = np.unique(values.ravel(), return_inverse=True)[1].reshape(values.shape)
        ends = np.hsplit(ranks, [ends[0].shape[1]])
    spans = [each.astype(float) for each in ends]
    for span, sense in zip(spans, endless, strict=True):
        if sense:
            span[int(sense > 0)] = math.copysign(math.inf, sense)
    return spans[0], spans[1]


@kernel
def _project(
    offsets: Points, starts: Integers, i: float, j: float, padding: float, way: float, ends: Int64s
) -> None:
    for body in range(len(starts)):
        lower, upper = math.inf, -math.inf
        for n in range(starts[body], starts[body + 1] if body + 1 < len(starts) else len(offsets)):
            place = offsets[n, 0] * i + offsets[n, 1] * j
            lower, upper = min(lower, place), max(upper, place)
        ends[0, body] = math.floor(lower - padding + min(way, 0))
        ends[1, body] = math.ceil(upper + padding + max(way, 0))
