"""Hyperbolic tilings built from floats alone, a plain stepper, and patterns that tests share."""

import math
from collections import Counter

import numpy as np

from tessellife.core import Pattern
from tessellife.tilings import get_tiling
from tessellife.tilings.hyperbolic.names import ROOT

PAIRS = [(p, q) for p in range(3, 13) for q in range(3, 13) if (p - 2) * (q - 2) > 4]
HEPTAGONS = get_tiling("{7,3}")
GLIDER = Pattern.from_cells(
    HEPTAGONS,
    "B2/S34",
    [(), (0,), (0, 1), (1, 0), (3,), (3, 1), (3, 2), (4, 0), (4, 1, 0), (6, 2)],
)


def float_rings(p, q, rings):
    """Each tile's corners, ring by ring, made by reflecting tiles in their edges.

    A corner is a point (x, y, t) of the hyperboloid, where a reflection is a matrix.
    """
    height = 1 / (math.tan(math.pi / p) * math.tan(math.pi / q))
    angles = math.pi / 2 - 2 * math.pi * (np.arange(p) - 0.5) / p
    first = np.column_stack([np.cos(angles), np.sin(angles), np.ones(p)])
    first *= [math.sqrt(height**2 - 1)] * 2 + [height]
    across = np.cross(first, np.roll(first, 1, axis=0))
    normals = across * (1, 1, -1)
    mirrors = [
        np.eye(3) - 2 * np.outer(a, n) / (a @ n) for a, n in zip(across, normals, strict=True)
    ]
    found, seen = [[np.eye(3)]], {point_key((0, 0))}
    for _ in range(rings):
        inner = {point_key(point) for matrix in found[-1] for point in first @ matrix}
        waiting, ring = list(found[-1]), []
        for matrix in waiting:  # in order, since a long way round would gather errors
            is_inner = [point_key(point) in inner for point in first @ matrix]
            for n in range(p):
                if is_inner[n - 1] or is_inner[n]:
                    other = mirrors[n] @ matrix
                    if (key := point_key(other[2])) not in seen:
                        seen.add(key)
                        ring.append(other)
                        waiting.append(other)
        found.append(ring)
    return [first @ np.array(ring) for ring in found]


def in_disc(points):
    return (points[..., 0] + 1j * points[..., 1]) / (1 + points[..., 2])


def point_key(point):
    # The odd offset keeps points on the axes away from where rounding could go either way.
    return round(4 * point[0] + 0.237), round(4 * point[1] + 0.237)


def plain_step(space, live, next_state, edges_only=False):
    """The next generation of a dictionary of states. `next_state` takes a state and a `Counter`."""
    seen = {cell: Counter() for cell in live}
    for cell, around in zip(live, space.neighbours([*live], edges_only), strict=True):
        for other in around:
            seen.setdefault(other, Counter())[live[cell]] += 1
    states = {cell: next_state(live.get(cell, 0), counts) for cell, counts in seen.items()}
    return {cell: state for cell, state in states.items() if state}


def far_path(space, rings, seed=0):
    """The address of a random cell on a ring. With no seed, the one beside the tree's seam."""
    random, path, sort = np.random.default_rng(seed), [], 0
    branches = space.symbol.branches
    for _ in range(rings):
        fertile = [n for n, each in enumerate(branches[sort].children) if branches[each].children]
        path.append(fertile[0 if seed is None else random.integers(len(fertile))])
        sort = branches[sort].children[path[-1]]
    return tuple(path)


def placed(pattern, flag):
    """A pattern at generation 0, under the symmetry that takes the root's edge 0 to a flag."""
    cells = pattern.tiling.carried(pattern.live.cells(), ROOT, flag)[0]
    return pattern.with_cells(cells, pattern.states).changed(generation=0)
