"""Whether periodic objects will leave each other alone for ever, for many ashes at once."""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np

from ....tilings.arrays import Integers, unique_rows
from ....tilings.translations import ShipMove
from ...bounds import wrapped
from ...pattern import Pattern
from ...stores.packed import PackedCells
from ...universe import Universe
from ..courses import SweptArea, Velocity, each_may_meet, may_meet, relative, velocity_of
from ..local_universe import most_cells_run
from ..rays import ShipRay, convoys_of, may_cross, may_reach
from ..recurrence import carried, ship_move
from .pieces import Pieces

_LONGEST_FLEET_PERIOD = 100_000


def not_final(setup: Pattern, pieces: Pieces, longest: float = math.inf) -> Iterator[Integers]:
    """The numbers of the ashes whose objects may yet disturb each other, in non-empty groups.

    `setup` gives the rule and the bounds. An ash is also listed if it would take a run of over
    `longest` generations to tell.
    """
    if not pieces.shifts.any():
        return
    if setup.tiling.translations is None:  # then each ship has an axis of its own
        for owner in np.unique(pieces.owners[pieces.moves]):
            if not _parts_for_good(
                setup, pieces.chosen(np.flatnonzero(pieces.owners == owner)), longest
            ):
                yield np.array([owner])
        return
    fleets = _fleets(pieces)
    yield from filter(len, _may_collide(setup, fleets))
    for velocity, fleet in fleets.items():
        if not any(velocity):
            continue
        is_mixed = (np.diff(fleet.owners) == 0) & (np.diff(fleet.periods) != 0)
        for owner in set(fleet.owners[1:][is_mixed].tolist()):
            ships = fleet.chosen(np.flatnonzero(fleet.owners == owner))
            if not _keeps_formation(setup, ships, longest):
                yield np.array([owner])


def _parts_for_good(setup: Pattern, ash: Pieces, longest: float) -> bool:
    """Whether the ships of one ash on a hyperbolic tiling will never disturb anything."""
    numbers, rays = np.flatnonzero(ash.moves), []
    still = ash.chosen(np.flatnonzero(~ash.moves)).cells
    for ship in map(ash.chosen, numbers[:, None]):
        move: Any = _move_of_first(setup, ship)
        rays.append(ShipRay(move, int(ship.shifts[0, 0]), int(ship.periods[0]), ship.cells))
        if move is None or (len(still) and may_reach(rays[-1], still)):
            return False
    if len(rays) == 1:
        return True
    convoys = (ash.chosen(numbers[each]) for each in convoys_of(rays))
    return not may_cross(rays) and all(
        _keeps_formation(setup, each, longest) for each in convoys if np.ptp(each.periods)
    )


def _fleets(pieces: Pieces) -> dict[Velocity, Pieces]:
    """The objects of each velocity, ash by ash. Ashes with no ship are left out."""
    moves = pieces.moves
    order = np.flatnonzero(np.isin(pieces.owners, pieces.owners[moves]))
    order = order[np.argsort(pieces.owners[order], kind="stable")]
    ships, resting = order[moves[order]], order[~moves[order]]
    motions = np.column_stack([pieces.shifts[ships], pieces.periods[ships]])
    motions, motion_of = unique_rows(motions // np.gcd.reduce(motions, axis=1, keepdims=True))
    fleets = {
        velocity_of(shift, period): pieces.chosen(ships[motion_of == n])
        for n, (*shift, period) in enumerate(motions.tolist())
    }
    if len(resting):
        fleets[velocity_of(pieces.shifts[resting[0]].tolist(), 1)] = pieces.chosen(resting)
    return fleets


def _may_collide(setup: Pattern, fleets: dict[Velocity, Pieces]) -> Iterator[Integers]:
    """For each pair of fleets, the ashes in which their courses come near each other."""
    bodies = {velocity: fleet.bodies(setup.tiling, velocity) for velocity, fleet in fleets.items()}
    for one, other in combinations(fleets, 2):
        owners, others = fleets[one].owners, fleets[other].owners
        courses = SweptArea(bodies[one], relative(one, other)), SweptArea(bodies[other])
        if setup.bounds is not None:  # on a torus, every course comes round
            yield np.intersect1d(owners, others)
        elif owners.any() or others.any():
            starts, ends = (np.searchsorted(others, owners, side) for side in ("left", "right"))
            yield owners[each_may_meet(setup.rule, *courses, starts, ends)]
        elif may_meet(setup.rule, *courses):  # a lone ash may have too many pairs to list
            yield owners[:1]


def _keeps_formation(setup: Pattern, ships: Pieces, longest: float) -> bool:
    """Whether ships of one velocity and several periods never disturb each other.

    They might first touch in a pair of phases that was not recorded, so they are run for a whole
    common period.
    """
    period = math.lcm(*ships.periods.tolist())
    if period > min(longest, _LONGEST_FLEET_PERIOD):
        return False
    start, move = _last_phase(setup, ships), _move_of_first(setup, ships)
    universe, end, most = (
        Universe.from_pattern(start),
        start.generation + period,
        most_cells_run(start),
    )
    while universe.generation < end and universe.population <= most:
        universe.step_briefly(end - universe.generation)
    laps = period // int(ships.periods[0])
    return move is not None and universe.snapshot().store == carried(start, move, laps)


def _last_phase(setup: Pattern, pieces: Pieces, rows: slice = slice(None)) -> Pattern:
    cells, states = pieces.last_phase(rows)
    store = PackedCells.of(wrapped(setup.bounds, setup.tiling, cells), states)
    return setup.changed(store=store, generation=int(pieces.generations[0]))


def _move_of_first(setup: Pattern, ships: Pieces) -> ShipMove | None:
    """The move of the first of some ships, or None if it does not recur when alone."""
    ship = _last_phase(setup, ships, slice(ships.sizes[0]))
    return ship_move(ship, int(ships.periods[0]), tuple(ships.shifts[0].tolist()))
