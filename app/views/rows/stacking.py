"""Stacking generations of the line into one picture."""

from collections.abc import Sequence

import numpy as np

from ....core.stores.cell_store import CellStore
from ....core.stores.packed import PackedCells


def stacked_rows(generations: Sequence[CellStore]) -> CellStore:
    """Generations of the line as rows of squares, the first at the top."""
    if len(generations) == 1:  # it may be too vast to pack
        return generations[0]
    rows = [PackedCells.from_store(each) for each in generations]
    keys = np.concatenate([row.keys for row in rows])
    keys[:, 1] = np.repeat(np.arange(len(rows)), [len(row.keys) for row in rows])
    words = np.zeros((len(keys), max(row.words.shape[1] for row in rows)), np.uint64)
    start = 0
    for row in rows:
        words[start : start + len(row.keys), : row.words.shape[1]] = row.words
        start += len(row.keys)
    return PackedCells(keys, words)
