"""The base of the searches whose results are distinct still lifes, oscillators and spaceships."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ....core import Rule
from ....core.analysis.records import Record, object_record
from ....core.analysis.verdicts import Objects
from ....core.progress import Progress
from ....core.wording import behaviour_text, counted
from ....patterns.catalogue.user_library import UserLibrary
from ....patterns.searches.search_records import read_specimen, specimen_record
from ..rows import GalleryRow, PatternBytes, Printout
from ..search import Search

if TYPE_CHECKING:
    from ....core.analysis.objects.specimen import Specimen


@dataclass
class ObjectSearch(Search["Specimen"]):
    """A subclass adds its settings, `prepare` and `tasks`, and has a `rule`."""

    output_help = "A folder in which to save each object."

    def __post_init__(self) -> None:
        super().__post_init__()
        self.rule: Rule
        self._seen: set[str] = set()

    def worth_keeping(self, results: "list[Specimen]") -> "list[Specimen]":
        new = []
        for specimen in results:
            if specimen.identifier not in self._seen:
                self._seen.add(specimen.identifier)
                new.append(specimen)
        return new

    def store_result(self, result: "Specimen") -> Record:
        return specimen_record(result)

    def read_result(self, record: Any) -> "Specimen":
        return read_specimen(record, self.rule)

    def row(self, number: int, result: "Specimen") -> GalleryRow:
        name = self.catalogue.name_of(result)
        return GalleryRow(
            result.identifier,
            name or result.code,
            f"{behaviour_text(result.behaviour, result.period)}\n"
            f"{counted(result.smallest_population, 'cell')}",
            self.rule,
            PatternBytes.of(result.pattern, result.period),
            name=name or result.code,
            behaviour=result.behaviour,
            tip=f"Identifier {result.identifier}",
            badge="" if name else "new",
        )

    def rows(self) -> list[GalleryRow]:
        """The longest periods first, since they are the rarest."""
        return sorted(super().rows(), key=lambda row: -row.cells.period)

    def heading(self) -> str:
        return (
            f"{self.rule.tiling.title}, {self.rule}: {counted(self.done, self.noun)} gave "
            f"{counted(len(self.results), 'different object')}."
        )

    def _objects(self) -> tuple[Objects, ...]:
        from ....core.analysis.judging import listed  # loads numba

        return listed([(specimen, 1, ()) for specimen in self.results], self.catalogue)

    def record(self) -> list[Record]:
        return [object_record(each) for each in self._objects()]

    def printout(self) -> Printout:
        rows = [(each.identifier, each.class_name, each.name) for each in self._objects()]
        return Printout("", ("Identifier", "Class", "Name"), rows)

    def export(self, path: Path, progress: Progress) -> None:
        for specimen in self.results:
            UserLibrary(path).keep_if_new(specimen, self.catalogue.name_of(specimen))
