"""Keeping a drawing in the user's library. This runs in a background process."""

from collections.abc import Callable
from contextlib import suppress

from ...core import Pattern, TessellifeError, identify
from ...patterns.catalogue.entries import LibraryEntry
from ...patterns.catalogue.user_library import UserLibrary

_MOST_CELLS_WATCHED = 2000
_GENERATIONS_WATCHED = 500


def keep_drawing(
    pattern: Pattern, own: UserLibrary, progress: Callable[[float], None]
) -> LibraryEntry:
    """Add a pattern to the user's library, with its behaviour if a short run shows one."""
    verdict = None
    if pattern.population <= _MOST_CELLS_WATCHED:
        with suppress(TessellifeError):
            verdict = identify(pattern, generations=_GENERATIONS_WATCHED, progress=progress)
    return own.keep_drawing(pattern, verdict)
