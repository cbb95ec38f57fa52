"""Checking the designer's drafts for faults on a thread, skipping all but the newest."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from ...designer.draft import Draft
from ...designer.review import Review, glance, review
from ..jobs import Job


class Reviewer(QObject):
    """Reviews the newest draft on a thread, and signals what it finds."""

    glanced = Signal(object)
    """A `Review` of only the gaps and overlaps. It may be of an earlier draft."""
    reviewed = Signal(object)

    def __init__(self, parent: QObject):
        super().__init__(parent)
        self._job: Job | None = None
        self._is_in_full = False
        self._waiting: tuple[Draft, bool] | None = None

    def look_at(self, draft: Draft, in_full: bool) -> None:
        """Have a draft reviewed, in full or only for gaps and overlaps."""
        self._waiting = draft, in_full
        if self._job is None or self._is_in_full:
            self._start_next()

    def _start_next(self) -> None:
        """Cancel the review in hand, and start on the waiting draft if there is one."""
        if self._job is not None:
            self._job.cancel()
        self._job, waiting, self._waiting = None, self._waiting, None
        if waiting is not None:
            draft, self._is_in_full = waiting
            job = self._job = Job(partial(review if self._is_in_full else glance, draft))
            job.progressed.connect(self.glanced)
            job.start(then=self._deliver, failed=self._fail)

    def _deliver(self, found: Review) -> None:
        signal = self.reviewed if self._is_in_full else self.glanced
        self._start_next()
        signal.emit(found)

    def _fail(self, error: Exception) -> None:
        """Go on to the next draft and raise the error, which is a fault of the program."""
        self._start_next()
        raise error

    def stop(self) -> None:
        self._waiting = None
        self._start_next()
