"""Seeded rules for any tiling."""

from tessellife.core import Rule
from tessellife.core.rules.families.counting import Counting, KindRule
from tessellife.tilings.adjacency import EDGES, TOUCHING


def random_rule(tiling, random, birth_on_zero=False):
    if tiling.dimensions == 1:
        return Rule.parse(f"W{2 * random.integers(128) + birth_on_zero}")
    neighbourhood = EDGES if random.random() < 0.25 else TOUCHING
    weights = random.integers(1, 4, len(tiling.kind_names)).tolist()
    blank = Counting(tuple(KindRule(frozenset(), frozenset(), w) for w in weights), neighbourhood)
    kinds = []
    for weight, limit in zip(weights, blank.greatest_counts(tiling), strict=True):
        birth, survival = ({n for n in range(limit + 1) if random.random() < 0.35} for _ in "bs")
        birth = birth | {0} if birth_on_zero else birth - {0}
        kinds.append(KindRule(frozenset(birth), frozenset(survival), weight))
    return Rule.parse(Counting(tuple(kinds), neighbourhood).spelling(tiling), tiling)
