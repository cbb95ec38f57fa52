"""Running any search on the workers, saving it as it goes, and resuming it."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ...core.progress import Progress
from ...core.search.workers import run_tasks
from ...patterns.errors import PatternFileError
from ...patterns.searches.checkpoints import begins_as
from ...patterns.storage.damaged import set_aside
from ...patterns.writing import write_unnamed
from .search import Search, SomeSearch

SAVE_SECONDS = 2.0
_WORK_PER_SAVE = 20
"""A search runs at least so many times as long as it spends saving."""


def run_search(
    search: Search[Any],
    save: Callable[[], object],
    report: Callable[[], object],
    complain: Callable[[str], object],
    workers: int | None = None,
    scheduler: str | None = None,
) -> None:
    """Try the starts that remain. `report` is called often, and may raise to stop.

    `save` is called now and then, and on any exit, but never before a start has been tried. If it
    fails on the way, as when a spreadsheet holds the file, `complain` hears of it once, and the
    search goes on.
    """
    saved, due, has_complained = 0, time.monotonic() + SAVE_SECONDS, False

    def save_and_report() -> None:
        nonlocal saved, due, has_complained
        if (started := time.monotonic()) >= due and search.done != saved:
            try:
                save()
                saved = search.done
            except PatternFileError as error:
                if not has_complained:
                    complain(f"{error}. The search goes on, and will try to save again.")
                has_complained = True
            now = time.monotonic()
            due = now + max(SAVE_SECONDS, _WORK_PER_SAVE * (now - started))
        report()

    search.total = search.prepare(report)
    try:
        if not search.is_over():
            tasks = search.tasks()
            run_tasks(
                tasks,
                search.add,
                save_and_report,
                workers,
                scheduler,
                search.is_over,
                search.has_long_tasks,
            )
    finally:
        if search.done:
            save()


def export_search(search: Search[Any], path: Path, progress: Progress, force: bool) -> None:
    """Write the results to `path`, and to any files that the search names itself."""
    write_unnamed(search.unnamed_files(path, progress), force)
    search.export(path, progress)


def resumed(
    search: SomeSearch, path: Path, named: Path | None = None, may_replace: bool = False
) -> tuple[SomeSearch, str]:
    """The search as far as the file has taken it, and words for the user if that was damaged.

    A file of another kind, or one made with other settings, is refused and left as it is.
    `named` is the output that the checkpoint stands behind, if the user knows only that.
    With `may_replace`, a search with other settings starts afresh instead.
    """
    if not path.exists():
        return search, ""
    try:
        saved = search.read(path, search.catalogue)
    except PatternFileError as error:
        if not begins_as(path, search.file_format):
            raise
        return search, f"{set_aside(path, error)} The search starts again."
    if differences := saved.differences(search):
        if may_replace:
            return search, ""
        raise PatternFileError(
            f"this {search.file_noun} was made with {'; '.join(differences)}. "
            "Give its settings to resume it, or name another file",
            file=str(named or path),
        )
    saved.take_limits(search)
    return saved, ""
