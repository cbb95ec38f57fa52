"""One document on screen, with everything that belongs to it alone."""

from collections.abc import Callable
from pathlib import Path
from threading import Event
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from ....core import Pattern
from ....core.history.recording import Recording
from ....core.wording import brief
from ....patterns.catalogue.user_library import UserLibrary
from ....patterns.errors import PatternFileError
from ...background.warm_up import needs_preparing
from ...document.document import Source
from ...document.last_tabs import KeptView
from ..canvas.banner import Banner
from ..canvas.canvas import Canvas
from ..canvas.hover import Hover
from ..canvas.key_pointer import KeyPointer
from ..panels.view_strip import ViewStrip
from ..theme import Theme
from ..widgets import column
from .beacons import Beacons
from .curtain import Curtain
from .editor import Editor
from .files.file_watch import FileWatch
from .files.saving import Saver
from .follow_offer import FollowOffer
from .live_verdict import LiveVerdict
from .next_start.pane_copy import PaneCopy
from .simulation import Simulation


class Shared(NamedTuple):
    """What all of a window's panes have in common."""

    owner: QWidget
    """The parent of a pane that is in no tab."""
    banner: Banner
    own_library: UserLibrary
    memory_limit: int
    kernels_loaded: Event
    last_folder: Callable[[], Path]
    title_of: "Callable[[Pane], str]"


