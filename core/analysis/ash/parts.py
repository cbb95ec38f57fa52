"""Splitting one object into parts that run alone, which the paper's separation may leave joined.

An *island* is a live cell in one generation, with any that are bonded to it. Islands are put in
groups, and the groups run alone if each would give every cell, by itself, just its own share of the
next generation. Where that fails, some of the groups there must be joined.

    labels[t, node]   the number of each live node's island, from 1
    owners[island]    a union-find forest of the groups
    places[:count]    t * nodes + node, for the cells whose next state may involve several groups
    block             some of the groups at one place, with a bit for each
"""

import math
from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ....tilings.arrays import Integers, Mask
from ....tilings.compiled import inlined, kernel
from ...rules.diagram import OWN, DiagramArrays
from ...stores.cell_store import States
from .cell_graph import CellGraph, Numbers
from .recorded_run import RecordedRun
from .separation import join_sets, root_of

MOST_NEIGHBOURS_APART = 30
"""Where a cell has more neighbours, there are too many ways to part live cells that touch."""
_MOST_BITS, _MOST_WEIGHED = 62, 7
"""The most groups that a block can hold, and the most whose every block is tried."""
_HEIR = -2


class _Place(NamedTuple):
    """Scratch arrays for judging one place, which is one cell in one generation."""

    groups: Numbers
    members: Numbers
    """Which of the groups has each neighbour, then the cell's next state, and last the cell."""
    is_sound: Mask
    """For each block, whether it gives just its own share."""
    comes_apart: Mask
    """For each block, whether it can be cut into sound ones."""


@kernel
def _label_islands(
    neighbours: Numbers, frames: States, bonds: Mask, labels: Numbers, stack: Numbers
) -> int:
    """Number the islands of every frame, and return how many there are."""
    count = 0
    for t in range(len(frames)):
        for start in range(len(neighbours)):
            if frames[t, start] and not labels[t, start]:
                count += 1
                labels[t, start], stack[0], depth = count, start, int(bonds[start])
                while depth:
                    depth -= 1
                    for other in neighbours[stack[depth]]:
                        if frames[t, other] and bonds[other] and not labels[t, other]:
                            labels[t, other], stack[depth] = count, other
                            depth += 1
    return count


@inlined
def _note(place: _Place, count: int, slot: int, group: int) -> int:
    """Record which group lies in one slot of a place, and return how many groups the place has.

    `count` of them are listed already, and a new one is added. An empty slot gets a number that no
    block includes.
    """
    place.members[slot] = _MOST_BITS
    if not group:
        return count
    place.groups[count], n = group, 0
    while place.groups[n] != group:
        n += 1
    place.members[slot] = n
    return max(count, n + 1)


@inlined
def _gives_its_share(
    graph: CellGraph,
    diagram: DiagramArrays | None,
    frames: States,
    parity: int,
    t: int,
    cell: int,
    members: Numbers,
    block: int,
) -> bool:
    """Whether a block of groups, run alone, would do just its own part at one cell.

    It must give the cell its true next state if the cell then belongs to the block, and otherwise
    leave it dead. Such a block is called *sound*.
    """
    around, own = graph.neighbours[cell], frames[t, cell] * (block >> members[OWN] & 1)
    state = 0
    if diagram is not None:
        for slot in diagram.order:
            seen = own if slot == OWN else frames[t, around[slot]] * (block >> members[slot] & 1)
            state = diagram.branches[state, seen]
    else:
        total = 0
        for slot, other in enumerate(around):
            seen = frames[t, other] * (block >> members[slot] & 1)
            total += graph.weights[graph.kinds[other], seen] * graph.slot_weights[slot]
        state = graph.tables[(parity + t) % 2, graph.roles[cell], own, total]
    return bool(state == frames[t + 1, cell] * (block >> members[_HEIR] & 1))


@inlined
def _join_inseparable(place: _Place, count: int, owners: Numbers) -> bool:
    """Join the groups that stay together in every way of cutting a place into sound blocks.

    Returns whether it joined any.
    """
    whole, has_joined = (1 << count) - 1, False
    place.comes_apart[0] = True
    for groups in range(1, whole + 1):
        block = groups
        while block and not (place.is_sound[block] and place.comes_apart[groups ^ block]):
            block = (block - 1) & groups
        place.comes_apart[groups] = block > 0
    for one in range(count):
        mates = whole
        for block in range(1, whole):
            if block >> one & 1 and place.is_sound[block] and place.comes_apart[whole ^ block]:
                mates &= block
        for other in range(one):
            if mates >> other & 1:
                join_sets(owners, place.groups[one], place.groups[other])
                has_joined = True
    return has_joined


