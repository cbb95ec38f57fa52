"""Listing the guns and puffers of a pattern that grows steadily, and its other objects.

A proof is of one core with one velocity. A symmetric soup often makes several, so a pattern is
first cut into sides that grow without each other.
"""

import math
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from ....tilings.needs import rigid_of
from ...pattern import Pattern
from ...universe import Universe
from ..ash.ash import Ash, Specimens, in_last_frame
from ..objects.emitter_specimen import LONGEST_EMITTER
from ..objects.specimen import Specimen
from ..recurrence import near_origin
from ..watch import Budget, Watch
from .cores import bystanders, specimen_of_emitter
from .proof import Emitter, find_emitter

_BUDGET = Budget(20_000, 10_000)
_RECORDING_LENGTH = 32
_DIRECTIONS, _MOST_CUTS = 12, 4
_SHORTEST_STRETCH = 128
"""Growth is measured over whole periods that last at least so long."""


def objects_of_growth(watch: Watch, period: int, longest: int) -> list[Specimen]:
    """Each gun and puffer of the watched pattern, and then each object that is not their output.

    The list is empty if none can be shown. The numbers are as for `find_emitter`.
    """
    emitters = _emitters_in(watch, period, min(longest, LONGEST_EMITTER))
    cores = [core for each in emitters if (core := specimen_of_emitter(each))]
    if not emitters or len(cores) < len(emitters):
        return []
    ash: Ash | None = emitters[0].ash
    if len(emitters) > 1:
        length = max(len(each.ash.run.frames) - 1 for each in emitters)
        ash = watch.look_at(watch.universe.snapshot(), length)
    if ash is None:
        return []
    return [*cores, *map(ash.own_specimen, bystanders(ash, _last_of(ash), emitters))]


def sheds_objects(watch: Watch, period: int) -> bool:
    """Whether a growing pattern gains finished objects, as a stretching wick does not.

    This is far cheaper than a proof that fails. It sees objects of periods up to about 64.
    """
    now = watch.universe.snapshot()
    later = now.after(_stretch_of(period))
    for length in _RECORDING_LENGTH, 4 * _RECORDING_LENGTH:
        first, second = watch.look_at(now, length), watch.look_at(later, length)
        if first and second and len(second.pieces) > len(first.pieces):
            return True
    return False


def lone_emitter(pattern: Pattern) -> Specimen | None:
    """The gun or puffer that a pattern becomes, if it becomes just one and is fairly small."""
    if pattern.population > _BUDGET.population:
        return None
    watch, budget = Watch(pattern.changed(marks=None, labels=()), Specimens()), _BUDGET
    while watch.is_within(budget):
        watch.run_on(budget)
        if period := watch.due_growth_period(budget):
            found = objects_of_growth(watch, period, budget.generations)
            if found:
                return found[0] if sum(each.emits for each in found) == 1 else None
    return None


def _emitters_in(watch: Watch, period: int, longest: int) -> list[Emitter]:
    """The guns and puffers that account for all of a pattern's growth, or else none."""
    ash = watch.look_at(watch.universe.snapshot(), _RECORDING_LENGTH)
    if ash is not None and ash.rest:
        for sides in _cuts(ash):
            if _grow_apart(_last_of(ash), sides, period):
                first = _emitters_in(watch.of_another(sides[0]), period, longest)
                second = first and _emitters_in(watch.of_another(sides[1]), period, longest)
                if second:
                    return first + second
                break
    emitter = find_emitter(watch, period, longest)
    return [emitter] if emitter else []


def _last_of(ash: Ash) -> Pattern:
    return ash.run.pattern_of(np.arange(1, ash.run.visited + 1))


def _cuts(ash: Ash) -> Iterator[list[Pattern]]:
    """Ways to part the last generation along a straight gap in what is active, widest first."""
    run, tiling = ash.run, rigid_of(ash.run.first.tiling)
    if (translations := tiling.translations) is None:
        return
    cells = run.graph.cells[: run.visited + 1]
    centres = tiling.centres(near_origin(tiling, cells, cells[1]))
    active = np.concatenate(ash.rest)
    active = active[run.frames[-1, active] > 0]
    if len(active) < 2:
        return
    angles = np.arange(_DIRECTIONS) * math.pi / _DIRECTIONS
    planes = combinations(range(centres.shape[1]), 2)
    places = np.hstack([centres[:, axes] @ [np.cos(angles), np.sin(angles)] for axes in planes]).T
    ordered = np.sort(places[:, active])
    gaps = np.diff(ordered)
    widths = gaps.max(axis=1)
    tried: set[bytes] = set()
    for n in np.argsort(-widths, kind="stable"):
        if widths[n] <= 2 * translations.reach or len(tried) == _MOST_CUTS:
            return
        is_beyond = places[n] > ordered[n, gaps[n].argmax()] + widths[n] / 2
        if (way := (is_beyond[active] == is_beyond[active[0]]).tobytes()) not in tried:
            tried.add(way)
            for piece in ash.pieces:
                own = in_last_frame(run, piece.nodes, piece.times)
                is_beyond[own] = is_beyond[own[0]]
            yield [run.pattern_of(1 + np.flatnonzero(is_beyond[1:] == side)) for side in (0, 1)]


def _stretch_of(period: int) -> int:
    return period * math.ceil(_SHORTEST_STRETCH / period)


def _grow_apart(whole: Pattern, sides: list[Pattern], period: int) -> bool:
    """Whether each side grows when alone, and their populations add up to the whole's."""
    stretch = _stretch_of(period)
    total = np.zeros(2 * stretch, np.int64)
    for side in sides:
        populations = Universe.from_pattern(side).step_and_count(2 * stretch)
        if populations[stretch:].sum() <= populations[:stretch].sum():
            return False
        total += populations
    return np.array_equal(total, Universe.from_pattern(whole).step_and_count(2 * stretch))
