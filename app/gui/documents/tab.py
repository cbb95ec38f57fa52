"""A tab with one document in it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ....core import Rule
from ....core.marks import Family
from ...background.worker import Command
from ...document.comparing import rule_title
from ..theme import Theme
from ..widgets import column
from .pane import Pane


class Tab(QWidget):
    """A tab with one pane. Commands to run go through it, so that a comparison can share them."""

    pane_changed = Signal()
    """Another of its panes is the current one, or one has come or gone."""
    running_changed = Signal()

    def __init__(self, panes: list[Pane]):
        super().__init__()
        self.panes, self.pane = panes, panes[0]
        self.stays = False
        """Whether to keep it from being replaced, though it has no file and no unsaved work."""
        self.number = 0
        """What tells it from other untitled tabs, while they come and go. 0 if it has a name."""
        self._lay_out()

    def _lay_out(self) -> None:
        self.setLayout(column(self.pane))
        self.pane.simulation.running_changed.connect(self.running_changed)

    @property
    def title(self) -> str:
        return self.pane.simulation.title

    @property
    def numbered_title(self) -> str:
        """The title with the tab's number, as in "Untitled 2"."""
        return f"{self.title} {self.number}" if self.number > 1 else self.title

    @property
    def is_modified(self) -> bool:
        """Whether any of its panes has unsaved work."""
        return any(pane.simulation.is_modified for pane in self.panes)

    @property
    def is_replaceable(self) -> bool:
        """Whether the tab holds nothing of the user's: neither a file nor unsaved work."""
        if self.stays or self.is_modified or self.pane.saver.is_busy:
            return False
        return self.pane.simulation.path is None

    @property
    def is_running(self) -> bool:
        return self.pane.simulation.is_running

    @property
    def is_jumping(self) -> bool:
        """Whether any of its panes is on a long way to some generation."""
        frames = filter(None, (pane.simulation.frame for pane in self.panes))
        return any(frame.goal is not None for frame in frames)

    @property
    def follower(self) -> Pane:
        """The pane whose camera the Follow command is about."""
        return self.pane

    @property
    def is_following(self) -> bool:
        return self.follower.simulation.view_settings.follow

    @property
    def speed(self) -> float | None:
        """Measured generations a second; None while paused."""
        frame = self.pane.simulation.frame
        return frame.speed if frame else None

    @property
    def hashlife_obstacle(self) -> str:
        """Why one of its panes cannot take long steps, if there is such a pane."""
        frames = filter(None, (pane.simulation.frame for pane in self.panes))
        return max((frame.hashlife_obstacle for frame in frames), default="")

    def caption_of(self, pane: Pane) -> str:
        """The words that tell a pane from the tab's others: its rule, and if need be its tiling."""
        setup = pane.simulation.setup
        if all(each.simulation.setup.tiling == setup.tiling for each in self.panes):
            return rule_title(setup.rule)
        return f"{setup.tiling.title}, {rule_title(setup.rule)}"

    def colour_of(self, pane: Pane) -> int | None:
        """The colour of a pane's line on the plot, or None for the theme's own."""
        return None

    def set_rule(self, rule: Rule, family: Family | None = None) -> None:
        self.pane.simulation.send(lambda document: document.set_rule(rule, family))

    def set_running(self, running: bool) -> None:
        self.pane.simulation.set_running(running)

    def pause(self) -> None:
        if self.is_running:
            self.set_running(False)

    def stop_jump(self) -> None:
        """End a long jump at the generation that it has reached."""
        self.pane.simulation.set_running(False)

    def control(self, command: Command) -> None:
        """Send a command that changes the generation."""
        self.pane.simulation.send(command)

    def choose(self, pane: Pane) -> None:
        """Make one of the panes the current one."""
        if pane is not self.pane:
            self.pane = pane
            self.pane_changed.emit()

    def set_theme(self, theme: Theme) -> None:
        for pane in self.panes:
            pane.set_theme(theme)

    def discard(self) -> None:
        """Close the tab and its panes without asking."""
        self.hide()
        for pane in self.panes:
            pane.discard()
        self.deleteLater()
