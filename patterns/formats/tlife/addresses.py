"""Reading a `.tlife` moment on a space whose addresses are paths of any length.

1 [6, 0, 2]      a state and an address
1 2 + [1, 1]     the first 2 steps of the address above, and then these: [6, 0, 1, 1]
"""

import re
from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from ....core.progress import Progress
from ....core.stores.packed import PackedCells
from ....tilings.arrays import Int64s
from ....tilings.hyperbolic.names import Names
from ....tilings.hyperbolic.stems import ROOT_STEM
from ... import limits
from ...errors import PatternFileError, quoted
from . import address_kernel as kernels

_LINE = rb"[1-9][0-9]{0,2}+(?:_++[0-9]{1,18}+_*+\+)?_*+\[(?!_*+,)[0-9, \t]*+\]"
_FAULTS = [
    re.compile(each.replace(b"_", rb"[ \t]"))
    for each in (rb"\n(?!_*+(?:%s_*+)?(?:\n|\Z))" % _LINE, rb",_*+[,\]]")
]
"""The break before a line of the wrong form, and a comma with no step after it."""
_PUNCTUATION = bytes.maketrans(b",+", b"  ")
_BYTES_AT_ONCE = 2**20
_FEW_BYTES = 400_000
"""A shorter block is read in less time than numba takes to load."""


def check_address_limits(cells: int, steps: int, strides: int, names: Names) -> None:
    """Raise if a block lists too many cells, too long a path, or too many different stems."""
    if cells > limits.MOST_ADDRESSES:
        raise PatternFileError(f"there are more than the limit of {limits.MOST_ADDRESSES:,} cells")
    if steps > limits.LONGEST_PATH:
        raise PatternFileError(f"an address is over the limit of {limits.LONGEST_PATH:,} steps")
    if strides > limits.MOST_STRIDES:
        raise PatternFileError(
            f"the ways out to the cells are over the limit of {limits.MOST_STRIDES:,} "
            f"stretches of {names.stride} steps"
        )


def read_addresses(
    text: bytes, start: int, stop: int, line: int, names: Names, states: int, progress: Progress
) -> PackedCells:
    """Read the part of a text between `addresses` and `!`, which starts in the given line."""
    check_address_limits(count := text.count(b"[", start, stop), 0, 0, names)
    reader = _Reader(names, states, stop - start > _FEW_BYTES)
    for begin, end in _whole_lines(text, start, stop):
        last_line = max(begin, text.rfind(b"\n", begin, end - 1))  # only that can be very long
        check_address_limits(0, text.count(b",", last_line, end), 0, names)
        reader.read(text[begin:end], line)
        line += text.count(b"\n", begin, end)
        progress((end - start) / (stop - start))
    if (cells := reader.cells()).population != count:
        raise PatternFileError("the addresses that begin here list a cell twice")
    return cells


def _whole_lines(text: bytes, start: int, stop: int) -> Iterator[tuple[int, int]]:
    """Cut a part of a text into short stretches that end where lines do."""
    while start < stop:
        end = text.find(b"\n", start + _BYTES_AT_ONCE, stop) + 1 or stop
        yield start, end
        start = end


@cache
def _compiled() -> Callable[..., tuple[int, int, int]]:
    from ....tilings.compiled import kernel  # late, since numba takes a while to load

    return kernel(kernels.follow_lines)


class _Reader:
    """Turns a block's lines into cells. Stems are numbered here, and named only at the end."""

    def __init__(self, names: Names, states: int, is_long: bool):
        self._names, self._states = names, states
        self._follow = _compiled() if is_long else kernels.follow_lines
        self._children = np.full((len(names.children), len(names.children[0])), -1)
        for row, own in zip(self._children, names.children, strict=True):
            row[: len(own)] = own
        self._facts = np.array([names.base, names.stride, states, 0, 0])
        self._path = np.zeros((1, 3), np.int64)
        self._links: list[Int64s] = []
        self._rows = [PackedCells.of(np.zeros((0, 3), np.int64)).bit_rows()]

    def read(self, text: bytes, line: int) -> None:
        """Take in some whole lines, of which the first has this number."""
        if faults := [fit.start() for each in _FAULTS if (fit := each.search(b"\n" + text))]:
            raise self._unexpected(text, min(faults), line)
        if not (count := text.count(b"[")):
            return
        spaced = text.translate(_PUNCTUATION).replace(b"[", b" -1 ").replace(b"]", b" -1 ")
        numbers, before = np.fromstring(spaced, np.int64, sep=" "), self._facts[kernels.STEMS]
        if (room := self._facts[kernels.RING] + len(numbers)) > len(self._path):
            self._path.resize((room, 3), refcheck=False)  # no view is ever kept
        found = np.empty((count, 4), np.int64)
        links = np.empty((2 * count + len(numbers) // self._names.stride, 2), np.int64)
        fault, done, step = self._follow(
            numbers, self._children, self._facts, self._path, found, links
        )
        if fault:
            offset = int(np.flatnonzero(np.frombuffer(text, np.uint8) == ord("["))[done])
            raise self._refusal(fault, int(step), text, offset, line)
        stems = int(self._facts[kernels.STEMS])
        check_address_limits(0, int(found[:, 1].max()), stems, self._names)
        self._links.append(links[: stems - before].copy())
        self._rows.append(PackedCells.of(found[:, :3], found[:, 3]).bit_rows())

    def _refusal(
        self, fault: int, step: int, text: bytes, offset: int, line: int
    ) -> PatternFileError:
        """The error for one of the kernel's faults, in the line that holds an offset."""
        if fault == kernels.NO_SUCH_STATE:
            return self._unexpected(text, offset, line)
        ring = int(self._facts[kernels.RING])
        if fault == kernels.KEEPS_TOO_MANY:
            cause = f"this keeps {step:,} steps of the address above, which has {ring:,}"
        else:
            choice = self._names.choice(int(self._path[ring, kernels.SORT]))
            cause = f"this is not a cell: its step number {ring + 1:,} is {step}, and {choice}"
        return PatternFileError(cause, line + text.count(b"\n", 0, offset))

    def _unexpected(self, text: bytes, offset: int, line: int) -> PatternFileError:
        start = text.rfind(b"\n", 0, offset) + 1
        found = quoted(text[start : start + 200].partition(b"\n")[0].strip())
        wanted = f"a state from 1 to {self._states - 1} and an address, as in '1 [6, 0]'"
        line += text.count(b"\n", 0, offset)
        return PatternFileError(f"expected {wanted}, not {found}", line)

    def cells(self) -> PackedCells:
        stems = [ROOT_STEM]
        for links in self._links:
            for shorter, digits in links.tolist():
                stems.append(self._names.stems.after((stems[shorter], digits)))
        named = np.array(stems)
        for n, (keys, words) in enumerate(self._rows):
            self._rows[n] = np.column_stack([keys[:, :2], named[keys[:, 2]]]), words
        return PackedCells.joined(self._rows)
