"""Writing a file so that it is either all new or all old."""

import os
import secrets
import stat
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..errors import PatternFileError, in_file

_RETRIES, _SECONDS_A_RETRY = 50, 0.02


def write_atomically(path: str | os.PathLike[str], data: bytes | Iterable[bytes]) -> None:
    """Replace a file, keeping its permissions and any symbolic link that leads to it.

    On any failure the old file stays whole. Faults of the disk become `PatternFileError`.
    """
    with in_file(path):
        target = Path(os.path.realpath(path))
        mode = _replaceable_mode(target)
        draft = target.with_name(f".{target.name[:40]}.{secrets.token_hex(6)}.tmp")
        try:
            with draft.open("xb") as file:
                if mode is not None:
                    with suppress(OSError):  # FAT and some network drives have no permissions
                        draft.chmod(mode)
                file.writelines([data] if isinstance(data, bytes) else data)
                file.flush()
                os.fsync(file.fileno())
            _replace(draft, target)
        except BaseException:
            with suppress(OSError):
                draft.unlink()
            raise
        _sync_folder(target.parent)


def write_with_folders(path: Path, data: bytes | Iterable[bytes]) -> None:
    """Write one of the program's own files atomically, and first make any folder that it lacks."""
    with in_file(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, data)


def check_writable(path: str | os.PathLike[str]) -> None:
    """Raise what `write_atomically` can be foreseen to raise, and leave no file behind."""
    with in_file(path):
        target = Path(os.path.realpath(path))
        _replaceable_mode(target)
        # Windows tells of a protected folder, or of too long a name, only when a file is made.
        trial = target.with_name(f".{secrets.token_hex(6)}".ljust(len(target.name), "_"))
        trial.touch(exist_ok=False)
        trial.unlink()


def _replaceable_mode(target: Path) -> int | None:
    """The permissions of a file that may be replaced, or None if there is no file yet."""
    if not target.parent.is_dir():
        raise PatternFileError("the folder does not exist")
    if not os.access(target.parent, os.W_OK):
        raise PatternFileError("the folder is read-only")
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(mode):
        raise PatternFileError("this is a folder or a device, not a file")
    if not os.access(target, os.W_OK):  # renaming over it would ignore the protection
        raise PatternFileError("the file is read-only")
    return stat.S_IMODE(mode)


def _replace(draft: Path, target: Path) -> None:
    """Rename a draft over a file. Windows refuses while anything reads either, so wait a little."""
    for _ in range(_RETRIES):
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(_SECONDS_A_RETRY)
    draft.replace(target)


def _sync_folder(folder: Path) -> None:
    """Make the new name outlast a power cut, on systems that can open a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
