"""Checking a draft: it gives a tiling, or else its faults and perhaps a way to mend them."""

from collections.abc import Callable
from typing import NamedTuple

from ...core.wording import counted
from ...tilings.errors import TilingError
from ...tilings.geometry.neighbourhoods import spell_neighbour_counts
from ...tilings.periodic.own import OwnTiling
from .draft import Draft
from .edits import with_smallest_unit
from .faults import Faults, find_faults
from .mending import with_closing_vectors, with_corners_snapped

_MENDS = {
    "Snap Corners Together": with_corners_snapped,
    "Fit the Repeats Together": with_closing_vectors,
}


class Offer(NamedTuple):
    """A mended draft, with the words for the button that accepts it."""

    title: str
    mended: Draft


class Review(NamedTuple):
    """What was found of a draft: its faults, and the finished tiling or a way to mend it."""

    draft: Draft
    faults: Faults
    tiling: OwnTiling | None = None
    """It has the smallest repeat unit, which may be only a part of the draft's."""
    offer: Offer | None = None

    @property
    def words(self) -> str:
        """The verdict to show under the canvas."""
        if self.tiling is None:
            return self.faults.words or "The tiles fit."
        kept, drawn = len(self.tiling.tiles), len(self.draft.tiles)
        more = f" The {drawn} in bold are {drawn // kept} repeats, and one is saved."
        return (
            f"The tiles fit: {counted(kept, 'tile')} in each repeat, with "
            f"{spell_neighbour_counts(self.tiling)} neighbours.{more if kept < drawn else ''}"
        )


def glance(draft: Draft, progress: object = None) -> Review:
    """Review only a draft's gaps and overlaps, which is quick enough to follow a drag."""
    return Review(draft, find_faults(draft))


def review(draft: Draft, progress: Callable[[Review], object] = lambda _: None) -> Review:
    """Finish a draft as a tiling, or else find its faults and look for a way to mend them.

    `progress` gets the result of a `glance`, before each slower step.
    """
    found = glance(draft)
    if not found.faults.words:
        progress(found)
        try:
            return found._replace(tiling=_finished(draft))
        except TilingError as error:
            return Review(draft, Faults(f"The tiles fit, but {error}."))
    for title, mend in _MENDS.items():
        progress(found)
        if mended := mend(draft):
            return found._replace(offer=Offer(title, mended))
    return found


def _finished(draft: Draft) -> OwnTiling:
    """A draft's tiling, with the smallest repeat unit, since a ship's move is counted in units."""
    tiling = draft.finished()
    return with_smallest_unit(draft, tiling).finished() if tiling.repeats_in_unit > 1 else tiling
