"""Checking a draft: it gives a tiling, or else its faults and perhaps a way to mend them."""

from collections.abc import Callable
from typing import NamedTuple

from ...core.wording import counted
from ...tilings.errors import TilingError
from ...tilings.geometry.neighbourhoods import spell_neighbour_counts
from ...tilings.periodic.own import OwnTiling
from .draft import Draft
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
    offer: Offer | None = None

    @property
    def words(self) -> str:
        """The verdict to show under the canvas."""
        if self.tiling is None:
            return self.faults.words or "The tiles fit."
        return (
            f"The tiles fit: {counted(len(self.draft.tiles), 'tile')} in each repeat, with "
            f"{spell_neighbour_counts(self.tiling)} neighbours."
        ) + (f" But {self.tiling.caution}." if self.tiling.caution else "")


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
            return found._replace(tiling=draft.finished())
        except TilingError as error:
            return Review(draft, Faults(f"The tiles fit, but {error}."))
    for title, mend in _MENDS.items():
        progress(found)
        if mended := mend(draft):
            return found._replace(offer=Offer(title, mended))
    return found
