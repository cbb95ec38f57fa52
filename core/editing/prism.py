"""A flat shape that goes through some layers of a space of three dimensions."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...tilings.arrays import Cells, Floats, Int64s, Mask
from ...tilings.solid.symmetry import SolidMotion
from ..stores.cell_store import Words

_SLACK = 1e-6
"""A margin round a prism, whose rim can run through centres, so that rounding does not decide."""
_BELOW = np.array([2**n - 1 for n in range(65)], np.uint64)
"""Words whose first so many bits are set."""


class Prism(NamedTuple):
    """The cells whose centres lie in a shape, and whose layers lie in a range.

    `(cell - origin) @ frame` gives a cell's point in the shape's plane, and then its layer.
    """

    shape: BaseGeometry
    layers: tuple[int, int]
    origin: tuple[int, ...]
    frame: tuple[tuple[float, ...], ...]

    @classmethod
    def of(
        cls, shape: BaseGeometry, layers: tuple[int, int], origin: Int64s, frame: Floats
    ) -> "Prism":
        return cls(shape, layers, tuple(origin.tolist()), tuple(map(tuple, frame.tolist())))

    @classmethod
    def box(cls, low: Int64s, high: Int64s) -> "Prism":
        """The addresses from one corner to another."""
        width, height, depth = (high - low).tolist()
        return cls.of(
            shapely.box(-0.5, -0.5, width + 0.5, height + 0.5), (0, depth), low, np.eye(3)
        )

    @property
    def is_rectangle(self) -> bool:
        return bool(self.shape.equals(self.shape.envelope))

    @property
    def _limits(self) -> Floats:
        """The least and the greatest of the three numbers that its frame gives."""
        return np.column_stack([np.reshape(self.shape.bounds, (2, 2)), self.layers])

    @property
    def sides(self) -> Floats:
        """The width and the height of its shape, and how many layers it has."""
        return np.asarray(np.ptp(self._limits, axis=0) + np.array([0, 0, 1]))

    def _framed(self, cells: Cells) -> Floats:
        framed: Floats = (cells - self.origin) @ np.array(self.frame)
        return framed

    def addresses(self, points: Floats, layer: float) -> Floats:
        """Some points of the shape's plane in one layer, as addresses with fractions."""
        framed = np.column_stack([points, np.full(len(points), layer)])
        return np.asarray(framed @ np.linalg.inv(self.frame) + self.origin)

    def corners(self) -> Cells:
        """The least and the greatest corner of a box of addresses that holds it."""
        outline, unmoved = shapely.get_coordinates(self.shape), self._replace(origin=(0, 0, 0))
        ends = np.vstack([unmoved.addresses(outline, layer) for layer in self.layers])
        corners = np.ceil(ends.min(axis=0) - _SLACK), np.floor(ends.max(axis=0) + _SLACK)
        return np.asarray(np.array(corners, np.int64) + self.origin)

    def holds(self, cells: Cells) -> Mask:
        x, y, layer = self._framed(cells).round(6).T
        inside: Mask = (self.layers[0] <= layer) & (layer <= self.layers[1])
        inside[inside] = shapely.intersects_xy(self.shape, x[inside], y[inside])
        return inside

    def words_around(self, keys: Int64s) -> Words:
        """For rows of `PackedCells`, their cells that it would hold if its shape were its box."""
        first, last = np.zeros(len(keys)), np.full(len(keys), 63.0)
        starts = self._framed(keys * (64, 1, 1))
        for start, step, low, high in zip(starts.T, self.frame[0], *self._limits, strict=True):
            room = low - _SLACK - start, high + _SLACK - start
            if abs(step) < _SLACK:
                last[(room[0] > 0) | (room[1] < 0)] = -1
            else:
                first = np.maximum(first, np.ceil(room[step < 0] / step))
                last = np.minimum(last, np.floor(room[step > 0] / step))
        ends = [each.clip(0, 64).astype(int) for each in (first, last + 1)]
        words: Words = _BELOW[ends[1]] & ~_BELOW[ends[0]]
        return words

    def moved(self, motion: SolidMotion) -> "Prism":
        frame = motion.symmetry.inverse().matrix @ np.array(self.frame)
        return Prism.of(self.shape, self.layers, motion.images(np.array(self.origin)), frame)

    def shrunk_to(self, cells: Cells) -> "Prism | None":
        """As much of it as lies in the box around some cells, along its own sides."""
        framed = self._framed(cells)
        low, high = framed.min(axis=0), framed.max(axis=0)
        shape = self.shape.intersection(shapely.box(*low[:2] - 0.5, *high[:2] + 0.5))
        first, last = max(self.layers[0], round(low[2])), min(self.layers[1], round(high[2]))
        return (
            self._replace(shape=shape, layers=(first, last))
            if shape.area and first <= last
            else None
        )
