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

RULES = {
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


def test_marks_keep_the_gliders_trail():
    marked = GLIDER.with_marks().after(8)
    assert marked.live == GLIDER.after(8).live
    assert set(marked.marks.cells) | set(marked.cells) == {
        cell for n in range(9) for cell in GLIDER.after(n).cells
    }
