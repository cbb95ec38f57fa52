"""RLE3, the format of Golly's script for Life in three dimensions. The manual specifies it."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain

import numpy as np

from ...core import Pattern, Rule, Torus
from ...core.bounds import Bounds
from ...core.progress import Progress, part_of
from ...core.stores.packed import PackedCells
from ...tilings.needs import solid_of
from ..errors import PatternFileError, at_line, quoted
from ..unpacking.decoding import line_at
from ..unpacking.wrappers import after_prose, before_prose
from . import left_out
from .format import Contents, Format, lines_that_start
from .placement import as_rows, check_cells, check_corner
from .rle.file import names_its_tiling
from .text.generation import read_generation, spell_generation
from .text.notes import CONTINUATION, after_notes, joined_lines, note_lines, numbered, read_notes
from .text.run_text import RunReader, spell_runs
from .text.runs import Packer, layers_of, runs_of
from .tlife.bounds import read_bounds, spell_bounds

_GOLLYS_SIDES = range(3, 101)
"""The sides that Golly's torus can have. The last is meant if a file gives none."""
_DEFAULT_RULE = "3D5..7/6"
_LINE_LENGTH = 70

_SIGNATURE = re.compile(rb"^[ \t]*+3D(?P<keys>[ \t]++\w++=.*+|[ \t]*+)$", re.MULTILINE)
_WITH_KEYS = re.compile(rb"^[ \t]*+3D[ \t]++\w++=", re.MULTILINE)
_NOTE = re.compile(rb"^[ \t]*+#(.*+)", re.MULTILINE)
_HEADER = re.compile(rb"\s*+(x *+=.*+)")
_SIZES = re.compile(
    r"x *= *[0-9]+[ ,]+y *= *[0-9]+[ ,]+z *= *(?P<depth>[0-9]{1,19})(?:[ ,]+rule *=(?P<rule>.+))?"
)
_FLAT_HEADER = re.compile(rb"x *+= *+[0-9]++[ ,]++y *+= *+[0-9]++(?![ ,]++z)")
_OWN_HEADER = re.compile(rb"x *+= *+[0-9]++ ++y *+= *+[0-9]++ ++z *+=")
_COUNT_BYTES = b"0123456789 \t\n"


def _recognises(text: bytes) -> bool:
    """Whether the first line that is not a sentence, or one before it, begins with `3D`.

    A bare `3D` over a flat RLE is only its title. A header with a depth counts even without `3D`.
    """
    signature, start = _SIGNATURE.search(text), after_prose(text)
    if signature is None or signature.start() > start:
        return bool(_OWN_HEADER.match(text, after_notes(text, start)))
    is_flat = _FLAT_HEADER.match(text, after_notes(text, signature.end()))
    return bool(signature["keys"].strip()) or not is_flat


def _read(text: bytes, progress: Progress) -> Contents:
    """Read the first pattern of an RLE3 text."""
    signature = _SIGNATURE.search(text)
    if signature is None or signature.start() > after_prose(text):
        raise PatternFileError("this RLE3 lacks its first line, such as '3D version=1 size=40'")
    later = _WITH_KEYS.search(text, signature.end())
    first_line, text = line_at(text, signature.start()), text[: later.start() if later else None]
    body = _NOTE.sub(b"", text[signature.end() :])
    lines = numbered(_NOTE, text[signature.end() :], first_line)
    notes = read_notes(joined_lines(lines, CONTINUATION))
    with at_line(first_line):
        bounds, corner, generation = _read_keys(signature["keys"].decode())

    rule_text, depth, line = _DEFAULT_RULE, 0, first_line
    if header := _HEADER.match(body):
        line += body.count(b"\n", 0, header.end())
        if not (sizes := _SIZES.fullmatch(header[1].decode().strip())):
            cause = f"expected a line such as 'x=2 y=2 z=2 rule=3D5..7/6', not {quoted(header[1])}"
            raise PatternFileError(cause, line)
        rule_text, depth, body = (
            sizes["rule"] or rule_text,
            int(sizes["depth"]),
            body[header.end() :],
        )
    with at_line(line):
        rule = Rule.parse(rule_text)
        solid_of(rule.tiling, "the rule of an RLE3 file")
        rule.check(rule.tiling, bounds)

    is_closed = b"!" in body
    stop = body.index(b"!") if is_closed else before_prose(body)
    store, layers = _read_layers(body[:stop], line, rule.states, corner, progress)
    if not is_closed and layers < depth:
        cause = f"the text is cut off: it has no closing '!', and fewer than {depth} layers"
        raise PatternFileError(cause, line + body.rstrip().count(b"\n"))
    name, *other_names = notes.names or [""]
    description = name, ", ".join(notes.authors), "\n".join(other_names + notes.comments)
    pattern = Pattern(rule.tiling, rule, store, bounds, generation, *description)
    with at_line(line):
        check_cells(pattern)
    has_text = text[: signature.start()].strip() or body[stop + is_closed :].strip()
    lost = [left_out.TEXT] * bool(has_text) + [left_out.FURTHER_PATTERNS] * bool(later)
    return Contents(pattern, (*lost, *notes.left_out))


