"""What a quit or a kill leaves for the next start."""

import json
import shutil
import subprocess
import sys

import discs
import pytest
from kept_tabs import BLINKER, GAPPED, ROW, copies, quit_unasked
from PySide6.QtWidgets import QMessageBox

from tessellife.app.designer.draft import Draft
from tessellife.app.gui import jobs
from tessellife.core import Rule
from tessellife.patterns import load

EDIT_AND_WAIT = """
import sys
from pathlib import Path
import numpy as np
from PySide6.QtWidgets import QApplication
from tessellife.app.designer.families import FAMILIES
from tessellife.app.gui.process.launch import open_window

window = open_window([Path(sys.argv[2])], Path(sys.argv[1]))

def edit(path):
    simulation = window.workspace.pane.simulation
    simulation.send(lambda document: document.paint(np.array([(i, 1, 0) for i in range(6)]), 1))
    simulation.send(lambda document: document.jump(20))
    window.preferences.switch_theme()
    window.designer.show()
    window.designer.window.change(next(iter(FAMILIES.values())).draft(0.5, "Mine"))

window.workspace.file_used.connect(edit)
QApplication.exec()
"""


def test_every_tab_comes_back_with_its_file_name_order_view_and_generation(user, start_again, file):
    user.click_cells(*ROW)
    user.keys("Space")
    user.click_cells((7, 7, 0))
    user.open(file)
    user.keys("Space", "Space", "Space")
    user.canvas.move_camera(user.canvas.camera.centred(500, -70))
    user.canvas.zoom(0.3)
    view = user.canvas.camera
    user.keys("Ctrl+T")
    user.click_cells((1, 1, 0))
    user.workspace.tabBar().moveTab(2, 0)
    user.workspace.setCurrentIndex(2)
    quit_unasked(user)

    again = start_again()
    assert again.titles() == ["Untitled 2*", "Untitled*", "a.rle"]
    assert (again.simulation.path, again.frame().span) == (file, (0, 3))
    assert again.pattern().generation == 3
    shown = again.canvas.camera
    assert (shown.x, shown.y, shown.scale) == pytest.approx((view.x, view.y, view.scale))
    again.workspace.setCurrentIndex(1)
    assert (len(again.live()), again.pattern().generation) == (4, 1)
    again.keys("Ctrl+R")
    assert again.live() == ROW


def test_a_kill_gives_back_the_same_and_nothing_is_taken_from_a_living_window(
    start_window, start_again, home, file
):
    def is_kept():
        lists = [json.loads(path.read_text()) for path in home.glob("windows/*/tabs.json")]
        kept = [(each["drafts"], each["tabs"][0]["panes"][0]) for each in lists if each["tabs"]]
        return any(drafts and pane["is_unsaved"] for drafts, pane in kept)

    other = subprocess.Popen([sys.executable, "-P", "-c", EDIT_AND_WAIT, home, file])
    try:
        user = start_window()
        theme = user.window.theme.name
        user.wait_until(is_kept)
        user.wait_until(lambda: "a.rle" in (home / "settings.json").read_text())
        assert start_again().titles() == ["Pinwheel"]
    finally:
        other.kill()
        other.wait()
    again = start_again()
    assert again.titles() == ["a.rle*"] and again.simulation.path == file
    assert (again.live(), again.pattern().generation) == (set(), 20)
    assert again.window.designer.window.design.draft.title == "Mine"
    assert again.window.settings.recent_files == [str(file)] and again.window.theme.name != theme
    assert not again.window.findChildren(QMessageBox)


@pytest.mark.parametrize("order", [1, -1])
def test_two_windows_lose_nothing_and_open_nothing_twice(start_window, start_again, file, order):
    users = [start_window(), start_window()]
    for n, user in enumerate(users):
        user.click_cells((n, 0, 0))
        user.open(file)
        user.window.designer.show()
        user.window.designer.window.change(Draft(f"Draft {n}", tiles=GAPPED.tiles))
    users[0].click_cells((9, 9, 0))
    for user in users[::order]:
        user.window.close()
        user.wait_until(user.window.isHidden)
    for user in users:  # only now, since it cancels the jobs of every window in this process
        user.window.shut_down()
    quit_unasked(start_again())

    again = start_again()
    assert sorted(again.titles()) == ["Untitled 2*", "Untitled*", "a.rle*"]
    designer = again.window.designer
    assert {design.draft.title for design in designer.designs} == {"Draft 0", "Draft 1"}
    designer.window.accept()
    assert designer.designs == [designer.window.design]


