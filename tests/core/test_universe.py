import math
import tracemalloc

import numpy as np
import pytest
from every_tiling import EVERY_TILING, tiling_named
from plain_stepper import cell_states

from tessellife.core import Parallelogram, Patch, Pattern, TessellifeError, Torus, Universe
from tessellife.core.engines.neighbour_arrays import grouped_cells
from tessellife.core.errors import MemoryLimitError
from tessellife.core.presets import default_rule
from tessellife.tilings import get_tiling
from tessellife.tilings.tiling import widened

SQUARE, RHOMBS = get_tiling("square"), get_tiling("penrose-rhomb")
GLIDER = np.array([(1, 0, 0), (2, 1, 0), (0, 2, 0), (1, 2, 0), (2, 2, 0)])


def life(cells, bounds=None):
    universe = Universe(SQUARE, "B3/S23", bounds)
    universe.set(cells)
    return universe


@pytest.mark.parametrize("start", [0, -(10**17)])
def test_a_glider_moves_one_cell_diagonally_in_four_generations(start):
    universe = life(GLIDER + np.array([start, start, 0]))
    universe.step(4)
    assert (universe.live_cells() - (start + 1, start + 1, 0)).tolist() == GLIDER.tolist()
    assert (universe.generation, universe.population) == (4, 5)


def test_the_r_pentomino_has_116_cells_at_generation_1103():
    universe = life([(1, 0, 0), (2, 0, 0), (0, 1, 0), (1, 1, 0), (1, 2, 0)])
    universe.step(1103)
    assert universe.population == 116


def test_a_glider_circles_a_torus():
    universe = life(GLIDER, Torus(9, 9))
    universe.step(36)
    assert universe.live_cells().tolist() == GLIDER.tolist()
    assert universe.get(GLIDER + np.array([-9, 18, 0])).tolist() == [1] * 5


@pytest.mark.parametrize("name", EVERY_TILING)
def test_cells_read_back_as_they_were_set(name):
    tiling = tiling_named(name)
    universe, cells = Universe(tiling, default_rule(tiling)), tiling.cells_in(-9, -9, 9, 9)
    assert not universe.get(cells).any()
    states = np.arange(len(cells)) % 3 == 0
    universe.set(cells, 1)
    universe.set(cells, states)
    universe.set([])
    assert universe.get(cells).tolist() == states.tolist()
    assert sorted(universe.live_cells().tolist()) == cells[states].tolist()
    assert universe.get([]).tolist() == []


@pytest.mark.parametrize("name", EVERY_TILING)
@pytest.mark.parametrize("rule", ["B12/S12", "B0/S1"])
def test_a_snapshot_at_an_odd_generation_runs_on_as_its_universe_does(name, rule):
    tiling = tiling_named(name)
    universe = Universe(tiling, rule)
    universe.set(tiling.cells_in(-4, -4, 4, 4)[::2])
    universe.step(3)
    snapshot, then = universe.snapshot(), cell_states(universe)
    copy = Universe.from_pattern(snapshot)
    for each in (universe, copy):
        each.step(4)
    assert copy.snapshot() == universe.snapshot()
    assert then and cell_states(snapshot) == then


def test_a_new_rule_keeps_the_cells_the_bounds_and_the_generation():
    universe = life(GLIDER, Torus(20, 20))
    universe.step(3)
    before = universe.snapshot()
    universe.rule = "B/S"
    assert universe.snapshot() == before.with_rule("B/S")
    universe.step()
    assert universe.population == 0


def test_a_snapshot_of_a_box_holds_every_cell_in_it():
    universe = life([(0, 0, 0), (63, 64, 0), (9000, 0, 0)])
    assert set(cell_states(universe.snapshot((0, 0, 64, 65)))) == {(0, 0, 0), (63, 64, 0)}


@pytest.mark.parametrize("name", ["penrose-rhomb", "penrose-kite-dart", "ammann-beenker"])
def test_an_aperiodic_snapshot_of_a_box_holds_its_cells_and_no_distant_ones(name):
    tiling = get_tiling(name)
    universe = Universe(tiling, "345/2/4")
    cells = tiling.cells_in(-25, -25, 25, 25)
    universe.set(cells, np.random.default_rng(0).integers(0, 4, len(cells)))
    twin = Universe.from_pattern(universe.snapshot())  # never asked for a box
    for box in [(0, 0, 5, 5), (-40, -40, 40, 12), (15, -60, 60, 60), (-1e6, -1e6, 1e6, 1e6)]:
        universe.step(7)  # the pattern grows, so each box is asked of more cells
        twin.step(7)
        whole, part = twin.snapshot(), universe.snapshot(box)
        assert universe.snapshot() == whole
        meeting = whole.cells[tiling.meet(whole.cells, box)]
        assert len(meeting) and part.store.states_at(meeting).all()
        assert np.array_equal(whole.store.states_at(part.cells), part.states)
        assert tiling.meet(part.cells, widened(box, 4 * tiling.tile_radius)).all()
    assert universe.snapshot((500, 500, 510, 510)).population == 0


