"""Grids as people type them: with `#` or `X` for a live cell, or with spaces as gaps or dead cells.

They are rewritten as plaintext's rows, line for line.
"""

import re

from ... import limits
from ...errors import PatternFileError
from ...unpacking.decoding import line_at

_ROW = re.compile(rb"[ \t]*+(?:[.#XxO*o][ \t.#XxO*o]*+\Z|#[# \t]*+\.)")
_DOTTED_ROW = re.compile(rb"^(?=[ \t#XxO*o]*+\.)(?=[ \t.]*+[#XxO*o])[ \t.#XxO*o]++$", re.MULTILINE)
"""A row with both live and dead cells. Only that tells a grid from a line under a heading."""
_PLAIN_ROW = re.compile(rb"^(?=[ \t.]*+[O*o])(?:[ \tO*o]*+\.[ \t.O*o]*+|[ \t]*+[O*o]++ *+)$", re.M)
_AFTER_COMMENTS = re.compile(rb"^[ \t]*+[^!\s]", re.MULTILINE)
_ALL_ALIVE = re.compile(rb"(?:\s*+#){3}[\s#]*+|(?:\s*+[Xx]){3}[\sXx]*+")
"""A grid with no dead cell, which counts only if the text has nothing else."""
_LIKE_A_COMMENT = re.compile(rb"#++|#\.++")
_GAP = re.compile(rb"\S[ \t]++\S")
_SPACED_ROW = re.compile(rb"([ \t]*+)[.O*o](?:([ \t]++)[.O*o](?:\2[.O*o])*)?[ \t]*+")
_LIVE = b"#XxO*o"
_AS_PLAIN = bytes.maketrans(b"#Xx", b"OOO")


def with_plain_rows(text: bytes) -> bytes:
    """A text of one pattern, with its grid in `.` and `O` and without gaps. Other text stays."""
    first = _DOTTED_ROW.search(text)
    if first is None:
        return _without_dead_cells(text)
    plain = _PLAIN_ROW.search(text)
    if plain and len(plain[0].split()) == 1:
        return text
    if len(text) > limits.MOST_TYPED_BYTES:
        raise PatternFileError(
            f"a grid with '#', 'X' or spaces has a limit of {limits.MOST_TYPED_BYTES:,} bytes; "
            "write it with '.' and 'O' alone"
        )
    lines = text.split(b"\n")
    grid = _extent(lines, line_at(text, (plain or first).start()) - 1)
    if not plain and not re.search(rb"[O*o]", first[0]):
        _translate(lines, grid, b"#" if b"#" in first[0] else b"Xx")
    _close_gaps(lines, grid)
    return b"\n".join(lines)


def _without_dead_cells(text: bytes) -> bytes:
    """A text that has no row of both live and dead cells, with `O` if it is all `#` or all `X`."""
    row = _AFTER_COMMENTS.search(text)
    if row and (dotted := _with_dots_for_spaces(text[row.start() :])):
        return text[: row.start()] + dotted
    if not (row and _ALL_ALIVE.fullmatch(text, row.start())):
        return text
    if gap := _GAP.search(text, row.start()):
        raise PatternFileError(
            "a space could be a gap or a dead cell; write '.' for a dead cell, or close the gaps",
            line_at(text, gap.start()),
        )
    return text[: row.start()] + text[row.start() :].translate(_AS_PLAIN)


def _with_dots_for_spaces(grid: bytes) -> bytes | None:
    """A grid whose spaces can only be dead cells, in `.` and `O`. None for any other text.

    Two cells side by side show that spaces are no gaps. Copying often drops the first row's
    indent or adds one, so that row must keep one or be as wide as the rest, and not be the only
    row with spaces.
    """
    if len(grid) > limits.MOST_TYPED_BYTES:
        return None
    sign, body = grid.lstrip()[:1], grid.rstrip()
    if sign not in _LIVE or 2 * sign not in body or body.translate(None, sign + b" \n"):
        return None
    rows = grid.split(b"\n")[: body.count(b"\n") + 1]
    if not all(map(bytes.strip, rows)):
        return None
    if not rows[0].startswith(b" ") and len(set(map(len, rows))) > 1:
        return None
    indent = min(len(row) - len(row.lstrip()) for row in rows)
    rows = [row[indent:].rstrip() for row in rows]
    if not any(b" " in row for row in rows[1:]):
        return None
    return b"\n".join([*rows, b""]).translate(bytes.maketrans(b" " + sign, b".O"))


