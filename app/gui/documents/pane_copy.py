"""The latest state of one document, as autosave is to write it."""

import time
from functools import partial

from msgspec import structs
from PySide6.QtCore import QObject, Signal

from ....core.recording import Recording
from ...document.document import Document, Source
from ...document.last_tabs import KeptPane, KeptView, new_copy_name
from .simulation import Simulation

_REST = 30
"""A copy is not written again for this many times as long as it took."""


class PaneCopy(QObject):
    """A document's run and its standing with its file, fetched from the worker as they change.

    It begins as the source, so a pane that is still loading can be kept too.
    """

    changed = Signal()

    def __init__(self, simulation: Simulation, source: Source):
        super().__init__(simulation)
        self._simulation = simulation
        self.name, self.recording = new_copy_name(), source.contents.recording
        self._kept = KeptPane.of(
            source.file, source.is_unsaved, source.moment, source.first_generation
        )
        present = self.recording.present
        self._state: object = 0, present.generation, self.recording.span, present.emptied()
        """What tells the document's states apart, for the one that `recording` holds."""
        self._commands_seen = simulation.commands_sent
        self._is_asking = False
        self._due = 0.0
        simulation.failed.connect(lambda _: setattr(self, "_is_asking", False))

    @property
    def is_unsaved(self) -> bool:
        return self._kept.is_unsaved

    @property
    def is_current(self) -> bool:
        simulation, frame = self._simulation, self._simulation.frame
        if self._commands_seen != simulation.commands_sent:
            return False
        if frame is None or frame.commands_done < self._commands_seen:
            return True  # the picture is older than the copy
        return frame.pattern.generation == self.recording.present.generation

    def record(self, view: KeptView | None) -> KeptPane:
        return structs.replace(self._kept, view=view, copy=self.name)

    def rest_after(self, seconds: float) -> None:
        """Note how long writing it took."""
        self._due = time.monotonic() + _REST * seconds

    def refresh(self, is_urgent: bool = False) -> None:
        """Ask the worker for the document's state, if that may have changed."""
        if self.is_current or self._is_asking or (time.monotonic() < self._due and not is_urgent):
            return
        self._is_asking = True
        number = self._simulation.ask(
            partial(_look_at, known=self._state), lambda answer: self._take(number, *answer)
        )

    def _take(
        self, number: int, state: object, recording: Recording | None, kept: KeptPane
    ) -> None:
        self._is_asking, self._commands_seen = False, number
        self._state, self._kept = state, kept
        if recording is not None:
            self.name, self.recording = new_copy_name(), recording
        self.changed.emit()


def _look_at(document: Document, known: object) -> tuple[object, Recording | None, KeptPane]:
    """On the worker's thread. The run is left out if its state is the `known` one."""
    playback = document.playback
    state = document.revision, document.universe.generation, playback.span, playback.setup
    recording = None if state == known else playback.recording()
    return state, recording, KeptPane.of(document.file, document.is_modified, *document.saved_part)
