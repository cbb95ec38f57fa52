"""The ways into an exact search from outside its page: the drawing, and the library's field."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from ....core import Pattern
from ....core.analysis.recurrence import no_shift
from ....core.editing.selection import Selection
from ....core.presets import default_rule
from ....core.search.exact.regions import MOST_VARIABLES, with_room
from ....core.search.exact.search import Exact
from ....core.wording import counted
from ....tilings import get_tiling
from ....tilings.arrays import Cells
from ...document.document import Document
from ...searches.presenter import Summary
from ...searches.wanted import Wanted
from ..documents.files.opening import Opener
from ..documents.pane import Pane
from ..documents.workspace import Workspace
from .panel import SearchPanel

_PINS = "To rule cells in or out, pin them with Tools > Pin Cells and try again."
_NO_WAY = (
    "No added cells can hold this still. Select a larger region, or pin a crowded cell dead "
    "(Tools > Pin Cells) to let it go."
)
_TILES_FOR_EACH_CELL = 3
_SMALL_BOX, _LARGE_BOX = (5, 5), (10, 10)
"""Where an eater is sought, in turn. In the large box, the smallest would take too long to find."""


class _Drawing(NamedTuple):
    """A document's pattern and selection, as they were when a search of them began."""

    pattern: Pattern
    region: Selection | None
    revision: int


class _Change(NamedTuple):
    """The cells that a find added to a drawing, and those that it removed."""

    added: Cells
    removed: Cells
    revision: int
    """The document's revision just after the change."""


class ExactRequests:
    """Starts exact searches for Make It Stable, a predecessor, an eater and a missing object."""

    def __init__(
        self, workspace: Workspace, opener: Opener, panel: SearchPanel, show: Callable[[], object]
    ):
        """Serve the workspace's documents. `show` brings the Search tab to the front."""
        self._workspace, self._opener, self._panel, self._show = workspace, opener, panel, show

    def commands(self) -> dict[str, Callable[[], object]]:
        """What each of its menu commands does, by the command's name."""
        return {
            "stabilise": partial(self._change_drawing, "stable"),
            "predecessor": partial(self._change_drawing, "parent"),
            "eater": self._find_eater,
            "unpin": lambda: self._workspace.pane.editor.pins.clear(),
        }

    def _is_free(self) -> bool:
        """Show the Search tab, and return whether it is idle. If not, tell the user."""
        self._show()
        if self._panel.run is not None:
            self._workspace.banner.hint("Stop the search that is running first.")
        return self._panel.run is None

    def _change_drawing(self, aim: str) -> None:
        """Search for a stable form or a predecessor of the open drawing.

        The find takes the drawing's place, unless that has changed in the meantime.
        """
        pane = self._workspace.pane
        selection = pane.editor.selector.selection

        def search(drawing: _Drawing) -> None:
            if pane is self._workspace.pane and self._is_free():
                if pane.editor.tool == "pin":
                    self._workspace.use_tool("draw")
                pane.editor.selector.select(drawing.region)
                self._panel.page_named("exact").settings.fill(
                    aim=aim, cells=0, most_cells=0, symmetry=""
                )
                self._panel.search(drawing.pattern, drawing.region, partial(take, drawing))

        def take(drawing: _Drawing, summary: Summary) -> None:
            if pane not in self._workspace.panes:
                return
            if summary.rows:
                replace = partial(_replace_if_unchanged, drawing, summary.rows[0].pattern())
                pane.simulation.ask(replace, partial(show, drawing))
            elif aim == "stable" and not summary.search.goal:  # more time would not help
                tell(_NO_WAY)

        def show(drawing: _Drawing, change: _Change | None) -> None:
            if change is None:
                tell("Double-click the find in the Search tab to open it.")
            elif aim == "parent":
                tell("This is a predecessor: one step turns it into what you had.")
            else:
                cells = np.vstack([change.added, change.removed])
                pane.editor.changes.mark(cells, change.revision, drawing.pattern.generation)
                tell(_stable_in_words(change))

        def tell(text: str) -> None:
            if pane is self._workspace.pane:
                self._workspace.banner.hint(text)

        self._workspace.tab.pause()
        pane.simulation.ask(partial(_with_room, selection), search)

    def _find_eater(self) -> None:
        """Search for an eater of the selected ship, and open the two together."""
        pane = self._workspace.pane
        selection = pane.editor.selector.selection

        def search(pattern: Pattern) -> None:
            if pane is self._workspace.pane and self._is_free():
                form = self._panel.page_named("exact").settings
                aim, box = form.value("aim"), form.value("box")
                # Leave the form alone if the user has set it for an eater.
                if not aim.endswith("catalyst") or (aim, box) == ("catalyst", _LARGE_BOX):
                    form.fill(aim="smallest catalyst", period=2, box=_SMALL_BOX, symmetry="")
                    form.fill(cells=0, most_cells=0)
                self._panel.search(pattern, selection, partial(show, pattern))

        def show(pattern: Pattern, summary: Summary) -> None:
            if pane is not self._workspace.pane:
                return
            if summary.rows:
                self._opener.open_to_stay(summary.rows[0].pattern())
            elif isinstance(summary.search, Exact) and summary.search.box == _SMALL_BOX:
                self._panel.page_named("exact").settings.fill(aim="catalyst", box=_LARGE_BOX)
                self._panel.search(pattern, selection, partial(show, pattern))

        self._workspace.tab.pause()
        pane.simulation.ask(lambda document: document.universe.snapshot(), search)

    def search_for(self, wanted: Wanted) -> None:
        """Fill in the exact search's form for an object, and start it unless that is a ship."""
        if not self._is_free():
            return
        if wanted.tiling:
            tiling = get_tiling(wanted.tiling)
            self._opener.open_pattern(Pattern.from_cells(tiling, default_rule(tiling)))
        pane: Pane = self._workspace.pane
        form = self._panel.page_named("exact").settings
        tiles = max(
            form.value("tiles"), _TILES_FOR_EACH_CELL * max(wanted.cells, wanted.ever_alive)
        )
        still = no_shift(pane.simulation.setup.tiling)
        form.fill(aim="object", period=wanted.period, shift=still, tiles=tiles, one_piece=True)
        form.fill(cells=wanted.cells, most_cells=0, symmetry="", symmetry_after=0)
        if wanted.is_ship:
            self._workspace.banner.hint(
                "A code does not give a ship's shift. Set it, and press Search."
            )
        else:
            self._panel.search(pane.simulation.setup, None, ever_alive=wanted.ever_alive)


