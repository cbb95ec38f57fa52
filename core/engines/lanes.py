"""Eight 64-bit words as one value inside a kernel.

LLVM will not vectorise loops over overlapping registers on its own, but it maps this type to
whatever vectors the processor has.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from .intrinsics import address, operation, vector_type

LANES = 8
_WORD = ir.IntType(64)
_VECTOR = ir.VectorType(_WORD, LANES)
_NARROW, _WIDE = (ir.VectorType(ir.IntType(bits), 2 * LANES) for bits in (16, 32))
_lanes = vector_type(LANES, 64)
_loading = operation(lambda array, _: _lanes(array, types.int64))
_storing = operation(lambda array, *_: types.none(array, types.int64, _lanes))


@_loading
def load(builder: Any, array: Any, index: Any) -> Any:
    """Load eight words, from an item that is counted from the start of the array's memory."""
    return builder.load(address(builder, array, index, _VECTOR), align=4)


@operation(lambda array, _: types.uint64(array, types.int64))
def load_word(builder: Any, array: Any, index: Any) -> Any:
    """Load one word, from an item counted as for `load`. Reshaping the array would cost a call."""
    return builder.load(address(builder, array, index, _WORD))


@_storing
def store(builder: Any, array: Any, index: Any, lanes: Any) -> None:
    """Store eight words, from an item that is counted from the start of the array's memory."""
    builder.store(lanes, address(builder, array, index, _VECTOR), align=8)


@_loading
def load_widened(builder: Any, array: Any, index: Any) -> Any:
    """Load sixteen 16-bit numbers, and make each 32 bits wide."""
    narrow = builder.load(address(builder, array, index, _NARROW), align=8)
    return builder.bitcast(builder.zext(narrow, _WIDE), _VECTOR)


@_storing
def store_narrowed(builder: Any, array: Any, index: Any, lanes: Any) -> None:
    """Store sixteen 32-bit numbers, each cut to 16 bits."""
    narrow = builder.trunc(builder.bitcast(lanes, _WIDE), _NARROW)
    builder.store(narrow, address(builder, array, index, _NARROW), align=8)


@operation(lambda array, _: types.none(array, types.int64))
def prefetch(builder: Any, array: Any, index: Any) -> None:
    """Start an item on its way to the cache, without waiting. It may lie beyond the array."""
    item, flag = address(builder, array, index, ir.IntType(8)), ir.IntType(32)
    shape = ir.FunctionType(ir.VoidType(), [item.type, flag, flag, flag])
    function = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=shape)
    builder.call(function, [item, flag(0), flag(3), flag(1)])


@operation(lambda _: _lanes(types.uint64))
def repeat(builder: Any, word: Any) -> Any:
    """A vector with the word in every lane."""
    vector = _VECTOR(None)
    for lane in range(LANES):
        vector = builder.insert_element(vector, word, _WORD(lane))
    return vector


def _llvm_function(name: str, gives_lanes: bool) -> Any:
    """One of LLVM's functions on a vector, as an operation that kernels can call."""
    shape = ir.FunctionType(_VECTOR if gives_lanes else _WORD, [_VECTOR])

    @operation(lambda _: (_lanes if gives_lanes else types.uint64)(_lanes))
    def call(builder: Any, lanes: Any) -> Any:
        function = builder.module.declare_intrinsic(f"llvm.{name}.v8i64", fnty=shape)
        return builder.call(function, [lanes])

    return call


count_bits = _llvm_function("ctpop", gives_lanes=True)
"""count_bits(lanes): how many bits are set in each lane."""
total = _llvm_function("vector.reduce.add", gives_lanes=False)
"""total(lanes): the sum of the eight words."""
union = _llvm_function("vector.reduce.or", gives_lanes=False)
"""union(lanes): the OR of the eight words."""


@operation(lambda _: types.int64(_lanes))
def bytes_set(builder: Any, lanes: Any) -> Any:
    """A bit for each of a vector's 64 bytes that is not 0."""
    kind = ir.VectorType(ir.IntType(8), 8 * LANES)
    is_set = builder.icmp_unsigned("!=", builder.bitcast(lanes, kind), kind(None))
    return builder.bitcast(is_set, _WORD)


@operation(lambda _: types.int64(types.int64))
def first_in(builder: Any, bits: Any) -> Any:
    """The place of the lowest bit that is set in a number, which is not 0."""
    return builder.cttz(bits, cgutils.true_bit)


@operation(lambda _: types.int64(types.int64))
def count_in(builder: Any, bits: Any) -> Any:
    """How many bits are set in a number."""
    return builder.ctpop(bits)
