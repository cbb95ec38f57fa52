import dataclasses
import pickle

import numpy as np
import pytest
from every_tiling import EVERY_TILING, tiling_named
from plain_stepper import cell_states

from tessellife.core import Patch, Pattern, Rule, TessellifeError, Torus
from tessellife.core.stores.packed import PackedCells
from tessellife.tilings import get_tiling

SQUARE = get_tiling("square")


@pytest.mark.parametrize("states", [2, 5, 256])
@pytest.mark.parametrize("spread", [1, 2**52])
def test_packed_cells_behave_as_a_dictionary_in_which_zero_means_absent(spread, states):
    random = np.random.default_rng(states)
    cells = random.integers((-70, -3, 0), (70, 3, 2), (1500, 3)) * (spread, spread, 1)
    values = random.integers(states, size=len(cells))
    latest = dict(zip(map(tuple, cells.tolist()), values.tolist(), strict=True))
    live = {cell: state for cell, state in latest.items() if state}
    packed = PackedCells.of(cells, values)
    listed = zip(map(tuple, packed.cells().tolist()), packed.states().tolist(), strict=True)
    assert dict(listed) == live
    assert packed.population == len(live)
    probes = np.concatenate([cells, cells + np.array([1, 1, 0])])
    assert packed.states_at(probes).tolist() == [live.get(tuple(c), 0) for c in probes.tolist()]

    repacked = PackedCells.of(packed.cells()[::-1], packed.states()[::-1])
    assert repacked == packed and hash(repacked) == hash(packed)
    assert packed != PackedCells.of(packed.cells()[1:], packed.states()[1:])


def test_a_dense_pattern_takes_under_a_byte_a_cell():
    pattern = Pattern.from_cells(SQUARE, "Life", SQUARE.cells_in(0, 0, 256, 256))
    assert pattern.store.nbytes < pattern.population == 256**2


def test_a_pattern_cannot_be_changed_through_what_it_was_given_or_gives():
    cells = np.array([(1, 2, 0)])
    pattern = Pattern.from_cells(SQUARE, "Life", cells)
    cells[:] = pattern.cells[:] = pattern.states[:] = 0
    assert cell_states(pattern) == {(1, 2, 0): 1}
    with pytest.raises(dataclasses.FrozenInstanceError):
        pattern.name = "other"
    with pytest.raises(ValueError, match="read-only"):
        pattern.packed.words[:] = 0


@pytest.mark.parametrize("name", EVERY_TILING)
def test_a_pattern_can_be_sent_to_another_process(name):
    tiling = tiling_named(name)
    pattern = Pattern.from_cells(tiling, "B1/S", tiling.sample(), generation=3, name="é")
    assert len({pattern, pickle.loads(pickle.dumps(pattern))}) == 1


def test_the_extent_is_the_box_around_the_live_tiles():
    assert Pattern.from_cells(SQUARE, "Life").extent() is None
    assert Pattern.from_cells(SQUARE, "Life", [(-3, 1, 0), (70, 4, 0)]).extent() == (-3, 1, 71, 5)


@pytest.mark.parametrize("name", ["triangular", "penrose-rhomb"])
def test_the_extent_of_a_large_pattern_is_right_to_within_a_tile(name):
    tiling = tiling_named(name)
    cells = tiling.cells_in(-150, -160, 170, 140)
    assert len(cells) > 100_000
    extent = Pattern.from_cells(tiling, "B3/S23", cells).extent()
    assert extent == pytest.approx(tiling.extent(cells), abs=2 * tiling.tile_radius)


def test_new_bounds_wrap_outlying_cells_on_a_torus_and_drop_them_in_a_patch():
    pattern = Pattern.from_cells(SQUARE, "Life", [(1, 1, 0), (-1, 7, 0)], name="pair")
    assert set(cell_states(pattern.with_bounds(Torus(5, 5)))) == {(1, 1, 0), (4, 2, 0)}
    assert set(cell_states(pattern.with_bounds(Patch(0, 0, 5, 5)))) == {(1, 1, 0)}
    assert pattern.with_bounds(Patch(-9, -9, 9, 9)).with_bounds(None) == pattern


def test_a_new_rule_keeps_everything_else():
    pattern = Pattern.from_cells(SQUARE, "Life", [1, 1, 0], bounds=Torus(5, 5), generation=9)
    assert str(pattern.with_rule("Seeds").rule) == "B2/S"
    assert pattern.with_rule("Seeds").with_rule("Life") == pattern


def test_a_pattern_refuses_another_tilings_rule_and_a_negative_generation():
    with pytest.raises(TessellifeError, match="was read for hexagonal"):
        Pattern.from_cells(SQUARE, Rule.parse("B2/S34H"))
    with pytest.raises(TessellifeError, match="a generation is a whole number"):
        Pattern.from_cells(SQUARE, "Life", generation=-1)


def test_a_generation_taken_from_an_array_counts_on_without_limit():
    row = [(0, 0, 0), (1, 0, 0), (2, 0, 0)]
    blinker = Pattern.from_cells(SQUARE, "Life", row, generation=np.int8(120))
    assert blinker.after(100).generation == 220
    assert blinker.changed(generation=np.int64(2)).after(10**30).store == blinker.store
