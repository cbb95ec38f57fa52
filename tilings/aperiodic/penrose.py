"""Penrose's rhombs, from the pentagrid, and the kites and darts that follow from them."""

import math

import numpy as np

from ..arrays import Cells, Integers
from .multigrid import Multigrid
from .multigrid_tiling import MultigridTiling, RhombTiling

PHI = (1 + math.sqrt(5)) / 2


def pentagrid() -> Multigrid:
    """The five grids of a Penrose tiling. Offsets of 1/5 give five-fold symmetry at the origin."""
    return Multigrid(grids=5, degrees_apart=72, offset_denominator=5, surd=5)


def penrose_rhomb() -> RhombTiling:
    return RhombTiling("penrose-rhomb", "Penrose rhombs", pentagrid(), ("thick", "thin"))


class KitesAndDarts(MultigridTiling):
    """Penrose's kites and darts, derived from his rhombs.

    Every rhomb owns one kite (k = 0 to 9), and every thick rhomb one dart (k = 10 to 14). A
    vertex's index ΣK runs from 2 to 5. A dart's tip is its thick rhomb's corner of index 2 or 5.
    Each rhomb has two edges that lead from index 3 to index 4, each the axis of a kite, and it owns
    the one that has the rhomb on its right.
    """

    name = "penrose-kite-dart"
    title = "Penrose kites and darts"
    kind_names = ("kite", "dart")
    tile_radius = 1.25
    tile_area = (PHI**3 * math.sin(math.pi / 5) + PHI * math.sin(math.pi / 5)) / PHI**2

    def __init__(self) -> None:
        grid = pentagrid()
        pairs = grid.pairs.tolist()
        thick = [pair for pair, (r, s) in enumerate(pairs) if s - r in (1, 4)]
        super().__init__(grid, np.array([*range(10), *thick]), scale=PHI, stray=0.5)
        kites = [[_kite(r, s, index) for index in (2, 3)] for r, s in pairs]
        darts = [[_dart(r, s, index) for index in (2, 3)] for r, s in grid.pairs[thick].tolist()]
        self._corner_steps = grid.reduced(np.array(kites + darts))

    def kind_indices(self, cells: Cells) -> Integers:
        return (cells[:, 2] >= 10).astype(np.int64)


def _step(tenths: int) -> Integers:
    """The unit step that is so many tenths of a turn clockwise from up, as a K vector."""
    axes = np.eye(5, dtype=np.int64)
    step: Integers = -axes[(tenths + 5) // 2 % 5] if tenths % 2 else axes[tenths // 2 % 5]
    return step


def _edges(r: int, s: int) -> tuple[int, int]:
    """A rhomb's two edges in tenths of a turn, the second clockwise from the first."""
    return (2 * r, 2 * s) if s - r <= 2 else (2 * s, 2 * r + 10)


def _kite(r: int, s: int, index: int) -> list[Integers]:
    """A rhomb's kite, as corners from its apex, relative to the rhomb's corner of this index."""
    left, right = _edges(r, s)
    start, axis = (_step(left), right) if index == 2 else (0 * _step(0), left)
    is_thick = right - left == 2
    if is_thick == (index == 2):  # the apex is at the axis's far end
        start, axis = start + _step(axis), axis + 5
    return [start, *(start + _step(axis + turn) for turn in (-1, 0, 1))]


def _dart(r: int, s: int, index: int) -> list[Integers]:
    """A thick rhomb's dart, as corners from its tip, relative to the corner of this index."""
    left, right = (_step(edge) for edge in _edges(r, s))
    along = _step(_edges(r, s)[0] + 1)
    if index == 2:
        return [0 * left, left, left + right - along, right]
    return [left + right, right, along, left]
