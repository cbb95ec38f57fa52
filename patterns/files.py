"""Opening pattern files."""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from os import PathLike
from pathlib import Path

from ..core import Pattern, TessellifeError
from ..core.progress import Progress
from ..core.rules.files.finding import offering_rule_folder
from . import limits
from .choices import Choice, read_chosen, read_or_list, titles_in
from .errors import PatternFileError, PatternWarning, in_file
from .formats import FORMATS, left_out
from .formats.format import Contents
from .storage.known_file import CHECKSUM, KnownFile

loaded_files: dict[str, KnownFile] = {}
"""What each file held when `load` read it, by real path, so that `save` can spare it."""


def load(
    path: str | PathLike[str], progress: Progress | None = None, *, choice: Choice | None = None
) -> Pattern:
    """Read a pattern in any known format, whatever the file's suffix.

    `progress` is called with the fraction done, from 0 to 1. It may raise to cancel. `choice` picks
    one of several patterns, by its title or its number from 1. It warns if the file asks for
    something that the run will not do.
    """
    contents = load_and_warn(path, progress, choice=choice)
    real_path = os.path.realpath(path)
    loaded_files[real_path] = KnownFile.of_present(Path(real_path), contents)
    return contents.pattern


def is_typed_pattern(file: Path) -> bool:
    """Whether an argument names no file, and is itself a pattern, such as `7$3$|1`."""
    text = os.fsencode(file)
    is_known = any(each.typed and each.typed.fullmatch(text) for each in FORMATS)
    return is_known and not os.path.lexists(file)


def load_and_warn(
    path: str | PathLike[str], progress: Progress | None = None, *, choice: Choice | None = None
) -> Contents:
    """Read a file's contents, and warn of each of its cautions and of patterns passed over."""
    contents = load_contents(path, progress, choice=choice)
    clauses = list(contents.cautions)
    if choice is None and left_out.FURTHER_PATTERNS in contents.left_out:
        clauses.append(
            "it holds several patterns, and the first was read; 'tessellife contents' lists them"
        )
    for clause in clauses:
        warnings.warn(f"{os.fspath(path)}: {clause}", PatternWarning, stacklevel=3)
    return contents


def load_contents(
    path: str | PathLike[str], progress: Progress | None = None, *, choice: Choice | None = None
) -> Contents:
    """Read a file's pattern, with what else the file held."""
    with _reading(path, progress) as data:
        return _with_digest(read_chosen(data, progress, choice), data)


def pattern_titles(path: str | PathLike[str], progress: Progress | None = None) -> list[str]:
    """A title for each pattern in a file, in the order in which `load` numbers them."""
    with _reading(path, progress) as data:
        return titles_in(data, progress)


def load_or_list(
    path: Path, progress: Progress | None = None, choice: int | None = None
) -> Contents | list[str]:
    """The file's chosen or only pattern, or else the titles of its several."""
    with _reading(path, progress) as data:
        found = read_or_list(data, progress, choice)
        return _with_digest(found, data) if isinstance(found, Contents) else found


def _with_digest(contents: Contents, data: bytes) -> Contents:
    """The contents, with the checksum of the bytes that they were read from."""
    return replace(contents, digest=CHECKSUM(data).hexdigest())


@contextmanager
def _reading(path: str | PathLike[str], progress: Progress | None) -> Iterator[bytes]:
    """Give a file's bytes. Within the block, errors name it and rule files beside it are found."""
    if progress is not None and not callable(progress):
        raise TessellifeError(
            f"progress must be a function, not {progress!r}; choice= picks a pattern"
        )
    with in_file(path), offering_rule_folder(Path(path).parent):
        yield _contents(Path(path))


def with_rule_beside(pattern: Pattern, rule: str, path: Path | None) -> Pattern:
    """The pattern under a typed rule, which may be a rule file beside the pattern's own file."""
    with offering_rule_folder(path.parent) if path else nullcontext():
        return pattern.with_rule(rule)


def _contents(path: Path) -> bytes:
    """All of a file's bytes. Raises if they are over the limit."""
    size = path.stat().st_size
    blocks: list[bytes] = []
    with path.open("rb") as file:
        # In blocks, since a pipe does not tell its size.
        while size <= limits.MOST_FILE_BYTES and (block := file.read(2**22)):
            blocks.append(block)
            size = max(size, sum(map(len, blocks)))
    if size > limits.MOST_FILE_BYTES:
        raise PatternFileError(f"the file is over the limit of {limits.MOST_FILE_BYTES:,} bytes")
    return b"".join(blocks)
