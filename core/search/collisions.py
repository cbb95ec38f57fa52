"""Running a spaceship into other objects, and saying what came of it. numba is imported late."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ...tilings import lattice_of
from ..analysis.found_objects import Catalogue, Objects
from ..analysis.identify import identify
from ..analysis.verdicts import Verdict
from ..errors import TessellifeError
from ..pattern import Pattern
from ..stores.packed import PackedCells
from ..walls import live_cells_only
from .approaches import Approach, Flight, list_approaches
from .rule_needs import check_keeps_space_empty
from .search import Report, Search, Tasks, reporter, run_search

if TYPE_CHECKING:
    from ..analysis.objects.specimen import Specimen

_GENERATIONS, _POPULATION = 2000, 500
"""When to give a collision up. The cells are those that it has gained."""
_COLLISIONS_A_TASK = 8


class Kind(StrEnum):
    """What came of a collision. The kinds are in the order in which they are shown."""

    TURNS = "the ship turns"
    TARGET_SURVIVES = "the target survives"
    SHIP_SURVIVES = "the ship survives"
    VANISH = "both vanish"
    NEW = "something new"
    UNSETTLED = "does not settle"
    MISS = "they pass unchanged"


class Collision(NamedTuple):
    """One collision that has been run, and its outcome."""

    pattern: Pattern
    """The ship and the target, just before impact."""
    target: str
    """The target's name in the catalogue, or its code."""
    kind: Kind
    fate: Verdict


class Trial(NamedTuple):
    """One collision that is still to be run."""

    approach: Approach
    ship: "Specimen"
    target: "Specimen"


@dataclass(kw_only=True)
class Collisions(Search[Collision]):
    """The search that runs a spaceship into each target, in every distinct way."""

    name, noun = "collisions", "collision"
    needs = lattice_of
    rule_needs = (check_keeps_space_empty,)

    ship: Pattern
    targets: list[Pattern]

    def prepare(self, report: Report) -> int:
        self._trials = list_trials(self.ship, self.targets, report)
        return len(self._trials)

    def tasks(self) -> Tasks:
        return self.in_batches(self._trials, _COLLISIONS_A_TASK, _run_trials, self.catalogue)


def search_collisions(
    ship: Pattern,
    targets: Pattern | Iterable[Pattern],
    catalogue: Catalogue | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[list[Collision], int], object] | None = None,
) -> list[Collision]:
    """Run a spaceship into each target, in every distinct lane, phase and angle.

    `progress` is often called with the collisions so far and their final number, and may raise.
    """
    several = list(targets) if isinstance(targets, Iterable) else [targets]
    search = Collisions(ship=ship, targets=several)
    search.catalogue = catalogue
    report = reporter(progress, lambda: search.results, lambda: search.total)
    run_search(search, report, workers, scheduler)
    return search.results


def check_pair(ship: Pattern, target: Pattern) -> None:
    """Raise if the two cannot collide, as far as that can be told without running them."""
    if not (isinstance(ship, Pattern) and isinstance(target, Pattern)):
        raise TessellifeError("the ship and the target must be Patterns, such as load(path) gives")
    if (ship.tiling, ship.rule) != (target.tiling, target.rule):
        raise TessellifeError(
            f"the ship has {ship.rule} on {ship.tiling.name}, "
            f"but the target has {target.rule} on {target.tiling.name}"
        )


def list_trials(ship: Pattern, targets: Sequence[Pattern], report: Report) -> list[Trial]:
    """Every distinct collision of the ship with each target. Raises if one is unsuitable."""
    if not targets:
        raise TessellifeError("there is no target to collide with")
    for target in targets:
        check_pair(ship, target)
    flier = _specimen(ship, "the ship", ("spaceship",), report)
    trials = []
    for target in targets:
        other = _specimen(target, "the target", ("still life", "oscillator", "spaceship"), report)
        trials += [Trial(each, flier, other) for each in list_approaches(flier, other, report)]
    return trials


def _specimen(pattern: Pattern, role: str, behaviours: Sequence[str], report: Report) -> "Specimen":
    """Identify a pattern as one object, and raise unless it has one of these behaviours.

    A pattern of several objects counts as one, if it repeats as a whole.
    """
    from ..analysis.objects.specimen import Specimen
    from ..analysis.recurrence import STILL

    def progress(_: float) -> None:
        report()

    pattern = live_cells_only(pattern).with_bounds(None).changed(generation=0, labels=())
    verdict = identify(pattern, generations=_GENERATIONS, progress=progress)
    if verdict.behaviour not in behaviours or verdict.period is None:
        raise TessellifeError(f"{role} must be a {' or '.join(behaviours)}. {verdict}")
    return Specimen(pattern, verdict.period, getattr(verdict, "shift", STILL))


def _run_trials(trials: Sequence[Trial], catalogue: Catalogue | None) -> list[Collision]:
    """Run each collision until it settles, and say what came of it."""
    from ..analysis.judging import judge
    from ..analysis.watch import Budget
    from .soups.ashes import specimens_of

    collisions = []
    for trial in trials:
        start = trial.approach.pattern_at(trial.approach.start)
        budget = Budget(_GENERATIONS, _POPULATION + start.population)
        fate = judge(start, budget, specimens_of(start.rule), catalogue)
        name = (catalogue.name_of(trial.target) if catalogue else "") or trial.target.code
        collisions.append(Collision(start, name, _kind_of(trial, start, fate), fate))
    return collisions


def _kind_of(trial: Trial, start: Pattern, fate: Verdict) -> Kind:
    """Classify a collision by what survives it."""
    approach = trial.approach
    if fate.behaviour == "dies":
        return Kind.VANISH
    if not fate.objects:
        return Kind.UNSETTLED
    if fate.behaviour in ("gun", "puffer"):
        return Kind.NEW
    parted = approach.last_contact + 1
    if start.after(parted - approach.start).store == approach.pattern_at(parted).store:
        return Kind.MISS
    end = start.after(fate.generation)
    if not approach.target.shift.any():
        resting = (PackedCells.of(*approach.target_at(n)) for n in range(approach.target.period))
        if any(end.store == each for each in resting):
            return Kind.TARGET_SURVIVES
    elif _is_flight_of(end, approach.target):
        return Kind.TARGET_SURVIVES
    if _is_flight_of(end, approach.ship):
        return Kind.SHIP_SURVIVES
    others = [each for each in fate.objects if each.identifier != trial.target.identifier]
    left = others if trial.target.identifier != trial.ship.identifier else list(fate.objects)
    is_alone = len(left) == 1 and all(each.count == 1 for each in fate.objects)
    return Kind.TURNS if is_alone and _has_turned(left[0], trial.ship) else Kind.NEW


def _is_flight_of(pattern: Pattern, flight: Flight) -> bool:
    """Whether the pattern is that spaceship on its old heading, in any lane and phase."""
    cells = pattern.cells
    corner = cells.min(axis=0) * (1, 1, 0)
    return any(
        PackedCells.of(own - own.min(axis=0) * (1, 1, 0) + corner, states) == pattern.store
        for own, states in flight.phases
        if len(own) == len(cells)
    )


def _has_turned(found: Objects, ship: "Specimen") -> bool:
    """Whether what was found is the same spaceship, on another heading."""
    is_same = found.identifier == ship.identifier
    return is_same and not np.allclose(found.specimen.velocity, ship.velocity)
