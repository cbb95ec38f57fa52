"""The real window under random input, which does not wait for one thing to end before the next.

TESSELLIFE_RANDOM_ACTIONS asks for a longer run.
"""

import os
import random

import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from tessellife.app.gui.documents.pane import Pane
from tessellife.patterns.catalogue.entries import library
from tessellife.patterns.files import load_contents
from tessellife.tilings import get_tiling

ACTIONS = int(os.environ.get("TESSELLIFE_RANDOM_ACTIONS", 250))
COMMANDS = [
    "new", "new tab", "close tab", "next tab", "undo", "redo", "cut", "copy", "paste", "delete",
    "select all", "deselect", "turn right", "flip across", "clear", "draw", "draw", "erase",
    "select", "lasso", "pan", "run", "step", "step", "back", "reset", "zoom in", "zoom out", "fit",
    "follow", "plot", "trail", "advance", "advance rest", "make start", "clear outside", "shrink",
]  # fmt: skip
TILINGS = ["square", "hexagonal", "pythagorean", "penrose-rhomb", "line", "hyperbolic-7-3"]
MOUSE = [QEvent.Type.MouseButtonPress, QEvent.Type.MouseMove, QEvent.Type.MouseButtonRelease]


@pytest.mark.sampled(1)
@pytest.mark.parametrize("seed", range(2))
def test_random_use_raises_nothing_and_leaves_every_tab_saveable(user, tmp_path, seed):
    rng, window, workspace = random.Random(seed), user.window, user.workspace
    entries = [entry for entry in library() if entry.tiling in TILINGS]

    def mouse():
        for kind in MOUSE[rng.randrange(2) : rng.randint(2, 3)]:
            canvas = rng.choice(workspace.tab.panes).canvas
            at = QPointF(rng.uniform(0, canvas.width()), rng.uniform(0, canvas.height()))
            button = Qt.MouseButton.LeftButton
            event = QMouseEvent(kind, at, at, button, button, Qt.KeyboardModifier.NoModifier)
            QApplication.sendEvent(canvas.viewport(), event)

    def answer():
        for box in window.findChildren(QMessageBox):
            # These two would wait for the name of a file.
            safe = [each for each in box.buttons() if each.text() not in ("Save", "Save As…")]
            if box.isVisible():
                rng.choice(safe).click()

    def open_a_saved_file():
        if paths := sorted(tmp_path.glob("*.tlife")):
            user.opener.open(rng.choice(paths))

    weights = {
        mouse: 8,
        lambda: window.commands[rng.choice(COMMANDS)].trigger(): 10,
        lambda: user.opener.new(get_tiling(rng.choice(TILINGS))): 1,
        lambda: user.opener.open_copy(rng.choice(entries).path): 1,
        lambda: user.pane.saver.save_to(tmp_path / f"{rng.randrange(3)}.tlife"): 0.5,
        lambda: rng.choice(window.comparer.entries()[:-2]).run(): 0.3,
        open_a_saved_file: 0.5,
        lambda: user.canvas.arrow_pressed.emit(*rng.choice([(1, 0), (0, -1)])): 1,
        answer: 4,
        lambda: user.qtbot.wait(rng.randrange(20)): 4,
    }
    for action in rng.choices(list(weights), list(weights.values()), k=ACTIONS):
        action()
        QApplication.processEvents()
        if workspace.count() > 6:
            workspace.close_tab(workspace.tabs[0])

    user.wait_until(lambda: len(window.findChildren(Pane)) == len(workspace.panes))
    for number, pane in enumerate(workspace.panes):
        for tab in workspace.tabs:
            tab.pause()
        recordings, path = [], tmp_path / f"last-{number}.tlife"
        pane.simulation.ask(lambda document: document.playback.recording(), recordings.append)
        pane.saver.save_to(path)
        user.wait_until(lambda: not pane.saver.is_busy)  # noqa: B023
        assert load_contents(path).recording.edits == recordings[0].edits
