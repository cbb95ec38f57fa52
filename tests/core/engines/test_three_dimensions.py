"""The engines in three dimensions, against a plain stepper."""

from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
import pytest
from plain_stepper import cell_states
from solids import CUBE_GLIDER, CUBES, SPHERE_GLIDER, SPHERES, STEPS, plain_step

from tessellife.core import Parallelogram, Pattern, Rule, TessellifeError, Torus, Universe, engines
from tessellife.core.engines.bit_planes.solid_centred import ORIGIN
from tessellife.core.engines.bit_planes.solid_engine import SolidEngine
from tessellife.core.errors import MemoryLimitError
from tessellife.core.marks import Family
from tessellife.core.marks.states import WALL
from tessellife.core.stores.packed import PackedCells

BLOCK = np.array(list(product(range(-2, 2), repeat=3)))
CORNER = -ORIGIN
"""Where eight chunks meet, if there are no bounds."""
SIDES = [(1, 1, 1), (2, 1, 3), (1, 2, 2), (63, 65, 15), (65, 63, 17), (64, 64, 16), (100, 129, 33)]


class Counts:
    """A rule of random counts, which both a universe and the plain stepper can run."""

    def __init__(self, letter, states, random, birth=()):
        counts = np.arange(len(STEPS[letter]) + 1)
        self.birth = {*birth, *counts[2:][random.random(len(counts) - 2) < 0.4].tolist()}
        self.survival = set(counts[random.random(len(counts)) < 0.5].tolist())
        self.letter, self.states = letter, states

    @property
    def rule(self):
        survival, birth = (",".join(map(str, each)) for each in (self.survival, self.birth))
        return Rule.parse(f"{survival}/{birth}/{self.states}/{self.letter}")

    def step(self, cells, bounds):
        sides, wraps = bounds and bounds.sides, isinstance(bounds, Torus)
        return plain_step(cells, self.letter, self.birth, self.survival, self.states, sides, wraps)


def scatter(universe, corner, random):
    """Draw and erase cells all round a corner."""
    cells = BLOCK + corner
    if isinstance(universe.bounds, Parallelogram):
        cells %= universe.bounds.sides
    states = random.choice([0, 1, 1, random.integers(universe.rule.states)], len(cells))
    universe.set(cells, states)


def assert_steps_plainly(universe, counts, generations):
    cells = cell_states(universe)
    for _ in range(generations):
        cells = counts.step(cells, universe.bounds)
    populations = universe.step_and_count(generations)
    assert cell_states(universe) == cells, counts.rule
    assert populations[-1] == universe.population == len(cells)
    assert universe.get(list(cells)).tolist() == list(cells.values())
    store = universe.snapshot().store
    assert store == PackedCells(store.keys, store.words), "its rows are in order"


@pytest.mark.parametrize("states", [2, 3, 4, 10, 256])
@pytest.mark.parametrize("letter", STEPS)
def test_counts_step_plainly_across_the_faces_edges_and_corners_of_chunks(letter, states):
    random = np.random.default_rng([ord(letter), states])
    far = np.array([1, -1, 1]) * 2**50
    for corner in (0, CORNER + far, CORNER * random.permutation([0, 1, 1])):
        counts = Counts(letter, states, random)
        universe = Universe(counts.rule.tiling, counts.rule)
        for generations in (1, 2):
            scatter(universe, corner, random)
            assert_steps_plainly(universe, counts, generations)
        assert isinstance(universe._engine, SolidEngine)


@pytest.mark.parametrize("sides", SIDES)
@pytest.mark.parametrize("shape", [Torus, Parallelogram])
def test_a_box_or_torus_of_any_sides_steps_plainly(shape, sides):
    random = np.random.default_rng(sides)
    for letter, states in zip(STEPS, random.permutation([2, 2, 2, 3, 5]), strict=True):
        counts = Counts(letter, states, random)
        universe = Universe(counts.rule.tiling, counts.rule, shape(*sides[:2], depth=sides[2]))
        for generations in (1, 2):
            scatter(universe, 0, random)
            assert_steps_plainly(universe, counts, generations)


@pytest.mark.parametrize("corner", CORNER + list(product((-1, 0), repeat=3)))
def test_a_lone_cell_in_a_corner_of_a_chunk_is_seen_from_seven_others(corner):
    universe = Universe(CUBES, "3D/1")
    universe.set(corner)
    universe.step()
    assert set(cell_states(universe)) == {tuple(corner + step) for step in STEPS["M"]}


@pytest.mark.parametrize("bounds", [None, Torus(70, 70, depth=20)])
@pytest.mark.parametrize("rule", ["4555", "5766", "13-26/13-14,17-19/2/M", "4/4/5/M", "3D3/3H"])
def test_a_soup_that_falls_asleep_in_parts_runs_as_on_neighbour_arrays(rule, bounds, monkeypatch):
    rule, random = Rule.parse(rule), np.random.default_rng(3)
    cells = np.argwhere(random.random((18, 18, 18)) < (0.7 if "13" in str(rule) else 0.25)) - 8
    cells += 0 if bounds else CORNER
    start = Pattern.from_cells(rule.tiling, rule, cells, bounds=bounds)
    fast = Universe.from_pattern(start)
    monkeypatch.setattr(engines, "fits_solid_planes", lambda pattern: False)
    general = Universe.from_pattern(start)
    for generations in (7, 20):
        assert (fast.step_and_count(generations) == general.step_and_count(generations)).all()
        assert fast.snapshot() == general.snapshot()


