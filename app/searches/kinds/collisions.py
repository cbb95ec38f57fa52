"""Showing the search of collisions, with its results grouped by outcome."""

from collections import defaultdict
from pathlib import Path

from ....core.analysis.found_objects import labels_of
from ....core.analysis.records import Record, object_record
from ....core.progress import Progress
from ....core.search.collisions import Collision, Collisions, Kind
from ....core.wording import counted
from ....patterns.formats.tlife.file import write_tlife
from ....patterns.searches.requests import CollisionsRequest
from ..presenter import Presenter, SearchGroup
from ..rows import GalleryRow, PatternBytes, Printout


class CollisionsPresenter(Presenter[Collisions]):
    kind, title = Collisions, "Collisions"
    group, main_settings = SearchGroup.COLLIDE, ("target",)
    question = "What can happen when the open spaceship hits this target?"
    request = CollisionsRequest
    purpose = "Run a spaceship into a target in every lane, phase and angle, and group the results."
    invitation = "First open a spaceship, or select one. Every path, timing and angle is tried."
    output_help = "A folder in which to save each collision, just before impact."

    def _labels(self) -> dict[str, str]:
        """What to call each object that any collision leaves, by its identifier."""
        return labels_of(one for each in self.search.results for one in each.fate.objects)

    def _groups(self) -> list[list[Collision]]:
        """The collisions, grouped by target and outcome. In each group, the quickest is first."""
        groups, labels = defaultdict(list), self._labels()
        for each in self.search.results:
            ash = [(objects.identifier, objects.count) for objects in each.fate.objects]
            groups[each.target, _outcome(each, labels), *ash].append(each)
        kinds = list(Kind)
        return sorted(
            (sorted(group, key=lambda each: each.fate.generation) for group in groups.values()),
            key=lambda group: (kinds.index(group[0].kind), _ash_size(group[0]), -len(group)),
        )

    def rows(self) -> list[GalleryRow]:
        labels = self._labels()
        return [
            GalleryRow(
                (
                    first.target,
                    _outcome(first, labels),
                    *(each.identifier for each in first.fate.objects),
                ),
                _title(first, labels),
                f"{counted(1 + len(others), 'collision')}\nwith {first.target}",
                self.search.ship.rule,
                PatternBytes.of(first.pattern),
                name=f"Collision: {_plain_outcome(first, labels)}",
                tip=f"{_title(first, labels)}\n{first.fate}",
                badge="new" if any(each.is_new for each in first.fate.objects) else "",
                others=tuple(PatternBytes.of(each.pattern) for each in others),
                settles_after=0 if first.kind is Kind.UNSETTLED else first.fate.generation,
            )
            for first, *others in self._groups()
        ]

    def heading(self) -> str:
        rule, misses = (
            self.search.ship.rule,
            sum(each.kind is Kind.MISS for each in self.search.results),
        )
        text = f"{rule.tiling.title}, {rule}: {counted(self.search.done - misses, 'collision')}"
        return f"{text}, besides {misses:,} where they pass unchanged." if misses else f"{text}."

    def record(self) -> list[Record]:
        labels = self._labels()
        return [
            {
                "outcome": _outcome(first, labels),
                "count": 1 + len(others),
                "kind": first.kind,
                "target": first.target,
                "generation": first.fate.generation,
                "objects": [object_record(each) for each in first.fate.objects],
                "example": {
                    "cells": first.pattern.cells.tolist(),
                    "states": first.pattern.states.tolist(),
                },
            }
            for first, *others in self._groups()
        ]

    def printout(self) -> Printout:
        labels = self._labels()
        rows = [
            (f"{len(each):,}", each[0].target, _outcome(each[0], labels)) for each in self._groups()
        ]
        return Printout(self.heading(), ("Count", "Target", "Outcome"), rows)

    def unnamed_files(self, path: Path, progress: Progress) -> dict[Path, bytes]:
        files, labels = {}, self._labels()
        for number, each in enumerate(self.search.results, 1):
            progress(number / self.search.done)
            pattern = each.pattern.changed(
                name=f"Collision: {_outcome(each, labels)}",
                comments=f"A collision with {each.target}. {each.fate}.",
            )
            file = path / f"{each.kind.replace(' ', '-')}-{number}.tlife"
            files[file] = b"".join(write_tlife(pattern))
        return files


def _ash_size(collision: Collision) -> int:
    """How many objects a collision leaves, or 0 for a gun or a puffer, which so sorts first."""
    fate = collision.fate
    return 0 if fate.behaviour in ("gun", "puffer") else sum(each.count for each in fate.objects)


def _outcome(collision: Collision, labels: dict[str, str]) -> str:
    """A collision's outcome in words: its kind, or for something new, what it leaves."""
    fate = collision.fate
    if collision.kind is not Kind.NEW:
        has_more = collision.kind is Kind.TURNS and len(fate.objects) > 1
        return f"{collision.kind}, and a target is left" if has_more else str(collision.kind)
    names = [(each.count, each.with_parts(labels[each.identifier])) for each in fate.objects]
    listing = ", ".join(name if count == 1 else f"{count} × {name}" for count, name in names)
    return f"a {fate.behaviour} of {listing}" if fate.behaviour in ("gun", "puffer") else listing


def _plain_outcome(collision: Collision, labels: dict[str, str]) -> str:
    """A collision's outcome in the window's words, which say "spaceship" for "ship"."""
    outcome = _outcome(collision, labels)
    if collision.kind is Kind.NEW:
        return f"leaves {outcome}"
    return outcome.replace("the ship", "the spaceship")


def _title(collision: Collision, labels: dict[str, str]) -> str:
    """A collision's outcome as the title of a card."""
    outcome = _plain_outcome(collision, labels)
    return outcome[0].upper() + outcome[1:]
