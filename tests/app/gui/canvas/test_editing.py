import csv

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import (
    QDragEnterEvent,
    QDropEvent,
    QNativeGestureEvent,
    QPointingDevice,
    QWheelEvent,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tessellife.app.document.editing.edge_choices import TORUS
from tessellife.app.gui.bounds_form import BoundsForm
from tessellife.app.gui.canvas.canvas import is_from_trackpad
from tessellife.app.gui.forms import DescriptionForm, RandomFillForm
from tessellife.app.views.colours.colouring import Colouring
from tessellife.core import Pattern, Torus, Universe
from tessellife.patterns import load, save
from tessellife.patterns.catalogue.entries import library
from tessellife.tilings import get_tiling

SQUARE = get_tiling("square")
GLIDER = [(1, 0, 0), (2, 1, 0), (0, 2, 0), (1, 2, 0), (2, 2, 0)]
BLOCK = [(8, 0, 0), (9, 0, 0), (8, 1, 0), (9, 1, 0)]
PLAIN = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier


def shifted(cells, di, dj):
    return {(i + di, j + dj, k) for i, j, k in cells}


def place_at(user, point):
    floating = user.editor.floating
    user.wait_until(lambda: floating.is_active)
    user.stroke(point)
    user.wait_until(lambda: not floating.is_active)
    user.settle()


@pytest.fixture
def selected_glider(user):
    QApplication.clipboard().clear()
    user.show(Pattern.from_cells(SQUARE, "Life", GLIDER + BLOCK))
    user.keys("S")
    user.stroke((-0.2, -0.2), (3.2, 3.2))
    return user


def test_a_cut_glider_is_rle_and_floats_until_it_is_placed(selected_glider):
    user = selected_glider
    user.keys("Ctrl+X")
    user.wait_until(lambda: "bo$2bo$3o!" in QApplication.clipboard().text())
    user.keys("Ctrl+V")
    user.wait_until(lambda: user.editor.floating.placement)
    assert user.live() == set(BLOCK)
    place_at(user, (1.7, 6.9))
    assert user.live() == set(BLOCK) | shifted(GLIDER, 0, 5)


def test_dragging_a_selection_moves_it_in_one_undo_step(selected_glider):
    user = selected_glider
    user.stroke((0.5, 0.5), (2, 3), (-2.5, 4.5))
    user.wait_until(lambda: user.live() == set(BLOCK) | shifted(GLIDER, -3, 4))
    user.settle()
    user.keys("Del")
    assert user.live() == set(BLOCK), "the selection has moved with the cells"
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert user.live() == set(BLOCK + GLIDER)


def test_a_flip_changes_the_selection_alone(selected_glider):
    selected_glider.keys("X")
    assert selected_glider.live() == set(BLOCK) | {(2 - i, j, k) for i, j, k in GLIDER}


def test_four_quarter_turns_bring_a_pattern_back_to_its_place(user):
    cells = [(0, 0, 0), (1, 0, 0), (2, 0, 0), (0, 1, 0)]
    user.show(Pattern.from_cells(SQUARE, "Life", cells))
    user.keys(">")
    assert user.live() != set(cells)
    user.keys(">", ">", ">")
    assert user.live() == set(cells)


def test_a_lasso_is_filled_at_random(user):
    user.keys("L")
    user.stroke((0, 0), (4.2, 0), (0, 4.2))
    user.keys("Ctrl+5")
    user.type_into(user.dialog(RandomFillForm).density, "100")
    assert user.live() == {(i, j, 0) for i in range(4) for j in range(4 - i)}


def test_a_tiling_whose_graph_has_no_mirror_cannot_be_flipped_and_says_why(user):
    user.show(Pattern.from_cells(get_tiling("snub-hexagonal"), "B3/S23"))
    commands = user.window.commands
    user.wait_until(lambda: not commands["flip across"].isEnabled())
    assert commands["turn right"].isEnabled()
    assert "has no mirror" in commands["flip across"].toolTip()
    user.show(Pattern.from_cells(get_tiling("pythagorean"), "B3/S23", [(0, 0, 0), (40, 0, 0)]))
    canvas = user.pane.canvas
    fitted = canvas.camera.scale
    canvas.zoom(4)
    user.keys("X")
    assert "no true mirror" in user.window.banner.message.text()
    user.wait_until(lambda: canvas.camera.scale < 2 * fitted)


def test_a_penrose_oscillator_is_copied_as_tlife_and_oscillates_where_it_lands(user):
    dancer = load(next(entry for entry in library() if entry.code == "kd-p15-40-8").path)
    user.show(dancer)
    QApplication.clipboard().clear()
    user.keys("Ctrl+A", "Ctrl+X")
    user.wait_until(lambda: "penrose-kite-dart" in QApplication.clipboard().text())
    user.canvas.move_camera(user.canvas.camera.centred(5000, -300))
    user.keys("Ctrl+V")
    place_at(user, (5000, -300))
    universe = Universe.from_pattern(pasted := user.pattern())
    universe.step(15)
    assert universe.snapshot().store == pasted.store != dancer.store
    assert pasted.population == dancer.population


def test_a_library_pattern_is_placed_into_the_open_universe(user):
    user.click_cells(*BLOCK)
    panel = user.window.library_panel
    panel.gallery.placed.emit(next(entry for entry in library() if entry.name == "Glider"))
    place_at(user, (-5, -5))
    assert len(user.live() - set(BLOCK)) == 5 and user.live() > set(BLOCK)


def test_paste_in_a_text_field_stays_in_the_field(user):
    QApplication.clipboard().setText("B36/S23")
    field = user.window.rule_panel.field
    field.setFocus()
    user.keys("Ctrl+A", "Ctrl+V")
    assert field.text() == "B36/S23"
    assert not user.editor.floating.is_active and user.window.banner.isHidden()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Dear all, see you on Monday.", "not a pattern"),
        ('<?xml version="1.0"?>\n<VTKFile type="ImageData">', "as Ready writes"),
        ("x = 1, y = 1, rule = R1,I4,S2-3,B3,NM\nA!", "integer rules"),
    ],
)
def test_pasting_what_cannot_run_says_what_it_is(user, text, cause):
    QApplication.clipboard().setText(text)
    user.keys("Ctrl+V")
    user.wait_until(lambda: cause in user.window.banner.message.text())


