"""Operations on the vectors of `lanes.py` as 64 bytes. A *mask* has a bit for each byte.

Looking 64 bytes up in a table is one instruction with AVX-512 VBMI, and a few with NEON or AVX2.
LLVM has no portable name for it, so it is written out for those three, and as a loop for the rest.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

BYTES = 64
_ARM = "aarch64-", "arm64-"
_BYTE, _WORD = ir.IntType(8), ir.IntType(64)
_VECTOR = ir.VectorType(_BYTE, BYTES)


def _call(builder: Any, name: str, *arguments: Any) -> Any:
    """Write a call of the LLVM function with this name."""
    shape = ir.FunctionType(arguments[0].type, [each.type for each in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, shape, name), arguments)


def _pick(builder: Any, first: Any, second: Any, places: list[int]) -> Any:
    """A vector of the lanes at these places in two vectors, laid end to end."""
    return builder.shuffle_vector(first, second, ir.VectorType(ir.IntType(32), len(places))(places))


def _quarters(builder: Any, vector: Any) -> list[Any]:
    """A vector of 64 bytes, cut into four of 16."""
    return [_pick(builder, vector, vector, [*range(at, at + 16)]) for at in range(0, BYTES, 16)]


def _join(builder: Any, first: Any, second: Any) -> Any:
    """Two vectors as one of twice the length."""
    return _pick(builder, first, second, [*range(2 * first.type.count)])


def _look_up_with_avx2(builder: Any, indices: Any, tables: list[Any]) -> Any:
    """Write a table look-up for AVX2, which tries each 16 bytes and picks by the high bits."""
    pieces = [_join(builder, each, each) for table in tables for each in _quarters(builder, table)]
    halves = []
    for start in (0, 32):
        half = _pick(builder, indices, indices, [*range(start, start + 32)])
        found = [_call(builder, "llvm.x86.avx2.pshuf.b", piece, half) for piece in pieces]
        for shift in range(3, 2 - len(tables), -1):
            # Shifting whole words is quicker, and only the top bit of each byte matters.
            words = builder.bitcast(half, ir.VectorType(_WORD, 4))
            choice = builder.bitcast(builder.shl(words, words.type([shift] * 4)), half.type)
            found = [
                _call(builder, "llvm.x86.avx2.pblendvb", low, high, choice)
                for low, high in zip(found[::2], found[1::2], strict=True)
            ]
        halves += found
    return _join(builder, *halves)


def _look_up_in_a_loop(builder: Any, indices: Any, tables: list[Any]) -> Any:
    """Write a table look-up for any processor, as a loop over the bytes in memory."""
    rows = cgutils.alloca_once(builder, _VECTOR, size=1 + len(tables))
    for row, vector in enumerate([indices, *tables]):
        builder.store(vector, builder.gep(rows, [_WORD(row)]))
    memory = builder.bitcast(rows, _BYTE.as_pointer())
    with cgutils.for_range(builder, _WORD(BYTES)) as loop:
        place = builder.gep(memory, [loop.index])
        index = builder.add(builder.zext(builder.load(place), _WORD), _WORD(BYTES))
        builder.store(builder.load(builder.gep(memory, [index])), place)
    return builder.load(rows)


def _look_up_with_neon(builder: Any, indices: Any, tables: list[Any]) -> Any:
    """Write a table look-up for NEON, which looks 16 indices up in 64 bytes, or gives 0."""
    found = None
    for number, table in enumerate(tables):
        within = builder.sub(indices, _VECTOR([number * BYTES] * BYTES))
        first, second, third, fourth = (
            _call(builder, "llvm.aarch64.neon.tbl4.v16i8", *_quarters(builder, table), quarter)
            for quarter in _quarters(builder, within)
        )
        part = _join(builder, _join(builder, first, second), _join(builder, third, fourth))
        found = part if found is None else builder.or_(found, part)
    return found


def _look_up_with_vbmi(builder: Any, indices: Any, tables: list[Any]) -> Any:
    """Write a table look-up for AVX-512 VBMI, where it is one instruction."""
    name = "permvar" if len(tables) == 1 else "vpermi2var"
    return _call(builder, f"llvm.x86.avx512.{name}.qi.512", tables[0], indices, *tables[1:])


def usable_look_ups(triple: str, features: str) -> list[Callable[..., Any]]:
    """The ways of looking bytes up in a table that a processor can run, the fastest first."""
    ways = {
        _look_up_with_vbmi: "+avx512vbmi" in features.split(","),
        _look_up_with_avx2: "+avx2" in features.split(","),
        _look_up_with_neon: triple.startswith(_ARM),
        _look_up_in_a_loop: True,
    }
    return [way for way, is_usable in ways.items() if is_usable]


def _look_up(context: Any, builder: Any, indices: Any, *tables: Any) -> Any:
    """Write a table look-up in the fastest way that this processor has."""
    triple, _, features = context.codegen().magic_tuple()
    return usable_look_ups(triple, features)[0](builder, indices, list(tables))


def _on_bytes(operation: Callable[..., Any]) -> Any:
    """Code for an intrinsic, from an operation on vectors of bytes."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        values = [
            each if each.type == _WORD else builder.bitcast(each, _VECTOR) for each in arguments
        ]
        result = operation(context, builder, *values)
        return builder.bitcast(result, context.get_value_type(signature.return_type))

    return emit


def _add(_: Any, builder: Any, left: Any, right: Any) -> Any:
    return builder.add(left, right)


def _multiply(_: Any, builder: Any, left: Any, right: Any) -> Any:
    return builder.mul(left, right)


def _nonzero(_: Any, builder: Any, value: Any) -> Any:
    return builder.icmp_unsigned("!=", value, _VECTOR(None))


def _keep(context: Any, builder: Any, value: Any, mask: Any) -> Any:
    """Write code that keeps the bytes in a mask, and sets the others to 0."""
    if context.codegen().magic_tuple()[0].startswith(_ARM):  # there LLVM would go bit by bit
        octets = builder.bitcast(mask, ir.VectorType(_BYTE, 8))
        spread = _pick(builder, octets, octets, [n // 8 for n in range(BYTES)])
        own = builder.and_(spread, _VECTOR([1 << n % 8 for n in range(BYTES)]))
        bits = _nonzero(context, builder, own)
    else:
        bits = builder.bitcast(mask, ir.VectorType(ir.IntType(1), BYTES))
    return builder.select(bits, value, _VECTOR(None))


look_up_64 = intrinsic(lambda _, indices, table: (table(table, table), _on_bytes(_look_up)))
"""look_up_64(indices, table): the table's byte for each index, which is below 64."""
look_up_128 = intrinsic(lambda _, indices, low, high: (low(low, low, low), _on_bytes(_look_up)))
"""look_up_128(indices, low, high): the byte for each index, in a table of two halves."""
add_bytes = intrinsic(lambda _, left, right: (left(left, left), _on_bytes(_add)))
multiply_bytes = intrinsic(lambda _, left, right: (left(left, left), _on_bytes(_multiply)))
nonzero = intrinsic(lambda _, value: (types.int64(value), _on_bytes(_nonzero)))
"""nonzero(lanes): the mask of the bytes that are not 0."""
keep = intrinsic(lambda _, value, mask: (value(value, types.int64), _on_bytes(_keep)))
"""keep(lanes, mask): the bytes in the mask, and 0 for the others."""
