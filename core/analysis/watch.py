"""Running a pattern, and checking for objects whenever its population starts to repeat."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..engines import fits_running_sums
from ..engines.running_sums.plan import plan_of
from ..pattern import Pattern
from ..universe import Universe
from .ash.ash import Ash, Specimens, split_into_objects
from .local_universe import LocalUniverse, most_cells_run
from .scales import scale_of
from .trends import (
    LONGEST_RECORDING,
    SHORTEST_RECORDING,
    find_trend,
    frames_to_record,
    growth_period,
    longer_recording,
    next_check,
    steady_since,
)

_LONGEST_WAIT = 200
_FEW_TAPS = 100
"""A rule whose running sums have more taps than this is slow, so their use is counted."""
_TAPS_A_GENERATION, _LEAST_TAPS = 50_000, 10**9
"""The taps, on 64 cells each, that a budget allows. The least is a few seconds' worth."""
_TAPS_A_NEIGHBOUR = 25
"""How many of those it costs to tell one neighbour of a live cell, on a hyperbolic tiling."""


class Budget(NamedTuple):
    """The generation and the population at which to give up."""

    generations: int
    population: int


class Watch:
    """A running pattern, with its population at every generation so far."""

    def __init__(
        self, pattern: Pattern, specimens: Specimens, progress: Callable[[int], None] | None = None
    ):
        self.start = pattern
        self.universe = LocalUniverse(pattern)
        self.populations = np.array([pattern.population])
        """The population at each generation from the start on."""
        self._specimens = specimens
        self._progress = progress
        self._scale = scale_of(pattern.tiling)
        self._recording_length = SHORTEST_RECORDING
        self._next_blind_look = self._next_emitter_search = 0
        is_weighted = pattern.rule.neighbourhood.weights and fits_running_sums(pattern)
        self._taps = len(plan_of(pattern.rule).taps) if is_weighted else 0
        self._taps_used = 0

    def of_another(self, pattern: Pattern) -> "Watch":
        """A watch on another pattern, which shares the objects that this one has met."""
        return Watch(pattern, self._specimens, self._progress)

    @property
    def age(self) -> int:
        """The number of generations since the start."""
        return len(self.populations) - 1

    @property
    def death(self) -> int | None:
        """The age at which the last cell died, or None if the pattern is alive or can revive."""
        if self.populations[-1] or self.start.rule.transition.fills_space:
            return None
        return int(np.argmin(self.populations))

    @property
    def has_exploded(self) -> bool:
        """Whether it has too many cells to go on, in a space where they can multiply at once."""
        return bool(self.populations[-1] > self.universe.most_cells)

    def is_within(self, budget: Budget) -> bool:
        """Whether the run is still within the limits on generations and population.

        A pattern that has long been too large to split into objects is given up too.
        """
        if self.is_too_slow(budget) or self.has_exploded:
            return False
        lately = self.populations[-_LONGEST_WAIT:]
        if self.age >= _LONGEST_WAIT and lately.min() > self._scale.most_cells_split:
            return False
        return self.age < budget.generations and self.populations[-1] <= budget.population

    def is_too_slow(self, budget: Budget) -> bool:
        """Whether summing weights or neighbours has taken more work than the budget allows."""
        return self._taps_used > max(_LEAST_TAPS, _TAPS_A_GENERATION * budget.generations)

    def run_on(self, budget: Budget) -> None:
        """Run until the next check is due."""
        goal = next_check(self.age, min(budget.generations, 2**62))
        # At a long range, one generation can multiply the population.
        spread = self.start.rule.neighbourhood.steps**self._scale.dimensions
        if can_explode := self.universe.most_cells < math.inf:
            self.universe.most_cells = min(most_cells_run(self.start), budget.population)
        while self.age < goal and self.is_within(budget):
            cost = (int(self.populations[-1]) + 1000) * spread
            steps = min(goal - self.age, max(1, 20_000_000 // cost))
            counts = self.universe.step_and_count(steps)
            self.populations = np.append(self.populations, counts)
            if can_explode:  # no gun can be proved there, so it would use the whole budget
                self._taps_used += (
                    int(counts.sum()) * self.start.tiling.most_neighbours() * _TAPS_A_NEIGHBOUR
                )
            if self._taps > _FEW_TAPS:
                self._taps_used += steps * self._taps * len(self.universe.snapshot().packed.keys)
            self.report()

    def report(self) -> None:
        """Pass the age to the caller's `progress`, which may raise to cancel."""
        if self._progress is not None:
            self._progress(self.age)

    def is_periodic(self) -> bool:
        """Whether the population has repeated for three periods and at least 24 generations."""
        return frames_to_record(self.populations, SHORTEST_RECORDING) > 0

    def growth_period(self) -> int | None:
        """The period of the population's growth, if it grows periodically."""
        return growth_period(self.populations) or None

    def due_growth_period(self, budget: Budget) -> int | None:
        """The `growth_period`, but only if it is time to look for a gun or a puffer.

        A look is costly, so the next is due at twice the age, or when the budget is spent.
        """
        is_due = self.age >= self._next_emitter_search or not self.is_within(budget)
        if is_due and (period := self.growth_period()):
            self._next_emitter_search = 2 * self.age
            return period
        return None

    def look_at(self, pattern: Pattern, generations: int) -> Ash | None:
        """Record some generations of another pattern, and split them into objects if they fit."""
        self.report()
        if not self._can_record(generations, pattern.population):
            return None
        run = LocalUniverse(pattern).record(generations).run
        return None if run is None else split_into_objects(run, self._specimens)

    def look(self, generations: int, most_moving: float = math.inf) -> Ash | None:
        """Record the next generations and split them into objects. None if they are too large."""
        if not self._can_record(generations, int(self.populations[-1])):
            return None
        run, populations = self.universe.record(generations)
        self.populations = np.append(self.populations, populations)
        return None if run is None else split_into_objects(run, self._specimens, most_moving)

    def final_ash(self, look_blindly: bool = False, longest: float = math.inf) -> Ash | None:
        """The objects into which the pattern has settled, or None if it has not.

        Normally this looks only when the population repeats. A large ash has so many periods that
        its population may never be seen to, so `look_blindly` also looks now and then without a
        trend. `longest` is as for `Ash.is_final`.
        """
        if length := frames_to_record(self.populations, self._recording_length):
            ash = self.look(length)
            if ash is not None and ash.rest:  # a period may be longer than the population shows
                self._recording_length = longer_recording(self._recording_length, self.age)
        elif look_blindly and self.age >= self._next_blind_look:
            if find_trend(self.populations)[0]:  # it gains steadily
                return None
            self._next_blind_look = 4 * self.age
            affordable = self._scale.most_cells_recorded // (int(self.populations[-1]) + 1)
            length = max(4, min(self.age, 256, affordable))
            if self.start.rule.neighbourhood.steps > 1 and self._explodes_within(length):
                return None
            ash = self.look(length, most_moving=self.populations[-1] / 2)
        else:
            return None
        if ash is None or ash.is_final(longest):
            return ash
        # Ships that come round and always miss the rest show that only over a whole lap.
        lap = ash.lap(min(self.age, LONGEST_RECORDING))
        ash = self.look(lap) if lap else None
        return ash if ash is not None and ash.is_final(longest) else None

    def first_settled(self, ash: Ash) -> Pattern:
        """The first generation that consists of the final objects and nothing else.

        It is seldom long after the population turns periodic, so the search starts there, with
        growing strides, and ends by bisection.
        """

        def run_to(pattern: Pattern, generation: int) -> Pattern:
            if generation == pattern.generation:
                return pattern
            is_unsettled = pattern is self.start  # and so likely to spread
            universe = Universe.from_pattern(pattern) if is_unsettled else LocalUniverse(pattern)
            universe.step(generation - pattern.generation)
            return universe.snapshot()

        age = steady_since(self.populations, min(ash.period, self.age + 1))
        early, ash = run_to(self.start, self.start.generation + age), ash.merged()
        if early.store == ash.at(early.generation):
            return early
        late, stride = ash.run.last_generation, 1
        while late - early.generation > 1:
            probe = run_to(early, min(early.generation + stride, (early.generation + late) // 2))
            if probe.store == ash.at(probe.generation):
                late = probe.generation
            else:
                early, stride = probe, 4 * stride
        return run_to(early, late)

    def _explodes_within(self, generations: int) -> bool:
        """Whether the pattern doubles in population, or gets too slow, in so many generations.

        It runs a copy, since a recording of such growth could fill memory.
        """
        scout = Watch(self.universe.snapshot(), self._specimens)
        budget = Budget(generations, 2 * int(self.populations[-1]) + 1000)
        while scout.is_within(budget):
            scout.run_on(budget)
        return bool(scout.populations.max() > budget.population) or scout.is_too_slow(budget)

    def _can_record(self, generations: int, population: int) -> bool:
        """Whether so many generations of such a population are few enough to record."""
        is_short = generations <= LONGEST_RECORDING and population <= self._scale.most_cells_split
        return is_short and generations * population <= self._scale.most_cells_recorded
