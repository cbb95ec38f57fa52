"""How far a question has been answered, and what to try next."""

import math
import time
from collections.abc import Callable, Iterator
from functools import partial

from ...pattern import Pattern
from ...wording import counted
from .attempts import Attempt, Subproblem, attempt
from .centres import MOST_TILES_PAIRED, Centre, other_centres
from .finds import Solution, whole_pattern
from .question import Question
from .regions import describe_region, region_of

FIRST_CONFLICTS = 150_000
"""A case that takes more is split in two, and each half gets half as much again."""
PLACE_CONFLICTS = 20_000
"""For one place of an aperiodic tiling. Every 4th gets twice that, every 16th four times…"""


class Answer:
    """What an exact search has found and ruled out so far, and the cases left to try."""

    def __init__(self, question: Question):
        self.question = question
        self._open: dict[Subproblem, None] = {Subproblem(): None}
        """The cases that are still to be tried, in order."""
        self._centres: list[Centre | None] = [None]
        """The centres of symmetry, by number. The first is None; the rest are listed after it."""
        self._has_listed_centres = not question.symmetry or question.roams
        self._misses_centres = False
        self._last_place = 0
        self._deadline = math.inf
        self._finds: dict[str, Solution] = {}
        self.places = self.places_exhausted = 0
        """How many places a roaming search has tried, and how many it searched to the end."""

    def take(self, result: Attempt) -> Attempt:
        """Keep an attempt's finds, and close or split its case.

        Returns the attempt without the finds that were no news.
        """
        new = [find for find in result.finds if self._keep(find)]
        case = result.case
        enough = (PLACE_CONFLICTS if self.question.roams else FIRST_CONFLICTS) // 4
        if result.is_exhausted or result.conflicts >= enough:  # else time ran out: try it again
            self._list_centres()
            self._open.pop(case, None)
            if self.question.roams:
                self.places += 1
                self.places_exhausted += result.is_exhausted
            elif not result.is_exhausted:
                self._open |= {case._replace(choices=case.choices + n): None for n in "10"}
        if self.question.roams:
            reached, self._last_place = self._last_place, max(self._last_place, case.place + 1)
            self._open |= {
                Subproblem(place + 1): None for place in range(reached, self._last_place)
            }
        return result._replace(finds=new)

    def awaits(self, case: Subproblem) -> bool:
        """Whether a case is still to be tried."""
        return case in self._open

    def _list_centres(self) -> None:
        """Open a case for each other centre or axis of the symmetry, unless time runs out first."""
        if self._has_listed_centres or self.is_complete:
            return
        region = region_of(self.question)
        if (others := other_centres(self.question, region, self._deadline)) is not None:
            self._centres = [None, *others]
            self._open |= {Subproblem(centre=n): None for n in range(1, len(self._centres))}
            self._has_listed_centres, self._misses_centres = True, len(region) > MOST_TILES_PAIRED

    def _keep(self, find: Solution) -> bool:
        """Keep a find if it is wanted and new, or the smallest yet. Returns whether it was."""
        if self.question.minimises and all(find.size < each.size for each in self.finds):
            self._finds.clear()
        if find.key in self._finds or (self._finds and not self.question.every):
            return False
        self._finds[find.key] = find
        return True

    def tasks(self, seconds: float) -> Iterator[Callable[[], Attempt]]:
        """An attempt for each open case, until the time is up.

        It runs dry while every open case is being tried, and gives more once one is split.
        """
        self._deadline = deadline = time.time() + seconds
        handed_out = set[Subproblem]()
        if not self.awaits(Subproblem()):  # time may have run out just after the first case
            self._list_centres()

        def next_task() -> Callable[[], Attempt] | None:
            case = next((each for each in self._open if each not in handed_out), None)
            if case is None and self.question.roams:
                case = Subproblem(max(handed_out).place + 1)
            if case is None or time.time() >= deadline:
                return None
            handed_out.add(case)
            bound = self.finds[0].size if self.question.minimises and self._finds else None
            centre, conflicts = self._centres[case.centre], self._conflicts(case)
            return partial(attempt, self.question, case, centre, conflicts, deadline, bound)

        return _Refilling(next_task)

    def _conflicts(self, case: Subproblem) -> int:
        """How many conflicts the solver may spend on a case."""
        if self.question.roams:
            number = case.place + 1
            return PLACE_CONFLICTS << ((number & -number).bit_length() - 1) // 2
        return int(FIRST_CONFLICTS * 1.5 ** min(len(case.choices), 8))

    @property
    def finds(self) -> list[Solution]:
        return list(self._finds.values())

    @property
    def patterns(self) -> list[Pattern]:
        """Each find as a whole pattern, with the rest of any drawing."""
        return [whole_pattern(self.question, find) for find in self.finds]

    @property
    def is_complete(self) -> bool:
        """Whether the question is settled, so that more time could change nothing."""
        wants_one = not (self.question.every or self.question.minimises)
        has_every_centre = self._has_listed_centres and not self._misses_centres
        return (has_every_centre and not self._open) or (wants_one and bool(self._finds))

    @property
    def outcome(self) -> str:
        """The result in a word: "found", "none" or "undecided"."""
        return "found" if self._finds else "none" if self.is_complete else "undecided"

    @property
    def region(self) -> str:
        """The region that is searched, in words."""
        return describe_region(self.question)

    def _places_text(self) -> str:
        """A sentence on the places that a roaming search has tried, or an empty string."""
        if not self.places:
            return ""
        ruled_out = f"{self.places_exhausted:,}" if self.places_exhausted else "none"
        tried = counted(self.places, "place")
        if self.question.symmetry:
            tried += ", with one centre or axis at each,"
        return f"The search has tried {tried} and ruled out {ruled_out}."

    def so_far(self) -> str:
        """The answer in words, for a search that is still running."""
        if self.outcome != "undecided":
            return str(self)
        text = f"Still searching {self.region}, with no {self.question} so far."
        return f"{text} {self._places_text()}".strip()

    def __str__(self) -> str:
        if self.is_complete or not self._misses_centres:
            return self._sentence()
        return (
            f"{self._sentence()} Only in a region of up to {MOST_TILES_PAIRED:,} tiles is every "
            "centre or axis tried."
        )

    def _sentence(self) -> str:
        """The outcome in words, with what was sought and where."""
        question = self.question
        sought = f"{question} in {self.region}"
        if self.outcome == "none":
            return f"None: there is no {sought}. That says nothing of a larger region."
        if self.outcome == "undecided":
            if not question.roams:
                return f"Undecided: no {sought} has been found, and none has been ruled out."
            return f"Undecided: no {sought} has been found. {self._places_text()}".strip()
        if question.every:
            rest = "There are no others." if self.is_complete else "There may be others."
            return f"Found {len(self._finds):,}, confirmed by the engine: {sought}. {rest}"
        text = f"Found, and confirmed by the engine: {sought}."
        if not question.minimises:
            return text
        size = counted(self.finds[0].size, "cell" if question.make_stable is None else "change")
        return f"{text} It has {size}, the fewest {'possible' if self.is_complete else 'so far'}."

    def __repr__(self) -> str:
        return f"<{self}>"


class _Refilling(Iterator[Callable[[], Attempt]]):
    """An iterator of tasks that, unlike a generator, can give more after it has once run dry."""

    def __init__(self, next_task: Callable[[], Callable[[], Attempt] | None]):
        self._next_task = next_task

    def __next__(self) -> Callable[[], Attempt]:
        if (task := self._next_task()) is None:
            raise StopIteration
        return task
