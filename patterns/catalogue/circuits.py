"""The library's logic circuits: where their inputs and outputs are, and how to set and read them.

A glider is a 1, and no glider is a 0. Each circuit's file has all of its inputs set to 1.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...core import Pattern, identify
from ...tilings.arrays import Cells, Mask
from ..files import load
from .entries import LIBRARY_FOLDER

_GENERATIONS_TO_IDENTIFY = 200


class Port(NamedTuple):
    """Where an input or output lies: the repeat units from (i0, j0) to (i1, j1) inclusive."""

    i0: int
    j0: int
    i1: int
    j1: int

    def covers(self, cells: Cells) -> Mask:
        """Which of these cells lie in the port."""
        units = cells[:, :2]
        return np.asarray(((units >= self[:2]) & (units <= self[2:])).all(axis=1))

    def part_of(self, pattern: Pattern) -> Pattern:
        """The pattern with only its cells in the port."""
        return pattern.with_cells(pattern.cells[self.covers(pattern.cells)])


class LogicCircuit(NamedTuple):
    """A circuit of gliders in the library, with its named inputs and outputs."""

    title: str
    entry: str
    """Its file in the library."""
    inputs: dict[str, Port]
    """Where each input's glider lies at generation 0."""
    outputs: dict[str, Port]
    generations: int
    """The generation at which the outputs are read."""

    @property
    def path(self) -> Path:
        return LIBRARY_FOLDER / f"{self.entry}.tlife"

    def start(self, **inputs: bool) -> Pattern:
        """The circuit's pattern with its inputs set. An input that is not named is 1."""
        pattern = load(self.path)
        cells = pattern.cells
        for name, is_on in inputs.items():
            if not is_on:
                cells = cells[~self.inputs[name].covers(cells)]
        return pattern.with_cells(cells)

    def read(self, end: Pattern) -> dict[str, bool | None]:
        """Read each output at `generations`: True for a glider, False if empty, or else None."""
        return {name: _bit(port.part_of(end)) for name, port in self.outputs.items()}


def _bit(part: Pattern) -> bool | None:
    """True if the cells are a glider, False if there are none, or else None."""
    if not part.population:
        return False
    return identify(part, generations=_GENERATIONS_TO_IDENTIFY).behaviour == "spaceship" or None


_A, _B = Port(11, -21, 18, -10), Port(25, -35, 32, -24)

NOT = LogicCircuit(
    "NOT gate", "pythagorean/not-gate", {"A": _A}, {"NOT A": Port(23, -5, 33, 3)}, 60
)
AND = LogicCircuit(
    "AND gate", "pythagorean/and-gate", {"A": _A, "B": _B}, {"A AND B": Port(25, 23, 32, 34)}, 116
)
OR = LogicCircuit(
    "OR gate", "pythagorean/or-gate", {"A": _A, "B": _B}, {"A OR B": Port(39, 17, 46, 28)}, 132
)
HALF_ADDER = LogicCircuit(
    "Half adder",
    "pythagorean/half-adder",
    {"A": _A, "B": _B},
    {"Sum": Port(25, -1, 34, 6), "Carry": Port(43, -29, 50, -21)},
    192,
)
CIRCUITS = (AND, OR, NOT, HALF_ADDER)


def circuit_in(path: Path) -> LogicCircuit | None:
    """The circuit whose library file this is, if any."""
    return next((each for each in CIRCUITS if each.path == path), None)
