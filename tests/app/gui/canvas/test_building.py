import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication, QDialog

from tessellife.app.gui.forms import RandomFillForm
from tessellife.core import Pattern, Torus, Universe
from tessellife.patterns import load
from tessellife.patterns.catalogue.entries import library
from tessellife.tilings import get_tiling

SQUARE = get_tiling("square")
GLIDER = {(1, 0, 0), (2, 1, 0), (0, 2, 0), (1, 2, 0), (2, 2, 0)}
BLOCK = {(5, 1, 0), (6, 1, 0), (5, 2, 0), (6, 2, 0)}


def shifted(cells, di, dj):
    return {(i + di, j + dj, k) for i, j, k in cells}


@pytest.fixture
def selected(user):
    user.show(Pattern.from_cells(SQUARE, "Life", list(GLIDER | BLOCK)))
    user.keys("S")
    user.stroke((-1.2, -1.2), (3.2, 3.2))
    user.wait_until(lambda: user.editor.selector.selection.box[0] > -1.1)  # it snaps to the tiles
    return user


def paste(user, text, at):
    QApplication.clipboard().setText(text)
    user.hover(at)
    user.keys("Ctrl+V")
    user.wait_until(lambda: user.editor.floating.placement)


def put_down(user):
    user.keys("Return")
    user.wait_until(lambda: not user.editor.floating.is_active)
    user.settle()


def test_a_nudged_selection_passes_over_other_cells_and_leaves_them(selected):
    for _ in range(9):  # faster than the window can follow
        selected.canvas.arrow_pressed.emit(1, 0)
    selected.keys("Up")
    assert selected.live() == shifted(GLIDER, 9, -1) | BLOCK
    selected.keys("Del")
    assert selected.live() == BLOCK


def test_a_selection_is_nudged_across_the_seam_of_a_torus(user):
    user.show(Pattern.from_cells(SQUARE, "Life", list(GLIDER), bounds=Torus(8, 8)))
    user.keys("Ctrl+A", "Left", "Left")
    assert user.live() == {((i - 2) % 8, j, k) for i, j, k in GLIDER}


def test_only_the_selection_advances_and_it_keeps_up_with_a_glider(selected):
    selected.keys("Down", "Down", "Down", "Down", *["A"] * 8)
    assert selected.live() == shifted(GLIDER, 2, 6) | BLOCK
    assert selected.pattern().generation == 0


def test_only_the_rest_advances(user):
    row = {(8, 0, 0), (9, 0, 0), (10, 0, 0)}
    user.show(Pattern.from_cells(SQUARE, "Life", list(GLIDER | row)))
    user.keys("S")
    user.stroke((-0.2, -0.2), (3.2, 3.2))
    user.keys("Shift+A")
    assert user.live() == GLIDER | {(9, -1, 0), (9, 0, 0), (9, 1, 0)}


def test_a_part_cannot_advance_where_empty_space_blinks(user):
    user.show(Pattern.from_cells(SQUARE, "B03/S23", list(GLIDER)))
    user.keys("Ctrl+A", "A")
    user.wait_until(lambda: "empty space" in user.window.banner.message.text())
    assert user.live() == GLIDER


def test_the_selection_shrinks_is_fitted_and_outlasts_clearing_the_rest(selected):
    selected.keys("Shift+S")
    assert selected.editor.selector.selection.box == pytest.approx((0, 0, 3, 3))
    selected.keys("Shift+F", "Shift+Del")
    assert (selected.canvas.camera.x, selected.live()) == (pytest.approx(1.5), GLIDER)


def test_a_floating_glider_is_nudged_and_advanced_within_its_lane(user):
    paste(user, "bo$2bo$3o!", (1.7, 1.9))
    floating = user.editor.floating
    user.wait_until(lambda: floating.lane)
    before = floating.lane.describe()
    assert before.startswith("Heading south-east") and before in user.window.status.pointer.text()
    user.keys("A", "A", "A", "A", "Right", "Down")
    user.wait_until(
        lambda: (
            set(map(tuple, user.editor.floating.placement.cells.tolist())) == shifted(GLIDER, 2, 2)
        )
    )
    assert floating.lane.describe() == before
    user.keys("Right")
    user.wait_until(lambda: floating.lane.describe() != before)
    user.stroke((1.7, 1.9))
    user.wait_until(lambda: user.live() == shifted(GLIDER, 3, 2))
    assert floating.lane is None


def test_a_turned_spaceship_shows_its_new_heading(user):
    paste(user, "bo$2bo$3o!", (0, 0))
    user.keys("R")
    floating = user.editor.floating
    user.wait_until(lambda: "south-west" in (floating.lane.describe() if floating.lane else ""))


