"""The text of Dmitry Shintyakov's simulator of the hyperbolic plane, such as `7$3$|1(a2(B|1))`.

After p and q come nested moves, from the root and its edge 0. `a` turns to the next edge, and `b`
crosses the edge before and faces back. Capitals undo these, and digits repeat them. `|n` sets the
cell's state, and `)` returns to where its `(` was.
"""

import re
from array import array
from collections.abc import Iterator
from urllib.parse import unquote_to_bytes

import numpy as np

from ...core import Pattern, Rule
from ...core.presets import default_rule
from ...core.progress import Progress
from ...core.rules.families.generations import MOST_STATES
from ...core.stores.packed import PackedCells
from ...tilings.hyperbolic.names import ROOT
from ...tilings.hyperbolic.space import Hyperbolic, hyperbolic
from ...tilings.hyperbolic.symbol import Schlafli
from .. import limits
from ..errors import PatternFileError, at_line, quoted
from ..unpacking.decoding import line_at
from . import left_out
from .format import Contents, Format, lines_that_start
from .text.generation import read_generation
from .text.notes import NOTE_LINE

_PAIR = rb"([0-9]{1,9})\s*+\$\s*+([0-9]{1,9})\s*+\$"
_START = re.compile(rb"(?<![0-9a-z$])%s(?=\s*+(?:\||\(\s*+[abAB]))" % _PAIR)
_START_LINE = re.compile(rb"(?m)^(?![ \t]*+[#!]).*?%s" % _START.pattern)
_EMPTY = re.compile(rb"(?:\A\s*+|\bcells=)%s(?=\s*+\Z|&)" % _PAIR)
_BODY = re.compile(rb"[-0-9abAB|()\s]*\)|\s*+\|\s*+[0-9]++|")
_MORE_BODY = re.compile(rb"\A\s*+[(|]|\|\s*+[0-9]")
_TOKEN = re.compile(rb"\(([abAB])(-?[0-9]{1,18})?|\|([0-9]{1,18})|(\))|.")
_RLE_HEADER = re.compile(rb"^[ \t]*+x *+=", re.MULTILINE)
_RULE = re.compile(
    rb"(?im)(?:\brule\b[ \t:=]*+|^[ \t]*+)(B[0-9 _+]{0,500}+/?S[0-9 _+]{0,500}+)(?=[&\r\n]|\Z)"
)
_GENERATION = re.compile(rb"[?&]generation=([0-9]++)")
_HEAD_BYTES = 4096


def _bare(text: bytes) -> bytes:
    """The text without its notes, and without the escapes of a link."""
    bare = NOTE_LINE.sub(b"", text)
    return unquote_to_bytes(bare) if b"cells=" in text[:_HEAD_BYTES] else bare


def _recognises(text: bytes) -> bool:
    """Whether a text has p, q and a first move near its top, or no moves, and is not RLE."""
    start = _START.search(head := _bare(text[:_HEAD_BYTES]))
    if start is None and len(text) <= _HEAD_BYTES:
        start = _EMPTY.search(head)
    return start is not None and not _RLE_HEADER.search(head, 0, start.start())


def _read(whole: bytes, progress: Progress) -> Contents:
    """Read the first pattern in a text, under any rule that stands beside it."""
    if len(whole) > limits.MOST_MOVES_BYTES:
        raise PatternFileError(f"the text is over the limit of {limits.MOST_MOVES_BYTES:,} bytes")
    text = _bare(whole)
    start = _START.search(text) or _EMPTY.search(text)
    assert start
    another = _START.search(text, start.end())
    text = text[: another.start()] if another else text
    with at_line(line_at(text, start.start(1))):
        space = hyperbolic(Schlafli(int(start[1]), int(start[2])))
    stop = _BODY.match(text, start.end()).end()  # type: ignore[union-attr]
    if _MORE_BODY.search(text[stop:]):
        raise _damaged(text, stop, 0)
    store = _cells(space, text, start.end(), stop, progress)
    around = text[: start.start()] + b"\n" + text[stop:]
    generation = _GENERATION.search(around)
    rule, cautions = _rule(space, around, max(store.used_states(), default=1))
    pattern = Pattern(
        space, rule, store, None, read_generation(generation[1].decode()) if generation else 0
    )
    lost = (left_out.TEXT,) if around.strip() or NOTE_LINE.search(whole) else ()
    return Contents(pattern, lost + (left_out.FURTHER_PATTERNS,) * bool(another), None, cautions)


