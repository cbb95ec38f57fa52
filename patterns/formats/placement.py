"""Checking that the cells which a file lists exist, and that a file can list a pattern's."""

import numpy as np

from ...core import Pattern
from ...core.bounds import held
from ...core.stores.quadtree import Quadtree
from ...tilings import lattice_of
from ...tilings.space import ADDRESS_LIMIT
from .. import limits
from ..errors import PatternFileError
from .text.runs import check_size, check_spread, runs_of

_WORDS_AT_ONCE = 2**16


def check_corner(*numbers: int) -> None:
    """Raise if a place is so far out that adding runs to it could overflow."""
    if max(map(abs, numbers)) > limits.FARTHEST_ADDRESS:
        raise PatternFileError("a cell's address is over the limit of 1.5 × 2^60")


def as_rows(pattern: Pattern) -> Pattern:
    """A pattern with its cells in packed rows. Raises if a file of them could not be read back."""
    store = pattern.live
    rows = store.row_count
    try:
        check_size(pattern.population, rows)
        pattern = pattern.changed(store=pattern.packed)
        if rows > limits.MOST_SQUARES:
            check_spread(runs_of(pattern.packed))
    except PatternFileError as error:
        advice = "; save it as .tlife or .mc" if store.is_compressed else ""
        raise PatternFileError(error.cause + advice) from None
    check_readable(pattern)
    return pattern


def check_readable(pattern: Pattern) -> None:
    """Raise if a file of these cells could not be read back. Every writer calls it first."""
    check_cells(pattern)
    if any(abs(getattr(pattern.bounds, name, 0)) >= 10**19 for name in ("shift", "rise")):
        raise PatternFileError(f"the shift of the {pattern.bounds} is over the limit of 19 digits")


def check_cells(pattern: Pattern) -> None:
    """Raise if a cell is not one of the tiling's, or lies outside the bounds.

    Rows of addresses are straight and bounds are convex, so the ends of each word tell.
    """
    if isinstance(pattern.live, Quadtree) and pattern.bounds is None:
        _check_tree(pattern.live, pattern)
        return
    packed = pattern.packed
    for start in range(0, len(packed.keys), _WORDS_AT_ONCE):
        part = packed.rows(slice(start, start + _WORDS_AT_ONCE))
        cells = part.outermost_cells()
        check_corner(int(cells.min()), int(cells.max()))
        # A tiling refuses addresses past its own limit, so it is shown the nearest within it.
        nearest = np.clip(cells, 1 - ADDRESS_LIMIT, ADDRESS_LIMIT - 1)
        pattern.tiling.verified(nearest)
        outside = ~held(pattern.bounds, pattern.tiling, cells)
        if outside.any():
            cell = cells[outside][0].tolist()
            raise PatternFileError(f"the cell {cell} lies outside the {pattern.bounds}")


def _check_tree(tree: Quadtree, pattern: Pattern) -> None:
    """Raise if a quadtree's cells are not all the tiling's, or lie too far out."""
    tiling = pattern.tiling
    lattice_of(tiling, "a quadtree")
    if not tree.population:
        return
    corners = np.array(tree.address_range())
    check_corner(int(corners.min()), int(corners.max()))
    last_tile = np.flatnonzero(tree.nodes.leaves.any(axis=(0, 2, 3)))[-1]
    cells = np.column_stack([corners, [last_tile] * 2])
    tiling.checked(np.clip(cells, 1 - ADDRESS_LIMIT, ADDRESS_LIMIT - 1))
