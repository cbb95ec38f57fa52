"""Identifying and searching where cells act on each other from afar."""

import numpy as np
import pytest

from tessellife.core import Pattern, Rule, TessellifeError, identify
from tessellife.core.search.soups.recipe import Recipe
from tessellife.patterns import load
from tessellife.patterns.catalogue.entries import LIBRARY_FOLDER

BUG = LIBRARY_FOLDER / "square" / "boscos-bug.tlife"


def block(side, i=0, j=0):
    return np.argwhere(np.ones((side, side, 1))) + np.array([i, j, 0])


@pytest.mark.parametrize(("gap", "meets"), [(4, True), (14, False)])
def test_a_bug_is_disturbed_by_a_block_that_it_would_never_touch(gap, meets):
    bug = load(BUG)
    right = max(bug.after(n).cells[:, 0].max() for n in range(6))
    ahead = block(6, right + 1 + gap, -300)
    pair = bug.with_cells(np.concatenate([bug.cells, ahead]))
    undisturbed = bug.with_cells(np.concatenate([bug.after(600).cells, ahead]))
    assert (pair.after(600).store != undisturbed.store) == meets
    assert (identify(pair, generations=600).generation > 300) == meets


def test_with_too_many_neighbours_to_list_a_pattern_is_judged_as_a_whole():
    rule = Rule.parse("R30,C0,S8,B")
    still = identify(Pattern.from_cells(rule.tiling, rule, block(3)))
    assert (still.behaviour, still.objects[0].code) == ("still life", "l-p1-9")
    with pytest.raises(TessellifeError, match="up to 2,000 of them, and at range 30"):
        Recipe(rule)


def test_a_bug_is_a_spaceship_when_judged_as_a_whole_too(monkeypatch):
    apart = identify(load(BUG))
    monkeypatch.setattr(Rule, "lists_neighbours", False)
    whole = identify(load(BUG))
    assert str(whole) == str(apart) and whole.speed_text == "5c/6"
    assert whole.objects[0].identifier == apart.objects[0].identifier
