"""Neighbourhoods of a range above 1 on any tiling, found by stepping from tile to tile."""

import numpy as np

from .adjacency import Neighbourhood, check_table_size
from .arrays import Cells, Int64s, Integers, Mask, unique_rows
from .space import Surroundings, surroundings_of
from .tiling import Tiling

_NUMBERS_AT_ONCE = 1_000_000


def within_steps(tiling: Tiling, cells: Cells, neighbourhood: Neighbourhood) -> Surroundings:
    """The cells, their ring and their neighbours at a range above 1, by steps of range 1."""
    around = cells
    for _ in range(neighbourhood.steps):  # each call keeps the numbers that the last one gave
        around, beside = tiling.surround(around, neighbourhood.one_step)
    # Numbers go up by 1 here, so that 0 is the padding, and leads nowhere.
    moves = np.zeros((len(beside) + 1, beside.shape[1] + 1), np.int32)
    moves[1:, 0], moves[1:, 1:] = np.arange(1, len(beside) + 1), beside + 1
    own = np.arange(1, len(cells) + 1, dtype=np.int32)[:, None]
    reached: Integers = own
    for _ in range(neighbourhood.steps):
        reached = _one_step_further(reached, moves)
        check_table_size(len(cells), reached.shape[1] - 1, neighbourhood.steps)
    return Surroundings(around, _distinct(np.where(reached == own, 0, reached)) - 1)


def _one_step_further(reached: Integers, moves: Integers) -> Integers:
    """For each row of reached cells, the distinct cells that one more move reaches."""
    rows = max(1, _NUMBERS_AT_ONCE // (reached.shape[1] * moves.shape[1]))
    batches = np.split(reached, range(rows, len(reached), rows))
    parts = [_distinct(moves[batch].reshape(len(batch), -1)) for batch in batches]
    width = max(part.shape[1] for part in parts)
    return np.concatenate([np.pad(part, ((0, 0), (0, width - part.shape[1]))) for part in parts])


def _distinct(table: Integers) -> Integers:
    """Each row's distinct numbers above 0, in order, padded at the end with 0."""
    table = np.sort(table, axis=1)
    is_new = table > 0
    is_new[:, 1:] &= table[:, 1:] != table[:, :-1]
    counts = np.count_nonzero(is_new, axis=1)
    distinct = np.zeros((len(table), counts.max()), np.int32)
    distinct[np.arange(distinct.shape[1]) < counts[:, None]] = table[is_new]
    return distinct


def surround_by_offsets(cells: Cells, offsets: Int64s, real: Mask) -> Surroundings:
    """The cells, their ring and their neighbours, given each unit tile's offsets to those.

    Sorting the address of every neighbour of every cell would be slow. So space is cut into blocks
    of repeat units, as wide as the reach, and only the blocks are sorted.
    """
    side, tiles = max(8, int(abs(offsets[..., :2]).max())), len(offsets)
    size = side * side * tiles
    homes, home_of = unique_rows(cells[:, :2] // side)
    ways = np.indices((3, 3)).reshape(2, 9).T - 1
    blocks, beside = unique_rows((homes[:, None] + ways).reshape(-1, 2))
    # A window of 3 × 3 blocks around each home holds the number of each cell, in all the blocks.
    starts = (beside * size).astype(np.int32).reshape(-1, 3, 1, 3, 1)
    windows = (starts + np.arange(size, dtype=np.int32).reshape(side, 1, side * tiles)).ravel()
    strides = np.array([3 * side * tiles, tiles, 1])
    places = home_of * 9 * size + (cells[:, :2] % side + side) @ strides[:2] + cells[:, 2]
    table = windows[places[:, None] + (offsets @ strides)[cells[:, 2]]]
    if not real.all():
        table[~real[cells[:, 2]]] = -1
    numbers, table = surroundings_of(np.arange(len(blocks) * size), windows[places], table)
    block, i, j, k = np.unravel_index(numbers, (len(blocks), side, side, tiles))
    around = np.column_stack([blocks[block] * side + np.column_stack([i, j]), k])
    return Surroundings(around, table)
