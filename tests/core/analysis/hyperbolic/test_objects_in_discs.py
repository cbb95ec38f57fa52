"""Objects on hyperbolic tilings are told apart up to every symmetry, at any distance."""

import copy
import itertools
import math
import pickle
import subprocess
import sys

import numpy as np
import pytest
from discs import GLIDER, HEPTAGONS, PAIRS, far_path, placed

from tessellife.core import Pattern, identify, object_at
from tessellife.core.analysis.objects.specimen import Specimen
from tessellife.core.analysis.records import verdict_record
from tessellife.core.analysis.recurrence import move_between
from tessellife.tilings import get_tiling
from tessellife.tilings.adjacency import EDGES, TOUCHING
from tessellife.tilings.hyperbolic.motion import Flag, Pose
from tessellife.tilings.hyperbolic.moves import FlagMove
from tessellife.tilings.hyperbolic.names import ROOT

PENTAGON_SHIP = [(), (6,), (7, 4), (9, 3), (0, 0), (0,), (2,), (1,)]
SHIPS = {
    "h7.3-q4-8_3zmpw17z": (GLIDER, "c/2", 1.968),
    "h5.4-q1-8_hz9ny702": (
        Pattern.from_cells(get_tiling("{5,4}"), "B2/S3", PENTAGON_SHIP),
        "c",
        1.061,
    ),
    "h3.9-q10-4_x70twha0": (
        Pattern.from_cells(get_tiling("{3,9}"), "B3/S27", [(), (15, 0), (13, 3), (13, 4)]),
        "c/5",
        2.563,
    ),
}


def frozen(space, cells, states=1):
    """Any cells as a still life."""
    empty = Pattern.from_cells(space, "3 states; 1 -> 1; 2 -> 2")
    return Specimen(empty.with_cells(cells, states), 1)


def far_flag(space, rings, seed, edge=0, mirrored=False):
    return Flag(Pose.of(space.checked([far_path(space, rings, seed)])[0]).cell, edge, mirrored)


@pytest.mark.parametrize("identifier", SHIPS)
def test_a_ship_has_one_stored_identifier_in_every_place_turn_and_phase(identifier):
    ship, speed, distance = SHIPS[identifier]
    for n, (rings, seed) in enumerate([(0, 0), (2, 1), (300, 2), (300, None)]):
        flag = far_flag(ship.tiling, rings, seed, n, n % 2 == 1)
        verdict = identify(placed(ship.after(n), flag))
        assert [each.identifier for each in verdict.objects] == [identifier]
        assert (verdict.behaviour, verdict.speed_text) == ("spaceship", speed)
        assert verdict.distance == pytest.approx(distance, abs=5e-4)


def test_the_glider_is_described_without_a_heading():
    verdict = identify(GLIDER)
    assert str(verdict) == "Spaceship: period 4, moves at c/2, which is 2 tiles each period"
    record = verdict_record(verdict)
    assert (record["shift"], record["heading"], record["distance"]) == (None, None, 1.967973)
    assert verdict.objects[0].details_in_words()["Box"] == "11.02 tile edges across"


def test_a_ships_move_says_where_it_will_be_and_where_it_was():
    move = move_between(GLIDER, GLIDER.after(4))
    later = GLIDER.after(4000).live.cells()
    assert GLIDER.with_cells(move.apply(later, -1000), 1).live == GLIDER.live
    assert HEPTAGONS.sight(later, move.pose_at(1000)).distances.max() < 5
    assert HEPTAGONS.distance(move.pose_at(-1), move.pose_at(2.5)) == pytest.approx(3.5 * 1.967973)


def test_a_ship_that_comes_back_reflected_has_twice_that_period():
    specimen = identify(SHIPS["h3.9-q10-4_x70twha0"][0]).objects[0].specimen
    assert (specimen.sub_period.generations, specimen.sub_period_symmetry) == (5, "reflected")


