"""Every distinct way in which a spaceship can meet another object.

Two objects repeat together after a common period, in which one gains a fixed step on the other.
So an approach is an angle, a difference of phase, and an offset up to multiples of that step.
"""

import math
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ...tilings.arrays import Cells, Int64s
from ...tilings.symmetry import Symmetry
from ..pattern import Pattern
from ..rules import Rule
from ..stores.cell_store import States

if TYPE_CHECKING:
    from ..analysis.objects.specimen import Specimen

_LEAD = 4
"""Generations from the start of a collision until the objects first share a neighbour."""


class Flight(NamedTuple):
    """An object left to itself, at any generation, before 0 too."""

    rule: Rule
    phases: list[tuple[Cells, States]]
    shift: Int64s
    """How far it moves in one period, as a step from one address to another."""

    @classmethod
    def of(cls, specimen: "Specimen") -> "Flight":
        origin = specimen.pattern.cells[0] * (1, 1, 0)
        phases = [(each.cells - origin, each.states) for each in specimen.phases[:-1]]
        return cls(specimen.pattern.rule, phases, np.array([*specimen.shift, 0]))

    @property
    def period(self) -> int:
        return len(self.phases)

    def at(self, generation: int) -> tuple[Cells, States]:
        """Its cells and their states at a generation."""
        laps, phase = divmod(generation, self.period)
        cells, states = self.phases[phase]
        return cells + laps * self.shift, states

    def turned(self, symmetry: Symmetry) -> "Flight":
        ends = self.rule.tiling.turned(np.array([0 * self.shift, self.shift]), symmetry)
        phases = [
            (self.rule.tiling.turned(cells, symmetry), states) for cells, states in self.phases
        ]
        return Flight(self.rule, phases, ends[1] - ends[0])

    def widened(self) -> "Flight":
        """This flight, grown by every cell that it can affect in the next generation."""
        tiling, neighbourhood = self.rule.tiling, self.rule.neighbourhood
        areas = [tiling.surround(cells, neighbourhood).cells for cells, _ in self.phases]
        return self._replace(phases=[(area, np.ones(len(area), np.uint8)) for area in areas])


class Approach(NamedTuple):
    """One way in which a ship meets a target.

    At generation g the ship is `ship.at(g)`, and the target `target.at(g + phase) + offset`.
    """

    ship: Flight
    target: Flight
    phase: int
    offset: Int64s
    first_contact: int
    last_contact: int
    """The generations between which they would share neighbours, if neither were disturbed."""

    @property
    def start(self) -> int:
        """The generation at which the collision is set up, shortly before the objects meet."""
        return self.first_contact - _LEAD

    def target_at(self, generation: int) -> tuple[Cells, States]:
        cells, states = self.target.at(generation + self.phase)
        return cells + self.offset, states

    def both_at(self, generation: int) -> tuple[Cells, States]:
        ship, target = self.ship.at(generation), self.target_at(generation)
        return np.concatenate([ship[0], target[0]]), np.concatenate([ship[1], target[1]])

    def pattern_at(self, generation: int) -> Pattern:
        """The ship and the target as one pattern, as they would be if neither were disturbed."""
        rule = self.ship.rule
        return Pattern.from_cells(rule.tiling, rule, *self.both_at(generation))


def list_approaches(
    ship: "Specimen", target: "Specimen", report: Callable[[], object]
) -> list[Approach]:
    """Every way in which the ship can meet the target.

    Those that differ only by a symmetry of the tiling and the rule are listed once.
    """
    rule, flight, resting = ship.pattern.rule, Flight.of(ship), Flight.of(target)
    distinct: dict[bytes, Approach] = {}
    for symmetry in rule.plane_symmetries:
        for approach in _at_one_angle(flight, resting.turned(symmetry), report):
            report()
            distinct.setdefault(_shape(rule, *approach.both_at(approach.first_contact)), approach)
    return list(distinct.values())


def _at_one_angle(ship: Flight, target: Flight, report: Callable[[], object]) -> Iterator[Approach]:
    """Every phase and offset at which the two meet, with neither of them turned."""
    period = math.lcm(ship.period, target.period)
    gain = ship.shift * (period // ship.period) - target.shift * (period // target.period)
    if not gain.any():  # they fly in formation
        return
    ship_area, target_area = ship.widened(), target.widened()
    for phase in range(math.gcd(ship.period, target.period)):
        contacts: dict[tuple[int, ...], list[int]] = {}
        for generation in range(period):
            report()
            offsets = _overlaps(ship_area.at(generation)[0], target_area.at(generation + phase)[0])
            # An offset that is one gain farther on gives the same contact, one period later.
            laps = offsets @ gain // (gain @ gain)
            offsets, times = offsets - laps[:, None] * gain, generation - laps * period
            for offset, time in zip(offsets.tolist(), times.tolist(), strict=True):
                contacts.setdefault(tuple(offset), []).append(time)
        for offset, moments in sorted(contacts.items()):
            yield Approach(ship, target, phase, np.array(offset), min(moments), max(moments))


def _overlaps(first: Cells, second: Cells) -> Int64s:
    """Each move of the second cells that puts one of them on one of the first."""
    steps = (first[:, None] - second[None]).reshape(-1, 3)
    steps = steps[steps[:, 2] == 0]
    overlaps: Int64s = steps[np.unique(steps[:, 0] * 2**32 + steps[:, 1], return_index=True)[1]]
    return overlaps


def _shape(rule: Rule, cells: Cells, states: States) -> bytes:
    """A key that is the same for every position and orientation of a pattern."""
    shapes: list[bytes] = []
    for symmetry in rule.plane_symmetries:
        rows = np.column_stack([rule.tiling.turned(cells, symmetry), states])
        rows = rows[np.lexsort(rows.T)]
        shapes.append((rows - rows[0] * (1, 1, 0, 0)).tobytes())
    return min(shapes)
