"""What a quit or a kill leaves for the next start."""

import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QLockFile
from PySide6.QtWidgets import QMessageBox

from tessellife.app.designer.draft import Draft, make_tile
from tessellife.app.gui import jobs
from tessellife.app.gui.settings import Settings
from tessellife.core import Pattern, Rule
from tessellife.patterns import load, save
from tessellife.tilings import get_tiling

DATA = Path(__file__).parents[3] / "data"
SQUARE = get_tiling("square")
ROW = {(0, 1, 0), (1, 1, 0), (2, 1, 0)}
BLINKER = Pattern.from_cells(SQUARE, "Life", sorted(ROW), name="Blinker")
DOTS = Pattern.from_cells(SQUARE, "Life", [(99 * n, 0, 0) for n in range(999)])
GAPPED = Draft("Gapped", tiles=(make_tile("a", [(0, 0), (1, 0), (1, 1), (0, 1)]),))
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
    window.switch_theme()
    window.designer.show()
    window.designer.window.change(next(iter(FAMILIES.values())).draft(0.5, "Mine"))

window.workspace.file_used.connect(edit)
QApplication.exec()
"""


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def file(tmp_path):
    save(BLINKER, tmp_path / "a.rle")
    return tmp_path / "a.rle"


@pytest.fixture
def start_again(start_window):
    def start(*paths, **options):
        user = start_window(**options)
        first = user.workspace.tab
        user.window.reopen_last_tabs(paths)
        user.wait_until(lambda: user.workspace.tab is not first)
        user.settle()
        return user

    return start


def quit_unasked(user):
    user.window.close()
    user.wait_until(lambda: user.window.isHidden() or user.window.findChildren(QMessageBox))
    assert user.window.isHidden()
    user.window.shut_down()


def copies(home):
    return list(home.glob("windows/*/tabs/*.tlife"))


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
        assert start_again().titles() == ["Gosper glider gun"]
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
        quit_unasked(user)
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
    quit_unasked(user)
    shutil.copy(file, tmp_path / "b.rle")
    again = start_again(tmp_path / "b.rle", file)
    again.wait_until(lambda: "open already" in again.window.banner.message.text())
    assert again.titles() == ["a.rle*", "Blinker", "b.rle"]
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
    user.wait_until(lambda: load(file).generation == 1)
    quit_unasked(user)
    again = start_again()
    again.keys("Space", "Ctrl+S")
    again.wait_until(lambda: load(file).generation == 2)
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
    user.choose("compare", "With HighLife")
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
    user.choose("compare", "With HighLife")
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


def fill_disk(monkeypatch, home):
    """Only the one that holds the home folder."""
    replace = Path.replace

    def refuse(draft, target):
        if target.is_relative_to(home.resolve()):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", refuse)


def test_quitting_on_a_full_disk_asks_about_unsaved_work(user, home, tmp_path, monkeypatch):
    fill_disk(monkeypatch, home)
    user.click_cells(*ROW)
    user.window.close()
    assert "cannot be kept" in user.answer("Cancel")
    assert user.window.isVisible()
    user.window.close()
    user.answer("Save Elsewhere…")
    user.will_name_file(tmp_path / "row.tlife")
    user.answer("Save")
    user.wait_until(user.window.isHidden)
    assert load(tmp_path / "row.tlife").population == 3


def test_quitting_with_no_unsaved_work_asks_nothing_even_if_nothing_can_be_kept(start_window, home):
    home.write_text("a file, where the folder should be")
    quit_unasked(start_window())


def test_tabs_that_could_not_be_kept_again_stay_where_they_were(user, start_again, home):
    user.click_cells(*ROW)
    quit_unasked(user)
    with pytest.MonkeyPatch.context() as patch:
        fill_disk(patch, home)
        again = start_again()
        again.window.close()
        again.answer("Quit Anyway")
        again.wait_until(again.window.isHidden)
        again.window.shut_down()
    again = start_again()
    assert again.titles() == ["Untitled*"] and again.live() == ROW


def test_a_damaged_copy_is_set_aside_and_its_file_opens_instead(user, start_again, home, file):
    user.open(file)
    quit_unasked(user)
    (copy,) = copies(home)
    copy.write_text("#Tessellife 1\ntiling: square")
    again = start_again()
    assert f"{copy.name}.damaged" in again.answer("OK")
    assert again.titles() == ["a.rle"] and again.live() == ROW
    quit_unasked(again)
    assert copy.with_suffix(".tlife.damaged").exists()


@pytest.mark.parametrize(
    "damage", [('"tabs": [', '"tabs": [7,'), ("{", ""), ('"x": ', '"x": NaN, "_": ')]
)
def test_a_damaged_list_is_named_and_its_copies_come_back(user, start_again, home, damage):
    user.click_cells(*ROW)
    quit_unasked(user)
    index = user.window.autosave.folder.index
    index.write_text(index.read_text().replace(*damage, 1))
    again = start_again()
    assert "tabs.json.damaged" in again.answer("OK")
    assert again.titles() == ["Untitled*"] and again.live() == ROW


def test_a_later_versions_tabs_are_left_alone(start_again, home):
    shutil.copytree(DATA / "version-2-tabs", home)
    (index,) = home.glob("windows/*/tabs.json")
    index.write_text('{"version": 3}')
    before = copies(home)
    user = start_again()
    assert "install a newer one" in user.answer("OK")
    quit_unasked(user)
    assert all(path.exists() for path in [index, *before])


def test_unsaved_work_that_is_too_large_to_open_again_is_put_in_a_file(user, start_window, home):
    user.show(DOTS)
    user.simulation.send(lambda document: document.describe("Dots", "", ""))
    quit_unasked(user)
    again = start_window(memory_limit=2**20)
    again.window.reopen_last_tabs()
    assert "memory" in again.answer("OK")
    again.wait_until(lambda: "has been kept as" in again.window.banner.message.text())
    assert [load(path).population for path in home.glob("windows/unopened-*")] == [999]


def test_work_too_large_to_open_stays_kept_until_it_is_in_a_file(
    user, start_window, start_again, home
):
    def refuse_the_file(draft, target, replace=Path.replace):
        if target.name.startswith("unopened-"):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return replace(draft, target)

    user.show(DOTS)
    user.simulation.send(lambda document: document.describe("Dots", "", ""))
    quit_unasked(user)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "replace", refuse_the_file)
        again = start_window(memory_limit=2**20)
        again.window.reopen_last_tabs()
        assert "memory" in again.answer("OK")
        again.window.close()
        again.wait_until(again.window.isHidden)
        again.window.shut_down()
    assert "Dots*" in start_again().titles()


def test_a_side_that_is_too_large_to_open_does_not_take_the_others_work(start_window, home):
    shutil.copytree(DATA / "version-2-tabs", home)
    (index,) = home.glob("windows/*/tabs.json")
    index.write_text(index.read_text().replace('"is_unsaved": false', '"is_unsaved": true', 1))
    life = load(index.parent / "tabs" / "life.tlife")
    save(DOTS, index.parent / "tabs" / "highlife.tlife")
    user = start_window(memory_limit=2**20)
    user.window.reopen_last_tabs()
    assert "memory" in user.answer("OK")
    user.wait_until(lambda: list(home.glob("windows/unopened-*")))
    assert [load(path) for path in home.glob("windows/unopened-*")] == [life]


def test_version_1_tabs_and_abandoned_autosaves_come_back_once(start_again, home):
    shutil.copytree(DATA / "version-1-tabs", home)
    (home / "recovery").mkdir()
    for name in "abandoned", "living":
        save(BLINKER.changed(name=name), home / "recovery" / f"{name}.tlife")
    lock = QLockFile(str(home / "recovery" / "living.lock"))
    assert lock.tryLock(0)
    quit_unasked(start_again())
    user = start_again()
    assert user.titles() == ["Untitled, compared", "abandoned*"]
    user.workspace.setCurrentIndex(0)
    user.settle()
    tab = user.workspace.tab
    assert [tab.caption_of(pane) for pane in tab.panes] == ["Life", "HighLife"]
    assert (user.canvas.camera.x, user.canvas.camera.scale) == (4.5, 12)
    assert [path.name for path in (home / "recovery").glob("*.tlife")] == ["living.tlife"]


@pytest.mark.parametrize("version", [1, 2])
def test_an_autosave_that_an_earlier_release_left_when_killed_comes_back(
    start_again, home, version
):
    shutil.copytree(DATA / f"version-{version}-autosave", home)
    user = start_again()
    assert user.titles() == ["Untitled*"]
    assert (user.live(), user.pattern().generation) == ({(1, n, 0) for n in range(3)}, 1)
    user.wait_until(lambda: not list((home / "recovery").glob("*.tlife")))
    assert [load(path).population for path in copies(home)] == [3]


def test_version_2_tabs_come_back_whole(start_again, home):
    shutil.copytree(DATA / "version-2-tabs", home)
    user = start_again()
    assert user.titles() == ["Untitled, compared", "row.rle*"]
    assert (user.canvas.camera.x, user.canvas.camera.scale) == (4.5, 12)
    file = user.simulation.file
    assert (file.digest[:6], file.left_out) == ("9f86d0", ("further patterns",))
    assert user.window.designer.window.design.draft == GAPPED


@pytest.mark.parametrize(
    "wrong", ["x" * 300, "\ud800", -1, 10**400], ids=lambda each: ascii(each)[:6]
)
def test_the_window_starts_with_every_setting_edited(start_window, home, wrong):
    settings = dict.fromkeys(Settings.__struct_fields__, wrong) | {"recent_files": [wrong]}
    home.mkdir()
    (home / "settings.json").write_text(json.dumps({"version": 1, **settings}))
    user = start_window()
    user.click_cells(*ROW)
    assert user.live() == ROW
