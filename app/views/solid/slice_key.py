"""The words, the axes and the controls that say where the slice is."""

import math
from dataclasses import replace
from functools import partial
from typing import get_args

import numpy as np

from ....tilings.arrays import Points
from ..camera import Point
from ..colours.palette import Palette, mixed
from ..overlays import Sign, tint
from ..view import Control
from .camera import SolidCamera
from .orbit_camera import OrbitCamera
from .slice_camera import Axis, SliceCamera

_AXIS_COLOURS = (0xD9534F, 0x2E9E5B, 0x3D8BE6)
_MARGIN, _LINE, _AXIS_PIXELS = 10, 20, 30
_KEY_FROM_PIXELS, _NUMBERS_FROM_PIXELS, _DIGIT_PIXELS = 240, 12, 8


def next_layer_colours(palette: Palette) -> tuple[int, int]:
    """The colours in which the slice shows the layers below and above its own."""
    live = np.array(palette.live[:2], np.uint32)
    below, above = mixed(live, palette.dead[0], np.array([0.68, 0.15])).tolist()
    return below, above


def signs_of(camera: SolidCamera, palette: Palette) -> list[Sign]:
    """The slice's heading, key and numbers, each part's axes, and the 3D view's place."""
    flat, orbit, (left, top) = camera.slice, camera.orbit, camera.orbit_corner
    ink, muted, reach = tint(palette.ink), tint(palette.ink, 0.6), _AXIS_PIXELS + 2 * _MARGIN
    signs = _axes((camera.width - reach, top + reach), orbit.vectors @ orbit.axes[:2].T)
    place = "Looking at ({}, {}, {})".format(*orbit.cell)
    signs.append(Sign((left + _MARGIN, camera.height - _LINE - _MARGIN), [(place, muted)]))
    if not camera.shows_slice:
        return signs
    below, above = next_layer_colours(palette)
    solid, hollow = "●○" if flat.is_round else "■□"
    heading = [(f"Layer {_layer_name(camera)}", ink)]
    key = [(f"    {solid}", below), (" below   ", muted), (hollow, above), (" above", muted)]
    ways = flat.flattening * (np.arange(3) != flat.axis)[:, None]
    x, y = (2 * _MARGIN, 2 * _MARGIN + _LINE) - (_AXIS_PIXELS + _MARGIN) * ways.min(axis=0)
    return [
        *signs,
        *_numbers(flat, ink, muted),
        *_axes((x, y), ways),
        Sign((_MARGIN, _MARGIN), heading + key * (flat.width >= _KEY_FROM_PIXELS)),
        Sign((left + _MARGIN, top + _MARGIN), [("Drag to turn", muted)]),
    ]


def _numbers(flat: SliceCamera, ink: int, muted: int) -> list[Sign]:
    """The numbers of the columns along the foot, and of the rows on the right, with 0 stressed."""
    if flat.is_round or flat.cell_pixels < _NUMBERS_FROM_PIXELS:  # spheres' columns slant
        return []
    (low, high), signs = flat.box(), []
    for is_row, axis in enumerate(abs(flat.steps).argmax(axis=1)):
        widest = _DIGIT_PIXELS * max(len(str(end[axis])) for end in (low, high))
        every = math.ceil((_LINE if is_row else widest + _DIGIT_PIXELS) / flat.cell_pixels)
        for number in range(low[axis] - low[axis] % every, high[axis], every):
            x, y = flat.centres(np.where(np.arange(3) == axis, number, flat.cell))
            width, foot = _DIGIT_PIXELS * len(str(number)), flat.height - _LINE
            x, y = (flat.width - width - 7, y - 8) if is_row else (x - width / 2, foot)
            if x > 0 and (2 * _LINE < y < foot - _LINE if is_row else x + width < flat.width):
                signs.append(Sign((x, y), [(str(number), muted if number else ink)]))
    return signs


def _axes(root: Point, ways: Points) -> list[Sign]:
    """A line from one pixel along each axis, but for one that points at the eye."""
    return [
        Sign(tuple(root + _AXIS_PIXELS * way), [(name, tint(colour))], root)
        for name, colour, way in zip("xyz", _AXIS_COLOURS, ways, strict=True)
        if np.linalg.norm(way) > 0.1
    ]


def _layer_name(camera: SolidCamera) -> str:
    return f"{'xyz'[camera.slice.axis]} = {camera.slice.layer:,}"


def _climbed(camera: SolidCamera, rise: int) -> SolidCamera:
    return camera.changed(slice=camera.slice.on_layer(camera.slice.layer + rise))


def _across(camera: SolidCamera, axis: Axis) -> SolidCamera:
    return _facing_cut(camera.changed(slice=replace(camera.slice, axis=axis)))


def _facing_cut(camera: SolidCamera) -> SolidCamera:
    """The camera turned, if it has a cut and would hardly see the side which that lays open."""
    orbit = camera.orbit
    normal = np.linalg.inv(orbit.vectors)[:, camera.slice.axis]
    if not camera.is_cut or orbit.axes[2] @ normal < -0.25:
        return camera
    yaw = orbit.yaw if camera.slice.axis == 2 else math.degrees(math.atan2(*normal[:2])) + 25
    return camera.changed(orbit=replace(orbit, yaw=yaw % 360, pitch=OrbitCamera.pitch))


def _axis_control(axis: Axis) -> Control:
    return Control(
        "slice axis",
        "xyz"[axis],
        partial(_across, axis=axis),
        lambda camera: camera.slice.axis == axis,
    )


CONTROLS = (
    Control("", "Layer"),
    Control("layer down", "−", partial(_climbed, rise=-1)),
    Control("", _layer_name),
    Control("layer up", "+", partial(_climbed, rise=1)),
    None,
    Control("", "Across"),
    *map(_axis_control, get_args(Axis)),
    None,
    Control(
        "cut away",
        "Cut away",
        lambda camera: _facing_cut(camera.changed(is_cut=not camera.is_cut)),
        lambda camera: camera.is_cut,
    ),
    Control(
        "hide slice",
        "3D only",
        lambda camera: camera.changed(shows_slice=not camera.shows_slice),
        lambda camera: not camera.shows_slice,
    ),
)
