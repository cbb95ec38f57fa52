"""The engine for rules of counts in three dimensions: bit planes for each layer, in chunks."""

from functools import lru_cache, partial
from itertools import product

import numpy as np

from ....tilings.arrays import Box, Cells, Int64s, Integers, Mask
from ....tilings.needs import solid_of
from ...bare_pattern import BarePattern
from ...bounds import held
from ...rules import Rule
from ...stores.cell_store import States
from ...stores.packed import PackedCells
from ..programs.program import Program
from ..programs.steps import REGISTER, Table
from ..storage import NO_LOG, aligned_zeros
from ..threads import MOST_GENERATIONS
from .board import CLAIMS
from .chunked import ChunkedEngine
from .kernel import MISSING, SIDE
from .solid_counts import SolidRule
from .solid_kernel import (
    BLOCK,
    DEPTH,
    FIRST_SLOT,
    LAYERS,
    SLOT,
    SLOTS,
    ZEROS,
    SolidChunks,
    run_solid_chunks,
)

_SIDES = np.array([SIDE, SIDE, LAYERS])
_BANDS_A_CALL = 200_000
"""Bands of a layer that are stepped in about 5 ms."""
_CHUNKS_A_THREAD = 16
"""The least chunks in a generation for which another thread is worth its cost."""
_COEFFICIENTS = np.array([[n & term == n for term in range(8)] for n in range(8)], np.int64)
"""Turns the truth table of three bits into its polynomial modulo 2."""


class SolidEngine(ChunkedEngine):
    """An `Engine` of bit planes, in chunks of 64 × 64 × 16 cells that are made as needed."""

    _shifts = np.log2(_SIDES).astype(np.int64)
    _directions = np.array(list(product((-1, 0, 1), repeat=3)))[:, ::-1]
    _flag = np.int64

    def __init__(self, pattern: BarePattern, memory_limit: int, threads: int | None):
        self._tiling, self._rule = pattern.tiling, _solid_rule(pattern.rule)
        flagged = (1,) if pattern.rule.states > 2 else ()
        program = Program(self._rule.fates, 0, self._rule.state_bits, flagged)
        super().__init__(pattern, memory_limit, threads, program, LAYERS)
        self._registers = aligned_zeros((self._threads.most, FIRST_SLOT + SLOTS * SLOT), np.uint64)
        self._sides = pattern.bounds.plain_sides if pattern.bounds else None
        if pattern.rule.transition.fills_space:
            self._wake_all_chunks(np.zeros(3), np.ceil(np.array(self._sides) / _SIDES))

    def advance(self, generations: int, log: Int64s = NO_LOG) -> None:
        parity = self.generation % 2
        if self._awake[parity, MISSING]:
            self._wake_missing_chunks()
        count, busy = self._index.count, int(np.count_nonzero(self._awake[parity]))
        threads = self._threads.size_for(busy // _CHUNKS_A_THREAD)
        board = np.zeros(CLAIMS + 8 * (count // BLOCK + 1), np.int64)
        run = partial(
            run_solid_chunks,
            SolidChunks(
                self._planes[:count], self._links, self._shapes, self._awake, self._reached
            ),
            self._rule,
            parity,
            min(generations, MOST_GENERATIONS),
            threads * _BANDS_A_CALL,
            log,
            board,
            threads,
        )
        self._run(lambda thread: run(self._registers[thread], thread), threads, board, generations)

    def _chunks_to_show(self, box: Box | None) -> Int64s:
        planes = self._planes[: self._index.count, self.generation % 2]
        return np.flatnonzero(planes.reshape(len(planes), -1).max(axis=1))

    def _may_hold_cells(self, places: Int64s) -> Mask:
        return held(self._bounds, self._tiling, places * _SIDES)

    def _shapes_of(self, places: Int64s) -> Integers:
        if self._sides is None:
            return np.tile(_SIDES, (len(places), 1))
        return np.asarray(np.minimum(self._sides - places * _SIDES, _SIDES))

    def _reach_of(self, touched: PackedCells, chunks: Integers) -> Int64s:
        layers = self._tiles(touched.keys)
        up = (layers == 0) + 2**9 + 2**18 * (layers == self._shapes[chunks, DEPTH] - 1)
        return np.asarray(super()._reach_of(touched, chunks) * up)


@lru_cache(maxsize=64)
def _solid_rule(rule: Rule) -> SolidRule:
    steps = solid_of(rule.tiling).steps(rule.neighbourhood)
    bits = (rule.states - 1).bit_length()
    fates = _fates(rule.transition.tables[:, 0, :, : len(steps) + 1])
    planes = bits + (rule.states > 2)
    return SolidRule(fates, _places(steps[:12]), len(steps) == 26, rule.states, bits, planes)


def _fates(tables: States) -> Table:
    """The kernel's `fates`, from the next state for each parity, state and count of neighbours."""
    lives, counts = np.zeros((2, 2, 28), np.int64), tables.shape[2]
    lives[:, 0, :counts], lives[:, 1, 1 : counts + 1] = tables[:, 0] == 1, tables[:, 1] == 1
    truths = lives.reshape(2, 2, 7, 4).transpose(0, 2, 1, 3).reshape(2, 7, 8)
    opposites = np.broadcast_to(~np.arange(7)[:, None] >> np.arange(3), (2, 7, 3))
    fates = -(np.concatenate([truths @ _COEFFICIENTS, opposites], axis=2) & 1)
    return np.ascontiguousarray(fates[:, truths.any(axis=(0, 2))])


def _places(steps: Cells) -> Table:
    """The kernel's `neighbours`, for up to twelve steps. The rest read zeros."""
    places, (x, y, z) = np.full((SLOTS, 12), ZEROS, np.int64), steps.T
    slots = (np.arange(SLOTS)[:, None] + z) % SLOTS
    places[:, : len(steps)] = FIRST_SLOT + slots * SLOT + (x + 1) * REGISTER + y
    return places
