"""What happens on an exception that nothing expected: a dialog, and the work stays open."""

import sys
import threading
import traceback
from types import TracebackType

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from ..dialogs import message_box


class FaultHandler(QObject):
    """Shows any uncaught exception in a dialog, and leaves the window running."""

    caught = Signal(str, str)

    def __init__(self, window: QWidget):
        super().__init__(window)
        self._window = window
        self._is_showing = False
        self.caught.connect(self._show)

    def install(self) -> None:
        """Take over the uncaught exceptions of every thread."""
        sys.excepthook = self._catch
        threading.excepthook = lambda fault: self._catch(
            fault.exc_type, fault.exc_value, fault.exc_traceback
        )

    def _catch(
        self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
    ) -> None:
        """Print an exception's traceback, and pass it to the GUI thread."""
        details = "".join(traceback.format_exception(kind, error, trace))
        print(details, file=sys.stderr)
        self.caught.emit(f"{kind.__name__}: {error}", details)

    def _show(self, summary: str, details: str) -> None:
        if self._is_showing:  # a fault in painting would otherwise open a dialog a frame
            return
        self._is_showing = True
        box = message_box(
            self._window,
            "Something went wrong in Tessellife. Your pattern is still open, and you can save it.",
            summary[:500],
        )
        box.setDetailedText(details)
        box.finished.connect(lambda: setattr(self, "_is_showing", False))
