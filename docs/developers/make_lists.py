"""Write the reference's lists of keys and of options from the code. Run it when either changes."""

import inspect
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import typer

from tessellife.app.cli.program import program_for
from tessellife.app.gui.commands.actions import GESTURES, MENUS
from tessellife.app.gui.commands.keys import default_keys, title_of

REFERENCE = Path(__file__).parents[1] / "reference"
_NOTE = "<!-- Made by docs/developers/make_lists.py. Change the code, and run that. -->"


def keys_page() -> str:
    """Every menu command with its default keys, and every use of the mouse."""
    gestures = (
        (re.sub(r"\{key:(.*?)\}", lambda found: default_keys(found[1])[0], gesture), effect)
        for gesture, effect in GESTURES.items()
    )
    blocks = [
        "# Menus and keys",
        _NOTE,
        "These are the default keys. **Help > Keys and Mouse** (F1) shows those in force, and\n"
        "[Preferences](window.md#preferences) changes them. On a Mac, Ctrl is ⌘.",
        "## On the canvas",
        _table(("Gesture", "Does"), gestures),
    ]
    for menu, items in MENUS.items():
        rows = (
            (
                title_of(item.name).partition(" > ")[2],
                ", ".join(f"`{key}`" for key in default_keys(item.name)),
                item.tip or "Opens a menu",
            )
            for item in items
            if item
        )
        blocks += [f"## {menu.replace('&', '')}", _table(("Command", "Keys", "Does"), rows)]
    return "\n\n".join(blocks) + "\n"


def options_page() -> str:
    """Every command of the command line, with what its `--help` says."""
    blocks = [
        "# Commands and options",
        _NOTE,
        "Each command prints the same with `--help`. [Command line](command-line.md) has\n"
        "examples, and says what the commands print.",
    ]
    for words, command in _commands((), typer.main.get_command(program_for(""))):
        blocks += [f"## {' '.join(words)}", _as_text(inspect.cleandoc(command.help))]
        if rows := [_row(each) for each in command.params if not each.hidden]:
            blocks.append(_table(("Takes", "Meaning"), rows))
    return "\n\n".join(blocks) + "\n"


def _commands(words: tuple[str, ...], command: Any) -> Iterator[tuple[tuple[str, ...], Any]]:
    """The commands in a group and in its own groups, each with the words that name it."""
    if not hasattr(command, "commands"):
        yield words, command
    for name, inner in getattr(command, "commands", {}).items():
        yield from _commands((*words, name), inner)


def _row(parameter: Any) -> tuple[str, str]:
    """How an option or an argument is typed, and its help with its default."""
    meaning, value = _as_text(parameter.help), parameter.metavar or parameter.name.upper()
    if parameter.param_type_name == "argument":
        return f"`{value}`", meaning
    typed = ", ".join([*sorted(parameter.opts, key=len), *parameter.secondary_opts])
    if not parameter.is_flag:
        typed += f" {value}"
        if isinstance(parameter.show_default, str):
            meaning += f" Default: {_as_text(parameter.show_default)}."
        elif parameter.show_default and parameter.default not in (None, "", (), []):
            meaning += f" Default: {getattr(parameter.default, 'value', parameter.default)}."
    return f"`{typed}`", meaning + " Required." * parameter.required


def _as_text(words: str) -> str:
    """Words that Markdown will show as they are."""
    return re.sub(r"([*_<\[\\])", r"\\\1", words)


def _table(heads: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = [
        "| " + " | ".join(" ".join(cell.replace("|", r"\|").split()) for cell in row) + " |"
        for row in (heads, *rows)
    ]
    return "\n".join([lines[0], "|---" * len(heads) + "|", *lines[1:]])


LISTS = {"keys.md": keys_page, "options.md": options_page}

if __name__ == "__main__":
    for page, make in LISTS.items():
        (REFERENCE / page).write_text(make(), encoding="utf-8", newline="\n")
