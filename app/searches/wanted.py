"""The object that a typed code or period asks for."""

import re
from typing import NamedTuple

from ...core import Rule
from ...core.presets import CONVENTIONS, conventions
from ...core.search.exact.question import LONGEST_PERIOD
from ...patterns.catalogue.entries import LibraryEntry

_CODE = re.compile(r"([a-z][a-z0-9.]*)-([pq])([0-9]{1,3})-([0-9]{1,3})(?:-([0-9]{1,3}))?")
_PERIOD = re.compile(r"(?:period[ -]?|p)([0-9]{1,3})")


class Wanted(NamedTuple):
    """An object that the user looked for in the library, and that an exact search could find."""

    title: str
    period: int
    tiling: str = ""
    """A built-in tiling's name, if the code is not of the open tiling."""
    code: str = ""
    cells: int = 0
    ever_alive: int = 0
    is_ship: bool = False

    def is_in(self, entries: list[LibraryEntry], rule: Rule) -> bool:
        """Whether the entries have such an object.

        A code counts under any rule that its tiling is listed with, a period under this one.
        """
        if self.code:
            return any(entry.code == self.code for entry in entries)
        here = rule.tiling.name, str(rule), self.period
        return any(
            (entry.tiling, entry.rule, entry.period) == here
            and entry.behaviour in ("oscillator", "still life")
            for entry in entries
        )


def wanted_by(text: str, rule: Rule) -> Wanted | None:
    """The object that a code such as `kd-p4-14-6` or a period such as `period 7` means, if any."""
    text, wanted = " ".join(text.lower().split()), None
    if match := _PERIOD.fullmatch(text):
        period = int(match[1])
        wanted = Wanted("a still life" if period == 1 else f"a period-{period} oscillator", period)
    elif match := _CODE.fullmatch(text):
        prefix, is_ship, period, first = match[1], match[2] == "q", int(match[3]), int(match[4])
        names = {each.prefix: name for name, each in CONVENTIONS.items()}
        names[conventions(rule.tiling).prefix] = ""
        has_both_counts = not is_ship and period > 1
        if prefix in names and bool(match[5]) == has_both_counts:
            cells, ever_alive = (int(match[5]), first) if has_both_counts else (first, 0)
            wanted = Wanted(text, period, names[prefix], text, cells, ever_alive, is_ship)
    return wanted if wanted and 1 <= wanted.period <= LONGEST_PERIOD else None
