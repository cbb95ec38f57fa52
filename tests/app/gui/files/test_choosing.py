import zipfile

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit

from tessellife.app.gui.documents.files.chooser import PatternChooser


def row(length):
    return f"#N Row of {length}\nx = {length}, y = 1, rule = B3/S23\n{length}o!\n"


def test_opening_an_archive_asks_which_pattern(user, tmp_path):
    path = tmp_path / "rows.zip"
    with zipfile.ZipFile(path, "w") as archive:
        for length in range(20, 40):
            archive.writestr(f"row-{length}.rle", row(length))
    user.opener.open(path)
    chooser = user.dialog(PatternChooser)
    chooser.findChild(QLineEdit).setText("ROW-33")
    chooser.accept()
    user.wait_until(lambda: "Row of 33" in user.titles())
    user.settle()
    assert user.pattern().population == 33 and user.simulation.path is None


def test_pasting_several_patterns_asks_which(user):
    QGuiApplication.clipboard().setText(row(3) + row(4))
    user.keys("Ctrl+Shift+V")
    chooser = user.dialog(PatternChooser)
    chooser.titles.setCurrentIndex(chooser.titles.model().index(1, 0))
    chooser.accept()
    user.wait_until(lambda: len(user.titles()) == 2)
    user.settle()
    assert user.pattern().population == 4


def test_shintyakovs_text_opens_from_the_clipboard_and_is_copied_as_tlife(user):
    QGuiApplication.clipboard().setText("5$4$|1(b|1)")
    user.keys("Ctrl+Shift+V")
    user.wait_until(lambda: user.pattern().tiling.name == "hyperbolic-5-4")
    user.settle()
    user.keys("Ctrl+C")
    user.wait_until(lambda: "addresses\n1 []\n1 [8]\n!" in QGuiApplication.clipboard().text())
