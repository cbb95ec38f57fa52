"""Which cells a wall acts on."""

import numpy as np

from ..tilings.arrays import Cells, Integers
from .bare_pattern import AnyPattern, BarePattern
from .bounds import wrapped
from .errors import TessellifeError
from .stores.cell_store import CellStore
from .stores.packed import PackedCells

_NEIGHBOURS_AT_ONCE = 200_000


def batch_size(setup: BarePattern) -> int:
    """How many cells have their neighbours listed at a time."""
    return 1 + _NEIGHBOURS_AT_ONCE // setup.tiling.most_neighbours(setup.rule.neighbourhood)


def neighbours_of(setup: BarePattern, cells: Cells) -> tuple[Cells, Integers]:
    """Some cells and their ring, and a table of neighbours, under a pattern's rule and bounds."""
    near, table = setup.tiling.surround(cells, setup.rule.neighbourhood)
    return wrapped(setup.bounds, setup.tiling, near), table


def beside(setup: BarePattern, walls: CellStore) -> CellStore:
    """The cells that have one of these walls as a neighbour."""
    parts = [walls.emptied()]
    for batch in walls.batches(batch_size(setup)):
        near, table = neighbours_of(setup, batch.cells())
        parts.append(PackedCells.of(near[np.unique(table[table >= 0])]))
    return CellStore.overlaid(parts)


def live_cells_only(pattern: AnyPattern) -> AnyPattern:
    """The pattern without its marks, for a search. Raises if that could change how it runs."""
    if pattern.marks and pattern.marks.walls.population:
        raise TessellifeError(
            "searches look at live cells only, and this pattern has walls, which kill their "
            "neighbours; clear them first"
        )
    return pattern.changed(marks=None)
