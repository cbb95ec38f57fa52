"""Saving, when the file is not only this window's."""

import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFileDialog, QMessageBox

from tessellife.app.gui.dialogs import choose_file_to_write
from tessellife.core import Pattern
from tessellife.patterns import load, save
from tessellife.tilings import get_tiling

EXCHANGE = Path(__file__).parents[3] / "data" / "exchange"
SIX = [(i, 1, 0) for i in range(6)]
"""They die at generation 12."""


def life(cells):
    return Pattern.from_cells(get_tiling("square"), "Life", cells)


def has_question(user):
    return any(box.isVisible() for box in user.window.findChildren(QMessageBox))


def saved_by_key(user):
    user.keys("Ctrl+S")
    user.wait_until(lambda: not user.pane.saver.is_busy)
    user.settle()


@pytest.fixture
def shared_file(user, tmp_path):
    save(life(SIX), path := tmp_path / "shared.tlife")
    user.open(path)
    user.window.activateWindow()
    return path


def test_a_file_that_another_window_saved_is_not_replaced_unasked(user, shared_file):
    user.click_cells((9, 9, 0))
    save(life([*SIX, (20, 20, 0)]), shared_file)
    assert user.dialog().defaultButton().text() == "Keep My Version"
    assert "unsaved changes" in user.answer("Keep My Version")
    user.keys("Ctrl+S")
    assert "would lose those changes" in user.answer("Cancel")
    assert (20, 20, 0) in map(tuple, load(shared_file).cells.tolist())
    user.keys("Ctrl+S")
    user.answer("Save Anyway")
    user.wait_until(lambda: not user.window.isWindowModified())
    assert set(map(tuple, load(shared_file).cells.tolist())) == {*SIX, (9, 9, 0)}


def test_reloading_shows_the_new_file_and_can_be_undone(user, shared_file):
    user.click_cells((9, 9, 0))
    save(life(SIX[:3]), shared_file)
    user.answer("Reload")
    user.wait_until(lambda: user.live() == set(SIX[:3]) and not user.window.isWindowModified())
    user.keys("Ctrl+Z")
    assert user.live() == {*SIX, (9, 9, 0)} and user.window.isWindowModified()
    saved_by_key(user)
    assert load(shared_file).population == 7


def test_a_file_reloaded_on_another_tiling_leaves_the_old_drawing_open(user, shared_file):
    old = user.pane
    save(Pattern.from_cells(get_tiling("hexagonal"), "B2/S34H", SIX[:2]), shared_file)
    assert user.dialog().defaultButton().text() == "Reload"
    assert "unsaved" not in user.answer("Reload")
    user.wait_until(lambda: user.titles() == ["Untitled*", "shared.tlife"])
    assert old.simulation.frame.pattern.population == 6
    assert user.pattern().tiling.name == "hexagonal"


def test_a_file_that_vanishes_leaves_its_tab_unsaved(user, shared_file):
    shared_file.unlink()
    user.wait_until(user.window.isWindowModified)
    user.wait_until(lambda: "moved or deleted" in user.workspace.banner.message.text())
    saved_by_key(user)
    assert load(shared_file).population == 6 and not user.window.isWindowModified()
    assert not user.workspace.banner.isVisible()


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: save(life(SIX[:2]), path)])
def test_closing_a_tab_asks_if_its_file_was_lost_a_moment_ago(user, shared_file, lose):
    lose(shared_file)
    user.window.commands["close tab"].trigger()
    assert user.titles() != ["Untitled"]
    assert "Save the changes" in user.answer("Cancel") and user.live() == set(SIX)


def test_a_file_that_is_saved_again_and_vanishes_again_is_missed_again(user, shared_file):
    for _ in range(3):
        user.workspace.banner.message.clear()
        shared_file.unlink()
        user.wait_until(lambda: "moved or deleted" in user.workspace.banner.message.text())
        user.wait_until(user.window.isWindowModified)
        saved_by_key(user)


def test_saves_in_quick_succession_do_not_take_each_other_for_strangers(user, shared_file):
    for x in range(10, 15):
        user.simulation.send(lambda document, x=x: document.replace(life([(x, 0, 0)])))
        user.pane.saver.save()
    saved_by_key(user)
    assert load(shared_file).cells.tolist() == [[14, 0, 0]] and not has_question(user)


