"""A moment's cells in a `.tlife` file, on a space whose addresses are lists of any length."""

import re
from collections.abc import Iterator

import numpy as np

from ....core import Pattern
from ....core.stores.packed import PackedCells
from ....tilings import Space
from ...errors import PatternFileError, at_line, quoted

_LINE = re.compile(rb"([1-9][0-9]{0,2}) *\[ *+(|-?[0-9]{1,19}(?:, *+-?[0-9]{1,19})*) *\]")


def read_addresses(text: bytes, first_line: int, space: Space, states: int) -> PackedCells:
    """Read the lines between `addresses` and `!`, each of which is a state and an address."""
    cells, found = [], []
    for number, line in enumerate(map(bytes.strip, text.split(b"\n")), first_line):
        if not line:
            continue
        if not (match := _LINE.fullmatch(line)) or int(match[1]) >= states:
            wanted = f"a state from 1 to {states - 1} and an address, as in '1 [6, 0]'"
            raise PatternFileError(f"expected {wanted}, not {quoted(line)}", number)
        with at_line(number):
            cells += space.checked([tuple(map(int, match[2].replace(b",", b" ").split()))]).tolist()
        found.append(int(match[1]))
    return PackedCells.of(np.array(cells, np.int64).reshape(-1, 3), np.array(found, np.uint8))


def spell_addresses(pattern: Pattern) -> Iterator[bytes]:
    """The block that lists a pattern's cells, sorted so that every process writes the same."""
    yield b"\naddresses\n"
    for address, state in sorted(zip(pattern.cells, pattern.states, strict=True)):
        yield f"{state} {list(address)}\n".encode()
    yield b"!"
