"""Growing connected shapes a cell at a time, and keeping one of each."""

import numpy as np

from ...tilings.arrays import Cells, Integers, unique_rows
from ...tilings.compiled import kernel
from ...tilings.needs import rigid_of
from ..analysis.ash.cell_graph import Numbers, Prints, fingerprints
from ..analysis.ash.separation import phase_key
from ..errors import TessellifeError
from ..rules import Rule
from ..stores.cell_store import States

_MOST_CANDIDATES = 30_000_000


def distinct_shapes(rule: Rule, most_cells: int, aperiodic_sample: int) -> list[Cells]:
    """Every connected shape of each size from 1, as one array of (shapes, size, 3) a size.

    On an aperiodic tiling, they are grown from `aperiodic_sample` tiles.
    """
    tiling = rigid_of(rule.tiling)
    with_ring, growth = not tiling.fits_anywhere, tiling.ring_growth(rule.neighbourhood)
    cells = (
        tiling.nearest_cells(np.array([317.0, 211.0]), aperiodic_sample)
        if with_ring
        else tiling.sample()
    )
    shapes, by_size = np.arange(len(cells), dtype=np.int32)[:, None], []
    for size in range(1, most_cells + 1):
        if size > 1:
            if growth > 1:  # whole rings would be too many, so only the shapes' own cells are kept
                used, places = np.unique(shapes, return_inverse=True)
                cells, shapes = cells[used], places.astype(np.int32).reshape(shapes.shape)
            candidates = shapes.size * tiling.most_neighbours(rule.neighbourhood)
            if candidates * growth > _MOST_CANDIDATES:
                raise TessellifeError(
                    f"there are too many shapes of {size} cells to list on this tiling"
                )
            cells, table = tiling.surround(cells, rule.neighbourhood)
            shapes = _grown(table, shapes)
        keys = _keys_of(rule, cells, shapes, with_ring)
        distinct = shapes[np.sort(np.unique(keys, return_index=True)[1])]
        by_size.append(cells[distinct])
        if not with_ring:  # congruent shapes then grow alike, so one of each is enough
            shapes = distinct
    return by_size


def _grown(neighbours: Integers, shapes: Numbers) -> Numbers:
    """Each shape with each of its neighbours added."""
    beside = neighbours[shapes].reshape(len(shapes), -1)
    rows, slots = np.nonzero((beside >= 0) & (beside[:, :, None] != shapes[:, None]).all(axis=2))
    grown = np.sort(np.column_stack([shapes[rows], beside[rows, slots]]), axis=1)
    return unique_rows(grown)[0].astype(np.int32)


def _keys_of(rule: Rule, cells: Cells, shapes: Numbers, with_ring: bool) -> Integers:
    """A hash of each shape, which is the same for congruent shapes, with their rings if asked."""
    rings: Integers = np.zeros((len(cells), 0), np.int32)
    if with_ring:
        cells, rings = rule.tiling.surround(cells, rule.neighbourhood)
    keys, frame = np.zeros(len(shapes), np.int64), np.zeros(len(cells), np.uint8)
    nodes, rings = np.zeros(len(cells), np.int32), np.ascontiguousarray(rings, np.int32)
    _shape_keys(rings, fingerprints(rule, cells), shapes, frame, nodes, keys)
    return keys


@kernel
def _shape_keys(
    rings: Numbers,
    prints: Prints,
    shapes: Numbers,
    frame: States,
    nodes: Numbers,
    keys: Integers,
) -> None:
    """Write to `keys` each shape's least hash under any symmetry.

    The tiles in its cells' `rings` are hashed with it, as another state, so that the same shape in
    other surroundings gets another key. `frame` and `nodes` are scratch space.
    """
    for n, shape in enumerate(shapes):
        count = 0
        for node in shape:
            nodes[count], frame[node], count = node, 1, count + 1
        for node in shape:
            for other in rings[node]:
                if other >= 0 and not frame[other]:
                    nodes[count], frame[other], count = other, 2, count + 1
        for symmetry in range(prints.poses.shape[1]):
            key = phase_key(frame, nodes[:count], prints, symmetry)
            keys[n] = min(keys[n], key) if symmetry else key
        for node in nodes[:count]:
            frame[node] = 0