@pytest.mark.parametrize("survives_a_crowd", [False, True])
@pytest.mark.parametrize("letter", "MH")
def test_under_b0_the_cells_that_differ_from_the_background_are_kept(letter, survives_a_crowd):
    random, bounds = np.random.default_rng(5), Torus(5, 6, depth=4)
    counts, crowd = Counts(letter, 2, random, birth=[0]), {len(STEPS[letter])}
    counts.survival = counts.survival | crowd if survives_a_crowd else counts.survival - crowd
    universe, every = Universe(counts.rule.tiling, counts.rule, bounds), set(np.ndindex(5, 6, 4))
    scatter(universe, 0, random)

    def truly_alive():
        kept = set(cell_states(universe))
        return dict.fromkeys(every - kept if universe.snapshot().background else kept, 1)

    for _ in range(4):
        expected = counts.step(truly_alive(), bounds)
        universe.step()
        assert truly_alive() == expected


@pytest.mark.parametrize("is_fast", [True, False])
@pytest.mark.parametrize("bounds", [Torus(3, 2, depth=18), Parallelogram(66, 2, depth=3)])
def test_b0_with_fading_states_fills_its_bounds(bounds, is_fast, monkeypatch):
    monkeypatch.setattr(engines, "fits_solid_planes", lambda pattern: is_fast)
    random = np.random.default_rng(6)
    counts = Counts("F", 3, random, birth=[0])
    universe = Universe(CUBES, counts.rule, bounds)
    scatter(universe, 0, random)
    assert_steps_plainly(universe, counts, 1)
    assert_steps_plainly(universe, counts, 4)
    with pytest.raises(MemoryLimitError):
        Universe(CUBES, counts.rule, Torus(10**9, 10**9, depth=10**9))


@pytest.mark.parametrize("space", [CUBES, SPHERES])
def test_an_electron_runs_up_a_wire_and_round_a_torus(space):
    wire = [(0, 0, z) for z in range(20)]
    universe = Universe(space, "WireWorld", Torus(4, 4, depth=20))
    universe.set(wire, [2, 1] + [3] * 18)
    universe.step(25)
    assert universe.get(wire).tolist() == [3] * 5 + [2, 1] + [3] * 13


def test_a_table_fills_a_box_with_nothing_beyond_it():
    rule = "3 states; 0: n1=0 -> 1; 1: n1=7 -> 2; 2 -> 2"
    universe = Universe(CUBES, rule, Parallelogram(7, 8, depth=9))
    assert universe.step_and_count(2).tolist() == [7 * 8 * 9, 8]
    assert cell_states(universe) == dict.fromkeys(product((0, 6), (0, 7), (0, 8)), 2)


@pytest.mark.parametrize(
    ("glider", "period", "shift"), [(CUBE_GLIDER, 4, (1, 0, 1)), (SPHERE_GLIDER, 2, (0, -1, 0))]
)
def test_a_glider_flies_far_in_a_few_megabytes(glider, period, shift):
    universe = Universe.from_pattern(glider, memory_limit=2**23)
    universe.step(period * 10_000)
    assert np.array_equal(universe.live_cells(), glider.cells + np.multiply(shift, 10_000))


def test_a_still_life_sleeps_through_any_number_of_generations():
    universe = Universe(CUBES, "5766")
    universe.set(list(product((-1, 0), repeat=3)))
    universe.step(10**30)
    assert universe.population == 8


def test_an_explosion_stops_whole_at_the_memory_limit():
    start = Pattern.from_cells(CUBES, "3D/1", (5, 5, 5))
    limited, free = Universe.from_pattern(start, memory_limit=2**21), Universe.from_pattern(start)
    for _ in range(2):
        with pytest.raises(MemoryLimitError):
            limited.step(1000)
    free.step(limited.generation)
    assert limited.generation > 20 and limited.snapshot() == free.snapshot()


def test_threads_give_the_same_cells():
    cells = np.argwhere(np.random.default_rng(9).random((130, 70, 100)) < 0.1)
    start = Pattern.from_cells(CUBES, "4/4/5/M", cells)

    def run(threads):
        universe = Universe.from_pattern(start, threads=threads)
        return [universe.step_and_count(8).tolist() for _ in range(5)], universe.snapshot()

    with ThreadPoolExecutor(3) as pool:
        alone, *shared = pool.map(run, [1, 2, 3])
    assert shared == [alone, alone]


def test_hashlife_is_refused_with_its_cause():
    with pytest.raises(TessellifeError, match="since cubic is not a tiling of the plane"):
        Universe.from_pattern(CUBE_GLIDER, engine="hashlife")


@pytest.mark.parametrize("has_wall", [False, True])
def test_a_glider_with_marks_leaves_its_trail(has_wall):
    start = CUBE_GLIDER.with_family(Family.HISTORY)
    universe, plain = Universe.from_pattern(start), Universe.from_pattern(CUBE_GLIDER)
    walls = {(9, 9, 9)} if has_wall else set()
    universe.write(np.array([(9, 9, 9)]), np.array([WALL * has_wall], np.uint8))
    visited = set(cell_states(plain))
    for _ in range(8):
        plain.step()
        visited |= set(cell_states(plain))
    universe.step(8)
    assert universe.snapshot().live == plain.snapshot().live
    assert set(map(tuple, universe.snapshot().store.cells().tolist())) == visited | walls
