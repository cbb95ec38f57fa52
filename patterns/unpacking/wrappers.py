"""Taking off what forums, chat and mail put round a pattern, whatever its format."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

_NOTE = (
    rb"[ \t>]*+(?:#(?!Tessellife|Life|CXRLE|[PRrG]\b"
    rb"|(?:MCell|MCLife|GAME|(?i:rule)|GOLLY|BOARD|WRAP|DIV|L)\b"
    rb"|[#. \t\xc2\xa0]*+(?:(?:\[/\w++\]|</?\w++ ?/?>|`++) *+)?$)|!(?!Rule:|Position:)"
    rb"|(?:name|author|comment|label|source|tiling: name|rule file):)"
)
"""Begins a comment, in which nothing is markup. A line of cells or of settings is no comment."""
_MARKED_LINE = re.compile(rb"^(?!%s)[^\n&<\x80-\xff]*+[&<\x80-\xff].*" % _NOTE, re.MULTILINE)
_ENTITY = re.compile(r"&(?:[a-z]{2,8}|#[0-9]{1,6}|#x[0-9a-f]{1,5});", re.IGNORECASE)
_LINE_BREAK = re.compile(r"<br ?/?>(?!$)", re.IGNORECASE)
_LAST_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_COMMAND = re.compile(
    rb"^%s.*|(\[\[ [^\[\]\n]*+(?:\[[0-9]++\][^\[\]\n]*+)*\]\])" % _NOTE, re.MULTILINE
)
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
    | dict.fromkeys("\u2010\u2011\u2013\u2212", "-")
    | dict.fromkeys("\x85\u2028\u2029", "\n")
    | dict.fromkeys("“”", '"')
    | {"…": "..."}
)
_QUOTE_MARKS = re.compile(rb"^[ \t>]*> ?", re.MULTILINE)
_BACKTICKS = re.compile(rb"^``$|^[ \t]*+`(?!`)|(?<!`)`[ \t]*+$", re.MULTILINE)
_EDGE = re.compile(
    rb"^%s.*|(?P<fence>(?:`{3,}+|^~{3,}+)(?:(?![bo]++$)[a-z]++[ \t]*+$)?)"
    rb"|(?P<tag>\[/?(?:code|quote|pre)\b[^\]\n]{0,200}\]|</?(?:code|pre)\b[^>\n]{0,200}>)" % _NOTE,
    re.MULTILINE | re.IGNORECASE,
)
_ANY_EDGE = (b"```", b"~~~", b"[/", b"</", b"[c", b"[C", b"[q", b"[Q")

_PROSE = (
    rb"[ \t]*+(?![#!.*$]|[-+]?[0-9]++[ \t,]++[-+]?[0-9]|\[M2\]|(?i:x) *+="
    rb"|O[.*O]++(?!\S)|(?=\S*+ *+$)\S*[.*O]{2})"
    rb"(?=.*(?:[A-Za-z][ac-np-wyz]|[ac-np-wyz][a-z])).*+"
)
"""A line with a word in it, which does not begin as a line of any format does."""
_PROSE_LINE = re.compile(_PROSE)
_NUMBER_IN_PAIR = re.compile(rb"[-+]?[0-9]\S*+(?:\s++\S++)?|[^\s,;]++[\s,;]++[-+]?[0-9]++")
_NUMBER_FIRST = re.compile(rb"[-+]?[0-9]")
_AFTER_PROSE = re.compile(rb"^(?![ \t]*+\n|%s\n)" % _PROSE, re.MULTILINE)


class Passage(NamedTuple):
    """A code block of a message, or a stretch between such blocks, that may hold a pattern."""

    text: bytes
    lines_before: int
    is_code: bool
    commands: list[str]
    """LifeViewer's commands, such as `[[ ZOOM 4 ]]`, which have been taken out of the text."""


def passages(text: bytes) -> Iterator[Passage]:
    """Cut a text into code blocks and the stretches between, without quote marks or typography."""
    if not text.isascii() or any(mark in text for mark in (b"&", b"<")):
        text = _MARKED_LINE.sub(_as_typed, text)
    if b">" in text:
        text = _QUOTE_MARKS.sub(b"", text)
    start, lines, is_code = 0, 0, False
    for edge in _EDGE.finditer(text) if any(mark in text for mark in _ANY_EDGE) else ():
        if edge.lastgroup:
            yield _passage(text[start : edge.start()], lines, is_code)
            lines += text.count(b"\n", start, edge.end())
            start, is_code = edge.end(), not is_code if edge["fence"] else edge[0][1:2] != b"/"
    yield _passage(text[start:], lines, is_code)


def _passage(text: bytes, lines_before: int, is_code: bool) -> Passage:
    """Make a passage of some text, taking out its backticks and LifeViewer's commands."""
    commands = []
    if b"[[" in text:
        commands = [each.decode() for each in _COMMAND.findall(text) if each]
        text = _COMMAND.sub(lambda match: b"" if match[1] else match[0], text)
    return Passage(_without_backticks(text), lines_before, is_code, commands)


def _as_typed(match: re.Match[bytes]) -> bytes:
    """A matched line as it was typed, before HTML and typography changed it."""
    line = _ENTITY.sub(lambda entity: html.unescape(entity[0]), match[0].decode())
    return _LAST_BREAK.sub("", _LINE_BREAK.sub("\n", line)).translate(_TYPOGRAPHY).encode()


def _without_backticks(text: bytes) -> bytes:
    """The text without Markdown's marks for inline code, except in its notes."""
    if b"`" not in text:
        return text
    return re.sub(rb"(?m)^(?!%s).+" % _NOTE, lambda line: _BACKTICKS.sub(b"", line[0]), text)


def after_prose(text: bytes) -> int:
    """The offset of the first line that is neither blank nor a sentence."""
    line = _AFTER_PROSE.search(text)
    return line.start() if line else 0


def before_prose(text: bytes, start: int = 0) -> int:
    """Where the sentences that close a message begin, or else the end of the text.

    A single word, or a line that begins with a number, might be damaged cells, so it counts only
    after a blank line. A number and one word, such as `2 two`, never count.
    """
    stop = end = len(text)
    in_prose = False
    while end > start:
        begin = max(text.rfind(b"\n", start, end) + 1, start)
        line = text[begin:end].strip()
        if line and line != b"--" and not _PROSE_LINE.match(line):
            break
        above = text[max(text.rfind(b"\n", start, max(begin - 1, 0)), start) : begin]
        if _NUMBER_IN_PAIR.fullmatch(line) or (_NUMBER_FIRST.match(line) and above.strip()):
            break
        in_prose = in_prose or bool(line)
        if in_prose and (not line or b" " in line):
            stop = begin
        end = begin - 1
    return stop
