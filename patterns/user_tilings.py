"""The tilings that a user has designed: a folder of `.tiling` files."""

import itertools
from os.path import lexists
from pathlib import Path

from ..tilings.periodic.own import OwnTiling
from .errors import in_file
from .storage.atomic import write_with_folders
from .storage.known_file import KnownFile
from .tiling_files import SUFFIX, spell_tiling


class UserTilings:
    """The tilings that a user has designed, as `.tiling` files in one folder."""

    def __init__(self, folder: Path):
        self.folder = folder

    def paths(self) -> list[Path]:
        return sorted(self.folder.glob(f"*{SUFFIX}"), key=lambda path: path.stem)

    def holds(self, path: Path) -> bool:
        """Whether a path lies in this folder."""
        return path.parent.resolve() == self.folder.resolve()

    def save(
        self, tiling: OwnTiling, replaced: KnownFile | None = None, force: bool = False
    ) -> KnownFile:
        """Write a tiling over the file that it came from, or else to a new one.

        Without `force`, raises `FileChangedError` if that file has changed since it was read.
        """
        path = replaced.path if replaced else self._free_path(tiling)
        with in_file(path):
            if replaced and not force:
                replaced.check_unchanged()
        data = f"{spell_tiling(tiling)}\n".encode()
        write_with_folders(path, data)
        return KnownFile.holding(path, data)

    def _free_path(self, tiling: OwnTiling) -> Path:
        """A path that is named after the tiling, and that no file has yet."""
        stem = tiling.name.removeprefix("own-")
        stems = itertools.chain([stem], (f"{stem}-{n}" for n in itertools.count(2)))
        paths = (self.folder / f"{each}{SUFFIX}" for each in stems)
        return next(each for each in paths if not lexists(each))

    def remove(self, path: Path) -> None:
        with in_file(path):
            path.unlink(missing_ok=True)
