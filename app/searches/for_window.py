"""What the window asks of any search. `run` and `read` are called in a background process.

`folder` holds the checkpoints, in which the window keeps every search without being asked.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ...patterns.catalogue.user_library import UserLibrary
from ...patterns.errors import PatternFileError, in_file
from ...patterns.storage.damaged import set_aside
from ..background.processes import Cancelled
from .running import run_search
from .search import Search, Summary

_REPORT_SECONDS = 0.5
_ROWS_A_SECOND = 2000
"""Longer summaries are sent less often."""

Report = Callable[[object], None]


def checkpoint_path(search: Search[Any], folder: Path) -> Path:
    """Its name ends in the search's goal, which a census file does not hold."""
    return search.folder_in(folder) / f"{search.file_stem()}-{search.goal}.json"


def latest_checkpoint(kind: type[Search[Any]], folder: Path) -> Path | None:
    with suppress(OSError):
        files = kind.folder_in(folder).glob("*.json")
        return max(files, key=lambda path: path.stat().st_mtime, default=None)
    return None


def run(
    search: Search[Any],
    source: Path | None,
    folder: Path,
    own: UserLibrary,
    progress: Report,
    scheduler: str | None = None,
) -> Summary:
    """Carry on from `source` or from the search's own checkpoint, whichever has come further.

    It reports summaries as it goes. When it is cancelled, it returns one of all that it found.
    """
    search.catalogue = own.catalogue()
    with in_file(search.folder_in(folder)):
        search.folder_in(folder).mkdir(parents=True, exist_ok=True)
    notices: list[str] = []
    path, kept = _own_checkpoint(search, folder, notices)
    files = dict.fromkeys([source, path.with_stem(f"{search.earlier_file_stem()}-{search.goal}")])
    others = [_saved(search, file, folder, notices) for file in files if file and file != path]
    starts = [
        (each, each.carry_on())
        for each in (search, *others, kept)
        if each is not None and not each.differences(search)
    ]
    furthest, rerun = max(starts, key=lambda start: (start[0].done, bool(start[1])))
    furthest.set_goal(search.goal)
    notices += [rerun] if rerun else []

    def summarise() -> Summary:
        return replace(furthest.summary(), file=path, notice=" ".join(notices))

    with suppress(Cancelled):
        report = _PacedReport(furthest, summarise, progress)
        run_search(furthest, partial(furthest.save, path), report, notices.append, None, scheduler)
    return summarise()


def _own_checkpoint(
    search: Search[Any], folder: Path, notices: list[str]
) -> tuple[Path, Search[Any] | None]:
    """The file in which to keep a search, and what that holds already.

    A name is passed over if its search was made before a rule's or a tiling's file changed.
    """
    path, clashes = checkpoint_path(search, folder), []
    while (saved := _saved(search, path, folder, notices)) and (other := saved.differences(search)):
        clashes.append(f"{path} was made with {other[0]}, and is left as it is.")
        path = path.with_stem(f"{search.file_stem()}-{len(clashes)}-{search.goal}")
    if saved is None:
        notices += clashes[:1]
    return path, saved


def _saved(search: Search[Any], file: Path, folder: Path, notices: list[str]) -> Search[Any] | None:
    """What a file holds, if it exists. A damaged checkpoint of the window's own is set aside."""
    if not file.exists():
        return None
    try:
        return search.read(file, search.catalogue)
    except PatternFileError as error:
        if not _is_checkpoint(type(search), file, folder):
            raise
        notices.append(set_aside(file, error))
        return None


def read(
    kind: type[Search[Any]], path: Path, folder: Path, own: UserLibrary, progress: Report
) -> Summary:
    """A damaged file is set aside only if it is one of the window's own."""
    is_ours = _is_checkpoint(kind, path, folder)
    try:
        search = kind.read(path, own.catalogue())
    except PatternFileError as error:
        if not is_ours:
            raise
        raise PatternFileError(set_aside(path, error)) from error
    if is_ours:
        search.set_goal(int(path.stem.rpartition("-")[2]))
    return replace(search.summary(), file=path)


def _is_checkpoint(kind: type[Search[Any]], path: Path, folder: Path) -> bool:
    return path.parent == kind.folder_in(folder) and path.stem.rpartition("-")[2].isdecimal()


class _PacedReport:
    """Reports twice a second: a summary if one is due, and else None, so that Stop is heard."""

    def __init__(self, search: Search[Any], summarise: Callable[[], Summary], send: Report):
        self._search, self._summarise, self._send = search, summarise, send
        self._done: int | None = None
        self._next_report = self._next_summary = time.monotonic() + _REPORT_SECONDS / 2

    def __call__(self) -> None:
        if (now := time.monotonic()) < self._next_report:
            return
        summary = None
        if now >= self._next_summary and self._search.total and self._search.done != self._done:
            summary, self._done = self._summarise(), self._search.done
            self._next_summary = now + len(summary.rows) / _ROWS_A_SECOND
        self._next_report = time.monotonic() + _REPORT_SECONDS
        self._send(summary)
