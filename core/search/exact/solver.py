"""CaDiCaL, run in slices so that it can be stopped."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from enum import Enum
from typing import Self

from pysat.solvers import Cadical195

from .formula import Formula, Model

CONFLICTS_A_SLICE = 5000
_CLAUSES_FOR_A_WHOLE_SLICE = 200_000
"""A conflict takes longer in a larger formula, so that gets shorter slices."""
_MOST_CLAUSES_SIMPLIFIED = 500_000
"""CaDiCaL cannot be stopped while it simplifies, which takes many seconds in a larger formula."""
_CLAUSES_A_BATCH = 20_000


class Outcome(Enum):
    """What a run of the solver showed: a solution, that there is none, or neither."""

    FOUND = "found"
    NONE = "none"
    UNDECIDED = "undecided"


class Solver:
    """A SAT solver for one formula, to use in a `with` block.

    Clauses that the formula gains later count from the next call. A slice holds the GIL, so the
    window must run this in another process.
    """

    def __init__(self, formula: Formula):
        self._formula = formula
        self._cadical = Cadical195()
        if formula.size > _MOST_CLAUSES_SIMPLIFIED:
            self._cadical.configure({"inprocessing": 0})
        # On the main thread, PySAT takes Ctrl+C for itself and jumps out of the running solver.
        self._thread = ThreadPoolExecutor(1)
        self.model: Model = frozenset()
        """The last solution found."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._thread.shutdown()
        self._cadical.delete()

    @property
    def conflicts(self) -> int:
        """The work done so far, in a unit that does not depend on the computer's speed."""
        return int(self._cadical.accum_stats()["conflicts"])

    def solve(
        self,
        assumptions: Sequence[int] = (),
        conflicts: int | None = None,
        should_stop: Callable[[], object] = lambda: False,
    ) -> Outcome:
        """Look for a model in which the assumptions hold, and leave it in `model`.

        It gives up after so many more conflicts, or once `should_stop` says so, which may raise.
        """
        while batch := self._formula.take_clauses(_CLAUSES_A_BATCH):
            for clause in batch:
                self._cadical.add_clause(clause)
            if should_stop():
                return Outcome.UNDECIDED
        most = int(CONFLICTS_A_SLICE * min(1, _CLAUSES_FOR_A_WHOLE_SLICE / self._formula.size))
        while (conflicts is None or conflicts > 0) and not should_stop():
            self._cadical.conf_budget(min(most, conflicts or most))
            answer = self._thread.submit(self._cadical.solve_limited, list(assumptions)).result()
            if answer:
                self.model = frozenset(self._cadical.get_model())
            if answer is not None:
                return Outcome.FOUND if answer else Outcome.NONE
            conflicts = conflicts and conflicts - most
        return Outcome.UNDECIDED
