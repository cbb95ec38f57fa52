"""Selecting with a click, a rectangle or a lasso, and dragging what is selected."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QObject, Qt, Signal

from ....core.analysis.clicking import Clicked
from ....core.editing.selection import Selection
from ...document.document import Document
from ...views.camera import Spot
from ...views.handling import Handling
from ...views.table import handling_of
from ..documents.simulation import Simulation
from ..jobs import Job
from .canvas import Canvas
from .selection_size import SelectionSize

_LEAST_TILE_PIXELS = 0.1
_CUT_SHORT = "That goes on too far for one click, so only the part near the pointer is selected."


class Selector(QObject):
    """The tool that selects an object or an area, and drags a selection. Shift adds to it."""

    cursor = Qt.CursorShape.ArrowCursor
    changed = Signal()
    found = Signal()
    """A click has found an object."""
    lifted = Signal(object)
    """A drag has begun, at this place within the selection."""
    dropped = Signal(object)

    def __init__(self, canvas: Canvas, simulation: Simulation, hint: Callable[[str], None]):
        super().__init__(canvas)
        self._canvas, self._simulation, self._hint = canvas, simulation, hint
        self._layer = canvas.add_layer()
        self.size = SelectionSize(canvas, simulation)
        self.is_lasso = False
        self.selection: Selection | None = None
        self._shown: Selection | None = None
        """What is outlined, which may still be being drawn."""
        self._section: Hashable = None
        self._path: list[Spot] = []
        self._may_move = self._is_moving = self._is_adding = False
        self._clicks: list[object] = []
        """The clicks, or a Select All, whose cells the worker is still finding."""
        simulation.failed.connect(lambda _: self._clicks.clear())
        canvas.view_changed.connect(self._follow_camera)

    def select(self, selection: Selection | None) -> None:
        self._clicks.clear()
        self._take(selection)

    def select_all(self) -> None:
        """Select the whole pattern. Later commands wait for that, as they do for a click."""
        handling = self._handling

        def find(document: Document) -> Selection | None:
            return handling.everything(document.universe.snapshot())

        def take(everything: Selection | None) -> None:
            if find in self._clicks:
                self._clicks.remove(find)
                self._take(everything)

        self._clicks.append(find)
        self._simulation.ask(find, take)

    def after_clicks(self, command: Callable[[], object]) -> None:
        """Run a command once the objects that have been clicked are selected."""
        if self._clicks:
            self._simulation.ask(lambda document: None, lambda _: command())
        else:
            command()

    def _take(self, selection: Selection | None) -> None:
        self.selection = None if selection is None or selection.is_empty else selection
        self._show(self.selection)
        self.changed.emit()

    @property
    def _handling(self) -> Handling:
        return handling_of(self._canvas.view)

    def _show(self, selection: Selection | None) -> None:
        self._shown = None if selection is None or selection.is_empty else selection
        self._outline()
        self.size.show(selection)

    def _outline(self) -> None:
        camera, colour, shapes = self._canvas.camera, self._simulation.palette.highlight, []
        if self._shown:
            self._section = self._handling.section(camera)
            shapes = self._handling.outlines(self._shown, camera, colour)
        self._layer.set_shapes(shapes)

    def _follow_camera(self) -> None:
        if self._shown and self._handling.section(self._canvas.camera) != self._section:
            self._outline()

    def press(self, spot: Spot) -> None:
        self._path, self._is_moving = [spot], False
        self._is_adding = bool(self._canvas.modifiers & Qt.KeyboardModifier.ShiftModifier)
        self._may_move = not self._is_adding and self._takes_hold(spot)

    def _takes_hold(self, spot: Spot) -> bool:
        """Whether a drag from a spot moves the selection, rather than draws another."""
        selection, frame = self.selection, self._simulation.frame
        if not selection or self.size.holds_nothing or not self._handling.is_on(selection, spot):
            return False
        if self.is_lasso and frame:  # from empty ground, it goes round a part of the selection
            is_seen = self._canvas.tile_pixels >= 1
            return is_seen and bool(
                frame.pattern.store.states_at(self._canvas.view.pick(spot)).any()
            )
        return True

    def drag(self, spot: Spot) -> None:
        if self._handling.pixels_between(self._path[-1], spot) < 3 or self._is_moving:
            return
        if self._may_move:
            self._is_moving = True
            self.lifted.emit(self._handling.place_at(self._path[0]))
        else:
            self._path.append(spot)
            self._show(self._added(self._drawn()))

    def release(self, spot: Spot) -> None:
        self.drag(spot)
        if self._is_moving:
            self.dropped.emit(spot)
        elif len(self._path) == 1:
            self._click(spot)
        else:
            self._select_and_snap(self._drawn())

    def _added(self, part: Selection) -> Selection:
        """A new part, joined to the selection if Shift was held."""
        return self.selection.joined(part) if self._is_adding and self.selection else part

    def _click(self, spot: Spot) -> None:
        """Have the worker find the object at a spot, and add that to what is left selected."""
        handling = self._handling

        def find(document: Document) -> Clicked | None:
            clicked = handling.object_under(document.universe, spot)
            if clicked and document.is_running:  # or a ship would fly out of its selection
                document.pause()
            return clicked

        def add(clicked: Clicked | None) -> None:
            if spot not in self._clicks:
                return
            self._clicks.remove(spot)
            if clicked:
                self.found.emit()
                part = clicked.selection
                self._take(self.selection.joined(part) if self.selection else part)
                if clicked.is_cut:
                    self._hint(_CUT_SHORT)

        if not self._is_adding:
            self.select(None)
        if self._canvas.tile_pixels >= _LEAST_TILE_PIXELS:
            self._clicks.append(spot)
            self._simulation.ask(find, add)

    def _drawn(self) -> Selection:
        """The selection that the pointer's path makes so far."""
        frame = self._simulation.frame
        shown = frame.pattern if frame else self._simulation.setup
        is_thin = bool(self._canvas.modifiers & Qt.KeyboardModifier.ControlModifier)
        return self._handling.drawn(self._path, self.is_lasso, shown, is_thin)

    def _select_and_snap(self, drawn: Selection) -> None:
        """Select a drawn shape at once, and snap it to the tiles' edges in the background."""
        before, tiling = self.selection if self._is_adding else None, self._simulation.setup.tiling
        self.select(shown := self._added(drawn))

        def snap(snapped: Selection) -> None:
            if self.selection is shown:
                self._take(before.joined(snapped) if before else snapped)

        Job(lambda progress: drawn.snapped(tiling)).start(self, snap)
