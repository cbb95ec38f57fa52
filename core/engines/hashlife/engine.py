"""The HashLife engine: a quadtree that goes forward in steps of powers of two."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from ....tilings import lattice_of
from ....tilings.arrays import Box, Cells, Int64s
from ...bare_pattern import BarePattern
from ...errors import AddressLimitError, MemoryLimitError, TessellifeError
from ...stores.cell_store import CellStore, States
from ...stores.quadtree import Quadtree
from ...stores.quadtree.nodes import Nodes, joined_up, quarters_of, side, widened
from ..programs.program import compile_rule
from ..storage import NO_LOG
from .block_code import block_code
from .block_kernel import blocks_for
from .memory import Memory
from .node_kernel import Numbers
from .small_leaves import DEPTH, walker_for
from .step_kernel import CURSOR, FRAME, NODE, ROOM, UNOPENED, Leap, resized, work

_HIGHEST = 57
"""A root of this height holds the addresses from -2^60 to just under 2^60."""
_WORK_A_CALL = 12_000
"""How many nodes are opened and blocks are run in one call, which takes a few milliseconds."""
_DOUBLED_UP_TO = 64
"""Steps double only up to 2 to this power, and then take all that is asked at once. By then
anything that moves has reached the end of the addresses."""
_MOST_COLLECTIONS = 16
"""The most garbage collections in one step, or else two for each of its generations.

