"""32 cells side by side as one value inside a kernel: their states, their counts, or a mask.

A value has the width of the array that it was loaded from, and sums wrap round at that width.
"""

import operator
from collections.abc import Callable
from functools import cache
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

CELLS = 32
_INDEX = ir.IntType(32)


def _vector(bits: int) -> Any:
    return ir.VectorType(ir.IntType(bits), CELLS)


class _CellsType(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int):
        self.bits = bits
        super().__init__(name=f"cells{bits}")


_cells = cache(_CellsType)
_mask = _cells(1)
register_model(_CellsType)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, _vector(kind.bits))
)


def _emitting(build: Callable[..., Any]) -> Callable[..., Any]:
    return lambda context, builder, signature, arguments: build(builder, *arguments)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    pointer = _vector(signature.args[0].dtype.bitwidth).as_pointer()
    return builder.bitcast(builder.gep(array.data, [arguments[1]]), pointer)


def _load(typing: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=1)

    return _cells(array.dtype.bitwidth)(array, types.int64), emit


def _store(typing: Any, array: Any, index: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=1)

    return types.void(array, types.int64, _cells(array.dtype.bitwidth)), emit


def _repeat(typing: Any, array: Any, number: Any) -> Any:
    vector = _vector(array.dtype.bitwidth)

    def build(builder: Any, _: Any, number: Any) -> Any:
        first = builder.insert_element(
            vector(None), builder.trunc(number, vector.element), _INDEX(0)
        )
        return builder.shuffle_vector(first, first, _vector(32)(None))

    return _cells(array.dtype.bitwidth)(array, types.int64), _emitting(build)


def _running_total(typing: Any, array: Any, values: Any) -> Any:
    def build(builder: Any, _: Any, totals: Any) -> Any:
        # In blocks that double, the second half adds the last total of the first. Lane 32 is zero.
        for half in (1, 2, 4, 8, 16):
            sources = [lane // half * half - 1 if lane & half else CELLS for lane in range(CELLS)]
            earlier = builder.shuffle_vector(totals, totals.type(None), _vector(32)(sources))
            totals = builder.add(totals, earlier)
        return builder.zext(totals, _vector(array.dtype.bitwidth))

    return _cells(array.dtype.bitwidth)(array, values), _emitting(build)


def _repeat_last(typing: Any, values: Any) -> Any:
    def build(builder: Any, lanes: Any) -> Any:
        return builder.shuffle_vector(lanes, lanes, _vector(32)([CELLS - 1] * CELLS))

    return values(values), _emitting(build)


def _comparing(comparison: str) -> Any:
    def typed(typing: Any, left: Any, right: Any) -> Any:
        build = _emitting(lambda builder, a, b: builder.icmp_unsigned(comparison, a, b))
        return _mask(left, left), build

    return intrinsic(typed)


def _choose(typing: Any, mask: Any, chosen: Any, otherwise: Any) -> Any:
    return chosen(_mask, chosen, chosen), _emitting(
        lambda builder, *values: builder.select(*values)
    )


def _bits_of(typing: Any, mask: Any) -> Any:
    def build(builder: Any, mask: Any) -> Any:
        return builder.zext(builder.bitcast(mask, ir.IntType(CELLS)), ir.IntType(64))

    return types.int64(_mask), _emitting(build)


def _mask_of(typing: Any, bits: Any) -> Any:
    def build(builder: Any, bits: Any) -> Any:
        return builder.bitcast(builder.trunc(bits, ir.IntType(CELLS)), _vector(1))

    return _mask(types.int64), _emitting(build)


def _count_bits(typing: Any, bits: Any) -> Any:
    return types.int64(types.int64), _emitting(lambda builder, bits: builder.ctpop(bits))


load = intrinsic(_load)
"""load(array, index): the items from that index on. It counts items, whatever the array's shape."""
store = intrinsic(_store)
repeat = intrinsic(_repeat)
"""repeat(array, number): the number in every lane, as wide as the array's items."""
repeat_last = intrinsic(_repeat_last)
running_total = intrinsic(_running_total)
"""running_total(array, values): the sum up to each lane, then made as wide as the array's items."""
equal, differ, at_most = map(_comparing, ("==", "!=", "<="))
choose = intrinsic(_choose)
"""choose(mask, chosen, otherwise), lane by lane."""
bits_of = intrinsic(_bits_of)
"""bits_of(mask): a whole number with a bit for each lane. `mask_of` is its reverse."""
mask_of = intrinsic(_mask_of)
count_bits = intrinsic(_count_bits)


def _define(python_operator: Any, instruction: str) -> None:
    def typed(typing: Any, left: Any, right: Any) -> Any:
        build = _emitting(lambda builder, a, b: getattr(builder, instruction)(a, b))
        return left(left, left), build

    apply = intrinsic(typed)

    overload(python_operator)(
        lambda left, right: (
            (lambda left, right: apply(left, right)) if isinstance(left, _CellsType) else None
        )
    )


for _operator, _instruction in (
    (operator.add, "add"),
    (operator.iadd, "add"),
    (operator.sub, "sub"),
    (operator.and_, "and_"),
    (operator.or_, "or_"),
    (operator.ior, "or_"),
):
    _define(_operator, _instruction)
