"""What Life 1.05 and Life 1.06 share: a signature, and notes after `#`."""

import re
from collections.abc import Callable, Iterator

from ....core.progress import Progress
from ...unpacking.wrappers import after_prose
from .. import left_out
from ..format import Contents, Format
from ..grids.setting import FileSetting
from ..text.notes import after_notes, numbered, read_rule_notes

_SIGNATURE = re.compile(rb"^[ \t]*+# ?Life *+1\.0([56])", re.MULTILINE | re.IGNORECASE)
_POSITION = re.compile(rb"^[ \t]*+#P(?![A-Za-z])", re.MULTILINE)
_NOTE = re.compile(rb"^[ \t]*+#(?!P(?![A-Za-z])| ?(?i:Life) *+1\.0)(.*)", re.MULTILINE)
_NORMAL_RULE = re.compile(r"N\s*")


def life_format(version: str, suffix: str, read: Callable[[bytes, Progress], Contents]) -> Format:
    """The `Format` for Life 1.05 or 1.06, given its reader."""

    def recognises(text: bytes) -> bool:
        return version_of(text) == version

    return Format(f"Life {version}", (suffix,), recognises, read, later_starts=_later_starts)


def version_of(text: bytes) -> str:
    """A text's Life format: `1.05`, `1.06` or "". The cells decide, as signatures can be wrong."""
    start = after_prose(text)
    stop = after_notes(text, start)
    signature, first = _SIGNATURE.search(text, start, stop), text[stop : stop + 200]
    if not signature:
        return "1.05" if first[:1] in (b".", b"*") and _POSITION.search(text, start, stop) else ""
    if re.match(rb"(?i)x *=", first):
        return ""
    if re.match(rb"[-+0-9]", first):
        return "1.06"
    return "1.05" if re.match(rb"[.*O]", first) else f"1.0{signature[1].decode()}"


def _later_starts(text: bytes) -> Iterator[int]:
    """The offset of each pattern after the first."""
    start = after_prose(text)
    while another := _SIGNATURE.search(text, after_notes(text, start)):
        yield (start := another.start())


def parts_of(text: bytes) -> tuple[FileSetting, bytes]:
    """Part a Life text into its setting, and its cells and `#P` lines where they stood."""
    start = after_prose(text)
    another = _SIGNATURE.search(text, after_notes(text, start), text.rfind(b"#") + 80)
    text, line, lost = left_out.first_pattern(text, another.start() if another else None)
    text = b"\n" * (line - 1) + text
    # Notes are usually at the top, and a search of a large file for more is slow.
    end = text.find(b"\n", text.rfind(b"#")) + 1 or len(text)
    head, tail = text[:end], text[end:]
    lines = (each for each in numbered(_NOTE, head) if not _NORMAL_RULE.fullmatch(each[1]))
    notes = read_rule_notes(lines)
    notes.left_out = tuple(lost)
    return FileSetting(notes), re.sub(rb"(?m)^[ \t]*+#(?!P(?![A-Za-z])).*", b"", head) + tail
