"""Which keys run each command: the table's, unless the user has chosen others."""

import re
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeySequence

from .actions import MENUS, Action

_Modifier = Qt.KeyboardModifier
_ITEMS = {item.name: (menu, item) for menu, items in MENUS.items() for item in items if item}
_ARROWS = ("Left", "Right", "Up", "Down")
RESERVED = {
    **dict.fromkeys(_ARROWS, "pans or nudges"),
    **{f"{held}Shift+{way}": "moves the pointer" for held in ("", "Ctrl+") for way in _ARROWS},
    **dict.fromkeys(("C", "Shift+C"), "clicks at the pointer"),
    **dict.fromkeys(("Tab", "Shift+Tab"), "moves between controls"),
    "Menu": "opens the editing menu",
    **{f"Alt+{menu.partition('&')[2][0].upper()}": "opens a menu" for menu in MENUS},
}
"""The keys that no command can have, and what each does."""


def spelled(text: str) -> str:
    """The one spelling of a key with its modifiers, or "" if the text is not such a key."""
    sequence = QKeySequence(text)
    if sequence.count() != 1:
        return ""
    pressed: QKeyCombination = sequence[0]  # type: ignore[index]
    key, held = pressed.key(), pressed.keyboardModifiers()
    held ^= held & _Modifier.KeypadModifier  # on Windows, `~` of a modifier drops higher ones too
    if key == Qt.Key.Key_Backtab:
        key, held = Qt.Key.Key_Tab, held | _Modifier.ShiftModifier
    name = QKeySequence(key).toString()
    if len(name) == 1 and not name.isalpha():  # Shift is how a sign such as > is typed
        held ^= held & _Modifier.ShiftModifier
    return QKeySequence(QKeyCombination(held, key)).toString() if name else ""


def shown(*keys: str) -> str:
    """Some keys as this system names them, joined by "or"."""
    native = QKeySequence.SequenceFormat.NativeText
    return " or ".join(QKeySequence(key).toString(native) for key in keys)


def title_of(name: str) -> str:
    """A command's place in the menus, such as "Edit > Paste"."""
    menu, item = _ITEMS[name]
    return f"{menu} > {item.text}".replace("&", "").rstrip("…")


def tip_of(name: str) -> str:
    """A command's tooltip, with its keys."""
    tip, keys = _ITEMS[name][1].tip, shown(*Keymap.in_force.keys[name])
    return f"{tip} ({keys})" if tip and keys else tip


def default_keys(name: str) -> list[str]:
    item = _ITEMS[name][1]
    return list(item.keys) if isinstance(item, Action) else []


class Keymap:
    """Every command's keys, given those that the user chose. No key runs two commands."""

    in_force: "Keymap"
    """The one that menus, tips and hints show."""

    def __init__(self, chosen: Mapping[str, Sequence[str]]):
        self.keys: dict[str, list[str]] = {name: [] for name in _ITEMS}
        self.owners: dict[str, str] = {}
        self.problems: list[str] = []
        """A sentence for each key left out, as after an edit by hand or a new default."""
        for name in sorted(_ITEMS, key=lambda name: name not in chosen):
            if name not in chosen:
                self._give(name, default_keys(name))
            elif (usable := self._usable(name, chosen[name])) or not chosen[name]:
                self._give(name, usable)
            else:
                self._give(name, default_keys(name))

    def _usable(self, name: str, texts: Sequence[str]) -> list[str]:
        """The stored keys that a command can have, in their one spelling."""
        keys = []
        for text in texts:
            if (key := spelled(text)) and key not in RESERVED:
                keys.append(key)
            else:
                self.problems.append(f"{text[:20]!r} cannot be a key for {title_of(name)}.")
        return keys

    def _give(self, name: str, keys: Sequence[str]) -> None:
        for key in dict.fromkeys(keys):
            if (owner := self.owners.setdefault(key, name)) == name:
                self.keys[name].append(key)
            else:
                self.problems.append(f"{shown(key)} runs {title_of(owner)}, not {title_of(name)}.")

    def changes(self, name: str = "", keys: Sequence[str] = ()) -> dict[str, list[str]]:
        """What differs from the defaults, once a named command has taken these keys from others."""
        now = {
            each: list(keys) if each == name else [key for key in own if key not in keys]
            for each, own in self.keys.items()
        }
        return {each: own for each, own in now.items() if own != default_keys(each)}


Keymap.in_force = Keymap({})


def with_keys(text: str) -> str:
    """A hint with each `{key:NAME}` replaced by that command's key, or else its place in a menu."""

    def key_of(match: re.Match[str]) -> str:
        if match[1] not in _ITEMS:
            return match[0]
        keys = sorted(Keymap.in_force.keys[match[1]], key=lambda key: not key.isalpha())
        return shown(*keys[:1]) or title_of(match[1])  # R reads better in a sentence than >

    return re.sub(r"\{key:([a-z ]+)\}", key_of, text)
