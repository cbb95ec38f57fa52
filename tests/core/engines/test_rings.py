"""The engine of the hyperbolic plane, against a plain stepper and the general engine."""

import numpy as np
import pytest
from discs import GLIDER, HEPTAGONS, far_path, plain_step

from tessellife.core import Pattern, Universe
from tessellife.core.engines.interface import run_to
from tessellife.core.engines.neighbour_arrays.engine import NeighbourArrayEngine
from tessellife.core.errors import MemoryLimitError
from tessellife.tilings import get_tiling
from tessellife.tilings.hyperbolic.motion import Pose

CONDUCTS = {0: 0, 1: 2, 2: 3}
RULES = {
    "WireWorld": lambda own, seen: CONDUCTS.get(own, 1 if seen[1] in (1, 2) else 3),
    "B2/S34": lambda own, seen: int(seen[1] in ((3, 4) if own else (2,))),
    "B2/S12V": lambda own, seen: int(seen[1] in ((1, 2) if own else (2,))),
    "23/3/4": lambda own, seen: (
        1 if own < 2 and seen[1] in ((2, 3) if own else (3,)) else (own + bool(own)) % 4
    ),
    "3 states; 0: n1>=1, n2=1 -> 2; 2: n1<2 -> 1; 1 -> 1": lambda own, seen: (
        2 * (seen[1] >= 1 and seen[2] == 1) if own == 0 else int(own == 1 or seen[1] < 2)
    ),
}


def states_of(pattern):
    return dict(zip(pattern.cells, pattern.states.tolist(), strict=True))


def soup(space, rule, rings, size=40):
    """A soup on the tree's seam, so many rings out."""
    centre = Pose.of(space.checked([far_path(space, rings, None)])[0])
    empty = Pattern.from_cells(space, rule)
    states = np.random.default_rng(rings).integers(empty.rule.states, size=size)
    return empty.with_cells(space.nearest_cells(centre, size), states)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("name", ["{7,3}", "{5,4}", "{4,5}", "{3,7}", "{3,12}", "{9,7}"])
@pytest.mark.parametrize("rings", [0, 72])
def test_soups_run_as_a_plain_stepper_says(name, rule, rings):
    pattern = soup(get_tiling(name), rule, rings)
    universe, live = Universe.from_pattern(pattern), states_of(pattern)
    while 0 < len(live) < 200 and universe.generation < 6:
        universe.step()
        live = plain_step(pattern.tiling, live, RULES[rule], rule.endswith("V"))
        assert states_of(universe.snapshot()) == live
        assert universe.population == len(live)
    assert universe.generation


@pytest.mark.parametrize("rule", ["B2/S34", "B01234/S01", "B012345/S013457"])
def test_the_general_engine_agrees_even_where_the_background_is_alive(rule):
    pattern = soup(HEPTAGONS, rule, 3)
    general = NeighbourArrayEngine(pattern, 2**30, 1)
    general.write(pattern.store, pattern.store)
    run_to(general, 4)
    assert general.live() == pattern.after(4).store
    assert general.population()


def test_the_glider_flies_a_ring_in_two_generations_and_leaves_no_nodes_behind():
    universe = Universe.from_pattern(GLIDER, memory_limit=30 * 2**20)
    assert set(universe.step_and_count(100_000)[3::4]) == {10}
    rings = [*map(len, universe.live_cells())]
    assert 49_995 < min(rings) < max(rings) < 50_005


@pytest.mark.parametrize("name", ["{7,3}", "{5,4}", "{3,7}", "{3,12}", "{12,12}"])
@pytest.mark.parametrize("rings", [0, 72])
def test_pruning_the_tree_at_any_moment_changes_no_cell(name, rings):
    pattern = soup(get_tiling(name), "12/2/3", rings, size=12)
    universe = Universe.from_pattern(pattern)
    while universe.generation < 8 and 0 < universe.population < 2000:
        universe._engine._prune()
        fresh = Universe.from_pattern(universe.snapshot())
        assert universe._engine._tree.count == fresh._engine._tree.count
        universe.step()
        assert universe.snapshot() == pattern.after(universe.generation)


