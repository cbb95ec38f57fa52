"""One moment of a `.tlife` file: its rule, bounds, generation and cells."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ....core import Pattern, Rule
from ....core.marks import Family
from ....core.marks.states import has_room_for_marks
from ....core.progress import Progress, part_of
from ....core.rules.files.carrying import carried_text, stored_rule
from ....core.stores.cell_store import CellStore
from ...errors import PatternFileError, at_line, quoted
from ...tiling_files import read_tiling
from ...unpacking.decoding import line_at
from ..marks import flattened, states_in_file
from ..placement import as_rows, check_cells, check_corner, check_readable
from ..text.generation import read_generation, spell_generation
from ..text.run_text import RunReader, spell_runs
from ..text.runs import Packer, layers_of, runs_of
from .address_text import spell_addresses
from .addresses import read_addresses
from .bounds import read_stored_bounds, spell_bounds
from .header import CUT_OFF, Fields, Header
from .labels import read_labels
from .tree import read_tree, spell_tree, tree_to_write

_BLOCK_START = re.compile(rb"cells +(-?[0-9]{1,19}) +(-?[0-9]{1,19}) +(-?[0-9]{1,19})[ \t]*\n")
_HEADING = re.compile(rb"(start|edit|end)[ \t]*+$", re.MULTILINE)
_ADDRESSES = re.compile(rb"\s*+addresses([^!]*+)!\s*+")
_SPACE = re.compile(rb"\s*+")


class Heading(NamedTuple):
    """The line that follows a moment's cells: `start`, `edit` or `end`."""

    word: str
    line: int
    end: int


