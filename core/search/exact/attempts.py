"""One run of the solver, on one case of a question. Attempts are what the workers share."""

import time
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...analysis.identify import identify
from ...pattern import Pattern
from ..workers import check_in
from .centres import Centre, given_centre
from .encoding import Encoding
from .finds import Solution, catalyst, confirmed
from .formula import FormulaTooLargeError, Model, value_of
from .pieces import PieceFinder
from .question import Question
from .regions import region_of
from .solver import Outcome, Solver
from .symmetries import generators

_CONFLICTS_A_MODEL = 100
"""The conflicts that a model counts as, so that an attempt with very many of them still ends."""
_LOW_BOUNDS = (3, 6, 8, 11, 17)
_MOST_NEIGHBOURS_FROM_ABOVE = 24


class Subproblem(NamedTuple):
    """One case of a question: a place, a centre of symmetry, and some cells' states."""

    place: int = 0
    choices: str = ""
    """A 1 or a 0 for each of the first splitting literals."""
    centre: int = 0
    """Which centre or axis the symmetry has: 0 for the first, and then the others in order."""


class Attempt(NamedTuple):
    """What one run of the solver found in one case."""

    case: Subproblem
    finds: list[Solution]
    is_exhausted: bool
    """Whether the case is shown to hold nothing else that is wanted."""
    conflicts: int


class _OutOfTimeError(Exception):
    """The deadline passed while a formula was being built."""


def attempt(
    question: Question,
    case: Subproblem,
    centre: Centre | None,
    conflicts: int,
    deadline: float,
    smaller_than: int | None,
) -> Attempt:
    """Search one case, for so many conflicts or until the deadline.

    The deadline is by the calendar's clock, which other computers share.
    """

    def check_time() -> None:
        if _must_stop(deadline):
            raise _OutOfTimeError

    def encoded(question: Question, limit: int | None = smaller_than) -> Encoding:
        encoding = Encoding(question, region, centre=centre, check=check_time)
        sizes = [find.size for find in finds.values() if question.minimises]
        if (bound := min(sizes, default=limit)) is not None:
            encoding.require_smaller_than(bound)
        return encoding

    finds: dict[str, Solution] = {}
    is_exhausted, spent = False, 0
    try:
        check_time()
        region = region_of(question, case.place)
        if case == Subproblem() and (easier := _as_symmetric_as_given(question)):
            _solve(encoded(easier), "", conflicts, deadline, finds)
        for limit in () if case.choices or smaller_than else _bounds_to_try_first(question):
            is_settled, work = _solve(encoded(question, limit), "", conflicts // 3, deadline, finds)
            if finds and is_settled:
                return Attempt(case, list(finds.values()), True, work)
            if not is_settled:
                break
        if not finds or question.minimises or question.every:
            is_exhausted, spent = _solve(
                encoded(question), case.choices, conflicts, deadline, finds
            )
    except _OutOfTimeError:
        pass
    except FormulaTooLargeError:
        if not finds and smaller_than is None:  # else the finds stand, with the case still open
            raise
    return Attempt(case, list(finds.values()), is_exhausted, spent)


def _as_symmetric_as_given(question: Question) -> Question | None:
    """The question with a mirror that a catalyst's pattern has, if it asks for no symmetry.

    That halves the unknowns, so it is worth trying first.
    """
    if question.catalyst_for is None or question.symmetry:
        return None
    mirrors = (name for name in generators(question.rule) if name.startswith("mirror"))
    name = next((each for each in mirrors if given_centre(question, each)), "")
    return replace(question, symmetry=name) if name else None


def _bounds_to_try_first(question: Question) -> tuple[int, ...]:
    """Sizes below which to seek the smallest answer, before working down from any answer.

    Where very many cells touch, a large answer is far harder to find than a small one.
    """
    neighbours = question.rule.tiling.most_neighbours(question.rule.neighbourhood.one_step)
    return _LOW_BOUNDS if question.minimises and neighbours > _MOST_NEIGHBOURS_FROM_ABOVE else ()


def _must_stop(deadline: float) -> bool:
    """Whether time is up. It raises if the user has stopped the search."""
    check_in()
    return time.time() >= deadline


def _solve(
    encoding: Encoding, choices: str, conflicts: int, deadline: float, finds: dict[str, Solution]
) -> tuple[bool, int]:
    """Put what the solver finds into `finds`. Returns whether that is all, and the work done."""
    question = encoding.question
    pieces = PieceFinder(encoding) if question.one_piece else None
    literals = encoding.splitting_literals()
    for literal, choice in zip(literals, choices, strict=False):
        encoding.formula.require([literal if choice == "1" else -literal])
    if "1" in choices[len(literals) :]:  # with nothing left to split on, one half is empty
        return True, 0
    with Solver(encoding.formula) as solver:
        spent = models = 0
        while True:
            outcome = solver.solve((), conflicts - spent, lambda: _must_stop(deadline))
            models += outcome is Outcome.FOUND
            spent = solver.conflicts + _CONFLICTS_A_MODEL * models
            if outcome is not Outcome.FOUND:
                return outcome is Outcome.NONE, spent
            if pieces is not None and pieces.rule_out_gaps(solver.model):
                continue
            cells = _start(encoding, solver.model)
            if pieces is not None and sum(each.count for each in identify(cells).objects) != 1:
                encoding.exclude(solver.model)
                continue
            # The clauses do not follow a ship far enough to see that it runs into the catalyst.
            find = (catalyst if question.leaves_ship else confirmed)(question, cells)
            if find is None:
                encoding.exclude(solver.model)
                continue
            if question.minimises:
                finds.clear()
            finds.setdefault(find.key, find)
            if question.minimises:
                encoding.require_smaller_than(find.size)
            elif question.every:
                encoding.exclude(solver.model)
            else:
                return False, spent


def _start(encoding: Encoding, model: Model) -> Pattern:
    """The pattern in the region that a solver's model stands for."""
    rule, region, first = encoding.question.rule, encoding.region, encoding.first
    states = np.array([value_of(each, model) for each in encoding.spacetime.states(first, region)])
    setup = Pattern.from_cells(rule.tiling, rule, generation=first)
    return setup.with_cells(region[states > 0], states[states > 0].astype(np.uint8))
