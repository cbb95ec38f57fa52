"""A run on a tiling of the plane, as a web page's film."""

import math
from collections.abc import Iterator

import numpy as np

from ....core.bounds import held
from ....core.labels import label_points
from ....core.progress import Progress
from ....core.stores.cell_store import CellStore, States
from ....tilings.arrays import Cells, Floats, Points, no_cells, unique_rows
from ....tilings.tiling import widened
from ...views.table import plane_view_of
from ..film import (
    UNITS,
    Film,
    FilmLabel,
    film_frame,
    film_paints,
    in_units,
    looped,
    rate_of,
)
from ..options import Options
from ..phases import Phases

_MOST_GROUND_TILES = 150_000
_LEAST_REACH = np.array([26, 18])
"""In tiles: enough ground to fill a wide screen around a small pattern."""


def plane_film(phases: Phases, options: Options, progress: Progress) -> Film:
    """Turn the phases of a run into polygons and paints, measured from the first view's middle."""
    pattern, tiling = phases.pattern, plane_view_of(phases.pattern.plane).surface
    tile = math.sqrt(tiling.tile_area)
    boxes = np.reshape([phase.box for phase in phases.shown], (-1, 2, 2))
    origin, size = boxes[0].mean(axis=0), boxes[0, 1] - boxes[0, 0]
    if phases.rows:  # the labels lie across a diagram's top edge
        size[1] += 1.25 * max((label.height_on(tiling) for label in pattern.labels), default=0)
    lap, cameras = looped(phases, boxes.mean(axis=1) - origin)

    ground, reach = _ground(phases, cameras + origin, size)
    changes = list(_changes(phases, progress))
    cells, numbers = unique_rows(np.concatenate([ground, *(each[0] for each in changes)]))
    ends = np.cumsum([len(ground), *(len(each[0]) for each in changes)])
    ground_tiles, *changed_tiles = np.split(numbers, ends[:-1])
    kinds, centres = tiling.kind_indices(cells), tiling.centres(cells)
    corners = in_units(tiling.corners(cells) - centres[:, None])
    shapes, shape_of = np.unique(corners, axis=0, return_inverse=True)
    steps = np.diff(in_units(centres - origin), axis=0, prepend=0)

    paint_of, themes = film_paints(phases, has_edges=bool(pattern.bounds or phases.rows))
    ground_paints = np.zeros(len(cells), np.int64)
    ground_paints[ground_tiles] = paint_of[kinds[ground_tiles], 0]
    paint_of[:, 0] = 0  # a tile that dies shows the ground again
    frames = []
    for phase, tiles, (_, old, new) in zip(phases.shown, changed_tiles, changes, strict=True):
        flips = paint_of[kinds[tiles], old] ^ paint_of[kinds[tiles], new]
        frames.append(film_frame(phases, phase, tiles, flips))

    floor = boxes[0, :0]
    if not len(ground) and (pattern.bounds or phases.rows):
        floor = _floor(phases) - origin
    points = UNITS * (label_points(pattern.plane, pattern.labels) - origin)
    return Film(
        shapes=[shape.ravel().tolist() for shape in shapes],
        shape_of=shape_of.ravel().tolist(),
        xs=steps[:, 0].tolist(),
        ys=steps[:, 1].tolist(),
        tile=UNITS * tile,
        radius=UNITS * tiling.tile_radius,
        outlines=options.outlines,
        ground=ground_paints.tolist(),
        floor=(UNITS * floor).ravel().tolist(),
        reach=(UNITS * reach).tolist(),
        frames=frames,
        lap=lap,
        rate=rate_of(phases, options),
        cameras=(UNITS * cameras).round(2).tolist(),
        glide=UNITS * 4 * tile,
        size=(UNITS * size).tolist(),
        span=(UNITS * (size if lap else size + np.ptp(cameras, axis=0))).tolist(),
        labels=[
            FilmLabel(label.text, x, y, UNITS * label.height_on(tiling))
            for label, (x, y) in zip(pattern.labels, points.tolist(), strict=True)
        ],
        labels_ride=bool(lap),
        themes=themes,
    )


def _changes(phases: Phases, progress: Progress) -> Iterator[tuple[Cells, States, States]]:
    """For each phase, the cells that differ from the one before, with old and new states."""
    before = phases.shown[0].store.emptied()
    for n, phase in enumerate(phases.shown):
        now = phase.store
        # A diagram only gains rows.
        cells = (now.without(before) if phases.rows else CellStore.overlaid([before, now])).cells()
        old, new = before.states_at(cells), now.states_at(cells)
        yield cells[old != new], old[old != new], new[old != new]
        before = now
        progress(n / len(phases.shown))


def _ground(phases: Phases, cameras: Points, size: Floats) -> tuple[Cells, Floats]:
    """The tiles around the camera's path, or none if they are too many, and how far they reach."""
    pattern, tiling = phases.pattern, plane_view_of(phases.pattern.plane).surface
    least = np.maximum(0.65 * size, _LEAST_REACH * math.sqrt(tiling.tile_area))
    for reach in (np.maximum(least, (1.35, 1.05) * size[::-1]), least):
        length = np.abs(np.diff(cameras, axis=0)).sum()
        stretches = np.array_split(cameras, min(len(cameras), 1 + int(length / reach.min())))
        margin = reach + 4 * math.sqrt(tiling.tile_area)
        boxes = np.array(
            [[*(s.min(axis=0) - margin), *(s.max(axis=0) + margin)] for s in stretches]
        )
        if phases.rows:
            boxes[:, 1::2] = 0, len(phases.rows)
        tiles = np.prod(boxes[:, 2:] - boxes[:, :2], axis=1).sum() / tiling.tile_area
        if tiles <= _MOST_GROUND_TILES * min(len(boxes), 3):  # the boxes of a path overlap
            cells = unique_rows(tiling.cells_by_box(boxes)[0])[0]
            own = plane_view_of(pattern.plane).cells_behind(cells)
            return cells[held(pattern.bounds, pattern.tiling, own)], reach
    return no_cells(), 3 * least


def _floor(phases: Phases) -> Points:
    """The outline of where there are tiles: in a diagram's rows, or within the bounds."""
    x0, y0, x1, y1 = phases.shown[0].box
    if phases.rows or not phases.pattern.bounds:
        return np.array([(x0, y0), (x1, y0), (x1, y1), (x0, y1)])
    return phases.pattern.bounds.outline(
        phases.pattern.tiling, widened((x0, y0, x1, y1), x1 - x0 + y1 - y0)
    )
