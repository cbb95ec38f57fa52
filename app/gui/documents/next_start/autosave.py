"""Keeping a window's tabs and drafts on disk as the user works, for the next start."""

import uuid
from collections.abc import Callable, Iterable, Set
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec import structs
from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from .....core.history.recording import Recording
from .....patterns.errors import PatternFileError, in_file
from .....patterns.writing import Save
from ....designer.kept_draft import KeptDraft
from ....document.last_tabs import (
    KeptPane,
    KeptTab,
    KeptWindow,
    TabsFolder,
    new_copy_name,
    remove_files,
)
from ...designer.requests import DesignerRequests
from ...jobs import Job
from ...widgets import expected
from ..compare.comparison import Comparison
from ..tab import Tab
from ..workspace import Workspace

_MILLISECONDS, _MILLISECONDS_AFTER_FAILING = 1000, 20_000


class _Outcome(NamedTuple):
    """What came of one write: the list on disk, and how its new copies fared."""

    listed: KeptWindow
    seconds: dict[str, float]
    errors: list[PatternFileError]


class Autosave(QObject):
    """Writes a window's tabs to a folder of its own, which it locks while it lives.

    A later window claims the folders that nobody holds, and deletes them once its own has their
    tabs. So it makes no difference whether a window quit or was killed.
    """

    failed = Signal(object)
    ticked = Signal()
    """It is time to look for changes."""

    def __init__(self, workspace: Workspace, designer: DesignerRequests, home: Path):
        super().__init__(workspace)
        self._workspace, self._designer, self._home = workspace, designer, home
        self.folder = TabsFolder(home / "windows" / uuid.uuid4().hex)
        self.keeps_every_tab = True
        """Whether to keep even the tabs that hold nothing of the user's."""
        self._lock = _lock_on(self.folder.path)
        self._claims: list[QLockFile] = []
        self._claimed_folders: list[TabsFolder] = []
        self._spent: list[Path] | None = None
        """The claimed files that go after the next write."""
        self._to_rescue: dict[Path, Recording] = {}
        self._written: KeptWindow | None = None
        self._is_writing = self._is_stopped = self._has_warned = False
        self._is_outdated = False
        """Whether another write is to follow the one under way, so that `failed` waits for it."""
        self._timer = QTimer(self, interval=_MILLISECONDS)
        self._timer.timeout.connect(self.keep_up)
        self._timer.timeout.connect(self.ticked)
        self._timer.start()
        self._soon = QTimer(self, singleShot=True, interval=20)
        self._soon.timeout.connect(self._write)
        workspace.copy_changed.connect(self._soon.start)

    # What earlier windows left

    def claim_left(self) -> tuple[list[TabsFolder], list[Path]]:
        """Lock and return the folders, oldest first, and the stray copies that no window holds.

        Version 1 had one list in the home folder, and unsaved work apart from it in `recovery`.
        """
        windows = (path for path in self.folder.path.parent.glob("*/") if path != self.folder.path)
        folders = [TabsFolder(path) for path in _oldest_first(windows) if self._claim(path)]
        self._claimed_folders = list(folders)
        if (first := TabsFolder(self._home)).stored_files() and self._claim(first.index):
            folders.insert(0, first)
        strays = _oldest_first((self._home / "recovery").glob("*.tlife"))
        return folders, list(filter(self._claim, strays))

    def _claim(self, path: Path) -> bool:
        """Try to lock a file or folder. Returns False if a living window holds it."""
        lock = _lock_on(path)
        self._claims.append(lock)
        # A full or read-only disk takes no lock, but its tabs should still come back.
        return lock.tryLock(0) or lock.error() != QLockFile.LockError.LockFailedError

    def take_over(self, spent: list[Path]) -> None:
        """Note that what these claimed files held is now open in this window."""
        self._spent, self._written = spent, None
        self._soon.start()

    def rescue(self, run: Recording) -> None:
        """Put an unsaved run that could not be opened into a file. Its copy stays until then."""
        self._to_rescue[self.folder.path.parent / f"unopened-{new_copy_name()}"] = run
        self._soon.start()

    def _release_claims(self) -> None:
        """Unlock what earlier windows left."""
        for lock in self._claims:
            lock.unlock()
        self._claims, self._claimed_folders, self._spent = [], [], None

    # Writing

    def keep_up(self, is_urgent: bool = False) -> bool:
        """Start to write whatever has changed. Returns whether all is on disk already."""
        copies = [pane.copy for pane in self._workspace.panes]
        for copy in copies:
            copy.refresh(is_urgent)
        if all(copy.is_current for copy in copies):
            return self._write()
        self._soon.start()  # one busy worker must not hold up the other tabs
        return False

    def forget_written(self) -> None:
        """Have the next update write again, in case the folder has been touched."""
        self._written, self._is_outdated = None, self._is_writing

    def _write(self) -> bool:
        """Start to write the tabs and drafts if they have changed. True if all is on disk."""
        if self._is_writing or self._is_stopped:
            return False
        workspace, spent, rescued = self._workspace, self._spent, dict(self._to_rescue)
        tabs = [tab for tab in workspace.tabs if self._is_wanted(tab)]
        window = KeptWindow(
            list(map(_record_of, tabs)),
            tabs.index(workspace.tab) if workspace.tab in tabs else 0,
            list(map(KeptDraft.of, self._designer.designs)),
        )
        if window == self._written and not rescued:
            return True
        copies = [pane.copy for tab in tabs for pane in tab.panes]
        runs = {name: run for copy in copies for name, run in copy.runs.items()}
        earlier = [copy.listed for copy in copies]
        folder, claimed, lock = self.folder, self._claimed_folders, self._lock

        def write(progress: Callable[[int], object]) -> _Outcome:
            _hold(lock, folder.path.parent)
            for path, run in rescued.items():
                if not path.exists():
                    Save(path, run).write(progress)
            seconds, errors = folder.write_copies(runs, progress)
            folder.write_list(listed := _falling_back(window, errors.keys(), earlier))
            if spent is not None and not errors:
                remove_files(spent)
                for each in claimed:
                    each.remove_if_empty()
            return _Outcome(listed, seconds, list(errors.values()))

        def done(outcome: _Outcome) -> None:
            for copy, pane, listed in zip(copies, window.panes, outcome.listed.panes, strict=True):
                copy.listed = listed
                if pane.copy in outcome.seconds:
                    copy.rest_after(outcome.seconds[pane.copy])
            if outcome.errors:
                self._warn(outcome.errors[0])
                return
            self._written, self._is_writing, self._has_warned = window, False, False
            self._timer.setInterval(_MILLISECONDS)
            if spent is not None:
                self._release_claims()
            for path in rescued:
                del self._to_rescue[path]
            if files := " and ".join(map(str, rescued)):
                workspace.banner.announce(f"Its unsaved work has been kept as {files}.")

        self._is_writing, self._is_outdated = True, False
        Job(write).start(self, done, self._warn)
        return False

    def _is_wanted(self, tab: Tab) -> bool:
        """Whether a tab is to be kept for the next start."""
        return self.keeps_every_tab or not tab.is_replaceable or tab.pane.copy.is_unsaved

    def _warn(self, error: Exception) -> None:
        """Tell the user, once, that a write has failed, and try less often."""
        self._is_writing = False
        self._timer.setInterval(_MILLISECONDS_AFTER_FAILING)
        self._soon.stop()
        if not self._is_outdated:
            self.failed.emit(error)
        if not self._has_warned:
            self._has_warned = True
            message = f"Not all of your work is being autosaved: {expected(error)}"
            self._workspace.banner.announce(message, is_problem=True)

    def stop(self) -> None:
        """Start no further write."""
        self._is_stopped = True
        self._timer.stop()

    def release(self) -> None:
        """Leave the folder to the next start. Call it once no job is running."""
        self._release_claims()
        self._lock.unlock()


