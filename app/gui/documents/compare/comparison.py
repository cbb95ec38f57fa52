"""A tab with two to four universes side by side."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QColor, QHideEvent, QMouseEvent, QPixmap, QShowEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QSizePolicy, QToolButton

from .....core import Rule
from .....core.marks import Family
from .....core.wording import brief
from ....background.worker import Command
from ....document.comparing import hides_cells
from ....document.document import Document
from ....document.editing.marking import keep_trail
from ....document.shared_start import Group, Side
from ...theme import Theme
from ...widgets import TickBox, column, label, plain_tip, row
from ..pane import Pane
from ..simulation import Simulation
from ..tab import Tab
from .lockstep import Lockstep

HIDDEN_CELLS = (
    "This side's rule has fewer states, so some cells are hidden. "
    "They return under a rule that has their states."
)
_SHARED_START = "Drawing at the start goes onto every side. Later drawing goes onto one side only."
_DIED_OUT = "Every side has died out, so the run is paused. Reset goes to the start."
_SIDE_COLOURS = (0xFF9550DC, 0xFF7F8F00, 0xFF12A9BD, 0xFF808890)
"""For the plot's lines, in either theme. They differ from the colours of states and kinds."""


class _Heading(QFrame):
    """The strip above a side: its colour on the plot, what it runs, and its population."""

    clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("pane-heading")
        self.swatch, self.title, self.population = QLabel(), label(role="headline"), label()
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.population.setToolTip("Population")
        self.edits = label(role="note")
        self.edits.setToolTip("This side was edited after the start. Reset drops those edits.")
        self.remove = QToolButton()
        self.remove.setToolTip("Take this universe out of the comparison")
        self.remove.setAccessibleName("Remove from the comparison")
        self.remove.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        layout = row(self.swatch, self.title, self.edits, self.population, self.remove)
        layout.setContentsMargins(8, 0, 2, 0)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def show_edits(self, generations: list[int]) -> None:
        """Say at which generation the side was first edited after its start, if it was."""
        self.edits.setText(f"(edited at {brief(generations[0])})" if generations else "")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()


