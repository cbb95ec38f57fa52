"""Between a macrocell's lines and a quadtree. Neither way expands it.

Nodes are numbered from 1 in the order of their lines, and 0 is empty space. A node of level n is 2ⁿ
cells wide. As in Golly, the root's south-east quarter begins at (0, 1).
"""

import re
from array import array
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from ....core.stores.quadtree import Quadtree
from ....core.stores.quadtree.nodes import LEAF, Leaves, Nodes, joined_up, merged, tidied
from ....tilings.arrays import Int64s, Integers
from ... import limits
from ...errors import PatternFileError, quoted
from ..text.lines import spell_rows

_PICTURE = re.compile(rb"(?:[.*]{0,8}+\$){1,8}")
_NODE = re.compile(rb"[0-9]{1,9}(?:[ \t]+[0-9]{1,18}){4}")
_BITS = bytes.maketrans(b".*", b"01")
_PICTURE_LEVEL = 3
_LEAF_LEVEL = 4
"""A node of this level is one of our own leaves."""
_HIGHEST_LEVEL = 61
_PICTURE_ROWS = [
    f"{row:08b}"[::-1].rstrip("0").replace("0", ".").replace("1", "*") + "$" for row in range(256)
]


class NodeReader:
    """Builds a quadtree from a macrocell's nodes, which are added a line at a time.

    Up to `_LEAF_LEVEL`, a node is kept as an integer whose bit 256p + 16y + x is bit p of the
    state of the cell (x, y). A higher one is kept as its number among those of its level.
    """

    def __init__(self, states: int):
        self._states, self._bits = states, (states - 1).bit_length()
        self._levels, self._is_part = bytearray(1), bytearray(1)
        self._values = [0]
        self._leaves = bytearray(self._leaf_bytes(0))
        self._quarters = {
            level: array("i", [0] * 4) for level in range(_LEAF_LEVEL + 1, _HIGHEST_LEVEL + 1)
        }

    def add(self, line: bytes) -> None:
        """Read one line as the next node."""
        if _PICTURE.fullmatch(line):
            rows = line.translate(_BITS).split(b"$")
            bits = sum(int(row[::-1], 2) << LEAF * y for y, row in enumerate(rows) if row)
            self._add(_PICTURE_LEVEL, bits)
        elif not _NODE.fullmatch(line):
            raise PatternFileError(
                "a macrocell's node is five numbers, or up to 8 rows of '.' and '*' that each end "
                f"in '$', not {quoted(line)}"
            )
        else:
            level, *quarters = map(int, line.split())
            if level == 1:
                self._add_states(quarters)
            else:
                self._add_parent(level, quarters)

    def _add_states(self, states: Sequence[int]) -> None:
        """Add a node of level 1, from the states of its four cells."""
        if max(states) >= self._states:
            raise PatternFileError(
                f"a cell has state {max(states)}, but the rule's last is {self._states - 1}"
            )
        bits = (
            (state >> bit & 1) << (LEAF * LEAF * bit + place)
            for state, place in zip(states, (0, 1, LEAF, LEAF + 1), strict=True)
            for bit in range(self._bits)
        )
        self._add(1, sum(bits))

    def _add_parent(self, level: int, children: Sequence[int]) -> None:
        """Add a node from the numbers of its four quarters."""
        if not 1 < level <= _HIGHEST_LEVEL:
            raise PatternFileError(f"a node's level runs from 1 to {_HIGHEST_LEVEL}, not {level}")
        for child in children:
            if child >= len(self._levels):
                raise PatternFileError(f"the macrocell names undefined node {child}")
            if child and self._levels[child] != level - 1:
                raise PatternFileError(
                    f"node {child} has level {self._levels[child]}, "
                    f"so it is no quarter of a node of level {level}"
                )
            self._is_part[child] = True
        nw, ne, sw, se = quarters = [self._values[child] for child in children]
        if level > _LEAF_LEVEL:
            self._add(level, len(self._quarters[level]) // 4)
            self._quarters[level].extend(quarters)
            return
        half = 1 << (level - 1)
        value = nw | ne << half | (sw | se << half) << LEAF * half
        if level == _LEAF_LEVEL:
            leaf = self._leaf_bytes(value)
            value = len(self._leaves) // len(leaf)
            self._leaves += leaf
        self._add(level, value)

    def _add(self, level: int, value: int) -> None:
        self._levels.append(level)
        self._is_part.append(False)
        self._values.append(value)

    def _leaf_bytes(self, value: int) -> bytes:
        return value.to_bytes(self._bits * LEAF * LEAF // 8, "little")

    @property
    def is_whole(self) -> bool:
        """Whether the last node holds all the others."""
        return 0 not in self._is_part[1:-1]

    def tree(self) -> Quadtree:
        """The last node's cells, as (column, row, 0)."""
        top = self._levels[-1]
        octets = self._leaves + (self._leaf_bytes(self._values[-1]) if top < _LEAF_LEVEL else b"")
        leaves = np.frombuffer(octets, "<u2").astype(np.uint16).reshape(-1, 1, self._bits, LEAF)
        if top <= _LEAF_LEVEL:
            half = 2**top // 2
            nodes = joined_up(Nodes(leaves, ()), np.array([1]), np.zeros((1, 2), np.int64))
            return Quadtree(tidied(nodes)).moved(-half, 1 - half)
        levels = [np.reshape(self._quarters[n], (-1, 4)) for n in range(_LEAF_LEVEL + 1, top + 1)]
        return Quadtree(tidied(Nodes(leaves, tuple(levels)))).moved(0, 1)


def spell_nodes(tree: Quadtree, as_pictures: bool, lines_before: int) -> Iterator[bytes]:
    """The lines of a tree, from 8 × 8 pictures of two states or else from nodes of four states.

    Raises at once if the lines could not be read back.
    """
    if not tree.population:
        return iter(())
    raised = tree.moved(0, -1)
    raised.moved(0, 1)  # as the reader will, which may be too much for it
    leaves, levels = raised.nodes
    if len(levels) + _LEAF_LEVEL > _HIGHEST_LEVEL:
        raise PatternFileError("a macrocell cannot hold cells so far out; save it as .tlife")
    tables, numbers = _parts_of_leaves(leaves, as_pictures)
    for level in levels:
        tables.append(numbers[level])
        numbers = np.arange(len(level))
    if lines_before + sum(map(len, tables)) > limits.MOST_NODES:
        raise PatternFileError(
            f"the macrocell would be over the limit of {limits.MOST_NODES:,} lines"
        )
    return _lines(tables, _PICTURE_LEVEL if as_pictures else 1)


def _parts_of_leaves(leaves: Leaves, as_pictures: bool) -> tuple[list[Integers], Integers]:
    """The distinct nodes of each level up to a leaf's, and each leaf's number in the last."""
    tables: list[Integers] = []
    octets = leaves.astype("<u2").view(np.uint8)
    grids: Integers
    if as_pictures:
        pictures, numbers = merged(octets.reshape(-1, 2, 8, 2).swapaxes(2, 3).reshape(-1, 8))
        tables, grids = [pictures], numbers.reshape(-1, 2, 2)
    else:
        planes = np.unpackbits(octets[:, 0], axis=2, bitorder="little")
        grids = np.packbits(planes, axis=1, bitorder="little").reshape(-1, LEAF, LEAF)
    while half := grids.shape[1] // 2:
        table, numbers = merged(grids.reshape(-1, half, 2, half, 2).swapaxes(2, 3).reshape(-1, 4))
        tables.append(table)
        grids = numbers.reshape(-1, half, half)
    return tables, grids.ravel()


def _lines(tables: Sequence[Integers], lowest: int) -> Iterator[bytes]:
    """Spell tables of nodes, one for each level from `lowest`. Row 0 is empty, and has no line."""
    before = 0  # lines before those of the level below
    yield from _picture_lines(tables[0][1:]) if lowest > 1 else spell_rows(tables[0][1:], "1 ")
    for level, (below, table) in enumerate(pairwise(tables), lowest + 1):
        quarters: Int64s = np.where(table[1:] != 0, table[1:] + before, 0)
        yield from spell_rows(quarters, f"{level} ")
        before += len(below) - 1


def _picture_lines(pictures: Integers) -> Iterator[bytes]:
    """Spell 8 × 8 pictures, each given as 8 bytes, in rows of `.` and `*`."""
    for some in np.array_split(pictures, 1 + len(pictures) // 4096):
        texts = ("".join(map(_PICTURE_ROWS.__getitem__, rows)) for rows in some.tolist())
        yield "".join(text.rstrip("$") + "$\n" for text in texts).encode()
