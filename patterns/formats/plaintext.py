"""Plaintext `.cells` files, as on LifeWiki: comments after `!`, then a line for each row."""

import re
from collections.abc import Iterator
from itertools import chain

import numpy as np

from ...core import Pattern, Rule
from ...core.progress import Progress
from ...tilings.arrays import expand_ranges
from .. import limits
from ..errors import PatternFileError, quoted
from ..unpacking.decoding import line_at
from ..unpacking.wrappers import after_prose, before_prose
from . import left_out
from .format import Contents, Format
from .grids.setting import FileSetting
from .placement import as_rows
from .text.generation import read_generation, spell_generation
from .text.lines import checked_rows, line_blocks, runs_in_rows
from .text.notes import Notes, joined_lines, numbered, on_one_line, read_rule_notes, split_line
from .text.runs import Runs, reach, runs_of
from .text.typed_grids import doubtful_line, with_plain_rows

_FIRST_ROW = re.compile(rb"^(?![ \t]*+(?:[!#].*+)?\n)", re.MULTILINE)
_ANY_ROW = re.compile(_FIRST_ROW.pattern + rb"|^(?=[ \t]*+#[ \t]*+[#.][ \t#.]*+$)", re.MULTILINE)
_BANNER = re.compile(rb"(?:[ \t]*+(?:!.*+|#[^.\n]*+)?\n){0,100}?(?=[ \t]*+! ?Name:)")
"""Comments above the first name. A line of hashes among them is no pattern."""
_COMMENT = re.compile(rb"^[ \t]*+([!#].*+)\n?", re.MULTILINE)
_FIELD = re.compile(r"( *+)(name|author|rule|position|generation) *[:=](.*)", re.IGNORECASE)
"""A line such as `Name: …`. After two spaces it is a comment, so the writer can escape one."""
_ROW = re.compile(rb"[ \t]*+(?:[.O*o]++[ \t]*+$|(?=[.O*]*\.)[.O*]{2})", re.MULTILINE)
_TYPED_ROW = re.compile(rb"[ \t.#XxO*o]*+$", re.MULTILINE)
_NEXT_PATTERN = re.compile(rb"\n[ \t]*+! ?Name:")
_INDENTED_ROW = re.compile(rb"^([ \t]*+)([.O*o]++)", re.MULTILINE)
_ROW_WITH_HASH = re.compile(rb"^[ \t]*+#(?=#*+[.O*o])[#.O*o]++[ \t]*+\n[ \t]*+[.O*o]", re.MULTILINE)
"""Between two rows, a comment that is made of cells. It may be a row with a slip in it."""
_ADJACENT_LINES = re.compile(rb"\S[ \t]*+\n[ \t]*+\S")
_TWO_BLANK_LINES = re.compile(rb"\n[ \t]*+\n[ \t]*+\n")
_CONTINUATION = "!+"
_BLOCK_CELLS = 2**22


def _first_row(text: bytes) -> int:
    """The offset of the first row of cells, after any prose and comments."""
    row = _FIRST_ROW.search(text, after_prose(text))
    return row.start() if row else 0


def _with_first_grid_plain(text: bytes) -> bytes:
    """The text, with its first pattern's rows as plaintext has them, however they were typed."""
    stop = next(_later_starts(text), len(text))
    return with_plain_rows(text[:stop]) + text[stop:]


def _recognises(text: bytes) -> bool:
    """Whether a text has plaintext's comments, or rows of cells that are not just punctuation."""
    try:
        text = _with_first_grid_plain(text)
    except PatternFileError:  # if the text begins as a grid, reading it will report the fault
        return bool(_TYPED_ROW.match(text, _first_row(text)))
    start = _first_row(text)
    if re.search(rb"(?m)^[ \t]*+!", text[:start]):
        return True
    rows = text[start : before_prose(text, start)]
    if not _ROW.match(rows):
        return False
    # Among sentences, one line of dots or stars is punctuation.
    alone = len(rows.strip()) == len(text.strip()) or b"#" in text[:start]
    return bool(re.search(rb"[O*o]", rows)) and (
        alone or re.match(rb".*\n\s*+[.O*o]{2}|.*\n[ \t]*+[.O*o]", rows) is not None
    )


