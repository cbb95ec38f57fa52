"""What a batch of soups gave, in a form that is cheap to send between processes."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from ....tilings import Space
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
"""What is measured of each settled soup. Escaping spaceships count towards the period only."""

MEASURES_VERSION = 2
"""The version of the measures' definitions. Results of two versions are never mixed."""
OUTDATED = "Lifetime, ash density and growth were measured here as an earlier release defined them."

Histograms = dict[str, Counter[float]]


def no_histograms() -> Histograms:
    return {measure: Counter() for measure in MEASURES}


def rerun_in_words(soups: int) -> str:
    """The notice that so many soups will be run again, since the measures have changed."""
    return f"{OUTDATED} So the search runs its {counted(soups, 'soup')} again."


class Example(NamedTuple):
    """An object where it was first seen."""

    soup: int
    generation: int
    cells: Cells
    states: States
    period: int
    shift: Shift
    emits: bool = False
    """Whether it is a gun or a puffer."""


@dataclass
class Tally:
    """The objects and measures of one batch of soups."""

    soups: int = 0
    unsettled: list[int] = field(default_factory=list)
    """The numbers of the soups that did not settle, and added nothing."""
    emitting: int = 0
    """How many soups made a gun or a puffer. They have objects, but no measures."""
    counts: Counter[str] = field(default_factory=Counter)
    examples: dict[str, Example] = field(default_factory=dict)
    """The first sighting of each object, by identifier, as `counts` is."""
    histograms: Histograms = field(default_factory=no_histograms)
    space: Space | None = field(default=None, compare=False)
    """The space of the examples' cells, until they are sent to another process."""

    def __getstate__(self) -> dict[str, Any]:
        portable: Any = self.space.portable if self.space else np.asarray
        examples = {key: n._replace(cells=portable(n.cells)) for key, n in self.examples.items()}
        return vars(self) | {"examples": examples, "space": None}

    def count(self, identifier: str, count: int, example: Example) -> None:
        """Add to an object's count, and keep the example if it is the earliest."""
        self.counts[identifier] += count
        if identifier not in self.examples or example.soup < self.examples[identifier].soup:
            self.examples[identifier] = example