def test_a_small_box_of_a_large_aperiodic_universe_looks_at_few_cells(monkeypatch):
    universe = Universe(RHOMBS, "B/S01234")
    universe.set(RHOMBS.cells_in(-130, -130, 130, 130))
    looked_at, pack = [], grouped_cells.pack

    def counted(states, *others):
        looked_at.append(states.size)
        pack(states, *others)

    monkeypatch.setattr(grouped_cells, "pack", counted)
    assert 25 < universe.snapshot((0, 0, 5, 5)).population < 200
    assert 0 < sum(looked_at) < universe.population / 10


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (lambda universe: universe.set([(5, 5, 0), (99, 0, 0)]), "outside the 20 × 20 patch"),
        (lambda universe: universe.set([(5, 5, 0), (0, 0, 1)]), "not a cell of the square"),
        (lambda universe: universe.set([(5, 5)]), "three whole numbers"),
        (lambda universe: universe.get("cells"), "three whole numbers"),
        (lambda universe: universe.set(GLIDER, 2), "whole numbers 0 to 1"),
        (lambda universe: universe.set(GLIDER, 256), "whole numbers 0 to 1"),
        (lambda universe: universe.set(GLIDER, -1), "whole numbers 0 to 1"),
        (lambda universe: universe.set(GLIDER, 0.5), "whole numbers 0 to 1"),
        (lambda universe: universe.set(GLIDER, [0, 0]), "2 states were given for 5 cells"),
        (lambda universe: universe.set(GLIDER, [[0], [0, 0]]), "one state for all"),
        (lambda universe: universe.step(-1), "0 or more, not -1"),
        (lambda universe: universe.step(1.5), "0 or more, not 1.5"),
        (lambda universe: universe.step_and_count(-1), "0 or more, not -1"),
        (lambda universe: universe.step_briefly(-1), "0 or more, not -1"),
        (lambda universe: setattr(universe, "rule", "B9/S"), "only 8 neighbours"),
        (lambda universe: setattr(universe, "rule", 3), "a rule is text"),
    ],
)
def test_a_refused_request_names_its_cause_and_changes_nothing(misuse, cause):
    universe = life(GLIDER, Patch(-10, -10, 10, 10))
    before = universe.snapshot()
    with pytest.raises(TessellifeError, match=cause):
        misuse(universe)
    assert universe.snapshot() == before


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Universe("square", "B3/S23"), "get_tiling"),
        (lambda: Universe(SQUARE, "B3/S23", (9, 9)), "bounds are a Torus"),
        (lambda: Universe(RHOMBS, "B3/S23", Torus(9, 9)), "never repeats"),
        (lambda: Universe(RHOMBS, "B3/S23", Parallelogram(9, 9)), "never repeats"),
        (lambda: Universe(RHOMBS, "B0/S8", Patch(0, 0, 1e6, 1e6)), "memory limit"),
        (lambda: Universe(get_tiling("line"), "W30", Patch(0, 2, 9, 3)), "misses the line"),
        (lambda: Torus(0, 5), "whole numbers from 1"),
        (lambda: Torus(5, 2.5), "whole numbers from 1"),
        (lambda: Torus(5, 5, shift=0.5), "shift must be a whole number"),
        (lambda: Patch(0, 0, 0, 1), "x0 < x1"),
        (lambda: Patch(0, 0, math.inf, 1), "finite"),
        (lambda: Patch("0", 0, 1, 1), "finite"),
    ],
)
def test_a_universe_that_cannot_exist_is_refused_with_its_cause(make, cause):
    with pytest.raises(TessellifeError, match=cause):
        make()


@pytest.mark.parametrize("name", ["penrose-kite-dart", "penrose-rhomb"])
def test_penrose_cells_run_a_trillion_edges_out_and_are_refused_far_beyond(name):
    tiling = tiling_named(name)
    universe, cell = Universe(tiling, "B1/S"), tiling.cell_at(1e12, -1e12)
    universe.set(cell)
    universe.step()
    assert sorted(universe.live_cells().tolist()) == sorted(tiling.neighbours(cell)[0].tolist())
    with pytest.raises(TessellifeError, match="too far away"):
        universe.set([10**14, 0, 0])


@pytest.mark.parametrize("value", ["a", -1, [2], float("nan")], ids=repr)
@pytest.mark.parametrize("limit", ["threads", "memory_limit"])
def test_a_limit_that_is_not_a_count_is_refused_by_name(limit, value):
    blank = Universe(get_tiling("square"), "Life").snapshot()
    with pytest.raises(TessellifeError, match=limit):
        Universe(blank.tiling, blank.rule, **{limit: value})
    with pytest.raises(TessellifeError, match=limit):
        Universe.from_pattern(blank, **{limit: value})


@pytest.mark.parametrize("limit", [math.inf, 10**400], ids=["inf", "vast"])
def test_a_memory_limit_can_be_endless(limit):
    universe = Universe(SQUARE, "R2,C0,S,B1", memory_limit=limit)
    universe.set([0, 0, 0])
    assert universe.step_and_count(1).tolist() == [24]


@pytest.mark.parametrize(
    ("name", "rule", "cell", "megabytes", "most"),
    [
        ("square", "R9,C0,S0-360,B1-360", (0, 0, 0), 12, 1.2),
        ("cubic", "/1/256/M", (0, 0, 0), 12, 1.2),
        ("cubic", "3D/1", (5, 5, 5), 16, 1),
    ],
)
def test_an_explosion_keeps_near_its_memory_limit_as_it_grows(name, rule, cell, megabytes, most):
    start, limit = Pattern.from_cells(get_tiling(name), rule, cell), megabytes * 2**20
    start.after(1)  # loading the kernel takes memory too
    tracemalloc.start()
    try:
        with pytest.raises(MemoryLimitError):
            Universe.from_pattern(start, memory_limit=limit).step(1000)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert limit / 2 < peak < most * limit


@pytest.mark.parametrize("box", [5, (0, 0, 1), "abcd"])
def test_a_snapshots_box_is_four_numbers(box):
    with pytest.raises(TessellifeError, match="four numbers"):
        Universe(SQUARE, "Life").snapshot(box)


def test_a_patch_beyond_all_addresses_is_refused_under_a_ranged_rule():
    with pytest.raises(TessellifeError, match="too far from the origin"):
        Universe(SQUARE, "R2,C0,S2-3,B3", bounds=Patch(1e300, 0, 2e300, 5)).step(1)
