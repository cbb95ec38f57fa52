"""Showing the searches whose results are distinct still lifes, oscillators and spaceships."""

from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from ....core.analysis.found_objects import Objects
from ....core.analysis.records import Record, object_record
from ....core.progress import Progress
from ....core.search.objects import Breed, ObjectSearch, Placements
from ....core.wording import besides_parts, counted
from ....patterns.catalogue.user_library import UserLibrary
from ..presenter import Presenter, SearchGroup
from ..rows import GalleryRow, PatternBytes, Printout, object_row

if TYPE_CHECKING:
    from ....core.analysis.objects.specimen import Specimen

_CUT_SHORT = "Not every position was tried, since the object has too many or is too large."
Kind = TypeVar("Kind", bound=ObjectSearch)


class _ObjectsPresenter(Presenter[Kind]):
    output_help = "A folder in which to save each object."

    def row(self, number: int, result: "Specimen") -> GalleryRow:
        find = Objects.of(result, self.search.catalogue)
        return object_row(find, PatternBytes.of(result.pattern, result.period))

    def rows(self) -> list[GalleryRow]:
        """A row for each object, with the longest periods first, since they are the rarest."""
        return sorted(super().rows(), key=lambda row: -row.cells.period)

    def heading(self) -> str:
        search = self.search
        divisible = sum(bool(each.parts) for each in search.results)
        return (
            f"{search.rule.tiling.title}, {search.rule}: {counted(search.done, search.noun)} gave "
            f"{counted(len(search.results) - divisible, 'different object')}"
            f"{besides_parts(divisible)}."
        )

    def _objects(self) -> tuple[Objects, ...]:
        """The finds with their names and classes, as `identify` lists them."""
        from ....core.analysis.judging import listed  # loads numba

        finds = [(specimen, 1, ()) for specimen in self.search.results]
        return listed(finds, self.search.catalogue)

    def record(self) -> list[Record]:
        return [object_record(each) for each in self._objects()]

    def printout(self) -> Printout:
        rows = [(each.identifier, each.class_name, each.remark) for each in self._objects()]
        return Printout("", ("Identifier", "Class", "Name"), rows)

    def export(self, path: Path, progress: Progress) -> None:
        for specimen in self.search.results:
            UserLibrary(path).keep_if_new(specimen, self.search.name_of(specimen))


class BreedPresenter(_ObjectsPresenter[Breed]):
    kind, title = Breed, "Rare oscillators"
    group, main_settings = SearchGroup.EXPLORE, ("largest", "rounds")
    question = "Which rare oscillators are a few cells away from common objects?"
    purpose = "Find rare oscillators, by changing a few cells of the objects found so far."
    invitation = "Each round changes a few cells of what it has found, and keeps whatever is new."


class PlacementsPresenter(_ObjectsPresenter[Placements]):
    kind, title = Placements, "Other forms of an object"
    group, main_settings = SearchGroup.EXPLORE, ("tiling",)
    question = "What does the open object become elsewhere, or on another tiling?"
    purpose = "Run an object on every placement of its oscillator graph, on any tiling."
    invitation = (
        "First open one still life or oscillator, or select one. It is run in every position "
        "where its cells can touch each other in the same way."
    )

    def heading(self) -> str:
        return f"{super().heading()} {self.caveat()}".rstrip()

    def caveat(self) -> str:
        return _CUT_SHORT if self.search.is_cut_short else ""
