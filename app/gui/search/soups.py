"""The census of random soups: a live gallery, its plots and its files."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QGridLayout, QLineEdit, QMenu, QWidget

from ....core.search.soups.recipe import Recipe
from ....core.search.soups.tally import MEASURES
from ....core.wording import counted
from ....patterns.catalogue.entries import LibraryEntry
from ...searches.kinds.soups import CensusRow, CensusSummary, export_census, keep_find
from ..details import offer_details
from ..dialogs import Form, choose_to_read
from ..panels.chart import BarChart
from ..panels.library.gallery import Gallery
from ..widgets import Choice, button, column, label, plain_tip, row
from .finds import GROUPINGS, ORDERS, census_in_words, find_cards, matching, unsettled_in_words
from .page import PageContext, SearchPage, Sheet


class SoupsPage(SearchPage):
    summary: CensusSummary | None

    def __init__(self, context: PageContext):
        super().__init__(context)
        self._kept_names: dict[str, str] = {}
        self._removed_names: set[str] = set()
        """Both are changes to the library that a summary may not know of yet."""

        self.order, self.grouping = Choice("Order", ORDERS), QActionGroup(self)
        for name in GROUPINGS:
            self.grouping.addAction(name).setCheckable(True)
        self.grouping.actions()[0].setChecked(True)
        self.filter = QLineEdit(placeholderText="Filter", clearButtonEnabled=True)
        self.filter.setAccessibleName("Filter the finds")
        self.filter.setToolTip("By name, code, identifier or behaviour: try “period 4” or “new”")
        self.filter.textChanged.connect(self._list_afresh)
        self.shown = label(role="note")
        self.gallery = Gallery(context.thumbnails)
        self.gallery.setAccessibleName("Finds")
        self.gallery.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # so that Copy takes a clicked find
        self.gallery.opened.connect(self._open_find)
        self.gallery.selectionModel().selectionChanged.connect(self.show_controls)
        self.order.currentIndexChanged.connect(self._list_afresh)
        self.grouping.triggered.connect(self._list_afresh)
        self.keep = button("Keep…")
        self.keep.clicked.connect(self._ask_for_name)
        self.details = button("Details…", "The selected find's identifier, measures and rules")
        self.details.clicked.connect(offer_details(self.gallery, context.own).trigger)
        self.plots = Distributions(self)
        more, menu = button("More", "More soups, grouping, plots and files"), QMenu(self)
        more.setMenu(menu)
        self.search_more = menu.addAction("Search More", self._carry_on)
        self.open_soup = menu.addAction(
            "Open Its Soup", lambda: self._open_soup(self.gallery.selected.soup)
        )
        self.gallery.addAction(self.open_soup)
        self.show_plots = menu.addAction("Show Plots", self.plots.present)
        self.open_unsettled = menu.addAction("Open an Unsettled Soup", self._open_unsettled)
        menu.addSeparator()
        menu.addActions(self.grouping.actions())
        menu.addSeparator()
        self.export = menu.addAction("Export JSON or CSV…", self._export)
        self.open_file = menu.addAction("Open a Census…", self._choose_file)

        finds = column(row(self.order, self.filter), self.shown, self.gallery)
        self.lay_out(finds, row(self.keep, self.details, more))

    # Showing

    def warning_text(self, summary: CensusSummary) -> str:
        return f"{summary.notice} {unsettled_in_words(summary)}".strip()

    def show_results(self) -> None:
        if self.summary is None:
            self._kept_names, self._removed_names = {}, set()
            self.filter.clear()
            self.gallery.show_cards([])
        self.plots.show_summary(self.summary)
        self._list_finds()

    def _list_afresh(self) -> None:
        """List the finds again, and scroll to the top."""
        self._list_finds()
        self.gallery.scrollToTop()

    def _list_finds(self) -> None:
        """Fill the gallery with the finds, filtered, grouped and sorted as chosen."""
        if summary := self.summary:
            finds = [self._renamed(find) for find in summary.rows]
            order, grouping = self.order.currentText(), self.grouping.checkedAction().text()
            shown = matching(finds, self.filter.text())
            self.shown.setText(f"{len(shown):,} of {len(finds):,}")
            self.gallery.update_cards(find_cards(shown, summary.recipe.rule, order, grouping))
            self.note.setText(census_in_words(summary, sum(find.is_new for find in finds)))
            self.show_controls()

    def _renamed(self, find: CensusRow) -> CensusRow:
        """A find under the name that it has now, after the user's changes to their library."""
        if find.identifier in self._kept_names:
            find = find._replace(name=self._kept_names[find.identifier])
        return find._replace(name="") if find.name in self._removed_names else find

    def show_controls(self) -> None:
        super().show_controls()
        summary, find, is_idle = self.summary, self.gallery.selected, not self.is_busy
        for control in (self.order, self.filter):
            control.setVisible(bool(summary and summary.rows))
        self.shown.setVisible(bool(self.filter.text()))
        self.keep.setEnabled(find is not None and not find.name)
        self.keep.setToolTip(
            plain_tip(f"The library has this already, as “{find.name}”")
            if find and find.name
            else "Select a find, to keep it in your own library"
        )
        is_complete = summary is not None and summary.done == summary.total
        self.search_more.setEnabled(is_complete and not self.resume.isHidden())
        if is_complete:  # the finds need the room
            self.resume.hide()
        self.details.setEnabled(find is not None)
        self.open_soup.setEnabled(find is not None)
        self.show_plots.setEnabled(summary is not None)
        self.open_unsettled.setEnabled(bool(summary and summary.unsettled_soups))
        self.export.setEnabled(is_idle and summary is not None)
        self.open_file.setEnabled(is_idle)

    # Opening and keeping

    def _open_find(self, find: CensusRow) -> None:
        if summary := self.summary:
            pattern = find.cells.pattern(summary.recipe.rule, find.name or find.code)
            self.pattern_chosen.emit(pattern)

    def _open_soup(self, number: int) -> None:
        """Make the soup with this number in the background, and open it."""
        if summary := self.summary:
            make = partial(summary.recipe.soup, number)
            self.in_background(lambda progress: make(), self.pattern_chosen.emit, in_process=False)

    def _open_unsettled(self) -> None:
        if self.summary:
            self._open_soup(self.summary.unsettled_soups[0])

    def _ask_for_name(self) -> None:
        """Open the form that keeps the selected object in the user's library."""
        if self.summary and (find := self.gallery.selected):
            _NameForm(self, find.code, partial(self._keep, find, self.summary.recipe)).open()

    def _keep(self, find: CensusRow, recipe: Recipe, name: str) -> None:
        """Save an object in the user's library, in the background, and then rename its card."""

        def note(entry: LibraryEntry) -> None:
            if self.summary and self.summary.recipe.rule == recipe.rule:
                self._kept_names[find.identifier] = entry.name
                self._removed_names.discard(entry.name)
                self._list_finds()
            self.kept.emit(entry)

        self.in_background(partial(keep_find, find, recipe, name, self.context.own), note)

    def forget(self, entry: LibraryEntry) -> None:
        if self.summary and entry.rule == str(self.summary.recipe.rule):
            self._removed_names.add(entry.name)
            self._list_finds()

    # Files

    def _choose_file(self) -> None:
        """Ask for a census file, and show it."""
        saved = self.context.folder / self.kind.name
        start = saved if saved.is_dir() else Path.cwd()
        for path in choose_to_read(self, "Open a Census", start, "Census (*.json)"):
            self.read(path)

    def _export(self) -> None:
        """Ask for a file's name, and save the census there as JSON or CSV."""
        kinds = {"Whole census": ".json", "Table of objects": ".csv"}
        if self.summary and self.summary.file:
            self.export_file(
                "census", kinds, partial(export_census, self.summary.file, self.context.own)
            )


