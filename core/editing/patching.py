"""Changing part of a store, and which patterns are too large to edit cell by cell."""

from typing import TYPE_CHECKING

import numpy as np

from ...tilings.arrays import find_rows
from ..stores.cell_store import CellStore, check_listable
from ..stores.packed import PackedCells
from ..stores.quadtree import Quadtree

if TYPE_CHECKING:
    from ..pattern import Pattern

MOST_EDITED = 10_000_000
"""An edit that lists its cells takes some 200 bytes for each."""


def check_editable(store: CellStore) -> None:
    check_listable(store.population, MOST_EDITED)


def tree_to_edit(pattern: "Pattern") -> Quadtree | None:
    """Its cells and marks, if they should be edited as a quadtree rather than listed."""
    store = pattern.combined
    if isinstance(store, Quadtree) or (pattern.tiling.lattice and store.population > MOST_EDITED):
        return Quadtree.from_store(store)
    return None


def patched(store: CellStore, cleared: CellStore, added: CellStore) -> CellStore:
    """With some cells cleared, and then others added, by OR of their states. No cell is listed."""
    if any(isinstance(each, Quadtree) for each in (store, cleared, added)):
        return Quadtree.from_store(store).patched(cleared, added).packed_if_small()
    old, mask, new = store.packed(), cleared.packed(), added.packed()
    # A row that the mask lacks is numbered -1, and so gets the empty word.
    masks = np.append(mask.occupied, np.uint64(0))[find_rows(mask.keys, old.keys)]
    bits = max(old.words.shape[1], new.words.shape[1])
    parts = (old.words & ~masks[:, None], new.words)
    words = np.vstack([np.pad(part, ((0, 0), (0, bits - part.shape[1]))) for part in parts])
    return PackedCells(np.vstack([old.keys, new.keys]), words)


def without(store: CellStore, cleared: CellStore) -> CellStore:
    return patched(store, cleared, store.emptied())
