"""How a rule is spelt in the files that Golly and LifeViewer also read."""

from ...tilings.adjacency import TOUCHING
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
    if ranged is not None and ranged is not definition:
        return ranged.spelling_with_lists(tiling)
    return definition.shared_spelling(tiling)


def as_ranged(rule: Rule) -> Ranged | None:
    """The rule as Golly's Larger than Life runs it, which is its only way to run triangles."""
    if isinstance(rule.definition, Ranged):
        return rule.definition
    is_triangular = rule.tiling.name == "triangular" and rule.neighbourhood == TOUCHING
    return Ranged.of_counts(rule.definition) if is_triangular else None
