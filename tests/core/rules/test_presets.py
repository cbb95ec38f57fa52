"""What the presets' descriptions say. Their gliders are in `test_known_patterns`."""

import itertools
import math
import re

import numpy as np
import pytest
from discs import PAIRS

from tessellife.core import Rule, Torus, Universe, identify
from tessellife.core.presets import conventions
from tessellife.patterns.catalogue.entries import library
from tessellife.tilings import get_tiling, tiling_names
from tessellife.tilings.registry import PAPERS_TILINGS, space_names


def started(name, preset, cells, bounds=None):
    universe = Universe(get_tiling(name), preset, bounds)
    universe.set(cells)
    return universe


def soup(name, preset, seed=0, density=0.5, tiles=1000):
    tiling = get_tiling(name)
    reach = math.sqrt(tiles * tiling.tile_area) / 2
    cells = tiling.cells_in(-reach, -reach, reach, reach)
    return started(name, preset, cells[np.random.default_rng(seed).random(len(cells)) < density])


def after(generations, universe):
    universe.step(generations)
    return set(map(tuple, universe.live_cells().tolist()))


def drawn(*rows):
    return [(x, y, 0) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "o"]


def moved(cells, *shifts):
    return {(i + di, j + dj, k) for i, j, k in cells for di, dj in shifts}


@pytest.mark.parametrize("name", space_names())
def test_a_preset_is_spelt_canonically_and_answers_to_its_name(name):
    tiling = get_tiling(name)
    for preset in conventions(tiling).presets:
        assert str(Rule.parse(preset.rule, tiling)) == preset.rule
        assert str(Rule.parse(preset.name, tiling)) == preset.rule
        assert str(Rule.parse(preset.other_name or preset.name, tiling)) == preset.rule


def test_every_tiling_has_a_code_prefix_of_its_own():
    names = [*tiling_names(), *(f"hyperbolic-{p}-{q}" for p, q in PAIRS)]
    prefixes = {conventions(get_tiling(name)).prefix for name in names}
    assert len(prefixes) == len(names) and "-" not in "".join(prefixes)


@pytest.mark.parametrize("name", [each for each in space_names() if "hyperbolic" in each])
def test_the_library_has_the_periods_that_a_hyperbolic_preset_names(name):
    for preset in conventions(get_tiling(name)).presets:
        own = [entry for entry in library() if (entry.tiling, entry.rule) == (name, preset.rule)]
        ships, _, oscillators = preset.description.partition("oscillators")
        for behaviour, words in (("spaceship", ships), ("oscillator", oscillators)):
            periods = {entry.period for entry in own if entry.behaviour == behaviour}
            assert set(map(int, re.findall(r"\d+", words))) <= periods


@pytest.mark.parametrize(
    ("name", "preset", "generations"),
    [
        ("square", "Life", 30_000),
        ("square", "Morley", 1000),
        ("hexagonal", "Hex Life", 300),
        ("hexagonal", "Bays' 3,5/2", 500),
        ("triangular", "Bays' 4644", 1000),
        ("pythagorean", "Annadurai's results", 1000),
        ("penrose-kite-dart", "Life", 1000),
        ("penrose-rhomb", "Life", 1000),
    ],
)
def test_soups_settle(name, preset, generations):
    for seed in range(3):
        universe = soup(name, preset, seed)
        assert len(after(generations, universe)) == len(after(5040, universe)) < 1000


@pytest.mark.parametrize(
    ("name", "preset"),
    [
        *(("square", preset) for preset in ("3-4 Life", "Seeds", "Life without Death", "Maze")),
        ("hexagonal", "Students' rule 2"),
        ("hexagonal", "Two and two"),
        ("pythagorean", "Annadurai, as printed"),
        ("penrose-kite-dart", "Maze"),
        ("penrose-rhomb", "Maze"),
    ],
)
def test_soups_keep_growing(name, preset):
    universe = soup(name, preset)
    assert 2 * len(after(100, universe)) < len(after(200, universe))


@pytest.mark.parametrize("name", ["penrose-kite-dart", "penrose-rhomb"])
def test_one_cell_grows_into_a_snowflake_that_is_mostly_holes(name):
    universe = started(name, "Snowflake", [0, 0, 0])
    population = len(after(30, universe))
    assert 1000 < population < len(universe.tiling.cells_in(*universe.snapshot().extent())) / 2


