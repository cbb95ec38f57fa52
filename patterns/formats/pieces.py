"""The text of one pattern among several."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise
from typing import NamedTuple

from ...core import TessellifeError
from ...core.progress import Progress
from ..errors import PatternFileError
from ..unpacking.wrappers import Passage
from .format import Contents, Format
from .rle.lifeviewer_script import cautions_of

_NAME = re.compile(
    rb'^[ \t]*+(?:#N |! ?Name:|name:|! *+"(?=[^"\n]*+" *+\(cells))([^\n"]*+)', re.MULTILINE
)
_HEADER = re.compile(rb"^[ \t]*+(x *+=[^\n!]*+)", re.MULTILINE)
_HEAD_BYTES = 4096


class PatternText(NamedTuple):
    """A passage of text that holds a pattern, with the format that it is in."""

    format: Format
    passage: Passage

    @property
    def title(self) -> str:
        """The pattern's name, or else where it stands and its header."""
        head = self.passage.text[:_HEAD_BYTES]
        if (name := _NAME.search(head)) and name[1].strip():
            return name[1].decode(errors="replace").strip()[:100]
        blank_lines = head[: len(head) - len(head.lstrip())].count(b"\n")
        title = f"{self.format.title} at line {self.passage.lines_before + blank_lines + 1}"
        header = _HEADER.search(head)
        return f"{title} ({header[1].decode(errors='replace').strip()[:70]})" if header else title

    def read(self, progress: Progress) -> Contents:
        """Read the pattern. An error's line is counted from the top of the whole file."""
        passage = self.passage
        try:
            contents = self._contents(progress)
        except PatternFileError as error:
            line = error.line and error.line + passage.lines_before
            raise PatternFileError(error.cause, line) from error.__cause__
        except TessellifeError as error:
            raise PatternFileError(str(error)) from error
        if not self.format.is_for_lifeviewer:
            return contents
        cautions = (*contents.cautions, *cautions_of(contents.pattern.comments))
        return replace(contents, cautions=cautions)

    def _contents(self, progress: Progress) -> Contents:
        """Read the pattern, and apply LifeViewer's commands or keep them among its comments."""
        text, commands = self.passage.text, self.passage.commands
        if self.format.read_with_commands:
            return self.format.read_with_commands(text, progress, commands)
        contents = self.format.read(text, progress)
        if not commands:
            return contents
        comments = "\n".join(filter(None, [contents.pattern.comments, *commands]))
        return replace(contents, pattern=contents.pattern.changed(comments=comments))

    def parted(self) -> Iterator["PatternText"]:
        """Split this text into one for each pattern. The first keeps LifeViewer's commands."""
        text, lines, is_code, commands = self.passage
        for start, stop in pairwise(chain([0], self.format.later_starts(text), [len(text)])):
            yield PatternText(self.format, Passage(text[start:stop], lines, is_code, commands))
            lines, commands = lines + text.count(b"\n", start, stop), []
