"""What every file format provides."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TypeAlias

from ...core import Pattern
from ...core.history.recording import Recording
from ...core.progress import Progress
from ...tilings.needs import Need, plane_of

Writer: TypeAlias = Callable[[Pattern], Iterable[bytes]]
"""Gives the blocks of bytes of a pattern's file."""
RecordingWriter: TypeAlias = Callable[[Recording, dict[str, str]], Iterable[bytes]]
"""Gives the blocks of a whole run's file. It also takes the fields of a library entry."""


@dataclass(frozen=True)
class Contents:
    """What reading a file gives."""

    pattern: Pattern
    left_out: tuple[str, ...] = ()
    """What else the file held, which a save over it would lose, such as "further patterns"."""
    run: Recording | None = None
    """The start and the edits that led to the pattern, if the file holds them."""
    cautions: tuple[str, ...] = ()
    """A clause for each thing that the file asks for and the run will not do, such as noise.
    The tiling's own `caution` is added to them."""
    digest: str = ""
    """A checksum of the file's bytes, by which a later save tells that the file has changed."""

    def __post_init__(self) -> None:
        if (caution := self.pattern.tiling.caution) and caution not in self.cautions:
            vars(self)["cautions"] = (*self.cautions, caution)

    @property
    def recording(self) -> Recording:
        """The file's run, or a run of only its pattern if it holds none."""
        return self.run or Recording.of(self.pattern)


@dataclass(frozen=True)
class Format:
    """How to recognise, read and write one format. Readers get a text from `wrappers.passages`."""

    title: str
    suffixes: tuple[str, ...]
    recognises: Callable[[bytes], bool]
    read: Callable[[bytes, Progress], Contents]
    write: Writer | None = None
    """Its writer, if any. That raises before it yields if the format cannot hold the pattern."""
    write_recording: RecordingWriter | None = None
    """Its writer of whole runs, if it holds more than one moment."""
    resembles_prose: bool = False
    """Whether ordinary text can look like this format. Such a format is tried last."""
    holds_marks: Callable[[Pattern], bool] = lambda pattern: False
    """Whether `write` keeps this pattern's marks."""
    holds_labels: bool = False
    later_starts: Callable[[bytes], Iterator[int]] = lambda text: iter(())
    """Where each pattern after the first begins, in a text that has several."""
    read_with_commands: Callable[[bytes, Progress, list[str]], Contents] | None = None
    """A reader that also gets LifeViewer's commands, if those can add to this format's cells."""
    is_for_lifeviewer: bool = True
    """Whether LifeViewer opens this format, and so obeys the commands in its comments."""
    typed: re.Pattern[bytes] | None = None
    """The form of a text that a command takes in place of a file's name, if it is one of these."""
    needs: Need = plane_of
    """What a space must have for this format to hold its patterns."""


def lines_that_start(signature: re.Pattern[bytes], text: bytes) -> Iterator[int]:
    """The offsets at which a signature occurs, after the first. Each begins a further pattern."""
    return (match.start() for match in islice(signature.finditer(text), 1, None))
