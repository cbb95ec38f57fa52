"""Groups of cells, against one sparse product a generation."""

import numba
import numpy as np
import pytest
from numba.core.registry import cpu_target
from scipy import sparse

from tessellife.core import KleinBottle, Patch, Pattern, Universe
from tessellife.core.engines import threads
from tessellife.core.engines.lanes import load, store
from tessellife.core.engines.neighbour_arrays import byte_lanes, wiring
from tessellife.core.engines.neighbour_arrays import engine as neighbour_arrays
from tessellife.core.engines.neighbour_arrays.byte_lanes import look_up_64, look_up_128
from tessellife.core.engines.storage import with_room
from tessellife.core.errors import MemoryLimitError
from tessellife.tilings import get_tiling
from tessellife.tilings.adjacency import TOUCHING
from tessellife.tilings.aperiodic.penrose import KitesAndDarts
from tessellife.tilings.space import Surroundings

KITES = get_tiling("penrose-kite-dart")
TRIPLE, _, FEATURES = cpu_target.target_context.codegen().magic_tuple()


def adjacency(tiling, cells):
    table = tiling.surround(cells).neighbours
    rows, slots = np.nonzero((table >= 0) & (table < len(cells)))
    entries = np.ones(len(rows), int), (rows, table[rows, slots])
    return sparse.csr_array(entries, (len(cells), len(cells)))


class FarSightedKites(KitesAndDarts):
    """A neighbour's neighbours count too, which makes about thirty."""

    def _identity(self):
        return "far-sighted"

    def surround(self, cells, neighbourhood=TOUCHING):
        around = KITES.surround(KITES.surround(cells).cells).cells
        near = adjacency(KITES, around)
        reached = (near[: len(cells)] @ near).tolil().rows
        table = np.full((len(cells), max(map(len, reached)) - 1), -1)
        for cell, others in enumerate(reached):
            table[cell, : len(others) - 1] = [other for other in others if other != cell]
        return Surroundings(around, table)

    surround_in_any_order = surround


def assert_runs_like_a_sparse_product(tiling, side, counts, states, generations, **options):
    """Under a rule of so many states that has the same counts for birth and for survival."""
    patch = Patch(0, 0, side, side)
    cells = tiling.cells_in(*patch.box)
    state = (np.random.default_rng(1).random(len(cells)) < 0.4).astype(int)
    rule = f"B{counts}/S{counts}" + f"/{states}" * (states > 2)
    start = Pattern.from_cells(tiling, rule, cells[state == 1], bounds=patch)
    matrix, populations = adjacency(tiling, cells), []
    for _ in range(generations):
        fits = np.isin(matrix @ (state == 1), counts) & (state < 2)
        state = np.where(fits, 1, (state + (state > 0)) % states)
        populations.append(np.count_nonzero(state))
    universe = Universe.from_pattern(start, **options)
    assert universe.step_and_count(generations).tolist() == populations
    assert np.array_equal(universe.get(cells), state)
    assert populations[-1] > len(cells) / 20
    return universe


@pytest.mark.parametrize("states", [2, 5])
def test_dozens_of_neighbours_take_several_pages(states):
    universe = assert_runs_like_a_sparse_product(FarSightedKites(), 45, [*range(6, 14)], states, 12)
    assert universe._engine._wiring.page_count[0] > 1.5 * universe._engine._cells.count


@pytest.mark.parametrize("states", [2, 4, 20])
def test_threads_share_a_busy_soup(states, monkeypatch):
    monkeypatch.setattr(threads.KernelThreads, "size_for", lambda self, wanted: self.most)
    assert_runs_like_a_sparse_product(KITES, 160, [2, 3, 4], states, 12, threads=3)


def test_a_long_rim_is_wired_over_several_brief_steps(monkeypatch):
    cells = KITES.cells_in(-38, -38, 38, 38)[::2]
    start = Pattern.from_cells(KITES, "B2/S", cells)
    universe, undisturbed = Universe.from_pattern(start), Universe.from_pattern(start)
    undisturbed.step(30)
    monkeypatch.setattr(neighbour_arrays, "_GROUPS_AT_ONCE", 7)
    generations = [0]
    while universe.generation < 30:
        universe.step_briefly(30 - universe.generation)
        generations.append(universe.generation)
    assert len(set(generations)) < len(generations)
    assert universe.snapshot() == undisturbed.snapshot()


@pytest.mark.parametrize("way", byte_lanes.usable_look_ups(TRIPLE, FEATURES))
def test_every_way_of_looking_up_bytes_that_runs_here_agrees(way, monkeypatch):
    monkeypatch.setattr(byte_lanes, "usable_look_ups", lambda *processor: [way])

    @numba.njit
    def look_up(indices, table, found):
        for at in (0, 64):
            store(found, at, look_up_128(load(indices, at), load(table, 0), load(table, 64)))
        store(found, 128, look_up_64(load(indices, 128), load(table, 0)))

    random = np.random.default_rng(0)
    indices = np.concatenate([random.permutation(128), random.permutation(64)]).astype(np.uint8)
    table, found = random.permutation(256).astype(np.uint8), np.zeros(192, np.uint8)
    look_up(indices, table, found)
    assert np.array_equal(found, table[indices])


def test_wiring_that_fills_the_memory_limit_is_copied_only_while_it_is_small(monkeypatch):
    limit, copied = 40 * 2**20, []

    def noting_copies(array, length, **limits):
        copied.append(array.nbytes * (length > len(array)))
        return with_room(array, length, **limits)

    def start(side):
        square = get_tiling("square")
        cells = square.cells_in(0, 0, side - 1, side - 1)[::17]
        return Pattern.from_cells(
            square, "R24,C0,S2-3,B3,NX", cells, bounds=KleinBottle(side, side)
        )

    monkeypatch.setattr(wiring, "with_room", noting_copies)
    universe = Universe.from_pattern(start(64), memory_limit=limit)
    universe.step(2)
    assert limit / 2 < wiring.bytes_taken(universe._engine._wiring) < limit
    assert max(copied) < limit / 4
    assert universe.snapshot() == start(64).after(2)
    with pytest.raises(MemoryLimitError):
        Universe.from_pattern(start(128), memory_limit=limit).step(2)
