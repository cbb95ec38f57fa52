"""Starting the window."""

import pickle
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QApplication

from ....core import Pattern
from ....core.home import home_folder
from ....patterns.formats.format import Contents
from ...document.document import Source
from ...system import desktop
from ..window import MainWindow
from .faults import FaultHandler


def show_piped_patterns() -> None:
    """Run a window on the patterns pickled on standard input, which only `explore` writes."""
    sys.exit(run_window([], pickle.load(sys.stdin.buffer)))


def run_window(paths: Sequence[Path], patterns: Sequence[Pattern] = ()) -> int:
    """Run the window until it is closed, and return the exit status."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would never notice Ctrl+C
    window = open_window(paths, home_folder(), patterns)
    faults = FaultHandler(window)
    faults.caught.connect(lambda: window.autosave.keep_up(is_urgent=True))
    faults.install()
    status = QApplication.exec()
    window.shut_down()
    return status


def open_window(paths: Sequence[Path], home: Path, patterns: Sequence[Pattern] = ()) -> MainWindow:
    """Show a window with these patterns, or with none, the last tabs and then these files."""
    # The GUI thread gives up the GIL at every call into Qt, and must get it back quickly.
    sys.setswitchinterval(0.0005)
    if QApplication.instance() is None:
        QApplication(sys.argv[:1]).setApplicationName("Tessellife")
        if desktop.is_installed():  # Wayland takes the window's icon from the menu entry
            QApplication.setDesktopFileName(desktop.NAME)
    window = MainWindow(home)
    window.show()
    for n, pattern in enumerate(patterns):
        window.opener.open_source(Source(Contents(pattern)), may_replace=n == 0)
    if patterns:  # the last tabs wait, and a script or a command line still has these patterns
        window.autosave.keeps_every_tab = False
        window.opener.open_all(paths)
    else:
        window.reopen_last_tabs(paths)
    return window
