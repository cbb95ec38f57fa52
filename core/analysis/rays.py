"""Whether ships on a hyperbolic tiling may ever meet anything. Each flies along a ray.

Two axes that share an end are the same, so ships on different ones part for good. Whether they
have done so is seen by projecting both rays on the line that joins their starts.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ...tilings.arrays import Cells, Floats, Integers
from ...tilings.hyperbolic.motion import Pose
from ...tilings.hyperbolic.moves import FlagMove

_LEAST_ANGLE = 1e-6
"""What lies within this angle of a ship's course counts as dead ahead, as floats may not tell."""


class ShipRay(NamedTuple):
    """A ship on its way."""

    move: FlagMove
    steps: int
    """The steps to a neighbour that it gains in a period."""
    period: int
    cells: Cells
    """Every cell that it has used in its last period."""


def axes_of(rays: Sequence[ShipRay]) -> Integers:
    """A number for each of some ships, which is the same for those that go one way on one axis.

    Their moves are equal when each is repeated until it has gained the same number of `steps`.
    """
    common, numbers = math.lcm(*(each.steps for each in rays)), np.full(len(rays), -1)
    alike = [each.move.power(common // each.steps) for each in rays]
    origins = np.array([each.origin for each in alike])
    goals = np.array([(*each.flag.cell, each.flag.edge) for each in alike])
    for n, move in enumerate(alike):
        if numbers[n] < 0:
            images = np.column_stack(move.space.carried(origins, move.origin, move.flag))
            numbers[(images == goals).all(axis=1)] = n
    return numbers


def convoys_of(rays: Sequence[ShipRay]) -> list[list[int]]:
    """The ships in groups that have one axis and one speed, and so keep their distance."""
    convoys: dict[tuple[int, Fraction], list[int]] = {}
    for n, (axis, ray) in enumerate(zip(axes_of(rays).tolist(), rays, strict=True)):
        convoys.setdefault((axis, Fraction(ray.steps, ray.period)), []).append(n)
    return list(convoys.values())


def may_reach(ray: ShipRay, cells: Cells) -> bool:
    """Whether a ship may ever share a neighbour with one of some cells. It may err towards yes."""
    space, start = ray.move.space, ray.move.pose_at()
    seen = space.sight(cells, start)
    gaps = seen.distances - _advance(np.angle(seen.centres))
    return bool((gaps <= _radius(ray, start) + 4 * space.tile_radius).any())


def may_cross(rays: Sequence[ShipRay]) -> bool:
    """Whether ships of different convoys may ever share a neighbour. It may err towards yes."""
    space, starts = rays[0].move.space, [each.move.pose_at() for each in rays]
    cells = np.array([each.cell for each in starts])
    centres = np.array([each.frame.centre for each in starts])[:, None]
    gaps, angles = np.empty((2, len(rays), len(rays)))
    for n, start in enumerate(starts):
        seen = space.sight(cells, start)
        gaps[n], angles[n] = (
            seen.distances - space.tile_radius,
            np.angle(seen.points(centres)[:, 0]),
        )
    radii = np.array([_radius(*each) for each in zip(rays, starts, strict=True)])
    gaps -= radii + radii[:, None] + 4 * space.tile_radius

    axes = axes_of(rays)
    speeds = np.array([each.steps / each.period for each in rays])
    lengths = np.array([each.move.length for each in rays])
    # On one axis the ship in front must be the faster, by more than it lags within a period.
    leads = (abs(angles) < math.pi / 2) == (speeds > speeds[:, None])
    is_safe = np.where(
        axes == axes[:, None],
        (speeds == speeds[:, None]) | (leads & (gaps > lengths + lengths[:, None])),
        gaps > _advance(angles) + _advance(angles.T),
    )
    return not is_safe.all()


def _radius(ray: ShipRay, start: Pose) -> float:
    """How far a ship's cells ever are from the ray that begins at a pose on its axis."""
    return float(ray.move.space.sight(ray.cells, start).distances.max()) + _LEAST_ANGLE


def _advance(angles: Floats) -> Floats:
    """How far along a line the shadow of a ray reaches, if it leaves the line at this angle."""
    reaches = -np.log(np.tan(abs(angles).clip(_LEAST_ANGLE, math.pi / 2) / 2))
    return np.where(abs(angles) < _LEAST_ANGLE, math.inf, reaches + 0.01)
