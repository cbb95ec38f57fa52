"""What a batch of soups gave, in a form that is cheap to send between processes."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from ....tilings.arrays import Cells
from ....tilings.translations import Shift
from ...stores.cell_store import States
from ...wording import counted

MEASURES = {
    "lifetime": "Generations until a soup settles",
    "ash density": "Mean share of the tiles alive, in the disc that holds the soup and its ash",
    "growth": "Radius of the ash in all its phases, as a multiple of the soup's",
    "period": "Period of the whole ash",
}
"""Of each settled soup. Escaping spaceships count towards the period only."""

MEASURES_VERSION = 2
"""It goes up whenever a measure is redefined, so that stored results are never mixed with new."""
OUTDATED = "Lifetime, ash density and growth were measured here as an earlier release defined them."

Histograms = dict[str, Counter[float]]


def no_histograms() -> Histograms:
    return {measure: Counter() for measure in MEASURES}


def rerun_in_words(soups: int) -> str:
    return f"{OUTDATED} So the search runs its {counted(soups, 'soup')} again."


class Example(NamedTuple):
    """An object where it was first seen."""

    soup: int
    generation: int
    cells: Cells
    states: States
    period: int
    shift: Shift


@dataclass
class Tally:
    soups: int = 0
    unsettled: list[int] = field(default_factory=list)
    """Their numbers."""
    counts: Counter[str] = field(default_factory=Counter)
    examples: dict[str, Example] = field(default_factory=dict)
    """Both by identifier."""
    histograms: Histograms = field(default_factory=no_histograms)

    def count(self, identifier: str, count: int, example: Example) -> None:
        self.counts[identifier] += count
        if identifier not in self.examples or example.soup < self.examples[identifier].soup:
            self.examples[identifier] = example
