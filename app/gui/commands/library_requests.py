"""What a click in the library does, and the commands that keep a pattern or browse a folder."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint

from ....patterns.catalogue.entries import LibraryEntry
from ....patterns.catalogue.folder import PatternFile
from ...views.camera import Spot
from ..documents.files.clipboard import Clipboard
from ..documents.files.keeping import announce_kept, keep_in_library, name_tabs_after
from ..documents.files.opening import Opener
from ..documents.pane import Pane
from ..documents.workspace import Workspace
from ..panels.library.panel import LibraryPanel


class LibraryRequests:
    """Opens or places what is chosen in the library, and has the commands Keep and Browse."""

    def __init__(
        self,
        workspace: Workspace,
        opener: Opener,
        clipboard: Clipboard,
        panel: LibraryPanel,
        show: Callable[[], object],
    ):
        """`show` brings the Library tab to the front."""
        self._workspace, self._opener, self._clipboard = workspace, opener, clipboard
        self._panel, self._show = panel, show
        panel.gallery.chosen.connect(self._open_entry)
        panel.folder.gallery.chosen.connect(lambda file: opener.open(file.path))
        for shelf in panel.gallery, panel.folder.gallery:
            shelf.placed.connect(lambda item: clipboard.paste_file(item.path))
            shelf.dropped.connect(self._place_at)
            for signal in shelf.chosen, shelf.placed:
                signal.connect(lambda _: workspace.pane.setFocus())

    def commands(self) -> dict[str, Callable[[], object]]:
        """What each of the library's commands does, by its name."""
        return {
            "keep": partial(keep_in_library, self._workspace, self._show_kept),
            "browse": self._browse_folder,
        }

    def _place_at(self, item: LibraryEntry | PatternFile, point: QPoint) -> None:
        """Put a dragged card's pattern down at a point of the screen, if the canvas is there."""
        canvas = self._workspace.pane.canvas
        if canvas.rect().contains(at := canvas.mapFromGlobal(point)):
            self._clipboard.paste_file(item.path, Spot(canvas.camera, (at.x(), at.y())))

    def _open_entry(self, entry: LibraryEntry) -> None:
        self._opener.open_copy(entry.path, partial(self._introduce, entry))

    def _introduce(self, entry: LibraryEntry, pane: Pane) -> None:
        """Show a newly opened entry's note."""
        note = entry.summary if entry.name != entry.code else ""
        if pane is self._workspace.pane and note:
            self._workspace.banner.hint(note)

    def note_kept_find(self, entry: LibraryEntry) -> None:
        """List a find that the Search tab has kept, and give its name to any tab that shows it."""
        self._panel.read_again()
        announce_kept(self._workspace, entry)
        name_tabs_after(self._workspace, entry)

    def _show_kept(self, entry: LibraryEntry) -> None:
        """Bring up the Library tab, with a newly kept entry selected."""
        self._show()
        self._panel.show_kept(entry)

    def _browse_folder(self) -> None:
        self._show()
        self._panel.choose_folder()
