"""Running one batch of soups. This is what a worker does, here or on a cluster.

A soup that settles on a patch of tiles is counted there. Any other is watched until its population
repeats. On a periodic tiling a grid of bit planes does the running in both cases, and leaves only
the rare soup that outgrows it to a universe of its own. Every stage ends in `tally_ashes`.
"""

import math
import threading
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ....tilings.arrays import Int64s, Integers, Mask, find_rows
from ....tilings.congruence import nearest_cells
from ...analysis.ash.ash import Ash
from ...analysis.ash.finality import not_final
from ...analysis.ash.pieces import Pieces
from ...analysis.ash.splitting import find_recurring
from ...analysis.recurrence import STILL
from ...analysis.trends import SHORTEST_RECORDING, longer_recording, steady_since
from ...analysis.watch import Budget, Watch
from ...pattern import Pattern
from ...stores.cell_store import States
from ...universe import Universe
from .grid import SoupGrid
from .grid_soups_kernel import CELLS_END, FRAMES, GENERATION, Recordings
from .measuring import ash_periods, identifiers_of, tally_ashes
from .patch import SoupPatch, specimens_of
from .patch_kernel import OVERGROWN, UNFINISHED
from .recipe import Recipe
from .tally import Tally


class _Site(NamedTuple):
    patch: SoupPatch
    spot_nodes: Integers
    grid: SoupGrid | None


@lru_cache(maxsize=4)
def _site(recipe: Recipe, site: int, thread: int) -> _Site:
    """One for each thread, since a patch has scratch space."""
    tiling, spots = recipe.rule.plane, recipe.spots(site)
    cells = nearest_cells(tiling, spots[0].centre, round((1.5 * math.sqrt(recipe.size) + 32) ** 2))
    patch = SoupPatch(recipe.rule, cells)
    nodes = find_rows(cells, np.concatenate([spot.cells for spot in spots])) + 1
    grid = SoupGrid(patch, spots[0].cells) if SoupGrid.can_hold(patch) else None
    return _Site(patch, nodes.reshape(len(spots), -1), grid)


class _Batch(NamedTuple):
    recipe: Recipe
    site: _Site
    budget: Budget
    tally: Tally


def run_batch(recipe: Recipe, first: int, count: int) -> Tally:
    """Run `count` soups from number `first`, which must all lie in one of the recipe's sites."""
    number = recipe.site_of(first)
    site, tally = _site(recipe, number, threading.get_ident()), Tally(soups=count)
    batch = _Batch(recipe, site, Budget(recipe.generations, recipe.population), tally)
    soups = np.arange(first, first + count)
    states = recipe.draws(first, count)[:, recipe.spots(number)[0].draws]
    if site.grid is None:
        nodes = site.spot_nodes[soups % len(site.spot_nodes)]
        left = _run_on_patch(batch, soups, nodes, states, np.zeros(count, np.int64))
    else:
        spreading = np.sort(np.array(_run_towards_patch(batch, site.grid, soups, states), np.int64))
        left = _run_on_grid(batch, site.grid, spreading, states[spreading - first])
    for soup in left:
        _run_unbounded(recipe, soup, tally)
    tally.unsettled.sort()
    return tally


def _unfinished(tally: Tally, soups: Int64s, outcomes: Int64s) -> list[int]:
    """Tally the soups that passed a limit, and return those that must be run in another way."""
    tally.unsettled += soups[outcomes == OVERGROWN].tolist()
    unfinished: list[int] = soups[outcomes == UNFINISHED].tolist()
    return unfinished


def _run_towards_patch(batch: _Batch, grid: SoupGrid, soups: Int64s, states: States) -> list[int]:
    """As `_run_on_patch`, but the patch gets each soup only once it has settled."""
    left = []
    while len(soups):
        rows, cells, cell_states, _ = grid.run_within_patch(states, batch.budget)
        done, soups, states = soups[: len(rows)], soups[len(rows) :], states[len(rows) :]
        left += _unfinished(batch.tally, done, rows[:, GENERATION])
        settled = rows[:, GENERATION] >= 0
        sizes, count = np.diff(rows[settled, CELLS_END], prepend=0), rows[-1, CELLS_END]
        is_used = np.arange(sizes.max(initial=0)) < sizes[:, None]
        nodes, ash = np.zeros(is_used.shape, np.int64), np.zeros(is_used.shape, np.uint8)
        nodes[is_used] = (
            find_rows(batch.site.patch.graph.cells[1:], cells[:count] + grid.corner) + 1
        )
        ash[is_used] = cell_states[:count]
        left += _run_on_patch(batch, done[settled], nodes, ash, rows[settled, GENERATION])
    return left


def _run_on_patch(
    batch: _Batch, soups: Int64s, nodes: Integers, states: States, generations: Int64s
) -> list[int]:
    """Tally the soups that settle on the patch, and return those that outgrow or outlast it."""
    recipe, site, budget, tally = batch
    left, start = [], 0
    while start < len(soups):
        ashes = site.patch.run(nodes[start:], states[start:], budget, generations[start:])
        done, pieces = soups[start : start + len(ashes.lifetimes)], site.patch.pieces(ashes)
        identifiers = identifiers_of(recipe.rule, pieces, done)
        tally_ashes(recipe, tally, done, ashes.lifetimes, pieces, identifiers)
        left += _unfinished(tally, done, ashes.lifetimes)
        start += len(done)
    return left


