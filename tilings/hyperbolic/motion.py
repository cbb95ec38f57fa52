"""Places on a hyperbolic tiling, and the motions that take one to another.

No one set of floats can cover the plane, since its area grows exponentially. Nor is any way "up":
a frame that is carried round a loop comes back turned. So a place is a cell, which is exact, and a
frame in that cell's own disc, which has a bearing too.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, overload

import numpy as np

from ..arrays import Cells
from ..symmetry import Symmetry
from .isometry import Isometry, exact_turn, facing
from .names import ROOT, Cell

_FARTHEST_IN_FLOATS = 25
"""Beyond this distance, rounding would lose a place by more than a hundred-thousandth."""
_ROUNDING = 1e-6


class Pose(NamedTuple):
    """A place in the plane, with a direction that counts as up there."""

    cell: Cell = ROOT
    frame: Isometry = Isometry()
    """Where it is in the disc in which the cell is in the middle, with its edge 0 below."""

    @classmethod
    def of(cls, cell: Cells) -> "Pose":
        """The pose at the centre of a cell, with the cell's edge 0 below."""
        tail, ring, stem = cell.tolist()
        return cls((tail, ring, stem))

    def moved(self, way: Isometry) -> "Pose":
        """This pose after a move that is measured from its own place and direction.

        It keeps its `cell`, even if it has left that tile. `Hyperbolic.settled` puts that right.
        """
        return Pose(self.cell, self.frame @ way)


class Flag(NamedTuple):
    """A cell with one of its edges, and a sense in which to go round. It fixes a symmetry."""

    cell: Cell
    edge: int = 0
    mirrored: bool = False


class HyperbolicMotion(NamedTuple):
    """A turn or reflection about one pose, which then moves to another."""

    symmetry: Symmetry
    source: Pose
    target: Pose
    space: Any
    """Its `Hyperbolic` tiling."""
    drawing: None = None

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle it with the stems of its two cells, which another process may not know."""
        cells = self.space.portable(np.array([self.source.cell, self.target.cell]))
        return _arrived, (cells, *self)

    def reversed(self) -> "HyperbolicMotion":
        """The motion that undoes this one."""
        degrees, mirrored = self.symmetry
        undoing = Symmetry(degrees if mirrored else round(-degrees % 360, 2), mirrored)
        return HyperbolicMotion(undoing, self.target, self.source, self.space)

    def snapped(self) -> "HyperbolicMotion":
        """The nearest motion that takes tiles onto tiles."""
        flag = self._nearest_flag()[0]
        return self._replace(target=self._image(self.source.frame, flag.cell, flag.edge))

    @property
    def fits_tiles(self) -> bool:
        """Whether it takes tiles onto tiles."""
        return self._nearest_flag()[1]

    def images(self, cells: Cells) -> Cells:
        """Where it takes some cells, once `snapped`. That is exact at any distance."""
        images: Cells = self.space.carried(cells, self.source.cell, self._nearest_flag()[0])[0]
        return images

    @overload
    def apply(self, places: Pose) -> Pose: ...
    @overload
    def apply(self, places: Sequence[Pose]) -> list[Pose]: ...
    def apply(self, places: Pose | Sequence[Pose]) -> Pose | list[Pose]:
        """Where it takes a pose, or each of some. Their bearings move, but do not turn with it.

        That is as in the flat plane, where a point has no bearing for a symmetry to turn.
        """
        if isinstance(places, Pose):
            return self.apply([places])[0]
        cells = np.array([each.cell for each in places], np.int64).reshape(-1, 3)
        flag, fits = self._nearest_flag()
        images, edges = self.space.carried(cells, self.source.cell, flag)
        seen, found = None if fits else self.space.sight(cells, Pose(self.source.cell)), []
        for n, place in enumerate(places):
            if seen is None or seen.distances[n] > _FARTHEST_IN_FLOATS:
                found.append(self._image(place.frame, Pose.of(images[n]).cell, int(edges[n])))
            else:
                way = self._flipped(self.source.frame.inverse() @ seen.frame(n) @ place.frame)
                moved = self.target.moved(self._turn @ way @ self._turn.inverse())
                found.append(self.space.settled(moved))
        return found

    @property
    def _turn(self) -> Isometry:
        return exact_turn(self.space.symbol, self.symmetry.degrees)

    def _flipped(self, frame: Isometry) -> Isometry:
        return frame.mirrored() if self.symmetry.mirrored else frame

    def _image(self, frame: Isometry, cell: Cell, edge: int) -> Pose:
        """Where a frame in some cell goes, if that cell's edge 0 goes to this edge of another."""
        turn = facing(self.space.symbol, edge)
        return Pose(cell, turn @ self._flipped(frame) @ self._turn.inverse())

    def _nearest_flag(self) -> tuple[Flag, bool]:
        """The cell and edge nearest to where the source's edge 0 goes, and whether they fit."""
        way = self._turn @ self._flipped(self.source.frame.inverse())
        cell, frame = self.space.settled(self.target.moved(way))
        turns = -frame.radians * self.space.symbol.p / (2 * math.pi)
        fits = abs(frame.b) < _ROUNDING and abs(turns - round(turns)) < _ROUNDING
        return Flag(cell, round(turns) % self.space.symbol.p, self.symmetry.mirrored), fits


def _arrived(cells: Cells, *fields: Any) -> HyperbolicMotion:
    return HyperbolicMotion(*fields)
