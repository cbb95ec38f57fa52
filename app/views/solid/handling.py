"""Selecting, pasting and filling among cubes and spheres."""

from collections.abc import Sequence

import numpy as np
import shapely

from ....core import Pattern, Universe
from ....core.analysis.clicking import Clicked, solid_object_near
from ....core.editing.area import Area
from ....core.editing.prism import Prism
from ....core.editing.selection import Selection
from ....core.editing.volume import Volume
from ....tilings.arrays import Box, Cells, Floats, box_around
from ....tilings.solid.symmetry import SolidMotion, SolidSymmetry
from ..camera import Camera, Shapes, Spot
from ..handling import MOST_CELLS_SHOWN, Handling
from ..overlays import Outlines, tint
from .camera import SolidCamera, solid_camera_of
from .orbit_camera import CORNERS
from .prism_outlines import prism_outlines
from .view import Corners, SolidView

_MOST_ROWS_SIFTED = 20_000
"""In a larger pattern a selection takes all its layers, since finding fewer would slow a drag."""
_PATHS = 31
_ENDLESS = 2**62
_REVERSED = "packed spheres allow that only with their layers in reverse order"


class SolidHandling(Handling):
    side_names, unit = ("Width", "Height", "Depth"), "cells"

    def __init__(self, view: SolidView):
        self._view, self._solid = view, view.solid

    def place_at(
        self, spot: Spot, shown: Pattern | None = None, carried: Cells | None = None
    ) -> Floats | None:
        """A point of the layer, or in the orbit view the middle of cells that rest on a face."""
        view, solid = self._view, self._solid
        if shown is not None and carried is not None and not view.takes_strokes(spot):
            for hit in view.target(spot, shown, adds=False):
                free = view.target(spot, shown, adds=True)[0]
                out = solid.centres(free - hit)
                reach = solid.middle(carried) @ out - (solid.centres(carried) @ out).min()
                return np.asarray(solid.centres(free) + reach * out)
        address = view.place(spot)
        return None if address is None else address @ solid.vectors

    def place_in_view(self, camera: SolidCamera) -> Floats:
        return self._solid.centres(np.array(camera.slice.cell))

    def is_on(self, selection: Volume, spot: Spot) -> bool:
        return bool(selection.holds(self._solid, self._view.pick(spot)).any())

    def drawn(self, path: Sequence[Spot], is_lasso: bool, shown: Pattern, is_thin: bool) -> Volume:
        """The prism under a lasso or rectangle, which goes straight through the slice's layers."""
        flat = solid_camera_of(path[-1].camera).slice
        origin = np.array(flat.cell)
        addresses = []
        for camera, pixel in path if is_lasso else (path[0], path[-1]):
            then = solid_camera_of(camera).slice
            inside = np.minimum(pixel, (then.width, then.height))
            addresses.append(then.offsets_at(inside) + (then.cell - origin))
        points = np.array(addresses) @ flat.flattening
        if is_lasso:
            shape = Area.lasso(points).area
        elif self._solid.is_round:
            shape = shapely.box(*box_around(points))
        else:  # along the edges of the cubes whose centres it holds
            shape = shapely.box(*np.ceil(points.min(0)) - 0.5, *np.floor(points.max(0)) + 0.5)
        if not shape.area:
            return Volume()
        frame = np.column_stack([flat.flattening, np.eye(3)[flat.axis]])
        prism = Prism.of(shape, (0, 0), origin, frame)
        if not is_thin:
            prism = prism._replace(layers=self._layers_for(prism, flat.axis, shown))
        return Volume((prism,))

    def _layers_for(self, prism: Prism, axis: int, shown: Pattern) -> tuple[int, int]:
        """The layers of the bounds, or of the cells that it goes through, or else of a cube."""
        extent = self._view.extent_of_bounds(shown)
        if extent is None:
            if shown.store.row_count <= _MOST_ROWS_SIFTED:
                through = prism._replace(shape=prism.shape.envelope, layers=(-_ENDLESS, _ENDLESS))
                shown = Volume((through,)).part_of(shown)
            extent = self._view.extent(shown)
        if extent is None:
            x0, y0, x1, y1 = prism.shape.bounds
            side = max(round(min(x1 - x0, y1 - y0)), 1)
            return -(side // 2), (side - 1) // 2
        low, high = (corner[axis] - prism.origin[axis] for corner in extent)
        return min(low, 0), max(high, 0)

    def object_under(self, universe: Universe, spot: Spot) -> Clicked | None:
        """The object at a spot. On an empty cell of the slice, one in the next layers counts."""
        present, flat = universe.snapshot().changed(marks=None), solid_camera_of(spot.camera).slice
        cells = self._view.target(spot, present, adds=False)
        if self._view.takes_strokes(spot):
            near = cells + np.indices((3, 3, 3)).reshape(3, -1).T - 1
            gaps = np.linalg.norm(flat.centres(near) - spot.pixel, axis=1) / flat.cell_pixels
            is_behind = (near[:, flat.axis] != flat.layer) & (gaps < 0.71)
            cells = np.vstack([cells, near[is_behind][gaps[is_behind].argsort()]])
        live = cells[present.states_at(cells) > 0]
        return solid_object_near(present, live[:1]) if len(live) else None

    def everything(self, pattern: Pattern) -> Volume | None:
        extent = self._view.extent(pattern)
        return extent and Volume.box(*extent)

    def areas_to_fill(self, camera: SolidCamera, setup: Pattern) -> dict[str, Selection]:
        extent = self._view.extent_of_bounds(setup)
        return {"The whole universe": Volume.box(*extent)} if extent else {}

    def box_in_view(self, camera: SolidCamera, sides: Sequence[int]) -> Volume:
        low = camera.slice.cell - np.array(sides) // 2
        return Volume.box(low, low + sides - 1)

    def direction(self, camera: SolidCamera, right: int, down: int, nearer: int) -> Floats:
        flat = camera.slice
        return np.asarray((right, down) @ flat.steps + nearer * np.eye(3)[flat.axis])

    def as_seen(self, camera: SolidCamera, symmetry: SolidSymmetry) -> tuple[SolidSymmetry, str]:
        solid, flat = self._solid, camera.slice
        look = next(look for look, each in solid.in_layers(2).items() if each == symmetry)
        picture = np.linalg.inv(solid.vectors) @ flat.flattening
        found = solid.in_layers(flat.axis, picture)
        wanted = found[look.nearest([*found])]
        return wanted, _REVERSED if wanted[flat.axis][flat.axis] < 0 else ""

    def section(self, camera: SolidCamera) -> tuple[int, int]:
        return camera.slice.axis, camera.slice.layer

    def outlines(self, selection: Volume, camera: SolidCamera, colour: int) -> list[Outlines]:
        axis, layer = self.section(camera)
        shapes = [n for each in selection.prisms for n in prism_outlines(each, axis, layer, colour)]
        if selection.listed.population:
            shapes += self._cells(selection.listed.cells(), camera, colour, 0.25)[0]
        return shapes

    def ghost(
        self, cells: Cells, is_sample: bool, camera: SolidCamera, colour: int
    ) -> tuple[list[Outlines], Corners]:
        return self._cells(cells, camera, colour, 0.4)

    def _cells(
        self, cells: Cells, camera: SolidCamera, colour: int, opacity: float
    ) -> tuple[list[Outlines], Corners]:
        """Some cells in both parts, within their box, and its corners."""
        (axis, layer), low, high = self.section(camera), cells.min(axis=0), cells.max(axis=0)
        shapes = prism_outlines(Prism.box(low, high), axis, layer, colour, is_faint=True)
        flat, deep = _some(cells[cells[:, axis] == layer], MOST_CELLS_SHOWN), _some(cells, 300)
        shapes.append(Outlines(flat, tint(colour, opacity), tint(colour), part=0))
        fade = min(1, (10 / len(deep)) ** 0.4)  # so that many behind each other stay clear
        # Shapes that overlap in one path leave holes, so cells near each other go apart.
        shapes += [
            Outlines(deep[n::_PATHS], tint(colour, opacity * fade), tint(colour, fade), part=1)
            for n in range(min(len(deep), _PATHS))
        ]
        return shapes, (tuple(low.tolist()), tuple(high.tolist()))

    def carried(self, shapes: Shapes, motion: SolidMotion) -> Shapes:
        return motion.images(shapes)

    def extent_of(self, selection: Volume) -> Corners:
        low, high = selection.corners.tolist()
        return tuple(low), tuple(high)

    def spell_size(self, selection: Volume) -> str:
        sides = np.ptp(selection.corners, axis=0) + 1
        if self._solid.is_round and selection.is_one_prism:  # the axes slant across its sides
            sides = selection.prisms[0].sides
        return " × ".join(f"{max(round(side), 1):,}" for side in sides.tolist())

    def pixels_around(self, extent: Corners, camera: Camera) -> Box:
        """An extent's pixels in the slice, or in the orbit view if the slice does not show it."""
        whole, corners = solid_camera_of(camera), np.where(CORNERS, extent[1], extent[0])
        flat, half = whole.slice, whole.slice.cell_pixels / 2
        left, top, right, bottom = box_around(flat.centres(corners))
        if whole.shows_slice and min(right, bottom, flat.width - left, flat.height - top) > 0:
            return left - half, top - half, min(right + half, flat.width), bottom + half
        return box_around(whole.orbit.to_pixels(corners, CORNERS - 0.5) + whole.orbit_corner)


def _some(cells: Cells, most: int) -> Cells:
    return cells[:: 1 + len(cells) // most]