@kernel
def _join_the_forced(
    graph: CellGraph,
    frames: States,
    parity: int,
    labels: Numbers,
    owners: Numbers,
    places: Numbers,
    place: _Place,
    clash: Numbers,
) -> tuple[int, int]:
    """Join the groups that cannot run apart, and drop the places that one group now has.

    Returns how many places remain, and how many groups it has put in `clash`: those at some place
    where they cannot all run apart, or none.
    """
    left, clashing, has_joined = len(places), 0, True
    members = place.members
    while has_joined:
        total, left, clashing, has_joined = left, 0, 0, False
        for where in places[:total]:
            t, cell = divmod(where, frames.shape[1])
            count = _note(place, 0, OWN, root_of(owners, labels[t, cell]))
            count = _note(place, count, _HEIR, root_of(owners, labels[t + 1, cell]))
            for slot, other in enumerate(graph.neighbours[cell]):
                count = _note(place, count, slot, root_of(owners, labels[t, other]))
            if count < 2:
                continue
            places[left], left = where, left + 1
            run_apart = count <= _MOST_BITS
            for n in range(count):
                run_apart = run_apart and _gives_its_share(
                    graph, graph.diagram, frames, parity, t, cell, members, 1 << n
                )
            if run_apart:
                continue
            if count <= _MOST_WEIGHED:
                for block in range(1, 1 << count):
                    place.is_sound[block] = _gives_its_share(
                        graph, graph.diagram, frames, parity, t, cell, members, block
                    )
                has_joined |= _join_inseparable(place, count, owners)
            if not 0 < clashing <= count:
                clashing = count
                for n in range(count):
                    clash[n] = place.groups[n]
    for island in range(len(owners)):
        owners[island] = root_of(owners, island)
    return left, clashing


def _busy_places(run: RecordedRun) -> Numbers:
    """The places where anything can happen: those that are alive or beside a live cell."""
    width = run.frames.shape[1]
    is_busy = (run.frames[:-1] > 0).ravel()
    live = np.flatnonzero(is_busy)
    nodes = live % width
    for others in run.graph.neighbours.T:
        is_busy[live - nodes + others[nodes]] = True
    return np.flatnonzero(is_busy).astype(np.int32)


class Islands:
    """The islands of one period of an object, and the search for groups of them that run alone."""

    def __init__(self, run: RecordedRun, returns: Integers, bonds: Mask):
        """`returns` is where each live node of the first frame, in order, lies in the last.

        Live nodes that touch are one island if both are marked in `bonds`.
        """
        self._run, frames = run, run.frames
        self._labels = labels = np.zeros(frames.shape, np.int32)
        count = _label_islands(
            run.graph.neighbours, frames, bonds, labels, np.empty_like(labels[0])
        )
        owners = np.arange(count + 1, dtype=np.int32)
        self._places, _ = self._settle(owners, _busy_places(run))
        groups, numbers = np.unique(owners, return_inverse=True)
        self._labels = labels = numbers.astype(np.int32)[labels]  # far fewer islands, from here on
        self._owners = np.arange(len(groups), dtype=np.int32)
        ends = labels[-1, returns], labels[0, frames[0] > 0]
        self._links = set(zip(*(each.tolist() for each in ends), strict=True))
        """Pairs of groups, of which the second carries on from the first in the next period."""

    def laps(self) -> int:
        """After how many of the object's periods every group is back in its own place.

        That is more than 1 if groups take each other's places, as ships on a loop do.
        """
        steps = defaultdict(list)
        for earlier, later in self._links:
            steps[earlier].append((later, 1))
            steps[later].append((earlier, -1))
        ages: dict[int, int] = {}
        laps = 1
        for start in steps:
            loop, waiting = 0, [] if start in ages else [(start, 0)]
            while waiting:
                group, age = waiting.pop()
                if group not in ages:
                    ages[group] = age
                    waiting += [(other, age + step) for other, step in steps[group]]
                loop = math.gcd(loop, age - ages[group])
            laps = math.lcm(laps, loop or 1)
        return laps

    def split(self, most_trials: int) -> list[States]:
        """Search for parts that run alone and recur, and return the frames of each, or no parts.

        Where groups clash, it tries joining each pair of them in turn, for at most `most_trials`
        trials. An object may come apart in several ways. The first that is met is given, and that
        depends on the order of the cells' addresses.
        """
        waiting = [(self._owners, self._places, list(self._links), list[tuple[int, int]]())]
        for _ in range(most_trials):
            if not waiting:
                break
            owners, places, joined, apart = waiting.pop()
            owners = owners.copy()
            for first, second in joined:
                owners[owners == owners[first]] = owners[second]
            if (owners[1:] == owners[1]).all():
                continue
            places, clash = self._settle(owners, places.copy())
            groups = np.unique(owners[1:])
            if len(groups) == 1 or any(owners[first] == owners[second] for first, second in apart):
                continue
            if not clash:
                return [self._run.frames * (owners[self._labels] == each) for each in groups]
            # A pair that has been tried together, in vain, is kept apart from then on.
            pairs = list(combinations(clash, 2))
            trials = [(owners, places, [pair], apart + pairs[:n]) for n, pair in enumerate(pairs)]
            waiting += reversed(trials)
        return []

    def _settle(self, owners: Numbers, places: Numbers) -> tuple[Numbers, list[int]]:
        """Make the joins that are forced. Returns the places left, and any groups that clash."""
        run = self._run
        groups, members, clash = np.zeros((3, run.graph.neighbours.shape[1] + 2), np.int32)
        place = _Place(groups, members, *np.zeros((2, 2**_MOST_WEIGHED), bool))
        left, clashing = _join_the_forced(
            run.graph, run.frames, run.parity, self._labels, owners, places, place, clash
        )
        return places[:left], clash[:clashing].tolist()