def test_only_the_present_tabs_stay_on_disk(user, start_again, home):
    user.click_cells(*ROW)
    user.keys("Ctrl+T")
    user.click_cells((5, 5, 0))
    quit_unasked(user)
    again = start_again()
    again.keys("Ctrl+W")
    assert "“Untitled 2”" in again.answer("Don't Save")
    again.wait_until(lambda: again.titles() == ["Untitled*"])
    quit_unasked(again)
    assert len(list((home / "windows").iterdir())) == 1
    assert [load(path).population for path in copies(home)] == [3]


def test_a_file_named_at_the_start_finds_its_unsaved_tab(user, start_again, file, tmp_path):
    user.open(file)
    user.click_cells((9, 9, 0))
    user.show(BLINKER)
    user.window.speed.set_speed(60)
    quit_unasked(user)
    shutil.copy(file, tmp_path / "b.rle")
    again = start_again(tmp_path / "b.rle", file)
    assert "“a.rle” as it was saved" in again.answer("Keep My Version")
    assert again.titles() == ["a.rle*", "Blinker", "b.rle"]
    assert again.simulation.view_settings.speed == 60
    again.window.commands["revert"].trigger()
    again.answer("Revert to Saved")
    again.wait_until(lambda: again.titles()[0] == "a.rle" and again.pattern().population == 3)
    again.window.commands["undo"].trigger()
    again.wait_until(lambda: again.titles()[0] == "a.rle*")
    again.save_to(file)
    assert load(file).population == 4


def test_a_scripts_window_keeps_only_the_users_work(user, start_again):
    user.window.autosave.keeps_every_tab = False
    user.click_cells(*ROW)
    user.show(BLINKER)
    quit_unasked(user)
    assert start_again().titles() == ["Untitled*"]


def test_a_file_that_changed_meanwhile_is_offered_for_reloading(user, start_again, file):
    user.open(file)
    quit_unasked(user)
    file.write_text("5o!")
    again = start_again()
    again.window.activateWindow()
    assert again.live() == ROW
    again.answer("Reload")
    again.wait_until(lambda: again.frame().population == 5)


def test_a_file_that_vanished_meanwhile_comes_back_unsaved(user, start_again, file):
    user.open(file)
    quit_unasked(user)
    file.unlink()
    again = start_again()
    again.wait_until(lambda: again.titles() == ["a.rle*"])
    assert again.live() == ROW


def test_saving_over_what_a_file_held_besides_still_asks_after_a_restart(user, start_again, file):
    file.write_text("x = 8, y = 3, rule = B3/S23\n2x$2o!\n")
    user.open(file)
    quit_unasked(user)
    again = start_again()
    again.keys("Ctrl+S")
    assert "the letters x and y" in again.answer("Cancel")


def test_saving_over_a_file_that_changed_between_two_starts_asks(user, start_again, file):
    user.open(file)
    user.click_cells((9, 9, 0))
    quit_unasked(user)
    file.write_text("5o!")
    again = start_again()
    again.window.activateWindow()
    again.answer("Keep My Version")
    again.keys("Ctrl+S")
    assert "would lose those changes" in again.answer("Cancel")
    assert file.read_text() == "5o!"


def test_a_tab_still_knows_that_its_file_holds_only_the_present(user, start_again, file):
    user.open(file)
    user.keys("Space", "Ctrl+S")
    user.answer("The Present")
    user.wait_until_saved(file, 1)
    quit_unasked(user)
    again = start_again()
    again.keys("Space", "Ctrl+S")
    again.wait_until_saved(file, 2)
    quit_unasked(again)
    again = start_again()
    assert again.titles() == ["a.rle"]
    again.keys("Ctrl+R")
    assert again.titles() == ["a.rle*"]