def test_a_penrose_oscillator_is_nudged_to_the_next_place_that_fits(user):
    dancer = load(next(entry for entry in library() if entry.code == "kd-p15-40-8").path)
    user.show(dancer)
    user.keys("Ctrl+A", "Right")
    moved, middle = user.pattern(), dancer.tiling.middle
    x, y = middle(moved.cells) - middle(dancer.cells)
    assert x > 0.9 * abs(y) and x > 1
    universe = Universe.from_pattern(moved)
    universe.step(15)
    assert np.array_equal(universe.live_cells(), moved.cells)


@pytest.mark.parametrize(
    ("mode", "expected"), [("Add", {0, 1, 2, 5}), ("Replace", {0, 2, 5}), ("Toggle", {1, 2, 5})]
)
def test_a_paste_adds_replaces_or_toggles(user, mode, expected):
    user.click_cells((0, 0, 0), (1, 0, 0), (5, 0, 0))
    user.choose("paste mode", mode)
    paste(user, "obo!", (1.5, 0.5))
    put_down(user)
    assert user.live() == {(i, 0, 0) for i in expected}
    assert not user.simulation.is_running


def test_a_generation_made_the_start_outlasts_reset(user):
    user.show(Pattern.from_cells(SQUARE, "Life", list(GLIDER)))
    user.keys(*["Space"] * 4)
    user.click_cells(*shifted(BLOCK, 0, -6))
    user.keys("Ctrl+R")
    assert "Undo brings it back" in user.window.banner.message.text()
    user.keys("Ctrl+Z", "Ctrl+Shift+R", "Space", "Ctrl+R")
    assert user.live() == shifted(GLIDER, 1, 1) | shifted(BLOCK, 0, -6)
    assert user.pattern().generation == 0


def test_the_clipboard_opens_as_a_new_tab(user):
    QApplication.clipboard().setText("x = 3, y = 1, rule = B36/S23\n3o!")
    user.keys("Ctrl+Shift+V")
    user.wait_until(lambda: user.workspace.count() == 2)
    assert (str(user.pattern().rule), user.pattern().population) == ("B36/S23", 3)


def test_a_box_of_a_typed_size_is_filled(user):
    user.keys("Ctrl+5")
    form = user.dialog(RandomFillForm)
    form.area.setCurrentText("A box of this size")
    form.sides[0].setValue(300)
    form.sides[1].setValue(7)
    user.type_into(form.density, "100")
    assert user.pattern().population == 2100


def test_a_right_click_opens_the_editing_menu_and_a_right_drag_pans(user):
    right, menu = Qt.MouseButton.RightButton, user.window.commands.canvas_menu
    for end, opens in ((3, 0), False), ((0, 0), True):
        before = user.canvas.camera
        user.mouse(QEvent.Type.MouseButtonPress, (0, 0), right, right)
        user.mouse(QEvent.Type.MouseMove, end, Qt.MouseButton.NoButton, right)
        user.mouse(QEvent.Type.MouseButtonRelease, end, right, Qt.MouseButton.NoButton)
        assert menu.isVisible() == (user.canvas.camera == before) == opens
    menu.close()


def test_the_second_half_of_a_double_click_does_not_draw_on_a_paste(user):
    paste(user, "bo$2bo$3o!", (1.7, 1.9))
    user.stroke((1.7, 1.9))
    user.wait_until(lambda: not user.editor.floating.is_active)
    user.mouse(QEvent.Type.MouseButtonDblClick, (1.7, 1.9))
    assert user.live() == GLIDER


def test_a_click_just_after_a_dialog_has_closed_under_it_draws_nothing(user):
    QCursor.setPos(QPointF(*user.canvas.camera.to_pixels(np.array([0.5, 0.5]))).toPoint())
    QApplication.setDoubleClickInterval(60_000)
    try:
        user.keys("G")
        user.dialog(QDialog).reject()
        user.click_cells((0, 0, 0), (5, 5, 0))
    finally:
        QApplication.setDoubleClickInterval(400)
        QCursor.setPos(0, 0)
    assert user.live() == {(5, 5, 0)}


def test_an_unsaved_edit_that_reset_has_dropped_keeps_its_tab(user):
    user.show(Pattern.from_cells(SQUARE, "Life", list(GLIDER)))
    user.keys("Space")
    user.click_cells(*BLOCK)
    user.keys("Ctrl+R", "Ctrl+N", "Ctrl+Tab", "Ctrl+Z")
    assert user.live() > BLOCK
