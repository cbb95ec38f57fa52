"""A finite set of cells with their neighbours and the rule, as arrays for the analysis kernels."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....tilings.arrays import Cells, Int64s, Integers, Mask, find_rows, unique_rows
from ...bounds import Bounds, held
from ...engines.graph_stepper import DEGREE, KIND, ROLE, Network, weigh_outwards
from ...rules import Rule
from ...rules.diagram import DiagramArrays
from ...stores.cell_store import States
from .lattice_graph import lattice_graph

Numbers = NDArray[np.int32]


class CellGraph(NamedTuple):
    """Cells numbered as nodes, with the rule's tables.

    Node 0 is always dead. It stands for every cell outside the graph, and pads the rows of
    `neighbours`.
    """

    cells: Cells
    neighbours: Numbers
    kinds: Numbers
    roles: Numbers
    weights: Numbers
    slot_weights: Numbers
    tables: States
    diagram: DiagramArrays | None
    """A rule file's decision diagram. Kernels are compiled without it for other rules."""

    def copied(self, origins: Integers, neighbours: Numbers) -> "CellGraph":
        """A graph under the same rule, whose node n is a copy of this one's node `origins[n]`."""
        cells = self.cells.take(origins, axis=0)
        kinds, roles = self.kinds.take(origins), self.roles.take(origins)
        cells[0] = cells[1]
        return self._replace(cells=cells, neighbours=neighbours, kinds=kinds, roles=roles)


def graph_around(rule: Rule, bounds: Bounds | None, inner: Cells) -> CellGraph:
    """The graph of some distinct cells, numbered from 1 in order, followed by their neighbours."""
    on_lattice = lattice_graph(rule, inner) if bounds is None else None
    transition, diagram = rule.transition, rule.transition.diagram
    return CellGraph(
        *(on_lattice or _any_graph(rule, bounds, inner)),
        transition.weights.astype(np.int32),
        transition.slot_weights.astype(np.int32),
        transition.tables,
        DiagramArrays(np.array(diagram.order, np.int32), diagram.branches) if diagram else None,
    )


def widened_graph(
    rule: Rule, bounds: Bounds | None, graph: CellGraph, is_inner: Mask, joining: Integers
) -> CellGraph:
    """A graph made wider by turning some nodes of its rim, those `joining`, into inner ones.

    `is_inner` marks the old and the new inner nodes, and node 0. The result is a `graph_around`
    those, but only the cells near the new ones are looked up.
    """
    near = graph_around(rule, bounds, graph.cells[joining]).cells[1:]
    part = graph_around(rule, bounds, near)
    in_part = find_rows(part.cells[1:], graph.cells) + 1
    shared, nodes = np.flatnonzero(in_part[1:]) + 1, np.zeros(len(part.cells), np.int32)
    nodes[in_part[shared]] = shared
    added = np.flatnonzero(nodes[1 : len(near) + 1] == 0) + 1
    nodes[added] = len(graph.cells) + np.arange(len(added))
    links = nodes[part.neighbours]
    neighbours = np.concatenate([graph.neighbours, links[added]])
    neighbours[shared] = np.maximum(neighbours[shared], links[in_part[shared]])
    joined = graph._replace(
        cells=np.concatenate([graph.cells, part.cells[added]]),
        kinds=np.append(graph.kinds, part.kinds[added]),
        roles=np.append(graph.roles, part.roles[added]),
    )
    order = np.concatenate([np.flatnonzero(is_inner), np.flatnonzero(~is_inner), nodes[added]])
    numbers = np.empty(len(order), np.int32)
    numbers[order] = np.arange(len(order))
    return joined.copied(order, numbers.take(neighbours.take(order, axis=0)))


def graph_without_neighbours(rule: Rule, cells: Cells) -> CellGraph:
    """A graph that only numbers the cells, for a rule with too many neighbours to list."""
    zeros = np.zeros(len(cells) + 1, np.int32)
    return CellGraph(
        np.concatenate([cells[:1], cells]),
        np.zeros((len(zeros), 0), np.int32),
        zeros,
        zeros,
        rule.transition.weights.astype(np.int32),
        zeros[:0],
        rule.transition.tables,
        None,
    )


def network_of(graph: CellGraph, rule: Rule, bounds: Bounds | None) -> Network:
    """A graph as the stepper takes it, with every cell dead."""
    traits = np.empty((len(graph.cells), 3), np.uint16)
    traits[:, ROLE], traits[:, KIND] = graph.roles, graph.kinds
    traits[:, DEGREE] = graph.neighbours.shape[1]
    if bounds is None:
        outward = rule.transition.outward_weights.astype(np.int32)
    else:
        outward = np.zeros_like(graph.neighbours)
        weigh_outwards(graph.neighbours, graph.slot_weights, outward)
    return Network.all_dead(graph.neighbours, traits, graph.weights, outward)


def _any_graph(
    rule: Rule, bounds: Bounds | None, inner: Cells
) -> tuple[Cells, Numbers, Numbers, Numbers]:
    """The cells, neighbours, kinds and roles for `graph_around`, in any space and bounds."""
    tiling, transition = rule.tiling, rule.transition
    tiling.load_kernels()
    cells = tiling.surround(inner, rule.neighbourhood).cells
    if bounds is not None:
        ring = unique_rows(bounds.wrap(tiling, cells[len(inner) :]))[0]
        cells = np.concatenate(
            [inner, ring[held(bounds, tiling, ring) & (find_rows(inner, ring) < 0)]]
        )
    around, table = tiling.surround(cells, rule.neighbourhood)
    kinds = np.append(tiling.kind_indices(around), -1)
    nodes = np.zeros(len(kinds), np.int32)  # the spare last entry serves the padding, -1
    nodes[: len(cells)] = np.arange(1, len(cells) + 1)
    if bounds is not None:
        nodes[:-1] = find_rows(cells, bounds.wrap(tiling, around)) + 1
    neighbours = np.zeros((len(cells) + 1, len(transition.slot_weights)), np.int32)
    neighbours[1:, : table.shape[1]] = nodes[table]
    traits = np.zeros((2, len(cells) + 1), np.int32)
    traits[:, 1:] = kinds[: len(cells)], transition.roles(kinds[: len(cells)], kinds[table])
    return np.concatenate([cells[:1], cells]), neighbours, traits[0], traits[1]


class Prints(NamedTuple):
    """The hashes from which objects get their keys: a row a cell, and a column a symmetry."""

    poses: Int64s
    """Hashes of each tile's shape and orientation."""
    places: Int64s
    """Hashes of each tile's position."""
    turns: Int64s | None = None
    """The space's `turn_prints`. Kernels are compiled without them for other spaces."""

    def rows(self, numbers: Integers) -> "Prints":
        """Those of some of the cells."""
        return Prints(self.poses.take(numbers, 0), self.places.take(numbers, 0), self.turns)


def fingerprints(rule: Rule, cells: Cells) -> Prints:
    """The tiling's fingerprints of some cells, under the symmetries that the rule keeps."""
    poses, places = rule.tiling.fingerprints(cells)
    if len(rule.symmetries) < poses.shape[1]:
        kept = [rule.tiling.symmetries.index(each) for each in rule.symmetries]
        poses, places = poses[:, kept], places[:, kept]
    return Prints(
        np.ascontiguousarray(poses), np.ascontiguousarray(places), rule.tiling.turn_prints
    )
