"""Selecting objects by clicks, and aiming them."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from specimens import BLOCK, GLIDER, from_library, life

from tessellife.app.document.editing.floating import FloatingPattern
from tessellife.app.gui.commands.stepping import StepForm
from tessellife.core import Pattern, Torus
from tessellife.tilings import get_tiling

SHIP, STILL = life(GLIDER), life(BLOCK, 9, 0)


def cells_of(pattern):
    return set(map(tuple, pattern.cells.tolist()))


@pytest.fixture
def builder(user):
    user.show(SHIP | STILL)
    user.keys("S")
    return user


def says(user, caption, text):
    user.wait_until(lambda: caption.text.replace("  ·  ", "; ") == text)


def test_a_click_selects_an_object_shift_adds_another_and_empty_ground_deselects(builder):
    selector = builder.editor.selector
    builder.stroke((1.5, 0.5))
    says(builder, selector.size.caption, "3 × 3; population 5")
    pixel = QPointF(*builder.canvas.camera.to_pixels(np.array([9.5, 0.5]))).toPoint()
    shift = Qt.KeyboardModifier.ShiftModifier
    QTest.mouseClick(builder.canvas.viewport(), Qt.MouseButton.LeftButton, shift, pixel)
    says(builder, selector.size.caption, "11 × 3; population 9")
    assert builder.window.banner.message.text().startswith("Drag the selected object")
    builder.keys("Del")
    says(builder, selector.size.caption, "11 × 3; population 0")
    builder.stroke((5.5, 5.5))
    assert selector.selection is None and not selector.size.caption.text


def test_a_command_just_after_a_click_acts_on_the_clicked_object(builder):
    builder.stroke((9.5, 0.5))
    builder.window.commands["delete"].trigger()
    builder.wait_until(lambda: builder.live() == cells_of(SHIP))


def test_a_lasso_begun_on_empty_ground_inside_a_selection_selects_anew(builder):
    builder.keys("Ctrl+A", "L")
    builder.stroke((7.5, 1.5), (9, -2), (13, 1), (9, 4), (7.5, 1.6))
    builder.keys("Del")
    assert builder.live() == cells_of(SHIP)


def test_a_dragged_glider_is_told_what_it_would_do_until_it_is_dropped(builder):
    verdict, floating = builder.window.verdict, builder.editor.floating
    builder.stroke((1.5, 0.5))
    builder.wait_until(lambda: verdict.text().startswith("Selection: Glider"))
    builder.mouse(QEvent.Type.MouseButtonPress, (1.5, 0.5))
    builder.mouse(QEvent.Type.MouseMove, (4.5, -4.5), Qt.MouseButton.NoButton)
    says(builder, floating.caption, "Offset (3, −5) cells")
    aimed = SHIP.moved(3, -5) | STILL
    death = next(n for n in range(99) if not aimed.after(n).population)
    builder.wait_until(
        lambda: f"If put down here: Dies out at generation {death}" in verdict.text()
    )
    assert verdict.text().endswith("The rest of the pattern is lost too.")
    assert builder.live() == cells_of(SHIP | STILL) and builder.pane.verdict.verdict is None

    builder.keys("A")
    says(builder, floating.caption, "Offset (3, −5) cells; advanced 1 generation")
    assert f"generation {death}" not in verdict.text()
    builder.wait_until(lambda: f"Dies out at generation {death - 1}" in verdict.text())

    builder.mouse(QEvent.Type.MouseButtonRelease, (4.5, -4.5), held=Qt.MouseButton.NoButton)
    builder.wait_until(lambda: verdict.text().startswith("Selection: Glider"))
    assert (
        builder.live() == cells_of(SHIP.moved(3, -5).after(1) | STILL) and not floating.caption.text
    )
    dropped = builder.editor.selector.selection
    builder.keys("Ctrl+Z")
    builder.wait_until(lambda: builder.editor.selector.selection.part_of(SHIP).population == 5)
    builder.keys("Ctrl+Shift+Z")
    builder.wait_until(lambda: builder.editor.selector.selection is dropped)


def test_a_step_ends_a_drag_and_renews_the_verdict_on_a_paste(builder):
    floating = builder.editor.floating
    builder.keys("Ctrl+A")
    builder.mouse(QEvent.Type.MouseButtonPress, (1.5, 0.5))
    builder.mouse(QEvent.Type.MouseMove, (4.5, -4.5), Qt.MouseButton.NoButton)
    builder.wait_until(lambda: floating.landing)
    builder.keys("Space")
    assert not floating.is_active and builder.live() == cells_of((SHIP | STILL).after(1))

    builder.editor.paste(life("o"))
    for generation in (2, 3):
        builder.wait_until(lambda: f"at generation {generation} " in builder.window.verdict.text())  # noqa: B023
        builder.keys("Space")


def test_a_glider_across_a_seam_is_identified_turned_and_dragged_whole(user):
    start = SHIP.with_bounds(Torus(20, 20)).moved(-1, 5)
    user.show(start)
    user.keys("S")
    user.stroke((0.5, 5.5))
    user.wait_until(lambda: user.window.verdict.text().startswith("Selection: Glider"))
    user.keys("X")
    assert user.live() == cells_of(start.flipped())
    user.stroke((0.5, 5.5), (3.5, 5.5), (6.5, 5.5))
    user.wait_until(lambda: user.live() == cells_of(start.flipped().moved(6)))
    user.keys("Del")
    assert not user.live()


def test_a_paste_gives_its_offset_from_where_it_was_copied(builder):
    builder.stroke((9.5, 0.5))
    builder.wait_until(lambda: builder.editor.selector.selection)
    QApplication.clipboard().clear()
    builder.keys("Ctrl+C")
    builder.wait_until(QApplication.clipboard().text)
    builder.hover((12, 4))
    builder.keys("Ctrl+V")
    says(builder, builder.editor.floating.caption, "Offset (2, 3) cells")
    builder.editor.paste(SHIP.moved(80_000))
    builder.wait_until(
        lambda: (to := builder.editor.floating.landing) and to.pattern.population == 5
    )
    assert not builder.editor.floating.caption.text


def test_a_paste_that_fits_only_far_from_the_pointer_says_so():
    held = FloatingPattern(bat := from_library("penrose-kite-dart/bat-2"))
    assert not held.under(tuple(bat.plane.middle(bat.cells))).describe()[0]
    captions = [held.under((x, 5000)).describe() for x in range(0, 40, 5)]
    assert any(each[0] == "Nearest place where it fits" for each in captions)
    assert all(each[1].count(",") == 1 for each in captions)


def test_erasing_empty_cells_is_no_edit(builder):
    builder.keys("E")
    builder.stroke((4.5, 0.5), (6.5, 0.5))
    assert not builder.settle().is_modified and not builder.frame().can_undo
    builder.stroke((6.5, 0.5), (9.5, 0.5), (10.5, 0.5))
    assert builder.settle().is_modified and builder.frame().population == 7
    builder.keys("Ctrl+Z")
    assert not builder.frame().is_modified and not builder.frame().can_undo


def test_the_ruler_measures_in_repeat_units_or_in_edges_until_it_is_put_away(user):
    user.show(Pattern.from_cells(get_tiling("pythagorean"), "B3/S23"))
    user.keys("S", "U")
    user.stroke((1, 1), (3, 3), (9, 0))  # three of (2, 1), less two of (-1, 2)
    says(
        user, user.editor.ruler.caption, "Offset (3, −2) repeats of the tiling; distance 8.06 edges"
    )
    user.keys("Esc")
    assert not user.editor.ruler.caption.text and not user.frame().is_modified
    assert user.editor.tool == "select"

    bat = from_library("penrose-kite-dart/bat-2")
    user.show(bat)
    user.keys("U")
    user.stroke(*(ends := bat.plane.centres(bat.cells[:2])))
    distance = float(user.editor.ruler.caption.text.split()[-2])
    assert distance == pytest.approx(np.linalg.norm(ends[1] - ends[0]), abs=0.005)


def test_a_step_of_many_generations_shows_on_its_button_and_step_back_matches_it(builder):
    toolbar_width = builder.window.commands.toolbar.sizeHint().width()
    builder.keys("Shift+G")
    form = builder.dialog(StepForm)
    builder.type_into(form.field, "0")
    assert "at least 1" in form.problem.text()
    builder.type_into(form.field, "30")
    builder.canvas.setFocus()
    builder.keys("Space", "Space", "Space", "B")
    assert builder.pattern() == (SHIP | STILL).after(60)
    button = builder.window.commands.button("step")
    assert (
        button.text() == "+30" and button.width() > builder.window.commands.button("back").width()
    )
    for size in "9999", "2^60":
        builder.window.commands["step size"].trigger()
        builder.type_into(builder.dialog(StepForm).field, size)
        builder.settle()
        assert builder.window.commands.toolbar.sizeHint().width() == toolbar_width


def test_a_flip_that_the_rule_does_not_keep_is_made_with_a_warning(user):
    start = Pattern.from_cells(get_tiling("line"), "W30", [(0, 0, 0), (1, 0, 0), (5, 0, 0)])
    user.show(start)
    user.keys("X")
    assert np.diff(user.pattern().cells[:, 0]).tolist() == [4, 1]
    assert "left and right differently" in user.window.banner.message.text()


def test_a_paste_straight_after_a_copy_gets_what_was_copied(builder):
    QApplication.clipboard().setText("3o!")
    builder.stroke((9.5, 0.5))
    builder.wait_until(lambda: builder.editor.selector.selection)
    for name in ("copy", "paste"):
        builder.window.commands[name].trigger()
    builder.wait_until(lambda: builder.editor.floating.landing)
    assert builder.editor.floating.landing.pattern.population == 4


def test_a_command_straight_after_select_all_acts_on_everything(builder):
    builder.stroke((9.5, 0.5))
    builder.wait_until(lambda: builder.editor.selector.selection)
    for name in ("select all", "delete"):
        builder.window.commands[name].trigger()
    builder.settle()
    assert not builder.live()


def test_a_glider_is_said_to_be_eaten_only_on_the_lane_that_leaves_the_eater_whole(user):
    # The pi-heptomino settles long after the glider has gone.
    rest = life("2o$obo$2bo$2b2o", 6, 6) | life("3o$obo$obo", 60, 0)
    eaten = next(n for n in range(99) if (SHIP | rest).after(n).store == rest.after(n).store)
    verdict = user.window.verdict
    user.show(SHIP.moved(-8) | rest)
    user.keys("S")
    user.stroke((-6.5, 0.5))
    user.wait_until(lambda: verdict.text().startswith("Selection: Glider"))
    user.mouse(QEvent.Type.MouseButtonPress, (-6.5, 0.5))
    user.mouse(QEvent.Type.MouseMove, (1.5, 0.5), Qt.MouseButton.NoButton)
    user.wait_until(lambda: f"eaten at generation {eaten}, and the rest is" in verdict.text())
    user.mouse(QEvent.Type.MouseMove, (2.5, 0.5), Qt.MouseButton.NoButton)
    user.wait_until(lambda: "Settles" in verdict.text())
