"""Bringing back the last tabs at a start, and unsaved work after a crash."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path

from ....core.wording import counted
from ....patterns.damaged import set_aside
from ....patterns.errors import PatternFileError
from ....patterns.formats import Contents
from ...document.document import Source
from ...document.last_tabs import ClosedPane, ClosedTab, LastTabs, ReopenedTab, View
from ..dialogs import ask, message_box, show_progress
from ..jobs import LARGE_FILE, Job
from ..widgets import expected
from .autosave import abandoned_autosaves
from .comparison import Comparison
from .opening import Opener, opening_job
from .pane import Pane
from .tab import Tab
from .workspace import Workspace


def remember_tabs(workspace: Workspace, last_tabs: LastTabs) -> None:
    """Call it once the workspace has shut down. Work that was given up is left out."""
    closed: list[ClosedTab] = []
    current = 0
    for tab in workspace.tabs:
        panes = [closed_pane for pane in tab.panes if (closed_pane := _closed(pane))]
        if tab is workspace.tab:
            current = len(closed)
        if panes and isinstance(tab, Comparison):
            closed.append(ClosedTab(panes, tab.one_camera.isChecked(), tab.same_start))
        elif panes:
            closed.append(ClosedTab(panes))
    last_tabs.save(closed, current)


def note_open_files(workspace: Workspace, last_tabs: LastTabs) -> None:
    """In case the window never closes properly. It is quick, as no pattern is written."""
    tabs = [
        ClosedTab([ClosedPane(pane.simulation.path, _view_of(pane, -1))])
        for pane in workspace.panes
        if pane.simulation.path is not None
    ]
    Job(lambda progress: last_tabs.save(tabs, len(tabs) - 1)).start()


def _view_of(pane: Pane, generation: int) -> View:
    camera = pane.canvas.view
    return View(camera.x, camera.y, camera.scale, generation)


def _closed(pane: Pane) -> ClosedPane | None:
    path, document = pane.simulation.path, pane.simulation.stopped_document
    view = _view_of(pane, document.universe.generation if document else -1)
    if path is not None:
        return ClosedPane(path, view)
    if document is None or document.is_modified:
        return None
    return ClosedPane(document.playback.recording(), view)


def reopen_tabs(workspace: Workspace, last_tabs: LastTabs, if_none: Callable[[], object]) -> None:
    first = workspace.tab

    def show(loaded: tuple[list[ReopenedTab], list[str]]) -> None:
        stored, problems = loaded
        # Whatever the user has begun meanwhile stays in front.
        current = None if workspace.tab is first and first.is_replaceable else workspace.tab
        for number, each in enumerate(stored):
            tab = _reopened(workspace, each)
            workspace.add(tab, may_replace=number == 0 and current is None)
            current = current or (tab if each.is_current else None)
        if current is not None:
            workspace.setCurrentWidget(current)
        elif not stored and not problems:
            if_none()
        if problems:
            workspace.banner.announce(f"Not opened again: {'; '.join(problems)}.", is_problem=True)

    job = Job(last_tabs.load, in_process=last_tabs.stored_bytes() > LARGE_FILE)
    job.succeeded.connect(show)
    job.failed.connect(workspace.banner.complain)
    show_progress(workspace, job, "Opening the last tabs…")
    job.start(workspace)


def _reopened(workspace: Workspace, stored: ReopenedTab) -> Tab:
    panes = []
    for source, view in stored.panes:
        pane = workspace.new_pane(source)
        # A view of a later generation, which the file does not hold, may show nothing of this one.
        is_same_moment = view.generation == source.contents.pattern.generation
        pane.canvas.restore_view(view.x, view.y, view.scale, even_if_empty=is_same_moment)
        panes.append(pane)
    if len(panes) == 1:
        return Tab(panes)
    return Comparison(panes, workspace.theme, stored.same_start, stored.one_camera)


def offer_recovery(workspace: Workspace, opener: Opener) -> None:
    paths = abandoned_autosaves(workspace.shared.autosave_folder)
    if not paths:
        return
    when = datetime.fromtimestamp(paths[0].stat().st_mtime)
    work = "your unsaved work" if len(paths) == 1 else counted(len(paths), "unsaved pattern")

    def recover() -> None:
        for path in reversed(paths):
            job = opening_job(path)
            job.succeeded.connect(partial(_show_recovered, opener, path))
            job.failed.connect(partial(_give_up_recovery, workspace, path))
            show_progress(workspace, job, "Recovering…")
            job.start(workspace)

    def discard() -> None:
        for path in paths:
            path.unlink(missing_ok=True)

    ask(
        workspace,
        "Tessellife did not close properly.",
        f"It kept {work}, last on {when:%Y-%m-%d at %H:%M}.",
        {"Recover": recover, "Discard": discard},
        destructive="Discard",
        cancel="Later",
    )


def _show_recovered(opener: Opener, path: Path, contents: Contents) -> None:
    opener.open_source(Source(contents, is_unsaved=True), lambda pane: pane.autosave.adopt(path))


def _give_up_recovery(workspace: Workspace, path: Path, error: Exception) -> None:
    cause = str(expected(error))
    if isinstance(error, PatternFileError):
        with suppress(PatternFileError):  # it may be whole, and then stays where it is
            cause = set_aside(path, error)
    message_box(workspace, "Some work could not be recovered.", cause)
