"""What every search is, and the one loop that runs any of them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from ...tilings import Space
from ...tilings.needs import Need, plane_of
from ..analysis.found_objects import Catalogue, check_catalogue
from ..errors import TessellifeError
from ..pattern import Pattern
from ..progress import check_progress
from ..rules import Rule
from .rule_needs import RuleNeed
from .settings import differ, difference_in_words, settings_of
from .workers import in_order, run_here

if TYPE_CHECKING:
    from ..analysis.objects.specimen import Specimen

Result = TypeVar("Result")
SomeSearch = TypeVar("SomeSearch", bound="Search[Any]")
Report = Callable[[], object]
"""Called often while a search works. It may raise to stop the search."""
Tasks = Iterator[Callable[[], Any]]


class Batch(NamedTuple):
    """What one task returns: how many starts it tried, and what they gave."""

    tried: int
    results: list[Any]


def batch_of(tried: int, judge: Callable[..., list[Any]], *arguments: Any) -> Batch:
    """Call `judge`, and return its results as a batch. `partial(batch_of, …)` is a task."""
    return Batch(tried, judge(*arguments))


@dataclass
class Search(ABC, Generic[Result]):
    """A numbered sequence of starts, and the results of those tried so far.

    A subclass is a dataclass whose fields are its settings. The same settings must give the same
    starts in the same order, so that the number tried says where to resume. Making one must be
    quick and must not load numba, since the window does it.
    """

    name: ClassVar[str]
    """The name of its command, and of its folder of saved searches."""
    noun: ClassVar[str]
    """The word for one start, such as "soup"."""
    result_type: ClassVar[Any]
    """The type of its results, if they are plain values, which a checkpoint stores as they are."""
    has_long_tasks = False
    """Whether one task can take seconds."""
    needs: ClassVar[Need] = plane_of
    """What it requires of the space of each rule, pattern or tiling among its settings."""
    rule_needs: ClassVar[tuple[RuleNeed, ...]] = ()
    """What it requires of each rule among its settings, or if it has none, of its patterns'."""
    drops_outdated: ClassVar[bool] = False
    """Whether its checkpoint has no room for the results of work that must be done again."""

    @classmethod
    def check_suits(cls, rule: Rule, work: str = "this search") -> None:
        """Raise if no search of this kind can be made under a rule, whatever its other settings."""
        cls.needs(rule.tiling, work)
        for need in cls.rule_needs:
            need(rule)

    def __post_init__(self) -> None:
        lists = (each if isinstance(each, list | tuple) else [each] for each in vars(self).values())
        given, work = [each for values in lists for each in values], f"the {self.name} search"
        for each in given:
            if isinstance(space := getattr(each, "tiling", each), Space):
                type(self).needs(space, work)
        rules = [each for each in given if isinstance(each, Rule)]
        for rule in rules or [each.rule for each in given if isinstance(each, Pattern)]:
            self.check_suits(rule, work)
        self.catalogue: Catalogue | None = None
        self.total = 0
        self._results: list[Result] = []
        self._keys: set[str | None] = set()
        self._counted = 0, 0
        """How many starts and results there are, in one value so that Ctrl+C cannot part them."""

    # Tasks

    def check(self) -> None:
        """Raise if the settings are unusable, where that is too slow to tell in the window."""
        return

    @abstractmethod
    def prepare(self, report: Report) -> int:
        """Get ready to run, and return how many starts there are. Slow work calls `report`."""

    @abstractmethod
    def tasks(self) -> Tasks:
        """Work that tries the starts from number `done` on. Each must pickle, and give a Batch."""

    def in_batches(
        self, starts: Any, size: int, judge: Callable[..., list[Result]], *arguments: Any
    ) -> Tasks:
        """Tasks that each give `judge` the next few of a list of starts, and then `arguments`."""
        for first in range(self.done, len(starts), size):
            some = starts[first : first + size]
            yield partial(batch_of, len(some), judge, some, *arguments)

    # Results

    def add(self, batch: Any) -> None:
        """Count the starts that the next task tried, and keep its new results."""
        for result in batch.results:
            if (key := self.key_of(result)) is None or key not in self._keys:
                self._results.append(result)
                self._keys.add(key)
        self._counted = self.done + batch.tried, len(self._results)

    def key_of(self, result: Result) -> str | None:
        """What a result shares with its repeats, which are dropped. With None, it is kept."""
        return None

    @property
    def results(self) -> list[Result]:
        return self._results[: self._counted[1]]

    def name_of(self, specimen: "Specimen") -> str:
        """An object's name in the search's catalogue, or an empty string."""
        return self.catalogue.name_of(specimen) if self.catalogue else ""

    # State

    @property
    def done(self) -> int:
        """How many starts have been tried."""
        return self._counted[0]

    @property
    def reach(self) -> tuple[int, ...]:
        """A key that says how far it has come, to choose between two saved copies of one search.

        The copy with the greater key has all of the other's finds.
        """
        return (self.done,)

    def to_keep(self) -> tuple[int, list[Result]]:
        """How many starts a checkpoint is to count as tried, and the results that it is to hold."""
        return self.done, self.results

    def is_over(self) -> bool:
        """Whether to end before the last start, as a search for one answer does once it has it."""
        return False

    @property
    def goal(self) -> int:
        """The setting that says when to end, or 0 if it has none."""
        return next((getattr(self, each.name) for each in settings_of(self) if each.is_goal), 0)

    @goal.setter
    def goal(self, goal: int) -> None:
        for each in settings_of(self):
            if each.is_goal:
                setattr(self, each.name, goal)

    def differences(self, other: Self) -> list[str]:
        """The settings that keep one from resuming the other, each as in "seed 1, not 2".

        This search's value comes first.
        """
        values = (
            (each.name, getattr(self, each.name), getattr(other, each.name))
            for each in settings_of(self)
            if not (each.is_goal or each.is_limit)
        )
        return [difference_in_words(name, *pair) for name, *pair in values if differ(*pair)]

    def take_limits(self, wanted: Self) -> None:
        """Take over the goal and the time limit of `wanted`. Raises if other settings differ."""
        if differences := self.differences(wanted):
            raise TessellifeError(
                f"the search to resume was made with {'; '.join(differences)}, "
                "and can go on only with the same settings"
            )
        for each in settings_of(self):
            if each.is_goal or each.is_limit:
                setattr(self, each.name, getattr(wanted, each.name))

    def carry_on(self) -> str:
        """Get ready to go on from a file. Returns words for the user if work must be done again."""
        return ""


def run_search(
    search: Search[Any],
    report: Report = lambda: None,
    workers: int | None = None,
    scheduler: str | None = None,
    while_preparing: Report = lambda: None,
) -> None:
    """Try the starts that remain, on this computer's cores or on a cluster.

    `report` is called after each task and while waiting for one.
    """
    check_catalogue(search.catalogue)
    search.total = search.prepare(while_preparing)
    if search.is_over():
        return
    before = search.done

    def share_done() -> float:
        return (search.done - before) / max(search.total - before, 1)

    batches = in_order(
        search.tasks(), workers, scheduler, report, search.has_long_tasks, share_done
    )
    with closing(batches):
        for batch in batches:
            run_here(partial(search.add, batch), report)  # adding can take seconds too
            report()
            if search.is_over():
                return


def reporter(progress: Callable[..., object] | None, *so_far: Callable[[], object]) -> Report:
    """A `Report` that calls a script's `progress`, if there is one, with what `so_far` give."""
    check_progress(progress)
    return lambda: progress(*(each() for each in so_far)) if progress else None
