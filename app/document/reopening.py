"""Reading back what earlier windows left: their tabs, their drafts and any stray copies."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ...core.progress import Progress, part_of
from ...patterns.errors import PatternFileError, in_file
from ...patterns.files import load_contents
from ...patterns.formats.format import Contents
from ...patterns.storage.damaged import set_aside
from ...patterns.storage.known_file import is_same_file
from ..designer.design import Design
from .document import Source
from .last_tabs import KeptPane, KeptTab, KeptView, TabsFolder


class ReopenedTab(NamedTuple):
    """A stored tab, with what to open in each of its panes and where each looked from."""

    kept: KeptTab
    panes: list[tuple[Source, KeptView | None]]


class Reopened:
    """The tabs and drafts read back from disk. Nothing is deleted; damaged files are renamed."""

    def __init__(self) -> None:
        self.tabs: list[ReopenedTab] = []
        self.current: ReopenedTab | None = None
        self.designs: list[Design] = []
        self.problems: list[str] = []
        """A sentence for each file that could not be read."""
        self.spent: list[Path] = []
        """The files to delete, once another window keeps what they hold."""

    def read_folder(self, folder: TabsFolder, progress: Progress) -> None:
        """Add one window's tabs and drafts. If its list is damaged, its copies open as strays."""
        files = folder.stored_files()
        copies = [path for path in files if path != folder.index]
        if folder.index not in files:
            self.read_strays(copies, progress)
            return
        try:
            window = folder.read()
            with in_file(folder.index):
                self.designs += [draft.design() for draft in window.drafts]
        except PatternFileError as error:
            if self._set_aside(folder.index, error):
                self.read_strays(copies, progress)
            return
        kept_panes = (pane for tab in window.tabs for pane in tab.panes)
        named = {name for pane in kept_panes for name in (pane.copy, *pane.hidden)}
        self.spent += [folder.index, *(path for path in copies if path.name not in named)]
        for n, kept in enumerate(window.tabs):
            share = part_of(progress, n / len(window.tabs), (n + 1) / len(window.tabs))
            sources = [(self._read_pane(folder, pane, share), pane.view) for pane in kept.panes]
            if panes := [(source, view) for source, view in sources if source]:
                self.tabs.append(ReopenedTab(kept, panes))
                if n == window.current:
                    self.current = self.tabs[-1]

    def read_strays(self, copies: list[Path], progress: Progress) -> None:
        """Open copies that no list names, each as an unsaved tab."""
        for path in copies:
            if contents := self._read_copy(path, progress):
                source = Source(contents, is_unsaved=True)
                self.current = ReopenedTab(KeptTab([KeptPane()]), [(source, None)])
                self.tabs.append(self.current)

    def drop_repeated_files(self) -> None:
        """Leave one tab for a file that several windows had open, unless several changed it."""
        for tab in list(self.tabs):
            (source, _), *other_sides = tab.panes
            if source.is_unsaved or other_sides:
                continue
            for other in self.tabs:
                paths = (each.path for each, _ in other.panes)
                if other is not tab and any(is_same_file(source.path, path) for path in paths):
                    self.tabs = [each for each in self.tabs if each is not tab]
                    self.current = other if self.current is tab else self.current
                    break

    def _read_pane(self, folder: TabsFolder, pane: KeptPane, progress: Progress) -> Source | None:
        """Read a pane's document from its copy, or failing that its file. None if both fail."""
        file = Path(pane.file) if pane.file else None
        copies = [self._read_copy(folder.copies / name, progress) for name in pane.hidden]
        hidden = tuple(each.pattern for each in copies if each)
        if pane.copy and (contents := self._read_copy(folder.copies / pane.copy, progress)):
            contents = replace(contents, digest=pane.digest, left_out=pane.left_out)
            return Source(
                contents, file, pane.is_unsaved, pane.moment, pane.first_generation, hidden
            )
        try:
            return Source(load_contents(file, progress), file) if file else None
        except PatternFileError as error:
            self.problems.append(f"{error}.")
            return None

    def _read_copy(self, path: Path, progress: Progress) -> Contents | None:
        """Read the copy of a run, or set it aside and return None."""
        try:
            contents = load_contents(path, progress)
        except PatternFileError as error:
            self._set_aside(path, error)
            return None
        self.spent.append(path)
        return contents

    def _set_aside(self, path: Path, error: PatternFileError) -> bool:
        """Rename a damaged file and note the problem. Returns False if it was left in place."""
        with suppress(PatternFileError):
            self.problems.append(set_aside(path, error))
            return True
        self.problems.append(f"{error}.")
        return False


def read_left(folders: list[TabsFolder], strays: list[Path], progress: Progress) -> Reopened:
    """Read and join the tabs that earlier windows left. The last one's current tab is current."""
    reopened = Reopened()
    for n, folder in enumerate(folders):
        reopened.read_folder(folder, part_of(progress, n / len(folders), (n + 1) / len(folders)))
    reopened.read_strays(strays, progress)
    reopened.drop_repeated_files()
    return reopened
