"""What a family of rules must provide."""

from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeAlias

from ...tilings import Space
from ...tilings.adjacency import Neighbourhood
from ...tilings.arrays import Integers
from ...tilings.symmetry import Symmetry
from ..stores.cell_store import States
from .diagram import Diagram

StateColours: TypeAlias = tuple[tuple[int, int], ...]
"""Some states, each with the 0xRRGGBB that its rule would have it drawn in."""


class Lookup(NamedTuple):
    """Any rule, as a sum over the neighbours and a table of next states.

    A cell's n-th neighbour adds `weights[its kind, its state] * slot_weights[n]` to the cell's sum.
    The cell's next state is `table[own kind, own state, sum]`.
    """

    weights: Integers
    slot_weights: Integers
    table: States
    diagram: Diagram | None = None
    """If no sum will do, this gives the next state. The table then covers only a cell alone."""
    table_given_full_sum: Callable[[int], States] | None = None
    """If dead neighbours count, the table depends on how many neighbours a tile has.

    This then gives it, from the sum that the tile has when all of them are in state 1.
    """


class Definition(Protocol):
    """What a rule says, without its tiling. Each family of rules has a class of this form.

    Definitions that behave the same should compare equal.
    """

    @property
    def states(self) -> int: ...

    @property
    def seed_states(self) -> int:
        """A random soup's live cells are in the states from 1 to this."""

    @property
    def neighbourhood(self) -> Neighbourhood: ...

    def spelling(self, tiling: Space) -> str: ...

    def keeps(self, symmetry: Symmetry, tiling: Space) -> bool:
        """Whether every pattern behaves alike after this turn or reflection of the tiling's."""

    def lookup(self, tiling: Space) -> Lookup: ...
