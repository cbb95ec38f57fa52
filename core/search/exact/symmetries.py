"""Which tiles a symmetry pairs up within a region."""

import numpy as np

from ....tilings.arrays import Cells, Points, find_rows
from ....tilings.geometry.congruence import images, nearest_cells
from ....tilings.symmetry import Motion, Symmetry
from ...errors import TessellifeError
from ...rules import Rule

_LEFT_RIGHT, _TOP_BOTTOM = Symmetry(0, True), Symmetry(180, True)
_TILES_TRIED = 200
"""So many tiles in a region's middle decide where its centre of symmetry lies."""


def generators(rule: Rule) -> dict[str, list[list[Symmetry]]]:
    """For each symmetry that the tiling and the rule have, the sets that could generate it."""
    own = rule.plane_symmetries
    slanted = [each for each in own if each.mirrored and each not in (_LEFT_RIGHT, _TOP_BOTTOM)]
    named = {
        "mirror": [[_LEFT_RIGHT]],
        "mirror-vertical": [[_TOP_BOTTOM]],
        "mirror-diagonal": [[each] for each in slanted],
        "mirrors": [[_LEFT_RIGHT, _TOP_BOTTOM]],
    } | {f"{order}-fold": [[Symmetry(360 / order)]] for order in (2, 3, 4, 5, 6, 8)}
    return {name: sets for name, sets in named.items() if sets and set(sets[0]) <= set(own)}


def check_symmetry(rule: Rule, name: str, after: int, period: int, shift: tuple[int, int]) -> None:
    """Raise unless the rule has this symmetry, and it fits the period and the shift."""
    if name not in generators(rule):
        names = ", ".join(generators(rule)) or "none"
        raise TessellifeError(
            f"{rule} on {rule.tiling.name} has no {name!r} symmetry; it has: {names}"
        )
    if not keeping_course(rule, name, shift):
        raise TessellifeError(f"{name} symmetry would change the direction of the shift {shift}")
    if after and name == "mirrors":
        raise TessellifeError("only one mirror or one turn can act after part of a period")
    if after >= period or after * order_of(name) % period or after % rule.transition.stride:
        raise TessellifeError(
            f"{name} symmetry after {after} generations does not give a period of {period}"
        )


def order_of(name: str) -> int:
    """How many cells a symmetry makes alike."""
    return int(name[0]) if name.endswith("-fold") else {"": 1, "mirrors": 4}.get(name, 2)


def travel_of(rule: Rule, shift: tuple[int, int]) -> Points:
    """A shift in repeat units as a vector in the plane, or zero on an aperiodic tiling."""
    lattice = rule.tiling.lattice
    return np.zeros(2) if lattice is None else np.array(shift) @ lattice.vectors


def keeping_course(rule: Rule, name: str, shift: tuple[int, int]) -> list[list[Symmetry]]:
    """The symmetry's sets of generators that leave the direction of the shift as it is."""
    travel = travel_of(rule, shift)
    return [
        group
        for group in generators(rule)[name]
        if all(np.allclose(travel @ each.matrix, travel, atol=1e-2) for each in group)
    ]


def best_motions(
    rule: Rule, name: str, cells: Cells, shift: tuple[int, int], share: float
) -> list[Motion]:
    """A named symmetry's motions, about the point at which they keep most cells among `cells`.

    A spaceship also moves by this share of its shift, which makes a reflection a glide.
    """
    tiling, glide = rule.plane, share * travel_of(rule, shift)
    middle = tiling.middle(cells)
    distances = np.linalg.norm(tiling.centres(cells) - middle, axis=1)
    tried = cells[np.argsort(distances, kind="stable")[:_TILES_TRIED]]
    near = nearest_cells(tiling, middle, 9 + (tiling.lattice.unit_size if tiling.lattice else 0))
    corners = tiling.corners(near)
    halfway = (corners + np.roll(corners, 1, axis=1)) / 2
    points = tiling.onto(np.vstack([tiling.centres(near), *corners, *halfway]))
    points = points[np.unique(points.round(3), axis=0, return_index=True)[1]]
    pivots, copies = (
        np.repeat(points, len(tried), axis=0)[:, None],
        np.tile(tried, (len(points), 1)),
    )
    options = []
    for group in keeping_course(rule, name, shift):
        kept = np.ones(len(copies), bool)
        for symmetry in group:
            targets, fits = images(tiling, copies, Motion(symmetry, pivots, pivots + glide))
            kept &= fits & (find_rows(cells, targets) >= 0)
        for point, count in zip(points, kept.reshape(len(points), -1).sum(axis=1), strict=True):
            rank = (count, -round(float(np.linalg.norm(point - middle)), 6))
            options.append((rank, [Motion(each, point, point + glide) for each in group]))
    return max(options, key=lambda option: option[0])[1]
