"""Small pictures of the plane, as outlines, so that no kernel has to be loaded for them."""

import math
from dataclasses import replace

import numpy as np

from ....core.stores.cell_store import CellStore
from ....core.stores.packed import PackedCells
from ....tilings import Tiling
from ....tilings.arrays import Cells, Points
from ..colours.palette import Palette
from ..overlays import Outlines, Sketch
from .viewport import Viewport

_MOST_CELLS = 5000
_GRID = 120
"""A thinned pattern keeps one cell in each of so many squares across."""


def thinned(store: CellStore, tiling: Tiling) -> CellStore:
    """A sample of a large store, which has the same outline in few enough cells to draw at once."""
    if store.population <= _MOST_CELLS or (box := store.extent(tiling)) is None:
        return store
    width = max(box[2] - box[0], box[3] - box[1]) / _GRID
    cells, states = np.zeros((_GRID**2, 3), np.int64), np.zeros(_GRID**2, np.int64)
    for batch in store.clusters(tiling, width):
        x, y = ((tiling.centres(batch.cells) - box[:2]) / width).astype(int).clip(0, _GRID - 1).T
        cells[y * _GRID + x], states[y * _GRID + x] = batch.cells, batch.states
    return PackedCells.of(cells[states > 0], states[states > 0])


def sketch_phases(
    tiling: Tiling, phases: list[CellStore], size: Viewport, palette: Palette
) -> list[Sketch]:
    """A small picture of each phase, all at one scale, by a camera that flies with a spaceship."""
    phases = [thinned(each, tiling) for each in phases]
    boxes = np.array(
        [tiling.extent(each.cells()) if each.population else (np.nan,) * 4 for each in phases]
    ).reshape(-1, 2, 2)
    is_flying = phases[0].population == phases[-1].population > 0
    drift = np.linspace((0, 0), (boxes[-1, 0] - boxes[0, 0]) if is_flying else (0, 0), len(phases))
    corners = (boxes - drift[:, None])[~np.isnan(boxes[:, 0, 0])].reshape(-1, 2)
    low, high = (corners.min(axis=0), corners.max(axis=0)) if len(corners) else np.zeros((2, 2))
    tile = math.sqrt(tiling.tile_area)
    scale = size.width / (max(*(high - low), 4 * tile) + 2 * tile)
    cameras = [replace(size, x=x, y=y, scale=scale) for x, y in (low + high) / 2 + drift]
    ground = None
    if scale * tile >= 3:
        x0, y0, x1, y1 = np.array([camera.box for camera in cameras]).T
        cells = tiling.cells_in(x0.min(), y0.min(), x1.max(), y1.max())
        ground = cells, tiling.corners(cells)
    return [
        sketch_cells(tiling, phase, camera, ground, palette)
        for phase, camera in zip(phases, cameras, strict=True)
    ]


def sketch_cells(
    tiling: Tiling,
    live: CellStore,
    camera: Viewport,
    ground: tuple[Cells, Points] | None,
    palette: Palette,
) -> Sketch:
    """A small picture of some live cells, among the tiles of `ground` if that is given."""
    cells = ground[0] if ground else live.cells()
    colours = palette.colours(tiling.kind_indices(cells), live.states_at(cells))
    if camera.tile_pixels(tiling) < 1:  # a tile would fade away, so each gets a whole pixel
        dots = np.zeros((camera.height, camera.width), np.uint32)
        last = camera.width - 1, camera.height - 1
        x, y = camera.to_pixels(tiling.centres(cells)).astype(int).clip(0, last).T
        dots[y, x] = colours
        return Sketch(camera, dots)
    corners = ground[1] if ground else tiling.corners(cells)
    outlines = [
        Outlines(corners[colours == colour], colour, palette.outline if ground else colour, 0.5)
        for colour in np.unique(colours).tolist()
    ]
    return Sketch(camera, None, outlines)
