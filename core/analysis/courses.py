"""Whether objects that move in straight lines may ever meet, in a space that repeats.

Floats cannot tell neighbouring cells apart 10^16 cells from the origin. So an object's position is
an exact repeat unit plus small offsets, and positions are compared as integers.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import combinations
from operator import mul
from typing import NamedTuple

import numpy as np

from ...tilings import Space, translations_of
from ...tilings.arrays import Cells, Floats, Int64s, Integers, Mask, Points
from ...tilings.compiled import kernel
from ..rules import Rule

Velocity = tuple[Fraction, ...]
"""Steps along the space's vectors in each generation."""
_Axis = tuple[int, ...]
"""A direction to project on: a point goes to its dot product with this."""
_RESOLUTION = 1024
"""Places are rounded outwards to this fraction of a step along an axis."""
_PAIRS_AT_ONCE = 4_000_000


class Bodies(NamedTuple):
    """The tile centres of several objects, in multiples of the space's vectors."""

    units: Int64s
    """The repeat unit from which each body is measured."""
    offsets: Points
    starts: Integers
    """Where each body's offsets begin."""

    @classmethod
    def of(cls, tiling: Space, cells: Cells, sizes: Integers) -> "Bodies":
        """Make bodies of cells: the first `sizes[0]` are one, the next `sizes[1]` another…"""
        starts = np.cumsum(sizes) - sizes
        translations = translations_of(tiling)
        firsts, offsets = cells.take(starts, axis=0), translations.places_in_unit(cells)
        for axis in range(translations.size):  # numpy is slow along short rows
            offsets[:, axis] += cells[:, axis] - firsts[:, axis].repeat(sizes)
        return cls(translations.units_of(firsts).copy(), offsets, starts)


class SweptArea(NamedTuple):
    """The area that some bodies sweep in a number of generations, or for ever if that is None."""

    bodies: Bodies
    velocity: Velocity = ()
    """The bodies' common velocity. With none given, they are at rest."""
    generations: int | None = None


def velocity_of(shift: Sequence[int], period: int) -> Velocity:
    return tuple(Fraction(step, period) for step in shift)


def relative(velocity: Velocity, observer: Velocity) -> Velocity:
    """A velocity as it seems to an observer who is moving too."""
    return tuple(own - other for own, other in zip(velocity, observer, strict=True))


def are_parallel(first: Velocity, second: Velocity) -> bool:
    pairs = combinations(range(len(first)), 2)
    return all(first[m] * second[n] == first[n] * second[m] for m, n in pairs)


