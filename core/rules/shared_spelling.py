"""How a rule is spelt in the files that Golly and LifeViewer also read.

`str(rule)` names censuses and checkpoints, so it stays as it is even where they misread it.
"""

from ...tilings.adjacency import TOUCHING
from .families.counting import Counting
from .families.isotropic import Isotropic
from .families.maps import Map
from .families.ranged import Ranged
from .rule import Rule


def shared_spelling(rule: Rule) -> str:
    """The spelling that both programs run as Tessellife does, or else the canonical one."""
    definition, tiling = rule.definition, rule.tiling
    if isinstance(definition, Isotropic) and tiling.name == "hexagonal":
        # Golly has letters only for squares.
        return Map(definition.birth, definition.survival, TOUCHING, rule.states).spelling(tiling)
    ranged = as_ranged(rule)
    if ranged is None:
        return str(rule)
    # After M1, Golly refuses S0..0, and is one count out when it inverts a rule with B0.
    has_b0 = bool(ranged.birth) and ranged.birth[0][0] == 0
    if ranged is not definition or has_b0 or not ranged.survival:
        return ranged.spelling_with_lists(tiling)
    return str(rule)


def as_ranged(rule: Rule) -> Ranged | None:
    """The rule as Golly's Larger than Life runs it, which is its only way to run triangles."""
    definition = rule.definition
    if isinstance(definition, Ranged):
        return definition
    is_triangular = rule.tiling.name == "triangular" and rule.neighbourhood == TOUCHING
    if is_triangular and isinstance(definition, Counting) and definition.is_uniform:
        return Ranged.of_counts(definition)
    return None
