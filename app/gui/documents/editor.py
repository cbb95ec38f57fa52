"""The tools, and the commands that change cells."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from ....core import Pattern
from ....core.bounds import Bounds
from ....core.editing.kaleidoscope import Kaleidoscope, symmetry_names
from ....core.editing.selection import Selection
from ....core.marks.states import MARKED, WALL
from ....patterns.catalogue.starts import Start, usual_soup
from ....tilings.rigid import AnySymmetry
from ...document.document import Document
from ...document.editing.moving import SelectionMover, advance_outside, remark_on_turn
from ...document.editing.paste_policy import Landing, Paste, begin_paste
from ...views.camera import Spot
from ...views.handling import Handling
from ...views.plane.viewport import Viewport, viewport_of
from ...views.table import handling_of
from ...views.view import Extent
from ..bounds_form import BoundsForm
from ..canvas.banner import Banner
from ..canvas.canvas import Canvas
from ..canvas.changes import ChangeMarks
from ..canvas.floating import Floating
from ..canvas.labeller import Labeller
from ..canvas.pen import Pen
from ..canvas.pins import Pins
from ..canvas.ruler import RulerTool
from ..canvas.selector import Selector
from ..canvas.tool import Tool
from ..commands.actions import is_offered
from ..forms import DescriptionForm, GoToForm, RandomFillForm
from ..jobs import Job
from ..widgets import sentence
from .dragging import Dragging
from .simulation import Simulation

TOOLS = ("draw", "erase", "select", "lasso", "pan", "pin", "ruler", "label")
_MARKS = {"mark": MARKED, "wall": WALL}
"""The tools that only the Marks menu offers."""
PASSING_TOOLS = ("pin", "ruler", "label", *_MARKS)
"""The tools that last only until Esc or a change of tab brings back the one before."""
_HOW_TO_MOVE = "Drag the selected object to move it, or press the arrow keys."


class Editor(QObject):
    """One pane's tools, selection and floating paste, and the commands that use them."""

    tool_changed = Signal(str)

    def __init__(self, canvas: Canvas, simulation: Simulation, banner: Banner):
        super().__init__(canvas)
        self._canvas, self._simulation, self._banner = canvas, simulation, banner
        self.pen = Pen(canvas, simulation, banner.hint)
        self.selector = Selector(canvas, simulation, banner.hint)
        self.selector.found.connect(lambda: banner.introduce(_HOW_TO_MOVE))
        self.floating = Floating(canvas, simulation, banner)
        self.pins = Pins(canvas, simulation, banner.hint)
        self.ruler = RulerTool(canvas, simulation, banner.complain)
        self.labeller = Labeller(canvas, simulation, self.floating, banner.hint)
        self.changes = ChangeMarks(canvas, simulation)
        self._mover = SelectionMover()
        """Turns, nudges and advances the selection. Only the worker's thread may use it."""
        self._moves: dict[tuple[int, int], Selection | None] = {}
        """Where the selection goes when Undo or Redo leads from one revision to another."""
        self._copied_from: Extent | None = None
        self.tool = self.lasting_tool = "draw"
        """The tool in use, and the last one that was not a passing tool."""
        self.state = 1
        self._densities: dict[Start, float] = {}
        """The last density of a random fill, for each usual soup that it began from."""
        self.symmetry = ""
        self.symmetries: tuple[str, ...] = ()
        """The name of the symmetry that the pen draws with, and of all that it could."""
        self._dragging = Dragging(simulation, self.selector, self.floating, self._move)
        self.floating.ended.connect(lambda: self.use_tool(self.tool))
        self.floating.landing_changed.connect(
            lambda: self.selector.size.caption.setVisible(not self.floating.is_active)
        )
        canvas.arrow_pressed.connect(
            lambda x, y: self.selector.after_clicks(partial(self.nudge, x, y))
        )
        if is_offered("symmetry", canvas.view.space):
            simulation.opened.connect(self._find_symmetries)
            simulation.setup_changed.connect(self._follow_rule)
        simulation.failed.connect(self._restore_tool)

    @property
    def _viewport(self) -> Viewport:
        return viewport_of(self._canvas.camera)

    @property
    def _handling(self) -> Handling:
        return handling_of(self._canvas.view)

    def use_tool(self, name: str) -> None:
        """Give the mouse the tool of this name, and drop any floating paste."""
        if not is_offered(name, self._canvas.view.space):
            name = "draw"
        self.tool = name
        if name not in PASSING_TOOLS:
            self.lasting_tool = name
        self.ruler.clear()
        self.labeller.set_active(name == "label")
        self.floating.cancel()
        self.pen.state = self.state if name == "draw" else _MARKS.get(name, 0)
        self.pen.draws_marks = name in _MARKS
        self.selector.is_lasso = name == "lasso"
        tools: dict[str, Tool | None] = {
            "draw": self.pen,
            "erase": self.pen,
            **dict.fromkeys(_MARKS, self.pen),
            "pin": self.pins,
            "ruler": self.ruler,
            "label": self.labeller,
            "pan": None,
        }
        self._canvas.set_tool(tools.get(name, self.selector))
        self.tool_changed.emit(name)

    def _restore_tool(self, *_: object) -> None:
        """Give the mouse its chosen tool again, unless a paste is floating."""
        if not self.floating.is_active:
            self.use_tool(self.tool)

    def draw_in_state(self, state: int) -> None:
        """Take up the pen, to draw cells in this state."""
        self.state = state
        self.use_tool("draw")

    def _follow_rule(self) -> None:
        if not self._simulation.is_loading:  # other neighbours make another graph
            self._find_symmetries()

    def _find_symmetries(self) -> None:
        """Work out in the background which symmetries the pen can draw with under this rule."""
        rule = self._simulation.setup.rule

        def offer(names: tuple[str, ...]) -> None:
            self.symmetries = names

        Job(lambda progress: symmetry_names(rule)).start(self, offer, self._banner.complain)

    def draw_with_symmetry(self, name: str) -> None:
        """Have the pen repeat its strokes about a point near the view's middle. "" turns it off."""
        rule, middle = self._simulation.setup.rule, self._handling.place_at(self._canvas.middle)

        def use(kaleidoscope: Kaleidoscope | None) -> None:
            self.symmetry = name if kaleidoscope else ""
            self.pen.set_kaleidoscope(kaleidoscope)

        use(None)
        if name:
            job = Job(lambda progress: Kaleidoscope.near(rule, name, middle))
            job.start(self, use, self._banner.complain)
            self.use_tool("draw")

    # The selection

    def select_all(self) -> None:
        self.selector.select_all()

    @property
    def is_busy(self) -> bool:
        """Whether Esc has a paste or a passing tool to end."""
        return self.floating.is_active or self.tool in PASSING_TOOLS

    def escape(self) -> None:
        """Do what Esc does: end the paste, a passing tool, or else the selection."""
        if self.floating.is_active:
            self.floating.cancel()
        elif self.tool in PASSING_TOOLS:
            self.use_tool(self.lasting_tool)
        else:
            self.selector.select(None)
            self.changes.clear()
        self._banner.dismiss()

    def with_selection(
        self, then: Callable[[Pattern], object], is_credited: bool = False, is_copy: bool = False
    ) -> None:
        """Hand over the selected live cells, or the whole pattern if nothing is selected.

        `is_credited` gives a selection the pattern's name and author, for showing to others.
        `is_copy` prepares it for the clipboard.
        """
        selection, whole = self.selector.selection, self._simulation.setup
        is_copy &= is_offered("paste", whole.tiling)
        copied = partial(self._handling.copied, camera=self._canvas.camera) if is_copy else None

        def chosen(document: Document) -> Pattern:
            if not selection:
                everything = document.universe.snapshot()
                self._copied_from = self._simulation.view.extent(everything)
                return everything
            part = selection.rejoined(document.copy(selection))
            self._copied_from = self._simulation.view.extent(part)
            is_less = whole.name and part.population < document.universe.population
            name = f"Part of {whole.name}" if is_less else whole.name
            return part.changed(name=name, author=whole.author) if is_credited else part

        self._simulation.ask(lambda d: copied(chosen(d)) if copied else chosen(d), then)

    def _on_selection(self, command: Callable[[Document, Selection], object]) -> None:
        """Send the worker a command about the selection, or hint that there is none."""
        if selection := self.selector.selection:
            self._simulation.send(lambda document: command(document, selection))
        else:
            self._banner.hint("Select some cells first.")

    def delete(self) -> None:
        """Remove the selected cells."""
        self._on_selection(Document.cut)

    def clear_outside(self) -> None:
        """Remove all but the selected cells."""
        self._on_selection(Document.clear_outside)

    def advance_rest(self) -> None:
        """Run everything but the selection for one generation."""
        self._on_selection(advance_outside)

    def shrink_selection(self) -> None:
        """Shrink the selection to the box around its live cells, never beyond where it was."""
        selection = self.selector.selection

        def shrink(shrunk: Selection | None) -> None:
            if shrunk:
                self.selector.select(shrunk)
            else:
                self._banner.hint("Select some live cells first.")

        self._simulation.ask(
            lambda document: selection and selection.shrunk_to(document.copy(selection)),
            shrink,
        )

    def fit_selection(self) -> None:
        """Move and zoom the view to show the whole selection."""
        if selection := self.selector.selection:
            self._canvas.show_extent(self._handling.extent_of(selection))
        else:
            self._banner.hint("Select some cells first.")

    def paste(self, pattern: Pattern, at: Spot | None = None) -> None:
        """Float a pattern of the open tiling under the pointer, or put it down `at` a spot."""
        self._canvas.set_tool(None)  # a click meant to place it must not draw instead
        self._simulation.ask(
            lambda document: (
                begin_paste(document, pattern),
                self._simulation.view.extent(pattern) == self._copied_from,
            ),
            lambda got: self._float(at, *got),
        )

    def _float(self, at: Spot | None, paste: Paste, is_from_here: bool) -> None:
        """Let a prepared paste follow the pointer until a click puts it down."""

        def drop(landing: Landing) -> None:
            if paste.notes:
                self._banner.hint(" ".join(paste.notes))
            elif not self.floating.is_active:
                self._banner.end_hint()
            self._simulation.send(landing.put_down)

        self._restore_tool()
        if paste.bounded is not None:
            self._canvas.show_extent(self._canvas.view.extent_of_bounds(paste.bounded))
        if not paste.pattern.is_blank:
            self.floating.start(paste.pattern, drop, is_from_here=is_from_here)
            self._canvas.set_tool(self.floating)
            self._canvas.setFocus()
        more = "" if paste.pattern.is_blank else self._canvas.view.paste_hint
        self._banner.hint(f"{paste.hint} {more}".strip())
        if at is not None:
            self.floating.drop_at(at)

    def transform(self, symmetry: AnySymmetry) -> None:
        """Turn or flip what floats; or else the selection, or else everything, where it lies."""
        selection = self.selector.selection
        symmetry, remark = self._handling.as_seen(self._canvas.camera, symmetry)
        if remark := remark or remark_on_turn(self._simulation.setup.rule, symmetry):
            self._banner.hint(sentence(remark))
        viewer = self._handling.viewer(self._canvas.camera, symmetry)
        if self.floating.is_active:
            self.floating.turn(symmetry, viewer)
        else:
            self._move(lambda document: self._mover.turn(document, selection, symmetry, viewer))
            if selection is None:
                self._canvas.fit_if_cut_off()

    def advance(self) -> None:
        """Run what floats, or else the selection, for one generation."""
        if self.floating.is_active:
            self.floating.advance()
        elif selection := self.selector.selection:
            self._move(partial(self._mover.advance, selection=selection))
        else:
            self._banner.hint("Select some cells first.")

    def nudge(self, right: int, down: int, nearer: int = 0) -> None:
        """Nudge what floats, or else the selection, or else the view."""
        camera, selection = self._canvas.camera, self.selector.selection
        if not (self.floating.is_active or selection or nearer):
            self._canvas.pan(-right * camera.width // 10, -down * camera.height // 10)
            return
        direction = self._handling.direction(camera, right, down, nearer)
        viewer = self._handling.viewer(camera)
        if self.floating.is_active:
            self.floating.nudge(direction, viewer)
        elif selection:
            self._move(lambda document: self._mover.nudge(document, selection, direction, viewer))
        else:
            self._banner.hint("Select some cells first.")

    def _move(self, move: Callable[[Document], Selection | None]) -> None:
        """Have the worker move some cells, and then select the place where they went."""

        def follow(before: int, moved: Selection | None, after: int) -> None:
            if self.selector.selection is not None:  # it may have been dropped meanwhile
                if before != after:
                    self._moves |= {
                        (before, after): moved,
                        (after, before): self.selector.selection,
                    }
                self.selector.select(moved)

        self._simulation.ask(lambda d: (d.revision, move(d), d.revision), lambda got: follow(*got))

    def retrace(self, step: Callable[[Document], object]) -> None:
        """Undo or redo. If that step moved the selection, it goes along."""

        def follow(before: int, _: object, after: int) -> None:
            if self.selector.selection and (place := self._moves.get((before, after))):
                self.selector.select(place)

        self._banner.cut_hint_short()
        self._simulation.ask(lambda d: (d.revision, step(d), d.revision), lambda got: follow(*got))

    # Forms

    def ask_where_to_go(self) -> None:
        def go(x: float, y: float) -> None:
            self._canvas.move_camera(self._viewport.centred(x, y))

        GoToForm(self._canvas, self._viewport, go).open()

    def ask_for_description(self) -> None:
        def describe(name: str, author: str, comments: str) -> None:
            self._simulation.send(lambda document: document.describe(name, author, comments))

        DescriptionForm(self._canvas, self._simulation.setup, describe).open()

    def ask_for_bounds(self) -> None:
        setup = self._simulation.setup
        BoundsForm(self._canvas, setup, lambda: self._viewport.box, self._set_bounds).open()

    def _set_bounds(self, bounds: Bounds | None) -> None:
        """Give the universe new edges, or none, and fit the view to it."""

        def change(document: Document) -> Extent | None:
            document.set_bounds(bounds)
            view, universe = self._simulation.view, document.universe
            return view.extent_of_bounds(universe.setup) or view.extent(universe.snapshot())

        self._simulation.ask(change, self._canvas.show_extent)

    def ask_for_random_fill(self) -> None:
        def fill(area: Selection, density: float, seed: int) -> None:
            self._densities[soup] = density
            self._simulation.send(lambda document: document.fill_randomly(area, density, seed))
            extent = self._handling.extent_of(area)
            if area is not selection and not canvas.view.sees_all(canvas.camera, extent):
                canvas.show_extent(extent)

        setup, selection = self._simulation.setup, self.selector.selection
        canvas, soup = self._canvas, usual_soup(setup.rule)
        density = self._densities.get(soup, soup.density)
        RandomFillForm(canvas, setup, canvas.camera, selection, soup.side, density, fill).open()
