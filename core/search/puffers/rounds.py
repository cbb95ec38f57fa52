"""The rounds of a search for puffers. Each draws fronts from one box. numba is imported late."""

import itertools
import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from numbers import Integral, Real
from typing import NamedTuple

import numpy as np

from ....tilings import lattice_of, translations_of
from ....tilings.translations import Shift
from ...errors import TessellifeError, check_type
from ...rules import Rule
from ..rule_needs import FOR_SOLVER
from ..search import Batch, Report, Search, Tasks, batch_of, reporter, run_search
from ..settings import seed_setting, setting
from ..soups.recipe import check_is_rule
from .mirrors import mirrors_along
from .movers import Mover

ROUNDS = 24
LONGEST_PERIOD, LONGEST_SHIFT = 30, 30
_BOXES = ((6, 8), (8, 10), (8, 14), (10, 14), (8, 18), (10, 18), (12, 18), (10, 22))
"""The length and width of each box, in repeat units, with the cheapest to solve first."""
_GROWTH_STEPS = 4
"""Each pass through the boxes makes them a unit larger, until after so many it starts over."""


@dataclass(kw_only=True)
class Puffers(Search[Mover]):
    """The search for puffers, rakes and spaceships behind fronts that recur."""

    name, noun = "puffers", "round"
    needs = lattice_of
    rule_needs = FOR_SOLVER
    has_long_tasks = True

    rule: Rule
    period: int = setting(
        2,
        "Period",
        "The period of the leading end, in generations. A trail's may be a multiple of it.",
        span=(1, LONGEST_PERIOD),
    )
    shift: tuple[int, int] = setting(
        (1, 0),
        "Shift",
        "How far the leading end moves in a period, in repeat units along the tiling's "
        "two vectors.",
        span=(-LONGEST_SHIFT, LONGEST_SHIFT),
    )
    rounds: int = setting(
        0,
        "Rounds",
        "How many rounds to run in all. Each tries many leading ends of one size. By "
        f"default {ROUNDS}, unless a time is given.",
        span=(1, 10**6),
        window_default=ROUNDS,
        is_goal=True,
    )
    seconds: float = setting(
        0.0,
        help="End with the first round to finish after this many seconds.",
        is_limit=True,
    )
    seed: int = seed_setting()

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check_motion()
        self._limits, self._first_round = Limits(self.rounds, self.seconds), 0

    def _check_motion(self) -> None:
        """Raise unless a front can have this rule, period and shift, and the seed is usable."""
        check_is_rule(self.rule)
        tiling, period, shift = self.rule.tiling, self.period, self.shift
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
            raise TessellifeError("a spaceship or a puffer moves, so its shift cannot be 0 0")
        translations_of(tiling).check(shift)
        if not isinstance(self.seed, Integral) or self.seed < 0:
            raise TessellifeError(f"a seed is a whole number from 0, not {self.seed}")
        self.period, self.shift = int(period), (int(shift[0]), int(shift[1]))

    def prepare(self, report: Report) -> int:
        self._limits, self._first_round = Limits(self.rounds, self.seconds), self.done
        return max(self.done, self._limits.expected_total(self.done, self.done))

    def tasks(self) -> Tasks:
        motion = self.rule, self.period, self.shift
        for number in self._limits.numbers_from(self.done):
            yield partial(batch_of, 1, run_round, *motion, int(self.seed), number)

    def add(self, batch: Batch) -> None:
        super().add(batch)
        if self.seconds:
            self.total = self._limits.expected_total(self._first_round, self.done)

    def is_over(self) -> bool:
        return self.done > self._first_round and self._limits.is_time_up()

    def key_of(self, result: Mover) -> str:
        return result.key


class PufferFinds(NamedTuple):
    """What `search_puffers` has found in so many rounds, in the order of those rounds."""

    settings: Puffers
    rounds: int
    found: list[Mover]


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
        """The numbers of the rounds to run, which never end if only time limits them."""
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
    shift: tuple[int, int],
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
    search = Puffers(
        rule=rule, period=period, shift=shift, rounds=rounds, seconds=seconds, seed=seed
    )
    settings = replace(search)
    if resume is not None:
        check_type("resume", resume, PufferFinds, "the finds of a search with the same settings")
        replace(resume.settings).take_limits(search)
        search.add(Batch(resume.rounds, resume.found))

    def finds() -> PufferFinds:
        return PufferFinds(settings, search.done, search.results)

    run_search(search, reporter(progress, finds), workers, scheduler)
    return finds()


def run_round(rule: Rule, period: int, shift: Shift, seed: int, number: int) -> list[Mover]:
    """The task that runs one round, and lists what it finds."""
    return list(movers_in_round(rule, period, shift, seed, number))


def movers_in_round(
    rule: Rule, period: int, shift: Shift, seed: int, number: int
) -> Iterator[Mover]:
    """The puffers, rakes and spaceships behind the fronts of one round's box.

    Round by round, each box is tried with each mirror, and then with none.
    """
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
