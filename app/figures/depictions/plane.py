"""Figures of a tiling of the plane, and of the line as rows of history."""

import math
from dataclasses import replace

import numpy as np

from ....core import Pattern
from ....core.progress import Progress, no_progress
from ....core.stores.cell_store import CellStore
from ....core.stores.packed import PackedCells
from ....tilings import Space
from ....tilings.arrays import Box, Cells, Floats, box_around
from ....tilings.tiling import widened
from ...views.plane.label_boxes import label_corners
from ...views.plane.view import PlaneView
from ...views.rows.view import RowsView
from ...views.table import plane_view_of
from ..cycle import Cycle
from ..film import Film
from ..layout import Place
from ..options import MOST_PHASES, MOST_ROWS, Options
from ..panel import Panel, PanelStyle
from ..phases import Phase, Phases, ages_of, check_count, frames_in, run_to
from .depiction import Depiction
from .plane_film import plane_film
from .plane_panel import PlanePanel

_MOST_WARM_UP_PERIODS = 50
_MOST_TILES_WATCHED = 1_000_000
_LARGEST_UNIVERSE_SHOWN = 20_000
"""In tiles. A page's camera takes in the whole of a bounded universe up to this size."""


class PlaneDepiction(Depiction):
    """Shows each tile as its polygon. A phase's box is a part of the plane."""

    @staticmethod
    def suits(space: Space, options: Options) -> bool:
        return PlaneView.suits(space)

    def framed(self, moments: list[Pattern], path: Floats | None = None) -> Phases:
        first = moments[0]
        offsets = np.zeros((len(moments), 2)) if path is None else path
        corners = [
            np.reshape(extent, (2, 2)) - offset
            for now, offset in zip(moments, offsets, strict=True)
            if (extent := now.extent_with_marks())
        ]
        corners += [label_corners(first)] if first.labels else []
        x0, y0, x1, y1 = box_around(np.concatenate(corners)) if corners else _empty_box(first)
        margin = math.ceil(max(math.sqrt(first.plane.tile_area), 0.03 * max(x1 - x0, y1 - y0)))
        x0, y0, x1, y1 = widened((x0, y0, x1, y1), margin)
        boxes = [(x0 + x, y0 + y, x1 + x, y1 + y) for x, y in offsets.tolist()]
        shown = [
            Phase(now.store, box, now.generation) for now, box in zip(moments, boxes, strict=True)
        ]
        return Phases(first, first.plane.tile_area, shown)

    def panel(self, place: Place, style: PanelStyle) -> Panel:
        return PlanePanel(place, style)

    def film(self, phases: Phases, progress: Progress) -> Film:
        return plane_film(phases, self.options, progress)

    def reach(self, moment: Pattern) -> Floats | None:
        extent = moment.extent()
        return None if extent is None else np.reshape(extent, (2, 2))

    def with_universe(self, phases: Phases) -> Phases:
        first = phases.pattern
        if first.bounds:
            near = phases.shown[0].box
            corners = [*first.bounds.outline(first.plane, near), near[:2], near[2:]]
            x0, y0, x1, y1 = box = box_around(np.array(corners))
            if first.plane.tiles_in_area(x1 - x0, y1 - y0) <= _LARGEST_UNIVERSE_SHOWN:
                return replace(phases, shown=[replace(phase, box=box) for phase in phases.shown])
        return phases

    def steady_stream(self, cycle: Cycle, every: int, progress: Progress) -> Phases | None:
        pattern, period, area = self.pattern, cycle.period, self.pattern.plane.tile_area
        box = self.framed(run_to(pattern, [0, period, 2 * period], no_progress)).shown[0].box
        if (box[2] - box[0]) * (box[3] - box[1]) > _MOST_TILES_WATCHED * area:
            return None
        seen = pattern.plane.cells_in(*box)
        for lap in range(_MOST_WARM_UP_PERIODS):
            (later,) = run_to(pattern, [period], no_progress)
            if _among(seen, later) == _among(seen, pattern):
                ages = range(0, frames_in(cycle, every) * every, every)
                moments = run_to(pattern, ages, progress)
                shown = [Phase(_among(seen, now), box, now.generation) for now in moments]
                return Phases(pattern, area, shown, period)
            pattern = later
            progress(lap / _MOST_WARM_UP_PERIODS)
        return None


class RowsDepiction(PlaneDepiction):
    """The line's generations as the rows of one diagram."""

    usual_phases, most_phases = 64, MOST_ROWS
    has_rows = True

    @staticmethod
    def suits(space: Space, options: Options) -> bool:
        return RowsView.suits(space)

    def still(self, progress: Progress) -> Phases:
        pattern = self.pattern
        moments = self.moments(ages_of(self.options, self.usual_phases), progress)
        x0, _, x1, _ = self.framed(moments).shown[0].box
        if pattern.bounds:
            left, _, right, _ = box_around(pattern.bounds.outline(pattern.tiling))
            x0, x1 = max(x0, math.floor(left)), min(x1, math.ceil(right))
        view = plane_view_of(pattern.plane)
        (rows,) = view.pictures([now.store for now in moments])
        diagram = Phase(rows, (x0, 0, x1, len(moments)), moments[-1].generation)
        generations = tuple(now.generation for now in moments)
        return Phases(pattern, view.surface.tile_area, [diagram], rows=generations)

    def moving(self, progress: Progress) -> Phases:
        """The diagram as it gains a row at a time."""
        check_count(len(ages_of(self.options, 1)), MOST_PHASES)
        diagram, surface = self.still(progress), plane_view_of(self.pattern.plane).surface
        store, box = diagram.shown[0].store, diagram.shown[0].box
        shown = [
            Phase(store.within(surface, (box[0], 0, box[2], row)), box, generation)
            for row, generation in enumerate(diagram.rows, 1)
        ]
        return replace(diagram, shown=shown)


def _empty_box(pattern: Pattern) -> Box:
    """The part of the plane to show for a pattern with no cells."""
    bounds, tiling = pattern.bounds, pattern.plane
    x, y = np.round(bounds.outline(tiling).mean(axis=0)).tolist() if bounds else (0.0, 0.0)
    return widened((x, y, x, y), math.ceil(3 * math.sqrt(tiling.tile_area)))


def _among(cells: Cells, pattern: Pattern) -> CellStore:
    """Those of some cells that are alive in a pattern, with their states."""
    return PackedCells.of(cells, pattern.states_at(cells))
