"""A verdict for someone who has not met the field's codes and measures."""

from typing import TYPE_CHECKING, NamedTuple

from ..wording import counted, listed
from .found_objects import Objects
from .verdicts import (
    Grows,
    Gun,
    Oscillator,
    Puffer,
    ReachesWall,
    Settles,
    Spaceship,
    StillLife,
    Travels,
    Unknown,
    Verdict,
)

if TYPE_CHECKING:
    from .objects.specimen import Specimen


class Description(NamedTuple):
    """A verdict in plain words, as the window shows it."""

    headline: str
    detail: str = ""
    code: str = ""
    """The code of the one object that the pattern is or becomes, if there is only one."""
    code_meaning: str = ""


def describe(verdict: Verdict, since: int = 0) -> Description:
    """Put a verdict in plain words. It may run an object, so keep it off the GUI thread.

    `since` is the generation of the pattern that was judged.
    """
    headline, detail = _words(verdict, since)
    headline = headline[:1].upper() + headline[1:]
    if parts := _parts(verdict.objects):  # there is little room, and the headline has the period
        detail = (
            parts if isinstance(verdict, StillLife | Oscillator) else f"{detail} {parts}".strip()
        )
    if isinstance(verdict, Gun | Puffer) or len({each.code for each in verdict.objects}) != 1:
        return Description(headline, detail)
    specimen = verdict.objects[0].specimen
    return Description(headline, detail, specimen.code, code_meaning(specimen))


def _words(verdict: Verdict, since: int) -> tuple[str, str]:
    """A verdict's headline, and a sentence of detail."""
    objects, generation = verdict.objects, f"generation {verdict.generation:,}"
    cells = counted(verdict.population, "cell")
    count = sum(each.count for each in objects)
    match verdict:
        case StillLife() | Oscillator() | Spaceship():
            if count == 1:
                name, words = _telling_name(objects[0]), objects[0].in_words
                headline = f"{name}: {words}" if name else words
            else:
                size = f" of {cells}" if isinstance(verdict, StillLife) else ""
                period = "" if size else f"period-{verdict.period:,} "
                headline = f"a {period}{verdict.behaviour}{size}"
                headline += f", made of {count:,} objects" if count else ""
            return headline, _repetition(verdict)
        case Gun():
            return f"a period-{verdict.period:,} gun", f"Each period it emits {_tally(objects)}."
        case Puffer():
            return (
                f"a period-{verdict.period:,} {'rake' if verdict.is_rake else 'puffer'}",
                f"{_motion(verdict)} Each period it leaves {_tally(objects)}.",
            )
        case Settles() if count == 1:
            name = _telling_name(objects[0])
            headline = f"Settles at {generation} into {objects[0].in_words}"
            return headline, f"The library calls it {name}." if name else ""
        case Settles() if verdict.generation == since:
            headline = f"{count:,} objects that never meet"
            return headline, f"They are {_tally(objects)}, with {cells} in all."
        case Settles():
            return (
                f"Settles at {generation} into {count:,} objects",
                f"It leaves {_tally(objects)}, with {cells} in all.",
            )
        case Travels():
            return (
                "Travels, with no exact period",
                f"It stays small, and is {verdict.distance:,.0f} tile edges away at {generation}.",
            )
        case Grows():
            watched = f"A copy was run to {generation}, when it had {cells}."
            return "Grows, as far as it was watched", watched
        case ReachesWall():
            advice = "Identify looks at live cells only, so select a part without walls."
            return "Not known", f"It {verdict.cause}. {advice}"
        case Unknown():
            return "Not known", f"It was not shown to settle by {generation}."
    return str(verdict), ""


def _parts(objects: tuple[Objects, ...]) -> str:
    """A sentence on the objects that are only parts that run alone, if there are any."""
    divisible = [each for each in objects if each.parts]
    if len(objects) == len(divisible) == 1:
        subject = "It" if objects[0].count == 1 else "Each object"
        return f"{subject} is parts that run alone: {objects[0].parts_text}."
    count = sum(each.count for each in divisible)
    verb = "is" if count == 1 else "are"
    return f"{counted(count, 'object')} {verb} parts that run alone." if count else ""


def _telling_name(objects: Objects) -> str:
    """An object's name, or nothing if that is its code or repeats the words, like "Still life"."""
    name = objects.name
    return "" if name == objects.code or f" {name.casefold()} " in objects.in_words else name


def _repetition(verdict: StillLife | Oscillator | Spaceship) -> str:
    """A sentence on how an object repeats."""
    if isinstance(verdict, Spaceship):
        return _motion(verdict)
    if isinstance(verdict, StillLife):
        return "It never changes."
    if verdict.sub_period:
        return f"It is {verdict.likeness}."
    return f"It repeats every {verdict.period:,} generations."


def _motion(verdict: Spaceship | Puffer) -> str:
    """A sentence that gives the heading and the speed."""
    if verdict.distance:
        return f"It moves at a speed of {verdict.speed_in_tiles}."
    return f"It moves {verdict.heading} at a speed of {verdict.speed_text}."


def _tally(objects: tuple[Objects, ...]) -> str:
    """Objects counted in words, such as "3 still lifes and 1 spaceship"."""
    parts = [
        counted(count, behaviour)
        for behaviour in ("still life", "oscillator", "spaceship")
        if (count := sum(each.count for each in objects if each.behaviour == behaviour))
    ]
    if len(objects) == 1:
        return f"{parts[0]} ({objects[0].name or objects[0].code})"
    return listed(parts)


def code_meaning(specimen: "Specimen") -> str:
    """Explain an object's code, with a line for each of its parts."""
    period = specimen.period
    tiling = f"the tiling ({specimen.pattern.tiling.title})"
    fewest = "the fewest cells alive at one time"
    meanings = {
        "still life": [tiling, "period 1, so it never changes", "its live cells"],
        "oscillator": [
            tiling,
            f"it repeats every {period:,} generations",
            "the cells that are ever alive",
            fewest,
        ],
        "spaceship": [
            tiling,
            f"it moves, and repeats every {counted(period, 'generation')}",
            fewest,
        ],
    }[specimen.behaviour]
    parts = specimen.code.rsplit("-", len(meanings) - 1)
    return "\n".join(f"{part}: {meaning}" for part, meaning in zip(parts, meanings, strict=True))
