"""What Reset returns to, and the gaps in a timeline's samples."""

import pytest

from tessellife.core import KleinBottle, Pattern, Rule, Torus
from tessellife.core.history.recording import Recording
from tessellife.core.history.timeline import Timeline

LIFE, WIDE = Rule.parse("Life"), Rule.parse("R25,C0,S2-3,B3,NX")


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("plain", [None, Torus(8, 8)])
def test_reset_crosses_between_a_wide_rule_and_bounds_that_it_cannot_run_in(plain, way):
    start, now = [
        Pattern.from_cells(rule.tiling, rule, [(3, 3, 0), (4, 3, 0)], bounds=bounds)
        for rule, bounds in [(WIDE, plain), (LIFE, KleinBottle(8, 8))][::way]
    ]
    again = Recording((start,), now.emptied().changed(generation=5), (0, 5)).restarted()
    assert (again.rule, again.bounds) == (now.rule, now.bounds)
    assert (again.generation, again.population) == (0, 2)


def test_a_stretch_that_has_not_been_run_is_a_gap_among_the_samples():
    start = Pattern.from_cells(LIFE.tiling, LIFE, [(i, 0, 0) for i in range(6)])
    timeline = Timeline(Recording((start,), start.after(4), (0, 4)))
    counts = [start.after(n).population for n in range(5)]
    timeline.note_population(1, counts[1])
    assert timeline.samples(100) == ([0, 1, 1, 4], [*counts[:2], None, counts[4]])
    timeline.note_population(4, counts[4])  # a stride arrives there
    assert timeline.samples(100) == ([0, 1, 4], [*counts[:2], counts[4]])


def test_undoing_an_edit_leaves_no_gap_in_the_stride_that_led_to_it():
    start = Pattern.from_cells(LIFE.tiling, LIFE, [(i, 0, 0) for i in range(6)])
    timeline, present = Timeline(Recording.of(start)), start.after(4)
    timeline.note_population(4, present.population)
    timeline.note_edit(present.emptied())
    timeline.restore(Recording((start,), present, (0, 4)))
    assert timeline.samples(100) == ([0, 4], [6, present.population])


def test_an_edit_and_its_undo_keep_the_gap_before_them():
    start = Pattern.from_cells(LIFE.tiling, LIFE, [(i, 0, 0) for i in range(6)])
    timeline = Timeline(opened := Recording((start,), start.after(4), (0, 4)))
    timeline.note_edit(opened.present.emptied())
    assert timeline.samples(100)[1] == [6, None, 0]
    timeline.restore(opened)
    assert timeline.samples(100)[1] == [6, None, opened.present.population]


def test_after_an_undo_the_samples_reach_as_far_as_the_timeline():
    start = Pattern.from_cells(LIFE.tiling, LIFE, [(i, 0, 0) for i in range(6)])
    timeline = Timeline(wound_back := Recording((start,), start, (0, 9)))
    timeline.note_edit(start.emptied())
    timeline.restore(wound_back)
    assert timeline.samples(100) == ([0, 9], [6, None])
