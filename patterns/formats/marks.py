"""Marks in files, where they are written together with the live cells, as combined states."""

from typing import NamedTuple

from ...core import Pattern
from ...core.marks import Family, Marks
from ...core.marks.spelling import spell_marked_rule
from .grids.ranged import rule_in_file


class Flattened(NamedTuple):
    """What a writer spells out."""

    pattern: Pattern
    """Its store has the combined states, so it is only for writing."""
    rule: str
    states: int


def states_in_file(rule_states: int, family: Family | None) -> int:
    if family is None:
        return rule_states
    return family.states if rule_states == 2 else rule_states + 1


def flattened(pattern: Pattern) -> Flattened:
    rule, marks = pattern.rule, pattern.marks
    if marks is None:
        return Flattened(pattern, str(rule), rule.states)
    return Flattened(
        pattern.changed(store=pattern.combined, marks=None),
        spell_marked_rule(rule, marks.family),
        states_in_file(rule.states, marks.family),
    )


def unflattened(pattern: Pattern, family: Family | None) -> Pattern:
    """Split the combined states read from a file into live cells and marks of that family."""
    return pattern.changed(marks=Marks(family)).with_combined(pattern.store) if family else pattern


def golly_has_marks_for(pattern: Pattern) -> bool:
    """Golly has no name for the trail of a rule of many states."""
    return pattern.rule.states == 2


def flattened_for_golly(pattern: Pattern) -> Flattened:
    """As `flattened`, with the marks and the spelling of the rule that other programs read."""
    kept = pattern if golly_has_marks_for(pattern) else pattern.changed(marks=None)
    flat = flattened(kept)
    return flat._replace(rule=flat.rule.replace(str(kept.rule), rule_in_file(kept), 1))
