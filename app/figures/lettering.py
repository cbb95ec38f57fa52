"""The words in a figure."""

import re
import textwrap
import unicodedata
from string import ascii_lowercase

FONT_FAMILIES = ("Helvetica", "Arial", "Liberation Sans", "DejaVu Sans")

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Text with each control character replaced by its symbol, such as ␛, since XML holds none."""

    def symbol(match: re.Match[str]) -> str:
        code = ord(match[0])
        return chr(0x2400 + code) if code < 0x20 else "\ufffd"

    return _UNPRINTABLE.sub(symbol, text.replace("\r\n", "\n"))


def panel_label(index: int) -> str:
    """The label of a panel: (a) to (z), then (aa), (ab) and so on."""
    letters, number = "", index + 1
    while number:
        number, place = divmod(number - 1, 26)
        letters = ascii_lowercase[place] + letters
    return f"({letters})"


def wrapped(text: str, ems: float) -> list[str]:
    """Text broken into lines of about this width, a guess, since an SVG's viewer picks the font."""
    lines = []
    for paragraph in printable(text).strip().splitlines():
        mean = ems_of(paragraph) / len(paragraph) if paragraph else 1
        lines += textwrap.wrap(paragraph, max(1, int(ems / mean))) or [""]
    return lines


def ems_of(text: str) -> float:
    """An estimate of a text's width, in multiples of the font's size."""
    return sum(map(_ems, text))


def _ems(character: str) -> float:
    """An estimate of a character's width, in multiples of the font's size."""
    if unicodedata.east_asian_width(character) in "WF" or character in "MW@":
        return 1.0
    return 0.75 if character.isupper() else 0.54
