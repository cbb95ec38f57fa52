import errno
import os
import subprocess
import sys
import threading

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from tessellife.app.gui.documents.restoring import offer_recovery
from tessellife.app.gui.faults import FaultHandler
from tessellife.core import Pattern
from tessellife.patterns import load, save
from tessellife.patterns.files import load_contents
from tessellife.patterns.writing import Save
from tessellife.tilings import get_tiling

SIX = [(i, 1, 0) for i in range(6)]
"""They die at generation 12."""
ROW = {(0, 1, 0), (1, 1, 0), (2, 1, 0)}
DRAW_AND_WAIT = """
import sys
from pathlib import Path
import numpy as np
from PySide6.QtWidgets import QApplication
from tessellife.app.gui.window import MainWindow

application = QApplication([])
window = MainWindow(Path(sys.argv[1]))
window.show()
simulation = window.workspace.pane.simulation
simulation.send(lambda document: document.paint(np.array([(i, 1, 0) for i in range(6)]), 1))
simulation.send(lambda document: document.jump(20))
application.exec()
"""


def test_work_is_recovered_after_a_kill_and_never_taken_from_a_living_window(user, tmp_path):
    folder = tmp_path / "home" / "recovery"
    other = subprocess.Popen([sys.executable, "-P", "-c", DRAW_AND_WAIT, tmp_path / "home"])
    try:
        user.wait_until(lambda: list(folder.glob("[0-9a-f]*.tlife")))
        offer_recovery(user.workspace, user.opener)
        assert not user.window.findChildren(QMessageBox)
    finally:
        other.kill()
        other.wait()
    offer_recovery(user.workspace, user.opener)
    user.answer("Recover")
    user.wait_until(user.window.isWindowModified)
    user.wait_until(lambda: list(folder.glob("*.tlife")) == [user.pane.autosave.path])
    assert (user.live(), user.pattern().generation) == (set(), 20)
    user.keys("Ctrl+R")
    assert user.live() == set(SIX) and user.window.isWindowModified()


def test_saving_removes_the_autosaved_copy(user, tmp_path):
    user.click_cells(*ROW)
    user.wait_until(user.pane.autosave.path.exists)
    user.pane.saver.save_to(tmp_path / "row.tlife")
    user.wait_until(lambda: not user.pane.autosave.path.exists())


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


def test_a_damaged_autosave_is_named_and_set_aside(user, tmp_path):
    folder = tmp_path / "home" / "recovery"
    folder.mkdir(parents=True)
    (folder / "abc.tlife").write_text("#Tessellife 1\ntiling: square")
    offer_recovery(user.workspace, user.opener)
    user.answer("Recover")
    assert "abc.tlife.damaged" in user.answer("OK")
    assert [path.name for path in folder.iterdir()] == ["abc.tlife.damaged"]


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
    user.wait_until(lambda: user.titles() == ["row.tlife", "Untitled"])
    assert user.window.status.saving.isHidden()
    user.will_name_file(tmp_path / "empty")
    user.keys("Ctrl+S")
    user.wait_until((tmp_path / "empty.tlife").exists)
    assert load(tmp_path / "row.tlife").population == 3


def test_quitting_waits_for_a_save_and_asks_about_what_was_drawn_since(slow_disk, user, tmp_path):
    user.click_cells(*ROW)
    user.window.close()
    user.will_name_file(tmp_path / "row")
    user.answer("Save")
    user.wait_until(lambda: user.pane.saver.progress)
    user.click_cells((5, 5, 0))
    assert user.window.isVisible()
    slow_disk.set()
    user.answer("Save")
    user.wait_until(user.window.isHidden)
    assert load(tmp_path / "row.tlife").population == 4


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


def test_an_autosave_holds_the_edits_along_the_run(user):
    user.click_cells(*ROW)
    user.keys("Space")
    user.click_cells((7, 7, 0))
    path = user.pane.autosave.path
    user.wait_until(lambda: path.exists() and load(path).population == 4)
    assert [edit.population for edit in load_contents(path).recording.edits] == [3, 4]
