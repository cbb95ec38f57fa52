"""An object's box, heat, volatility, symmetry and range of rules."""

import numpy as np
import pytest
from specimens import from_library, life, only_object

from tessellife.core import Rule, Torus, identify, search_soups
from tessellife.core.analysis.objects.details import details_of
from tessellife.core.rules.families.counting import Counting
from tessellife.core.rules.families.isotropic import Isotropic
from tessellife.core.rules.families.maps import Map
from tessellife.patterns import load
from tessellife.patterns.catalogue.entries import library
from tessellife.tilings import get_tiling


def details(pattern):
    return details_of(only_object(pattern))


@pytest.mark.parametrize(
    ("name", "box", "heat", "volatility", "symmetry"),
    [
        ("block", (2, 2), 0, None, "D8"),
        ("fishhook", (4, 4), 0, None, "C1"),
        ("blinker", (3, 3), 4, 0.8, "D4"),
        ("toad", (4, 4), 8, 0.8, "C2"),
        ("pulsar", (15, 15), 42.7, 0.73, "D8"),
        ("pentadecathlon", (16, 9), 22.4, 1, "D4"),
        ("glider", (3, 3), 4, None, "C1"),
        ("lightweight-spaceship", (5, 4), 11, None, "C1"),
    ],
)
def test_lifes_objects_have_their_published_measures(name, box, heat, volatility, symmetry):
    found = details(from_library(f"square/{name}"))
    assert (found.box, round(found.heat, 1), found.symmetry) == (box, heat, symmetry)
    assert (found.volatility and round(found.volatility, 2)) == volatility


def test_the_lightweight_spaceship_has_lifewikis_ranges_of_rules():
    ship = from_library("square/lightweight-spaceship")
    assert details(ship).rule_range == ("B3/S23", "B3468/S2378")
    ends = "B3aij/S2eik3aijnr", "B2kn345-a67e8/S1e234-aw5-jy6-kn78"
    assert details(ship.with_rule("B3/S237e")).rule_range == tuple(map(str, map(Rule.parse, ends)))


def test_details_are_the_same_far_away_turned_and_across_a_seam():
    ship = from_library("square/lightweight-spaceship")
    for other in (ship.moved(2**39, 7), ship.turned().after(1), ship.with_bounds(Torus(30, 30))):
        assert details(other) == details(ship)
    bat = from_library("penrose-kite-dart/bat")
    assert details(bat.turned()) == details(bat)


@pytest.mark.parametrize("tiling", ["penrose-kite-dart", "penrose-rhomb", "hexagonal", "cairo"])
def test_an_objects_symmetries_are_those_of_its_tiles_in_every_phase(tiling):
    def outline(phase, symmetry):
        points = phase.plane.corners(phase.cells) - phase.plane.middle(phase.cells)
        tiles = (points @ symmetry.matrix + 1e-7).round(3)  # so that noise settles no tie
        return sorted(sorted(set(map(tuple, tile))) for tile in tiles.tolist())

    orders = set()
    for entry in [each for each in library() if each.tiling == tiling and each.code][:8]:
        specimen = only_object(load(entry.path))
        every = specimen.pattern.plane.symmetries
        assert specimen.symmetries == tuple(
            each
            for each in every
            if all(outline(phase, each) == outline(phase, every[0]) for phase in specimen.phases)
        )
        orders.add(len(specimen.symmetries))
    assert len(orders) > 1


def test_an_objects_group_includes_the_mirrors_that_only_the_graph_has():
    ship = from_library("pythagorean/period-4-glider")
    for each in ship, ship.turned().moved(2**39, -3), ship.with_bounds(Torus(30, 30)):
        (found,) = identify(each).objects
        assert found.details.symmetry == "D2"
    assert found.details_in_words()["Symmetry"].startswith("D2 (1 mirror) in the tiling's graph")


def test_a_rule_table_has_no_range():
    table = "2 states; 0: n1=3 -> 1; 1: n1=2 -> 1; 1: n1=3 -> 1"
    (blinker,) = identify(life("3o").with_rule(table)).objects
    assert blinker.details.rule_range is None
    assert "Minimum rule" not in blinker.details_in_words()


