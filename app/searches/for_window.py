"""What the window asks of any search. `run` and `read` are called in a background process.

`folder` holds the checkpoints, in which the window keeps every search without being asked. Each
kind of search has a folder in it.
"""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from ...core import TessellifeError
from ...core.search.search import Search
from ...core.search.soups.search import Soups
from ...core.wording import counted
from ...patterns.catalogue.user_library import UserLibrary
from ...patterns.errors import PatternFileError, in_file
from ...patterns.searches.checkpoints import load_search, load_settings, save_search
from ...patterns.searches.requests import SearchRequest, search_for
from ...patterns.searches.resuming import carry_on, run_and_save
from ...patterns.searches.stored_settings import settings_digest
from ...patterns.storage.damaged import set_aside
from ..background.processes import Cancelled
from .presenter import Presenter, Summary

_REPORT_SECONDS = 0.5
_ROWS_A_SECOND = 2000
"""The most rows to send in a second, so that longer summaries are sent less often."""

_EARLIER_NAME = re.compile(r"(.+-)?[0-9a-f]{12}-[0-9]+\.json")
"""The names that earlier releases gave, with another digest of the settings."""

Send = Callable[[object], None]


def checkpoint_path(search: Search[Any], folder: Path) -> Path:
    """The file in which the window keeps a search, which no search with other settings shares.

    Its name ends in the search's goal, which a census file does not hold.
    """
    return folder / search.name / f"{settings_digest(search)}-{search.goal}.json"


def latest_checkpoint(kind: type[Search[Any]], folder: Path) -> Path | None:
    """The file of the last search of this kind, if there is one."""
    _move_earlier_censuses(folder)
    with suppress(OSError):
        files = (folder / kind.name).glob("*.json")
        return max(files, key=lambda path: path.stat().st_mtime, default=None)
    return None


def run(
    presenter: type[Presenter[Any]],
    asked: Search[Any] | SearchRequest,
    source: Path | None,
    folder: Path,
    own: UserLibrary,
    progress: Send,
    scheduler: str | None = None,
) -> Summary:
    """Run a search for the window, saving it as it goes, and return its last summary.

    It carries on from `source` or from a checkpoint with its settings, whichever has come furthest,
    even if that is past its goal. It reports summaries as it goes. When it is cancelled, it returns
    one of all that it found.
    """
    search = search_for(asked)
    search.catalogue, notices = own.catalogue(), list[str]()
    starts = [_Start(search, search.carry_on()), *_saved_starts(search, source, folder, notices)]
    chosen = max(starts, key=lambda start: (start.search.reach, bool(start.rerun)))
    furthest = chosen.search
    furthest.take_limits(search)
    notices += [chosen.rerun] if chosen.rerun else []
    if 0 < search.goal < furthest.done:
        furthest.goal = furthest.done
        notices.append(
            f"These settings had already been searched for {counted(furthest.done, search.noun)}."
        )
    path, shown = checkpoint_path(furthest, folder), presenter(furthest)
    superseded = {each.checkpoint for each in starts if each.checkpoint} - {path}

    def save() -> None:
        save_search(furthest, path)
        while superseded:  # only once, since another window may write one of them again
            with suppress(OSError):
                superseded.pop().unlink()

    def summarise() -> Summary:
        return replace(shown.summary(), file=path, notice=" ".join(notices))

    with suppress(Cancelled):
        report = _PacedReport(furthest, summarise, progress)
        run_and_save(furthest, save, report, notices.append, None, scheduler)
    return summarise()


class _Start(NamedTuple):
    """A search, as far as it has come, from which a run could go on."""

    search: Search[Any]
    rerun: str
    """Words for the user, if its work must be done again."""
    checkpoint: Path | None = None
    """Its file, if that is one of the window's own."""


def _saved_starts(
    search: Search[Any], source: Path | None, folder: Path, notices: list[str]
) -> list[_Start]:
    """Read `source`, and the checkpoints that have the search's settings and any goal.

    A damaged checkpoint is set aside, and `notices` gains the words that say so.
    """
    kind, digest = type(search), settings_digest(search)
    with in_file(own_folder := folder / search.name):
        own_folder.mkdir(parents=True, exist_ok=True)
    _move_earlier_censuses(folder)
    _rename_earlier_checkpoints(search, own_folder)
    named, starts = sorted(own_folder.glob(f"{digest}-*.json")), []
    files = [each for each in named if _is_checkpoint(kind, each, folder)]
    for file in dict.fromkeys(each for each in (source, *files) if each and each.exists()):
        is_ours = _is_checkpoint(kind, file, folder)
        try:
            saved = load_search(kind, file, search.catalogue)
            if not saved.differences(search):
                checkpoint = file if is_ours else None
                starts.append(_Start(saved, carry_on(saved, checkpoint), checkpoint))
            elif file in files:
                raise PatternFileError("its settings are not those of its name", file=str(file))
        except PatternFileError as error:
            if not is_ours:
                raise
            notices.append(set_aside(file, error))
    return starts


def read(
    presenter: type[Presenter[Any]], path: Path, folder: Path, own: UserLibrary, progress: Send
) -> Summary:
    """Summarise a saved search. A damaged file is set aside if it is one of the window's own."""
    is_ours = _is_checkpoint(presenter.kind, path, folder)
    try:
        search = load_search(presenter.kind, path, own.catalogue())
    except PatternFileError as error:
        if not is_ours:
            raise
        raise PatternFileError(set_aside(path, error)) from error
    if is_ours:
        search.goal = int(path.stem.rpartition("-")[2])
    return replace(presenter(search).summary(), file=path)


def _is_checkpoint(kind: type[Search[Any]], path: Path, folder: Path) -> bool:
    """Whether a file is one that the window keeps for this kind of search."""
    return path.parent == folder / kind.name and path.stem.rpartition("-")[2].isdecimal()


def _move_earlier_censuses(folder: Path) -> None:
    """Move the censuses that earlier releases kept in `folder` itself to the soups' folder."""
    for file in _earlier_files(folder):
        with suppress(OSError):
            (folder / Soups.name).mkdir(exist_ok=True)
            if not (moved := folder / Soups.name / file.name).exists():
                file.rename(moved)


def _rename_earlier_checkpoints(search: Search[Any], folder: Path) -> None:
    """If an earlier release saved this search, give its files the names that they have now."""
    for file in _earlier_files(folder):
        path = file.with_stem(f"{settings_digest(search)}-{file.stem.rpartition('-')[2]}")
        with suppress(TessellifeError, OSError):
            if not path.exists() and not load_settings(type(search), file).differences(search):
                file.rename(path)


def _earlier_files(folder: Path) -> list[Path]:
    """The saved searches in a folder that still have an earlier release's names."""
    return [each for each in folder.glob("*.json") if _EARLIER_NAME.fullmatch(each.name)]


class _PacedReport:
    """Reports twice a second: a summary if one is due, and else None, so that Stop is heard."""

    def __init__(self, search: Search[Any], summarise: Callable[[], Summary], send: Send):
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
