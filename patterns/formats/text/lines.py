"""Text with a row or a cell on each line, read some lines at a time so that memory stays linear."""

import re
from collections.abc import Iterator

import numpy as np

from ....core.progress import Progress
from ....tilings.arrays import Integers
from ...errors import PatternFileError
from ...unpacking.decoding import character_at, line_at
from .runs import Runs

_BLOCK_BYTES = 2**18
_LIVE = b"O*o"
_IS_LIVE = np.isin(np.arange(256), list(_LIVE))
_STRAY = re.compile(rb"^[ \t]*+[.O*o]*+(?![ \t]*+$)", re.MULTILINE)


def line_blocks(text: bytes, progress: Progress) -> Iterator[tuple[int, bytes]]:
    """Cut a text into blocks of whole lines, each with the number of its first line."""
    start, line = 0, 1
    while start < len(text):
        stop = text.find(b"\n", start + _BLOCK_BYTES) + 1 or len(text)
        block = text[start:stop].removesuffix(b"\n") + b"\n"
        yield line, block
        start, line = stop, line + block.count(b"\n")
        progress(stop / len(text))


def spell_rows(rows: Integers, prefix: str = "") -> Iterator[bytes]:
    """Spell an array as text, with a line of numbers after the prefix for each row."""
    line = prefix + " ".join(["%d"] * rows.shape[1]) + "\n"
    for some in np.array_split(rows, 1 + rows.nbytes // _BLOCK_BYTES):
        yield (line * len(some) % tuple(some.ravel().tolist())).encode()


def checked_rows(block: bytes, first_line: int) -> bytes:
    """Rows such as `.O.` or `.*.` without their spaces. Raises at any other character."""
    if not block.translate(None, _LIVE + b".\n"):
        return block
    if stray := _STRAY.search(block):
        character = character_at(block, stray.end())
        raise PatternFileError(
            f"{character!r} does not stand for a cell; '.' is dead, and 'O' or '*' alive",
            first_line + line_at(block, stray.end()) - 1,
        )
    return block.translate(None, b" \t")


def runs_in_rows(rows: bytes) -> Iterator[Runs]:
    """The live runs of checked rows, with the first cell at (0, 0)."""
    characters = np.frombuffer(rows, np.uint8)
    starts = np.r_[0, np.flatnonzero(characters == ord("\n")) + 1]
    for offset in range(0, len(rows), 2 * _BLOCK_BYTES):  # one row may be the whole file
        live = _IS_LIVE[characters[offset : offset + 2 * _BLOCK_BYTES]]
        edges = offset + np.flatnonzero(np.diff(live, prepend=False, append=False))
        first, stop = edges[::2], edges[1::2]
        y = np.searchsorted(starts, first, side="right") - 1
        yield Runs(first - starts[y], y, stop - first, np.ones(len(y), np.uint8))
