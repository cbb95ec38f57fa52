"""What the search for puffers finds."""

from typing import TYPE_CHECKING, NamedTuple

from ....tilings.translations import Shift
from ...pattern import Pattern

if TYPE_CHECKING:
    from ...analysis.objects.specimen import Specimen

KINDS = ("rake", "puffer", "spaceship")
"""The rarest first."""


class Mover(NamedTuple):
    """A puffer, a rake or a spaceship."""

    pattern: Pattern
    period: int
    shift: Shift
    objects: "tuple[tuple[Specimen, int], ...]"
    """What it adds in a period, with counts. For a spaceship, itself."""
    kind: str
    round: int = 0
    """The round of the search that found it, counting from 0."""

    @classmethod
    def of_ship(cls, ship: "Specimen") -> "Mover":
        return cls(ship.pattern, ship.period, ship.shift, ((ship, 1),), "spaceship")

    @property
    def output(self) -> "tuple[tuple[Specimen, int], ...]":
        """The objects that it leaves behind in a period, with counts. A spaceship has none."""
        return () if self.kind == "spaceship" else self.objects

    @property
    def key(self) -> str:
        """What tells it from other finds. Puffers of one period and output count as one."""
        objects = sorted(f"{count} {each.identifier}" for each, count in self.objects)
        return ", ".join([self.kind, str(self.period), *objects])

    @property
    def rank(self) -> tuple[int, int, int]:
        """A key that sorts rakes first, then puffers, then spaceships, each by period and size."""
        return KINDS.index(self.kind), self.period, self.pattern.population
