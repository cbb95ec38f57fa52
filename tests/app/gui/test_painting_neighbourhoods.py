"""Choosing and painting a neighbourhood in the rule panel."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QScrollArea

from tessellife.app.document.editing.neighbourhood_editing import shapes_on
from tessellife.app.document.editing.rule_editing import RuleEditor
from tessellife.core import Pattern, Rule

LEFT, Key = Qt.MouseButton.LeftButton, Qt.Key
BOSCO = "R5,C0,M1,S34..58,B34..45,NM"


def blank(text):
    return Pattern.from_cells(Rule.parse(text).tiling, text)


def painter_for(user, text):
    user.show(blank(text))
    panel = user.window.rule_panel
    if not panel.painting.isChecked():
        panel.painting.click()
    user.settle()
    return panel.painter


def stroke(user, *offsets, button=LEFT):
    picture = user.window.rule_panel.painter.picture
    points = [picture.middle_of(each).toPoint() for each in offsets]
    QTest.mousePress(picture, button, pos=points[0])
    for point in points[1:]:
        QTest.mouseMove(picture, point)
    QTest.mouseRelease(picture, button, pos=points[-1])
    return rule_of(user)


def rule_of(user):
    user.settle()
    return str(user.pattern().rule)


def test_each_stroke_gives_the_shortest_rule_and_is_one_step_to_undo(user):
    painter = painter_for(user, "B3/S23")
    assert stroke(user, (1, 1)) == "B3/S23V" and painter.shapes.currentText() == "Von Neumann"
    painter.symmetric.click()
    assert stroke(user, (-1, -1), (1, -1)) == "R1,C0,S2-3,B3,N@fa"
    assert stroke(user, (-1, -1), (-1, 1), button=Qt.MouseButton.RightButton).endswith("N@6a")
    for expected in ("R1,C0,S2-3,B3,N@fa", "B3/S23V", "B3/S23"):
        user.keys("Ctrl+Z")
        assert rule_of(user) == expected and painter.isVisible()
    assert painter.picture.stencil.weights.sum() == 8


def test_undo_keeps_the_room_to_paint_in_and_another_rule_has_its_own_range(user):
    painter = painter_for(user, "R1,C0,S,B1,N@10")
    painter.reach.setValue(3)
    assert stroke(user, (2, 0)).startswith("R2,") and painter.reach.value() == 3
    user.keys("Ctrl+Z")
    assert rule_of(user) == "R1,C0,S,B1,N@10" and painter.reach.value() == 3
    user.show(blank("R1,C0,S,B1,N@11"))
    assert painter.reach.value() == 1


def test_a_painted_tile_is_the_one_that_a_cell_looks_at(user):
    painter = painter_for(user, "R1,C0,S,B1,N@10")  # the cell on the left
    stroke(user, (-1, 0))
    assert painter.note.text() == "Counts over 0 cannot occur."
    stroke(user, (1, -1))
    pattern = user.pattern().with_cells(np.array([(0, 0, 0)]), np.ones(1, np.uint8))
    assert pattern.after(1).cells.tolist() == [[-1, 1, 0]]


def test_the_keyboard_paints_weights_and_a_negative_one_has_its_own_colour(user):
    picture = painter_for(user, "B3/S23").picture
    picture.setFocus()
    for key in (Key.Key_Up, Key.Key_Up, Key.Key_2, Key.Key_Minus, Key.Key_Right, Key.Key_Space):
        QTest.keyClick(picture, key)
    assert rule_of(user) == "R1,C0,S,B,NW0a0a0a0a0"
    for key in (Key.Key_3, Key.Key_Left):
        QTest.keyClick(picture, key)
    assert rule_of(user) == "R1,C0,S2-3,B3,NW3a3a0a3a3"
    image, ratio = picture.grab().toImage(), picture.devicePixelRatio()
    plus, minus = (
        image.pixelColor((picture.middle_of(each) * ratio).toPoint())
        for each in ((1.35, 1.35), (1.35, 0.35))
    )
    assert plus.blue() > plus.red() and minus.red() > minus.blue()


def test_counts_are_typed_and_a_bad_one_stays_to_be_corrected(user):
    painter, panel = painter_for(user, BOSCO), user.window.rule_panel
    born, survives, _ = painter.fields
    assert (born.text(), survives.text(), painter.reach.value()) == ("34-45", "33-57", 5)
    user.type_into(born, "30 34 .. 45")
    assert rule_of(user) == "R5,C0,S33-57,B30,34-45,NM"
    user.type_into(survives, "33-570")
    assert "570 cannot occur" in panel.problem.text() and survives.text() == "33-570"
    panel.states.setValue(4)
    assert rule_of(user) == "R5,C4,S33-57,B30,34-45,NM"


def test_a_note_says_why_the_rules_text_has_other_survivals_than_the_field(user):
    painter = painter_for(user, BOSCO)
    survives, note = painter.fields[1], painter.note
    assert survives.text() == "33-57" and "M1,S34..58 is one higher" in note.text()
    assert stroke(user, (0, 0)) == "R5,C0,M1,S33..57,B34..45,NM"
    assert survives.text() == "33-57" and note.text() == "The greatest count is 121."
    user.type_into(survives, "33-57,60")
    assert rule_of(user) == "R5,C0,S32-56,59,B34-45,NM" and "S is one lower" in note.text()
    painter.weight.setValue(2)
    assert ",S33-57,60," in stroke(user, (0, 0)) and note.text() == "The greatest count is 122."


def test_the_longest_note_fits_a_screen_of_768_pixels(user):
    painter = painter_for(user, BOSCO)
    (panel,) = (
        each for each in user.window.findChildren(QScrollArea) if each.isAncestorOf(painter)
    )
    content = panel.widget()
    assert content.heightForWidth(content.width()) <= panel.viewport().height()


def test_a_shape_keeps_to_its_range_and_counts_keep_their_share(user):
    painter, panel = painter_for(user, "B3/S23"), user.window.rule_panel
    painter.shapes.activated.emit(painter.shapes.findText("Circular"))
    assert rule_of(user) == "B3/S23"  # as a circle is at range 1
    painter.reach.setValue(2)
    assert rule_of(user) == "R2,C0,M1,S5..9,B7..8,NC"
    for reach in (40, 7, 1):
        painter.reach.setValue(reach)
        assert not painter.picture.grab().isNull()
    assert rule_of(user) == "B3/S23"
    painter.reach.setValue(3)
    assert "scaled to fit, from B3 and S2-3" in panel.description.text()
    panel.painting.click()
    assert rule_of(user).startswith("R3,") and painter.isVisible()
    painter.shapes.activated.emit(painter.shapes.findText("Usual neighbours"))
    assert rule_of(user) == "B3/S23" and "scaled" not in panel.description.text()
    painter.reach.setFocus()
    panel.painting.click()
    assert rule_of(user) == "B3/S23" and panel.boxes.isVisible() and not painter.isVisible()
    assert user.window.focusWidget() is user.canvas


def test_a_shorter_range_cuts_a_painting_to_a_hexagon_and_a_longer_one_brings_it_back(user):
    painter = painter_for(user, "R3,C0,S5-9,B7-8,NH")
    whole = stroke(user, (1, 0))
    painter.reach.setValue(2)
    stencil = painter.picture.stencil
    assert len(stencil.tiles) == 19 and stencil.weights.sum() == 12 and rule_of(user) != whole
    painter.reach.setValue(1)
    painter.reach.setValue(3)
    assert rule_of(user) == whole


def test_undoing_back_to_no_neighbours_keeps_the_counts(user):
    painter = painter_for(user, "B3/S23V")
    empty = stroke(user, (1, 0))
    stroke(user, (1, 1))
    user.keys("Ctrl+Z")
    assert rule_of(user) == empty and [each.text() for each in painter.fields[:2]] == ["3", "2-3"]


def test_symmetric_follows_the_shape_of_each_tab_and_the_canvas_gets_the_keys(user):
    painter = painter_for(user, BOSCO)
    user.keys("Ctrl+T")
    painter.symmetric.click()
    painter.reach.setValue(2)
    assert not painter.symmetric.isChecked()
    stroke(user, (2, 1))
    for tab in 0, 1:
        user.window.rule_panel.states.setFocus()
        user.workspace.setCurrentIndex(tab)
        user.wait_until(lambda: user.window.focusWidget() is user.canvas)
        assert painter.symmetric.isChecked() == painter.picture.is_symmetric == (tab == 0)


def test_half_typed_counts_do_not_reach_another_tab(user):
    user.show(blank("B2a/S12"))
    user.workspace.tab.stays = True
    born = painter_for(user, BOSCO).fields[0]
    user.keys("Shift")
    born.setFocus()
    QTest.keyClicks(born, "7,")
    user.workspace.setCurrentIndex(0)
    assert rule_of(user) == "B2a/S12"


def test_a_refused_stroke_is_taken_back(user):
    painter = painter_for(user, "R12,C0,S900-2000,B900-1500,NG")  # its middle weighs 169
    assert stroke(user, (3, 4)).endswith("NG") and painter.picture.stencil.at((3, 4)) == 90
    assert "weight runs from" in user.window.rule_panel.problem.text()


@pytest.mark.parametrize("text", ["B2a/S12", "Wireworld"])
def test_a_rule_that_does_not_go_by_counts_has_no_neighbourhood_to_paint(user, text):
    painter = painter_for(user, BOSCO)
    user.show(blank(text))
    assert not painter.isVisible() and not user.window.rule_panel.painting.isEnabled()


@pytest.mark.parametrize("text", ["B3/S23", "B2/S34H", "R1,C3,S3-9,B8-9,NW111111111,012"])
def test_after_any_edits_the_rule_counts_what_the_draft_shows(text):
    editor, random = RuleEditor(blank(text)), np.random.default_rng(0)
    editor.set_painting(True)
    tiling = editor.setup.tiling
    cells = np.array([(i, j, 0) for j in range(-4, 5) for i in range(-4, 5)])
    for _ in range(60):
        draft, choice = editor.draft, random.integers(6)
        if choice == 0:
            draft = draft.with_shape(random.choice(list(shapes_on(tiling))))
        elif choice == 1:
            draft = draft.with_reach(int(random.integers(1, 4)))
        else:
            tile = tuple(random.choice(draft.stencil.tiles))
            weight = int(random.choice((0, 0, 1, 1, 1, 9, -1)))
            draft = draft.with_stencil(draft.stencil.painted(tile, weight, choice < 4))
        editor.set_draft(draft)
        states = (random.random((9, 9)) < random.random()).astype(np.uint8)
        count = (draft.stencil.resized(4).weights * states).sum()
        counts = draft.written.survival if states[4, 4] else draft.written.birth
        start = editor.setup.with_cells(cells[states.ravel() > 0], states[states > 0])
        later = start.after(1)
        lives = later.states_at(cells[40:41])[0] ^ later.background == 1
        assert lives == any(least <= count <= most for least, most in counts), editor.setup.rule
