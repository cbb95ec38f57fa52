"""Cubes and spheres: a flat slice to draw on, beside an orbit view to watch."""

import math
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np

from ....core import Pattern
from ....core.labels import label_cells
from ....core.stores.cell_store import CellStore
from ....tilings import Space
from ....tilings.arrays import Cells, Floats, Points, unique_rows
from ....tilings.needs import is_met, solid_of
from ..camera import Camera, Spot
from ..colours.colouring import Colouring
from ..colours.palette import Palette
from ..frame import Frame
from ..overlays import Outlines, Sign, Sketch, tint
from ..view import Painter, View
from .camera import SolidCamera, solid_camera_of
from .orbit_camera import CORNERS
from .orbit_look import box_of
from .orbit_picking import pick
from .orbit_sketches import sketch_solid, sketch_solid_phases
from .slice_key import CONTROLS, signs_of

Corners: TypeAlias = tuple[tuple[int, ...], tuple[int, ...]]
"""The least and the greatest x, y and z of some cells."""
_ROOM = 4
"""How many cells from its middle the orbit view shows at least, when it is fitted."""
_SHEET, _SLACK = 0.17, 0.05
"""The sheet's reach, and how far a followed pattern may stray, as shares of the eye's distance."""
_SHEET_COLOUR = 0x3D8BE6
_MOST_DRAFTED, _SMALL_BOX = 10_000, 100
_CROWD, _MOST_LISTED = 500, 20_000
_NO_CELLS = np.zeros((0, 3), np.int64)


class _Inhabited(tuple[tuple[int, ...], tuple[int, ...]]):
    """`Corners` that know the cells between them, if those are few enough to list."""

    cells = _NO_CELLS


