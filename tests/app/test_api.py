import io
import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from figure_reading import Svg
from specimens import from_library

from tessellife.app import api, explore, figure
from tessellife.core import TessellifeError

NOTEBOOK = Path(__file__).parents[2] / "docs" / "guide" / "soup-to-figure.ipynb"

# Run in the window's process before it starts: say what each tab shows, and close.
REPORT_AND_CLOSE = """
from PySide6.QtCore import QTimer
from tessellife.app.gui.process import launch

def open_and_watch(*given, open_window=launch.open_window):
    window = open_window(*given)
    workspace = window.workspace
    def look():
        frames = [pane.simulation.frame for pane in workspace.panes]
        if not frames[-1]:
            return QTimer.singleShot(20, look)
        print(*(tab.title for tab in workspace.tabs), frames[-1].population, flush=True)
        workspace.window().close()
    QTimer.singleShot(0, look)
    return window

launch.open_window = open_and_watch
"""


def test_an_svg_of_a_pattern_as_it_is_loads_neither_qt_nor_numba(tmp_path):
    code = (
        "import sys, tessellife.app, tessellife.patterns\n"
        "tessellife.app.figure(tessellife.patterns.load('a.rle')).save('a.svg')\n"
        "print(*sys.modules)"
    )
    (tmp_path / "a.rle").write_text("x = 3, y = 1, rule = B3/S23\n3o!")
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).split()
    assert len(Svg(tmp_path / "a.svg").tiles()) == 3
    assert not {"PySide6", "numba"} & set(loaded)


def test_a_notebook_is_shown_the_svg_element():
    text = figure(from_library("square/glider"), generations=[0, 40])._repr_svg_()
    assert text.startswith("<svg") and Svg(io.StringIO(text)).texts == ["(a)", "(b)"]


def test_explore_opens_a_tab_for_each_pattern_and_waits(monkeypatch, capfd):
    monkeypatch.setattr(api, "_SHOW_PIPED", REPORT_AND_CLOSE + api._SHOW_PIPED)
    explore(from_library("square/glider"), from_library("penrose-kite-dart/bat"))
    assert "Glider Bat 6" in capfd.readouterr().out
    with pytest.raises(TessellifeError, match="takes Patterns"):
        explore("glider.rle")


def test_the_example_notebook_runs_from_a_soup_to_a_figure(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for cell in json.loads(NOTEBOOK.read_text("utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            *statements, last = cell["source"]
            exec("".join(statements), names)
            shown = eval(last, names)  # a notebook shows the value of a cell's last line
            if hasattr(shown, "_repr_svg_"):
                assert ElementTree.fromstring(shown._repr_svg_()).findall(".//{*}polygon")
    assert names["census"].soups == 100 and names["rarest"].period > 1
    assert (tmp_path / "census.pdf").read_bytes().startswith(b"%PDF")
