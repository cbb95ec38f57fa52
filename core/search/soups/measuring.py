"""Counting the objects of settled soups and measuring their ash, whichever stage ran them."""

from functools import reduce

import numpy as np

from ....tilings.arrays import Int64s
from ....tilings.needs import rigid_of
from ...analysis.ash.pieces import Pieces
from .ashes import examples_of
from .recipe import Recipe
from .tally import Tally


def ash_periods(pieces: Pieces, count: int) -> Int64s:
    """The period of each of `count` ashes: the least common multiple of its objects' periods."""
    periods = np.ones(count, np.int64)
    changes = np.flatnonzero(pieces.periods > 1)
    np.lcm.at(periods, pieces.owners[changes], pieces.periods[changes])
    return periods


def tally_ashes(
    recipe: Recipe,
    tally: Tally,
    soups: Int64s,
    lifetimes: Int64s,
    pieces: Pieces,
    identifiers: dict[int, str],
) -> None:
    """Count and measure the soups whose lifetime is not negative. Ash n is that of `soups[n]`.

    The measures take in a whole period of the objects that stay, so no one phase decides them.
    """
    is_settled, tiling = lifetimes >= 0, rigid_of(recipe.rule.tiling)
    firsts, counts = pieces.distinct(is_settled[pieces.owners])
    keys, examples = pieces.keys[firsts].tolist(), examples_of(pieces, firsts)
    for key, count, example in zip(keys, counts.tolist(), examples, strict=True):
        tally.count(identifiers[key], count, example._replace(soup=int(soups[example.soup])))

    stays = ~pieces.moves
    # The rounding hides the order in which the fractions were added.
    populations = np.bincount(pieces.owners, pieces.populations * stays, len(soups)).round(6)
    spots = recipe.spots(recipe.site_of(int(soups[0])))
    middles = spots[0].centre
    if len(spots) > 1:  # then each cell has that of its own soup
        own = (soups % len(spots)).take(pieces.owners).repeat(pieces.sizes)
        middles = np.array([spot.centre for spot in spots]).take(own, axis=0)
    offsets = tiling.offsets(pieces.cells, middles).T
    reaches = np.sqrt(np.maximum.reduceat(reduce(np.add, map(np.square, offsets)), pieces.starts))
    radii = np.zeros(len(soups))
    np.maximum.at(radii, pieces.owners, reaches * stays)

    radius = tiling.radius_holding(recipe.size)
    growth = radii / radius
    density = populations / (recipe.size * tiling.swelling(radius, np.maximum(growth, 1)))
    for measure, values in {
        "lifetime": lifetimes,
        "ash density": density.round(3),
        "growth": np.rint(20 * growth) / 20,
        "period": ash_periods(pieces, len(soups)),
    }.items():
        met, counts = np.unique(values[is_settled], return_counts=True)
        tally.histograms[measure].update(dict(zip(met.tolist(), counts.tolist(), strict=True)))
