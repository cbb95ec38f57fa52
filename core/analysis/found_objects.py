"""The objects of one kind that a verdict or a census found, and what they are called."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol, Self, runtime_checkable

import numpy as np

from ...tilings.arrays import Addresses, Cells
from ...tilings.space import Unpickled
from ..errors import check_type
from .objects.details import Details, details_of, spell_details

if TYPE_CHECKING:
    from .objects.specimen import Specimen


@runtime_checkable
class Catalogue(Protocol):
    """Anything that knows the names of objects, such as the library."""

    def name_of(self, specimen: "Specimen") -> str:
        """The name of a known object, or an empty string."""


def check_catalogue(catalogue: object) -> None:
    """Raise unless this is a `Catalogue` or None."""
    if catalogue is not None:
        check_type("catalogue", catalogue, Catalogue, "a LibraryCatalogue or None")


@dataclass(frozen=True, eq=False)
class Objects:
    """All the occurrences of one object."""

    specimen: "Specimen"
    count: int
    name: str = ""
    class_name: str = ""
    """The name of its class, which isomorphic objects in one result share."""
    occurrences: Sequence[Cells] = ()
    """The cells of each occurrence: all that it uses, or a spaceship's at the time of settling."""
    parts: tuple["Objects", ...] = ()
    """If it is only smaller objects that run alone, each of those, counted in one occurrence."""

    @classmethod
    def of(
        cls, specimen: "Specimen", catalogue: Catalogue | None, count: int = 1, **fields: Any
    ) -> Self:
        """An object with its name and its parts. `fields` gives any others."""
        counts = Counter(part.identifier for part in specimen.parts)
        examples = {part.identifier: part for part in specimen.parts}
        parts = tuple(Objects.of(examples[each], catalogue, n) for each, n in counts.items())
        name = catalogue.name_of(specimen) if catalogue else ""
        return cls(specimen, count, name, parts=parts, **fields)

    def __copy__(self) -> Self:
        return self  # it is frozen, and the state below serves only a pickle

    def __getstate__(self) -> dict[str, object]:
        """Pickle the occurrences so that another process knows their cells."""
        state = {name: value for name, value in vars(self).items() if name != "places"}
        if self.occurrences:
            cells = self.specimen.pattern.tiling.portable(np.concatenate(self.occurrences))
            ends = np.cumsum([*map(len, self.occurrences)])[:-1]
            state["occurrences"] = Unpickled(np.split, cells, ends)
        return state

    @cached_property
    def places(self) -> tuple[Addresses, ...]:
        """The addresses of its `occurrences`."""
        return tuple(map(self.specimen.pattern.tiling.addresses, self.occurrences))

    @property
    def code(self) -> str:
        return self.specimen.code

    @property
    def identifier(self) -> str:
        return self.specimen.identifier

    @property
    def behaviour(self) -> str:
        return self.specimen.behaviour

    @property
    def period(self) -> int:
        return self.specimen.period

    @cached_property
    def details(self) -> Details:
        return details_of(self.specimen)

    def details_in_words(self) -> dict[str, str]:
        """All that is known of it as text, by label, as the window and `identify` show it."""
        parts = " + ".join(
            f"{each.count:,} × {each.identifier}" + (f" ({each.name})" if each.name else "")
            for each in self.parts
        )
        words = {"Name": self.name, **spell_details(self.specimen, self.details)}
        words["Parts that run alone"] = parts
        return {label: text for label, text in words.items() if text}

    @property
    def is_new(self) -> bool:
        """Whether the catalogue lacks it, and it is more than parts that run alone."""
        return not (self.name or self.parts)

    @property
    def parts_text(self) -> str:
        """Its parts as in "2 × Block + Boat", or nothing if it has none."""
        labels = labels_of(self.parts)
        return " + ".join(
            (f"{each.count:,} × " if each.count > 1 else "") + labels[each.identifier]
            for each in self.parts
        )

    def with_parts(self, label: str) -> str:
        """A label for it, followed by any parts, as in "l-p1-8 (2 × Block, which run alone)"."""
        remark = self.parts_text and f"{self.parts_text}, which run alone"
        return f"{label} ({remark})" if label and remark else label or remark

    @property
    def remark(self) -> str:
        """Its name and its parts, for a table. It is empty if the object is new."""
        return self.with_parts(self.name)

    @property
    def title(self) -> str:
        """Its name, if it has one, and its code."""
        return f"{self.name}, {self.code}" if self.name else self.code

    @property
    def in_words(self) -> str:
        """The object in words, such as "a period-4 oscillator of 6 to 8 cells"."""
        period = "" if self.behaviour == "still life" else f"period-{self.period:,} "
        return f"a {period}{self.behaviour} of {self.specimen.population_text}"


class _Named(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def code(self) -> str: ...
    @property
    def identifier(self) -> str: ...


def labels_of(objects: Iterable[_Named]) -> dict[str, str]:
    """What to call each object of a list, by its identifier.

    That is its name, or else its code, or else, if another has the same code, its identifier.
    """
    distinct = {each.identifier: each for each in objects}
    codes = Counter(each.code for each in distinct.values() if not each.name)
    return {
        identifier: each.name or (each.code if codes[each.code] == 1 else identifier)
        for identifier, each in distinct.items()
    }
