"""Identification and searches look at live cells, and say so where walls matter."""

from pathlib import Path

import pytest
from reading import read_text
from specimens import GOSPER_GUN, SPACE_RAKE, life

from tessellife.core import (
    TessellifeError,
    Torus,
    Universe,
    identify,
    search_collisions,
    search_exact,
)
from tessellife.core.analysis.description import describe
from tessellife.patterns import load

GLIDER = read_text("x = 3, y = 3, rule = LifeHistory\n.A$2.C$3A2.2D!")
BLINKER = read_text("x = 3, y = 1, rule = LifeHistory\n3A!")


def walled(pattern, *places):
    return pattern.with_marks([(x, y, 0) for x, y in places], 6)


@pytest.mark.parametrize(
    ("pattern", "behaviour"),
    [
        (GLIDER, "spaceship"),
        (walled(GLIDER, (-5, -5), (900, 0)), "spaceship"),
        (walled(GLIDER, (900, 900)), "unknown"),
        (walled(BLINKER, (1, 3)), "oscillator"),
        (walled(BLINKER, (1, 1)), "unknown"),
    ],
    ids=["marks", "walls aside", "a wall far ahead", "a wall near", "a wall beside it"],
)
def test_a_verdict_stands_only_if_no_wall_changes_the_run(pattern, behaviour):
    verdict = identify(pattern)
    assert verdict.behaviour == behaviour
    is_changed = pattern.after(4000).live != pattern.changed(marks=None).after(4000).live
    assert is_changed == ("wall" in str(verdict)) == ("wall" in describe(verdict).detail)


def test_a_ship_that_will_miss_a_far_wall_is_not_followed_past_it(monkeypatch):
    bug = load(Path(__file__).parents[2] / "data" / "exchange" / "bug-wall.tlife")
    step = Universe.step_briefly

    def step_within_the_budget(universe, generations):
        assert universe.generation + generations <= 200
        return step(universe, generations)

    monkeypatch.setattr(Universe, "step_briefly", step_within_the_budget)
    assert identify(bug, generations=200).behaviour == "spaceship"


@pytest.mark.parametrize("runs", ["bo$2bo$3o", GOSPER_GUN, SPACE_RAKE], ids=["ship", "gun", "rake"])
def test_what_heads_for_a_wall_is_followed_only_as_far_as_the_budget(runs):
    ring = [(s * 900, t) for s in (-1, 1) for t in range(-900, 901)]
    start = walled(life(runs), *ring, *(place[::-1] for place in ring))
    verdict = identify(start, generations=1000)
    assert (verdict.behaviour, verdict.generation) == ("unknown", 1000)
    assert "may yet reach a wall" in str(verdict)


@pytest.mark.parametrize(("runs", "behaviour"), [(GOSPER_GUN, "gun"), (SPACE_RAKE, "puffer")])
def test_an_emitter_that_leaves_a_wall_behind_keeps_its_verdict(runs, behaviour):
    assert identify(walled(life(runs), (-40, -40))).behaviour == behaviour


def test_a_ship_on_a_torus_is_not_vouched_for():
    assert "wall" in str(identify(walled(GLIDER, (20, 3)).with_bounds(Torus(30, 31))))


def test_searches_pass_over_marks_and_refuse_walls():
    block = read_text("x = 2, y = 2, rule = LifeHistory\n2C$2C!")
    assert all(each.pattern.marks is None for each in search_collisions(GLIDER, block, workers=1))
    with pytest.raises(TessellifeError, match="has walls"):
        search_collisions(GLIDER, walled(block, (9, 9)), workers=1)
    with pytest.raises(TessellifeError, match="has walls"):
        search_exact(block.rule, parent_of=walled(block, (9, 9)))