def _record_of(tab: Tab) -> KeptTab:
    """What `tabs.json` is to hold about a tab."""
    panes = [pane.copy.record(pane.view) for pane in tab.panes]
    kept = KeptTab(panes, tab.panes.index(tab.pane), tab.number, tab.stays)
    if isinstance(tab, Comparison):
        kept.is_comparison, kept.same_start = True, tab.same_start
        kept.one_camera = tab.one_camera.isChecked()
    return kept


def _falling_back(window: KeptWindow, failed: Set[str], earlier: list[KeptPane]) -> KeptWindow:
    """The record of a window's tabs to write, when some of their patterns could not be saved.

    `failed` names those files. A pane that needs one keeps its record from the last write, which
    is in `earlier`, so that the next start finds an older copy rather than none.
    """
    records = (
        new if failed.isdisjoint([new.copy, *new.hidden]) else old
        for new, old in zip(window.panes, earlier, strict=True)
    )
    tabs = [structs.replace(tab, panes=[next(records) for _ in tab.panes]) for tab in window.tabs]
    return structs.replace(window, tabs=tabs)


def _oldest_first(paths: Iterable[Path]) -> list[Path]:
    """Those of the paths that still exist, in the order in which they were last changed."""
    found = []
    for path in paths:
        with suppress(OSError):  # another start may just have taken it over
            found.append((path.stat().st_mtime, path))
    return [path for _, path in sorted(found)]


def _lock_on(path: Path) -> QLockFile:
    """The lock file beside a path, not yet locked."""
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only once its process has gone, however old it is
    return lock


def _hold(lock: QLockFile, folder: Path) -> None:
    """Make the folder and take the lock in it, or raise an error that says why not."""
    with in_file(folder):
        folder.mkdir(parents=True, exist_ok=True)
        if not lock.isLocked() and not lock.tryLock(0):
            raise PatternFileError("the disk is full or read-only")
