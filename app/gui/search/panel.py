"""The Search tab, which runs one search at a time."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QProgressBar, QWidget

from ....core import Pattern, Rule, TessellifeError
from ....core.editing.selection import Selection
from ....core.search.search import Search
from ....patterns.catalogue.entries import LibraryEntry
from ....patterns.catalogue.user_library import UserLibrary
from ....patterns.searches.requests import SearchRequest
from ...searches import for_window
from ...searches.presenter import Presenter, Summary
from ...searches.table import SEARCHES
from ..documents.pane import Pane
from ..thumbnails import Thumbnails
from ..widgets import button, column, expected, label, row, sentence
from .choice import SearchChoice
from .collisions import CollisionsPage
from .exact import ExactPage
from .gallery_page import GalleryPage
from .page import PageContext, SearchPage
from .rules import RulesPage
from .run import Run
from .shapes import ShapesPage
from .soups import SoupsPage
from .sweep import SweepPage

_OWN_PAGES: dict[str, type[SearchPage]] = {
    "soups": SoupsPage,
    "shapes": ShapesPage,
    "rules": RulesPage,
    "exact": ExactPage,
    "collisions": CollisionsPage,
    "sweep": SweepPage,
}
"""The searches that have a page of their own, by name. Any other gets a `GalleryPage`."""
_WITHOUT_EDGES = "Searches use the endless tiling, without this universe’s edges."
_SLOW_START = "Starting… Compiling a search can take a minute or two, but only the first time."
_SLOW_START_MS = 2000


class SearchPanel(QWidget):
    """The list of searches, the Search button and the progress, above the chosen search's page."""

    pattern_chosen = Signal(object)
    new_find_chosen = Signal(object)
    kept = Signal(object)
    remarked = Signal(str)
    """These four pass on the `SearchPage` signals of the same names."""

    def __init__(
        self,
        thumbnails: Thumbnails,
        rule: Rule,
        folder: Path,
        own: UserLibrary,
        open_pane: Callable[[], Pane],
        searches: Iterable[type[Presenter[Any]]] = SEARCHES,
    ):
        """`folder` holds the searches' checkpoints."""
        super().__init__()
        self._open_pane, self._setup = open_pane, Pattern.from_cells(rule.tiling, rule)
        self._contexts = [PageContext(each, rule, thumbnails, folder, own) for each in searches]
        self._pages: list[SearchPage] = []
        """Empty until they are first needed, since making them would slow the window's start."""
        self.run: Run | None = None
        self._refusals: dict[SearchPage, str] = {}
        """Why some searches cannot be made under the open rule."""

        self.kind = SearchChoice()
        self.kind.currentIndexChanged.connect(self._follow_choice)
        self.question = label(role="headline", wrap=True)
        self.caveat = label(role="note", wrap=True)
        self.settings_button = button("Settings", "Show or hide the other settings of this search")
        self.settings_button.setCheckable(True)
        self.settings_button.toggled.connect(self._show_page)
        self.go = button("Search", "Search the open tiling and rule, or stop and keep the finds")
        self.go.setObjectName("primary")
        self.go.clicked.connect(self.start_or_stop)
        self.cluster_note = label(role="note", wrap=True)
        self.use_cluster("")
        self.bar = QProgressBar(textVisible=False)
        self.status = label(wrap=True)
        self.problem = label(role="error", wrap=True)

        top = column(self.kind, row(self.settings_button, self.go), self.question)
        notes = self.caveat, self.cluster_note, self.bar, self.status, self.problem
        self._column = column(top, *notes, margin=8)
        self.setLayout(self._column)

    def _make_pages(self) -> None:
        """Make a page for each search, unless that has been done."""
        if self._pages:
            return
        for context in self._contexts:
            page = _OWN_PAGES.get(context.presenter.kind.name, GalleryPage)(context)
            self._pages.append(page)
            self._column.insertWidget(len(self._pages), page.settings)
            self._column.addWidget(page, 1)
            page.resume_requested.connect(partial(self._start, page))
            page.pattern_chosen.connect(self.pattern_chosen)
            page.new_find_chosen.connect(self.new_find_chosen)
            page.kept.connect(self.kept)
            page.remarked.connect(self.remarked)
            page.remarked.connect(self.problem.hide)
            page.failed.connect(self._complain)
        self._page = self._pages[0]
        self._show_run(None)
        self.show_setup(self._setup)
        self.leave_pane()

    def showEvent(self, event: QShowEvent) -> None:
        self._make_pages()

    @property
    def pages(self) -> dict[str, SearchPage]:
        """Each search's page, by its name."""
        self._make_pages()
        return {page.kind.name: page for page in self._pages}

    @property
    def page(self) -> SearchPage:
        """The page that is in view."""
        self._make_pages()
        return self._page

    @property
    def soups(self) -> SoupsPage:
        page = self.pages["soups"]
        assert isinstance(page, SoupsPage)
        return page

    def show_setup(self, setup: Pattern) -> None:
        """Follow the open tiling, rule and edges, and offer the searches that apply to them."""
        self._refusals, self._setup = {}, setup
        if not self._pages:
            return
        for page in self._pages:
            try:
                page.kind.check_suits(setup.rule)
            except TessellifeError as error:
                self._refusals[page] = sentence(error)
            page.show_rule(setup.rule)
        offered = filter(self._is_offered, [self.page, *self._pages])
        self._turn_to(next(offered, self.page))

    def _is_offered(self, page: SearchPage) -> bool:
        """Whether a search applies, or else is running or has results, which must stay in reach."""
        is_running = page is self.page and self.run is not None
        return page not in self._refusals or page.has_results or is_running

    def _turn_to(self, page: SearchPage) -> None:
        """Show a page, and list its search among those on offer."""
        listed = [each for each in self._pages if each is page or self._is_offered(each)]
        left_out = {
            each.context.presenter.title: why
            for each, why in self._refusals.items()
            if each not in listed
        }
        self.kind.offer([each.context.presenter for each in listed], page.kind.name, left_out)
        if page is not self.page:
            self.problem.hide()
        self._page = page
        self._show_page()

    def _follow_choice(self) -> None:
        if page := self.pages.get(self.kind.currentData()):
            self._page = page
            self.problem.hide()
            self._show_page()

    def use_cluster(self, address: str) -> None:
        """Run later searches on the Dask cluster at an address, or here if that is empty."""
        self._cluster = address
        self.cluster_note.setText(f"Searches run on the cluster at {address} (Edit > Preferences).")
        self.cluster_note.setHidden(not address)

    def leave_pane(self) -> None:
        """Tell the pages that another document is in view, and hide any error about the last."""
        self.problem.hide()
        for page in self._pages:
            page.show_pane(self._open_pane())

    def forget(self, entry: LibraryEntry) -> None:
        """Tell the pages that the user has removed an entry from their library."""
        for page in self._pages:
            page.forget(entry)

    def start_or_stop(self) -> None:
        """Stop the running search, or else start the current page's on what is open."""
        if self.run is not None:
            self.stop()
            return
        page, pane = self.page, self._open_pane()
        start = partial(self.search, selection=pane.editor.selector.selection)
        if not page.settings.needs(Pattern):
            start(None)
        elif page.settings.needs(Selection):
            pane.simulation.ask(lambda document: document.universe.snapshot(), start)
        else:
            pane.editor.with_selection(start)

    def page_named(self, name: str) -> SearchPage:
        """Switch to the page of the search with this name, and return it."""
        self._turn_to(self.pages[name])
        return self.page

    def search(
        self,
        pattern: Pattern | None,
        selection: Selection | None,
        then: Callable[[Summary], object] | None = None,
        **settings: object,
    ) -> None:
        """Start the current page's search, with the settings in its form.

        `then` gets the results, unless the user stops it.
        """
        if self.run is not None:  # Search was pressed again while the pattern was being fetched
            return
        if self.page in self._refusals:  # the caveat says why
            return
        page, pins = self.page, self._open_pane().editor.pins.patterns()
        try:
            if pattern is not None:  # a search lists its cells
                pattern.live.check_editable()
            values = page.settings.values(pattern, selection, {**pins, **settings})
            search = page.context.presenter.asked()(**values)
        except TessellifeError as error:
            self._complain(error)
            return
        page.stop_reading()
        page.note_source(self._open_pane())
        before = page.summary
        page.clear()
        run = self._start(page, search, None)
        if before is not None:  # a mistake in the settings should not cost the last results
            run.failed.connect(lambda _: None if page.summary else page.show_summary(before))
        if then is not None:
            run.ended.connect(
                lambda: then(page.summary) if page.summary and not run.is_stopping else None
            )

    def stop(self) -> None:
        if self.run is not None:
            self.run.stop()
            self._give_up_focus()
            self._enable_go()
            self.status.setText("Stopping…")

    def _start(
        self, page: SearchPage, search: Search[Any] | SearchRequest, source: Path | None
    ) -> Run:
        """Run a search in the background for a page, carrying on from `source` if given."""
        page.stop_reading()
        presenter, _, _, folder, own = page.context
        run = Run(
            partial(for_window.run, presenter, search, source, folder, own, scheduler=self._cluster)
        )
        # The settings stay open until the search has accepted them.
        run.began.connect(partial(self.settings_button.setChecked, False))
        run.summarised.connect(page.show_summary)
        run.summarised.connect(self._show_progress)
        run.ended.connect(partial(self._show_run, None))
        run.failed.connect(self._complain)
        if not self.go.hasFocus():
            self._give_up_focus()
        self._show_run(run)
        run.start()
        QTimer.singleShot(_SLOW_START_MS, self, self._explain_wait)
        return run

    def _explain_wait(self) -> None:
        if self.run is not None and self.run.summary is None and not self.run.is_stopping:
            self.status.setText(_SLOW_START)

    def _give_up_focus(self) -> None:
        """Move the focus to the canvas, or Qt would pass it from a disabled field to the rule's."""
        if (focus := QApplication.focusWidget()) and self.isAncestorOf(focus):
            self._open_pane().setFocus()

    def _show_run(self, run: Run | None) -> None:
        """Set the controls for a search that is running, or with None for none."""
        self.run, is_busy = run, run is not None
        self.go.setText("Stop" if is_busy else "Search")
        self._enable_go()
        self.kind.setEnabled(not is_busy)
        self.bar.setRange(0, 0 if is_busy else 1)
        self.bar.setVisible(is_busy)
        self.status.setText("Starting…")
        self.status.setVisible(is_busy)
        self.problem.hide()
        for page in self._pages:
            page.show_busy(is_busy)

    def _enable_go(self) -> None:
        run = self.run
        self.go.setEnabled(self.page not in self._refusals if run is None else not run.is_stopping)

    def _show_progress(self, summary: Summary) -> None:
        if self.run is None or self.run.is_stopping or not summary.total:
            return
        share, words = self.run.progress(summary)
        self.bar.setRange(0, 1000)
        self.bar.setValue(int(1000 * share))
        self.status.setText(words)

    def _show_page(self) -> None:
        """Show only the chosen page, under its question and its settings."""
        for page in self._pages:
            if page is not self.page:
                page.hide()
                page.settings.hide()
        page, presenter = self.page, self.page.context.presenter
        self.question.setText(presenter.question or presenter.purpose)
        self.caveat.setText(self._refusals.get(page, _WITHOUT_EDGES if self._setup.bounds else ""))
        self.caveat.setVisible(bool(self.caveat.text()))
        self.settings_button.setEnabled(page.settings.has_more)
        self._enable_go()
        page.show_settings(self.settings_button.isChecked())
        page.settings.show()
        page.show()

    def _complain(self, error: Exception) -> None:
        """Show an error above the page."""
        self.problem.setText(sentence(expected(error)))
        self.problem.show()