def test_drawing_with_six_fold_symmetry_sets_six_hexagons(user):
    user.show(Pattern.from_cells(get_tiling("hexagonal"), "B2/S34H"))
    user.wait_until(lambda: "6-fold" in user.editor.symmetries)
    user.choose("symmetry", "6-fold")
    user.wait_until(lambda: user.editor.symmetry)
    user.click_cells((2, 0, 0))
    assert {cell[:2] for cell in user.live()} == {
        (2, 0),
        (2, 2),
        (0, 2),
        (-2, 0),
        (-2, -2),
        (0, -2),
    }


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # its successor is not in Qt 6.8
def test_a_dropped_file_opens_and_is_remembered_with_the_layout(start_window, tmp_path):
    user = start_window()
    save(Pattern.from_cells(SQUARE, "Life", GLIDER), tmp_path / "R&D.rle")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(tmp_path / "R&D.rle"))])
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(
            user.canvas.viewport(), kind(QPoint(9, 9), Qt.DropAction.CopyAction, data, *PLAIN)
        )
    user.wait_until(lambda: user.simulation.path)
    user.keys("P")
    user.window.close()

    again = start_window()
    assert again.window.plot_dock.isVisible()
    again.choose("recent", "R&&D.rle")
    again.wait_until(lambda: again.live() == set(GLIDER))


def test_a_plot_that_only_the_stored_layout_tells_of_comes_back(start_window):
    user = start_window()
    user.keys("P")
    user.window.settings.shows_plot = None  # as in the settings of version 1
    user.window.close()
    assert start_window().window.plot_dock.isVisible()


def test_a_plot_that_was_ticked_in_the_toolbars_own_menu_comes_back(start_window):
    window = start_window().window
    menu = window.createPopupMenu()
    next(each for each in menu.actions() if each.text() == "Population").trigger()
    assert window.plot_dock.isVisible()
    window.close()
    assert start_window().window.plot_dock.isVisible()


def test_the_name_and_comments_can_be_edited(user):
    user.keys("Ctrl+I")
    form = user.dialog(DescriptionForm)
    form.comments.setPlainText("one\ntwo")
    user.type_into(form.name, "<b>Mine")
    user.settle()
    assert (user.pattern().name, user.pattern().comments) == ("<b>Mine", "one\ntwo")
    assert user.window.windowTitle().startswith("<b>Mine") and user.window.isWindowModified()


