"""Annadurai's open problem of logic gates, and the eaters and shuttles found on the way."""

from collections.abc import Callable
from functools import partial
from itertools import product

import numpy as np

from ...core import Pattern, identify
from ...patterns import load
from ...patterns.catalogue import circuits
from ...patterns.catalogue.circuits import LogicCircuit
from ...patterns.catalogue.entries import LIBRARY_FOLDER
from .claim import Claim, Finding, exists, holds, listed
from .context import ClaimContext

EATERS = ("eater-d", "eater-e")
SHUTTLE_PERIODS = [102, 146, 190]


def has_truth_table(
    circuit: LogicCircuit, wanted: Callable[..., tuple[bool, ...]], _: ClaimContext
) -> Finding:
    """Check, by running each row, that a circuit's outputs are what `wanted` gives its inputs.

    No glider may be left but those at the outputs.
    """
    rows, is_right = [], True
    for bits in product((False, True), repeat=len(circuit.inputs)):
        start = circuit.start(**dict(zip(circuit.inputs, bits, strict=True)))
        end = start.after(circuit.generations)
        outputs = tuple(circuit.read(end).values())
        is_clean = _ships_left(end) == outputs.count(True)
        is_right &= is_clean and outputs == wanted(*bits)
        rows.append(f"{_spelled(bits)} → {_spelled(outputs)}{'' if is_clean else ' with debris'}")
    return holds(is_right, f"{'; '.join(rows)}, run afresh for {circuit.generations} generations")


def _spelled(bits: tuple[bool | None, ...]) -> str:
    return " ".join("?" if bit is None else str(int(bit)) for bit in bits)


def _ships_left(pattern: Pattern) -> int | None:
    """How many spaceships a pattern ends with, or None if it does not settle."""
    verdict = identify(pattern, generations=500)
    if verdict.behaviour != "dies" and (not verdict.objects or verdict.behaviour == "puffer"):
        return None
    return sum(each.count for each in verdict.objects if each.behaviour == "spaceship")


def eats(pattern: Pattern) -> bool:
    """Whether a pattern has a spaceship, and later is only an oscillator that it began with."""
    verdict = identify(pattern, generations=500)
    if [(each.behaviour, each.count) for each in verdict.objects] != [("oscillator", 1)]:
        return False
    start, end = set(map(tuple, pattern.cells.tolist())), pattern.after(verdict.generation)
    for phase in range(verdict.objects[0].period):
        eater = set(map(tuple, end.after(phase).cells.tolist()))
        if eater < start:
            eaten = pattern.with_cells(np.array(sorted(start - eater)))
            return identify(eaten).behaviour == "spaceship"
    return False


def has_eaters(_: ClaimContext) -> Finding:
    """Check that each of the library's Pythagorean eaters destroys a glider and survives."""
    count = sum(eats(_entry(name)) for name in EATERS)
    return exists(
        count == len(EATERS),
        f"{count} of the library's {len(EATERS)} eaters, run afresh, destroy a glider and stay put",
    )


def has_shuttles(_: ClaimContext) -> Finding:
    """Check that the library's Pythagorean shuttles oscillate with their stated periods."""
    verdicts = [identify(_entry(f"period-{period}-shuttle")) for period in SHUTTLE_PERIODS]
    periods = [each.period for each in verdicts if each.behaviour == "oscillator"]
    return exists(
        periods == SHUTTLE_PERIODS,
        f"the library's shuttles, run afresh, oscillate with periods {listed(periods)}",
    )


def _entry(name: str) -> Pattern:
    """Load the library's Pythagorean pattern of this name."""
    return load(LIBRARY_FOLDER / "pythagorean" / f"{name}.tlife")


_OPEN = "an open problem"

CLAIMS = [
    Claim(
        "A NOT gate from gliders, for one use",
        _OPEN,
        partial(has_truth_table, circuits.NOT, lambda a: (not a,)),
    ),
    Claim(
        "An AND gate from gliders, for one use",
        _OPEN,
        partial(has_truth_table, circuits.AND, lambda a, b: (a and b,)),
    ),
    Claim(
        "An OR gate from gliders, for one use",
        _OPEN,
        partial(has_truth_table, circuits.OR, lambda a, b: (a or b,)),
    ),
    Claim(
        "A half adder from gliders, for one use: sum, then carry",
        "not reported",
        partial(has_truth_table, circuits.HALF_ADDER, lambda a, b: (a != b, a and b)),
    ),
    Claim("An oscillator that eats a glider", "not reported", has_eaters),
    Claim("The launcher shuttles between two oscillators", "not reported", has_shuttles),
]
