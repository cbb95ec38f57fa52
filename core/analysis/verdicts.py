"""What a pattern turned out to be. Each verdict can say so in plain words."""

from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from ...tilings.arrays import Points
from ...tilings.needs import hyperbolic_of
from ...tilings.translations import Shift
from ..pattern import Pattern
from ..wording import counted
from .found_objects import Objects, labels_of
from .objects.speed import slope_of, spell_heading, spell_steps

EMITTERS = ("gun", "puffer")
"""The behaviours of what gives out objects for ever, in the order in which a census lists them."""


def precedence(behaviour: str) -> int:
    """A key that sorts guns first, then puffers, then every other object."""
    return EMITTERS.index(behaviour) if behaviour in EMITTERS else len(EMITTERS)


@dataclass(frozen=True, eq=False, kw_only=True)
class Verdict:
    """What a pattern turned out to be. Each subclass is one behaviour."""

    behaviour: ClassVar[str]
    generation: int
    """The generation from which it holds; or, if nothing was proved, the last one watched."""
    population: int
    """The population at that generation."""
    period: int | None = None
    objects: tuple[Objects, ...] = ()
    """Its objects, commonest first. For a gun or a puffer, what it adds in one period."""

    def __str__(self) -> str:
        raise NotImplementedError

    def _subject(self, noun: str) -> str:
        """What to call the pattern: its one object's name, or else the noun."""
        count = sum(each.count for each in self.objects)
        if count != 1:
            return f"{noun} made of {count:,} separate objects" if count else noun
        name = self.objects[0].name
        return self.objects[0].with_parts(name[:1].upper() + name[1:] if name else noun)

    def _listing(self) -> str:
        """The four commonest objects with their counts, as text."""
        labels = labels_of(self.objects)
        parts = [
            f"{each.count:,} × {each.with_parts(labels[each.identifier])}"
            for each in self.objects[:4]
        ]
        return ", ".join(parts) + (" and more" if len(self.objects) > 4 else "")


class Dies(Verdict):
    behaviour = "dies"

    def __str__(self) -> str:
        return f"Dies out at generation {self.generation:,}"


class StillLife(Verdict):
    behaviour = "still life"

    def __str__(self) -> str:
        subject = self._subject("Still life")
        noun = "" if subject.startswith("Still life") else "a still life of "
        return f"{subject}: {noun}{counted(self.population, 'cell')}"


@dataclass(frozen=True, eq=False, kw_only=True)
class Oscillator(Verdict):
    behaviour = "oscillator"
    rotor: int
    stator: int
    heat: float
    sub_period: int | None = None
    sub_period_symmetry: str = ""
    """How it looks after the sub-period: "turned by 72°" or "reflected"."""

    @property
    def likeness(self) -> str:
        """The sub-period in words, or nothing if it has none."""
        if not self.sub_period:
            return ""
        wait = counted(self.sub_period, "generation")
        return f"the same shape after {wait}, but {self.sub_period_symmetry}"

    def __str__(self) -> str:
        subject = self._subject("Oscillator")
        verb = "" if subject.startswith("Oscillator") else "oscillates with "
        text = f"{subject}: {verb}period {self.period:,}"
        return f"{text}; {self.likeness}" if self.sub_period else text


