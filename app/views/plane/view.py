"""The plane: each tile is shown where it lies, one generation at a time."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import shapely

from ....core import Pattern, Universe
from ....core.bounds import held
from ....core.editing.area import Area
from ....core.stores.cell_store import CellStore
from ....tilings import Space, Tiling, plane_of
from ....tilings.arrays import Box, Cells, Points, box_around
from ....tilings.tiling import widened
from ..camera import Camera, Point, Spot
from ..colours.colouring import Colouring
from ..colours.palette import Palette
from ..frame import Frame
from ..overlays import Outlines, Ruler, Sketch
from ..view import Painter, View
from .head import end_towards, heads_of, middle_of
from .label_boxes import label_corners
from .seams import seam_outlines
from .sketches import sketch_cells, sketch_phases, thinned
from .viewport import DEFAULT_TILE_PIXELS, Viewport, point_at, viewport_of

_MOST_DRAFTED = 40_000
_SLACK = 0.15
"""How far, as a share of the view, a followed pattern may stray before the camera moves."""
_LEAD = 0.2
"""How far from the middle, as a share of the view, the head of a long trail is kept."""
_HINT_PIXELS = 80
"""The room that a fitted pattern leaves for a hint below it, unless the view is very low."""
_RULED_BELOW_TILE_PIXELS, _LONGEST_RULER = 4, 160


class PlaneView(View[Viewport]):
    """The view of a tiling. Its shapes are polygons of the plane, and its extents are boxes."""

    first_camera = Viewport()
    colourings = tuple(each for each in Colouring if each is not Colouring.DEPTH)
    fitted_tile_pixels = DEFAULT_TILE_PIXELS
    """How wide a tile is when a small pattern is fitted."""
    has_height = True
    """Whether the universe has a second side, which bounds then need."""

    def __init__(self, space: Space):
        super().__init__(space)
        self.tiling = self.surface = plane_of(space)
        """The universe's tiling, and the one that is drawn."""

    @staticmethod
    def suits(space: Space) -> bool:
        return isinstance(space, Tiling)

    def painter(self) -> Painter:
        from .painter import PlanePainter

        return PlanePainter(self.surface)

    def draft(self, frame: Frame, palette: Palette) -> Sketch | None:
        camera, pattern, surface = viewport_of(frame.camera), frame.pattern, self.surface
        if camera.width * camera.height > _MOST_DRAFTED * self.tile_pixels(camera) ** 2:
            return None
        cells = surface.cells_in(*widened(camera.box, surface.tile_radius))
        cells = cells[(self.cells_behind(cells) == cells).all(axis=1)]
        cells = cells[held(pattern.bounds, self.tiling, cells)]
        ground = cells, surface.corners(cells)
        return sketch_cells(surface, pattern.store, camera, ground, palette.for_combined(pattern))

    def cells_seen(self, camera: Viewport, universe: Universe) -> Pattern:
        return universe.snapshot(camera.box)

    def shapes(self, cells: Cells) -> Points:
        return self.tiling.corners(cells)

    def centres(self, cells: Cells) -> Points:
        return self.tiling.centres(cells)[:, None]

    def rings(self, cells: Cells) -> list[Points]:
        return Area.around(self.tiling, cells).outlines()

    def emblems(self, cells: Cells, outline: Points) -> Points:
        return self.centres(cells) + float(min(1, self.tiling.tile_area) ** 0.5) * outline

    def overlays(self, camera: Viewport, shown: Pattern) -> list[Outlines]:
        seams = shown.bounds.seams(self.tiling, camera.box) if shown.bounds else []
        return seam_outlines(seams, camera)

    def ruler(self, camera: Viewport) -> Ruler | None:
        if self.tile_pixels(camera) >= _RULED_BELOW_TILE_PIXELS:
            return None
        most = _LONGEST_RULER / camera.scale
        power = 10 ** max(0, math.floor(math.log10(most)))
        edges = max((n * power for n in (1, 2, 5) if n * power <= most), default=1)
        return Ruler(edges, round(edges * camera.scale))

    def thinned(self, store: CellStore) -> CellStore:
        return thinned(store, plane_of(self.space))

    def sketches(
        self, generations: list[CellStore], setup: Pattern, size: Viewport, palette: Palette
    ) -> list[Sketch]:
        phases = self.pictures(generations)
        return sketch_phases(self.surface, phases, size, palette.for_rule(setup.rule))

    def pick(self, spot: Spot, since: Spot | None = None) -> Cells:
        cells = self.tiling.cells_along(point_at(since or spot), point_at(spot))
        return cells if since else cells[:1]

    def tile_pixels(self, camera: Viewport) -> float:
        return camera.tile_pixels(self.surface)

    def coordinates(self, spot: Spot) -> str:
        return "x {:,.1f}   y {:,.1f}".format(*point_at(spot))

    def extent(self, pattern: Pattern) -> Box | None:
        box = pattern.extent_with_marks()
        if not pattern.labels:
            return box
        return box_around(np.concatenate([np.reshape(box or (), (-1, 2)), label_corners(pattern)]))

    def extent_of_bounds(self, setup: Pattern) -> Box | None:
        return box_around(setup.bounds.outline(self.tiling)) if setup.bounds else None

    def fitted(self, camera: Viewport, extent: Box | None) -> Viewport:
        """The camera on a whole box, but no closer than the default zoom, to leave room to grow."""
        x0, y0, x1, y1 = extent or (0, 0, 0, 0)
        scale = self.fitted_tile_pixels / math.sqrt(self.surface.tile_area)
        margin = min(max(_HINT_PIXELS, 0.075 * camera.height), 0.15 * camera.height)
        for pixels, length in (
            (0.85 * camera.width, x1 - x0),
            (camera.height - 2 * margin, y1 - y0),
        ):
            scale = min(scale, pixels / max(length, 1))
        # Whole pixels make a grid of squares even.
        scale = math.floor(scale) if scale >= 2 else scale
        return camera.showing((x0 + x1) / 2, (y0 + y1) / 2, scale)

    def sees(self, camera: Viewport, extent: Box) -> bool:
        return bool(shapely.box(*extent).intersects(shapely.box(*camera.box)))

    def sees_all(self, camera: Viewport, extent: Box) -> bool:
        return bool(shapely.box(*camera.box).covers(shapely.box(*extent)))

    def is_lost(self, camera: Viewport, extent: Box) -> bool:
        return max(extent[2] - extent[0], extent[3] - extent[1], 1) * camera.scale < 1

    def linked(self, camera: Viewport, leader: Camera, leaders_view: View[Any]) -> Viewport:
        """The camera moved as another pane's, with tiles as large, so equal soups look equal."""
        if not isinstance(leader, Viewport):
            return camera
        ratio = self.tile_pixels(leader) / leaders_view.tile_pixels(leader)
        return replace(camera, scale=leader.scale / ratio).centred(
            leader.x * ratio, leader.y * ratio
        )

    def following(self, camera: Viewport, pattern: Pattern, start: Pattern) -> Viewport:
        """The camera moved to a pattern's middle, or as near as keeps its head in the picture.

        There is some slack, so that an oscillator does not shake it.
        """
        if (box := pattern.extent()) is None:
            return camera
        here, aim = np.array([camera.x, camera.y]), middle_of(box)
        size = np.array([camera.width, camera.height]) / camera.scale
        is_long = (np.subtract(box[2:], box[:2]) > 2 * _LEAD * size).any()
        if is_long and (heads := heads_of(pattern, box, start)):
            head = min(heads, key=lambda each: math.dist(each, here))
            aim = np.clip(aim, head - _LEAD * size, head + _LEAD * size)
        return self.aimed(camera, np.clip(here, aim - _SLACK * size, aim + _SLACK * size))

    def middle(self, pattern: Pattern, heading: Points | None = None) -> Points | None:
        if (box := pattern.extent()) is None:
            return None
        if heading is None:
            return middle_of(box)
        return end_towards(pattern, box, int(np.argmax([*-heading, *heading])))

    def aimed(self, camera: Viewport, place: Points) -> Viewport:
        return camera.showing(float(place[0]), float(place[1]), camera.scale)

    def has_only_moved(self, camera: Viewport, later: Viewport) -> bool:
        return later == camera.showing(later.x, later.y, camera.scale)

    def restored(self, camera: Viewport, kept: dict[str, Any]) -> Viewport:
        wanted = super().restored(camera, kept)
        return camera.showing(wanted.x, wanted.y, wanted.scale)

    # For figures

    def pictures(self, generations: Sequence[CellStore]) -> list[CellStore]:
        """The live cells of the drawn tiling, in each picture needed to show some generations."""
        return list(generations)

    def cells_behind(self, shown: Cells) -> Cells:
        """The universe's cells that some drawn tiles show. Only the line's past rows differ."""
        return shown

    # For the plane's tools

    def editable(self, box: Box) -> Box:
        """The part of the universe that a box on the screen marks out."""
        return box

    def lasso(self, path: Sequence[Point]) -> Area:
        """The selection that a path drawn with the lasso makes."""
        return Area.lasso(np.array(path))
