"""The readers' regular expressions work on every supported Python, in linear time."""

import ast
import re
from pathlib import Path

import pytest
from reading import read_text

ROOT = Path(__file__).parents[2]
PACKAGES = ("app", "core", "patterns", "resources", "tilings")
UNSAFE = re.compile(r"(?<!\\)(?:\)|%s)(?:[*+?]|\{[0-9,]+\})\+|\(\?>")
"""A possessive repeat of a group, or an atomic group. Early releases of Python 3.11 have faults in
both, and Debian 12 ships 3.11.2. A possessive repeat of one character is sound there."""


def test_the_check_tells_groups_from_single_characters():
    assert all(map(UNSAFE.search, ["(?:ab)*+", "(a|b)++", "(?:a){2,}+", "(?:ab)?+", "(?>a)"]))
    assert not any(map(UNSAFE.search, ["[ab]*+", r"\s++", "(?:ab)*", r"\)*+", "(a*+)"]))


def test_no_expression_repeats_a_group_possessively():
    paths = [
        ROOT / "start.py",
        *(path for name in PACKAGES for path in (ROOT / name).rglob("*.py")),
    ]
    found = []
    for path in paths:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Constant) and isinstance(node.value, str | bytes):
                text = node.value if isinstance(node.value, str) else node.value.decode("latin-1")
                if UNSAFE.search(text):
                    found.append(f"{path.relative_to(ROOT)}:{node.lineno}")
    assert len(paths) > 100 and not found


@pytest.mark.parametrize(("start", "filler"), [("#R ", "/"), ("#rule ", "/"), ("#rule", " ")])
def test_a_note_of_a_million_characters_is_read(start, filler):
    """In quadratic time this would take hours."""
    assert read_text(f"{start}{filler * 10**6} a b\nx = 1, y = 1\no!").population == 1