class SolidView(View[SolidCamera]):
    """The view of three dimensions. Its extents are `Corners`."""

    colourings = (Colouring.STATE, Colouring.AGE, Colouring.DEPTH)
    controls = CONTROLS
    introduction = (
        "Draw on the grid, one layer at a time: {key:layer up} and {key:layer down} change the "
        "layer. In the 3D view, drag to turn, click to add a cell, and Shift+click to remove one. "
        "{key:follow} keeps a moving pattern in view."
    )
    paste_hint = (
        "{key:layer up} and {key:layer down} change the layer. To tip it over, slice across x "
        "or y ({key:slice axis}) and then turn it."
    )
    has_pale_cells = True
    no_cell_hint = "Click a cell, or the blue sheet that marks the layer. Drag to turn the view."

    def __init__(self, space: Space):
        super().__init__(space)
        self.solid = solid_of(space)
        self.first_camera = self.resized(SolidCamera(), 800, 600, 1)

    @staticmethod
    def suits(space: Space) -> bool:
        return is_met(solid_of, space)

    # Pictures

    def painter(self) -> Painter:
        from .slice_painter import SolidPainter

        return SolidPainter()

    def draft(self, frame: Frame, palette: Palette) -> Sketch:
        camera, pattern = solid_camera_of(frame.camera), frame.pattern
        orbit = sketch_solid(camera.orbit, pattern, palette)
        outlines = [each._replace(part=1) for each in orbit.outlines]
        low, high = camera.slice.box()
        if bounds := self.extent_of_bounds(pattern):
            low, high = np.maximum(low, bounds[0]), np.minimum(high, bounds[1])
        if 0 < math.prod(sides := (high - low + 1).clip(0).tolist()) <= _MOST_DRAFTED:
            cells = low + np.indices(sides).reshape(3, -1).T
            states = pattern.store.states_at(cells)
            colours = palette.for_combined(pattern).colours(0 * states, states)
            outlines += [
                Outlines(cells[colours == colour], colour, palette.outline, part=0)
                for colour in np.unique(colours).tolist()
            ]
        return Sketch(replace(camera, orbit=orbit.camera), None, outlines)  # type: ignore[arg-type]

    def shapes(self, cells: Cells) -> Cells:
        return cells

    def centres(self, cells: Cells) -> Cells:
        return cells[:, None]

    def rings(self, cells: Cells) -> list[Floats]:
        """The six faces of the box round them."""
        corners = np.where(CORNERS, cells.max(axis=0) + 0.5, cells.min(axis=0) - 0.5)
        return [corners[ends == end][[0, 1, 3, 2]] for ends in CORNERS.T for end in (0, 1)]

    def slid(self, rings: Floats, way: Points) -> Floats:
        return rings + self.solid.addresses_at(way)

    def emblems(self, cells: Cells, outline: Points) -> Floats:
        """Three copies of a small figure in each cell, one across each axis, to show all round."""
        planes = np.eye(3)[[[0, 1], [0, 2], [1, 2]]]
        return np.vstack([cells[:, None] + outline @ each for each in planes])

    def overlays(self, camera: SolidCamera, shown: Pattern) -> list[Outlines]:
        """The sheet, which marks the slice in the orbit view. Over a crowd it is only a rim."""
        low, high = _sheet(camera)
        if bounds := self.extent_of_bounds(shown):
            low, high = np.maximum(low, bounds[0]), np.minimum(high, bounds[1])
        if (low > high).any() or not (camera.shows_slice or camera.is_cut):
            return []
        first, second = abs(camera.slice.steps)
        ways = np.array([0 * first, first, first + second, second])
        corners = low + ways * (high - low + 1) - (first + second) / 2
        is_crowd = shown.store.population > _CROWD
        fill, rim = None if is_crowd else tint(_SHEET_COLOUR, 0.08), tint(_SHEET_COLOUR, 0.6)
        return [Outlines(corners[None], fill, rim, dashed=is_crowd, part=1)]

    def signs(self, camera: SolidCamera, palette: Palette) -> list[Sign]:
        return signs_of(camera, palette)

    def not_hiding(self, cells: Cells, cell: Cells) -> Cells:
        return cells[(cells < cell).any(axis=1)]

    def sketches(
        self, generations: list[CellStore], setup: Pattern, size: SolidCamera, palette: Palette
    ) -> list[Sketch]:
        whole = size.changed(shows_slice=False).orbit
        return sketch_solid_phases(generations, setup, whole, palette)

    # Pointing

    def takes_strokes(self, spot: Spot) -> bool:
        return solid_camera_of(spot.camera).is_in_slice(spot.pixel)

    def place(self, spot: Spot) -> Floats | None:
        """The address, with fractions, at which a spot meets the layer, if it does."""
        offset = _offset_at(spot)
        return None if offset is None else offset + solid_camera_of(spot.camera).slice.cell

    def pick(self, spot: Spot, since: Spot | None = None) -> Cells:
        """The layer's cells under a spot or a stroke. In the orbit view, only the sheet has any."""
        camera = solid_camera_of(spot.camera)
        flat = camera.slice
        if since is not None:
            before = solid_camera_of(since.camera).slice
            rim = flat.width, flat.height  # a stroke stops at the orbit view
            end = flat.offsets_at(np.minimum(spot.pixel, rim))
            start = before.offsets_at(np.minimum(since.pixel, rim))
            start = (start + np.subtract(before.cell, flat.cell)) * abs(flat.steps).sum(axis=0)
            count = min(int(2 * abs(end - start).max()) + 2, 10_000)
            return unique_rows(flat.cells_near(np.linspace(start, end, count)))[0]
        if (offset := _offset_at(spot)) is None:
            return _NO_CELLS
        cell, (low, high) = flat.cells_near(offset[None]), _sheet(camera)
        is_there = camera.is_in_slice(spot.pixel) or ((low <= cell) & (cell <= high)).all()
        return cell if is_there else _NO_CELLS

    def target(self, spot: Spot, pattern: Pattern, adds: bool) -> Cells:
        camera = solid_camera_of(spot.camera)
        if camera.is_in_slice(spot.pixel):
            return self.pick(spot)
        if hit := pick(camera.orbit, pattern.store, camera.in_orbit(spot.pixel)):
            return (hit.free if adds else hit.cell)[None]
        has_sheet = camera.shows_slice or camera.is_cut or pattern.is_empty
        return self.pick(spot) if adds and has_sheet else _NO_CELLS

    def tile_pixels(self, camera: SolidCamera) -> float:
        return (camera.slice if camera.shows_slice else camera.orbit).cell_pixels

    def coordinates(self, spot: Spot) -> str:
        if not self.takes_strokes(spot):
            return ""
        return "x {:,}   y {:,}   z {:,}".format(*self.pick(spot)[0].tolist())

    # Moving the camera

    def extent(self, pattern: Pattern) -> Corners | None:
        cells = [*(box_of(pattern.store) or ()), *label_cells(self.space, pattern.labels)]
        if not cells:
            return None
        extent = _Inhabited(tuple(end(cells, axis=0).tolist()) for end in (np.min, np.max))
        if pattern.store.population <= _MOST_LISTED:
            extent.cells = pattern.store.cells()
        return extent

    def extent_of_bounds(self, setup: Pattern) -> Corners | None:
        sides = setup.bounds and setup.bounds.plain_sides
        return ((0, 0, 0), tuple(side - 1 for side in sides)) if sides else None

    def first_extent(self, pattern: Pattern) -> Corners | None:
        """A start in the middle of a small box is shown with all the room that it will fill."""
        cells, box = self.extent(pattern), self.extent_of_bounds(pattern)
        if cells is None or box is None or max(box[1]) >= _SMALL_BOX:
            return cells
        middle = np.array(box[1]) // 2
        return box if ((cells[0] <= middle) & (middle <= cells[1])).all() else cells

    def fitted(self, camera: SolidCamera, extent: Corners | None) -> SolidCamera:
        """The camera on a whole box. The slice finds cells near the chosen or the middle layer."""
        low, high = np.array(extent or ((0, 0, 0), (0, 0, 0)))
        flat, layer, axis = camera.slice.fitted(low, high), camera.slice.layer, camera.slice.axis
        if layer and low[axis] <= layer <= high[axis]:
            flat = flat.on_layer(layer)
        if isinstance(extent, _Inhabited) and len(layers := extent.cells[:, axis]):
            flat = flat.on_layer(int(layers[abs(layers - flat.layer).argmin()]))
        room = (_ROOM - (high - low) // 2).clip(min=0)
        return camera.changed(slice=flat, orbit=camera.orbit.fitted(low - room, high + room))

    def showing(self, camera: SolidCamera, cell: Cells) -> SolidCamera:
        flat, orbit = camera.slice, camera.orbit
        if (layer := int(cell[0, flat.axis])) != flat.layer:
            flat = flat.on_layer(layer)
        if not _is_inside(flat, flat.centres(cell), margin=-0.6 * flat.cell_pixels):
            flat = flat.looking_at(cell[0])
        if not _is_inside(orbit, orbit.to_pixels(cell)):
            orbit = orbit.looking_at(cell[0])
        return camera.changed(slice=flat, orbit=orbit)

    def sees(self, camera: SolidCamera, extent: Corners) -> bool:
        pixels, size = _corner_pixels(camera, extent), (camera.orbit.width, camera.orbit.height)
        return bool(((pixels.max(axis=0) > 0) & (pixels.min(axis=0) < size)).all())

    def sees_cells(self, camera: SolidCamera, pattern: Pattern) -> bool:
        cells, flat, orbit = pattern.live.cells(), camera.slice, camera.orbit
        own = cells[(cells[:, flat.axis] == flat.layer) & camera.shows_slice]
        return any(
            ((pixels > 0) & (pixels < (part.width, part.height))).all(axis=1).any()
            for part, pixels in ((orbit, orbit.to_pixels(cells)), (flat, flat.centres(own)))
        )

    def sees_all(self, camera: SolidCamera, extent: Corners) -> bool:
        return _is_inside(camera.orbit, _corner_pixels(camera, extent))

    def is_lost(self, camera: SolidCamera, extent: Corners) -> bool:
        return bool(np.ptp(_corner_pixels(camera, extent), axis=0).max() < 1)

    def resized(
        self, camera: SolidCamera, width: int, height: int, pixel_ratio: float
    ) -> SolidCamera:
        """The camera with a new size. One that comes from another space is made to suit this."""
        return camera.changed(
            width=width,
            height=height,
            pixel_ratio=pixel_ratio,
            slice=replace(camera.slice, is_round=self.solid.is_round),
            orbit=replace(camera.orbit, is_round=self.solid.is_round),
        )

    def restored(self, camera: SolidCamera, kept: dict[str, Any]) -> SolidCamera:
        return self.linked(camera, super().restored(camera, kept), self)

    # Following

    def following(self, camera: SolidCamera, pattern: Pattern, start: Pattern) -> SolidCamera:
        """The camera moved to a pattern's middle, with slack so that an oscillator is steady."""
        if (box := box_of(pattern.live)) is None:
            return camera
        (low, high), orbit = box, camera.orbit
        slack = np.minimum(_SLACK * orbit.distance, (high - low) / 2)
        middle, here = (high - low) / 2, np.subtract(orbit.cell, low) + orbit.offset
        return _looking_at(camera, low, here.clip(middle - slack, middle + slack))

    def backed_away(self, camera: SolidCamera, pattern: Pattern) -> SolidCamera:
        if pattern.store.population > _MOST_LISTED or (box := box_of(pattern.live)) is None:
            return camera
        share = camera.orbit.distance / camera.orbit.fitted(*box).distance
        return camera.changed(orbit=camera.orbit.zoomed(share / 1.3)) if share < 1 else camera

    def middle(self, pattern: Pattern, heading: Points | None = None) -> Points | None:
        if (box := box_of(pattern.live)) is None:
            return None
        middle: Points = np.mean(box, axis=0) @ self.solid.vectors
        return middle

    def aimed(self, camera: SolidCamera, place: Points) -> SolidCamera:
        return _looking_at(camera, np.zeros(3, np.int64), place @ np.linalg.inv(self.solid.vectors))

    def has_only_moved(self, camera: SolidCamera, later: SolidCamera) -> bool:
        return later == camera.changed(
            slice=replace(camera.slice, cell=later.slice.cell, offset=later.slice.offset),
            orbit=replace(camera.orbit, cell=later.orbit.cell, offset=later.orbit.offset),
        )


def _looking_at(camera: SolidCamera, cell: Cells, offset: Floats) -> SolidCamera:
    """The camera with both parts moved to one place."""
    return camera.changed(
        slice=camera.slice.looking_at(cell, offset), orbit=camera.orbit.looking_at(cell, offset)
    )


def _sheet(camera: SolidCamera) -> tuple[Cells, Cells]:
    """The first and the last cell of the part of the layer that the orbit view marks."""
    flat, orbit = camera.slice, camera.orbit
    across = abs(flat.steps).sum(axis=0)
    middle = np.where(across, orbit.cell, flat.layer)
    reach = across * min(max(round(_SHEET * orbit.distance), 1), 2**60)
    return middle - reach, middle + reach


def _offset_at(spot: Spot) -> Floats | None:
    """Where a spot meets the layer, measured from the slice's `cell`, or None if it does not."""
    camera = solid_camera_of(spot.camera)
    flat, orbit = camera.slice, camera.orbit
    if camera.is_in_slice(spot.pixel):
        return flat.offsets_at(spot.pixel)
    eye = orbit.eye + np.subtract(orbit.cell, flat.cell)
    ray = orbit.ray(camera.in_orbit(spot.pixel))
    if eye[flat.axis] * ray[flat.axis] >= 0 or abs(ray[flat.axis]) < 1e-3 or orbit.cell_pixels < 1:
        return None
    offset: Floats = eye - ray * eye[flat.axis] / ray[flat.axis]
    return offset


def _is_inside(camera: Camera, pixels: Points, margin: float = 0) -> bool:
    size = np.array([camera.width, camera.height])
    return bool(((pixels > margin) & (pixels < size - margin)).all())


def _corner_pixels(camera: SolidCamera, extent: Corners) -> Points:
    return camera.orbit.to_pixels(np.where(CORNERS, extent[1], extent[0]), CORNERS - 0.5)
