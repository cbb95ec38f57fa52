"""What the exact search adds on the Pythagorean tiling, where Annadurai has only c/2 and even
periods."""

from functools import partial

from ...core import Rule
from ...core.search.exact.search import search_exact
from ...tilings.translations import Shift
from .annadurai import INFERRED
from .claim import Agreement, Claim, Finding, exists, listed
from .context import ClaimContext

RULED_OUT = {
    (period, (i, j)): 12
    for period in range(1, 6)
    for i in range(1, period + 1)
    for j in range(min(i, period - i) + 1)
    if (2 * i, j) != (period, 0)
} | {(4, (1, 0)): 7, (4, (1, 1)): 10, (5, (1, 0)): 6, (5, (1, 1)): 6}
"""By period and shift, the side of a square box that holds no such spaceship.

Nothing moves further than i + j = period, and turns and mirror twins give the other headings.
"""
_QUICK_SIDE, _QUICK_PERIOD = 4, 4
_SECONDS = 3600


def _outcome(
    rule: Rule, period: int, shift: Shift, box: tuple[int, int], context: ClaimContext
) -> str:
    """Run an exact search for a spaceship in a box, and return "found", "none" or "undecided"."""
    return search_exact(
        rule,
        period,
        shift=shift,
        box=box,
        seconds=_SECONDS,
        workers=1,
        progress=lambda _: context.progress(0),
    ).outcome


def has_period_3(rule: Rule, context: ClaimContext) -> Finding:
    """Check that the library has an oscillator of period 3 under the rule."""
    found = [each for each in context.library_objects(rule) if each.period == 3]
    codes = [each.code for each in found if each.behaviour == "oscillator"]
    return exists(bool(codes), f"from the library, run afresh: {listed(codes)}")


def has_smallest_box(rule: Rule, side: int, context: ClaimContext) -> Finding:
    """Check that a c/2 ship of period 2 fits a square of this side, and no smaller one.

    Half of the square is room enough, and is searched sooner.
    """
    boxes = (side - 1, side - 1), (side // 2, side)
    outcomes = {box: _outcome(rule, 2, (1, 0), box, context) for box in boxes}
    measured = "; ".join(f"{w} × {h}: {outcome}" for (w, h), outcome in outcomes.items())
    return exists(list(outcomes.values()) == ["none", "found"], measured)


def speeds_are_ruled_out(rule: Rule, context: ClaimContext) -> Finding:
    """Check by exact search that no small spaceship has a period and shift of `RULED_OUT`."""
    sides = {
        (period, shift): context.amount(_QUICK_SIDE, side)
        for (period, shift), side in RULED_OUT.items()
        if context.full or period <= _QUICK_PERIOD
    }
    outcomes = [_outcome(rule, *speed, (side, side), context) for speed, side in sides.items()]
    least, most = min(sides.values()), max(sides.values())
    measured = (
        f"none for {outcomes.count('none')} of {len(outcomes)} periods and shifts, in square boxes "
        f"of side {least if least == most else f'{least} to {most}'}"
    )
    if "found" in outcomes:
        return Finding(measured, Agreement.DIFFERS)
    return exists("undecided" not in outcomes, measured)


CLAIMS = [
    Claim("A Pythagorean oscillator of period 3", "not reported", partial(has_period_3, INFERRED)),
    Claim(
        "The smallest square box with a c/2 ship of period 2",
        "not reported",
        partial(has_smallest_box, INFERRED, 8),
    ),
    Claim(
        "No small ship of period 5 or less has a speed but c/2 orthogonal",
        "only c/2 is reported",
        partial(speeds_are_ruled_out, INFERRED),
        cost=5,
    ),
]
