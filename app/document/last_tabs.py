"""A window's tabs on disk: `tabs.json`, version 2, and a folder `tabs` with a copy of each run."""

import time
import uuid
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from ...core.history.recording import Recording
from ...patterns.errors import PatternFileError, in_file
from ...patterns.storage.atomic import write_atomically
from ...patterns.storage.known_file import KnownFile
from ...patterns.storage.records import StoredPath, decode_record, encode_record
from ...patterns.writing import Save
from ..designer.kept_draft import KeptDraft
from .comparing import MOST_COMPARED
from .file import ChosenMoment

VERSION = 2

_Number: TypeAlias = int | Annotated[float, Meta(ge=-1e300, le=1e300)]
_CopyName = Annotated[str, Meta(pattern=r"^[\w-]+\.tlife$")]

_Field: TypeAlias = _Number | list[_Number] | str | bool | None

KeptView: TypeAlias = dict[str, _Field | dict[str, _Field]]
"""Where a pane's camera looked from, which only its view reads. Version 1 adds the `generation`
that it showed, where a file came back without its run."""


class KeptPane(Struct):
    """One pane of a tab as `tabs.json` stores it: its view, its copies and its file."""

    view: KeptView | None = None
    copy: _CopyName | None = None
    """The name of the copy of its run."""
    hidden: tuple[_CopyName, ...] = ()
    """The names of the copies of what it hides, as a side of a comparison."""
    file: StoredPath | None = None
    digest: str = ""
    left_out: tuple[str, ...] = ()
    """With `file` and `digest`, the fields of its `KnownFile`."""
    is_unsaved: bool = False
    moment: ChosenMoment | None = None
    first_generation: int = 0
    """With `moment`, how much of the run its file holds, as in `SavedCopy`."""

    @classmethod
    def of(
        cls,
        file: KnownFile | None,
        is_unsaved: bool,
        moment: ChosenMoment | None,
        first_generation: int,
    ) -> "KeptPane":
        """A pane that records how a document stands to its file, with no view or copy yet."""
        pane = cls(is_unsaved=is_unsaved, moment=moment, first_generation=first_generation)
        if file is not None:
            pane.file, pane.digest, pane.left_out = str(file.path), file.digest, file.left_out
        return pane


class KeptTab(Struct):
    """One tab as `tabs.json` stores it: a pane, or the sides of a comparison."""

    panes: Annotated[list[KeptPane], Meta(min_length=1, max_length=MOST_COMPARED)]
    current: int = 0
    number: Annotated[int, Meta(ge=0)] = 0
    """As in "Untitled 2", or 0 for a tab with a name."""
    stays: bool = False
    is_comparison: bool = False
    one_camera: bool = False
    same_start: bool = False


class KeptWindow(Struct):
    """All that `tabs.json` stores: a window's tabs and its designer's drafts."""

    tabs: list[KeptTab] = []
    current: int = 0
    drafts: list[KeptDraft] = []

    @property
    def panes(self) -> list[KeptPane]:
        return [pane for tab in self.tabs for pane in tab.panes]


class TabsFolder:
    """The folder that holds one window's `tabs.json` and `tabs`.

    A copy is never changed: a new one is written, then the list, and then the old one goes. So a
    kill at any moment leaves a list whose copies are all there.
    """

    def __init__(self, path: Path):
        self.path, self.index, self.copies = path, path / "tabs.json", path / "tabs"

    def stored_files(self) -> list[Path]:
        """The paths of `tabs.json`, if there is one, and then of the copies."""
        return [*self.path.glob(self.index.name), *sorted(self.copies.glob("*.tlife"))]

    def read(self) -> KeptWindow:
        with in_file(self.index):
            return decode_record(self.index.read_bytes(), KeptWindow, "tabs", VERSION)

    def write_copies(
        self, runs: Mapping[str, Recording], progress: Callable[[int], object]
    ) -> tuple[dict[str, float], dict[str, PatternFileError]]:
        """Write the copies, given by name, that the folder lacks. One that fails stops no other.

        Returns the seconds that each new copy took, and the error of each that failed.
        """
        seconds, errors = {}, {}
        with in_file(self.path):
            self.copies.mkdir(parents=True, exist_ok=True)
            is_new = not self.index.exists()
        if is_new:  # copies with no list would be taken for lost work
            write_atomically(self.index, encode_record(KeptWindow(), VERSION))
        for name, recording in runs.items():
            if not (self.copies / name).exists():
                started = time.monotonic()
                try:
                    Save(self.copies / name, recording).write(progress)
                except PatternFileError as error:
                    errors[name] = error
                seconds[name] = time.monotonic() - started
        return seconds, errors

    def write_list(self, window: KeptWindow) -> None:
        """Replace `tabs.json`, and then delete the copies that it does not name."""
        write_atomically(self.index, encode_record(window, VERSION))
        named = {name for pane in window.panes for name in (pane.copy, *pane.hidden)}
        remove_files(path for path in self.copies.glob("*.tlife") if path.name not in named)

    def remove_if_empty(self) -> None:
        """Delete any half-written files, and then the folder if nothing else is in it."""
        remove_files([*self.path.glob(".tabs.json.*.tmp"), *self.copies.glob(".*.tmp")])
        with suppress(OSError):
            self.copies.rmdir()
            self.path.rmdir()


def new_copy_name() -> str:
    """A random file name for the copy of a run."""
    return f"{uuid.uuid4().hex}.tlife"


def remove_files(paths: Iterable[Path]) -> None:
    """Delete files, passing over any that cannot be deleted."""
    for path in list(paths):
        with suppress(OSError):
            path.unlink()
