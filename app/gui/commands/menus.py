"""Building menus, toolbar and help from the table of actions."""

import html
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QCursor, QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QMainWindow,
    QMenu,
    QSizePolicy,
    QTextBrowser,
    QToolBar,
    QToolButton,
    QWidget,
)

from ....core import Rule, TessellifeError
from ....tilings.needs import rigid_of
from ..jobs import Job
from ..theme import ICON_SIZE, Theme
from ..widgets import column
from .actions import (
    CANVAS_MENU,
    GESTURES,
    MENUS,
    NEEDS,
    TOOLBAR,
    TRANSFORMS,
    Action,
    Entry,
    Submenu,
    is_offered,
)
from .keys import Keymap, shown, tip_of, title_of, with_keys

_ITEMS = [item for items in MENUS.values() for item in items if item is not None]
_ACTIONS = [item for item in _ITEMS if isinstance(item, Action)]


class Commands:
    """The window's menus and toolbar. `commands[name]` is the QAction of that name."""

    def __init__(self, window: QMainWindow, speed: QWidget):
        self._window = window
        self._rule: Rule | None = None
        self._actions = {action.name: self._make(action) for action in _ACTIONS}
        self.unbound = {item.name for item in _ITEMS}
        self.menus: dict[str, QMenu] = {}
        """The menus by title, and the submenus by name."""
        for title, items in MENUS.items():
            menu = self.menus[title.replace("&", "")] = window.menuBar().addMenu(title)
            menu.setToolTipsVisible(True)
            for item in items:
                if isinstance(item, Submenu):
                    self._add_submenu(menu, item)
                elif item is None:
                    menu.addSeparator()
                else:
                    menu.addAction(self[item.name])
        window.addActions(list(self._actions.values()))  # so that keys work with the menus hidden
        self.canvas_menu = QMenu(window)
        for name in CANVAS_MENU:
            if name is None:
                self.canvas_menu.addSeparator()
            else:
                self.canvas_menu.addAction(self[name])
        self.toolbar = self._make_toolbar(speed)
        self._run_button = self.button("run")
        self._run_button.setObjectName("primary")
        self.button("scenes").setObjectName("secondary")
        for name in "run", "scenes":
            self.button(name).setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self["scenes"].setIconText("Things to Watch")
        window.addToolBar(self.toolbar)
        # As wide as its longer word, so that the toolbar does not shift.
        words = window.fontMetrics().horizontalAdvance("Pause")
        self._run_button.setFixedWidth(ICON_SIZE + round(1.2 * words) + 28)

    def bind(self, handlers: Mapping[str, Callable[[], object]]) -> None:
        """Give each named command the function that it runs."""
        for name, handler in handlers.items():
            self.unbound.remove(name)
            self[name].triggered.connect(lambda _=False, run=handler: run())

    def bind_submenu(self, name: str, entries: Callable[[], Sequence[Entry | None]]) -> None:
        """Have a submenu filled from `entries` each time that it opens. None is a separator."""
        self.unbound.remove(name)
        menu = self.menus[name]

        def fill() -> None:
            menu.clear()
            for entry in entries():
                if entry is None:
                    menu.addSeparator()
                    continue
                action = menu.addAction(entry.text.replace("&", "&&"), entry.run)
                action.setCheckable(entry.is_chosen is not None)
                action.setChecked(bool(entry.is_chosen))
            if menu.isEmpty():
                menu.addAction("None yet").setEnabled(False)

        menu.aboutToShow.connect(fill)

    def use_keys(self, keymap: Keymap) -> None:
        """Put some keys in force, and show them in the menus, the tips and the list of keys."""
        plain = [item for item in _ITEMS if self[item.name].toolTip() == tip_of(item.name)]
        Keymap.in_force = keymap
        for name, keys in keymap.keys.items():
            self[name].setShortcuts([QKeySequence(key) for key in keys])
        for item in plain:  # any other tip says why its command is disabled
            self[item.name].setToolTip(tip_of(item.name))
        for page in self._window.findChildren(QTextBrowser, "keys"):
            page.setHtml(_list_of_keys())

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def button(self, name: str) -> QToolButton:
        """A command's button on the toolbar."""
        button = self.toolbar.widgetForAction(self[name])
        assert isinstance(button, QToolButton)
        return button

    def _make(self, action: Action) -> QAction:
        """Build the QAction for one line of the table."""
        made = QAction(action.text, self._window, checkable=action.checkable)
        made.setToolTip(tip_of(action.name))
        made.setIconVisibleInMenu(False)
        made.setShortcutVisibleInContextMenu(True)
        return made

    def _add_submenu(self, parent: QMenu, submenu: Submenu) -> None:
        menu = self.menus[submenu.name] = parent.addMenu(submenu.text)
        action = self._actions[submenu.name] = menu.menuAction()
        action.setToolTip(tip_of(submenu.name))
        action.triggered.connect(lambda: menu.popup(QCursor.pos()))  # by a key of the user's
        action.setIconVisibleInMenu(False)

    def show_rule(self, rule: Rule) -> None:
        """Hide what does not apply to the space, and disable the turns and flips that it lacks."""
        for name in NEEDS:
            self[name].setVisible(is_offered(name, rule.tiling))
        if is_offered("supertiles", rule.tiling):
            self["supertiles"].setVisible(rule.plane.supertile_levels > 0)
        if not is_offered("turn right", rule.tiling):
            return
        self._rule = rule
        if rigid_of(rule.tiling).has_mirror:
            self._offer_transforms(rule, _impossible_transforms(rule))
        else:  # the graph may have a mirror, which takes a moment to find
            self._offer_transforms(rule, {})
            job = Job(lambda progress: _impossible_transforms(rule))
            job.start(self._window, partial(self._offer_transforms, rule))

    def _offer_transforms(self, rule: Rule, reasons: Mapping[str, str]) -> None:
        """Enable the turns and flips, but for those with a reason, if the rule is still shown."""
        for action in _ACTIONS:
            if action.name in TRANSFORMS and rule == self._rule:
                reason = reasons.get(action.name)
                self[action.name].setEnabled(not reason)
                self[action.name].setToolTip(
                    f"{action.tip} is not possible: {reason}" if reason else tip_of(action.name)
                )

    def _make_toolbar(self, speed: QWidget) -> QToolBar:
        toolbar = QToolBar("Toolbar", movable=False, iconSize=QSize(ICON_SIZE, ICON_SIZE))
        toolbar.setObjectName("toolbar")
        toolbar.toggleViewAction().setVisible(False)
        space = QWidget()
        space.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        widgets = {"SPEED": speed, "SPACE": space}
        for name in TOOLBAR:
            if name is None:
                toolbar.addSeparator()
            elif name in widgets:
                toolbar.addWidget(widgets[name])
            else:
                toolbar.addAction(self[name])
                if isinstance(button := toolbar.widgetForAction(self[name]), QToolButton):
                    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # its menu entry has the keys
                    button.setAccessibleName(self[name].text().replace("&", "").rstrip("…"))
                    button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
                    if name in self.menus:  # Qt does not tell it that the pointer left meanwhile
                        under_mouse = Qt.WidgetAttribute.WA_UnderMouse
                        self.menus[name].aboutToHide.connect(
                            partial(button.setAttribute, under_mouse, False)
                        )
        return toolbar

    def show_theme(self, theme: Theme) -> None:
        """Give the commands their icons in a theme's colours."""
        for item in _ITEMS:
            if item.icon:
                self[item.name].setIcon(theme.icon(item.icon))
        self["dark"].setChecked(theme.name == "dark")

    def show_running(self, is_running: bool, theme: Theme) -> None:
        """Make the Run command read Pause while the pattern is running."""
        name = "pause" if is_running else "run"
        self["run"].setText(name.capitalize())
        self._run_button.setAccessibleName(name.capitalize())
        self["run"].setIcon(theme.icon(name, "#ffffff"))

    def show_help(self) -> None:
        """Open the dialog that lists every key and mouse gesture."""
        page = QTextBrowser()
        page.setAccessibleName("Keys and Mouse")
        page.setObjectName("keys")
        page.setHtml(_list_of_keys())
        dialog = QDialog(self._window)
        dialog.setWindowTitle("Keys and Mouse")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setLayout(column(page, margin=8))
        dialog.resize(600, 600)
        dialog.show()


def _list_of_keys() -> str:
    """Every gesture and every key in force, as HTML."""
    sections = {"Canvas": [(with_keys(how), what) for how, what in GESTURES.items()]} | {
        title.replace("&", ""): [
            (_keys(item), item.tip or title_of(item.name)) for item in items if item and _keys(item)
        ]
        for title, items in MENUS.items()
    }
    rows = "".join(
        f"<tr><td colspan=2><h3>{title}</h3></td></tr>"
        + "".join(
            f"<tr><td><b>{html.escape(keys)}</b></td><td>{html.escape(tip)}</td></tr>"
            for keys, tip in pairs
        )
        for title, pairs in sections.items()
    )
    return f"<p>Edit &gt; Preferences changes the keys.</p><table cellpadding=3>{rows}</table>"


def _keys(item: Action | Submenu) -> str:
    return shown(*Keymap.in_force.keys[item.name])


def _impossible_transforms(rule: Rule) -> dict[str, str]:
    """The turns and flips that a rule's tiling lacks, each with the reason."""
    reasons = {}
    for name, symmetry_under in TRANSFORMS.items():
        try:
            symmetry_under(rule)
        except TessellifeError as error:
            reasons[name] = str(error)
    return reasons
