"""Adders and selects over registers, for the kernels that read a program step by step.

A vector holds `lanes` rows of a register, and `rows` is an even number of vectors.
"""

from typing import Any

from numpy.typing import NDArray

from ....tilings.compiled import inlined
from ..lanes import load, store
from .steps import Table


@inlined
def run_add(registers: NDArray[Any], step: Table, rows: int, lanes: int) -> None:
    """Run a full adder: write the sum and the carry of three registers to two others."""
    one, two, three, low, high = step[2], step[3], step[4], step[5], step[6]
    for row in range(0, rows, 2 * lanes):
        for at in (row, row + lanes):
            a, b = load(registers, one + at), load(registers, two + at)
            c = load(registers, three + at)
            store(registers, low + at, a ^ b ^ c)
            store(registers, high + at, a & b | c & (a ^ b))


@inlined
def run_select(registers: NDArray[Any], step: Table, rows: int, lanes: int) -> None:
    """Run a select: take bits from one register where the choice is set, or else from another."""
    choice, if_set, if_clear, result = step[2], step[3], step[4], step[5]
    for row in range(0, rows, 2 * lanes):
        for at in (row, row + lanes):
            other = load(registers, if_clear + at)
            flips = (load(registers, if_set + at) ^ other) & load(registers, choice + at)
            store(registers, result + at, other ^ flips)
