"""What this program is, and the versions that a report of a fault needs."""

import platform
from importlib.metadata import version
from pathlib import Path

from PySide6.QtCore import Qt, qVersion
from PySide6.QtWidgets import QMessageBox, QWidget

from ..dialogs import message_box


def show_about(window: QWidget, home: Path) -> None:
    box = message_box(
        window,
        f"Tessellife {version('tessellife')}",
        "Explore Conway's Game of Life on any tiling.\nFree software, under the MIT licence.\n\n"
        f"Python {platform.python_version()} on {platform.system()} {platform.machine()}\n"
        f"Qt {qVersion()}, NumPy {version('numpy')}, Numba {version('numba')}\n\n"
        f"Your settings, library and last tabs are in\n{home}",
        QMessageBox.StandardButton.Close,
    )
    box.setWindowTitle("About Tessellife")
    box.setIconPixmap(window.windowIcon().pixmap(64))
    flags = Qt.TextInteractionFlag
    box.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)
