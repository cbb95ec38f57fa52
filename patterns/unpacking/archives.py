"""The files in a zip archive, read in memory and within limits. Nothing is written to disk."""

import io
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from .. import limits
from ..errors import PatternFileError, quoted

SUFFIX = ".zip"


def is_archive(data: bytes) -> bool:
    """Whether these bytes begin as a zip archive does."""
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


class Allowance:
    """What is left of the limits for one archive, with all the archives inside it."""

    def __init__(self) -> None:
        self._files, self._bytes = limits.MOST_ARCHIVE_FILES, limits.MOST_UNPACKED_BYTES

    def spend(self, files: int = 0, size: int = 0) -> None:
        """Count some files or unpacked bytes, and raise once either limit is passed."""
        self._files, self._bytes = self._files - files, self._bytes - size
        if self._files < 0:
            raise PatternFileError(
                f"the archive holds more than the limit of {limits.MOST_ARCHIVE_FILES:,} files"
            )
        if self._bytes < 0:
            most = limits.MOST_UNPACKED_BYTES
            raise PatternFileError(f"the archive unpacks to more than the limit of {most:,} bytes")


class Archive:
    """A zip archive in memory, whose files are counted against an allowance as they are read."""

    def __init__(self, data: bytes, allowance: Allowance):
        with _damage_named():
            self._file = zipfile.ZipFile(io.BytesIO(data))
        self._allowance = allowance
        allowance.spend(files=len(self._file.infolist()))

    def members(self, suffixes: tuple[str, ...]) -> list[zipfile.ZipInfo]:
        """Its files with these suffixes, in order, without hidden ones and macOS's copies."""
        return [
            each
            for each in self._file.infolist()
            if each.filename.lower().endswith(suffixes)
            and not each.filename.rpartition("/")[2].startswith(".")
        ]

    def read(self, member: zipfile.ZipInfo) -> bytes:
        """Unpack one file. Raises if it is locked, damaged or over the allowance."""
        name = quoted(member.filename)
        if member.flag_bits & 1:
            raise PatternFileError(f"{name} in the archive needs a password; unpack it first")
        # Python unpacks the other methods with no bound on memory.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise PatternFileError(
                f"{name} in the archive is compressed in an unusual way; unpack it first"
            )
        self._allowance.spend(size=member.file_size)
        with _damage_named(), self._file.open(member) as file:
            return file.read(member.file_size + 1)  # bounded, even if the stated size is false


@contextmanager
def _damage_named() -> Iterator[None]:
    """Within the block, turn whatever a damaged zip archive raises into a message."""
    faults = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, ValueError, OverflowError)
    try:
        yield
    except (*faults, NotImplementedError):
        raise PatternFileError("the zip archive is damaged or cut off") from None
