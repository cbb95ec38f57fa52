"""Machine code that steps one chunk of bit planes, laid out as `kernel.py` describes."""

from functools import lru_cache, partial, reduce
from typing import Any

from llvmlite import ir

from ...rules import Rule
from ..lanes import LANES
from ..programs.machine_code import WORD, Column, MachineCode, Value, pointer, write_loop
from ..programs.program import compile_rule
from ..programs.steps import Table
from .kernel import ALL_BANDS, BANDS, HERE, NORTH, SIDE, SOUTH

_VECTOR, _LINK = ir.VectorType(WORD, LANES), ir.IntType(32)
_VECTOR_BYTES, _PLANE_BYTES = 8 * LANES, 8 * SIDE
_EDGE_COLUMNS = 1 | -1 << SIDE - 1


def _mark(row: int) -> int:
    """What a change in a row must wake, if it is in neither edge column.

    The low nine bits are the directions, and those above them the bands.
    """
    bands = {near // LANES for near in (row - 1, row, row + 1) if 0 <= near < SIDE}
    directions = NORTH * (row == 0) | HERE | SOUTH * (row == SIDE - 1)
    return sum(1 << band for band in bands) << 9 | directions


_MARKS = ir.ArrayType(_VECTOR, BANDS)(
    [[_mark(row + lane) for lane in range(LANES)] for row in range(0, SIDE, LANES)]
)
"""The mark of each row. The OR of those of the changed rows says what to wake."""


@lru_cache(maxsize=16)
def chunk_code(rule: Rule, planes: int) -> MachineCode:
    """The machine code that steps a chunk of so many planes under a rule."""
    return MachineCode(compile_rule(rule).steps, partial(_write_step, planes))


def _write_step(planes: int, program: Table, builder: Any) -> Value:
    """Write the function that steps a chunk, from its first band that is awake to its last.

    It takes the addresses of chunk 0's present planes and of this chunk's links, and the parity
    above a bit for each band. It returns the bands that the changes reach, above their directions.
    """
    present, links, wanted = builder.function.args
    parity_bytes, never_zero = planes * _PLANE_BYTES, ir.IntType(1)(1)
    bands = builder.and_(wanted, WORD(ALL_BANDS))
    start = builder.cttz(bands, never_zero)
    end = builder.sub(WORD(64), builder.ctlz(bands, never_zero))
    is_odd = builder.icmp_unsigned(">", wanted, WORD(ALL_BANDS))
    marks = ir.GlobalVariable(builder.module, _MARKS.type, builder.module.get_unique_name("marks"))
    marks.initializer, marks.global_constant, marks.linkage = _MARKS, True, "private"

    def band_zero(direction: int) -> Value:
        """Where a linked chunk would start, if its bands were numbered on from this chunk's."""
        chunk = builder.zext(builder.load(pointer(builder, _LINK, links, 4 * direction)), WORD)
        origin = builder.add(present, WORD((1 - direction // 3) * _PLANE_BYTES))
        return builder.add(origin, builder.mul(chunk, WORD(2 * parity_bytes)))

    north, level, south = ([band_zero(first + n) for n in range(3)] for first in (0, 3, 6))

    def three_abreast(at: Value) -> list[Value]:
        """Where a vector lies, and those to its west and east. The ends lie in other chunks."""
        if at is start:
            chosen = level
        elif builder.block is entry:  # the vector before the first
            is_above = builder.icmp_signed("<", at, WORD(0))
            chosen = [builder.select(is_above, *pair) for pair in zip(north, level, strict=True)]
        else:
            is_below = builder.icmp_signed("==", at, WORD(BANDS))
            pairs = zip(level, south, strict=True)
            chosen = [_switched(builder, entry, is_below, *pair) for pair in pairs]
        return [builder.add(zero, builder.mul(at, WORD(_VECTOR_BYTES))) for zero in chosen]

    entry = builder.block
    to_next = builder.select(is_odd, WORD(-parity_bytes), WORD(parity_bytes))
    target = builder.add(level[1], to_next)
    addresses: dict[Value, list[Value]] = {}
    changes: list[Value] = []

    def gather(plane: int, at: Value) -> tuple[Value, Value, Value]:
        if at not in addresses:
            addresses[at] = three_abreast(at)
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
        changes.append(builder.xor(builder.load(place, align=8), cells))
        builder.store(cells, place, align=8)
        if len(changes) < planes:  # the changes of all planes are marked at once, with the last
            return _VECTOR(0)
        changed = reduce(builder.or_, changes)
        is_changed = builder.icmp_unsigned("!=", changed, _VECTOR(0))
        mark = builder.load(builder.gep(marks, [WORD(0), at]))
        mark = builder.or_(mark, builder.and_(changed, _VECTOR(_EDGE_COLUMNS)))
        return builder.select(is_changed, mark, _VECTOR(0))

    marked = write_loop(builder, program, Column(_VECTOR, end, gather, store, start))
    shape = ir.FunctionType(WORD, [_VECTOR])
    union = builder.module.declare_intrinsic("llvm.vector.reduce.or.v8i64", fnty=shape)
    return _reach(builder, builder.call(union, [marked]))


def _switched(builder: Any, entry: Any, switches: Value, first: Value, then: Value) -> Value:
    """A loop variable that is `first` until `switches` is true, and `then` from there on.

    Unlike a select, it needs no copy at each turn.
    """
    loop = builder.block
    builder.position_at_start(loop)
    before = builder.phi(WORD)
    builder.position_at_end(loop)
    now = builder.select(switches, then, before)
    before.add_incoming(first, entry)
    before.add_incoming(now, loop)
    return now


def _reach(builder: Any, marked: Value) -> Value:
    """Turn the marks of the changed rows, and the changed edge columns, into a step's result.

    A corner counts as reached when both of the sides beside it are.
    """
    one, down = WORD(1), builder.and_(marked, WORD(NORTH | HERE | SOUTH))
    west = builder.and_(builder.neg(builder.and_(marked, one)), builder.lshr(down, one))
    east = builder.and_(builder.ashr(marked, WORD(SIDE - 1)), builder.shl(down, one))
    is_busy = builder.icmp_unsigned("==", down, WORD(NORTH | HERE | SOUTH))
    rows = builder.select(is_busy, builder.or_(down, WORD(ALL_BANDS << 9)), marked)
    return builder.or_(builder.and_(rows, WORD(~_EDGE_COLUMNS)), builder.or_(west, east))
