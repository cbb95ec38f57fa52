"""The hyperbolic tilings, against floats near the root and against their own laws far from it."""

import copy
import pickle
import subprocess
import sys
import threading
import tracemalloc
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from discs import GLIDER, HEPTAGONS, PAIRS, far_path, float_rings, in_disc, point_key

from tessellife.core import Pattern
from tessellife.tilings import get_tiling
from tessellife.tilings.adjacency import EDGES, TOUCHING
from tessellife.tilings.errors import TilingError
from tessellife.tilings.hyperbolic import atlas
from tessellife.tilings.hyperbolic import space as spaces
from tessellife.tilings.hyperbolic.isometry import Isometry, corners
from tessellife.tilings.hyperbolic.motion import Flag, Pose
from tessellife.tilings.hyperbolic.names import ROOT, Names
from tessellife.tilings.hyperbolic.tree import Tree

SOME = ["{7,3}", "{5,4}", "{4,5}", "{3,7}", "{3,12}", "{12,3}", "{12,12}"]


def rings_of(space, count):
    rings = [space.sample()]
    for _ in range(count):
        inner = np.vstack(rings)
        rings.append(space.surround(inner).cells[len(inner) :])
    return rings


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("{7,3}", [1, 7, 21, 56, 147, 385, 1008]),
        ("{5,4}", [1, 10, 40, 150, 560, 2090]),
        ("{4,5}", [1, 12, 48, 180, 672, 2508]),
        ("{3,7}", [1, 15, 45, 120, 315, 825]),
    ],
)
def test_rings_have_their_known_sizes_and_paths_of_that_length(name, sizes):
    space = get_tiling(name)
    rings = rings_of(space, len(sizes) - 1)
    assert [*map(len, rings)] == sizes
    assert all({*map(len, space.addresses(ring))} == {n} for n, ring in enumerate(rings))


@pytest.mark.parametrize(("p", "q"), PAIRS)
@pytest.mark.sampled(12)
def test_tiles_and_neighbours_are_those_that_reflections_in_floats_give(p, q):
    space = get_tiling(f"hyperbolic-{p}-{q}")
    count = 4 if space.names.base < 6 else 3 if space.names.base < 12 else 2
    rings, tiles = rings_of(space, count), []
    for ring, floats in zip(rings, float_rings(p, q, count), strict=True):
        drawn = space.sight(ring, Pose()).points(corners(space.symbol))
        assert len(ring) == len(floats)
        # Tiles are matched by their order round the ring, and then corners by their places.
        ours, theirs = (np.angle(z.mean(axis=1) * (1 + 0.1j)) for z in (drawn, in_disc(floats)))
        floats = floats[np.argsort(theirs)[np.argsort(np.argsort(ours))]]
        gaps = abs(drawn[:, :, None] - in_disc(floats)[:, None])
        assert (gaps.min(axis=2) < 1e-4 * gaps.max(axis=2)).all()
        tiles += [*np.take_along_axis(floats, gaps.argmin(axis=2)[..., None], axis=1)]
    cells, tiles = np.vstack(rings), np.array(tiles)

    at_corner = defaultdict(set)
    for cell, tile in zip(map(tuple, cells.tolist()), tiles.tolist(), strict=True):
        for z in tile:
            at_corner[point_key(z)].add(cell)
    inner = cells[:, 1] < count
    lists = (space.neighbour_lists(cells[inner], each) for each in (TOUCHING, EDGES))
    for cell, tile, touching, by_edge in zip(cells[inner], tiles[inner], *lists, strict=True):
        own = [at_corner[point_key(z)] - {tuple(cell)} for z in tile]
        assert sorted(map(tuple, touching.tolist())) == sorted(set().union(*own))
        assert [{tuple(each)} for each in by_edge.tolist()] == [
            own[n] & own[(n + 1) % p] for n in range(p)
        ]


@pytest.mark.parametrize(("p", "q"), PAIRS)
def test_far_out_and_on_the_seam_a_patch_is_joined_as_at_the_root(p, q):
    space = get_tiling(f"{{{p},{q}}}")
    patch = space.nearest_cells(Pose(), 30)
    table = space.surround(patch).neighbours
    for seed in (None, p + q):
        cell = Pose.of(space.checked(far_path(space, 300, seed))[0]).cell
        images, edges = space.carried(patch, ROOT, Flag(cell, 1))
        moved = space.surround(images).neighbours
        assert (space.checked(space.addresses(images)) == images).all()
        assert len(np.unique(moved)) == len(np.unique(table))
        for before, after, edge in zip(table, moved, edges, strict=True):
            after = np.roll(after, -edge * (q - 2))
            assert (np.minimum(before, 30) == np.minimum(after, 30)).all()
        seen = space.sight(images, Pose(cell)).distances
        assert seen == pytest.approx(space.sight(patch, Pose()).distances, abs=1e-5)


def test_addresses_are_those_of_shintyakovs_example():
    first, second = (HEPTAGONS.neighbours(each, edges_only=True)[0] for each in ([()], [(6,)]))
    assert [*first] == [(n,) for n in range(7)]
    assert [*second] == [(5,), (6, 0), (6, 1), (6, 2), (0, 0), (0,), ()]


