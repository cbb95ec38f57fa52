"""The part of a hyperbolic tiling that some work has reached, as linked nodes."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from ..arrays import Cells, Int64s, int64s
from . import tree_kernel as kernels
from .names import Names
from .stems import ROOT_STEM
from .symbol import Schlafli
from .tree_kernel import COUNT, IS_FULL, MARK, NOWHERE, ROOT_NODE, TRAITS, Nodes

Result = TypeVar("Result")
BYTES_A_NODE = 4 * (MARK + 1)
MOST_NODES = 2**31 - 1
_STRIDES_A_NOTE = 16
_MOST_ADDED = 500_000
"""numpy clears new rows while it holds the GIL, so adding more at once would stall the window."""


class Tree:
    """A node for each cell that was asked for, for its ancestors, and for all their siblings.

    Nodes are numbered as they are made, and mean nothing outside their tree. So a tree can be
    thrown away whole, which is how its memory is freed. Use it from one thread at a time.
    """

    def __init__(
        self, symbol: Schlafli, names: Names, allowance: Callable[[int, int], int] | None = None
    ):
        """Start with only the root.

        Before the tree grows, `allowance` is told how many nodes fit, and how many are wanted. It
        returns how many there may be, or raises.
        """
        self._names, self._allowance = names, allowance
        self.nodes: Nodes = np.zeros((1024, MARK + 1), np.int32)
        self.facts = _facts(symbol, names)
        self.nodes[ROOT_NODE, TRAITS] = _traits(symbol, 0)
        self._stem_nodes, self._node_stems = {ROOT_STEM: ROOT_NODE}, {ROOT_NODE: ROOT_STEM}

    @property
    def count(self) -> int:
        return int(self.facts[COUNT])

    def made_room(self) -> bool:
        """Enlarge the array if the last kernel found it full, and return whether it did."""
        if not self.facts[IS_FULL]:
            return False
        self.facts[IS_FULL] = 0
        size = min(len(self.nodes) + min(len(self.nodes) // 2 + 4096, _MOST_ADDED), MOST_NODES)
        size = self._allowance(len(self.nodes), size) if self._allowance else size
        # In place, since a copy would need the memory twice. No view of the array is ever kept.
        self.nodes.resize((size, MARK + 1), refcheck=False)
        return True

    def noted_nodes(self) -> Nodes:
        """The nodes whose stems it remembers, in rising order."""
        return np.array(sorted(self._node_stems), np.int32)

    def renumbered(self, noted: Nodes, size: int) -> None:
        """Learn where a kernel has moved the `noted_nodes`, and keep only so much room."""
        moves = zip(sorted(self._node_stems), noted.tolist(), strict=True)
        self._node_stems = {new: self._node_stems[old] for old, new in moves if new != NOWHERE}
        self._stem_nodes = {stem: node for node, stem in self._node_stems.items()}
        self.nodes.resize((min(size, len(self.nodes)), MARK + 1), refcheck=False)

    def run(self, kernel: Callable[..., Result], *arguments: object) -> Result:
        """Call a kernel on the tree, again and again until there was room for it to finish."""
        while True:
            result = kernel(self.nodes, self.facts, *arguments)
            if not self.made_room():
                return result

    def nodes_of(self, cells: Cells, adds: bool = True) -> Nodes:
        """The node of each cell. Unless it `adds` nodes, one that has none yet is NOWHERE."""
        stems = _mapped(cells[:, 2], lambda stem: self._node_of_stem(stem, adds))
        found = np.empty(len(cells), np.int32)
        self.run(kernels.find_nodes, int64s(cells), stems.astype(np.int32), found, adds)
        return found

    def cells_of(self, nodes: Nodes) -> Cells:
        """The cell of each node."""
        cells = np.empty((len(nodes), 3), np.int64)
        kernels.name_nodes(self.nodes, self.facts, np.ascontiguousarray(nodes), cells)
        cells[:, 2] = _mapped(cells[:, 2], self._stem_of_node)
        return cells

    def _node_of_stem(self, stem: int, adds: bool) -> int:
        unknown = []
        for longer, (shorter, digits) in self._names.stems.way_back(stem):
            if longer in self._stem_nodes:
                break
            unknown.append((longer, digits))
            stem = shorter
        node = self._stem_nodes[stem]
        while unknown:
            stem, digits = unknown.pop()
            node = self.run(kernels.descend, node, digits, self._names.stride, adds)
            if node == NOWHERE:
                break
            self._note(stem, node, len(unknown))
        return node

    def _stem_of_node(self, node: int) -> int:
        unknown = []
        while node not in self._node_stems:
            above, digits = kernels.climb(self.nodes, self.facts, node, self._names.stride)
            unknown.append((node, digits))
            node = above
        stem = self._node_stems[node]
        while unknown:
            node, digits = unknown.pop()
            stem = self._names.stems.after((stem, digits))
            self._note(stem, node, len(unknown))
        return stem

    def _note(self, stem: int, node: int, strides_left: int) -> None:
        """Remember a stem's node, if it is near the end of a way or is one of a few along it."""
        if strides_left == 1 or not strides_left % _STRIDES_A_NOTE:
            self._stem_nodes[stem], self._node_stems[node] = node, stem


def _mapped(values: Int64s, function: Callable[[int], int]) -> Int64s:
    """A function of each value, worked out once for each distinct one. Often all are the same."""
    if len(values) and (values == values[0]).all():
        return np.full(len(values), function(int(values[0])))
    distinct, places = np.unique(values, return_inverse=True)
    return np.array([*map(function, distinct.tolist())], np.int64)[places]


def _traits(symbol: Schlafli, sort: int, number: int = 0, parents_edge: int = 0) -> int:
    """Pack a node's number among its siblings, and its counts of edges and children, as TRAITS.

    `parents_edge` is the edge of its parent that it lies across, or after.
    """
    outer, children = symbol.branches[sort]
    return (
        number
        | len(children) << kernels.CHILDREN_AT
        | outer << kernels.OUTER_AT
        | parents_edge << kernels.PARENTS_EDGE_AT
        | sort << kernels.SORT_AT
    )


def _facts(symbol: Schlafli, names: Names) -> Int64s:
    """The array that tells a new tree's kernels its node count, p, q and how cells branch."""
    traits = np.zeros((len(symbol.branches), kernels.MOST_CHILDREN), np.int64)
    for parent, (_, children) in enumerate(symbol.branches):
        for number, sort in enumerate(children):
            edge = number // (symbol.q - 2) + (parent > 0)
            traits[parent, number] = _traits(symbol, sort, number, edge)
    return np.append([ROOT_NODE + 1, 0, symbol.p, symbol.q, names.base, names.stride], traits)
