"""A spaceship run into a target in every distinct way, with the outcomes grouped."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ....core import Pattern, Rule, TessellifeError
from ....core.analysis.records import Record, object_record
from ....core.progress import Progress
from ....core.search.collisions import Collision, Kind, check_pair, collision_tasks, list_trials
from ....core.wording import counted
from ....patterns import load
from ....patterns.catalogue.entries import LibraryEntry, library
from ....patterns.formats.tlife.file import write_tlife
from ....patterns.searches.search_records import read_verdict, stored_verdict
from ..rows import GalleryRow, PatternBytes, Printout
from ..search import Batch, Search
from ..settings import Choices, restored, setting, stored

if TYPE_CHECKING:
    from ....core.analysis.objects.specimen import Specimen

_LIBRARY, _ITSELF = "library", "itself"


def _library_objects(rule: Rule) -> list[LibraryEntry]:
    wanted = rule.tiling.name, str(rule)
    return [each for each in library() if each.code and (each.tiling, each.rule) == wanted]


def _targets(rule: Rule) -> Choices:
    entries = {each.name: str(each.path) for each in _library_objects(rule)}
    return {"A copy of the spaceship": _ITSELF, "The whole library": _LIBRARY} | entries


@dataclass(kw_only=True)
class Collisions(Search[Collision]):
    name, title, noun = "collisions", "Collisions", "collision"
    purpose = "Run a spaceship into a target in every lane, phase and angle, and group the results."
    window_advice = "First open a spaceship, or select one. The settings choose its target."
    output_help = "A folder in which to save each collision, just before impact."

    ship: Pattern = setting(help="A spaceship's file.")
    target: str = setting(
        label="Target",
        help=f"A file with a still life, oscillator or spaceship; '{_ITSELF}'; or '{_LIBRARY}'.",
        choices=_targets,
        window_default=_ITSELF,
    )
    target_texts: list[str] | None = setting(None, in_command=False)
    """The targets themselves, so that a checkpoint outlives a change to their files."""

    def __post_init__(self) -> None:
        super().__post_init__()
        check_pair(self.ship, self.ship)
        self._objects_read: dict[str, Specimen] = {}
        if self.target_texts is None:
            self.target_texts = [stored(Pattern, each) for each in self._read_targets()]

    def _read_targets(self) -> list[Pattern]:
        if self.target == _ITSELF:
            return [self.ship]
        if self.target != _LIBRARY:
            check_pair(self.ship, target := load(self.target))
            return [target]
        if not (entries := _library_objects(self.ship.rule)):
            raise TessellifeError(f"the library has no object under {self.ship.rule}")
        return [load(each.path) for each in entries]

    def differences(self, other: "Collisions") -> list[str]:
        """Only the patterns count, and not the path by which the target was given."""
        ships = [stored(Pattern, each.ship) for each in (self, other)]
        is_same = {"ship": ships[0] == ships[1], "target": self.target_texts == other.target_texts}
        return [f"another {name}" for name, same in is_same.items() if not same]

    def prepare(self, report: Callable[[], object]) -> int:
        targets = [restored(Pattern, text) for text in self.target_texts or ()]
        self._trials = list_trials(self.ship, targets, report)
        return len(self._trials)

    def tasks(self) -> Iterator[Callable[[], Batch]]:
        tasks = collision_tasks(self._trials[self.done :], self.catalogue)
        return (partial(_batch, task) for task in tasks)

    def store_result(self, result: Collision) -> Record:
        return _cells_record(result.pattern) | {
            "target": result.target,
            "kind": result.kind,
            "fate": stored_verdict(result.fate),
        }

    def read_result(self, record: Any) -> Collision:
        rule = self.ship.rule
        pattern = Pattern.from_cells(rule.tiling, rule, record["cells"], record["states"])
        fate = read_verdict(record["fate"], rule, self.catalogue, self._objects_read)
        return Collision(pattern, str(record["target"]), Kind(record["kind"]), fate)

    def _groups(self) -> list[list[Collision]]:
        """Collisions with one target and one outcome. In each, the quickest comes first."""
        groups = defaultdict(list)
        for each in self.results:
            ash = [(objects.identifier, objects.count) for objects in each.fate.objects]
            groups[each.target, _outcome(each), *ash].append(each)
        kinds = list(Kind)
        return sorted(
            (sorted(group, key=lambda each: each.fate.generation) for group in groups.values()),
            key=lambda group: (kinds.index(group[0].kind), _ash_size(group[0]), -len(group)),
        )

    def rows(self) -> list[GalleryRow]:
        return [
            GalleryRow(
                (first.target, _outcome(first), *(each.identifier for each in first.fate.objects)),
                _title(first),
                f"{counted(1 + len(others), 'collision')}\nwith {first.target}",
                self.ship.rule,
                PatternBytes.of(first.pattern),
                name=f"Collision: {_plain_outcome(first)}",
                tip=f"{_title(first)}\n{first.fate}",
                badge="new" if any(not each.name for each in first.fate.objects) else "",
                others=tuple(PatternBytes.of(each.pattern) for each in others),
                settles_after=0 if first.kind is Kind.UNSETTLED else first.fate.generation,
            )
            for first, *others in self._groups()
        ]

    def heading(self) -> str:
        rule, misses = self.ship.rule, sum(each.kind is Kind.MISS for each in self.results)
        text = f"{rule.tiling.title}, {rule}: {counted(self.done - misses, 'collision')}"
        return f"{text}, besides {misses:,} where they pass unchanged." if misses else f"{text}."

    def record(self) -> list[Record]:
        return [
            {
                "outcome": _outcome(first),
                "count": 1 + len(others),
                "kind": first.kind,
                "target": first.target,
                "generation": first.fate.generation,
                "objects": [object_record(each) for each in first.fate.objects],
                "example": _cells_record(first.pattern),
            }
            for first, *others in self._groups()
        ]

    def printout(self) -> Printout:
        rows = [(f"{len(each):,}", each[0].target, _outcome(each[0])) for each in self._groups()]
        return Printout(self.heading(), ("Count", "Target", "Outcome"), rows)

    def unnamed_files(self, path: Path, progress: Progress) -> dict[Path, bytes]:
        files = {}
        for number, each in enumerate(self.results, 1):
            progress(number / self.done)
            pattern = each.pattern.changed(
                name=f"Collision: {_outcome(each)}",
                comments=f"A collision with {each.target}. {each.fate}.",
            )
            file = path / f"{each.kind.replace(' ', '-')}-{number}.tlife"
            files[file] = b"".join(write_tlife(pattern))
        return files


def _batch(task: Callable[[], list[Collision]]) -> Batch:
    collisions = task()
    return Batch(len(collisions), collisions)


def _cells_record(pattern: Pattern) -> Record:
    return {"cells": pattern.cells.tolist(), "states": pattern.states.tolist()}


def _ash_size(collision: Collision) -> int:
    """0 for a gun or a puffer, so that it comes before any ash."""
    fate = collision.fate
    return 0 if fate.behaviour in ("gun", "puffer") else sum(each.count for each in fate.objects)


def _outcome(collision: Collision) -> str:
    """The kind of outcome, or for something new, what it is."""
    fate = collision.fate
    if collision.kind is not Kind.NEW:
        has_more = collision.kind is Kind.TURNS and len(fate.objects) > 1
        return f"{collision.kind}, and a target is left" if has_more else str(collision.kind)
    names = [(each.count, each.name or each.code) for each in fate.objects]
    listing = ", ".join(name if count == 1 else f"{count} × {name}" for count, name in names)
    return f"a {fate.behaviour} of {listing}" if fate.behaviour in ("gun", "puffer") else listing


def _plain_outcome(collision: Collision) -> str:
    """For the window, which says "spaceship" everywhere."""
    outcome = _outcome(collision)
    if collision.kind is Kind.NEW:
        return f"leaves {outcome}"
    return outcome.replace("the ship", "the spaceship")


def _title(collision: Collision) -> str:
    outcome = _plain_outcome(collision)
    return outcome[0].upper() + outcome[1:]
