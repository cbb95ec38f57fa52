"""Solving for the front of a spaceship, with its back left open.

    ┌──────────────────────┐
    ? ?     the rule     o │   ──▶ shift
    ? ?     holds        o │
    └──────────────────────┘

The cells in the box come back shifted after a period, provided that the right ones follow behind.
Nothing is asked of those, so most fronts fall apart when they are run alone.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ....tilings import lattice_of
from ....tilings.arrays import Cells, Floats
from ....tilings.translations import Shift
from ...pattern import Pattern
from ...rules import Rule
from ..exact.solver import Outcome, Solver
from ..exact.spacetime import Spacetime
from .mirrors import Mirror

_DRAWS, _CONFLICTS, _CONFLICTS_A_DRAW = 60, 20_000, 5000
"""The most work on one box. It is not timed, so every computer finds the same."""
_PINNED = 4
"""Cells that are set at random for each draw."""
_FORWARD_SHARE = 0.7
_SLACK = 1e-6


class FrontMotion(NamedTuple):
    """How the fronts move, and their mirror if they have one."""

    rule: Rule
    period: int
    shift: Shift
    mirror: Mirror | None = None

    @property
    def stride(self) -> float:
        """The distance moved in a period, in the lengths of `places`."""
        return float(self._measured(np.array([(*self.shift, 0), (0, 0, 0)]))[:, 0] @ (1, -1))

    def places(self, cells: Cells) -> Floats:
        """How far each cell is ahead and to the side, in sides of a square of a unit's area.

        A cell and its mirror image are equally far ahead, even if they are not drawn so.
        """
        places = self._measured(cells)
        if self.mirror is None:
            return places
        return (places + self._measured(self.mirror.reflect(cells)) * (1, -1)) / 2

    def _measured(self, cells: Cells) -> Floats:
        """How far each cell's centre is ahead and to the side, as it is drawn."""
        lattice = lattice_of(self.rule.tiling)
        x, y = self.shift @ lattice.vectors
        scale = math.hypot(x, y) * math.sqrt(abs(np.linalg.det(lattice.vectors)))
        centres = cells[:, :2] @ lattice.vectors + lattice.centres[cells[:, 2]]
        places: Floats = centres @ np.array([[x, -y], [y, x]]) / scale
        return places


def draw_fronts(
    track: FrontMotion, length: float, width: float, random: np.random.Generator
) -> Iterator[Pattern]:
    """Solve for distinct random fronts that fit a box, whose leading edge is at 0 on the track."""
    spacetime = _encode(track, length, width)
    cells = spacetime.cells(0)
    alive, ahead = np.array(spacetime.alive(0, cells)), track.places(cells)[:, 0]
    spacetime.formula.require(alive[ahead > -track.stride - _SLACK].tolist())
    with Solver(spacetime.formula) as solver:
        if solver.solve(conflicts=_CONFLICTS) is not Outcome.FOUND:
            return
        outcome = Outcome.FOUND
        for _ in range(_DRAWS):
            if outcome is Outcome.FOUND:
                yield spacetime.pattern(solver.model)
                # The last rows are nearly free, so a new front must differ further forward.
                forward = alive[ahead > -_FORWARD_SHARE * length].tolist()
                spacetime.formula.require(-n if n in solver.model else n for n in forward)
            if solver.conflicts > _CONFLICTS:
                return
            pinned = random.choice(alive, _PINNED) * random.choice((1, -1), _PINNED)
            outcome = solver.solve(pinned.tolist(), _CONFLICTS_A_DRAW)


def _encode(track: FrontMotion, length: float, width: float) -> Spacetime:
    """The clauses for cells in a moving box that recur, with nothing asked of its back."""
    rule, period, step = track.rule, track.period, np.array([*track.shift, 0])
    pool = _cells_within(rule, length + width + track.stride + 4)
    ahead, aside = track.places(pool).T

    def lead(generation: int) -> float:
        """The box moves with the front."""
        return track.stride * generation / period + _SLACK

    def box(generation: int) -> Cells:
        is_level = (lead(generation) - length < ahead) & (ahead <= lead(generation))
        return pool.compress(is_level & (abs(aside) <= width / 2 + _SLACK), axis=0)

    spacetime = Spacetime(rule)
    for generation in range(period):
        spacetime.free(generation, cells := box(generation))
        if track.mirror is not None:
            spacetime.tie(generation, cells, generation, track.mirror.reflect(cells))
    spacetime.free(period, box(0) + step)
    spacetime.tie(0, box(0), period, box(0) + step)
    for generation in range(period):
        cells = spacetime.affected(generation)
        around, table = rule.tiling.surround(cells, rule.neighbourhood)
        places = np.append(track.places(around)[:, 0], np.inf)  # the last serves the padding, -1
        is_known = places[table].min(axis=1) > lead(generation) - length
        is_known &= places[: len(cells)] > lead(generation + 1) - length
        spacetime.enforce(generation, cells[is_known])
    return spacetime


def _cells_within(rule: Rule, distance: float) -> Cells:
    """The cells of a square that reaches so many repeat units from the origin."""
    lattice = lattice_of(rule.tiling)
    reach = distance * math.sqrt(abs(np.linalg.det(lattice.vectors)))
    return rule.plane.cells_in(-reach, -reach, reach, reach)
