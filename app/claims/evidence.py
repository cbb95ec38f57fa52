"""The objects that support a claim, and whether they came from soups or from the library."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ...core.analysis.objects.specimen import Specimen
from ...core.search.soups.census import Census


class Evidence(NamedTuple):
    """Distinct objects that bear on a claim. One that both sources have counts as from soups."""

    from_soups: list[Specimen]
    from_library: list[Specimen]

    @classmethod
    def of(cls, censuses: Iterable[Census], witnesses: Iterable[Specimen] = ()) -> "Evidence":
        """Gather the objects of some censuses, and the library's `witnesses` that they lack."""
        found = {find.identifier: find.specimen for each in censuses for find in each.objects}
        others = {each.identifier: each for each in witnesses if each.identifier not in found}
        return cls(list(found.values()), list(others.values()))

    @property
    def specimens(self) -> list[Specimen]:
        return self.from_soups + self.from_library

    def where(self, is_wanted: Callable[[Specimen], bool]) -> "Evidence":
        """Only the objects that pass a test."""
        return Evidence(*(list(filter(is_wanted, specimens)) for specimens in self))

    def __str__(self) -> str:
        origins = [
            f"{len(self.from_soups):,} from soups" if self.from_soups else "",
            f"{len(self.from_library):,} from the library, run afresh" if self.from_library else "",
        ]
        return " and ".join(filter(None, origins)) or "none"
