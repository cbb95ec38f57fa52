import numpy as np
import pytest
from every_tiling import EVERY_TILING, tiling_named

from tessellife.core.stores.packed import PackedCells
from tessellife.tilings import get_tiling


def as_dictionary(store):
    return dict(zip(map(tuple, store.cells().tolist()), store.states().tolist(), strict=True))


def soup_on(tiling):
    cells = tiling.cells_in(-150, -6, 150, 6)
    return PackedCells.of(cells, np.random.default_rng(0).integers(0, 4, len(cells)))


@pytest.mark.parametrize("name", EVERY_TILING)
def test_the_cells_within_a_box_are_those_centred_in_it(name):
    tiling = tiling_named(name)
    store = soup_on(tiling)
    centres = tiling.centres(store.cells()).tolist()
    for x0, y0, x1, y1 in [(-140, -2.5, 99.5, 4), (3, 0, 9, 3), (-1e3, -9, 1e3, 9), (0, 50, 9, 60)]:
        assert as_dictionary(store.within(tiling, (x0, y0, x1, y1))) == {
            cell: state
            for (cell, state), (x, y) in zip(as_dictionary(store).items(), centres, strict=True)
            if x0 <= x <= x1 and y0 <= y <= y1
        }


@pytest.mark.parametrize("name", ["square", "pythagorean", "penrose-rhomb"])
@pytest.mark.parametrize("width", [0.5, 200])
def test_clusters_count_every_live_cell_once_and_stand_on_live_cells(name, width):
    tiling = get_tiling(name)
    store = soup_on(tiling)
    cells, states, counts = map(np.concatenate, zip(*store.clusters(tiling, width), strict=True))
    assert counts.sum() == store.population
    assert states.all() and np.array_equal(store.states_at(cells), states)
    assert (counts.max() > 1) == (width > 1 and tiling.lattice is not None)


def test_batches_hold_every_cell_once():
    store = soup_on(get_tiling("square"))
    batches = list(store.batches(500))
    assert max(batch.population for batch in batches) <= 500 + 64
    assert np.array_equal(np.concatenate([batch.cells() for batch in batches]), store.cells())


@pytest.mark.parametrize("name", ["square", "penrose-rhomb"])
def test_an_emptied_store_answers_every_question_with_nothing(name):
    tiling = get_tiling(name)
    empty = soup_on(tiling).emptied()
    assert (empty.population, empty.nbytes, empty.extent(tiling)) == (0, 0, None)
    assert empty.within(tiling, (0, 0, 9, 9)) == empty == PackedCells.of(empty.cells())
    assert not list(empty.batches(9)) and not list(empty.clusters(tiling, 100))
