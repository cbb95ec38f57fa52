"""Labels go with the cells that are edited, and what is typed reaches the whole run."""

from dataclasses import replace

import numpy as np
import pytest
from compared_sides import Compared

from tessellife.app.document.document import Document, Source
from tessellife.app.document.editing.moving import SelectionMover, advance_outside
from tessellife.app.document.editing.paste_policy import Landing
from tessellife.app.document.editing.switching import flip
from tessellife.app.document.shared_start import Group, Side
from tessellife.core import Label, Pattern, Rule, Torus, identify
from tessellife.core.arranging.clip import Clip, turn
from tessellife.core.editing.area import Area
from tessellife.core.instruments import Lamp, Switch
from tessellife.patterns import build_circuit
from tessellife.patterns.formats.format import Contents
from tessellife.tilings import get_tiling

ON, ASIDE, NEW = Label("a", (1, 0, 0)), Label("a", (4, 0, 0)), Label("new", (9, 9, 0))
BLINKER = Pattern.from_cells(get_tiling("square"), "B3/S23", [(x, 0, 0) for x in range(3)])
AROUND_BLINKER, AROUND_ASIDE = (Area.rectangle((x, 0, x + 3, 1)) for x in (0, 3))


def opened(pattern=None):
    return Document(Source(Contents(pattern or BLINKER.changed(labels=[ON, ASIDE]))))


def cells_of(document):
    return sorted(label.cell[:2] for label in document.universe.snapshot().labels)


def add(document, label):
    document.begin_edit()
    document.swap_labels((), (label,))


def test_a_label_added_in_mid_run_keeps_the_future_and_is_there_at_every_generation():
    document = opened()
    document.jump(10)
    document.seek(4)
    samples = list(document.playback.timeline.generations)
    add(document, NEW)
    assert document.is_modified and document.playback.span == (0, 10)
    document.undo()
    assert not document.is_modified and document.playback.timeline.generations == samples
    document.seek(9)
    assert NEW not in document.universe.snapshot().labels
    add(document, NEW)
    document.set_rule(Rule.parse("B36/S23"))
    for go in (lambda: document.seek(2), lambda: document.seek(9), document.reset):
        go()
        assert document.universe.snapshot().labels == (ON, ASIDE, NEW)


def test_labels_go_to_the_middle_of_new_edges_once():
    document = opened()
    document.jump(2)
    document.set_bounds(Torus(11, 11))
    document.reset()
    assert cells_of(document) == [(5, 5), (8, 5)]
    assert document.universe.get([(4, 5, 0), (5, 5, 0), (6, 5, 0)]).all()


@pytest.mark.parametrize(
    ("edit", "left"),
    [
        (lambda document: document.cut(AROUND_BLINKER), [(4, 0)]),
        (lambda document: document.cut(AROUND_ASIDE), [(1, 0)]),
        (lambda document: document.clear_outside(AROUND_BLINKER), [(1, 0)]),
        (Document.clear, []),
    ],
)
def test_removing_cells_at_the_start_removes_their_labels_in_one_step(edit, left):
    document = opened()
    edit(document)
    assert cells_of(document) == left
    document.undo()
    assert cells_of(document) == [(1, 0), (4, 0)] and not document.is_modified


def test_labels_that_are_removed_with_cells_in_mid_run_come_back_with_them():
    for edit in (
        lambda d: d.cut(AROUND_BLINKER),
        lambda d: d.clear_outside(AROUND_ASIDE),
    ):
        document = opened()
        document.jump(2)
        edit(document)
        assert not document.universe.population and cells_of(document) == [(4, 0)]
        document.reset()
        assert cells_of(document) == [(1, 0), (4, 0)]


def drag(document):
    part = document.copy(AROUND_BLINKER)
    Landing(part, Clip(part).placed(np.array([7.5, 5.5])), lifted=part.store).put_down(document)


