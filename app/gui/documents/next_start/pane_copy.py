"""The latest state of one document, as autosave is to write it."""

import time
from functools import partial
from typing import NamedTuple

from msgspec import structs
from PySide6.QtCore import QObject, Signal

from .....core import Pattern
from .....core.history.recording import Recording
from ....document.document import Document, Source
from ....document.last_tabs import KeptPane, KeptView, new_copy_name
from ....document.shared_start import Side
from ..simulation import Simulation

_REST = 30
"""A copy is not written again for this many times as long as it took."""


class _Look(NamedTuple):
    """What a worker reports of its document for autosave."""

    state: object
    recording: Recording | None
    hidden: tuple[Pattern, ...]
    kept: KeptPane


class PaneCopy(QObject):
    """A copy of a document's run, and of whether it is saved, kept up to date for autosave.

    It begins as the source, so a pane that is still loading can be kept too.
    """

    changed = Signal()

    def __init__(self, simulation: Simulation, source: Source):
        super().__init__(simulation)
        self._simulation = simulation
        self.name, self.recording = new_copy_name(), source.contents.recording
        self.side: Side | None = None
        """The document's part in a comparison, if it has one."""
        self.hidden = source.hidden
        self._kept = KeptPane.of(
            source.file, source.is_unsaved, source.moment, source.first_generation
        )
        self.listed = self._kept
        """What `tabs.json` last said of it, which stands while a newer copy cannot be written."""
        present = self.recording.present
        self._state: object = (
            0,
            present.generation,
            self.recording.span,
            present.emptied(),
            self.hidden,
        )
        """A summary of the state that `recording` holds, to tell when a new copy is needed."""
        self._commands_seen = simulation.commands_sent
        self._is_asking = False
        self._due = 0.0
        simulation.failed.connect(lambda _: setattr(self, "_is_asking", False))

    @property
    def is_unsaved(self) -> bool:
        """Whether the copy that was last taken holds work which is in no file."""
        return self._kept.is_unsaved

    @property
    def is_current(self) -> bool:
        """Whether the copy has every command sent so far, and the generation on screen."""
        simulation, frame = self._simulation, self._simulation.frame
        if self._commands_seen != simulation.commands_sent:
            return False
        if frame is None or frame.commands_done < self._commands_seen:
            return True  # the picture is older than the copy
        return frame.pattern.generation == self.recording.present.generation

    def record(self, view: KeptView | None) -> KeptPane:
        """What `tabs.json` is to hold about this pane, with this view."""
        return structs.replace(self._kept, view=view, copy=self.name, hidden=(*self._hidden_runs,))

    @property
    def runs(self) -> dict[str, Recording]:
        """The runs to write, under the file names that `record` gives."""
        return {self.name: self.recording} | self._hidden_runs

    @property
    def _hidden_runs(self) -> dict[str, Recording]:
        """What a side of a comparison hides, as runs to write, by file name."""
        return {f"{n}-{self.name}": Recording.of(each) for n, each in enumerate(self.hidden)}

    def rest_after(self, seconds: float) -> None:
        """Put off the next copy, in proportion to the seconds that writing this one took."""
        self._due = time.monotonic() + _REST * seconds

    def refresh(self, is_urgent: bool = False) -> None:
        """Ask the worker for the document's state, if that may have changed."""
        is_urgent |= self._simulation.is_modified != self.is_unsaved  # a first edit, or a save
        if self.is_current or self._is_asking or (time.monotonic() < self._due and not is_urgent):
            return
        self._is_asking = True
        number = self._simulation.ask(
            partial(_look_at, side=self.side, known=self._state),
            lambda look: self._take(number, look),
        )

    def _take(self, number: int, look: _Look) -> None:
        """Keep the state that the worker reported in answer to the command of this number."""
        self._is_asking, self._commands_seen = False, number
        self._state, self._kept = look.state, look.kept
        if look.recording is not None:
            self.name, self.recording, self.hidden = new_copy_name(), look.recording, look.hidden
        self.changed.emit()


def _look_at(document: Document, side: Side | None, known: object) -> _Look:
    """Read a document's state, on its worker. The run is left out if the state is `known`."""
    playback, hidden = document.playback, side.hidden(document) if side else ()
    state = document.revision, document.universe.generation, playback.span, playback.setup, hidden
    kept = KeptPane.of(document.file, document.is_modified, *document.saved_part)
    return _Look(state, None if state == known else playback.recording(), hidden, kept)
