"""Generations: a cell that does not survive fades through further states, unseen by neighbours."""

import re

import numpy as np

from ...errors import RuleError
from ...stores.cell_store import States

MOST_STATES = 256
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        r"g(?P<states>[0-9]+)/?(?P<rest>b.*)",
        r"(?P<rest>.*/[^/+]*|b[^/]*s[^/]*)[/_][cg]?(?P<states>[0-9]+)",
    )
]


def split_states(text: str) -> tuple[str, int]:
    """Split a rule's text into the rest and its number of states, which is 2 if none is given."""
    for form in _FORMS:
        if match := form.fullmatch(text):
            return match["rest"], checked_states(match["states"])
    return text, 2


def checked_states(digits: str) -> int:
    """Parse a rule's number of states. Raises unless it is from 2 to 256."""
    if len(digits) > 9 or not 2 <= int(digits) <= MOST_STATES:
        raise RuleError(f"a rule has from 2 to {MOST_STATES} states, not {digits[:20]}")
    return int(digits)


def spell(birth: str, survival: str, states: int) -> str:
    """Spell a rule as Golly does: `B3/S23`, or `345/2/4` if it has more than two states."""
    return f"B{birth}/S{survival}" if states == 2 else f"{survival}/{birth}/{states}"


def fading_table(kinds: int, states: int, sums: int) -> States:
    """A table of next states in which cells only fade. Callers add births and survivals."""
    table = np.zeros((kinds, states, sums), np.uint8)
    table[:, 1:-1] = np.arange(2, states)[:, None]
    return table
