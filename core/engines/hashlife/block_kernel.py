"""HashLife's base case, which runs a rule's program on *blocks* of 2 × 2 leaves.

    registers   ... | block 0: 32 rows of 32 bits | block 1 | ... | block 8 | 16 spare rows | ...

Up to nine blocks are stacked and run as one, which spreads the cost of reading the program. Wrong
cells creep in from each block's rim by a cell a generation, so after 8 the middle leaf is right.
The planes of the present generation and of the next follow the program's own registers.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....tilings.compiled import inlined
from ...stores.cell_store import Words
from ...stores.quadtree.nodes import LEAF
from ..lanes import load, load_widened, repeat, store, store_narrowed
from ..programs.machine_code import call
from ..programs.program import Program
from ..programs.step_kernel import run_add, run_select
from ..programs.steps import GATHER, REGISTER, SELECT, STORE, WALK, Table
from ..storage import aligned_zeros
from .node_kernel import NE, NW, SE, SW, Numbers, Pool, leaf_of

BLOCK = 2 * LEAF
STRIDE = 9 * BLOCK + LEAF
_PLANE_WORDS = LEAF * LEAF // 64


class Blocks(NamedTuple):
    """A rule's program, and the registers in which it runs a stack of blocks."""

    programs: Table
    codes: Table
    """The address of each program's machine code, or 0."""
    registers: NDArray[np.uint32]
    first_plane: int
    """Where in the registers the planes begin."""
    leaf: Words
    """Room for one leaf, while it is looked up."""
    cost: int
    """The cost of running a block, where opening a node costs 1."""


def blocks_for(program: Program, steps: Table, codes: Table, planes: int) -> Blocks:
    """Set up the registers for a program, and point its steps at them."""
    steps = steps.copy()
    register, row = np.divmod(steps[:, :, 2:] + 1, REGISTER)
    steps[:, :, 2:] = register * STRIDE + row - 1
    first_plane = (program.registers + 1) * STRIDE
    registers = aligned_zeros((first_plane + 2 * planes * STRIDE,), np.uint32)
    registers[2 * STRIDE : 3 * STRIDE] = 2**32 - 1
    leaf = np.zeros(planes * _PLANE_WORDS, np.uint64)
    return Blocks(steps, codes, registers, first_plane, leaf, 1 + program.cost // 16)


@inlined
def put_block(blocks: Blocks, leaves: Pool, block: int, quarters: Numbers) -> None:
    """Copy four leaves into one block of the stack."""
    size = len(blocks.leaf)
    for plane in range(size // _PLANE_WORDS):
        source, target = plane * _PLANE_WORDS, blocks.first_plane + plane * STRIDE + block * BLOCK
        for west, east, top in ((NW, NE, 0), (SW, SE, LEAF)):
            left = load_widened(leaves.rows, source - quarters[west] * size)
            right = load_widened(leaves.rows, source - quarters[east] * size)
            store(blocks.registers, target + top, left | right << repeat(LEAF))


@inlined
def middle_leaf(blocks: Blocks, leaves: Pool, block: int, generations: int) -> int:
    """The number of the leaf in the middle of a block that has run for so many generations."""
    planes = len(blocks.leaf) // _PLANE_WORDS
    first = blocks.first_plane + generations % 2 * planes * STRIDE + block * BLOCK + LEAF // 2
    for plane in range(planes):
        rows = load(blocks.registers, first + plane * STRIDE) >> repeat(LEAF // 2)
        store_narrowed(blocks.leaf, plane * _PLANE_WORDS, rows)
    return leaf_of(leaves, blocks.leaf)


@inlined
def run_blocks(blocks: Blocks, count: int, parity: int, generations: int) -> None:
    """Step the first `count` blocks of the stack by so many generations."""
    registers, rows = blocks.registers, count * BLOCK
    now = blocks.first_plane
    then = now + len(blocks.leaf) // _PLANE_WORDS * STRIDE
    for generation in range(generations):
        which = (parity + generation) & 1
        if blocks.codes[which]:
            start = np.int64(registers.ctypes.data)
            call(blocks.codes[which], start + 4 * now, start + 4 * then, rows // LEAF)
        else:
            _run_program(registers, blocks.programs[which], rows, now, then, generation + 1)
        now, then = then, now


@inlined
def _run_program(
    registers: NDArray[np.uint32], program: Table, rows: int, now: int, then: int, rim: int
) -> None:
    """Step the stack by one generation, reading the program step by step.

    Cells within `rim` of a block's edge will be wrong anyway, so a walk passes over them.
    """
    for n in range(len(program)):
        step = program[n]
        opcode, first = step[0], step[2]
        if opcode == SELECT:
            run_select(registers, step, rows, LEAF)
        elif opcode == GATHER:
            _gather(registers, rows, now + step[1] * STRIDE, step[5], step[6], step[7])
        elif opcode == STORE:
            target = then + step[1] * STRIDE
            for row in range(0, rows, BLOCK):
                for at in (row, row + LEAF):
                    store(registers, target + at, load(registers, first + at))
        elif opcode == WALK:
            call(step[1], np.int64(registers.ctypes.data), rows, rim)
        elif opcode:
            run_add(registers, step, rows, LEAF)


@inlined
def _gather(
    registers: NDArray[np.uint32], rows: int, plane: int, west: int, own: int, east: int
) -> None:
    """Fill three registers with each cell's western neighbour, itself, and its eastern one."""
    for row in range(0, rows, BLOCK):
        for at in (row, row + LEAF):
            cells = load(registers, plane + at)
            store(registers, own + at, cells)
            store(registers, west + at, cells << repeat(1))
            store(registers, east + at, cells >> repeat(1))
