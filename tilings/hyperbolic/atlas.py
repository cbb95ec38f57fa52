"""Questions about cells that are answered by walking from one to another. It loads numba."""

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from ..arrays import Cells, Floats, Integers
from ..errors import TilingError
from . import isometry, tree_kernel, walk_kernel
from .isometry import DiscPoints, Isometry
from .names import Cell, Names
from .symbol import Schlafli
from .tree import Tree
from .tree_kernel import Nodes

_FEW_NODES = 500_000
"""A tree of fewer is kept. That is 14 MB."""
_SPARE_WAYS, _MOST_SPARE_NODES = 14, 8_000_000
"""Beside the two ways from the root that a far cell's neighbours need, so much more is kept."""


class Atlas:
    """One tiling's neighbours, symmetries and geometry, exact at any distance from the root.

    It keeps the nodes that it made for the last questions, and starts afresh when they are many.
    Threads take turns at it.
    """

    def __init__(self, symbol: Schlafli, names: Names):
        self._symbol, self._names, self._lock = symbol, names, threading.Lock()
        self._tree: Tree | None = None
        self._farthest_ring = 0

    @contextmanager
    def _borrowed(self) -> Iterator[Tree]:
        """The tree, for one question. It is dropped if that raises, as Ctrl+C may at any line."""
        with self._lock:
            tree, self._tree = self._tree or Tree(self._symbol, self._names), None
            yield tree
            way = self._names.base * self._farthest_ring
            if tree.count < _FEW_NODES + 2 * way + min(_SPARE_WAYS * way, _MOST_SPARE_NODES):
                self._tree = tree
            else:
                self._farthest_ring = 0

    def _nodes(self, tree: Tree, cells: Cells) -> Nodes:
        nodes = tree.nodes_of(cells)
        if not nodes.all():
            raise TilingError(f"{cells[nodes == 0][0].tolist()} is no cell of {self._symbol}")
        self._farthest_ring = int(cells[:, 1].max(initial=self._farthest_ring))
        return nodes

    def neighbours(self, cells: Cells, count: int) -> tuple[Cells, Integers, Integers]:
        """A pool of cells, the place in it of each given one, and a row for its neighbours."""
        with self._borrowed() as tree:
            own, table = self._nodes(tree, cells), np.empty((len(cells), count), np.int32)
            tree.run(tree_kernel.fill_neighbours, own, table)
            nodes, places = np.unique(np.append(own, table), return_inverse=True)
            pool = tree.cells_of(nodes)
        # By name, since the order of the nodes depends on what was asked before.
        order = np.lexsort(pool.T[[0, 2, 1]])
        places = np.argsort(order)[places]
        return pool[order], places[: len(own)], places[len(own) :].reshape(table.shape)

    def across(self, cells: Cells, edges: Integers) -> tuple[Cells, Integers]:
        """The cell across an edge of each, and the number that the edge has there."""
        with self._borrowed() as tree:
            own = self._nodes(tree, cells)
            while True:
                others, backs = own.copy(), (edges % self._symbol.p).astype(np.int32)
                tree_kernel.fill_crossings(tree.nodes, tree.facts, others, backs)
                if not tree.made_room():
                    return tree.cells_of(others), backs

    def walk(self, origin: Cell, cells: Cells) -> "Ways":
        """The ways from one cell to some others."""
        with self._borrowed() as tree:
            nodes = self._nodes(tree, np.vstack([origin, cells]))
            ends, room = np.empty(len(cells), np.int32), 4 * len(cells) + 256
            while True:
                steps, trail = np.zeros((room, 4), np.int32), np.zeros(room, np.int32)
                length = tree.run(
                    walk_kernel.make_walk, int(nodes[0]), nodes[1:], steps, ends, trail
                )
                if length != walk_kernel.NO_ROOM:
                    return Ways(steps[:length].copy(), ends)
                room *= 8

    def follow(
        self, walk: "Ways", cell: Cell, edge: int = 0, mirrored: bool = False
    ) -> tuple[Cells, Integers]:
        """Where a walk leads from another cell, if `edge` there stands for its origin's edge 0.

        It gives the cells, and for each the edge that stands for edge 0 of the walk's own cell.
        """
        with self._borrowed() as tree:
            images, edges = np.zeros((2, len(walk.steps)), np.int32)
            images[0], edges[0] = self._nodes(tree, np.array([cell]))[0], edge % self._symbol.p
            tree.run(walk_kernel.follow_walk, walk.steps, -1 if mirrored else 1, images, edges)
            return tree.cells_of(images[walk.ends]), edges[walk.ends]

    def sight(self, walk: "Ways", frame: Isometry) -> "Sighting":
        """Where a walk's cells lie, if its origin has this frame."""
        frames, logs = np.empty((len(walk.steps), 2), complex), np.empty(len(walk.steps))
        frames[0], logs[0] = np.divide(frame, abs(frame.a)), math.log(abs(frame.a))
        walk_kernel.place_walk(walk.steps, isometry.steps(self._symbol), frames, logs)
        (a, b), logs = frames[walk.ends].T, logs[walk.ends]
        # The first number's size is cosh(d/2), and the second's over it is tanh(d/2).
        return Sighting(a, b, 2 * (logs + np.log1p(abs(b))))


class Ways(NamedTuple):
    """Ways from one cell to some others, as turns alone. They can be followed from any cell."""

    steps: Nodes
    """As in `walk_kernel.py`."""
    ends: Nodes
    """For each of the cells, the step that reaches it."""


class Sighting(NamedTuple):
    """Where some cells lie in a disc. Bearings and distances hold however far away they are."""

    a: DiscPoints
    b: DiscPoints
    """Each cell's frame, as in an `Isometry`, but scaled so that |a| is 1."""
    distances: Floats
    """From the disc's centre to each cell's."""

    @property
    def centres(self) -> DiscPoints:
        return self.b / self.a.conj()

    def frame(self, n: int) -> Isometry:
        """The frame of one cell, which must be within a distance of about 1,000."""
        size = math.cosh(self.distances[n] / 2)
        return Isometry(complex(self.a[n]) * size, complex(self.b[n]) * size)

    def normalised(self) -> tuple[DiscPoints, DiscPoints]:
        """`a` and `b` at their true size, where |a|² − |b|² is 1. All the cells must be near."""
        size = np.cosh(self.distances / 2)
        return self.a * size, self.b * size

    def distances_across(self, symbol: Schlafli) -> Floats:
        """A row for each cell, with the distance of the one across each edge. All must be near."""
        a, b = isometry.steps(symbol)[:, 0].T
        sizes = abs(np.outer(self.a, b) + np.outer(self.b, a.conj()))
        return np.asarray(2 * np.arcsinh(sizes * np.cosh(self.distances / 2)[:, None]))

    def points(self, own: DiscPoints) -> DiscPoints:
        """A row for each cell, with the places of some points that are given in its own frame."""
        a, b = self.a[:, None], self.b[:, None]
        return np.asarray((a * own + b) / (b.conj() * own + a.conj()))
