"""The rounds of a search for puffers. Each draws fronts from one box. numba is imported late."""

import itertools
import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from numbers import Integral, Real

import numpy as np

from ...analysis.recurrence import Shift
from ...errors import TessellifeError
from ...rules import Rule
from ..exact.question import check_counts_neighbours
from ..soups.recipe import check_is_rule
from ..workers import reporter, run_tasks
from .mirrors import mirrors_along
from .movers import Mover

ROUNDS = 24
LONGEST_PERIOD, LONGEST_SHIFT = 30, 30
_BOXES = ((6, 8), (8, 10), (8, 14), (10, 14), (8, 18), (10, 18), (12, 18), (10, 22))
"""Length and width, in repeat units, with the cheapest to solve first."""
_GROWTH_STEPS = 4
"""Each pass through the boxes makes them a unit larger, until after so many it starts over."""


@dataclass
class PufferFinds:
    """What a search for puffers has found so far."""

    rule: Rule
    period: int
    shift: Shift
    seed: int = 0
    rounds: int = 0
    """How many have been run."""
    found: list[Mover] = field(default_factory=list, repr=False)
    """In the order of their rounds."""

    def __post_init__(self) -> None:
        check_is_rule(self.rule)
        check_counts_neighbours(self.rule)
        tiling, period, shift = self.rule.tiling, self.period, self.shift
        if tiling.lattice is None:
            raise TessellifeError(f"{tiling.name} never repeats, so no front can recur on it")
        self.rule.check(tiling, None)
        if not isinstance(period, Integral) or not 1 <= period <= LONGEST_PERIOD:
            raise TessellifeError(f"a front's period is from 1 to {LONGEST_PERIOD}, not {period}")
        if period % self.rule.transition.stride:
            raise TessellifeError(f"under {self.rule} the background blinks, so a period is even")
        is_pair = isinstance(shift, tuple | list) and len(shift) == 2
        if not is_pair or not all(
            isinstance(n, Integral) and abs(n) <= LONGEST_SHIFT for n in shift
        ):
            raise TessellifeError(
                f"a shift is two whole numbers from −{LONGEST_SHIFT} to {LONGEST_SHIFT}, "
                f"not {shift}"
            )
        if not any(shift):
            raise TessellifeError("a front moves, so its shift cannot be 0 0")
        if (shift * tiling.lattice.allowed_steps != shift).any():
            raise TessellifeError("on the line, a shift's second number is 0")
        if not isinstance(self.seed, Integral) or self.seed < 0:
            raise TessellifeError(f"a seed is a whole number from 0, not {self.seed}")
        self.period, self.shift = int(period), (int(shift[0]), int(shift[1]))

    def task(self, number: int) -> Callable[[], list[Mover]]:
        return partial(run_round, self.rule, self.period, self.shift, int(self.seed), number)

    def add(self, movers: list[Mover]) -> None:
        found = self.found + unseen(movers, {each.key for each in self.found})
        vars(self).update(found=found, rounds=self.rounds + 1)  # one step, in case of Ctrl+C


class Limits:
    """When a search ends: at a round, after a time, or by default at `ROUNDS`. 0 is no limit."""

    def __init__(self, rounds: int, seconds: float):
        if not isinstance(rounds, Integral) or rounds < 0:
            raise TessellifeError(f"rounds is a whole number from 0, not {rounds!r}")
        if not isinstance(seconds, Real) or not 0 <= seconds < math.inf:
            raise TessellifeError(f"seconds is a number from 0, not {seconds!r}")
        self._rounds: int = int(rounds) or (0 if seconds else ROUNDS)
        self._seconds: float = float(seconds)
        self._started: float = time.monotonic()

    def numbers_from(self, first: int) -> Iterator[int]:
        return iter(range(first, self._rounds)) if self._rounds else itertools.count(first)

    def is_time_up(self) -> bool:
        return 0 < self._seconds <= time.monotonic() - self._started

    def expected_total(self, first: int, done: int) -> int:
        """The round at which it will end, judging by the pace since round `first`."""
        if not self._seconds:
            return self._rounds
        pace = (done - first + 1) / (time.monotonic() - self._started + 1)
        timed = max(done + 1, first + round(pace * self._seconds))
        return done if self.is_time_up() else min(timed, self._rounds or timed)


def search_puffers(
    rule: Rule,
    period: int,
    shift: Shift,
    *,
    rounds: int = 0,
    seconds: float = 0,
    seed: int = 0,
    workers: int | None = None,
    scheduler: str | None = None,
    resume: PufferFinds | None = None,
    progress: Callable[[PufferFinds], object] | None = None,
) -> PufferFinds:
    """Find puffers, rakes and spaceships behind fronts that move by `shift` in `period`.

    It ends at so many `rounds` in all, or with the first round to end after so many `seconds`;
    with neither, at 24 rounds. The other arguments are those of `search_soups`.
    """
    finds, limits = PufferFinds(rule, period, shift, seed), Limits(rounds, seconds)
    if resume is not None:
        settings = finds.rule, finds.period, finds.shift, finds.seed
        if not isinstance(resume, PufferFinds) or settings != (
            (resume.rule, resume.period, resume.shift, resume.seed)
        ):
            raise TessellifeError("resume takes a search that was begun with the same settings")
        finds.rounds, finds.found = resume.rounds, resume.found
    tasks, report = map(finds.task, limits.numbers_from(finds.rounds)), reporter(progress, finds)
    run_tasks(tasks, finds.add, report, workers, scheduler, limits.is_time_up, are_long=True)
    return finds


def run_round(rule: Rule, period: int, shift: Shift, seed: int, number: int) -> list[Mover]:
    return unseen(list(movers_in_round(rule, period, shift, seed, number)), set())


def movers_in_round(
    rule: Rule, period: int, shift: Shift, seed: int, number: int
) -> Iterator[Mover]:
    """Each box is tried with each mirror, and then with none."""
    from .fronts import FrontMotion, draw_fronts
    from .trials import Trials

    mirrors = [*mirrors_along(rule, shift), None]
    turn, choice = divmod(number, len(mirrors))
    lap, box = divmod(turn, len(_BOXES))
    length, width = (side + lap % _GROWTH_STEPS for side in _BOXES[box])
    track = FrontMotion(rule, period, shift, mirrors[choice])
    if track.mirror is None:  # about as many free cells as with one
        width = width // 2 + 2
    trials, random = Trials(track), np.random.default_rng([seed, number])
    for front in draw_fronts(track, length + track.stride - 1, width, random):
        for mover in trials.movers_behind(front):
            yield mover._replace(round=number)


def unseen(movers: list[Mover], keys: set[str]) -> list[Mover]:
    """Those whose keys are not yet in `keys`, to which they are added."""
    new = []
    for mover in movers:
        if mover.key not in keys:
            keys.add(mover.key)
            new.append(mover)
    return new
