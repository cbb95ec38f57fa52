"""Objects and verdicts as typed records, which censuses and checkpoints share."""

import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields
from fractions import Fraction
from functools import reduce
from os import PathLike
from typing import TYPE_CHECKING, Annotated, Any, Self

import msgspec
import numpy as np
from msgspec import Meta, Struct

from ...core import Pattern, Rule
from ...core.analysis import verdicts
from ...core.analysis.found_objects import Catalogue, Objects
from ...core.analysis.records import Record
from ...core.analysis.recurrence import no_shift
from ...core.analysis.verdicts import Verdict
from ..errors import PatternFileError, in_file, quoted

if TYPE_CHECKING:
    from ...core.analysis.objects.specimen import Specimen

Count = Annotated[int, Meta(ge=0, le=2**62)]
Positive = Annotated[int, Meta(ge=1, le=2**62)]
Amount = Annotated[float, Meta(ge=0, le=1e100)]
Addresses = list[list[Annotated[int, Meta(ge=-(2**62), le=2**62)]]]
StateList = list[Annotated[int, Meta(ge=0, le=255)]]
_Step = Annotated[int, Meta(ge=-(2**20), le=2**20)]
_TWO_OR_THREE = Meta(min_length=2, max_length=3)
PlaneShift = tuple[_Step, _Step]
StoredShift = Annotated[tuple[_Step, ...], _TWO_OR_THREE]


@contextmanager
def reading(path: str | PathLike[str], noun: str) -> Iterator[None]:
    """Turn a record that proves wrong inside into an error that names the file."""
    with in_file(path):
        try:
            yield
        except (msgspec.ValidationError, ValueError) as error:
            cause = str(error)
            raise PatternFileError(
                f"the {noun} is damaged: {cause[:1].lower()}{cause[1:]}"
            ) from None


def check_shift(shift: Sequence[float], rule: Rule) -> None:
    """Raise ValueError unless a move has a number for each of the space's vectors."""
    if any(shift) and len(shift) != len(no_shift(rule.tiling)):
        raise ValueError(f"nothing can move by {list(shift)} on {rule.tiling.name}")


class StoredCells(Struct):
    """A small pattern's live cells, without its rule."""

    cells: Addresses
    states: StateList
    generation: Count

    @classmethod
    def of(cls, pattern: Pattern, *more: Any) -> Self:
        """`more` fills the fields that a subclass adds."""
        return cls(pattern.cells.tolist(), pattern.states.tolist(), int(pattern.generation), *more)

    def pattern(self, rule: Rule) -> Pattern:
        return Pattern.from_cells(
            rule.tiling, rule, self.cells, self.states, generation=self.generation
        )


class _Example(StoredCells):
    """One phase of an object, and how far the object moves in a period."""

    shift: StoredShift


class StoredSpecimen(Struct):
    """One object, as one of its phases."""

    identifier: str
    period: Positive
    example: _Example

    @classmethod
    def of(cls, specimen: "Specimen", *more: Any) -> Self:
        """`more` fills the fields that a subclass adds."""
        example = _Example.of(specimen.pattern, specimen.shift)
        return cls(specimen.identifier, specimen.period, example, *more)

    def specimen(self, rule: Rule, emits: bool = False) -> "Specimen":
        """Run the example, and raise ValueError unless it is the object that this names."""
        from ...core.analysis.objects.emitter_specimen import LONGEST_EMITTER, EmitterSpecimen
        from ...core.analysis.objects.specimen import Specimen
        from ...core.analysis.trends import LONGEST_RECORDING

        if self.period > (LONGEST_EMITTER if emits else LONGEST_RECORDING):
            raise ValueError(f"a period cannot be {self.period}")
        check_shift(self.example.shift, rule)
        pattern = self.example.pattern(rule)
        found = (EmitterSpecimen if emits else Specimen)(pattern, self.period, self.example.shift)
        if not (pattern.population and found.recurs()) or found.identifier != self.identifier:
            raise ValueError(f"the example of {quoted(self.identifier)} is not that object")
        return found


