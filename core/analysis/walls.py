"""Whether a verdict on the live cells alone still holds among walls."""

import math
from collections.abc import Callable

import numpy as np

from ...tilings.arrays import Cells
from ...tilings.needs import rigid_of
from ..bounds import held
from ..pattern import Pattern
from ..stores.cell_store import CellStore
from ..universe import Universe
from ..walls import beside
from .ash.ash import Ash, Piece
from .courses import Bodies, SweptArea, may_meet
from .rays import may_reach
from .verdicts import MayReachWall, NotPastWalls, Puffer, ReachesWall, Verdict

_DETOUR = 8
"""A rake's ships can come back at a slant, so they get this many times the straight way."""


def among_walls(
    verdict: Verdict,
    ash: Ash | None,
    plain: Pattern,
    walls: CellStore,
    generations: int,
    progress: Callable[[float], None] | None,
) -> Verdict:
    """The verdict on the live cells if their run never touches a wall, or else `ReachesWall`.

    The run is repeated as far as it was watched. Whatever is then heading for a wall is followed
    until it has passed, but not beyond so many `generations` from the start.
    """
    near = CellStore.overlaid([walls, beside(plain, walls)]).cells()
    near = near[held(plain.bounds, plain.tiling, near)]
    universe = Universe.from_pattern(plain.with_marks())

    def unknown(kind: type[ReachesWall]) -> Verdict:
        return kind(generation=universe.generation, population=universe.population)

    watched = ash.run.last_generation if ash else verdict.generation + (verdict.period or 0)
    if not _runs_clear(universe, watched, near, progress):
        return unknown(ReachesWall)
    if ash is None:
        return verdict
    fleets = [fleet for velocity, fleet in ash.by_velocity().items() if any(velocity)]
    if fleets and plain.bounds and (plain.bounds.laps or plain.bounds.seams(plain.tiling)):
        return unknown(MayReachWall)
    velocities = [fleet[0].specimen.velocity for fleet in fleets]
    if isinstance(verdict, Puffer):
        velocities = [each / _DETOUR for each in (*velocities, verdict.velocity)]
    elif not any(_heads_for(walls, ash, fleet) for fleet in fleets):
        return verdict
    slowest = min(math.hypot(*each) for each in velocities)
    passed = watched + math.ceil(_longest_way(universe, walls) / slowest)
    if not _runs_clear(universe, min(passed, plain.generation + generations), near, progress):
        return unknown(ReachesWall)
    return verdict if universe.generation >= passed else unknown(NotPastWalls)


def _heads_for(walls: CellStore, ash: Ash, fleet: list[Piece]) -> bool:
    """Whether some ships of one velocity may ever come near a wall."""
    rule = ash.run.first.rule
    if rays := ash.rays_of(fleet):
        return any(may_reach(each, walls.cells()) for each in rays)
    obstacles = Bodies.of(rule.tiling, walls.cells(), np.ones(walls.population, np.int64))
    return may_meet(rule, SweptArea(ash.bodies_of(fleet), fleet[0].velocity), SweptArea(obstacles))


def _longest_way(universe: Universe, walls: CellStore) -> float:
    """How many edges a ship may have to fly before it has passed every wall."""
    cells = CellStore.overlaid([universe.snapshot().store, walls]).cells()
    return math.hypot(*rigid_of(universe.tiling).box_sides(cells)[0]) + universe.rule.reach


def _runs_clear(
    universe: Universe, last: int, near: Cells, progress: Callable[[float], None] | None
) -> bool:
    """Run to generation `last`, and return whether the trail stayed off the `near` cells."""
    stride = 1
    while not universe.read(near).any():
        if universe.generation >= last:
            return True
        goal, stride = min(universe.generation + stride, last), stride + 1 + stride // 4
        while universe.generation < goal:
            universe.step_briefly(goal - universe.generation)
            if progress:
                progress(1)
    return False
