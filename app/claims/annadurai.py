"""Annadurai, "A Game of Life on a Pythagorean Tessellation" (2021).

Each result is tried under two rules: Algorithm 1 as printed, and the one that we infer was run.
"""

import itertools
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

import numpy as np

from ...core import Pattern, Rule, Universe
from ...core.analysis.objects.specimen import Specimen
from ...core.search.soups.census import Census
from ...core.search.soups.recipe import Recipe
from ...patterns import load
from ...patterns.catalogue.entries import library
from ...tilings import lattice_of
from ...tilings.arrays import Cells, find_rows
from . import bays
from .claim import Claim, Finding, exists, listed
from .context import ClaimContext, rule_on
from .evidence import Evidence

PRINTED = rule_on("pythagorean", "mega=2:B345/S567+mini=1:B4/S")
INFERRED = rule_on("pythagorean", "mega=2:B34/S567+mini=1:B4/S")

GLIDER_PERIODS = Counter([4, 10, 10, 30])
OSCILLATOR_PERIODS = Counter({2: 5, 4: 3})
REAPPEARANCES = [(22, 11, False), (44, 22, False), (51, -25, True)]
"""Each copy of the launcher: its generation, distance in mega-cells, and whether half-turned."""


def _seeds(rule: Rule, context: ClaimContext) -> Census:
    """The census of this run's small soups under a rule."""
    recipe = Recipe(rule, size=30, generations=300, population=150)
    return context.census(recipe, context.amount(20_000, 320_000))


def _objects(rule: Rule, context: ClaimContext) -> Evidence:
    """The distinct objects under a rule, from small soups and from the library."""
    return context.once(
        (_objects, rule),
        lambda: Evidence.of([_seeds(rule, context)], context.library_objects(rule)),
    )


def _periods_found(wanted: Counter[int], evidence: Evidence, seeds: int) -> Finding:
    """Judge whether the evidence has as many objects of each period as are wanted."""
    periods = Counter(each.period for each in evidence.specimens)
    own = "; ".join(
        f"period {period}: {evidence.where(partial(_has_period, period))}" for period in wanted
    )
    others = listed(sorted(set(periods) - set(wanted)))
    return exists(wanted <= periods, f"{own}; other periods: {others} ({seeds:,} small soups)")


def _has_period(period: int, specimen: Specimen) -> bool:
    return specimen.period == period


def has_gliders(rule: Rule, context: ClaimContext) -> Finding:
    """Check that there are c/2 gliders of the periods that the paper reports."""
    gliders = _objects(rule, context).where(lambda each: each.speed == Fraction(1, 2))
    return _periods_found(GLIDER_PERIODS, gliders, _seeds(rule, context).soups)


def has_oscillators(rule: Rule, context: ClaimContext) -> Finding:
    """Check that there are oscillators of the periods that the paper reports."""
    oscillators = _objects(rule, context).where(lambda each: each.behaviour == "oscillator")
    return _periods_found(OSCILLATOR_PERIODS, oscillators, _seeds(rule, context).soups)


def has_no_still_life(rule: Rule, _: ClaimContext) -> Finding:
    """Check by exhaustion that the rule has no finite still life.

    A finite still life has no live mini-cell if none can survive. Then its first mega-cell, in
    order of address, must survive on later mega-cells alone. Every such case is run.
    """
    mega, mini = [0, 0, 0], [0, 0, 1]
    around_mega, around_mini = (each.tolist() for each in rule.tiling.neighbours([mega, mini]))
    later = [cell for cell in around_mega if cell[2] == 0 and cell > mega]
    minis = [bool(each.get(mini)[0]) for each in next_generations(rule, mini, around_mini)]
    megas = [bool(each.get(mega)[0]) for each in next_generations(rule, mega, later)]
    return exists(
        not any(minis + megas),
        f"a mini-cell survives in {sum(minis)} of its {len(minis)} surroundings, and the corner "
        f"of a pattern of mega-cells in {sum(megas)} of {len(megas)}",
    )


