"""A question about one region, as a formula."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from ....tilings.arrays import Cells, find_rows
from ....tilings.translations import shifted
from .catalysts import encode_reaction
from .centres import Centre, first_centre
from .formula import FALSE, Formula, Model, Tally
from .meeting import with_rings
from .question import Question
from .spacetime import Adder, Spacetime

_MOST_UNARY = 200_000
"""Tiles × phases × the highest count, above which a count in unary takes too many clauses."""
_NOWHERE = -1
"""A generation in which every cell is dead."""


class Encoding:
    """The formula whose models answer a question, but for `one_piece`, left to `PieceFinder`."""

    def __init__(
        self,
        question: Question,
        region: Cells,
        adder: Adder = Formula.total,
        centre: Centre | None = None,
        check: Callable[[], object] = lambda: None,
    ):
        """Build the formula. `check` is called often while it grows, and may raise."""
        self.question, self.region = question, region
        self._centre = centre or first_centre(question, region)
        self.spacetime = Spacetime(question.rule, adder, check)
        self.formula = self.spacetime.formula
        self.first = 0
        """The generation that is the answer. Only under B0 can it be 1."""
        if question.drawing is None:
            self._encode_object()
        else:
            self._encode_drawing()
        if question.catalyst_for is not None:
            encode_reaction(question, region, self.spacetime)
        self._pin()
        self._count()

    def _encode_object(self) -> None:
        """Require cells that come back, shifted, after the period. A catalyst may do so sooner."""
        question, spacetime, region = self.question, self.spacetime, self.region
        period, shift = question.period, shifted(np.zeros(3, np.int64), question.travel)
        for generation in range(period):
            spacetime.free(generation, region)
        spacetime.free(period, region + shift)
        spacetime.tie(0, region, period, region + shift)
        self._tie_symmetry()
        for generation in range(period):
            spacetime.enforce(generation)
        self.formula.require(spacetime.alive(0, region))
        if question.catalyst_for is not None:
            return
        for parts in range(2, period + 1):
            is_prime = all(parts % n for n in range(2, parts))
            fits = period % (parts * question.rule.transition.stride) == 0
            if is_prime and fits and not (shift % parts).any():
                self._exclude_period(period // parts, shift // parts)
        if question.box and not question.symmetry and not question.has_pins:
            # Any answer can slide into a corner of the box, so its other places need no search.
            ever_alive = np.array(self.ever_alive(region))
            for axis in range(len(question.box)):
                self.formula.require(ever_alive[region[:, axis] == 0].tolist())

    def _exclude_period(self, period: int, shift: Cells) -> None:
        """Require that the cells do not come back with this shorter period and shift."""
        cells = np.unique(np.vstack([self.region, self.region - shift]), axis=0)
        before, after = (
            self.spacetime.states(0, cells),
            self.spacetime.states(period, cells + shift),
        )
        self.formula.require(map(self.formula.differs, before, after))

    def _encode_drawing(self) -> None:
        """Require a predecessor or a stable form of the drawing.

        The rule holds wherever the region has a say. Beyond it, cells stay as they are drawn.
        """
        question, spacetime, region = self.question, self.spacetime, self.region
        drawing, rule = question.drawing, question.rule
        assert drawing is not None
        self.first = first = (drawing.generation - 1) % rule.transition.stride
        around = with_rings(rule, region, 2)
        for generation in (first, first + 1):
            spacetime.fix(generation, around, drawing.store.states_at(around))
        spacetime.free(first, region)
        if question.make_stable is not None:
            spacetime.free(first + 1, region)
            spacetime.tie(first, region, first + 1, region)
        self._tie_symmetry()
        spacetime.enforce(first, with_rings(rule, region, 1))
        if question.make_stable is not None:
            self.formula.require(spacetime.alive(first, around))
            # Cells are only added: a drawn one stays, unless it is pinned dead.
            drawn = region[drawing.store.states_at(region) > 0]
            if question.dead is not None:
                drawn = drawn[question.dead.store.states_at(drawn) == 0]
            for literal in spacetime.alive(first, drawn):
                self.formula.require([literal])

    def _tie_symmetry(self) -> None:
        """Give the cells that the symmetry pairs one state, and keep the unpaired ones dead."""
        question, region, tie = self.question, self.region, self.spacetime.tie
        period, after = question.period, question.symmetry_after
        for motion in self._centre:
            targets, fits = question.space.images(region, motion)
            for phase in range(period):
                self.formula.check()
                laps, later = divmod(phase + after, period)
                partners = shifted(targets, question.travel, -laps)
                # What is drawn outside the region takes no part in the symmetry.
                paired = fits & (find_rows(region, partners) >= 0)
                partners = partners[paired]
                tie(self.first + phase, region[paired], self.first + later, partners)
                tie(self.first + phase, region[~paired], _NOWHERE, region[~paired])
                unpaired = region[find_rows(partners, region) < 0]
                tie(self.first + later, unpaired, _NOWHERE, unpaired)

    def _pin(self) -> None:
        """Require the pinned cells to be alive or dead, as they are pinned."""
        for pins, sign in ((self.question.alive, 1), (self.question.dead, -1)):
            if pins is not None:
                cells = pins.live.cells()
                inside = cells[find_rows(self.region, cells) >= 0]
                for literal in self.spacetime.alive(self.first, inside):
                    self.formula.require([sign * literal])

    def _count(self) -> None:
        """Require the numbers of cells that the question asks for."""
        question, formula = self.question, self.formula
        if question.ever_alive:
            at_least = self._tally(self.ever_alive(self.region), question.ever_alive + 1)
            formula.require([at_least(question.ever_alive)])
            self._limit([at_least], question.ever_alive)
        if question.cells:
            tallies = [self._tally(phase, question.cells + 1) for phase in self.phases]
            for at_least in tallies:
                formula.require([at_least(question.cells)])
            self._limit(tallies[: len(self._leanest)], question.cells)
        if most := question.most_cells:
            self._limit([self._tally(each, most + 1) for each in self._leanest], most)

    def _tally(self, literals: list[int], cap: int) -> Tally:
        """A count that can be compared with any number up to `cap`."""
        if len(literals) * self.question.period * min(cap, len(literals)) > _MOST_UNARY:
            return self.formula.binary_tally(literals)
        return self.formula.unary_tally(literals, cap)

    def _limit(self, tallies: list[Tally], most: int) -> None:
        """Require that at least one of the tallies is at most `most`."""
        self.formula.require(-at_least(most + 1) for at_least in tallies)

    @cached_property
    def phases(self) -> list[list[int]]:
        """For each phase, whether each cell of the region is alive."""
        generations = range(self.first, self.first + self.question.period)
        return [self.spacetime.alive(generation, self.region) for generation in generations]

    @property
    def _leanest(self) -> list[list[int]]:
        """The phases that may have fewest cells. A free oscillator can start at that one."""
        if any(self.question.travel) or self.question.is_anchored:
            return self.phases
        return self.phases[: self.question.rule.transition.stride]

    def ever_alive(self, cells: Cells) -> list[int]:
        """For each cell, the literal that says that it is alive in some phase."""
        phases = [self.spacetime.alive(n, cells) for n in range(self.question.period)]
        return [self.formula.any_of(each) for each in zip(*phases, strict=True)]

    def require_smaller_than(self, size: int) -> None:
        """Allow only answers below a size.

        Size is the smallest population, or the number of changes that make a drawing stable.
        """
        measured, drawing = self._leanest, self.question.make_stable
        if drawing is not None:
            states = self.spacetime.states(self.first, self.region)
            drawn = drawing.store.states_at(self.region).tolist()
            measured = [[-self.formula.equals(*pair) for pair in zip(states, drawn, strict=True)]]
        # The first bound is the highest, so its sums serve all the later ones.
        if not hasattr(self, "_sizes"):
            self._sizes = [self._tally(each, size) for each in measured]
        self._limit(self._sizes, size - 1)

    def literals(self, generation: int) -> list[int]:
        """All the literals that decide the region's states in a generation."""
        return [each for state in self.spacetime.states(generation, self.region) for each in state]

    def exclude(self, model: Model) -> None:
        """Rule out a model's start, and its later phases unless they would meet a pattern."""
        start, stride = self.literals(self.first), self.question.rule.transition.stride
        phases = self.question.period if self.question.catalyst_for is None else 1
        for phase in range(0, phases, stride):
            values = (each in model for each in self.literals(self.first + phase))
            self.formula.require(-n if holds else n for n, holds in zip(start, values, strict=True))

    def splitting_literals(self) -> list[int]:
        """The literals on which to split a hard search, from the region's middle outwards."""
        tiling = self.question.space
        offsets = tiling.offsets(self.region, tiling.middle(self.region))
        order = np.argsort(np.linalg.norm(offsets, axis=1).round(6), kind="stable")
        states = self.spacetime.states(self.first, self.region[order])
        return list(dict.fromkeys(each for state in states for each in state if each != FALSE))
