"""Bounds made of whole repeat units, whose edges are joined by a translation or not at all."""

import math
from dataclasses import dataclass

import numpy as np

from ...tilings import Space, lattice_of, plane_of
from ...tilings.arrays import Box, Cells, Floats, Mask, Points
from ...tilings.needs import solid_of
from ...tilings.translations import Shift
from ..errors import BoundsError
from .surface import Seam, Surface, check_repeats, check_shift, check_sides

_LENGTH_SHOWN = 1.5
"""With no box to go by, so many times its breadth of an endless universe is outlined each way."""


@dataclass(frozen=True)
class _RepeatUnits(Surface):
    """The repeat units with 0 <= i < width and 0 <= j < height. A side of 0 is endless."""

    width: int
    height: int = 1

    depth = 0

    def __post_init__(self) -> None:
        check_sides(*self.sides)

    @property
    def sides(self) -> tuple[int, ...]:
        """Its width and height, and its depth if it has one."""
        return (self.width, self.height, self.depth)[: 2 if self.depth == 0 else 3]

    @property
    def plain_sides(self) -> tuple[int, ...] | None:
        return self.sides

    def check(self, tiling: Space) -> None:
        if self.depth:
            solid_of(tiling, f"a {self}")
        elif self.is_finite and tiling.translations and tiling.translations.size > 2:
            raise BoundsError(f"{tiling.name} cannot be a {self}, which lacks a depth")
        else:
            check_repeats(type(self).__name__.lower(), tiling, 1 if self.is_finite else 2)

    def holds(self, tiling: Space, cells: Cells) -> Mask:
        inside = np.ones(len(cells), bool)
        for axis, side in enumerate(self.sides):
            if side:
                inside &= (cells[:, axis] >= 0) & (cells[:, axis] < side)
        return inside

    def cell_count(self, tiling: Space) -> float:
        return math.prod(map(float, self.sides)) if self.depth else super().cell_count(tiling)

    def cells(self, tiling: Space) -> Cells:
        return np.argwhere(np.ones(self.sides, bool)) if self.depth else super().cells(tiling)

    def outline(self, tiling: Space, near: Box | None = None) -> Points:
        unit = _in_units(tiling, plane_of(tiling).corners(tiling.sample()).reshape(-1, 2))
        return self._corners(tiling, unit.min(axis=0), unit.max(axis=0) - 1, near)

    def _corners(self, tiling: Space, low: Floats, high: Floats, near: Box | None) -> Points:
        """The block's corners, clockwise from the top left, with margins in repeat units.

        `low` is added to the near corner, and `high` to the far one.
        """
        size = np.array(lattice_of(tiling).block(self.width, self.height))
        first, last = -_LENGTH_SHOWN * size.max(), _LENGTH_SHOWN * size.max()
        if near is not None:
            seen = _in_units(tiling, np.array([(x, y) for x in near[::2] for y in near[1::2]]))
            first, last = seen.min(axis=0), seen.max(axis=0)
        (i0, j0), (i1, j1) = np.where(size, low, first), np.where(size, size + high, last)
        corners: Points = (
            np.array([(i0, j0), (i1, j0), (i1, j1), (i0, j1)]) @ lattice_of(tiling).vectors
        )
        return corners

    def _seams(self, tiling: Space, near: Box | None, shift: int, rise: int) -> list[Seam]:
        """The pairs of opposite edges, each slid along by the shift or the rise."""
        # The units' edges are ragged, so a straight line is drawn along their middle.
        start = _in_units(tiling, lattice_of(tiling).centres).mean(axis=0) - 0.5
        corners = self._corners(tiling, start, start, near)
        seams = []
        if self.width:
            slide = rise % self.height / self.height if self.height else 0
            seams.append(Seam(corners[[0, 3]], corners[[1, 2]], slide))
        if self.height and lattice_of(tiling).rank == 2:
            slide = shift % self.width / self.width if self.width else 0
            seams.append(Seam(corners[[0, 1]], corners[[3, 2]], slide))
        return seams


@dataclass(frozen=True)
class Parallelogram(_RepeatUnits):
    """So many repeat units, with nothing beyond: Golly's bounded plane on slanted rows."""

    depth: int = 0
    """How many layers it has in three dimensions, where it is a box."""

    def __str__(self) -> str:
        return f"{' × '.join(map(str, self.sides))} {'box' if self.depth else 'parallelogram'}"


