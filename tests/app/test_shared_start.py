"""What the sides of a comparison pass on to each other, and what each keeps."""

from pathlib import Path

import numpy as np
import pytest
from compared_sides import Compared, drawing

from tessellife.app.document.document import Document
from tessellife.app.document.editing.marking import draw_marks
from tessellife.core import TessellifeError, Torus
from tessellife.core.marks.states import MARKED, MARKED_ALIVE, WALL
from tessellife.core.stores.quadtree import Quadtree
from tessellife.patterns import load

BRAIN, WIRE = "/2/3", 3


@pytest.mark.parametrize("as_tree", [False, True])
def test_a_rule_of_fewer_states_on_one_side_leaves_the_other_s_ship_whole(as_tree):
    ship = load(Path(__file__).parents[1] / "data" / "exchange" / "brain-ship.rle")
    ship = ship.changed(store=Quadtree.from_store(ship.store)) if as_tree else ship
    compared = Compared(BRAIN, BRAIN, start=ship)
    compared.try_rule(1, "Life")
    assert compared.starts == [drawing(ship), {(0, 0): 1, (1, 0): 1}]
    compared.draw(1, 1, (5, 5))
    compared.try_rule(1, BRAIN)
    assert compared.starts == [drawing(ship) | {(5, 5): 1}] * 2


def test_a_life_side_neither_erases_wire_nor_draws_over_it():
    compared = Compared("Wireworld", "Life")
    compared.draw(0, WIRE, (0, 0), (1, 0))
    wire = compared.starts[0]
    compared.draw(1, 1, (1, 0), (2, 0))
    drawn = [wire | {(2, 0): 1}, {(1, 0): 1, (2, 0): 1}]
    assert compared.starts == drawn
    compared.do(1, Document.undo)
    assert compared.starts == [wire, {}]
    compared.do(1, Document.redo)
    assert compared.starts == drawn
    compared.do(1, Document.clear)
    assert compared.starts == [wire, {}]


def test_marks_and_walls_reach_the_sides_that_can_hold_them_and_outlast_those_that_cannot():
    compared = Compared("Life", "HighLife", BRAIN)
    compared.draw(0, WALL, (0, 0), command=draw_marks)
    compared.draw(0, MARKED, (1, 0), command=draw_marks)
    compared.try_rule(1, BRAIN)
    compared.draw(2, 1, (0, 0), (1, 0))
    compared.do(2, Document.undo)
    compared.draw(2, 1, (1, 0))
    compared.try_rule(1, "Seeds")
    assert compared.starts == [*[{(0, 0): WALL, (1, 0): MARKED_ALIVE}] * 2, {(1, 0): 1}]


def test_wire_that_no_side_shows_comes_back_with_its_rule_unless_it_was_erased():
    compared = Compared("Wireworld", "Wireworld")
    compared.draw(0, WIRE, (0, 0), (1, 0))
    compared.try_rule(0, "Life")
    compared.draw(1, 0, (1, 0))
    compared.try_rule(1, "Life")
    assert compared.starts == [{}, {}]
    compared.try_rule(0, "Wireworld")
    assert compared.starts == [{(0, 0): WIRE}, {}]


def test_what_a_side_hid_last_comes_back_before_what_it_hid_long_ago():
    compared = Compared(BRAIN, "Wireworld")
    compared.draw(1, WIRE, (0, 0))
    compared.draw(0, 2, (0, 0))
    compared.try_rule(1, "Life")
    compared.try_rule(1, BRAIN)
    compared.try_rule(1, "Life")
    compared.try_rule(1, "Wireworld")
    assert compared.starts[1] == {(0, 0): 2}


def test_undoing_two_changes_of_rule_at_once_erases_nothing():
    compared = Compared("Wireworld", "Wireworld")
    compared.try_rule(1, "Life")
    compared.draw(0, WIRE, (0, 0))
    compared.try_rule(1, "Wireworld")
    compared.documents[1].undo()
    compared.do(1, Document.undo)
    assert compared.starts[0] == {(0, 0): WIRE}


