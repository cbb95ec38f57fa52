"""Grouping objects into Owens and Stepney's classes: one class holds many shapes."""

from .specimen import Specimen


class Classes:
    """The classes met so far. They are numbered as they are met, so names hold in one result."""

    def __init__(self) -> None:
        self._first_members: dict[str, tuple[Specimen, ...]] = {}

    def name_of(self, specimen: Specimen) -> str:
        """The name of an object's class: its code, and a number among classes with that code."""
        known = self._first_members.get(specimen.code, ())
        alike = (n for n, other in enumerate(known) if specimen.is_isomorphic(other))
        number = next(alike, len(known))
        if number == len(known):
            self._first_members[specimen.code] = (*known, specimen)
        return f"{specimen.code}#{number + 1}"

    def copy(self) -> "Classes":
        twin = Classes()
        twin._first_members = dict(self._first_members)
        return twin
