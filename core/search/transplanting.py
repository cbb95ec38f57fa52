"""Trying an object on every placement of its oscillator graph, on its own tiling or another."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import rustworkx

from ...tilings.arrays import Integers, find_rows
from ..analysis.identify import identify
from ..analysis.objects.specimen import Specimen
from ..analysis.watch import Budget
from ..bounds import unwrapped
from ..graphs import graph_of_edges, graph_of_table
from ..pattern import Pattern
from ..rules import Rule
from .soups.ashes import examples_of, identifiers_of, specimen_of
from .soups.patch import SoupPatch
from .workers import thread_cache

TILES = 1500
_MOST_PLACEMENTS = 50_000
_MOST_STEPS = 20_000_000


class PlacementList(NamedTuple):
    """The ways that were found to lay an object's graph on a patch."""

    starts: Integers
    """Sorted rows of the live cells' nodes."""
    is_complete: bool
    """False if there were too many, matching took too many steps, or the patch is too small."""


def transplant(specimen: Specimen, rule: Rule, tiles: int = TILES) -> list[Specimen]:
    """Run an object on each of its placements on the rule's tiling, and list what is left.

    The graph fixes which cells touch but not the dead cells around them, so some placements are the
    same object in another shape, and others turn into something else.
    """
    return run_placements(list_placements(specimen, rule, tiles).starts, specimen, rule, tiles)


@thread_cache(2)
def _patch(rule: Rule, tiles: int) -> SoupPatch:
    """The patch in which a thread runs placements.

    It is twice as large as the part in which they are sought, so that they can spread.
    """
    return SoupPatch(rule, rule.plane.nearest_cells(np.array([317.0, 211.0]), 2 * tiles))


def list_placements(
    specimen: Specimen,
    rule: Rule,
    tiles: int = TILES,
    report: Callable[[], object] = lambda: None,
) -> PlacementList:
    """List the ways to lay an object's graph on a patch. `report`, called often, may raise."""
    graph, patch = specimen.graph, _patch(rule, tiles)
    wanted = graph_of_edges(len(graph.cells), graph.edges)
    host = graph_of_table(patch.graph.neighbours[1 : tiles + 1] - 1)
    if len(wanted) > len(host) or wanted.num_edges() > host.num_edges():
        return PlacementList(np.zeros((0, specimen.pattern.population), np.int32), False)
    # The matcher gives up in silence. So a copy of the graph follows the patch, and is matched
    # last: reaching it shows that the whole patch was searched.
    host.compose(wanted, {})
    mappings = rustworkx.vf2_mapping(
        host, wanted, subgraph=True, id_order=False, call_limit=_MOST_STEPS
    )
    live = find_rows(graph.cells, specimen.pattern.cells)
    placements, is_complete = list[list[int]](), False
    for mapping in mappings:
        if (is_complete := min(mapping) >= tiles) or len(placements) == _MOST_PLACEMENTS:
            break
        if max(mapping) < tiles:
            placements.append(sorted(mapping, key=mapping.__getitem__))
        report()
    starts = np.array(placements, np.int32).reshape(-1, len(graph.cells))[:, live] + 1
    return PlacementList(np.unique(starts, axis=0), is_complete)


def run_placements(
    starts: Integers, specimen: Specimen, rule: Rule, tiles: int = TILES
) -> list[Specimen]:
    """Run some rows of `list_placements`, and return the distinct objects that they leave."""
    patch = _patch(rule, tiles)
    states = np.broadcast_to(specimen.pattern.states, starts.shape)
    _, pieces = patch.run(starts, states, Budget(300, 300))
    firsts, _ = pieces.distinct(np.ones(len(pieces.keys), bool))
    identifiers, found = identifiers_of(rule, pieces), dict[str, Specimen]()
    for key, example in zip(pieces.keys[firsts].tolist(), examples_of(pieces, firsts), strict=True):
        found.setdefault(identifiers[key], specimen_of(rule, example))
    return list(found.values())


def run_in_place(specimen: Specimen) -> list[Specimen]:
    """Run an object where it lies but with no bounds, and return the objects that it leaves."""
    own = specimen.pattern
    cells = unwrapped(own.bounds, own.tiling, own.live.cells())
    start = Pattern.from_cells(own.tiling, own.rule, cells, own.states)
    return [each.specimen for each in identify(start).objects if not each.specimen.emits]
