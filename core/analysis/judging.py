"""Running a pattern until there is a verdict on it."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ...tilings import Tiling
from ...tilings.arrays import Cells, Points, unique_rows
from ..pattern import Pattern
from ..stores.cell_store import CellStore
from ..universe import Universe
from .ash.ash import Ash, Specimens
from .emitters.proof import Emitter, find_emitter
from .found_objects import Catalogue, Objects
from .objects.classes import Classes
from .objects.specimen import Specimen
from .recurrence import near_origin
from .scales import scale_of
from .verdicts import (
    Dies,
    Grows,
    Gun,
    Oscillator,
    Puffer,
    Settles,
    Spaceship,
    StillLife,
    Travels,
    Unknown,
    Verdict,
)
from .watch import Budget, Watch

_LONGEST_WHOLE_PERIOD = 256


def judge(
    pattern: Pattern,
    budget: Budget,
    specimens: Specimens,
    catalogue: Catalogue | None = None,
    progress: Callable[[int], None] | None = None,
) -> Verdict:
    """Run a pattern until there is a verdict on it, or the budget is spent."""
    return judge_with_ash(pattern, budget, specimens, catalogue, progress)[0]


def judge_with_ash(
    pattern: Pattern,
    budget: Budget,
    specimens: Specimens,
    catalogue: Catalogue | None,
    progress: Callable[[int], None] | None,
) -> tuple[Verdict, Ash | None]:
    """Run a pattern to a verdict, and return that with the ash on which it rests, if any."""
    watch = Watch(pattern, specimens, progress)
    halfway: Pattern | None = None
    while True:
        watch.run_on(budget)
        if watch.death is None and (
            ash := watch.final_ash(
                look_blindly=not watch.is_too_slow(budget), longest=budget.generations
            )
        ):
            return _settled(watch, ash, catalogue), ash
        if watch.death is not None:
            return Dies(generation=pattern.generation + watch.death, population=0), None
        period = watch.due_growth_period(budget)
        if period and (emitter := find_emitter(watch, period, budget.generations)):
            return _emitting(emitter, catalogue), emitter.ash
        if not watch.is_within(budget):
            return _repeating_whole(watch) or _unproved(watch, halfway), None
        if watch.age <= budget.generations // 2:
            halfway = watch.universe.snapshot()


def listed(
    found: Sequence[tuple[Specimen, int, tuple[Cells, ...]]], catalogue: Catalogue | None
) -> tuple[Objects, ...]:
    """Distinct specimens with their counts and places, named and classed, commonest first."""
    ordered = sorted(found, key=lambda each: (-each[1], each[0].identifier))
    classes = Classes()
    return tuple(
        Objects.of(one, catalogue, count, class_name=classes.name_of(one), occurrences=places)
        for one, count, places in ordered
    )


def _settled(watch: Watch, ash: Ash, catalogue: Catalogue | None) -> Verdict:
    """The verdict on a pattern that has reached its final ash."""
    start = watch.start
    settled = watch.first_settled(ash)
    groups: dict[str, tuple[Specimen, list[Cells]]] = {}
    for piece in ash.pieces:
        is_still = not any(piece.shift)
        cells = (
            ash.run.graph.cells[piece.nodes]
            if is_still
            else ash.phase_of(piece, settled.generation)[0]
        )
        groups.setdefault(piece.specimen.identifier, (piece.specimen, []))[1].append(cells)
    facts: dict[str, Any] = {
        "generation": settled.generation,
        "population": settled.population,
        "period": ash.period,
        "objects": listed(
            [(one, len(places), tuple(places)) for one, places in groups.values()], catalogue
        ),
    }
    fleets = ash.by_velocity()
    if settled.generation > start.generation or len(fleets) > 1:
        return Settles(**facts)
    shift = tuple(round(ash.period * step) for step in next(iter(fleets)))
    whole = Specimen(start, ash.period, shift)
    if any(whole.shift):
        return Spaceship(**facts, **_motion_of(whole))
    if whole.period == 1:
        return StillLife(**facts)
    if len(ash.pieces) == 1 and (sub_period := whole.sub_period):
        facts["sub_period"] = sub_period.generations
        facts["sub_period_symmetry"] = whole.sub_period_symmetry
    for measure in ("rotor", "stator", "heat"):
        facts[measure] = sum(getattr(piece.specimen, measure) for piece in ash.pieces)
    return Oscillator(**facts)


def _emitting(emitter: Emitter, catalogue: Catalogue | None) -> Verdict:
    """The verdict on a gun or a puffer."""
    now = emitter.latest
    facts: dict[str, Any] = {
        "generation": now.generation,
        "population": now.population,
        "period": emitter.period,
        "objects": listed([(specimen, count, ()) for specimen, count in emitter.output], catalogue),
    }
    if not any(emitter.shift):
        return Gun(**facts)
    motion = _motion_of(Specimen(now, emitter.period, emitter.shift))
    return Puffer(**facts, **motion, core=emitter.ash.rest_pattern())


def _motion_of(mover: Specimen) -> dict[str, Any]:
    """The fields of a verdict that say how something moves."""
    return {name: getattr(mover, name) for name in ("shift", "speed", "speed_text", "velocity")}


def _repeating_whole(watch: Watch) -> Verdict | None:
    """The verdict, with no objects, on a still life or oscillator that is too large to split.

    It is sought only where cells can multiply at once, since there a few hundred may be too many.
    """
    start, scale = watch.start, scale_of(watch.start.tiling)
    longest = min(_LONGEST_WHOLE_PERIOD, 2 + scale.most_cells_recorded // watch.populations.max())
    returns = np.flatnonzero(watch.populations[: longest + 1] == start.population)
    if scale.most_cells_run == math.inf or watch.has_exploded or not returns.any():
        return None
    universe, now, changes = Universe.from_pattern(start), start, []
    for period in range(1, returns[-1] + 1):
        watch.report()
        universe.step()
        before, now = now, universe.snapshot()
        cells = CellStore.overlaid([before.live, now.live]).cells()
        changes.append(cells[before.states_at(cells) != now.states_at(cells)])
        if period % start.rule.transition.stride == 0 and now.live == start.live:
            break
    else:
        return None
    facts: dict[str, Any] = {"generation": start.generation, "population": start.population}
    if period == 1:
        return StillLife(**facts, period=1)
    rotor, heat = unique_rows(np.concatenate(changes))[0], sum(map(len, changes)) / period
    stator = start.population - int(np.count_nonzero(start.states_at(rotor)))
    return Oscillator(**facts, period=period, rotor=len(rotor), stator=stator, heat=heat)


def _unproved(watch: Watch, halfway: Pattern | None) -> Verdict:
    """The verdict when the budget has run out: it seems to grow, seems to travel, or is unknown."""
    if watch.has_exploded:  # its cells are too many to list
        generation = watch.start.generation + watch.age
        return Grows(generation=generation, population=int(watch.populations[-1]))
    now, populations = watch.universe.snapshot(), watch.populations
    facts: dict[str, Any] = {"generation": now.generation, "population": now.population}
    if watch.age < scale_of(now.tiling).shortest_trend or not now.population:
        return Unknown(**facts)
    _, second, _, last = np.array_split(populations, 4)
    if last.mean() > 1.25 * max(second.mean(), populations[0]):
        return Grows(**facts)
    is_measurable = now.bounds is None and isinstance(now.tiling, Tiling)
    if halfway is not None and halfway.population and watch.start.population and is_measurable:
        origin = watch.start.cells[0]
        (start, size), (middle, _), (end, final_size) = (
            _place_and_size(pattern, origin) for pattern in (watch.start, halfway, now)
        )
        distance, tile = math.dist(start, end), math.sqrt(now.plane.tile_area)
        is_small = final_size < 2 * size + 20 * tile
        if (
            is_small
            and distance > 10 * final_size + 50 * tile
            and distance > 1.5 * math.dist(start, middle)
        ):
            return Travels(**facts, distance=distance)
    return Unknown(**facts)


def _place_and_size(pattern: Pattern, origin: Cells) -> tuple[Points, float]:
    """The middle and the longer side of a pattern's bounding box, as seen from `origin`."""
    x0, y0, x1, y1 = pattern.plane.extent(near_origin(pattern.tiling, pattern.cells, origin))
    return np.array([x0 + x1, y0 + y1]) / 2, max(x1 - x0, y1 - y0)
