"""What a file held when it was read, so that a save can tell what it would destroy."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

from ..errors import FileChangedError, in_file
from ..formats.format import Contents

CHECKSUM = hashlib.sha256


@dataclass(frozen=True)
class KnownFile:
    """A file as it was when this program last read or wrote it."""

    path: Path
    digest: str
    """The checksum of its bytes, or empty if they were never seen."""
    left_out: tuple[str, ...] = ()
    """What it holds that the reader did not keep, such as "further patterns"."""

    @classmethod
    def of(cls, path: Path, contents: Contents) -> "KnownFile":
        """The file from which these contents were read."""
        return cls(path, contents.digest, contents.left_out)

    @classmethod
    def of_present(cls, path: Path, contents: Contents) -> "KnownFile":
        """The file of these contents, for a reader that keeps only the present of their run."""
        past = ("its start and edits",) if contents.run else ()
        return cls(path, contents.digest, contents.left_out + past)

    @classmethod
    def holding(cls, path: Path, data: bytes) -> "KnownFile":
        """The file that has exactly these bytes."""
        return cls(path, CHECKSUM(data).hexdigest())

    def is_gone(self) -> bool:
        with in_file(self.path):
            return not self.path.exists()

    def has_changed(self) -> bool:
        """Whether other bytes are there now. It reads the whole file."""
        with in_file(self.path):
            if not self.path.is_file():
                return False
            with self.path.open("rb") as file:
                return hashlib.file_digest(file, CHECKSUM).hexdigest() != self.digest

    def check_unchanged(self) -> None:
        """Raise `FileChangedError` if the file now holds other bytes."""
        if self.has_changed():
            raise FileChangedError("it has changed since it was read, and saving would lose that")


def is_same_file(first: Path | None, second: Path | None) -> bool:
    """Whether two paths lead to one file, through links too. The file need not exist."""
    if first is None or second is None:
        return False
    try:
        return first.samefile(second)
    except OSError:
        return os.path.realpath(first) == os.path.realpath(second)