def test_the_glider_stops_whole_when_its_own_path_and_the_atlass_would_fill_the_memory():
    universe = Universe.from_pattern(GLIDER, memory_limit=2**20)
    with pytest.raises(MemoryLimitError):
        universe.step(10**6)
    assert universe.snapshot() == GLIDER.after(universe.generation)
    Universe.from_pattern(GLIDER.after(2 * universe.generation - 200), memory_limit=2**20)
    with pytest.raises(MemoryLimitError):
        Universe.from_pattern(GLIDER.after(2 * universe.generation + 200), memory_limit=2**20)


def test_a_write_that_does_not_fit_changes_nothing_and_takes_no_room_from_the_next():
    universe = Universe.from_pattern(GLIDER, memory_limit=2**20)
    for generation in (0, 4):
        with pytest.raises(MemoryLimitError):
            universe.set([(), (5,), far_path(HEPTAGONS, 20_000)], [0, 1, 1])
        assert universe.snapshot() == GLIDER.after(generation)
        if generation:
            universe.set([far_path(HEPTAGONS, 5000, seed=1)])
        universe.step(4)
    assert universe.snapshot() == GLIDER.after(8)


@pytest.mark.parametrize(
    ("rule", "next_state"),
    [
        ("B[9,10]/S[120]", lambda own, seen: int(seen[1] in ((120,) if own else (9, 10)))),
        (
            "3 states; 1: n0=0, n1=120 -> 2; 1: n0>=100 -> 1; 0: n1>=10 -> 2",
            lambda own, seen: (
                2 * (seen[1] >= 10) if not own else 2 if seen[1] == 120 else int(seen[1] <= 20)
            ),
        ),
    ],
)
def test_counts_reach_all_120_neighbours_of_a_dodecagon(rule, next_state):
    space = get_tiling("{12,12}")
    live = dict.fromkeys([(), *space.neighbours([()])[0]], 1)
    pattern = Pattern.from_cells(space, rule, [*live])
    assert states_of(pattern.after(1)) == plain_step(space, live, next_state)
    assert () in states_of(pattern.after(1))


def test_an_explosion_stops_whole_at_the_memory_limit_and_can_be_erased():
    start = soup(HEPTAGONS, "B1/S12", 0)
    universe = Universe.from_pattern(start, memory_limit=8 * 2**20)
    for _ in range(2):
        with pytest.raises(MemoryLimitError, match="8 MB"):
            universe.step(100)
    full = universe.snapshot()
    assert full == start.after(universe.generation)
    assert full.population > 20_000
    universe.set(full.cells[3:], 0)
    assert universe.population == 3


def test_an_edit_in_the_middle_of_a_long_generation_counts():
    universe = Universe.from_pattern(soup(HEPTAGONS, "B1/S12", 0))
    while universe.population < 80_000:
        universe.step()
    generation = universe.generation
    universe.step_briefly(1)
    assert universe.generation == generation
    universe.set([(), (3,), far_path(HEPTAGONS, 40)], [0, 1, 1])
    edited = universe.snapshot()
    universe.step()
    assert universe.snapshot() == edited.after(1)


@pytest.mark.parametrize("rule", ["B3/S12", "12/3/3", "B0/S"])
@pytest.mark.parametrize("name", ["{5,4}", "{12,12}"])
def test_marks_change_no_live_cell(name, rule):
    plain = soup(get_tiling(name), rule, 40, size=8)
    marked = plain.with_marks().after(1)
    assert marked.live == plain.after(1).live
    assert {*marked.marks.cells, *marked.cells} == {*plain.cells, *marked.cells}


def test_marks_keep_the_gliders_trail():
    marked = GLIDER.with_marks().after(8)
    assert marked.live == GLIDER.after(8).live
    assert set(marked.marks.cells) | set(marked.cells) == {
        cell for n in range(9) for cell in GLIDER.after(n).cells
    }


def test_a_ship_is_named_rightly_between_prunings_without_spelling_its_whole_way_again(monkeypatch):
    stems, universe, spelled = HEPTAGONS.names.stems, Universe.from_pattern(GLIDER), []
    goal, after = GLIDER.after(200_000), stems.after
    monkeypatch.setattr(stems, "after", lambda link: spelled.append(link) or after(link))
    for _ in range(100):
        universe.step(2000)
        now = universe.snapshot()
    assert now == goal
    strides = 100_000 / HEPTAGONS.names.stride
    assert len(spelled) < 2.2 * strides  # it flies between two branches of the tree
