"""Drawing, seeing and saving marks."""

import numpy as np
from reading import read_text

from tessellife.patterns import load
from tessellife.patterns.formats import clipboard_text

MARKED = "x = 8, y = 3, rule = LifeHistory\n2C3.3D$2C4.D$6.D!\n"


def state_at(user, *places):
    return user.pattern().store.states_at(np.array([(x, y, 0) for x, y in places])).tolist()


def test_marks_and_walls_are_drawn_shown_and_erased(user):
    user.show(read_text("2o$2o!"))
    user.choose("marks", "Draw Marks")
    user.stroke((1.5, 0.5), (3.5, 0.5))
    user.choose("marks", "Draw Walls")
    user.click_cells((5, 0, 0), (6, 0, 0))
    user.click_cells((6, 0, 0))
    row = [(x, 0) for x in range(7)]
    assert state_at(user, *row) == [1, 3, 4, 4, 0, 6, 0]
    user.hover((-3, -3))
    colours = user.simulation.palette.mark_colours.tolist()
    assert [user.colour_at((x + 0.5, 0.5)) for x in (1, 3, 5)] == [colours[n] for n in (3, 4, 6)]
    meanings = [key.meaning for key in user.window.timeline.legend.keys]
    assert meanings == ["alive", "trail", "marked", "marked, alive", "wall"]
    user.keys("Esc")
    user.click_cells((1, 0, 0), (2, 0, 0))
    user.keys("E")
    user.click_cells((3, 0, 0))
    assert state_at(user, *row) == [1, 4, 3, 0, 0, 6, 0]
    user.keys(*["["] * 5)
    assert len({*user.simulation.picture.pixels.ravel().tolist()}) > 2


def test_typing_a_history_rule_turns_the_layer_on(user):
    user.show(read_text("3o!"))
    user.type_into(user.window.rule_panel.field, "LifeHistory")
    user.settle()
    assert user.window.commands["trail"].isChecked()
    user.type_into(user.window.rule_panel.field, "B36/S23Super")
    user.window.commands["step"].trigger()
    assert clipboard_text(user.pattern()).endswith("B36/S23Super\n.A$BAB$.A!\n")


def test_a_format_without_marks_asks_first_and_leaves_them_unsaved(user, tmp_path):
    (path := tmp_path / "marked.rle").write_text(MARKED)
    user.open(path)
    user.click_cells((3, 0, 0))
    user.pane.saver.save_to(plain := tmp_path / "plain.cells")
    assert "cannot hold the trail, marks or walls" in user.answer("Leave Them Out")
    user.wait_until(lambda: plain.exists() and not user.pane.saver.is_busy)
    assert user.settle().is_modified
    user.save_to(path)
    assert load(path) == user.pattern() and not user.settle().is_modified