def _rule(space: Hyperbolic, around: bytes, last_state: int) -> tuple[Rule, tuple[str, ...]]:
    """The rule that the text around a pattern gives, or the tiling's default, with any caution."""
    given = _RULE.search(around)
    spelling = re.sub("[_+]", " ", given[1].decode()) if given else default_rule(space)
    rule = Rule.parse(spelling, space)
    if last_state < rule.states:
        return rule, ()
    fading = Rule.parse(f"{rule}/{last_state + 1}", space)
    return fading, (
        f"it has {fading.states} states but no rule for them, so it runs under {fading}",
    )


def _cells(
    space: Hyperbolic, text: bytes, start: int, stop: int, progress: Progress
) -> PackedCells:
    """Make the moves in a part of a text, and return the cells that are given states."""
    p, q = space.symbol.p, space.symbol.q
    most = limits.MOST_MOVES_NEIGHBOURS // space.symbol.touching
    moves = b"".join(text[start:stop].split())
    # A place is a step of a walk, and an edge counted from the one by which that step came in.
    walk, ends, states = array("i", [0] * 4), array("i"), array("B")
    step, edge, stack = 0, 0, list[tuple[int, int]]()
    for count, token in enumerate(_TOKEN.finditer(moves)):
        letter, digits, state, close = token.groups()
        if letter:
            stack.append((step, edge))
            power = int(digits or 1) * (1 if letter.islower() else -1)
            if letter in b"aA":
                edge = (edge + power) % p
                continue
            is_back = 2 * (power % q) > q  # the shorter way round the corner
            for _ in range(-power % q if is_back else power % q):
                walk.extend((0, step, edge - (not is_back), 0))
                step, edge = len(walk) // 4 - 1, int(is_back)
            if step > most:
                cause = f"the moves cross more than the limit of {most:,} edges on {space.symbol}"
                raise PatternFileError(cause)
        elif state and int(state) < MOST_STATES:
            ends.append(step)
            states.append(int(state))
        elif close and stack:
            step, edge = stack.pop()
        else:
            raise _damaged(text, start, token.start())
        if not count % 4096:
            progress(token.start() / len(moves))
    if stack:
        raise PatternFileError("the text is cut off: a '(' has no ')'", line_at(text, stop))
    from ...tilings.hyperbolic.atlas import Ways  # late, since numba takes a while to load

    ways = Ways(np.array(walk, np.int32).reshape(-1, 4), np.array(ends, np.int32))
    return PackedCells.of(space.atlas.follow(ways, ROOT)[0], np.array(states))


def _damaged(text: bytes, start: int, passed: int) -> PatternFileError:
    """The error for what follows so many characters after `start`, not counting spaces."""
    offset = start + int(np.flatnonzero(np.frombuffer(text[start:], np.uint8) > ord(" "))[passed])
    wanted = f"moves such as '(a2(B|1))', with states below {MOST_STATES}"
    found = quoted(text[offset : offset + 200].partition(b"\n")[0])
    return PatternFileError(f"expected {wanted}, not {found}", line_at(text, offset))


def _later_starts(text: bytes) -> Iterator[int]:
    return lines_that_start(_START_LINE, text)


SHINTYAKOV = Format(
    "Shintyakov's text",
    (),
    _recognises,
    _read,
    later_starts=_later_starts,
    is_for_lifeviewer=False,
    typed=re.compile(rb"(?s)(?:\S*cells=)?\s*+[0-9]++(?:\$|%24)[0-9]++(?:\$|%24)(?:[\s|(%&].*)?"),
)
