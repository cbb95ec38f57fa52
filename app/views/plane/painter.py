"""From a frame to a picture, at a cost that follows what is visible."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ....core.bounds import Bounds, held
from ....core.marks.layer import dead_and_alive
from ....core.stores.cell_store import CellStore
from ....core.stores.packed import CellQuery
from ....tilings import Tiling
from ....tilings.arrays import Cells, Integers
from ....tilings.neighbourhoods import neighbourhood_type_count, neighbourhood_types
from ....tilings.tiling import widened
from ..colours.colouring import Colouring, by_neighbourhood
from ..colours.palette import Colours, Palette, mixed
from ..far.painter import FarPainter, cell_colours
from ..far.trees import rows_in_view
from ..frame import Frame
from ..table import plane_view_of
from . import raster
from .supertiles import SupertileOutlines
from .viewport import Viewport

_MOST_POLYGONS = 120_000
_OUTLINES_FADE_BETWEEN = (4, 10)
_TINTS_FADE_BETWEEN = (10, 20)
"""Widths of a tile in pixels."""


class _TileMap(NamedTuple):
    """Which tile owns each pixel. It lasts until the view changes."""

    cells: Cells
    query: CellQuery
    kinds: Integers
    owners: raster.Owners


class PlanePainter:
    def __init__(self) -> None:
        self._far_view = FarPainter()
        self._supertiles = SupertileOutlines()
        self._map: _TileMap | None = None
        self._map_is_for: object = None
        self._types: Integers | None = None
        """The neighbourhood type of each mapped tile, once it has been asked for."""

    def render(self, frame: Frame, palette: Palette) -> Colours:
        """A new array of device pixels."""
        pixels = self._tiles(frame, palette)
        self._supertiles.draw(pixels, frame, palette.ink)
        return pixels

    def _tiles(self, frame: Frame, palette: Palette) -> Colours:
        view, pattern = frame.viewport, frame.pattern
        palette = palette.for_rule(pattern.rule)
        presentation = plane_view_of(pattern.tiling)
        past = frame.recent[: min(presentation.past_rows, max(0, math.ceil(view.box[3]) - 1))]
        tiling, (store,) = presentation.surface, presentation.pictures([pattern.store, *past])
        layer = pattern.marks.store if pattern.marks else None
        rows = 1 + len(past) if presentation.past_rows else None
        shape = math.ceil(view.height * view.pixel_ratio), math.ceil(view.width * view.pixel_ratio)
        pixels = np.empty(shape, np.uint32)
        tile_pixels = view.tile_pixels(tiling)
        if (
            tile_pixels * view.pixel_ratio < 3
            or view.width * view.height > _MOST_POLYGONS * tile_pixels**2
        ):
            _fill_ground(pixels, frame, palette, rows)
            dead, alive = dead_and_alive(layer, 2) if layer else (None, None)
            self._draw_marks(pixels, frame, tiling, dead, palette)
            self._far_view.draw(pixels, frame, tiling, store, palette)
            self._draw_marks(pixels, frame, tiling, alive, palette)
            return pixels

        wanted = view, pattern.tiling, pattern.bounds
        if self._map is None or wanted != self._map_is_for:
            self._map = _map_tiles(shape, view, pattern.tiling, pattern.bounds)
            self._map_is_for, self._types = wanted, None
        cells, query, kinds, owners = self._map
        states = rows_in_view(store, tiling, view).states_at(query)
        if frame.colouring is Colouring.NEIGHBOURHOOD and rows is None:
            if self._types is None:
                self._types = neighbourhood_types(tiling, cells)
            colours = by_neighbourhood(
                palette, self._types, neighbourhood_type_count(tiling), states
            )
        else:
            colours = cell_colours(frame, _calmed(palette, tile_pixels), cells, kinds, states)
        if layer is not None:
            marks = rows_in_view(layer, tiling, view).states_at(query)
            colours = np.where(marks > 0, palette.mark_colours[marks], colours)
        if rows is not None:  # the past is paler than the present, and ends where the run began
            earlier = cells[:, 1] > 0
            colours[earlier] = mixed(colours[earlier], palette.void, 0.25)
            colours[cells[:, 1] >= rows] = palette.void
        raster.colour_tiles(pixels, owners, np.insert(colours, 0, palette.void), palette.outline)
        return pixels

    def _draw_marks(
        self,
        pixels: Colours,
        frame: Frame,
        tiling: Tiling,
        marks: CellStore | None,
        palette: Palette,
    ) -> None:
        if marks is not None and marks.population:
            plain = replace(frame, colouring=Colouring.STATE)
            self._far_view.draw(pixels, plain, tiling, marks, palette.for_marks())


def _calmed(palette: Palette, tile_pixels: float) -> Palette:
    """Small dead tiles lose the tints of their kinds, which would only make a busy texture."""
    share = float(np.interp(tile_pixels, _TINTS_FADE_BETWEEN, (1, 0)))
    dead = mixed(np.array(palette.dead, np.uint32), palette.dead[0], share)
    return replace(palette, dead=tuple(dead.tolist()))


def _map_tiles(
    shape: tuple[int, int], view: Viewport, tiling: Tiling, bounds: Bounds | None
) -> _TileMap:
    presentation = plane_view_of(tiling)
    drawn = presentation.surface
    cells = drawn.cells_around(np.array([widened(view.box, drawn.tile_radius)]))
    cells = cells[presentation.in_use(cells)]
    cells = cells[held(bounds, tiling, presentation.cells_behind(cells))]
    corners = view.to_device_pixels(drawn.corners(cells))
    owners = np.zeros(shape, np.uint32)
    numbers = np.arange(1, len(cells) + 1, dtype=np.uint32)
    raster.fill_polygons(owners, corners, numbers, np.empty(corners.shape[1]))
    # Among tiles of several sizes, the outlines of the small ones crowd together first.
    width = view.tile_pixels(drawn) / (1 if len(drawn.kind_names) == 1 else 1.8)
    strength = int(np.interp(width, _OUTLINES_FADE_BETWEEN, (0, 255)))
    thickness = max(1, round(view.pixel_ratio))
    if presentation.past_rows:  # only the present row can be edited, so only it is ruled
        corners = corners[cells[:, 1] == 0]
        strength = min(255, 2 * strength)
    if strength:
        raster.stroke_outlines(owners, corners, thickness, strength)
        if bounds or presentation.past_rows:  # rim edges have no second tile to draw them
            raster.stroke_outlines(owners, corners[:, ::-1].copy(), thickness, strength)
    return _TileMap(cells, CellQuery.of(cells), drawn.kind_indices(cells), owners)


def _fill_ground(pixels: Colours, frame: Frame, palette: Palette, rows: int | None) -> None:
    """Dead tiles, too small to tell apart, as one colour."""
    view, bounds = frame.viewport, frame.pattern.bounds
    if bounds is None and rows is None:
        pixels.fill(palette.dead[0])
        return
    pixels.fill(palette.void)
    x0, _, x1, _ = view.box
    outline = (
        bounds.outline(frame.pattern.tiling, view.box)
        if bounds
        else np.array([(x0, 0), (x1, 0), (x1, 1), (x0, 1)])
    )
    corners = view.to_device_pixels(outline * (1, rows or 1))[None]
    raster.fill_polygons(pixels, corners, np.array(palette.dead[:1], np.uint32), np.empty(4))
