"""The two numbers that define a regular hyperbolic tiling, and what follows from them alone."""

import math
import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ..errors import TilingError

FEWEST, MOST = 3, 12
"""The range of both numbers."""
_NUMBER = r"\s*([0-9]{1,9})\s*"
_NAME = re.compile(rf"hyperbolic-{_NUMBER}-{_NUMBER}|\{{{_NUMBER},{_NUMBER}\}}")
FLAT_TILINGS = {(4, 4): "square", (6, 3): "hexagonal", (3, 6): "triangular"}
_SPHERICAL = {
    (3, 3): "a tetrahedron",
    (4, 3): "a cube",
    (3, 4): "an octahedron",
    (5, 3): "a dodecahedron",
    (3, 5): "an icosahedron",
}


class Branch(NamedTuple):
    """One sort of cell in the tree of rings. Sorts differ in how many of their edges face out."""

    outer_edges: int
    children: tuple[int, ...]
    """The sort of each of its children, as an index into `Schlafli.branches`."""


@dataclass(frozen=True)
class Schlafli:
    """The Schläfli symbol {p,q}: q regular polygons of p sides meet at each corner.

    Lengths are in the plane's own unit, in which its curvature is −1.
    """

    p: int
    q: int

    def __post_init__(self) -> None:
        if obstacle := why_not_hyperbolic(self.p, self.q):
            raise TilingError(obstacle)

    @classmethod
    def named(cls, name: str) -> "Schlafli | None":
        """The symbol in a name such as `hyperbolic-7-3` or `{7,3}`, or None for another name."""
        match = _NAME.fullmatch(name.strip())
        return cls(*(int(each) for each in match.groups() if each)) if match else None

    def __str__(self) -> str:
        return f"{{{self.p},{self.q}}}"

    @property
    def touching(self) -> int:
        """How many tiles touch each tile."""
        return self.p * (self.q - 2)

    @property
    def inradius(self) -> float:
        """The distance from a tile's centre to the middle of an edge."""
        return math.acosh(math.cos(math.pi / self.q) / math.sin(math.pi / self.p))

    @property
    def circumradius(self) -> float:
        """The distance from a tile's centre to a corner."""
        return math.acosh(1 / (math.tan(math.pi / self.p) * math.tan(math.pi / self.q)))

    @property
    def edge_length(self) -> float:
        return 2 * math.acosh(math.cos(math.pi / self.p) / math.sin(math.pi / self.q))

    @property
    def tile_area(self) -> float:
        return math.pi * (self.p - 2 - 2 * self.p / self.q)

    @cached_property
    def branches(self) -> tuple[Branch, ...]:
        """Every sort of cell in the tree, the root first. Addresses rest on it, so it is fixed."""
        sorts, branches = [(self.p, self.touching)], list[Branch]()
        for _, count in sorts:  # the list grows as new sorts are met
            children = [self._child(n, count, not branches) for n in range(count)]
            sorts += [each for each in dict.fromkeys(children) if each not in sorts]
            branches.append(Branch(sorts[len(branches)][0], tuple(map(sorts.index, children))))
        return tuple(branches)

    def _child(self, number: int, siblings: int, is_of_root: bool) -> tuple[int, int]:
        """How many outer edges and children a cell's child of this number has.

        Each outer edge leads to a child, and q − 3 more children meet the parent at the corner
        that follows. Two edges lead along the ring, and the rest lead inwards.
        """
        per_edge = self.q - 2
        inner = 2 if self.q == 3 and not (number or is_of_root) else int(number % per_edge == 0)
        outer = self.p - 2 - inner
        # The triangle after this one has no outer edge, so the two share their last corner.
        is_short = self.p == 3 and (number == siblings - 1 or (number + 1) % per_edge == 0)
        return outer, max(0, outer * per_edge - 1 - is_short)


def why_not_hyperbolic(p: int, q: int) -> str:
    """Why {p,q} is not one of the hyperbolic tilings on offer, or nothing if it is."""
    symbol = f"{{{p},{q}}}"
    if flat := FLAT_TILINGS.get((p, q)):
        return f"{symbol} is flat, not hyperbolic: it is the {flat} tiling"
    if solid := _SPHERICAL.get((p, q)):
        return f"{symbol} is spherical, not hyperbolic: its tiles close up into {solid}"
    if not (FEWEST <= p <= MOST and FEWEST <= q <= MOST):
        return f"p and q run from {FEWEST} to {MOST}, so there is no {symbol}"
    return ""
