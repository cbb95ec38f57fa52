"""Loading the kernels once, while the window is already up."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress

from PySide6.QtCore import QObject, QTimer, Signal

from ....core.engines.threads import usable_cores
from ...background.processes import Cancelled
from ...background.warm_up import FIRST, LATER, Exercise, compile_apart, loads
from .garbage import exempt_what_is_loaded


class KernelLoader(QObject):
    """Loads the kernels on a thread, or has them compiled. Panes can run once it `is_ready`."""

    compiling = Signal()
    stalled = Signal(bool)
    """The picture has begun, or ceased, to stand still while the later kernels compile."""
    readied = Signal()
    failed = Signal(object)

    def __init__(self, parent: QObject, overdue_frame: Callable[[], object]):
        super().__init__(parent)
        self._overdue_frame = overdue_frame
        self._last_seen: object = None
        self._is_compiling_later = self._is_stalled = False
        self._timer = QTimer(self, interval=700)
        self._timer.timeout.connect(self._look_for_stall)
        self.readied.connect(self._timer.start)
        self.is_ready = threading.Event()
        self._is_stopping = False
        self._thread = threading.Thread(target=self._run, name="tessellife-kernels", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._is_stopping = True
        self._thread.join()
        self.is_ready.set()

    def _look_for_stall(self) -> None:
        before = self._last_seen
        self._last_seen = self._overdue_frame() if self._is_compiling_later else None
        is_stalled = before is not None and before is self._last_seen
        if is_stalled != self._is_stalled:
            self._is_stalled = is_stalled
            self.stalled.emit(is_stalled)
        if not (is_stalled or self._thread.is_alive()):
            self._timer.stop()
            self._last_seen = None

    def _run(self) -> None:
        with suppress(Cancelled):
            self._load(FIRST, is_urgent=True)
            self.is_ready.set()
            self.readied.emit()
            self._load(LATER, is_urgent=False)
            exempt_what_is_loaded()

    def _load(self, exercises: Sequence[Exercise], is_urgent: bool) -> None:
        try:
            if all(self._loads(each) for each in exercises):
                return
            self._is_compiling_later = not is_urgent
            if is_urgent:  # later, a notice is for a user who is kept waiting
                self.compiling.emit()
            cores = usable_cores() if is_urgent else 1
            compile_apart(exercises, cores, lambda _: self._check_stop(), is_urgent)
            for exercise in exercises:  # which compiles them again, if no folder could keep them
                self._check_stop()
                exercise()
        except Exception as error:
            self.failed.emit(error)

    def _loads(self, exercise: Exercise) -> bool:
        self._check_stop()
        return loads(exercise)

    def _check_stop(self) -> None:
        if self._is_stopping:
            raise Cancelled
