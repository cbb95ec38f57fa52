"""A search's settings as a form, made from what the search declares."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any, get_origin

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFormLayout, QLabel, QLineEdit, QMenu, QSpinBox, QWidget

from ....core import Pattern, Rule
from ....core.analysis.recurrence import no_shift
from ....core.editing.selection import Selection
from ....core.search.settings import BySpace, Choices, Setting, settings_of, split_at_commas
from ....tilings import Tiling
from ..jobs import Job
from ..widgets import Choice, TickBox, button, label, row


class ListField(QWidget):
    """A field of names with commas between them, which can be typed or ticked in a menu."""

    def __init__(self, setting: Setting):
        super().__init__()
        self.line = QLineEdit(placeholderText=setting.example)
        self.line.setAccessibleName(setting.label)
        self.titles: list[str] = []
        self.menu, choose = QMenu(self), button("Pick", f"Choose {setting.label.lower()}")
        self.menu.aboutToShow.connect(self._fill_menu)
        choose.setMenu(self.menu)
        self.setLayout(layout := row(self.line, choose))
        layout.setContentsMargins(0, 0, 0, 0)
        self.setFocusProxy(self.line)

    def names(self) -> list[str]:
        return split_at_commas(self.line.text())

    def _fill_menu(self) -> None:
        self.menu.clear()
        for title in self.titles:
            action = self.menu.addAction(title, partial(self._switch, title))
            action.setCheckable(True)
            action.setChecked(title in self.names())

    def _switch(self, title: str) -> None:
        """Add a name to the list, or remove it if it is there."""
        names = self.names()
        others = [name for name in names if name != title]
        self.line.setText(", ".join(others if title in names else [*names, title]))


class NumbersField(QWidget):
    """A spin box for each number of a shift or a size."""

    changed = Signal()

    def __init__(self, setting: Setting, numbers: Sequence[int]):
        super().__init__()
        self._setting, self._row = setting, row()
        self._boxes: list[QSpinBox] = []
        self._count, self._gap = 0, self._row.spacing()
        self._row.setContentsMargins(0, 0, 0, 0)
        self.setLayout(self._row)
        self.fill(numbers)

    def set_count(self, count: int) -> None:
        self._count = count
        self._row.setSpacing(self._gap if count < 3 else 2)  # or three would clip their text
        for ordinal in ("first", "second", "third")[len(self._boxes) : count]:
            box = _spin_box(self._setting, 0)
            box.setAccessibleName(f"{self._setting.label}, {ordinal} number")
            box.setSpecialValueText(self._boxes[0].specialValueText() if self._boxes else "")
            box.valueChanged.connect(self.changed)
            self._row.addWidget(box)
            if self._boxes:
                QWidget.setTabOrder(self._boxes[-1], box)
            self._boxes.append(box)
        for n, box in enumerate(self._boxes):
            box.setHidden(n >= count)

    def numbers(self) -> tuple[int, ...]:
        return tuple(box.value() for box in self._boxes[: self._count])

    def fill(self, numbers: Sequence[int]) -> None:
        self.set_count(len(numbers))
        for box, number in zip(self._boxes, numbers, strict=False):
            box.setValue(number)


class SettingsForm(QWidget):
    """The form of one search, with a field for each setting that has a label.

    The main settings come first. The others are shown only while the form is opened out.
    """

    failed = Signal(object)

    def __init__(self, kind: type, rule: Rule, main: Sequence[str]):
        super().__init__()
        self._settings, self._rule = settings_of(kind), rule
        self.fields: dict[str, Any] = {}
        """The widgets, by the names of their settings."""
        self._readers: dict[str, Callable[[], object]] = {}
        self._offered: dict[str, Choices] = {}
        self._listed_for: dict[str, Rule] = {}
        self._main, self._is_opened_out = main, False
        self._omitted: Collection[str] = ()
        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setVerticalSpacing(4)
        self._labels: dict[str, QLabel] = {}
        labelled = {each.name: each for each in self._settings if each.label}
        for name in dict.fromkeys([*main, *labelled]):
            each = labelled[name]
            self.fields[name], self._readers[name] = self._field(each)
            self._labels[name] = _add_row(self._rows, each.label, self.fields[name])
        self._show_rows()
        self._suit_space()

    @property
    def has_more(self) -> bool:
        """Whether it has other fields than the main ones."""
        return len(self.fields) > len(self._main)

    def open_out(self, is_opened_out: bool) -> None:
        self._is_opened_out = is_opened_out
        self._show_rows()

    def omit(self, names: Collection[str]) -> None:
        """Hide these settings, which make no difference at present."""
        self._omitted = names
        self._show_rows()

    def _show_rows(self) -> None:
        for name, field in self.fields.items():
            is_shown = (self._is_opened_out or name in self._main) and name not in self._omitted
            for part in self._labels[name], field:
                self._rows.setRowVisible(part, is_shown)
        self._list_choices()

    def needs(self, kind: type) -> bool:
        """Whether the search has a setting of this type."""
        return any(each.kind is kind for each in self._settings)

    def value(self, name: str) -> Any:
        """The value that a setting's field holds."""
        return self._readers[name]()

    def fill(self, **values: Any) -> None:
        """Put values into the fields of the settings that are named."""
        for name, value in values.items():
            field = self.fields[name]
            if isinstance(field, Choice):
                titles = (title for title, each in self._offered[name].items() if each == value)
                field.setCurrentText(next(titles, ""))
            elif isinstance(field, TickBox):
                field.setChecked(value)
            elif isinstance(field, QSpinBox):
                field.setValue(value)
            else:
                field.fill(value)

    def values(
        self, pattern: Pattern | None, selection: Selection | None, named: Mapping[str, object]
    ) -> dict[str, Any]:
        """The value of every setting, by name, from which to make the search.

        A setting with no field takes what is named, or what is open, or else its default.
        """
        opened = {
            Rule: self._rule,
            Tiling: self._rule.tiling,
            Pattern: pattern,
            Selection: selection,
        }
        return {
            each.name: self.value(each.name)
            if each.label
            else named.get(each.name, opened.get(each.kind, _first(each, self._rule)))
            for each in self._settings
        }

    def _field(self, setting: Setting) -> tuple[QWidget, Callable[[], object]]:
        """Make the widget for a setting, and a function that reads its value."""
        first = _first(setting, self._rule)
        if setting.choices is not None and setting.kind == list[str]:
            listed = ListField(setting)
            return listed, lambda: listed.names() or first
        if setting.choices is not None:
            choice = Choice(setting.label)
            self.fields[setting.name] = choice
            self._offer(setting, {} if callable(setting.choices) else setting.choices)
            return choice, lambda: self._offered[setting.name].get(choice.currentText(), first)
        if setting.kind is bool:
            box = TickBox("")
            box.setAccessibleName(setting.label)
            box.setChecked(first)
            return box, box.isChecked
        if setting.kind is int:
            number = _spin_box(setting, first)
            return number, number.value
        if setting.kind is float:
            share = _spin_box(setting, round(100 * first), "%")
            return share, lambda: share.value() / 100
        if get_origin(setting.kind) is tuple:
            numbers = NumbersField(setting, first or (0, 0))
            return numbers, numbers.numbers
        if setting.kind == list[str]:
            words = QLineEdit(" ".join(first or ()), placeholderText=setting.example)
            return words, lambda: words.text().split() or first
        text = QLineEdit(first or "", placeholderText=setting.example)
        text.setCursorPosition(0)
        return text, text.text

    def _suit_space(self) -> None:
        """Use the open space's word for a tile, and as many numbers as its shifts have."""
        space = self._rule.tiling

        def worded(text: str) -> str:
            return text.replace("tile", space.cell_noun).replace("Tile", space.cell_noun.title())

        for each in (each for each in self._settings if each.label):
            field = self.fields[each.name]
            self._labels[each.name].setText(worded(each.label))
            field.setToolTip(worded(each.help))
            if each.unit:
                field.setSuffix(f" {worded(each.unit)}")
            if each.kind == tuple[int, ...]:
                field.set_count(len(no_shift(space)))

    def offer(self, name: str, choices: Choices) -> None:
        """Change what a setting's list offers."""
        if choices != self._offered[name]:
            self._offer(next(each for each in self._settings if each.name == name), choices)

    # Choices that depend on the rule can be slow to list, so they wait until they are seen.

    def show_rule(self, rule: Rule) -> None:
        """Follow the open rule, on which some settings' choices depend."""
        for each in self._settings:
            was, now = _first(each, self._rule), _first(each, rule)
            if each.label and was != now and self.value(each.name) == was:  # or the user chose it
                self.fill(**{each.name: now})
        has_moved, self._rule = rule.tiling != self._rule.tiling, rule
        for each in self._settings:
            if has_moved and callable(each.choices):
                self._offer(each, {})
                self._listed_for.pop(each.name, None)
        self._suit_space()
        self._list_choices()

    def showEvent(self, event: QShowEvent) -> None:
        self._list_choices()

    def _list_choices(self) -> None:
        """List the choices that depend on the rule, in the background, for each field in view."""
        for each in self._settings:
            is_stale = self._listed_for.get(each.name) != self._rule
            if callable(each.choices) and is_stale and self.fields[each.name].isVisible():
                self._listed_for[each.name] = self._rule
                job = Job(partial(_choices_under, each.choices, self._rule))
                job.start(self, partial(self._offer_if_current, each, self._rule), self.failed)

    def _offer_if_current(self, setting: Setting, rule: Rule, choices: Choices) -> None:
        """Offer choices that were listed for a rule, unless another has been opened since."""
        if rule == self._rule:
            self._offer(setting, choices)

    def _offer(self, setting: Setting, choices: Choices) -> None:
        """Fill a setting's list with choices, and keep the chosen one if it is among them."""
        choice = self.fields[setting.name]
        if isinstance(choice, ListField):
            choice.titles = list(choices)
            return
        first = _first(setting, self._rule)
        usual = next((title for title, value in choices.items() if value == first), "")
        wanted = choice.currentText() if choice.currentText() in choices else usual
        self._offered[setting.name] = choices
        choice.clear()
        choice.addItems(list(choices))
        choice.setCurrentText(wanted)


def _add_row(rows: QFormLayout, title: str, field: QWidget) -> QLabel:
    """Add a field to a form, and return its label. A line of text gets a whole row to itself."""
    name = label(title)
    name.setBuddy(field)
    if isinstance(field, QLineEdit | ListField):
        field.setAccessibleName(title)
        rows.addRow(name)
        rows.addRow(field)
    else:
        name.setMinimumHeight(field.sizeHint().height())  # or Qt sets it above the field's text
        rows.addRow(name, field)
    return name


def _first(setting: Setting, rule: Rule) -> Any:
    """The value that the window begins with, under a rule."""
    value = setting.default if setting.window_default is None else setting.window_default
    return value.value(rule.tiling) if isinstance(value, BySpace) else value


def _spin_box(setting: Setting, value: int, suffix: str = "") -> QSpinBox:
    low, high = setting.span
    box = QSpinBox(minimum=low, maximum=high, value=value, suffix=suffix)
    box.setGroupSeparatorShown(True)
    return box


def _choices_under(listing: Callable[[Rule], Choices], rule: Rule, progress: object) -> Choices:
    """List a setting's choices under a rule, as the work of a `Job`."""
    return listing(rule)
