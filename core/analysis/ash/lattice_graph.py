"""The quick way to a `CellGraph` in an unbounded space that repeats.

Each address becomes one number, its key, so that a neighbour's key is a fixed amount away.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....tilings.adjacency import check_table_size
from ....tilings.arrays import Cells, Int64s
from ....tilings.compiled import kernel
from ....tilings.needs import is_met, translations_of
from ...rules import Rule

_Numbers = NDArray[np.int32]


class _Unit(NamedTuple):
    """The neighbours, kinds and roles of a repeat unit, with a row for each of its tiles."""

    steps: Int64s
    """What to add to an address for the neighbour in each slot. A slot with none has zeros."""
    kinds: _Numbers
    roles: _Numbers
    reach: int


@lru_cache(maxsize=64)
def _unit(rule: Rule) -> _Unit:
    tiling, transition = rule.tiling, rule.transition
    sample = tiling.sample()
    around, table = tiling.surround(sample, rule.neighbourhood)
    steps = np.zeros((len(sample), len(transition.slot_weights), 3), np.int64)
    steps[:, : table.shape[1]] = (around[table] - sample[:, None]) * (table >= 0)[..., None]
    kinds = np.append(tiling.kind_indices(around), -1)
    own = kinds[: len(sample)]
    roles = transition.roles(own, kinds[table])
    reach = int(abs(translations_of(tiling).units_of(steps)).max())
    return _Unit(steps, own.astype(np.int32), roles.astype(np.int32), reach)


def lattice_graph(rule: Rule, inner: Cells) -> tuple[Cells, _Numbers, _Numbers, _Numbers] | None:
    """The cells, neighbours, kinds and roles for `graph_around`, in a space that repeats.

    It is None in other spaces, or if the keys would not fit in 64 bits.
    """
    if not is_met(translations_of, rule.tiling) or not len(inner):
        return None
    unit = _unit(rule)
    i, j, k = inner.T
    tile_bits = (len(unit.steps) - 1).bit_length()
    corner, bits, tile_mask = [0, 0, 0], [tile_bits] * 3, (1 << tile_bits) - 1
    for axis, numbers in enumerate(inner.T[: rule.tiling.shift_size]):
        corner[axis] = int(numbers.min()) - 2 * unit.reach
        bits[axis] = (int(numbers.max()) - corner[axis] + 2 * unit.reach).bit_length()
    i_bits, j_bits, k_bits = bits
    if i_bits + j_bits + k_bits > 62:
        return None
    keys = ((i - corner[0] << j_bits) + j - corner[1] << k_bits) + k - corner[2]
    key_steps = unit.steps @ np.array([1 << j_bits + k_bits, 1 << k_bits, 1])

    check_table_size(len(inner), key_steps.shape[1], rule.neighbourhood.steps)
    pool = np.concatenate([keys, (keys[:, None] + key_steps[k & tile_mask]).ravel()])
    pool.sort()
    pool = pool[np.append(True, pool[1:] != pool[:-1])]
    check_table_size(len(pool), key_steps.shape[1], rule.neighbourhood.steps)
    nodes = np.zeros(len(pool), np.int32)
    nodes[np.searchsorted(pool, keys)] = np.arange(1, len(keys) + 1)
    ring = np.flatnonzero(nodes == 0)
    nodes[ring] = np.arange(len(keys) + 1, len(pool) + 1)

    neighbours = np.zeros((len(pool) + 1, key_steps.shape[1]), np.int32)
    _link(pool, nodes, key_steps, tile_mask, np.zeros_like(key_steps), neighbours)
    cells = np.empty((len(pool) + 1, 3), np.int64)
    cells[0], cells[1 : len(keys) + 1] = inner[0], inner
    ring_keys, ring_cells = pool[ring], cells[len(keys) + 1 :]
    ring_cells[:, 0] = (ring_keys >> j_bits + k_bits) + corner[0]
    ring_cells[:, 1] = (ring_keys >> k_bits & (1 << j_bits) - 1) + corner[1]
    ring_cells[:, 2] = (ring_keys & (1 << k_bits) - 1) + corner[2]
    tiles = cells[:, 2] & tile_mask
    return cells, neighbours, unit.kinds[tiles], unit.roles[tiles]


@kernel
def _link(
    keys: Int64s,
    nodes: _Numbers,
    key_steps: Int64s,
    tile_mask: int,
    places: Int64s,
    neighbours: _Numbers,
) -> None:
    """Fill in each node's row of `neighbours`, by looking up its key plus each of `key_steps`.

    The keys are sorted, so the search for each tile's n-th neighbour only ever moves on. `places`
    starts as zeros, and holds how far each of those searches has come.
    """
    for n, key in enumerate(keys):
        tile = key & tile_mask
        for slot in range(key_steps.shape[1]):
            if key_steps[tile, slot]:
                wanted, place = key + key_steps[tile, slot], places[tile, slot]
                while place + 1 < len(keys) and keys[np.uint64(place)] < wanted:
                    place += 1
                places[tile, slot] = place
                is_there = keys[np.uint64(place)] == wanted
                neighbours[np.uint64(nodes[n]), slot] = nodes[np.uint64(place)] * is_there
