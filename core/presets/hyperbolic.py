"""The conventions of the hyperbolic tilings."""

from itertools import product

from ...tilings.hyperbolic.symbol import FEWEST, MOST, why_not_hyperbolic
from .values import Conventions, Preset


def _by_shintyakov(rule: str, description: str) -> Preset:
    return Preset("Shintyakov's rule", rule, f"{description} From Dmitry Shintyakov's simulator.")


_CHOSEN = {
    (7, 3): [_by_shintyakov("B2/S34", "Soups settle, and a glider of period 4 flies.")],
    (8, 3): [_by_shintyakov("B2/S345", "Soups settle.")],
    (5, 4): [
        Preset("Quiet soups", "B3/S12", "Soups soon settle."),
        _by_shintyakov("B2/S3", "Large soups explode."),
    ],
    (3, 7): [Preset("Quiet soups", "B4/S34", "Soups soon settle.")],
    (3, 8): [_by_shintyakov("B3/S26", "Most soups settle.")],
    (3, 9): [_by_shintyakov("B3/S27", "Most soups settle.")],
}


def _usual(p: int, q: int) -> Preset:
    """A rule under which soups seldom explode, for a tiling that has had no survey."""
    rule = "B2/S34" if q == 3 else "B3/S23" if p == 3 else "B3/S12"
    return Preset("Quiet soups", rule, "Soups soon settle. A survey may find a livelier rule.")


HYPERBOLIC = {
    f"hyperbolic-{p}-{q}": Conventions(
        f"h{p}.{q}", tuple(_CHOSEN.get((p, q), [_usual(p, q)])), has_spaced_counts=True
    )
    for p, q in product(range(FEWEST, MOST + 1), repeat=2)
    if not why_not_hyperbolic(p, q)
}
