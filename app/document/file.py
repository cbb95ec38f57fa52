"""Saving a document, and the record of which of its revisions have been saved."""

from dataclasses import dataclass, field, replace
from enum import Enum

from ...core.history.recording import Recording
from ...patterns.formats.left_out import LABELS, MARKS, WIRING
from ...patterns.writing import Save
from .editing.trail import has_drawn_marks


class ChosenMoment(Enum):
    """The part of a run that goes into a format that holds only one moment."""

    START = "start"
    PRESENT = "present"

    def of(self, recording: Recording) -> Recording:
        """A recording of only this moment of a run."""
        return Recording.of(recording.start if self is ChosenMoment.START else recording.present)


@dataclass(frozen=True, kw_only=True)
class DocumentSave(Save):
    """A save that remembers which state of its document it holds."""

    revision: int | None
    """The document's revision, or None if the recording leaves out labels or drawn marks."""
    moment: ChosenMoment | None = None
    """The moment that the user chose, if the recording is only that."""

    def of_moment(self, moment: ChosenMoment) -> "DocumentSave":
        """A save of only the start, or only the present."""
        return replace(self, recording=moment.of(self.recording), moment=moment)

    def trimmed(self) -> "DocumentSave":
        """A save of what the format can hold. If work is left out, the document stays unsaved."""
        present, is_lossy = self.recording.present, bool({LABELS, WIRING} & {*self.left_out})
        if MARKS in self.left_out:
            present, is_lossy = present.changed(marks=None), is_lossy or has_drawn_marks(present)
        revision = None if is_lossy else self.revision
        return replace(self, recording=Recording.of(present), revision=revision)


@dataclass
class SavedCopy:
    """A copy of the drawing outside the document: in a file, or wherever it was opened from."""

    revisions: set[int] = field(default_factory=set)
    """Those of the document's revisions that the copy stands for."""
    moment: ChosenMoment | None = None
    """The moment of the run that the user chose for it, if it holds only one."""
    first_generation: int = 0
    """The run before this is not in the copy."""
