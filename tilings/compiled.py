"""How kernels are compiled, and the hash that they share."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from .kernel_cache import keep_on_disk

Function = TypeVar("Function", bound=Callable[..., Any])
_INNER = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
"""The wrappers would take longer to compile than the steps do."""


def kernel(function: Function) -> Function:
    """Compile once, keep on disk, and run without the GIL.

    Kernels work only in the arrays that they are given. That lets numba leave out its reference
    counts, whose atomic updates would cost more than the small steps that they surround.
    """
    compiled = numba.njit(nogil=True, _nrt=False, no_cfunc_wrapper=True)(function)
    if not numba.config.DISABLE_JIT:
        keep_on_disk(compiled, kernel)
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """A step of a kernel, compiled into each kernel that calls it. Python cannot call it."""
    return cast(Function, numba.njit(forceinline=True, **_INNER)(function))


@inlined
def mix(value: int) -> int:
    """Scramble 64 bits, with the constants of SplitMix64. Identifiers depend on it."""
    bits = np.uint64(value)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(bits ^ bits >> np.uint64(31)))
