"""The engine for the hyperbolic plane."""

from dataclasses import dataclass

import numpy as np

from ....tilings.arrays import Box, Cells, Int64s
from ....tilings.hyperbolic.sampling import MOST_SIFTED, lone_cells
from ....tilings.hyperbolic.tree import BYTES_A_NODE, MOST_NODES, Tree
from ....tilings.hyperbolic.tree_kernel import MARK, MOST_CHILDREN, RING, Nodes
from ....tilings.needs import hyperbolic_of
from ...bare_pattern import BarePattern
from ...errors import MemoryLimitError
from ...stores.cell_store import CellStore, States
from ...stores.packed import PackedCells
from ..graph_stepper import STATE
from ..storage import NO_LOG, check_memory
from .kernel import POPULATION, SPREAD, prune, settle, step_nodes, write_nodes

_NEIGHBOURS_A_CALL = 500_000
"""About 5 ms of work."""
_CELLS_AT_ONCE = 250_000
"""So many are named at a time, since a cell takes some 100 bytes until it is packed."""
_BYTES_A_NODE = BYTES_A_NODE + 4
_FEW_NODES = 100_000
_SHARE_FOR_NODES = 0.8
"""The rest of the memory limit is left for a snapshot, so that a full universe can be saved."""


class RingEngine:
    """An `Engine` that keeps a private `Tree`, with each cell's state in its node.

    The tree grows as the pattern does. It is pruned when most of it is what ships have left
    behind, and before it gives up at the memory limit.
    """

    def __init__(self, pattern: BarePattern, memory_limit: int):
        self.generation = pattern.generation
        self._space, transition = hyperbolic_of(pattern.tiling), pattern.rule.transition
        self._weights = transition.weights[0].astype(np.int32)
        self._tables = np.ascontiguousarray(transition.tables[:, 0])
        self._row = np.zeros(len(transition.slot_weights), np.int32)
        self._unchanged = np.arange(STATE + 1, dtype=np.uint8).reshape(-1, 1)
        self._allowance = _Allowance(memory_limit)
        self._tree = Tree(self._space.symbol, self._space.names, self._allowance)
        self._list, self._counts = np.zeros(0, np.int32), np.zeros(3, np.int64)
        self._prune_above, self._pruned_at = _FEW_NODES, -1
        """A count of nodes, and the generation at which the limit last forced a pruning."""

    @property
    def _listed(self) -> Nodes:
        """The kernels' list, with a place for every node of the tree."""
        if len(self._list) != len(self._tree.nodes):
            self._list.resize(len(self._tree.nodes), refcheck=False)  # no view is ever kept
        return self._list

    def population(self) -> int:
        return int(self._counts[POPULATION])

    def advance(self, generations: int, log: Int64s = NO_LOG) -> None:
        # What a pattern needs is its cells' neighbours, with their siblings and their ancestors.
        needed = 4 * self._space.names.base * len(self._row) * self.population()
        self._allowance.copies = 2 if self._tree.count > needed else 1
        if self._tree.count > max(self._prune_above, needed) and not self._counts[SPREAD]:
            self._prune()
        if not self.population():
            log[:generations] = 0
            self.generation += generations
            return
        budget = _NEIGHBOURS_A_CALL // len(self._row)
        self.generation += step_nodes(
            self._tree.nodes,
            self._tree.facts,
            self._listed,
            self._counts,
            self._weights,
            self._tables,
            self._row,
            self.generation % 2,
            min(generations, budget),
            budget,
            log,
        )
        try:
            self._tree.made_room()
        except MemoryLimitError:
            if self._pruned_at == self.generation:
                raise
            self._pruned_at = self.generation
            self._prune()

    def _prune(self) -> None:
        """Drop the nodes that no live cell needs. It works in place, so it takes no memory."""
        settle(self._tree.nodes, self._listed, self._counts, self._unchanged)
        noted = self._tree.noted_nodes()
        prune(self._tree.nodes, self._tree.facts, self._list, noted)
        self._prune_above = max(_FEW_NODES, 3 * self._tree.count)
        self._tree.renumbered(noted, self._prune_above)

    def live(self, box: Box | None = None) -> CellStore:
        rows = []
        for start in range(0, max(1, self.population()), _CELLS_AT_ONCE):
            nodes = self._list[start : min(start + _CELLS_AT_ONCE, self.population())].copy()
            rows.append(PackedCells.of(self._tree.cells_of(nodes), self._states(nodes)).bit_rows())
        return PackedCells.joined(rows)

    def sample(self, most: int) -> CellStore:
        """Some live cells, taken evenly.

        Unless they are very many, it adds those of rings with few, such as a lone ship's.
        """
        live, half = self._list[: self.population()], max(most // 2, 1)
        nodes = live[:: 1 + len(live) // half].copy()
        if len(live) <= MOST_SIFTED:
            lone = live[lone_cells(self._tree.nodes[live, RING], half)]
            nodes = np.union1d(nodes, lone)[:most]
        return PackedCells.of(self._tree.cells_of(nodes), self._states(nodes))

    def read(self, cells: Cells) -> States:
        return self._states(self._tree.nodes_of(cells, adds=False))

    def _states(self, nodes: Nodes) -> States:
        return np.asarray(self._tree.nodes[nodes, MARK] & STATE, np.uint8)

    def write(self, touched: CellStore, states: CellStore) -> None:
        self._pruned_at, self._allowance.copies = -1, 1  # whatever was saved can be opened
        try:
            parts = self._placed(touched, states)
        except MemoryLimitError:
            self._prune()
            parts = self._placed(touched, states)
        arrays = self._tree.nodes, self._listed, self._counts
        for nodes, new in parts:
            write_nodes(*arrays, nodes, new)
        settle(*arrays, self._unchanged)  # any generation that was begun begins again

    def _placed(self, touched: CellStore, states: CellStore) -> list[tuple[Nodes, States]]:
        """Pair the nodes of an edit's cells with their new states. Only live cells get new nodes.

        No state changes yet, so running out of memory here loses nothing.
        """
        parts = []
        for batch in touched.batches(_CELLS_AT_ONCE):
            cells = batch.cells()
            new = batch.states() if states is touched else states.states_at(cells)
            # Erasing makes no node, so it works in a universe that has reached its limit.
            nodes = np.empty(len(cells), np.int32)
            for is_alive in (True, False):
                own = (new > 0) == is_alive
                nodes[own] = self._tree.nodes_of(cells[own], adds=is_alive)
            parts.append((nodes[nodes > 0], new[nodes > 0]))
        return parts


@dataclass
class _Allowance:
    """How many nodes a full tree may grow to. It raises if that is too few more to be of use."""

    memory_limit: int
    copies: int = 1
    """How often each node is counted. It is 2 if the tree is mostly the paths from ships back to
    the root, since showing the ships copies those paths into the atlas."""

    def __call__(self, held: int, wanted: int) -> int:
        each = self.copies * _BYTES_A_NODE / _SHARE_FOR_NODES
        limit = min(self.memory_limit, int(MOST_NODES * each))
        check_memory((held + MOST_CHILDREN) * each, limit)
        return min(wanted, int(limit / each))
