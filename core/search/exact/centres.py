"""Every centre or axis about which an answer could have its symmetry."""

import time
from functools import reduce
from itertools import product

import numpy as np

from ....tilings.arrays import Cells, Integers, Mask, find_rows, no_cells
from ....tilings.rigid import Pairing
from ....tilings.symmetry import Motion
from ....tilings.translations import shifted
from ..workers import check_in
from .question import Question
from .symmetries import Generators, best_motions, effect_of, keeping_course, order_of, travel_of

MOST_TILES_PAIRED = 1600
"""The most tiles, from a region's middle, among which centres are sought. Work is its square."""
_TIE_BREAK = np.array([0.013, 0.007, 0.003])
"""Distances are from a point just off the first centre, so that no two others are equally near."""

Centre = list[Motion]
"""A symmetry about one centre or axis, as the motions that generate it."""


def first_centre(question: Question, region: Cells) -> Centre:
    """The centre or axis that leaves an answer most room. Checkpoints rely on its coming first.

    A catalyst shares that of its pattern, if that has the symmetry, and then has no other.
    """
    if not question.symmetry:
        return []
    if own := given_centre(question, question.symmetry):
        return own
    share = question.symmetry_after / question.period
    return best_motions(question.rule, question.symmetry, region, question.travel, share)


def given_centre(question: Question, symmetry: str) -> Centre:
    """The centre or axis about which a catalyst's pattern has a symmetry, or an empty list."""
    if (given := question.catalyst_for) is None or not symmetry or question.symmetry_after:
        return []
    centre = best_motions(question.rule, symmetry, given.cells, (0, 0), 0)
    found = (given.plane.images(given.cells, motion) for motion in centre)
    is_kept = all((fits & (given.states_at(to) == given.states)).all() for to, fits in found)
    return centre if is_kept else []


def other_centres(question: Question, region: Cells, deadline: float) -> list[Centre] | None:
    """The further centres or axes that may hold an answer, roomiest first, or None if time is up.

    On a periodic tiling, an answer with no pins and no drawing can slide by repeat units. So a
    centre is left out if all the tiles that it can use would also fit a step nearer to the first.

    Checkpoints name a centre by its place in this list, so another order needs a new version.
    """
    if given_centre(question, question.symmetry):
        return []
    rule, first = question.rule, first_centre(question, region)
    tiling, source = first[0].drawing, first[0].source
    offsets = tiling.offsets(region, source)
    offsets -= _TIE_BREAK[: offsets.shape[1]]
    nearest = np.argsort(np.linalg.norm(offsets, axis=1), kind="stable")[:MOST_TILES_PAIRED]
    cells, offsets = region[nearest], offsets[nearest]
    needed = find_rows(_alive_for_sure(question), cells) >= 0
    is_free = tiling.translations is not None and not question.is_anchored
    ways = filter(any, product((-1, 0, 1), repeat=len(question.shift)))
    steps = np.vstack([no_cells(), *(shifted(np.zeros(3, int), n) for n in ways if is_free)])
    own = [_pairing_of(motion, cells) for motion in first]
    can_step = np.array([find_rows(cells, cells + step) >= 0 for step in steps])
    moves = tiling.offsets(cells[:1] + steps, source) - tiling.offsets(cells[:1], source)
    found = []
    for drawing, group in _groups(question):
        glide = travel_of(drawing, question.travel) * question.symmetry_after / question.period
        for pairings in product(*(drawing.pairings(cells, each, glide) for each in group)):
            check_in()
            if time.time() >= deadline:
                return None
            usable = _usable([each.partners for each in pairings], bool(glide.any()))
            centre = [each.motion for each in pairings]
            if not usable.any() or not usable[needed].all() or all(map(_are_same, pairings, own)):
                continue
            middle = offsets[usable].mean(axis=0)
            is_nearer = np.linalg.norm(middle + moves, axis=1) < np.linalg.norm(middle) - 1e-6
            if not (is_free and (is_nearer & can_step[:, usable].all(axis=1)).any()):
                found.append((int(usable.sum()), centre))
    roomiest = [centre for _, centre in sorted(found, key=lambda each: -each[0])]
    listed = [centre for centre in roomiest if centre[0].drawing is rule.tiling]
    if len(listed) < len(roomiest):  # the graph's own come last, without those already listed
        known = {None, *(effect_of(rule, centre) for centre in (first, *listed))}
        for centre in roomiest:
            if (
                centre[0].drawing is not rule.tiling
                and (key := effect_of(rule, centre)) not in known
            ):
                known.add(key)
                listed.append(centre)
    return listed


def _groups(question: Question) -> list[Generators]:
    """The sets of generators to try. A turn that gives a later phase may go either way."""
    groups = keeping_course(question.rule, question.symmetry, question.travel)
    if 2 * question.symmetry_after % question.period:
        times = order_of(question.symmetry) - 1
        for drawing, (turn,) in list(groups):
            groups.append(Generators(drawing, [reduce(type(turn).then, [turn] * times)]))
    return groups


def _alive_for_sure(question: Question) -> Cells:
    """The cells that every answer has: those pinned alive, and those of a drawing to keep."""
    kept = question.make_stable if question.dead is None else None
    return np.vstack(
        [no_cells(), *(n.live.cells() for n in (question.alive, kept) if n is not None)]
    )


def _usable(partners: list[Integers], glides: bool) -> Mask:
    """The cells that a symmetric answer can use: those that its motions never take outside."""
    usable: Mask = np.min(partners, axis=0) >= 0
    if glides:  # repeated, it is the ship's own shift, which may leave the region
        usable[partners[0][usable]] = True
        return usable
    while (lost := usable & ~usable[np.array(partners)].all(axis=0)).any():
        usable &= ~lost
    return usable


def _pairing_of(motion: Motion, cells: Cells) -> Pairing:
    targets, fits = motion.drawing.images(cells, motion)
    return Pairing(motion, np.where(fits, find_rows(cells, targets), -1))


def _are_same(ours: Pairing, theirs: Pairing) -> bool:
    """Whether two pairings have one turn, and pair the same cells."""
    turns = [(each.motion.symmetry, each.motion.drawing) for each in (ours, theirs)]
    return turns[0] == turns[1] and np.array_equal(ours.partners, theirs.partners)
