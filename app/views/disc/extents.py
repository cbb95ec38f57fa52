"""Where to stand to see some cells of the hyperbolic plane."""

from typing import NamedTuple

from ....core.stores.cell_store import CellStore
from ....core.stores.packed import PackedCells
from ....tilings.arrays import Cells
from ....tilings.hyperbolic.motion import Pose
from ....tilings.hyperbolic.space import Hyperbolic

FEW_CELLS = 2000
"""So many are measured for a picture. More are known by a sample of about so many."""
OBJECT_REACH = 3.5
"""Cells within so much of one, beyond those that touch it, are looked at together with it."""


class DiscExtent(NamedTuple):
    """Where some cells lie: a place to see them from, and how far from there they reach."""

    pose: Pose
    radius: float = 0


def extent_of(space: Hyperbolic, cells: Cells) -> DiscExtent:
    """The extent of some cells: about their mean, or the nearest object if that shows far more.

    One cell that has flown off can pull the mean halfway to it, where there is nothing to see.
    """
    mean, reach = space.mean(cells), OBJECT_REACH + space.tile_radius
    distances = space.sight(cells, mean).distances
    if distances.max() > reach:
        near = middle_near(space, cells, mean)
        from_near = space.sight(cells, near).distances
        seen, seen_from_near = (distances <= reach).sum(), (from_near <= reach).sum()
        if not seen or seen_from_near > max(1.25 * seen, len(cells) / 4):
            mean, distances = near, from_near
    return DiscExtent(mean, float(distances.max()))


def middle_near(space: Hyperbolic, cells: Cells, pose: Pose) -> Pose:
    """The mean of the cell that is nearest a pose, and of those about that one."""
    nearest = Pose.of(cells[space.sight(cells, pose).distances.argmin()])
    distances = space.sight(cells, nearest).distances
    return space.mean(cells[distances <= OBJECT_REACH + 2 * space.tile_radius])


def some_of(store: CellStore) -> Cells:
    """A store's cells, or an even sample if they are many."""
    keys, words = store.bit_rows()
    every = 1 + len(keys) // (2 * FEW_CELLS)
    cells = PackedCells(keys[::every], words[::every]).cells()
    return cells[:: 1 + len(cells) // (2 * FEW_CELLS)]