def next_generations(rule: Rule, cell: list[int], others: list[list[int]]) -> Iterator[Universe]:
    """Step a live cell once for each way in which `others` can live, and yield each universe."""
    for states in itertools.product((0, 1), repeat=len(others)):
        universe = Universe(rule.tiling, rule)
        universe.set([cell, *others], [1, *states])
        universe.step()
        yield universe


def separate_copies(universe: Universe, shape: Cells) -> list[list[int]]:
    """The shifts at which a shape occurs in a universe with no other live cell touching it."""
    live = universe.live_cells()
    whole = universe.tiling.surround(shape).cells
    wanted = np.arange(len(whole)) < len(shape)
    return [
        shift[:2].tolist()
        for shift in live - shape[0]
        if shift[2] == 0 and ((find_rows(live, whole + shift) >= 0) == wanted).all()
    ]


def reappearances(pattern: Pattern, generations: int) -> list[tuple[int, int, bool]]:
    """When and where copies of a pattern appear, in the form of `REAPPEARANCES`.

    Distances are along one axis, and are positive in the direction of the first copy.
    """
    tiling, universe = pattern.plane, Universe.from_pattern(pattern)
    # (1, 1) is the centre of a mega-cell, about which the tiling has a half turn.
    turned = np.array([tiling.cell_at(*point) for point in 2 - tiling.centres(pattern.cells)])
    sightings = []
    for generation in range(1, generations + 1):
        universe.step()
        for is_turned, shape in ((False, pattern.cells), (True, turned)):
            # A turned copy has no shift of its own, so measure between centres of mass.
            gap = tiling.middle(shape) - tiling.middle(pattern.cells)
            start = gap @ np.linalg.inv(lattice_of(tiling).vectors)
            for shift in separate_copies(universe, shape):
                sightings.append((generation, start + shift, is_turned))
    if not sightings:
        return []
    first = sightings[0][1]
    axis = abs(first).argmax()
    return [
        (generation, round(steps[axis] * np.sign(first[axis])), is_turned)
        for generation, steps, is_turned in sightings
    ]


def has_launcher(rule: Rule, _: ClaimContext) -> Finding:
    """Check that the library's launcher makes copies of itself when and where the paper says."""
    candidates = [
        load(entry.path).with_rule(rule)
        for entry in library()
        if entry.tiling == rule.tiling.name and entry.name.startswith("Launcher")
    ]
    runs = (reappearances(each, REAPPEARANCES[-1][0]) for each in candidates)
    seen = max(runs, key=lambda run: len(set(run) & set(REAPPEARANCES)), default=[])
    return exists(
        set(REAPPEARANCES) <= set(seen),
        f"separate copies of the library's launcher, run afresh: {_spell_copies(seen)}",
    )


def _spell_copies(copies: list[tuple[int, int, bool]]) -> str:
    return listed(
        f"{'half-turned ' if is_turned else ''}{abs(cells)} {'on' if cells > 0 else 'back'} "
        f"at generation {generation}"
        for generation, cells, is_turned in copies
    )


def claims_under(label: str, rule: Rule) -> list[Claim]:
    """The paper's claims, to be checked under one rule. The label begins each statement."""
    return [
        Claim(
            f"{label}: random wrapped universes settle",
            "all",
            partial(bays.wrapped_universes_settle, rule, tiles=2 * 64 * 64, generations=5000),
        ),
        Claim(
            f"{label}: c/2 gliders",
            f"periods {listed(GLIDER_PERIODS.elements())}",
            partial(has_gliders, rule),
            cost=20,
        ),
        Claim(
            f"{label}: oscillators",
            listed(f"{count} of period {period}" for period, count in OSCILLATOR_PERIODS.items()),
            partial(has_oscillators, rule),
        ),
        Claim(f"{label}: no still life", "none is possible", partial(has_no_still_life, rule)),
        Claim(
            f"{label}: the launcher reappears",
            _spell_copies(REAPPEARANCES),
            partial(has_launcher, rule),
        ),
    ]


CLAIMS = [
    *claims_under("Printed rule (B345)", PRINTED),
    *claims_under("Inferred rule (B34)", INFERRED),
    bays.life_rule_claim("3-4 Life on squares is a valid Life rule", "square", "B34/S34"),
]
