"""Bounds whose edges are joined by a reflection or a turn."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np

from ...tilings import Space, plane_of
from ...tilings.arrays import Box, Cells, Mask, Points
from ..errors import BoundsError
from .glides import Rectangle, mirrors_of, rectangle_of
from .surface import Seam, Surface, check_repeats, check_shift, check_sides


@dataclass(frozen=True)
class _Twisted(Surface):
    """A rectangle of about so many repeat units, whose edges lie along the tiling's mirrors."""

    width: int
    height: int

    is_twisted = True

    def __post_init__(self) -> None:
        check_sides(self.width, self.height)

    @abstractmethod
    def _find_rectangle(self, tiling: Space) -> Rectangle | None:
        """Its rectangle on a tiling, or None if the tiling lacks the mirrors for it."""

    def _rectangle(self, tiling: Space) -> Rectangle:
        rectangle = self._find_rectangle(tiling)
        assert rectangle is not None
        return rectangle

    def holds(self, tiling: Space, cells: Cells) -> Mask:
        return np.asarray((self.wrap(tiling, cells) == cells).all(axis=1))

    def wrap(self, tiling: Space, cells: Cells) -> Cells:
        return self._rectangle(tiling).wrap(cells)

    def unwrap(self, tiling: Space, cells: Cells) -> Cells:
        return _closest_together(tiling, self._rectangle(tiling).copies(cells))

    def outline(self, tiling: Space, near: Box | None = None) -> Points:
        return self._rectangle(tiling).corners(plane_of(tiling).tile_radius)


@dataclass(frozen=True)
class KleinBottle(_Twisted):
    """A torus with a twist: its top and bottom, or its sides, are joined the other way round."""

    twists_sides: bool = False
    shift: int = 0
    """The twisted edges are also moved along each other, by so many repeat units."""

    def __post_init__(self) -> None:
        super().__post_init__()
        check_shift("Klein bottle", self.shift)

    def _find_rectangle(self, tiling: Space) -> Rectangle | None:
        flipped = int(bool(self.twists_sides))
        return rectangle_of(tiling, self.width, self.height, (flipped,), self.shift)

    def check(self, tiling: Space) -> None:
        check_repeats("Klein bottle", tiling)
        if not mirrors_of(tiling):
            raise BoundsError(
                f"{tiling.name} differs from its mirror image, so it cannot be a Klein bottle"
            )
        if self._find_rectangle(tiling) is None:
            pair = "its top and bottom" if self.twists_sides else "its sides"
            raise BoundsError(f"a Klein bottle of {tiling.name} can be twisted only at {pair}")

    def seams(self, tiling: Space, near: Box | None = None) -> list[Seam]:
        rectangle = self._rectangle(tiling)
        corners, flipped = rectangle.corners(), int(bool(self.twists_sides))
        slide = -self.shift / rectangle.size[flipped] % 1
        if self.twists_sides:
            return [
                Seam(corners[[0, 3]], corners[[2, 1]], slide),
                Seam(corners[:2], corners[[3, 2]]),
            ]
        return [Seam(corners[[0, 3]], corners[[1, 2]]), Seam(corners[:2], corners[2:], slide)]

    def __str__(self) -> str:
        return f"{self.width} × {self.height} Klein bottle"


@dataclass(frozen=True)
class CrossSurface(_Twisted):
    """A projective plane: a rectangle with both pairs of edges joined the other way round."""

    def _find_rectangle(self, tiling: Space) -> Rectangle | None:
        return rectangle_of(tiling, self.width, self.height, (0, 1))

    def check(self, tiling: Space) -> None:
        check_repeats("cross-surface", tiling)
        if self._find_rectangle(tiling) is None:
            raise BoundsError(
                f"{tiling.name} lacks two reflections at right angles, "
                "so it cannot be a cross-surface"
            )

    def seams(self, tiling: Space, near: Box | None = None) -> list[Seam]:
        corners = self._rectangle(tiling).corners()
        return [Seam(corners[[0, 3]], corners[[2, 1]]), Seam(corners[:2], corners[2:])]

    def __str__(self) -> str:
        return f"{self.width} × {self.height} cross-surface"


@dataclass(frozen=True)
class Sphere(Surface):
    """A square of squares, with its top joined to its left side, and its bottom to its right."""

    side: int

    is_twisted = True

    def __post_init__(self) -> None:
        check_sides(self.side)

    def check(self, tiling: Space) -> None:
        if tiling.name != "square":
            raise BoundsError(f"only squares can make a sphere, and not {tiling.name}")

    def holds(self, tiling: Space, cells: Cells) -> Mask:
        return np.asarray(((cells[:, :2] >= 0) & (cells[:, :2] < self.side)).all(axis=1))

    def wrap(self, tiling: Space, cells: Cells) -> Cells:
        """The cells brought back into the square, whose copies fill the plane as pinwheels."""
        i, j = ((cells[:, :2] + self.side) % (2 * self.side) - self.side).T
        is_turned = (i < 0) != (j < 0)
        i, j = np.where(i < 0, ~i, i), np.where(j < 0, ~j, j)
        return np.column_stack([np.where(is_turned, j, i), np.where(is_turned, i, j), cells[:, 2]])

    def unwrap(self, tiling: Space, cells: Cells) -> Cells:
        (i, j, k), far = cells.T, 2 * self.side
        turns = [(i, j), (j, ~i), (~j, i), (far + ~j, i), (j, far + ~i)]
        return _closest_together(tiling, [np.column_stack([*turned, k]) for turned in turns])

    def outline(self, tiling: Space, near: Box | None = None) -> Points:
        return np.array([(0, 0), (self.side, 0), (self.side, self.side), (0, self.side)], float)

    def seams(self, tiling: Space, near: Box | None = None) -> list[Seam]:
        corners = self.outline(tiling)
        return [Seam(corners[[0, 3]], corners[:2]), Seam(corners[[3, 2]], corners[[1, 2]])]

    def __str__(self) -> str:
        return f"{self.side} × {self.side} sphere"


def _closest_together(tiling: Space, copies: list[Cells]) -> Cells:
    """Each cell's copy that is nearest to the first cell, unless the first copies lie closer."""
    centres = np.stack([plane_of(tiling).centres(copy) for copy in copies])
    # Rounded, or noise would settle ties, and one shape would unwrap differently in two places.
    nearest = np.linalg.norm(centres - centres[0, 0], axis=2).round(4).argmin(axis=0)
    each = np.arange(len(nearest))
    gain = np.ptp(centres[0], axis=0).sum() - np.ptp(centres[nearest, each], axis=0).sum()
    if gain.round(4) <= 0:
        return copies[0]
    chosen: Cells = np.stack(copies)[nearest, each]
    return chosen
