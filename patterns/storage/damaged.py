"""Moving a file out of the way: a damaged one, or one whose results would be replaced."""

import itertools
import os
from pathlib import Path

from ..errors import PatternFileError, in_file

_NEWER_VERSION = "install a newer one"
"""The end of `check_not_newer`'s message. Only an error's text survives between processes."""


def set_aside(path: Path, error: PatternFileError) -> str:
    """Rename the file that `error` was about to `NAME.damaged`, and return words for the user.

    Raises `error` if a newer Tessellife wrote the file or the disk refused to read it, since it
    may then be whole. An earlier damaged file is never replaced.
    """
    is_unread = isinstance(error.__cause__, OSError) or not os.access(path, os.R_OK)
    if is_unread or error.cause.endswith(_NEWER_VERSION):
        raise error
    aside = move_aside(path, "damaged")
    return f"{path} could not be used ({error.cause}), and was renamed {aside.name}."


def move_aside(path: Path, word: str) -> Path:
    """Rename a file to `NAME.WORD`, with a number if that is taken, and return its new path."""
    suffixes = itertools.chain([f".{word}"], (f".{word}-{n}" for n in itertools.count(2)))
    names = (path.with_name(path.name + suffix) for suffix in suffixes)
    aside = next(name for name in names if not os.path.lexists(name))
    with in_file(path):
        return path.rename(aside)
