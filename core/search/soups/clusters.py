"""Remembering what the splitter made of each cluster of ash, since most come up again and again.

A *cluster* is a part of a recording, with all its frames, that the splitter treats the same alone.
Cells within two steps are in one cluster. It is *loose* unless it is all one piece and ends as it
began. Only a loose one can have γ-cells, and those of two clusters may touch, so loose ones within
three steps are joined too. Whether ships will hit something is tested on each whole ash.
"""

import numpy as np

from ....tilings.arrays import Cells, Int64s, Mask, expand_ranges, row_keys
from ...analysis.ash.cell_graph import Numbers
from ...analysis.ash.pieces import Pieces
from ...analysis.ash.recorded_run import run_of_cells
from ...pattern import Pattern
from ...rules import Rule
from ..workers import thread_cache
from .ashes import SideBySide, alike_recordings, split_ashes
from .clusters_kernel import FOLD, NODE_FIELDS, ClusterArrays, find_clusters
from .cycles import UNFINISHED
from .grid_soups_kernel import CELLS_END, FRAMES, GENERATION, LIFETIME, LOG_END, Recordings

_MOST_CELLS, _MOST_CLUSTERS = 2**18, 2**16
"""With more than either, all are forgotten. The common ones are soon met again."""
_SPACING = 2**15
"""How far apart new clusters are laid. It is over twice the width of a grid."""