def test_step_back_the_timeline_and_the_population_csv(user, tmp_path):
    user.show(
        Pattern.from_cells(SQUARE, "Life", [(1, 0, 0), (2, 0, 0), (0, 1, 0), (1, 1, 0), (1, 2, 0)])
    )
    user.keys("P", *["Space"] * 5, "Shift+Space")
    assert (user.frame().pattern.generation, user.frame().population) == (4, 8)
    slider = user.window.timeline.slider
    QTest.mouseClick(slider, Qt.MouseButton.LeftButton, pos=QPoint(2, slider.height() // 2))
    user.wait_until(lambda: user.frame().pattern.generation < 4)
    assert list(user.window.population.plot.series[0].ys) == [5, 6, 7, 9, 8, 9]

    user.will_name_file(tmp_path / "run")
    user.window.commands["csv"].trigger()
    user.wait_until((tmp_path / "run.csv").exists)
    rows = list(csv.DictReader((tmp_path / "run.csv").read_text().splitlines()))
    assert [(row["generation"], row["population"]) for row in rows][::5] == [("0", "5"), ("5", "9")]


def test_colour_by_age_tells_a_blinkers_middle_from_its_ends(user):
    user.show(Pattern.from_cells(SQUARE, "Life", [(0, 1, 0), (1, 1, 0), (2, 1, 0)]))
    user.keys(*["Space"] * 18)
    user.choose("colouring", "Age")
    user.wait_until(lambda: user.simulation.frame.recent)
    ramp = user.simulation.palette.ramp
    assert [user.colour_at((x + 0.5, 1.5)) for x in range(3)] == [ramp[0], ramp[-1], ramp[0]]


def test_colour_by_neighbourhood_shades_the_eleven_rhomb_types(user):
    tiling = get_tiling("penrose-rhomb")
    user.show(Pattern.from_cells(tiling, "Life"))
    user.window.set_colouring(Colouring.NEIGHBOURHOOD)
    user.wait_until(lambda: user.simulation.frame.colouring is Colouring.NEIGHBOURHOOD)
    x, y = user.canvas.camera.to_pixels(tiling.centres(tiling.cells_in(-8, -8, 8, 8))).astype(int).T
    assert len(np.unique(user.simulation.picture.pixels[y, x])) == 11


def test_two_fingers_pan_and_a_pinch_zooms(user):
    before, at = user.canvas.camera, QPointF(100, 100)
    scroll = QWheelEvent(
        at, at, QPoint(48, -24), QPoint(0, -48), *PLAIN, Qt.ScrollPhase.ScrollUpdate, False
    )
    QApplication.sendEvent(user.canvas.viewport(), scroll)
    assert user.canvas.camera == before.panned(48, -24)
    device = QPointingDevice.primaryPointingDevice()
    pinch = QNativeGestureEvent(
        Qt.NativeGestureType.ZoomNativeGesture, device, 2, at, at, at, 0.5, QPointF()
    )
    QApplication.sendEvent(user.canvas.viewport(), pinch)
    assert user.canvas.camera.scale == 1.5 * before.scale


def test_a_form_can_be_filled_in_from_the_keyboard_alone(user):
    user.editor.ask_for_bounds()
    form = user.dialog(BoundsForm)
    form.activateWindow()
    user.wait_until(form.isActiveWindow)
    for key in "Down", "Down", "Tab", "7", "Tab", "9", "Return":
        QTest.keyClick(form.focusWidget(), getattr(Qt.Key, f"Key_{key}"))
    user.wait_until(lambda: user.simulation.setup.bounds == Torus(7, 9))


def test_a_torus_goes_around_the_drawing_and_reset_keeps_it_whole(user):
    user.click_cells(*shifted(GLIDER, -1, -1))
    user.keys("Space")
    user.editor.ask_for_bounds()
    form = user.dialog(BoundsForm)
    form.shape.setCurrentText(TORUS.title)
    form.accept()
    assert user.pattern().extent() == (18, 13, 21, 16)
    user.keys("Ctrl+R")
    assert user.live() == shifted(GLIDER, 18, 13)


def test_pasted_bounds_go_to_an_empty_universe_and_are_otherwise_said_to_be_left_out(user):
    QApplication.clipboard().setText("x = 7, y = 1, rule = B3/S23:T7,9\n7o!")
    user.keys("Ctrl+V")
    place_at(user, (3.5, 4.5))
    assert (user.pattern().bounds, user.pattern().population) == (Torus(7, 9), 7)
    user.show(Pattern.from_cells(SQUARE, "Life", BLOCK))
    user.keys("Ctrl+V")
    place_at(user, (3.5, 4.5))
    assert (user.pattern().bounds, user.pattern().population) == (None, 11)
    assert "7 × 9 torus, were left out" in user.window.banner.message.text()


@pytest.mark.parametrize(
    ("platform", "turn", "phase", "expected"),
    [
        ("wayland", 120, "NoScrollPhase", False),
        ("wayland", 15, "NoScrollPhase", False),
        ("wayland", 15, "ScrollUpdate", True),
        ("xcb", 120, "NoScrollPhase", False),
        ("xcb", 15, "NoScrollPhase", True),
    ],
)
def test_a_mouse_that_is_reported_as_a_trackpad_still_zooms(qapp, platform, turn, phase, expected):
    device = QPointingDevice(
        "pointer", 9, QPointingDevice.DeviceType.TouchPad, QPointingDevice.PointerType.Finger,
        QPointingDevice.Capability.Position, 1, 3,
    )  # fmt: skip
    event = QWheelEvent(
        QPointF(), QPointF(), QPoint(), QPoint(0, turn), *PLAIN, Qt.ScrollPhase[phase], False,
        Qt.MouseEventSource.MouseEventNotSynthesized, device,
    )  # fmt: skip
    assert is_from_trackpad(event, platform) == expected
