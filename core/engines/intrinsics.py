"""Giving kernels operations that numba lacks, each written as a few of LLVM's instructions."""

import operator
from collections.abc import Callable
from functools import cache, wraps
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model


def operation(signature_of: Callable[..., Any]) -> Callable[[Callable[..., Any]], Any]:
    """Make a function that writes instructions into one that kernels can call.

    The function takes a builder, and then each argument. An array comes as the address of its
    first item, whatever its shape. `signature_of` takes the arguments' numba types.
    """

    def decorate(write: Callable[..., Any]) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            values = (
                context.make_array(kind)(context, builder, value).data
                if isinstance(kind, types.Array)
                else value
                for kind, value in zip(signature.args, arguments, strict=True)
            )
            return write(builder, *values)

        return intrinsic(wraps(write)(lambda _, *kinds: (signature_of(*kinds), emit)))

    return decorate


def address(builder: Any, array: Any, index: Any, kind: Any) -> Any:
    """A pointer to a value of some LLVM type, which begins at an item of an array."""
    return builder.bitcast(builder.gep(array, [index]), kind.as_pointer())


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, count: int, bits: int):
        self.count, self.bits = count, bits
        super().__init__(name=f"vector{count}x{bits}")


vector_type = cache(_Vector)
"""vector_type(count, bits): numba's type for so many numbers side by side, as one value."""
register_model(_Vector)(
    lambda manager, kind: models.PrimitiveModel(
        manager, kind, ir.VectorType(ir.IntType(kind.bits), kind.count)
    )
)


def _define(python_operator: Any, instruction: str) -> None:
    """Let an operator work on two vectors, lane by lane."""
    apply = operation(lambda left, right: left(left, left))(
        lambda builder, left, right: getattr(builder, instruction)(left, right)
    )
    overload(python_operator)(
        lambda left, right: (
            (lambda left, right: apply(left, right)) if isinstance(left, _Vector) else None
        )
    )


for _operator, _instruction in (
    (operator.add, "add"),
    (operator.iadd, "add"),
    (operator.sub, "sub"),
    (operator.and_, "and_"),
    (operator.or_, "or_"),
    (operator.ior, "or_"),
    (operator.xor, "xor"),
    (operator.lshift, "shl"),
    (operator.rshift, "lshr"),
):
    _define(_operator, _instruction)
