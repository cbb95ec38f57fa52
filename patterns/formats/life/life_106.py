"""Life 1.06: the x and y of one live cell on each line, in any order."""

import re

import numpy as np

from ....core.progress import Progress
from ...errors import PatternFileError, quoted
from ..format import Contents
from ..text.lines import line_blocks
from ..text.runs import Packer, Runs
from .notes import life_format, parts_of

_NUMBER = rb"[-+]?+[0-9]{1,18}+"
_CELLS = re.compile(
    rb"(?:[ \t]*+(?:%s(?:[ \t]*+[,;][ \t]*+|[ \t]++)%s[ \t]*+)?\n)*" % (_NUMBER, _NUMBER)
)
_SEPARATORS = bytes.maketrans(b",;", b"  ")


def _read(text: bytes, progress: Progress) -> Contents:
    """Read the first pattern of a Life 1.06 text."""
    setting, cells = parts_of(text)
    packer = Packer()
    for line, block in line_blocks(cells, progress):
        good = match.end() if (match := _CELLS.match(block)) else 0
        if good < len(block):
            found = quoted(block[good:].partition(b"\n")[0])
            raise PatternFileError(
                f"a cell is two whole numbers of up to 18 digits, not {found}",
                line + block.count(b"\n", 0, good),
            )
        if not block.isspace():
            x, y = np.fromstring(block.translate(_SEPARATORS), np.int64, sep=" ").reshape(-1, 2).T
            runs = Runs(x, y, np.ones_like(x), np.ones(len(x), np.uint8))
            packer.add(runs.chosen(np.lexsort((x, y))))
    return setting.contents(setting.pattern_of(packer.packed()))


LIFE_106 = life_format("1.06", ".life", _read)
