"""David Bell's dblife: plaintext's rows and comments, with counts as in `23.O15.3O`."""

import re
from functools import partial

from ...core.progress import Progress
from ..errors import PatternFileError, quoted
from ..unpacking.decoding import character_at, line_at
from ..unpacking.wrappers import after_prose
from . import left_out
from .format import Contents, Format, lines_that_start
from .grids.setting import FileSetting
from .text.notes import Notes, numbered
from .text.run_text import RunReader

_COMMENT = re.compile(rb"^[ \t]*+!(.*+)\n?", re.MULTILINE)
_FIRST_COMMENT = re.compile(rb"[ \t]*+!")
_TITLE = re.compile(rb'^[ \t]*+! *+"([^"\n]*+)" *+\(cells ', re.MULTILINE)
_MOVE = re.compile(rb"^[ \t]*+[0-9hjkl]*+@!?[ \t]*+$", re.MULTILINE)
"""A line such as `5k10h@!`, which moves the program's cursor. To Golly it is an empty row."""
_COUNTED_ROW = re.compile(
    rb"^[ \t]*+[.O*]*+[0-9]++[.O*][0-9.O*]*+(?<![0-9.])[ \t]*+$", re.MULTILINE
)
_LIVE_ROW = re.compile(rb"^[ \t0-9.]*+[O*o]", re.MULTILINE)
_STRAY = re.compile(rb"[^0-9.O*o\s]|[0-9](?![0-9.O*o])")
_AS_RLE = bytes.maketrans(b"O*", b"oo")
_later_starts = partial(lines_that_start, _TITLE)


def _recognises(text: bytes) -> bool:
    """Whether a text is dblife. With no count and no move, it is plaintext instead."""
    start = after_prose(text)
    return bool(_FIRST_COMMENT.match(text, start)) and any(
        each.search(text, start) for each in (_COUNTED_ROW, _MOVE)
    )


def _read(text: bytes, progress: Progress) -> Contents:
    """Read the first pattern of a dblife text."""
    text, first_line, lost = left_out.first_pattern(text, next(_later_starts(text), None))
    notes = Notes(comments=[note.removeprefix(" ") for _, note in numbered(_COMMENT, text)])
    if title := _TITLE.match(text):
        notes.names, notes.comments = [title[1].decode()], notes.comments[1:]
    cell = _LIVE_ROW.search(text)
    moves_later_rows = (
        cell and (move := _MOVE.search(text, cell.end())) and _LIVE_ROW.search(text, move.end())
    )
    text, moves = _MOVE.subn(b"", text)
    lost += [left_out.CURSOR_MOVES] if moves else []
    if stray := _STRAY.search(rows := _COMMENT.sub(b"\n", text)):
        found = quoted(character_at(rows, stray.start()))
        cause = (
            "a count has no cell after it"
            if stray[0].isdigit()
            else f"{found} does not stand for a cell"
        )
        raise PatternFileError(cause, first_line + line_at(rows, stray.start()) - 1)
    # A comment is no row, but it keeps its line, for the numbers in messages.
    cells = _COMMENT.sub(b"\v", text).replace(b"\n", b"$\n").replace(b"\v", b"\n")
    setting, reader = FileSetting(notes), RunReader(cells.translate(_AS_RLE), first_line, 2)
    if moves_later_rows:
        setting.cautions.append(
            "dblife's moves of the cursor are not applied, so it has other cells there"
        )
    return setting.contents(setting.pattern_of_runs(reader.batches(progress)), *lost)


DBLIFE = Format("dblife", (), _recognises, _read, later_starts=_later_starts)
