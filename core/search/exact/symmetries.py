"""Which cells a symmetry pairs up within a region."""

from typing import Any, NamedTuple

import numpy as np

from ....tilings.arrays import Cells, Points
from ....tilings.rigid import RigidSpace
from ....tilings.symmetry import Motion
from ....tilings.translations import Shift
from ...errors import TessellifeError
from ...rules import Rule

_ORDERS = {"": 1, "mirrors": 4, "three-mirrors": 8, "tetrahedral": 24, "cubic": 48}


class Generators(NamedTuple):
    """Turns or reflections that make up a named symmetry, in one of a rule's `drawings`."""

    drawing: RigidSpace
    symmetries: list[Any]


def generators(rule: Rule) -> dict[str, list[Generators]]:
    """For each of a rule's symmetries, the sets that could generate it, the tiles' own first."""
    found: dict[str, list[Generators]] = {}
    for drawing in rule.drawings():
        for name, sets in drawing.named_symmetries().items():
            found.setdefault(name, [])
            kept = (n for n in sets if all(rule.definition.keeps(each, drawing) for each in n))
            found[name] += [Generators(drawing, each) for each in kept]
    return {name: sets for name, sets in found.items() if sets}


def check_symmetry(rule: Rule, name: str, after: int, period: int, shift: Shift) -> None:
    """Raise unless the rule has this symmetry, and it fits the period and the shift."""
    if name not in generators(rule):
        names = ", ".join(generators(rule)) or "none"
        raise TessellifeError(
            f"{rule} on {rule.tiling.name} has no {name!r} symmetry; it has: {names}"
        )
    if not keeping_course(rule, name, shift):
        raise TessellifeError(f"{name} symmetry would change the direction of the shift {shift}")
    if after and len(generators(rule)[name][0].symmetries) > 1:
        raise TessellifeError("only one mirror or one turn can act after part of a period")
    if after >= period or after * order_of(name) % period or after % rule.transition.stride:
        raise TessellifeError(
            f"{name} symmetry after {after} generations does not give a period of {period}"
        )


def order_of(name: str) -> int:
    """How many cells a symmetry makes alike."""
    return int(name.removesuffix("-fold")) if name.endswith("-fold") else _ORDERS.get(name, 2)


def travel_of(space: RigidSpace, shift: Shift) -> Points:
    """A shift in repeat units as a vector, or zero in a space that never repeats."""
    repeats = space.translations
    return np.zeros(len(shift)) if repeats is None else np.array(shift) @ repeats.vectors


def keeping_course(rule: Rule, name: str, shift: Shift) -> list[Generators]:
    """The symmetry's sets of generators that leave the direction of the shift as it is."""
    return [
        group
        for group in generators(rule)[name]
        for travel in [travel_of(group.drawing, shift)]
        for matrices in [map(group.drawing.matrix_of, group.symmetries)]
        if all(np.allclose(travel @ each, travel, atol=1e-2) for each in matrices)
    ]


def effect_of(rule: Rule, motions: list[Motion]) -> frozenset[bytes] | None:
    """A key to what motions do to a periodic tiling's cells, or None unless they fit them all."""
    unit = rule.tiling.sample()
    cells = np.vstack([unit, unit[0] + (1, 0, 0), unit[0] + (0, 1, 0)])
    found = [rule.plane.images(cells, each) for each in motions]
    if not all(fits.all() for _, fits in found):
        return None
    return frozenset(targets.tobytes() for targets, _ in found)


def best_motions(rule: Rule, name: str, cells: Cells, shift: Shift, share: float) -> list[Motion]:
    """A named symmetry's motions, about the point at which they keep most cells among `cells`.

    A spaceship also moves by this share of its shift, along its mirror or its axis.
    """
    groups = keeping_course(rule, name, shift)
    tiling = groups[0].drawing
    own = [each.symmetries for each in groups if each.drawing is tiling]
    ranked = tiling.roomy_motions(own, cells, share * travel_of(tiling, shift))
    # A part of a drawing may look symmetric by chance, where the graph is not.
    whole = (each for each in ranked if tiling is rule.tiling or effect_of(rule, each))
    return next(whole, ranked[0])