class KnownClusters:
    """The clusters met under one rule, and their objects. Only one thread may use it."""

    def __init__(self, rule: Rule):
        self._rule = rule
        # Places rise in the order in which a grid lists cells, which keeps the forest shallow.
        spread = np.array([1, 157, 0]) * len(rule.tiling.sample()) + (0, 0, 1)
        self._arrays = ClusterArrays(
            table=np.zeros((2 * _MOST_CLUSTERS, 3), np.int64),
            spread=spread,
            rings=_rings(rule, spread),
            stride=rule.transition.stride,
            fold=np.zeros(FOLD, np.int32),
            owners=np.zeros(0, np.int32),
            nodes=np.zeros((0, NODE_FIELDS), np.int64),
            node_of=np.zeros(0, np.int32),
        )
        self._pieces = Pieces.joined([])
        """The objects, in order of their owners, which are the clusters."""
        self._has_rest = np.zeros(0, bool)
        self._is_sound = True
        """False if the table names clusters that were not split, as after Ctrl+C."""

    def split(
        self, recordings: Recordings, corner: Cells, generations: Int64s
    ) -> tuple[Pieces, Mask]:
        """What `split_ashes` gives for a grid's recordings, whose cells are counted from `corner`.

        A soup that is too large to be split loses its frames, and is marked UNFINISHED.
        """
        found, known = self._clusters_in(recordings), self._pieces
        soups, clusters = found.T[:2]
        has_rest = np.zeros(len(generations), bool)
        has_rest[soups[self._has_rest[clusters]]] = True

        counts = np.bincount(known.owners, minlength=len(self._has_rest))
        places, members = expand_ranges((np.cumsum(counts) - counts)[clusters], counts[clusters])
        owners, corners = soups[places], found.take(places, axis=0)[:, 2:] + corner
        # As in a whole ash, what stays comes first, by address. That decides a census's examples.
        firsts = known.cells.take(known.starts[members], axis=0) + corners
        order = np.argsort(row_keys(np.column_stack([owners, known.moves[members], firsts])))
        pieces, owners = known.chosen(members[order]), owners[order]
        pieces.cells[:] += corners.take(order, axis=0).repeat(pieces.sizes, axis=0)
        return pieces._replace(owners=owners, generations=generations[owners]), has_rest

    def _clusters_in(self, recordings: Recordings) -> Int64s:
        """The soup, number and corner of each cluster. Those that are new are split, and kept."""
        is_full = len(self._has_rest) > _MOST_CLUSTERS or len(self._pieces.cells) > _MOST_CELLS
        if is_full or not self._is_sound:
            self._arrays.table[:] = 0
            self._pieces, self._has_rest = Pieces.joined([]), self._has_rest[:0]
        self._is_sound = False
        rows, cells, states, log = recordings
        shapes = rows.take([FRAMES, GENERATION, CELLS_END, LOG_END], axis=1)
        shapes[:, 1] %= self._rule.transition.stride
        known, room = len(self._has_rest), rows[-1, CELLS_END]
        arrays = self._with_room(np.diff(rows[:, CELLS_END], prepend=0).max())
        found, new = np.empty((room, 5), np.int64), np.empty((room, 7), np.int32)
        count, listed = find_clusters(arrays, known, shapes, cells, states, log, found, new)
        found, lost = found[:count], self._learn(new[:listed], shapes) if listed else []
        if lost:
            soups = found[np.isin(found[:, 1], lost), 0]
            rows[soups, LIFETIME], rows[soups, FRAMES] = UNFINISHED, 0
            return found.compress(rows[found[:, 0], FRAMES] > 0, axis=0)
        self._is_sound = True
        return found

    def _with_room(self, cells: int) -> ClusterArrays:
        """The kernel's arrays, with room for a soup that has so many cells in all its frames."""
        owners, node_of = np.zeros((2, cells + 1), np.int32)
        nodes = np.empty((cells + 1, NODE_FIELDS), np.int64)
        return self._arrays._replace(owners=owners, nodes=nodes, node_of=node_of)

    def _learn(self, new: Numbers, shapes: Int64s) -> list[int]:
        """Split new clusters, side by side, and keep their objects. Returns any too large."""
        rule, known, lost = self._rule, len(self._has_rest), list[int]()
        times, states, clusters, soups = new.T[3:]
        runs = []
        for length, parity, own in alike_recordings(shapes[soups, 0], shapes[soups, 1]):
            cells = new.take(own, axis=0)[:, :3].astype(np.int64)
            cells[:, 0] += (clusters[own] - known) * np.int64(_SPACING) + _SPACING // 2
            first = Pattern.from_cells(rule.tiling, rule, generation=parity)
            if run := run_of_cells(first, length, cells, times[own], states[own].astype(np.uint8)):
                cells = run.graph.cells[: run.visited + 1].copy()
                owners, cells[:, 0] = np.divmod(cells[:, 0], _SPACING)
                runs.append(SideBySide(run, owners, cells - (_SPACING // 2, 0, 0)))
            else:
                lost += np.unique(clusters[own]).tolist()
        pieces, has_rest = split_ashes(runs, np.zeros(clusters.max() + 1 - known, np.int64))
        pieces = pieces.chosen(np.argsort(pieces.owners, kind="stable"))
        self._pieces = Pieces.joined([self._pieces, pieces._replace(owners=pieces.owners + known)])
        self._has_rest = np.append(self._has_rest, has_rest)
        return lost


def _rings(rule: Rule, spread: Int64s) -> tuple[Int64s, Int64s, Int64s]:
    """For each tile of the unit, the moves to the cells 1, 2 and 3 steps away, padded with 0."""
    rings: tuple[list[Int64s], ...] = [], [], []
    for tile in rule.tiling.sample():
        cells = tile[None]
        for ring in rings:
            inner, cells = len(cells), rule.tiling.surround(cells, rule.neighbourhood).cells
            moves = cells[inner:] - tile
            steps = np.column_stack([moves @ spread, moves[:, :2]])
            ring.append(steps[steps[:, 0] >= 0])  # the other cell of a pair takes the step back

    def padded(ring: list[Int64s]) -> Int64s:
        longest = max(map(len, ring))
        return np.array([np.pad(steps, ((0, longest - len(steps)), (0, 0))) for steps in ring])

    return padded(rings[0]), padded(rings[1]), padded(rings[2])


@thread_cache(4)
def clusters_of(rule: Rule) -> KnownClusters:
    """The calling thread's cache of the clusters met under a rule."""
    return KnownClusters(rule)
