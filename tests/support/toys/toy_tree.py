"""A toy space with no polygons: an endless tree, whose addresses are paths of any length."""

import hashlib
from typing import NamedTuple

import numpy as np

from tessellife.tilings.adjacency import TOUCHING
from tessellife.tilings.arrays import unique_rows
from tessellife.tilings.hyperbolic.names import Names
from tessellife.tilings.hyperbolic.symbol import Branch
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


class TreeShape:
    """What `Names` asks of a symbol."""

    touching, branches = 3, (Branch(3, (1, 1, 1)), Branch(2, (1, 1)))


class EndlessTree(Space):
    """A region is a node and a few levels below it."""

    name, title, kind_names, dimensions = "toy-tree", "Toy tree", ("node",), 2
    symmetries = (TreeSymmetry(False), TreeSymmetry(True))
    numbers_cells = True
    names = Names(TreeShape())

    def __reduce__(self):
        return "TREE"

    def kind_indices(self, cells):
        return np.zeros(len(cells), int)

    def surround(self, cells, neighbourhood=TOUCHING):
        reached = self.checked([each for path in self.addresses(cells) for each in around(path)])
        pool, numbers = unique_rows(np.vstack([cells, reached]))
        return surroundings_of(pool, numbers[: len(cells)], numbers[len(cells) :].reshape(-1, 3))

    def regions_of(self, cells):
        tops = {path[: len(path) - len(path) % REGION_DEPTH] for path in self.addresses(cells)}
        return self.checked(sorted(tops))

    def cells_of(self, regions):
        paths, ends = [], []
        for top in self.addresses(regions):
            level = [top]
            for _ in range(REGION_DEPTH):
                paths += level
                level = [child for path in level for child in children(path)]
            ends.append([len(paths)])
        return RegionCells(self.checked(paths), np.array(ends))

    def sample(self):
        return self.checked([()])

    def turned(self, cells, symmetry):
        if not symmetry.mirrored:
            return cells
        paths = self.addresses(cells)
        return self.checked([tuple((1 if n else 2) - s for n, s in enumerate(p)) for p in paths])

    def fingerprints(self, cells):
        images = [self.addresses(self.turned(cells, each)) for each in self.symmetries]
        digests = b"".join(hashlib.sha1(bytes(p)).digest()[:8] for each in images for p in each)
        places = np.frombuffer(digests, "<i8").reshape(2, -1).T.copy()
        return np.zeros_like(places), places


TREE = EndlessTree()
OTHER_SPACES[TREE.name] = lambda: TREE
