"""A claim's check must be able to come out either way."""

from dataclasses import replace
from operator import attrgetter

import numpy as np
import pytest
from plain_stepper import PlainStepper
from scipy import stats
from specimens import BLINKER, as_set, life, life_on, only_object, together

from tessellife.app.claims import (
    annadurai,
    bays,
    catagolue,
    exact_finds,
    penrose_classes,
    penrose_gliders,
    penrose_soups,
    students,
)
from tessellife.app.claims.context import ClaimContext, rule_on
from tessellife.app.claims.intervals import CONFIDENCE, difference_interval
from tessellife.app.claims.penrose_geometry import BOTH, KITES, RHOMBS, blocks, plinkers
from tessellife.core import Rule
from tessellife.core.presets import GOUCHER
from tessellife.core.search.soups.recipe import Recipe
from tessellife.patterns import save
from tessellife.patterns.catalogue.entries import library

RHOMB_BOAT = [(1, 1, 0), (1, 0, 4), (1, 0, 3), (0, 0, 9), (0, 0, 7)]


class SmallClaimContext(ClaimContext):
    def amount(self, quick, full):
        return max(2, quick // 10)


@pytest.fixture(scope="module")
def context():
    return SmallClaimContext(workers=1)


def pythagorean(text):
    return rule_on("pythagorean", text)


@pytest.mark.sampled(5)
@pytest.mark.parametrize(
    ("check", "rule", "changed", "verdict"),
    [
        (bays.wrapped_universes_settle, annadurai.INFERRED, annadurai.PRINTED, "differs"),
        (annadurai.has_launcher, annadurai.INFERRED, annadurai.PRINTED, "not found"),
        (
            annadurai.has_no_still_life,
            annadurai.INFERRED,
            pythagorean("mega=2:B34/S4567+mini=1:B4/S"),
            "not found",
        ),
        (exact_finds.has_period_3, annadurai.INFERRED, annadurai.PRINTED, "not found"),
        (bays.passes_test, Rule.parse("B4/S456L"), Rule.parse("B3/S456L"), "differs"),
        (bays.passes_test, Rule.parse("B3/S23"), Rule.parse("B/S"), "not found"),
        (students.all_shapes_die, students.TRIANGLES, Rule.parse("B48/S2456L"), "differs"),
        (students.has_still_lifes, students.FIRST, students.SECOND, "differs"),
        (students.runs_shrink, students.SHRINKING, rule_on("line", "B/S2"), "differs"),
        (students.draws_sierpinski, students.SIERPINSKI, Rule.parse("W30"), "differs"),
        (
            penrose_gliders.glides_along_ribbons,
            rule_on("penrose-rhomb", GOUCHER),
            rule_on("penrose-kite-dart", GOUCHER),
            "differs",
        ),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_claim_stops_agreeing_under_a_changed_rule(check, rule, changed, verdict, context):
    assert [check(each, context).verdict for each in (rule, changed)] == ["agrees", verdict]


def test_lifes_glider_refutes_that_every_small_ship_moves_at_half_the_speed_of_light():
    finding = exact_finds.speeds_are_ruled_out(Rule.parse("B3/S23"), ClaimContext(workers=1))
    assert finding.verdict == "differs"


def test_catagolues_share_of_blinkers_is_not_that_of_another_rule(context):
    rules = map(Rule.parse, ("B3/S23", "B36/S125"))
    verdicts = [catagolue.share_matches(rule, "xp2_7", context).verdict for rule in rules]
    assert verdicts == ["agrees", "differs"]


def test_no_objects_at_all_refute_nothing(context):
    barren = Rule.parse("B/S5H")
    findings = [
        students.mostly("still life", context.census(Recipe(barren), 10)),
        catagolue.share_matches(Rule.parse("B/S"), "xs4_33", context),
        penrose_classes.built_forms_match(lambda rule: [], "block", "", context),
    ]
    assert [each.verdict for each in findings] == ["not found"] * 3


@pytest.mark.parametrize(
    ("rule", "may_have_one"), [("B3/S23H", True), ("B3/S34H", True), ("B23/S34H", False)]
)
def test_only_a_rule_with_no_still_life_is_proved_to_have_none(rule, may_have_one):
    assert any(students._steady_corners(Rule.parse(rule))) == may_have_one


def test_a_witness_is_what_it_does_and_not_what_its_entry_says(tmp_path, monkeypatch):
    glider = next(entry for entry in library() if entry.code == "l-q4-5")
    patterns = {
        "blinker": life(BLINKER),
        "two": together(life(BLINKER), life(BLINKER, 10, 0)),
        "ancestor": life("2o$o"),
    }
    for name, pattern in patterns.items():
        save(pattern, tmp_path / f"{name}.tlife")
    entries = [replace(glider, path=tmp_path / f"{name}.tlife") for name in patterns]
    monkeypatch.setattr("tessellife.app.claims.context.library", lambda: entries)
    context, rule = ClaimContext(), Rule.parse("B3/S23")
    assert [each.code for each in context.library_objects(rule)] == ["l-p2-5-3"]
    assert bays.has_glider(rule, 4, context).verdict == "not found"


def test_the_paper_has_58_oscillator_codes():
    assert len(set(penrose_soups.CODES)) == 58


def test_blocks_are_like_lifes_block_and_plinkers_are_not(context):
    verdicts = [
        penrose_classes.built_forms_match(build, "block", "tub", context).verdict
        for build in (blocks, plinkers)
    ]
    assert verdicts == ["agrees", "differs"]


def test_a_class_needs_enough_forms_and_must_not_hold_the_wrong_object(context, monkeypatch):
    evidence = penrose_classes.Evidence([each for rule in BOTH for each in plinkers(rule)], [])
    monkeypatch.setattr(penrose_classes, "penrose_objects", lambda context: evidence)
    cases = [((6, 5), ("toad",)), ((7, 5), ()), ((6, 5), ("blinker",))]
    verdicts = [penrose_classes.one_class("p2-5-3", *case, context).verdict for case in cases]
    assert verdicts == ["agrees", "not found", "differs"]


def test_rhombs_have_a_still_life_with_the_graph_of_lifes_boat():
    """The paper says that they have none, so this is checked without the engine."""
    pattern = life_on(RHOMBS.tiling.name, RHOMB_BOAT)
    stepper = PlainStepper(pattern)
    stepper.step()
    assert set(stepper.live) == as_set(RHOMB_BOAT)
    touching = [
        len(as_set(row) & as_set(RHOMB_BOAT)) for row in pattern.tiling.neighbours(RHOMB_BOAT)
    ]
    assert sorted(touching) == [2, 2, 2, 3, 3]
    assert only_object(pattern).is_isomorphic(penrose_classes.life_object("boat"))


def test_the_means_of_the_sites_average_to_the_mean_of_the_census(context):
    sample = penrose_soups.sample(KITES, context)
    means = sample.site_means(lambda totals: totals.lifetime)
    assert len(means) == 2 and means[0] != means[1]
    lifetimes = list(sample.census.distributions["lifetime"].elements())
    assert np.mean(means) == pytest.approx(np.mean(lifetimes))


@pytest.mark.parametrize(
    ("measure", "sign", "verdict"),
    [("lifetime", +1, "agrees"), ("lifetime", -1, "differs"), ("soups", +1, "not found")],
)
def test_a_difference_agrees_only_in_the_published_direction(measure, sign, verdict, context):
    assert penrose_soups.rhombs_differ(attrgetter(measure), sign, context).verdict == verdict


@pytest.mark.parametrize("sizes", [(10, 10), (20, 20), (300, 40)])
def test_the_interval_is_scipys(sizes):
    random = np.random.default_rng(3)
    first, second = random.normal(0, 1, sizes[0]), random.normal(1, 3, sizes[1])
    low, high = stats.ttest_ind(first, second, equal_var=False).confidence_interval(CONFIDENCE)
    ours = difference_interval(first.tolist(), second.tolist())
    assert ours == pytest.approx((low, high), abs=(high - low) / 1000)
