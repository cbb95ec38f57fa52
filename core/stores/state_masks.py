"""Changing the states of cells that are kept as planes of bits, with no cell listed."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Planes: TypeAlias = NDArray[Any]
"""Words of any width. Index b of the first axis holds bit b of each cell's state."""


def state_masks(planes: Planes) -> Iterator[tuple[int, Planes]]:
    """Each state other than 0 that occurs, with the cells that are in it."""
    waiting = [(len(planes), 0, np.bitwise_or.reduce(planes))]
    while waiting:
        bits, state, cells = waiting.pop()
        if not cells.any():
            continue
        if not bits:
            yield state, cells
            continue
        is_set = cells & planes[bits - 1]
        waiting += [(bits - 1, 2 * state + 1, is_set), (bits - 1, 2 * state, cells ^ is_set)]


def relabelled(planes: Planes, table: NDArray[np.uint8]) -> Planes:
    """The planes with each state s changed to table[s], or to 0 if there is none. State 0 stays."""
    bits = int(table[: 2 ** len(planes)].max(initial=1)).bit_length()
    changed = np.zeros((bits, *planes.shape[1:]), planes.dtype)
    for state, cells in state_masks(np.ascontiguousarray(planes)):
        new = int(table[state]) if state < len(table) else 0
        for bit in range(new.bit_length()):
            if new >> bit & 1:
                changed[bit] |= cells
    return changed