def switches(rule):
    """Each birth or survival of a rule's family, as the entries of its table that it sets."""
    definition, table = rule.definition, rule.definition.lookup(rule.tiling).table
    kinds, _, sums = table.shape
    if isinstance(definition, Counting) and not definition.is_uniform:
        mosts = enumerate(definition.greatest_counts(rule.tiling))
        cases = [([kind], [n]) for kind, most in mosts for n in range(most + 1)]
    elif isinstance(definition, Isotropic):
        cases = [([0], list(each)) for each in letters(rule.tiling)]
    else:
        cases = [(list(range(kinds)), [n]) for n in range(sums)]
    return [np.ix_(kinds, [own], sums) for own in (0, 1) for kinds, sums in cases]


def letters(tiling):
    slots = tiling.most_neighbours()
    turns = range(0, slots, 2 if slots == 8 else 1)
    return {
        frozenset(
            sum(1 << (way * bit + turn) % slots for bit in range(slots) if n >> bit & 1)
            for way in (1, -1)
            for turn in turns
        )
        for n in range(2**slots)
    }


def steps_of(specimen, lookup):
    """Each cell's kind, true state and sum in each phase, as an index into the rule's table."""
    tiling, neighbourhood = specimen.pattern.tiling, specimen.pattern.rule.neighbourhood
    cells = specimen.cells
    for _ in range(2):  # so that some lie in empty space
        cells = tiling.surround(cells, neighbourhood).cells
    around, neighbours = tiling.surround(cells, neighbourhood)
    kinds = tiling.kind_indices(around)
    steps = []
    for phase in specimen.phases:
        states = phase.states_at(around) ^ phase.background
        weights = np.append(lookup.weights[kinds, states], 0)[neighbours]
        sums = weights @ lookup.slot_weights[: weights.shape[1]]
        steps.append([kinds[: len(cells)], states[: len(cells)], sums])
    return tuple(np.hstack(steps))


def found_under(tiling, rule):
    census = search_soups(get_tiling(tiling), rule, 20, size=20, generations=200, workers=1)
    return max(census.objects, key=lambda find: find.period).specimen.pattern


@pytest.mark.parametrize(
    "make",
    [
        lambda: from_library("square/glider"),
        lambda: from_library("square/tlife-t-ship"),
        lambda: from_library("square/star-wars-ship"),
        lambda: from_library("square/boscos-bug"),
        lambda: from_library("penrose-kite-dart/bat"),
        lambda: found_under("pythagorean", "mega=2:B34/S567+mini=1:B4/S"),
        lambda: found_under("hexagonal", "B2o3o4m/S2m34oH"),
        lambda: found_under("hexagonal", "B3/S12HT"),
        lambda: found_under("square", "B0123478/S01234678"),
        lambda: found_under("square", "B017/S1"),
        lambda: found_under("line", "W108"),
        lambda: life("3o").with_rule(lopsided_life()),
    ],
)
def test_an_object_runs_alike_under_both_ends_of_its_range_and_not_just_outside(make):
    specimen = only_object(make())
    rule = specimen.pattern.rule
    lookup = rule.definition.lookup(rule.tiling)
    least, greatest = (Rule.parse(end, rule.tiling) for end in details_of(specimen).rule_range)
    for end in least, greatest:
        start = specimen.pattern.with_rule(end)
        for generations in range(specimen.period + 1):
            assert start.after(generations).live == specimen.phases[generations].live
    low, high = (end.definition.lookup(rule.tiling).table for end in (least, greatest))
    assert low.shape == high.shape == lookup.table.shape
    steps = steps_of(specimen, lookup)
    for switch in switches(rule):
        table = lookup.table.copy()
        fades = (switch[1].item() * 2) % rule.states
        table[switch] = fades if (table[switch] == 1).all() else 1
        is_free = (low[switch] != 1).all() and (high[switch] == 1).all()
        keeps_background = (table[:, 0, 0] == lookup.table[:, 0, 0]).all()
        assert is_free == (keeps_background and (table[steps] == lookup.table[steps]).all())


def lopsided_life():
    """Life, but for one birth of six neighbours that its mirror image lacks."""
    birth, survival = (
        frozenset(n for n in range(256) if n.bit_count() in each) for each in ({3}, {2, 3})
    )
    return Rule(get_tiling("square"), Map(birth | {0b11111100}, survival))
