"""Verdicts and objects as plain values for JSON. A key that does not apply holds None."""

from typing import TYPE_CHECKING

from .found_objects import Objects
from .verdicts import Oscillator, Puffer, Spaceship, Travels, Verdict

if TYPE_CHECKING:
    from .objects.specimen import Specimen

Record = dict[str, object]


def object_record(objects: Objects) -> Record:
    """An object's names, count and measures, as plain values for JSON."""
    specimen = objects.specimen
    stays = not (any(specimen.shift) or specimen.emits)
    return {
        "code": specimen.code,
        "behaviour": specimen.behaviour,
        "period": specimen.period,
        "count": objects.count,
        "identifier": specimen.identifier,
        "apgcode": specimen.apgcode,
        "name": objects.name or None,
        "class": objects.class_name or None,
        "population": specimen.smallest_population,
        # One record stands for ships on every heading, so it has a speed but no shift.
        "speed": specimen.speed_text,
        **_activity(specimen if stays else None),
        "heat": None if specimen.emits else specimen.heat,
        "parts": parts_record(objects),
    }


def parts_record(objects: Objects) -> list[Record] | None:
    """The parts of an object that run alone, or None if it has none."""
    return [
        {
            "code": each.code,
            "identifier": each.identifier,
            "name": each.name or None,
            "count": each.count,
        }
        for each in objects.parts
    ] or None


def verdict_record(verdict: Verdict, with_details: bool = False) -> Record:
    """A verdict and its objects, as plain values for JSON. Details take a run of each object."""
    mover = verdict if isinstance(verdict, Spaceship | Puffer) else None
    oscillator = verdict if isinstance(verdict, Oscillator) else None
    return {
        "behaviour": verdict.behaviour,
        "period": verdict.period,
        "summary": str(verdict),
        "generation": verdict.generation,
        "population": verdict.population,
        "shift": list(mover.shift) if mover and mover.heading else None,
        "speed": mover.speed_text if mover else None,
        "heading": (mover.heading or None) if mover else None,
        **_activity(oscillator),
        "sub_period": oscillator.sub_period if oscillator else None,
        "sub_period_symmetry": (oscillator.sub_period_symmetry or None) if oscillator else None,
        "distance": verdict.distance if isinstance(verdict, Travels | Spaceship) else None,
        "objects": [
            object_record(each) | (each.details._asdict() if with_details else {})
            for each in verdict.objects
        ],
    }


def _activity(source: "Specimen | Oscillator | None") -> Record:
    """The rotor, stator and heat for a record. With no source, each is None."""
    if source is None:
        return dict.fromkeys(("rotor", "stator", "heat"))
    return {"rotor": source.rotor, "stator": source.stator, "heat": source.heat}
