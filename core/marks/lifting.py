"""A rule together with its marks, as one rule of more states that any engine can run."""

import itertools
from dataclasses import dataclass

import numpy as np

from ...tilings import Space
from ...tilings.adjacency import Neighbourhood
from ...tilings.symmetry import GraphSymmetry
from ..rules import Rule
from ..rules.definition import Definition, Lookup
from .states import following, life_table, watched

_MOST_ENTRIES = 2**19
"""The limit on a tile's table. A larger one takes seconds to turn into a program."""


@dataclass(frozen=True)
class Lifted(Definition):
    """A rule together with its marks, whose state n stands for the combined state `combined[n]`.

    It has only the states that a run can reach, so a trail alone costs one state more. Its sum
    has the plain rule's as the lowest digit, and then a digit for each state that marks watch for.
    """

    plain: Rule
    combined: tuple[int, ...]

    @property
    def states(self) -> int:  # type: ignore[override]
        return len(self.combined)

    @property
    def neighbourhood(self) -> Neighbourhood:  # type: ignore[override]
        return self.plain.neighbourhood

    def keeps(self, symmetry: GraphSymmetry, tiling: Space) -> bool:
        return self.plain.definition.keeps(symmetry, tiling)

    def spelling(self, tiling: Space) -> str:
        return f"{self.plain} with marks"

    @property
    def is_possible(self) -> bool:
        """Whether the rule and these marks can be run as one table of a practical size."""
        transition = self.plain.transition
        if not self.plain.definition.carries_marks:
            return False
        if any(transition.backgrounds):  # a background is taken out of two-state rules only
            return False
        if not transition.roles_are_kinds:  # it counts dead neighbours, on uneven tiles
            return False
        signals = watched(self.plain.states, self.combined)
        if not signals:
            return True
        entries = _above(transition.tables.shape[3] - 1) * self.states
        entries *= _above(transition.slot_weights.sum()) ** len(signals)
        return bool(entries <= _MOST_ENTRIES)

    def lookup(self, tiling: Space) -> Lookup:
        weights, slot_weights, table, *_ = self.plain.definition.lookup(tiling)
        rule_states, signals = self.plain.states, watched(self.plain.states, self.combined)
        lives = life_table(rule_states)[list(self.combined)]
        weights, table = weights[:, lives], table[:, lives]
        if signals:
            table = np.pad(
                table, ((0, 0), (0, 0), (0, _above(table.shape[2] - 1) - table.shape[2]))
            )
        sums, radix = table.shape[2], _above(slot_weights.sum())
        for digit, state in enumerate(signals):
            weights[:, self.combined.index(state)] += sums * radix**digit

        numbers = {state: number for number, state in enumerate(self.combined)}
        own = np.arange(self.states)[:, None]
        tables = {}
        for seen in itertools.product((False, True), repeat=len(signals)):
            around = frozenset(itertools.compress(signals, seen))
            outcomes = [
                [
                    numbers[following(rule_states, state, life, around)]
                    for life in range(rule_states)
                ]
                for state in self.combined
            ]
            tables[seen] = np.array(outcomes, np.uint8)[own, table]
        parts = [
            tables[tuple(count > 0 for count in reversed(digits))]
            for digits in itertools.product(range(radix), repeat=len(signals))
        ]
        return Lookup(weights, slot_weights, np.concatenate(parts, axis=2))


def _above(number: int) -> int:
    """The next power of two above a number, which keeps each digit on bit planes of its own."""
    return 1 << int(number).bit_length()
