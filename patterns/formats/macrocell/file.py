"""Golly's macrocell files: a quadtree with a node on each line, and the root last."""

import re
from collections.abc import Iterator
from itertools import chain

from ....core import Pattern
from ....core.progress import Progress, part_of
from ....core.rules.files.finding import offering_rule_texts
from ....core.rules.files.rule_file import RuleFile
from ....core.stores.quadtree import Quadtree
from ... import limits
from ...errors import PatternFileError
from ...unpacking.decoding import line_at
from ...unpacking.wrappers import after_prose, before_prose
from .. import left_out
from ..format import Contents, Format, lines_that_start
from ..grids.setting import FileSetting
from ..grids.table import GRIDS
from ..marks import flattened_for_golly, golly_has_marks_for
from ..placement import as_rows, check_readable
from ..rle.file import names_its_tiling
from ..text.generation import read_generation, spell_generation
from ..text.lines import line_blocks
from ..text.notes import (
    CONTINUATION,
    Notes,
    after_notes,
    joined_lines,
    note_lines,
    numbered,
    on_one_line,
    read_rule_notes,
    split_line,
)
from .nodes import NodeReader, spell_nodes

_SIGNATURE = b"[M2]"
_SIGNATURE_LINE = re.compile(rb"^[ \t]*+\[M2\]", re.MULTILINE)
_NEXT_PATTERN = re.compile(rb"\n[ \t]*+\[M2\]")
_NOTE = re.compile(rb"^[ \t]*+#(.*)", re.MULTILINE)
_RULE_NAME, _RULE_LINE = "@RULE ", "|"
"""These begin the notes that carry a rule file."""
_LONGEST_LINE = 2400
"""The most characters, of up to 4 bytes, on a line. Golly reads a node after 10,000 bytes."""


def _recognises(text: bytes) -> bool:
    return text.startswith(_SIGNATURE, after_notes(text, after_prose(text)))


def _read(text: bytes, progress: Progress) -> Contents:
    """Read the first pattern of a macrocell text."""
    start = after_notes(text, after_prose(text)) + len(_SIGNATURE)
    lost: tuple[str, ...] = ()
    if another := _NEXT_PATTERN.search(text, start):
        text, lost = text[: another.start()], (left_out.FURTHER_PATTERNS,)
    stop = before_prose(text, text.find(b"\n", start) + 1 or len(text))
    lost += left_out.text_outside(text, after_prose(text), stop)
    text, first_line = text[:stop], line_at(text, start)
    if text.count(b"\n", start) > limits.MOST_NODES:
        raise PatternFileError(f"the macrocell is over the limit of {limits.MOST_NODES:,} lines")
    notes, rule_texts = _read_notes(text)
    with offering_rule_texts(rule_texts):
        setting = FileSetting(notes)
    nodes, number = NodeReader(setting.states), None
    for block_line, block in line_blocks(text, part_of(progress, 0, 0.8)):
        for number, line in enumerate(map(bytes.strip, block.splitlines()), block_line):
            if number > first_line and line and not line.startswith(b"#"):
                try:
                    nodes.add(line)
                except PatternFileError as error:
                    raise PatternFileError(error.cause, number) from None
    if not nodes.is_whole:
        raise PatternFileError(
            "the macrocell is cut off: its last node does not hold all the others", number
        )
    return setting.contents(setting.pattern_of_tree(nodes.tree()), *lost)


def _read_notes(text: bytes) -> tuple[Notes, dict[str, str]]:
    """The notes, and under its name the text of any rule file among them."""
    others, generation, rule_name, rule_lines = [], 0, "", []
    for line, note in joined_lines(numbered(_NOTE, text), CONTINUATION, _LONGEST_LINE):
        if note.startswith("FRAME"):
            raise PatternFileError("this is a timeline; save one frame of it from Golly", line)
        if re.match(r"G\s", note):
            generation = read_generation(note[1:], line)
        elif note.startswith(_RULE_NAME):
            rule_name = note.removeprefix(_RULE_NAME).strip()
        elif rule_name and note.startswith(_RULE_LINE):
            rule_lines.append(note.removeprefix(_RULE_LINE))
        else:
            others.append((line, note))
    notes = read_rule_notes(others)
    notes.generation = generation
    return notes, {rule_name: "\n".join(rule_lines)} if rule_lines else {}


def _write(pattern: Pattern) -> Iterator[bytes]:
    """The blocks of a pattern's macrocell file. Raises at once if it cannot hold the pattern."""
    grid = GRIDS.get(pattern.tiling.name)
    if grid is None:
        raise _cannot_hold(f"the {pattern.tiling.name} tiling")
    file = pattern.rule.file
    # No header says that there are several rows, so a rule for the line would open on the line.
    if not names_its_tiling(pattern.rule) or (file and file.runs_row_by_row):
        raise _cannot_hold(f"the rule {pattern.rule} on this tiling")
    if pattern.bounds:
        raise _cannot_hold("the bounds of a universe")
    pattern, rule, states = flattened_for_golly(pattern)
    check_readable(pattern)
    store = pattern.store
    if not grid.keeps_addresses:
        store = GRIDS["square"].pack(grid.runs(as_rows(pattern).packed, None), None)
    lines = ["[M2] (Tessellife)", f"#R {rule}"]
    if pattern.generation:
        lines.append(f"#G {spell_generation(pattern.generation)}")
    lines += note_lines(pattern, _LONGEST_LINE)
    lines += _rule_lines(file) if file else []
    # Golly's algorithm for rule files reads no pictures, even of two states.
    nodes = spell_nodes(Quadtree.from_store(store), states == 2 and not file, len(lines))
    return chain(["".join(f"{line}\n" for line in lines).encode(errors="replace")], nodes)


def _rule_lines(file: RuleFile) -> Iterator[str]:
    """A rule file as notes, since Golly takes any other line of a macrocell for a node."""
    yield f"#{_RULE_NAME}{file.name}"
    for line in map(on_one_line, file.text.split("\n")):
        for piece in split_line(_RULE_LINE + line, CONTINUATION, _LONGEST_LINE):
            yield f"#{piece}"


def _cannot_hold(what: str) -> PatternFileError:
    """The error for something that a macrocell cannot hold."""
    return PatternFileError(f"a macrocell cannot hold {what}; save it as .tlife")


MACROCELL = Format(
    "Macrocell",
    (".mc",),
    _recognises,
    _read,
    _write,
    later_starts=lambda text: lines_that_start(_SIGNATURE_LINE, text),
    holds_marks=golly_has_marks_for,
    is_for_lifeviewer=False,
)
