"""How a long piece of work reports how far it has come."""

from collections.abc import Callable
from typing import TypeAlias

from .errors import TessellifeError

Progress: TypeAlias = Callable[[float], object]
"""Takes the fraction done, and may raise to cancel."""


def check_progress(progress: object) -> None:
    if progress is not None and not callable(progress):
        raise TessellifeError(f"progress must be a function or None, not {progress!r}")


def part_of(progress: Progress, start: float, stop: float) -> Progress:
    """The progress of a step that takes the whole from `start` to `stop`."""
    return lambda fraction: progress(start + fraction * (stop - start))


def no_progress(done: float) -> None:
    """The `Progress` of work that nobody watches."""
