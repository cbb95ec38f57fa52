"""Whether the output of a gun or a puffer will never collide with anything.

Velocities are taken relative to the core, so that a puffer is a gun whose trail is one more stream.
An object is *steady* if an identical one was in the same place a period earlier: what happens to it
has already been seen. Any other is *new*, such as the head of a stream or debris from the start,
and its course has to be checked.
"""

import math
from typing import NamedTuple

import numpy as np

from ....tilings import translations_of
from ....tilings.arrays import unique_rows
from ....tilings.translations import Shift, shifted
from ...pattern import Pattern
from ...rules import Rule
from ...universe import Universe
from ..ash.ash import Ash
from ..courses import Bodies, SweptArea, Velocity, are_parallel, may_meet, relative, velocity_of
from ..recurrence import STILL

_MOST_CORE_SAMPLES = 128


class _Flow(NamedTuple):
    """The areas that the steady objects sweep, and those that the new ones do."""

    steady: list[SweptArea]
    new: list[SweptArea]


def flows_freely(before: Ash, ash: Ash, now: Pattern, shift: Shift) -> bool:
    """Whether no new object is heading for the core, for a stream, or for another new object.

    `before` and `ash` were recorded a period apart, in which the core moved by `shift`. `now` is
    the last generation of `ash`.
    """
    rule, period = now.rule, now.generation - before.run.last_generation
    velocity = velocity_of(shift, period)
    earlier, later = _footprints(before, shift), _footprints(ash, STILL)
    steady, new = _flow(ash, later, set(earlier), velocity, period)
    # A gap in a stream is as much a change as a ship would be.
    for gaps in _flow(before, earlier, set(later), velocity, period).new:
        moved = gaps.bodies._replace(units=gaps.bodies.units + shift)
        new.append(gaps._replace(bodies=moved))
    for n, course in enumerate(new):
        for other in steady:
            if other.velocity != course.velocity and may_meet(rule, course, other):
                return False
        if any(_new_ones_may_meet(rule, course, other) for other in new[:n]):
            return False
    core, slack = _area_of_core(ash, now, shift, period)
    return not any(may_meet(rule, course, core, slack) for course in new)


def _footprints(ash: Ash, shift: Shift) -> list[bytes]:
    """A key for each piece: its cells in the last generation, shifted, and their states."""
    footprints = []
    for piece in ash.pieces:
        cells, states = ash.phase_of(piece, ash.run.last_generation)
        order = np.lexsort(cells.T)
        footprints.append(shifted(cells[order], shift).tobytes() + states[order].tobytes())
    return footprints


def _flow(
    ash: Ash, footprints: list[bytes], others: set[bytes], core_velocity: Velocity, period: int
) -> _Flow:
    """Sort the pieces into steady ones, whose footprints are among `others`, and new ones."""
    steady, new = Ash(ash.run), Ash(ash.run)
    for piece, footprint in zip(ash.pieces, footprints, strict=True):
        (steady if footprint in others else new).pieces.append(piece)

    def courses(part: Ash, generations: int | None) -> list[SweptArea]:
        return [
            SweptArea(
                part.bodies_of(fleet), relative(fleet[0].velocity, core_velocity), generations
            )
            for fleet in part.by_velocity().values()
        ]

    return _Flow(courses(steady, period), courses(new, None))


def _new_ones_may_meet(rule: Rule, first: SweptArea, second: SweptArea) -> bool:
    """Whether two fleets of new objects may collide.

    Either may have a stream behind it, so crossing courses count, whatever the timing.
    """
    if first.velocity == second.velocity:
        return False
    velocities = first.velocity, second.velocity
    if all(map(any, velocities)) and are_parallel(*velocities):  # one must catch the other up
        return may_meet(
            rule, SweptArea(first.bodies, relative(*velocities)), SweptArea(second.bodies)
        )
    return may_meet(rule, first, second)


def _area_of_core(ash: Ash, now: Pattern, shift: Shift, period: int) -> tuple[SweptArea, float]:
    """The cells that the core uses in the next period, and a margin of error in edge lengths.

    The core is every live cell that is not part of a known object. A long period is only sampled,
    which is why there is a margin.
    """
    objects, universe = ash.merged(), Universe.from_pattern(now)
    tiling, translations = now.tiling, translations_of(now.tiling)
    stride = math.ceil(period / _MOST_CORE_SAMPLES)
    area = []
    for age in range(0, period, stride):
        cells = universe.snapshot().live.cells()
        cells = cells[objects.at(universe.generation).states_at(cells) == 0]
        area.append(shifted(cells, [step * age // period for step in shift], -1))
        universe.step(stride)
    cells = unique_rows(np.concatenate(area))[0]
    # Between samples a signal reaches a neighbour a generation, and the core moves no faster.
    slack = 2 * translations.reach * now.rule.neighbourhood.steps * (stride - 1)
    # The core's movement was rounded to whole repeat units above.
    slack += float(np.linalg.norm(translations.vectors, axis=1) @ np.not_equal(shift, 0))
    return SweptArea(Bodies.of(tiling, cells, np.ones(len(cells), np.int64))), slack
