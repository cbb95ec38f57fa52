"""The exact search's ways of counting neighbours, by the CPU time that the solver then takes."""

import time
from collections.abc import Iterator, Sequence
from functools import reduce

from measuring import Row, check_agreement, seconds, sized

from tessellife.core import Rule
from tessellife.core.search.exact.encoding import Encoding
from tessellife.core.search.exact.formula import Formula, Unary
from tessellife.core.search.exact.question import Question
from tessellife.core.search.exact.regions import region_of
from tessellife.core.search.exact.solver import Outcome, Solver
from tessellife.core.search.exact.spacetime import Adder
from tessellife.core.search.settings import chosen_rule
from tessellife.tilings import get_tiling

MOST_SECONDS = 10


def unshared(formula: Formula, numbers: Sequence[Unary], cap: int) -> Unary:
    """Add up numbers as the search does, but without reusing earlier sums."""
    formula._sums.clear()
    return formula.total(numbers, cap)


def one_by_one(formula: Formula, numbers: Sequence[Unary], cap: int) -> Unary:
    """Add up numbers one after another, as Sinz's sequential counter does."""
    nothing: Unary = ()
    return reduce(lambda total, number: formula.add(total, number, cap), numbers, nothing)


OTHERS: dict[str, Adder] = {"Unshared sums": unshared, "Sequential counter": one_by_one}


def rule_on(tiling: str) -> Rule:
    """The default rule of the tiling of this name."""
    return chosen_rule(get_tiling(tiling), None)


def questions() -> list[Question]:
    """The exact searches to time."""
    life, pythagorean = rule_on("square"), rule_on("pythagorean")
    return [
        Question(rule=life, period=4, shift=(2, 0), box=(8, 7)),
        Question(rule=pythagorean, period=3, shift=(1, 0), box=(10, 10)),
        Question(rule=life, period=3, shift=(1, 0), box=(8, 8)),
        Question(rule=pythagorean, period=3, box=(9, 9)),
        Question(rule=pythagorean, period=3, box=(6, 6)),
        Question(rule=rule_on("penrose-kite-dart"), period=3, tiles=60),
    ][: sized(None, 2)]


def solved(question: Question, adder: Adder) -> tuple[Outcome, float]:
    """Solve a question with one way of adding, and return the outcome and the CPU seconds."""
    region, start = region_of(question), time.process_time()
    with Solver(Encoding(question, region, adder).formula) as solver:
        outcome = solver.solve(should_stop=lambda: time.process_time() > start + MOST_SECONDS)
    return outcome, time.process_time() - start


def encodings() -> Iterator[Row]:
    """Time each question with our way of adding against the others."""
    for question in questions():
        outcome, ours = solved(question, Formula.total)
        size = "{} × {}".format(*question.box) if question.box else f"{question.tiles} tiles"
        work = f"{question.rule.tiling.title}, {question}, {size}: {outcome.value}"
        for name, adder in OTHERS.items():
            other, theirs = solved(question, adder)
            if Outcome.UNDECIDED not in (outcome, other):
                check_agreement(work, outcome, other)
            over = "over " if other is Outcome.UNDECIDED else ""
            yield Row(
                work, seconds(ours), f"{name}: {over}{seconds(theirs)}", f"{theirs / ours:.1f}×"
            )
