"""The text of a user's own periodic tiling. The manual specifies it."""

import re
import warnings
from os import PathLike, fspath
from os.path import lexists
from pathlib import Path
from typing import NamedTuple

from ..tilings import Space, Tiling, get_tiling
from ..tilings.hyperbolic.symbol import Schlafli
from ..tilings.periodic.own import OwnTiling
from ..tilings.periodic.tiling import Point, Tile
from ..tilings.registry import ALIASES, is_known, space_names
from .errors import PatternFileError, PatternWarning, at_line, check_not_newer, in_file, quoted
from .unpacking.decoding import plain_text

VERSION = 1
SUFFIX = ".tiling"
_SIGNATURE = "#Tessellife tiling"
_MOST_BYTES = 2**20
LONGEST_TITLE = 80
_NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")


class TypedTiling(NamedTuple):
    """What a `.tiling` file says, with its errors. The polygons may not tile the plane."""

    title: str
    vectors: list[Point]
    tiles: list[Tile]
    labels: list[str]
    """What messages call the tiles."""
    errors: list[PatternFileError]
    """An error for each line that is unreadable or missing."""
    data: bytes = b""
    """The bytes of its file, if it has one to itself."""

    def checked(self) -> OwnTiling:
        """The tiling that it describes. Raises at its first error, or if the tiles do not fit."""
        if self.errors:
            raise self.errors[0]
        return OwnTiling(self.title, self.vectors, self.tiles, self.labels)


def load_tiling(path: str | PathLike[str]) -> Tiling:
    """Read a periodic tiling from a file of two vectors and some polygons, and check it.

    It warns if a smaller repeat unit would do.
    """
    with in_file(path):
        tiling = load_unchecked(path).checked()
    if tiling.caution:
        warnings.warn(f"{fspath(path)}: {tiling.caution}", PatternWarning, stacklevel=2)
    return tiling


def load_unchecked(path: str | PathLike[str]) -> TypedTiling:
    """Read a `.tiling` file as far as it can be read, without checking that its tiles fit."""
    with in_file(path):
        with Path(path).open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
        if len(data) > _MOST_BYTES:
            raise PatternFileError(f"a tiling's file has at most {_MOST_BYTES:,} bytes")
        typed = _read_lines(plain_text(data).decode(), 1, Path(path).stem)
        return typed._replace(data=data)


def find_tiling(name_or_path: str) -> Space:
    """The known tiling of that name, or else the tiling in that file, as for `--tiling`."""
    is_built_in = name_or_path in (*space_names(), *ALIASES) or Schlafli.named(name_or_path)
    if not is_built_in and (lexists(name_or_path) or re.search(r"[./\\]", name_or_path)):
        return load_tiling(name_or_path)
    return get_tiling(name_or_path)


def spell_tiling(tiling: Space) -> str:
    """How other files hold a tiling: a built-in one's name, or all the lines of a user's own."""
    if isinstance(tiling, OwnTiling):
        lines = [f"{_SIGNATURE} {VERSION}", f"name: {tiling.title}"]
        lines += [f"vector: {_spell_point(vector)}" for vector in tiling.typed_vectors]
        for kind, corners in tiling.typed_tiles:
            lines.append(f"tile: {kind} {', '.join(map(_spell_point, corners))}")
        return "\n".join(lines)
    if not is_known(tiling):
        raise PatternFileError(
            f"a file holds only the built-in tilings and those from load_tiling, and "
            f"{tiling.name!r} is neither"
        )
    return tiling.name


def read_tiling(text: str, first_line: int = 1) -> Space:
    """The tiling that `spell_tiling` spelled: by name, or from its lines. It opens no file."""
    return _read_lines(text, first_line, "").checked() if text.startswith("#") else get_tiling(text)


def _spell_point(point: Point) -> str:
    return " ".join(repr(each).removesuffix(".0") for each in point)


def _read_lines(text: str, first_line: int, title: str) -> TypedTiling:
    """Parse the text of a tiling, gathering its errors. `title` serves if it has no name."""
    numbered = enumerate(map(str.strip, text.split("\n")), first_line)
    (number, signature), *lines = [each for each in numbered if each[1]] or [(first_line, "")]
    with at_line(number):
        _check_signature(signature)
    vectors, tiles, labels, errors = [], [], [], []
    for number, line in lines:
        field, _, value = (part.strip() for part in line.partition(":"))
        try:
            if field == "name":
                title = value
            elif field == "vector":
                vectors.append(_read_point(value.partition("#")[0]))
            elif field == "tile":
                tiles.append(_read_tile(value.partition("#")[0]))
                labels.append(f"the tile on line {number}")
            elif not line.startswith("#"):
                raise PatternFileError(f"expected name:, vector: or tile:, not {quoted(line)}")
        except PatternFileError as error:
            errors.append(PatternFileError(error.cause, number))
    if len(vectors) != 2:
        errors.append(
            PatternFileError(f"a tiling needs two 'vector:' lines, and has {len(vectors)}")
        )
    return TypedTiling(clean_title(title), vectors, tiles, labels, errors)


def clean_title(title: str) -> str:
    """A tiling's title as a file keeps it: short, printable and never empty."""
    printable = "".join(each if each.isprintable() else " " for each in title[:LONGEST_TITLE])
    return printable.strip() or "Untitled"


def _check_signature(line: str) -> None:
    """Raise unless this is the first line of a tiling file of a version that can be read."""
    match = re.fullmatch(f"{_SIGNATURE} +([1-9][0-9]{{0,8}})", line)
    if not match:
        raise PatternFileError(f"a tiling begins with '{_SIGNATURE} {VERSION}'")
    check_not_newer("tiling", int(match[1]), VERSION)


def _read_tile(text: str) -> Tile:
    """Parse a kind and its corners, as in `wedge 0 0, 1 0, 0 1`."""
    words = text.split(maxsplit=1)
    if len(words) < 2 or _NUMBER.fullmatch(words[0]):
        raise PatternFileError(
            "a tile is a kind and its corners, as in 'tile: wedge 0 0, 1 0, 0 1'"
        )
    return Tile(words[0], [_read_point(corner) for corner in words[1].split(",")])


def _read_point(text: str) -> Point:
    words = text.split()
    if len(words) != 2 or not all(map(_NUMBER.fullmatch, words)):
        raise PatternFileError(f"a point is two numbers, as in '0.5 1', not {quoted(text.strip())}")
    x, y = map(float, words)
    if not all(each == 0 or 1e-30 < abs(each) < 1e30 for each in (x, y)):
        raise PatternFileError(f"a number in {quoted(text.strip())} is too large or too small")
    return x, y
