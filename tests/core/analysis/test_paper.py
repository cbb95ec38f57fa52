"""Section 18.8 of Owens and Stepney, "The Game of Life Rules on Penrose Tilings"."""

from collections import defaultdict

import numpy as np
import pytest
from plain_stepper import PlainStepper
from specimens import (
    BLINKER,
    BLOCK,
    KITES,
    RHOMBS,
    after,
    as_set,
    census,
    from_library,
    life,
    life_on,
    only_object,
    settled_soup,
    together,
)

from tessellife.app.claims.penrose_classes import classes_of
from tessellife.app.claims.penrose_geometry import BOTH, plinkers, tubs
from tessellife.core import identify
from tessellife.core.analysis.objects.classes import Classes
from tessellife.core.analysis.objects.oscillator_graph import OscillatorGraph
from tessellife.core.analysis.objects.specimen import Specimen

# Found by search. The figures were not to hand, so "marcher" means the connected p2-8-6.
MARCHERS = {
    KITES: [(3, 1, 9), (1, 4, 7), (-3, 1, 12), (-3, 4, 2), (-3, 1, 11), (1, 3, 13)],
    RHOMBS: [(-1, 0, 8), (-1, -3, 7), (2, 0, 6), (2, -1, 3), (2, -2, 5), (2, 0, 3)],
}
RAREST_BAT = [
    *[(-67, -241, 7), (200, -241, 5), (200, -68, 12)],
    *[(191, -67, 1), (200, -67, 4), (191, 200, 0)],
]
SOUPS = {"square": 70, KITES: 200, RHOMBS: 120}


def components(cells, around):
    left, found = set(cells), []
    while left:
        queue = [left.pop()]
        for cell in queue:
            queue += around(cell) & left
            left -= around(cell)
        found.append(frozenset(queue))
    return found


def stage_a(phases, around):
    """Figure 18.97: the potential oscillators."""
    owner = {}
    for live in phases:
        processed = set()
        for start in live:
            if start in processed:
                continue
            reached, queue = {start}, [start]
            for cell in queue:
                for n in around(cell) - reached:
                    if n in live or len(around(n) & live) >= 3:
                        reached.add(n)
                        queue.append(n)
            processed |= reached
            combined = frozenset(reached).union(*(owner.get(cell, ()) for cell in reached))
            owner |= dict.fromkeys(combined, combined)
    return set(owner.values())


def stage_b(oscillator, phases, around):
    """Figure 18.101: each true oscillator, as its live cells and its γ-cells."""
    gammas = {cell for cell in oscillator if not any(cell in live for live in phases)}
    sub_graphs = components(oscillator - gammas, around)
    linking = {cell for cell in gammas if sum(bool(around(cell) & g) for g in sub_graphs) > 1}
    survivors = {
        cell
        for cell in linking
        for g in sub_graphs
        for live in phases
        if len(around(cell) & live & g) == 3
    }
    return {(g - gammas, g & gammas) for g in components(oscillator - gammas | survivors, around)}


def by_the_paper(pattern, period):
    stepper, phases = PlainStepper(pattern), []
    for _ in range(period):
        phases.append(set(stepper.live))
        stepper.step()
    assert set(stepper.live) == phases[0]
    near = np.array(sorted(set().union(*phases)))
    for _ in range(2):
        near = pattern.tiling.surround(near).cells
    rows = map(as_set, pattern.tiling.neighbours(near))
    around = dict(zip(map(tuple, near.tolist()), rows, strict=True)).__getitem__
    potential = stage_a(phases, around)
    return potential, set().union(*(stage_b(each, phases, around) for each in potential))


def by_us(pattern):
    found = set()
    for each in identify(pattern).objects:
        for place in each.places:
            alone = life_on(pattern.tiling.name, place[pattern.store.states_at(place) > 0])
            graph = Specimen(alone, each.period).graph
            assert graph.is_isomorphic(each.specimen.graph)
            found.add((as_set(place), as_set(graph.cells[graph.live_count :])))
    return found


def ash_objects(tiling, code):
    return [o.specimen for o in settled_soup(tiling, SOUPS[tiling])[1].objects if o.code == code]


def class_count(specimens, macroscopic=False):
    return len(classes_of(specimens, macroscopic))


@pytest.mark.parametrize("tiling", SOUPS)
def test_separation_gives_the_objects_and_gamma_cells_of_stages_a_and_b(tiling):
    soup, verdict = settled_soup(tiling, SOUPS[tiling])
    ash = after(soup, verdict.generation)
    ships = [place for o in verdict.objects if o.behaviour == "spaceship" for place in o.places]
    ash = life_on(tiling, sorted(as_set(ash.cells).difference(*map(as_set, ships))))
    potential, expected = by_the_paper(ash, verdict.period)
    assert len(expected) > 100
    if tiling != "square":  # where near misses are common, stage B both splits and keeps
        assert len(expected) > len(potential) and any(gammas for _, gammas in expected)
    assert by_us(ash) == expected


@pytest.mark.parametrize(
    "name", ["square/pulsar", "penrose-rhomb/juggler", "penrose-rhomb/fireworks"]
)
def test_the_pulsar_the_juggler_and_the_fireworks_stay_whole(name):
    pattern = from_library(name)
    _, expected = by_the_paper(pattern, only_object(pattern).period)
    assert len(expected) == 1 and by_us(pattern) == expected


