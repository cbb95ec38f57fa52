"""A patch of tiles on which many small starts are run, one after another."""

from collections.abc import Iterator

import numpy as np

from ....tilings.arrays import Cells, Int64s, Integers, expand_ranges
from ...analysis.ash.cell_graph import fingerprints, graph_around, network_of
from ...analysis.ash.pieces import Pieces
from ...analysis.ash.recorded_run import RecordedRun
from ...analysis.watch import Budget
from ...engines.graph_stepper import DEGREE
from ...pattern import Pattern
from ...rules import Rule
from ...stores.cell_store import States
from .ashes import SideBySide, alike_recordings, split_ashes
from .cycles import LONGEST_PERIOD, History
from .patch_kernel import PatchArrays, copy_surroundings, record_cycles

_MOST_LINKS = 2**22
"""About the most entries in the table of neighbours of the ashes that are split at once."""


class SoupPatch:
    """Runs starts on a fixed set of cells, which are numbered from 1 as the nodes of a graph.

    It reuses its arrays for every start, so only one thread may use it.
    """

    def __init__(self, rule: Rule, cells: Cells):
        self.rule = rule
        self.graph = graph = graph_around(rule, None, cells)
        self._prints = fingerprints(rule, graph.cells)
        network, (count, slots) = network_of(graph, rule, None), graph.neighbours.shape
        network.traits[:, DEGREE] = np.count_nonzero(graph.neighbours, axis=1)
        network.traits[len(cells) + 1 :, DEGREE] = 0  # so that the stepper stops at the rim
        room = count + _MOST_LINKS // (slots + 1) ** 2
        self._arrays = PatchArrays(
            network=network,
            history=History.empty(),
            frames=np.zeros((LONGEST_PERIOD + 2, count), np.uint8),
            nodes=np.zeros(room, np.int32),
            states=np.zeros((LONGEST_PERIOD + 1, room), np.uint8),
        )

    def run(self, nodes: Integers, states: States, budget: Budget) -> tuple[Int64s, Pieces]:
        """Run starts, and return their lifetimes and the objects that they leave.

        Each row is a start: distinct nodes, and their states, some of which are 0. The lifetime of
        one that does not settle here is UNFINISHED or OVERGROWN.
        """
        alive, stride = states > 0, self.rule.transition.stride
        ends = np.append(0, np.cumsum(alive.sum(axis=1)))
        starts = nodes[alive].astype(np.int32), states[alive]
        rows = np.zeros((len(nodes), 3), np.int64)

        def recordings() -> Iterator[SideBySide]:
            first = 0
            while first < len(rows):
                count = record_cycles(
                    self.graph, self._arrays, *starts, ends[first:], stride, *budget, rows[first:]
                )
                yield from self._side_by_side(rows[first : first + count], first)
                first += count

        lifetimes = rows[:, 0]
        return lifetimes, split_ashes(recordings(), lifetimes)[0]

    def _side_by_side(self, rows: Int64s, first: int) -> Iterator[SideBySide]:
        """The cycles that were just recorded, each on its own copy of the nodes around it."""
        rule, (count, slots) = self.rule, self.graph.neighbours.shape
        lifetimes, lengths, sizes = rows.T
        starts = np.cumsum(sizes) - sizes
        for length, parity, soups in alike_recordings(lengths, lifetimes % rule.transition.stride):
            owners, listed = expand_ranges(starts[soups], sizes[soups])
            visited, room = len(listed), 1 + np.minimum(sizes[soups] * (slots + 1), count).sum()
            origins, table = np.zeros(room, np.int32), np.empty((room, slots), np.int32)
            origins[1 : visited + 1] = self._arrays.nodes[listed]
            total = copy_surroundings(
                self.graph.neighbours, sizes[soups], origins, table, np.zeros(count, np.int32)
            )
            graph = self.graph.copied(origins[:total], table[:total])
            frames = np.zeros((length, total), np.uint8)
            frames[:, 1 : visited + 1] = self._arrays.states[:length].take(listed, axis=1)
            prints = self._prints.rows(origins[: visited + 1])
            setup = Pattern.from_cells(rule.tiling, rule, generation=parity)
            run = RecordedRun(setup, graph, visited, frames, prints)
            yield SideBySide(run, np.append(0, first + soups[owners]), graph.cells)
