"""Keeping unsaved work on disk, where it outlasts a crash."""

import contextlib
import time
import uuid
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from ....core.recording import Recording
from ....patterns.writing import Save
from ..jobs import Job
from .simulation import Simulation

_SECONDS, _SECONDS_AFTER_FAILING = 1, 20


class Autosave(QObject):
    """Each document has a file of its own, and holds a lock on it. A crash leaves that stale."""

    failed = Signal(str)

    def __init__(self, parent: QObject, folder: Path, simulation: Simulation):
        super().__init__(parent)
        self._simulation = simulation
        self.path = folder / f"{uuid.uuid4().hex}.tlife"
        self._lock = _lock_on(self.path)
        self._kept: tuple[int, int] | None = None
        """The revision and generation that the file holds."""
        self._is_busy = self._has_warned = self._is_stopped = False
        self._timer = QTimer(self, singleShot=True, interval=1000 * _SECONDS)
        self._timer.timeout.connect(self.keep_up)
        simulation.picture_changed.connect(self._schedule)

    def _schedule(self) -> None:
        if not self._timer.isActive() and self._wanted() != self._kept:
            self._timer.start()

    def _wanted(self) -> tuple[int, int] | None:
        frame = self._simulation.frame
        if frame is None:
            return self._kept
        return (frame.course.revision, frame.pattern.generation) if frame.is_modified else None

    def keep_up(self) -> None:
        if self._is_busy or self._is_stopped or self._wanted() == self._kept:
            return
        if self._wanted() is None:
            self._remove_file()
        else:
            self._is_busy = True
            self._simulation.ask(
                lambda document: (document.playback.recording(), document.revision),
                lambda answer: self._write(*answer),
            )

    def _write(self, recording: Recording, revision: int) -> None:
        path = self.path

        def write(progress: object) -> float:
            started = time.monotonic()
            Save(path, recording).write()
            if self._is_stopped:  # the document was closed meanwhile
                path.unlink(missing_ok=True)
            return time.monotonic() - started

        def done(seconds: float) -> None:
            self._is_busy, self._kept = False, (revision, recording.present.generation)
            self._timer.setInterval(int(1000 * max(_SECONDS, 30 * seconds)))
            self._schedule()

        with contextlib.suppress(OSError):  # writing will say why
            self._hold_lock()
        job = Job(write)
        job.succeeded.connect(done)
        job.failed.connect(self._warn)
        job.start(self)

    def _hold_lock(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self._lock.isLocked():
            self._lock.tryLock(0)

    def _warn(self, error: Exception) -> None:
        self._is_busy = False
        if not self._has_warned:
            self._has_warned = True
            self.failed.emit(f"Your work is not being autosaved: {error}")
        self._timer.setInterval(1000 * _SECONDS_AFTER_FAILING)
        self._schedule()

    def _remove_file(self) -> None:
        self._kept = None
        with contextlib.suppress(OSError):
            self.path.unlink()

    def stop(self, keep_file: bool = False) -> None:
        """The file goes once the user has saved the work or given it up."""
        self._is_stopped = True
        self._timer.stop()
        if not keep_file:
            self._remove_file()
        self._lock.unlock()

    def adopt(self, path: Path) -> None:
        """Take over the file from which this document was recovered."""
        with contextlib.suppress(OSError):
            self._hold_lock()
            path.replace(self.path)
            self._kept = (-1, -1)


def abandoned_autosaves(folder: Path) -> list[Path]:
    """The files that no living window owns, newest first."""
    found = []
    for path in folder.glob("*.tlife"):
        with contextlib.suppress(OSError):
            if (lock := _lock_on(path)).tryLock(0):
                lock.unlock()
                found.append((path.stat().st_mtime, path))
    return [path for _, path in sorted(found, reverse=True)]


def _lock_on(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only once its process has gone, however old it is
    return lock
