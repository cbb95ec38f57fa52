"""Which folder may import which."""

import ast
import graphlib
import importlib.util
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = ["app", "patterns", "core", "tilings", "resources"]
QT = {"PySide6", "shiboken6", "PyQt5", "PyQt6", "qtpy"}


def imports(folder):
    """(file, absolute name as a list, whether it was written relatively) for every import."""
    for path in sorted((ROOT / folder).rglob("*.py")):
        file = path.relative_to(ROOT)
        package = ".".join(["tessellife", *file.parent.parts])
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((file, alias.name.split("."), False) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
                for alias in node.names:
                    yield file, [*base.split("."), alias.name], node.level > 0


@pytest.mark.parametrize("folder", LAYERS)
def test_imports_point_down_and_are_relative(folder):
    allowed = LAYERS[LAYERS.index(folder) :]
    assert not [
        (file, name)
        for file, name, is_relative in imports(folder)
        if name[0] in ("tessellife", *LAYERS) and not (is_relative and name[1] in allowed)
    ]


def test_only_the_app_imports_qt():
    users = {folder for folder in LAYERS for _, name, _ in imports(folder) if name[0] in QT}
    assert users == {"app"}


def test_importing_the_api_and_the_command_line_loads_neither_qt_nor_numba(tmp_path):
    code = (
        "import sys, tessellife.app.cli, tessellife.app.system.qt_libraries, tessellife.patterns\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).split()
    assert "tessellife.core" in loaded
    assert not {*QT, "numba"} & set(loaded)


def test_the_document_and_the_background_work_need_no_qt():
    for folder in ("app/document", "app/designer", "app/background", "app/views"):
        assert not [(file, name) for file, name, _ in imports(folder) if name[0] in QT]


def test_no_modules_of_the_app_import_each_other_in_a_circle():
    graph = defaultdict(set)
    for file, name, _ in imports("app"):
        graph[".".join(file.with_suffix("").parts)].add(".".join(name[1:-1]))
    graphlib.TopologicalSorter(graph).prepare()  # it raises on a circle, and names it
    assert "app.gui.actions" in graph["app.gui.window"]


def test_few_places_outside_tilings_ask_what_sort_of_tiling_they_have():
    question = re.compile(r"tiling\.dimensions|isinstance\([\w.]+, \w+Tiling\)|lattice\.rank ==")
    sources = (path for folder in LAYERS[:3] for path in (ROOT / folder).rglob("*.py"))
    asked = [path.name for path in sources for _ in question.findall(path.read_text("utf-8"))]
    assert 0 < len(asked) <= 12, asked
