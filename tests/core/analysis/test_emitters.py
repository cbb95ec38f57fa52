"""Guns and puffers: published periods, and output that is yet to meet something."""

from pathlib import Path

import numpy as np
import pytest
from specimens import (
    BLINKER,
    BLOCK,
    CALLAHANS_TEN_CELLS,
    GLIDER,
    GOSPER_GUN,
    SPACE_RAKE,
    after,
    census,
    life,
    together,
    transformed,
)

from tessellife.core import identify
from tessellife.core.analysis.ash.ash import Specimens
from tessellife.core.analysis.watch import Watch
from tessellife.patterns import load

GOLLYS_PATTERNS = Path("/usr/share/golly/Patterns")
NOAHS_ARK = "10bobo$9b2ob2o$10bob2o$14bo$13bo$13bo4$bo$3o2$3o$b2ob2o$3bo"
TWIN_BEES_SHUTTLE = "17b2o$2o15bobo7b2o$2o17bo7b2o$17b3o4$17b3o$2o17bo$2o15bobo$17b2o"
BLINKER_PUFFER = "3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o"


def test_a_gun_whose_ships_swell_and_shrink_in_step_is_a_gun():
    gun = life("3b2o2b2o2$3o2b2o2b3o2$3b2o2b2o").with_rule("B2-ak3ain/S1")
    verdict = identify(gun)
    assert (verdict.behaviour, verdict.period, census(verdict)) == ("gun", 58, {"xq4_255": 2})


def test_noahs_ark_is_a_puffer_of_period_1344():
    verdict = identify(life(NOAHS_ARK))
    assert (verdict.behaviour, verdict.period, verdict.shift) == ("puffer", 1344, (-112, -112))
    assert (census(verdict)["xs4_33"], census(verdict)["xp2_7"]) == (42, 40)


def test_the_blinker_puffer_has_period_8():
    verdict = identify(life(BLINKER_PUFFER))
    assert (verdict.behaviour, verdict.period, census(verdict)) == ("puffer", 8, {"xp2_7": 1})


@pytest.mark.parametrize("runs", [BLINKER, TWIN_BEES_SHUTTLE], ids=["2", "46"])
def test_an_oscillator_that_stands_by_does_not_lengthen_a_guns_period(runs):
    verdict = identify(together(life(GOSPER_GUN), life(runs, 0, -40)))
    assert (verdict.behaviour, verdict.period, census(verdict)) == ("gun", 30, {"xq4_153": 1})


def first_glider_of_the_rake():
    """Its top left corner at generation 100, and its heading."""
    early, late = (after(life(SPACE_RAKE), age).cells for age in (100, 104))
    first, then = (cells[cells[:, 0].argsort()[:5], :2].min(axis=0) for cells in (early, late))
    return first, then - first


@pytest.mark.parametrize("distance", [2000, 10**10, 10**17])
def test_a_rake_whose_gliders_will_sweep_over_a_block_is_not_a_puffer(distance):
    """Seen from the rake, the stream keeps its place and the block drifts into it."""
    (x, y), (east, south) = (each.tolist() for each in first_glider_of_the_rake())
    swept = life(BLOCK, x + east * distance + 200, y + south * distance)
    assert identify(together(life(SPACE_RAKE), swept), generations=600).behaviour == "grows"
    missed = life(BLOCK, x + east * distance + 200, -south * (distance + 50))
    assert identify(together(life(SPACE_RAKE), missed), generations=600).behaviour == "puffer"


def test_a_puffer_with_a_block_or_a_ship_in_its_way_is_not_a_puffer():
    rake, against = life(SPACE_RAKE), life("bo2bo$o$o3bo$4o", 10**6, 0)
    for obstacle in (life(BLOCK, 10**15, 2), against):
        assert identify(together(rake, obstacle), generations=600).behaviour == "grows"
    ahead = transformed(against, (-1, 1), (2 * 10**6, 0))
    assert identify(together(rake, ahead), generations=600).behaviour == "puffer"


def test_a_glider_that_will_cross_a_puffers_trail_spoils_it_and_one_that_leaves_does_not():
    puffer = life(BLINKER_PUFFER)  # it flies west
    coming = transformed(life(GLIDER), (-1, 1), (0, -5000))
    assert identify(together(puffer, coming), generations=600).behaviour == "grows"
    leaving = transformed(life(GLIDER), (-1, 1), (0, 5000))
    assert identify(together(puffer, leaving), generations=600).behaviour == "puffer"


def test_a_glider_that_outruns_a_puffer_in_its_lane_does_not_spoil_it():
    engine = life(CALLAHANS_TEN_CELLS)
    east, south = (step // 24 for step in identify(engine).shift)
    for lead, behaviour in ((1000, "puffer"), (-(10**6), "grows")):
        glider = transformed(life(GLIDER), (east, south), (east * lead, south * lead))
        assert identify(together(engine, glider), generations=3000).behaviour == behaviour


@pytest.mark.parametrize("distance", [10**4, 10**10, 10**18])
def test_a_block_down_a_guns_stream_counts_however_far_and_one_beside_it_does_not(distance):
    for aside, behaviour in ((14, "grows"), (40, "gun")):
        pattern = together(life(GOSPER_GUN), life(BLOCK, distance + aside, distance))
        assert identify(pattern, generations=400).behaviour == behaviour


def test_a_guns_period_shows_in_its_population_long_before_that_repeats_with_its_ships():
    """A core of period 726 and ships of period 96 are in step only every 11,616 generations."""
    random, ages = np.random.default_rng(0), np.arange(5000)
    core, ship = random.integers(900, 1000, 726), random.integers(100, 200, 96)
    watch = Watch(life(BLOCK), Specimens())
    watch.populations = core[ages % 726] + sum(
        np.where(ages >= launch, ship[(ages - launch) % 96], 0) for launch in range(0, 5000, 726)
    )
    assert watch.growth_period() == 726


@pytest.mark.skipif(not GOLLYS_PATTERNS.is_dir(), reason="Debian's golly is not installed")
@pytest.mark.parametrize(
    ("name", "behaviour", "period"),
    [("Guns/vacuum-cleaner", "gun", 46), ("Puffers/puffer-2c5", "puffer", 10150)],
)
def test_gollys_emitters_have_the_periods_that_their_files_give(name, behaviour, period):
    """The gun has an oscillator of period 6 close by, and the puffer is mostly plain ships."""
    verdict = identify(load(GOLLYS_PATTERNS / "Life" / f"{name}.rle"))
    assert (verdict.behaviour, verdict.period) == (behaviour, period)
