"""A rule's table as a short list of cases, each of which becomes one clause for each cell."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ....tilings.arrays import Mask
from ...rules import Rule
from ...stores.cell_store import States

Ranges = tuple[tuple[int, int], ...]
"""For each axis of a table, a first value and the one after the last."""


class Count(NamedTuple):
    """One of the numbers that a cell's next state depends on: its neighbours in some state."""

    state: int
    weights: tuple[int, ...]
    """What a neighbour of each kind adds to it."""
    slot: int | None
    """The one neighbour that it looks at, or None for all."""
    cap: int
    """The highest count that matters. Higher ones act as it does."""


class Case(NamedTuple):
    """One fact about a rule's table.

    Where the own state and the counts are in `ranges`, the next state is at least `state` if
    `is_reached`, and is otherwise below it.
    """

    ranges: Ranges
    state: int
    is_reached: bool


class RuleCases(NamedTuple):
    """A whole rule, as the counts that it depends on and the cases that decide the next state."""

    counts: tuple[Count, ...]
    cases: dict[tuple[int, int], list[Case]]
    """The cases, by the generation's parity and the cell's role."""


@lru_cache(maxsize=8)
def cases_of(rule: Rule) -> RuleCases:
    """Turn a rule's transition tables into counts and cases."""
    transition = rule.transition
    counts, units = _counts_of(rule)
    sums = np.zeros((), np.int64)
    for count, unit in zip(counts, units, strict=True):
        sums = np.add.outer(sums, unit * np.arange(count.cap + 1))
    tables = transition.tables[..., sums.clip(max=transition.tables.shape[-1] - 1)]
    for n, count in enumerate(counts):
        axis, cap = 3 + n, count.cap
        while cap and np.array_equal(tables.take(cap, axis), tables.take(cap - 1, axis)):
            cap -= 1
        tables, counts[n] = tables.take(np.arange(cap + 1), axis), count._replace(cap=cap)
    cases = {
        (parity, role): _cases(tables[parity, role])
        for parity, role in np.ndindex(tables.shape[:2])
    }
    return RuleCases(tuple(counts), cases)


def _counts_of(rule: Rule) -> tuple[list[Count], list[int]]:
    """The engines' one sum taken apart into counts, and what a unit of each adds to it."""
    weights, slot_weights = rule.transition.weights, rule.transition.slot_weights
    mixes = rule.tiling.neighbour_kinds(rule.neighbourhood)[:, 1:]
    counts, units = [], []
    for state in np.flatnonzero(weights.any(axis=0)).tolist():
        unit = int(np.gcd.reduce(weights[:, state]))
        by_kind = tuple((weights[:, state] // unit).tolist())
        if (slot_weights == 1).all():
            counts.append(Count(state, by_kind, None, int((mixes @ by_kind).max())))
            units.append(unit)
        else:
            counts += (Count(state, by_kind, n, max(by_kind)) for n in range(len(slot_weights)))
            units += (unit * slot_weights).tolist()
    return counts, units


def _cases(table: States) -> list[Case]:
    """The cases that describe a table, which is indexed by a cell's own state and each count."""
    return [
        Case(ranges, state, is_reached)
        for state in range(1, len(table))
        for is_reached in (True, False)
        for ranges in _cover((table >= state) == is_reached)
    ]


def _cover(wanted: Mask) -> list[Ranges]:
    """Boxes that together hold just the wanted entries, none of which can be widened.

    There are two covers, widened in opposite orders. The overlap lets a solver deduce more.
    """
    boxes: dict[Ranges, None] = {}
    axes = list(range(wanted.ndim))
    for order in (axes, axes[::-1]):
        left = wanted.copy()
        while left.any():
            box = [slice(int(n), int(n) + 1) for n in np.unravel_index(left.argmax(), left.shape)]
            for axis in order:
                beam = wanted[(*box[:axis], slice(None), *box[axis + 1 :])]
                gaps = np.flatnonzero(~beam.all(axis=tuple(n for n in axes if n != axis)))
                first = gaps[gaps < box[axis].start].max(initial=-1) + 1
                end = gaps[gaps > box[axis].start].min(initial=wanted.shape[axis])
                box[axis] = slice(int(first), int(end))
            left[tuple(box)] = False
            boxes[tuple((each.start, each.stop) for each in box)] = None
    return list(boxes)