MOVES = {
    "drag": drag,
    "nudge": lambda d: SelectionMover().nudge(d, AROUND_BLINKER, np.array([1.0, 0])),
    "turn": lambda d: SelectionMover().turn(d, None, turn(BLINKER.tiling, True)),
    "advance": lambda d: SelectionMover().advance(d, AROUND_BLINKER),
    "advance outside": lambda d: advance_outside(d, AROUND_ASIDE),
}
LAMP = Lamp("end", (0, -3, 0), watched=((0, 0, 0),))


@pytest.mark.parametrize("move", MOVES)
def test_a_move_in_mid_run_takes_labels_along_and_earlier_moments_keep_theirs(move):
    start = BLINKER.changed(labels=[ON, ASIDE, LAMP])
    document, at_start = opened(start), opened(start)
    document.jump(2)
    MOVES[move](document)
    MOVES[move](at_start)
    document.jump(4)
    assert at_start.universe.setup.labels != start.labels
    for generation, expected in (1, start), (2, at_start.universe.setup), (0, start):
        document.seek(generation)
        assert document.universe.snapshot().labels == expected.labels
    document.seek(4)
    document.reset()
    assert document.universe.snapshot() == start


def reword(document, number, text):
    old = document.universe.setup.labels[number]
    document.begin_edit()
    document.swap_labels((old,), (replace(old, text=text),))


def texts_in_edits(document):
    edits = document.playback.recording().edits
    return [{label.cell[0]: label.text for label in edit.labels} for edit in edits]


def test_twins_that_have_both_moved_are_told_apart_when_one_is_reworded():
    document = opened()
    document.jump(2)
    SelectionMover().nudge(document, AROUND_ASIDE, np.array([1.0, 0]))
    drag(document)
    reword(document, 0, "b")
    assert texts_in_edits(document) == [{1: "b", 4: "a"}, {7: "b", 5: "a"}]


def test_a_rewording_is_kept_beside_twins_that_cannot_be_told_apart():
    document = opened()
    document.jump(2)
    document.cut(AROUND_ASIDE)
    drag(document)
    reword(document, 0, "b")
    assert texts_in_edits(document) == [{1: "a", 4: "a", 7: "b"}, {7: "b"}]


def test_a_label_is_reworded_even_if_the_run_has_moved_it_since_its_form_opened():
    document = opened(BLINKER.changed(labels=[ON]))
    document.jump(2)
    drag(document)
    document.swap_labels((ON,), (replace(ON, text="b"),))
    assert texts_in_edits(document) == [{1: "b"}, {7: "b"}]


def test_a_label_added_after_new_edges_is_on_the_same_cells_after_reset():
    document = opened(BLINKER)
    document.jump(2)
    document.set_bounds(Torus(11, 11))
    add(document, Label("middle", (5, 5, 0)))
    document.seek(0)
    assert cells_of(document) == [(1, 0)]
    document.seek(2)
    document.reset()
    assert cells_of(document) == [(5, 5)]


def test_a_circuit_that_is_moved_in_mid_run_answers_there_and_after_reset():
    document = opened(build_circuit("y = ~a").pattern)

    def answer_after_a_flip():
        switch, lamp = document.playback.instruments
        assert isinstance(switch, Switch)
        flip(document, switch)
        document.jump(document.universe.generation + lamp.delay)
        return [reading.text for reading in document.playback.readings().values()]

    document.jump(30)
    area, mover = Area.rectangle((-5000, -5000, 5000, 5000)), SelectionMover()
    for _ in range(3):
        area = mover.nudge(document, area, np.array([1.0, 0]))
    assert answer_after_a_flip() == ["a = 1", "y = 0"]
    document.reset()
    assert answer_after_a_flip() == ["a = 1", "y = 0"]


def test_a_lamp_in_the_selection_stays_wired_while_the_rest_advances():
    document = opened(BLINKER.changed(labels=[LAMP, ASIDE]))
    advance_outside(document, AROUND_BLINKER)
    assert document.universe.snapshot().labels == (LAMP, ASIDE)


