"""The kernels that run many soups on a grid, and record each once it is ready to be split."""

from typing import NamedTuple

import numpy as np

from ....tilings.arrays import Int64s
from ....tilings.compiled import inlined, kernel
from ...analysis.trends import LONGEST_RECORDING, frames_to_record, growth_period, next_check
from ...engines.hashlife.block_kernel import BLOCK
from ...engines.hashlife.block_rows import every_row, load_rows, rows_in, weighted_sum
from ...stores.cell_store import States
from .cycles import LONGEST_LIFE, OVERGROWN, UNFINISHED, History, period_of_repeat
from .grid_kernel import USED, Grid, GridCells, Rows, copy_of, list_cells, start_soup, step

LIFETIME, GENERATION, FRAMES, CELLS_END, LOG_END = range(5)
"""A soup's row: its lifetime if it died or repeated whole, and otherwise UNFINISHED or OVERGROWN;
the generation of its first frame; how many frames it has; and where its cells and its log end."""


class Recordings(NamedTuple):
    """The generations that were recorded of some soups on a grid, with a row for each soup."""

    rows: Int64s
    cells: GridCells
    states: States
    """The live cells, soup by soup and frame by frame."""
    log: Int64s
    """Each soup's population at every generation up to its last frame."""


class Hashing(NamedTuple):
    """What is needed to see a soup repeat whole, within the rim of a patch."""

    weights: Int64s
    rim: Rows
    history: History
    stride: int


@kernel
def _run(grid: Grid, generation: int, goal: int, population: int, log: Int64s) -> int:
    """Step from `generation` to `goal`, and write each population to `log`.

    Returns the goal; or UNFINISHED if the grid or the log is too small; or OVERGROWN if the soup
    passes `population`.
    """
    if goal >= len(log):
        return UNFINISHED
    for now in range(generation + 1, goal + 1):
        if not step(grid, now - 1):
            return UNFINISHED
        log[now] = grid.populations[copy_of(now)]
        if log[now] > population:
            return OVERGROWN
    return goal


@kernel
def log_populations(grid: Grid, soup: States, log: Int64s) -> bool:
    """Run a soup until the log is full. Returns False if it reaches the edge before that."""
    start_soup(grid, soup)
    log[0] = grid.populations[0]
    return _run(grid, 0, len(log) - 1, 2**62, log) >= 0


@inlined
def _hash_and_overlap(grid: Grid, generation: int, hashing: Hashing) -> tuple[int, bool]:
    """A hash of a generation's cells, and whether any of them lies at the patch's rim."""
    copy, whole, overlap = copy_of(generation), 0, every_row(0)
    planes, size = grid.planes[copy], grid.planes.shape[2] * BLOCK
    for block in grid.lists[USED, : grid.lengths[USED]]:
        for plane in range(grid.planes.shape[2]):
            start = block * size + plane * BLOCK
            cells = load_rows(planes, start)
            if rows_in(cells):
                whole += weighted_sum(cells, hashing.weights, plane * BLOCK) * (2 * block + 1)
                overlap |= cells & load_rows(hashing.rim, start)
    return whole, rows_in(overlap) != 0


@kernel
def first_repeat(
    grid: Grid, hashing: Hashing, soup: States, earliest: int, period: int, hashes: Int64s
) -> int:
    """Run a soup, and return the first generation from `earliest` on that recurs after `period`.

    It looks no further than `hashes` has room for.
    """
    start_soup(grid, soup)
    for n in range(-earliest, len(hashes)):
        if n >= 0:
            hashes[n] = _hash_and_overlap(grid, earliest + n, hashing)[0]
            if n >= period and hashes[n] == hashes[n - period]:
                return earliest + n - period
        step(grid, earliest + n)
    return earliest + len(hashes) - period


@inlined
def _run_until_repeat(
    grid: Grid, hashing: Hashing, generations: int, population: int, log: Int64s
) -> tuple[int, int]:
    """Run until the soup repeats whole or leaves the patch. Returns its age, and a period or 0."""
    age = 0
    while 0 <= age < min(generations, LONGEST_LIFE):
        hashed, is_at_rim = _hash_and_overlap(grid, age, hashing)
        period = period_of_repeat(hashing.history, age, hashed, hashing.stride)
        if period or is_at_rim:
            return age, period
        age = _run(grid, age, age + 1, population, log)
    return age, 0


@inlined
def _run_until_due(
    grid: Grid,
    hashing: Hashing,
    soup: States,
    look: Int64s,
    generations: int,
    population: int,
    log: Int64s,
) -> tuple[int, int, int]:
    """Run a soup from its start to the generation at which it is next to be recorded.

    Returns its row's LIFETIME, GENERATION and FRAMES. `SoupGrid.run_and_record` explains `look`.
    """
    start_soup(grid, soup)
    age, shortest, log[0] = look[0], look[1], grid.populations[0]
    reached = OVERGROWN if log[0] > population else 0
    if not age and not reached:
        reached, period = _run_until_repeat(grid, hashing, generations, population, log)
        if period:
            return reached - period, reached, period + 1 if log[reached] else 0
    while reached >= 0 and age < generations:
        age = next_check(age, generations)
        reached = _run(grid, reached, max(age, reached), population, log)
        if reached < 0:
            break
        if not log[age]:
            return np.argmin(log[: age + 1]), age, 0  # type: ignore[return-value]
        frames = frames_to_record(log[: age + 1], shortest)
        if frames:
            if reached > age:  # it was run further, in the hope that it would repeat whole
                start_soup(grid, soup)
                _run(grid, 0, age, population, log)
            return UNFINISHED, age, frames + 1
        if look[2] and growth_period(log[: age + 1]):
            return UNFINISHED, 0, 0
    return reached if reached < 0 else OVERGROWN, 0, 0


@kernel
def run_and_record(
    grid: Grid,
    hashing: Hashing,
    soups: States,
    looks: Int64s,
    generations: int,
    population: int,
    recordings: Recordings,
) -> int:
    """Run each soup until it seems to have settled, and record a few of its generations.

    A soup that repeats whole within the patch's rim has one cycle recorded, as on a patch. Any
    other is recorded when and for as long as `Watch` would, so a census is the same however it is
    run.

    It stops early once half of the room is taken, and returns how many soups it ran.
    """
    rows, cells, states, whole_log = recordings
    count = logged = 0
    for soup in range(len(soups)):
        if 2 * count > len(cells) or 2 * logged > len(whole_log):
            return soup
        log, end, row = whole_log[logged:], count, rows[soup]
        row[LIFETIME], age, frames = _run_until_due(
            grid, hashing, soups[soup], looks[soup], generations, population, log
        )
        for now in range(age, age + frames):
            is_lost = now > age and _run(grid, now - 1, now, len(cells), log) < 0
            if is_lost or frames > LONGEST_RECORDING or end + log[now] > len(cells):
                row[LIFETIME], frames = UNFINISHED, 0
                break
            list_cells(grid, now, cells[end:], states[end:])
            end += log[now]
        if frames:
            count, logged = end, logged + age + frames
        row[GENERATION], row[FRAMES], row[CELLS_END], row[LOG_END] = age, frames, count, logged
    return len(soups)
