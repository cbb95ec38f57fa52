"""Run-length text such as `bo$2bo$3o`, which both RLE and `.tlife` use for their cells.

Both directions work on a block at a time with numpy: time and memory stay linear, and nothing
needs compiling.
"""

import re
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from ....core.progress import Progress
from ... import limits
from ...errors import PatternFileError
from ...unpacking.decoding import character_at
from .runs import Numbers, Runs

_BLOCK_BYTES = 2**17
_LINE_LENGTH = 70
_SPACES = b" \t\n\v\f"
_PREFIXES = b"pqrstuvwxy"
_LETTERS = 24
"""A to X are the states 1 to 24. Each prefix from p on adds another 24."""
_SYMBOL = re.compile(rb"[^0-9p-y \t\n\v\f]")
_POWERS = 10 ** np.arange(19, dtype=np.uint64)

_ROW_END, _UNKNOWN = -1, -2
_MEANINGS = np.full(256, _UNKNOWN, np.int16)
_MEANINGS[list(b"$b.o")] = _ROW_END, 0, 0, 1
_MEANINGS[ord("A") : ord("A") + _LETTERS] = np.arange(1, _LETTERS + 1)


class RunReader:
    """Reads run-length text into runs. The text starts at `first_line`, and has no closing `!`."""

    def __init__(self, text: bytes, first_line: int, states: int):
        self._text, self._first_line, self._states = text, first_line, states
        self._start = self._stop = 0
        self.x = self.y = 0
        """Where the next run would begin."""

    def batches(self, progress: Progress) -> Iterator[Runs]:
        """The live runs, with the first cell of the text at (0, 0)."""
        while self._stop < len(self._text):
            # A block ends on a symbol, so that no count is parted from what it counts.
            symbol = _SYMBOL.search(self._text, self._stop + _BLOCK_BYTES)
            self._start, self._stop = self._stop, symbol.end() if symbol else len(self._text)
            if block := self._text[self._start : self._stop].translate(None, _SPACES):
                yield self._runs(np.frombuffer(block, np.uint8))
            progress(self._stop / len(self._text))

    def _runs(self, block: NDArray[np.uint8]) -> Runs:
        """Parse a block of text that has no spaces into its live runs."""
        is_digit = block - np.uint8(ord("0")) < 10
        if is_digit[-1]:
            raise self._fault(len(block) - 1, "the cells end on a count; the text may be cut off")
        is_prefix = block - np.uint8(_PREFIXES[0]) < len(_PREFIXES)
        ends = np.flatnonzero(~(is_digit | is_prefix))
        meaning = _MEANINGS[block[ends]]
        digits_end = ends
        if is_prefix.any():
            prefixes = np.flatnonzero(is_prefix)
            stray = np.append(block, 0)[prefixes + 1].astype(np.uint8) - np.uint8(65) >= _LETTERS
            if stray.any():
                raise self._unknown(int(prefixes[stray][0]))
            prefixed = is_prefix[ends - 1]
            steps = block[ends[prefixed] - 1].astype(np.int16) - _PREFIXES[0] + 1
            meaning[prefixed] += _LETTERS * steps
            digits_end = ends - prefixed
        if meaning.min() == _UNKNOWN:
            raise self._unknown(int(ends[meaning.argmin()]))
        if meaning.max() >= self._states:
            at = (meaning >= self._states).argmax()
            cause = f"a cell has state {meaning[at]}, but the rule's last is {self._states - 1}"
            raise self._fault(int(ends[at]), cause)
        counts = self._counts(block, digits_end, digits_end - np.r_[0, ends[:-1] + 1])
        return self._placed(counts, meaning, ends)

    def _counts(self, block: NDArray[np.uint8], ends: Numbers, digits: Numbers) -> Numbers:
        """Parse the run lengths, given where each ends and how many digits it has.

        A length that is missing or 0 means 1.
        """
        if digits.max() > len(_POWERS):
            raise self._fault(int(ends[digits.argmax()]), "a run count is too large")
        counts = np.zeros(len(ends), np.uint64)
        longer = np.flatnonzero(digits > 0)
        for place in range(int(digits.max())):
            digit = block[ends[longer] - 1 - place] - np.uint8(ord("0"))
            counts[longer] += digit.astype(np.uint64) * _POWERS[place]
            longer = longer[digits[longer] > place + 1]
        if counts.max() > limits.LONGEST_RUN:
            raise self._fault(int(ends[counts.argmax()]), "a run count is too large")
        return np.maximum(counts.view(np.int64), 1)

    def _placed(self, counts: Numbers, meaning: NDArray[np.int16], ends: Numbers) -> Runs:
        """Give each live run its column and row, carrying on from the block before."""
        breaks = np.flatnonzero(meaning == _ROW_END)
        in_row = np.diff(np.r_[0, breaks, len(counts)])
        rows = self.y + np.r_[0, np.cumsum(counts[breaks])]
        counts[breaks] = 0
        right = np.cumsum(counts)  # may wrap round, which the subtraction undoes
        right -= np.repeat(np.r_[-self.x, right[breaks]], in_row)
        # No step exceeds the limit, so a sum passes it before it can overflow.
        if max(right.max(), rows.max()) > limits.LONGEST_RUN:
            raise self._fault(int(ends[right.argmax()]), "the runs reach beyond every address")
        self.x, self.y = int(right[-1]), int(rows[-1])
        live = np.flatnonzero(meaning > 0)
        length = counts[live]
        if length.max(initial=0) > limits.MOST_LIVE_CELLS:
            raise self._fault(
                int(ends[live[length.argmax()]]),
                f"a run count is too large: the limit is {limits.MOST_LIVE_CELLS:,} live cells",
            )
        y = np.repeat(rows, in_row)[live]
        return Runs(right[live] - length, y, length, meaning[live].astype(np.uint8))

    def _offset(self, place: int) -> int:
        """Turn an index into the block without its spaces into an offset in the whole text."""
        block = np.frombuffer(self._text[self._start : self._stop], np.uint8)
        return self._start + int(np.flatnonzero(~np.isin(block, list(_SPACES)))[place])

    def _fault(self, place: int, cause: str) -> PatternFileError:
        """The error for the character at this index of the block, with its line."""
        line = self._first_line + self._text.count(b"\n", 0, self._offset(place))
        return PatternFileError(cause, line)

    def _unknown(self, place: int) -> PatternFileError:
        """The error for a character at this index of the block that stands for no cell."""
        character = character_at(self._text, self._offset(place))
        return self._fault(place, f"{character!r} does not stand for a cell")


