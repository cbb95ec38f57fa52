"""Everything can be reached by keyboard, has a name for screen readers, and fits a small screen."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QDialog,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QScrollBar,
    QTabBar,
    QTextEdit,
    QToolBar,
    QWidget,
)

from tessellife.app.gui.commands.actions import MENUS
from tessellife.core import Pattern
from tessellife.tilings import get_tiling

CONTROLS = (
    QAbstractButton, QAbstractItemView, QAbstractSlider, QAbstractSpinBox, QComboBox, QLineEdit,
    QPlainTextEdit, QTextEdit,
)  # fmt: skip
PARTS_OF_OTHERS = (QAbstractSpinBox, QComboBox, QLineEdit, QTabBar, QAbstractItemView)
DIALOGS = ["describe", "figure", "random", "bounds", "go to", "go to generation", "scenes", "keys"]
DIALOGS += ["design"]


def faults(parent):
    for widget in parent.findChildren(QWidget):
        is_part = isinstance(widget, QScrollBar | QHeaderView)
        if is_part or isinstance(widget.parent(), PARTS_OF_OTHERS):
            continue
        if isinstance(widget, CONTROLS) and widget.isVisible():
            what = f"{type(widget).__name__} in {type(widget.parent()).__name__}"
            relations = QAccessible.queryAccessibleInterface(widget).relations()
            has_label = any(kind == QAccessible.RelationFlag.Label for _, kind in relations)
            text = widget.text() if isinstance(widget, QAbstractButton) else ""
            if not (widget.accessibleName() or text or has_label):
                yield f"{what} has no name"
            # A toolbar's buttons are in the menus, and Esc dismisses the banner.
            has_key = (
                isinstance(widget.parent(), QToolBar) or widget.parent().objectName() == "banner"
            )
            if not has_key and not widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
                yield f"{what} is passed over by Tab"


def test_a_field_is_named_by_its_label_and_not_by_what_takes_its_signals(qtbot):
    qtbot.addWidget(parent := QWidget())
    field, caption = QLineEdit(parent), QLabel("Name", parent)
    field.textChanged.connect(caption.setText)
    parent.show()
    assert list(faults(parent)) == ["QLineEdit in QWidget has no name"]
    caption.setBuddy(field)
    assert not list(faults(parent))


@pytest.fixture
def pythagorean(user):
    tiling = get_tiling("pythagorean")
    user.show(Pattern.from_cells(tiling, "mega=2:B34/S567+mini=1:B4/S", [(0, 0, 0), (1, 0, 0)]))
    return user


def test_every_panel_has_names_and_takes_the_keyboard(pythagorean):
    window, found = pythagorean.window, set()
    pythagorean.keys("P")
    window.search_panel.settings_button.setChecked(True)
    for tab in range(window.tabs.count()):
        window.tabs.setCurrentIndex(tab)
        for search in range(window.search_panel.kind.count()):
            window.search_panel.kind.setCurrentIndex(search)
            found |= set(faults(window))
            assert (
                window.minimumSizeHint().height() < 700 and window.minimumSizeHint().width() < 1300
            )
    assert not found


def test_every_dialog_has_names_takes_the_keyboard_and_fits_a_small_screen(pythagorean):
    window, found = pythagorean.window, set()
    others = window.rule_panel.table.click, window.universe_panel.tilings.click
    for show in (
        *(window.commands[name].trigger for name in DIALOGS),
        *others,
        window.comparer.ask_for_soups,
    ):
        show()
        dialog = pythagorean.dialog(QDialog)
        found |= {f"{dialog.windowTitle()}: {fault}" for fault in faults(dialog)}
        assert dialog.height() <= 700 and dialog.width() <= 1300, dialog.windowTitle()
        dialog.close()
    assert not found


def test_every_page_of_preferences_has_names_and_takes_the_keyboard(user):
    user.window.commands["preferences"].trigger()
    dialog = user.dialog(QDialog)
    for page in range(dialog.pages.count()):
        dialog.pages.setCurrentIndex(page)
        assert not list(faults(dialog)) and dialog.height() <= 700


def test_no_two_entries_of_a_menu_share_an_underlined_letter():
    for title, items in MENUS.items():
        letters = [item.text.partition("&")[2][:1].lower() for item in items if item]
        assert all(letters) and len(set(letters)) == len(letters), (title, sorted(letters))


def test_cells_are_drawn_and_selected_from_the_keyboard(user):
    user.keys("C", "Shift+Right", "Ctrl+Alt+C", "Shift+Right", "C")
    assert user.live() == {(0, 0, 0), (2, 0, 0)}
    user.keys("S", "Shift+Left")
    both = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
    for key in Qt.Key.Key_Right, Qt.Key.Key_Right, Qt.Key.Key_Down:
        QTest.sendKeyEvent(QTest.KeyAction.Press, user.canvas, key, "", both)
    QTest.keyRelease(user.canvas, Qt.Key.Key_Control)
    user.keys("Del")
    assert user.live() == {(0, 0, 0)}
