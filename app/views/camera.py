"""What every view's camera can do, and a place on its picture."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...tilings.arrays import Floats, Points

Point = tuple[float, float]
Shapes: TypeAlias = NDArray[Any]
"""Polygons, one to a row, in whatever form a view's camera can turn into pixels."""


class Part(NamedTuple):
    """A rectangle of a picture, which shows the universe in its own way."""

    area: tuple[int, int, int, int]
    """Its left, top, width and height."""
    to_pixels: Callable[[Shapes], Points]
    """The corners of some shapes in the whole picture, or NaN for those that it does not show."""


@dataclass(frozen=True, kw_only=True)
class Camera(ABC):
    """The size of a picture. Each view adds where it looks from, which only that view reads.

    The added fields are stored in the list of tabs, so they are numbers, tuples of them, text
    or other cameras.
    """

    width: int = 800
    height: int = 600
    pixel_ratio: float = 1.0
    """How many device pixels there are to a logical one."""

    @property
    def device_shape(self) -> tuple[int, int]:
        """The rows and columns of its picture, in device pixels."""
        return math.ceil(self.height * self.pixel_ratio), math.ceil(self.width * self.pixel_ratio)

    @abstractmethod
    def panned(self, dx: float, dy: float) -> Self:
        """The camera after the picture has been dragged by so many pixels."""

    def dragged(self, start: Point, pixel: Point, dx: float, dy: float, slides: bool) -> Self:
        """The camera after a drag, which began at `start`, has gone on from a pixel.

        One that `slides` never turns it.
        """
        return self.panned(dx, dy)

    @abstractmethod
    def zoomed(self, factor: float, about: Point | None = None) -> Self:
        """The camera moved closer by a factor, towards a pixel or else towards the middle."""

    @abstractmethod
    def to_pixels(self, shapes: Shapes) -> Points:
        """The corners of some shapes, in pixels."""

    def scales_at(self, pixels: Points) -> Floats:
        """How large things look at some pixels, if they have size 1 in the middle."""
        return np.ones(len(pixels))

    @property
    def parts(self) -> Sequence[Part]:
        """The parts of its picture. The first is the flat one, in which strokes are drawn."""
        return [Part((0, 0, self.width, self.height), self.to_pixels)]

    def place_of(self, earlier: Self) -> Points:
        """The two corners between which to show an earlier camera's picture, until the next."""
        return np.array([(0, 0), (self.width, self.height)], float)


class Spot(NamedTuple):
    """A pixel under some camera. It stays the same place in the universe when the view moves on."""

    camera: Camera
    pixel: Point
