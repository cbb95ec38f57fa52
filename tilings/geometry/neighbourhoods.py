"""Types of neighbourhood: tiles whose surroundings are congruent, mirror images included."""

from functools import lru_cache

import numpy as np

from ..adjacency import TOUCHING, Neighbourhood
from ..arrays import Cells, Floats, Integers, Points
from ..space import Space
from ..tiling import Tiling


def neighbour_counts(tiling: Space, neighbourhood: Neighbourhood = TOUCHING) -> list[int]:
    """Every number of neighbours that some tile has."""
    return sorted(set(tiling.neighbour_kinds(neighbourhood)[:, 1:].sum(axis=1).tolist()))


def spell_neighbour_counts(tiling: Space, neighbourhood: Neighbourhood = TOUCHING) -> str:
    """The numbers of neighbours that tiles have, as in "8", "7 to 11" or "4, 6 or 12"."""
    *fewer, most = neighbour_counts(tiling, neighbourhood)
    if len(fewer) > 1 and most - fewer[0] == len(fewer):
        return f"{fewer[0]} to {most}"
    return " or ".join(filter(None, [", ".join(map(str, fewer)), str(most)]))


def neighbourhood_types(tiling: Tiling, cells: Cells) -> Integers:
    """The type of each distinct cell's neighbourhood, numbered from the fewest neighbours up."""
    known = _known_signatures(tiling)
    return np.searchsorted((known[1:] + known[:-1]) / 2, _signatures(tiling, cells))


def neighbourhood_type_count(tiling: Tiling) -> int:
    return len(_known_signatures(tiling))


@lru_cache(maxsize=32)
def _known_signatures(tiling: Tiling) -> Floats:
    """The signature of every type of neighbourhood on a tiling, in order."""
    signatures = np.sort(_signatures(tiling, tiling.sample()))
    return signatures[np.diff(signatures, prepend=-1) > 1e-3]


def _signatures(tiling: Tiling, cells: Cells) -> Floats:
    """A number for each cell's neighbourhood, the same for congruent ones and no others."""
    around, table = tiling.surround(cells)
    centres, kinds, present = _centroids(tiling, around), tiling.kind_indices(around), table >= 0
    spokes = (centres[table] - centres[: len(cells), None]) * present[:, :, None]
    spread = (np.linalg.norm(spokes, axis=2) * np.sqrt(2 + kinds[table])).sum(axis=1)
    lopsidedness = np.linalg.norm(spokes.sum(axis=1), axis=1)
    signatures: Floats = (
        1000 * present.sum(axis=1) + 100 * kinds[: len(cells)] + spread + lopsidedness / 2
    )
    return signatures


def _centroids(tiling: Tiling, cells: Cells) -> Points:
    """Each tile's centroid. Centres would not do: two neighbourhoods of spectres share theirs."""
    centres = tiling.centres(cells)
    starts = tiling.corners(cells) - centres[:, None]
    ends = np.roll(starts, 1, axis=1)
    areas = starts[..., :1] * ends[..., 1:] - starts[..., 1:] * ends[..., :1]
    centroids: Points = centres + (areas * (starts + ends)).sum(axis=1) / (3 * areas.sum(axis=1))
    return centroids