class Comparison(Tab):
    """A tab of several documents side by side. Panels and editing act on the current one."""

    removal_requested = Signal(object)
    hinted = Signal(str)

    def __init__(self, panes: list[Pane], theme: Theme, same_start: bool, one_camera: bool = True):
        """With `same_start`, what is drawn at the start of one pane appears in all."""
        self._theme, self.same_start = theme, same_start
        self._headings: dict[Pane, _Heading] = {}
        self._revisions: dict[Pane, int] = {}
        self._rules: dict[Pane, Rule] = {}
        self.sides: dict[Pane, Side] = {}
        self._group = Group()
        self._colours: dict[Pane, int] = {}
        self._is_moving_cameras = False
        self.shows_plot = True
        self._has_explained_drawing = not same_start
        super().__init__(panes)
        self.one_camera.setChecked(one_camera)

    def _lay_out(self) -> None:
        self._lockstep = Lockstep(self, self._members)
        self._lockstep.running_changed.connect(self.running_changed)
        self._lockstep.died_out.connect(lambda: self.hinted.emit(_DIED_OUT))
        self.one_camera = TickBox("Pan and zoom together")
        self.one_camera.toggled.connect(lambda: self._share_camera(self.pane))
        sides = QFrame()
        sides.setObjectName("sides")
        self._grid = QGridLayout(sides)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(3)
        below = row(self.one_camera)
        below.setContentsMargins(10, 4, 10, 0)
        sides.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setLayout(column(sides, below, spacing=0))
        for pane in self.panes:
            self._take_in(pane)
        self.pane_changed.connect(self._show_headings)
        self._arrange()

    def _members(self) -> list[Simulation]:
        """The sides' simulations, the current one first."""
        others = (pane.simulation for pane in self.panes if pane is not self.pane)
        return [self.pane.simulation, *others]

    def _take_in(self, pane: Pane, is_added: bool = False) -> None:
        """Make a pane a side: give it a heading, a colour and a share in the start."""
        heading = self._headings[pane] = _Heading()
        pane.add_heading(heading)
        group = self._group if self.same_start else Group()
        side = Side(group, is_added and self.same_start, pane.copy.hidden)
        self.sides[pane] = pane.copy.side = side
        pane.simulation.send(side.exchange)
        self._colours[pane] = next(c for c in _SIDE_COLOURS if c not in self._colours.values())
        heading.clicked.connect(pane.canvas.setFocus)
        heading.clicked.connect(partial(self.choose, pane))
        heading.remove.clicked.connect(lambda: self.removal_requested.emit(pane))
        pane.canvas.used.connect(partial(self.choose, pane))
        pane.canvas.view_changed.connect(partial(self._share_camera, pane))
        # Each side fits its own cells as it opens, and a poorer rule shows fewer of them.
        pane.simulation.opened.connect(
            lambda _: QTimer.singleShot(0, self, lambda: self._share_camera(self.panes[0]))
        )
        pane.simulation.setup_changed.connect(self._show_headings)
        pane.simulation.picture_changed.connect(partial(self._follow_picture, pane))
        pane.simulation.failed.connect(lambda _: self.pause())
        for signal in pane.editor.selector.found, pane.editor.selector.lifted:
            signal.connect(lambda *_: self.pause())  # as each pauses a run of one pane

    def add(self, pane: Pane) -> None:
        """Add a side, at the generation of the others, and make it the current one."""
        self.pause()
        self.panes.append(pane)
        self._take_in(pane, is_added=True)
        self._arrange()
        leader = self.pane
        led = leader.simulation.view_settings
        pane.simulation.watch(supertile_level=led.supertile_level)
        if leader.simulation.setup.marks:
            pane.simulation.send(partial(keep_trail, is_wanted=True))
        if frame := leader.simulation.frame:
            pane.simulation.send(lambda document: document.go_to(frame.pattern.generation))
        pane.simulation.opened.connect(
            lambda _: leader.canvas.fit() if leader in self.panes else None
        )
        self.choose(pane)

    def remove(self, pane: Pane) -> None:
        """Take a side out and discard it, without asking about its work."""
        self.panes.remove(pane)
        for notes in self._headings, self._colours, self._revisions, self._rules:
            notes.pop(pane, None)
        self.sides.pop(pane).leave()
        for each, side in self.sides.items():  # one may have relied on it to keep the drawing
            each.simulation.send(side.exchange)
        self._grid.removeWidget(pane)
        if pane is self.pane:
            self.pane = self.panes[0]
        pane.discard()
        self._arrange()
        self.pane_changed.emit()

    def _arrange(self) -> None:
        """Lay the sides out in a row, or four of them in a square."""
        across = 2 if len(self.panes) == 4 else len(self.panes)
        for number, pane in enumerate(self.panes):
            self._grid.removeWidget(pane)
            self._grid.addWidget(pane, *divmod(number, across))
        for number in range(3):
            self._grid.setColumnStretch(number, int(number < across))
        self._show_headings()

    def set_theme(self, theme: Theme) -> None:
        super().set_theme(theme)
        self._theme = theme
        self._show_headings()

    def _show_headings(self) -> None:
        close = self._theme.icon("close")
        for pane in self.panes:
            heading, swatch = self._headings[pane], QPixmap(16, 3)
            swatch.fill(QColor.fromRgb(self.colour_of(pane)))
            heading.swatch.setPixmap(swatch)
            heading.title.setText(self.caption_of(pane))
            heading.setToolTip(plain_tip(f"{self.caption_of(pane)}\n{pane.simulation.setup.rule}"))
            heading.remove.setIcon(close)
            heading.remove.setVisible(len(self.panes) > 1)
            heading.setProperty("current", pane is self.pane)
            heading.style().polish(heading)

    def _follow_picture(self, pane: Pane) -> None:
        """Take a side's new frame: update its heading, share its edits, and keep all in step."""
        frame = pane.simulation.frame
        if frame is None or pane not in self.panes:
            return
        heading = self._headings[pane]
        heading.population.setText(f"{frame.population:,}")
        heading.show_edits([mark.generation for mark in frame.marks])
        revision = frame.course.revision
        is_edited, self._revisions[pane] = revision != self._revisions.get(pane, 0), revision
        rule_before, self._rules[pane] = self._rules.get(pane), frame.pattern.rule
        is_drawn = is_edited and pane is self.pane and frame.pattern.rule == rule_before
        if is_drawn and not self._has_explained_drawing:
            self._has_explained_drawing = True
            self.hinted.emit(_SHARED_START)
        for each, side in self.sides.items():
            if (is_edited and each is pane) or (side.is_behind and each.simulation.is_up_to_date):
                each.simulation.send(side.exchange)
        self._lockstep.follow_leader()
        if pane.simulation.view_settings.follow and not frame.population:
            self._hand_follow_on(pane)

    def _hand_follow_on(self, dead: Pane) -> None:
        """Follow a side that has live cells instead, if the sides pan together."""
        alive = [each for each in self.panes if (f := each.simulation.frame) and f.population]
        if alive and self.one_camera.isChecked():
            dead.canvas.set_following(False)
            alive[0].canvas.set_following(True)

    @property
    def follower(self) -> Pane:
        """The side that has Follow on, if the sides pan together. Otherwise, the active one."""
        sides = self.panes if self.one_camera.isChecked() else []
        return next((each for each in sides if each.simulation.view_settings.follow), self.pane)

    def _share_camera(self, leader: Pane) -> None:
        """Move the other sides' views to match this one's, if they pan and zoom together."""
        if self._is_moving_cameras or not self.one_camera.isChecked() or leader not in self.panes:
            return
        if leader.simulation.is_loading or not leader.canvas.has_size:
            return
        self._is_moving_cameras = True
        for pane in self.panes:
            if pane is not leader:
                pane.canvas.move_with(leader.canvas)
        self._is_moving_cameras = False

    @property
    def title(self) -> str:
        return f"{self.panes[0].simulation.title}, compared"

    @property
    def is_replaceable(self) -> bool:
        return False

    @property
    def is_running(self) -> bool:
        return self._lockstep.is_running

    @property
    def speed(self) -> float | None:
        return self._lockstep.speed

    def colour_of(self, pane: Pane) -> int:
        return self._colours[pane]

    def set_rule(self, rule: Rule, family: Family | None = None) -> None:
        """Give the current side another rule, and run it from its start to the same generation.

        A change in mid-run would compare unfairly.
        """
        side = self.sides[self.pane]

        def run_again(document: Document) -> str:
            before = document.playback.recording()
            side.try_rule(document, rule, family)
            document.playback.run_to(before.present.generation)  # a seek would skip to an edit
            hints = [HIDDEN_CELLS] if any(hides_cells(rule, each) for each in before.edits) else []
            if len(before.edits) > 1:
                hints.append(
                    f"At generation {brief(before.edits[-1].generation)} this side goes on from "
                    "the picture that you edited, whatever its rule. Reset drops that edit."
                )
            return " ".join(hints)

        self.pause()
        self.pane.simulation.ask(run_again, lambda hint: self.hinted.emit(hint) if hint else None)

    def set_running(self, running: bool) -> None:
        self._lockstep.set_running(running)

    def stop_jump(self) -> None:
        """End a long jump on every side, at the generation that the slowest has reached."""
        frames = filter(None, (pane.simulation.frame for pane in self.panes))
        reached = min(frame.pattern.generation for frame in frames)
        self.control(lambda document: document.go_to(reached))

    def control(self, command: Command) -> None:
        """Pause, and send all sides a command that changes the generation."""
        self.pause()
        if self.same_start and command is Document.make_start:  # the others take it as an edit
            self.pane.simulation.send(command)
        else:
            self._lockstep.send(command)

    def showEvent(self, event: QShowEvent) -> None:
        self._lockstep.set_shown(True)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._lockstep.set_shown(False)
