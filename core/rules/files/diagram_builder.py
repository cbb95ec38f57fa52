"""Building a decision diagram out of parts, each of which decides some cases."""

from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

import numpy as np

from ...errors import RuleError
from ..diagram import Diagram

MOST_WORK = 20_000_000
"""The limit on building, in branches. It bounds the time, to seconds, and the memory."""
MOST_BRANCHES = 2**24
"""The limit on a finished diagram, which has a branch for each state at each node."""
_WORK_A_NODE = 20

Value = TypeVar("Value", bound=Hashable)
Numbers = tuple[int, ...]


def _grouped(values: Iterable[Value]) -> tuple[tuple[Value, ...], Numbers]:
    """The distinct values in the order that they come, and which of them each value is."""
    groups: dict[Value, int] = {}
    indices = tuple([groups.setdefault(value, len(groups)) for value in values])
    return tuple(groups), indices


class DiagramBuilder:
    """Builds a decision diagram, making each distinct node once and numbering it.

    Node 0 decides nothing, at any level. The nodes from 1 to `states` are the outcomes. Any other
    is a numbered partition of the states, with a child for each group. A rule tells few groups
    apart at once, so 256 states cost little more than 8.
    """

    def __init__(self, states: int):
        self.states = states
        self._nodes: list[tuple[int, Numbers]] = [(0, ())] * (states + 1)
        self._is_complete = [False] + [True] * states
        self._node_numbers: dict[tuple[int, Numbers], int] = {}
        self._partitions: list[Numbers] = []
        self._partition_numbers: dict[Numbers, int] = {}
        self._splits: dict[Numbers, tuple[tuple[bool, ...], int]] = {}
        self._overlays: dict[tuple[int, int], tuple[tuple[tuple[int, int], ...], int]] = {}
        self._joins: dict[tuple[int, Numbers], int] = {}
        self._merged: dict[tuple[int, int], int] = {}
        self._work = 0

    @staticmethod
    def outcome(state: int) -> int:
        """The number of the node that gives this next state."""
        return state + 1

    def spend(self, work: int) -> None:
        """Count some work done. Raises once the total passes the limit."""
        self._work += work
        if self._work > MOST_WORK:
            raise RuleError(
                f"it is too intricate: working it out passes the limit of {MOST_WORK:,} steps"
            )

    def node(self, branches: Iterable[int]) -> int:
        """The number of the node that has these children, one for each state."""
        children, partition = self._parted(branches)
        return self._node(partition, children)

    def leading_to(self, child: int, states: Numbers) -> int:
        """The node that has this child for some states, and decides nothing for the others."""
        if states not in self._splits:
            self._splits[states] = self._parted(np.isin(range(self.states), states).tolist())
        leads, partition = self._splits[states]
        return self._node(partition, tuple([child * each for each in leads]))

    def merged(self, first: int, second: int) -> int:
        """The node that decides as `first` does, and as `second` does where `first` does not."""
        if not first:
            return second
        if not second or first == second or self._is_complete[first]:
            return first
        if (node := self._merged.get((first, second))) is not None:
            return node
        (one, firsts), (other, seconds) = self._nodes[first], self._nodes[second]
        if (one, other) not in self._overlays:
            both = zip(self._partitions[one], self._partitions[other], strict=True)
            self._overlays[one, other] = self._parted(both)
        pairs, partition = self._overlays[one, other]
        children, groups = _grouped([self.merged(firsts[a], seconds[b]) for a, b in pairs])
        self._work += len(pairs)
        if len(children) < len(pairs):
            if (partition, groups) not in self._joins:
                joined = map(groups.__getitem__, self._partitions[partition])
                self._joins[partition, groups] = self._parted(joined)[1]
            partition = self._joins[partition, groups]
        node = self._merged[first, second] = self._node(partition, children)
        return node

    def first_of(self, nodes: Sequence[int]) -> int:
        """Merge many nodes, the earliest deciding. Going by halves keeps most merges small."""
        if len(nodes) == 1:
            return nodes[0]
        half = len(nodes) // 2
        return self.merged(self.first_of(nodes[:half]), self.first_of(nodes[half:]))

    def diagram(self, root: int, order: Sequence[int]) -> Diagram:
        """The finished diagram, from a root that decides every case and its order of slots."""
        nodes, starts, levels = [root], [0], []
        partitions = np.array(self._partitions, np.uint8)
        for level in range(1, len(order) + 1):
            starts.append(starts[-1] + len(nodes))
            if starts[-1] * self.states > MOST_BRANCHES:
                raise RuleError(f"it expands past the limit of {MOST_BRANCHES:,} branches")
            numbers, children = zip(*(self._nodes[node] for node in nodes), strict=True)
            below, places = np.unique(np.concatenate(children), return_inverse=True)
            targets = below[places] - 1 if level == len(order) else places + starts[-1]
            firsts = np.cumsum([0, *map(len, children[:-1])])
            levels.append(targets.astype(np.int32)[firsts[:, None] + partitions[list(numbers)]])
            nodes = below.tolist()
        return Diagram(tuple(order), np.concatenate(levels), tuple(starts))

    def _parted(self, values: Iterable[Value]) -> tuple[tuple[Value, ...], int]:
        """Group the states by a value for each. Returns the groups' values, and the partition."""
        self.spend(self.states)
        distinct, groups = _grouped(values)
        number = self._partition_numbers.setdefault(groups, len(self._partitions))
        if number == len(self._partitions):
            self._partitions.append(groups)
        return distinct, number

    def _node(self, partition: int, children: Numbers) -> int:
        """The number of the node with a child for each group of a partition, made if it is new."""
        self.spend(_WORK_A_NODE)
        node = partition, children
        number = self._node_numbers.setdefault(node, len(self._nodes))
        if number == len(self._nodes):
            self._nodes.append(node)
            self._is_complete.append(all(map(self._is_complete.__getitem__, children)))
        return number
