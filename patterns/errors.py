"""The error for a file that cannot be read or written."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from os import PathLike, fspath
from pathlib import Path

from ..core.errors import TessellifeError, check_type


class PatternFileError(TessellifeError):
    """A file cannot be read or written. It prints as `glider.rle, line 3: the cause`."""

    def __init__(self, cause: str, line: int | None = None, file: str | None = None):
        super().__init__(cause, line, file)
        self.cause, self.line, self.file = cause, line, file

    def __str__(self) -> str:
        file = self.file if self.file is None or self.file.isprintable() else repr(self.file)
        place = ", ".join(filter(None, [file, f"line {self.line}" if self.line else None]))
        return f"{place}: {self.cause}" if place else self.cause


class WouldLoseError(PatternFileError):
    """Writing was refused, since it would destroy something that the user may want."""

    def with_advice(self, permission: str) -> "WouldLoseError":
        """The same error, ending with how to write all the same, such as "--force"."""
        cause = f"{self.cause}; choose another name, or give {permission}"
        return type(self)(cause, self.line, self.file)


class FileChangedError(WouldLoseError):
    """Something else has written to the file since it was read."""


class PatternWarning(UserWarning):
    """A file was read or written, but does not run here as it does elsewhere, or lacks a part."""


def checked_path(path: str | PathLike[str]) -> Path:
    """A user's path as a `Path`. Raises if no file could have that name."""
    check_type("path", path, str | PathLike, "text or a Path")
    if "\0" in str(Path(path)):
        raise PatternFileError("a file's name cannot hold a NUL character", file=fspath(path))
    return Path(path)


def check_suffix(path: Path, suffixes: Collection[str]) -> None:
    """Refuse a file's name unless it ends in one of these suffixes, in any case."""
    if path.suffix.lower() not in suffixes:
        raise PatternFileError(f"the name must end in {' or '.join(suffixes)}", file=str(path))


@contextmanager
def in_file(path: str | PathLike[str]) -> Iterator[None]:
    """Within the block, turn our errors and the disk's into a `PatternFileError` for this file."""
    checked_path(path)
    try:
        yield
    except PatternFileError as error:
        raise type(error)(error.cause, error.line, fspath(path)) from error.__cause__
    except TessellifeError as error:
        raise PatternFileError(str(error), file=fspath(path)) from error
    except OSError as error:
        cause = error.strerror or str(error)
        raise PatternFileError(cause[:1].lower() + cause[1:], file=fspath(path)) from error


@contextmanager
def at_line(line: int) -> Iterator[None]:
    """Put a line number on errors that have none yet."""
    try:
        yield
    except PatternFileError as error:
        raise PatternFileError(error.cause, error.line or line) from error.__cause__
    except TessellifeError as error:
        raise PatternFileError(str(error), line) from error


def check_not_newer(kind: str, version: int, newest: int, line: int | None = None) -> None:
    """Raise if a file's version of its format is newer than this program reads."""
    if version > newest:
        raise PatternFileError(
            f"this is version {version} of the {kind} format, and this Tessellife reads up to "
            f"version {newest}; install a newer one",
            line,
        )


def quoted(text: str | bytes) -> str:
    """A piece of a file, made fit for a one-line message."""
    if isinstance(text, bytes):
        text = text[:200].decode(errors="replace")
    return repr(text if len(text) <= 40 else text[:40] + "…")
