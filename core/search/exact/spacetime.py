"""A variable for each cell and generation, and the rule between them as clauses."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import cast

import numpy as np

from ....tilings.arrays import Cells
from ...pattern import Pattern
from ...rules import Rule
from ...stores.cell_store import States
from .cases import Count, cases_of
from .formula import FALSE, TRUE, Formula, Model, Unary, at_least, value_of

Address = tuple[int, int, int]
_Point = tuple[int, Address]
"""A generation and a cell."""
Adder = Callable[[Formula, Sequence[Unary], int], Unary]
"""Sums one cell's neighbours, given in order of address, up to a cap."""


class Spacetime:
    """The states of cells over some generations, as the variables of a formula.

    Every cell is dead at every generation, until it is freed or fixed.

    First `free` and `fix` cells, then `tie` them, and only then ask for literals or `enforce` the
    rule. A glider, for example:

        spacetime = Spacetime(rule)
        for generation in range(4):
            spacetime.free(generation, box)
        spacetime.free(4, box + (1, 1, 0))
        spacetime.tie(0, box, 4, box + (1, 1, 0))
        for generation in range(4):
            spacetime.enforce(generation)
        spacetime.formula.require(spacetime.alive(0, box))

    Under B0 a state is what the engines store: whether the cell differs from the background.
    """

    def __init__(
        self, rule: Rule, adder: Adder = Formula.total, check: Callable[[], object] = lambda: None
    ):
        rule.check(rule.tiling, None)
        self.rule, self.formula, self._adder = rule, Formula(check), adder
        self._dead: Unary = (FALSE,) * (rule.states - 1)
        self._states: dict[_Point, Unary | None] = {}
        """Each cell's state, or None for a free cell that has no variables yet."""
        self._tied_to: dict[_Point, _Point] = {}
        self._cells: defaultdict[int, dict[Address, None]] = defaultdict(dict)
        self._enforced: set[object] = set()

    def free(self, generation: int, cells: Cells) -> None:
        """Let the solver choose the states of these cells in a generation."""
        for cell in addresses(cells):
            self._states[generation, cell] = self._cells[generation][cell] = None

    def fix(self, generation: int, cells: Cells, states: States | int = 1) -> None:
        """Give these cells known states in a generation."""
        listed = np.broadcast_to(states, len(cells)).tolist()
        for cell, state in zip(addresses(cells), listed, strict=True):
            self._states[generation, cell] = (TRUE,) * state + self._dead[state:]
            self._cells[generation][cell] = None

    def tie(self, generation: int, cells: Cells, other_generation: int, others: Cells) -> None:
        """Give each cell the same state as its partner, by sharing their variables."""
        for cell, other in zip(addresses(cells), addresses(others), strict=True):
            ours, theirs = self._root((generation, cell)), self._root((other_generation, other))
            our_state, their_state = (self._states.get(n, self._dead) for n in (ours, theirs))
            if our_state is not None and their_state is not None:
                for first, second in zip(our_state, their_state, strict=True):
                    self.formula.require([first, -second])
                    self.formula.require([-first, second])
            elif their_state is not None:
                self._tied_to[ours] = theirs
            elif ours != theirs:
                self._tied_to[theirs] = ours

    def _root(self, point: _Point) -> _Point:
        """The point whose variables this one shares, after following every tie."""
        while point in self._tied_to:
            point = self._tied_to[point]
        return point

    def cells(self, generation: int) -> Cells:
        """The cells that were freed or fixed in a generation."""
        return np.array(list(self._cells[generation]), np.int64).reshape(-1, 3)

    def states(self, generation: int, cells: Cells) -> list[Unary]:
        """Each cell's state in a generation, as a unary number."""
        found = []
        for cell in addresses(cells):
            root = self._root((generation, cell))
            if (state := self._states.get(root, self._dead)) is None:
                state = self._states[root] = self.formula.number(len(self._dead))
            found.append(state)
        return found

    def alive(self, generation: int, cells: Cells) -> list[int]:
        """For each cell, the literal that says that its state is not 0."""
        return [state[0] for state in self.states(generation, cells)]

    def affected(self, generation: int) -> Cells:
        """Every cell at which the step from this generation to the next could break the rule."""
        cells = self.cells(generation)
        if len(cells):
            cells = self.rule.tiling.surround(cells, self.rule.neighbourhood).cells
        return np.unique(np.vstack([cells, self.cells(generation + 1)]), axis=0)

    def enforce(self, generation: int, cells: Cells | None = None) -> None:
        """Make these distinct cells, or else all, follow the rule into the next generation."""
        cells = self.affected(generation) if cells is None else cells
        if not len(cells):
            return
        rule, (counts, cases) = self.rule, cases_of(self.rule)
        around, table = rule.tiling.surround(cells, rule.neighbourhood)
        kinds = rule.tiling.kind_indices(around)
        roles = rule.transition.roles(kinds[: len(cells)], np.where(table >= 0, kinds[table], -1))
        now, later = self.states(generation, around), self.states(generation + 1, cells)
        terms = [list(map(self._term, [count] * len(now), now, kinds.tolist())) for count in counts]
        ranks = np.argsort(np.lexsort(around.T[::-1])).tolist()
        parity = generation % rule.transition.stride
        for n, (row, role) in enumerate(zip(table.tolist(), roles.tolist(), strict=True)):
            self.formula.check()
            ordered = sorted((ranks[m], m, slot) for slot, m in enumerate(row) if m >= 0)
            addends = [
                [term[m] for _, m, _ in ordered if term[m]]
                if slots is None
                else [(term[m] * slots[s])[:cap] for _, m, s in ordered if slots[s] and term[m]]
                for (_, _, slots, cap), term in zip(counts, terms, strict=True)
            ]
            # Under a symmetry, many cells say the same of the same variables.
            key = (parity, role, now[n], later[n], *(tuple(sorted(each)) for each in addends))
            if key in self._enforced:
                continue
            self._enforced.add(key)
            numbers = [now[n]] + [
                self._adder(self.formula, each, count.cap)
                for each, count in zip(addends, counts, strict=True)
            ]
            limits = [len(self._dead), *(count.cap for count in counts)]
            for ranges, state, is_reached in cases[parity, role]:
                clause = [later[n][state - 1] if is_reached else -later[n][state - 1]]
                for number, (first, end), limit in zip(numbers, ranges, limits, strict=True):
                    clause.append(-at_least(number, first))
                    if end <= limit:
                        clause.append(at_least(number, end))
                self.formula.require(clause)

    def _term(self, count: Count, state: Unary, kind: int) -> Unary:
        """What a neighbour adds to a count. A tile of weight 2 is its literal twice."""
        literal = self.formula.equals(state, count.state)
        return () if literal == FALSE else (literal,) * min(count.weights[kind], count.cap)

    def pattern(self, model: Model, generation: int = 0) -> Pattern:
        """The pattern that a solution has in one generation."""
        cells = self.cells(generation)
        states = np.array([value_of(n, model) for n in self.states(generation, cells)], np.uint8)
        rule = self.rule
        setup = Pattern.from_cells(
            rule.tiling, rule, generation=generation % rule.transition.stride
        )
        return setup.with_cells(cells[states > 0], states[states > 0])


def addresses(cells: Cells) -> list[Address]:
    """The cells as tuples, which can be a dictionary's keys."""
    return cast(list[Address], list(map(tuple, cells.tolist())))
