"""Machine code that steps one chunk of bit planes, laid out as `kernel.py` describes."""

from functools import lru_cache, partial
from typing import Any

from llvmlite import ir

from ...rules import Rule
from ..lanes import LANES
from ..programs.machine_code import WORD, Column, MachineCode, Value, pointer, write_loop
from ..programs.program import compile_rule
from ..programs.steps import Table
from .kernel import SIDE

_VECTOR, _LINK = ir.VectorType(WORD, LANES), ir.IntType(32)
_VECTORS, _VECTOR_BYTES, _PLANE_BYTES = SIDE // LANES, 8 * LANES, 8 * SIDE


@lru_cache(maxsize=16)
def chunk_code(rule: Rule, planes: int) -> MachineCode:
    """The machine code that steps a chunk of so many planes under a rule."""
    return MachineCode(compile_rule(rule).steps, partial(_write_step, planes))


def _write_step(planes: int, program: Table, builder: Any) -> Value:
    """Write the function that steps one chunk.

    It takes the addresses of chunk 0's present planes, of this chunk's links, and of its next
    planes. It returns a bit for each direction that the changes reach.
    """
    present, links, target = builder.function.args
    chunk_bytes = WORD(2 * planes * _PLANE_BYTES)
    linked = [
        builder.zext(builder.load(pointer(builder, _LINK, links, 4 * n)), WORD) for n in range(9)
    ]
    starts = [builder.add(present, builder.mul(chunk, chunk_bytes)) for chunk in linked]
    addresses: dict[Value, list[Value]] = {}

    def gather(plane: int, at: Value) -> tuple[Value, Value, Value]:
        if at not in addresses:
            addresses[at] = _three_abreast(builder, starts, at)
        left, cells, right = (
            builder.load(pointer(builder, _VECTOR, address, plane * _PLANE_BYTES), align=8)
            for address in addresses[at]
        )
        one, rest = _VECTOR(1), _VECTOR(SIDE - 1)
        west = builder.or_(builder.shl(cells, one), builder.lshr(left, rest))
        return west, cells, builder.or_(builder.lshr(cells, one), builder.shl(right, rest))

    def store(plane: int, at: Value, cells: Value) -> Value:
        address = builder.add(target, builder.mul(at, WORD(_VECTOR_BYTES)))
        place = pointer(builder, _VECTOR, address, plane * _PLANE_BYTES)
        changed = builder.xor(builder.load(place, align=8), cells)
        builder.store(cells, place, align=8)
        return changed

    def rows(row: int) -> list[Value]:
        offsets = range(8 * row, planes * _PLANE_BYTES, _PLANE_BYTES)
        return [builder.load(pointer(builder, WORD, target, offset)) for offset in offsets]

    def changes(before: list[Value], row: int) -> Value:
        columns = WORD(0)
        for old, new in zip(before, rows(row), strict=True):
            columns = builder.or_(columns, builder.xor(old, new))
        return columns

    top, bottom = rows(0), rows(SIDE - 1)
    changed = write_loop(builder, program, Column(_VECTOR, WORD(_VECTORS), gather, store))
    shape = ir.FunctionType(WORD, [_VECTOR])
    union = builder.module.declare_intrinsic("llvm.vector.reduce.or.v8i64", fnty=shape)
    reach = WORD(0)
    for columns in (changes(bottom, SIDE - 1), builder.call(union, [changed]), changes(top, 0)):
        anywhere = builder.zext(builder.icmp_unsigned("!=", columns, WORD(0)), WORD)
        for bit in (
            builder.lshr(columns, WORD(SIDE - 1)),
            anywhere,
            builder.and_(columns, WORD(1)),
        ):
            reach = builder.or_(builder.shl(reach, WORD(1)), bit)
    return reach


def _three_abreast(builder: Any, starts: list[Value], at: Value) -> list[Value]:
    """Where a vector lies, and those to its west and east. The ends lie in other chunks."""
    offset = builder.mul(builder.and_(at, WORD(_VECTORS - 1)), WORD(_VECTOR_BYTES))
    if isinstance(at, ir.Constant):
        chosen = starts[:3] if at.constant < 0 else starts[3:6]
    else:
        is_below = builder.icmp_signed("==", at, WORD(_VECTORS))
        chosen = [builder.select(is_below, starts[n + 6], starts[n + 3]) for n in range(3)]
    return [builder.add(start, offset) for start in chosen]