@pytest.mark.parametrize("name", SOME)
def test_a_motion_carries_cells_and_places_alike_and_can_be_undone(name):
    space, random = get_tiling(name), np.random.default_rng(3)
    cells = space.surround(space.checked(far_path(space, 90, 5))).cells[:9]
    for symmetry in space.symmetries[1::3]:
        frame = Isometry.slide(0.4 * complex(*random.random(2))) @ Isometry.turn(random.random())
        target = Pose.of(space.checked(far_path(space, 50, None))[0]).moved(frame)
        images, motion = space.place(cells, [symmetry], target, 0)
        assert motion.fits_tiles
        assert (space.cells_under(motion.apply(space.centres(cells))) == images).all()
        assert (motion.reversed().images(images) == cells).all()
        assert space.distance(space.middle(images), target) <= space.tile_radius + 1e-6

        loose = space.motion(symmetry, Pose.of(cells[1]).moved(frame), target)
        one, other = loose.apply(space.centres(cells[:2]))
        assert not loose.fits_tiles
        assert space.distance(one, other) == pytest.approx(
            space.distance(*space.centres(cells[:2]))
        )
        assert space.distance(loose.reversed().apply(one), Pose.of(cells[0])) < 1e-5


@pytest.mark.parametrize("name", SOME)
def test_a_symmetry_turns_the_picture_by_its_angle(name):
    space = get_tiling(name)
    cells = space.nearest_cells(Pose(), 40)
    points = space.sight(cells, Pose()).centres.view(float).reshape(-1, 2)
    for symmetry in space.symmetries:
        turned = space.sight(space.turned(cells, symmetry), Pose()).centres
        assert turned.view(float).reshape(-1, 2) == pytest.approx(
            points @ symmetry.matrix, abs=1e-3
        )


def test_a_cell_a_hundred_thousand_rings_away_has_a_bearing_and_a_distance():
    path = far_path(HEPTAGONS, 100_000, 1)
    seen = HEPTAGONS.sight(HEPTAGONS.checked([path[:40], path]), Pose())
    assert seen.centres[1] == pytest.approx(seen.centres[0])
    assert 0.9 < seen.distances[1] / 100_000 < 2 * HEPTAGONS.symbol.inradius


def test_a_long_way_leaves_few_bytes_a_stem_beside_the_nodes():
    far = HEPTAGONS.checked(far_path(HEPTAGONS, 18 * 2000, 1))
    Tree(HEPTAGONS.symbol, HEPTAGONS.names).nodes_of(far)  # loads the kernels
    links, names = pickle.dumps(HEPTAGONS.names.links_to(far[:, 2])), Names(HEPTAGONS.symbol)
    tree = Tree(HEPTAGONS.symbol, names)
    tracemalloc.start()
    for link in pickle.loads(links):
        names.stems.after(link)
    nodes = tree.nodes_of(far)
    held = tracemalloc.get_traced_memory()[0] - tree.nodes.nbytes
    tracemalloc.stop()
    assert held < 80 * 2000
    assert (tree.cells_of(nodes) == far).all()


def test_an_atlas_keeps_the_way_to_a_far_cell_but_not_all_that_was_seen_along_it(monkeypatch):
    monkeypatch.setattr(atlas, "_FEW_NODES", 0)
    monkeypatch.setattr(atlas, "_MOST_SPARE_NODES", 1000)
    own, path = atlas.Atlas(HEPTAGONS.symbol, HEPTAGONS.names), far_path(HEPTAGONS, 2000, None)
    own.neighbours(HEPTAGONS.checked(path), 7)
    assert own._tree
    own.neighbours(HEPTAGONS.surround(HEPTAGONS.checked([path[:n] for n in range(600)])).cells, 7)
    assert not own._tree


@pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy])
def test_a_far_pattern_can_be_copied(copied):
    far = GLIDER.with_marks().after(200)
    assert copied(far) == far


def test_a_far_pattern_keeps_its_addresses_in_another_process():
    far = GLIDER.after(2000)
    code = "import pickle, sys; print(sorted(pickle.load(sys.stdin.buffer).after(1).cells))"
    answer = subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(far))
    assert answer.decode().strip() == str(sorted(far.after(1).cells))


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("{4,4}", "flat, not hyperbolic: it is the square tiling"),
        ("hyperbolic-3-6", "flat"),
        ("{5, 3}", "spherical, not hyperbolic: .* dodecahedron"),
        ("{13,3}", "from 3 to 12"),
        ("{2,9}", "from 3 to 12"),
    ],
)
def test_a_pair_that_is_not_on_offer_is_told_why(name, message):
    with pytest.raises(TilingError, match=message):
        get_tiling(name)


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ([7], "step number 1 is 7, and should be from 0 to 6"),
        ([(0, 0, 2)], "step number 3 is 2, and should be from 0 to 1"),
        ([(0, -1)], "step number 2 is -1"),
        ([(0.5,)], "list of whole numbers"),
        ("60", "list of whole numbers"),
        (HEPTAGONS.sample(), "is not a cell"),
    ],
)
def test_a_wrong_address_is_refused(address, message):
    with pytest.raises(TilingError, match=message):
        Pattern.from_cells(HEPTAGONS, "B2/S34", address)


def test_threads_that_ask_for_a_tiling_at_once_get_one_table_of_stems(monkeypatch):
    both, make = threading.Barrier(2, timeout=10), spaces.Hyperbolic
    monkeypatch.setattr(spaces, "_INSTANCES", {})
    monkeypatch.setattr(spaces, "Hyperbolic", lambda symbol: (both.wait(), make(symbol))[1])
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(spaces.hyperbolic, [HEPTAGONS.symbol] * 2)
    assert first is second
