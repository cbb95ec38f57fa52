"""Running several documents together, so that they always show the same generation."""

import time
from collections import deque
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from ....background.worker import Command
from ....document.document import Document
from ....document.playback import Playback
from ..simulation import Simulation

_TICK_MILLISECONDS = 10
_QUICK_SECONDS = 0.04
"""Strides grow while they take less than this, and shrink once they take twice as long."""
_LONGEST_STRIDE = 100_000


class Lockstep(QObject):
    """Runs several documents in step. Each stride goes to all, and the next waits for all."""

    running_changed = Signal()
    died_out = Signal()

    def __init__(self, parent: QObject, members: Callable[[], list[Simulation]]):
        """The first of the members leads: when paused, the others go to its generation."""
        super().__init__(parent)
        self._members = members
        self.is_running = False
        self._timer = QTimer(self, interval=_TICK_MILLISECONDS)
        self._timer.timeout.connect(self._take_stride)
        self._strides: deque[tuple[float, int]] = deque()
        """When each of the last second's strides began, and at which generation."""
        self._stride = 2
        """The most generations to take at once."""
        self._owed = self._last_tick = 0.0
        self._followed: object = None

    @property
    def speed(self) -> float | None:
        """Measured generations a second; None while paused."""
        if not self.is_running:
            return None
        if len(self._strides) < 2:
            return 0
        (start, first), (end, last) = self._strides[0], self._strides[-1]
        return (last - first) / max(end - start, 1e-9)

    def set_running(self, running: bool) -> None:
        if running == self.is_running:
            return
        self.is_running = running
        if running:
            self.send(Document.begin_edit)  # so that Undo returns to where the run began
        else:
            self.send(Document.pause)  # a long step may be under way
        self.set_shown(True)
        self.running_changed.emit()

    def set_shown(self, is_shown: bool) -> None:
        """Say whether the comparison is on screen. A hidden one takes no strides."""
        self._strides.clear()
        self._stride, self._owed, self._last_tick = 2, 1, time.monotonic()
        if is_shown and self.is_running:
            self._timer.start()
        else:
            self._timer.stop()

    def send(self, command: Command) -> None:
        """Send a command to every member."""
        for member in self._members():
            member.send(command)

    def _generations(self) -> list[int] | None:
        """The generation that each member shows, or None while any is still at work."""
        frames = [each.frame if each.is_up_to_date else None for each in self._members()]
        shown = [frame.pattern.generation for frame in frames if frame]
        return shown if len(shown) == len(frames) else None

    def _take_stride(self) -> None:
        """Once all members are ready, advance them by the generations that are due."""
        if (generations := self._generations()) is None:
            return
        if all(each.frame and each.frame.is_dead for each in self._members()):
            self.set_running(False)
            self.died_out.emit()
            return
        now, reached = time.monotonic(), min(generations)
        settings = self._members()[0].view_settings
        if settings.step > 1:
            end = (reached // settings.step + 1) * settings.step
            self._note_stride(now, reached)
            self.send(lambda document: document.playback.run_to(end, samples=1))
            return
        whole = (frame := self._members()[0].frame) and frame.stride
        speed = settings.speed * (whole.rate if whole else 1)
        elapsed, self._last_tick = now - self._last_tick, now
        # A comparison that cannot keep up builds no debt.
        self._owed = min(self._owed + speed * max(elapsed, 1e-6), 1 + speed / 10, self._stride)
        if self._owed < 1:
            return
        goal = whole.after(reached) if whole else reached + int(self._owed)
        if elapsed > 2 * _QUICK_SECONDS:
            self._stride = max(self._stride // 2, 2)
        elif elapsed < _QUICK_SECONDS and self._owed == self._stride:
            self._stride = min(2 * self._stride, _LONGEST_STRIDE)
        self._owed %= 1
        self._note_stride(now, reached)
        go = Playback.run_to if whole else Playback.play_to  # a whole step may need interrupting
        self.send(lambda document: go(document.playback, goal))

    def _note_stride(self, now: float, reached: int) -> None:
        """Record the time and generation at which a stride begins, for measuring the speed."""
        self._strides.append((now, reached))
        while len(self._strides) > 2 and self._strides[1][0] < now - 1:
            self._strides.popleft()

    def follow_leader(self) -> None:
        """While paused, send the others to the first member's generation, as after an undo."""
        if self.is_running or (generations := self._generations()) is None:
            return
        goal = generations[0]
        if generations == self._followed:  # the others cannot get there
            return
        self._followed = generations
        for member, generation in zip(self._members(), generations, strict=True):
            if generation != goal:
                member.send(lambda document: document.go_to(goal))
