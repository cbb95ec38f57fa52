"""What the sides of a comparison pass on to each other, and what each keeps."""

from pathlib import Path

import numpy as np
import pytest

from tessellife.app.document.document import Document, Source
from tessellife.app.document.marking import draw_marks
from tessellife.app.document.shared_start import Side
from tessellife.core import Pattern, Rule, TessellifeError, Torus
from tessellife.core.marks.states import MARKED, MARKED_ALIVE, WALL
from tessellife.core.quadtree import Quadtree
from tessellife.patterns import load
from tessellife.patterns.formats import Contents
from tessellife.tilings import get_tiling

BLANK = Pattern.from_cells(get_tiling("square"), "Life")
BRAIN, WIRE = "/2/3", 3


class Compared:
    """Sides are numbered. After each command they exchange edits, as they do in the window."""

    def __init__(self, *rules, start=BLANK):
        group = []
        self.documents = [Document(Source(Contents(start.with_rule(rule)))) for rule in rules]
        self.sides = [Side(group) for _ in rules]
        self.exchange()

    def exchange(self):
        for side, document in 2 * list(zip(self.sides, self.documents, strict=True)):
            side.exchange(document)

    def do(self, number, command, *arguments):
        command(self.documents[number], *arguments)
        self.exchange()

    def draw(self, number, state, *places, command=Document.paint):
        self.documents[number].begin_edit()
        self.do(number, command, np.array([(i, j, 0) for i, j in places]), state)

    def try_rule(self, number, rule):
        self.do(number, self.sides[number].try_rule, Rule.parse(rule))

    def edits(self, number):
        return [drawing(edit) for edit in self.documents[number].playback.recording().edits]

    @property
    def starts(self):
        return [self.edits(number)[0] for number in range(len(self.sides))]


def drawing(pattern):
    cells, states = pattern.combined.cells().tolist(), pattern.combined.states().tolist()
    return {(i, j): state for (i, j, _), state in zip(cells, states, strict=True)}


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
    save = compared.documents[2].prepare_save(tmp_path / "seeds.tlife")
    written = save.write()
    compared.documents[2].note_saved(save, written)
    compared.draw(0, 1, (0, 0))
    assert [each.is_modified for each in compared.documents] == [True, False, True]


def test_a_drawing_that_another_side_s_undo_brings_back_is_unsaved_work():
    compared = Compared("Life", "HighLife")
    compared.draw(0, 1, (0, 0))
    compared.do(0, Document.undo)
    assert not any(each.is_modified for each in compared.documents)
    compared.do(1, Document.undo)
    assert compared.starts == [{(0, 0): 1}] * 2
    assert any(each.is_modified for each in compared.documents)
