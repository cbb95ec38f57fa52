import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMessageBox

from tessellife.app.document.scenes import first_pattern


def test_the_first_pattern_never_grows_or_moves_away():
    pattern = first_pattern()
    assert pattern.after(24).live == pattern.live != pattern.after(1).live


def test_a_first_start_runs_on_another_tiling_with_the_ways_on_in_words(start_again):
    user = start_again()
    window = user.window
    user.wait_until(window.banner.isVisible)
    assert user.simulation.is_running and user.pattern().generation
    assert user.pattern().tiling.name == "pythagorean"
    _, low, _, high = user.pattern().extent()
    foot = max(user.canvas.camera.to_pixels(np.array([0.0, y]))[1] for y in (low, high))
    assert foot < user.canvas.mapFromGlobal(window.banner.mapToGlobal(QPoint())).y()
    assert window.commands.button("scenes").text() == "Things to Watch"
    assert window.commands.button("scenes").isVisible()
    assert window.universe_panel.tilings.text() == "Gallery: Flat, 3D, Hyperbolic…"
    assert not window.rule_panel.boxes.isVisible()
    window.rule_panel.unfold.click()
    assert window.rule_panel.boxes.isVisible() and not window.rule_panel.unfold.isVisible()

    user.click_cells((-2, 7, 0))
    assert (-2, 7, 0) in user.live() and not user.simulation.is_running
    user.keys("Return")
    user.click_cells((-2, 7, 1))
    assert user.simulation.is_running  # only the first click pauses


@pytest.mark.parametrize("way", ["new", "tiling"])
def test_the_first_pattern_gives_way_without_a_question(start_again, way):
    user = start_again()
    user.wait_until(lambda: user.frame().pattern.generation)
    user.keys("Ctrl+N") if way == "new" else user.choose_tiling("hexagonal")
    user.wait_until(lambda: user.titles() == ["Untitled"] and not user.workspace.has_retiring_tabs)
    assert not user.window.findChildren(QMessageBox)
