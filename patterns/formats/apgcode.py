"""Catagolue's names for still lifes, oscillators and spaceships, such as `xq4_153`.

After the underscore, each of 0 to v is a column of five cells with the top one in its lowest bit.
w and x are 2 and 3 empty columns, y0 to yz are 4 to 39, and z starts the next five rows.
"""

import re

import numpy as np

from ...core.progress import Progress
from ...core.stores.packed import PackedCells
from ..errors import PatternFileError, quoted
from ..unpacking.decoding import character_at
from . import left_out
from .format import Contents, Format
from .grids.setting import FileSetting
from .text.notes import NOTE_LINE, Notes
from .text.runs import Packer, Runs

_CODE = re.compile(
    rb"(?<![a-z0-9])(x[spq][0-9]{1,18}|yl[0-9]{1,18}|ov|zz)(?:\\?_|%5f)([^\s/?#\"'`()<>\[\]*|]*+)"
    rb"(?:/([a-z0-9_-]++))?",
    re.IGNORECASE,
)
_TYPED = re.compile(rb"x[spq][0-9]++_[0-9a-z]++")
_RULE = re.compile(rb"\bb[0-9][0-9a-z-]{0,80}?/?s[0-9a-z-]{0,80}\b", re.IGNORECASE)
_SYMBOLS = re.compile(rb"y.?|[wxz]|[0-9a-v]{1,4096}")
_DIGITS = b"0123456789abcdefghijklmnopqrstuvwxyz"
_VALUES = bytes.maketrans(_DIGITS, bytes(range(36)))
_LONGEST_MESSAGE = 500
"""The most bytes of other text around a code. A longer text is taken only to mention it."""
_COLUMNS_AT_ONCE = 2**16


def _recognises(text: bytes) -> bool:
    """Whether a text is an apgcode, with little else around it."""
    if b"_" not in text and b"%" not in text:
        return False
    code = _CODE.search(NOTE_LINE.sub(b"", text))
    return code is not None and len(text.strip()) - len(code[0]) <= _LONGEST_MESSAGE


def _read(text: bytes, progress: Progress) -> Contents:
    """Read the one apgcode in a text, under any rule that stands beside it."""
    has_text = _CODE.sub(b"", text).strip()
    text = NOTE_LINE.sub(b"", text)
    codes = _CODE.findall(text.lower())
    names = {(prefix, cells.rstrip(b".,;:!")) for prefix, cells, _ in codes}
    if len(names) > 1:
        raise PatternFileError(f"there are {len(names)} apgcodes here; give one at a time")
    ((prefix, cells),) = names
    name = (prefix + b"_" + cells).decode(errors="replace")
    if not prefix.startswith(b"x"):
        raise PatternFileError(
            f"the apgcode {quoted(name)} holds no cells; only those that begin xs, xp or xq do"
        )
    if b"_" in cells:
        raise PatternFileError("this apgcode is of a rule with more than two states; use its RLE")
    if stray := cells.translate(None, _DIGITS):
        character = character_at(stray, 0)
        raise PatternFileError(f"{character!r} does not stand for cells in an apgcode")
    if not cells or (cells[-1:] in b"wxyz"):
        raise PatternFileError(f"the apgcode {quoted(name)} is cut off")
    rules = [rule for *_, rule in codes if rule] or _RULE.findall(_CODE.sub(b" ", text))
    setting = FileSetting(Notes(names=[name], rule=rules[0].decode() if rules else ""))
    packed = _unpacked(cells, progress)
    if prefix.startswith(b"xs") and packed.population != int(prefix[2:]):
        raise PatternFileError(
            f"the apgcode announces {int(prefix[2:])} cells but holds {packed.population}; "
            "it may be cut off"
        )
    return Contents(setting.pattern_of(packed), (left_out.TEXT,) if has_text else ())


def _unpacked(cells: bytes, progress: Progress) -> PackedCells:
    """The cells that the part of an apgcode after its underscore stands for."""
    packer, x, y = Packer(), 0, 0
    columns: list[tuple[int, int, int]] = []
    for match in _SYMBOLS.finditer(cells):
        symbol = match[0]
        if symbol == b"z":
            x, y = 0, y + 5
        elif symbol.startswith(b"y"):
            x += 4 + _DIGITS.index(symbol[1:])
        elif symbol in (b"w", b"x"):
            x += 2 if symbol == b"w" else 3
        else:
            columns += ((at, y, bits) for at, bits in enumerate(symbol.translate(_VALUES), x))
            x += len(symbol)
        if columns and (len(columns) >= _COLUMNS_AT_ONCE or match.end() == len(cells)):
            lefts, tops, values = np.array(columns, np.int64).T
            row, column = np.nonzero(values >> np.arange(5)[:, None] & 1)
            ones = np.ones(len(row), np.int64)
            packer.add(Runs(lefts[column], tops[column] + row, ones, ones.astype(np.uint8)))
            columns.clear()
            progress(match.end() / len(cells))
    return packer.packed()


APGCODE = Format("apgcode", (), _recognises, _read, resembles_prose=True, typed=_TYPED)
