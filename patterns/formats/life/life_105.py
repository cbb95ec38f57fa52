"""Life 1.05: blocks of rows such as `.**`, each after `#P` and the place of its top-left cell."""

import re

import numpy as np

from ....core.progress import Progress
from ...errors import PatternFileError, quoted
from ..format import Contents
from ..text.lines import checked_rows, line_blocks, runs_in_rows
from ..text.runs import Packer
from .notes import life_format, parts_of

_POSITION = re.compile(rb"^[ \t]*+#P(.*)", re.MULTILINE)
_PLACE = re.compile(rb"\s*+(?:([-+]?[0-9]{1,18})[\s,]++([-+]?[0-9]{1,18})\s*+)?")


def _read(text: bytes, progress: Progress) -> Contents:
    """Read the first pattern of a Life 1.05 text."""
    setting, cells = parts_of(text)
    packer, x, y = Packer(), 0, 0
    for line, block in line_blocks(cells, progress):
        rows = checked_rows(_POSITION.sub(b"", block), line).split()  # a blank line is no row
        corners = []
        pieces = [b"", *_POSITION.split(block)]
        for position, piece in zip(pieces[::2], pieces[1::2], strict=True):
            place = _PLACE.fullmatch(position)
            if not place:
                cause = f"#P takes two numbers of up to 18 digits, not {quoted(position.strip())}"
                raise PatternFileError(cause, line)
            if place[1]:
                x, y = int(place[1]), int(place[2])
            height = len(piece.split())
            corners.append((x, y, height))
            y, line = y + height, line + piece.count(b"\n")
        left, top, heights = np.array(corners, np.int64).T
        lefts, downs = np.repeat([left, top - (np.cumsum(heights) - heights)], heights, axis=1)
        for runs in runs_in_rows(b"\n".join(rows)):
            packer.add(runs._replace(x=runs.x + lefts[runs.y], y=runs.y + downs[runs.y]))
    return setting.contents(setting.pattern_of(packer.packed()))


LIFE_105 = life_format("1.05", ".lif", _read)
