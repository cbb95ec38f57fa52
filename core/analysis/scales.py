"""The sizes of analysis and of searches that suit a space, by how fast it opens out."""

import math
from typing import NamedTuple

from ...tilings import Space
from ...tilings.adjacency import TOUCHING


class Scale(NamedTuple):
    """How large and how many things should be in one sort of space."""

    dimensions: int
    most_cells_split: float
    """No run is split into objects if more cells are ever alive in it."""
    most_cells_recorded: int
    """The limit on a recording's generations times its population."""
    most_cells_run: float
    """A run that passes this population has exploded, and one more generation may fill memory."""
    shortest_trend: int
    """The shortest run that can show growth or travel, since almost anything grows at first."""
    patch_margin: int
    """How many cells wider than one and a half soups the patch is on which they run."""
    most_patch_links: float
    """About the limit on the entries in that patch's table of neighbours."""
    soup_size: int
    """How many cells a census's soups cover, unless it is told."""
    census_soups: int
    survey_soups: int
    """How many soups a census takes, and a survey for each rule, unless they are told."""
    most_to_spread: float
    """A rule that needs more neighbours than this for a birth can never leave its first box."""
    survey_family: str
    survey_symmetry: str
    """The symmetry of a survey's soups, if without one its gliders would be too rare to see."""
    universe_density: float
    """How full the random universes of Bays' test begin."""

    def patch_size(self, soup_size: int) -> int:
        """How many cells a patch needs for soups of so many."""
        across = 1.5 * soup_size ** (1 / self.dimensions) + self.patch_margin
        return round(math.pow(across, self.dimensions))


_OF_THE_PLANE = Scale(
    dimensions=2,
    most_cells_split=math.inf,
    most_cells_recorded=8_000_000,
    most_cells_run=math.inf,
    shortest_trend=100,
    patch_margin=32,
    most_patch_links=math.inf,
    soup_size=256,
    census_soups=1000,
    survey_soups=200,
    most_to_spread=math.inf,
    survey_family="contiguous",
    survey_symmetry="",
    universe_density=0.5,
)
# A cell has many neighbours and symmetries, soups die in a few generations, gliders are rare, and
# a half-full universe is so crowded that it would die at once under almost any rule.
_OF_SOLIDS = Scale(
    dimensions=3,
    most_cells_split=50_000,
    most_cells_recorded=1_000_000,
    most_cells_run=math.inf,
    shortest_trend=40,
    patch_margin=12,
    most_patch_links=math.inf,
    soup_size=256,
    census_soups=50_000,
    survey_soups=2000,
    most_to_spread=9,
    survey_family="likely",
    survey_symmetry="mirror",
    universe_density=0.25,
)
# Most of any patch is its rim, so soups soon explode or settle, and a large one shows no more than
# several small ones. Few cells of a patch touch any one outside it, however many neighbours it has.
_OF_EXPONENTIAL_RINGS = _OF_THE_PLANE._replace(
    most_cells_recorded=1_000_000,
    shortest_trend=40,
    most_patch_links=400_000,
    soup_size=40,
    census_soups=5000,
    most_to_spread=4,
    survey_family="likely",
)
_BY_DIMENSIONS = {1: _OF_THE_PLANE, 2: _OF_THE_PLANE, 3: _OF_SOLIDS}


def scale_of(space: Space) -> Scale:
    if space.ring_growth(TOUCHING) == 1:
        return _BY_DIMENSIONS[space.dimensions]
    # Few neighbours are shared. A step reaches one ring of them, and a split into objects two.
    ring = space.most_neighbours()
    return _OF_EXPONENTIAL_RINGS._replace(
        most_cells_split=min(30_000, 4_000_000 // ring**2), most_cells_run=2_000_000 // ring
    )
