"""LifeViewer's commands, which stand between `[[` and `]]` in a pattern's comments.

Most only steer its camera and colours. Those that change the run are found here, and labels in
`lifeviewer_labels.py`.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

_BLOCK = re.compile(r"(?<!\S)\[\[(?!\S)(.*?)(?:(?<!\S)\]\](?!\S)|\Z)", re.DOTALL)
_EMPTY_BLOCK = re.compile(r"(?<!\S)\[\[\s++\]\](?!\S)(?:[ \t]*+\n)?")
_WORD = re.compile(r'"(?:.*?"(?!\S)|.*)|\S++', re.DOTALL)
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")
_MORE_CELLS = re.compile(r"(?![A-Z][A-Z0-9]*+$|[0-9]++$)[0-9bo.$A-Xp-y]*+!?")

TRANSFORMS = {
    "IDENTITY": ((1, 0), (0, 1)),
    "FLIP": ((-1, 0), (0, -1)),
    "FLIPX": ((-1, 0), (0, 1)),
    "FLIPY": ((1, 0), (0, -1)),
    "SWAPXY": ((0, 1), (1, 0)),
    "SWAPXYFLIP": ((0, -1), (-1, 0)),
    "RCW": ((0, 1), (-1, 0)),
    "RCCW": ((0, -1), (1, 0)),
}
"""Where a step to the right goes, and where a step down."""
COPY, OR = 3, 7
_MODES = {"ZERO": 0, "AND": 1, "X": COPY, "COPY": COPY, "DIFF": 4, "Y": 5, "XOR": 6, "OR": OR}
_UNKNOWN_MODE = 15
_USUAL_GRID_POWER = 13

NOT_PASTED = "LifeViewer's PASTE is not applied, so it has other cells there"
_LATER = "LifeViewer's later or repeated PASTE is not applied, so it runs differently there"
_RANDOM = "LifeViewer's random fill is not applied, so it has other cells there"
_UNAPPLIED = "LifeViewer's {} is not applied, so it runs differently there"


Span = tuple[int, int]
"""Where a command stands in the comments."""


class Snippet(NamedTuple):
    """Run-length text or the name of some, transformed about its first cell and then moved."""

    text: str
    x: int
    y: int
    transform: str


class ScriptedPaste(NamedTuple):
    """A `PASTE` command that acts once, at generation 0."""

    snippet: Snippet
    mode: int
    """A truth table: 1 is for a cell in both, 2 for one that is only pasted, 4 for one that is
    only there already, and 8 for one in neither."""
    span: Span


@dataclass
class Script:
    """What the LifeViewer commands in a pattern's comments do to its cells and its run."""

    named: dict[str, Snippet] = field(default_factory=dict)
    pastes: list[ScriptedPaste] = field(default_factory=list)
    offsets: dict[str, int] = field(default_factory=lambda: {"XOFFSET": 0, "YOFFSET": 0})
    """How far the pattern is moved. What is pasted does not move with it."""
    cautions: list[str] = field(default_factory=list)
    """A clause for each command that changes the run, apart from `pastes`."""


class Words:
    """The words between `[[` and `]]` in some comments, to be taken one at a time."""

    def __init__(self, comments: str):
        blocks = _BLOCK.finditer(comments)
        self._left = deque(
            word for each in blocks for word in _WORD.finditer(comments, *each.span(1))
        )
        self.span = 0, 0
        """Where the word last taken stands in the comments."""

    def peek(self) -> str:
        """The next word, which is not taken, or "" at the end."""
        return self._left[0][0] if self._left else ""

    def take(self) -> str:
        """Take the next word, or "" at the end."""
        if not self._left:
            return ""
        self.span = self._left[0].span()
        return self._left.popleft()[0]

    def numbers(self) -> Iterator[int]:
        """Take words for as long as they are whole numbers."""
        while _NUMBER.fullmatch(self.peek()):
            yield int(self.take())

    def snippet(self) -> Snippet:
        """Take some cells or their name, and any position and transform that follow."""
        lines = [self.take()]
        while not lines[-1].endswith("!") and self.peek() and _MORE_CELLS.fullmatch(self.peek()):
            lines.append(self.take())
        x, y, *_ = (*self.numbers(), 0, 0)
        transform = self.take() if self.peek() in TRANSFORMS else "IDENTITY"
        return Snippet("".join(lines), x, y, transform)


def read_script(comments: str) -> Script:
    """Find the LifeViewer commands in some comments that change the cells or the run."""
    script, words = Script(), Words(comments)
    mode, is_once_at_start, recipes = OR, True, set()
    while word := words.take():
        start = words.span[0]
        if word == "RLE":
            script.named.setdefault(words.take(), words.snippet())
        elif word == "RECIPE":
            recipes.add(words.take())
        elif word == "PASTET":
            is_once_at_start = list(words.numbers()) == [0] and words.peek() not in recipes
        elif word == "PASTEMODE":
            mode = _read_mode(words.take())
        elif word == "PASTE":
            snippet = words.snippet()
            # XT and YT paste it again and again, and leave the clock at the last of those times.
            is_once_at_start &= words.peek() not in ("XT", "YT")
            if script.named.get(snippet.text, snippet).text == "RANDCELLS":
                script.cautions.append(_RANDOM)
            elif is_once_at_start:
                script.pastes.append(ScriptedPaste(snippet, mode, (start, words.span[1])))
            else:
                script.cautions.append(_LATER)
        elif word in script.offsets:
            script.offsets[word] = next(words.numbers(), 0)
        elif word in ("RANDOMIZE", "RANDOMIZE2"):
            script.cautions.append(_RANDOM)
        elif word == "KILLGLIDERS" or (
            word == "MAXGRIDSIZE" and next(words.numbers(), _USUAL_GRID_POWER) < _USUAL_GRID_POWER
        ):
            script.cautions.append(_UNAPPLIED.format(word))
    return script


def _read_mode(word: str) -> int:
    """The truth table that a word after `PASTEMODE` stands for."""
    if re.fullmatch("[01]{4}", word):
        return int(word, 2)
    return int(word) if re.fullmatch("[0-7]", word) else _MODES.get(word, _UNKNOWN_MODE)


def cautions_of(comments: str) -> tuple[str, ...]:
    """A clause for each kind of command in some comments that would change the run."""
    script = read_script(comments)
    return tuple(dict.fromkeys([NOT_PASTED] * bool(script.pastes) + script.cautions))


def script_origin(
    size: tuple[int, int],
    position: tuple[int, int] | None,
    offsets: Iterable[int],
    step: int,
    is_bounded: bool,
) -> tuple[int, int]:
    """Where a label at (0, 0) lies, in columns and rows from the first cell of a file.

    That is the middle of a bounded grid. In an endless one it is where the first cell would lie
    with no position and no offsets. LifeViewer moves that cell on to multiples of `step`.
    """
    origin = []
    for side, place, offset in zip(size, position or (0, 0), offsets, strict=True):
        centred = -(side // 2)
        first = centred if is_bounded and not position else place + offset
        first += 0 if is_bounded else centred
        origin.append((0 if is_bounded else centred) - first - -first % step)
    return origin[0], origin[1]


def without_commands(comments: str, spans: list[Span]) -> str:
    """The comments, less these commands, so that no program applies them a second time."""
    edges = [0, *(edge for span in spans for edge in span), len(comments)]
    kept = "".join(comments[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
    return _EMPTY_BLOCK.sub("", kept).rstrip("\n") if spans else comments
