"""Small pictures of patterns, still or moving, drawn on a thread of their own."""

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
from PySide6.QtCore import QObject, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen

from ...core import Pattern, TessellifeError, Universe
from ...core.stores.cell_store import CellStore
from ...tilings import Tiling
from ...tilings.arrays import Cells, Points
from ..background.previews import thinned
from ..figures.formats.paths import path_of
from ..views.colours.palette import Colours, Palette
from ..views.plane.viewport import Viewport
from ..views.table import plane_view_of

THUMBNAIL_SIDE = 60
LONGEST_ANIMATION = 64
_MOST_KEPT = 300


def draw_phases(
    pattern: Pattern, period: int, palette: Palette, pixel_ratio: float
) -> list[QImage]:
    """One period in one frame of reference, which flies along with a spaceship."""
    presentation, palette = plane_view_of(pattern.tiling), palette.for_rule(pattern.rule)
    generations = [pattern.store]
    if steps := max(presentation.glimpse - 1, period if period > 1 else 0):
        universe = Universe.from_pattern(pattern)
        for _ in range(steps):
            universe.step()
            generations.append(universe.snapshot().store)
    tiling, phases = presentation.surface, presentation.pictures(generations)
    phases = [thinned(each, tiling) for each in phases]
    boxes = np.array(
        [tiling.extent(each.cells()) if each.population else (np.nan,) * 4 for each in phases]
    ).reshape(-1, 2, 2)
    is_flying = phases[0].population == phases[-1].population > 0
    drift = np.linspace((0, 0), (boxes[-1, 0] - boxes[0, 0]) if is_flying else (0, 0), len(phases))
    corners = (boxes - drift[:, None])[~np.isnan(boxes[:, 0, 0])].reshape(-1, 2)
    low, high = (corners.min(axis=0), corners.max(axis=0)) if len(corners) else np.zeros((2, 2))
    tile = math.sqrt(tiling.tile_area)
    scale = THUMBNAIL_SIDE / (max(*(high - low), 4 * tile) + 2 * tile)
    views = [
        Viewport(x, y, scale, THUMBNAIL_SIDE, THUMBNAIL_SIDE, pixel_ratio)
        for x, y in (low + high) / 2 + drift
    ]
    ground = None
    if scale * tile >= 3:
        x0, y0, x1, y1 = np.array([view.box for view in views]).T
        cells = tiling.cells_in(x0.min(), y0.min(), x1.max(), y1.max())
        ground = cells, tiling.corners(cells)
    return [
        _draw(tiling, phase, view, ground, palette)
        for phase, view in zip(phases[:period], views, strict=False)
    ]


def _draw(
    tiling: Tiling,
    live: CellStore,
    view: Viewport,
    ground: tuple[Cells, Points] | None,
    palette: Palette,
) -> QImage:
    """With no ground, tiles are too small to outline, and only the live ones are drawn."""
    cells = ground[0] if ground else live.cells()
    side = round(THUMBNAIL_SIDE * view.pixel_ratio)
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(view.pixel_ratio)
    image.fill(Qt.GlobalColor.transparent)
    frame = QPainterPath()
    frame.addRoundedRect(QRectF(0.5, 0.5, THUMBNAIL_SIDE - 1, THUMBNAIL_SIDE - 1), 5, 5)
    outline = QColor.fromRgb(palette.outline)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillPath(frame, QColor.fromRgb(palette.dead[0]))
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceAtop)
        colours = palette.colours(tiling.kind_indices(cells), live.states_at(cells))
        if not ground and view.scale * math.sqrt(tiling.tile_area) < 1:
            pixels = _dots(view.to_pixels(tiling.centres(cells)), colours)
            dots = QImage(pixels.data, len(pixels), len(pixels), QImage.Format.Format_ARGB32)
            painter.drawImage(0, 0, dots)
        else:
            corners = ground[1] if ground else tiling.corners(cells)
            for colour in np.unique(colours):
                fill = QColor.fromRgb(int(colour))
                painter.setBrush(fill)
                painter.setPen(QPen(outline if ground else fill, 0.5))
                painter.drawPath(path_of(view.to_pixels(corners[colours == colour])))
        painter.strokePath(frame, QPen(outline, 1))
    return image


def _dots(places: Points, colours: Colours) -> Colours:
    """A whole pixel for each cell, where a tile is smaller than one and would fade away."""
    pixels = np.zeros((THUMBNAIL_SIDE, THUMBNAIL_SIDE), np.uint32)
    x, y = places.astype(int).clip(0, THUMBNAIL_SIDE - 1).T
    pixels[y, x] = colours
    return pixels


class Thumbnails(QObject):
    """A cache that draws a picture the first time that it is asked for, and then its animation."""

    arrived = Signal()
    _drawn = Signal(object, object)

    def __init__(self, palette: Palette):
        super().__init__()
        self.palette = palette
        self._images: OrderedDict[Hashable, Sequence[QImage]] = OrderedDict()
        self._pool = ThreadPoolExecutor(1, "tessellife-thumbnails")
        self._drawn.connect(self._keep)
        self._is_stopped = False

    def get(
        self, name: Hashable, source: Callable[[], Pattern], period: int, pixel_ratio: float
    ) -> Sequence[QImage]:
        """The phases drawn so far: none, the first, or all."""
        palette, period = self.palette, period if period <= LONGEST_ANIMATION else 1
        key = name, palette, pixel_ratio

        def draw(phases: int) -> None:
            if key not in self._images:  # it was scrolled past long ago
                return
            # Opening a bad pattern will say what is wrong, and a stopped pool takes no work.
            with suppress(TessellifeError, RuntimeError):
                self._drawn.emit(key, draw_phases(source(), phases, palette, pixel_ratio))
                if phases < period:
                    self._pool.submit(draw, period)

        if self._is_stopped:
            return ()
        if key not in self._images:
            self._images[key] = ()
            self._pool.submit(draw, 1)
            if len(self._images) > _MOST_KEPT:
                self._images.popitem(last=False)
        self._images.move_to_end(key)
        return self._images[key]

    def stop(self) -> None:
        self._is_stopped = True
        self._pool.shutdown(cancel_futures=True)

    def _keep(self, key: Hashable, images: Sequence[QImage]) -> None:
        if key in self._images:
            self._images[key] = images
            self.arrived.emit()