def test_copies_that_are_large_enough_for_a_process_come_back_too(user, start_again, monkeypatch):
    monkeypatch.setattr(jobs, "LARGE_FILE", 0)
    user.click_cells(*ROW)
    user.keys("Ctrl+T")
    user.workspace.setCurrentIndex(0)
    user.window.designer.show()
    user.window.designer.window.change(GAPPED)
    quit_unasked(user)
    again = start_again()
    assert again.titles() == ["Untitled*", "Untitled 2"] and again.live() == ROW
    assert again.window.designer.window.design.draft == GAPPED


def test_a_draft_whose_tiles_do_not_fit_comes_back_unsaved(user, start_again):
    user.window.designer.show()
    user.window.designer.window.change(GAPPED)
    quit_unasked(user)
    again = start_again()
    assert again.window.designer.window.design.draft == GAPPED
    again.window.designer.window.close()
    assert "until its tiles fit" in again.answer("Keep Designing")


def test_a_running_comparison_comes_back_at_one_generation(user, start_again):
    user.show(BLINKER)
    user.choose("compare", "With “HighLife”")
    user.wait_until(lambda: len(user.workspace.tab.panes) == 2)
    user.window.commands["run"].trigger()
    user.wait_until(lambda: user.frame().pattern.generation > 1)
    quit_unasked(user)
    (reached,) = {pane.copy.recording.present.generation for pane in user.workspace.panes}
    again = start_again()
    tab = again.workspace.tab
    assert [pane.simulation.frame.pattern.generation for pane in tab.panes] == [reached] * 2
    assert reached > 1 and tab.same_start and tab.caption_of(tab.pane) == "HighLife"


def test_wire_that_every_side_hides_comes_back_with_its_rule(user, start_again):
    def try_rule(user, name):
        user.type_into(user.window.rule_panel.field, name)
        user.wait_until(lambda: user.pattern().rule == Rule.parse(name))
        user.settle()

    user.show(BLINKER)
    user.choose("compare", "With “HighLife”")
    user.wait_until(lambda: len(user.workspace.tab.panes) == 2)
    try_rule(user, "Wireworld")
    user.workspace.draw_in_state(3)
    user.click_cells((4, 4, 0))
    user.keys("Space")
    user.click_cells((-2, 4, 0))
    try_rule(user, "Seeds")
    assert (user.pattern().generation, user.live()) == (1, set())  # tails and wire are hidden
    quit_unasked(user)
    quit_unasked(start_again())

    again = start_again()
    try_rule(again, "Wireworld")
    assert again.live() == {*ROW, (4, 4, 0), (-2, 4, 0)}
    again.keys("B")
    assert (again.pattern().generation, again.live()) == (0, {*ROW, (4, 4, 0)})


def test_a_slow_copy_does_not_put_off_the_first_edit_or_the_news_of_a_save(user, file):
    def is_kept_as_unsaved():
        return user.window.autosave.folder.read().tabs[0].panes[0].is_unsaved

    user.open(file)
    user.wait_until(user.window.autosave.keep_up)
    user.pane.copy.rest_after(1000)
    user.click_cells((9, 9, 0))
    user.wait_until(is_kept_as_unsaved)
    user.wait_until(user.window.autosave.keep_up)
    user.pane.copy.rest_after(1000)
    user.save_to(file)
    user.wait_until(lambda: not is_kept_as_unsaved())


def test_a_disc_comes_back_looking_from_the_same_far_place(user, start_again):
    user.show(discs.GLIDER.after(1000))
    user.wait_until(lambda: user.canvas.camera.cell[1] > 400)
    user.stroke_pixels(user.canvas.middle.pixel)
    user.canvas.pan(150, -90)
    user.canvas.zoom(1.5)
    before = user.canvas.camera
    quit_unasked(user)

    after = start_again().canvas.camera
    assert (after.pose, after.zoom) == (before.pose, before.zoom)
