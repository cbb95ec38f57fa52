"""The symmetries by which ships move on a hyperbolic tiling, each along an axis of its own."""

import cmath
import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from ..adjacency import TOUCHING, Neighbourhood
from ..arrays import Cells
from ..translations import Shift
from .isometry import Isometry, disc_radius, facing
from .motion import Flag, Pose
from .names import ROOT, Cell

_LONGEST_SLIDE = 8
"""A pose goes farther in several slides, so that floats do not lose it."""
_LAPS = 12
"""After so many moves, the shortest way to where a cell has gone runs along the axis."""


@dataclass(frozen=True)
class FlagMove:
    """The symmetry that takes a cell and its edge 0 to a flag, and keeps left and right.

    Either it `is_turn` about some point, or it has an axis, along which it moves by its `length`.
    """

    space: Any
    """Its `Hyperbolic` tiling."""
    origin: Cell
    flag: Flag

    def __reduce__(self) -> tuple[Any, ...]:
        cells = self.space.portable(np.array([self.origin, self.flag.cell]))
        return _between, (self.space, cells, self.flag.edge)

    def apply(self, cells: Cells, times: int = 1) -> Cells:
        """Where it takes some cells, if it is made so many times. That is exact."""
        move = self.power(times)
        images: Cells = self.space.carried(cells, move.origin, move.flag)[0]
        return images

    def power(self, times: int) -> "FlagMove":
        """The same move made so many times, or undone if that is negative."""
        if times >= 0:
            return FlagMove(self.space, self.origin, _flag_after(self, times))
        back = Flag(self.origin, -self.flag.edge % self.space.symbol.p)
        return FlagMove(self.space, self.flag.cell, back).power(-times)

    def image_of(self, flag: Flag) -> Flag:
        (cell,), (edge,) = self.space.carried(np.array([flag.cell]), self.origin, self.flag)
        return Flag(Pose.of(cell).cell, int(edge + flag.edge) % self.space.symbol.p)

    @property
    def is_turn(self) -> bool:
        """Whether this move stays in place: it turns about one point, or does nothing at all."""
        orders = 2, self.space.symbol.p, self.space.symbol.q
        return any(self._from_root.power(each).flag == Flag(ROOT) for each in orders)

    @property
    def degrees(self) -> float:
        """The angle of a turn, one way or the other."""
        (a, _), distance = self._seen
        return math.degrees(2 * math.acos(min(1, abs(a.real) * math.cosh(distance / 2))))

    @property
    def length(self) -> float:
        """How far it moves the points of its axis, in the plane's own unit."""
        (a, _), distance = self._seen
        # The trace is 2·cosh(length / 2), which may be too large for a float.
        log = math.log(abs(a.real) * (1 + math.exp(-distance)) / 2) + distance / 2
        return 2 * (log + math.log1p(math.sqrt(1 - math.exp(-2 * log))))

    def shift_in(self, neighbourhood: Neighbourhood) -> Shift:
        """How many steps to a neighbour it goes ahead, and 0 for none aside."""
        return _steps_along(self._from_root, neighbourhood), 0

    def pose_at(self, times: float = 0) -> Pose:
        """The point of its axis that is level with the origin after so many moves, or parts of one.

        The pose's x axis points ahead.
        """
        whole, (cell, frame) = math.floor(times), self._foot
        cell, edge, _ = self.power(whole).image_of(Flag(cell))
        pose, left = Pose(cell, facing(self.space.symbol, edge) @ frame), times - whole
        slides = math.ceil(left * self.length / _LONGEST_SLIDE)
        for _ in range(slides):
            slide = Isometry.slide(disc_radius(left * self.length / slides))
            pose = self.space.settled(pose.moved(slide))
        return pose

    @cached_property
    def _foot(self) -> Pose:
        """The point nearest to the origin on the line along which this move slides."""
        a, b = self._seen[0]
        root = math.sqrt(abs(b) ** 2 - a.imag**2)
        ahead = (1j * a.imag + math.copysign(root, a.real)) / b.conjugate()  # a fixed point
        slide = Isometry.slide(1j * a.imag / b.conjugate() / (1 + root / abs(b)))
        frame = slide @ Isometry.turn(cmath.phase(slide.inverse()(ahead)))
        pose: Pose = self.space.settled(Pose(self.origin, frame))
        return pose

    @cached_property
    def _seen(self) -> tuple[Isometry, float]:
        """The move in the origin's disc, scaled as in a `Sighting`, and how far that cell goes."""
        (a,), (b,), (distance,) = self.space.sight(np.array([self.flag.cell]), Pose(self.origin))
        turn = facing(self.space.symbol, self.flag.edge)
        return Isometry(complex(a), complex(b)) @ turn, float(distance)

    @cached_property
    def _from_root(self) -> "FlagMove":
        """This move, carried so as to start at the root. Ships of one kind then have the same."""
        home = FlagMove(self.space, self.origin, Flag(ROOT))
        return FlagMove(self.space, ROOT, home.image_of(self.flag))


def _between(space: Any, cells: Cells, edge: int) -> FlagMove:
    origin, target = (Pose.of(each).cell for each in cells)
    return FlagMove(space, origin, Flag(target, edge))


@lru_cache(maxsize=4096)
def _flag_after(move: FlagMove, times: int) -> Flag:
    """Where so many moves take the origin. Counts that are close share most of the work."""
    if times < 2:
        return move.flag if times else Flag(move.origin)
    first = times & -times if times & times - 1 else times // 2
    return move.power(times - first).image_of(_flag_after(move, first))


@lru_cache(maxsize=1024)
def _steps_along(move: FlagMove, neighbourhood: Neighbourhood) -> int:
    """The steps that it takes to keep up with a move from the root, once on its axis.

    That is a whole number, since a way that repeats only after several moves would cross its own
    copy, and could be cut there into shorter ones.
    """
    space, goals = move.space, np.array([_flag_after(move, n * _LAPS).cell for n in (1, 2)])
    steps = goals[:, 1]  # a cell's ring is its distance by touching
    if space.canonical(neighbourhood) != TOUCHING:
        walk = space.atlas.walk(ROOT, goals)
        way = space.atlas.follow(walk._replace(ends=np.arange(len(walk.steps))), ROOT)[0]
        band = space.surround(way).cells
        around, table = space.surround(band, neighbourhood)
        distances, rim, count = np.full(len(around), -1), np.zeros(1, np.int64), 0
        while len(rim):
            distances[rim], count = count, count + 1
            rim = np.unique(table[rim[rim < len(band)]])
            rim = rim[distances[rim] < 0]
        steps = distances[walk.ends]
    return round(int(steps[1] - steps[0]) / _LAPS)
