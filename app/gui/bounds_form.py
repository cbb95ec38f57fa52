"""The form in which a universe gets its edges."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from ...core import Patch, Pattern
from ...core.bounds import Bounds
from ...tilings.arrays import Box
from ..document.editing.edge_choices import Sizes, choice_for, edge_choices
from ..views.table import plane_view_of
from .dialogs import Form

_LONGEST = 1_000_000
_USUAL_SIDES = {1: (40,), 2: (40, 30), 3: (40, 40, 40)}
"""The sizes that the form begins with, by the space's number of dimensions."""


class BoundsForm(Form):
    """Asks for the shape and size of a universe's edges, and gives the bounds to `choose`."""

    def __init__(
        self,
        parent: QWidget,
        setup: Pattern,
        seen: Callable[[], Box],
        choose: Callable[[Bounds | None], None],
    ):
        """`seen` gives the part of the plane that is in view. Only a patch needs it."""
        super().__init__(parent, "Edges", "Apply")
        self._setup, self._seen, self._choose = setup, seen, choose
        self._choices = {choice.title: choice for choice in edge_choices(setup.tiling)}
        self.shape = self.add_choice("Edges", list(self._choices))
        choice, sizes = choice_for(setup.bounds)
        usual = _USUAL_SIDES[setup.tiling.dimensions]
        self.sides = {
            name: self.add_number(name, min(side, _LONGEST) or default, 1, _LONGEST)
            for name, side, default in zip(("Width", "Height", "Depth"), sizes, usual, strict=False)
        }
        self.shift, self.rise = (
            self.add_number(name, value if abs(value) <= _LONGEST else 0, -_LONGEST, _LONGEST)
            for name, value in (("Shift", sizes.shift), ("Rise", sizes.rise))
        )
        self.shape.setCurrentText(choice.title)
        self.shape.currentTextChanged.connect(self._explain)
        self.note.setMinimumHeight(4 * self.fontMetrics().lineSpacing())
        self.note.show()
        self._explain(self.shape.currentText())

    def _explain(self, title: str) -> None:
        """Describe the chosen shape, and offer only the fields that it has."""
        choice = self._choices[title]
        self.note.setText(choice.note)
        for name, field in self.sides.items():
            field.setEnabled(name in choice.fields)
        self.rows.setRowVisible(self.shift, "Shift" in choice.fields)
        self.rows.setRowVisible(self.rise, "Rise" in choice.fields)

    def submit(self) -> None:
        width, height, depth, *_ = *(field.value() for field in self.sides.values()), 1, 1
        sizes = Sizes(width, height, depth, self.shift.value(), self.rise.value())
        bounds = self._choices[self.shape.currentText()].make(sizes)
        if isinstance(bounds, Patch):
            bounds = self._centred_patch(width, height)
        self._setup.rule.check(self._setup.tiling, bounds)
        self._choose(bounds)

    def _centred_patch(self, width: int, height: int) -> Patch:
        """A patch about the middle of the present one, or else of the view."""
        now = self._setup.bounds
        left, top, right, bottom = now.box if isinstance(now, Patch) else self._seen()
        x, y = round((left + right - width) / 2), round((top + bottom - height) / 2)
        return Patch(*plane_view_of(self._setup.plane).editable((x, y, x + width, y + height)))
