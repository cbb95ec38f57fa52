"""A patch of tiles on which many small starts are run, one after another."""

import threading
from functools import lru_cache, partial

import numpy as np

from ....tilings.arrays import Cells, Integers
from ...analysis.ash.ash import Specimens
from ...analysis.ash.cell_graph import fingerprints, graph_around
from ...analysis.ash.pieces import Pieces
from ...analysis.objects.specimen import Specimen
from ...analysis.recurrence import STILL
from ...analysis.watch import Budget
from ...engines.graph_stepper import DEGREE, KIND, ROLE, Network
from ...pattern import Pattern
from ...rules import Rule
from ...stores.cell_store import States
from . import patch_kernel
from .patch_kernel import (
    FIRST_CELL,
    LAST_CELL,
    LIVES,
    OBJECT_KEY,
    OBJECT_PERIOD,
    SOUP,
    Ashes,
    PatchArrays,
    run_soups,
)
from .tally import Example


class SoupPatch:
    """The given cells are numbered from 1, as nodes of a graph, and starts are given as nodes.

    It reuses its arrays for every start, so only one thread may use it.
    """

    def __init__(self, rule: Rule, cells: Cells):
        self.rule, self._size = rule, len(cells)
        self.graph = graph = graph_around(rule, None, cells)
        count, inner = len(graph.cells), slice(1, len(cells) + 1)
        traits = np.zeros((count, 3), np.uint16)
        traits[:, ROLE], traits[:, KIND] = graph.roles, graph.kinds
        traits[inner, DEGREE] = np.count_nonzero(graph.neighbours[inner], axis=1)
        weights = rule.transition.outward_weights.astype(np.int32)
        self._arrays = PatchArrays(
            network=Network.all_dead(graph.neighbours, traits, graph.weights, weights),
            prints=fingerprints(rule, graph.cells),
            hash_weights=np.random.default_rng(0).integers(-(2**31), 2**31, count, np.int32),
            done=np.zeros(1, np.int64),
            hashes=np.zeros(patch_kernel.LONGEST_LIFE, np.int32),
            frames=np.zeros((patch_kernel.LONGEST_PERIOD + 2, count), np.uint8),
            scratch=np.zeros((4, count), np.int32),
            listed=np.zeros((count, 4), np.int64),
        )

    def rim(self) -> Cells:
        """The cells that have a neighbour off the patch."""
        graph, inner = self.graph, slice(1, self._size + 1)
        return graph.cells[inner][(graph.neighbours[inner] > self._size).any(axis=1)]

    def run(
        self, nodes: Integers, states: States, budget: Budget, generations: Integers | int = 0
    ) -> Ashes:
        """Each row is a start: distinct nodes, and their states, some of which are 0.
        It may be a soup that has already run for some `generations`.

        The result may cover only the first starts, if their objects fill its arrays.
        """
        alive = states > 0
        room = 2 * len(self.graph.cells) + 40 * len(nodes)
        ashes = Ashes(
            np.zeros(len(nodes), np.int64),
            np.zeros((room, LIVES + 1), np.int64),
            np.zeros(room, np.int32),
            np.zeros(room, np.uint8),
        )
        done, found = run_soups(
            self.graph,
            self._arrays,
            nodes[alive].astype(np.int32),
            np.concatenate([[0], np.cumsum(alive.sum(axis=1))]),
            states[alive],
            np.full(len(nodes), generations, np.int64),
            self.rule.transition.stride,
            budget.generations,
            budget.population,
            ashes,
        )
        return ashes._replace(lifetimes=ashes.lifetimes[:done], objects=ashes.objects[:found])

    def pieces(self, ashes: Ashes) -> Pieces:
        """The objects of a run of soups. Ash n is that of soup n."""
        soups, firsts, _, periods, keys, ends, lives = ashes.objects.T
        nodes, states = ashes.nodes[: ends.max(initial=0)], ashes.states[: ends.max(initial=0)]
        shifts, ages = np.zeros((len(soups), 2), np.int64), np.zeros(len(nodes), np.int64)
        by_object = soups, ashes.lifetimes[soups], periods, shifts, keys, lives / periods
        return Pieces(*by_object, ends - firsts, self.graph.cells.take(nodes, axis=0), states, ages)

    def example(self, ashes: Ashes, index: int, first_soup: int) -> tuple[str, Example]:
        """The identifier and the cells of the object in row `index` of `ashes.objects`."""
        row = ashes.objects[index].tolist()
        own = slice(row[FIRST_CELL], row[LAST_CELL])
        cells, states = self.graph.cells[ashes.nodes[own]], ashes.states[own].copy()
        generation = int(ashes.lifetimes[row[SOUP]])
        example = Example(
            first_soup + row[SOUP], generation, cells, states, row[OBJECT_PERIOD], STILL
        )
        specimen = specimens_of(self.rule).get(
            row[OBJECT_KEY], partial(specimen_of, self.rule, example)
        )
        assert specimen is not None, "separation has shown that it runs alone"
        return specimen.identifier, example


def specimens_of(rule: Rule) -> Specimens:
    """The cache of objects met under a rule. Each thread of a cluster's worker has its own."""
    return _specimens(rule, threading.get_ident())


@lru_cache(maxsize=4)
def _specimens(rule: Rule, thread: int) -> Specimens:
    return Specimens()


def specimen_of(rule: Rule, example: Example) -> Specimen:
    pattern = Pattern.from_cells(
        rule.tiling, rule, example.cells, example.states, generation=example.generation
    )
    return Specimen(pattern, example.period, example.shift)
