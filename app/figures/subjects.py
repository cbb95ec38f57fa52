"""What a plate shows: patterns from files, censuses or the library, each with a name and a code."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from ...core import Pattern, Rule, identify
from ...core.analysis.found_objects import Catalogue
from ...core.analysis.verdicts import Gun, Oscillator, Spaceship, StillLife
from ...core.progress import Progress, part_of
from ...patterns import load, load_census
from ...patterns.catalogue.entries import LibraryEntry, library
from ...patterns.errors import in_file, quoted
from ...patterns.files import with_rule_beside
from ...patterns.formats import FORMATS
from ...tilings.registry import space_names
from .options import FigureError

if TYPE_CHECKING:
    from ...core.search.soups.census import Census  # it loads numba
    from ..searches.kinds.soups import CensusRow

_GENERATIONS_WATCHED = 500
_MOST_CELLS_IDENTIFIED = 5000


class Subject(NamedTuple):
    """One pattern of a plate, with what its label says."""

    pattern: Pattern
    name: str = ""
    code: str = ""
    """Its object's code. Empty unless it is one still life, oscillator or spaceship."""
    period: int | None = None


class CensusObject(NamedTuple):
    """An object that the Search tab shows. Its pattern is built only when the plate is drawn."""

    row: "CensusRow"
    rule: Rule


Source: TypeAlias = "Pattern | Path | Census | CensusObject | LibraryEntry | Subject"
"""Where a plate's patterns come from. A path is a pattern file, a census file or a folder."""


def is_collection(path: Path) -> bool:
    """Whether a path is a census or a folder, which makes a plate even when given alone."""
    with in_file(path):
        return path.suffix.lower() == ".json" or path.is_dir()


def published_in(source: str) -> list[LibraryEntry]:
    """The library's patterns from one publication, by tiling, period and size."""
    entries = [entry for entry in library() if entry.source]
    found = [entry for entry in entries if source.casefold() in entry.source.casefold()]
    if not found:
        raise FigureError(
            f"no pattern in the library has {quoted(source)} in its source; "
            'try an author, such as "Owens and Stepney" or "Bays"'
        )
    return sorted(found, key=_place_in_catalogue)


def _place_in_catalogue(entry: LibraryEntry) -> tuple[int, bool, list[int]]:
    """The key that sorts entries by tiling, and then by the numbers in their codes."""
    numbers = [int(number) for number in re.findall("[0-9]+", entry.code)]
    return space_names().index(entry.tiling), not entry.code, numbers


def _found_object(pattern: Pattern, name: str, code: str, period: int) -> Subject:
    """A census's object as a subject. Of its soup's age it keeps only the parity, for B0."""
    first = pattern.changed(generation=0)
    if first.background != pattern.background:
        first = pattern.changed(generation=1)
    return Subject(first, name, code, period)


def read_subjects(
    sources: Sequence[Source],
    catalogue: Catalogue | None,
    progress: Progress,
    rule: str | None = None,
    most: int | None = None,
) -> list[Subject]:
    """Read and identify the patterns of some sources, up to `most`. `rule` replaces their own."""

    def subjects() -> Iterator[Subject]:
        files = [each for source in sources for each in _unfolded(source)]
        for n, source in enumerate(files):
            report = part_of(progress, n / len(files), (n + 1) / len(files))
            for subject in _read(source, catalogue):
                if rule is not None:
                    path = source if isinstance(source, Path) else None
                    subject = Subject(with_rule_beside(subject.pattern, rule, path), subject.name)
                yield subject if subject.code else _identified(subject, catalogue, report)
            report(1)

    return list(islice(subjects(), most))


def _unfolded(source: Source) -> Sequence[Source]:
    """The pattern files of a folder, or any other source alone."""
    if not isinstance(source, Path):
        return [source]
    suffixes = {".gz", *(suffix for form in FORMATS for suffix in form.suffixes)}
    with in_file(source):
        if not source.is_dir():
            return [source]
        files = sorted(path for path in source.iterdir() if path.suffix.lower() in suffixes)
    if not files:
        raise FigureError(f"{source}: the folder holds no pattern files")
    return files


def _read(source: Source, catalogue: Catalogue | None) -> list[Subject]:
    """The subjects in one source: a single pattern, or each object of a census."""
    if isinstance(source, Subject):
        return [source]
    if isinstance(source, Pattern):
        return [Subject(source, source.name)]
    if isinstance(source, CensusObject):
        row, rule = source
        return [
            _found_object(
                row.cells.pattern(rule), row.name or row.parts, row.code, row.cells.period
            )
        ]
    if isinstance(source, LibraryEntry):
        return [Subject(load(source.path), source.name, source.code, source.period)]
    if not isinstance(source, Path):
        return [
            _found_object(
                find.specimen.pattern, find.name or find.parts_text, find.code, find.period
            )
            for find in source.objects
        ]
    if is_collection(source):
        return _read(load_census(source, catalogue), catalogue)
    pattern = load(source)
    return [Subject(pattern, pattern.name or source.stem)]


def _identified(subject: Subject, catalogue: Catalogue | None, progress: Progress) -> Subject:
    """The subject with the period, code and name that a short run shows, if it shows any."""
    if not 0 < subject.pattern.population <= _MOST_CELLS_IDENTIFIED:
        return subject

    def report(fraction: float) -> None:
        progress(fraction)

    verdict = identify(
        subject.pattern, catalogue, generations=_GENERATIONS_WATCHED, progress=report
    )
    if not isinstance(verdict, StillLife | Oscillator | Spaceship | Gun):
        return subject
    if isinstance(verdict, Gun) or sum(each.count for each in verdict.objects) != 1:
        return subject._replace(period=verdict.period)
    (only,) = verdict.objects
    return Subject(subject.pattern, subject.name or only.name, only.code, only.period)
