"""What a click with the selection tool selects."""

from typing import NamedTuple

import numpy as np
import shapely

from ...tilings.arrays import Cells, find_rows, unique_rows
from ...tilings.hyperbolic.motion import Pose
from ...tilings.needs import hyperbolic_of
from ...tilings.tiling import widened
from ..bounds import held, unwrapped, wrapped
from ..editing.area import Area
from ..editing.listing import Listing
from ..editing.selection import Selection
from ..editing.volume import Volume
from ..pattern import Pattern
from ..stores.packed import PackedCells
from ..universe import Universe

_TILES_LOOKED_AT, _HYPERBOLIC_TILES_LOOKED_AT = 30_000, 3000
_FEW_CELLS, _FARTHER = 500, 4
"""Among so few live cells it looks so many times as far, to see both ends of a long shuttle."""
_LAYERS_LOOKED_AT = 12
"""In three dimensions, so many each way, unless the live cells are few."""


class Clicked(NamedTuple):
    """The selection of one object, and of no other live cell."""

    selection: Selection
    is_cut: bool
    """Whether the object goes on beyond what was looked at."""


def object_under(
    universe: Universe, point: tuple[float, float], slack: float = 0
) -> Clicked | None:
    """The object at a point, or within `slack` edges of it. Its holes count as part of it.

    Only the tiles near the point are read, so the size of the pattern does not matter.
    """
    from .ash.picking import object_at  # late, since it loads numba

    setup = universe.setup
    tiling, bounds = setup.plane, setup.bounds
    radius = tiling.radius_holding(_TILES_LOOKED_AT)
    tiles = tiling.cells_near(np.array([point]), radius)
    around = universe.snapshot(widened((*point, *point), _FARTHER * radius)).live
    if around.population <= _FEW_CELLS:
        tiles, radius = unique_rows(np.concatenate([tiles, around.cells()]))[0], _FARTHER * radius
    distances = np.linalg.norm(tiling.centres(tiles) - point, axis=1)
    tiles = wrapped(bounds, tiling, tiles)
    is_read = held(bounds, tiling, tiles) & (distances < radius)
    tiles, distances = tiles[is_read], distances[is_read]
    near = _part_on(universe, tiles)
    is_live = near.states_at(tiles) > 0
    if not is_live.any() or distances[is_live].min() > 5 * tiling.tile_radius + slack:
        return None

    live, pointer = tiles[is_live], shapely.Point(point)
    nearest = live[np.argsort(distances[is_live])[:30]]
    gaps = shapely.distance(shapely.polygons(tiling.corners(nearest)), pointer)
    cells = object_at(near, nearest[[gaps.argmin()]])
    is_own = find_rows(cells, live) >= 0
    is_at_rim = distances[is_live][is_own].max() > radius - 4 * tiling.tile_radius
    is_cut = bool(is_at_rim and near.population < universe.population)
    if not is_cut and (unwrapped(bounds, tiling, cells) != cells).any():
        selection = Area.of_object(tiling, cells, bounds)  # a hull would span the universe
    else:
        selection = Area.hull(tiling, cells, live[:0] if is_cut else live[~is_own])
    is_hit = shapely.dwithin(selection.area, pointer, slack)
    return Clicked(selection, is_cut) if is_hit else None


def _part_on(universe: Universe, tiles: Cells) -> Pattern:
    """The live cells among some tiles, as they are now."""
    part = universe.setup.with_cells(tiles, universe.read(tiles))
    return part.changed(marks=None, generation=universe.generation)


def solid_object_near(pattern: Pattern, cell: Cells) -> Clicked:
    """The object that has a live cube or sphere: its box, if that holds no other live cell."""
    from .ash.picking import object_at  # late, since it loads numba

    space, bounds, reach = pattern.tiling, pattern.bounds, _LAYERS_LOOKED_AT
    steps = np.indices((2 * reach + 1,) * 3).reshape(3, -1).T - reach
    near, around = pattern, wrapped(bounds, space, cell + steps)
    if pattern.population > _FEW_CELLS:
        near = pattern.with_cells(around, pattern.states_at(around))
    cells = object_at(near, cell)
    is_at_rim = (find_rows(cells, around[abs(steps).max(axis=1) == reach]) >= 0).any()
    is_cut = bool(is_at_rim and near.population < pattern.population)
    exact = Volume.of_object(space, cells, bounds)
    box = Volume.box(cells.min(axis=0), cells.max(axis=0))
    is_alone = not exact.seamed_by and box.part_of(pattern).store == exact.part_of(pattern).store
    return Clicked(box if is_alone else exact, is_cut)


def hyperbolic_object_at(universe: Universe, cell: Cells) -> Clicked | None:
    """The object on a hyperbolic tile. The tiles between its cells count as part of it."""
    from .ash.picking import object_at  # late, since it loads numba

    space = hyperbolic_of(universe.tiling)
    if universe.population <= _FEW_CELLS:
        tiles = universe.snapshot().live.cells()
    else:
        tiles = space.nearest_cells(Pose.of(cell[0]), _HYPERBOLIC_TILES_LOOKED_AT)
    near = _part_on(universe, tiles)
    touching = space.surround(cell).cells
    if not len(live := touching[near.states_at(touching) > 0]):
        return None
    cells = object_at(near, live[:1])
    is_cut = bool(
        _part_on(universe, space.surround(cells).cells).live.without(near.live).population
    )
    others = near.live.without(PackedCells.of(cells))
    hull = Listing(space, Listing.around(space, cells).filled_in().listed.without(others))
    return Clicked(hull, is_cut) if hull.holds(space, cell)[0] else None
