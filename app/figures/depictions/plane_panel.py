"""One phase on a tiling of the plane, as polygons or as dots."""

import math
from collections.abc import Iterator

import numpy as np

from ....core.bounds import held
from ....core.labels import label_points
from ....core.marks.layer import dead_and_alive
from ....core.marks.states import mark_table
from ....core.progress import Progress
from ....core.stores.cell_store import CellStore, States
from ....tilings.arrays import Cells, Points
from ...views.colours.palette import Colours
from ...views.table import plane_view_of
from ..layout import Place
from ..panel import MOST_DEAD_TILES, SMALLEST_RULED_TILE, Panel, PanelStyle, Tiles, emblem_tiles

_SMALLEST_LONE_TILE = 3
"""A width in pixels."""
_BATCH = 20_000
_FAINTEST_DOT = 0.35


class PlanePanel(Panel):
    """One phase in the plane: polygons, or dots where tiles are smaller than a pixel."""

    def __init__(self, place: Place, style: PanelStyle):
        super().__init__(place, style)
        self.tiling = plane_view_of(self._pattern.plane).surface
        self._emblems, self._first_box = style.emblems, place.phases.shown[0].box
        self.layers = [("live", self.phase.store)]
        """The stores to draw, in order, each with the role of its tiles."""
        if self._palette.has_marks:
            dead, alive = dead_and_alive(self.phase.store, self._palette.states)
            self.layers = [("marks", dead), ("live", alive)]
        area = self.place.width * self.place.height
        on_page = area / self.tile_pixels**2 * style.panels_on_page
        is_close = self.tile_pixels >= SMALLEST_RULED_TILE
        self.has_dead_tiles = is_close and on_page <= MOST_DEAD_TILES
        self.outline_width = (
            max(0.5, self.tile_pixels / 32) if style.outlines and self.has_dead_tiles else 0
        )
        is_sparse = (
            self.tile_pixels < 1 and place.phases.most_live * _SMALLEST_LONE_TILE**2 < 0.1 * area
        )
        self.enlargement = _SMALLEST_LONE_TILE / self.tile_pixels if is_sparse else 1
        """How much larger than life to draw lone tiles that would be too small to see."""

    def tiles(self) -> Iterator[Tiles]:
        """The dead tiles, if they are shown, and then the marked and the live ones."""
        store = self.phase.store
        if self.has_dead_tiles:
            cells = self._cells_in_view()
            cells = cells[store.states_at(cells) == 0]
            yield from self._by_colour(cells, np.zeros(len(cells), np.uint8), "dead")
        for role, layer in self.layers:
            for batch in layer.batches(_BATCH):
                yield from self._by_colour(batch.cells(), batch.states(), role)

    def pixels(self, progress: Progress) -> list[Colours]:
        if self.tile_pixels * self.enlargement >= 1:
            return []
        return [self._dots(store, progress) for _, store in self.layers]

    def _dots(self, store: CellStore, progress: Progress) -> Colours:
        """A picture of tiles smaller than a pixel. The more lie in one, the stronger its colour."""
        x, y, width, height = map(math.ceil, self.place)
        colours, counts = np.zeros(width * height, np.uint32), np.zeros(width * height, np.float32)
        done = 0
        pixel = math.sqrt(self.tiling.tile_area) / self.tile_pixels
        # A vast pattern can fill every pixel, and must then have only a few groups in each.
        group = pixel if store.population > 100 * width * height else pixel / 8
        for cells, states, sizes in store.clusters(self.tiling, group):
            points = self.to_pixels(self.tiling.centres(cells)) - (x, y)
            column, row = points.astype(np.int64).clip(0, (width - 1, height - 1)).T
            colours[row * width + column] = self.colours(cells, states)
            np.add.at(counts, row * width + column, sizes.astype(np.float32))
            done += int(sizes.sum(dtype=float))
            progress(done / store.population)
        lit = np.flatnonzero(counts)
        cover = np.minimum(1, counts[lit] * self.tile_pixels**2)
        alpha = (255 * (_FAINTEST_DOT + (1 - _FAINTEST_DOT) * cover)).astype(np.uint32)
        colours[lit] = colours[lit] & 0xFFFFFF | alpha << 24
        return colours.reshape(height, width)

    def _label_middles(self) -> Points:
        """The pixel of each label. Labels keep up with a moving camera."""
        ride = np.subtract(self.phase.box[:2], self._first_box[:2])
        return self.to_pixels(label_points(self._pattern.plane, self._pattern.labels) + ride)

    def colours(self, cells: Cells, states: States) -> Colours:
        return self._palette.colours(self.tiling.kind_indices(cells), states)

    def to_pixels(self, points: Points) -> Points:
        x, y, width, height = self.place
        middle = np.array([x + width / 2, y + height / 2])
        pixels: Points = (points - self._middle()) * self._scale + middle
        return pixels

    def _middle(self) -> Points:
        x0, y0, x1, y1 = self.phase.box
        return np.array([(x0 + x1) / 2, (y0 + y1) / 2])

    def _cells_in_view(self) -> Cells:
        """The cells, dead or alive, that lie in the panel and within the pattern's bounds."""
        pattern, middle = self._pattern, self._middle()
        reach = np.array(self.place[2:]) / self._scale / 2
        cells = self.tiling.cells_in(*(middle - reach), *(middle + reach))
        own = plane_view_of(pattern.plane).cells_behind(cells)
        existing: Cells = cells[held(pattern.bounds, pattern.tiling, own)]
        return existing

    def _by_colour(self, cells: Cells, states: States, role: str) -> Iterator[Tiles]:
        """The polygons of some cells in pixels, grouped by colour, and then their emblems."""
        corners = self.tiling.corners(cells)
        if self.enlargement > 1:
            centres = self.tiling.centres(cells)[:, None]
            corners = self.to_pixels(centres) + (corners - centres) * self._scale * self.enlargement
        else:
            corners = self.to_pixels(corners)
        colours = self.colours(cells, states)
        for colour in np.unique(colours).tolist():
            yield Tiles(corners[colours == colour], colour, role)
        if self._palette.has_marks and self.has_dead_tiles:
            yield from emblem_tiles(
                corners, mark_table(self._palette.states)[states], self._emblems
            )
