"""Owens and Stepney's still lifes of any size on Penrose tilings (their section 18.3.3)."""

from collections.abc import Callable
from numbers import Integral

import numpy as np

from ...core import Pattern, TessellifeError
from ...tilings import Tiling, get_tiling, plane_of
from ...tilings.adjacency import EDGES, TOUCHING, Neighbourhood
from ...tilings.arrays import Cells, find_rows, no_cells

MOST_CELLS = 5000
"""The largest size to ask for. Finding a loop takes memory in proportion to the area within."""


def dart_ring(cells: int) -> Pattern:
    """A still life ring of at least so many darts: a whole string of darts that touch."""
    tiling = plane_of(get_tiling("penrose-kite-dart"))
    ring = _smallest_loop(tiling, cells, lambda patch: patch[tiling.kinds(patch) == "dart"])
    return Pattern.from_cells(tiling, "B3/S23", ring, name=f"Dart ring of {len(ring)}")


def thin_rhomb_chain(cells: int) -> Pattern:
    """A still life chain of at least so many thin rhombs.

    It is the thin rhombs that edge a ribbon of thick ones, without their S-chains.
    """
    tiling = plane_of(get_tiling("penrose-rhomb"))
    chain = _smallest_loop(tiling, cells, lambda patch: _thin_but_for_s_chains(tiling, patch))
    return Pattern.from_cells(tiling, "B3/S23", chain, name=f"Thin-rhomb chain of {len(chain)}")


def _thin_but_for_s_chains(tiling: Tiling, patch: Cells) -> Cells:
    """The thin rhombs of a patch, except those in S-chains.

    An S-chain is five thin rhombs, each in a notch between two rhombs of a thick star.
    """
    is_thin = tiling.kinds(patch) == "thin"
    ribbons = _strings(tiling, patch[~is_thin], EDGES)
    stars = np.concatenate([no_cells(), *(ribbon for ribbon in ribbons if len(ribbon) == 5)])
    around, table = tiling.surround(patch[is_thin], EDGES)
    star_numbers = np.sort(find_rows(stars, around)[table] // 5, axis=1)
    in_notch = ((star_numbers[:, 1:] == star_numbers[:, :-1]) & (star_numbers[:, 1:] >= 0)).any(
        axis=1
    )
    kept: Cells = patch[is_thin][~in_notch]
    return kept


def _smallest_loop(tiling: Tiling, cells: int, chosen: Callable[[Cells], Cells]) -> Cells:
    """The smallest loop of at least so many chosen tiles, sought in ever larger boxes."""
    if not isinstance(cells, Integral) or not 1 <= cells <= MOST_CELLS:
        raise TessellifeError(f"ask for a ring or chain of 1 to {MOST_CELLS:,} cells, not {cells}")
    reach = 40.0
    while True:
        patch = tiling.cells_in(-reach, -reach, reach, reach)
        # Five darts make a star, which is no ring. A string near the rim may go on beyond it.
        strings = (each for each in _strings(tiling, chosen(patch)) if len(each) >= max(cells, 6))
        for string in sorted(strings, key=len):
            if max(map(abs, tiling.extent(string))) < reach - 6:
                return string
        reach *= 1.6


def _strings(tiling: Tiling, cells: Cells, neighbourhood: Neighbourhood = TOUCHING) -> list[Cells]:
    """Part some cells into their connected groups."""
    import rustworkx  # late, since every command loads this package

    from ...core.graphs import graph_of_table

    graph = graph_of_table(tiling.surround(cells, neighbourhood).neighbours)
    return [cells[group] for group in sorted(map(sorted, rustworkx.connected_components(graph)))]