def _read(text: bytes, progress: Progress) -> Contents:
    """Read the first pattern of a plaintext file."""
    text = _with_first_grid_plain(text)
    start = _first_row(text)
    another = _NEXT_PATTERN.search(text, start)
    stop = another.start() if another else before_prose(text, start)
    lost = left_out.text_outside(text, after_prose(text), len(text) if another else stop)
    text = text[:stop]
    rows, line = text[start:], line_at(text, start)
    has_comments = b"!" in rows or b"#" in rows
    if not (_COMMENT.sub(b"", rows) if has_comments else rows).strip():
        raise PatternFileError("there are comments but no rows of cells; the text may be cut off")
    if has_comments and (slip := _ROW_WITH_HASH.search(rows)):
        raise doubtful_line(line + line_at(rows, slip.start()) - 1)
    if _is_double_spaced(text[after_prose(text) : start], rows):
        raise PatternFileError(
            "every other line is blank; delete those lines, or put a '.' on each empty row",
            line + 1,
        )
    if b" " in rows or b"\t" in rows:
        _check_indents(rows, line)
    setting = FileSetting(_read_comments(text if has_comments else text[:start]))
    pattern = setting.pattern_of_runs(_batches(rows, line, progress))
    return setting.contents(pattern, *lost, *([left_out.FURTHER_PATTERNS] if another else []))


def _later_starts(text: bytes) -> Iterator[int]:
    """The offset of each pattern after the first."""
    start = after_prose(text)
    if banner := _BANNER.match(text, start):
        start = banner.end()
    while (row := _ANY_ROW.search(text, start)) and (
        another := _NEXT_PATTERN.search(text, row.start())
    ):
        yield (start := another.start() + 1)


def _is_double_spaced(comments: bytes, rows: bytes) -> bool:
    """Whether a blank line follows every row, and something shows that these are not empty rows.

    Either the comments are spaced out too, or rows are padded with dots, as an empty one would be.
    """
    if _ADJACENT_LINES.search(rows) or _TWO_BLANK_LINES.search(rows.rstrip()):
        return False
    written = rows.split()
    is_padded = len(set(map(len, written))) == 1 and any(row.endswith(b".") for row in written)
    all_spaced = bool(comments) and not _ADJACENT_LINES.search(comments + b".")
    return len(written) > 2 and (is_padded or all_spaced)


def _check_indents(rows: bytes, line: int) -> None:
    """Raise if rows are indented unevenly, since the spaces might stand for dead cells.

    Rows that show their width without the indents are accepted.
    """
    indents, widths, first_uneven = set(), set(), 0
    for row in _INDENTED_ROW.finditer(rows):
        indents.add(len(row[1]))
        widths.add(len(row[2]))
        first_uneven = first_uneven or (row.start() if len(indents) > 1 else 0)
    if first_uneven and (len(widths) > 1 or b"." not in rows):
        raise PatternFileError(
            "the rows are indented unevenly; write '.' for a dead cell, not a space",
            line + line_at(rows, first_uneven) - 1,
        )


def _batches(rows: bytes, first_line: int, progress: Progress) -> Iterator[Runs]:
    """The live runs of some rows, a block at a time. Comments among them are no rows."""
    top = 0
    for line, block in line_blocks(rows, progress):
        if b"!" in block or b"#" in block:
            checked_rows(_COMMENT.sub(b"\n", block), first_line + line - 1)  # for the line's number
            block = _COMMENT.sub(b"", block)
        for runs in runs_in_rows(checked_rows(block, first_line + line - 1)):
            yield runs.moved(0, top)
        top += block.count(b"\n")


def _read_comments(text: bytes) -> Notes:
    """The notes that a text's `!` and `#` lines give."""
    comments = joined_lines(numbered(_COMMENT, text), _CONTINUATION)
    notes = read_rule_notes((line, note[1:]) for line, note in comments if note[0] == "#")
    for line, comment in ((line, note[1:]) for line, note in comments if note[0] == "!"):
        field = _FIELD.match(comment)
        if field and len(field[1]) < 2:
            _read_field(field[2].lower(), field[3].strip(), line, notes)
        else:
            notes.comments.append(comment[2:] if field else comment)
    return notes