def _read_keys(text: str) -> tuple[Bounds | None, list[int], int]:
    """The bounds, the corner of the cells and the generation that the first line gives."""
    keys = dict(re.findall(r"(\w+)=(\S*)", text))
    if keys.get("version", "1") != "1":
        raise PatternFileError(f"only version 1 of RLE3 is known, not {quoted(keys['version'])}")

    def numbers(key: str, default: str) -> list[int]:
        value, count = keys.get(key, default), 1 + default.count(",")
        if not re.fullmatch(",".join(["-?[0-9]{1,19}"] * count), value):
            raise PatternFileError(f"expected something like {key}={default}, not {quoted(value)}")
        return [int(each) for each in value.split(",")]

    (side,) = numbers("size", str(_GOLLYS_SIDES[-1]))
    own = keys.get("bounds", f"torus,{side},{side},depth,{side}")
    bounds = None if own == "none" else read_bounds(own.replace(",", " "))
    corner = numbers("at" if "at" in keys else "pos", "0,0,0")
    check_corner(*corner)
    return bounds, corner, read_generation(keys.get("gen", "0"))


def _read_layers(
    text: bytes, line: int, states: int, corner: list[int], progress: Progress
) -> tuple[PackedCells, int]:
    """Read run-length text in which `/` starts the next layer, and count the layers."""
    packer, (x, y, z) = Packer(), corner
    for layer in re.finditer(rb"(?=.)([^/]*+)(/?)", text, re.DOTALL):
        cells = layer[1].rstrip(_COUNT_BYTES) if layer[2] else layer[1]
        count = b"".join(layer[1][len(cells) :].split())
        share = part_of(progress, layer.start() / len(text), layer.end() / len(text))
        with at_line(line):
            check_corner(z)
            for runs in RunReader(cells, line, states).batches(share):
                packer.add(runs.moved(x, y), z)
        line += layer[1].count(b"\n")
        z += max(1, int(count[:30] or 0)) if layer[2] else bool(cells.strip())
    return packer.packed(), z - corner[2]


def _write(pattern: Pattern) -> Iterator[bytes]:
    """The blocks of a pattern's RLE3 file. Raises at once if that cannot hold it."""
    if not names_its_tiling(pattern.rule):
        raise PatternFileError(f"RLE3 cannot hold the rule {pattern.rule}; save it as .tlife")
    pattern = as_rows(pattern.changed(marks=None))
    corner, sides = _box_of(pattern)
    # Golly passes over keys that it does not know, and puts the cells in its torus.
    size = max(
        *(getattr(pattern.bounds, "sides", None) or (*sides, _GOLLYS_SIDES[-1])), _GOLLYS_SIDES[0]
    )
    position = corner if pattern.bounds else [(size - side) // 2 for side in sides]
    keys = ["3D version=1", f"size={size}", "pos={},{},{}".format(*position)]
    if pattern.generation:
        keys.append(f"gen={spell_generation(pattern.generation)}")
    if pattern.bounds is None:
        keys.append("bounds=none at={},{},{}".format(*corner))
    elif pattern.bounds != Torus(size, size, depth=size):
        keys.append("bounds=" + spell_bounds(pattern.bounds).replace(" ", ","))
    header = "x={} y={} z={}".format(*sides) + f" rule={pattern.rule}"
    lines = "".join(f"{line}\n" for line in (" ".join(keys), *note_lines(pattern), header))
    return chain([lines.encode(errors="replace")], _spell_layers(pattern, corner), [b"!\n"])


def _box_of(pattern: Pattern) -> tuple[list[int], list[int]]:
    """The least corner and the sides of the box around a pattern's live cells."""
    ends = pattern.packed.outermost_cells()
    if not len(ends):
        return [0, 0, 0], [0, 0, 0]
    return ends.min(axis=0).tolist(), (np.ptp(ends, axis=0) + 1).tolist()


def _spell_layers(pattern: Pattern, corner: list[int]) -> Iterator[bytes]:
    """The run-length text of each layer. Small layers share a line."""
    (left, top, last), column = corner, 0
    for z, layer in layers_of(pattern.packed):
        step = {0: b"", 1: b"/"}.get(z - last, b"%d/" % (z - last))
        text = b"".join(spell_runs(runs_of(layer), left, top, pattern.rule.states))[:-2]
        fits = not column or column + len(step + text) < _LINE_LENGTH
        text = step + (text if fits else b"\n" + text)
        column, last = column * fits + len(text.rpartition(b"\n")[2]), z
        yield text


def in_golly(pattern: Pattern) -> str:
    """A clause on how Golly would run a pattern's RLE3 file differently, or "" if it would not."""
    bounds, counts = pattern.bounds, pattern.rule.definition.plain_counts
    if pattern.rule.states > 2 or not counts or 0 in counts[0]:
        return "Golly runs no rule in three dimensions with fading states or with birth on 0"
    if any(bounds == Torus(side, side, depth=side) for side in _GOLLYS_SIDES):
        return ""
    return f"Golly runs this only in a torus with three equal sides of up to {_GOLLYS_SIDES[-1]}"


RLE3 = Format(
    "RLE3",
    (".rle3",),
    _recognises,
    _read,
    _write,
    later_starts=partial(lines_that_start, _WITH_KEYS),
    is_for_lifeviewer=False,
    needs=solid_of,
)