def test_the_highlife_replicator_doubles_in_twelve_generations():
    cells = drawn("..ooo", ".o..o", "o...o", "o..o.", "ooo..")
    assert after(12, started("square", "HighLife", cells)) == moved(cells, (-2, -2), (2, 2))


def test_any_pattern_becomes_eight_copies_under_replicator():
    cells = drawn("oo.", ".oo", ".o.")
    shifts = set(itertools.product((-8, 0, 8), repeat=2)) - {(0, 0)}
    assert after(8, started("square", "Replicator", cells)) == moved(cells, *shifts)


def test_holes_behave_as_cells_do_under_day_and_night():
    everywhere = set(itertools.product(range(32), range(32), [0]))
    cells = after(0, started("square", "B/S", soup("square", "B/S").live_cells(), Torus(32, 32)))
    day, night = (
        after(20, started("square", "Day & Night", list(start), Torus(32, 32)))
        for start in (cells, everywhere - cells)
    )
    assert day and night == everywhere - day


def test_blocks_stay_blocks_under_2x2():
    block = list(itertools.product((0, 1), repeat=2))
    cells = moved((2 * soup("square", "B/S").live_cells()).tolist(), *block)
    later = after(10, started("square", "2x2", list(cells)))
    assert later and later == moved([(i & ~1, j & ~1, k) for i, j, k in later], *block)


def test_a_dense_soup_becomes_a_solid_restless_diamond_under_diamoeba():
    universe = soup("square", "Diamoeba", density=0.7, tiles=10_000)
    cells = after(400, universe)
    x0, y0, x1, y1 = universe.snapshot().extent()
    assert len(cells) > 5000
    assert len(cells) / ((x1 - x0) * (y1 - y0)) == pytest.approx(0.5, abs=0.15)
    assert after(2, universe) != cells


def test_conways_counts_on_hexagons_leave_mostly_still_lifes():
    universe = soup("hexagonal", "Students' rule 1", tiles=10_000)
    ash = after(300, universe)
    assert len(ash & after(1, universe)) > 0.9 * len(ash) > 0


def test_the_hexagonal_domino_has_period_two_under_two_and_two():
    universe = started("hexagonal", "Two and two", drawn("oo"))
    assert after(1, universe) != after(1, universe) == set(drawn("oo"))


def test_every_shape_of_up_to_three_triangles_dies_under_the_students_rule():
    triangles, first = get_tiling("triangular"), [0, 0, 0]
    around = triangles.neighbours(first)[0].tolist()
    # Every such shape has a cell that touches the others. A repeat gives the smaller shapes.
    for others in itertools.combinations_with_replacement([first, *around], 2):
        assert not after(5, started("triangular", "Students' rule", [first, *others]))


def test_one_cell_draws_pascals_triangle_modulo_two():
    for preset, n in itertools.product(("Sierpiński", "Rule 90"), (7, 20, 100)):
        odd = {(2 * k - n, 0, 0) for k in range(n + 1) if math.comb(n, k) % 2}
        assert after(n, started("line", preset, [0, 0, 0])) == odd


@pytest.mark.parametrize(
    ("preset", "start", "then"),
    [("Shrinking runs", "oooooo", ".oooo."), ("Rule 184", "oo.o..", "o.o.o.")],
)
def test_runs_shrink_and_traffic_moves_right(preset, start, then):
    assert after(1, started("line", preset, drawn(start))) == set(drawn(then))


@pytest.mark.parametrize(
    ("name", "preset"),
    [
        pytest.param(name, preset, id=f"{name}-{preset.rule}")
        for name in tiling_names()
        if name not in PAPERS_TILINGS
        for preset in conventions(get_tiling(name)).presets
        if "Edmond" not in preset.name  # published rules, made for gliders and not for soups
    ],
)
def test_a_further_tilings_preset_settles_and_has_the_periods_that_it_names(name, preset):
    entries = [entry for entry in library() if (entry.tiling, entry.rule) == (name, preset.rule)]
    gliders, _, oscillators = preset.description.partition("oscillators")
    for behaviour, words in (("spaceship", gliders), ("oscillator", oscillators)):
        periods = {entry.period for entry in entries if entry.behaviour == behaviour}
        assert set(map(int, re.findall(r"\d+", words))) <= periods
    verdict = identify(soup(name, preset.rule, tiles=300).snapshot())
    assert verdict.behaviour not in ("grows", "unknown") and verdict.generation >= 10