def _read_field(field: str, value: str, line: int, notes: Notes) -> None:
    """Put one field, such as the name, into the notes. One that makes no sense is a comment."""
    position = re.fullmatch("(-?[0-9]{1,19})[ ,]+(-?[0-9]{1,19})", value)
    if field == "name":
        notes.names.append(value)
    elif field == "author":
        notes.authors.append(value)
    elif field == "rule":
        notes.rule, notes.rule_line = value, line
    elif field == "position" and position:
        notes.position = int(position[1]), int(position[2])
        if max(map(abs, notes.position)) > limits.FARTHEST_ADDRESS:
            raise PatternFileError(f"the position {quoted(value)} is out of range", line)
    elif field == "generation" and re.fullmatch("[0-9]+", value):
        notes.generation = read_generation(value, line)
    else:
        notes.comments.append(f"{field.capitalize()}: {value}")


def _write(pattern: Pattern) -> Iterator[bytes]:
    """The blocks of a pattern's plaintext file. Raises at once if it cannot hold the pattern."""
    life = Rule.parse("B3/S23")
    if pattern.tiling != life.tiling:
        raise _cannot_hold(f"the {pattern.tiling.name} tiling", ".tlife")
    if pattern.rule != life:
        raise _cannot_hold(f"the rule {pattern.rule}: other programs would run it as Life")
    if pattern.bounds:
        raise _cannot_hold("the bounds of a universe")
    pattern = as_rows(pattern)
    left, top, width, height = reach(runs_of(pattern.packed))
    if width * height > limits.MOST_PLAINTEXT_CELLS:
        raise _cannot_hold(
            f"a box of {width:,} × {height:,}, over the limit of "
            f"{limits.MOST_PLAINTEXT_CELLS:,} cells"
        )
    comments = (f"!{on_one_line(line)}" for line in _comment_lines(pattern, left, top))
    header = "".join(f"{line}\n" for each in comments for line in split_line(each, _CONTINUATION))
    rows = _rows(pattern, left, top, width, height) if width else [b".\n"]
    return chain([header.encode(errors="replace")], rows)


def _cannot_hold(what: str, other: str = ".rle or .tlife") -> PatternFileError:
    """The error for something that plaintext cannot hold, which names a format that can."""
    return PatternFileError(f"plaintext cannot hold {what}; save it as {other}")


def _comment_lines(pattern: Pattern, left: int, top: int) -> Iterator[str]:
    """The lines above the cells, without their `!`: the fields, and then the comments."""
    yield f"Name: {pattern.name}".rstrip()
    if pattern.author:
        yield f"Author: {pattern.author}"
    if left or top:
        yield f"Position: {left} {top}"
    if pattern.generation:
        yield f"Generation: {spell_generation(pattern.generation)}"
    for line in map(on_one_line, pattern.comments.split("\n")) if pattern.comments else ():
        yield f"  {line}" if _FIELD.match(line) else line


def _rows(pattern: Pattern, left: int, top: int, width: int, height: int) -> Iterator[bytes]:
    """Spell a box of the pattern in rows of `.` and `O`, a block at a time."""
    rows = np.ascontiguousarray(pattern.packed.keys[:, 1])
    step = max(_BLOCK_CELLS // width, 1)
    for first in range(top, top + height, step):
        count = min(step, top + height - first)
        text = np.full((count, width + 1), ord("."), np.uint8)
        text[:, -1] = ord("\n")
        part = pattern.packed.rows(slice(*np.searchsorted(rows, [first, first + count])))
        for runs in runs_of(part):
            owners, x = expand_ranges(runs.x - left, runs.length)
            text[runs.y[owners] - first, x] = ord("O")
        yield text.tobytes()


PLAINTEXT = Format(
    "Plaintext",
    (".cells",),
    _recognises,
    _read,
    _write,
    resembles_prose=True,
    later_starts=_later_starts,
)