def plain(record: object) -> Any:
    """A record as the lists, dictionaries and numbers of JSON."""
    return msgspec.to_builtins(record, enc_hook=np.generic.item)


def example_record(specimen: "Specimen") -> Any:
    """One phase of an object, and its shift, as plain values."""
    return plain(StoredSpecimen.of(specimen).example)


class _StoredObjects(StoredSpecimen, rename={"class_name": "class"}):
    """An object that a verdict lists, with its count and its class."""

    count: Positive
    class_name: str


_Speed = Annotated[float, Meta(ge=-1e100, le=1e100)]
_CONVERSIONS: dict[str, tuple[Any, Callable[[Any], Any], Callable[[Any], Any]]] = {
    "generation": (Count, int, int),
    "shift": (StoredShift, list, tuple),
    "speed": (Annotated[str, Meta(pattern="^[0-9]+(/[1-9][0-9]*)?$")], str, Fraction),
    "velocity": (Annotated[list[_Speed], _TWO_OR_THREE], np.ndarray.tolist, np.array),
}
"""For some fields of a verdict: the stored type, and the ways to it and back."""
_VERDICTS: dict[str, type[Verdict]] = {
    kind.behaviour: kind
    for kind in vars(verdicts).values()
    if isinstance(kind, type) and issubclass(kind, Verdict) and "behaviour" in vars(kind)
}


def _record_type(behaviour: str) -> Any:
    """The record of one kind of verdict, which has that verdict's own fields."""
    types: dict[str, Any] = {
        each.name: _CONVERSIONS[each.name][0] if each.name in _CONVERSIONS else each.type
        for each in fields(_VERDICTS[behaviour])
        if each.name != "core"
    }
    fewest = int(behaviour == "spaceship")  # what stays put may be too large to split into objects
    types["objects"] = Annotated[list[_StoredObjects], Meta(min_length=fewest)]
    if behaviour in ("oscillator", "spaceship", "gun", "puffer"):
        types["period"] = Positive
    return msgspec.defstruct(behaviour, types.items(), tag_field="behaviour", tag=behaviour)


_StoredVerdict: Any = reduce(operator.or_, map(_record_type, _VERDICTS))


def stored_verdict(verdict: Verdict) -> Record:
    """A verdict as plain values, without its objects' places, or the names that a library gives."""
    record = {each.name: getattr(verdict, each.name) for each in fields(verdict)}
    record.pop("core", None)
    for name in record.keys() & _CONVERSIONS:
        record[name] = _CONVERSIONS[name][1](record[name])
    record["objects"] = [
        plain(_StoredObjects.of(each.specimen, each.count, each.class_name))
        for each in verdict.objects
    ]
    return {"behaviour": verdict.behaviour} | record


def read_verdict(
    record: object, rule: Rule, catalogue: Catalogue | None, known: "dict[str, Specimen]"
) -> Verdict:
    """Make a verdict again from the plain values that `stored_verdict` gave.

    `known` gathers the objects read so far by identifier, so that each is run only once.
    """

    def objects(entry: _StoredObjects) -> Objects:
        if entry.identifier not in known:
            known[entry.identifier] = entry.specimen(rule)
        specimen = known[entry.identifier]
        return Objects.of(specimen, catalogue, entry.count, class_name=entry.class_name)

    stored = msgspec.convert(record, _StoredVerdict)
    facts = msgspec.structs.asdict(stored)
    for name in facts.keys() & {"shift", "velocity"}:
        check_shift(facts[name], rule)
    facts["objects"] = tuple(map(objects, stored.objects))
    for name in facts.keys() & _CONVERSIONS:
        facts[name] = _CONVERSIONS[name][2](facts[name])
    return _VERDICTS[stored.__struct_config__.tag](**facts)
