"""What the window can be asked to build, with some examples."""

from typing import NamedTuple

from ...core import Pattern
from ...core.progress import Progress
from ...patterns import build_circuit, build_machine


class CircuitOrder(NamedTuple):
    """A logic circuit to build, as the user typed it."""

    expressions: str

    def build(self, progress: Progress) -> Pattern:
        return build_circuit(self.expressions, progress).pattern


class MachineOrder(NamedTuple):
    """A Turing machine to build, as the user typed it."""

    table: str
    tape: str
    head: int

    def build(self, progress: Progress) -> Pattern:
        return build_machine(*self).pattern


Order = CircuitOrder | MachineOrder

HALF_ADDER = CircuitOrder("sum = a ^ b\ncarry = a & b")
FULL_ADDER = CircuitOrder("sum = a ^ b ^ c\ncarry = a & b | c & (a ^ b)")
SMALL_BEAVER = MachineOrder("1RB1LB_1LA1RZ", "0000", 2)
_LATER_BITS = (
    f"s{n} = a{n} ^ b{n} ^ c{n}; c{n + 1} = a{n} & b{n} | c{n} & (a{n} ^ b{n})" for n in (1, 2, 3)
)
FOUR_BIT_ADDER = CircuitOrder("\n".join(["s0 = a0 ^ b0; c1 = a0 & b0", *_LATER_BITS]))
UNIVERSAL_MACHINE = MachineOrder(
    "3LA3LA4RA0RA2LA0RD_1LB0RB4LC4LB3RB2RB_5RA1RC3RD3RZ2RC1RA_5LB0RD5LB3RZ3RD2RD",
    "322121222151511111" + "0" * 10,
    9,
)
"""Rogozhin's, with Daniel Cristofani's test on its tape."""
EXAMPLES: dict[str, Order] = {
    "Half adder": HALF_ADDER,
    "Full adder": FULL_ADDER,
    "4-bit adder": FOUR_BIT_ADDER,
    "Busy beaver of 2 states": SMALL_BEAVER,
    "Busy beaver of 4 states": MachineOrder("1RB1LB_1LA0LC_1RZ1LD_1RD0RA", "0" * 14, 10),
    "Rogozhin's universal machine": UNIVERSAL_MACHINE,
}
