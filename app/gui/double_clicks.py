"""Telling when a click is the second half of a double click that began on something else.

The first half opened or closed a dialog, so the second would land on whatever took its place.
"""

import math
import time

from PySide6.QtCore import QPoint
from PySide6.QtGui import QCursor, QMouseEvent
from PySide6.QtWidgets import QApplication

_NEAR_PIXELS = 8
_last_change = (-math.inf, QPoint())
"""When, and where the pointer was."""


def note_change_under_pointer() -> None:
    """Note that a dialog has just opened or closed, for `is_stray_click`."""
    global _last_change
    _last_change = time.monotonic(), QCursor.pos()


def is_stray_click(event: QMouseEvent) -> bool:
    """Whether a click is so soon after the last noted change, and so near, as to be a double."""
    when, where = _last_change
    is_soon = 1000 * (time.monotonic() - when) < QApplication.doubleClickInterval()
    return is_soon and (event.globalPosition().toPoint() - where).manhattanLength() < _NEAR_PIXELS
