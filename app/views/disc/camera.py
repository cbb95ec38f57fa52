"""The disc's camera: the place that is at its centre, and how large it is drawn."""

import math
from dataclasses import dataclass, replace
from typing import Annotated, Self

import numpy as np
from msgspec import Meta

from ....tilings.arrays import Floats, Mask, Points
from ....tilings.hyperbolic.isometry import DiscPoints, Isometry
from ....tilings.hyperbolic.motion import Pose
from ....tilings.hyperbolic.names import ROOT, Cell
from ....tilings.hyperbolic.space import Hyperbolic, hyperbolic
from ....tilings.hyperbolic.symbol import Schlafli
from ..camera import Camera, Point, Shapes, Spot
from .tiles import TilesAround, tiles_around

_LEAST_ZOOM, _MOST_ZOOM = 0.5, 8.0
_FILL = 0.96
"""The share of the picture's shorter side that the disc takes, unless it is zoomed."""
_FARTHEST_GRIP = 0.85
"""Nearer the rim than this, a point that kept up with the pointer would fling the rest away."""
_CLEAR_PIXELS = 6
"""A tile that looks narrower is out of sight."""
_Angle = Annotated[float, Meta(ge=-7, le=7)]
_Offset = Annotated[float, Meta(ge=0, le=0.99)]


@dataclass(frozen=True, kw_only=True)
class DiscCamera(Camera):
    """The camera of the hyperbolic plane. The disc stays in the middle, and the plane moves in it.

    A *point* is a complex number in the disc as it is seen, so the rim is at 1.
    """

    symbol: Schlafli
    cell: Cell = ROOT
    """The cell at the centre."""
    offset: _Offset = 0.0
    bearing: _Angle = 0.0
    turn: _Angle = 0.0
    """In that cell's own disc: how far out the centre is, which way, and how it is turned."""
    zoom: Annotated[float, Meta(ge=_LEAST_ZOOM, le=_MOST_ZOOM)] = 1.0
    heading: _Angle | None = None
    """Which way a followed pattern is going in the picture, once that is known."""

    @property
    def space(self) -> Hyperbolic:
        return hyperbolic(self.symbol)

    @property
    def pose(self) -> Pose:
        centre = self.offset * complex(math.cos(self.bearing), math.sin(self.bearing))
        return Pose(self.cell, Isometry.slide(centre) @ Isometry.turn(self.turn))

    @property
    def tiles(self) -> TilesAround:
        """The tiles that it can see."""
        return tiles_around(self.space, self.cell)

    @property
    def radius(self) -> float:
        """The disc's, in pixels."""
        return self.zoom * _FILL * max(min(self.width, self.height), 1) / 2

    def at(self, pose: Pose, heading: float | None = None) -> Self:
        """The camera moved to a pose."""
        cell, frame = self.space.settled(pose)
        offset, bearing = abs(frame.centre), math.atan2(frame.centre.imag, frame.centre.real)
        return replace(
            self, cell=cell, offset=offset, bearing=bearing, turn=frame.radians, heading=heading
        )

    def point_at(self, pixel: Point) -> complex:
        """The point at a pixel, which may be beyond the rim."""
        return (complex(*pixel) - complex(self.width, self.height) / 2) / self.radius

    def pixels_at(self, points: DiscPoints | complex) -> Points:
        """The pixel of each point."""
        places = np.asarray(points) * self.radius + complex(self.width, self.height) / 2
        return np.stack([places.real, places.imag], axis=-1)

    def pose_at(self, pixel: Point) -> Pose | None:
        """The place at a pixel, with the camera's bearing slid there. None on or beyond the rim."""
        point = self.point_at(pixel)
        if abs(point) >= 1 - 1 / self.radius:
            return None
        return self.space.settled(self.pose.moved(Isometry.slide(point)))

    def shows_clearly(self, points: DiscPoints) -> Mask:
        """Whether a tile at each point is in the picture, and large enough to make out."""
        widths = (1 - abs(points) ** 2) * self.radius * self.symbol.inradius
        is_inside = (abs(self.pixels_at(points) / (self.width, self.height) - 0.5) < 0.5).all(-1)
        return np.asarray(is_inside & (widths >= min(_CLEAR_PIXELS, self.radius / 20)))

    def points_of(self, shapes: Shapes) -> DiscPoints:
        """The corners of some shapes as points, or NaN for those pinned to cells out of sight."""
        own, (a, b) = shapes["point"], self.tiles.frames(shapes["cell"][..., 0, :].reshape(-1, 3))
        a, b = (each.reshape(*own.shape[:-1], 1) for each in (a, b))
        with np.errstate(invalid="ignore"):
            points: DiscPoints = (a * own + b) / (b.conj() * own + a.conj())
            return self.pose.frame.inverse()(points)

    def to_pixels(self, shapes: Shapes) -> Points:
        return self.pixels_at(self.points_of(shapes)) if shapes.size else np.zeros((0, 1, 2))

    def scales_at(self, pixels: Points) -> Floats:
        points = (pixels - (self.width / 2, self.height / 2)) / self.radius
        return np.asarray(np.fmax(1 - (points**2).sum(axis=1), 1e-3))

    def panned(self, dx: float, dy: float) -> Self:
        return self._carrying(0, complex(dx, dy) / self.radius)

    def dragged(self, start: Point, pixel: Point, dx: float, dy: float, slides: bool) -> Self:
        """The camera moved so that the place under the pointer stays under it."""
        point = self.point_at(pixel)
        grip = 0 if abs(point) >= 1 else point * min(1, _FARTHEST_GRIP / (abs(point) or 1))
        return self._carrying(grip, complex(dx, dy) / self.radius)

    def zoomed(self, factor: float, about: Point | None = None) -> Self:
        camera = replace(self, zoom=min(max(self.zoom * factor, _LEAST_ZOOM), _MOST_ZOOM))
        if about is None:
            return camera
        before, after = self.point_at(about), camera.point_at(about)
        if max(abs(before), abs(after)) > _FARTHEST_GRIP:
            return camera
        return replace(camera._carrying(before, after - before), heading=self.heading)

    def place_of(self, earlier: Self) -> Points:
        corners = (0, 0), (earlier.width, earlier.height)
        return self.pixels_at(np.array([*map(earlier.point_at, corners)]))

    def _carrying(self, point: complex, way: complex) -> Self:
        """The camera after the plane has slid so that what was at a point has gone some way."""
        if not way:
            return self
        target, slide = point + way, Isometry.slide(point)
        target /= max(1, abs(target) / 0.95)
        carry = slide @ Isometry.slide(slide.inverse()(target)) @ slide.inverse()
        return self.at(self.pose.moved(carry.inverse()))


def disc_camera_of(camera: Camera) -> DiscCamera:
    """A camera as the disc's own, for code that runs only there."""
    assert isinstance(camera, DiscCamera)
    return camera


def pose_at(spot: Spot) -> Pose | None:
    """The place at a spot, or None if that is not inside the disc."""
    return disc_camera_of(spot.camera).pose_at(spot.pixel)
