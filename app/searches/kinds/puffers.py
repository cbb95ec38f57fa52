"""Puffers, rakes and spaceships, from fronts that recur."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from ....core import Pattern, Rule
from ....core.analysis.records import Record
from ....core.progress import Progress
from ....core.search.puffers.movers import KINDS, Mover
from ....core.search.puffers.rounds import (
    LONGEST_PERIOD,
    LONGEST_SHIFT,
    ROUNDS,
    Limits,
    PufferFinds,
    unseen,
)
from ....core.wording import behaviour_text, counted
from ....patterns.catalogue.user_library import UserLibrary
from ....patterns.formats.tlife.file import write_tlife
from ....patterns.searches.search_records import read_specimen, specimen_record
from ....patterns.storage.atomic import write_atomically
from ..rows import GalleryRow, PatternBytes, Printout
from ..search import Batch, Search, batch_of
from ..settings import seed_setting, setting


@dataclass(kw_only=True)
class Puffers(Search[Mover]):
    name, title, noun = "puffers", "Puffers", "round"
    purpose = "Find spaceships of a given speed, and puffers: spaceships that leave a trail."
    window_advice = (
        "A rake is a puffer whose trail is more spaceships.\n\n"
        "Set the speed under Settings: the leading end moves by Shift once in each Period."
    )
    output_help = "A folder in which to save each find."
    has_long_tasks = True

    rule: Rule
    period: int = setting(
        2,
        "Period",
        "Generations until the leading end repeats. The trail may take a multiple.",
        span=(1, LONGEST_PERIOD),
    )
    shift: tuple[int, int] = setting(
        (1, 0),
        "Shift",
        "How far it moves in a period, in repeat units along the tiling's two vectors.",
        span=(-LONGEST_SHIFT, LONGEST_SHIFT),
    )
    rounds: int = setting(
        0,
        "Rounds",
        f"Each tries many leading ends of one size. By default {ROUNDS}, unless a time is given.",
        span=(1, 10**6),
        window_default=ROUNDS,
        is_goal=True,
    )
    seconds: float = setting(0.0, help="Go on for so long, and then to the end of a round.")
    seed: int = seed_setting()

    def __post_init__(self) -> None:
        super().__post_init__()
        self._finds = PufferFinds(self.rule, self.period, self.shift, self.seed)
        self._limits, self._first_round = Limits(self.rounds, self.seconds), 0
        self._keys: set[str] = set()

    def prepare(self, report: Callable[[], object]) -> int:
        self._limits, self._first_round = Limits(self.rounds, self.seconds), self.done
        return max(self.done, self._limits.expected_total(self.done, self.done))

    def tasks(self) -> Iterator[Callable[[], Batch]]:
        for number in self._limits.numbers_from(self.done):
            yield partial(batch_of, 1, self._finds.task(number))

    def add(self, batch: Batch) -> None:
        super().add(batch)
        if self.seconds:
            self.total = self._limits.expected_total(self._first_round, self.done)

    def is_over(self) -> bool:
        return self.done > self._first_round and self._limits.is_time_up()

    def worth_keeping(self, results: list[Mover]) -> list[Mover]:
        return unseen(results, self._keys)

    # Saving and resuming

    def differences(self, other: "Puffers") -> list[str]:
        return super().differences(replace(other, seconds=self.seconds))

    def take_limits(self, other: "Puffers") -> None:
        self.rounds, self.seconds = other.rounds, other.seconds

    def store_result(self, result: Mover) -> Record:
        pattern = result.pattern
        return result._asdict() | {
            "pattern": [pattern.cells.tolist(), pattern.states.tolist(), int(pattern.generation)],
            "objects": [[specimen_record(each), count] for each, count in result.objects],
        }

    def read_result(self, record: Any) -> Mover:
        rule, (cells, states, generation) = self.rule, record["pattern"]
        return Mover(**record)._replace(
            pattern=Pattern.from_cells(rule.tiling, rule, cells, states, generation=generation),
            shift=tuple(record["shift"]),
            objects=tuple((read_specimen(each, rule), count) for each, count in record["objects"]),
        )

    # Showing

    def _ranked(self) -> list[Mover]:
        return sorted(self.results, key=lambda mover: mover.rank)

    def _name(self, mover: Mover) -> str:
        if mover.kind != "spaceship":
            return f"Period-{mover.period} {mover.kind}"
        ship = mover.objects[0][0]
        return self.catalogue.name_of(ship) or ship.code

    def _output(self, mover: Mover) -> str:
        return ", ".join(
            f"{count} × {self.catalogue.name_of(each) or each.code}" for each, count in mover.output
        )

    def row(self, number: int, result: Mover) -> GalleryRow:
        name, output = self._name(result), self._output(result)
        added = sum(count for _, count in result.output)
        what = (
            f"Leaves {added:,} each period" if added else behaviour_text("spaceship", result.period)
        )
        return GalleryRow(
            result.key,
            name,
            f"{what}\n{counted(result.pattern.population, 'cell')}",
            self.rule,
            PatternBytes.of(result.pattern, 1 if added else result.period),
            name=name,
            behaviour="puffer" if added else "spaceship",
            tip=f"Each period it adds {output}" if added else "",
        )

    def rows(self) -> list[GalleryRow]:
        rows = {row.key: row for row in super().rows()}
        return [rows[mover.key] for mover in self._ranked()]

    def heading(self) -> str:
        counts = Counter(mover.kind for mover in self.results)
        rakes, puffers, ships = (counted(counts[kind], kind) for kind in KINDS)
        return (
            f"{self.rule.tiling.title}, {self.rule}: {counted(self.done, self.noun)} gave "
            f"{puffers}, {rakes} and {ships}."
        )

    def record(self) -> list[Record]:
        return [
            {
                "behaviour": "spaceship" if mover.kind == "spaceship" else "puffer",
                "kind": mover.kind,
                "name": self._name(mover),
                "period": mover.period,
                "shift": list(mover.shift),
                "population": mover.pattern.population,
                "output": [
                    {"code": each.code, "identifier": each.identifier, "count": count}
                    for each, count in mover.output
                ],
                "round": mover.round,
                "cells": mover.pattern.cells.tolist(),
                "states": mover.pattern.states.tolist(),
                "generation": mover.pattern.generation,
            }
            for mover in self._ranked()
        ]

    def printout(self) -> Printout:
        rows = [
            (
                mover.kind,
                *map(str, (mover.period, mover.pattern.population, mover.round)),
                self._output(mover) or self._name(mover),
            )
            for mover in self._ranked()
        ]
        return Printout(
            self.heading(), ("Kind", "Period", "Cells", "Round", "Output or name"), rows
        )

    def caveat(self) -> str:
        if any(mover.kind != "spaceship" for mover in self.results):
            return ""
        return "No puffer turned up, which does not show that there is none. Try more --rounds."

    def export(self, path: Path, progress: Progress) -> None:
        movers, (i, j) = self.results, self.shift
        for done, mover in enumerate(movers):
            progress(done / len(movers))
            origin = (
                f"Found by search puffers --period {self.period} --shift {i} {j} "
                f"--seed {self.seed} --rounds {mover.round + 1}"
            )
            if mover.kind == "spaceship":
                UserLibrary(path).keep_if_new(mover.objects[0][0], self._name(mover), origin)
                continue
            comments = f"Each period it adds {self._output(mover)}.\n{origin}"
            fields = {
                "behaviour": "puffer",
                "period": str(mover.period),
                "shift": " ".join(map(str, mover.shift)),
            }
            pattern = mover.pattern.changed(name=self._name(mover), comments=comments)
            digest = hashlib.sha256(f"{self.rule} {mover.key}".encode()).hexdigest()[:12]
            file = path / f"{mover.kind}-p{mover.period}-{digest}.tlife"
            if not file.exists():  # or it holds the same find, perhaps with the user's notes
                write_atomically(file, write_tlife(pattern, fields))
