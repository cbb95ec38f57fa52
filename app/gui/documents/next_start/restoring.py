"""Bringing back, at a start, the tabs and drafts that earlier windows left."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer

from ....document.reopening import Reopened, ReopenedTab, read_left
from ...designer.requests import DesignerRequests
from ...dialogs import message_box, report_failure, show_progress
from ...jobs import reading_job
from ..compare.comparison import Comparison
from ..tab import Tab
from ..workspace import Workspace
from .autosave import Autosave

_MOST_PROBLEMS_SHOWN = 8


def reopen_tabs(
    workspace: Workspace, designer: DesignerRequests, autosave: Autosave, then: Callable[[], object]
) -> None:
    """Open the tabs and drafts that earlier windows left, and then call `then`.

    If the user cancels, they stay for a later start.
    """
    first = workspace.tab
    folders, strays = autosave.claim_left()
    autosave.keeps_every_tab = False  # the empty tab of a start that ends early is not worth it

    def show(reopened: Reopened) -> None:
        # Whatever the user has begun meanwhile stays in front.
        current = None if workspace.tab is first and first.is_replaceable else workspace.tab
        for n, each in enumerate(reopened.tabs):
            tab = _tab_of(workspace, each, autosave)
            workspace.add(tab, may_replace=n == 0 and current is None)
            workspace.number_tab(tab, each.kept.number)
            current = current or (tab if each is reopened.current else None)
        if current is not None:
            workspace.setCurrentWidget(current)
        designer.take_up(reopened.designs)
        autosave.take_over(reopened.spent)
        if reopened.problems:
            causes = "\n\n".join(reopened.problems[:_MOST_PROBLEMS_SHOWN])
            message_box(workspace, "Not all of the last tabs could be brought back.", causes)

    def end() -> None:
        autosave.keeps_every_tab = True
        then()

    files = [*strays, *(path for folder in folders for path in folder.stored_files())]
    job = reading_job(partial(read_left, folders, strays), *files)
    job.ended.connect(lambda: QTimer.singleShot(0, workspace, end))  # after `show`
    show_progress(workspace, job, "Opening the last tabs…")
    headline = "The last tabs could not be opened. They are kept for a later start."
    job.start(workspace, show, partial(report_failure, workspace, headline))


def _tab_of(workspace: Workspace, reopened: ReopenedTab, autosave: Autosave) -> Tab:
    """Build a tab or a comparison, with its panes and views, from what was read back."""
    kept, panes = reopened.kept, []
    for source, view in reopened.panes:
        pane = workspace.new_pane(source)
        if view is not None:
            # A view of a generation that did not come back may show nothing of this one.
            is_same_moment = view.get("generation") in (None, source.contents.pattern.generation)
            pane.restore_view(view, even_if_empty=is_same_moment)
        if source.is_unsaved:
            run = source.contents.recording
            pane.simulation.not_opened.connect(lambda _, run=run: autosave.rescue(run))
        panes.append(pane)
    if kept.is_comparison or len(panes) > 1:
        tab: Tab = Comparison(panes, workspace.theme, kept.same_start, kept.one_camera)
    else:
        tab = Tab(panes)
    tab.stays = kept.stays
    if kept.current in range(len(panes)):
        tab.choose(panes[kept.current])
    return tab
