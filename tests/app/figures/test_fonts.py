import os
import subprocess
import sys

import pytest

PROGRAM = """
from PySide6.QtGui import QFontDatabase, QImage, QPainter
from tessellife.app.figures.layout import Text
from tessellife.app.figures.formats.painting import _write, start_qt

start_qt()
drawn = set()
for letter in "abcde":
    image = QImage(40, 40, QImage.Format.Format_RGB32)
    image.fill(0xFFFFFF)
    with QPainter(image) as painter:
        _write(painter, Text(words=letter, x=20, y=30, size=20), 40)
    drawn.add(bytes(image.constBits()))
print(len(drawn), *QFontDatabase.families(), sep="\\n")
"""


def shapes_and_families(folder, **variables):
    """In a new process, since Qt looks for fonts once."""
    environment = {name: value for name, value in os.environ.items() if name != "QT_QPA_FONTDIR"}
    command = [sys.executable, "-c", PROGRAM]
    printed = subprocess.check_output(command, cwd=folder, env=environment | variables, text=True)
    shapes, *families = printed.splitlines()
    return int(shapes), families


def test_each_letter_has_its_own_shape_with_the_system_fonts_and_with_none(tmp_path):
    shapes, families = shapes_and_families(tmp_path)
    assert shapes == 5
    if sys.platform == "darwin":
        pytest.skip("macOS cannot be made to hide its fonts")
    empty = tmp_path / "fonts.conf"
    empty.write_text("<fontconfig/>")
    shapes, spare = shapes_and_families(
        tmp_path, FONTCONFIG_FILE=str(empty), QT_QPA_FONTDIR=str(tmp_path)
    )
    assert shapes == 5
    if sys.platform == "win32":
        assert set(families) - set(spare)