def test_edits_made_on_two_sides_at_once_both_count():
    compared = Compared("Life", "HighLife")
    compared.documents[0].paint(np.array([(0, 0, 0)]), 1)
    compared.draw(1, 1, (1, 0))
    assert compared.starts == [{(0, 0): 1, (1, 0): 1}] * 2


def test_later_edits_outlast_a_change_of_any_side_s_rule_and_an_edit_of_another_s_start():
    compared = Compared("Wireworld", "Life")
    compared.do(0, Document.jump, 3)
    compared.draw(0, WIRE, (4, 4))
    compared.try_rule(1, "Seeds")
    compared.draw(1, 1, (0, 0))
    compared.try_rule(0, "Life")
    assert compared.edits(0) == [{(0, 0): 1}, {}]
    compared.try_rule(0, "Wireworld")
    compared.do(0, Document.jump, 3)
    assert drawing(compared.documents[0].universe.snapshot()) == {(4, 4): WIRE}


@pytest.mark.parametrize("heads", [[(-1, 0), (0, 0)], []])
def test_new_edges_move_a_side_s_wire_along_with_the_cells_that_both_have(heads):
    compared = Compared("Life", "Wireworld", "HighLife")
    compared.draw(1, WIRE, (-2, 0), (1, 0))
    if heads:
        compared.draw(1, 1, *heads)
    before = compared.starts
    compared.do(0, Document.set_bounds, Torus(10, 9))
    assert compared.starts == [{(i + 5, 4): s for (i, _), s in each.items()} for each in before]
    assert {each.universe.bounds for each in compared.documents} == {Torus(10, 9)}
    compared.do(0, Document.undo)
    assert {each.universe.bounds for each in compared.documents} == {None}
    assert compared.starts == before if heads else len(compared.starts[1]) == 2


def test_a_side_whose_wire_does_not_fit_the_new_edges_keeps_its_own_and_says_so():
    compared = Compared("Life", "Wireworld")
    compared.draw(1, WIRE, *((i, 0) for i in range(9)))
    compared.draw(0, 1, (0, 1))
    before = compared.starts
    with pytest.raises(TessellifeError, match="keeps its edges"):
        compared.do(0, Document.set_bounds, Torus(5, 5))
    compared.do(0, Document.undo)
    assert compared.starts == before


def test_a_drawing_is_unsaved_where_it_was_drawn_and_on_a_side_that_has_a_file(tmp_path):
    compared = Compared("Life", "HighLife", "Seeds")
    compared.save(2, tmp_path / "seeds.tlife")
    compared.draw(0, 1, (0, 0))
    assert compared.unsaved == [True, False, True]


def test_a_drawing_that_another_side_s_undo_brings_back_is_unsaved_work():
    compared = Compared("Life", "HighLife")
    compared.draw(0, 1, (0, 0))
    compared.do(0, Document.undo)
    assert not any(compared.unsaved)
    compared.do(1, Document.undo)
    assert compared.starts == [{(0, 0): 1}] * 2
    assert any(compared.unsaved)


def test_wire_is_unsaved_where_it_shows_once_the_side_that_drew_it_hides_it(tmp_path):
    compared = Compared("Wireworld", "Wireworld")
    compared.draw(0, WIRE, (0, 0))
    compared.save(0, tmp_path / "wire.tlife")
    assert compared.unsaved == [False, False]
    compared.try_rule(0, "Life")
    compared.save(0, tmp_path / "wire.tlife")
    assert compared.unsaved == [False, True]


def test_one_side_takes_over_an_unsaved_drawing_from_a_side_that_is_removed():
    compared = Compared("Life", "HighLife")
    compared.draw(0, 1, (0, 0))
    compared.add(0, "Seeds")
    assert compared.unsaved == [True, False, False]
    compared.remove(0)
    assert compared.unsaved == [True, False]


def test_trying_rules_on_the_pattern_as_it_was_opened_leaves_nothing_to_save():
    ship = load(Path(__file__).parents[1] / "data" / "exchange" / "brain-ship.rle")
    compared = Compared(BRAIN, "Life", start=ship)
    compared.remove(0)
    compared.add(0, "Seeds")
    compared.try_rule(0, "Wireworld")
    assert compared.unsaved == [False, False]
