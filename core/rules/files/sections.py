"""The sections of a rule file, and what their readers share."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ....tilings.adjacency import Neighbourhood
from ...errors import RuleError
from ..diagram import Diagram

_HEADING = re.compile(r"^[ \t]*+@([A-Z]++).*", re.MULTILINE)


class NumberedLine(NamedTuple):
    number: int
    text: str

    def fault(self, cause: str) -> RuleError:
        """An error that quotes this line, with its number and a cause."""
        shown = self.text if len(self.text) <= 60 else self.text[:60] + "…"
        return RuleError(f"line {self.number}, {shown!r}: {cause}")


class Section(NamedTuple):
    """One part of a rule file, from a heading such as @TABLE to the next."""

    heading: NumberedLine
    text: str

    def lines(self) -> Iterator[NumberedLine]:
        """Its numbered lines, without comments and blank lines."""
        for number, line in enumerate(self.text.split("\n"), self.heading.number):
            if text := line.partition("#")[0].strip():
                yield NumberedLine(number, text)


class Behaviour(NamedTuple):
    """What a table or a tree says."""

    tiling_name: str
    neighbourhood: Neighbourhood
    diagram: Diagram


def sections_of(text: str) -> dict[str, Section]:
    """A rule file's sections by name, in its order. Of two with one name, the first counts."""
    sections: dict[str, Section] = {}
    headings = list(_HEADING.finditer(text))
    number, counted = 1, 0
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        number += text.count("\n", counted, heading.start())
        counted = heading.start()
        body = text[heading.end() : following.start() if following else None]
        sections.setdefault(heading[1], Section(NumberedLine(number, heading[0].strip()), body))
    return sections


def whole_number(text: str, least: int, most: int, line: NumberedLine, what: str) -> int:
    """Parse a whole number within limits, or raise an error that names the line and `what`."""
    if not re.fullmatch("[0-9]{1,9}", text) or not least <= int(text) <= most:
        raise line.fault(f"{what} is from {least} to {most:,}, not {text[:20]!r}")
    return int(text)