class MomentReader:
    """Reads the moments of one `.tlife` text, which share its tiling and description."""

    def __init__(self, text: bytes, header: Header, progress: Progress):
        self._text, self._progress = text, progress
        self._version = header.version
        self._description = header.text("name"), header.text("author"), header.text("comment")
        with at_line(header.line("tiling")):
            self._tiling = read_tiling(header.required("tiling"), header.line("tiling"))
        self._labels = read_labels(header, self._tiling)
        self._stored_rule = cache(stored_rule)
        self._rule_above = "", ""
        """The spelling and the rule file of the moment above, which the next need not repeat."""

    def read(self, fields: Fields) -> tuple[Pattern, Heading]:
        """Read the moment that has these fields, and the heading that follows its cells."""
        with at_line(fields.line("rule")):
            spelling = fields.required("rule")
            if "rule file" in fields or spelling != self._rule_above[0]:
                self._rule_above = spelling, fields.text("rule file")
            rule = self._stored_rule(spelling, self._tiling, self._rule_above[1])
        with at_line(fields.line("bounds" if "bounds" in fields else "rule")):
            bounds = None
            if "bounds" in fields:
                bounds = read_stored_bounds(fields.required("bounds"), self._tiling)
            rule.check(self._tiling, bounds)
        family = self._read_family(fields, rule) if "marks" in fields else None
        generation = 0
        if "generation" in fields:
            generation = read_generation(fields.text("generation"), fields.line("generation"))
        is_tree = self._text.startswith(b"quadtree", self._after_space(fields.end))
        if is_tree and (bounds or self._version < 2):
            cause = "a quadtree needs version 2 of the format, and an unbounded universe"
            raise PatternFileError(cause, fields.end_line)
        read = self._read_tree if is_tree else self._read_cells
        if self._tiling.numbers_cells:
            read = self._read_addresses
        cells, heading = read(fields.end, fields.end_line, states_in_file(rule.states, family))
        is_own = "label" in fields and not isinstance(fields, Header)
        labels = read_labels(fields, self._tiling) if is_own else self._labels
        pattern = Pattern(
            self._tiling, rule, cells, bounds, generation, *self._description, labels=labels
        )
        with at_line(fields.end_line):
            check_cells(pattern)
        pattern = pattern.changed(store=cells.packed_if_small()).with_family(family)
        for field, true, origin in (
            ("background", pattern.background, "the rule and the generation"),
            ("population", pattern.population, "the cells"),
        ):
            if field in fields and (given := fields.count(field, 140 if is_tree else 62)) != true:
                cause = f"the {field} is given as {given}, but {origin} make it {true}"
                raise PatternFileError(cause, fields.line(field))
        return pattern, heading

    def _read_family(self, fields: Fields, rule: Rule) -> Family:
        """The family that the `marks` field names. Raises if the version or the rule has none."""
        text, line = fields.required("marks"), fields.line("marks")
        if self._version < 2:
            raise PatternFileError("marks need version 2 of the format", line)
        if text not in [family.value for family in Family]:
            raise PatternFileError(f"the marks are History or Super, not {quoted(text)}", line)
        if not has_room_for_marks(rule.states):
            raise PatternFileError(f"a rule of {rule.states} states has no room for marks", line)
        return Family(text)

    def _after_space(self, offset: int) -> int:
        return space.end() if (space := _SPACE.match(self._text, offset)) else offset

    def _read_tree(self, offset: int, line: int, states: int) -> tuple[CellStore, Heading]:
        """Read a `quadtree` block, and the heading after it."""
        text = self._text
        if (stop := text.find(b"!", offset)) < 0:
            raise PatternFileError(CUT_OFF, line_at(text, len(text) - 1))
        progress = part_of(self._progress, offset / len(text), stop / len(text))
        tree = read_tree(text[offset:stop], line, progress)
        if states < 2 ** tree.nodes.leaves.shape[2] and tree.below_state(states) != tree:
            raise PatternFileError(f"a cell's state is beyond the rule's last, {states - 1}", line)
        more, heading = self._read_cells(stop + 1, line + text.count(b"\n", offset, stop), states)
        if more.population:
            raise PatternFileError("a moment has a quadtree or blocks of cells, not both", line)
        return tree, heading

    def _read_addresses(self, offset: int, line: int, states: int) -> tuple[CellStore, Heading]:
        """Read an `addresses` block, and the heading after it."""
        text = self._text
        if not (block := _ADDRESSES.match(text, offset)):
            raise PatternFileError("expected 'addresses', and a list that ends in '!'", line)
        start, stop = block.span(1)
        progress = part_of(self._progress, start / len(text), stop / len(text))
        with at_line(line):
            cells = read_addresses(text, start, stop, line, self._tiling.names, states, progress)
        line += text.count(b"\n", offset, block.end())
        if not (heading := _HEADING.match(text, block.end())):
            raise PatternFileError("expected 'end' after the addresses", line)
        return cells, Heading(heading[1].decode(), line, heading.end())

    def _read_cells(self, offset: int, line: int, states: int) -> tuple[CellStore, Heading]:
        """Read any number of `cells` blocks, and the heading after them."""
        text, packer = self._text, Packer()
        while True:
            start = self._after_space(offset)
            line += text.count(b"\n", offset, start)
            if heading := _HEADING.match(text, start):
                return packer.packed(), Heading(heading[1].decode(), line, heading.end())
            if text.startswith(b"end", start):
                raise PatternFileError("there is more text after 'end'", line)
            stop = text.find(b"!", start)
            if stop < 0:
                raise PatternFileError(CUT_OFF, line_at(text, len(text) - 1))
            block = _BLOCK_START.match(text, start)
            if not block:
                found = quoted(text[start : start + 200].partition(b"\n")[0])
                raise PatternFileError(f"expected 'cells I J K' or 'end', not {found}", line)
            i, j, tile = map(int, block.groups())
            reader = RunReader(text[block.end() : stop], line + 1, states)
            progress = part_of(self._progress, start / len(text), stop / len(text))
            with at_line(line):
                check_corner(i, j, tile)
                for runs in reader.batches(progress):
                    packer.add(runs.moved(i, j), tile)
            offset = stop + 1
            line += text.count(b"\n", start, offset)


def moment_fields(pattern: Pattern, before: Pattern | None = None) -> dict[str, str]:
    """The fields that describe one moment. `before` is the one that the file has above it."""
    return {
        "rule": str(pattern.rule),
        "marks": pattern.family.value if pattern.family else "",
        "bounds": spell_bounds(pattern.bounds),
        "generation": spell_generation(pattern.generation),
        "background": str(pattern.background),
        "population": str(pattern.population),
        "rule file": "" if before and before.rule == pattern.rule else carried_text(pattern.rule),
    }


def spell_cells(pattern: Pattern, most_rows: int) -> Iterator[bytes]:
    """The blocks of a moment's cells. Raises at once if they could not be read back.

    A quadtree of over `most_rows` rows is written as a tree, and a smaller one as runs.
    """
    pattern, _, states = flattened(pattern)
    if pattern.tiling.numbers_cells:
        return spell_addresses(pattern.store, pattern.tiling.names)
    if tree := tree_to_write(pattern, most_rows):
        check_readable(pattern)
        return spell_tree(tree)
    return _spell_blocks(as_rows(pattern), states)


def _spell_blocks(pattern: Pattern, states: int) -> Iterator[bytes]:
    """A `cells` block of run-length text for each tile of the repeat unit, or layer, in use."""
    for tile, layer in layers_of(pattern.packed):
        left, top, _ = layer.outermost_cells().min(axis=0).tolist()
        yield f"\ncells {left} {top} {tile}\n".encode()
        yield from spell_runs(runs_of(layer), left, top, states)
