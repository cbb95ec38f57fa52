"""The pattern files in a folder of the user's own, and in its subfolders."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..choices import SUFFIXES
from ..errors import in_file
from .entries import natural_order

MOST_FILES = 100_000


class PatternFile(NamedTuple):
    """A pattern file that was found in a folder, and has not been opened."""

    folder: Path
    name: str
    """Its path within the folder."""
    size: int
    modified: int
    """When it was written, in nanoseconds. With the size, it shows that a file has changed."""

    @property
    def path(self) -> Path:
        return self.folder / self.name


def pattern_files(
    folder: Path, progress: Callable[[int], object] = lambda count: None
) -> list[PatternFile]:
    """List the files with a pattern's suffix, by subfolder and name, with 9 before 10.

    Hidden and unreadable subfolders are passed over, and so are links to folders, which can loop.
    `progress` is called with the number found so far, and may raise to cancel.
    """
    found: list[PatternFile] = []
    waiting: list[str] = []

    def read(prefix: str) -> None:
        with os.scandir(folder / prefix) as listing:
            entries = [entry for entry in listing if not entry.name.startswith(".")]
        inner = []
        for entry in sorted(entries, key=lambda entry: natural_order(entry.name)):
            with suppress(OSError):
                if entry.is_dir(follow_symlinks=False):
                    inner.append(f"{prefix}{entry.name}/")
                elif entry.name.lower().endswith(SUFFIXES) and entry.is_file():
                    facts, name = entry.stat(), prefix + entry.name
                    found.append(PatternFile(folder, name, facts.st_size, facts.st_mtime_ns))
        waiting.extend(reversed(inner))

    with in_file(folder):
        read("")
    while waiting and len(found) < MOST_FILES:
        progress(len(found))
        with suppress(OSError):
            read(waiting.pop())
    return found[:MOST_FILES]
