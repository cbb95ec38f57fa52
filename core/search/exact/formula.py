"""Clauses, and whole numbers made of their variables."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import pairwise, product

from ...errors import TessellifeError

TRUE, FALSE = 1, -1
"""A literal is a variable's number, negative for its opposite. Variable 1 always holds."""

Unary = tuple[int, ...]
"""A number from 0 to its length: literal n holds if the number is over n."""
Model = frozenset[int]
"""The literals that hold in one solution."""
Tally = Callable[[int], int]
"""For a number, the literal that says that at least so many of some literals hold."""

MOST_CLAUSES = 4_000_000
"""The largest formula allowed, which keeps a process well within 2 GB."""


class FormulaTooLargeError(TessellifeError):
    """A formula has grown past `MOST_CLAUSES`."""


def at_least(number: Unary, value: int) -> int:
    """The literal that says that a number is at least `value`, which may be out of its range."""
    return TRUE if value <= 0 else number[value - 1] if value <= len(number) else FALSE


def value_of(number: Unary, model: Model) -> int:
    """The value that a unary number has in a solution."""
    return sum(literal in model for literal in number)


class Formula:
    """Clauses for one solver. Asking twice for one sum or gate gives the same literals."""

    def __init__(self, check: Callable[[], object] = lambda: None):
        self._check = check
        self.variables = 1
        self._clauses = deque[tuple[int, ...]]([(TRUE,)])
        self._taken = 0
        self._sums: dict[tuple[Unary, Unary, int], Unary] = {}
        self._gates: dict[frozenset[int], int] = {}

    @property
    def size(self) -> int:
        """How many clauses it has, with those that its solver has taken."""
        return self._taken + len(self._clauses)

    def take_clauses(self, most: int) -> list[tuple[int, ...]]:
        """Hand the oldest clauses over to the solver, so that they are not in memory twice."""
        taken = [self._clauses.popleft() for _ in range(min(most, len(self._clauses)))]
        self._taken += len(taken)
        return taken

    def check(self) -> None:
        """Raise if the formula is too large, or if its owner wants no more of it built."""
        if self.size > MOST_CLAUSES:
            raise FormulaTooLargeError(
                f"the region is too large for this rule and period: it needs over {MOST_CLAUSES:,} "
                "clauses, and only so many fit in 2 GB of memory"
            )
        self._check()

    def variable(self) -> int:
        """Make a new variable, and return its literal."""
        self.variables += 1
        return self.variables

    def number(self, greatest: int) -> Unary:
        """Make a new unknown number from 0 to `greatest`."""
        literals = tuple(self.variable() for _ in range(greatest))
        self._clauses += ((lower, -higher) for lower, higher in pairwise(literals))
        return literals

    def require(self, literals: Iterable[int]) -> None:
        """Add the clause that at least one of the literals holds."""
        clause = set(literals)
        if TRUE not in clause:
            clause.discard(FALSE)
            self._clauses.append(tuple(clause) or (FALSE,))

    def any_of(self, literals: Iterable[int]) -> int:
        """A literal that holds just if one of these does."""
        inputs = frozenset(literals) - {FALSE}
        if TRUE in inputs or any(-each in inputs for each in inputs):
            return TRUE
        if len(inputs) < 2:
            return next(iter(inputs), FALSE)
        if inputs not in self._gates:
            gate = self._gates[inputs] = self.variable()
            self._clauses += [(-gate, *inputs), *((gate, -each) for each in inputs)]
        return self._gates[inputs]

    def all_of(self, literals: Iterable[int]) -> int:
        """A literal that holds just if all of these do."""
        return -self.any_of(-each for each in literals)

    def equals(self, number: Unary, value: int) -> int:
        """A literal that holds just if the number has this value."""
        return self.all_of([at_least(number, value), -at_least(number, value + 1)])

    def differs(self, first: Unary, second: Unary) -> int:
        """A literal that can hold only if two numbers of one length differ."""
        ways = []
        for ours, theirs in zip(first, second, strict=True):
            if ours != theirs:
                ways.append(way := self.variable())
                self.require([-way, ours, theirs])
                self.require([-way, -ours, -theirs])
        return self.any_of(ways)

    def add(self, first: Unary, second: Unary, cap: int) -> Unary:
        """The sum of two numbers, or `cap` if that is less: Bailleux and Boufkhad's totalizer."""
        if not first or not second:
            return (first or second)[:cap]
        key = (min(first, second), max(first, second), cap)
        if key not in self._sums:
            self.check()
            size = min(cap, len(first) + len(second))
            total = self._sums[key] = tuple(self.variable() for _ in range(size))
            ours, theirs = (TRUE, *first, FALSE), (TRUE, *second, FALSE)
            for a in range(len(first) + 1):
                for b in range(min(len(second), size - a) + 1):
                    if a + b:
                        self.require([-ours[a], -theirs[b], total[a + b - 1]])
                    if a + b < size:
                        self.require([ours[a + 1], theirs[b + 1], -total[a + b]])
        return self._sums[key]

    def total(self, numbers: Sequence[Unary], cap: int) -> Unary:
        """The sum of the numbers, added by halves, or `cap` if that is less."""
        if len(numbers) < 2:
            return numbers[0][:cap] if numbers else ()
        half = len(numbers) // 2
        return self.add(self.total(numbers[:half], cap), self.total(numbers[half:], cap), cap)

    def count(self, literals: Iterable[int], cap: int) -> Unary:
        """How many of the literals hold, or `cap` if that is less."""
        return self.total([(each,) for each in literals if each != FALSE], cap)

    def unary_tally(self, literals: Iterable[int], cap: int) -> Tally:
        """Count literals in unary: best for the solver, but some `cap` clauses a literal."""
        return partial(at_least, self.count(literals, cap))

    def binary_tally(self, literals: Iterable[int]) -> Tally:
        """Count literals in binary, which takes 16 clauses a literal, however high the count."""
        bits, column = [], deque(each for each in literals if each != FALSE)
        while column:
            carries = deque[int]()
            while len(column) > 1:
                bit, carry = self._full_adder(
                    [column.popleft() for _ in range(min(3, len(column)))]
                )
                column.append(bit)
                carries.append(carry)
            bits.append(column[0])
            column = carries
        return partial(self._bits_reach, bits)

    def _full_adder(self, inputs: list[int]) -> tuple[int, int]:
        """The low and the high bit of the sum of two or three literals."""
        self.check()
        bit, carry = self.variable(), self.variable()
        for values in product((False, True), repeat=len(inputs)):
            otherwise = [-n if holds else n for n, holds in zip(inputs, values, strict=True)]
            self.require([*otherwise, bit if sum(values) % 2 else -bit])
            self.require([*otherwise, carry if sum(values) > 1 else -carry])
        return bit, carry

    def _bits_reach(self, bits: list[int], value: int) -> int:
        """The literal that says that a binary number, lowest bit first, is at least the value."""
        reaches = TRUE
        for place, bit in enumerate(bits):
            reaches = (self.all_of if value >> place & 1 else self.any_of)([bit, reaches])
        return FALSE if value >> len(bits) else reaches
