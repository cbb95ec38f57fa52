"""Turns and reflections in three dimensions."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..arrays import Cells, Floats, Int64s

Row = tuple[int, int, int]


class SolidSymmetry(NamedTuple):
    """A turn or reflection about the cell (0, 0, 0), as where it takes a step along each axis."""

    x: Row = (1, 0, 0)
    y: Row = (0, 1, 0)
    z: Row = (0, 0, 1)

    @classmethod
    def of(cls, matrix: Int64s) -> "SolidSymmetry":
        return cls(*map(tuple, matrix.tolist()))

    @property
    def matrix(self) -> Int64s:
        """The matrix for which `cells @ matrix` applies the symmetry."""
        return np.array(self, np.int64)

    @property
    def mirrored(self) -> bool:
        return bool(np.linalg.det(self.matrix) < 0)

    @property
    def degrees(self) -> int:
        """How far it turns about its axis, from 0 to 180, leaving aside any reflection."""
        trace = int(np.trace(self.matrix)) + 2 * self.mirrored
        return round(math.degrees(math.acos((trace - 1) / 2)))

    def then(self, other: "SolidSymmetry") -> "SolidSymmetry":
        """This symmetry followed by another."""
        return SolidSymmetry.of(self.matrix @ other.matrix)

    def nearest(self, others: Sequence["SolidSymmetry"]) -> "SolidSymmetry":
        """The nearest of the others, which is this one itself, since nothing here is rounded."""
        return self

    def inverse(self) -> "SolidSymmetry":
        return SolidSymmetry.of(np.rint(np.linalg.inv(self.matrix)).astype(np.int64))


class SolidMotion(NamedTuple):
    """A symmetry about one address, which then moves to another. Both may have fractions."""

    symmetry: SolidSymmetry
    source: Floats | Int64s
    target: Floats | Int64s
    vectors: Floats
    """Its space's vectors, which turn addresses into points."""
    drawing: None = None

    def images(self, cells: NDArray[Any]) -> NDArray[Any]:
        """Where it takes addresses."""
        return np.asarray((cells - self.source) @ self.symmetry.matrix + self.target)

    def apply(self, points: Floats) -> Floats:
        """Where it takes points, such as the centres of cells."""
        return np.asarray(self.images(points @ np.linalg.inv(self.vectors)) @ self.vectors)

    def reversed(self) -> "SolidMotion":
        return SolidMotion(self.symmetry.inverse(), self.target, self.source, self.vectors)


def symmetries_of(vectors: Floats, nearest: Cells) -> tuple[SolidSymmetry, ...]:
    """Every symmetry of a lattice whose vectors all lead to nearest cells, the identity first."""
    matrices = nearest[list(product(range(len(nearest)), repeat=3))]
    images = matrices @ vectors
    keeps_angles = np.isclose(images @ images.swapaxes(1, 2), vectors @ vectors.T).all(axis=(1, 2))
    found = map(SolidSymmetry.of, matrices[keeps_angles])
    return tuple(sorted(found, key=lambda each: (each.mirrored, each.degrees, each)))


@cache
def named_groups(symmetries: tuple[SolidSymmetry, ...]) -> dict[str, list[list[SolidSymmetry]]]:
    """Some groups within a cube's 48 symmetries, each as its generators in every orientation."""

    def having(degrees: int, mirrored: bool) -> list[SolidSymmetry]:
        return [each for each in symmetries if (each.degrees, each.mirrored) == (degrees, mirrored)]

    def meeting(*angles: int) -> list[SolidSymmetry]:
        """Three mirrors, of which each two make a turn by one of these angles."""
        return next(
            list(three)
            for three in combinations(mirrors, 3)
            if sorted(a.then(b).degrees for a, b in combinations(three, 2)) == list(angles)
        )

    mirrors = having(0, True)
    # Only a mirror along a cube's faces meets no other at 60°.
    square = [a for a in mirrors if all(a.then(b).degrees != 120 for b in mirrors)]
    # Of a turn and its reverse, which generate the same group, only one is listed.
    turns = {
        f"{order}-fold": [[each] for each in having(360 // order, False) if each <= each.inverse()]
        for order in (2, 3, 4)
    }
    return {
        "mirror": [[each] for each in square],
        "mirror-diagonal": [[each] for each in mirrors if each not in square],
        "mirrors": list(map(list, combinations(square, 2))),
        "three-mirrors": [square],
        "inversion": [having(180, True)],
        **turns,
        "tetrahedral": [meeting(120, 120, 180)],
        "cubic": [meeting(90, 120, 180)],
    }
