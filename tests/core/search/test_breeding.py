from tessellife.core import Pattern, Rule, identify
from tessellife.core.analysis.objects.specimen import Specimen
from tessellife.core.search import breeding
from tessellife.core.search.objects import Placements
from tessellife.core.search.search import run_search
from tessellife.core.search.transplanting import transplant
from tessellife.patterns import load
from tessellife.patterns.catalogue.entries import LIBRARY_FOLDER
from tessellife.tilings import get_tiling


def test_breeding_finds_penrose_oscillators_that_are_single_objects(monkeypatch):
    monkeypatch.setattr(breeding, "TRIALS_A_ROUND", 20_000)
    rule = Rule.parse("Life", get_tiling("penrose-kite-dart"))
    found = breeding.breed_round(rule, seed=0, number=0, largest=20)
    assert {each.code for each in found} >= {"kd-p2-5-3", "kd-p2-8-6", "kd-p4-14-6"}
    assert [each.identifier for each in breeding.breed_round(rule, 0, 0, 20)] == [
        each.identifier for each in found
    ]
    for specimen in found[-5:]:
        assert [(each.identifier, each.count) for each in identify(specimen.pattern).objects] == [
            (specimen.identifier, 1)
        ]


def test_the_ninjas_graph_can_be_placed_on_rhombs_and_oscillates_there():
    ninja = Specimen(load(LIBRARY_FOLDER / "penrose-kite-dart" / "ninja.tlife"), 5)
    found = transplant(ninja, Rule.parse("Life", get_tiling("penrose-rhomb")), tiles=500)
    assert [each.code for each in found if each.is_isomorphic(ninja)][:1] == ["r-p5-15-8"]


def test_an_object_at_an_odd_generation_of_a_flashing_rule_is_among_its_own_placements():
    odd = Pattern.from_cells(get_tiling("line"), "W1", (0, 0, 0)).after(1)
    run_search(search := Placements(file=odd), workers=1)
    assert [each.identifier for each in search.results] == [identify(odd).objects[0].identifier]
