"""Moving a damaged file out of the way, so that it cannot fail the same task for ever."""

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
    suffixes = itertools.chain([".damaged"], (f".damaged-{n}" for n in itertools.count(2)))
    names = (path.with_name(path.name + suffix) for suffix in suffixes)
    aside = next(name for name in names if not os.path.lexists(name))
    with in_file(path):
        path.rename(aside)
    return f"{path} could not be used ({error.cause}), and was renamed {aside.name}."
