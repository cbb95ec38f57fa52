"""A stored rule is its spelling, together with the text of its rule file if it has one."""

from ....tilings import Space
from ..families.wireworld import read_wireworld
from ..rule import Rule
from .finding import offering_rule_texts


def carried_text(rule: Rule) -> str:
    """The text of the rule's file, to store with it, or "" if it has none."""
    return rule.file.text if rule.file else ""


def stored_rule(spelling: str, tiling: Space, carried: str = "") -> Rule:
    """Read a stored rule from its spelling and its file's text, whatever files lie about now."""
    if carried:
        with offering_rule_texts({str(spelling): carried}):
            return Rule.parse(spelling, tiling)
    wireworld = read_wireworld(str(spelling), tiling)
    return Rule(tiling, wireworld) if wireworld else Rule.parse(spelling, tiling)
