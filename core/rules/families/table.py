"""Rules with many states, written as an ordered table of conditions on neighbour counts.

    4 states; 0: n1>=1, n2>=1 -> 3; 1: n3>=1 -> 2; 1 -> 1

The first row that fits a cell gives its next state. If none does, the cell dies.
"""

import operator
import re
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ....tilings import Space
from ....tilings.adjacency import EDGES, TOUCHING, Neighbourhood
from ...errors import RuleError
from ...stores.cell_store import States
from ..definition import Definition, Lookup
from .generations import checked_states

TABLE_START = re.compile(r"(?:\s*+#.*\n)*\s*[0-9]+\s*states\b", re.IGNORECASE)
_COMPARISONS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_MOST_ENTRIES = 2**20
_MOST_ROWS = 500


class Condition(NamedTuple):
    """A test of how many neighbours are in one state, such as `n1>=2`."""

    state: int
    comparison: str
    number: int


class Row(NamedTuple):
    """One line of a table: a cell's own state, conditions on its neighbours, and its next state."""

    own: int | None
    """None for any state."""
    conditions: tuple[Condition, ...]
    outcome: int

    def __str__(self) -> str:
        conditions = ", ".join(
            f"n{state}{comparison}{count}" for state, comparison, count in self.conditions
        )
        own = "*" if self.own is None else self.own
        case = f"{own}: {conditions}" if conditions else own
        return f"{case} -> {self.outcome}"


@dataclass(frozen=True)
class Table(Definition):
    """A rule given as rows of conditions, of which the first that fits applies."""

    rows: tuple[Row, ...]
    states: int
    neighbourhood: Neighbourhood = TOUCHING

    @property
    def seed_states(self) -> int:
        return self.states - 1

    @property
    def counted(self) -> list[int]:
        """The states that some condition counts."""
        return sorted({condition.state for row in self.rows for condition in row.conditions})

    @property
    def digits(self) -> list[list[int]]:
        """The states that each digit of the sum counts.

        Dead neighbours are those left over, so `n0` needs a digit for the other live states.
        """
        named = [[state] for state in self.counted if state]
        others = sorted({*range(1, self.states)} - {*self.counted})
        return [*named, others] if 0 in self.counted and others else named

    def spelling(self, tiling: Space) -> str:
        edges = "" if self.neighbourhood.corners else ", edges only"
        return "; ".join([f"{self.states} states{edges}", *map(str, self.rows)])

    def radix(self, tiling: Space) -> int:
        """The base in which a neighbour sum holds the count of each state as one digit.

        A power of two keeps each count on bit planes of its own.
        """
        return 1 << tiling.most_neighbours(self.neighbourhood).bit_length()

    def lookup(self, tiling: Space) -> Lookup:
        radix, kinds = self.radix(tiling), len(tiling.kind_names)
        most = tiling.most_neighbours(self.neighbourhood)
        weights = np.zeros(self.states, np.int64)
        for place, states in enumerate(self.digits):
            weights[states] = radix**place
        sums = np.arange(radix ** len(self.digits))
        live = sum(sums // radix**place % radix for place in range(len(self.digits)))

        def table_for(neighbours: int) -> States:
            table = np.zeros((self.states, len(sums)), np.uint8)
            for row in reversed(self.rows):
                fits = np.ones(len(sums), bool)
                for state, comparison, count in row.conditions:
                    seen = sums // weights[state] % radix if state else neighbours - live
                    fits &= _COMPARISONS[comparison](seen, count)
                table[slice(None) if row.own is None else row.own, fits] = row.outcome
            return table

        return Lookup(
            np.tile(weights, (kinds, 1)),
            np.ones(most, np.int64),
            np.tile(table_for(most), (kinds, 1, 1)),
            table_given_full_sum=(
                (lambda full: table_for(full // weights[1])) if 0 in self.counted else None
            ),
        )


def read_table(text: str, tiling: Space) -> Table:
    """Parse a table rule. Rows end with a semicolon or a line break, and `#` starts a comment."""
    head, *rows = filter(None, map(str.strip, re.split("[;\n]", re.sub("#.*", "", text))))
    match = re.fullmatch("([0-9]+)states(,edgesonly)?", "".join(head.lower().split()))
    if not match:
        raise RuleError(
            f"a table begins like '4 states' or '4 states, edges only', not {head[:60]!r}"
        )
    if len(rows) > _MOST_ROWS:
        raise RuleError(f"a table has {_MOST_ROWS} rows at most, and this has {len(rows):,}")
    states = checked_states(match[1])
    neighbourhood = tiling.canonical(EDGES if match[2] else TOUCHING)
    table = Table(
        tuple(_read_row(row, number, states) for number, row in enumerate(rows, 1)),
        states,
        neighbourhood,
    )
    most = next(n for n in range(21, -1, -1) if states * table.radix(tiling) ** n <= _MOST_ENTRIES)
    if len(table.digits) > most:
        raise RuleError(
            f"on this tiling a table of {states} states can count neighbours in {most} of them, "
            f"and this one counts {len(table.counted)}"
        )
    return table


def _read_row(text: str, number: int, states: int) -> Row:
    """Parse one row of a table, such as `0: n1>=2 -> 1`. `number` is for messages."""

    def fault(cause: str) -> RuleError:
        return RuleError(f"row {number} of the table, {text[:60]!r}: {cause}")

    def state(digits: str) -> int:
        if int(digits) >= states:
            raise fault(f"the states run from 0 to {states - 1}, so there is no {digits}")
        return int(digits)

    plain = "".join(text.lower().split()).translate(
        {ord("≥"): ">=", ord("≤"): "<=", ord("→"): "->"}
    )
    match = re.fullmatch(r"(\*|[0-9]{1,4})(?::(.*))?->([0-9]{1,4})", plain)
    if not match:
        raise fault("a row looks like '0: n1>=2, n2=0 -> 1' or '2 -> 0'")
    conditions = []
    for part in filter(None, (match[2] or "").split(",")):
        condition = re.fullmatch("n([0-9]{1,4})(==?|!=|[<>]=?)([0-9]{1,4})", part)
        if not condition:
            raise fault(f"{part!r} should look like n1>=2, for at least two neighbours in state 1")
        conditions.append(
            Condition(state(condition[1]), condition[2].replace("==", "="), int(condition[3]))
        )
    return Row(None if match[1] == "*" else state(match[1]), tuple(conditions), state(match[3]))
