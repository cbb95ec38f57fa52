"""The hat and the spectre, against what Smith, Myers, Kaplan and Goodman-Strauss proved."""

import math

import numpy as np
import pytest
import shapely

from tessellife.core import TessellifeError
from tessellife.tilings import get_tiling
from tessellife.tilings.adjacency import EDGES, TOUCHING, Neighbourhood
from tessellife.tilings.aperiodic import substitution_tiling
from tessellife.tilings.aperiodic.substitution import to_plane
from tessellife.tilings.geometry.neighbourhoods import neighbourhood_type_count, neighbourhood_types
from tessellife.tilings.lattice import REACH

RARE_SHARE = {"hat": 1 / (1 + ((1 + 5**0.5) / 2) ** 4), "spectre": 1 / (5 + 15**0.5)}
SINGLES = {"hat": [8, 55, 377, 2584], "spectre": [9, 71, 559, 4401]}
TYPES = {"hat": 19, "spectre": 18}
AT_A_TRILLION = {
    "hat": [333333333333, -455341801261, 0],
    "spectre": [813998303478, -955379680698, 7093],
}


@pytest.fixture(params=["hat", "spectre"])
def tiling(request):
    tiling = get_tiling(request.param)
    tiling.load_kernels()
    return tiling


def far_boxes(count, side):
    random = np.random.default_rng(0)
    points = random.uniform(-1, 1, (count, 2)) * np.geomspace(100, 1e12, count)[:, None]
    ends = (REACH - 200) * np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)])
    return [(x, y, x + side, y + side) for x, y in [*points.round(), *ends]]


def test_every_edge_has_one_tile_on_each_side_out_to_the_limit(tiling):
    def edges(corners):
        return [*map(tuple, np.dstack([corners, np.roll(corners, 1, axis=1)]).reshape(-1, 8))]

    for box in far_boxes(12, 20):
        cells = tiling.checked(tiling.cells_in(*box))
        assert len(cells) * tiling.tile_area > 400
        around = edges(tiling.exact_corners(tiling.surround(cells).cells))
        assert len(set(around)) == len(around)
        assert set(edges(tiling.exact_corners(cells)[:, ::-1])) <= set(around)


def test_a_cell_a_trillion_edges_out_keeps_its_address(tiling):
    assert tiling.cell_at(1e12, -1e12).tolist() == AT_A_TRILLION[tiling.name]


def test_only_the_tiles_that_are_there_have_addresses(tiling):
    i, j, k = tiling.cell_at(40, 40).tolist()
    for stranger in ([i, j, k + 12], [i, j, k ^ 1], [i + 1, j, k], [2**59, -(2**59), k]):
        with pytest.raises(TessellifeError, match="is not a cell of"):
            tiling.checked([[i, j, k], stranger])


def test_the_rare_kind_has_its_share_and_never_touches_itself(tiling):
    cells = tiling.cells_around(np.array([[1e6, 0, 1e6 + 500, 500]]))
    assert tiling.kind_indices(cells).mean() == pytest.approx(RARE_SHARE[tiling.name], rel=0.01)
    assert [1, 6, 0] in (mixes := tiling.neighbour_kinds(TOUCHING).tolist())
    assert sum(kind for kind, _, _ in mixes) == 1


def test_a_neighbourhood_type_is_one_arrangement_of_tiles_and_the_sample_has_them_all(tiling):
    cells = tiling.cells_around(np.array([[1e6, 0, 1e6 + 250, 250]]))
    around, table = tiling.surround(cells)
    poses, places = tiling.fingerprints(around)
    hashes = (poses[table] + places[table] - places[: len(cells), None]) ** 3
    arrangements = np.where(table[:, :, None] >= 0, hashes, 0).sum(axis=1).min(axis=1)
    pairs = set(zip(arrangements, neighbourhood_types(tiling, cells), strict=True))
    assert len(pairs) == len(set(arrangements)) == len({number for _, number in pairs})
    assert len(pairs) == neighbourhood_type_count(tiling) == TYPES[tiling.name]


def test_the_sample_has_every_size_of_neighbourhood_at_the_longest_range(tiling):
    neighbourhood = Neighbourhood(True, tiling.longest_range)
    cells = tiling.cells_around(np.array([[1e6, 0, 1e6 + 200, 200]]))
    sizes = (tiling.surround(cells, neighbourhood).neighbours >= 0).sum(axis=1)
    assert set(sizes) <= set(tiling.neighbour_kinds(neighbourhood)[:, 1:].sum(axis=1))


def test_the_kernels_give_what_numpy_gives(tiling, monkeypatch):
    boxes = np.array(far_boxes(4, 25))

    def answers():
        cells = tiling.cells_around(boxes)[::2]
        near = boxes[0] + 25 * np.arange(3)[:, None]
        lists = *tiling.cells_by_box(boxes), *tiling.cells_by_box(near)
        return [*lists, *tiling.surround(cells), *tiling.surround(cells, EDGES)]

    compiled = answers()
    monkeypatch.setattr(substitution_tiling, "_COMPILED", set())
    assert all(np.array_equal(*pair) for pair in zip(compiled, answers(), strict=True))


def test_a_supertile_holds_its_number_of_tiles(tiling):
    for level, count in enumerate(SINGLES[tiling.name], 1):
        outline = shapely.Polygon(to_plane(tiling.substitution.outline(level + 1, 0)))
        assert outline.is_valid and outline.area == pytest.approx(count * tiling.tile_area)


@pytest.mark.parametrize("level", [1, 3])
def test_supertiles_hold_each_tile_once_and_whole(tiling, level):
    box = (5000, -300, 5060, -240)
    outlines = np.concatenate([shapely.polygons(each) for each in tiling.supertiles(level, box, 0)])
    tiles = shapely.buffer(shapely.polygons(tiling.corners(tiling.cells_in(*box))), -0.01)
    assert (shapely.contains(outlines[:, None], tiles).sum(axis=0) == 1).all()


def test_supertiles_cost_what_can_be_seen_of_them(tiling):
    for detail in (0.1, 3, 20, 1e9):
        box = (0, 0, 800 * detail, 600 * detail)
        level = min(6, max(1, round(math.log(detail, 2.7)) + 2))
        assert sum(each.size for each in tiling.supertiles(level, box, detail)) < 1_000_000
    with pytest.raises(TessellifeError, match="no supertiles of level 7"):
        tiling.supertiles(7, box, 1)
