"""What the window remembers from one start to the next: `settings.json`, version 2."""

import copy
import threading
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, TypedDict

from msgspec import Meta, Struct, structs

from ...patterns.errors import PatternFileError, in_file
from ...patterns.storage.atomic import write_with_folders
from ...patterns.storage.damaged import set_aside
from ...patterns.storage.records import StoredPath, as_record, decode_record, encode_record
from ..figures.options import THEMES

VERSION = 2
_MOST_RECENT_FILES = 10
_Base64 = Annotated[str, Meta(pattern="^[A-Za-z0-9+/=]*$")]
_Count = Annotated[int, Meta(ge=0, le=10**6)]
_Colour = Annotated[str, Meta(pattern=r"^#[0-9A-Fa-f]{6}\Z")]
GRID_FROM, BOLD_EVERY = (3, 100), (0, 1000)
"""The least and the greatest value of each."""
LONGEST_STEP = 2**62


class FigureChoices(TypedDict, total=False):
    """The fields of the Export Figure dialog that the user has changed."""

    format: str
    whole_period: bool
    labels: str
    columns: _Count
    width: _Count
    frame_rate: _Count
    theme: Annotated[str, Meta(pattern=rf"^({'|'.join(THEMES)})\Z")]
    outlines: bool


class Settings(Struct, weakref=True):  # Qt refers weakly to the owner of a slot
    """The user's choices and the window's layout, which last from one start to the next."""

    theme: str = ""
    """Either "light" or "dark", or empty to follow the system."""
    colouring: str = "KIND"
    geometry: _Base64 = ""
    layout: _Base64 = ""
    """The window's size and the places of its docks, both in Qt's own form."""
    recent_files: list[StoredPath] = []
    figure: FigureChoices = {}
    pattern_folder: StoredPath = ""
    """The folder of the user's own files that the Library tab offers."""
    cluster: str = ""
    """The address of the Dask scheduler that runs the window's searches, if any."""
    keys: dict[str, list[str]] = {}
    """The keys of each command, by its name, where they are not its defaults."""
    colours: dict[str, _Colour] = {}
    """The colours that the user chose, by the names that `views/colours/chosen.py` explains."""
    shows_plot: bool | None = None
    """Whether tabs of one universe show the population plot. With None, the layout says."""
    grid_lines: bool = True
    grid_from: Annotated[int, Meta(ge=GRID_FROM[0], le=GRID_FROM[1])] = 4
    grid_bold_every: Annotated[int, Meta(ge=BOLD_EVERY[0], le=BOLD_EVERY[1])] = 0
    speed_notch: Annotated[int, Meta(ge=0, le=12)] = 3
    """The place of the speed's slider, from 1 generation a second to flat out."""
    step_size: Annotated[int, Meta(ge=1, le=LONGEST_STEP)] = 1

    def note_file(self, path: Path) -> None:
        """Put a file at the front of the recent ones."""
        self.recent_files = _recent([str(path), *self.recent_files])


class SettingsFile:
    """One window's settings, in a file that other windows write too."""

    def __init__(self, path: Path):
        self.path = path
        self.settings, self.problem = Settings(), ""
        """`problem` says why the file could not be read, in which case the defaults are used."""
        try:
            self.settings = self._read()
        except PatternFileError as error:
            self.problem = f"{error}."
            with suppress(PatternFileError):
                self.problem = set_aside(path, error)
        self._written = copy.deepcopy(self.settings)
        self._lock = threading.Lock()

    @property
    def has_changes(self) -> bool:
        """Whether the settings have changed since they were last read or written."""
        return self.settings != self._written

    def write_changes(self) -> None:
        """Write, on any thread, only what this window has changed. A failure is passed over."""
        with self._lock, suppress(OSError, PatternFileError):
            ours, stored = copy.deepcopy(self.settings), self._read()
            before = structs.asdict(self._written)
            changes = {
                name: new for name, new in structs.asdict(ours).items() if new != before[name]
            }
            if "recent_files" in changes:
                changes["recent_files"] = _recent(
                    _used_since(ours.recent_files, before["recent_files"]) + stored.recent_files
                )
            for name in changes.keys() & {"keys", "colours"}:
                changes[name] = _with_changes(getattr(stored, name), before[name], changes[name])
            merged = structs.replace(stored, **changes)
            write_with_folders(self.path, encode_record(merged, VERSION))
            self._written = ours

    def _read(self) -> Settings:
        """The stored settings. Only the damaged parts of them take their defaults."""
        with in_file(self.path):
            if not self.path.exists():
                return Settings()
            stored = decode_record(self.path.read_bytes(), dict[str, Any], "settings", VERSION)
        parts = {name: _sound_items(name, value) for name, value in stored.items()}
        return as_record(
            {name: part for name, part in parts.items() if _fits(name, part)}, Settings
        )


def _sound_items(name: str, value: object) -> object:
    """A setting without the damaged items of its list or its record."""
    if isinstance(value, list):
        return [item for item in value if _fits(name, [item])]
    if isinstance(value, dict):
        return {key: item for key, item in value.items() if _fits(name, {key: item})}
    return value


def _fits(name: str, value: object) -> bool:
    """Whether a value is valid for the setting of this name."""
    try:
        as_record({name: value}, Settings)
    except PatternFileError:
        return False
    return True


def _with_changes(stored: dict[str, Any], old: dict[str, Any], new: dict[str, Any]) -> object:
    """A stored mapping with only the changes that turned an old one into a new one."""
    kept = {key: value for key, value in stored.items() if old.get(key) == new.get(key)}
    return kept | {key: value for key, value in new.items() if old.get(key) != value}


def _recent(names: list[str]) -> list[str]:
    """The first few of these file names, without repeats."""
    return list(dict.fromkeys(names))[:_MOST_RECENT_FILES]


def _used_since(now: list[str], before: list[str]) -> list[str]:
    """The files that have come to the front of a list of recent ones."""
    fronts = (now[:n] for n in range(len(now)))
    return next((front for front in fronts if _recent(front + before) == now), now)
