"""Showing the search for puffers, rakes and spaceships of a given speed."""

import hashlib
from collections import Counter
from pathlib import Path

from ....core.analysis.found_objects import Objects, labels_of
from ....core.analysis.records import Record, parts_record
from ....core.progress import Progress
from ....core.search.puffers.movers import KINDS, Mover
from ....core.search.puffers.rounds import Puffers
from ....core.wording import besides_parts, counted
from ....patterns.catalogue.user_library import UserLibrary
from ....patterns.formats.tlife.file import write_tlife
from ....patterns.searches.search_records import StoredCells, plain
from ....patterns.storage.atomic import write_atomically
from ..presenter import Presenter, SearchGroup
from ..rows import GalleryRow, PatternBytes, Printout, object_row


class PuffersPresenter(Presenter[Puffers]):
    kind, title = Puffers, "Spaceships and puffers"
    group, main_settings = SearchGroup.FIND, ("period", "shift")
    question = "What flies at this speed, with or without a trail?"
    purpose = "Find spaceships of a given speed, and puffers: spaceships that leave a trail."
    invitation = (
        "The speed is a shift in each period, counted in the tiling's repeats: on squares, "
        "1, 0 is one cell to the right.\n\n"
        "A puffer is a spaceship that leaves a trail, and a rake one that leaves more spaceships."
    )
    output_help = "A folder in which to save each find."

    def _ranked(self) -> list[Mover]:
        """The finds, with the rarest kinds first."""
        return sorted(self.search.results, key=lambda mover: mover.rank)

    def _name(self, mover: Mover) -> str:
        """What to call a find: a spaceship's name or code, or else its period and kind."""
        if mover.kind != "spaceship":
            return f"Period-{mover.period} {mover.kind}"
        ship = mover.objects[0][0]
        return self.search.name_of(ship) or ship.code

    def _output(self, mover: Mover) -> str:
        """What a puffer leaves in each period, as in "2 × Block"."""
        output = [Objects.of(each, self.search.catalogue, count) for each, count in mover.output]
        labels = labels_of(output)
        return ", ".join(
            f"{each.count} × {each.with_parts(labels[each.identifier])}" for each in output
        )

    def _ship(self, mover: Mover) -> Objects | None:
        """The object that a find is, unless it leaves a trail."""
        return None if mover.output else Objects.of(mover.objects[0][0], self.search.catalogue)

    def row(self, number: int, result: Mover) -> GalleryRow:
        if ship := self._ship(result):
            cells = PatternBytes.of(result.pattern, result.period)
            return object_row(ship, cells)._replace(key=result.key)
        name, output = self._name(result), self._output(result)
        added = sum(count for _, count in result.output)
        return GalleryRow(
            result.key,
            name,
            f"Leaves {added:,} each period\n{counted(result.pattern.population, 'cell')}",
            self.search.rule,
            PatternBytes.of(result.pattern),
            name=name,
            behaviour="puffer",
            tip=f"Each period it adds {output}",
            full_title=f"{name} of {output}",
        )

    def rows(self) -> list[GalleryRow]:
        rows = {row.key: row for row in super().rows()}
        return [rows[mover.key] for mover in self._ranked()]

    def heading(self) -> str:
        search = self.search
        counts = Counter(mover.kind for mover in search.results)
        divisible = sum(
            not each.output and bool(each.objects[0][0].parts) for each in search.results
        )
        counts["spaceship"] -= divisible
        rakes, puffers, ships = (counted(counts[kind], kind) for kind in KINDS)
        return (
            f"{search.rule.tiling.title}, {search.rule}: {counted(search.done, search.noun)} gave "
            f"{puffers}, {rakes} and {ships}{besides_parts(divisible)}."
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
                "parts": parts_record(ship) if (ship := self._ship(mover)) else None,
                **plain(StoredCells.of(mover.pattern)),
            }
            for mover in self._ranked()
        ]

    def printout(self) -> Printout:
        ships = {mover.key: ship for mover in self.search.results if (ship := self._ship(mover))}
        labels = labels_of(ships.values())
        names = {key: ship.with_parts(labels[ship.identifier]) for key, ship in ships.items()}
        rows = [
            (
                mover.kind,
                *map(str, (mover.period, mover.pattern.population, mover.round)),
                self._output(mover) or names[mover.key],
            )
            for mover in self._ranked()
        ]
        return Printout(
            self.heading(), ("Kind", "Period", "Cells", "Round", "Output or name"), rows
        )

    def caveat(self) -> str:
        if any(mover.kind != "spaceship" for mover in self.search.results):
            return ""
        return "No puffer turned up, which does not show that there is none. Try more --rounds."

    def export(self, path: Path, progress: Progress) -> None:
        movers, (i, j) = self.search.results, self.search.shift
        for done, mover in enumerate(movers):
            progress(done / len(movers))
            origin = (
                f"Found by search puffers --period {self.search.period} --shift {i} {j} "
                f"--seed {self.search.seed} --rounds {mover.round + 1}"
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
            digest = hashlib.sha256(f"{self.search.rule} {mover.key}".encode()).hexdigest()[:12]
            file = path / f"{mover.kind}-p{mover.period}-{digest}.tlife"
            if not file.exists():  # or it holds the same find, perhaps with the user's notes
                write_atomically(file, write_tlife(pattern, fields))
