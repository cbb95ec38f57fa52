"""The next start, after a full disk, damage or an earlier release."""

import errno
import json
import os
import shutil
import threading
from pathlib import Path

import pytest
from kept_tabs import BLINKER, GAPPED, ROW, SQUARE, copies, quit_unasked
from PySide6.QtCore import QLockFile

from tessellife.app.document.document import Source
from tessellife.app.gui.documents.next_start import restoring
from tessellife.app.gui.settings import Settings
from tessellife.core import Pattern, TessellifeError
from tessellife.patterns import limits, load, save
from tessellife.patterns.formats.format import Contents

DATA = Path(__file__).parents[3] / "data"
DOTS = Pattern.from_cells(SQUARE, "Life", [(99 * n, 0, 0) for n in range(999)])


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


def test_a_tab_too_large_to_keep_holds_up_no_other_and_comes_back_as_it_last_was(user, start_again):
    user.click_cells(*ROW)
    user.wait_until(user.window.autosave.keep_up)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "MOST_FILE_BYTES", 1000)
        user.simulation.send(lambda document: document.replace(DOTS))
        user.opener.open_source(Source(Contents(DOTS), is_unsaved=True))
        user.keys("Ctrl+T")
        user.click_cells((5, 5, 0))
        user.window.close()
        assert "over the limit" in user.answer("Quit Anyway")
        user.wait_until(user.window.isHidden)
        user.window.shut_down()
    again = start_again()
    assert again.titles() == ["Untitled*", "Untitled 3*"] and again.live() == {(5, 5, 0)}
    again.workspace.setCurrentIndex(0)
    assert again.live() == ROW


def test_quitting_keeps_what_was_drawn_during_a_write_that_then_fails(user, start_again):
    folder, may_write = user.window.autosave.folder, threading.Event()
    write_copies, writes = folder.write_copies, []

    def write_slowly(*arguments):
        writes.append(arguments)
        may_write.wait(60)
        return write_copies(*arguments)

    user.keys("Ctrl+T")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "MOST_FILE_BYTES", 1000)
        user.wait_until(user.window.autosave.keep_up)
        patch.setattr(folder, "write_copies", write_slowly)
        user.opener.open_source(Source(Contents(DOTS), is_unsaved=True))
        user.wait_until(lambda: writes)
        user.workspace.setCurrentIndex(0)
        user.click_cells(*ROW)
        user.window.close()
        may_write.set()
        user.answer("Quit Anyway")
        user.wait_until(user.window.isHidden)
        user.window.shut_down()
    assert start_again().live() == ROW


def test_a_start_that_cannot_read_the_last_tabs_says_so_and_leaves_them(user, start_again):
    def stop(*_, progress):
        raise TessellifeError("the background process was stopped")

    user.click_cells(*ROW)
    quit_unasked(user)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(restoring, "read_left", stop)
        again = start_again()
    assert "process was stopped" in again.answer("OK")
    quit_unasked(again)
    assert "Untitled*" in start_again().titles()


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
    (side,) = user.workspace.tabs[0].panes
    assert side.simulation.is_modified and side.copy.recording.present == life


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
