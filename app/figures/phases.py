"""The generations that a figure shows, and running a pattern to reach them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ...core import Pattern, Universe
from ...core.bounds import wrapped
from ...core.instruments import (
    UNREAD,
    Instrument,
    Reading,
    breaks_circuits,
    instruments_in,
    read_instruments,
)
from ...core.labels import Label, Labels
from ...core.progress import Progress
from ...core.stores.cell_store import CellStore, States
from ...core.wording import counted
from ...tilings.arrays import Box
from .cycle import Cycle
from .options import FigureError, Options

_MOST_BYTES = 2**30


@dataclass(frozen=True)
class Phase:
    """One generation that a figure shows."""

    store: CellStore
    """The live cells and the marks, in combined states."""
    box: Box
    """What the camera sees, in the plane of the picture. Every phase's box has one size."""
    generation: int
    viewpoint: Any = None
    """What else it takes to draw it, in a form that only its depiction reads."""


@dataclass(frozen=True)
class Phases:
    """All that a figure shows of one pattern."""

    pattern: Pattern
    tile_area: float
    """How much of a box a typical cell covers."""
    shown: list[Phase]
    period: int | None = None
    """The period, if the last phase leads into the first."""
    rows: tuple[int, ...] = ()
    """The generation in each row of a diagram over time."""
    columns: int | None = None
    """How many panels go in a row by default, if their shape is not to decide."""
    zoom: float = 1
    """How much larger than a flat tile a cell is drawn, if there is room."""
    least_scale: float = 0
    """The fewest pixels to an edge at which it reads well, if a page is to grow for that."""

    @cached_property
    def most_live(self) -> int:
        """The largest number of live or marked cells in any phase."""
        return max(phase.store.population for phase in self.shown)

    def in_words(self, is_animated: bool) -> str:
        """How many rows, frames or phases there are."""
        if self.rows:
            return counted(len(self.rows), "row")
        if is_animated:
            ending = f"a loop of period {self.period}" if self.period else "not a closed loop"
            return f"{counted(len(self.shown), 'frame')}, {ending}"
        return counted(len(self.shown), "phase")

    def labels_in(self, phase: Phase) -> Labels:
        """The pattern's labels as plain text, with what each instrument shows in a phase."""
        shown: dict[Label, str] = {}
        for each in () if self.rows else instruments_in(self.pattern.labels):
            at = each.last_readable(phase.generation)
            if at not in self._readings:
                self._readings[at] = self._read_at(at)
            shown[each] = self._readings[at].get(each, UNREAD).text
        labels = self.pattern.labels
        return tuple(Label(shown[e], e.cell, e.size) if e in shown else e for e in labels)

    @cached_property
    def _readings(self) -> dict[int, dict[Instrument, Reading]]:
        return {}

    def _read_at(self, generation: int) -> dict[Instrument, Reading]:
        """The readings at a generation, run from the phase before it. With none, there are none."""
        earlier = [phase for phase in self.shown if phase.generation <= generation]
        if not earlier:
            return {}
        last = max(earlier, key=lambda phase: phase.generation)
        now = self.pattern.changed(store=last.store, generation=last.generation)
        now = now.after(generation - last.generation)

        def states_at(addresses: Any) -> States:
            return now.states_at(wrapped(now.bounds, now.tiling, now.tiling.checked(addresses)))

        is_broken = breaks_circuits(now.tiling.name, str(now.rule))
        return read_instruments(instruments_in(now.labels), generation, states_at, is_broken)


def with_marks(pattern: Pattern, cycle: Cycle | None) -> Cycle | None:
    """The cycle of a pattern's live cells, if its marks come round with them."""
    if cycle and pattern.family and pattern.after(cycle.period).store != pattern.store:
        return None
    return cycle


def frames_in(cycle: Cycle, every: int) -> int:
    """How many frames, `every` generations apart, close a loop."""
    return cycle.period // math.gcd(cycle.period, every)


def check_count(count: int, most: int) -> None:
    if count > most:
        raise FigureError(f"this figure holds at most {most:,} phases")


def ages_of(options: Options, usual_count: int) -> Sequence[int]:
    """How many generations after the pattern's own each phase is."""
    count = options.phases or usual_count
    return options.generations or range(0, count * options.every, options.every)


def even_step(options: Options) -> int:
    """The generations from one phase to the next, or 0 unless they step evenly from the first."""
    ages = options.generations
    step = ages[1] if len(ages) > 1 else options.every
    return step if ages == tuple(step * n for n in range(len(ages))) else 0


def run_to(pattern: Pattern, ages: Sequence[int], progress: Progress) -> list[Pattern]:
    """The pattern at each age, in the order given."""
    return kept_in_order(ages, moments_at(pattern, sorted(set(ages)), progress))


def kept_in_order(ages: Sequence[int], run: Iterator[Pattern]) -> list[Pattern]:
    """The moments of a run through some ages, which it gives in rising order until it stops."""
    moments: dict[int, Pattern] = {}
    kept = 0
    for age, moment in zip(sorted(set(ages)), run, strict=False):
        kept += moment.nbytes if age else 0
        if kept > _MOST_BYTES:
            raise FigureError(f"only {len(moments)} phases of so large a pattern fit in memory")
        moments[age] = moment
    return [moments[age] for age in ages if age in moments]


def moments_at(
    pattern: Pattern, ages: Sequence[int], progress: Progress, most_cells: int = 0
) -> Iterator[Pattern]:
    """The pattern at each of some rising ages. It ends early beyond `most_cells`, if given."""
    universe = None
    for age in ages:
        if not age:  # no engine need start for this
            yield pattern
            continue
        universe, goal = universe or Universe.from_pattern(pattern), pattern.generation + age
        while universe.generation < goal:
            if most_cells and universe.population > most_cells:
                return
            universe.step_briefly(goal - universe.generation)
            progress((universe.generation - pattern.generation) / ages[-1])
        yield universe.snapshot()
