"""A toy space with no polygons: an endless tree, whose addresses are paths of any length."""

import hashlib
import threading
from typing import NamedTuple

import numpy as np

from tessellife.tilings.adjacency import TOUCHING
from tessellife.tilings.arrays import unique_rows
from tessellife.tilings.errors import TilingError
from tessellife.tilings.registry import OTHER_SPACES
from tessellife.tilings.space import RegionCells, Space, surroundings_of

REGION_DEPTH = 4


def children(path):
    return [(*path, n) for n in range(2 if path else 3)]


def around(path):
    """Every node has three neighbours."""
    return [path[:-1], *children(path)] if path else children(path)


class TreeSymmetry(NamedTuple):
    mirrored: bool


class EndlessTree(Space):
    """A cell is (n, 0, 0) for the n-th path met. A region is a node and a few levels below it."""

    name, title, kind_names, dimensions = "toy-tree", "Toy tree", ("node",), 2
    symmetries = (TreeSymmetry(False), TreeSymmetry(True))
    numbers_cells = True

    def __init__(self):
        self._paths, self._numbers, self._lock = [], {}, threading.Lock()

    def __reduce__(self):
        return "TREE"

    def _cells(self, paths):
        with self._lock:
            for path in paths:
                if self._numbers.setdefault(path, len(self._paths)) == len(self._paths):
                    self._paths.append(path)
        return np.array([(self._numbers[path], 0, 0) for path in paths], np.int64).reshape(-1, 3)

    def checked(self, cells):
        paths = [tuple(path) for path in cells]
        for path in paths:
            if not all(0 <= step < (2 if depth else 3) for depth, step in enumerate(path)):
                raise TilingError(f"{list(path)} is not a path in the tree")
        return self._cells(paths)

    def addresses(self, cells):
        return np.fromiter((self._paths[n] for n in cells[:, 0]), object, len(cells))

    def kind_indices(self, cells):
        return np.zeros(len(cells), int)

    def surround(self, cells, neighbourhood=TOUCHING):
        reached = self._cells([each for path in self.addresses(cells) for each in around(path)])
        pool, numbers = unique_rows(np.vstack([cells, reached]))
        return surroundings_of(pool, numbers[: len(cells)], numbers[len(cells) :].reshape(-1, 3))

    def regions_of(self, cells):
        tops = {path[: len(path) - len(path) % REGION_DEPTH] for path in self.addresses(cells)}
        return self._cells(sorted(tops))

    def cells_of(self, regions):
        paths, ends = [], []
        for top in self.addresses(regions):
            level = [top]
            for _ in range(REGION_DEPTH):
                paths += level
                level = [child for path in level for child in children(path)]
            ends.append([len(paths)])
        return RegionCells(self._cells(paths), np.array(ends))

    def sample(self):
        return self._cells([()])

    def turned(self, cells, symmetry):
        if not symmetry.mirrored:
            return cells
        paths = self.addresses(cells)
        return self._cells([tuple((1 if n else 2) - s for n, s in enumerate(p)) for p in paths])

    def fingerprints(self, cells):
        images = [self.addresses(self.turned(cells, each)) for each in self.symmetries]
        digests = b"".join(hashlib.sha1(bytes(p)).digest()[:8] for each in images for p in each)
        places = np.frombuffer(digests, "<i8").reshape(2, -1).T.copy()
        return np.zeros_like(places), places


TREE = EndlessTree()
OTHER_SPACES[TREE.name] = lambda: TREE
