"""The exact search: a pattern to order, or a proof that a region holds none."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, fields
from numbers import Real
from typing import Any

from ....tilings import Space
from ....tilings.needs import is_met, plane_of, rigid_of, translations_of
from ...analysis.recurrence import STILL
from ...editing.kaleidoscope import symmetry_title
from ...editing.selection import Selection
from ...errors import TessellifeError
from ...pattern import Pattern
from ...rules import Rule
from ..rule_needs import FOR_SOLVER
from ..search import Report, Search, Tasks, reporter, run_search
from ..settings import Choices, chosen_rule, setting
from .answer import Answer
from .attempts import Attempt
from .question import LONGEST_MEETING, LONGEST_PERIOD, WIDEST_MARGIN, Question
from .regions import region_of
from .symmetries import generators

AIMS = {
    "An object": "object",
    "The smallest object": "smallest object",
    "Every object": "every object",
    "A stable form": "stable",
    "A predecessor": "parent",
    "The smallest predecessor": "smallest parent",
    "An eater": "catalyst",
    "The smallest eater": "smallest catalyst",
    "Every eater": "every catalyst",
    "A catalyst that leaves a ship": "catalyst and ship",
}
_AMONG_THREE_MIRRORS = {"mirror": "One mirror", "mirrors": "Two mirrors"}


def aims_in(space: Space) -> Choices:
    """Those of `AIMS` that can be sought in a space. A catalyst needs the plane."""
    is_flat = is_met(plane_of, space)
    return {title: aim for title, aim in AIMS.items() if is_flat or "catalyst" not in aim}


def _symmetries(rule: Rule) -> Choices:
    """The symmetries that the window offers under a rule, by their titles."""
    names = generators(rule)
    known = _AMONG_THREE_MIRRORS if "three-mirrors" in names else {}
    titles = {name: known.get(name) or symmetry_title(name) for name in names}
    return {"None": ""} | {title: name for name, title in titles.items()}


@dataclass(kw_only=True)
class Exact(Search[Attempt]):
    """The search that gives a question to a SAT solver.

    Its progress is counted in seconds, since no one can tell how much work is left.
    """

    name, noun = "exact", "second"
    needs, rule_needs = rigid_of, FOR_SOLVER
    has_long_tasks = True

    rule: Rule
    aim: str = setting("", "Find", in_command=False, choices=AIMS, window_default="object")
    """One of the values of `AIMS`. Only the window's form gives one."""
    period: int = setting(
        1,
        "Period",
        "The period to look for; 1 for a still life. Shorter periods do not count, but "
        "a catalyst's may divide it.",
        span=(1, LONGEST_PERIOD),
        window_default=2,
    )
    shift: tuple[int, ...] = setting(
        STILL,
        "Shift",
        "How far a spaceship moves in a period, in repeat units: two numbers, or three in 3D.",
        span=(-99, 99),
    )
    box: tuple[int, ...] | None = setting(
        None,
        "Box",
        "Search a box that every phase must fit: its width and height, and in 3D its "
        "depth, in repeat units.",
        metavar="W H [D]",
        span=(0, 999),
    )
    tiles: int = setting(
        0,
        "Tiles",
        "Search a disc, or in 3D a ball, of this many tiles, in place of a box.",
        span=(1, 9999),
        window_default=60,
    )
    region: Selection | None = None
    parent_of: Pattern | None = setting(
        None, help="Find a pattern that becomes this file's pattern in one generation."
    )
    make_stable: Pattern | None = setting(
        None, help="Add the fewest cells that make this file's pattern a still life."
    )
    catalyst_for: Pattern | None = setting(
        None,
        help="Find a catalyst: an object that meets this file's pattern and is then itself again.",
    )
    at: tuple[int, int] | None = setting(
        None,
        help="The lowest repeat unit of a catalyst's box. By default the box is just ahead "
        "of a ship.",
    )
    generations: int = setting(
        0,
        "Back by",
        "The generation by which a catalyst is itself again. By default, or with 0, one is chosen.",
        span=(0, LONGEST_MEETING),
    )
    margin: int = setting(
        0,
        "Margin",
        "How many steps a catalyst's reaction may spread. By default, or with 0, it is "
        "2, or 7 if it leaves a ship.",
        span=(0, WIDEST_MARGIN),
        unit="steps",
    )
    leaves_ship: bool = setting(
        False, help="Ask for a catalyst that leaves a ship, rather than nothing."
    )
    ship_period: int = setting(
        0,
        help="The period of the ship that a catalyst leaves, with --shift. By default the "
        "pattern's own.",
    )
    alive: Pattern | None = setting(
        None, help="A file whose live cells must be alive in the find's first generation."
    )
    dead: Pattern | None = setting(
        None, help="A file whose live cells must be dead in the find's first generation."
    )
    symmetry: str = setting(
        "",
        "Symmetry",
        "A symmetry that the find must have, such as mirror, mirror-diagonal or 2-fold.",
        choices=_symmetries,
    )
    symmetry_after: int = setting(
        0,
        "Acts after",
        "The symmetry turns each phase into the one this many generations later, as a "
        "glider's mirror does after 2.",
        span=(0, LONGEST_PERIOD),
        unit="generations",
    )
    cells: int = setting(
        0, "Live cells", "The exact population of the find's smallest phase; 0 for any."
    )
    most_cells: int = setting(
        0, "Most cells", "The most live cells that the find's smallest phase may have; 0 for any."
    )
    ever_alive: int = setting(
        0, help="The exact number of cells that are alive in at least one phase; 0 for any."
    )
    one_piece: bool = setting(
        False,
        "One piece",
        "Accept only one object, and not several side by side.",
        window_default=True,
    )
    smallest: bool = setting(
        False, help="Go on after a find, until the region holds no smaller one."
    )
    every: bool = setting(
        False, help="Find every distinct answer, and not only the first.", flags=("--all",)
    )
    seconds: int = setting(
        60,
        "Time",
        "Give up after this many seconds.",
        least=1,
        span=(1, 10**6),
        unit="s",
        is_goal=True,
    )
    seed: int = setting(
        0,
        help="The random seed, by default 0, that picks the places to search on an aperiodic "
        "tiling.",
    )
    one_place: bool = setting(
        False, help="On an aperiodic tiling, search only the first place, and to the end."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.aim:
            self._follow_aim()
        drawing = self.parent_of or self.make_stable or self.catalyst_for
        if drawing is not None and self.rule == chosen_rule(None, None):  # none was named
            self.rule = drawing.rule
        self.question = Question(
            **{each.name: getattr(self, each.name) for each in fields(Question)}
        )
        self.shift, self.answer = self.question.shift, Answer(self.question)
        self._spent = 0
        self._began: float | None = None

    def _follow_aim(self) -> None:
        """Clear the settings that the chosen aim has no use for.

        The form fills in every setting, and gives the open pattern to every setting that takes one.
        """
        aim, self.aim = self.aim.split(), ""
        self.smallest, self.every = "smallest" in aim, "every" in aim
        self.parent_of = self.parent_of if "parent" in aim else None
        self.make_stable = self.make_stable if "stable" in aim else None
        self.leaves_ship, is_new = "ship" in aim, "object" in aim or "catalyst" in aim
        if "catalyst" in aim:
            self._take_selected_pattern()
            self.shift = self.shift if self.leaves_ship else (0, 0)
        else:
            self.catalyst_for, self.generations, self.margin = None, 0, 0
        if not is_new:
            self.period, self.shift, self.one_piece, self.symmetry_after = 1, (0, 0), False, 0
        if not is_met(translations_of, self.rule.tiling):
            self.box, self.shift = None, (0, 0)
        if not self.symmetry:
            self.symmetry_after = 0
        if self.region is not None or not any(self.box or ()) or not is_new:
            self.box = None
        if self.region is not None or self.box is not None or not is_new:
            self.tiles = 0

    def _take_selected_pattern(self) -> None:
        """Seek the catalyst for the selected live cells. A selection with none is its region."""
        if self.region is not None and self.catalyst_for is not None:
            part = self.region.part_of(self.catalyst_for)
            if part.population:
                self.catalyst_for, self.region = part, None

    def check(self) -> None:
        region_of(self.question)

    def prepare(self, report: Report) -> int:
        self.check()
        if not self.is_over():
            self._began = time.monotonic()
        return self.seconds

    def tasks(self) -> Tasks:
        return self.answer.tasks(self.seconds - self._spent)

    def add(self, batch: Any) -> None:
        """Take the attempt that a task made, or a `Batch` of attempts and seconds from a file."""
        spent, attempts = (0, [batch]) if isinstance(batch, Attempt) else batch
        self._spent += spent
        self._results += map(self.answer.take, attempts)
        self._counted = 0, len(self._results)
        if self.is_over():
            self._spent, self._began = self.done, None

    def is_over(self) -> bool:
        return self.answer.is_complete

    @property
    def done(self) -> int:
        """How many seconds have been spent."""
        if self._began is None:
            return self._spent
        running = self._spent + max(1, math.ceil(time.monotonic() - self._began))
        return max(self._spent, min(running, self.seconds))

    @property
    def reach(self) -> tuple[int, ...]:
        """How far it has come, by its finds first, since a busy computer spends seconds in vain."""
        sizes = [find.size for find in self.answer.finds]
        return self.answer.is_complete, len(sizes), -min(sizes, default=0), self.done


def search_exact(
    rule: Rule,
    period: int = 1,
    *,
    seconds: float = 60,
    workers: int | None = None,
    scheduler: str | None = None,
    resume: Answer | None = None,
    progress: Callable[[Answer], object] | None = None,
    **conditions: Any,
) -> Answer:
    """Find a pattern to order, or show that a region holds none. `conditions` are `Question`'s.

    `resume` is an earlier answer to the same question, which is carried on. `progress` is called
    often with the answer so far, and may raise to stop the search.
    """
    if not isinstance(seconds, Real) or not seconds > 0:
        raise TessellifeError(f"seconds is a number over 0, not {seconds!r}")
    if unknown := conditions.keys() - {each.name for each in fields(Question)}:
        raise TessellifeError(f"an exact search has no condition called {min(unknown)!r}")
    question = Question(rule=rule, period=period, **conditions)
    answer = resume or Answer(question)
    if not isinstance(answer, Answer) or answer.question != question:
        raise TessellifeError("only an answer to the same question can be resumed")
    search = Exact(**vars(question) | {"seconds": seconds})
    # A script's questions are often answered before other processes could start.
    search.answer, search.has_long_tasks = answer, False
    run_search(search, reporter(progress, lambda: answer), workers, scheduler)
    return answer
