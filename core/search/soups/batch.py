"""Running one batch of soups. This is what a worker does, here or on a cluster.

A soup that repeats whole on a patch of tiles is counted there. Any other is watched until its
population repeats. On a periodic tiling a grid of bit planes does both, and leaves only the rare
soup that outgrows it to a universe of its own. Every stage ends in `tally_ashes`, but
for a soup that grows steadily, whose guns and puffers are sought in a universe of its own.
"""

from dataclasses import replace

import numpy as np

from ....tilings.arrays import Int64s, Integers, Mask, find_rows, unique_rows
from ....tilings.needs import rigid_of
from ...analysis.ash.ash import Ash
from ...analysis.ash.finality import not_final
from ...analysis.ash.pieces import Pieces
from ...analysis.emitters.counting import objects_of_growth, sheds_objects
from ...analysis.objects.specimen import Specimen
from ...analysis.scales import scale_of
from ...analysis.trends import SHORTEST_RECORDING, longer_recording, steady_since
from ...analysis.watch import Budget, Watch
from ...pattern import Pattern
from ...stores.cell_store import States
from ..workers import thread_cache
from .ashes import identifiers_of, specimens_of
from .clusters import clusters_of
from .cycles import OVERGROWN, UNFINISHED
from .grid import SoupGrid
from .grid_soups_kernel import FRAMES, GENERATION, LIFETIME, LOG_END, Recordings
from .measuring import ash_periods, tally_ashes
from .patch import SoupPatch
from .recipe import Recipe
from .tally import Example, Tally


@thread_cache(4)
def _site(recipe: Recipe, site: int) -> SoupGrid | tuple[SoupPatch, Integers] | None:
    """What a site's soups run on: a grid, or else a patch and the nodes of each spot.

    It is None if no patch that can be afforded holds them. Each thread needs its own.
    """
    rule, spots = recipe.rule, recipe.spots(site)
    space, scale = rigid_of(rule.tiling), scale_of(rule.tiling)
    links = space.most_neighbours(rule.neighbourhood) * space.ring_growth(rule.neighbourhood)
    size = int(min(scale.patch_size(recipe.size), scale.most_patch_links / links))
    cells = space.nearest_cells(spots[0].centre, size)
    if SoupGrid.can_hold(rule, cells):
        return SoupGrid(rule, cells, spots[0].cells)
    cells = unique_rows(cells)[0]  # so that objects are listed by address, as at the other stages
    nodes = find_rows(cells, np.concatenate([spot.cells for spot in spots])) + 1
    return (SoupPatch(rule, cells), nodes.reshape(len(spots), -1)) if nodes.all() else None


def run_batch(recipe: Recipe, first: int, count: int, with_emitters: bool = False) -> Tally:
    """Run `count` soups from number `first`, which must all lie in one of the recipe's sites.

    A soup that makes a gun or a puffer is unsettled, unless `with_emitters`.
    """
    number = recipe.site_of(first)
    # The densities of a sweep share a site.
    site = _site(replace(recipe, density=1), number)
    tally = Tally(count, space=recipe.rule.tiling)
    soups = np.arange(first, first + count)
    states = recipe.draws(first, count).take(recipe.spots(number)[0].draws, axis=1)
    if site is None:
        left = soups.tolist()
    elif isinstance(site, SoupGrid):
        left = _run_on_grid(recipe, site, soups, states, tally, with_emitters)
    else:
        patch, spot_nodes = site
        nodes = spot_nodes[soups % len(spot_nodes)]
        lifetimes, pieces = patch.run(nodes, states, _budget_of(recipe))
        tally_ashes(recipe, tally, soups, lifetimes, pieces, identifiers_of(recipe.rule, pieces))
        left = _unfinished(tally, soups, lifetimes)
    for soup in left:
        _run_unbounded(recipe, soup, tally, with_emitters)
    tally.unsettled.sort()
    return tally


def _budget_of(recipe: Recipe) -> Budget:
    return Budget(recipe.generations, recipe.population)


def _unfinished(tally: Tally, soups: Int64s, outcomes: Int64s) -> list[int]:
    """Tally the soups that passed a limit, and return those that must be run in another way."""
    tally.unsettled += soups[outcomes == OVERGROWN].tolist()
    unfinished: list[int] = soups[outcomes == UNFINISHED].tolist()
    return unfinished


