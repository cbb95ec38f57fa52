"""The kernels that run many soups on a grid, each until it is ready to be split into objects.

Those that fill `Recordings` stop early once half of its room is taken, and return how many soups
they ran. Row n of `soups` has a state for each of the `places`.
"""

from typing import NamedTuple

import numpy as np

from ....tilings.arrays import Cells, Int64s
from ....tilings.compiled import inlined, kernel
from ...analysis.trends import find_trend, next_check, recording_length
from ...stores.cell_store import States
from .grid_kernel import USED, Grid, Rows, list_cells, start_soup, step
from .patch_kernel import LONGEST_LIFE, LONGEST_PERIOD, OVERGROWN, UNFINISHED

_LONGEST_RECORDING = 256
GENERATION, FRAMES, CELLS_END, LOG_END = range(4)
"""A soup's row: the generation of its first frame, or else UNFINISHED or OVERGROWN; how many frames
it has, which is 0 if it died; and where its cells and its populations end."""


class Recordings(NamedTuple):
    rows: Int64s
    cells: Cells
    states: States
    """The live cells, soup by soup and frame by frame."""
    log: Int64s
    """Each soup's population at every generation up to its last frame."""


@kernel
def _run(grid: Grid, generation: int, goal: int, population: int, log: Int64s) -> int:
    """Step to the goal and return it, or else UNFINISHED or OVERGROWN."""
    if goal >= len(log):
        return UNFINISHED
    for now in range(generation + 1, goal + 1):
        if not step(grid, now - 1):
            return UNFINISHED
        log[now] = grid.populations[now & 1]
        if log[now] > population:
            return OVERGROWN
    return goal


@inlined
def _hash_and_overlap(grid: Grid, parity: int, weights: Int64s, rim: Rows) -> tuple[int, bool]:
    """A hash of the cells, and whether any of them is marked in `rim`."""
    whole = overlap = 0
    for block in grid.lists[USED, : grid.lengths[USED]]:
        if grid.counts[parity, block]:
            planes, marks, part = grid.planes[parity, block], rim[block], 0
            for plane in range(len(planes)):
                for row in range(planes.shape[1]):
                    part += planes[plane, row] * weights[plane, row]
                    overlap |= planes[plane, row] & marks[plane, row]
            whole += part * (2 * block + 1)
    return whole, overlap != 0


@kernel
def run_within_rim(
    grid: Grid,
    places: Int64s,
    soups: States,
    generations: int,
    population: int,
    recordings: Recordings,
    stride: int,
    weights: Int64s,
    rim: Rows,
) -> int:
    """Record the first frame that recurs, for the soups that `run_soups` would see settle."""
    rows, cells, states, log = recordings
    hashes, count = log[LONGEST_LIFE + 1 :], 0
    for soup in range(len(soups)):
        if 2 * count > len(cells):
            return soup
        start_soup(grid, places, soups[soup])
        outcome = UNFINISHED
        for generation in range(min(generations, LONGEST_LIFE)):
            parity = generation & 1
            hashes[generation], is_at_rim = _hash_and_overlap(grid, parity, weights, rim)
            for earlier in range(max(generation - LONGEST_PERIOD, 0), generation):
                if hashes[earlier] == hashes[generation] and not (generation - earlier) % stride:
                    outcome = earlier
            if grid.populations[parity] > population:
                outcome = OVERGROWN
            elif outcome >= 0:
                list_cells(grid, parity, cells[count:], states[count:])
                count += grid.populations[parity]
            if outcome != UNFINISHED or is_at_rim:
                break
            if _run(grid, generation, generation + 1, population, log) == UNFINISHED:
                break
        rows[soup, GENERATION], rows[soup, CELLS_END] = outcome, count
    return len(soups)


@kernel
def first_repeat(
    grid: Grid,
    places: Int64s,
    soup: States,
    earliest: int,
    period: int,
    hashes: Int64s,
    weights: Int64s,
    rim: Rows,
) -> int:
    """Run a soup until a generation from `earliest` on comes back, or `hashes` is full."""
    start_soup(grid, places, soup)
    for n in range(-earliest, len(hashes)):
        if n >= 0:
            hashes[n] = _hash_and_overlap(grid, (earliest + n) & 1, weights, rim)[0]
            if n >= period and hashes[n] == hashes[n - period]:
                return earliest + n - period
        step(grid, earliest + n)
    return earliest + len(hashes) - period


@inlined
def _run_until_steady(
    grid: Grid, since: int, shortest: int, generations: int, population: int, log: Int64s
) -> tuple[int, int]:
    """The age at which `Watch` would next look for objects, and how many frames it would take."""
    log[0] = grid.populations[0]
    age = _run(grid, 0, since, population, log)
    if age < 0:
        return age, 0
    while age < generations and log[age] <= population:
        age = _run(grid, age, next_check(age, generations), population, log)
        if age < 0:
            return age, 0
        if not log[age]:
            return np.argmin(log[: age + 1]), 0  # type: ignore[return-value]
        period, gain = find_trend(log[: age + 1])
        length = recording_length(period, gain, shortest)
        if length:
            return age, length + 1
    return OVERGROWN, 0


@kernel
def run_and_record(
    grid: Grid,
    places: Int64s,
    soups: States,
    looks: Int64s,
    generations: int,
    population: int,
    recordings: Recordings,
) -> int:
    """Record what `Watch` would, the next time that each soup's population is periodic.

    A soup that passes either limit is OVERGROWN. One that needs more room is UNFINISHED.
    """
    rows, cells, states, whole_log = recordings
    count = logged = 0
    for soup in range(len(soups)):
        if 2 * count > len(cells) or 2 * logged > len(whole_log):
            return soup
        start_soup(grid, places, soups[soup])
        log, end = whole_log[logged:], count
        age, frames = _run_until_steady(
            grid, looks[soup, 0], looks[soup, 1], generations, population, log
        )
        for now in range(age, age + frames):
            is_lost = now > age and _run(grid, now - 1, now, len(cells), log) < 0
            if is_lost or frames > _LONGEST_RECORDING or end + log[now] > len(cells):
                age, frames = UNFINISHED, 0
                break
            list_cells(grid, now & 1, cells[end:], states[end:])
            end += log[now]
        if frames:
            count, logged = end, logged + age + frames
        row = rows[soup]
        row[GENERATION], row[FRAMES], row[CELLS_END], row[LOG_END] = age, frames, count, logged
    return len(soups)