@dataclass(frozen=True, eq=False, kw_only=True)
class _Mover(Verdict):
    """A verdict on something that moves: a spaceship or a puffer."""

    shift: Shift
    """The move in one period, in the space's vectors. With none, the steps ahead, and 0."""
    speed: Fraction
    """The speed as a fraction of c."""
    speed_text: str
    velocity: Points
    """How far it moves in a generation, in lengths of the shortest edge."""

    @property
    def distance(self) -> float | None:
        """On a hyperbolic tiling, how far it moves in a period, in the plane's own unit."""
        space = self.objects[0].specimen.pattern.tiling if self.objects else None
        if space is None or space.translations or not self.period:
            return None
        edge = hyperbolic_of(space).symbol.edge_length
        return round(float(self.velocity[0]) * edge * self.period, 6)

    @property
    def heading(self) -> str:
        """Its direction in words, such as "south-east", or with no compass "along (1, 0, 1)".

        It is empty on a hyperbolic tiling, where no direction is the same everywhere.
        """
        if self.distance:
            return ""
        return spell_heading(self.velocity) if len(self.shift) == 2 else spell_steps(self.shift)

    @property
    def speed_in_tiles(self) -> str:
        """On a hyperbolic tiling, its speed and what that means in tiles."""
        return f"{self.speed_text}, which is {counted(self.shift[0], 'tile')} each period"

    def _motion(self) -> str:
        """Its period, speed and heading in words."""
        if self.distance:
            return f"period {self.period:,}, moves at {self.speed_in_tiles}"
        ways = {0.0: "moves horizontally", 45.0: "moves diagonally", 90.0: "moves vertically"}
        moves = ways.get(slope_of(self.velocity), "moves") if len(self.shift) == 2 else "moves"
        return f"period {self.period:,}, {moves} at {self.speed_text}, heading {self.heading}"


class Spaceship(_Mover):
    behaviour = "spaceship"

    def __str__(self) -> str:
        return f"{self._subject('Spaceship')}: {self._motion()}"


class Gun(Verdict):
    behaviour = "gun"

    def __str__(self) -> str:
        return f"Gun: period {self.period:,}, emits {self._listing()} each period"


@dataclass(frozen=True, eq=False, kw_only=True)
class Puffer(_Mover):
    behaviour = "puffer"
    core: Pattern | None = None
    """Its working part without what it has left, in one of the generations that were watched.
    A checkpoint does not keep it."""

    @property
    def is_rake(self) -> bool:
        """Whether it leaves only spaceships."""
        return all(each.behaviour == "spaceship" for each in self.objects)

    def __str__(self) -> str:
        noun = "Puffer (a rake)" if self.is_rake else "Puffer"
        return f"{noun}: {self._motion()}, leaves {self._listing()} each period"


class Settles(Verdict):
    """The pattern turns into objects that recur and never meet."""

    behaviour = "settles"

    def __str__(self) -> str:
        count = sum(each.count for each in self.objects)
        ships = sum(each.count for each in self.objects if each.behaviour == "spaceship")
        text = f"Settles at generation {self.generation:,} into "
        if count == 1:
            only = self.objects[0]
            text += f"{only.in_words} ({only.title})"
            return f"{text}: {only.with_parts('')}" if only.parts else text
        text += f"{count:,} objects, with {counted(self.population, 'cell')}"
        return f"{text}; {ships:,} flying away" if ships else text


@dataclass(frozen=True, eq=False, kw_only=True)
class Travels(Verdict):
    """The pattern stays small and moves away, but was not seen to repeat."""

    behaviour = "travels"
    distance: float
    """The straight distance from the start, in lengths of the shortest edge."""

    def __str__(self) -> str:
        return (
            f"Travels: stays small, with no exact period, and is {self.distance:,.0f} edges away "
            f"at generation {self.generation:,}"
        )


class Grows(Verdict):
    behaviour = "grows"

    def __str__(self) -> str:
        size = counted(self.population, "cell")
        return f"Grows, as far as it was watched: {size} at generation {self.generation:,}"


class Unknown(Verdict):
    behaviour = "unknown"

    def __str__(self) -> str:
        return f"Unknown: not shown to settle by generation {self.generation:,}"


class ReachesWall(Unknown):
    """The pattern reaches a wall, so the verdict on its live cells alone does not hold."""

    @property
    def cause(self) -> str:
        """Why there is no verdict, in words that follow "It"."""
        return f"reaches a wall by generation {self.generation:,}"

    def __str__(self) -> str:
        return f"Unknown: it {self.cause}, and only live cells are identified"


class MayReachWall(ReachesWall):
    """The pattern has ships that may cross a seam and come round to a wall."""

    @property
    def cause(self) -> str:
        return "may come round the universe to a wall"


class NotPastWalls(ReachesWall):
    """The pattern has ships that had not passed every wall when the budget ran out."""

    @property
    def cause(self) -> str:
        return f"may yet reach a wall after generation {self.generation:,}"
