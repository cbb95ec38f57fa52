"""Counting the objects of settled soups and measuring their ash, whichever stage ran them."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from ....tilings.arrays import Int64s, Mask
from ...analysis.ash.pieces import Pieces
from ...analysis.objects.specimen import Specimen
from ...rules import Rule
from .patch import specimen_of, specimens_of
from .recipe import Recipe
from .tally import Example, Tally


def identifiers_of(rule: Rule, pieces: Pieces, soups: Int64s) -> dict[int, str]:
    """The identifier of each key. It is empty if the thing does not recur when alone."""

    def first_with(key: int) -> Specimen:
        piece = int(np.argmax(pieces.keys == key))
        return specimen_of(rule, _example(pieces, piece, pieces.starts[piece], soups))

    known, identifiers = specimens_of(rule), {}
    for key in np.unique(pieces.keys).tolist():
        specimen = known.get(key, partial(first_with, key))
        identifiers[key] = specimen.identifier if specimen else ""
    return identifiers


def ash_periods(pieces: Pieces, count: int) -> Int64s:
    periods = np.ones(count, np.int64)
    np.lcm.at(periods, pieces.owners, pieces.periods)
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
    is_settled, tiling = lifetimes >= 0, recipe.rule.plane
    for key, count, example in _distinct(pieces, soups, is_settled):
        tally.count(identifiers[key], count, example)

    stays = ~pieces.shifts.any(axis=1)
    # The rounding hides the order in which the fractions were added.
    populations = np.bincount(pieces.owners, pieces.populations * stays, len(soups)).round(6)
    spots = recipe.spots(recipe.site_of(int(soups[0])))
    middles = np.array([spot.centre for spot in spots])[soups % len(spots)]
    x, y = (tiling.centres(pieces.cells) - middles[pieces.owners].repeat(pieces.sizes, axis=0)).T
    reaches = np.sqrt(np.maximum.reduceat(x * x + y * y, pieces.starts))
    radii = np.zeros(len(soups))
    np.maximum.at(radii, pieces.owners, reaches * stays)

    disc = math.sqrt(recipe.size * tiling.tile_area / math.pi)
    growth = radii / (disc if recipe.dimensions == 2 else recipe.size / 2)
    density = populations / (recipe.size * np.maximum(growth, 1) ** recipe.dimensions)
    for measure, values in {
        "lifetime": lifetimes,
        "ash density": density.round(3),
        "growth": np.rint(20 * growth) / 20,
        "period": ash_periods(pieces, len(soups)),
    }.items():
        tally.histograms[measure].update(values[is_settled].tolist())


def _distinct(pieces: Pieces, soups: Int64s, is_wanted: Mask) -> Iterator[tuple[int, int, Example]]:
    """Each key in the wanted ashes, with its count and its first occurrence, earliest first."""
    order = np.flatnonzero(is_wanted[pieces.owners])
    order, starts = order[np.argsort(pieces.owners[order], kind="stable")], pieces.starts
    _, firsts, counts = np.unique(pieces.keys[order], return_index=True, return_counts=True)
    for first, count in sorted(zip(firsts.tolist(), counts.tolist(), strict=True)):
        piece = order[first]
        yield int(pieces.keys[piece]), count, _example(pieces, piece, starts[piece], soups)


def _example(pieces: Pieces, piece: int, start: int, soups: Int64s) -> Example:
    """One object, whose cells begin in row `start`."""
    soup, (i, j) = int(soups[pieces.owners[piece]]), pieces.shifts[piece].tolist()
    phase = pieces.last_phase(slice(start, start + pieces.sizes[piece]))
    generation, period = int(pieces.generations[piece]), int(pieces.periods[piece])
    return Example(soup, generation, *phase, period, (i, j))
