"""Patterns that only a quadtree can hold."""

import numpy as np

from tessellife.core import Pattern
from tessellife.core.stores.quadtree import Quadtree
from tessellife.core.stores.quadtree.nodes import Nodes
from tessellife.tilings import get_tiling


def carpet(height):
    """A block in every 16 × 16 squares, as far as a tree of this height reaches."""
    leaves = np.zeros((2, 1, 1, 16), np.uint16)
    leaves[1, 0, 0, 3:5] = 0b110
    return Quadtree(Nodes(leaves, (np.array([[0] * 4, [1] * 4]),) * height))


def blocks(height=20, rule="B3/S23"):
    """The carpet as a pattern of 4^(height + 1) cells, which is a still life."""
    return Pattern.from_cells(get_tiling("square"), rule).changed(store=carpet(height))
