import pytest

from tessellife.app.searches.kinds.objects import PlacementsPresenter
from tessellife.core import Pattern, Rule, identify
from tessellife.core.analysis.objects.specimen import Specimen
from tessellife.core.search import breeding, transplanting
from tessellife.core.search.objects import Placements
from tessellife.core.search.search import run_search
from tessellife.core.search.transplanting import transplant
from tessellife.patterns import load
from tessellife.patterns.catalogue.entries import LIBRARY_FOLDER
from tessellife.patterns.searches.checkpoints import load_search, save_search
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


@pytest.mark.parametrize(
    ("steps", "most", "is_cut_short"), [(10**7, 10**5, False), (3, 10**5, True), (10**7, 9, True)]
)
def test_placements_say_if_they_gave_up_and_always_include_the_objects_own(
    steps, most, is_cut_short, monkeypatch, tmp_path
):
    monkeypatch.setattr(transplanting, "_MOST_STEPS", steps)
    monkeypatch.setattr(transplanting, "_MOST_PLACEMENTS", most)
    ninja = load(LIBRARY_FOLDER / "penrose-kite-dart" / "ninja.tlife")
    run_search(search := Placements(file=ninja), workers=1)
    assert identify(ninja).objects[0].identifier in [each.identifier for each in search.results]
    save_search(search, tmp_path / "saved.json")
    saved = load_search(Placements, tmp_path / "saved.json", None)
    assert ("Not every position" in PlacementsPresenter(saved).heading()) == is_cut_short
    run_search(saved, workers=1)
    assert saved.done == saved.total == search.done


def test_an_object_larger_than_the_patch_is_tried_only_in_its_own_place():
    run_search(
        search := Placements(file=load(LIBRARY_FOLDER / "square" / "bosco.tlife")), workers=1
    )
    assert search.is_cut_short and search.total == 1
    assert [each.period for each in search.results] == [166]
