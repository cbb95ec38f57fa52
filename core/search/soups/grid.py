"""The grid of bit planes on which the soups of a periodic tiling run, one after another.

It is wide enough for the ships that leave a soup. `grid_kernel.py` draws its layout.
"""

import math
import mmap

import numpy as np

from ....tilings import lattice_of
from ....tilings.arrays import Cells, Int64s
from ...analysis.watch import Budget
from ...engines import fits_bit_planes
from ...engines.hashlife.block_code import block_code
from ...engines.hashlife.block_kernel import BLOCK, STRIDE, blocks_for
from ...engines.hashlife.block_rows import RIM
from ...engines.programs.program import compile_rule
from ...engines.programs.walk_code import walk_code
from ...engines.storage import aligned_zeros
from ...pattern import Pattern
from ...rules import Rule
from ...stores.cell_store import States
from .cycles import History
from .grid_kernel import COPIES, INNER, Grid, Rows
from .grid_soups_kernel import (
    Hashing,
    Recordings,
    first_repeat,
    log_populations,
    run_and_record,
)

_MOST_BLOCKS_ACROSS = 255
"""A glider takes 14,000 generations to reach the edge."""
_MOST_BYTES = 40 * 2**20
_ROOM = 2**20
"""For cells and for populations, in one call of a kernel."""
_LONGEST_LOG = 100_000


