"""Calling objects by the names that they have in the library."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from ...core import TessellifeError
from ...core.analysis.verdicts import EMITTERS
from ...tilings.needs import rigid_of
from ..files import load
from .entries import LibraryEntry, library

if TYPE_CHECKING:
    from ...core.analysis.objects.specimen import Specimen


class LibraryCatalogue:
    """Names objects after library entries, loading an entry only when its rule and code match."""

    def __init__(self, entries: Iterable[LibraryEntry] | None = None):
        self._entries: dict[tuple[str, str], list[LibraryEntry]] = defaultdict(list)
        for entry in library() if entries is None else entries:
            emits = entry.behaviour in EMITTERS  # their files need state no code
            sort = f"{entry.behaviour} {entry.period}" if emits else entry.code
            self._entries[entry.rule, sort].append(entry)

    def name_of(self, specimen: "Specimen") -> str:
        """The name of the entry with the same identifier, or an empty string.

        On an aperiodic tiling one object takes many shapes, so an isomorphic entry will do.
        """
        sort = f"{specimen.behaviour} {specimen.period}" if specimen.emits else specimen.code
        rule = specimen.pattern.rule
        loaded = (
            (each.name, _specimen_of(each)) for each in self._entries.get((str(rule), sort), ())
        )
        # One spelling can be a rule on two own tilings, or the name of two rule files.
        known = [(name, other) for name, other in loaded if other and other.pattern.rule == rule]
        names = [name for name, other in known if other.identifier == specimen.identifier]
        if known and not names and not rigid_of(rule.tiling).fits_anywhere:
            names = [name for name, other in known if other.is_isomorphic(specimen)]
        return names[0] if names else ""


@cache
def _specimen_of(entry: LibraryEntry) -> "Specimen | None":
    """Load an entry's object, or return None if the file does not hold what its header says."""
    from ...core.analysis.emitters.counting import lone_emitter
    from ...core.analysis.objects.specimen import Specimen
    from ...core.analysis.recurrence import STILL
    from ...core.analysis.trends import LONGEST_RECORDING

    try:
        pattern = load(entry.path)
    except TessellifeError:
        return None
    if not pattern.population or (entry.period or 1) > LONGEST_RECORDING:
        return None
    try:
        if entry.behaviour in EMITTERS:
            return lone_emitter(pattern)
        specimen = Specimen(pattern.changed(marks=None), entry.period or 1, entry.shift or STILL)
        return specimen if specimen.recurs() else None
    except TessellifeError:
        return None
