"""The page of any search that has none of its own: its finds in a gallery."""

from collections.abc import Hashable
from functools import partial

from PySide6.QtCore import Qt

from ....core import Pattern
from ....patterns.catalogue.entries import LibraryEntry
from ...background.keeping import keep_drawing
from ...searches.rows import GalleryRow, told_apart
from ..details import offer_details
from ..documents.files.keeping import KeepDrawingForm
from ..panels.library.gallery import Card, Gallery
from ..widgets import button, row
from .page import PageContext, SearchPage


class GalleryPage(SearchPage):
    def __init__(self, context: PageContext):
        super().__init__(context)
        self._kept: dict[Hashable, LibraryEntry] = {}
        """The finds kept from this page, by `_identity`. An older summary does not know them."""
        self.gallery = Gallery(context.thumbnails)
        self.gallery.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # so that Copy takes a clicked find
        self.gallery.opened.connect(self.open_row)
        self.gallery.selectionModel().selectionChanged.connect(self.show_controls)
        self.keep = button("Keep…", "Select a find that is not yet in your library, to keep it")
        self.keep.clicked.connect(self._ask_for_name)
        self.details = button("Details…", "The selected find's identifier, measures and rules")
        self.details.clicked.connect(offer_details(self.gallery, context.own).trigger)
        self.lay_out(self.gallery, row(self.keep, self.details))

    def rows(self) -> list[GalleryRow]:
        return list(self.summary.rows) if self.summary else []

    def open_row(self, row: GalleryRow) -> None:
        self.pattern_chosen.emit(row.pattern())

    def show_results(self) -> None:
        rows = told_apart([self._renamed(each) for each in self.rows()])
        self.gallery.update_cards([card_of(each) for each in rows])

    def _renamed(self, row: GalleryRow) -> GalleryRow:
        """A row under the name that the user kept it by, if they have kept it."""
        entry = self._kept.get(_identity(row)) if self._kept else None
        return row._replace(title=entry.name, name=entry.name, badge="yours") if entry else row

    def _row_to_keep(self) -> GalleryRow | None:
        """The find that Keep would keep, if any. A lone find need not be selected."""
        row: GalleryRow | None = self.gallery.selected
        if row is None and self.gallery.cards and (not self.summary or len(self.summary.rows) < 2):
            row = self.gallery.cards[0].subject
        return row if row and row.badge != "yours" else None

    def show_controls(self) -> None:
        super().show_controls()
        self.keep.setEnabled(self._row_to_keep() is not None)
        self.details.setEnabled(self.gallery.selected is not None)

    def _ask_for_name(self) -> None:
        """Open the form that keeps the selected find in the user's library."""
        if row := self._row_to_keep():
            pattern = row.pattern().changed(name=row.name or row.title)
            KeepDrawingForm(self, pattern, False, partial(self._keep, row)).open()

    def _keep(self, row: GalleryRow, pattern: Pattern) -> None:
        """Save a find in the user's library, in the background, and then mark its card."""

        def note(entry: LibraryEntry) -> None:
            self._kept[_identity(row)] = entry
            self.show_results()
            self.show_controls()
            self.kept.emit(entry)

        self.in_background(partial(keep_drawing, pattern, self.context.own), note)

    def forget(self, entry: LibraryEntry) -> None:
        self._kept = {key: each for key, each in self._kept.items() if each.path != entry.path}
        self.show_results()
        self.show_controls()


def _identity(row: GalleryRow) -> Hashable:
    """What tells a find from all others, under any rule."""
    return row.key, row.rule


def card_of(row: GalleryRow) -> Card:
    """The gallery's card for a find."""
    return Card(
        (row.key, row.cells, row.rule),
        row.title,
        row.detail,
        f"{row.tip}\nDouble-click to open it, or right-click for its details".strip(),
        row.pattern,
        row,
        row.cells.period,
        row.badge,
    )
