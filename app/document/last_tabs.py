"""The tabs that were open when the window closed: `tabs.json`, version 1."""

import json
import math
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ...core import TessellifeError
from ...core.progress import Progress, part_of
from ...core.recording import Recording
from ...patterns.atomic import write_atomically
from ...patterns.files import load_contents
from ...patterns.writing import Save
from .comparing import MOST_COMPARED
from .document import Source

VERSION = 1


class View(NamedTuple):
    x: float
    y: float
    scale: float
    generation: int
    """The one that it was showing."""


class ClosedPane(NamedTuple):
    origin: Path | Recording
    """Its file, or its run if it has none."""
    view: View


class ClosedTab(NamedTuple):
    panes: list[ClosedPane]
    one_camera: bool = False
    same_start: bool = False


class ReopenedTab(NamedTuple):
    panes: list[tuple[Source, View]]
    one_camera: bool
    same_start: bool
    is_current: bool


class LastTabs:
    """A document with no file of its own is copied into the folder `tabs`."""

    def __init__(self, home: Path):
        self._index, self._copies = home / "tabs.json", home / "tabs"

    def save(self, tabs: list[ClosedTab], current: int) -> None:
        """Nothing unsaved depends on this, so a failure is passed over."""
        with suppress(OSError, TessellifeError):
            self._copies.mkdir(parents=True, exist_ok=True)
            outdated = list(self._copies.glob("*.tlife"))
            stored = [tab._asdict() | {"panes": list(map(self._keep, tab.panes))} for tab in tabs]
            index = {"version": VERSION, "current": current, "tabs": stored}
            write_atomically(self._index, json.dumps(index, indent=1).encode())
            for path in outdated:
                path.unlink()

    def _keep(self, pane: ClosedPane) -> dict[str, Any]:
        if isinstance(pane.origin, Path):
            return {"file": str(pane.origin), "view": pane.view._asdict()}
        name = f"{uuid.uuid4().hex}.tlife"
        Save(self._copies / name, pane.origin).write()
        return {"copy": name, "view": pane.view._asdict()}

    def stored_bytes(self) -> int:
        """How much `load` has to read."""
        size = 0
        for panes, *_ in self._read_index():
            for path, *_ in panes:
                with suppress(OSError):
                    size += path.stat().st_size
        return size

    def load(self, progress: Progress) -> tuple[list[ReopenedTab], list[str]]:
        """The tabs, and a message for each file that could not be read."""
        stored, tabs, problems = self._read_index(), [], []
        for done, (panes, one_camera, same_start, is_current) in enumerate(stored):
            opened, share = [], part_of(progress, done / len(stored), (done + 1) / len(stored))
            for path, is_copy, view in panes:
                try:
                    contents = load_contents(path, share)
                except TessellifeError as error:
                    problems.append(str(error))
                else:
                    opened.append((Source(contents, None if is_copy else path), view))
            if opened:
                tabs.append(ReopenedTab(opened, one_camera, same_start, is_current))
        return tabs, problems

    def _read_index(self) -> list[tuple[list[tuple[Path, bool, View]], bool, bool, bool]]:
        """A list that is missing, damaged or of a later version counts as empty."""
        with suppress(OSError, ValueError, LookupError, TypeError, OverflowError):
            index = json.loads(self._index.read_text(encoding="utf-8"))
            if index["version"] == VERSION:
                return [
                    (
                        list(map(self._read_pane, tab["panes"][:MOST_COMPARED])),
                        bool(tab["one_camera"]),
                        bool(tab["same_start"]),
                        number == index["current"],
                    )
                    for number, tab in enumerate(index["tabs"])
                ]
        return []

    def _read_pane(self, pane: dict[str, Any]) -> tuple[Path, bool, View]:
        x, y, scale = (float(pane["view"][key]) for key in ("x", "y", "scale"))
        if not all(map(math.isfinite, (x, y, scale))) or scale <= 0:
            raise ValueError("no view is like that")
        is_copy = "copy" in pane
        path = self._copies / Path(pane["copy"]).name if is_copy else Path(pane["file"])
        return path, is_copy, View(x, y, scale, int(pane["view"]["generation"]))
