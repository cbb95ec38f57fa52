"""Whether a pattern has recurred, in place or moved.

The figures use this too, so it must not import numba.
"""

from ...tilings import Space
from ...tilings.arrays import Cells
from ...tilings.translations import Shift, ShipMove, Translation, shifted
from ..bounds import wrapped
from ..pattern import Pattern
from ..stores.cell_store import CellStore
from ..stores.packed import PackedCells

STILL: Shift = (0, 0)
"""The shift of what stays put, where nothing says how many numbers a shift has."""


def no_shift(space: Space) -> Shift:
    """The shift of what stays put, with as many numbers as the space's other shifts."""
    return (0,) * space.shift_size or STILL


def shift_between(earlier: Pattern, later: Pattern) -> Shift | None:
    """The shift of the `move_between` two patterns, if there is one."""
    move = move_between(earlier, later)
    return move.shift_in(earlier.rule.neighbourhood) if move else None


def move_between(earlier: Pattern, later: Pattern) -> ShipMove | None:
    """The move that makes one pattern into the other. Within bounds, only staying put counts."""
    if earlier.population != later.population or earlier.background != later.background:
        return None
    if earlier.live == later.live:
        return Translation(no_shift(earlier.tiling))
    if earlier.bounds is not None:
        return None
    move = earlier.tiling.move_between(
        *((one.live.cells(), one.states) for one in (earlier, later))
    )
    return move if move and carried(earlier, move) == later.live else None


def plain_move(space: Space, shift: Shift) -> ShipMove | None:
    """The move that a shift stands for, or None on a hyperbolic tiling, where it does not tell."""
    return Translation(shift) if space.translations or not any(shift) else None


def ship_move(ship: Pattern, period: int, shift: Shift) -> ShipMove | None:
    """The move that a ship makes in a period. The ship is run only if its shift does not tell.

    It may be None if the ship does not recur.
    """
    return plain_move(ship.tiling, shift) or move_between(ship, ship.after(period))


def near_origin(space: Space, cells: Cells, origin: Cells) -> Cells:
    """Cells as seen from `origin` if the space repeats, as far addresses do not fit in floats."""
    if translations := space.translations:
        return shifted(cells, translations.units_of(origin).tolist(), -1)
    return cells


def moved(pattern: Pattern, shift: Shift) -> CellStore:
    """A pattern's live cells after a shift, wrapped into its bounds."""
    return carried(pattern, Translation(shift))


def carried(pattern: Pattern, move: ShipMove, times: int = 1) -> CellStore:
    """A pattern's live cells after a move is made so many times, wrapped into its bounds."""
    cells = move.apply(pattern.live.cells(), times)
    return PackedCells.of(wrapped(pattern.bounds, pattern.tiling, cells), pattern.states)
