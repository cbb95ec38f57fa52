"""The exact search's page. Its form is long, so it shows only the settings that apply."""

from collections.abc import Hashable
from weakref import ref

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSpinBox

from ....core import Rule
from ....core.search.exact.search import AIMS, aims_in
from ....tilings.needs import Need, is_met, lattice_of, solid_of, translations_of
from ...searches.rows import GalleryRow
from ..documents.pane import Pane
from .gallery_page import GalleryPage
from .page import PageContext

_ADVICE: dict[Need, str] = {
    lattice_of: "A shift asks for a spaceship: Life's glider has period 4 and shift 1, 1.",
    solid_of: "A shift asks for a spaceship. Keep the box small: among cubes, the glider of 4555 "
    "has period 4 and shift 1, 0, 1, and fits 3 × 4 × 3.",
}
"""What the invitation adds, in the spaces where ships can be sought."""


class ExactPage(GalleryPage):
    def __init__(self, context: PageContext):
        self._earlier: dict[Hashable, GalleryRow] = {}
        """The new finds of earlier searches, which the next one must not wipe."""
        self._source: ref[Pane] | None = None
        """The pane in which the last search began. Weak, so that a closed tab is freed."""
        self._is_source_in_view = False
        super().__init__(context)
        self._rule, fields = context.rule, self.settings.fields
        for name in ("aim", "symmetry"):
            fields[name].currentTextChanged.connect(self._show_what_applies)
        for side in fields["box"].findChildren(QSpinBox):
            side.setSpecialValueText("None")
        fields["box"].changed.connect(self._show_what_applies)
        for name in ("cells", "most_cells"):
            fields[name].setSpecialValueText("Any number")
        for name in ("generations", "margin"):
            fields[name].setSpecialValueText("Automatic")
        fields["symmetry_after"].setSpecialValueText("In every phase")
        self.note.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.show_rule(context.rule)

    def show_rule(self, rule: Rule) -> None:
        self._rule = rule
        super().show_rule(rule)
        self.settings.offer("aim", aims_in(rule.tiling))
        self._show_what_applies()
        advice = [words for need, words in _ADVICE.items() if is_met(need, rule.tiling)]
        self.invitation = " ".join([self.context.presenter.invitation, *advice])
        self.show_controls()

    def clear(self) -> None:
        """Empty the page, but remember the finds that the library lacks."""
        for row in super().rows():
            if row.badge == "new":
                self._earlier[row.key, row.rule] = row._replace(
                    detail=f"{row.detail}, found earlier",
                    tip=f"{row.tip}\n{row.rule.tiling.title}, {row.rule}",
                )
        super().clear()

    def rows(self) -> list[GalleryRow]:
        """This search's finds, followed by the new ones of earlier searches."""
        rows = super().rows()
        present = {(row.key, row.rule) for row in rows}
        return rows + [row for key, row in reversed(self._earlier.items()) if key not in present]

    def open_row(self, row: GalleryRow) -> None:
        (self.new_find_chosen if row.badge == "new" else self.pattern_chosen).emit(row.pattern())

    def note_source(self, pane: Pane) -> None:
        self._source, self._is_source_in_view = ref(pane), True

    def show_pane(self, pane: Pane) -> None:
        self._is_source_in_view = self._source is not None and pane is self._source()
        self.show_controls()

    def show_controls(self) -> None:
        """Update the buttons, and say what the answer is about, since it outlasts its tab."""
        super().show_controls()
        if summary := self.summary:
            rule = summary.search.rule
            about = f"{rule.tiling.title}, {rule}"
            if summary.search.question.drawing is not None and not self._is_source_in_view:
                about = "About another drawing"
            self.note.setText(f"{about}. {summary.so_far if self.is_busy else summary.heading}")
        else:
            self.note.setText("" if self.is_busy else self.invitation)

    @property
    def has_results(self) -> bool:
        return super().has_results or bool(self._earlier)

    def show_settings(self, are_all_shown: bool) -> None:
        """Hide the answer while the whole form is shown: a small screen has no room for both."""
        super().show_settings(are_all_shown)
        for each in (self.note, self.gallery, self.keep, self.details):
            each.setHidden(are_all_shown)

    def _show_what_applies(self) -> None:
        """Show only the settings that matter for the chosen aim and the open tiling."""
        form, repeats = self.settings, is_met(translations_of, self._rule.tiling)
        aim = AIMS.get(form.fields["aim"].currentText(), "")
        is_catalyst = "catalyst" in aim
        is_new = is_catalyst or "object" in aim
        applies = {
            "period": is_new,
            "shift": ("object" in aim or "ship" in aim) and repeats,
            "box": is_new and repeats,
            "tiles": is_new and not (repeats and any(form.value("box"))),
            "generations": is_catalyst,
            "margin": is_catalyst,
            "symmetry_after": is_new and bool(form.value("symmetry")),
            "one_piece": is_new,
        }
        form.omit([name for name, is_shown in applies.items() if not is_shown])