class Distributions(Sheet):
    """A window with a bar chart for each measure of a census's soups."""

    def __init__(self, page: SearchPage):
        super().__init__(page, "Distributions of the Soups", (900, 500), grid := QGridLayout())
        self.plots = {measure: BarChart(measure.capitalize(), "soups") for measure in MEASURES}
        grid.setSpacing(18)
        for n, (measure, plot) in enumerate(self.plots.items()):
            caption = label(MEASURES[measure], "note", wrap=True)
            cell = column(label(measure.capitalize(), "headline"), caption, spacing=2)
            cell.addWidget(plot, 1)
            grid.addLayout(cell, n // 2, n % 2)
            grid.setColumnStretch(n % 2, 1)

    def show_summary(self, summary: CensusSummary | None) -> None:
        self.heading.clear()
        if summary is not None:
            rule, settled = summary.recipe.rule, counted(summary.settled, "soup")
            self.heading.setText(f"{rule.tiling.title}, {rule}: the {settled} that settled")
        for measure, plot in self.plots.items():
            plot.show_bars(summary.distributions[measure] if summary else [])


class _NameForm(Form):
    """Asks for the name under which to keep an object."""

    def __init__(self, parent: QWidget, code: str, keep: Callable[[str], None]):
        super().__init__(parent, "Keep in Your Library", "Keep", "It will be in the Library tab.")
        self._keep, self._name = keep, QLineEdit(code, maxLength=100)
        self.rows.addRow("Name", self._name)

    def submit(self) -> None:
        self._keep(self._name.text())
