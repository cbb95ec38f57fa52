"""The neighbours of one cell, as shapes to draw and in words."""

import numpy as np

from ...core import Pattern
from ...core.bounds import held, wrapped
from ...core.stores.cell_store import States
from ...tilings import lattice_of
from ...tilings.adjacency import Weights
from ...tilings.arrays import Cells, Points
from .colours.legend import mark_name
from .table import view_of

NEGATIVE_COLOUR = 0xE0662C
"""The colour of a neighbour whose weight is below 0."""
_MOST_TILES_SHOWN = 400


class ListedNeighbours:
    """A cell's neighbours, few enough for each to be drawn as a tile."""

    breadth = 1
    """The width of the smallest shape, in tiles."""

    def __init__(self, setup: Pattern, cell: Cells):
        tiling, rule = setup.tiling, setup.rule
        around, table = tiling.surround(cell, rule.neighbourhood)
        slots = rule.transition.slot_weights[: table.shape[1]]
        counted = (table[0] >= 0) & (slots != 0)
        self._cell, self._slots = cell, slots[counted]
        self._cells = cells = wrapped(setup.bounds, tiling, around[table[0, counted]])
        is_held = held(setup.bounds, tiling, cells)
        self.polygons = view_of(tiling).shapes(cells[is_held])
        self.is_negative = self._slots[is_held] < 0
        """For each polygon, whether its weight is below 0."""

    def describe(self, pattern: Pattern) -> str:
        """The cell's state and how many of its neighbours live, for the status bar."""
        weights, states = pattern.rule.transition.weights, pattern.states_at(self._cells)
        alive = states > 0 if pattern.rule.transition.diagram else states == 1
        text = _described(pattern, self._cell)
        text += f"{np.count_nonzero(alive):,} of {len(states):,} neighbours alive"
        if len(set(weights[:, 1].tolist())) > 1 or weights[:, 1].min() > 1:
            text += f", {weights[pattern.tiling.kind_indices(self._cells), states].sum()} points"
        return text + _points(pattern, self._cell, states, self._slots)


class OutlinedNeighbours:
    """A cell's neighbours, so many that they are drawn as one outline."""

    def __init__(self, setup: Pattern, cell: Cells, grid: Weights):
        tiling, span = setup.plane, len(grid) // 2
        self._cell, self._grid, shape = cell, grid.copy(), grid != 0
        self._grid[span, span], shape[span, span] = 0, True
        self._size = np.count_nonzero(self._grid)
        rows = np.flatnonzero(shape.any(axis=1))
        ends = shape[rows].argmax(axis=1) - span, span - shape[rows, ::-1].argmax(axis=1)
        first, last = (np.column_stack([each, rows - span, 0 * rows]) for each in ends)
        left, right = (
            (ends[:, None, :2] + [(side, -0.5), (side, 0.5)]).reshape(-1, 2)
            for ends, side in ((first, -0.5), (last, 0.5))
        )
        outline = np.concatenate([right, left[::-1]]) @ lattice_of(tiling).vectors
        self.breadth = span
        self.polygons: Points = (tiling.centres(cell) + outline)[None]
        self.is_negative = np.zeros(1, bool)
        rim = cell + np.concatenate([first, last])
        self._crosses_a_seam = not np.array_equal(wrapped(setup.bounds, tiling, rim), rim)

    def describe(self, pattern: Pattern) -> str:
        """The cell's state and how many of its neighbours live, for the status bar."""
        text = _described(pattern, self._cell)
        if self._crosses_a_seam:
            return f"{text}{self._size:,} neighbours, some beyond the joined edge"
        states = self._states_around(pattern)
        alive = np.count_nonzero((states == 1) & (self._grid != 0))
        text += f"{alive:,} of {self._size:,} neighbours alive"
        return text + _points(pattern, self._cell, states, self._grid)

    def _states_around(self, pattern: Pattern) -> States:
        """The state of each cell of the grid."""
        (left, top), packed = self._cell[0, :2] - self.breadth, pattern.packed
        side = len(self._grid)
        rows = slice(*np.searchsorted(packed.keys[:, 1], [top, top + side]))
        (column, row), words = (packed.keys[rows, :2] - (left // 64, top)).T, packed.words[rows]
        near = np.zeros((side, side // 64 + 2, words.shape[1]), "<u8")
        is_near = (column >= 0) & (column < near.shape[1])
        near[row[is_near], column[is_near]] = words[is_near]
        states = np.zeros((side, 64 * near.shape[1]), np.uint8)
        for bit in range(near.shape[2]):
            octets = np.ascontiguousarray(near[..., bit]).view(np.uint8)
            states |= np.unpackbits(octets, axis=1, bitorder="little") << bit
        return states[:, left % 64 :][:, :side]


def neighbours_of(setup: Pattern, cell: Cells) -> ListedNeighbours | OutlinedNeighbours:
    """The neighbours of one cell under a pattern's rule and bounds, ready to draw and describe."""
    tiling, neighbourhood = setup.tiling, setup.rule.neighbourhood
    is_large = tiling.most_neighbours(neighbourhood) > _MOST_TILES_SHOWN
    if is_large and (grid := tiling.weights_around(neighbourhood)) is not None:
        is_sparse = 3 * np.count_nonzero(grid) < grid.size  # an outline would hide a star's shape
        if not (is_sparse and setup.rule.lists_neighbours):
            return OutlinedNeighbours(setup, cell, grid)
    return ListedNeighbours(setup, cell)


def _points(pattern: Pattern, cell: Cells, states: States, weights: Weights) -> str:
    points = pattern.rule.definition.points(int(pattern.states_at(cell)[0]), states, weights)
    return "" if points is None else f", {points:,} points"


def _described(pattern: Pattern, cell: Cells) -> str:
    """The start of a cell's description, such as `Live square cell at (3, 4, 0): `."""
    state = int(pattern.states_at(cell)[0])
    condition = {0: "Dead", 1: "Live"}.get(state, f"State {state}")
    mark = int(pattern.marks_at(cell)[0])
    note = ", " + mark_name(mark).removesuffix(", alive") if mark else ""
    if name := dict(pattern.rule.definition.state_names).get(state):
        condition, note = f"State {state}", f", {name}{note}"
    kind = pattern.tiling.kind_names[pattern.tiling.kind_indices(cell)[0]]
    return f"{condition} {kind} cell at {view_of(pattern.tiling).spell_cell(cell)}{note}: "
