"""Collecting Python's garbage on the GUI thread alone.

Left to itself, the collector runs on whichever thread happens to allocate. If that frees a Qt
object while the GUI thread is sending it an event, the program crashes.
"""

import gc
from functools import cache

from PySide6.QtCore import QCoreApplication, QTimer

_MILLISECONDS = 500


@cache
def collect_on_this_thread() -> None:
    """Collect garbage only from a timer on this thread, from now on.

    That holds even once the window has gone: a collection that began within one of Qt's
    destructors would wait for ever for a lock that the destructor holds.
    """
    gc.disable()
    timer = QTimer(QCoreApplication.instance(), interval=_MILLISECONDS)
    timer.timeout.connect(_collect_if_due)
    timer.start()


@cache
def exempt_what_is_loaded() -> None:
    """Exempt all present objects from collection, once. Going through numba's would stall."""
    gc.freeze()


def _collect_if_due() -> None:
    """Collect, as Python would, the oldest generation whose count has passed its threshold."""
    pairs = zip(gc.get_count(), gc.get_threshold(), strict=True)
    if due := [age for age, (count, threshold) in enumerate(pairs) if count > threshold]:
        gc.collect(due[-1])
