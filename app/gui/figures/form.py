"""Asking which figure to make."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from PySide6.QtCore import QSignalBlocker, QTimer, Signal
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QDialogButtonBox,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from ....core import Pattern, TessellifeError
from ....tilings.needs import is_met
from ...figures.depictions.depiction import FRAMES_WITHOUT_A_PERIOD
from ...figures.depictions.table import depiction_of
from ...figures.formats import FORMATS, FigureFormat
from ...figures.generation_list import read_generations
from ...figures.options import (
    FASTEST_FRAME_RATE,
    LABELS,
    LONGEST_MODEL,
    MOST_PHASES,
    NEEDS,
    THEMES,
    Options,
)
from ...figures.playing import USUAL_FRAMES, USUAL_ROWS
from ...figures.request import Request
from ...figures.subjects import Source
from ..dialogs import FileMode, Form, choose_file_to_write, choose_to_read
from ..settings import FigureChoices
from ..widgets import row
from .field_values import Field, on_change, set_value, value_of
from .preview import PATTERNS_PREVIEWED, FigurePreview

Offer: TypeAlias = Callable[[Callable[[Pattern | list[Source]], object]], object]
"""Hands one pattern, or the patterns of a plate, to a function, now or later."""

_THEME_TITLES = {"print": "Print (black and white)"}
_OWN_TEXT = "own text"


def remembered_look(remembered: FigureChoices) -> Options:
    """The colours and outlines that the form was last left with."""
    theme, outlines = remembered.get("theme", Options.theme), remembered.get("outlines", True)
    return Options(theme=theme, outlines=outlines)


class FigureForm(Form):
    """The Export Figure dialog: the options, beside a preview."""

    export_requested = Signal(object, object, object)
    """A figure is to be written. It carries the request, the options and the path."""
    copy_requested = Signal(object, object)

    def __init__(
        self,
        parent: QWidget,
        request: Request,
        suggested: Path,
        period: int,
        offers: Mapping[str, Offer],
        on_screen: Options,
    ):
        """`offers` are the choices under Show, of which the first is the request's pattern.

        `suggested` is the file's path; it is given the suffix of the format that is chosen.
        """
        super().__init__(parent, "Export Figure", "Export…")
        assert request.pattern is not None
        self._request = request
        self._suggested, self._offers = suggested, [*offers.values(), self._choose_files]
        self._depiction = depiction_of(request.pattern, Options())
        self._on_screen, self._space = on_screen, request.pattern.tiling
        self._shown_index, self._is_finished = 0, False
        self._other_generations = ""
        """The plate's generations while the one pattern is shown, and the other way about."""

        self.content = self.add_choice("Show", [*offers, "Files or a census…"])
        formats = [form for form in FORMATS.values() if is_met(form.needs, self._space)]
        self.file_format = self._add_named("Format", {form.name: form.title for form in formats})
        self._usual_strip = "" if period == 1 or self._depiction.has_rows else f"0-{period - 1}"
        self._had_layout = True
        self.generations = self.add("Generations", QLineEdit(self._usual_strip))
        self.generations.setToolTip(
            "How many steps on from now. Type 0, 22, 44 or 0-3, or 0-100/10 for every tenth."
        )
        self.whole_period = self.add("", QCheckBox("Every phase of each pattern"))
        self.layers = self.add("", QCheckBox("Layers side by side"))
        turn, tilt = map(round, on_screen.angle or (0, 0))
        self.turn = QSpinBox(maximum=359, value=turn % 360, suffix="°")
        self.turn.setWrapping(True)
        self.tilt = QSpinBox(minimum=-90, maximum=90, value=tilt, suffix="°")
        self.turn.setAccessibleName("Turn")
        self.tilt.setAccessibleName("Tilt")
        self._angle = row(self.turn, self.tilt)
        self.rows.addRow("Turn and tilt", self._angle)
        self.millimetres = self._add_optional("Longest side, in mm", LONGEST_MODEL)
        for stepped in (self.turn, self.tilt, self.millimetres):
            stepped.setSingleStep(10)
        kinds = {name: name.capitalize() for name in (*LABELS, _OWN_TEXT)}
        self.labels = self._add_named("Labels", {"": "Automatic", **kinds})
        self.own_labels = self.add("Text", QLineEdit(placeholderText="First; second; third"))
        self.columns = self._add_optional("Columns", MOST_PHASES)
        self.across = self._add_optional("Width", FORMATS["png"].longest_side)
        self.across.setSingleStep(100)
        self.frame_rate = self._add_optional("Frames a second", FASTEST_FRAME_RATE)
        self.theme = self._add_named(
            "Colours", {name: _THEME_TITLES.get(name, name.capitalize()) for name in THEMES}
        )
        set_value(self.theme, Options.theme)
        self.caption = self.add("Caption", QLineEdit(placeholderText="None"))
        self.outlines = self.add("", QCheckBox("Outline the tiles"))
        self.outlines.setChecked(True)
        self.preview = FigurePreview()
        self._lay_out()

        self._pause = QTimer(self, singleShot=True, interval=150)
        self._pause.timeout.connect(self._draw_preview)
        remembered = self._lasting_fields() | self._typed_fields()
        for field in (*remembered.values(), self.turn, self.tilt):
            on_change(field, self._follow_fields)
        on_change(self.file_format, self._forget_layers)
        self.content.activated.connect(self._choose_content)
        self.finished.connect(self._finish)
        self._follow_fields()

    def _lay_out(self) -> None:
        """Put the preview beside the fields, to fit a small screen, and add Copy Image."""
        layout, buttons = self.layout(), self.findChild(QDialogButtonBox)
        assert isinstance(layout, QBoxLayout) and buttons is not None
        layout.setSizeConstraint(layout.SizeConstraint.SetMinimumSize)  # it grows as rows appear
        layout.removeItem(self.rows)
        layout.insertLayout(0, row(self.preview, self.rows, spacing=16))
        self.generations.setMinimumWidth(26 * self.fontMetrics().horizontalAdvance("0"))
        self.copy = buttons.addButton("Copy Image", QDialogButtonBox.ButtonRole.ActionRole)
        self.copy.setAutoDefault(False)
        self.copy.clicked.connect(self._copy)
        self.note.show()  # even when empty, so that the buttons do not move

    def _add_named(self, name: str, titles: Mapping[str, str]) -> QComboBox:
        """Add a drop-down list whose entries show titles and hold their keys."""
        field = self.add_choice(name, [])
        for key, title in titles.items():
            field.addItem(title, key)
        return field

    def _add_optional(self, name: str, high: int) -> QSpinBox:
        """Add a field for a number, in which 0 reads as Automatic."""
        field = self.add_number(name, 0, 0, high)
        field.setSpecialValueText("Automatic")
        return field

    # Remembering

    def _lasting_fields(self) -> dict[str, Field]:
        """The fields that are remembered between starts, by their names in the settings file."""
        return {
            "format": self.file_format,
            "whole_period": self.whole_period,
            "labels": self.labels,
            "columns": self.columns,
            "width": self.across,
            "frame_rate": self.frame_rate,
            "theme": self.theme,
            "outlines": self.outlines,
        }

    def _typed_fields(self) -> dict[str, Field]:
        """The fields that are remembered for one document only."""
        return {
            "generations": self.generations,
            "text": self.own_labels,
            "caption": self.caption,
            "layers": self.layers,
            "millimetres": self.millimetres,
        }

    def remember_in(self, lasting: FigureChoices, typed: dict[str, object]) -> None:
        """Fill the fields from two dictionaries, and write each later change back to them."""

        def note(store: Any, name: str, field: Field) -> None:
            if field is not self.generations or not self._request.is_plate:
                store[name] = value_of(field)

        for store, fields in ((lasting, self._lasting_fields()), (typed, self._typed_fields())):
            for name, field in fields.items():
                if name in store:
                    set_value(field, store.get(name))
                on_change(field, partial(note, store, name, field))

    # What it shows

    def choose_format(self, name: str, title: str) -> None:
        """Turn to a format, without making that the one that is remembered."""
        self.setWindowTitle(title)
        with QSignalBlocker(self.file_format):
            set_value(self.file_format, name)
        self._forget_layers()
        self._follow_fields()

    def _forget_layers(self) -> None:
        """Start an animation in perspective, since a run passes through too many layers."""
        if self._format().is_animated:
            self.layers.setChecked(False)

    def _choose_content(self, index: int) -> None:
        """Act on a choice under Show, whose patterns may arrive later or never."""
        self.content.setCurrentIndex(self._shown_index)  # until there is something to show
        self._offers[index](partial(self._show_content, index))

    def _choose_files(self, then: Callable[[list[Source]], object]) -> None:
        folder, several = self._suggested.parent, FileMode.ExistingFiles
        if paths := choose_to_read(self, "Patterns or a Census", folder, mode=several):
            then(list(paths))

    def _show_content(self, index: int, shown: Pattern | list[Source]) -> None:
        """Switch to an entry of Show: one pattern, or a plate of several sources."""
        if self._is_finished:
            return
        was_plate, self._shown_index = self._request.is_plate, index
        self.content.setCurrentIndex(index)
        sources, is_plate = ([shown], False) if isinstance(shown, Pattern) else (shown, True)
        self._request = replace(self._request, sources=sources, is_plate=is_plate)
        if was_plate != is_plate:
            other, self._other_generations = self._other_generations, self.generations.text()
            self.generations.setText(other)
        if is_plate and (self._format().is_animated or not self._format().has_layout):
            set_value(self.file_format, "pdf")
        self._follow_fields()

    def _format(self) -> FigureFormat:
        return FORMATS[self.file_format.currentData()]

    def _applies(self, option: str) -> bool:
        """Whether one of the options in `NEEDS` suits the pattern, the format and the rest."""
        form = self._format()
        is_flat = form.has_layout and self.layers.isChecked()
        has_angle = not (form.is_model or self._request.is_plate or is_flat)
        suits = {"layers": form.has_layout, "millimetres": form.is_model, "angle": has_angle}
        return suits[option] and is_met(NEEDS[option][0], self._space)

    def _options(self) -> Options:
        if self._applies("millimetres"):
            return Options(
                generations=read_generations(self.generations.text()),
                millimetres=self.millimetres.value() or None,
            )
        shared = Options(layers=self._applies("layers") and self.layers.isChecked())
        if self._applies("angle"):
            shared = replace(self._on_screen, angle=(self.turn.value(), self.tilt.value()))
        shared = replace(
            shared,
            outlines=self.outlines.isChecked(),
            caption=self.caption.text(),
            frame_rate=self.frame_rate.value() or None,
        )
        if not self._format().has_layout:
            return replace(shared, generations=read_generations(self.generations.text()))
        labels = self.labels.currentData() or None
        if labels == _OWN_TEXT:
            text = self.own_labels.text()
            labels = tuple(each.strip() for each in text.split(";")) if text.strip() else None
        whole_period = self._request.is_plate and self.whole_period.isChecked()
        return replace(
            shared,
            generations=() if whole_period else read_generations(self.generations.text()),
            whole_period=whole_period,
            labels=labels,
            columns=self.columns.value() or None,
            width=self.across.value() or None,
            theme=self.theme.currentData(),
        )

    def _follow_fields(self) -> None:
        """Show the fields that apply to the present choices, and redraw the preview shortly."""
        is_animated, is_plate = self._format().is_animated, self._request.is_plate
        has_rows = self._depiction.has_rows and not is_plate
        has_layout, is_model = self._format().has_layout, self._format().is_model
        is_page = is_animated and not has_layout
        if has_layout != self._had_layout:
            self._had_layout = has_layout
            self._suggest_generations(has_layout)
        example = "22" if is_model else "0, 22, 44"
        frames = USUAL_FRAMES if is_page else FRAMES_WITHOUT_A_PERIOD
        usual = f"One period, or {frames} frames" if is_animated else f"The present, or {example}"
        if has_rows:
            usual = f"0-{(USUAL_ROWS if is_page else self._depiction.usual_phases) - 1}"
        self.generations.setPlaceholderText(usual)
        self.generations.setEnabled(not (is_plate and self.whole_period.isChecked()))
        self.rows.setRowVisible(self.whole_period, is_plate)
        for field in (self.labels, self.across, self.theme):
            self.rows.setRowVisible(field, has_layout)
        for words in (self.caption, self.outlines):
            self.rows.setRowVisible(words, not is_model)
        self.rows.setRowVisible(self.layers, self._applies("layers"))
        self.rows.setRowVisible(self.millimetres, self._applies("millimetres"))
        self.rows.setRowVisible(self._angle, self._applies("angle"))
        has_own_text = self.labels.currentData() == _OWN_TEXT
        self.rows.setRowVisible(self.own_labels, has_own_text and has_layout)
        self.rows.setRowVisible(self.columns, not (is_animated or has_rows or is_model))
        self.rows.setRowVisible(self.frame_rate, is_animated)
        self.copy.setVisible(not (is_animated or is_model))
        self.note.setText(
            f"The preview has up to {PATTERNS_PREVIEWED} patterns. A long PDF has several pages."
            if is_plate
            else "One file that plays the run from now on, in any browser and with no network."
            if is_page
            else "Cells are grown a little, so that those which touch hold together."
            if is_model
            else "Generations are steps on from now. To count from the start, press Reset first."
        )
        self.problem.hide()
        self._pause.start()

    def _suggest_generations(self, has_layout: bool) -> None:
        """Suggest no strip of phases for a page or a model. What was typed stays."""
        old, new = ("", self._usual_strip) if has_layout else (self._usual_strip, "")
        if self.generations.text() == old and not self._request.is_plate:
            with QSignalBlocker(self.generations):
                self.generations.setText(new)

    def _draw_preview(self) -> None:
        try:
            form, options = self._format(), self._options()
            if not form.has_layout:  # its first frame
                options = replace(options, generations=options.generations[:1], millimetres=None)
            self.preview.draw(self._request, options, form)
        except TessellifeError as error:
            self.preview.explain(error)

    # Finishing

    def _finish(self) -> None:
        self._is_finished = True
        self._pause.stop()
        self.preview.stop()

    def _copy(self) -> None:
        try:
            self.copy_requested.emit(self._request, self._options())
        except TessellifeError as error:
            self.show_problem(error)

    def show_copied(self) -> None:
        if not self._is_finished:
            self.note.setText("The image is on the clipboard.")

    def accept(self) -> None:
        """Ask for a file, and request the export. Cancelling comes back to the form as it was."""
        try:
            form, options = self._format(), self._options()
        except TessellifeError as error:
            self.show_problem(error)
            return
        name = "plate" if self._request.is_plate else self._suggested.name
        start = self._suggested.with_name(name + form.suffix)
        if path := choose_file_to_write(self, self.windowTitle(), start, {form.title: form.suffix}):
            self.done(self.DialogCode.Accepted)
            self.export_requested.emit(self._request, options, path)
