"""The reflections of a periodic tiling's pattern of neighbours.

They include its own mirrors, but there can be more: the Pythagorean tiling has none, and its
neighbours do.
"""

import itertools
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ....tilings import lattice_of
from ....tilings.arrays import Cells, Floats, Int64s, Integers
from ....tilings.translations import Shift
from ...rules import Rule

_ENTRIES = range(-2, 3)
"""The entries tried in a reflection's matrix: enough, unless the tiling's vectors are very skew."""


class Mirror(NamedTuple):
    """A reflection of a periodic tiling's cells that keeps neighbours and kinds."""

    matrix: Int64s
    """What it does to a repeat unit, given as a row (i, j)."""
    images: Cells
    """Where it takes each tile of the unit at (0, 0)."""

    def reflect(self, cells: Cells) -> Cells:
        reflected: Cells = self.images[cells[:, 2]]
        reflected[:, :2] += cells[:, :2] @ self.matrix
        return reflected


@lru_cache(maxsize=8)
def mirrors_along(rule: Rule, shift: Shift) -> list[Mirror]:
    """The mirrors that leave a shift as it is. Of those whole units apart, one is listed."""
    lattice = lattice_of(rule.tiling)
    unit = np.array([(0, 0, k) for k in range(lattice.unit_size)])
    around = rule.tiling.neighbour_lists(unit, rule.neighbourhood)
    found: list[Mirror] = []
    for a, b, c in itertools.product(_ENTRIES, repeat=3):
        matrix = np.array([[a, b], [c, -a]])
        if a * a + b * c != 1 or tuple(shift @ matrix) != shift:
            continue
        if not _is_kept(rule, matrix, lattice.vectors):
            continue
        for *step, k in itertools.product((0, 1, -1), (0, 1, -1), range(len(unit))):
            first = np.append(step * lattice.allowed_steps, k)
            for images in _completions({0: first}, matrix, around, lattice.kinds):
                mirror = Mirror(matrix, images)
                is_reflection = np.array_equal(mirror.reflect(images), unit)
                if is_reflection and not any(_is_moved_copy(mirror, each) for each in found):
                    found.append(mirror)
    return found


def _is_kept(rule: Rule, matrix: Int64s, vectors: Floats) -> bool:
    """Whether the rule allows a reflection. One that tells directions apart has only its own."""
    in_plane = np.linalg.inv(vectors) @ matrix @ vectors
    return rule.plane_symmetries == rule.tiling.symmetries or any(
        np.allclose(in_plane, each.matrix, atol=1e-3) for each in rule.plane_symmetries
    )


def _completions(
    images: dict[int, Cells], matrix: Int64s, around: list[Cells], kinds: Integers
) -> Iterator[Cells]:
    """Every way to give the unit's other tiles images, so that neighbours stay neighbours."""
    next_tile = None
    if len({image[2] for image in images.values()}) < len(images):
        return
    for tile, image in images.items():
        allowed = around[image[2]] + image * (1, 1, 0)
        if kinds[tile] != kinds[image[2]] or len(allowed) != len(around[tile]):
            return
        for i, j, k in around[tile].tolist():
            options = allowed - np.append((i, j) @ matrix, 0)
            if k not in images:
                next_tile = next_tile or (k, options)
            elif not (options == images[k]).all(axis=1).any():
                return
    if next_tile is not None:
        for option in next_tile[1]:
            yield from _completions(images | {next_tile[0]: option}, matrix, around, kinds)
    elif len(images) == len(around):
        yield np.array([images[tile] for tile in range(len(around))])


def _is_moved_copy(first: Mirror, second: Mirror) -> bool:
    """Whether one mirror is the other, moved by whole repeat units.

    Moving a mirror by a step moves every image by the step less its reflection.
    """
    steps = np.array(list(itertools.product(range(-3, 4), repeat=2)))
    return np.array_equal(first.matrix, second.matrix) and any(
        (first.images - second.images == (*gap, 0)).all() for gap in steps - steps @ first.matrix
    )
