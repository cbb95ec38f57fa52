"""Verdicts on hyperbolic tilings agree with simply running on."""

from collections import Counter

import numpy as np
import pytest
from discs import GLIDER, HEPTAGONS, far_path, placed

from tessellife.core import Pattern, Universe, identify
from tessellife.core.analysis.ash.ash import Specimens
from tessellife.core.analysis.ash.finality import not_final
from tessellife.core.analysis.description import describe
from tessellife.core.analysis.rays import ShipRay, may_cross
from tessellife.core.analysis.recurrence import move_between
from tessellife.core.analysis.watch import Watch
from tessellife.tilings import get_tiling
from tessellife.tilings.hyperbolic.motion import Flag, Pose

BLINKING = Pattern.from_cells(HEPTAGONS, "B2/S34", [(), (0,), (1,), (2,)]).after(1)


@pytest.fixture(scope="module")
def move():
    return move_between(GLIDER, GLIDER.after(4))


def moved(pattern, move, times):
    return pattern.with_cells(move.apply(pattern.live.cells(), times), pattern.states)


def check_by_running_on(pattern, verdict, generations):
    """From the verdict's generation on, the population has its period."""
    universe = Universe.from_pattern(pattern)
    universe.step(verdict.generation - pattern.generation)
    assert universe.population == verdict.population
    if verdict.period:
        assert universe.population
        for _ in range(1 + generations // verdict.period):
            universe.step(verdict.period)
            assert universe.population == verdict.population


@pytest.mark.parametrize(
    ("name", "rule"),
    [
        ("{7,3}", "B2/S34"),
        ("{8,3}", "B2/S345"),
        ("{4,5}", "B2/S12V"),
        ("{7,3}", "34/2/3"),
        ("{8,3}", "B012678/S12346"),
        ("{7,3}", "3 states; 0: n1=2 -> 1; 1: n1>=3 -> 2; 2: n1>=1 -> 1"),
    ],
)
def test_soups_go_on_as_their_verdicts_say(name, rule):
    space, random = get_tiling(name), np.random.default_rng(2)
    cells, empty = space.nearest_cells(Pose(), 12), Pattern.from_cells(space, rule)
    proved = 0
    for _ in range(8):
        soup = empty.with_cells(cells, random.random(12) < 0.5)
        verdict = identify(soup, generations=200)
        check_by_running_on(soup, verdict, 300)
        proved += verdict.period is not None
    assert proved


def test_gliders_that_are_aimed_at_something_settle_only_after_they_hit(move):
    random, hits = np.random.default_rng(0), Counter()
    for n in range(12):
        near = HEPTAGONS.nearest_cells(move.pose_at(40), 60 if n < 6 else 3000)
        flag = Flag(Pose.of(random.choice(near)).cell, int(random.integers(7)), n % 4 > 1)
        target = placed(GLIDER if n % 2 else BLINKING, flag)
        if n % 2:  # both arrive together
            target = moved(target, move_between(target, target.after(4)), -40)
        verdict = identify(GLIDER | target, generations=400)
        check_by_running_on(GLIDER | target, verdict, 400)
        hits[n % 2, verdict.generation > 100] += 1
    assert hits[0, True] and hits[1, True] and hits[0, False] + hits[1, False]


def test_gliders_on_one_axis_are_one_spaceship_however_far_apart(move):
    verdict = identify(GLIDER | moved(GLIDER, move, 25_000))
    assert (verdict.behaviour, verdict.period, verdict.objects[0].count) == ("spaceship", 4, 2)


def test_a_glider_settles_with_what_is_far_behind_it_but_not_far_ahead(move):
    behind, ahead = (moved(BLINKING, move, n).changed(generation=0) for n in (-25_000, 25_000))
    assert str(identify(GLIDER | behind)).startswith("Settles at generation 0 into 2 objects")
    assert identify(GLIDER | ahead, generations=100).behaviour == "unknown"


@pytest.mark.parametrize(("period", "meets"), [(3, False), (4, False), (5, True)])
def test_on_one_axis_only_a_slower_ship_in_front_is_caught(move, period, meets):
    leader = moved(GLIDER, move, 50)
    rays = [
        ShipRay(move, 2, 4, GLIDER.live.cells()),
        ShipRay(move_between(leader, leader.after(4)), 2, period, leader.live.cells()),
    ]
    assert may_cross(rays) == may_cross(rays[::-1]) == meets


def test_a_formation_may_have_ships_of_different_periods(move):
    pair = GLIDER | moved(GLIDER, move, 50)
    pieces = Watch(pair, Specimens()).look(8).as_arrays()
    mixed = pieces._replace(periods=pieces.periods * (1, 2), shifts=pieces.shifts * [[1], [2]])
    assert not [*not_final(pair, mixed)]
    assert [*not_final(pair, mixed, longest=4)]


@pytest.mark.parametrize(("periods", "behaviour"), [(-20, "spaceship"), (100, "unknown")])
def test_a_wall_matters_only_in_the_gliders_way(move, periods, behaviour):
    walls = moved(GLIDER, move, periods).cells
    assert identify(GLIDER.with_marks(walls, 6)).behaviour == behaviour


@pytest.mark.parametrize(
    ("name", "rule"), [("{7,3}", "B1/S1"), ("{3,12}", "B2/S23"), ("{12,12}", "B1/S")]
)
def test_an_explosion_is_stopped_within_a_few_generations(name, rule):
    verdict = identify(Pattern.from_cells(get_tiling(name), rule, [(), (0,), (1,)]))
    assert verdict.behaviour == "grows"
    assert verdict.generation < 15 and verdict.population < 2_000_000


def test_what_is_too_large_to_split_gets_a_verdict_if_it_repeats_whole():
    space = get_tiling("{12,12}")
    cells = space.nearest_cells(Pose(), 300)
    empty = Pattern.from_cells(space, "5 states; 1 -> 1; 2 -> 3; 3 -> 2; 4 -> 1")
    still = identify(empty.with_cells(cells, 1))
    assert str(still) == "Still life: 300 cells"
    assert describe(still).headline == "A still life of 300 cells"
    verdict = identify(empty.with_cells(cells, np.repeat([1, 2], [200, 100])))
    assert str(verdict) == "Oscillator: period 2"
    assert (verdict.rotor, verdict.stator, verdict.heat) == (100, 200, 100)
    assert identify(empty.with_cells(cells, 4), generations=50).behaviour == "unknown"


def test_an_oscillator_too_large_to_split_meets_a_wall_in_any_phase():
    space = get_tiling("{12,12}")
    around = space.neighbours([()], True)[0]
    lone_cells = [far_path(space, 6, seed) for seed in range(300)]
    pattern = Pattern.from_cells(space, "B2/S01V", [around[0], around[4], *lone_cells])
    assert identify(pattern).rotor == 1  # the first tile, which is dead at the start
    assert identify(pattern.with_marks([around[8]], 6)).behaviour == "unknown"
