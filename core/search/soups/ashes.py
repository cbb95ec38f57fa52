"""The one place where the recorded ashes of many soups are split into objects, and those named.

The patch and the grid only record. The patch's recordings, or the grid's new clusters, are laid
side by side on one graph, so that the splitter that `identify` uses can take hundreds at a time.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ....tilings.arrays import Cells, Int64s, Integers, Mask, int64s
from ....tilings.translations import Shift
from ...analysis.ash.ash import Specimens
from ...analysis.ash.pieces import Pieces
from ...analysis.ash.recorded_run import RecordedRun
from ...analysis.ash.splitting import find_recurring
from ...analysis.objects.emitter_specimen import EmitterSpecimen
from ...analysis.objects.specimen import Specimen
from ...pattern import Pattern
from ...rules import Rule
from ...stores.packed import PackedCells
from ..workers import thread_cache
from .tally import Example


class SideBySide(NamedTuple):
    """The recordings of several soups, as one run in which they are too far apart to meet."""

    run: RecordedRun
    owners: Integers
    """The soup that each node belongs to, for the nodes that are ever alive."""
    cells: Cells
    """The true address of each of those nodes."""


def alike_recordings(lengths: Int64s, parities: Int64s) -> Iterator[tuple[int, int, Integers]]:
    """Group the recordings that can share a run: yield a length, a parity and their numbers."""
    sorts = 2 * lengths + parities
    for sort in np.flatnonzero(np.bincount(sorts[lengths > 0])).tolist():
        yield sort // 2, sort % 2, np.flatnonzero(sorts == sort)


def split_ashes(runs: Iterable[SideBySide], generations: Int64s) -> tuple[Pieces, Mask]:
    """What recurs in the recordings, and which soups hold something else too.

    `generations` has, for each soup, a generation at which it is as in its last frame.
    """
    parts, has_rest = [], np.zeros(len(generations), bool)
    for run, owners, cells in runs:
        found, rest = find_recurring(run)
        for nodes in rest:
            has_rest[owners[nodes]] = True
        soups, own_cells = owners[found.nodes[found.starts]], cells.take(found.nodes, axis=0)
        pieces = Pieces.of(run, found)
        parts.append(pieces._replace(owners=soups, generations=generations[soups], cells=own_cells))
    return Pieces.joined(parts), has_rest


def identifiers_of(rule: Rule, pieces: Pieces) -> dict[int, str]:
    """The identifier of each key. It is empty if the thing does not recur when alone."""
    keys, firsts = np.unique(pieces.keys, return_index=True)
    specimens = (known_specimen(rule, pieces, piece) for piece in firsts.tolist())
    identifiers = (specimen.identifier if specimen else "" for specimen in specimens)
    return dict(zip(keys.tolist(), identifiers, strict=True))


def known_specimen(rule: Rule, pieces: Pieces, piece: int) -> Specimen | None:
    """The first object ever met with a piece's key, or None if it does not recur when alone."""
    return specimens_of(rule).get(
        int(pieces.keys[piece]), lambda: specimen_of(rule, *examples_of(pieces, [piece]))
    )


def examples_of(pieces: Pieces, members: Iterable[int]) -> Iterator[Example]:
    """Some of the objects, each as it is in its last generation, with its ash as its soup."""
    starts = pieces.starts
    for piece in members:
        soup, shift = int(pieces.owners[piece]), tuple(pieces.shifts[piece].tolist())
        phase = pieces.last_phase(slice(starts[piece], starts[piece] + pieces.sizes[piece]))
        generation, period = int(pieces.generations[piece]), int(pieces.periods[piece])
        yield Example(soup, generation, *phase, period, shift)


def specimen_of(rule: Rule, example: Example) -> Specimen:
    """The object that an example shows, ready to be named and measured."""
    _, generation, cells, states, *motion = example
    phase = generation, int64s(cells).tobytes(), states.astype(np.uint8).tobytes()
    return _specimen(rule, *phase, *motion)


@thread_cache(512)
def _specimen(
    rule: Rule, generation: int, cells: bytes, states: bytes, period: int, shift: Shift, emits: bool
) -> Specimen:
    """A specimen, kept so that a census need not run again what its own thread has just named."""
    phase = np.frombuffer(cells, np.int64).reshape(-1, 3), np.frombuffer(states, np.uint8)
    pattern = Pattern(rule.tiling, rule, PackedCells.of(*phase), None, generation)
    return (EmitterSpecimen if emits else Specimen)(pattern, period, shift)


@thread_cache(4)
def specimens_of(rule: Rule) -> Specimens:
    """The calling thread's cache of the objects met under a rule."""
    return Specimens()
