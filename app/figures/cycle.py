"""When a pattern comes round again."""

from typing import NamedTuple

import numpy as np

from ...core import Pattern, Universe
from ...core.analysis.recurrence import STILL, move_between
from ...core.progress import Progress
from ...tilings.translations import Shift, ShipMove

_MOST_CELLS_COMPARED = 20_000_000


class Cycle(NamedTuple):
    """How a pattern comes round again."""

    period: int
    shift: Shift = STILL
    """How far it moves in one period."""
    emits: bool = False
    """Whether it comes back in place with more cells besides, as a gun does."""
    move: ShipMove | None = None
    """The symmetry by which it moves in one period, if it is a ship."""


def find_cycle(
    pattern: Pattern, longest: int, progress: Progress, most_cells: float = _MOST_CELLS_COMPARED
) -> Cycle | None:
    """How a pattern first comes back to its present cells, or None if not within `longest` steps.

    `identify` asks what a pattern becomes. A loop needs this very frame again, so a glider's period
    here is its way round a torus. It gives up on a generation of more than `most_cells`.
    """
    if pattern.population > most_cells:
        return None
    cells, states = pattern.live.cells(), pattern.states
    universe, compared, returns = Universe.from_pattern(pattern), 0, set()
    for age in range(1, longest + 1):
        universe.step()
        now = universe.snapshot()
        compared += now.population
        if compared > _MOST_CELLS_COMPARED or now.population > most_cells:
            break
        progress(max(age / longest, compared / _MOST_CELLS_COMPARED))
        if now.background != pattern.background or now.population < len(cells):
            continue
        if move := move_between(pattern, now):
            shift = move.shift_in(pattern.rule.neighbourhood)
            return Cycle(age, shift, move=move if any(shift) else None)
        if np.array_equal(now.states_at(cells), states):
            returns.add(age)
    thrice = [age for age in returns if {2 * age, 3 * age} <= returns]
    return Cycle(min(thrice), emits=True) if thrice else None
