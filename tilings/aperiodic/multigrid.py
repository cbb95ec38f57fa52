"""De Bruijn's multigrid method, which yields any region of a rhomb tiling directly.

Grid r is the family of lines z · e[r] + offset = n, for whole n. Each crossing of two lines
stands for a rhomb with edges e[r] and e[s]. Each mesh between lines stands for the vertex
Σ K[t] e[t], where K[t] = ⌈z · e[t] + offset⌉ for any z in the mesh.
"""

import itertools
import math

import numpy as np

from ..arrays import Floats, Int64s, Integers, Points


class Multigrid:
    """Several grids of parallel lines, each of whose crossings stands for a rhomb.

    The crossing (i, j, pair) is where line i of the pair's first grid meets j of its second.
    """

    def __init__(self, grids: int, degrees_apart: int, offset_denominator: int, surd: int):
        """Lay out the grids. `surd` is the number whose square root their ratios are made of."""
        angles = np.radians(degrees_apart * np.arange(grids))
        self.directions: Points = np.column_stack([np.sin(angles), -np.cos(angles)])
        self.pairs = np.array(list(itertools.combinations(range(grids), 2)))
        self._denominator = offset_denominator
        self._surd = surd
        inverses = np.linalg.inv(self.directions[self.pairs])
        self._ratios = self.directions @ inverses  # e[t] in terms of each pair's two directions
        offset = 1 / offset_denominator
        # Each pair's rhombs lie within `drift` of the points of a lattice.
        self.bases: Floats = grids / 2 * inverses.transpose(0, 2, 1)
        self.origins: Points = (offset + 0.5) * self.directions.sum(axis=0) - offset * (
            self.bases.sum(axis=1)
        )
        self.drift = (grids - 2) / 2

    def first_vertices(self, crossings: Int64s) -> Integers:
        """The K of the first corner of each crossing's rhomb. Others add e[r], e[s] or both."""
        offset = 1 / self._denominator
        ratios = self._ratios[crossings[:, 2]]
        along = (
            ratios[:, :, 0] * (crossings[:, :1] - offset)
            + ratios[:, :, 1] * (crossings[:, 1:2] - offset)
            + offset
        )
        rows = np.arange(len(crossings))[:, None]
        own_grids = self.pairs[crossings[:, 2]]
        along[rows, own_grids] = 0.5
        vertices: Integers = np.ceil(along).astype(np.int64)
        error = 1e-14 * (1 + np.abs(crossings).max(initial=0))
        for row, grid in zip(*np.nonzero(np.abs(along - np.rint(along)) < error), strict=True):
            vertices[row, grid] = self._exact_index(crossings[row].tolist(), grid)
        vertices[rows, own_grids] = crossings[:, :2]
        return vertices

    def linear_forms(self) -> Floats:
        """For each pair and grid, the (a, b, c) that give K as ⌈a i + b j + c⌉."""
        offset = 1 / self._denominator
        constants = offset * (1 - self._ratios.sum(axis=2, keepdims=True))
        forms: Floats = np.concatenate([self._ratios, constants], axis=2)
        forms[np.arange(len(self.pairs))[:, None], self.pairs] = [(1, 0, -0.5), (0, 1, -0.5)]
        return forms

    def _exact_index(self, crossing: list[int], grid: int) -> int:
        """K on one grid in whole numbers, for a line that passes too close for floats to judge."""
        whole, roots = 2, 0
        for line, ratio in zip(crossing[:2], self._ratios[crossing[2], grid], strict=True):
            p, q = min(  # the ratio is (p + q √surd) / 2
                itertools.product(range(-2, 3), repeat=2),
                key=lambda pq: abs(pq[0] + pq[1] * math.sqrt(self._surd) - 2 * ratio),
            )
            whole += p * (self._denominator * line - 1)
            roots += q * (self._denominator * line - 1)
        floor = math.isqrt(self._surd * roots**2)
        return (whole + (floor if roots >= 0 else -floor - 1)) // (2 * self._denominator) + 1

    def reduced(self, vectors: Integers) -> Integers:
        """Exact points in four numbers, so that each has one name: five directions add up to 0."""
        return vectors[..., :4] - vectors[..., 4:] if len(self.directions) == 5 else vectors
