"""What every engine can do."""

from typing import Protocol, runtime_checkable

from ...tilings.arrays import Box, Cells, Int64s
from ..stores.cell_store import CellStore, States
from .interruption import uninterrupted
from .storage import NO_LOG


class Engine(Protocol):
    """What runs a universe: it holds the cells, steps them, and lets them be read and written."""

    @property
    def generation(self) -> int: ...

    def write(self, touched: CellStore, states: CellStore) -> None:
        """Give each touched cell its state in `states`. Changes nothing if it raises."""

    def read(self, cells: Cells) -> States: ...

    def live(self, box: Box | None = None) -> CellStore:
        """The live cells; given a box, those that meet it and perhaps some nearby."""

    def population(self) -> int: ...

    def advance(self, generations: int, log: Int64s = NO_LOG) -> None:
        """Step at most `generations`, which is 1 or more, and return within milliseconds.

        Calls are short because a kernel cannot be interrupted. HashLife may need many calls for one
        step, and so some calls change nothing. Unless `log` is empty, it gets the population after
        each generation.
        """


@runtime_checkable
class Sampler(Protocol):
    """An engine that can list some of its live cells without listing them all."""

    def sample(self, most: int) -> CellStore:
        """At most so many live cells: some from everywhere, and those that lie apart."""


def advance_whole(engine: Engine, generations: int, log: Int64s = NO_LOG) -> None:
    """Call an engine's `advance`. Ctrl+C waits until it returns, so the engine stays whole."""
    with uninterrupted():
        engine.advance(generations, log)


def run_to(engine: Engine, generation: int) -> None:
    """Advance an engine until it reaches a generation."""
    while engine.generation < generation:
        advance_whole(engine, generation - engine.generation)