def test_the_blinker_and_all_six_plus_five_plinkers_are_one_class():
    kites, rhombs = map(plinkers, BOTH)
    assert (len(kites), len(rhombs)) == (6, 5)
    assert class_count([only_object(life(BLINKER)), *kites, *rhombs]) == 1


def test_tub_and_block_share_a_code_but_not_a_class():
    block, tub = only_object(life(BLOCK)), only_object(life("bo$obo$bo"))
    assert block.code == tub.code == "l-p1-4"
    assert list(map(Classes().name_of, [block, tub])) == ["l-p1-4#1", "l-p1-4#2"]
    for rule in BOTH:
        assert {each.recurs() and tub.is_isomorphic(each) for each in tubs(rule)} == {True}


def test_kites_and_darts_have_the_twelve_blocks_of_figure_18_18():
    assert sum(map(only_object(life(BLOCK)).is_isomorphic, ash_objects(KITES, "kd-p1-4"))) == 12


def test_the_beacon_and_the_marchers_share_a_code_but_only_the_marchers_a_class():
    beacon = only_object(life("2o$o$3bo$2b2o"))
    kite, rhomb = (only_object(life_on(*each)) for each in MARCHERS.items())
    assert [each.code for each in (beacon, kite, rhomb)] == ["l-p2-8-6", "kd-p2-8-6", "r-p2-8-6"]
    assert kite.is_isomorphic(rhomb)
    assert not beacon.is_isomorphic(kite) and not beacon.is_isomorphic(kite, macroscopic=True)


def test_the_three_bats_are_one_class():
    bats = [*ash_objects(KITES, "kd-p4-14-6"), only_object(life_on(KITES, RAREST_BAT))]
    assert len({bat.identifier for bat in bats}) == 3
    assert class_count(bats) == 1


def test_the_three_dancers_are_one_class_and_the_symmetric_one_turns_every_three_generations():
    names = "dancer", "dancer-2", "dancer-3"
    forms = [only_object(from_library(f"penrose-kite-dart/{name}")) for name in names]
    assert len({form.identifier for form in forms}) == 3 and class_count(forms) == 1
    assert [form.sub_period.generations for form in forms if form.sub_period] == [3]


def test_a_bi_block_splits_in_two():
    pattern = together(life(BLOCK), life(BLOCK, 3, 0))
    assert [len(stage) for stage in by_the_paper(pattern, 1)] == [1, 2]
    assert census(identify(pattern)) == {"xs4_33": 2}


def test_a_plinker_beside_a_still_life_splits_in_two():
    pairs = 0
    for plinker in ash_objects(KITES, "kd-p2-5-3"):
        tiling = plinker.pattern.tiling
        near = tiling.surround(plinker.graph.cells).cells
        beyond = tiling.surround(tiling.surround(near).cells).cells[len(near) :]
        at_corner = defaultdict(list)
        for cell, polygon in zip(beyond, tiling.polygons(beyond), strict=True):
            for corner in polygon.round(3).tolist():
                at_corner[tuple(corner)].append(cell)
        for block in (cells[:4] for cells in at_corner.values() if len(cells) >= 4):
            pattern = together(plinker.pattern, life_on(KITES, block))
            if after(pattern, 2).store != pattern.store:
                continue
            potential, expected = by_the_paper(pattern, 2)
            if (len(potential), len(expected)) == (1, 2):
                assert {each.code for each in identify(pattern).objects} == {"kd-p2-5-3", "kd-p1-4"}
                pairs += 1
    assert pairs


def test_the_carrier_stays_whole_through_its_gamma_cells():
    carrier = only_object(life("2o$o2bo$2b2o"))
    assert (carrier.code, carrier.graph.gamma_count) == ("l-p1-6", 2)


@pytest.mark.parametrize(("tiling", "code"), [(KITES, "kd-p1-6"), (RHOMBS, "r-p1-6")])
def test_disconnected_still_lifes_stay_whole_and_differ_only_microscopically(tiling, code):
    linked = [each for each in ash_objects(tiling, code) if each.graph.gamma_count]
    assert {each.graph.gamma_count for each in linked} >= {2, 3}
    assert class_count(linked) > 1
    assert class_count(linked, macroscopic=True) == 1


def test_macroscopic_isomorphism_counts_links_and_compares_the_parts_that_they_join():
    def graph(gammas, *edges):
        return OscillatorGraph(np.zeros((6 + gammas, 3), int), 6, list(edges))

    triangles = (0, 1), (0, 2), (1, 2), (3, 4), (3, 5), (4, 5)
    one_cell = graph(1, *triangles, (0, 6), (3, 6))
    two_touching = graph(2, *triangles, (0, 6), (3, 6), (1, 7), (4, 7), (6, 7))
    two_apart = graph(2, *triangles, (0, 6), (3, 6), (1, 7), (4, 7))
    other_part = graph(1, *triangles[1:], (0, 6), (3, 6))
    assert not one_cell.is_isomorphic(two_touching)
    assert one_cell.is_isomorphic(two_touching, macroscopic=True)
    assert not one_cell.is_isomorphic(two_apart, macroscopic=True)
    assert not one_cell.is_isomorphic(other_part, macroscopic=True)
