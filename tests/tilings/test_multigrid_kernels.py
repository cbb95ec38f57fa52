"""The compiled geometry of aperiodic tilings, against the plain one."""

import numpy as np
import pytest

from tessellife.tilings import get_tiling
from tessellife.tilings.adjacency import EDGES, TOUCHING
from tessellife.tilings.aperiodic import multigrid_tiling
from tessellife.tilings.aperiodic.tiling import AperiodicTiling


@pytest.fixture(params=["penrose-rhomb", "penrose-kite-dart", "ammann-beenker"])
def tiling(request):
    tiling = get_tiling(request.param)
    tiling.load_kernels()
    return tiling


def answers(tiling, cells):
    tables = [*tiling.surround(cells, TOUCHING), *tiling.surround(cells, EDGES)]
    return [tiling.exact_corners(cells), tiling.centres(cells), *tables]


@pytest.mark.parametrize("far", [0, -3000, 10**6, -(10**8), 10**11])
def test_kernels_change_no_corner_centre_or_neighbour(tiling, far, monkeypatch):
    patch = tiling.cells_in(far - 25, -25, far + 25, 25)
    patch = np.random.default_rng(0).permutation(patch)
    choices = patch, patch[:200], patch[:1]
    compiled = [answers(tiling, cells) for cells in choices]
    if abs(far) < 10**4:
        assert multigrid_tiling._COMPILED[tiling.name].surround(patch, TOUCHING) is not None
    monkeypatch.setattr(multigrid_tiling, "_COMPILED", {})
    for cells, found in zip(choices, compiled, strict=True):
        for ours, plain in zip(found, answers(tiling, cells), strict=True):
            np.testing.assert_array_equal(ours, plain, strict=True)


@pytest.mark.parametrize("far", [0, -3000, 10**6, -(10**8), 10**11])
def test_boxes_side_by_side_share_out_the_tiles(tiling, far):
    """At the origin some centres lie on the boxes' edges."""
    boxes = np.array(
        [(far + x, y, far + x + 20, y + 20) for x in (-20, 0) for y in (-20, 0)], float
    )
    cells, centres, ends = tiling.cells_by_box(boxes)
    assert np.array_equal(centres, tiling.centres(cells))
    around = tiling.cells_in(far - 25, -25, far + 25, 25)
    x, y = tiling.centres(around).T
    for (x0, y0, x1, y1), own in zip(boxes, np.split(cells, ends[:-1]), strict=True):
        assert sorted(own.tolist()) == around[(x0 <= x) & (x < x1) & (y0 <= y) & (y < y1)].tolist()


def test_a_far_larger_patch_shows_no_further_way_for_tiles_to_touch(tiling):
    compiled = multigrid_tiling._COMPILED[tiling.name]
    large = AperiodicTiling._surround_at_range_1(
        tiling, tiling.cells_in(500, 700, 680, 880), TOUCHING
    )
    (seen, most), (surveyed, width) = map(compiled.candidates_in, (large, tiling._survey(TOUCHING)))
    assert most == width
    assert all(map(np.array_equal, seen, surveyed))
