"""Long work away from the GUI thread, with progress and cancellation."""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias

from PySide6.QtCore import QObject, Signal, SignalInstance

from ..background.processes import Cancelled, Process, Work
from .widgets import expected

Taker: TypeAlias = Callable[[Any], object] | SignalInstance

LARGE_FILE = 200_000
"""Bytes. Smaller files are read sooner than a process starts."""


class _Unhandled(QObject):
    """The holder of a signal that belongs to no one job."""

    error = Signal(object)


unhandled = _Unhandled()
"""Signals the `error` of any job that was given no handler, for the window's banner to show."""


class Job(QObject):
    """Work done on a thread or in a process, whose signals arrive on the GUI thread.

    Work in Python holds the GIL and stalls the window, so anything long belongs in a process.
    """

    progressed = Signal(object)
    succeeded = Signal(object)
    failed = Signal(object)
    ended = Signal()
    _posted = Signal(str, object)
    _running: "set[Job]" = set()  # noqa: RUF012 - keeps each job alive until its thread is done

    def __init__(self, work: Work, in_process: bool = False):
        super().__init__()
        self._work = work
        self._is_cancelled = False
        self._posted.connect(self._deliver)
        self._in_process = in_process
        self._thread = threading.Thread(target=self._run, name="tessellife-job", daemon=True)

    def start(
        self, owner: QObject | None = None, then: Taker | None = None, failed: Taker | None = None
    ) -> "Job":
        """Begin the work. Its result goes to `then`, or its error to `failed`.

        With no `failed`, a fault of the program is raised, and any other error shows in the
        window's banner. The job is cancelled if its owner is deleted first.
        """
        if then is not None:
            self.succeeded.connect(then)
        self.failed.connect(failed or (lambda error: unhandled.error.emit(expected(error))))
        if owner is not None:
            owner.destroyed.connect(self.cancel)
        self._running.add(self)
        self._thread.start()
        return self

    def cancel(self) -> None:
        """Emit `ended`, and no signal after it. The work stops when it next reports progress."""
        if self in self._running and not self._is_cancelled:
            self._is_cancelled = True
            self.ended.emit()

    @classmethod
    def stop_all(cls) -> None:
        """Cancel every job, wait for their threads, and end the spare process."""
        for job in list(cls._running):
            job.cancel()
        for job in list(cls._running):
            job._thread.join()
        Process.stop_spare()

    def _deliver(self, kind: str, value: object) -> None:
        """Emit, on the GUI thread, the progress, result or error that the job's thread posted."""
        if kind != "progress":
            self._thread.join()  # or else that thread could be the one to delete this object
            self._running.discard(self)
        if self._is_cancelled:
            return
        if kind == "progress":
            self.progressed.emit(value)
        else:
            self.ended.emit()
            (self.succeeded if kind == "done" else self.failed).emit(value)

    def _run(self) -> None:
        """Do the work on the job's own thread, and post what comes of it."""

        def report(progress: object) -> None:
            if self._is_cancelled and not self._in_process:
                raise Cancelled
            self._posted.emit("progress", progress)

        try:
            if self._in_process:
                outcome = Process.run(self._work, report, lambda: self._is_cancelled)
            else:
                outcome = self._work(progress=report)
        except (Exception, Cancelled) as error:
            self._posted.emit("failed", error)
        else:
            self._posted.emit("done", outcome)


def reading_job(work: Work, *paths: Path) -> Job:
    """A job for work that reads these files, in a process if they are large."""
    size = 0
    for path in paths:
        with suppress(OSError):  # reading it will say why
            size += path.stat().st_size
    return Job(work, in_process=size > LARGE_FILE)
