"""Headings, and speeds as fractions of c, which is one step to a neighbour a generation.

At a range above 1, c is still one step, as is usual for Larger than Life, so a ship can exceed it.
"""

import math
from fractions import Fraction
from functools import lru_cache

import numpy as np
import shapely

from ....tilings import lattice_of
from ....tilings.arrays import Int64s, Points
from ...rules import Rule

_STEPS = 12
"""The quickest path in any direction repeats after a number of steps that divides this."""


def speed_of(rule: Rule, shift: tuple[int, int], period: int) -> Fraction:
    """The speed as a fraction of the fastest that a signal can travel in the same direction."""
    rim = _light_cone(rule)
    normals = (np.roll(rim, -1, axis=0) - rim)[:, ::-1] * (1, -1)
    reaches = (normals * rim).sum(axis=1)
    return max(
        Fraction(_STEPS * int(normal @ shift), int(reach) * period)
        for normal, reach in zip(normals, reaches, strict=True)
        if reach
    )


@lru_cache(maxsize=1024)
def slowest_shift(
    rule: Rule, shift: tuple[int, int], laps: tuple[tuple[int, int], ...]
) -> tuple[int, int]:
    """Of the shifts that differ from one by whole laps of the universe, that of the least speed.

    A ship that has just crossed a seam seems to have jumped back by most of a lap.
    """
    shifts = [shift]
    for di, dj in laps:
        shifts = [(i + n * di, j + n * dj) for i, j in shifts for n in range(-2, 3)]
    return min(shifts, key=lambda each: (speed_of(rule, each, 1), math.hypot(*each), each))


@lru_cache(maxsize=64)
def _light_cone(rule: Rule) -> Int64s:
    """The corners of the convex hull of the shifts that a signal can make in `_STEPS` steps."""
    tiling = rule.tiling
    shifts = [(0, 1), (0, -1)]  # gives even the line's hull an area
    for start in tiling.sample():
        reached = start[None]
        for _ in range(_STEPS):
            reached = tiling.surround(reached, rule.neighbourhood.one_step).cells
        shifts += reached[reached[:, 2] == start[2], :2].tolist()
    return shapely.get_coordinates(shapely.MultiPoint(shifts).convex_hull).astype(np.int64)


def spell_speed(rule: Rule, shift: tuple[int, int], period: int) -> str:
    """In lowest terms: "2c/5", or "(2,1)c/6" for an oblique course across squares."""
    lattice = lattice_of(rule.tiling)
    less, more = sorted(map(abs, shift))
    # Only where a repeat unit is one square does the pair count cells, as the notation means.
    if 0 < less < more and lattice.unit_size == 1 and np.array_equal(lattice.vectors, np.eye(2)):
        common = math.gcd(more, less, period)
        top, bottom = f"({more // common},{less // common})c", period // common
    else:
        steps, bottom = speed_of(rule, shift, period).as_integer_ratio()
        top = "c" if steps == 1 else f"{steps}c"
    return top if bottom == 1 else f"{top}/{bottom}"


def slope_of(velocity: Points) -> float:
    """Degrees off the horizontal, from 0 to 90, rounded so that a diagonal is exactly 45."""
    return round(math.degrees(math.atan2(abs(velocity[1]), abs(velocity[0]))), 3)


def spell_heading(velocity: Points) -> str:
    """Such as "west", "south-east" or "27° north of east". North is up, where y is less."""
    across = "east" if velocity[0] > 0 else "west"
    upright = "south" if velocity[1] > 0 else "north"
    slope = slope_of(velocity)
    if slope == 45:
        return f"{upright}-{across}"
    degrees, side, nearest = (
        (slope, upright, across) if slope < 45 else (90 - slope, across, upright)
    )
    return f"{degrees:.2g}° {side} of {nearest}" if degrees else nearest
