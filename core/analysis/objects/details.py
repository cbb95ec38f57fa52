"""What one would cite of an object. The window, the command line and the API all show this."""

import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ....tilings.needs import is_met, rigid_of
from ...rules.rule_range import rule_range
from ...wording import behaviour_text, counted
from ..recurrence import near_origin

if TYPE_CHECKING:
    from .specimen import Specimen


class Details(NamedTuple):
    """An object's measures, as plain values. One that does not apply is None."""

    box: tuple[float, ...] | None
    """The sides of its bounding box, the longest first, in lengths of the shortest edge.
    On a hyperbolic tiling it is one number, the width of a disc."""
    heat: float | None
    volatility: float | None
    """The share of an oscillator's cells that change."""
    symmetry: str | None
    """The group that every phase has, such as C2 or D8, or in three dimensions C2v or Oh."""
    rule_range: tuple[str, str] | None
    """The least and the greatest rule of its family under which it evolves just the same."""


def details_of(specimen: "Specimen") -> Details:
    """Measure an object. It is run again, so keep this off the GUI thread."""
    box = symmetry = None
    if is_met(rigid_of, space := specimen.pattern.tiling):
        box, symmetry = _box(specimen), rigid_of(space).group_of(specimen.graph_symmetries).name
    if specimen.emits:  # the rest would measure its output too
        return Details(box, None, None, symmetry, None)
    is_oscillator = specimen.behaviour == "oscillator"
    volatility = specimen.rotor / (specimen.rotor + specimen.stator) if is_oscillator else None
    return Details(box, specimen.heat, volatility, symmetry, _rule_range(specimen))


def _box(specimen: "Specimen") -> tuple[float, ...]:
    """The box round all phases, or for a ship the least that holds any one. It is turned to fit."""
    phases = specimen.phase_cells() if any(specimen.shift) else [specimen.cells]
    space = rigid_of(specimen.pattern.tiling)
    sizes = np.max([space.box_sides(near_origin(space, each, each[0])) for each in phases], axis=0)
    boxes = (tuple(round(side, 2) for side in sorted(row, reverse=True)) for row in sizes.tolist())
    return min(boxes, key=lambda box: (math.prod(box), box))


def _rule_range(specimen: "Specimen") -> tuple[str, str] | None:
    rule = specimen.pattern.rule
    if rule.transition.diagram or rule.transition.fills_space or not rule.lists_neighbours:
        return None
    ends = rule_range(rule, specimen.cases_met())
    return ends and (str(ends[0]), str(ends[1]))


def spell_details(specimen: "Specimen", details: Details) -> dict[str, str]:
    """An object's identifier and measures as text, by their labels. Some may be empty."""
    pattern, (least, greatest) = specimen.pattern, details.rule_range or ("", "")
    speed = f", speed {specimen.speed_text}" if specimen.speed_text else ""
    box = " × ".join(f"{side:g}" for side in details.box or ())
    if box and specimen.apgcode is None:
        box += f" {rigid_of(pattern.tiling).length_noun}s" + " across" * ("×" not in box)
    cells = f"rotor {specimen.rotor:,}, stator {specimen.stator:,}"
    return {
        "Identifier" if specimen.apgcode is None else "apgcode": specimen.identifier,
        "Code": specimen.code,
        "Behaviour": behaviour_text(specimen.behaviour, specimen.period) + speed,
        "Population": specimen.population_text,
        "Box": box,
        "Heat": f"{round(details.heat, 2):,g}" if details.heat else "",
        "Volatility": f"{details.volatility:.2f} ({cells})" if details.volatility else "",
        "Symmetry": _symmetry_in_words(specimen, details.symmetry),
        "Tiling": pattern.tiling.title,
        "Rule": str(pattern.rule),
        "Minimum rule": least,
        "Maximum rule": greatest,
    }


def _symmetry_in_words(specimen: "Specimen", group: str | None) -> str:
    """Such as "D4 (2 mirrors, 2-fold rotation)", and then any sub-period."""
    if group is None:
        return ""
    space, symmetries = rigid_of(specimen.pattern.tiling), specimen.graph_symmetries
    _, mirrors, folds, has_inversion = space.group_of(symmetries)
    kept = [counted(mirrors, "mirror")] * (mirrors > 0) + [f"{n}-fold rotation" for n in folds]
    words = f"{group} ({', '.join(kept + ['inversion'] * has_inversion) or 'none'})"
    if len(symmetries) > len(specimen.symmetries):
        words += " in the tiling's graph"
    if sub_period := specimen.sub_period:
        wait, how = counted(sub_period.generations, "generation"), specimen.sub_period_symmetry
        return f"{words}; the same shape after {wait}, but {how}"
    return words
