"""Tables that count dead neighbours, `n0`."""

import numpy as np
import pytest
from plain_stepper import assert_runs_like_the_plain_stepper, cells_about

from tessellife.core import Patch, Pattern, Rule, TessellifeError, Torus, Universe, identify
from tessellife.tilings import get_tiling

UNEVEN = ["pythagorean", "snub-square", "penrose-rhomb", "spectre"]
"""On the last two, tiles of one kind differ in how many neighbours they have."""


@pytest.mark.parametrize("name", [*UNEVEN, "square", "line", "type-15-pentagon"])
@pytest.mark.parametrize("bounds", [None, Patch(-5, -5, 5, 5)])
def test_n0_agrees_with_the_plain_stepper(name, bounds):
    tiling, random = get_tiling(name), np.random.default_rng(0)
    many = max(2, tiling.most_neighbours() - 2)
    rule = f"4 states; 0: n2=1, n0>={many - 1} -> 1; 1: n0<{many} -> 3; 1 -> 2; 3: n0!=4 -> 2"
    cells = tiling.cells_in(-5, -5, 5, 5) if bounds else cells_about(tiling, 0, 40)
    blank = Pattern.from_cells(tiling, rule, bounds=bounds)
    assert_runs_like_the_plain_stepper(blank, cells, random, rounds=2)


def test_n0_in_hashlife_on_a_twisted_torus_and_in_analysis():
    tiling = get_tiling("type-15-pentagon")
    cells = np.argwhere(np.random.default_rng(1).random((3, 3, len(tiling.sample()))) < 0.4)
    rule = "2 states; *: n1=3 -> 1; 1: n0=4 -> 1"
    start = Pattern.from_cells(tiling, rule, cells)
    direct, hashlife = (Universe.from_pattern(start, engine=e) for e in ("direct", "hashlife"))
    direct.step(8)
    hashlife.step(8)
    assert direct.population and np.array_equal(direct.live_cells(), hashlife.live_cells())
    verdict = identify(start)
    assert verdict.population == start.after(verdict.generation).population > 0
    blank = Pattern.from_cells(tiling, rule, bounds=Torus(3, 3, 1))
    assert_runs_like_the_plain_stepper(blank, cells, np.random.default_rng(2), rounds=2)


@pytest.mark.parametrize("name", UNEVEN)
@pytest.mark.parametrize(("last_row", "backgrounds"), [("", (0, 1)), ("1: n0=0 -> 1", (1, 1))])
def test_birth_among_dead_neighbours_is_b0(name, last_row, backgrounds):
    tiling = get_tiling(name)
    rule = f"2 states; 0: n0>=4 -> 1; 1: n0=2 -> 1; 0: n0=1 -> 1; {last_row}"
    blank = Pattern.from_cells(tiling, rule)
    assert blank.rule.transition.backgrounds == backgrounds
    cells = cells_about(tiling, 0, 20)
    assert_runs_like_the_plain_stepper(blank, cells, np.random.default_rng(3), rounds=2)


def test_a_birth_that_only_some_empty_tiles_have_needs_bounds():
    tiling, rule = get_tiling("hat"), "2 states; 0: n0=6 -> 1; 1: n0>=3 -> 1"
    with pytest.raises(TessellifeError, match="needs a bounded universe"):
        Universe(tiling, rule)
    cells = tiling.cells_in(-12, -12, 12, 12)
    blank = Pattern.from_cells(tiling, rule, bounds=Patch(-12, -12, 12, 12))
    everywhere = map(tuple, cells.tolist())
    assert_runs_like_the_plain_stepper(blank, cells, np.random.default_rng(4), 2, everywhere)
    assert not Rule.parse("2 states; 0: n0=5 -> 1", tiling).transition.fills_space


@pytest.mark.parametrize(
    ("name", "rule", "cells", "states", "speed"),
    [
        ("hat", "Edmond's hat A", [(1, 1, 5), (2, 0, 11)], [1, 2], 2.14),
        ("hat", "Edmond's hat B", [(1, 1, 5), (2, 0, 11)], [3, 1], 2.14),
        ("hat", "Edmond's hat C", [(-2, 1, 5), (-2, -1, 0)], [2, 1], 2.14),
        ("spectre", "Edmond's spectre rule", [(0, 0, 6336), (0, 0, 7093)], [1, 3], 1.56),
    ],
)
def test_edmonds_gliders_fly_from_two_cells(name, rule, cells, states, speed):
    tiling = get_tiling(name)
    later = Pattern.from_cells(tiling, rule, cells, states).after(800)
    assert 0 < later.population < 20
    assert np.hypot(*tiling.centres(later.cells).T) / 800 == pytest.approx(speed, rel=0.06)
