"""The `field: value` lines at the top of a `.tlife` file, and of each of its later sections."""

import re
import sys
from collections.abc import Collection, Iterator

from ...errors import PatternFileError, check_not_newer, quoted
from ...unpacking.decoding import line_at
from ...unpacking.wrappers import after_prose

VERSION = 3
SIGNATURE = re.compile(rb"\s*+#Tessellife\b *+(.*)")
CUT_OFF = "the file is cut off: its last line should be 'end'"

MOMENT_FIELDS = (
    "rule", "rule file", "marks", "bounds", "generation", "background", "population", "label",
)  # fmt: skip
LIBRARY_FIELDS = ("behaviour", "period", "shift", "code", "group", "source")
_FILE_FIELDS = ("name", "author", "comment", "tiling", "timeline", *MOMENT_FIELDS, *LIBRARY_FIELDS)
_SINCE = {"timeline": 2, "label": 3}
"""The version that brought each later field."""
_FIELDS_END = re.compile(
    rb"^[ \t]*+(?:(?:cells|quadtree) [^:\n]*+|(?:addresses|start|edit|end)[ \t]*+)$", re.MULTILINE
)
_ESCAPE = re.compile(r"\\u\{([0-9a-f]{1,6})\}")


class Fields:
    """The `field: value` lines of one section. A repeated field is one text of many lines."""

    def __init__(self, text: bytes, offset: int, line: int, known: Collection[str]):
        """Read the fields from `offset`, which lies in line `line`. Raises at one not `known`."""
        self._first_line, self._known = line, known
        end = _FIELDS_END.search(text, offset)
        if not end:
            raise PatternFileError(CUT_OFF, line_at(text, len(text) - 1))
        self._entries: dict[str, list[tuple[int, str]]] = {}
        lines = text[offset : end.start()].decode().split("\n")
        self.end, self.end_line = end.start(), line + len(lines) - 1
        """The offset and the line at which the cells begin."""
        for number, entry in enumerate(map(str.strip, lines), line):
            if entry and not entry.startswith("#"):
                self._add(entry, number)

    def _add(self, line: str, number: int) -> None:
        field, colon, value = line.partition(":")
        if not colon:
            raise PatternFileError(f"expected 'field: value', not {quoted(line)}", number)
        if field not in self._known:
            raise PatternFileError(f"unknown field {quoted(field)}", number)
        text = _ESCAPE.sub(_character, value.removeprefix(" "))
        self._entries.setdefault(field, []).append((number, text))

    def __contains__(self, field: str) -> bool:
        return field in self._entries

    def entries(self, field: str) -> list[tuple[int, str]]:
        """The number and the text of each of a field's lines."""
        return self._entries.get(field, [])

    def line(self, field: str) -> int:
        """The number of a field's line, or of the section's first if it is missing."""
        return self._entries[field][0][0] if field in self else self._first_line

    def text(self, field: str) -> str:
        """A field's value, or "" if it is missing."""
        return "\n".join(text for _, text in self.entries(field))

    def required(self, field: str) -> str:
        """A field's value without the spaces around it. Raises if it is missing."""
        if field not in self:
            raise PatternFileError(f"the header has no '{field}:' line", self._first_line)
        return self.text(field).strip()

    def integers(self, field: str, count: int, digits: int = 19) -> list[int]:
        """A field's value as so many whole numbers. Raises if it is anything else."""
        words = self.required(field).split()
        number = re.compile(f"-?[0-9]{{1,{digits}}}")
        if len(words) != count or not all(map(number.fullmatch, words)):
            wanted = "a whole number" if count == 1 else f"{count} whole numbers"
            cause = f"the {field} should be {wanted}, not {quoted(self.text(field))}"
            raise PatternFileError(cause, self.line(field))
        return [int(word) for word in words]

    def count(self, field: str, bits: int = 62) -> int:
        """A field's value as one whole number from 0, of at most so many bits."""
        (number,) = self.integers(field, 1, len(str(2**bits)))
        if not 0 <= number < 2**bits:
            raise PatternFileError(f"the {field} must be from 0 to 2^{bits}", self.line(field))
        return number


class Header(Fields):
    """The top of a `.tlife` file: its version, and the fields after that."""

    def __init__(self, text: bytes):
        signature = SIGNATURE.match(text, after_prose(text))
        if not signature:
            raise PatternFileError(f"a .tlife file begins with '#Tessellife {VERSION}'", 1)
        line = line_at(text, signature.end())
        self.start = signature.end()
        self.version = _read_version(signature[1].strip(), line)
        super().__init__(text, signature.end(), line, self.known(*_FILE_FIELDS))

    def known(self, *fields: str) -> list[str]:
        """Those of some fields that the file's version has."""
        return [each for each in fields if _SINCE.get(each, 1) <= self.version]


def _read_version(version: bytes, line: int) -> int:
    """The number after `#Tessellife`. Raises if it is none that this program reads."""
    if version.startswith(b"tiling"):
        raise PatternFileError(
            "this is a tiling, not a pattern; open it in the tiling designer, "
            "or give it to --tiling"
        )
    if not re.fullmatch(rb"[1-9][0-9]{0,8}", version):
        raise PatternFileError(f"{quoted(version)} is not a version of the .tlife format", line)
    check_not_newer(".tlife", int(version), VERSION, line)
    return int(version)


def spell_fields(heading: str, fields: dict[str, str]) -> bytes:
    """A heading's line, and then a line for each line of each field that is not empty."""
    return "".join([f"{heading}\n", *_field_lines(fields)]).encode()


def _field_lines(fields: dict[str, str]) -> Iterator[str]:
    for field, value in fields.items():
        for line in value.split("\n") if value else ():
            yield f"{field}: {_escaped(line)}".rstrip() + "\n"


def _escaped(line: str) -> str:
    """Spell out whatever an editor or a change of line ends could lose."""
    line = line.replace("\\u{", "\\u{5c}u{")
    line = "".join(each if each.isprintable() else f"\\u{{{ord(each):x}}}" for each in line)
    return line[:-1] + "\\u{20}" if line.endswith(" ") else line


def _character(escape: re.Match[str]) -> str:
    """The character that an escape stands for, or the escape itself if there is none."""
    number = int(escape[1], 16)
    return chr(number) if number <= sys.maxunicode else escape[0]
