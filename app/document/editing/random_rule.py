"""Drawing rules at random until one keeps soups lively."""

from random import Random

from ....core import Rule, Universe
from ....core.progress import Progress
from ....core.rules.families.counting import Counting
from ....core.rules.families.ranged import Ranged
from ....core.search.soups.recipe import Recipe

_MOST_DRAWS = 150
_SOUPS, _SOUP_TILES, _DENSITY = 3, 256, 0.4
_LEAST_ACROSS = 13
"""In three dimensions, a narrower soup is over before it shows anything."""
_STRETCH, _STRETCHES = 24, 10
"""A soup is looked at after each stretch of so many generations."""
LIVELY = 2
"""For how many stretches each soup must stay active."""
_WIDEST_TRIED = 10


def random_rule(like: Rule, seed: int, progress: Progress) -> Rule:
    """Another rule on the same tiling and neighbourhood, without B0: the first lively one drawn.

    If none is lively, it is the best of them. Under a very wide range it is not tried.
    """
    random, tiling, neighbourhood = Random(seed), like.tiling, like.neighbourhood
    # For a table or a rule file, a rule of counts stands in.
    plain = (
        Ranged((), (), neighbourhood) if neighbourhood.steps > 1 else Counting((), neighbourhood)
    )
    draws = max(10, _MOST_DRAWS // neighbourhood.steps)
    scores: dict[Rule, float] = {}
    for n in range(draws):
        progress(n / draws)
        drawn = like.definition.at_random(tiling, random) or plain.at_random(tiling, random)
        # Reading the spelling gives the canonical form, which may be of another family.
        rule = Rule.parse(drawn.spelling(tiling), tiling)
        if rule == like or rule in scores:
            continue
        if neighbourhood.steps > _WIDEST_TRIED:
            return rule
        scores[rule] = liveliness(rule, seed)
        if scores[rule] >= LIVELY:
            break
    return max(scores, key=scores.__getitem__)


def liveliness(rule: Rule, seed: int) -> float:
    """For how many stretches the dullest of a few soups is active, or -1 if one floods.

    Half a stretch is added if it leaves something, and taken off if it dies.
    """
    size = max(_SOUP_TILES, _LEAST_ACROSS**rule.tiling.dimensions) * rule.neighbourhood.steps**2
    recipe, least = Recipe(rule, size, _DENSITY, seed=seed), float(_STRETCHES)
    # Where each ring is larger than the last, a flood would fill the memory within one stretch.
    at_once = _STRETCH if rule.tiling.ring_growth(rule.neighbourhood) == 1 else 1
    for number in range(_SOUPS):
        universe, active = Universe.from_pattern(recipe.soup(number), threads=1), 0
        while active < _STRETCHES:
            populations: list[int] = []
            while len(populations) < _STRETCH:
                populations += universe.step_and_count(at_once).tolist()
                if populations[-1] > 2 * size:
                    return -1
            if len(set(populations[_STRETCH // 2 :])) <= 4:
                break
            active += 1
        least = min(least, active + (0.5 if universe.population else -0.5))
        if least < LIVELY:
            break
    return least
