"""Owens and Stepney on the tilings themselves, and the objects that can be built on them."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import numpy as np

from ...core import Pattern, Rule, identify
from ...core.analysis.objects.specimen import Specimen
from ...patterns.catalogue.constructions import dart_ring, thin_rhomb_chain
from ...tilings.aperiodic.multigrid_tiling import MultigridTiling
from ...tilings.arrays import Cells
from ...tilings.geometry.neighbourhoods import neighbourhood_type_count, neighbourhood_types
from .claim import Claim, Finding, count_claim, holds, listed
from .context import ClaimContext, rule_on

KITES, RHOMBS = BOTH = rule_on("penrose-kite-dart", "B3/S23"), rule_on("penrose-rhomb", "B3/S23")

SHARES = {
    KITES: {8: 32.6, 9: 58.3, 10: 9.0},
    RHOMBS: {7: 9.0, 8: 14.6, 9: 15.9, 10: 42.5, 11: 18.0},
}
"""Percentages of tiles by their number of neighbours. The paper cites an earlier one for these,
so they are from an independent simulator."""
_POINTS_ALLOWED = 0.2
_SAMPLE_REACH = 18
_LARGE = 200


class Wedge(NamedTuple):
    """One tile's share of a vertex."""

    tenths: int
    """Its angle, in tenths of a turn."""
    kind: str
    cell: tuple[int, ...]


def _sample(rule: Rule, reach: float = _SAMPLE_REACH) -> Cells:
    """The cells of the rule's tiling in a square about the origin."""
    return rule.plane.cells_in(-reach, -reach, reach, reach)


def vertex_rings(rule: Rule, cells: Cells) -> dict[tuple[int, ...], list[Wedge]]:
    """The tiles in order round each vertex that the cells surround, keyed by its exact position."""
    tiling = rule.tiling
    assert isinstance(tiling, MultigridTiling)
    exact = tiling.exact_corners(cells)
    # Measured from one corner, floats are as good far out as near.
    corners = (exact - exact[0, 0]) @ tiling.grid.directions[:4] @ [1, 1j]
    ahead, behind = np.roll(corners, -1, axis=1) - corners, np.roll(corners, 1, axis=1) - corners
    tenths = np.rint(np.angle(behind / ahead) / math.tau * 10).astype(int) % 10
    anticlockwise = tenths.sum(axis=1, keepdims=True) != 10
    tenths = np.where(anticlockwise, 10 - tenths, tenths)
    bearings = np.angle(np.where(anticlockwise, behind, ahead) * np.exp(0.1j))
    wedges, kinds = defaultdict(list), tiling.kinds(cells).tolist()
    for n, m in np.ndindex(tenths.shape):
        wedge = Wedge(int(tenths[n, m]), kinds[n], tuple(cells[n].tolist()))
        wedges[tuple(exact[n, m].tolist())].append((bearings[n, m], wedge))
    return {
        vertex: [wedge for _, wedge in sorted(ring)]
        for vertex, ring in wedges.items()
        if sum(wedge.tenths for _, wedge in ring) == 10
    }


def vertex_shape(ring: list[Wedge]) -> tuple[tuple[int, str], ...]:
    """A key for a ring of tiles that is the same however the ring is turned or reflected."""
    wedges = [(wedge.tenths, wedge.kind) for wedge in ring]
    return min(tuple(way[n:] + way[:n]) for way in (wedges, wedges[::-1]) for n in range(len(ring)))


def kite_vertex_types(cells: Cells) -> list[list[Wedge]]:
    """One ring of tiles for each type of vertex among these kites and darts."""
    return list({vertex_shape(ring): ring for ring in vertex_rings(KITES, cells).values()}.values())


def rhomb_vertex_types(cells: Cells) -> list[list[Wedge]]:
    """One ring of tiles for each type of vertex among these rhombs.

    The types S and S5 have the same shape, and are told apart by the pentagrid index: 2 or 5 for
    one, and 3 or 4 for the other.
    """
    rings = vertex_rings(RHOMBS, cells).items()
    types = {(vertex_shape(ring), sum(vertex) % 5 in (3, 4)): ring for vertex, ring in rings}
    return list(types.values())


def neighbour_shares(rule: Rule, cells: Cells) -> dict[int, float]:
    """For each number of neighbours, the percentage of these cells that have so many."""
    counts = Counter((rule.tiling.surround(cells).neighbours >= 0).sum(axis=1).tolist())
    return {count: 100 * tiles / len(cells) for count, tiles in sorted(counts.items())}


