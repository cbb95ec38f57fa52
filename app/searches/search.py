"""What a search must say about itself, and what it is given in return."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, cast

from ...core import Pattern, Rule, TessellifeError
from ...core.analysis.records import Record
from ...core.analysis.verdicts import Catalogue
from ...core.editing.selection import Selection
from ...core.progress import Progress
from ...core.search.soups.recipe import rule_differences
from ...core.wording import counted
from ...patterns.searches import checkpoints
from ...patterns.searches.checkpoints import Checkpoint, load_checkpoint, save_checkpoint
from ...tilings import Tiling
from .rows import Printout
from .settings import compared, restored, settings_of, stored

Result = TypeVar("Result")
SomeSearch = TypeVar("SomeSearch", bound="Search[Any]")


class Batch(NamedTuple):
    """What one task returns."""

    tried: int
    """How many starts."""
    results: list[Any]


def batch_of(tried: int, judge: Callable[..., list[Any]], *arguments: Any) -> Batch:
    """`partial(batch_of, tried, judge, …)` is a task."""
    return Batch(tried, judge(*arguments))


@dataclass
class Summary:
    """All that a page shows of a search at one moment."""

    search: "Search[Any]"
    """Its settings, with none of its results."""
    done: int
    total: int
    heading: str
    rows: list[Any]
    file: Path | None = None
    """From which it can be carried on."""
    notice: str = ""
    """Words about a damaged checkpoint, in whose place the search began again."""


@dataclass
class Search(ABC, Generic[Result]):
    """A numbered sequence of starts, and the results of those tried so far.

    A subclass is a dataclass whose fields are its settings. The same settings must give the same
    starts in the same order, so that the number tried says where to resume. Making one must be
    quick and must not load numba, since the window does it.
    """

    name: ClassVar[str]
    """Of its command."""
    title: ClassVar[str]
    """Of its page."""
    purpose: ClassVar[str]
    """A sentence, for the command's help and the empty page."""
    window_advice: ClassVar[str] = ""
    """Follows the purpose on the empty page."""
    noun: ClassVar[str]
    """For one start, such as "soup"."""
    suffixes: ClassVar[tuple[str, ...]] = ()
    """Of the files that `export` writes. With none, it is given a folder."""
    output_help: ClassVar[str] = ""
    """For --output, which a search that leaves this empty does not have."""
    has_long_tasks: ClassVar[bool] = False
    """Whether one task can take seconds."""
    has_csv: ClassVar[bool] = False
    keeps_output_current: ClassVar[bool] = False
    """If so, it exports as it goes, and an output in JSON is also its checkpoint."""
    file_format: ClassVar[str] = checkpoints.FORMAT
    file_noun: ClassVar[str] = "checkpoint"

    def __post_init__(self) -> None:
        self.catalogue: Catalogue
        """Names objects. It is set before the search is run or read."""
        self.total = 0
        self._results: list[Result] = []
        self._counted = 0, 0
        """Starts and results. They change in one step, so Ctrl+C cannot fall between them."""
        self._rows: list[Any] = []

    # Running

    def check(self) -> None:
        """Raise if the settings are unusable, where that is too slow to tell in the window."""
        return

    @abstractmethod
    def prepare(self, report: Callable[[], object]) -> int:
        """Return how many starts there are. Slow work should call `report`, which may raise."""

    @abstractmethod
    def tasks(self) -> Iterator[Callable[[], Any]]:
        """Work that tries the starts from number `done` on. Each must pickle, and give a Batch."""

    def add(self, batch: Any) -> None:
        self._results += self.worth_keeping(batch.results)
        self._counted = self.done + batch.tried, len(self._results)

    def worth_keeping(self, results: list[Result]) -> list[Result]:
        """A search can drop those that it has already."""
        return results

    def is_over(self) -> bool:
        """A search for one answer says here that it has it."""
        return False

    @property
    def done(self) -> int:
        return self._counted[0]

    @property
    def results(self) -> list[Result]:
        return self._results[: self._counted[1]]

    @property
    def goal(self) -> int:
        """The setting that says when to end, or 0 if it has none."""
        return next((getattr(self, each.name) for each in settings_of(self) if each.is_goal), 0)

    def set_goal(self, goal: int) -> None:
        for each in settings_of(self):
            if each.is_goal:
                setattr(self, each.name, goal)

    def take_limits(self: SomeSearch, other: SomeSearch) -> None:
        """A saved search that is carried on ends where the new request says."""
        self.set_goal(other.goal)

    # Saving and resuming

    def store_result(self, result: Result) -> Any:
        """As plain values for JSON. A result that is such a value needs no more."""
        return result

    def read_result(self, record: Any) -> Result:
        """The reverse of `store_result`."""
        return cast(Result, record)

    def save(self, path: Path) -> None:
        records = [self.store_result(each) for each in self.results]
        settings = self._settings_as(stored)
        save_checkpoint(Checkpoint(self.name, settings, self.done, self.total, records), path)

    @classmethod
    def read(cls: type[SomeSearch], path: Path, catalogue: Catalogue) -> SomeSearch:
        """The search that a checkpoint holds, with the settings that it had."""
        saved = load_checkpoint(path)
        if saved.search != cls.name:  # no PatternFileError, since the file is not damaged
            raise TessellifeError(f"{path} is a checkpoint of {saved.search!r}, not {cls.name!r}")
        with checkpoints.reading(path):
            kinds = {each.name: each.kind for each in settings_of(cls)}
            search = cls(
                **{name: restored(kinds[name], value) for name, value in saved.settings.items()}
            )
            search.catalogue, search.total = catalogue, saved.total
            search.add(Batch(saved.done, [search.read_result(each) for each in saved.results]))
        return search

    def carry_on(self) -> str:
        """Get ready to go on from a file. Returns words if its work must be done again."""
        return ""

    def differences(self: SomeSearch, other: SomeSearch) -> list[str]:
        """What keeps one from carrying the other on, as in "seed 1, not 2", this one's first."""
        ours, theirs = self._settings_as(compared), other._settings_as(compared)
        return [
            _difference(each.name, getattr(self, each.name), getattr(other, each.name))
            for each in settings_of(self)
            if not each.is_goal and ours[each.name] != theirs[each.name]
        ]

    @classmethod
    def folder_in(cls, searches: Path) -> Path:
        """Where the window keeps this search's checkpoints."""
        return searches / cls.name

    def file_stem(self) -> str:
        """Differs for other settings, so that one search never overwrites another's work."""
        return self._digest(compared)

    def earlier_file_stem(self) -> str:
        """As release 0.1 made it, from the very text of any rule file."""
        return self._digest(stored)

    def _digest(self, form: Callable[[Any, Any], Any]) -> str:
        return hashlib.sha256(json.dumps(self._settings_as(form)).encode()).hexdigest()[:12]

    def _settings_as(self, form: Callable[[Any, Any], Any]) -> dict[str, Any]:
        return {each.name: form(each.kind, getattr(self, each.name)) for each in settings_of(self)}

    # Showing

    def row(self, number: int, result: Result) -> Any:
        """A `GalleryRow`, unless the search has a page of its own. Give this or `rows`."""
        raise NotImplementedError

    def rows(self) -> list[Any]:
        """One for each result. A search that groups its results overrides this."""
        known = len(self._rows)
        self._rows += [self.row(n, each) for n, each in enumerate(self.results[known:], known)]
        return self._rows

    def heading(self) -> str:
        found = counted(len(self.rows()), "find")
        return f"{found} from {counted(self.done, self.noun)}."

    def summary(self) -> Summary:
        total = self.done if self.is_over() else max(self.total, self.done)
        return Summary(replace(self), self.done, total, self.heading(), self.rows())

    @abstractmethod
    def record(self) -> Record | list[Record]:
        """What --json prints."""

    def json_text(self) -> str:
        return json.dumps(self.record(), indent=2) + "\n"

    def csv_text(self) -> str:
        """For a search that sets `has_csv`."""
        raise NotImplementedError

    def printout(self) -> Printout:
        rows = [(row.title, row.detail.replace("\n", "; ")) for row in self.rows()]
        return Printout(self.heading(), ("Find", "Detail"), rows)

    def caveat(self) -> str:
        """Words that follow the results, on stderr if those are JSON or CSV."""
        return ""

    def export(self, path: Path, progress: Progress) -> None:
        """Write the output that the user named, for a search that sets `output_help`."""
        return

    def unnamed_files(self, path: Path, progress: Progress) -> dict[Path, bytes]:
        """The contents of further files, in or beside that output, that the search names itself."""
        return {}

    def check_output(self, path: Path) -> None:
        """Raise `WouldLoseError` now if running on would replace more than the user expects."""
        return

    def answer_without_running(self, form: str, has_output: bool) -> Iterable[str] | None:
        """Text to print as "text", "json" or "csv", if the settings ask for no search at all."""
        return None


def _difference(name: str, ours: object, theirs: object) -> str:
    if isinstance(ours, Rule) and isinstance(theirs, Rule):
        return "; ".join(rule_differences(ours, theirs))
    if isinstance(ours, Pattern | Selection) or isinstance(theirs, Pattern | Selection):
        return f"another {name}"
    first, second = _spelled(ours), _spelled(theirs)
    return f"another {name}" if first == second else f"{name} {first}, not {second}"


def _spelled(value: object) -> str:
    if isinstance(value, list):
        return " ".join(value)
    if isinstance(value, Tiling):
        return value.name
    return "none" if value is None or value == "" else str(value)
