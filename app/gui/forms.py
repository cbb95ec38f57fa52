"""The editor's forms."""

import random
from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QDoubleSpinBox, QLineEdit, QPlainTextEdit, QWidget

from ...core import Pattern, TessellifeError
from ...core.editing.selection import Selection
from ..document.editing.rule_editing import read_table_text, table_text, why_no_table
from ..document.typed_generation import typed_generation
from ..views.camera import Camera
from ..views.plane.viewport import FARTHEST, Viewport
from ..views.table import handling_of, view_of
from .dialogs import Form
from .widgets import label


class GoToForm(Form):
    """Asks for the coordinates on which to centre the view."""

    def __init__(self, parent: QWidget, view: Viewport, go: Callable[[float, float], None]):
        super().__init__(parent, "Go To", "Go", "The shortest edge is 1, and y grows downwards.")
        self._go = go
        limits = partial(QDoubleSpinBox, decimals=1, minimum=-FARTHEST, maximum=FARTHEST)
        self.fields = [self.add("x", limits(value=view.x)), self.add("y", limits(value=view.y))]
        self.fields[0].selectAll()

    def submit(self) -> None:
        self._go(self.fields[0].value(), self.fields[1].value())


class RandomFillForm(Form):
    """Asks for the area, density and seed of a random fill."""

    def __init__(
        self,
        parent: QWidget,
        setup: Pattern,
        camera: Camera,
        selection: Selection | None,
        side: int,
        density: float,
        fill: Callable[[Selection, float, int], None],
    ):
        super().__init__(
            parent, "Random Fill", "Fill", "The same seed, area and density give the same cells."
        )
        self._fill, self._camera = fill, camera
        handling = self._handling = handling_of(view_of(setup.tiling))
        self._areas = {"The selection": selection} if selection else {}
        self._areas |= handling.areas_to_fill(camera, setup)
        self.area = self.add_choice("Area", [*self._areas, handling.typed_area])
        self.sides = [
            self.add_number(name, side, 1, handling.longest_side, f" {handling.unit}")
            for name in handling.side_names
        ]
        self.density = self.add_number("Density", round(100 * density), 1, 100, " %")
        self.seed = self.add_number("Seed", random.randrange(1, 10_000), 0, 2**31 - 1)
        self.area.currentTextChanged.connect(self._show_size)
        self._show_size(self.area.currentText())

    def _show_size(self, area: str) -> None:
        """Show the sides only if the chosen area is a box of a typed size."""
        for side in self.sides:
            self.rows.setRowVisible(side, area == self._handling.typed_area)

    def submit(self) -> None:
        typed = self._handling.box_in_view(self._camera, [side.value() for side in self.sides])
        area = self._areas.get(self.area.currentText(), typed)
        self._fill(area, self.density.value() / 100, self.seed.value())


class GenerationForm(Form):
    """Asks for a generation to go to, no earlier than `first`."""

    def __init__(self, parent: QWidget, now: int, first: int, go: Callable[[int], None]):
        note = (
            "Such as 5,000, 2^40 or 1e12, or +100 and -100 from the present. "
            "{key:deselect} stops a long way."
        )
        super().__init__(parent, "Go to Generation", "Go", note)
        self._now, self._first, self._go = now, first, go
        self.field = self.add("Generation", QLineEdit(str(now)))
        self.field.selectAll()

    def submit(self) -> None:
        goal = typed_generation(self.field.text(), self._now)
        if goal < self._first:
            raise TessellifeError(f"the timeline begins at generation {self._first:,}")
        self._go(goal)


class DescriptionForm(Form):
    """Asks for a pattern's name, author and comments."""

    def __init__(self, parent: QWidget, setup: Pattern, describe: Callable[[str, str, str], None]):
        super().__init__(parent, "Name and Comments", "Apply")
        self._describe = describe
        self.name = self.add("Name", QLineEdit(setup.name))
        self.author = self.add("Author", QLineEdit(setup.author))
        self.comments = self.add("Comments", QPlainTextEdit(setup.comments, tabChangesFocus=True))
        self.resize(520, 340)

    def submit(self) -> None:
        self._describe(
            self.name.text().strip(), self.author.text().strip(), self.comments.toPlainText()
        )


class TableForm(Form):
    """Lets the user write a rule as a table of conditions, and gives its text to `choose`."""

    _HELP = (
        "The first line is like “4 states”. Each row, such as “0: n2>=1 -> 1”, gives a cell's "
        "state (or * for any), conditions on its neighbours, and its next state. n2>=1 means at "
        "least one neighbour in state 2, and n0 counts dead ones. The first row that fits wins. "
        "If none fits, the cell dies."
    )
    _NO_TABLE = "This rule cannot be shown as a table: {}. A table that you write replaces it."

    def __init__(self, parent: QWidget, setup: Pattern, choose: Callable[[str], None]):
        text = table_text(setup.rule)
        super().__init__(parent, "Rule as a Table", "Apply" if text else "Replace Rule", self._HELP)
        self._setup, self._choose = setup, choose
        if not text:
            self.rows.addRow(label(self._NO_TABLE.format(why_no_table(setup.rule)), wrap=True))
        self.text = QPlainTextEdit(text, tabChangesFocus=True)
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.text.setAccessibleName("The table")
        self.rows.addRow(self.text)
        self.resize(480, 380)
        self.text.textChanged.connect(self._follow_text)
        self._follow_text()

    def _follow_text(self) -> None:
        """Clear the last complaint, and allow Apply only if something is written."""
        self.problem.hide()
        self.go_button.setEnabled(bool(self.text.toPlainText().strip()))

    def submit(self) -> None:
        rule = read_table_text(self.text.toPlainText(), self._setup)
        if rule != self._setup.rule:
            self._choose(str(rule))
