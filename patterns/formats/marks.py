"""Marks in files, where they are written together with the live cells, as combined states."""

from typing import NamedTuple

from ...core import Pattern
from ...core.marks import Family
from ...core.marks.spelling import spell_marked_rule
from .grids.ranged import rule_in_file


class Flattened(NamedTuple):
    """A pattern as a writer spells it out, with its rule's text and the file's number of states."""

    pattern: Pattern
    """The pattern, whose combined states pass for live ones. So it is only for writing."""
    rule: str
    states: int


def states_in_file(rule_states: int, family: Family | None) -> int:
    """How many states a file uses for a rule of so many, with this family of marks or none."""
    if family is None:
        return rule_states
    return family.states if rule_states == 2 else rule_states + 1


def flattened(pattern: Pattern) -> Flattened:
    """Make a pattern's marks pass for further states of its rule, ready for writing."""
    rule, family = pattern.rule, pattern.family
    spelling = spell_marked_rule(rule, family) if family else str(rule)
    return Flattened(pattern.changed(family=None), spelling, states_in_file(rule.states, family))


def golly_has_marks_for(pattern: Pattern) -> bool:
    """Whether Golly's formats can hold this pattern's marks, as they can with two states."""
    return pattern.rule.states == 2


def flattened_for_golly(pattern: Pattern) -> Flattened:
    """Flatten a pattern with only the marks, and the rule's spelling, that other programs read."""
    kept = pattern if golly_has_marks_for(pattern) else pattern.changed(marks=None)
    flat = flattened(kept)
    return flat._replace(rule=flat.rule.replace(str(kept.rule), rule_in_file(kept), 1))
