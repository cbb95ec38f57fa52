"""The objects of many ashes in one set of arrays, so that no Python loop need visit each."""

from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from ....tilings import Space
from ....tilings.arrays import Cells, Floats, Int64s, Integers, Mask, expand_ranges
from ...stores.cell_store import States
from ..courses import Bodies, Velocity
from .recorded_run import RecordedRun
from .splitting import Recurring

_CELL_FIELDS = 3


class Pieces(NamedTuple):
    """The objects of some ashes. The first fields have a row for each, and the rest for each cell.

    A stationary object lists every cell that it ever uses, and a ship those of its last period.
    """

    owners: Integers
    """The number of the ash that each object belongs to."""
    generations: Int64s
    """The last generation in which each object was recorded."""
    periods: Int64s
    shifts: Int64s
    keys: Int64s
    """A hash of each object. Objects with one key have one identifier."""
    populations: Floats
    """Each stationary object's mean population over its period."""
    sizes: Int64s
    """How many cells each object lists."""
    cells: Cells
    states: States
    ages: Int64s
    """How many generations before the last one the cell has that state."""

    @classmethod
    def joined(cls, parts: list["Pieces"]) -> "Pieces":
        """The objects of all the parts, one after another."""
        if parts := [part for part in parts if len(part.owners)]:
            return cls(*map(np.concatenate, zip(*parts, strict=True)))
        none, rows = np.zeros(0, np.int64), np.zeros((0, 3), np.int64)
        by_object = none, none, none, rows, none, np.zeros(0), none
        return cls(*by_object, rows, np.zeros(0, np.uint8), none)

    @classmethod
    def of(cls, run: RecordedRun, found: Recurring) -> "Pieces":
        """The things that recurred in a run, as the objects of ash number 0."""
        periods, shifts, keys, sizes, nodes, times = found
        ages = np.arange(len(run.frames))[::-1]
        late = slice(-periods.max(initial=1), None)
        lives = (run.frames[late, nodes] > 0) & (ages[late, None] < np.repeat(periods, sizes))
        populations = np.add.reduceat(lives.sum(axis=0), found.starts) / periods
        owners, generations = np.zeros_like(keys), np.full(len(keys), run.last_generation)
        by_cell = run.graph.cells.take(nodes, axis=0), run.frames[times, nodes], ages[times]
        return cls(owners, generations, periods, shifts, keys, populations, sizes, *by_cell)

    @property
    def starts(self) -> Int64s:
        """The row at which each object's cells begin."""
        return np.cumsum(self.sizes) - self.sizes

    @property
    def moves(self) -> Mask:
        """Which objects are ships."""
        return np.asarray(reduce(np.bitwise_or, self.shifts.T) != 0)

    def chosen(self, members: Integers) -> "Pieces":
        """The objects with these numbers, in that order."""
        own = expand_ranges(self.starts[members], self.sizes[members])[1]
        by_object: list[Any] = [field.take(members, axis=0) for field in self[:-_CELL_FIELDS]]
        by_cell: list[Any] = [field.take(own, axis=0) for field in self[-_CELL_FIELDS:]]
        return Pieces(*by_object, *by_cell)

    def distinct(self, is_wanted: Mask) -> tuple[Integers, Integers]:
        """One example of each key among the wanted objects, and how many of them have that key.

        An example is the first in the earliest ash, and is given by its number.
        """
        order = np.flatnonzero(is_wanted)
        order = order[np.argsort(self.owners[order], kind="stable")]
        _, firsts, counts = np.unique(self.keys[order], return_index=True, return_counts=True)
        return order[np.sort(firsts)], counts[np.argsort(firsts)]

    def last_phase(self, rows: slice = slice(None)) -> tuple[Cells, States]:
        """The cells in some rows that are alive in the last generation, and their states."""
        is_alive = (self.ages[rows] == 0) & (self.states[rows] > 0)
        return self.cells[rows][is_alive], self.states[rows][is_alive]

    def bodies(self, tiling: Space, velocity: Velocity) -> Bodies:
        """The area that each object covers, to an observer moving at their common velocity."""
        bodies = Bodies.of(tiling, self.cells, self.sizes)
        for axis, speed in enumerate(velocity):
            if speed:
                bodies.offsets[:, axis] += self.ages * float(speed)
        return bodies
