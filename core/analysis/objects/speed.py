"""Headings, and speeds as fractions of c, which is one step to a neighbour a generation.

At a range above 1, c is still one step, as is usual for Larger than Life, so a ship can exceed it.
"""

import math
from fractions import Fraction
from functools import lru_cache
from itertools import product

import numpy as np
import shapely

from ....tilings import translations_of
from ....tilings.arrays import Int64s, Points
from ....tilings.translations import Shift
from ...rules import Rule

_STEPS = 12
"""The quickest path in any direction repeats after a number of steps that divides this."""


def speed_of(rule: Rule, shift: Shift, period: int) -> Fraction:
    """The speed as a fraction of the fastest that a signal can travel in the same direction."""
    if rule.tiling.translations is None:  # the shift then counts steps along the ship's own axis
        return Fraction(shift[0], period)
    return max(
        Fraction(_STEPS * int(normal @ shift), int(reach) * period)
        for normal, reach in zip(*_light_cone(rule), strict=True)
        if reach
    )


@lru_cache(maxsize=1024)
def slowest_shift(rule: Rule, shift: Shift, laps: tuple[Shift, ...]) -> Shift:
    """Of the shifts that differ from one by whole laps of the universe, that of the least speed.

    A ship that has just crossed a seam seems to have jumped back by most of a lap.
    """
    counts = np.array([*product(range(-2, 3), repeat=len(laps))])
    shifts = map(tuple, (shift + counts @ laps).tolist())
    return min(shifts, key=lambda each: (speed_of(rule, each, 1), math.hypot(*each), each))


@lru_cache(maxsize=64)
def _light_cone(rule: Rule) -> tuple[Int64s, Int64s]:
    """The convex hull of the shifts that a signal can make in `_STEPS` steps.

    It is given by a normal to each face, and how far the hull reaches along that.
    """
    tiling, size = rule.tiling, translations_of(rule.tiling).size
    shifts = [np.eye(size, dtype=np.int64), -np.eye(size, dtype=np.int64)]  # never flat, with these
    for start in tiling.sample():
        reached = start[None]
        for _ in range(_STEPS):
            reached = tiling.surround(reached, rule.neighbourhood.one_step).cells
        shifts.append((reached - start)[(reached == start)[:, size:].all(axis=1), :size])
    rim = np.concatenate(shifts)
    if size > 2:  # the faces of a block of cells, and of that with its edges or corners cut off
        normals = np.array([*product((-1, 0, 1), repeat=size)])
    else:
        rim = shapely.get_coordinates(shapely.convex_hull(shapely.multipoints(rim))).astype(
            np.int64
        )
        normals = (np.roll(rim, -1, axis=0) - rim)[:, ::-1] * (1, -1)
    return normals, (rim @ normals.T).max(axis=0)


def spell_speed(rule: Rule, shift: Shift, period: int) -> str:
    """A speed as text in lowest terms: "2c/5", or "(2,1)c/6" for an oblique course on squares."""
    tiling, sizes = rule.tiling, sorted(map(abs, shift), reverse=True)
    is_oblique = len(set(sizes) - {0}) > 1
    # Only where a repeat unit is one square or cube do the numbers count cells, as they should.
    if (
        is_oblique
        and np.array_equal(translations_of(tiling).vectors, np.eye(len(shift)))
        and len(tiling.sample()) == 1
    ):
        common = math.gcd(*sizes, period)
        top, bottom = f"({','.join(str(each // common) for each in sizes)})c", period // common
    else:
        steps, bottom = speed_of(rule, shift, period).as_integer_ratio()
        top = "c" if steps == 1 else f"{steps}c"
    return top if bottom == 1 else f"{top}/{bottom}"


def slope_of(velocity: Points) -> float:
    """A course's degrees off the horizontal, from 0 to 90, rounded so that a diagonal is 45."""
    return round(math.degrees(math.atan2(abs(velocity[1]), abs(velocity[0]))), 3)


def spell_steps(shift: Shift) -> str:
    """A direction as the fewest whole steps along the axes, such as "along (1, 0, -1)"."""
    return f"along {tuple(int(step) // math.gcd(*shift) for step in shift)}"


def spell_heading(velocity: Points) -> str:
    """A direction in words, such as "west", "south-east" or "27° north of east".

    North is up, where y is less.
    """
    across = "east" if velocity[0] > 0 else "west"
    upright = "south" if velocity[1] > 0 else "north"
    slope = slope_of(velocity)
    if slope == 45:
        return f"{upright}-{across}"
    degrees, side, nearest = (
        (slope, upright, across) if slope < 45 else (90 - slope, across, upright)
    )
    return f"{degrees:.2g}° {side} of {nearest}" if degrees else nearest
