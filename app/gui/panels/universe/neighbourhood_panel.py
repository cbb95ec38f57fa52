"""Choosing or painting a neighbourhood, and typing the counts that go with it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from .....core import Rule
from .....core.rules.families.shapes import HEAVIEST
from ....document.editing.neighbourhood_editing import NeighbourhoodDraft, shapes_on
from ...eliding import ElidingField
from ...widgets import Choice, TickBox, column, holding, label, leave_wheel_to_panel, row
from .weights_picture import WeightsPicture

_COUNTS_TIP = (
    "The sums of live neighbours' weights at which a cell {}, such as 3,6-9.\n"
    "A cell counts itself only if the middle tile is painted."
)
_FIELDS = {
    "Born with": _COUNTS_TIP.format("is born"),
    "Survives with": _COUNTS_TIP.format("survives"),
    "States weigh": "What a neighbour counts in each state from 0, such as 0,2,1",
}


class NeighbourhoodPanel(QWidget):
    """Shows a `NeighbourhoodDraft`. Nothing above the picture changes size while it is painted."""

    typing_finished = Signal()

    def __init__(
        self, draft: NeighbourhoodDraft, request: Callable[[Callable[[], object]], object]
    ):
        """`request` is given a function that makes the changed draft, and returns any refusal."""
        super().__init__()
        self._draft, self._request = draft, request
        self.shapes = Choice("Shape of the neighbourhood")
        self.shapes.setPlaceholderText("Your own shape")
        self.reach = _spin("Range", 1, draft.stencil.tiling.longest_range, "How far neighbours lie")
        self.picture = WeightsPicture(draft.stencil)
        self.weight = _spin("Weight", -HEAVIEST, HEAVIEST, "What a neighbour that you paint counts")
        self.weight.setValue(self.picture.weight)
        self.symmetric = TickBox("Symmetric")
        self.symmetric.setToolTip("Also paint the tiles to which a turn or a flip takes each one")
        self._wants_symmetry = True
        """False once the user has unticked Symmetric, until another pattern is shown."""
        self.note = label(role="note", wrap=True)
        top = row(self.shapes, self.reach, stretch=self.shapes)
        brush = row(self.weight, self.symmetric, stretch=self.weight)
        layout = column(top, self.picture, brush, spacing=4)
        self.fields: list[QLineEdit] = []
        self._rows: list[QWidget] = []
        for n, (caption, tip) in enumerate(_FIELDS.items()):
            field, name = ElidingField(), label(caption)
            field.setAccessibleName(caption)
            field.setToolTip(tip)
            field.editingFinished.connect(partial(self._take_field, n))
            field.returnPressed.connect(partial(self._finish_typing, n))
            name.setMinimumWidth(max(map(name.fontMetrics().horizontalAdvance, _FIELDS)) + 4)
            self.fields.append(field)
            self._rows.append(holding(column(row(name, field, stretch=field))))
            layout.addWidget(self._rows[-1])
        layout.addWidget(self.note)
        self.setLayout(layout)
        self.tab_order: list[QWidget] = [self.shapes, self.reach, self.picture, self.weight]
        self.tab_order += self.symmetric, *self.fields
        leave_wheel_to_panel(self)
        self.shapes.activated.connect(self._pick_shape)
        self.reach.valueChanged.connect(lambda n: request(lambda: self._draft.with_reach(n)))
        self.picture.pressed.connect(self.typing_finished)  # a half-typed weight then counts
        self.picture.painted.connect(lambda made: request(lambda: self._draft.with_stencil(made)))
        self.weight.valueChanged.connect(partial(setattr, self.picture, "weight"))
        self.symmetric.toggled.connect(partial(setattr, self.picture, "is_symmetric"))
        self.symmetric.clicked.connect(lambda on: setattr(self, "_wants_symmetry", on))
        self.symmetric.setChecked(True)
        self.reset_symmetry()

    def reset_symmetry(self) -> None:
        """Tick Symmetric just if the shape is symmetric, whatever the user last chose."""
        self._wants_symmetry = True
        self.symmetric.setChecked(self._draft.stencil.is_symmetric)

    def put_away(self) -> None:
        """Hide the panel. Anything half typed is dropped, since it was meant for the last rule."""
        for field in self.fields:
            field.setModified(False)
        with QSignalBlocker(self.reach):
            if self.isAncestorOf(self.window().focusWidget()):
                self.typing_finished.emit()  # or Qt would give the keys to the next field
            self.hide()

    def _pick_shape(self, index: int) -> None:
        letter, draft = self.shapes.itemData(index), self._draft
        self._request(partial(draft.with_shape, letter) if letter else draft.with_usual_neighbours)

    def show_draft(self, draft: NeighbourhoodDraft, rule: Rule) -> None:
        if draft.stencil not in (self._draft.stencil, self.picture.stencil):  # not by a stroke
            self.symmetric.setChecked(self._wants_symmetry and draft.stencil.is_symmetric)
        self._draft = draft
        self.shapes.clear()
        self.shapes.addItem("Usual neighbours")
        for letter, title in shapes_on(draft.stencil.tiling).items():
            self.shapes.addItem(title, letter)
        self.shapes.view().setMinimumWidth(self.shapes.view().sizeHintForColumn(0) + 8)
        self.shapes.setCurrentIndex(self.shapes.findData(draft.letter) if draft.letter else -1)
        with QSignalBlocker(self.reach):
            self.reach.setValue(draft.stencil.reach)
        self.picture.show_stencil(draft.stencil)
        for field, holder, text in zip(self.fields, self._rows, draft.texts, strict=True):
            field.setText(text or "")
            field.setCursorPosition(0)
            holder.setVisible(text is not None)
        self.note.setText(draft.note(rule))

    def _finish_typing(self, number: int) -> None:
        if self._take_field(number):
            self.typing_finished.emit()

    def _take_field(self, number: int) -> bool:
        """Take a field's text, and return whether it is good. If not, it stays to be corrected."""
        field = self.fields[number]
        typed = field.text()
        if field.isModified() and self._request(partial(self._draft.with_text, number, typed)):
            field.setText(typed)
            return False
        return True


def _spin(name: str, least: int, most: int, tip: str) -> QSpinBox:
    spin = QSpinBox(minimum=least, maximum=most, prefix=f"{name} ")
    spin.setAccessibleName(name)
    spin.setToolTip(tip)
    spin.setKeyboardTracking(False)
    spin.setMinimumWidth(spin.fontMetrics().horizontalAdvance(f"{name} 0000000"))  # less than Qt's
    return spin
