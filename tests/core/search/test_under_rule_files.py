"""Analysis and searches under a rule file, against the same rule in the usual notation."""

import pytest
from rule_tables import SPREAD, parsed

from tessellife.core import Pattern, Rule, TessellifeError
from tessellife.core.analysis.identify import identify
from tessellife.core.search.exact.question import Question
from tessellife.core.search.puffers.rounds import Puffers
from tessellife.core.search.soups.search import search_soups
from tessellife.patterns.searches.census_files import load_census, save_census

LIFE = """@TABLE
n_states:2
neighborhood:Moore
symmetries:permute
{0,1},1,1,1,0,0,0,0,0,1
1,1,1,0,0,0,0,0,0,1
1,{0,1},{0,1},{0,1},{0,1},{0,1},{0,1},{0,1},{0,1},0
"""


def test_life_as_a_rule_file_gives_the_census_of_life_and_the_census_carries_it(tmp_path):
    rule = parsed(LIFE)
    ours, usual = (
        search_soups(rule.tiling, each, 30, size=64, workers=1)
        for each in (rule, Rule.parse("B3/S23"))
    )
    counts = [{find.identifier: find.count for find in c.objects} for c in (ours, usual)]
    assert counts[0] == counts[1] and len(counts[0]) > 5
    save_census(ours, tmp_path / "census.json")
    assert load_census(tmp_path / "census.json").recipe.rule == rule


def test_a_ship_of_several_states_is_identified():
    rule = parsed(SPREAD)
    verdict = identify(Pattern.from_cells(rule.tiling, rule, [(0, 0, 0), (1, 0, 0)], [1, 2]))
    assert (type(verdict).__name__, verdict.period, tuple(verdict.shift)) == (
        "Spaceship",
        1,
        (1, 0),
    )


def test_searches_that_count_neighbours_say_so():
    rule = parsed(LIFE)
    with pytest.raises(TessellifeError, match="Sample is a rule file, and this search needs"):
        Question(rule=rule, period=2, box=(4, 4))
    with pytest.raises(TessellifeError, match="Sample is a rule file, and this search needs"):
        Puffers(rule=rule)
