"""Stopping long work at Ctrl+C, and keeping what it has found."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import typer

from .output import progress_bar

INTERRUPTED = 130


def remark(words: str) -> None:
    """Print words for the user on stderr, so that JSON and CSV stay clean."""
    print(words, file=sys.stderr)


class Stoppable:
    """A search under a progress bar, which Ctrl+C ends without ending the command."""

    def __init__(self) -> None:
        self.was_stopped = False

    @contextmanager
    def running(self, label: str) -> Iterator[Callable[[float], None]]:
        """Show a progress bar. Yields a function that moves it, and raises after Ctrl+C.

        The first press waits for that call, since numba can swallow or garble an exception that
        falls inside it. A second one does not wait.
        """

        def on_interrupt(*_: object) -> None:
            if self.was_stopped:
                raise KeyboardInterrupt
            self.was_stopped = True

        def report(fraction: float) -> None:
            if self.was_stopped:
                raise KeyboardInterrupt
            show(fraction)

        is_ours = (
            threading.current_thread() is threading.main_thread()
            and signal.getsignal(signal.SIGINT) is signal.default_int_handler
        )
        if is_ours:
            signal.signal(signal.SIGINT, on_interrupt)
        try:
            with progress_bar(label) as show:
                yield report
        except KeyboardInterrupt:
            self.was_stopped = True
        finally:
            if is_ours:
                signal.signal(signal.SIGINT, signal.default_int_handler)

    def exit_if_stopped(self, words: str) -> None:
        """If Ctrl+C was pressed, print the words and exit with status 130."""
        if self.was_stopped:
            remark(words)
            raise typer.Exit(INTERRUPTED)