def _with_room(selection: Selection | None, document: Document) -> _Drawing:
    """The document's drawing, with the selection grown to leave room round its live cells."""
    pattern = document.universe.snapshot()
    if selection is not None and 0 < (part := document.copy(selection)).population < MOST_VARIABLES:
        room = with_room(pattern.rule, part.live.cells())
        selection = selection.joined(selection.around(pattern.tiling, room))
    return _Drawing(pattern, selection, document.revision)


def _replace_if_unchanged(drawing: _Drawing, found: Pattern, document: Document) -> _Change | None:
    """Put a find in the drawing's place, or return None if the document has moved on."""
    now = document.universe.generation
    is_unchanged = (document.revision, now) == (drawing.revision, drawing.pattern.generation)
    # Where empty space blinks, a predecessor belongs to the other phase.
    if not is_unchanged or found.background != drawing.pattern.background:
        return None
    present = document.universe.snapshot()
    document.replace(present.with_layers(found.live, present.marks))
    before, after = drawing.pattern.live.cells(), found.live.cells()
    added = after[drawing.pattern.states_at(after) == 0]
    return _Change(added, before[found.states_at(before) == 0], document.revision)


def _stable_in_words(change: _Change) -> str:
    """The message that says how a drawing was made stable."""
    counts = {"added": len(change.added), "removed": len(change.removed)}
    done = " and ".join(f"{counted(n, 'cell')} {verb}" for verb, n in counts.items() if n)
    if not done:
        return "It is stable already."
    return f"It is stable now, with {done}, as outlined. Undo takes that back. {_PINS}"