A step that needs more is forgetting what it needs, and might never end.
"""


@dataclass
class _Progress:
    """A step that is under way."""

    step: Leap
    frames: Numbers
    height: int
    collections_before: int


class HashLifeEngine:
    """An `Engine` that remembers each square's future, and so can leap many generations.

    Steps double in length, so that a long run shows progress and can stop on the way. A step can
    take many calls of `advance`. Meanwhile the engine shows the generation before.
    """

    def __init__(self, pattern: BarePattern, memory_limit: int):
        self._tiling, self._lattice = pattern.plane, lattice_of(pattern.tiling)
        self._program = program = compile_rule(pattern.rule)
        self._alternates = not np.array_equal(*program.steps)
        self._code = block_code(pattern.rule)
        planes = self._lattice.unit_size * program.planes_a_tile
        self._blocks = blocks_for(program, program.steps, self._code.addresses, planes)
        self._walker = walker_for(pattern.rule)
        self._depth = DEPTH if program.is_costly else 0
        """The tables' heights and exponents are greater by this than those of a quadtree."""
        self._new_memory = partial(
            Memory, self._lattice.unit_size, program.planes_a_tile, self._depth, memory_limit
        )
        self.memory = self._new_memory()
        self._root, self._height = 0, 1
        self._chores: Iterator[bool] = iter(())
        self.restart(pattern.store, pattern.generation)

    def restart(self, store: CellStore, generation: int) -> None:
        """Take up other cells, and keep the results that are known."""
        leaves, levels = (tree := Quadtree.from_store(store)).nodes
        leaves = widened(leaves, self._lattice.unit_size, leaves.shape[2])
        leaves = self._program.planes_of(leaves.swapaxes(2, 3)).swapaxes(2, 3)
        self._progress: _Progress | None = None
        for _ in self._chores:
            pass
        self._root = self.memory.added(Nodes(leaves, levels), np.array([self._root]))
        self._height, self.generation = len(levels), generation
        self._tree: Quadtree | None = tree
        self._stepped = 0
        self._longest: int | None = None
        """The greatest exponent to try, once one has run short of memory or of addresses."""

    @property
    def step_under_way(self) -> int:
        """The generations in the step that is under way, or 0 if none is."""
        return 0 if self._progress is None else 1 << self._progress.step.exponent

    def advance(self, generations: int, log: Int64s = NO_LOG) -> None:
        generations = 1 if len(log) else generations
        if self.step_under_way > generations:
            self._progress = None
        before = self.generation
        step = self._next_step(generations) if self._progress is None else self._progress.step
        try:
            self._work_on(step)
        except (MemoryLimitError, AddressLimitError):
            self._progress, self._longest = None, min(step.exponent, _DOUBLED_UP_TO) - 1
            if not step.exponent:
                self._longest = None
                raise
        except BaseException:  # a lack of memory can leave the tables half changed, not the tree
            tree, self._root, self._chores = self.tree, 0, iter(())
            self.memory = self._new_memory()
            self.restart(tree, self.generation)
            raise
        if len(log) and self.generation > before:
            if self.population() >= 2**63:
                raise TessellifeError("the population is too great for an array of 64-bit counts")
            log[0] = self.population()

    def _next_step(self, generations: int) -> Leap:
        """The step to take next, of at most so many generations."""
        if self._alternates and self.generation % 2:
            return Leap(0, 1)
        if self._stepped < 2**_DOUBLED_UP_TO:
            generations = min(generations, max(self._stepped, 8))
        exponent = generations.bit_length() - 1
        return Leap(exponent if self._longest is None else min(exponent, self._longest), 0)

    def _work_on(self, step: Leap) -> None:
        """Do a few milliseconds of a step, or of making room for it."""
        # The result is half as wide, and must hold the pattern grown at the speed of light.
        depth = self._depth
        top = max(self._height + 2, step.exponent - 1) + depth
        room = ROOM + 5 * top
        if next(self._chores, False):
            return
        if not self.memory.has_room(room, ROOM):
            in_use = 0 if self._progress is None else self._progress.frames[:, :CURSOR]
            self._chores = self.memory.make_room(room, ROOM, np.append(in_use, self._root))
            return
        tables = self.memory.tables
        if self._progress is None:
            frames = np.zeros((top + 1, FRAME), np.int32)
            frames[top, NODE] = resized(tables, self._root, self._height + depth, top)[0]
            frames[top, CURSOR] = UNOPENED
            self._progress = _Progress(step, frames, top, self.memory.collections)
        progress = self._progress
        leap = Leap(step.exponent + depth, step.parity)
        progress.height, left = work(
            tables, self._blocks, self._walker, progress.frames, progress.height, leap, _WORK_A_CALL
        )
        if not depth:
            self._code.count_readings(_WORK_A_CALL - left)  # most of the work is on blocks
        collections = self.memory.collections - progress.collections_before
        if progress.height > top and self.memory.has_room(top, 0):
            root, height = resized(tables, int(progress.frames[top, NODE]), top - 1, 1 + depth)
            height -= depth
            if height > _HIGHEST:
                raise AddressLimitError(
                    f"the pattern has reached the end of the addresses, 2^60 repeat units from the "
                    f"origin, at generation {self.generation:,}"
                )
            self._root, self._height, self._tree, self._progress = root, height, None, None
            self.generation += 1 << step.exponent
            self._stepped += 1 << step.exponent
            self.memory.steps += 1
            if step.exponent == self._longest and not collections:
                self._longest += 1
        elif collections > min(_MOST_COLLECTIONS, 2 << step.exponent):
            self.memory.give_up()

    @property
    def tree(self) -> Quadtree:
        """The present cells, as a quadtree that is copied out of the tables."""
        if self._tree is None:
            corners = self.memory.tables.fields[self._root, :4]
            places = np.array([(-1, -1), (0, -1), (-1, 0), (0, 0)])
            self._tree = self._tree_of(corners, places, self._height - 1)
        return self._tree

    def _tree_of(self, nodes: Numbers | Int64s, places: Int64s, height: int) -> Quadtree:
        """A quadtree of some nodes of one height, laid at these places."""
        (leaves, levels), numbers = self.memory.copied(nodes, height)
        parts = Nodes(np.ascontiguousarray(leaves[:, :, : self._program.state_bits]), levels)
        return Quadtree(joined_up(parts, numbers, places))

    def population(self) -> int:
        return self.tree.population

    def read(self, cells: Cells) -> States:
        return self.tree.states_at(cells)

    def write(self, touched: CellStore, states: CellStore) -> None:
        self.restart(self.tree.patched_tree(touched, states), self.generation)

    def live(self, box: Box | None = None) -> CellStore:
        return (self.tree if box is None else self._tree_near(box)).packed_if_small()

    def _tree_near(self, box: Box) -> Quadtree:
        """A quadtree of only the squares that meet a box, each up to a quarter of its width."""
        x0, y0, x1, y1 = box
        unit = self._tiling.corners(self._tiling.sample()).reshape(-1, 2)
        corners = np.array([(x0, y0), (x1, y0), (x0, y1), (x1, y1)])[:, None] - unit
        addresses = corners.reshape(-1, 2) @ np.linalg.inv(self._lattice.vectors)
        low, high = addresses.min(axis=0) - 1, addresses.max(axis=0) + 1
        height, corner = self._height, -side(self._height) // 2
        if not side(height) > (high - low).max() / 2:
            return self.tree
        squares = np.array([(self._root, corner, corner)])
        while height == self._height or (height and side(height) > (high - low).max() / 4):
            squares = quarters_of(squares, self.memory.tables.fields[:, :4], height)
            height -= 1
            meets = (squares[:, 1:] <= high) & (squares[:, 1:] + side(height) >= low)
            squares = squares[meets.all(axis=1) & (squares[:, 0] != 0)]
        return self._tree_of(squares[:, 0], squares[:, 1:] // side(height), height)