def spell_runs(batches: Iterable[Runs], left: int, top: int, states: int) -> Iterator[bytes]:
    """Text for runs in reading order, from the cell (left, top) on, with its closing `!`."""
    symbols = _symbols(states)
    x, y = left, top
    lines = b""
    for runs in batches:
        down = np.diff(runs.y, prepend=y)
        right = runs.x + runs.length
        gap = runs.x - np.where(down > 0, left, np.r_[x, right[:-1]])
        counts = np.column_stack([down, gap, runs.length]).ravel()
        meanings = np.zeros((len(down), 3), np.int16)
        meanings[:, 0], meanings[:, 2] = _ROW_END, runs.state
        needed = np.flatnonzero(counts > 0)
        if lines:
            yield lines + b"\n"
        lines = _lines(counts[needed], symbols.take(meanings.ravel()[needed], axis=0))
        x, y = int(right[-1]), int(runs.y[-1])
    yield lines + b"!\n"


def _symbols(states: int) -> NDArray[np.uint8]:
    """A prefix, or 0, and a letter for each state; then the same for the end of a row."""
    spellings = [b"\0b", b"\0o"] if states == 2 else [b"\0."]
    for state in range(len(spellings), states):
        prefix, letter = divmod(state - 1, _LETTERS)
        spellings.append(bytes([(b"\0" + _PREFIXES)[prefix], ord("A") + letter]))
    return np.frombuffer(b"".join([*spellings, b"\0$"]), np.uint8).reshape(-1, 2)


def _lines(counts: Numbers, symbols: NDArray[np.uint8]) -> bytes:
    """Spell counts and their symbols as run-length text, in lines of at most 70 characters."""
    digits = (counts > 1).astype(np.int64)
    for place in range(1, len(str(counts.max()))):
        digits += counts >= 10**place
    prefixed = symbols[:, 0] > 0
    sizes = digits + prefixed + 1
    letters = np.cumsum(sizes) - 1
    # A run goes on the line where it ends. Lines are short by the most that this can add.
    letters += letters // (_LINE_LENGTH - int(sizes.max()))
    text = np.full(letters[-1] + 1, ord("\n"), np.uint8)
    text[letters] = symbols[:, 1]
    text[letters[prefixed] - 1] = symbols[prefixed, 0]
    counted = np.flatnonzero(digits > 0)
    rest, places = counts[counted], (letters - prefixed)[counted]
    while len(rest):
        places -= 1
        text[places] = ord("0") + rest % 10
        more = rest >= 10
        rest, places = rest[more] // 10, places[more]
    return text.tobytes()