def test_a_suffix_that_is_added_replaces_no_file_unasked(user, tmp_path, monkeypatch):
    """GNOME's dialog checks only the name as it was typed."""
    (tmp_path / "work.tlife").write_text("unrelated")
    typed, asked = [[str(tmp_path / "work")], [], [str(tmp_path / "work")]], []
    monkeypatch.setattr(QFileDialog, "exec", lambda dialog: True)
    monkeypatch.setattr(QFileDialog, "selectedFiles", lambda dialog: typed.pop(0))

    def choose(answer):
        QTimer.singleShot(0, lambda: asked.append(user.answer(answer)))
        return choose_file_to_write(user.window, "Save", tmp_path / "work", {"Ours": ".tlife"})

    assert choose("Cancel") is None
    assert choose("Replace") == tmp_path / "work.tlife"
    assert ["work.tlife" in each for each in asked] == [True, True]


@pytest.mark.parametrize(("choice", "population"), [("The Start", 6), ("The Present", 0)])
def test_a_format_of_one_moment_asks_which_only_once(user, tmp_path, choice, population):
    user.click_cells(*SIX)
    user.keys(*["Space"] * 12)
    user.pane.saver.save_to(tmp_path / "six.rle")
    assert "generation 12" in user.answer(choice)
    user.wait_until(lambda: user.simulation.path)
    user.settle()
    assert not user.window.isWindowModified()
    (tmp_path / "six.rle").unlink()
    saved_by_key(user)
    assert load(tmp_path / "six.rle").population == population and not has_question(user)


def test_the_start_is_unsaved_once_its_file_holds_only_the_ash(user, tmp_path):
    (tmp_path / "six.rle").write_text("6o!")
    user.open(tmp_path / "six.rle")
    user.keys("Space", "Ctrl+S")
    user.answer("The Present")
    user.wait_until_saved(tmp_path / "six.rle", 1)
    user.wait_until(lambda: not user.pane.saver.is_busy)
    user.keys("Ctrl+R")
    assert user.window.isWindowModified()


def test_choosing_the_start_does_not_give_up_edits_that_are_made_later(user, tmp_path):
    (tmp_path / "six.rle").write_text("6o!")
    user.open(tmp_path / "six.rle")
    user.keys("Space", "Ctrl+S")
    user.answer("The Start")
    user.wait_until(lambda: "CXRLE" in (tmp_path / "six.rle").read_text())
    user.click_cells((9, 9, 0))
    user.keys("Ctrl+S")
    assert "only one moment" in user.answer("Cancel") and user.window.isWindowModified()


def test_a_caution_stays_with_its_tab_until_it_is_dismissed(user, tmp_path):
    user.open(Path(shutil.copy(EXCHANGE / "ltl-tube.rle", tmp_path)))
    workspace, banner = user.window.workspace, user.window.workspace.banner
    user.click_cells((1, 1, 0))
    saved_by_key(user)
    assert banner.message.text().startswith("Saved ltl-tube.rle. It runs differently elsewhere")
    banner.hint("Something else.")
    cautioned = user.pane
    user.keys("Ctrl+T")
    assert not banner.isVisible()
    workspace.show_pane(cautioned)
    assert banner.isVisible() and "Golly" in banner.message.text()
    banner.close_button.click()
    banner.end_hint()
    assert not banner.isVisible()


@pytest.mark.parametrize(("steps", "name"), [(0, "copy.rle"), (1, "copy.tlife")])
def test_save_as_offers_the_file_s_own_format_if_that_holds_everything(user, tmp_path, steps, name):
    (tmp_path / "six.rle").write_text("6o!")
    user.open(tmp_path / "six.rle")
    user.keys(*["Space"] * steps)
    user.will_name_file(tmp_path / "copy")
    user.pane.saver.choose_and_save()
    user.wait_until(lambda: user.simulation.path.stem == "copy")
    assert user.simulation.path.name == name


def test_save_as_takes_the_name_that_it_suggests_though_that_has_a_dot(user, tmp_path):
    (tmp_path / "six.v2.rle").write_text("6o!")
    user.open(tmp_path / "six.v2.rle")
    user.keys("Space")
    user.will_name_file(tmp_path / "six.v2")
    user.pane.saver.choose_and_save()
    user.wait_until(lambda: user.simulation.path.suffix != ".rle" or has_question(user))
    assert user.simulation.path.name == "six.v2.tlife"


def test_a_mistyped_suffix_is_refused_with_no_question_about_moments(user, tmp_path):
    user.click_cells(*SIX)
    user.keys("Space")
    user.pane.saver.save_to(tmp_path / "six.tlfe")
    assert "must end in" in user.answer("OK") and user.simulation.is_modified