def may_meet(rule: Rule, first: SweptArea, second: SweptArea, slack: float = 0) -> bool:
    """Whether two courses come near enough to share a neighbour, or within `slack` edges of that.

    It may err towards yes, since it compares a box around each body's course.
    """
    boxes = _boxes(rule, first, second, slack)
    rows = max(1, _PAIRS_AT_ONCE // len(second.bodies.starts))
    return any(
        reduce(np.logical_and, (_overlap(a[:, n : n + rows], b) for a, b in boxes)).any()
        for n in range(0, len(first.bodies.starts), rows)
    )


def each_may_meet(
    rule: Rule, first: SweptArea, second: SweptArea, starts: Integers, ends: Integers
) -> Mask:
    """For each body n of the first course, whether it may meet certain bodies of the second.

    Those are numbers `starts[n]` to `ends[n]`, so that one call can judge many separate ashes.
    """
    own, others = map(np.array, zip(*_boxes(rule, first, second, 0), strict=True))
    meets = np.zeros(len(starts), bool)
    _mark_overlaps(own, others, starts, ends, meets)
    return meets


@kernel
def _mark_overlaps(
    own: Floats, others: Floats, starts: Integers, ends: Integers, meets: Mask
) -> None:
    """Set `meets[n]` if box n of `own` overlaps any of boxes `starts[n]` to `ends[n]` of `others`.

    In both arrays, `[axis, 0, n]` is the lower end of box n along an axis, and `[axis, 1, n]` is
    the upper end.
    """
    for n in range(len(meets)):
        for other in range(starts[n], ends[n]):
            overlaps = True
            for axis in range(len(own)):
                overlaps &= own[axis, 0, n] <= others[axis, 1, other]
                overlaps &= others[axis, 0, other] <= own[axis, 1, n]
            meets[n] |= overlaps


def _boxes(
    rule: Rule, first: SweptArea, second: SweptArea, slack: float
) -> list[tuple[Floats, Floats]]:
    """Boxes around the bodies of two courses: for each axis, the spans of the first and second."""
    tiling = rule.tiling
    margin = 2 * translations_of(tiling).reach * rule.neighbourhood.steps + slack
    origin = first.bodies.units[0]
    steps = [each.bodies.units - origin for each in (first, second)]
    reach = max(int(abs(each).max()) for each in steps)
    return [
        _spans(tiling, (first, second), steps, reach, axis, margin)
        for axis in _axes(tiling, first.velocity, second.velocity)
    ]


def _overlap(first: Floats, second: Floats) -> Mask:
    """A table of whether each of the first spans overlaps each of the second."""
    return np.asarray((first[0, :, None] <= second[1]) & (second[0] <= first[1, :, None]))


@lru_cache(maxsize=1024)
def _axes(tiling: Space, first: Velocity, second: Velocity) -> list[_Axis]:
    """Axes to project on: two in the plane of each pair of the space's vectors."""
    vectors, axes = translations_of(tiling).vectors, []
    for pair in combinations(range(len(vectors)), 2):
        flat = (tuple(each[n] if each else Fraction(0) for n in pair) for each in (first, second))
        for axis in _axes_in_plane(vectors[list(pair)], *flat):
            axes.append(tuple(axis[pair.index(n)] if n in pair else 0 for n in range(len(vectors))))
    return axes


def _axes_in_plane(vectors: Floats, first: Velocity, second: Velocity) -> tuple[_Axis, _Axis]:
    """Two axes of a plane, chosen so that a course at either velocity fits a box closely."""
    if not are_parallel(first, second):
        return _across(first), _across(second)
    velocity = first if any(first) else second
    if not any(velocity):
        return (1, 0), (0, 1)
    along = vectors @ (np.array(velocity, float) @ vectors)
    i, j = np.rint(_RESOLUTION * along / abs(along).max()).astype(int).tolist()
    return _across(velocity), (i, j)


def _across(velocity: Velocity) -> _Axis:
    """The axis on which a course at this velocity stays at one point."""
    scale = math.lcm(velocity[0].denominator, velocity[1].denominator)
    return int(-velocity[1] * scale), int(velocity[0] * scale)


@lru_cache(maxsize=1024)
def _stretch(tiling: Space, axis: _Axis) -> float:
    """The most that a move of one edge can change a projection."""
    vectors = translations_of(tiling).vectors
    return float(np.linalg.norm(np.linalg.solve(vectors, np.array(axis, float))))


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
    axis = tuple(each * _RESOLUTION for each in axis)
    padding = margin / 2 * _stretch(tiling, axis) + 1
    is_far = reach * sum(map(abs, axis)) > 2**50
    ends, endless = [], []
    for ((_, offsets, starts), velocity, generations), units in zip(courses, steps, strict=True):
        rate = sum(map(mul, velocity, axis)) if any(velocity) else 0
        way = float(rate * generations) if generations else 0.0
        near = np.empty((2, len(starts)), np.int64)
        _project(offsets, tuple(map(float, axis)), starts, padding, way, near)
        exact = units.astype(object) if is_far else units
        ends.append(near + sum(map(mul, exact.T, axis)))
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
    points: Points,
    axis: tuple[float, ...],
    starts: Integers,
    padding: float,
    way: float,
    ends: Int64s,
) -> None:
    """Project each body's points on an axis, and write the two ends of its shadow to `ends`.

    Both ends are moved out by `padding`, and one of them also by `way`, the distance that it
    travels.
    """
    for body in range(len(starts)):
        lower, upper = math.inf, -math.inf
        for n in range(starts[body], starts[body + 1] if body + 1 < len(starts) else len(points)):
            place = 0.0
            for each in range(len(axis)):
                place += points[np.uint64(n), each] * axis[each]
            lower, upper = min(lower, place), max(upper, place)
        ends[0, body] = math.floor(lower - padding + min(way, 0))
        ends[1, body] = math.ceil(upper + padding + max(way, 0))
