"""Moves of the hyperbolic plane that keep distances, as seen in Poincaré's disc.

A point of the disc is a complex number x + iy, with y growing downwards as in the flat plane.
"""

import cmath
import math
from functools import cache
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from .symbol import Schlafli

DiscPoints: TypeAlias = NDArray[np.complex128]
Z = TypeVar("Z", complex, DiscPoints)


class Isometry(NamedTuple):
    """The move z ↦ (az + b) / (b̄z + ā). It keeps left and right, and `f @ g` does g first.

    As a *frame*, it stands for the place and the bearing to which it takes the disc's centre.
    """

    a: complex = 1
    b: complex = 0

    @classmethod
    def turn(cls, radians: float) -> "Isometry":
        """A clockwise turn about the centre."""
        return cls(cmath.exp(0.5j * radians))

    @classmethod
    def slide(cls, point: complex) -> "Isometry":
        """The move along a straight line that takes the centre to a point."""
        return cls(1, point).normalised()

    def __matmul__(self, first: "Isometry") -> "Isometry":
        a, b = self
        return Isometry(
            a * first.a + b * first.b.conjugate(), a * first.b + b * first.a.conjugate()
        )

    def __call__(self, z: Z) -> Z:
        return (self.a * z + self.b) / (self.b.conjugate() * z + self.a.conjugate())

    def inverse(self) -> "Isometry":
        return Isometry(self.a.conjugate(), -self.b)

    def mirrored(self) -> "Isometry":
        """The same move as it looks in a mirror that swaps left and right."""
        return Isometry(self.a.conjugate(), -self.b.conjugate())

    def normalised(self) -> "Isometry":
        """The same move with |a|² − |b|² = 1, from which errors of rounding would drift."""
        size = math.sqrt(abs(self.a) ** 2 - abs(self.b) ** 2)
        return Isometry(self.a / size, self.b / size)

    @property
    def centre(self) -> complex:
        """Where it takes the disc's centre."""
        return self.b / self.a.conjugate()

    @property
    def radians(self) -> float:
        """The clockwise turn that it makes, before it slides to its `centre`."""
        return cmath.phase(self.a / self.a.conjugate())


def disc_radius(distance: float) -> float:
    """How far from the disc's centre a point at this distance is drawn. The rim is at 1."""
    return math.tanh(distance / 2)


def edge_direction(symbol: Schlafli, edge: float) -> complex:
    """The way from a tile's centre to one of its edges, in its own frame. Edge 0 is below."""
    return 1j * cmath.exp(-2j * math.pi * edge / symbol.p)


def facing(symbol: Schlafli, edge: int) -> Isometry:
    """The turn of a tile that takes its edge 0 to another."""
    return Isometry.turn(-2 * math.pi * edge / symbol.p)


def exact_turn(symbol: Schlafli, degrees: float) -> Isometry:
    """A turn that the tiling has about a tile, an edge or a corner, from its rounded angle."""
    parts = 2 * symbol.p * symbol.q
    return Isometry.turn(2 * math.pi * round(degrees * parts / 360) / parts)


@cache
def corners(symbol: Schlafli) -> DiscPoints:
    """A tile's corners in its own frame, anticlockwise. Edge n runs from corner n to the next."""
    ways = [edge_direction(symbol, edge - 0.5) for edge in range(symbol.p)]
    return np.array([disc_radius(symbol.circumradius) * way for way in ways])


@cache
def steps(symbol: Schlafli) -> DiscPoints:
    """`steps[edge, back]` is a neighbour's frame in a tile's own, if they meet at those edges."""
    half_turn = Isometry(1j * math.cosh(symbol.inradius), math.sinh(symbol.inradius))
    turns = [facing(symbol, edge) for edge in range(symbol.p)]
    return np.array([[one @ half_turn @ other.inverse() for other in turns] for one in turns])
