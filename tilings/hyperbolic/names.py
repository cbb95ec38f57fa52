"""Packing a cell's address, a path of any length, into the three integers of a cell.

    cell = (tail, ring, stem)

The *ring* is the path's length. The *stem* stands for its beginning, and the *tail* has the rest of
its steps as digits. A stem is a hash of whole *strides* of steps, and a table spells it out. Every
tail but those near the root is at least one stride long, so some million cells share each stem,
and the table grows with the distance that patterns have gone, not with their size.

Stems are negative, so that a cell which is mistaken for an address is refused.
"""

from collections.abc import Iterable, Sequence
from itertools import count, islice, takewhile
from operator import index
from typing import Any, TypeAlias

import numpy as np

from ..arrays import Addresses, Cells, Mask, unique_rows
from ..errors import TilingError
from .stems import ROOT_STEM, STEM_COUNT, Link, Stems
from .symbol import Schlafli

Cell: TypeAlias = tuple[int, int, int]
ROOT: Cell = (0, 0, ROOT_STEM)
_NOT_AN_ADDRESS = "a cell's address here is a list of whole numbers, such as [] or [6, 0]"


class Names:
    """Turns one tiling's addresses into cells and back. It loads no kernel."""

    def __init__(self, symbol: Schlafli):
        self._symbol = symbol
        self.children = [each.children for each in symbol.branches]
        """For each sort of cell, the root's first, the sort of each of its children."""
        self.base = max(map(len, self.children[1:]))
        """The base of a tail's digits. Only the first step from the root can be greater."""
        self.stride = next(
            n for n in count() if symbol.touching * self.base ** (2 * n) > STEM_COUNT
        )
        self.stems = Stems()

    def tail_length(self, ring: int) -> int:
        """How many of the last steps of a path of this length are in its tail."""
        return min(ring, self.stride + ring % self.stride)

    def ancestor(self, cell: Cell, ring: int) -> Cell:
        """The cell on the path to one that is at a ring, or less than a stride beyond it.

        The cell must be two strides farther out than that.
        """
        _, own, stem = cell
        strides = -(-ring // self.stride)
        beyond = (own - self.tail_length(own)) // self.stride - strides
        _, (shorter, digits) = next(islice(self.stems.way_back(stem), beyond, None))
        return digits, strides * self.stride, shorter

    def branch_from(self, cells: Cells, others: Cells) -> Mask:
        """Which cells have a path that begins with the stem of one of some others."""
        known, lowest = set(np.unique(others[:, 2]).tolist()), others[:, 1].min()
        if ROOT_STEM in known:  # every path begins with that
            return np.ones(len(cells), bool)
        stems, firsts, own = np.unique(cells[:, 2], return_index=True, return_inverse=True)
        strides = np.maximum(cells[firsts, 1] - lowest, 0) // self.stride + 2
        found = [
            any(each in known for each, _ in islice(self.stems.way_back(stem), most))
            for stem, most in zip(stems.tolist(), strides.tolist(), strict=True)
        ]
        return np.array(found, bool)[own]

    def links_to(self, stems: Iterable[int]) -> list[Link]:
        """The links that another process needs to know some stems, the shortest stem's first."""
        found: dict[int, Link] = {}
        for stem in stems:
            new = takewhile(lambda each: each[0] not in found, self.stems.way_back(stem))
            found.update(reversed([*new]))
        return list(found.values())

    def cells(self, addresses: Any) -> Cells:
        """One address or many, as cells. An empty list is no address, so the root is `[[]]`."""
        try:
            given = list(addresses)
            is_one = bool(given) and not isinstance(given[0], Iterable)
            paths = [tuple(map(index, each)) for each in ([given] if is_one else given)]
        except TypeError:
            raise TilingError(_NOT_AN_ADDRESS) from None
        return np.array([*map(self._cell, paths)], np.int64).reshape(-1, 3)

    def _cell(self, path: Sequence[int]) -> Cell:
        sort = 0
        for ring, step in enumerate(path):
            children = self.children[sort]
            if not 0 <= step < len(children):
                raise TilingError(self._fault(path, ring, sort))
            sort = children[step]
        stem, end = ROOT_STEM, len(path) - self.tail_length(len(path))
        for start in range(0, end, self.stride):
            stem = self.stems.after((stem, self._number(path[start : start + self.stride])))
        return self._number(path[end:]), len(path), stem

    def _fault(self, path: Sequence[int], ring: int, sort: int) -> str:
        """The message for a path that takes a step, from a cell on this ring, to no child."""
        shown = list(path) if len(path) <= 12 else f"a path of {len(path):,} steps"
        return (
            f"{shown} is not a cell of {self._symbol}: "
            f"its step number {ring + 1:,} is {path[ring]}, and {self.choice(sort)}"
        )

    def choice(self, sort: int) -> str:
        """The end of an error message, which says what steps can follow a cell of this sort."""
        count = len(self.children[sort])
        return f"should be from 0 to {count - 1}" if count else "should not be there"

    def check(self, cells: Cells) -> None:
        """Raise if any of these is plainly no cell, as an address that is taken for one is not."""
        for stem in np.unique(cells[:, 2]).tolist():
            if stem not in self.stems:
                raise TilingError(f"{self._symbol} has no cell whose third number is {stem}")

    def _number(self, steps: Sequence[int]) -> int:
        number = 0
        for step in steps:
            number = number * self.base + step
        return number

    def addresses(self, cells: Cells) -> Addresses:
        """The path of each cell, as a tuple."""
        paths = np.empty(len(cells), object)
        groups, group_of = unique_rows(cells[:, 1:])
        order = np.argsort(group_of, kind="stable")
        members = np.split(order, np.cumsum(np.bincount(group_of))[:-1])
        for (ring, stem), own in zip(groups.tolist(), members, strict=False):
            strides = np.array([digits for _, digits in self.links_to([stem])], np.int64)
            start = tuple(self.digits(strides, self.stride).ravel().tolist())
            tails = self.digits(cells[own, 0], self.tail_length(ring)).tolist()
            paths[own] = np.fromiter((start + tuple(each) for each in tails), object, len(own))
        return paths

    def digits(self, numbers: Cells, length: int) -> Cells:
        """A row of so many steps for each number."""
        digits = np.empty((length, len(numbers)), np.int64)
        for place in range(length - 1, 0, -1):  # dividing by one number at a time is far quicker
            rest = numbers // self.base
            digits[place], numbers = numbers - rest * self.base, rest
        digits[:1] = numbers
        return digits.T
