"""A moment's cells in a `.tlife` file, when they are kept as a quadtree."""

import re
from array import array
from collections.abc import Iterator

import numpy as np

from ....core import Pattern
from ....core.progress import Progress
from ....core.stores.quadtree import Quadtree
from ....core.stores.quadtree.nodes import LEAF, Nodes, tidied
from ... import limits
from ...errors import PatternFileError, quoted
from ..text.lines import line_blocks, spell_rows

_HEADING = re.compile(rb"quadtree +([1-9][0-9]{0,3}) +([1-8])")
_NODE = re.compile(rb"[0-9]{1,9}(?: +[0-9]{1,9}){3}")
_PLANE = re.compile(rb"[0-9a-f]{64}")
_HIGHEST = 58
"""A root of this height holds the addresses up to 2^61."""


def read_tree(text: bytes, first_line: int, progress: Progress) -> Quadtree:
    """Read a quadtree from its text, which runs from the line `quadtree` up to the `!`."""
    if text.count(b"\n") > limits.MOST_NODES:
        cause = f"the quadtree is over the limit of {limits.MOST_NODES:,} lines"
        raise PatternFileError(cause, first_line)
    first, _, rest = text.partition(b"\n")
    if not (heading := _HEADING.fullmatch(first.strip())):
        raise PatternFileError(f"expected 'quadtree TILES BITS', not {quoted(first)}", first_line)
    reader, number = _TreeReader(int(heading[1]), int(heading[2])), first_line
    try:
        for block_line, block in line_blocks(rest, progress):
            for number, line in enumerate(block.splitlines(), first_line + block_line):  # noqa: B007
                if line := line.strip():
                    reader.add(line)
        return reader.tree()
    except PatternFileError as error:
        raise PatternFileError(error.cause, number) from None


class _TreeReader:
    """Builds a quadtree from its lines: the leaves first, and then the nodes of each height."""

    def __init__(self, tiles: int, bits: int):
        self._tiles, self._bits = tiles, bits
        self._leaves = bytearray(2 * LEAF * tiles * bits)
        self._levels: list[array[int]] = []
        self._counts = [0]
        """How many nodes have been read at each height."""

    def add(self, line: bytes) -> None:
        height = len(self._levels)
        if line.startswith(b"height"):
            if line.split() != [b"height", b"%d" % (height + 1)]:
                raise PatternFileError(f"expected 'height {height + 1}', not {quoted(line)}")
            if height == _HIGHEST:
                raise PatternFileError(f"a quadtree's height is over the limit of {_HIGHEST}")
            self._levels.append(array("i", [0] * 4))
            self._counts.append(0)
            return
        if height:
            self._add_node(line)
        else:
            self._add_leaf(line)
        self._counts[-1] += 1

    def _add_leaf(self, line: bytes) -> None:
        planes, count = line.split(), self._tiles * self._bits
        if len(planes) != count or not all(map(_PLANE.fullmatch, planes)):
            raise PatternFileError(f"a leaf is {count} × 64 hexadecimal digits, not {quoted(line)}")
        self._leaves += bytes.fromhex(line.decode())

    def _add_node(self, line: bytes) -> None:
        if not _NODE.fullmatch(line):
            raise PatternFileError(f"a quadtree's node is four numbers, not {quoted(line)}")
        quarters = list(map(int, line.split()))
        if max(quarters) > self._counts[-2]:
            raise PatternFileError(f"the quadtree names undefined node {max(quarters)}")
        self._levels[-1].extend(quarters)

    def tree(self) -> Quadtree:
        if not self._levels or self._counts[-1] != 1:
            raise PatternFileError("a quadtree ends with a height that has one node, its root")
        leaves = np.frombuffer(self._leaves, ">u2").astype(np.uint16)
        levels = tuple(np.reshape(level, (-1, 4)) for level in self._levels)
        return Quadtree(tidied(Nodes(leaves.reshape(-1, self._tiles, self._bits, LEAF), levels)))


def tree_to_write(pattern: Pattern, most_rows: int) -> Quadtree | None:
    """The pattern's quadtree if it should be written as one, or None if runs should be."""
    tree = pattern.store
    if not isinstance(tree, Quadtree) or pattern.bounds or tree.row_count <= most_rows:
        return None
    leaves, levels = tree.tidy_nodes
    lines = len(leaves) + sum(map(len, levels))
    return tree if lines <= limits.MOST_NODES else None


def spell_tree(tree: Quadtree) -> Iterator[bytes]:
    """The `quadtree` block for a tree, with its closing `!`."""
    leaves, levels = tree.tidy_nodes
    yield b"\nquadtree %d %d\n" % leaves.shape[1:3]
    for some in np.array_split(leaves[1:].astype(">u2"), 1 + leaves.nbytes // 2**18):
        yield "".join(leaf.tobytes().hex(" ", 2 * LEAF) + "\n" for leaf in some).encode()
    for height, level in enumerate(levels, 1):
        yield b"height %d\n" % height
        yield from spell_rows(level[1:])
    yield b"!\n"
