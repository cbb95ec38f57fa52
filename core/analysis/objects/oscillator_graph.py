"""Owens and Stepney's oscillator graph, and the two isomorphisms of their section 18.8.2."""

import operator
from dataclasses import dataclass

import rustworkx

from ....tilings.arrays import Cells

_LIVE, _GAMMA, _PART = range(3)


@dataclass(frozen=True, eq=False)
class OscillatorGraph:
    """The cells that an object uses, with an edge between each pair of neighbours."""

    cells: Cells
    """The cells that are ever alive, followed by the γ-cells."""
    live_count: int
    edges: list[tuple[int, int]]

    @property
    def gamma_count(self) -> int:
        """How many γ-cells it has: dead cells that hold its parts together."""
        return len(self.cells) - self.live_count

    def is_isomorphic(self, other: "OscillatorGraph", macroscopic: bool = False) -> bool:
        """Whether two graphs match. Macroscopically, a link's number of γ-cells is ignored."""
        build = OscillatorGraph._macroscopic if macroscopic else OscillatorGraph._microscopic
        return rustworkx.is_isomorphic(build(self), build(other), operator.eq, id_order=False)

    def _microscopic(self) -> "rustworkx.PyGraph[int, None]":
        """The graph with a node for every cell, labelled as live or as a γ-cell."""
        graph: rustworkx.PyGraph[int, None] = rustworkx.PyGraph(multigraph=False)
        graph.add_nodes_from([_LIVE] * self.live_count + [_GAMMA] * self.gamma_count)
        graph.add_edges_from_no_data(self.edges)
        return graph

    def _macroscopic(self) -> "rustworkx.PyGraph[int, None]":
        """The live parts, each under a node of its own, and one node for each group of γ-cells.

        One isomorphism of this graph matches both the links and the parts that they join.
        """
        graph = self._microscopic()
        links = [(live, gamma) for live, gamma in self.edges if live < self.live_count <= gamma]
        graph.remove_edges_from(links)
        group_of: dict[int, int] = {}
        for group in rustworkx.connected_components(graph):
            is_part = min(group) < self.live_count
            node = graph.add_node(_PART if is_part else _GAMMA)
            group_of |= dict.fromkeys(group, node)
            graph.add_edges_from_no_data([(node, cell) for cell in group if is_part])
        graph.add_edges_from_no_data([(group_of[live], group_of[gamma]) for live, gamma in links])
        graph.remove_nodes_from(list(range(self.live_count, len(self.cells))))
        return graph
