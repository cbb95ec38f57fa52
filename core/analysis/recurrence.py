"""Whether a pattern has recurred, in place or moved. It loads no kernel, as figures use it."""

import numpy as np

from ..bounds import wrapped
from ..pattern import Pattern
from ..stores.cell_store import CellStore
from ..stores.packed import PackedCells

Shift = tuple[int, int]
STILL: Shift = (0, 0)


def shift_between(earlier: Pattern, later: Pattern) -> Shift | None:
    """The shift that makes one pattern into the other. Within bounds, only staying put counts."""
    if earlier.population != later.population or earlier.background != later.background:
        return None
    if earlier.live == later.live:
        return STILL
    if earlier.bounds is not None or earlier.tiling.lattice is None:
        return None
    i, j, _ = (later.cells.min(axis=0) - earlier.cells.min(axis=0)).tolist()
    return (i, j) if moved(earlier, (i, j)) == later.live else None


def moved(pattern: Pattern, shift: Shift) -> CellStore:
    cells = pattern.cells + np.array([*shift, 0])
    return PackedCells.of(wrapped(pattern.bounds, pattern.tiling, cells), pattern.states)
