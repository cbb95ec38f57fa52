"""The files of Mirek Wojtowicz's MCell: a keyword after `#` on each line, and cells after `#L`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from ....core.progress import Progress, part_of
from ....core.rules.files.finding import offering_rule_texts
from ...errors import PatternFileError, at_line, quoted
from ...unpacking.decoding import line_at
from ...unpacking.wrappers import after_prose
from .. import left_out
from ..format import Contents, Format, lines_that_start
from ..grids.setting import FileSetting
from ..text.notes import Notes, numbered
from ..text.run_text import RunReader
from ..text.runs import Runs, reach
from .rules import HISTORICAL_LIFE, spelled

_SIGNATURE = re.compile(rb"^[ \t]*+#MC(?:ell|Life)\b", re.MULTILINE | re.IGNORECASE)
_later_starts = partial(lines_that_start, _SIGNATURE)
_FIELD = re.compile(rb"^[ \t]*+#(?!L(?!\S))(.*)", re.MULTILINE)
_STRAY_LINE = re.compile(rb"^[ \t]*+[^#\s].*", re.MULTILINE)
_NOT_CELLS = re.compile(rb"^[ \t]*+#(?:L(?!\S)|.*)", re.MULTILINE)
_STRAY_CELL = re.compile(rb"[k-z]|[a-j](?!\s*+[A-X])")
_RLE_PREFIXES = bytes.maketrans(b"abcdefghij", b"pqrstuvwxy")
_DUE_TO_HISTORY = {3: 5, 5: 3, 8: 4}
"""Brice Due's marked states as LifeHistory's, as Golly has them."""
_DIVERSITIES = {
    "NOISE": "noise",
    "BHOLE": "black hole",
    "SNOVA": "supernova",
    "STRIN": "stream of cells",
}

_Fields = dict[str, tuple[int, str]]
"""By keyword: the first line that has it, and the text of all that do."""


def _recognises(text: bytes) -> bool:
    return _SIGNATURE.match(text, after_prose(text)) is not None


def _read(text: bytes, progress: Progress) -> Contents:
    """Read the first pattern of an MCell text."""
    text, line, lost = left_out.first_pattern(text, next(_later_starts(text), None))
    text = b"\n" * (line - 1) + text
    fields, comments = _fields_and_comments(text)
    batches = list(RunReader(_cells(text), 1, 256).batches(part_of(progress, 0, 0.8)))
    batches = [runs for runs in batches if len(runs.x)]
    highest = max((int(runs.state.max()) for runs in batches), default=0)
    setting = _setting(fields, Notes(comments=comments), reach(batches), highest)

    states = np.arange(256, dtype=np.uint8)
    if fields.get("RULE", (0, ""))[1].startswith(HISTORICAL_LIFE + ","):
        states[list(_DUE_TO_HISTORY)] = list(_DUE_TO_HISTORY.values())
    # In a game of two states MCell colours cells by their age.
    is_colour = states >= setting.states
    states[is_colour] = 1
    lost += [left_out.COLOURS] if any(is_colour[runs.state].any() for runs in batches) else []
    lost += [left_out.DIVERSITIES] if "DIV" in fields else []
    setting.cautions += _diversity_cautions(fields.get("DIV", (0, ""))[1])
    recoloured: Iterator[Runs] = (runs._replace(state=states[runs.state]) for runs in batches)
    return setting.contents(setting.pattern_of_runs(recoloured), *lost)


def _diversity_cautions(text: str) -> list[str]:
    """A caution for each diversity, such as noise, that a `#DIV` field switches on."""
    switches = dict(re.findall(r"#([A-Z]+),ACT=([01])", "".join(text.upper().split())))
    if switches.pop("SYSTEM", "1") == "0":
        return []
    names = (
        _DIVERSITIES.get(key, f"diversity {key[:20]}") for key, on in switches.items() if on == "1"
    )
    return [f"MCell's {name} is not applied, so it runs differently there" for name in names]


def _fields_and_comments(text: bytes) -> tuple[_Fields, list[str]]:
    """The fields of an MCell text by keyword, and its `#D` lines."""
    lines: dict[str, list[tuple[int, str]]] = {}
    for line, note in numbered(_FIELD, text):
        keyword, _, value = note.replace("\t", " ").partition(" ")
        lines.setdefault(keyword.upper(), []).append((line, value.rstrip()))
    fields = {
        keyword: (found[0][0], "".join(value.strip() for _, value in found))
        for keyword, found in lines.items()
    }
    return fields, [value for _, value in lines.get("D", ())]


def _cells(text: bytes) -> bytes:
    """The cells of an MCell text in RLE's letters, on the lines where they stood."""
    if stray := _STRAY_LINE.search(text):
        cause = f"every line of an MCell file begins with #, but this is {quoted(stray[0])}"
        raise PatternFileError(cause, line_at(text, stray.start()))
    cells = _NOT_CELLS.sub(b"", text)
    if stray := _STRAY_CELL.search(cells):
        cause = f"{quoted(stray[0])} does not stand for a cell"
        raise PatternFileError(cause, line_at(cells, stray.start()))
    return cells.translate(_RLE_PREFIXES)


def _setting(
    fields: _Fields, notes: Notes, box: tuple[int, int, int, int], highest_state: int
) -> FileSetting:
    """The rule and bounds that the fields give, for cells that fill this box."""
    suffix, notes.position = _board(fields, box)
    if "GOLLY" in fields:
        line, name = fields["GOLLY"]
        # If that rule file is missing, MCell's own rule may do.
        try:
            return FileSetting(replace(notes, rule=name + suffix, rule_line=line))
        except PatternFileError:
            if "RULE" not in fields:
                raise
    game_line, game = fields.get("GAME", (0, ""))
    line, rule = fields.get("RULE", (game_line, ""))
    with at_line(line):
        spelling = spelled(game, rule, highest_state) or "B3/S23"
    name = spelling.split()[1] if spelling.startswith("@RULE ") else spelling
    with offering_rule_texts({name: spelling} if name != spelling else {}):
        return FileSetting(replace(notes, rule=name + suffix, rule_line=line))


def _board(fields: _Fields, box: tuple[int, int, int, int]) -> tuple[str, tuple[int, int]]:
    """Golly's suffix for the bounds, and where the first cell of the text lies."""
    if "BOARD" not in fields:
        return "", (0, 0)
    line, text = fields["BOARD"]
    sides = re.fullmatch("([0-9]{1,9}) *[xX×] *([0-9]{1,9})", text)
    if not sides:
        raise PatternFileError(f"a board looks like 200x100, not {quoted(text)}", line)
    line, wrap = fields.get("WRAP", (0, "0"))
    if wrap not in ("0", "1"):
        raise PatternFileError(f"#WRAP is 0 or 1, not {quoted(wrap)}", line)

    def centred(side: int, margin: int, size: int) -> int:
        """As in Golly, empty rows and columns at the start come on top, while there is room."""
        return min((side + 1 - size) // 2, side - size - margin) - side // 2 if side else 0

    width, height = int(sides[1]), int(sides[2])
    position = centred(width, box[0], box[2]), centred(height, box[1], box[3])
    return f":{'PT'[int(wrap)]}{width},{height}", position


MCELL = Format("MCell", (".mcl",), _recognises, _read, later_starts=_later_starts)
