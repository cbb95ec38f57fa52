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
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


class Allowance:
    """What is left of the limits for one archive, with all the archives inside it."""

    def __init__(self) -> None:
        self._files, self._bytes = limits.MOST_ARCHIVE_FILES, limits.MOST_UNPACKED_BYTES

    def spend(self, files: int = 0, size: int = 0) -> None:
        self._files, self._bytes = self._files - files, self._bytes - size
        if self._files < 0:
            raise PatternFileError(
                f"the archive holds more than the limit of {limits.MOST_ARCHIVE_FILES:,} files"
            )
        if self._bytes < 0:
            most = limits.MOST_UNPACKED_BYTES
            raise PatternFileError(f"the archive unpacks to more than the limit of {most:,} bytes")


class Archive:
    def __init__(self, data: bytes, allowance: Allowance):
        with _damage_named():
            self._file = zipfile.ZipFile(io.BytesIO(data))
        self._allowance = allowance
        allowance.spend(files=len(self._file.infolist()))

    def members(self, suffixes: tuple[str, ...]) -> list[zipfile.ZipInfo]:
        """In the archive's order, without hidden files and the copies that macOS adds."""
        return [
            each
            for each in self._file.infolist()
            if each.filename.lower().endswith(suffixes)
            and not each.filename.rpartition("/")[2].startswith(".")
        ]

    def read(self, member: zipfile.ZipInfo) -> bytes:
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
    faults = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, ValueError, OverflowError)
    try:
        yield
    except (*faults, NotImplementedError):
        raise PatternFileError("the zip archive is damaged or cut off") from None
