"""A decision diagram as a circuit over bit planes: selects if few will do, or else a walk."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from ...rules.diagram import Diagram
from .circuit import ZERO, Circuit, Wire, decide

MOST_SELECTS = 700
"""About here, a walk for the cells that may change gets quicker than selects for all."""


class _Cell:
    """The wires of one cell that the diagram reads, from the lowest bit of its state."""

    def __init__(self, circuit: Circuit, bits: list[Wire], states: int):
        self._circuit, self._bits, self._all = circuit, bits[::-1], (1 << states) - 1
        self._known: dict[int, list[tuple[int, int, Wire]]] = defaultdict(list)

    def is_among(self, states: Iterable[int]) -> Wire:
        """A wire that is set where the cell is in one of these states."""
        on = sum(1 << state for state in states)
        return decide(self._circuit, self._bits, on, self._all & ~on, self._known)


def diagram_circuit(diagram: Diagram, steps: list[tuple[int, int]]) -> Circuit:
    """The circuit for a decision diagram. `steps` leads to the cell that each level reads."""
    return _selecting(diagram, steps) or _walking(diagram, steps)


def _wires(circuit: Circuit, diagram: Diagram, di: int, dj: int) -> list[Wire]:
    """The wires for the bits of the state of the cell (di, dj) away."""
    return [circuit.cell(bit, di, dj) for bit in range((diagram.states - 1).bit_length())]


def _selecting(diagram: Diagram, steps: list[tuple[int, int]]) -> Circuit | None:
    """A circuit of selects, with wires for each node's outcome. None if that takes too many."""
    if len(diagram.branches) > MOST_SELECTS:
        return None
    circuit, states = Circuit(), diagram.states
    bits = np.arange((states - 1).bit_length())
    below, first = [[Wire(int(bit)) for bit in state >> bits & 1] for state in range(states)], 0
    for level in reversed(range(len(steps))):
        cell = _Cell(circuit, _wires(circuit, diagram, *steps[level]), states)
        nodes = diagram.branches[diagram.starts[level] : diagram.starts[level + 1]] - first
        wires = []
        for branches in nodes.tolist():
            by_bit = zip(*(below[branch] for branch in branches), strict=True)
            wires.append([_chosen(circuit, cell, choices) for choices in by_bit])
            if len(circuit.outputs) > MOST_SELECTS:
                return None
        below, first = wires, diagram.starts[level]
    for plane, wire in enumerate(below[0]):
        circuit.store(plane, wire)
    return circuit


def _chosen(circuit: Circuit, cell: _Cell, choices: tuple[Wire, ...]) -> Wire:
    """A wire that follows `choices[state]`. The commonest choice needs no test."""
    states: dict[Wire, list[int]] = defaultdict(list)
    for state, wire in enumerate(choices):
        states[wire].append(state)
    result, *others = sorted(states, key=lambda wire: -len(states[wire]))
    for wire in others:
        result = circuit.select(cell.is_among(states[wire]), wire, result)
    return result


def _walking(diagram: Diagram, steps: list[tuple[int, int]]) -> Circuit:
    """A circuit that walks the diagram, for just the cells that see a state which is not quiet."""
    circuit, wanted = Circuit(), ZERO
    cells = [_wires(circuit, diagram, *step) for step in steps]
    restless = set(range(diagram.states)) - set(diagram.quiet_states)
    for wires in cells:
        is_restless = _Cell(circuit, wires, diagram.states).is_among(restless)
        wanted = circuit.select(is_restless, is_restless, wanted)
    for plane, wire in enumerate(circuit.walk(wanted, cells)):
        circuit.store(plane, wire)
    return circuit