class SoupGrid:
    """Runs soups on the cells of one spot, and records them.

    It reuses its arrays, so only one thread may use it.
    """

    def __init__(self, rule: Rule, patch: Cells, spot: Cells):
        """Make a grid for soups on `spot`. Within `patch`, it watches for a whole repeat."""
        program = compile_rule(rule)
        planes = program.planes_a_tile * lattice_of(rule.tiling).unit_size
        side = _blocks_across(rule)
        self._rule, self._side = rule, side
        self.corner = (spot[0] - side * INNER // 2) * (1, 1, 0)
        """What to add to the cells that the kernels list."""
        self._code, self._walk = block_code(rule), walk_code(rule, BLOCK, STRIDE)
        self._work_a_soup = 0
        """How many times a block was stepped for a soup, on average, in the latest call."""
        is_edge = np.ones((side, side), np.uint8)
        is_edge[1:-1, 1:-1] = 0
        bits = np.arange(rule.states)[:, None] >> np.arange(program.state_bits) & 1
        places = self._places_of(spot)
        self._grid = Grid(
            planes=_sparse_zeros((COPIES, side**2, planes, BLOCK)),
            side=side,
            is_edge=is_edge.ravel(),
            counts=np.zeros(side**2, np.int64),
            populations=np.zeros(COPIES, np.int64),
            lists=np.zeros((COPIES, side**2 + 1), np.int64),
            lengths=np.zeros(COPIES, np.int64),
            is_listed=np.zeros((COPIES, side**2), np.uint8),
            steps=_steps_by_reach(side),
            reaches=np.zeros(side**2, np.int64),
            reached=np.zeros(9 * side**2 + BLOCK, np.uint32),
            plane_values=program.planes_of(bits.astype(np.uint8)) & 1,
            state_bits=program.state_bits,
            blocks=blocks_for(program, self._walk.steps, self._code.addresses, planes),
            places=places,
            first_blocks=np.unique(places[:, 0]),
            work=np.zeros(1, np.int64),
        )
        self._hashing = Hashing(
            weights=np.random.default_rng(0).integers(-(2**63), 2**63, (planes, BLOCK)),
            rim=self._rim_of(patch),
            history=History.empty(),
            stride=rule.transition.stride,
        )
        self._room = (
            np.empty((_ROOM, 3), np.int16),
            np.empty(_ROOM, np.uint8),
            np.empty(_ROOM, np.int64),
        )

    def _rim_of(self, patch: Cells) -> Rows:
        """The bits that show a cell at the patch's rim, in a state that its neighbours count."""
        rule, program = self._rule, compile_rule(self._rule)
        marks = np.zeros(self._grid.planes.shape[1:], np.uint32)
        _, neighbours = rule.tiling.surround(patch, rule.neighbourhood)
        rim = patch[(neighbours >= len(patch)).any(axis=1)]
        counted = list(enumerate(program.flagged_states, program.state_bits))
        if rule.states == 2 or rule.transition.diagram:  # then every state counts
            counted = [(bit, 1 << bit) for bit in range(program.state_bits)]
        for plane, state in counted:
            counts = rule.transition.weights[rule.tiling.kind_indices(rim), state] != 0
            block, tile, row, column = self._places_of(rim[counts]).T
            where = block, tile * program.planes_a_tile + plane, row
            np.bitwise_or.at(marks, where, (1 << column).astype(np.uint32))
        return marks

    @staticmethod
    def can_hold(rule: Rule, patch: Cells) -> bool:
        """Whether the rule runs on bit planes, and a grid of them has room for the patch."""
        if not fits_bit_planes(Pattern.from_cells(rule.tiling, rule)):
            return False
        reach = abs(patch[:, :2] - patch[0, :2]).max() + 1
        return bool(len(patch) < _ROOM // 2 and reach < (_blocks_across(rule) // 2 - 3) * INNER)

    def _places_of(self, cells: Cells) -> Int64s:
        """The block, tile, row and column of each cell."""
        (x, y), (column, row) = np.divmod((cells - self.corner).T[:2], INNER)
        return np.column_stack([x + self._side * y, cells[:, 2], row + RIM, column + RIM])

    def run_and_record(self, soups: States, looks: Int64s, budget: Budget) -> Recordings:
        """Run soups until they or their populations are periodic, and record a few generations.

        Each soup's row of `looks` is the age at which its last recording ended, or 0; the
        fewest generations to record; and whether to leave it UNFINISHED once it grows steadily. The
        result may cover only the first few soups, and lasts until the next call.
        """
        recordings = Recordings(np.zeros((len(soups), 5), np.int64), *self._room)
        soups = np.ascontiguousarray(soups)
        self._code.count_readings(0, expected=self._work_a_soup * len(soups))
        done = run_and_record(self._grid, self._hashing, soups, looks, *budget, recordings)
        work, self._grid.work[0] = int(self._grid.work[0]), 0
        self._code.count_readings(work)
        self._work_a_soup = work // max(done, 1)
        return recordings._replace(rows=recordings.rows[:done])

    def populations(self, soup: States, length: int) -> Int64s | None:
        """A soup's first so many populations, or None if they are too many or it outgrows this."""
        if not 0 < length <= _LONGEST_LOG:
            return None
        log = np.empty(length, np.int64)
        return log if log_populations(self._grid, np.ascontiguousarray(soup), log) else None

    def first_repeat(self, soup: States, earliest: int, latest: int, period: int) -> int:
        """The first generation of a soup that comes back after a period, given bounds on it."""
        hashes, soup = np.empty(latest - earliest + period, np.int64), np.ascontiguousarray(soup)
        return first_repeat(self._grid, self._hashing, soup, earliest, period, hashes)


def _sparse_zeros(shape: tuple[int, ...]) -> Rows:
    """Rows of zeros that take memory only where they are used.

    numpy would ask for huge pages, and clear megabytes for each row of blocks that a glider enters.
    """
    memory = mmap.mmap(-1, 4 * math.prod(shape), access=mmap.ACCESS_COPY)
    return np.frombuffer(memory, np.uint32).reshape(shape)


def _steps_by_reach(side: int) -> Rows:
    """A table of what to add to a block's number, to get the blocks that its changes affect.

    It has a row for each set of the 3 × 3 blocks around, with the steps to that set first.
    """
    steps = np.array([x + side * y for x in (-1, 0, 1) for y in (-1, 0, 1)])
    is_left_out = ~np.arange(2**9)[:, None] >> np.arange(9) & 1
    table = aligned_zeros((2**9, BLOCK), np.uint32)
    table[:, :9] = steps[np.argsort(is_left_out, kind="stable")]  # the negative ones wrap round
    return table


def _blocks_across(rule: Rule) -> int:
    """How many blocks wide the grid is. It is odd, so that a soup starts in mid-block."""
    planes = compile_rule(rule).planes_a_tile * lattice_of(rule.tiling).unit_size
    return min(_MOST_BLOCKS_ACROSS, math.isqrt(_MOST_BYTES // (COPIES * 4 * BLOCK * planes)) | 1)