@dataclass(frozen=True)
class Torus(_RepeatUnits):
    """So many repeat units, with opposite edges joined. On the line it is a ring."""

    shift: int = 0
    """The unit (shift, height) is the unit (0, 0). It lets slanted rows close into a rectangle."""
    rise: int = 0
    """The unit (width, rise) is the unit (0, 0)."""
    depth: int = 0
    """How many layers it has in three dimensions."""

    def __post_init__(self) -> None:
        super().__post_init__()
        check_shift("torus", self.shift)
        check_shift("torus", self.rise)
        if self.shift and self.rise:
            raise BoundsError("a torus can have a shift or a rise, but not both")
        if self.depth and (self.shift or self.rise):
            raise BoundsError("a torus with a depth cannot have a shift or a rise")

    def check(self, tiling: Space) -> None:
        super().check(tiling)
        if self.rise % self.height:
            check_repeats("torus with a rise", tiling)

    @property
    def plain_sides(self) -> tuple[int, ...] | None:
        is_shifted = self.shift % self.width or self.rise % self.height
        return None if is_shifted else self.sides

    @property
    def laps(self) -> tuple[Shift, ...]:
        if self.depth:
            return tuple(map(tuple, np.diag(self.sides).tolist()))
        return (self.width, self.rise % self.height), (self.shift % self.width, self.height)

    def lets_move(self, shift: Shift) -> bool:
        return True

    def wrap(self, tiling: Space, cells: Cells) -> Cells:
        if self.depth:
            return np.asarray(cells % self.sides)
        if self.rise:
            return _swapped(Torus(self.height, self.width, self.rise).wrap(tiling, _swapped(cells)))
        laps, j = np.divmod(cells[:, 1], self.height)
        i = (cells[:, 0] - laps % self.width * (self.shift % self.width)) % self.width
        return np.column_stack([i, j, cells[:, 2]])

    def unwrap(self, tiling: Space, cells: Cells) -> Cells:
        if self.depth:
            for axis, lap in enumerate(self.laps):
                cells = _rejoined(cells, axis, lap)
            return cells
        if self.rise:
            turned = Torus(self.height, self.width, self.rise)
            return _swapped(turned.unwrap(tiling, _swapped(cells)))
        cells = _rejoined(cells, 1, (self.shift % self.width, self.height))
        cells[:, 0] %= self.width
        return _rejoined(cells, 0, (self.width, 0))

    def seams(self, tiling: Space, near: Box | None = None) -> list[Seam]:
        return self._seams(tiling, near, self.shift, self.rise)

    def __str__(self) -> str:
        return f"{' × '.join(map(str, self.sides))} torus"


@dataclass(frozen=True)
class _Band(_RepeatUnits):
    """Bounds that are endless one way. Give either a width or a height, in repeat units."""

    width: int = 0
    height: int = 0
    is_finite = False

    def __post_init__(self) -> None:
        if self.width and self.height:
            raise BoundsError(
                f"a {type(self).__name__.lower()} is endless one way, "
                "so it has a width or a height, but not both"
            )
        check_sides(self.width or self.height)

    def __str__(self) -> str:
        size = f"{self.width} wide" if self.width else f"{self.height} high"
        return f"{type(self).__name__.lower()}, {size}"


@dataclass(frozen=True)
class Strip(_Band):
    """A band that is endless one way, with nothing beyond its two edges."""

    def lets_move(self, shift: Shift) -> bool:
        return not shift[0 if self.width else 1]


@dataclass(frozen=True)
class Tube(_Band):
    """A band that is endless one way, with its two edges joined."""

    shift: int = 0
    """The unit (shift, height), or else the unit (width, shift), is the unit (0, 0)."""

    def __post_init__(self) -> None:
        super().__post_init__()
        check_shift("tube", self.shift)
        if abs(self.shift) > self.width + self.height:
            raise BoundsError("a tube's shift cannot be more than the way round it")

    @property
    def plain_sides(self) -> tuple[int, ...] | None:
        return None if self.shift else (self.width, self.height)

    @property
    def laps(self) -> tuple[Shift, ...]:
        return ((self.width, self.shift) if self.width else (self.shift, self.height),)

    def lets_move(self, shift: Shift) -> bool:
        return True

    def wrap(self, tiling: Space, cells: Cells) -> Cells:
        axis, lap = 0 if self.width else 1, self.laps[0]
        return cells - np.outer(cells[:, axis] // lap[axis], (*lap, 0))

    def unwrap(self, tiling: Space, cells: Cells) -> Cells:
        return _rejoined(cells, 0 if self.width else 1, self.laps[0])

    def seams(self, tiling: Space, near: Box | None = None) -> list[Seam]:
        return self._seams(tiling, near, 0, 0)


def _in_units(tiling: Space, points: Points) -> Floats:
    """Points of the plane, in multiples of the tiling's two vectors."""
    units: Floats = points @ np.linalg.inv(lattice_of(tiling).vectors)
    return units


def _swapped(cells: Cells) -> Cells:
    """The cells with i and j exchanged."""
    return cells[:, [1, 0, 2]]


def _rejoined(cells: Cells, axis: int, lap: Shift) -> Cells:
    """Join cells that lie across a seam: those before their widest gap move on by one lap."""
    used = np.unique(cells[:, axis])
    cut = used[np.diff(used, prepend=used[-1] - lap[axis]).argmax()]
    return cells + np.outer(cells[:, axis] < cut, (*lap, 0)[:3])
