"""Breeding objects: changing a few cells of those found so far, and keeping whatever is new.

Soups favour objects with many predecessors. A rare one is often a common one with a part added or
bent, and so lies a few cells away from something known.
"""

import numpy as np

from ...tilings.arrays import Integers, Points, find_rows
from ..analysis.ash.pieces import Pieces
from ..analysis.objects.specimen import Specimen
from ..analysis.watch import Budget
from ..rules import Rule
from ..stores.cell_store import States
from .soups.ashes import known_specimen
from .soups.patch import SoupPatch

TRIALS_A_ROUND = 200_000
_PATCH_TILES, _SEED_SPOTS = 1000, 400
_TRIALS_AT_ONCE = 5000
_SEED_SIZES = (16, 22, 30, 40)
_BUDGET = Budget(generations=120, population=150)


def breed_round(rule: Rule, seed: int, number: int, largest: int) -> list[Specimen]:
    """The oscillators of up to `largest` live cells that one round finds, in the order found.

    Each round starts afresh in another place, so it depends on no other.
    """
    breeder = _Breeder(rule, np.random.default_rng([seed, number]), largest)
    found: dict[int, Specimen | None] = {}
    for _ in range(TRIALS_A_ROUND // _TRIALS_AT_ONCE):
        _, pieces = breeder.patch.run(*breeder.trials(), _BUDGET)
        for piece in breeder.keep_small(pieces).tolist():
            if pieces.periods[piece] > 1:
                found.setdefault(int(pieces.keys[piece]), known_specimen(rule, pieces, piece))
    return list(filter(None, found.values()))


class _Breeder:
    """Makes the trials for one patch, from the objects that earlier trials left there."""

    def __init__(self, rule: Rule, random: np.random.Generator, largest: int):
        tiling, self._random, self._largest = rule.plane, random, largest
        middle = tiling.onto(random.uniform(-1e5, 1e5, 2))
        cells = tiling.nearest_cells(middle, _PATCH_TILES)
        self.patch = SoupPatch(rule, cells)
        centres = tiling.centres(cells)
        spots = centres[:_SEED_SPOTS] + random.normal(0, tiling.tile_radius / 2, (_SEED_SPOTS, 2))
        self._near_spot = _nearest(centres, spots)
        self._near_node = np.vstack([self._near_spot[:1], _nearest(centres, centres)])
        self._nodes = np.zeros((0, largest), np.int32)
        self._states = np.zeros((0, largest), np.uint8)
        self._families = np.zeros(0, np.int64)

    def trials(self) -> tuple[Integers, States]:
        """The next starts to run, as a row of nodes and a row of states for each.

        Half are new small seeds. The rest are known objects, with a few cells set anew.
        """
        random, count = self._random, _TRIALS_AT_ONCE
        bred = count // 2 if len(self._nodes) else 0
        nodes = self._near_spot[random.integers(_SEED_SPOTS, size=count)]
        sizes = random.choice(_SEED_SIZES, (count, 1))
        is_set = (np.arange(nodes.shape[1]) < sizes) & (random.random(nodes.shape) < 11 / sizes)
        states = is_set * random.integers(
            1, self.patch.rule.definition.seed_states + 1, nodes.shape, np.uint8
        )
        parents, parent_states = (
            np.zeros((count, self._largest), np.int32),
            np.zeros((count, self._largest), np.uint8),
        )
        if bred:
            chosen = self._chosen_parents(bred)
            parents[:bred], parent_states[:bred] = self._nodes[chosen], self._states[chosen]
            lengths = np.count_nonzero(parent_states[:bred], axis=1)
            anchors = parents[np.arange(bred), random.integers(lengths)]
            # The change is centred on the object, or far enough off for a separate part.
            nodes[:bred] = self._near_node[
                self._near_node[anchors, random.integers(random.choice([1, 10, 30], bred))]
            ]
            sizes = random.choice([4, 7, 12, 20], (bred, 1))
            is_set = (np.arange(nodes.shape[1]) < sizes) & (
                random.random((bred, nodes.shape[1])) < 1.3 / sizes**0.5
            )
            states[:bred] = is_set * np.maximum(states[:bred], 1)
        return _flipped(np.hstack([parents, nodes]), np.hstack([parent_states, states]))

    def _chosen_parents(self, count: int) -> Integers:
        """Draw known objects at random, with the same attention for every period and size."""
        _, families, sizes = np.unique(self._families, return_inverse=True, return_counts=True)
        weights = 1 / sizes[families]
        return self._random.choice(len(weights), count, p=weights / weights.sum())

    def keep_small(self, pieces: Pieces) -> Integers:
        """Keep one of each small object as a parent, and return their numbers among the pieces."""
        lengths = np.add.reduceat(pieces.states > 0, pieces.starts)
        kept, _ = pieces.distinct((lengths > 0) & (lengths <= self._largest))
        kept = kept[np.argsort(pieces.keys[kept])]
        cells, own_states = pieces.chosen(kept).last_phase()
        is_own = np.arange(self._largest) < lengths[kept, None]
        nodes, states = np.zeros(is_own.shape, np.int32), np.zeros(is_own.shape, np.uint8)
        nodes[is_own], states[is_own] = find_rows(self.patch.graph.cells[1:], cells) + 1, own_states
        self._nodes, self._states = (
            np.vstack([self._nodes, nodes]),
            np.vstack([self._states, states]),
        )
        self._families = np.append(self._families, 1000 * pieces.periods[kept] + lengths[kept])
        return kept


def _nearest(centres: Points, points: Points) -> Integers:
    """For each point, the nodes round it, nearest first."""
    distances = np.linalg.norm(centres - points[:, None], axis=2).round(6)
    return (np.argsort(distances, axis=1, kind="stable")[:, : max(_SEED_SIZES)] + 1).astype(
        np.int32
    )


def _flipped(nodes: Integers, states: States) -> tuple[Integers, States]:
    """Apply changes to parents: sort each row of nodes and states, and clear any node set twice."""
    cells = np.sort((nodes * (states > 0)) << 8 | states, axis=1)
    nodes, states = cells >> 8, cells.astype(np.uint8)
    is_twice = nodes[:, 1:] == nodes[:, :-1]
    states[:, 1:][is_twice] = states[:, :-1][is_twice] = 0
    return nodes, states