def shares_match(rule: Rule, _: ClaimContext) -> Finding:
    """Check the published shares of tiles by their number of neighbours."""
    cells, published = _sample(rule, 130), SHARES[rule]
    shares = neighbour_shares(rule, cells)
    return holds(
        shares.keys() == published.keys()
        and all(abs(shares[count] - published[count]) <= _POINTS_ALLOWED for count in shares),
        f"{_spell_shares(shares)} of {len(cells):,} tiles",
    )


def _spell_shares(shares: dict[int, float]) -> str:
    return listed(f"{count}: {share:.1f}%" for count, share in shares.items())


def _shapes(rule: Rule, starts: Iterable[Cells], period: int) -> list[Specimen]:
    """A specimen for each distinct shape among the starts, whether or not it recurs."""
    specimens = (Specimen(Pattern.from_cells(rule.tiling, rule, cells), period) for cells in starts)
    return list({each.identifier: each for each in specimens}.values())


def _edge_neighbourhoods(rule: Rule) -> Iterable[tuple[Cells, Cells]]:
    """A cell of each neighbourhood type, with the four that share its edges."""
    cells = _sample(rule)
    cells = cells[np.unique(neighbourhood_types(rule.plane, cells), return_index=True)[1]]
    return zip(cells, rule.tiling.neighbours(cells, edges_only=True), strict=True)


def plinkers(rule: Rule) -> list[Specimen]:
    """Each shape of the three-cell oscillator of period 2, the blinker of a Penrose tiling."""
    starts = (
        np.array([cell, *pair])
        for cell, ring in _edge_neighbourhoods(rule)
        for pair in itertools.combinations(ring, 2)
    )
    return [
        each for each in _shapes(rule, starts, 2) if each.recurs() and each.code.endswith("p2-5-3")
    ]


def tubs(rule: Rule) -> list[Specimen]:
    """Each shape of the four tiles round a tile's edges. The paper calls all still lifes."""
    return _shapes(rule, (ring for _, ring in _edge_neighbourhoods(rule)), 1)


def blocks(rule: Rule) -> list[Specimen]:
    """Each shape of four tiles at a vertex. The paper says that all are still lifes."""
    rings = {vertex_shape(ring): ring for ring in vertex_rings(rule, _sample(rule)).values()}
    starts = (
        np.array([wedge.cell for wedge in four])
        for ring in rings.values()
        for four in itertools.combinations(ring, 4)
    )
    return _shapes(rule, starts, 1)


def builds_large_still_life(build: Callable[[int], Pattern], _: ClaimContext) -> Finding:
    """Check that a construction of 200 cells or more runs as a single still life."""
    pattern = build(_LARGE)
    verdict = identify(pattern, generations=100)
    objects = sum(each.count for each in verdict.objects)
    return holds(
        verdict.behaviour == "still life" and objects == 1 and pattern.population >= _LARGE,
        f"built with {pattern.population:,} cells and run: {verdict.behaviour}, {objects} object",
    )


CLAIMS = [
    count_claim(
        "Vertex types: kites and darts; rhombs",
        [7, 8],
        lambda: [len(kite_vertex_types(_sample(KITES))), len(rhomb_vertex_types(_sample(RHOMBS)))],
    ),
    count_claim(
        "Neighbourhood types: kites and darts; rhombs",
        [8, 11],
        lambda: [neighbourhood_type_count(rule.plane) for rule in BOTH],
    ),
    *(
        Claim(
            f"{rule.tiling.title} by number of neighbours",
            f"{min(shares)} to {max(shares)}; for reference, {_spell_shares(shares)}",
            partial(shares_match, rule),
        )
        for rule, shares in SHARES.items()
    ),
    count_claim(
        "Plinkers: kites and darts; rhombs", [6, 5], lambda: [len(plinkers(rule)) for rule in BOTH]
    ),
    count_claim(
        "Blocks of four kites and darts",
        [12],
        lambda: [sum(each.recurs() for each in blocks(KITES))],
    ),
    *(
        Claim(
            f"{name} are still lifes", "arbitrarily large", partial(builds_large_still_life, build)
        )
        for name, build in (("Dart rings", dart_ring), ("Thin-rhomb chains", thin_rhomb_chain))
    ),
]
