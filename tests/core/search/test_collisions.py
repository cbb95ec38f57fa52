from collections import Counter
from itertools import product

import pytest
from specimens import BLINKER, BLOCK, GLIDER, from_library, life

from tessellife.core import TessellifeError, Universe, search_collisions
from tessellife.core.search.collisions import Kind, list_trials
from tessellife.patterns.catalogue.names import LibraryCatalogue


def collide(ship, target):
    return search_collisions(ship, target, LibraryCatalogue(), workers=1)


@pytest.fixture(scope="module")
def two_gliders():
    return [each for each in collide(life(GLIDER), life(GLIDER)) if each.kind is not Kind.MISS]


def test_two_gliders_collide_in_71_ways(two_gliders):
    kinds = Counter(each.kind for each in two_gliders)
    assert kinds.total() == 71 and kinds[Kind.VANISH] == 28 and not kinds[Kind.UNSETTLED]


def test_two_gliders_make_exactly_these_single_objects(two_gliders):
    ashes = [each.fate.objects for each in two_gliders]
    single = {ash[0].name for ash in ashes if [each.count for each in ash] == [1]}
    assert single == {"Block", "Blinker", "Beehive", "Boat", "Loaf", "Pond", "Fishhook", "Glider"}


def test_a_glider_that_is_kicked_back_leaves_on_a_new_heading(two_gliders):
    (kickback,) = (each for each in two_gliders if each.kind is Kind.TURNS)
    assert kickback.fate.objects[0].name == "Glider"
    assert kickback.fate.objects[0].specimen.shift != (1, 1)


def test_the_fishhook_eats_a_glider_in_one_way():
    collisions = collide(life(GLIDER), from_library("square/fishhook"))
    (eaten,) = (each.pattern for each in collisions if each.kind is Kind.TARGET_SURVIVES)
    before, after = ({*map(tuple, each.cells.tolist())} for each in (eaten, eaten.after(40)))
    assert len(before) == 12 and len(after) == 7 and after < before


def test_a_block_that_is_pulled_elsewhere_has_not_survived():
    collisions = [each for each in collide(life(GLIDER), life(BLOCK)) if each.kind is not Kind.MISS]
    assert Counter(each.kind for each in collisions) == {Kind.VANISH: 3, Kind.NEW: 3}
    assert [("Block", 1)] in [[(o.name, o.count) for o in c.fate.objects] for c in collisions]


def test_trying_every_place_by_brute_force_gives_no_other_result():
    def result(pattern):
        """The populations from the first that is not a glider's and a blinker's."""
        populations = Universe.from_pattern(pattern).step_and_count(100).tolist()
        first = next((n for n, count in enumerate(populations) if count != 8), 100)
        return tuple(populations[first : first + 20])

    glider, blinker = life(GLIDER), life(BLINKER)
    places = product(range(4), range(2), range(-8, 9))
    tried = {
        result(glider.after(age) | blinker.after(phase).moved(10 + lane, 10))
        for age, phase, lane in places
    }
    approaches = [each.approach for each in list_trials(glider, [blinker], lambda: None)]
    assert tried == {result(each.pattern_at(each.start)) for each in approaches}
    assert len(tried) > 5


def test_a_collision_starts_before_the_two_affect_each_other():
    ship, target = (from_library(f"pythagorean/period-{n}") for n in ("4-glider", "6-glider"))
    trials = list_trials(ship, [target], lambda: None)
    assert trials
    for approach, *_ in trials[::7]:
        start, contact = map(approach.pattern_at, (approach.start, approach.first_contact))
        assert start.after(approach.first_contact - approach.start).store == contact.store


@pytest.mark.parametrize(
    ("ship", "target", "cause"),
    [
        (life(BLOCK), life(BLOCK), "the ship must be a spaceship. "),
        (life(GLIDER), life("o"), "the target must be a still life or .*Dies out"),
        (life(GLIDER), life(BLOCK).with_rule("B36/S23"), "but the target has B36/S23"),
        (life(GLIDER), [], "no target"),
        (life(GLIDER), "block.rle", "must be Patterns"),
        (life(GLIDER).with_rule("B03/S23"), life(BLOCK), "empty space to stay empty"),
        (from_library("penrose-rhomb/gouchers-glider"), life(BLOCK), "never repeats"),
    ],
)
def test_what_cannot_collide_is_refused_with_the_cause(ship, target, cause):
    with pytest.raises(TessellifeError, match=cause):
        collide(ship, target)
