"""Putting bounds around a drawing."""

import numpy as np

from ...tilings import Space, lattice_of, plane_of
from ...tilings.arrays import Cells, Int64s, box_around
from ...tilings.tiling import widened
from ..bounds import Bounds, Parallelogram, Patch, Strip, Torus, Tube
from ..labels import Labels, label_cells, on_cells
from ..pattern import Pattern


def enclosed(pattern: Pattern, bounds: Bounds | None) -> Pattern:
    """The pattern in new bounds, with its drawing moved to the middle of any bounds but a patch.

    Such bounds begin at the origin, so they would cut up a drawing that lies about the origin.
    """
    if bounds == pattern.bounds:
        return pattern
    if isinstance(bounds, Patch):  # so that what it drops is never listed
        near = widened(box_around(bounds.outline(pattern.tiling)), pattern.plane.tile_radius)
        pattern = pattern.changed(store=pattern.store.within(pattern.plane, near))
    whole = pattern.store
    if bounds is not None:
        whole.check_editable()
    pattern.rule.check(pattern.tiling, bounds)
    if (step := step_into(pattern, bounds)).any():
        labels = shifted_labels(pattern, step)
        pattern = pattern.with_cells(whole.cells() + step, whole.states()).changed(labels=labels)
    return pattern.with_bounds(bounds)


def step_into(pattern: Pattern, bounds: Bounds | None) -> Int64s:
    """What `enclosed` adds to the address of each of a pattern's cells."""
    if isinstance(bounds, Patch | None) or bounds == pattern.bounds or pattern.is_empty:
        return np.zeros(3, np.int64)
    return np.append(_step_to_middle(pattern.tiling, pattern.store.cells(), bounds), 0)[:3]


def shifted_labels(pattern: Pattern, step: Int64s) -> Labels:
    """A pattern's labels and their wiring, moved by a step that `step_into` gave."""
    tiling, labels = pattern.tiling, tuple(each.rewired([*step]) for each in pattern.labels)
    return on_cells(tiling, labels, label_cells(tiling, labels) + step)


def _step_to_middle(space: Space, cells: Cells, bounds: Bounds) -> Int64s:
    """The move, in repeat units, that takes some cells to the middle of the bounds."""
    if isinstance(bounds, Torus | Parallelogram | Tube | Strip):
        sides = np.array(bounds.sides)
        low, high = cells.min(axis=0)[: len(sides)], cells.max(axis=0)[: len(sides)]
        return np.where(sides, (sides - (high - low + 1)) // 2 - low, 0)
    tiling = plane_of(space)
    way = bounds.outline(tiling).mean(axis=0) - tiling.middle(cells)
    return np.asarray(np.rint(way @ np.linalg.inv(lattice_of(tiling).vectors)), np.int64)
