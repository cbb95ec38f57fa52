"""A published claim, and what recomputing it gave."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import NamedTuple

from .context import ClaimContext


class Agreement(StrEnum):
    """How our measurement stands to a published claim."""

    AGREES = "agrees"
    DIFFERS = "differs"
    NOT_FOUND = "not found"
    """No example or effect turned up, which does not show that there is none."""


class Finding(NamedTuple):
    """What checking a claim measured, in words, and whether that agrees with it."""

    measured: str
    verdict: Agreement


class Claim(NamedTuple):
    """A published statement and value, with the function that checks them."""

    statement: str
    published: str
    check: Callable[[ClaimContext], Finding]
    cost: int = 1
    """Its share of the progress bar."""


def holds(is_true: bool, measured: str) -> Finding:
    """A finding that agrees or differs, for a claim that a measurement can refute."""
    return Finding(measured, Agreement.AGREES if is_true else Agreement.DIFFERS)


def exists(is_found: bool, measured: str) -> Finding:
    """A finding that agrees or is not found, for a claim that only an example can settle."""
    return Finding(measured, Agreement.AGREES if is_found else Agreement.NOT_FOUND)


def count_claim(statement: str, published: list[int], count: Callable[[], list[int]]) -> Claim:
    """A claim that some counts equal the published ones exactly."""

    def check(_: ClaimContext) -> Finding:
        counts = count()
        return holds(counts == published, _spell_counts(counts))

    return Claim(statement, _spell_counts(published), check)


def listed(items: Iterable[object]) -> str:
    """The items with commas between them, or "none"."""
    return ", ".join(map(str, items)) or "none"


def _spell_counts(counts: list[int]) -> str:
    return "; ".join(f"{count:,}" for count in counts)