@pytest.mark.parametrize("last", [Torus(21, 21), None])
def test_labels_are_on_the_starts_cells_after_new_edges_in_mid_run(last):
    glider = BLINKER.with_cells(np.array([(1, 0, 0), (2, 1, 0), (0, 2, 0), (1, 2, 0), (2, 2, 0)]))
    document = opened(glider.changed(labels=[ON]))
    document.jump(40)
    document.set_bounds(Torus(11, 11))
    document.set_bounds(last)
    document.reset()
    start = document.universe.snapshot()
    assert cells_of(document) == [tuple(start.cells.min(axis=0)[:2] + np.array([1, 0]))]


def test_a_nudged_label_passes_over_its_twin():
    document, mover, area = opened(), SelectionMover(), AROUND_BLINKER
    for _ in range(4):
        area = mover.nudge(document, area, np.array([1.0, 0]))
    assert cells_of(document) == [(4, 0), (5, 0)]


@pytest.mark.parametrize(
    ("area", "is_dragged", "cells"),
    [
        (AROUND_BLINKER, False, [(1, 0), (4, 0), (7, 5)]),
        (AROUND_BLINKER, True, [(4, 0), (7, 5)]),
        (AROUND_ASIDE, True, [(1, 0), (7, 5)]),
    ],
)
def test_a_paste_or_a_drag_takes_its_labels_round_a_torus(area, is_dragged, cells):
    document = opened(BLINKER.changed(labels=[ON, ASIDE], bounds=Torus(10, 10)))
    part = document.copy(area)
    placement = Clip(part).placed(np.array([7.5 if part.is_empty else 17.5, 5.5]))
    Landing(part, placement, lifted=part.store if is_dragged else None).put_down(document)
    assert cells_of(document) == cells


def test_the_sides_of_a_comparison_share_a_label_without_running_again():
    group, first, second = Group(), opened(), opened()
    sides = [(Side(group), first), (Side(group), second)]
    for side, document in sides:
        side.exchange(document)
        document.jump(5)
    add(first, NEW)
    for side, document in sides * 2:
        side.exchange(document)
    assert second.universe.snapshot().labels == (ON, ASIDE, NEW)
    assert (second.universe.generation, first.is_modified, second.is_modified) == (5, True, False)


def test_a_side_that_has_moved_a_label_takes_another_sides_rewording_where_it_has_it():
    compared = Compared("Life", "B36/S23", start=BLINKER.changed(labels=[ON]))
    compared.do(1, Document.jump, 2)
    compared.do(1, drag)
    compared.do(0, reword, 0, "b")
    assert [*map(texts_in_edits, compared.documents)] == [[{1: "b"}], [{1: "b"}, {7: "b"}]]


def test_a_new_label_does_not_make_a_side_forget_what_its_rule_hides():
    compared = Compared("WireWorld", "WireWorld")
    compared.do(0, Document.jump, 2)
    compared.draw(0, 3, (0, 0))
    compared.try_rule(0, "Life")
    compared.do(0, add, NEW)
    compared.try_rule(0, "WireWorld")
    assert compared.edits(0)[1] == {(0, 0): 3}
    assert texts_in_edits(compared.documents[0]) == [{9: "new"}] * 2


def test_an_object_that_is_found_has_no_labels():
    (found,) = identify(BLINKER.changed(labels=[ON])).objects
    assert found.specimen.pattern.labels == ()


def test_a_circuit_gives_no_answer_under_another_rule_even_if_its_eaters_live():
    circuit = build_circuit("y = ~a").pattern
    document = opened(circuit)

    def texts():
        return [reading.text for reading in document.playback.readings().values()]

    document.set_rule(circuit.with_rule("mega=2:B345/S567+mini=1:B4/S").rule)
    assert texts() == ["a: ?", "y: ?"]
    document.set_rule(circuit.rule)
    assert texts() == ["a = 0", "y = 1"]
