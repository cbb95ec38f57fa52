"""Saving a search while it runs, and resuming it from its file."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...core import Rule, TessellifeError
from ...core.search.search import Report, Search, SomeSearch, run_search
from ...core.search.settings import settings_of
from ..errors import PatternFileError
from ..storage.damaged import move_aside, set_aside
from .checkpoints import begins_as, file_noun, load_search

SAVE_SECONDS = 2.0
_WORK_PER_SAVE = 20
"""A search runs at least so many times as long as it spends saving."""


def run_and_save(
    search: Search[Any],
    save: Callable[[], object],
    report: Report,
    complain: Callable[[str], object],
    workers: int | None = None,
    scheduler: str | None = None,
) -> None:
    """Run a search, and keep its file up to date.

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

    try:
        run_search(search, save_and_report, workers, scheduler, while_preparing=report)
    finally:
        if search.done:
            save()


def resumed(
    search: SomeSearch,
    path: Path,
    named: Path | None = None,
    may_replace: bool = False,
    takes_rule: bool = False,
) -> tuple[SomeSearch, str]:
    """The search as far as the file has taken it, and words for the user if that was damaged.

    A file of another kind, or one made with other settings, is refused and left as it is.
    `named` is the output that the checkpoint stands behind, if the user knows only that.
    With `may_replace`, a search with other settings starts afresh instead. With `takes_rule`, the
    user named no rule, so the one wanted is the file's.
    """
    kind = type(search)
    if not path.exists():
        return search, ""
    try:
        saved = load_search(kind, path, search.catalogue)
    except PatternFileError as error:
        if not begins_as(kind, path):
            raise
        return search, f"{set_aside(path, error)} The search starts again."
    wanted = _under_rules_of(saved, search) if takes_rule else search
    if differences := saved.differences(wanted):
        if may_replace:
            return search, ""
        raise PatternFileError(
            f"this {file_noun(kind)} was made with {'; '.join(differences)}. "
            "Give its settings to resume it, or name another file",
            file=str(named or path),
        )
    saved.take_limits(wanted)
    return saved, ""


def carry_on(search: Search[Any], checkpoint: Path | None) -> str:
    """Do a search's `carry_on`. If that drops its results, their checkpoint is set aside."""
    if (words := search.carry_on()) and checkpoint and search.drops_outdated:
        return f"{words} The earlier results are kept in {move_aside(checkpoint, 'outdated')}."
    return words


def _under_rules_of(saved: SomeSearch, search: SomeSearch) -> SomeSearch:
    """`search` with the rule or rules of `saved`, if those are on the same tilings."""

    def tilings(rules: Rule | list[Rule]) -> object:
        return rules.tiling if isinstance(rules, Rule) else [each.tiling for each in rules]

    for each in settings_of(search):
        ours, theirs = getattr(search, each.name), getattr(saved, each.name)
        if each.kind in (Rule, list[Rule]) and tilings(ours) == tilings(theirs):
            with suppress(TessellifeError):  # a pattern among the settings has its own rule
                return replace(search, **{each.name: theirs})
    return search
