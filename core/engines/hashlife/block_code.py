"""Machine code that steps a stack of blocks, laid out as `block_kernel.py` describes."""

from functools import lru_cache
from typing import Any

from llvmlite import ir

from ...rules import Rule
from ...stores.quadtree.nodes import LEAF
from ..programs.machine_code import WORD, Column, MachineCode, Value, pointer, write_loop
from ..programs.program import compile_rule
from ..programs.steps import Table
from .block_kernel import STRIDE

_VECTOR = ir.VectorType(ir.IntType(32), LEAF)


@lru_cache(maxsize=16)
def block_code(rule: Rule) -> MachineCode:
    """The machine code that steps a stack of blocks under a rule."""
    return MachineCode(compile_rule(rule).steps, _write_generation)


def _write_generation(program: Table, builder: Any) -> Value:
    """Write the function that steps a stack of blocks by one generation.

    It takes the addresses of the present planes and of the next, and a number of vectors.
    """
    present, target, length = builder.function.args

    def place(planes: Value, plane: int, at: Value) -> Value:
        address = builder.add(planes, builder.mul(at, WORD(4 * LEAF)))
        return pointer(builder, _VECTOR, address, 4 * plane * STRIDE)

    def gather(plane: int, at: Value) -> tuple[Value, Value, Value]:
        cells = builder.load(place(present, plane, at), align=4)
        return builder.shl(cells, _VECTOR(1)), cells, builder.lshr(cells, _VECTOR(1))

    def store(plane: int, at: Value, cells: Value) -> Value:
        builder.store(cells, place(target, plane, at), align=4)
        return _VECTOR(0)

    write_loop(builder, program, Column(_VECTOR, length, gather, store))
    return WORD(0)
