import errno
import os
import sys
import threading

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest

from tessellife.app.gui.process.faults import FaultHandler
from tessellife.core import Pattern
from tessellife.patterns import load, save
from tessellife.patterns.writing import Save
from tessellife.tilings import get_tiling

SIX = [(i, 1, 0) for i in range(6)]
"""They die at generation 12."""
ROW = {(0, 1, 0), (1, 1, 0), (2, 1, 0)}


def test_a_full_disk_leaves_the_old_file_whole_and_the_work_open(user, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (tmp_path / "old.rle").write_text("3o!")
    user.click_cells(*ROW)
    monkeypatch.setattr(os, "fsync", full)
    user.pane.saver.save_to(tmp_path / "old.rle", then=user.window.close)
    assert "old.rle" in user.answer("OK")
    assert (tmp_path / "old.rle").read_text() == "3o!"
    assert user.live() == ROW and user.window.isWindowModified() and user.window.isVisible()


@pytest.mark.parametrize("thread", ["gui", "worker"])
def test_an_unexpected_exception_shows_a_dialog_and_keeps_the_pattern(user, monkeypatch, thread):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    FaultHandler(user.window).install()
    user.click_cells(*ROW)
    if thread == "gui":
        QTimer.singleShot(0, lambda: 1 / 0)
    else:
        user.simulation.send(lambda document: 1 / 0)
    assert "ZeroDivisionError" in user.answer("OK")
    assert user.live() == ROW


def run_until_dead(user):
    user.click_cells(*SIX)
    user.keys(*["Space"] * 12)
    assert user.live() == set()


def test_a_drawing_that_has_died_comes_back_from_its_file(user, tmp_path):
    run_until_dead(user)
    user.save_to(tmp_path / "six.tlife")
    user.keys("Ctrl+R")
    assert not user.window.isWindowModified()
    user.keys("Ctrl+W")
    user.open(tmp_path / "six.tlife")
    assert (user.live(), user.frame().span) == (set(), (0, 12))
    user.keys("Shift+Space")
    assert user.live()
    user.keys("Ctrl+R")
    assert user.live() == set(SIX)


def test_saving_over_letters_that_are_not_kept_asks_first_and_only_once(user, tmp_path):
    path, text = tmp_path / "marked.rle", "x = 8, y = 3, rule = B3/S23\n2x$2o!\n"
    path.write_text(text)
    user.open(path)
    user.keys("Ctrl+S")
    assert "the letters x and y" in user.answer("Cancel")
    assert path.read_text() == text
    user.keys("Ctrl+S")
    user.answer("Save Anyway")
    user.wait_until(lambda: not user.pane.saver.is_busy and path.read_text() != text)
    user.click_cells((9, 9, 0))
    user.save_to(path)
    assert load(path).population == 5


@pytest.fixture
def slow_disk(monkeypatch):
    """Saves wait until it is set."""
    may_write, write = threading.Event(), Save.write
    monkeypatch.setattr(Save, "write", lambda *given: may_write.wait(60) and write(*given))
    yield may_write
    may_write.set()


def test_a_new_universe_is_not_tied_to_a_file_that_is_still_being_saved(slow_disk, user, tmp_path):
    user.click_cells(*ROW)
    saver = user.pane.saver
    saver.save_to(tmp_path / "row.tlife")
    user.wait_until(lambda: "Saving row.tlife" in user.window.status.saving.text())
    user.keys("Ctrl+N")
    slow_disk.set()
    user.wait_until(lambda: user.titles() == ["row.tlife", "Untitled 2"])
    assert user.window.status.saving.isHidden()
    user.will_name_file(tmp_path / "empty")
    user.keys("Ctrl+S")
    user.wait_until((tmp_path / "empty.tlife").exists)
    assert load(tmp_path / "row.tlife").population == 3


def test_quitting_waits_for_a_save_and_keeps_what_was_drawn_since(slow_disk, user, tmp_path):
    user.click_cells(*ROW)
    user.pane.saver.save_to(tmp_path / "row.tlife")
    user.window.close()
    user.wait_until(lambda: user.pane.saver.progress)
    user.click_cells((5, 5, 0))
    assert user.window.isVisible()
    slow_disk.set()
    user.wait_until(user.window.isHidden)
    assert load(tmp_path / "row.tlife").population == 3
    folder = user.window.autosave.folder
    (kept,) = folder.read().tabs[0].panes
    assert (kept.file, kept.is_unsaved) == (str(tmp_path / "row.tlife"), True)
    assert load(folder.copies / kept.copy).population == 4


def test_a_save_that_fails_during_a_quit_keeps_the_window_open(slow_disk, user, tmp_path):
    (tmp_path / "gone").mkdir()
    user.click_cells(*ROW)
    user.pane.saver.save_to(tmp_path / "gone" / "row.tlife")
    user.wait_until(lambda: user.pane.saver.progress)
    user.window.close()
    (tmp_path / "gone").rmdir()
    slow_disk.set()
    assert "not saved" in user.answer("OK")
    user.wait_until(user.window.autosave.keep_up)
    assert user.window.isVisible()


def test_a_cancelled_save_leaves_the_old_file(slow_disk, user, tmp_path):
    (tmp_path / "old.rle").write_text("o!")
    user.click_cells(*ROW)
    user.pane.saver.save_to(tmp_path / "old.rle")
    user.wait_until(user.window.status.cancel_save.isVisible)
    QTest.mouseClick(user.window.status.cancel_save, Qt.MouseButton.LeftButton)
    slow_disk.set()
    user.wait_until(lambda: not user.pane.saver.is_busy)
    assert (tmp_path / "old.rle").read_text() == "o!" and user.window.isWindowModified()


def test_saving_over_another_tabs_file_leaves_that_tab_unsaved(user, tmp_path):
    save(Pattern.from_cells(get_tiling("square"), "Life", SIX), tmp_path / "a.tlife")
    user.open(tmp_path / "a.tlife")
    user.keys("Ctrl+N")
    user.save_to(tmp_path / "a.tlife")
    user.wait_until(lambda: user.titles() == ["a.tlife*", "a.tlife"])


def test_input_that_comes_while_a_tiling_loads_goes_to_that_tiling(user):
    user.click_cells(*ROW)
    squares, rhombs = user.pane, get_tiling("penrose-rhomb")
    user.opener.new(rhombs)
    user.stroke((0.3, 0.2))
    user.window.commands["step"].trigger()
    recordings = []
    for pane in squares, user.pane:
        pane.simulation.ask(lambda document: document.playback.recording(), recordings.append)
    user.wait_until(lambda: len(recordings) == 2)
    old, new = sorted(recordings, key=lambda each: each.start.tiling == rhombs)
    assert (old.present.population, old.present.generation) == (3, 0)
    assert new.start.cells.tolist() == [rhombs.cell_at(0.3, 0.2).tolist()]
    assert new.present.generation == 1