def _extent(lines: list[bytes], dotted: int) -> range:
    """A grid's lines, down to the next sentence, given its first row of live and dead cells."""
    top = dotted
    while top and (_ROW.match(lines[top - 1]) or not lines[top - 1].strip()):
        top -= 1
    comments = {line.strip() for line in lines[:top] if line.lstrip().startswith(b"#")}
    frame = comments | {b""}  # such as the line of hashes above a title, and again below it
    while lines[top].strip() in frame:
        top += 1
    end = dotted + 1
    while end < len(lines) and (_ROW.match(lines[end]) or lines[end].lstrip()[:1] in b"#!."):
        end += 1
    if b"#" in lines[dotted]:
        _check_outer_rows(lines, range(top, end), dotted, bool(comments))
    return range(top, end)


def _check_outer_rows(lines: list[bytes], grid: range, dotted: int, follows_comments: bool) -> None:
    """Raise if the first or last row of a grid of `#` may be a comment, such as `#.` or `#####`.

    That is so if it lacks the width of a grid that is padded with dots, or that follows comments.
    """
    rows = {number: lines[number].strip() for number in grid if _ROW.fullmatch(lines[number])}
    sure = [row for row in rows.values() if not _LIKE_A_COMMENT.fullmatch(row)]
    width = len((sure or [lines[dotted].strip()])[0])
    is_padded = any(row.endswith(b".") for row in rows.values())
    for number in (min(rows), max(rows)):
        is_beside_comments = follows_comments and number == min(rows)
        is_odd = len(rows[number]) != width or (is_beside_comments and len(rows) == 1)
        if is_odd and (is_padded or is_beside_comments) and _LIKE_A_COMMENT.fullmatch(rows[number]):
            raise doubtful_line(number + 1)


def doubtful_line(line: int) -> PatternFileError:
    """The error for a line that begins with `#`, and could be a comment or a row of the grid."""
    return PatternFileError(
        "this line could be a comment or live cells; delete it, or give every row one width and "
        "one sign for live cells",
        line,
    )


def _translate(lines: list[bytes], grid: range, live: bytes) -> None:
    """Put `O` for these characters in a grid's rows.

    A line that touches a row and begins like one is a row too, so that a slip in it is reported
    and not taken for a comment.
    """
    table, follows_row = bytes.maketrans(live, b"O" * len(live)), False
    other_signs = set(_LIVE) - set(live)
    for number in grid:
        line = lines[number]
        first = line.lstrip()[:1]
        follows_row = bool(_ROW.match(line)) or (follows_row and first in (b"#", b"."))
        if follows_row:
            is_comment = first == b"#" and b"." not in line
            if other_signs & set(line) and _ROW.fullmatch(line) and not is_comment:
                raise _two_signs(number)
            lines[number] = line.translate(table)


def _close_gaps(lines: list[bytes], grid: range) -> None:
    """Take the spaces out of the rows, if one gap parts all their cells.

    Uneven gaps may be dead cells, and staggered rows hexagons, so those are refused.
    """
    rows = {
        number: _SPACED_ROW.fullmatch(lines[number])
        for number in grid
        if lines[number].strip() and not lines[number].translate(None, b" \t.O*o")
    }
    if len(rows) == 1 and not all(rows.values()):  # punctuation, such as `* ...`
        return
    spaced = {number: row for number, row in rows.items() if row}
    gaps = {row[2] for row in spaced.values() if row[2]}
    indents = {row[1] for row in list(spaced.values())[1:]}  # copying often drops the first
    if not any(len(lines[number].split()) > 1 and b"." in lines[number] for number in rows):
        return
    if len(spaced) < len(rows) or len(gaps) > 1 or len(indents) > 1:
        raise PatternFileError(
            "the cells are spaced unevenly; write '.' for a dead cell, not a space",
            min(rows.keys() - spaced.keys() or rows) + 1,
        )
    signs: set[int] = set()
    for number, row in spaced.items():
        signs |= set(row[0]) & set(_LIVE)
        if len(signs) > 1:
            raise _two_signs(number)
        lines[number] = row[1] + b"".join(row[0].split())


def _two_signs(index: int) -> PatternFileError:
    """The error for a grid with a second sign for its cells, which may be another state."""
    return PatternFileError("the grid has two signs for live cells; write them alike", index + 1)
