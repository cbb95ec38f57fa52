"""Catagolue's census of 16×16 half-full Life soups."""

import math
from functools import partial

from ...core import Rule
from ...core.search.soups.recipe import Recipe
from .claim import Claim, Finding, exists, holds
from .context import ClaimContext

SHARES = {
    "xs4_33": ("block", 30.89),
    "xp2_7": ("blinker", 28.69),
    "xs6_696": ("beehive", 16.37),
    "xq4_153": ("glider", 8.79),
    "xs7_2596": ("loaf", 4.83),
    "xs5_253": ("boat", 4.46),
    "xs6_356": ("ship", 3.08),
}
"""Percentages of all objects, taken second-hand in November 2026."""
_STANDARD_ERRORS = 3
_CLUSTER = 4
"""Blinkers and beehives often come in fours, so errors assume a quarter as many objects."""


def share_matches(rule: Rule, apgcode: str, context: ClaimContext) -> Finding:
    """Check that an object's share of our soups' ash is Catagolue's, within sampling error."""
    census = context.census(Recipe(rule, size=256, density=0.5), context.amount(2000, 20_000))
    total, published = census.counts.total(), SHARES[apgcode][1]
    if not total:
        return exists(False, f"no objects from {census.soups:,} soups")
    share = 100 * census.counts[apgcode] / total
    allowed = _STANDARD_ERRORS * math.sqrt(published * (100 - published) * _CLUSTER / total)
    return holds(
        abs(share - published) <= allowed,
        f"{share:.2f}% of {total:,} objects from {census.soups:,} soups (±{allowed:.2f} allowed)",
    )


CLAIMS = [
    Claim(
        f"Share of the {name}, {apgcode}, in Life's ash",
        f"{share}%",
        partial(share_matches, Rule.parse("B3/S23"), apgcode),
        cost=1 if rank else 20,
    )
    for rank, (apgcode, (name, share)) in enumerate(SHARES.items())
]
