"""The Label tool, and the form in which a label is written."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialogButtonBox, QDoubleSpinBox, QPlainTextEdit, QWidget

from ....core import TessellifeError
from ....core.labels import LARGEST_SIZE, SMALLEST_SIZE, Label, Labels, on_cells
from ...document.document import Document
from ...views.camera import Point, Spot
from ..dialogs import Form
from ..documents.simulation import Simulation
from .canvas import Canvas
from .floating import Floating
from .instruments import ReadoutLayer, SwitchTool
from .label_layer import LabelLayer

_NEW_PIXELS = 18
"""About how high a new label's letters look, at any zoom."""
_CLICK_PIXELS = 4


class Labeller(QObject):
    """Shows a document's labels, and is the tool that adds, edits and moves them."""

    cursor = Qt.CursorShape.IBeamCursor

    def __init__(
        self,
        canvas: Canvas,
        simulation: Simulation,
        floating: Floating,
        hint: Callable[[str], None],
    ):
        super().__init__(canvas)
        self._canvas, self._simulation, self._hint = canvas, simulation, hint
        self.layer = LabelLayer(canvas, simulation)
        self.loose = LabelLayer(canvas, simulation, is_outlined=True)
        """Labels that are being written, dragged or pasted."""
        self.heading = ReadoutLayer(canvas, simulation)
        canvas.tool_at = SwitchTool(
            self.layer, simulation, lambda: not (self.layer.is_outlined or floating.is_active)
        ).at
        self._floating, self._palette = floating, simulation.palette
        self._pressed: Point = (0, 0)
        self._grabbed: tuple[Label, Point] | None = None
        """The label that was pressed, and the pixel of its middle."""
        self._is_dragging = False
        self._awaited: int | None = None
        """The command that puts the loose label down. That shows until the picture has it."""
        simulation.picture_changed.connect(self._follow_picture)
        floating.moved.connect(self._follow_floating)

    def set_active(self, is_active: bool) -> None:
        self.layer.is_outlined = is_active
        self.layer.update()

    def _follow_picture(self) -> None:
        if (frame := self._simulation.frame) is None:
            return
        palette, self._palette = self._palette, self._simulation.palette
        if frame.pattern.labels != self.layer.labels or palette is not self._palette:
            self.layer.set_labels(frame.pattern.labels)
        self.layer.show_readings(frame.readings)
        if self._awaited is not None and frame.commands_done >= self._awaited:
            self._preview(None, None)

    def _follow_floating(self) -> None:
        if landing := self._floating.landing:
            self.loose.set_labels(landing.pattern.labels, landing.placement.motion)
        else:
            self.loose.set_labels(())

    def _preview(self, old: Label | None, new: Label | None) -> None:
        """Show one label in place of another, without changing the document."""
        self._awaited = None
        self.loose.set_labels(_listed(new))
        if self.layer.held != _listed(old):
            self.layer.held = _listed(old)
            self.layer.update()

    def _swap(self, old: Label | None, new: Label | None) -> None:
        """Put one label in place of another, as one step to undo."""

        def swap(document: Document) -> None:
            document.begin_edit()
            document.swap_labels(_listed(old), _listed(new))

        if old == new:
            self._preview(None, None)
        else:
            self._preview(old, new)
            self._awaited = self._simulation.send(swap)

    def press(self, spot: Spot) -> None:
        self._preview(None, None)
        self._pressed, self._is_dragging = spot.pixel, False
        hit = self.layer.label_at(spot.pixel)
        self._grabbed = hit and (hit[0], (hit[1].center().x(), hit[1].center().y()))

    def drag(self, spot: Spot) -> None:
        self._is_dragging |= math.dist(spot.pixel, self._pressed) >= _CLICK_PIXELS
        if self._grabbed and self._is_dragging:
            label, (x, y) = self._grabbed
            middle = x + spot.pixel[0] - self._pressed[0], y + spot.pixel[1] - self._pressed[1]
            self._preview(label, self._put_at(label, Spot(spot.camera, middle)) or self._dragged)

    @property
    def _dragged(self) -> Label | None:
        """The grabbed label, on the last cell to which it was dragged."""
        return self.loose.labels[0] if self.loose.labels else self._grabbed and self._grabbed[0]

    def release(self, spot: Spot) -> None:
        self.drag(spot)
        if self._grabbed and self._is_dragging:
            self._swap(self._grabbed[0], self._dragged)
        elif self._grabbed:
            self._write(self._grabbed[0], spot, is_new=False)
        elif new := self._put_at(Label("Label", (), self._new_size(spot)), spot):
            self._write(new, spot, is_new=True)
        else:
            self._hint("There is no cell there to put a label on.")

    def _put_at(self, label: Label, spot: Spot) -> Label | None:
        """The label on the cell at a spot, if there is one."""
        with suppress(TessellifeError):  # cells cannot be found so far out
            view, frame = self._canvas.view, self._simulation.frame
            pattern = frame.pattern if frame else self._simulation.setup
            if len(cell := view.target(spot, pattern, adds=False)):
                return on_cells(view.space, [label], cell)[0]
        return None

    def _new_size(self, spot: Spot) -> float:
        tile = self._canvas.tile_pixels * spot.camera.scales_at(np.array([spot.pixel]))[0]
        size = float(f"{_NEW_PIXELS / tile:.1g}")
        return min(max(size, SMALLEST_SIZE), LARGEST_SIZE)

    def _write(self, label: Label, spot: Spot, is_new: bool) -> None:
        """Open the form for a label, clear of the label itself."""
        old = None if is_new else label
        form = LabelForm(self._canvas, label, is_new, lambda new: self._swap(old, new))
        form.changed.connect(lambda new: self._preview(old, new))
        form.rejected.connect(lambda: self._preview(None, None))
        self._preview(old, label)
        form.adjustSize()
        x, y = map(round, spot.pixel)
        y += 60 if y < self._canvas.height() / 2 else -90 - form.height()
        form.move(self._canvas.mapToGlobal(QPoint(max(x - form.width() // 2, 0), y)))
        form.open()


def _listed(label: Label | None) -> Labels:
    return () if label is None else (label,)


class LabelForm(Form):
    """Asks for a label's text and size. `take` gets the label, or None to delete it."""

    changed = Signal(object)
    """With the label as it now stands, or None if it has no text."""

    def __init__(
        self, parent: QWidget, label: Label, is_new: bool, take: Callable[[Label | None], None]
    ):
        title, verb = ("New Label", "Add") if is_new else ("Label", "Apply")
        super().__init__(parent, title, verb, "Shift+Return starts a new line.")
        self._label, self._take = label, take
        self.text = self.add("&Text", QPlainTextEdit(tabChangesFocus=True))
        self.text.setPlainText("" if is_new else label.text)
        self.text.setFixedHeight(4 * self.fontMetrics().lineSpacing())
        self.text.selectAll()
        self.text.installEventFilter(self)
        self.tiles = self.add("&Size", QDoubleSpinBox(suffix=" tiles high"))
        self.tiles.setRange(SMALLEST_SIZE, LARGEST_SIZE)
        self.tiles.setValue(label.size)
        self.tiles.setSingleStep(
            10 ** math.floor(math.log10(label.size)) / 2 if label.size >= 1 else 0.1
        )
        self._first_size = self.tiles.value()
        if not is_new:
            (buttons,) = self.findChildren(QDialogButtonBox)
            self.delete = buttons.addButton("&Delete", QDialogButtonBox.ButtonRole.ResetRole)
            self.delete.setAutoDefault(False)
            self.delete.clicked.connect(self._delete)
        self.text.textChanged.connect(self._announce)
        self.tiles.valueChanged.connect(self._announce)

    def _written(self) -> Label | None:
        text, size = self.text.toPlainText().strip(), self.tiles.value()
        size = self._label.size if size == self._first_size else size  # the field rounds it
        return replace(self._label, text=text, size=size) if text else None

    def _announce(self) -> None:
        try:
            self.changed.emit(self._written())
            self.problem.hide()
        except TessellifeError as error:
            self.show_problem(error)

    def _delete(self) -> None:
        self.text.clear()
        self.accept()

    def submit(self) -> None:
        self._take(self._written())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Let Return in the text finish the form."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            is_return = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            if is_return and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self.accept()
                return True
        return False
