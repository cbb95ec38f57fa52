"""A toy space with no polygons: cubes with 26 neighbours, which move in three directions."""

import math
from itertools import permutations, product
from typing import NamedTuple

import numpy as np

from tessellife.tilings.adjacency import TOUCHING
from tessellife.tilings.arrays import SPREAD, unique_rows
from tessellife.tilings.registry import OTHER_SPACES
from tessellife.tilings.space import RegionCells, Space, surroundings_of
from tessellife.tilings.translations import Translations

STEPS = np.array([step for step in product((-1, 0, 1), repeat=3) if any(step)])
BLOCK = np.array([*product(range(4), repeat=3)])

GLIDER_RULE = "B5/S45"
GLIDER = [
    tuple(map(int, each))
    for each in ["000", "001", "012", "022", "030", "031", "110", "111", "120", "121"]
]
"""Bays' glider, which moves by (1, 0, 1) in four generations."""


class CubeSymmetry(NamedTuple):
    axes: tuple
    signs: tuple

    @property
    def mirrored(self):
        return np.linalg.det(np.eye(3)[list(self.axes)] * self.signs) < 0


class Cubes(Space):
    """The cell (x, y, z) is its own address, and a region is a block of 4 × 4 × 4."""

    name, title, kind_names, dimensions = "toy-cubes", "Toy cubes", ("cube",), 3
    translations = Translations(np.eye(3), reach=math.sqrt(3), rank=3)
    symmetries = tuple(
        CubeSymmetry(*each) for each in product(permutations(range(3)), product((1, -1), repeat=3))
    )

    def kind_indices(self, cells):
        return np.zeros(len(cells), int)

    def surround(self, cells, neighbourhood=TOUCHING):
        steps = STEPS if neighbourhood.corners else STEPS[abs(STEPS).sum(axis=1) == 1]
        pool, numbers = unique_rows(np.vstack([cells, (cells[:, None] + steps).reshape(-1, 3)]))
        own, table = np.split(numbers, [len(cells)])
        return surroundings_of(pool, own, table.reshape(len(cells), len(steps)))

    def regions_of(self, cells):
        return unique_rows(cells // 4)[0]

    def cells_of(self, regions):
        ends = len(BLOCK) * np.arange(1, len(regions) + 1)
        return RegionCells((4 * regions[:, None] + BLOCK).reshape(-1, 3), ends[:, None])

    def sample(self):
        return np.zeros((1, 3), np.int64)

    def turned(self, cells, symmetry):
        return cells[:, symmetry.axes] * symmetry.signs

    def fingerprints(self, cells):
        places = np.stack([self.turned(cells, each) @ SPREAD[:3] for each in self.symmetries], 1)
        return np.zeros_like(places), places


CUBES = Cubes()
OTHER_SPACES[CUBES.name] = lambda: CUBES
