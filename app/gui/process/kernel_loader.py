"""Loading the kernels once, while the window is already up."""

import threading

from PySide6.QtCore import QObject, Signal

from ...views.colours.palette import Palette
from .garbage import exempt_what_is_loaded


class KernelLoader(QObject):
    """Loads or compiles the kernels on a thread. `is_ready` is set once panes can run."""

    compiling = Signal(bool)
    failed = Signal(object)

    def __init__(self, parent: QObject, palette: Palette):
        super().__init__(parent)
        self.is_ready = threading.Event()
        self._palette, self._is_stopping = palette, False
        self._thread = threading.Thread(target=self._load, name="tessellife-kernels", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Stop loading, and wait for the kernel in hand."""
        self._is_stopping = True
        self._thread.join()

    def _load(self) -> None:
        try:
            # Imported late: it loads numba, which the window need not wait for.
            from ...background.warm_up import warm_up

            warm_up(
                self._palette, self._note_compiling, self._note_ready, lambda: self._is_stopping
            )
        except Exception as error:
            self.failed.emit(error)
        exempt_what_is_loaded()
        self._note_ready()

    def _note_compiling(self) -> None:
        """Signal that kernels are being compiled, unless the panes are running already."""
        if not self.is_ready.is_set():  # later, the notice would replace the user's own messages
            self.compiling.emit(True)

    def _note_ready(self) -> None:
        """Let the panes start, and signal that the wait for compiling is over."""
        self.compiling.emit(False)
        self.is_ready.set()
