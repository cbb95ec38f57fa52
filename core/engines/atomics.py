"""Operations on words that several threads share inside a kernel."""

from typing import Any

from numba import types

from .intrinsics import operation

_updating = operation(lambda array, *_: types.int64(array, types.int64, types.int64))


@operation(lambda array, _: types.int64(array, types.int64))
def atomic_read(builder: Any, array: Any, index: Any) -> Any:
    """The word, with all that its writer wrote before it."""
    return builder.load_atomic(builder.gep(array, [index]), "acquire", 8)


@_updating
def atomic_add(builder: Any, array: Any, index: Any, value: Any) -> Any:
    """Add to the word, and return what it was."""
    return builder.atomic_rmw("add", builder.gep(array, [index]), value, "acq_rel")


@_updating
def atomic_raise(builder: Any, array: Any, index: Any, value: Any) -> Any:
    """Make the word at least this value, and return what it was."""
    return builder.atomic_rmw("max", builder.gep(array, [index]), value, "acq_rel")
