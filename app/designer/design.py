"""The draft that is open in the tiling designer, with its undo history and its file."""

from contextlib import suppress
from dataclasses import replace
from operator import attrgetter
from pathlib import Path

import numpy as np

from ...core.history.undo import UndoHistory
from ...patterns.errors import PatternFileError, in_file
from ...patterns.storage.known_file import KnownFile
from ...patterns.tiling_files import load_unchecked
from ...patterns.user_tilings import UserTilings
from ...tilings.errors import TilingError
from ...tilings.periodic.own import OwnTiling
from ...tilings.registry import periodic_tilings
from .draft import Draft, as_points, make_tile

EMPTY = Draft(is_loose=True)


class Design:
    """The draft that is being edited, with its undo and its file."""

    def __init__(
        self,
        draft: Draft = EMPTY,
        file: KnownFile | None = None,
        notice: str = "",
        is_unsaved: bool = False,
    ):
        self.draft = self._settled = draft
        self._saved = None if is_unsaved else draft
        self.file = file
        """The file among the user's tilings that saving replaces."""
        self.notice = notice
        """A message about the parts of its file that could not be read."""
        self.history = UndoHistory[Draft](attrgetter("points.nbytes"))  # a design must pickle

    @property
    def is_modified(self) -> bool:
        return self.draft != self._saved and bool(self.draft.tiles)

    @property
    def is_settled(self) -> bool:
        """Whether the draft is a finished step, and not one that is being tried out."""
        return self.draft is self._settled

    def try_out(self, draft: Draft) -> None:
        """Show a draft on the way to a `change`, so that one drag is one step to undo."""
        self.draft = draft

    def change(self, draft: Draft) -> None:
        """Take a new draft, as one step to undo."""
        if draft != self._settled:
            self.history.record(self._settled)
        self.draft = self._settled = draft

    def undo(self) -> None:
        self.change(self.draft)  # a drag under way ends first
        if self.history.can_undo:
            self.draft = self._settled = self.history.undo(self.draft)

    def redo(self) -> None:
        self.change(self.draft)
        if self.history.can_redo:
            self.draft = self._settled = self.history.redo(self.draft)

    def save(self, tiling: OwnTiling, own: UserTilings, force: bool = False) -> None:
        """Save the finished draft, `tiling`. `force` replaces a file that has changed meanwhile."""
        self.file = own.save(tiling, self.file, force)
        self._saved = self.draft


def built_in_drafts(progress: object = None) -> dict[str, Draft]:
    """A draft of each built-in periodic tiling, by title. Building them takes a moment."""
    return {
        tiling.title: Draft(
            f"My {tiling.title.lower()}",
            as_points(tiling.vectors),
            tuple(make_tile(*tile) for tile in tiling.tiles),
        )
        for tiling in periodic_tilings()
    }


def open_design(path: Path, own: UserTilings, progress: object = None) -> Design:
    """Open as much of a tiling file as can be drawn.

    Saving replaces the file only if it is one of `own`, was read in full, and has the smallest
    repeat unit. With a smaller unit its cells would get other addresses.
    """
    typed = load_unchecked(path)
    errors, tiles, labels = list(map(str, typed.errors)), [], []
    # A file may use any unit, but a draft keeps only so many decimals.
    size = max((float(np.ptp(tile.corners, axis=0).max()) for tile in typed.tiles[:1]), default=1)
    unit = 1 if size == 0 or 0.1 <= size <= 1000 else size
    for (kind, corners), label in zip(typed.tiles, typed.labels, strict=True):
        try:
            tiles.append(make_tile(kind, np.divide(corners, unit)))
            labels.append(label)
        except TilingError as error:
            errors.append(f"{label}: {error}")
    with in_file(path):
        draft = replace(EMPTY, title=typed.title).with_tiles(tiles)
        if len(typed.vectors) >= 2:
            draft = draft.with_vectors(np.divide(typed.vectors[:2], unit))
        if abs(np.vstack([draft.points, draft.vectors])).max() > 1e6 * draft.edge:
            raise PatternFileError("a number is over a million times the length of an edge")
    draft = replace(draft, labels=tuple(labels))
    if errors:
        more = f" (and {len(errors) - 1:,} more)" if errors[1:] else ""
        return Design(draft, notice=f"Not all of {path.name} could be read: {errors[0]}{more}.")
    if not own.holds(path):
        return Design(draft)
    with suppress(TilingError):  # the review names its faults
        if draft.finished().repeats_in_unit > 1:
            notice = f"A smaller unit would do, so saving makes a new tiling and keeps {path.name}."
            return Design(draft, notice=notice)
    return Design(draft, KnownFile.holding(path, typed.data))
