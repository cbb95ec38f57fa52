"""Objects and verdicts as plain values for JSON, from which they can be made again."""

from collections.abc import Callable
from dataclasses import fields
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np

from ...core import Pattern, Rule
from ...core.analysis import verdicts
from ...core.analysis.records import Record
from ...core.analysis.verdicts import Catalogue, Objects, Verdict
from ..errors import quoted

if TYPE_CHECKING:
    from ...core.analysis.objects.specimen import Specimen

_VERDICTS: dict[str, type[Verdict]] = {
    kind.behaviour: kind
    for kind in vars(verdicts).values()
    if isinstance(kind, type) and issubclass(kind, Verdict) and hasattr(kind, "behaviour")
}
_CONVERSIONS: dict[str, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    "shift": (list, tuple),
    "speed": (str, Fraction),
    "velocity": (np.ndarray.tolist, np.array),
}
"""To JSON and back, for the fields of a verdict that are not plain numbers or text."""


def example_record(specimen: "Specimen") -> Record:
    pattern = specimen.pattern
    return {
        "cells": pattern.cells.tolist(),
        "states": pattern.states.tolist(),
        "generation": int(pattern.generation),
        "shift": list(specimen.shift),
    }


def specimen_record(specimen: "Specimen") -> Record:
    return {
        "identifier": specimen.identifier,
        "period": specimen.period,
        "example": example_record(specimen),
    }


def read_specimen(entry: dict[str, Any], rule: Rule) -> "Specimen":
    """Runs the example, and raises ValueError unless it is the object that the entry names."""
    from ...core.analysis.objects.specimen import Specimen
    from ...core.analysis.trends import LONGEST_RECORDING

    example = entry["example"]
    generation = whole_number(example["generation"], "a generation")
    pattern = Pattern.from_cells(
        rule.tiling, rule, example["cells"], example["states"], generation=generation
    )
    period = whole_number(entry["period"], "a period", 1, LONGEST_RECORDING)
    i, j = (whole_number(step, "a shift", -(2**20), 2**20) for step in example["shift"])
    specimen = Specimen(pattern, period, (i, j))
    if not (pattern.population and specimen.recurs()) or specimen.identifier != entry["identifier"]:
        raise ValueError(f"the example of {quoted(str(entry['identifier']))} is not that object")
    return specimen


def stored_verdict(verdict: Verdict) -> Record:
    """All of it but the places of its objects, and their names, which the library decides."""
    record = {each.name: getattr(verdict, each.name) for each in fields(verdict)}
    for name in record.keys() & _CONVERSIONS:
        record[name] = _CONVERSIONS[name][0](record[name])
    record["objects"] = [
        specimen_record(each.specimen) | {"count": each.count, "class": each.class_name}
        for each in verdict.objects
    ]
    return {"behaviour": verdict.behaviour} | record


def read_verdict(
    record: dict[str, Any], rule: Rule, catalogue: Catalogue, known: "dict[str, Specimen]"
) -> Verdict:
    """`known` gathers the objects read so far by identifier, so that each is run only once."""

    def objects(entry: dict[str, Any]) -> Objects:
        if entry["identifier"] not in known:
            known[entry["identifier"]] = read_specimen(entry, rule)
        specimen = known[entry["identifier"]]
        return Objects(specimen, entry["count"], catalogue.name_of(specimen), entry["class"])

    facts: dict[str, Any] = record | {"objects": tuple(map(objects, record["objects"]))}
    for name in facts.keys() & _CONVERSIONS:
        facts[name] = _CONVERSIONS[name][1](facts[name])
    return _VERDICTS[facts.pop("behaviour")](**facts)


def whole_number(value: object, what: str, least: int = 0, most: int = 2**62) -> int:
    if type(value) is not int or not least <= value <= most:
        raise ValueError(f"{what} cannot be {quoted(str(value))}")
    return value
