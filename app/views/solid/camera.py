"""The camera of three dimensions, which holds a slice and an orbit view side by side."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np

from ....tilings.arrays import Points
from ..camera import Camera, Part, Point, Shapes
from .orbit_camera import OrbitCamera
from .slice_camera import CIRCLE, SliceCamera

_SLICES_SHARE = 0.44
_FACE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_FACES = np.array([np.insert(_FACE, axis, 0, axis=1) for axis in range(3)])
"""The three faces of a cube that meet at its corner (0, 0, 0)."""


@dataclass(frozen=True)
class SolidCamera(Camera):
    """The slice on the left, or on top in a tall picture, and the orbit view in the rest.

    Its shapes are cells, with shape (n, 3), or polygons of addresses, with shape (n, corners, 3).
    """

    slice: SliceCamera = SliceCamera()  # noqa: RUF009 - immutable
    orbit: OrbitCamera = OrbitCamera()  # noqa: RUF009 - immutable
    is_cut: bool = False
    """Whether the orbit view hides what lies above the slice's layer."""
    shows_slice: bool = True

    @property
    def orbit_corner(self) -> tuple[int, int]:
        """The pixel at which the orbit view begins."""
        return self._division if self.shows_slice else (0, 0)

    @property
    def _division(self) -> tuple[int, int]:
        if self.height > 1.15 * self.width:
            return 0, round(_SLICES_SHARE * self.height)
        return round(_SLICES_SHARE * self.width), 0

    def changed(self, **changes: object) -> Self:
        """A copy with some fields changed, and with the parts' sizes and the cut to match."""
        whole = replace(self, **changes)  # type: ignore[arg-type]
        (left, top), ratio = whole._division, whole.pixel_ratio
        flat = replace(
            whole.slice, width=left or whole.width, height=top or whole.height, pixel_ratio=ratio
        )
        left, top = whole.orbit_corner
        orbit = replace(
            whole.orbit,
            width=whole.width - left,
            height=whole.height - top,
            pixel_ratio=ratio,
            cut_axis=flat.axis if whole.is_cut else None,
            cut_layer=flat.layer * whole.is_cut,
        )
        return replace(whole, slice=flat, orbit=orbit)

    def is_in_slice(self, pixel: Point) -> bool:
        left, top = self.orbit_corner
        return self.shows_slice and (pixel[0] < left if left else pixel[1] < top)

    def in_orbit(self, pixel: Point) -> Point:
        """A pixel of the whole picture, as the orbit view counts it."""
        left, top = self.orbit_corner
        return pixel[0] - left, pixel[1] - top

    @property
    def parts(self) -> tuple[Part, Part]:
        flat, orbit, shown = self.slice, self.orbit, self.shows_slice
        return (
            Part((0, 0, flat.width * shown, flat.height * shown), flat.to_pixels),
            Part((*self.orbit_corner, orbit.width, orbit.height), partial(_in_orbit, self)),
        )

    def to_pixels(self, shapes: Shapes) -> Points:
        return self.parts[not self.shows_slice].to_pixels(shapes)

    def panned(self, dx: float, dy: float) -> Self:
        return self.dragged((0, 0), (0, 0), dx, dy, slides=False)

    def dragged(self, start: Point, pixel: Point, dx: float, dy: float, slides: bool) -> Self:
        if self.is_in_slice(start):
            return self.changed(slice=self.slice.panned(dx, dy))
        return self.changed(orbit=(self.orbit.slid if slides else self.orbit.panned)(dx, dy))

    def zoomed(self, factor: float, about: Point | None = None) -> Self:
        """The camera with the part at a pixel zoomed, or else both.

        The orbit view zooms towards its middle, so that it goes on turning about the pattern.
        """
        flat, orbit = self.slice, self.orbit
        if about is None or self.is_in_slice(about):
            flat = flat.zoomed(factor, about)
        if about is None or not self.is_in_slice(about):
            orbit = orbit.zoomed(factor)
        return self.changed(slice=flat, orbit=orbit)


def _in_orbit(camera: SolidCamera, shapes: Shapes) -> Points:
    """The outlines of cells or polygons in the orbit view. Those behind the eye are NaN."""
    orbit = camera.orbit
    depths = orbit.seen(shapes)[..., 2:]
    if shapes.ndim == 3:
        pixels, depths = orbit.to_pixels(shapes), depths.max(axis=1)
    elif orbit.is_round:
        widths = orbit.focal_length / depths.clip(min=1e-3)
        pixels = orbit.to_pixels(shapes)[:, None] + CIRCLE * widths[:, None]
    else:  # one path round the faces that look at the eye, from the corner that they share
        to_eye = orbit.eye - (shapes - np.array(orbit.cell))
        faces = 0.5 - _FACES * (abs(to_eye) > 0.5)[..., None, None]
        corners = faces.reshape(-1, 12, 3) * np.where(to_eye < 0, -1, 1)[:, None]
        pixels = orbit.to_pixels(shapes[:, None], corners)
    pixels[depths[:, 0] < 1] = np.nan
    return pixels + camera.orbit_corner


def solid_camera_of(camera: Camera) -> SolidCamera:
    """A camera as that of three dimensions, for code that runs only there."""
    assert isinstance(camera, SolidCamera)
    return camera