class Pane(QWidget):
    """One document on screen, with its canvas, tools, verdict and saver.

    It never shows another document, so a late click, save or answer cannot reach a wrong one.
    """

    died_out = Signal()
    """The banner has just said that no cell is left."""

    def __init__(self, source: Source, shared: Shared, theme: Theme):
        super().__init__(shared.owner)
        self._shared = shared
        self.simulation = Simulation(
            self, source, theme.palette, shared.memory_limit, shared.kernels_loaded
        )
        self.canvas = Canvas(self.simulation)
        KeyPointer(self.canvas)
        FollowOffer(self.canvas, self.simulation, shared.banner)
        self.editor = Editor(self.canvas, self.simulation, shared.banner)
        self.hover = Hover(self.canvas, self.simulation, self.editor.floating, self.editor.pen)
        self.beacons = Beacons(self.canvas, self.simulation, shared.banner)
        if needs_preparing(self.simulation.setup.tiling):
            Curtain(self.canvas, self.simulation)
        self.verdict = LiveVerdict(self.canvas, self.simulation, self.editor, shared.own_library)
        self.saver = Saver(self, self.simulation, shared.last_folder, lambda: shared.title_of(self))
        self.saver.cautioned.connect(lambda clauses: shared.banner.caution(self, clauses))
        self.file_watch = FileWatch(self, self.simulation, self.saver, shared.banner)
        self.copy = PaneCopy(self.simulation, source)
        self._restored_view: KeptView | None = None
        self._last_remark: tuple[str, int, bool] | None = None
        self.simulation.running_changed.connect(self._tell_of_death)
        self.simulation.picture_changed.connect(self._withdraw_remark)
        self._complaint: tuple[str, int] | None = None
        """The banner's last error, and how many commands had been sent by then."""
        self._revision = 0
        shared.banner.complained.connect(self._note_complaint)
        self.simulation.picture_changed.connect(self._withdraw_complaint)
        self._column = column(self.canvas, spacing=0)
        if self.canvas.view.controls:
            self._column.insertWidget(0, ViewStrip(self.canvas))
        self.setLayout(self._column)
        self.setFocusProxy(self.canvas)
        self.simulation.opened.connect(lambda _: self._point_to_start(source.contents.recording))
        self.simulation.opened.connect(
            lambda _: shared.banner.caution(self, source.contents.cautions)
        )
        self.simulation.opened.connect(self._introduce_view)
        self.editor.use_tool("draw")
        self.simulation.start()

    def _introduce_view(self, _: object) -> None:
        if self.isVisible() and self._restored_view is None:
            self._shared.banner.introduce(self.canvas.view.introduction)

    def _point_to_start(self, recording: Recording) -> None:
        """Hint that a file opened in mid-run, since one that has died out would look lost."""
        generation = recording.present.generation
        is_free = self.isVisible() and self._shared.banner.isHidden()
        if is_free and generation > recording.start.generation:
            text = f"This is generation {brief(generation)}, as it was left."
            self._remark(f"{text} Reset goes to the start.", generation)

    def _tell_of_death(self) -> None:
        """Say why a run has paused, if that is because no cell is left."""
        frame = self.simulation.frame
        if self.simulation.is_running or not (frame and frame.is_dead and self.isVisible()):
            return
        generation = frame.pattern.generation
        text = "There are no live cells to run. Draw some, or open a pattern."
        if generation > frame.span[0]:
            text = (
                f"Died out at generation {brief(generation)}, and paused. Reset goes to the start."
            )
        self._remark(text, generation, is_of_death=True)
        self.died_out.emit()

    def _remark(self, text: str, generation: int, is_of_death: bool = False) -> None:
        """Show a message about one generation. That of a death waits to be read."""
        banner = self._shared.banner
        (banner.announce if is_of_death else banner.hint)(text)
        self._last_remark = text, generation, is_of_death

    def _withdraw_remark(self) -> None:
        """Take the last remark away, once the picture shows that it is no longer true."""
        if self._last_remark and (frame := self.simulation.frame):
            text, generation, is_of_death = self._last_remark
            if frame.pattern.generation != generation or (is_of_death and not frame.is_dead):
                self._last_remark = None
                self._shared.banner.withdraw(text)

    def _note_complaint(self, text: str) -> None:
        self._complaint = text, self.simulation.commands_sent

    def _withdraw_complaint(self) -> None:
        """Take the last error away, once the picture shows an edit that was asked for after it."""
        if frame := self.simulation.frame:
            before, self._revision = self._revision, frame.course.revision
            if self._complaint and before != self._revision:
                text, sent = self._complaint
                if frame.commands_done > sent:
                    self._complaint = None
                    self._shared.banner.withdraw(text)

    @property
    def view(self) -> KeptView | None:
        """The view to keep, or None if the next start is to fit the pattern to the canvas."""
        if self.simulation.is_loading or not self.canvas.has_size:
            return self._restored_view
        return self.canvas.view.kept(self.canvas.camera)

    def restore_view(self, view: KeptView, even_if_empty: bool) -> None:
        """Go back to a stored view. If it shows no cells, fit instead, unless `even_if_empty`."""
        try:
            self.canvas.restore_camera(view, even_if_empty)
            self._restored_view = view
        except PatternFileError as error:
            text = f"A tab is back, but its stored view is damaged: {error}."
            self.simulation.opened.connect(lambda _: self._shared.banner.hint(text))

    def blank(self) -> Pattern:
        """An empty universe with this one's tiling, rule and bounds."""
        return self.simulation.setup.undescribed()

    def add_heading(self, heading: QWidget) -> None:
        """Put a widget above the canvas."""
        self._column.insertWidget(0, heading)

    def take_settings_of(self, other: "Pane") -> None:
        """Take on another pane's tool, speed and colouring, which belong to the whole window."""
        if other is self:
            return
        settings = other.simulation.view_settings
        self.simulation.watch(
            speed=settings.speed, step=settings.step, colouring=settings.colouring
        )
        self.editor.state = min(other.editor.state, self.simulation.setup.rule.states - 1)
        self.editor.floating.paste_mode = other.editor.floating.paste_mode
        self.editor.lasting_tool = other.editor.lasting_tool
        self.editor.use_tool(other.editor.tool)

    def set_theme(self, theme: Theme) -> None:
        self.simulation.set_palette(theme.palette)
        self.hover.look_again()
        self.editor.pins.show()

    def showEvent(self, event: QShowEvent) -> None:
        self._set_shown(True)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # a minimised window runs on
            self._set_shown(False)

    def _set_shown(self, is_shown: bool) -> None:
        """Let the run and the verdict go on, or rest while the pane is hidden."""
        self.simulation.watch(is_shown=is_shown)
        self.verdict.set_shown(is_shown)

    def discard(self) -> None:
        """Close the pane without asking. It deletes itself once its threads have ended."""
        self.setParent(self._shared.owner)
        self.hide()
        self.verdict.set_shown(False)
        self.simulation.ended.connect(self.simulation.release)
        self.simulation.ended.connect(self.deleteLater)
        self.simulation.stop()
