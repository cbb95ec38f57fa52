"""What a user has kept: a folder of `.tlife` files like the library's own."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ...core import Pattern
from ...core.analysis.verdicts import EMITTERS, Verdict
from ...core.progress import Progress, no_progress
from ...core.rules.files.carrying import carried_text
from ..errors import PatternFileError, in_file
from ..files import load_contents
from ..formats.tlife.file import write_tlife
from ..storage.atomic import write_with_folders
from ..storage.damaged import set_aside
from ..tiling_files import spell_tiling
from ..writing import within_size_limit
from .entries import LibraryEntry, library, read_entry
from .names import LibraryCatalogue

if TYPE_CHECKING:
    from ...core.analysis.objects.specimen import Specimen

_MAY_BE_NEWER = ("unknown rule", "unknown tiling")
"""Errors that do not show damage, since a later Tessellife may know more rules and tilings."""
_OBJECTS = ("still life", "oscillator", "spaceship")


class UserLibrary:
    """The patterns that a user has kept, as `.tlife` files in one folder."""

    def __init__(self, folder: Path):
        self.folder = folder

    def entries(self) -> list[LibraryEntry]:
        """The entries, sorted by name. A file that is not one is skipped, and left as it is."""
        entries = []
        for path in self.folder.glob("*.tlife"):
            with suppress(PatternFileError):
                entries.append(read_entry(path))
        return sorted(entries, key=lambda entry: (entry.name.casefold(), entry.path))

    def set_damaged_aside(self, progress: Progress = no_progress) -> list[str]:
        """Read every file in full, and rename those that are empty or unreadable.

        Returns a message for the user about each.
        """
        notices = []
        paths = sorted(self.folder.glob("*.tlife"))
        for n, path in enumerate(paths):
            progress(n / len(paths))
            try:
                if not load_contents(path).pattern.population:
                    raise PatternFileError("it has no cells", file=str(path))
            except PatternFileError as error:
                if error.cause.startswith(_MAY_BE_NEWER):
                    continue
                with suppress(PatternFileError):  # it stays, and `entries` passes it over
                    notices.append(set_aside(path, error))
        return notices

    def catalogue(self) -> LibraryCatalogue:
        """The names of built-in objects and of the user's. A built-in name wins."""
        return LibraryCatalogue([*library(), *self.entries()])

    def keep(self, specimen: "Specimen", name: str, comments: str = "") -> LibraryEntry:
        """Save an object. It has one file for each rule, so keeping it again only renames it."""
        pattern = specimen.pattern.changed(name=name.strip() or specimen.code, comments=comments)
        return self._write(self._path_of(specimen), write_tlife(pattern, _object_fields(specimen)))

    def keep_if_new(self, specimen: "Specimen", name: str, comments: str = "") -> None:
        """Save an object, unless it is here already, perhaps with the user's own name and notes."""
        if not self._path_of(specimen).exists():
            self.keep(specimen, name, comments)

    def _path_of(self, specimen: "Specimen") -> Path:
        """The file for an object, which is named after its code, rule and identifier.

        Objects on two own tilings, or under two rule files of one name, can share all three. The
        later one's file is then named after its tiling and its rule file too.
        """
        rule = specimen.pattern.rule
        key = f"{rule} {specimen.identifier}"
        usual, longer = (
            self.folder / f"{specimen.code}-{hashlib.sha256(each.encode()).hexdigest()[:12]}.tlife"
            for each in (key, f"{key} {spell_tiling(rule.tiling)} {carried_text(rule)}")
        )
        with suppress(PatternFileError):  # there is no usual file, or it is damaged
            if longer.exists() or load_contents(usual).pattern.rule != rule:
                return longer
        return usual

    def keep_drawing(self, pattern: Pattern, verdict: Verdict | None = None) -> LibraryEntry:
        """Save any pattern as it is. The file is named by its contents, so it replaces no other.

        A pattern that the verdict shows to be one object lends its name, as a kept find does.
        """
        if not pattern.population or not pattern.name.strip():
            raise PatternFileError("a pattern needs live cells and a name to be kept")
        fields = {"behaviour": "drawing"}
        if verdict is not None and verdict.behaviour in _OBJECTS + EMITTERS:
            fields = {"behaviour": verdict.behaviour, "period": str(verdict.period)}
            is_one = sum(each.count for each in verdict.objects) == 1
            if is_one and verdict.behaviour in _OBJECTS and pattern.bounds is None:
                fields = _object_fields(verdict.objects[0].specimen)
        # Under a B0 rule the generation's parity decides what the cells mean.
        generation = pattern.generation % 2 if any(pattern.rule.transition.backgrounds) else 0
        blocks = list(within_size_limit(write_tlife(pattern.renumbered(generation), fields)))
        digest = hashlib.sha256(b"".join(blocks)).hexdigest()
        return self._write(self.folder / f"drawing-{digest[:12]}.tlife", blocks)

    def _write(self, path: Path, blocks: Iterable[bytes]) -> LibraryEntry:
        write_with_folders(path, blocks)
        return read_entry(path)

    def holds(self, entry: LibraryEntry) -> bool:
        """Whether an entry is one of the user's, and not a built-in one."""
        return entry.path.parent == self.folder

    def remove(self, entry: LibraryEntry) -> None:
        with in_file(entry.path):
            if not self.holds(entry):
                raise PatternFileError("only a pattern that you kept can be removed")
            entry.path.unlink(missing_ok=True)


def _object_fields(specimen: "Specimen") -> dict[str, str]:
    """The header fields that make an object's file a library entry."""
    return {
        "behaviour": specimen.behaviour,
        "period": str(specimen.period),
        "shift": " ".join(map(str, specimen.shift)) if any(specimen.shift) else "",
        "code": specimen.code,
    }
