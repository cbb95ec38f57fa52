import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tessellife.app.document.editing.edge_choices import TORUS
from tessellife.app.gui.bounds_form import BoundsForm
from tessellife.app.gui.forms import RandomFillForm
from tessellife.app.gui.jobs import Job
from tessellife.core import Pattern, Torus
from tessellife.patterns import load, save
from tessellife.tilings import get_tiling

SQUARE = get_tiling("square")
ROW, COLUMN = {(0, 1, 0), (1, 1, 0), (2, 1, 0)}, {(1, 0, 0), (1, 1, 0), (1, 2, 0)}


def soup(side):
    cells = np.indices((side, side, 1)).reshape(3, -1).T
    return Pattern.from_cells(
        SQUARE, "B34/S34", cells[np.random.default_rng(0).random(len(cells)) < 0.4]
    )


def tick(box):
    QTest.mouseClick(box, Qt.MouseButton.LeftButton, pos=QPoint(6, box.height() // 2))


def test_draw_run_undo_save_and_reopen(user, tmp_path):
    user.click_cells(*ROW)
    user.keys("Space")
    assert user.live() == COLUMN
    user.keys("Return")
    user.wait_until(lambda: user.frame().pattern.generation > 3)
    user.keys("Ctrl+Z")
    assert not user.simulation.is_running
    assert (user.live(), user.window.status.generation.text()) == (COLUMN, "Generation 1")
    assert user.window.isWindowModified()

    user.will_name_file(tmp_path / "blinker")
    user.keys("Ctrl+S")
    user.wait_until(lambda: not user.window.isWindowModified())
    assert user.window.windowTitle().startswith("blinker.tlife")
    user.keys("Ctrl+W")
    assert user.live() == set()
    user.will_name_file(tmp_path / "blinker.tlife")
    user.keys("Ctrl+O")
    user.wait_until(lambda: user.frame().population)
    assert (user.live(), user.pattern().generation) == (COLUMN, 1)


def test_reset_returns_to_the_drawing_and_can_be_undone(user):
    user.click_cells(*ROW)
    user.keys("Space", "Ctrl+R")
    assert (user.live(), user.pattern().generation) == (ROW, 0)
    user.keys("Ctrl+Z")
    assert user.live() == COLUMN
    user.keys("Ctrl+Shift+Z", "Ctrl+Shift+N")
    assert user.live() == set()
    user.keys("Ctrl+Z")
    assert user.live() == ROW


def test_a_file_opens_while_the_engine_runs_flat_out(user, tmp_path):
    save(Pattern.from_cells(get_tiling("hexagonal"), "B2/S34H", list(ROW)), tmp_path / "row.rle")
    user.show(soup(300))
    user.keys(*["+"] * 10, "Return")
    user.wait_until(lambda: user.frame().pattern.generation > 100)
    user.opener.open(tmp_path / "row.rle")
    user.wait_until(lambda: user.window.rule_panel.field.text() == "B2/S34H")
    assert (user.live(), user.pattern().generation, user.simulation.is_running) == (ROW, 0, False)


def test_the_window_closes_while_the_engine_runs_flat_out(user):
    user.show(soup(300))
    user.keys(*["+"] * 10, "Return")
    user.window.close()
    user.wait_until(user.window.isHidden)
    user.simulation.wait()


def test_an_unsaved_tab_is_not_closed_without_asking(user, tmp_path):
    user.click_cells(*ROW)
    user.keys("Ctrl+W")
    user.answer("Cancel")
    assert user.live() == ROW
    assert user.window.isVisible()
    user.keys("Ctrl+W")
    user.will_name_file(tmp_path / "kept.tlife")
    user.answer("Save")
    user.wait_until(lambda: not user.frame().population)
    assert load(tmp_path / "kept.tlife").population == 3


def test_an_unreadable_file_is_named_and_leaves_the_pattern_alone(user, tmp_path):
    (tmp_path / "<b>pond.rle").write_text("#C a comment\nx = 1, y = 1, rule = PondWeed\no!")
    user.click_cells(*ROW)
    user.opener.open(tmp_path / "<b>pond.rle")
    assert user.dialog().textFormat() == Qt.TextFormat.PlainText
    said = user.answer("OK")
    assert all(fact in said for fact in ("<b>pond.rle", "line 2", "PondWeed"))
    assert user.live() == ROW


def test_tick_boxes_and_the_rule_field_follow_each_other(user):
    panel = user.window.rule_panel
    tick(panel.boxes.rows[0][6])
    assert (panel.field.text(), panel.presets.currentText()) == ("B36/S23", "HighLife")
    assert str(user.pattern().rule) == "B36/S23"
    user.type_into(panel.field, "s1/b24")
    assert [box.isChecked() for box in panel.boxes.rows[0][:5]] == [False, False, True, False, True]
    assert str(user.pattern().rule) == "B24/S1"
    assert not user.simulation.is_running, "Return belongs to the field"


def test_a_wrong_rule_gets_a_message_and_the_old_rule_stays(user):
    panel = user.window.rule_panel
    user.type_into(panel.field, "B39/S23")
    assert panel.problem.isVisible()
    assert "only 8 neighbours" in panel.problem.text()
    assert str(user.pattern().rule) == "B3/S23"


def test_each_kind_of_tile_has_its_own_boxes_and_weight(user):
    panel = user.window.rule_panel
    user.choose_tiling("pythagorean")
    user.wait_until(lambda: len(panel.boxes.rows) == 4)
    tick(panel.boxes.rows[0][5])
    assert panel.presets.currentText() == "Pythagorean growth"
    panel.boxes.numbers[1].setValue(2)
    assert str(user.pattern().rule) == "mega=2:B345/S567+mini=2:B4/S"


def test_a_random_fill_depends_on_its_seed_alone(user):
    fills = []
    for seed in ("7", "8", "7"):
        user.keys("Ctrl+5")
        user.type_into(user.dialog(RandomFillForm).seed, seed)
        fills.append(user.live())
    assert fills[0] == fills[2] != fills[1]


def test_a_torus_is_chosen_from_the_edges_form(user):
    QTest.mouseClick(user.window.universe_panel.bounds, Qt.MouseButton.LeftButton)
    form = user.dialog(BoundsForm)
    form.shape.setCurrentText(TORUS.title)
    user.type_into(form.sides["Width"], "12")
    assert user.pattern().bounds == Torus(12, 30)


def test_a_pattern_that_outgrows_the_memory_limit_pauses_and_can_be_saved(start_window, tmp_path):
    user = start_window(memory_limit=2**20)
    user.show(Pattern.from_cells(SQUARE, "B2/S12", [(0, 0, 0), (1, 0, 0), (0, 2, 0), (3, 1, 0)]))
    user.keys(*["+"] * 9, "Return")
    user.wait_until(lambda: "memory limit of 1 MB" in user.window.banner.message.text())
    user.wait_until(lambda: not user.simulation.is_running)
    user.pane.saver.save_to(tmp_path / "large.rle")
    user.answer("The Present")
    user.wait_until((tmp_path / "large.rle").exists)
    assert load(tmp_path / "large.rle").population == user.pattern().population > 10_000


def test_a_click_in_the_library_opens_the_pattern(user):
    panel = user.window.library_panel
    QTest.keyClicks(panel.search, "kd-p15-40-8")
    middle = panel.gallery.visualRect(panel.gallery.model().index(0, 0)).center()
    QTest.mouseClick(panel.gallery.viewport(), Qt.MouseButton.LeftButton, pos=middle)
    user.wait_until(lambda: user.simulation.setup.tiling.name == "penrose-kite-dart")
    assert user.pattern().store == load(panel.gallery.cards[0].subject.path).store


def test_the_theme_is_remembered(start_window):
    first = start_window()
    first.keys("Ctrl+D")
    first.window.close()
    assert start_window().simulation.palette == first.simulation.palette
    assert first.window.theme.name == "dark"


def test_every_command_does_something(user):
    assert not user.window.commands.unbound


def test_saving_asks_for_a_new_name_once_the_files_format_cannot_hold_the_rule(user, tmp_path):
    (tmp_path / "row.cells").write_text("OOO\n")
    user.opener.open(tmp_path / "row.cells")
    user.wait_until(lambda: user.simulation.path)
    user.type_into(user.window.rule_panel.field, "B36/S23")
    user.settle()
    user.will_name_file(tmp_path / "row")
    user.keys("Ctrl+S")
    user.wait_until((tmp_path / "row.tlife").exists)
    assert (tmp_path / "row.cells").read_text() == "OOO\n"


def test_the_canvas_has_most_of_a_small_screen(user):
    assert user.canvas.width() > 0.53 * user.window.width()


def test_a_fault_in_a_job_that_has_no_handler_is_raised(qtbot):
    with qtbot.captureExceptions() as raised:
        Job(lambda progress: 1 / 0).start()
        qtbot.waitUntil(lambda: bool(raised))
    assert raised[0][0] is ZeroDivisionError


def test_a_users_error_in_a_job_that_has_no_handler_is_shown(user):
    Job(lambda progress: get_tiling("nonsense")).start()
    user.wait_until(lambda: "nonsense" in user.window.banner.message.text())


def test_an_error_stays_until_an_edit_succeeds(user):
    banner = user.window.banner
    user.click_cells((0, 0, 0))
    user.simulation.send(lambda document: document.set_rule("nonsense"))
    user.wait_until(lambda: "nonsense" in banner.message.text())
    user.settle()
    user.simulation.send(lambda document: None)
    user.settle()
    assert banner.isVisible()
    user.click_cells((3, 3, 0))
    user.settle()
    assert not banner.isVisible()