def _run_on_grid(batch: _Batch, grid: SoupGrid, soups: Int64s, states: States) -> list[int]:
    """As `_run_unbounded`, for many soups. Returns those that the grid has no room for."""
    recipe, _, budget, tally = batch
    looks, left = np.tile([0, SHORTEST_RECORDING], (len(soups), 1)), []
    while len(soups):
        recordings = grid.run_and_record(states, looks, budget)
        rows = recordings.rows
        done = soups[: len(rows)]
        pieces, has_rest = _split(grid, recordings)
        identifiers = identifiers_of(recipe.rule, pieces, done)
        unreal = [key for key, identifier in identifiers.items() if not identifier]
        has_rest[pieces.owners[np.isin(pieces.keys, unreal)]] = True
        goes_on = has_rest.copy()
        for owners in not_final(Pattern.from_cells(recipe.rule.tiling, recipe.rule), pieces):
            goes_on[owners] = True

        lifetimes = _lifetimes_on_grid(grid, recordings, states, pieces, goes_on)
        tally_ashes(recipe, tally, done, lifetimes, pieces, identifiers)
        left += _unfinished(tally, done[~goes_on], lifetimes[~goes_on])

        again = np.flatnonzero(goes_on)
        looks[again, 0] = rows[again, GENERATION] + rows[again, FRAMES] - 1
        for look in np.flatnonzero(has_rest):
            looks[look, 1] = longer_recording(looks[look, 1], looks[look, 0])
        waiting = np.append(again, np.arange(len(rows), len(soups)))
        soups, states, looks = soups[waiting], states[waiting], looks[waiting]
    return left


def _split(grid: SoupGrid, recordings: Recordings) -> tuple[Pieces, Mask]:
    """What recurred in the recordings, and which of them hold something else too."""
    rows, parts = recordings.rows, []
    has_rest = np.zeros(len(rows), bool)
    for run in grid.side_by_side(recordings):
        found, rest = find_recurring(run)
        for nodes in rest:
            has_rest[run.graph.cells[nodes, 0] // grid.width] = True
        pieces = Pieces.of(run, found)
        owners, pieces.cells[:, 0] = np.divmod(pieces.cells[:, 0], grid.width)
        owners, cells = owners[found.starts], pieces.cells + grid.corner
        generations = rows[owners, GENERATION] + len(run.frames) - 1
        parts.append(pieces._replace(owners=owners, generations=generations, cells=cells))
    return Pieces.joined(parts), has_rest


def _lifetimes_on_grid(
    grid: SoupGrid, recordings: Recordings, states: States, pieces: Pieces, goes_on: Mask
) -> Int64s:
    """As `_lifetime`, for each recording.

    It is UNFINISHED for a soup that goes on, or whose whole ash has too long a period for the log.
    """
    rows, _, _, log = recordings
    lifetimes = np.where(goes_on, UNFINISHED, rows[:, GENERATION])
    periods = ash_periods(pieces, len(rows)).tolist()
    with_ships = set(pieces.owners[pieces.shifts.any(axis=1)].tolist())
    for n, (age, frames, _, end) in enumerate(rows.tolist()):
        if frames and lifetimes[n] >= 0:
            period, length = periods[n], age + frames
            since = steady_since(log[end - length : end], period)
            if period >= frames and since + 2 * period > length:
                since = UNFINISHED
            elif n not in with_ships:
                since = grid.first_repeat(states[n], since, length, period)
            lifetimes[n] = since
    return lifetimes


def _run_unbounded(recipe: Recipe, number: int, tally: Tally) -> None:
    """Run one soup again in an endless universe, since the patch was too small or brief for it."""
    watch = Watch(recipe.soup(number), specimens_of(recipe.rule))
    budget, soups = Budget(recipe.generations, recipe.population), np.array([number])
    while watch.is_within(budget):
        watch.run_on(budget)
        if watch.populations.max() > budget.population:  # at any generation, as on the patch
            break
        if watch.death is not None:
            tally_ashes(recipe, tally, soups, np.array([watch.death]), Pieces.joined([]), {})
            return
        if ash := watch.final_ash(watch.trend()):
            identifiers = {id(piece.specimen): piece.specimen.identifier for piece in ash.pieces}
            lifetimes = np.array([_lifetime(watch, ash)])
            tally_ashes(recipe, tally, soups, lifetimes, ash.as_arrays(), identifiers)
            return
    tally.unsettled.append(number)


def _lifetime(watch: Watch, ash: Ash) -> int:
    """The generation from which a soup repeats or, if it has ships, its population does."""
    ash, final = ash.merged(), np.zeros_like(watch.populations)
    for piece in ash.pieces:
        cycle = [len(ash.phase_of(piece, t)[0]) for t in range(piece.specimen.period)]
        final += np.tile(cycle, len(final) // len(cycle) + 1)[: len(final)]
    age = int(np.flatnonzero(watch.populations != final).max(initial=-1)) + 1
    if any(piece.shift != STILL for piece in ash.pieces):
        return age
    universe = Universe.from_pattern(watch.start)
    universe.step(age)
    while universe.snapshot().store != ash.at(universe.generation):
        universe.step()
    return universe.generation
