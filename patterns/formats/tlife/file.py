"""Tessellife's own format, which holds any pattern. The manual specifies it."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from ....core import Pattern
from ....core.history.recording import Recording
from ....core.progress import Progress
from ....core.stores.quadtree.store import FEW_ROWS
from ....tilings.needs import any_space
from ... import limits
from ...errors import PatternFileError, quoted
from ...tiling_files import spell_tiling
from ...unpacking.wrappers import after_prose, before_prose
from ..format import Contents, Format
from ..left_out import TEXT, text_outside
from ..text.generation import read_generation, spell_generation
from .header import MOMENT_FIELDS, SIGNATURE, VERSION, Fields, Header, spell_fields
from .labels import NO_LABELS, spell_labels
from .moments import MomentReader, moment_fields, spell_cells

_FIRST_LINE = f"#Tessellife {VERSION}"
_END = b"\nend\n"
_NOTE_LINE = re.compile(rb"\n[ \t]*+#")


def _read(text: bytes, progress: Progress) -> Contents:
    """Read a `.tlife` text: its present, and its start and edits if it has them."""
    header = Header(text)
    reader = MomentReader(text, header, progress)
    present, heading = reader.read(header)
    edits: list[Pattern] = []
    while heading.word != "end":
        wanted = "edit" if edits else "start" if header.version > 1 else "end"
        if heading.word != wanted:
            raise PatternFileError(f"expected '{wanted}', not '{heading.word}'", heading.line)
        fields = Fields(text, heading.end, heading.line, header.known(*MOMENT_FIELDS))
        edit, heading = reader.read(fields)
        if edits and edit.generation <= edits[-1].generation:
            cause = "each edit must come at a later generation than the one before"
            raise PatternFileError(cause, fields.line("generation"))
        edits.append(edit)
    if text[heading.end : before_prose(text, heading.end)].strip():
        raise PatternFileError("there is more text after 'end'", heading.line)
    has_notes = _NOTE_LINE.search(text, header.start, heading.end)
    left_out = (TEXT,) if has_notes else text_outside(text, after_prose(text), heading.end)
    return Contents(present, left_out, _recording(edits, present, header) if edits else None)


def _recording(edits: list[Pattern], present: Pattern, header: Header) -> Recording:
    """Join a file's edits and present into a run, with the span that its header gives."""
    now = present.generation
    earlier = [edit for edit in edits if edit.generation <= now]
    if not earlier:
        raise PatternFileError("the present comes before the start", header.line("generation"))
    # A present that cannot follow from the edits was changed in a text editor. That is an edit too.
    last = earlier[-1]
    if last.generation == now or (last.setting, last.labels) != (present.setting, present.labels):
        before = [edit for edit in earlier if edit.generation < now]
        edits = [*before, present, *edits[len(earlier) :]]
    first, end = edits[0].generation, max(edits[-1].generation, now)
    if "timeline" in header:
        line, words = header.line("timeline"), header.text("timeline").split()
        span = [read_generation(word, line) for word in words]
        if len(span) != 2 or all(edit.generation != span[0] for edit in edits):
            raise PatternFileError(
                "the timeline should be the generation of the start or an edit, and then its last "
                f"generation, not {quoted(header.text('timeline'))}",
                line,
            )
        first, end = span[0] if span[0] <= now else first, max(span[1], end)
    return Recording(tuple(edits), present, (first, end))


def write_tlife(pattern: Pattern, library_fields: dict[str, str] | None = None) -> Iterator[bytes]:
    """The blocks of a pattern's `.tlife` file, with any fields that a library entry adds."""
    header = spell_fields(_FIRST_LINE, _file_fields(pattern, library_fields or {}))
    return chain([header], spell_cells(pattern, limits.MOST_WORDS_PREFERRED), [_END])


def _write_recording(recording: Recording, library_fields: dict[str, str]) -> Iterator[bytes]:
    """The blocks of the `.tlife` file of a whole run: its present, its start and its edits."""
    present = recording.present
    if recording.is_one_moment:
        return write_tlife(present, library_fields)
    timeline = {"timeline": " ".join(map(spell_generation, recording.span))}
    header = spell_fields(_FIRST_LINE, _file_fields(present, library_fields) | timeline)
    parts = [[header], spell_cells(present, FEW_ROWS)]
    for before, edit in pairwise([present, *recording.edits]):
        heading = "\nstart" if edit is recording.start else "\nedit"
        fields = moment_fields(edit, before)
        if edit.labels != present.labels:
            fields["label"] = spell_labels(edit.labels) or NO_LABELS
        parts += [[spell_fields(heading, fields)], spell_cells(edit, FEW_ROWS)]
    return chain(*parts, [_END])


def _file_fields(pattern: Pattern, library_fields: dict[str, str]) -> dict[str, str]:
    """The fields at the top of a pattern's file, in the order in which they are written."""
    return {
        "name": pattern.name,
        "author": pattern.author,
        "comment": pattern.comments,
        **library_fields,
        "tiling": spell_tiling(pattern.tiling),
        **moment_fields(pattern),
        "label": spell_labels(pattern.labels),
    }


def _recognises(text: bytes) -> bool:
    return SIGNATURE.match(text, after_prose(text)) is not None


TLIFE = Format(
    "Tessellife",
    (".tlife",),
    _recognises,
    _read,
    write_tlife,
    _write_recording,
    holds_marks=lambda _: True,
    holds_labels=True,
    is_for_lifeviewer=False,
    needs=any_space,
)
