"""The conventions of the hyperbolic tilings."""

from itertools import product

from ...tilings.hyperbolic.symbol import FEWEST, MOST, why_not_hyperbolic
from .values import Conventions, Preset


def _by_shintyakov(rule: str, description: str) -> Preset:
    return Preset("Shintyakov's rule", rule, f"{description} From Dmitry Shintyakov's simulator.")


_CHOSEN = {
    (7, 3): [
        _by_shintyakov("B2/S34", "Most soups settle, and often send out a glider of period 4."),
        Preset("Rare gliders", "B2/S3", "Soups settle, and can leave gliders of period 10 and 18."),
        Preset("Long soups", "B23/S4", "Small soups churn for a long time, and then oscillate."),
        Preset(
            "Many periods",
            "B345/S123",
            "Soups settle, and leave varied oscillators, one of them of period 72.",
        ),
    ],
    (5, 4): [
        Preset(
            "Long soups",
            "B34/S012",
            "Soups churn for a long time, and can leave oscillators of period 3, 14 and 32.",
        ),
        Preset("Sparks", "0/2/4", "Cells fade, and soups send out showers of ships of period 1."),
        _by_shintyakov("B2/S3", "Most soups explode, but tiny ones can make a glider of period 1."),
    ],
    (4, 5): [
        Preset(
            "Glider rule",
            "B346/S147",
            "Soups settle, and can leave a glider of period 3, and oscillators of period 14.",
        ),
        Preset(
            "Crowded cells",
            "B34/S4567",
            "Most small soups die. A few leave a glider of period 4, or oscillators of period 38.",
        ),
    ],
    (3, 7): [
        Preset(
            "Glider rule",
            "B4/S345",
            "Most soups settle, and can leave a glider of period 16, and oscillators of period 14.",
        ),
        Preset("Quick gliders", "B3/S47", "Most soups die. Some leave gliders of period 2 and 4."),
    ],
    (8, 3): [_by_shintyakov("B2/S345", "Soups settle, and can leave oscillators of period 24.")],
    (3, 8): [_by_shintyakov("B3/S26", "Most soups die. Some leave a ship of period 58.")],
    (3, 9): [_by_shintyakov("B3/S27", "Soups die, or send out gliders of period 10.")],
}


def _usual(p: int, q: int) -> Preset:
    """A rule under which small soups seldom explode, for a tiling that has had no survey.

    Where more than three tiles meet, birth on 2 explodes. Where many do, cells there smother each
    other, so lone ones must survive.
    """
    rule = "B2/S34" if q == 3 else "B45/S125" if p == 3 else "B34/S123" if q <= 6 else "B34/S012"
    return Preset("Quiet soups", rule, "Soups soon settle. A survey may find a livelier rule.")


HYPERBOLIC = {
    f"hyperbolic-{p}-{q}": Conventions(
        f"h{p}.{q}", tuple(_CHOSEN.get((p, q), [_usual(p, q)])), has_spaced_counts=True
    )
    for p, q in product(range(FEWEST, MOST + 1), repeat=2)
    if not why_not_hyperbolic(p, q)
}
