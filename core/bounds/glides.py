"""The glide reflections that join the edges of a rectangle with a twist.

A mirror of a periodic tiling has a lattice vector along it, and another across it. Those two are
the axes here, so that the mirror only changes the sign of one coordinate. Axis 0 is the one nearer
to the horizontal.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...tilings import Space, lattice_of, plane_of
from ...tilings.arrays import Cells, Floats, Int64s, Points
from ...tilings.symmetry import Symmetry

_ON_EDGE = 5e-3
"""A tile whose centre is this near to an edge lies on it."""
_NEARBY = np.indices((7, 7)).reshape(2, -1).T - 3


class AddressMap(NamedTuple):
    """A symmetry of a tiling, as it acts on addresses."""

    steps: Int64s
    """Shape (2, 3): what a step in i, and one in j, become."""
    unit: Cells
    """The images of the repeat unit's tiles."""

    def __call__(self, cells: Cells) -> Cells:
        images: Cells = cells[:, :2] @ self.steps + self.unit[cells[:, 2]]
        return images

    def then_moved(self, step: Int64s) -> "AddressMap":
        """This map, followed by a move of (i, j) repeat units."""
        return self._replace(unit=self.unit + np.append(step, 0))

    def repeated(self, cells: Cells, times: Int64s) -> Cells:
        """Apply the map so many times to each cell. It must be a glide or a translation."""
        twice = self(self.unit[:1])
        pairs, is_odd = np.divmod(times[:, None], 2)
        moved: Cells = np.where(is_odd, self(cells), cells) + pairs * twice
        return moved


class Rectangle(NamedTuple):
    """The tiles whose centres lie in a rectangle, and how its opposite edges are joined."""

    tiling: Space
    axes: Int64s
    """Each row is a lattice vector, in steps of i and j."""
    low: Floats
    size: Floats
    joins: tuple[AddressMap, AddressMap]
    """For each axis, what takes the near edge onto the far one."""

    def wrap(self, cells: Cells) -> Cells:
        """The cells brought back into the rectangle across its joined edges."""
        # A twist can put a tile from the near edge onto the far one, so one axis goes twice.
        for axis in (1, 0, 1):
            along = _coordinates(self.tiling, self.axes, cells)[:, axis] - self.low[axis]
            laps = np.floor((along + _ON_EDGE) / self.size[axis]).astype(np.int64)
            if laps.any():
                cells = self.joins[axis].repeated(cells, -laps)
        return cells

    def copies(self, cells: Cells) -> list[Cells]:
        """The cells' images in this rectangle and in the eight round it."""
        laps = [np.full(len(cells), lap) for lap in (0, -1, 1)]
        row = [self.joins[0].repeated(cells, lap) for lap in laps]
        return [self.joins[1].repeated(copy, lap) for lap in laps for copy in row]

    def corners(self, margin: float = 0) -> Points:
        """Its four corners, clockwise from the top left, widened by a margin in edges."""
        vectors = self.axes @ lattice_of(self.tiling).vectors
        margins = margin / np.linalg.norm(vectors, axis=1)
        (u0, v0), (u1, v1) = self.low - margins, self.low + self.size + margins
        corners: Points = np.array([(u0, v0), (u1, v0), (u1, v1), (u0, v1)]) @ vectors
        return corners


def _coordinates(tiling: Space, axes: Int64s, cells: Cells) -> Floats:
    """The cells' centres, in multiples of two axes.

    They go by way of addresses, so that rounding in the tiling cannot grow.
    """
    lattice = lattice_of(tiling)
    places = lattice.units_of(cells) + lattice.places_in_unit(cells)
    coordinates: Floats = places @ np.linalg.inv(axes)
    return coordinates


def _address_map(tiling: Space, symmetry: Symmetry) -> AddressMap:
    cells = np.concatenate([tiling.sample(), [(1, 0, 0), (0, 1, 0)]])
    placement = plane_of(tiling).place(cells, [symmetry], np.zeros(2), 0)
    assert placement is not None  # on a periodic tiling everything fits
    images = placement.cells
    return AddressMap(images[-2:] - images[0], images[:-2])


