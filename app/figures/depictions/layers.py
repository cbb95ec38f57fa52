"""Cubes or spheres as their layers side by side, each a flat grid with its addresses."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ....core import Pattern
from ....core.labels import label_cells
from ....core.progress import Progress
from ....tilings import Space
from ....tilings.arrays import Cells, Floats, Points
from ....tilings.needs import solid_of
from ....tilings.solid.space import Solid
from ...views.solid.slice_camera import SQUARE
from ..layout import Place, Text
from ..options import FigureError, Options
from ..panel import MOST_DEAD_TILES, SMALLEST_RULED_TILE, Panel, PanelStyle, Stack, StackForm, Tiles
from ..phases import Phase, Phases
from .solid import SolidDepiction, corners_around

MOST_LAYERS, WIDEST_LAYER, MOST_GRIDS = 64, 128, 256
"""The last is for all the phases of a page together."""
_LONGEST_ROW = 64
_MOST_NUMBERED = 24
_NUMBER_SIZE = 0.42
"""Lengths here are in cells."""
_MARGIN = np.array([1, 1, 0])


@dataclass(frozen=True, eq=False)
class _Sheet:
    """Where the layers between two corners go. Each has the same range of x and y."""

    solid: Solid
    low: Cells
    high: Cells

    @cached_property
    def counts(self) -> list[int]:
        return [int(each) + 1 for each in self.high - self.low]

    @cached_property
    def grid(self) -> Floats:
        """The width and height of one layer."""
        size: Floats = (self.high - self.low)[:2] @ self.solid.vectors[:2, :2] + 1
        return size

    @cached_property
    def font(self) -> float:
        longest = max(len(str(z)) for z in (self.low[2], self.high[2]))
        return min(max(0.6, self.grid[0] / 12), self.grid[0] / (0.54 * (longest + 4)))

    @cached_property
    def pitch(self) -> Floats:
        pitch: Floats = self.grid + np.array([2, 3.4]) * max(0.6, self.font)
        return pitch

    @cached_property
    def columns(self) -> int:
        """All the layers go in one row if it is short, and otherwise in rows of equal length."""
        count, (wide, high) = self.counts[2], self.pitch
        most = max(_LONGEST_ROW // wide, math.ceil(math.sqrt(1.5 * count * high / wide)))
        return math.ceil(count / math.ceil(count / most))

    @property
    def size(self) -> Floats:
        return self.pitch * (self.columns, math.ceil(self.counts[2] / self.columns)) + (0.6, 0)

    def centres(self, cells: Cells) -> Points:
        own = cells - self.low
        slots = np.column_stack(np.divmod(own[:, 2], self.columns)[::-1]) * self.pitch
        centres: Points = slots + own[:, :2] @ self.solid.vectors[:2, :2] + (1.6, 1.4)
        return centres


class LayersDepiction(SolidDepiction):
    """Shows all the layers of a phase side by side in one panel, from the lowest z."""

    @staticmethod
    def suits(space: Space, options: Options) -> bool:
        return options.layers and SolidDepiction.suits(space, options)

    def framed(self, moments: list[Pattern], path: Floats | None = None) -> Phases:
        """Phases on one sheet of layers, so that a cell has the same place in each."""
        low, high = corners_around(moments)
        across, down, count = (int(each) + 1 for each in high - low)
        if count > MOST_LAYERS or max(across, down) > WIDEST_LAYER:
            raise FigureError(
                f"{across:,} × {down:,} × {count:,} cells are too many to show in layers (the "
                f"limit is {WIDEST_LAYER} × {WIDEST_LAYER} × {MOST_LAYERS}); "
                "select a part of the pattern, or fewer generations"
            )
        low, high, bounds = low - _MARGIN, high + _MARGIN, self.pattern.bounds
        if sides := bounds and bounds.plain_sides:
            low, high = np.clip([low, high], 0, np.array(sides) - 1)
        sheet = _Sheet(solid_of(self.pattern.tiling), low, high)
        wide, tall = sheet.size.tolist()
        shown = [Phase(now.store, (0, 0, wide, tall), now.generation, sheet) for now in moments]
        return Phases(moments[0], 1, shown, columns=1, least_scale=min(20, 1000 / wide))

    def still(self, progress: Progress) -> Phases:
        phases = super().still(progress)
        if (grids := phases.shown[0].viewpoint.counts[2] * len(phases.shown)) > MOST_GRIDS:
            raise FigureError(
                f"{grids:,} layers in all are too many to show side by side "
                f"(the limit is {MOST_GRIDS}); ask for fewer generations"
            )
        return phases

    def panel(self, place: Place, style: PanelStyle) -> Panel:
        return _LayersPanel(place, style)


class _LayersPanel(Panel):
    def __init__(self, place: Place, style: PanelStyle):
        super().__init__(place, style)
        self._sheet: _Sheet = self.phase.viewpoint
        self._style = style

    def tiles(self) -> Iterator[Tiles | Stack]:
        sheet, store, style = self._sheet, self.phase.store, self._style
        low, high, counts = sheet.low, sheet.high, sheet.counts
        width = max(0.5, self.tile_pixels / 32)
        is_few = math.prod(counts) * style.panels_on_page <= MOST_DEAD_TILES
        if is_ruled := is_few and style.outlines and self.tile_pixels >= SMALLEST_RULED_TILE:
            cells = low + np.indices(counts).reshape(3, -1).T
        else:
            cells = store.cells()
            cells = cells[np.argsort(cells[:, 2], kind="stable")]
            rims = [
                (x, y, z)
                for z in range(low[2], high[2] + 1)
                for x, y in np.where(SQUARE < 0, low[:2], high[:2])
            ]
            corners = self._to_pixels(np.array(rims)).reshape(-1, 4, 2) + SQUARE * self._scale
            yield Stack.plain(corners, self._palette.dead[0], style.outline, width)
        colours = self._palette.colours(sheet.solid.kind_indices(cells), store.states_at(cells))
        corners = self._to_pixels(cells)[:, None] + SQUARE * self._scale
        if not (is_ruled or sheet.solid.is_round):  # squares in one path show no seams
            yield from (
                Tiles(corners[colours == c], c, "live") for c in np.unique(colours).tolist()
            )
            return
        edges = np.full_like(colours, style.outline) if is_ruled else colours
        form: StackForm = "disc" if sheet.solid.is_round else "polygon"
        yield Stack(corners, colours, edges, width if is_ruled else self.tile_pixels / 20, form)

    def texts(self) -> Iterator[Text]:
        """Each layer's z under it and, if there is room, x above it and y to its left."""
        sheet, scale = self._sheet, self._scale
        (x0, y0, z0), (x1, y1, z1) = sheet.low.tolist(), sheet.high.tolist()
        is_numbered = max(sheet.counts[:2]) <= _MOST_NUMBERED and max(-x0, -y0, x1, y1) < 100
        for z in range(z0, z1 + 1):
            numbers = [(x, (x, y0, z), (0.0, -0.68), 0.5) for x in range(x0, x1 + 1)]
            numbers += [(y, (x0, y, z), (-0.68, 0.15), 1.0) for y in range(y0, y1 + 1)]
            for number, cell, nudge, anchor in numbers if is_numbered else []:
                x, y = self._to_pixels(np.array([cell]))[0] + np.multiply(nudge, scale)
                yield Text(str(number), x, y, _NUMBER_SIZE * scale, anchor)
            x, y = self._to_pixels(np.array([(x0, y1, z), (x1, y1, z)])).mean(axis=0)
            yield Text(f"z = {z}", x, y + (0.5 + 1.25 * sheet.font) * scale, sheet.font * scale)

    def _label_middles(self) -> Points:
        return self._to_pixels(label_cells(self._sheet.solid, self._pattern.labels))

    def _to_pixels(self, cells: Cells) -> Points:
        """The middles of some cells."""
        x, y, width, height = self.place
        middle = np.array([x + width / 2, y + height / 2])
        pixels: Points = (self._sheet.centres(cells) - self._sheet.size / 2) * self._scale + middle
        return pixels