def test_what_comes_back_turned_is_an_oscillator():
    pair = Pattern.from_cells(get_tiling("{5,4}"), "B2/S3", [(), (1,)])
    verdict = identify(placed(pair, far_flag(pair.tiling, 300, None)))
    assert str(verdict).endswith("period 2; the same shape after 1 generation, but turned by 90°")
    assert verdict.objects[0].identifier == "h5.4-p2-4-2_atvbaqav"
    assert move_between(pair, pair.after(1)) is None


@pytest.mark.parametrize("name", ["{7,3}", "{4,5}", "{3,8}", "{12,12}"])
def test_shapes_share_an_identifier_only_if_some_flag_takes_one_to_the_other(name):
    space, random = get_tiling(name), np.random.default_rng(0)
    pool, flags = space.nearest_cells(Pose(), 9), range(space.symbol.p)
    pairs = set()
    for _ in range(25):
        cells, states = random.permutation(pool)[:3], random.choice([1, 1, 1, 2], 3)
        views = (
            space.carried(cells, Pose.of(cell).cell, Flag(ROOT, edge, mirrored))[0]
            for cell, edge, mirrored in itertools.product(cells, flags, (False, True))
        )
        plain = min(sorted(np.column_stack([each, states]).tolist()) for each in views)
        pairs.add((str(plain), frozen(space, cells, states).identifier))
    assert 3 < len(pairs) == len(dict(pairs)) == len({each for _, each in pairs}) < 25


@pytest.mark.parametrize(("p", "q"), PAIRS[::9])
def test_a_tile_an_edge_and_a_corner_have_their_own_symmetries(p, q):
    space = get_tiling(f"{{{p},{q}}}")
    around = space.neighbour_lists(np.array([ROOT]), TOUCHING)[0]
    for count, order in [(0, 2 * p), (1, 4), (q - 1, 2 * q)]:
        specimen = frozen(space, np.vstack([ROOT, around[:count]]))
        assert space.group_of(specimen.symmetries).name == f"D{order}"


@pytest.mark.parametrize("name", ["{7,3}", "{4,5}", "{3,7}", "{5,4}", "{3,12}"])
@pytest.mark.parametrize("neighbourhood", [TOUCHING, EDGES])
def test_a_moves_steps_are_the_fewest_that_take_any_cell_to_its_image(name, neighbourhood):
    space, random = get_tiling(name), np.random.default_rng(1)
    near = space.nearest_cells(Pose(), 20)
    for cell in random.permutation(near)[:4]:
        move = FlagMove(space, ROOT, Flag(Pose.of(cell).cell, int(random.integers(3))))
        if move.is_turn:
            continue
        fewest = math.inf
        for start in space.nearest_cells(move.pose_at(), 12):
            reached, goal, steps = start[None], move.apply(start[None]), 0
            while steps < fewest and not (reached == goal).all(axis=1).any():
                reached, steps = space.surround(reached, neighbourhood).cells, steps + 1
            fewest = steps
        assert move.shift_in(neighbourhood) == (fewest, 0)


def test_a_click_picks_one_glider_of_two():
    other = placed(GLIDER, far_flag(HEPTAGONS, 300, 3))
    assert object_at(GLIDER | other, [other.cells[0]]).live == other.live


def test_a_verdict_from_far_out_means_the_same_in_another_process():
    far = GLIDER.after(100_000)
    verdict = identify(far)
    assert verdict.objects[0].specimen.graph.edges
    code = (
        "import pickle, sys; (one,) = pickle.load(sys.stdin.buffer).objects; it = one.specimen;"
        "names = it.pattern.tiling.addresses; names(it.graph.cells);"
        "pickle.dump((sorted(one.places[0]), it.move.length, it.recurs()), sys.stdout.buffer)"
    )
    answer = subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(verdict))
    assert pickle.loads(answer) == (sorted(far.cells), pytest.approx(1.967973), True)


def test_a_copy_of_a_verdicts_objects_has_their_places():
    assert sorted(copy.copy(identify(GLIDER).objects[0]).places[0]) == sorted(GLIDER.cells)