def _run_on_grid(
    recipe: Recipe, grid: SoupGrid, soups: Int64s, states: States, tally: Tally, with_emitters: bool
) -> list[int]:
    """Tally many soups, looking again at those whose ash is not final. Returns the unfinished."""
    looks, left = np.tile([0, SHORTEST_RECORDING, with_emitters], (len(soups), 1)), []
    while len(soups):
        recordings = grid.run_and_record(states, looks, _budget_of(recipe))
        rows = recordings.rows
        done, ends = soups[: len(rows)], rows[:, GENERATION] + rows[:, FRAMES] - 1
        generations = np.where(rows[:, LIFETIME] < 0, ends, rows[:, LIFETIME])
        pieces, has_rest = clusters_of(recipe.rule).split(recordings, grid.corner, generations)
        identifiers = identifiers_of(recipe.rule, pieces)
        unreal = [key for key, identifier in identifiers.items() if not identifier]
        has_rest[pieces.owners[np.isin(pieces.keys, unreal)]] = True
        goes_on = has_rest.copy()
        for owners in not_final(Pattern.from_cells(recipe.rule.tiling, recipe.rule), pieces):
            goes_on[owners] = True

        lifetimes = _lifetimes_on_grid(grid, recordings, states, pieces, goes_on)
        tally_ashes(recipe, tally, done, lifetimes, pieces, identifiers)
        left += _unfinished(tally, done[~goes_on], lifetimes[~goes_on])

        again = np.flatnonzero(goes_on)
        looks[again, 0] = ends[again]
        for look in np.flatnonzero(has_rest):
            looks[look, 1] = longer_recording(looks[look, 1], looks[look, 0])
        waiting = np.append(again, np.arange(len(rows), len(soups)))
        soups, states, looks = soups[waiting], states[waiting], looks[waiting]
    return left


def _lifetimes_on_grid(
    grid: SoupGrid, recordings: Recordings, states: States, pieces: Pieces, goes_on: Mask
) -> Int64s:
    """The lifetime of each recorded soup, as `_lifetime` defines it.

    It is UNFINISHED for a soup that goes on, or that cannot be run for its whole ash's period.
    """
    rows, _, _, log = recordings
    lifetimes = np.where(goes_on, UNFINISHED, rows[:, LIFETIME])
    periods = ash_periods(pieces, len(rows)).tolist()
    with_ships = set(pieces.owners[pieces.moves].tolist())
    shapes = rows[:, [GENERATION, FRAMES, LOG_END]]
    open_soups = np.flatnonzero((lifetimes < 0) & (rows[:, FRAMES] > 0) & ~goes_on)
    for n, (age, frames, end) in zip(open_soups.tolist(), shapes[open_soups].tolist(), strict=True):
        period, length = periods[n], age + frames
        since = steady_since(log[end - length : end], period)
        if period >= frames and since + 2 * period > length:  # the log is too short to tell
            if (longer := grid.populations(states[n], length + period)) is None:
                continue
            since = steady_since(longer, period)
        has_ships = n in with_ships
        lifetimes[n] = since if has_ships else grid.first_repeat(states[n], since, length, period)
    return lifetimes


def _run_unbounded(recipe: Recipe, number: int, tally: Tally, with_emitters: bool) -> None:
    """Run and tally one soup in an endless universe, since it outran the patch or the grid."""
    watch = Watch(recipe.soup(number), specimens_of(recipe.rule))
    budget, soups = _budget_of(recipe), np.array([number])
    barren_period = None
    with_emitters &= recipe.rule.tiling.translations is not None  # a proof needs those
    while watch.is_within(budget):
        watch.run_on(budget)
        if watch.populations.max() > budget.population:  # at any generation, as on the patch
            break
        if watch.death is not None:
            tally_ashes(recipe, tally, soups, np.array([watch.death]), Pieces.joined([]), {})
            return
        if ash := watch.final_ash():
            identifiers = {id(piece.specimen): piece.specimen.identifier for piece in ash.pieces}
            lifetimes = np.array([_lifetime(watch, ash)])
            tally_ashes(recipe, tally, soups, lifetimes, ash.as_arrays(), identifiers)
            return
        period = with_emitters and watch.due_growth_period(budget)
        if not period or period == barren_period:
            continue
        if not sheds_objects(watch, period):
            barren_period = period
        elif found := objects_of_growth(watch, period, budget.generations):
            tally.emitting += 1
            for each in found:
                tally.count(each.identifier, 1, _example_of(each, number))
            return
    tally.unsettled.append(number)


def _example_of(specimen: Specimen, soup: int) -> Example:
    pattern = specimen.pattern
    phase = pattern.generation, pattern.live.cells(), pattern.states
    return Example(soup, *phase, specimen.period, specimen.shift, specimen.emits)


def _lifetime(watch: Watch, ash: Ash) -> int:
    """The generation from which a soup repeats or, if it has ships, its population does."""
    if not any(any(piece.shift) for piece in ash.pieces):
        return watch.first_settled(ash).generation
    ash, final = ash.merged(), np.zeros_like(watch.populations)
    for piece in ash.pieces:
        cycle = [len(ash.phase_of(piece, t)[0]) for t in range(piece.specimen.period)]
        final += np.tile(cycle, len(final) // len(cycle) + 1)[: len(final)]
    return int(np.flatnonzero(watch.populations != final).max(initial=-1)) + 1
