"""The ways in which a universe can have edges, and how those are joined."""

from typing import TypeAlias

import numpy as np

from ...tilings import Space
from ...tilings.arrays import Cells, Mask
from ..errors import BoundsError
from .patch import Patch
from .twisted import CrossSurface, KleinBottle, Sphere
from .units import Parallelogram, Strip, Torus, Tube

__all__ = [
    "Bounds",
    "CrossSurface",
    "KleinBottle",
    "Parallelogram",
    "Patch",
    "Sphere",
    "Strip",
    "Torus",
    "Tube",
    "held",
    "placed",
    "unwrapped",
    "wrapped",
]

Bounds: TypeAlias = (
    Torus | Parallelogram | Tube | Strip | KleinBottle | CrossSurface | Sphere | Patch
)


def held(bounds: Bounds | None, tiling: Space, cells: Cells) -> Mask:
    """Which cells exist in a universe with these bounds, without any wrapping."""
    return np.ones(len(cells), bool) if bounds is None else bounds.holds(tiling, cells)


def wrapped(bounds: Bounds | None, tiling: Space, cells: Cells) -> Cells:
    """Cells beyond a joined edge, brought back within it."""
    return cells if bounds is None else bounds.wrap(tiling, cells)


def unwrapped(bounds: Bounds | None, tiling: Space, cells: Cells) -> Cells:
    """The cells of one object, put side by side in the plane if they lie across a seam."""
    return cells if bounds is None or not len(cells) else bounds.unwrap(tiling, cells)


def placed(bounds: Bounds | None, tiling: Space, cells: Cells) -> Cells:
    """Cells wrapped into the bounds. Raises if one has no place there."""
    cells = wrapped(bounds, tiling, cells)
    inside = held(bounds, tiling, cells)
    if not inside.all():
        raise BoundsError(f"the cell {cells[~inside][0].tolist()} lies outside the {bounds}")
    return cells
