"""Where Golly 5 or LifeViewer would refuse a file that Tessellife writes, or run it differently.

Only the rule, the bounds and the generation decide that, so no cell is looked at. LifeViewer reads
no macrocell, and plaintext holds only Life on the plane.
"""

from collections.abc import Iterator
from contextlib import suppress

from ...core import Pattern, Rule
from ...core.errors import RuleError
from ...core.rules.files.finding import installed_rule_file
from ...core.rules.files.rule_file import RuleFile
from ...core.rules.names import spelled_as_on_forums
from ...core.rules.ranged import Ranged
from ...core.rules.shared_spelling import as_ranged, shared_spelling
from ...core.rules.tripod import Tripod
from ...core.rules.wolfram import Wolfram
from .bounds_suffix import PLANE, TORUS
from .grids import GRIDS


def rule_in_file(pattern: Pattern) -> str:
    """The spelling of a pattern's rule in RLE or a macrocell, without marks or bounds."""
    rule = pattern.rule
    # Golly would misrun such a grid of triangles. It refuses the suffix L, which LifeViewer runs.
    keeps_suffix = rule.neighbourhood.steps == 1 and any(_of_bounds_under_a_range(pattern))
    return str(rule) if keeps_suffix else shared_spelling(rule)


def differences(suffix: str, pattern: Pattern) -> list[str]:
    """A clause for each way in which a file of this pattern means something else there."""
    of_format = {".rle": _of_rle, ".mc": _of_macrocell}.get(suffix.lower())
    if of_format is None or pattern.tiling.name not in GRIDS:
        return []
    # A program that refuses the rule gets no further.
    refusal = _of_rule(pattern.rule) or _of_marks(pattern)
    return [refusal] if refusal else list(of_format(pattern))


def _of_rule(rule: Rule) -> str:
    definition = rule.definition
    if isinstance(definition, RuleFile):
        return ""
    if rule.transition.fills_space:
        return "neither Golly nor LifeViewer runs a rule with B0 and more than two states"
    if isinstance(definition, Wolfram) and definition.number % 2:
        return "Golly does not run a Wolfram rule with an odd number"
    if isinstance(definition, Tripod):
        return "Golly does not run a rule with the suffix HT"
    if rule.tiling.name == "triangular":
        if isinstance(definition, Ranged) and rule.edges_only:
            return "neither Golly nor LifeViewer has the neighbourhood NLE"
        if not as_ranged(rule):
            return "Golly has no name for this neighbourhood of a triangle"
    return ""


def _of_marks(pattern: Pattern) -> str:
    rule = pattern.rule
    if pattern.marks is None or rule.states > 2:  # a trail of more states is not written
        return ""
    if as_ranged(rule) or isinstance(rule.definition, RuleFile):
        return "neither Golly nor LifeViewer runs this rule with a layer of marks"
    if isinstance(rule.definition, Wolfram) or _flashes(rule):
        return "Golly does not run this rule with a layer of marks"
    return ""


def _flashes(rule: Rule) -> bool:
    return rule.transition.stride == 2


def _of_macrocell(pattern: Pattern) -> Iterator[str]:
    rule = pattern.rule
    if as_ranged(rule):
        kind = "of triangles" if rule.tiling.name == "triangular" else "under a rule with a range"
        yield f"Golly opens no macrocell {kind}, though it does open RLE"
    elif _flashes(rule):
        yield "Golly opens no macrocell whose background flashes, though it does open RLE"
    elif isinstance(rule.definition, RuleFile) and not _comes_with_golly(rule.definition):
        yield (
            "Golly does not read a rule file inside a macrocell, "
            f"so it needs this {rule.definition.name}.rule in its own folder of rules"
        )


def _comes_with_golly(file: RuleFile) -> bool:
    with suppress(RuleError):
        installed = installed_rule_file(file.name)
        return installed is not None and installed.text == file.text
    return False


def _of_rle(pattern: Pattern) -> Iterator[str]:
    rule = pattern.rule
    if _flashes(rule) and pattern.generation % 2:
        yield "LifeViewer takes this odd generation for an even one, so B0 runs differently there"
    if isinstance(rule.definition, RuleFile):
        yield from _of_rule_file(rule, rule.definition.name)
    yield from _of_bounds_under_a_range(pattern)


def _of_rule_file(rule: Rule, name: str) -> Iterator[str]:
    if rule.transition.fills_space:
        yield "Golly does not bring empty space to life under a rule file, so it runs differently"
    with suppress(RuleError):
        if (meant := spelled_as_on_forums(name)) != name:
            yield f"LifeViewer takes {name} for the rule {meant}, and not for the rule file"


def _of_bounds_under_a_range(pattern: Pattern) -> Iterator[str]:
    rule, grid = pattern.rule, GRIDS[pattern.tiling.name]
    if pattern.bounds is None or not as_ranged(rule):
        return
    if (exact := grid.grid_bounds(pattern.tiling, pattern.bounds)) is None:
        return
    joins, left, top, width, height = grid.stated_bounds(exact)
    steps, shortest = rule.neighbourhood.steps, min(width, height)
    is_narrow = rule.tiling.name == "triangular" and shortest < 4 * steps
    if joins not in (PLANE, TORUS):
        yield "neither Golly nor LifeViewer joins edges with a shift or a twist under a range"
    elif steps == 1 and (is_narrow or grid.misalignment(left, top)):
        yield "Golly does not run triangles on a grid of this size"
    elif not shortest:
        shape = "tube" if joins == TORUS else "strip"
        yield f"Golly gives this endless {shape} a short length, so it runs differently there"
        yield f"LifeViewer does not run an endless {shape} under a rule with a range"
    elif is_narrow:
        yield "Golly widens this grid to four times the rule's range, so it runs differently there"
    elif grid.misalignment(left, top):
        yield "Golly turns over each triangle of a grid of this size, so it runs differently there"
