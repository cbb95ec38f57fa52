"""Every mirror, or every centre of a turn, that pairs up some cells of a region.

A symmetry is fixed by the cell and the edge to which it takes one cell's edge 0. The trace of its
matrix tells its angle, and a mirror from a glide, so all the candidates are sifted at once.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..arrays import Cells, Mask, find_rows
from ..errors import TilingError
from ..rigid import Pairing
from ..symmetry import Motion, Symmetry
from .isometry import exact_turn, facing
from .motion import Flag, Pose

_WIDEST = 36
"""For cells farther apart than this, floats could not tell one angle from another."""
_ROUNDING = 1e-11


def pairings(space: Any, cells: Cells, symmetry: Symmetry) -> Iterator[Pairing]:
    """Each mirror of a `Hyperbolic` tiling, or each turn by one angle, that pairs some cells."""
    symbol, met = space.symbol, set[tuple[int, int, int]]()
    undoing = exact_turn(symbol, symmetry.degrees).inverse()
    for first, source in enumerate(space.centres(cells)):
        walk = space.atlas.walk(source.cell, cells)
        for other, edge in np.argwhere(_candidates(space, cells, source, symmetry)).tolist():
            if (first, other, edge) in met:
                continue
            target = Pose(Pose.of(cells[other]).cell, facing(symbol, edge) @ undoing)
            images, edges = space.atlas.follow(walk, *Flag(target.cell, edge, symmetry.mirrored))
            partners = find_rows(cells, images)
            paired = np.flatnonzero(partners >= 0)
            met.update(zip(paired, partners[paired], edges[paired], strict=True))
            motion: Any = symmetry, source, target, space
            yield Pairing(Motion(*motion), partners.astype(np.int16))


def _candidates(space: Any, cells: Cells, source: Pose, symmetry: Symmetry) -> Mask:
    """For each cell and edge, whether a symmetry of this sort takes the source's edge 0 there."""
    seen = space.sight(cells, source)
    if seen.distances.max() > _WIDEST:
        raise TilingError("the region is too wide to find every centre of symmetry in it")
    turns = np.array([facing(space.symbol, edge).a for edge in range(space.symbol.p)])
    a, b = seen.a[:, None] * turns, seen.b[:, None] * turns.conj()
    if symmetry.mirrored:  # a glide moves by an amount that this measures
        return np.asarray(abs(b.imag) < _ROUNDING)
    cosine = exact_turn(space.symbol, symmetry.degrees).a.real  # of half the angle
    wanted = cosine / np.cosh(seen.distances / 2)[:, None]
    return np.asarray((abs(a.real * np.sign(a.imag) - wanted) < _ROUNDING) & (abs(a.imag) > 0.1))
