"""Circuits of full adders and selects, whose wires are bit planes."""

import copy
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from .steps import ADD, ADD_WITH_HALO, GATHER, SELECT, STORE, WALK


class Wire(NamedTuple):
    """A bit for every cell, which the circuit holds in a register."""

    register: int
    row: int = 0
    """The cell in row j reads this register at row j + `row`."""
    has_halo: bool = False
    """The register also holds the rows just above and below the chunk."""


ZERO, ONES = Wire(0), Wire(1)


class Step(NamedTuple):
    """One operation of a circuit, with the wires that it reads."""

    opcode: int
    inputs: tuple[Wire, ...] = ()
    plane: int = 0


class Circuit:
    """A list of operations on wires, in order. A step that is asked for twice is made once."""

    def __init__(self) -> None:
        self.outputs: dict[Step, tuple[int, ...]] = {}
        self._next_register = 2

    def copy(self) -> "Circuit":
        twin = copy.copy(self)
        twin.outputs = dict(self.outputs)
        return twin

    def _make(self, step: Step, count: int) -> tuple[int, ...]:
        """Add a step with so many outputs, unless it is there already, and return those."""
        if step not in self.outputs:
            self.outputs[step] = tuple(range(self._next_register, self._next_register + count))
            self._next_register += count
        return self.outputs[step]

    def cell(self, plane: int, di: int, dj: int) -> Wire:
        """The wire that has a plane's bit for the cell (di, dj) repeat units away."""
        return Wire(self._make(Step(GATHER, plane=plane), 3)[di + 1], dj, has_halo=True)

    def add(self, wires: Sequence[Wire]) -> tuple[Wire, Wire]:
        """The sum and carry of two or three wires. Sums along one row serve every row."""
        row = wires[0].row
        shared = all(wire.has_halo and wire.row == row for wire in wires)
        inputs = [wire._replace(row=0) for wire in wires] if shared else wires
        step = Step(ADD_WITH_HALO if shared else ADD, (*sorted(inputs), ZERO)[:3])
        low, high = (Wire(made, row * shared, shared) for made in self._make(step, 2))
        return low, high

    def select(self, choice: Wire, if_set: Wire, if_clear: Wire) -> Wire:
        """A wire that follows `if_set` where `choice` is set, and elsewhere `if_clear`."""
        if (if_set, if_clear) == (ONES, ZERO):
            return choice
        return Wire(self._make(Step(SELECT, (choice, if_set, if_clear)), 1)[0])

    def walk(self, wanted: Wire, cells: list[list[Wire]]) -> list[Wire]:
        """The bits of the next state, from those of each cell that a decision diagram reads."""
        step = Step(WALK, (wanted, *(wire for cell in cells for wire in cell)))
        return [Wire(made) for made in self._make(step, len(cells[0]))]

    def store(self, plane: int, wire: Wire) -> None:
        """Make a wire the next generation of a plane."""
        self._make(Step(STORE, (wire,), plane), 0)

    def needed_steps(self) -> list[Step]:
        """The steps, in order, without those that no stored plane depends on."""
        wanted: set[int] = set()
        steps = []
        for step, outputs in reversed(self.outputs.items()):
            if step.opcode == STORE or wanted.intersection(outputs):
                wanted.update(wire.register for wire in step.inputs)
                steps.append(step)
        return steps[::-1]


Terms = list[tuple[Wire, int]]
"""Wires, each with what it adds to the sum when it is set."""


def add_up(circuit: Circuit, terms: Terms, halve_below: int) -> Terms:
    """Add full adders to a circuit, and return the same sum on fewer wires, lightest first.

    Pairs lighter than `halve_below` are joined too.
    """
    columns: dict[int, list[Wire]] = defaultdict(list)
    for wire, weight in terms:
        for bit in range(weight.bit_length()):
            if weight >> bit & 1:
                columns[1 << bit].append(wire)
    summed: Terms = []
    while columns:
        weight = min(columns)
        wires = columns.pop(weight)
        while len(wires) > (1 if weight < halve_below else 2):
            rows = [
                [wire for wire in wires if wire.has_halo and wire.row == row] for row in (-1, 0, 1)
            ]
            chosen = max(rows, key=len)[:3]
            if len(chosen) < 3 and (len(chosen) < 2 or len(wires) % 2):
                chosen = wires[:3]
            for wire in chosen:
                wires.remove(wire)
            low, high = circuit.add(chosen)
            wires.append(low)
            columns[2 * weight].append(high)
        summed += [(wire, weight) for wire in wires]
    return summed


def decide(
    circuit: Circuit,
    inputs: Sequence[Wire],
    on: int,
    off: int,
    known: dict[int, list[tuple[int, int, Wire]]],
) -> Wire:
    """A wire that is set in the `on` rows of a truth table and clear in the `off` rows.

    Rows are bits, with the first input most significant. A row in neither cannot occur.
    """
    if not on or not off:
        return ONES if on else ZERO
    for known_on, known_off, wire in known[len(inputs)]:
        if not on & ~known_on and not off & ~known_off:
            return wire
    half = 1 << (len(inputs) - 1)
    lower = (1 << half) - 1  # not `divmod`, whose time grows with the square of the table
    on_set, on_clear, off_set, off_clear = on >> half, on & lower, off >> half, off & lower
    if on_set & off_clear or on_clear & off_set:
        if_set = decide(circuit, inputs[1:], on_set, off_set, known)
        if_clear = decide(circuit, inputs[1:], on_clear, off_clear, known)
        wire = circuit.select(inputs[0], if_set, if_clear)
    else:
        wire = decide(circuit, inputs[1:], on_set | on_clear, off_set | off_clear, known)
    known[len(inputs)].append((on, off, wire))
    return wire
