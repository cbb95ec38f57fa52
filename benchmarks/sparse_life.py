"""The SciPy baseline: Life as one sparse product a generation."""

import numpy as np
from scipy import sparse

from tessellife.tilings import Tiling


def adjacency_matrix(tiling: Tiling, cells: np.ndarray) -> sparse.csr_array:
    """The sparse matrix that has a 1 for each pair of these cells that are neighbours."""
    table = tiling.surround(cells).neighbours
    rows, slots = np.nonzero((table >= 0) & (table < len(cells)))
    entries = np.ones(len(rows), np.int8), (rows.astype(np.int32), table[rows, slots])
    return sparse.csr_array(entries, (len(cells), len(cells)))


def scipy_life(adjacency: sparse.csr_array, start: np.ndarray, generations: int) -> np.ndarray:
    """Run Life by sparse products, and return 0 or 1 for each cell."""
    alive = start.astype(np.int8)
    for _ in range(generations):
        alive = (((adjacency @ alive) | alive) == 3).view(np.int8)
    return alive


def scipy_busy(adjacency: sparse.csr_array, start: np.ndarray, generations: int) -> np.ndarray:
    """Run `B34/S34` by sparse products, and return 0 or 1 for each cell."""
    alive = start.astype(np.int8)
    for _ in range(generations):
        alive = ((adjacency @ alive - 3).view(np.uint8) < 2).view(np.int8)
    return alive