def _axes_of(tiling: Space, mirror: AddressMap) -> tuple[Int64s, int]:
    """The lattice vectors along and across a mirror, and which of the two it reverses."""
    found = []
    for sign in (-1, 1):
        steps = max(np.eye(2, dtype=np.int64) + sign * mirror.steps[:, :2], key=np.linalg.norm)
        found.append(steps // math.gcd(*steps))
    across, along = (steps @ lattice_of(tiling).vectors for steps in found)
    flipped = int(abs(along[0]) / np.linalg.norm(along) > abs(across[0]) / np.linalg.norm(across))
    axes = np.array(found[::-1] if flipped else found)
    signs = np.sign((axes @ lattice_of(tiling).vectors).diagonal()).astype(int)
    return axes * signs[:, None], flipped


@lru_cache(maxsize=32)
def mirrors_of(tiling: Space) -> list[tuple[Int64s, dict[int, AddressMap]]]:
    """A tiling's mirrors, as pairs of axes with the mirror that reverses each axis, if any.

    The most upright pair comes first.
    """
    vectors = lattice_of(tiling).vectors
    found: dict[bytes, tuple[Int64s, dict[int, AddressMap]]] = {}
    for symmetry in plane_of(tiling).symmetries:
        if symmetry.mirrored:
            mirror = _address_map(tiling, symmetry)
            axes, flipped = _axes_of(tiling, mirror)
            found.setdefault(axes.tobytes(), (axes, {}))[1][flipped] = mirror

    def slant(axes: Int64s) -> float:
        x, y = axes[0] @ vectors
        return float(abs(y / x))

    return sorted(found.values(), key=lambda each: slant(each[0]))


@lru_cache(maxsize=32)
def rectangle_of(
    tiling: Space, width: int, height: int, reversed_axes: tuple[int, ...], shift: int = 0
) -> Rectangle | None:
    """A rectangle of about so many repeat units, with its edges joined to reverse these axes.

    It is None if the tiling lacks the mirrors.
    """
    usable = [each for each in mirrors_of(tiling) if set(reversed_axes) <= set(each[1])]
    if not usable:
        return None
    axes, mirrors = usable[0]
    # Where rows are staggered, as hexagons' are, the second axis spans two of them.
    wanted = np.array([width, height / abs(round(np.linalg.det(axes)))])
    low, size = np.zeros(2), np.ceil(wanted)
    still = AddressMap(np.eye(2, 3, dtype=np.int64), tiling.sample())
    joins = [still.then_moved(int(size[axis]) * axes[axis]) for axis in (0, 1)]
    middles = {}
    for flipped in reversed_axes:
        along = 1 - flipped
        glide, size[along], middles[flipped] = _glide(tiling, axes, mirrors[flipped], along, wanted)
        joins[along] = glide.then_moved(shift % int(np.ceil(wanted[flipped])) * axes[flipped])
    for flipped, middle in middles.items():
        low[flipped] = middle - size[flipped] / 2
    return Rectangle(tiling, axes, low, size, (joins[0], joins[1]))


def _glide(
    tiling: Space, axes: Int64s, mirror: AddressMap, along: int, size: Floats
) -> tuple[AddressMap, float, float]:
    """The glide that comes nearest to running the length of a rectangle's middle line.

    Also how far it goes, and where its line lies.
    """
    before, after = _coordinates(tiling, axes, np.array([(0, 0, 0), mirror.unit[0]]))
    # Along the line this is the distance gone. Across it, twice the line's coordinate.
    effect = after + np.where(np.arange(2) == along, -before, before)
    steps = np.rint((size - effect) @ axes).astype(np.int64) + _NEARBY
    effects = effect + steps @ np.linalg.inv(axes)
    errors = abs(effects - size - 0.01)  # of two that are equally near, the longer
    best = np.argmin(100 * errors[:, along] + errors[:, 1 - along])
    length = round(4 * effects[best, along]) / 4
    return mirror.then_moved(steps[best]), length, effects[best, 1 - along] / 2
