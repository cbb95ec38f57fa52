"""Arrays that grow with a universe, and the limit on them."""

import math
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ..errors import MemoryLimitError

NO_LOG = np.zeros(0, np.int64)
RoomCheck: TypeAlias = Callable[[float], None]
"""Raises unless so many more bytes may be used."""


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """Zeros that start on a cache line, so that no vector straddles two."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    memory = np.zeros(size + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + size].view(dtype).reshape(shape)


def with_room(
    array: NDArray[Any], length: int, axis: int = 0, most: float = math.inf
) -> NDArray[Any]:
    """The array, or a copy with zeros added, that is at least this long.

    A quarter more at a time keeps copying linear and spare memory small. Lengths are multiples
    of 8, so that a kernel can read flags a word at a time.

    `most` is the length that would fill the memory limit. Growing holds an array twice, so it
    goes straight to that length while it is still small. Zeros take no memory until written.
    """
    if length <= array.shape[axis]:
        return array
    shape = list(array.shape)
    shape[axis] = (max(length, shape[axis] * 5 // 4) + 71) // 8 * 8
    if shape[axis] > most / 8:
        shape[axis] = max(length, int(most))
    grown = aligned_zeros(tuple(shape), array.dtype)
    grown[tuple(map(slice, array.shape))] = array
    return grown


def check_memory(needed: float, limit: int) -> None:
    """Raise `MemoryLimitError` if so many bytes are over the limit."""
    if needed > limit:
        raise MemoryLimitError(
            f"the pattern has outgrown the memory limit of {limit / 2**20:,.0f} MB"
        )
