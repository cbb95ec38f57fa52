import pickle
import random

import pytest
from every_tiling import EVERY_TILING, tiling_named

from tessellife.core import Patch, Rule, TessellifeError, Universe
from tessellife.tilings import get_tiling

ANNADURAI = "mega=2:B34/S567+mini=1:B4/S"


@pytest.mark.parametrize(
    ("name", "canonical", "others"),
    [
        ("square", "B3/S23", ["b3s23", "23/3", "S23/B3", " B3 / S32 ", "B33/S23", "B[3]/S[2-3]"]),
        ("square", "B3/S23", ["S23/3", "3/S23", "B3/23", "23/B3"]),  # as bgolly reads them
        ("square", "B3/S2-a3", ["S2-a3/3"]),
        ("square", "B3/S23", ["Life", "Conway's Life", "square=1:B3/S23"]),
        ("square", "B36/S23", ["HighLife", "high life"]),
        ("square", "B3678/S34678", ["Day & Night", "DayAndNight"]),
        ("square", "B2/S", ["B2", "B2/", "/2", "b2s"]),
        ("square", "B/S", ["/"]),
        ("square", "B2/S013V", ["013/2v"]),
        ("hexagonal", "B2/S34H", ["B2/S34", "34/2h", "B2/S34V"]),
        ("hexagonal", "B3/S23H", ["Life"]),
        ("triangular", "B45/S34L", ["B45/S34", "Bays' 3445"]),
        ("triangular", "B4X/SYZL", ["B[4,10]/S[11-12]", "b4x/syzl"]),
        ("triangular", "B2/S2XL", ["2X/2"]),
        ("triangular", "B1/S12LE", ["B1/S12V"]),
        ("pythagorean", ANNADURAI, ["mini=1:b4s + MEGA=2:567/34"]),
        ("pythagorean", "B3/S23", ["mega=1:B3/S23+mini=1:B3/S23", "B3/S23V"]),
        ("pythagorean", "mega=3:B[4,10,13-15]/S[2-4]+mini=1:B/S", []),
        ("penrose-rhomb", "B[3,10,11]/S[2,3]", ["B[10-11,3]/S23"]),
        ("penrose-kite-dart", "kite=1:B2/S+dart=0:B1/S1V", ["dart=0:B1/S1+kite=1:B2/Sv"]),
        ("line", "W18", ["w018", "Rule 18", "B1/S", "Sierpiński", "sierpinski"]),
        ("line", "W160", ["B2/S2"]),
    ],
)
def test_every_spelling_of_a_rule_gives_one_value_and_one_text(name, canonical, others):
    rules = [Rule.parse(text, tiling_named(name)) for text in (canonical, *others)]
    assert {str(rule) for rule in rules} == {canonical}
    assert len(set(rules)) == 1


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("B3/S23", "square"),
        ("B1/S1V", "square"),
        ("B2/S34H", "hexagonal"),
        ("B45/S34L", "triangular"),
        ("B1/S1LE", "triangular"),
        ("W30", "line"),
    ],
)
def test_the_spelling_picks_a_tiling_when_none_is_given(text, name):
    assert Rule.parse(text).tiling.name == name


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("square", " ", "the rule is empty"),
        ("square", "banana", "unknown rule 'banana'; a rule here looks like B3/S23"),
        ("square", "B3\nS2?", "unknown rule"),
        ("square", "?" * 5000, "unknown rule"),
        ("square", None, "a rule is text"),
        ("square", "B9/S23", "a square has only 8 neighbours, so a count of 9"),
        ("square", "B5/S2V", "only 4 neighbours that share an edge"),
        ("square", "B2/S34H", "suffix H is for the hexagonal tiling"),
        ("square", "W30", "a rule for the line"),
        ("square", "B[3,a]/S", "'a' is neither a count nor a range"),
        ("square", "B[5-3]/S", "'5-3' is neither"),
        ("hexagonal", "B7/S", "a hexagon has only 6 neighbours"),
        ("triangular", "B[13]/S", "only 12 neighbours"),
        ("penrose-rhomb", "B3X/S", "only with the L suffix"),
        ("penrose-kite-dart", "B[11]/S", "no tile here has more than 10"),
        ("pythagorean", "mega=2:B3/S", "says nothing of mini"),
        ("pythagorean", "mega=2:B3/S+mega=1:B3/S", "given twice"),
        ("pythagorean", "kite=1:B3/S", "no 'kite' tile, only mega, mini"),
        ("pythagorean", "mega=:B3/S", "should look like mega=1:B3/S23"),
        ("pythagorean", "mega=16:B3/S+mini=1:B/S", "a weight runs from 0 to 15"),
        ("pythagorean", "mega=2:B3/S+mini=1:B9/S", "a mini tile add up to 8 at most"),
        ("line", "W256", "W0 to W255"),
        ("line", "B3/S23", "only 2 neighbours"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_wrong_rule_gets_one_short_line_that_names_the_cause(name, text, cause):
    with pytest.raises(TessellifeError) as refusal:
        Rule.parse(text, tiling_named(name))
    message = str(refusal.value)
    assert cause in message
    assert "\n" not in message and len(message) < 160


@pytest.mark.parametrize("name", EVERY_TILING)
def test_any_text_is_refused_or_reads_back_from_its_canonical_spelling(name):
    tiling, chance, accepted = tiling_named(name), random.Random(1), 0
    first, last = tiling.kind_names[0], tiling.kind_names[-1]
    starts = ["B1/S2", "2/1", "B[1,2]/S[0-2]", "W30", f"{first}=2:B2/S+{last}=1:B1/S2"]
    for _ in range(1500):
        letters = list(chance.choice(starts))
        for _ in range(chance.randint(1, 3)):
            at = chance.randint(0, len(letters))
            letters[at : at + chance.randint(0, 1)] = chance.choice("BSWHLEVX01239/[],-+=: ²é")
        try:
            rule = Rule.parse("".join(letters), tiling)
        except TessellifeError:
            continue
        accepted += 1
        assert Rule.parse(str(rule), tiling) == rule
        assert rule.transition.tables.max() < rule.states
    assert accepted > 30


def test_a_rule_can_be_sent_to_another_process():
    rule = Rule.parse(ANNADURAI, get_tiling("pythagorean"))
    assert pickle.loads(pickle.dumps(rule)) == rule


@pytest.mark.parametrize(
    ("rule", "backgrounds"),
    [("B3/S23", [0, 0, 0]), ("B03/S23", [0, 1, 0]), ("B03/S238", [1, 1, 1])],
)
def test_under_b0_the_background_blinks_unless_it_survives(rule, backgrounds):
    universe = Universe(get_tiling("square"), rule)
    for background in backgrounds:
        assert (universe.snapshot().background, universe.population) == (background, 0)
        universe.step()


def test_bounds_are_not_advised_on_the_hyperbolic_plane_which_has_none():
    with pytest.raises(TessellifeError, match="so it cannot run there"):
        Universe(get_tiling("{7,3}"), "B0/S/C3")


def test_a_background_that_survives_on_some_tiles_only_needs_bounds():
    rhombs = get_tiling("penrose-rhomb")
    with pytest.raises(TessellifeError, match="needs a bounded universe"):
        Universe(rhombs, "B0/S8")
    universe = Universe(rhombs, "B0/S8", Patch(-5, -5, 5, 5))
    universe.step()
    assert universe.population == len(rhombs.cells_in(-5, -5, 5, 5))
