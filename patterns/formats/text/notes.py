"""The lines of a file that give its name, author, comments, rule and position."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ....core import Patch, Pattern
from ....tilings.space import ADDRESS_LIMIT
from ... import limits
from ...errors import PatternFileError, at_line, quoted
from .. import left_out
from .generation import read_generation

NOTE_LINE = re.compile(rb"^[ \t]*+[#!].*", re.MULTILINE)
"""A line of comment, as in RLE or in plain text."""
_NOT_A_NOTE = re.compile(rb"^[ \t]*+(?=[^#\n])", re.MULTILINE)
_CONTROLS = re.compile(r"[\x00-\x08\n-\x1f\x7f]")
_RULE = re.compile(r"r\s|(?:R\s|(?i:rule)\s*+[:=]?)(?=\s*+[^\s/]*+/\S*+\s*+$)")
"""The start of a note that gives the rule. In RLE, `#R` and two numbers are a position."""
_LONGEST_LINE = 4000
"""The most characters, of up to 4 bytes, on a line. Golly reads cells after 20,000 bytes."""
CONTINUATION = "C+"
"""Begins a line that carries on a long note."""


@dataclass
class Notes:
    """What a file says besides its cells."""

    names: list[str] = field(default_factory=list)
    authors: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    rule: str = ""
    rule_line: int = 0
    position: tuple[int, int] | None = None
    generation: int = 0
    patch: Patch | None = None
    left_out: tuple[str, ...] = ()


def after_notes(text: bytes, start: int) -> int:
    """The offset of the first line from `start` that is neither blank nor a `#` note."""
    line = _NOT_A_NOTE.search(text, start)
    return line.end() if line else len(text)


def on_one_line(text: str) -> str:
    """The text with a space for each line break and control character."""
    return _CONTROLS.sub(" ", text)


def split_line(line: str, mark: str, longest: int = _LONGEST_LINE) -> Iterator[str]:
    """Cut a line into pieces that Golly can read. Each after the first begins with the mark."""
    yield line[:longest]
    step = longest - len(mark)
    for start in range(longest, len(line) + 1, step):
        yield mark + line[start : start + step]


def joined_lines(
    lines: Iterable[tuple[int, str]], mark: str, longest: int = _LONGEST_LINE
) -> list[tuple[int, str]]:
    """Join numbered lines that `split_line` cut apart."""
    wholes: list[tuple[int, list[str]]] = []
    follows_full_line = False
    for number, line in lines:
        if follows_full_line and line.startswith(mark):
            wholes[-1][1].append(line.removeprefix(mark))
        else:
            wholes.append((number, [line]))
        follows_full_line = len(line) == longest
    return [(number, "".join(pieces)) for number, pieces in wholes]


def note_lines(pattern: Pattern, longest: int = _LONGEST_LINE) -> Iterator[str]:
    """The `#N`, `#O` and `#C` lines for a pattern's name, author and comments."""
    notes = [("N", pattern.name), ("O", pattern.author)]
    notes = [(letter, text) for letter, text in notes if text]
    if pattern.comments:
        notes += [("C", line) for line in pattern.comments.split("\n")]
    for letter, text in notes:
        note = f"{letter} {on_one_line(text)}" if text else letter
        yield from (f"#{line}" for line in split_line(note, CONTINUATION, longest))


def numbered(note: re.Pattern[bytes], text: bytes, line: int = 1) -> Iterator[tuple[int, str]]:
    """The line number and the first group of each match of an expression in a text."""
    counted = 0
    for match in note.finditer(text):
        line += text.count(b"\n", counted, match.start())
        counted = match.start()
        yield line, match[1].decode()


def read_rule_notes(lines: Iterable[tuple[int, str]]) -> Notes:
    """Read `#` lines for a format in which `#R` is the rule, and cells have their own places."""
    notes = read_notes((line, re.sub(r"^R(?![a-z]{2})\s*", "r ", note)) for line, note in lines)
    notes.position = 0, 0
    return notes


def read_notes(lines: Iterable[tuple[int, str]]) -> Notes:
    """Read the lines that begin with #, given as pairs of a line number and the text after #."""
    notes = Notes()
    for line, note in lines:
        letter, rest = note[:1], note[1:].removeprefix(" ")
        if note.startswith("CXRLE"):
            with at_line(line):
                _read_extensions(note, notes)
        elif letter == "N":
            notes.names.append(rest.strip())
        elif letter == "O":
            notes.authors.append(rest.strip())
        elif rule := _RULE.match(note):
            notes.rule, notes.rule_line = note[rule.end() :].strip(), line
        elif letter in ("C", "c", "D"):
            notes.comments.append(rest)
        elif re.fullmatch(r"[PR][-\s0-9]*", note):  # a position, which Golly ignores too
            notes.left_out = (left_out.POSITION,)
        else:
            notes.comments.append(note.strip())
    return notes


def _read_extensions(note: str, notes: Notes) -> None:
    """Put the position, generation and patch of a `#CXRLE` line into the notes."""
    for key, value in re.findall(r"\b(Pos|Gen|Patch) *= *((?:, *|[^\s,])*)", note):
        try:
            if key == "Pos":
                x, y = map(int, value.split(","))
                notes.position = x, y
                # On triangles, a column's number can be three times an address.
                in_range = max(abs(x), abs(y)) <= 3 * limits.FARTHEST_ADDRESS + 2
            elif key == "Gen":
                notes.generation = read_generation(value.replace(",", ""))
                in_range = True
            else:
                x0, y0, x1, y1 = map(float, value.split(","))
                notes.patch = Patch(x0, y0, x1, y1)
                in_range = max(map(abs, notes.patch.box)) < ADDRESS_LIMIT
        except ValueError:
            raise PatternFileError(f"#CXRLE cannot have {key}={quoted(value)}") from None
        if not in_range:
            raise PatternFileError(f"#CXRLE has {key}={quoted(value)}, which is out of range")
