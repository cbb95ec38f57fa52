"""The disc's camera, pictures, Follow and beacons, with no window."""

import cmath
import itertools
from dataclasses import replace

import numpy as np
import pytest
from discs import GLIDER, HEPTAGONS, far_path, float_rings, in_disc

from tessellife.app.views.camera import Spot
from tessellife.app.views.colours.colouring import Colouring, age_shades
from tessellife.app.views.colours.palette import GridLines, theme_palette
from tessellife.app.views.disc.tiles import TILES
from tessellife.app.views.frame import Frame
from tessellife.app.views.table import view_of
from tessellife.core import Pattern, Universe
from tessellife.patterns.errors import PatternFileError
from tessellife.tilings import get_tiling
from tessellife.tilings.hyperbolic.isometry import Isometry
from tessellife.tilings.hyperbolic.motion import Flag, Pose
from tessellife.tilings.hyperbolic.names import ROOT

VIEW, DARK = view_of(HEPTAGONS), theme_palette("dark")
PLAIN = replace(DARK, grid=GridLines(are_shown=False))
TILINGS = pytest.mark.parametrize("name", ["{7,3}", "{4,5}", "{3,12}", "{12,12}"])


def camera_on(space, rings=0, seed=0, ratio=1):
    view, cell = view_of(space), space.checked([far_path(space, rings, seed)])[0]
    pose = Pose.of(cell).moved(Isometry.slide(0.2 + 0.1j) @ Isometry.turn(2))
    return view.resized(view.first_camera, 400, 300, ratio).at(pose)


def colours_at(picture, pixels):
    columns, rows = np.asarray(pixels).astype(int).T
    return picture[rows, columns]


def glider_at(path):
    cell = Pose.of(HEPTAGONS.checked([path])[0]).cell
    return HEPTAGONS.carried(GLIDER.live.cells(), ROOT, Flag(cell))[0]


@TILINGS
@pytest.mark.parametrize("rings, seed, ratio", [(0, 0, 1), (300, 0, 2), (300, None, 1.5)])
def test_a_pixel_has_the_colour_of_the_cell_that_lies_there(name, rings, seed, ratio):
    space, random = get_tiling(name), np.random.default_rng(1)
    view, camera = view_of(space), camera_on(space, rings, seed, ratio)
    pixels = np.floor(random.random((150, 2)) * (400, 300) * ratio) + 0.5
    pixels = pixels[[abs(camera.point_at(each / ratio)) < 0.93 for each in pixels]]
    cells = np.array([camera.pose_at(each / ratio).cell for each in pixels])  # with no table
    assert (np.vstack([view.pick(Spot(camera, each / ratio)) for each in pixels]) == cells).all()
    pattern = Pattern.from_cells(space, "B2/S34").with_cells(cells[::3])
    shown = colours_at(view.painter().render(Frame(pattern, camera), PLAIN), pixels)
    is_lit = (shown & 255) > ((DARK.live[0] & 255) + (DARK.dead[0] & 255)) / 2
    assert (is_lit == pattern.live.states_at(cells)).all()


@pytest.mark.parametrize("p, q", [(7, 3), (4, 5), (3, 12)])
def test_lines_are_drawn_on_the_edges_of_a_separate_construction_and_nowhere_else(p, q):
    space = get_tiling(f"{{{p},{q}}}")
    view, blank = view_of(space), Pattern.from_cells(space, "B2/S34")
    camera = view.resized(view.first_camera, 600, 600, 1)
    picture = view.painter().render(Frame(blank, camera), DARK)
    corners = np.vstack(float_rings(p, q, 1))

    def colours(sums):
        sums = sums / np.sqrt(sums[..., 2:] ** 2 - (sums[..., :2] ** 2).sum(-1, keepdims=True))
        points = in_disc(sums).ravel()
        return colours_at(picture, camera.pixels_at(points[abs(points) < 0.9]))

    assert (colours(corners + 2 * np.roll(corners, 1, axis=1)) != DARK.dead[0]).all()
    assert (colours(corners.sum(axis=1)) == DARK.dead[0]).all()
    bare = view.painter().render(Frame(blank, camera), PLAIN)
    assert (bare[100:500, 100:500] == DARK.dead[0]).all() and bare[0, 0] == DARK.void


def test_outlines_far_out_lie_where_the_atlas_sees_them():
    camera = camera_on(HEPTAGONS, 300)
    cells = HEPTAGONS.nearest_cells(camera.pose, 50)
    shapes = VIEW.shapes(cells)
    points = HEPTAGONS.sight(cells, camera.pose).points(shapes["point"][0])
    assert np.allclose(camera.to_pixels(shapes), camera.pixels_at(points))
    assert np.isnan(camera.to_pixels(VIEW.shapes(np.array([ROOT])))).all()


def test_ages_and_trails_have_their_colours():
    camera, before = VIEW.first_camera, GLIDER.with_marks()
    now = before.after(1)
    picture = VIEW.painter().render(
        Frame(now, camera, (before.live,), colouring=Colouring.AGE), DARK
    )
    old, young = now.live.masked(before.live), now.live.without(before.live)
    gone, shades = before.live.without(now.live), age_shades(DARK)
    for store, colour in (old, shades[1]), (young, shades[0]), (gone, DARK.trail):
        pixels = camera.to_pixels(VIEW.centres(store.cells()))[:, 0]
        assert set(colours_at(picture, pixels)) == {colour}


@TILINGS
def test_a_quick_stroke_leaves_no_gap(name):
    space = get_tiling(name)
    camera = camera_on(space, 300)
    cells = view_of(space).pick(Spot(camera, (320, 190)), Spot(camera, (90, 90)))
    path = space.addresses(cells)
    assert len(path) > 2
    for first, second in itertools.pairwise(path):
        assert second in set(space.neighbours([first])[0])


def test_the_place_under_the_pointer_stays_under_it_in_a_drag_and_a_zoom():
    camera, pixel = camera_on(HEPTAGONS, 300), (120, 100)
    held = camera.pose_at(pixel)
    for _ in range(40):
        camera, pixel = camera.dragged((120, 100), pixel, 4, 2, True), (pixel[0] + 4, pixel[1] + 2)
    assert HEPTAGONS.distance(held, camera.pose_at(pixel)) < 1e-6
    assert HEPTAGONS.distance(held, camera.zoomed(3, pixel).pose_at(pixel)) < 1e-6


@pytest.mark.parametrize("step", [1, 7, 1001])
def test_a_followed_glider_stays_in_the_middle_and_the_picture_does_not_spin(step):
    universe, camera, bearings = Universe.from_pattern(GLIDER), VIEW.first_camera, []
    for n in range(200 if step < 100 else 14):
        universe.step(step)
        camera = VIEW.following(camera, pattern := universe.snapshot(), GLIDER)
        if n > 10:
            assert HEPTAGONS.distance(camera.pose, HEPTAGONS.mean(pattern.live.cells())) < 0.3
            bearings.append(HEPTAGONS.sight(np.array([ROOT]), camera.pose).centres[0])
    assert abs(np.angle(np.divide(bearings, bearings[0]))).max() < 0.02


@pytest.mark.parametrize(("slow_pictures", "step"), [(0, 100), (0, 4000), (30, 400), (200, 4000)])
def test_a_fast_run_keeps_to_its_glider_though_other_objects_are_left_nearer(slow_pictures, step):
    own, pair = GLIDER.after(24), HEPTAGONS.checked([(), (0,)])
    other = HEPTAGONS.turned(own.live.cells(), HEPTAGONS.symmetries[3])
    whole = own.with_cells(np.vstack([own.live.cells(), other, pair]))
    camera = VIEW.fitted(VIEW.first_camera, VIEW.extent(own))
    for generations in [1] * slow_pictures + [step] * 4:
        own, whole = own.after(generations), whole.after(generations)
        camera = VIEW.following(camera, whole, whole)
    assert whole.population == 2 * own.population + 2
    assert HEPTAGONS.distance(camera.pose, HEPTAGONS.mean(own.live.cells())) < 0.3


def test_a_reset_brings_a_following_camera_back_about_the_same_way_up_from_any_distance():
    universe, camera = Universe.from_pattern(GLIDER), VIEW.first_camera
    for _ in range(200):
        universe.step()
        camera = VIEW.following(camera, universe.snapshot(), GLIDER)
        assert abs(VIEW.following(camera, GLIDER, GLIDER).turn) < 1


def test_fit_and_follow_choose_one_of_two_distant_gliders():
    cells = np.vstack([glider_at(far_path(HEPTAGONS, 9, seed)) for seed in (0, None)])
    pair, first = GLIDER.with_cells(cells), VIEW.first_camera
    assert not VIEW.sees_cells(first, pair)
    assert VIEW.sees_cells(VIEW.fitted(first, VIEW.extent(pair)), pair)
    assert VIEW.sees_cells(VIEW.following(first, pair, pair), pair)


def test_beacons_point_to_each_object_that_is_out_of_sight():
    far = [glider_at((first, *[0] + [1] * rings)) for first, rings in ((0, 20), (3, 400))]
    pattern, camera = GLIDER.with_cells(np.vstack([GLIDER.live.cells(), *far])), VIEW.first_camera
    beacons = VIEW.beacons(Frame(pattern, camera, population=30))
    assert [each.lines[0] for each in beacons] == ["10 cells"] * 2
    for cells in far:
        (own,) = (each for each in beacons if {*map(tuple, each.cells)} == {*map(tuple, cells)})
        way = HEPTAGONS.sight(cells, camera.pose).centres[0]
        assert abs(camera.point_at(own.pixel) - way) < 1e-3
        assert abs(cmath.rect(1, own.bearing) - way) < 1e-3


def test_a_cell_too_far_to_walk_to_has_the_bearing_of_its_ancestor(monkeypatch):
    frame = Frame(GLIDER.after(2000), camera_on(HEPTAGONS, 5), population=10)
    (exact,) = VIEW.beacons(frame)
    monkeypatch.setattr("tessellife.app.views.disc.beacons._LAST_RING", 50)
    (rough,) = VIEW.beacons(frame)
    assert rough.bearing == pytest.approx(exact.bearing)
    assert sorted(rough.cells.tolist()) == sorted(exact.cells.tolist())
    assert rough.lines[1].startswith("at least ") and exact.lines[1].startswith("nearest ")


def test_a_frame_of_a_large_pattern_has_few_cells_and_the_same_picture():
    universe, camera = Universe(HEPTAGONS, "B12/S1234567"), camera_on(HEPTAGONS, 3)
    universe.set([(), (0, 1)])
    while universe.population < 100_000:
        universe.step()
    seen, painter = VIEW.cells_seen(camera, universe), VIEW.painter()
    assert seen.population < 1.3 * TILES
    pictures = [painter.render(Frame(each, camera), DARK) for each in (seen, universe.snapshot())]
    assert np.array_equal(*pictures)


def test_a_mass_that_runs_over_the_rim_has_no_beacon_but_a_ship_beyond_it_has(monkeypatch):
    universe, camera = Universe(HEPTAGONS, "B12/S1234567"), VIEW.first_camera
    universe.set([(), (0, 1)])
    while universe.population < 100_000:
        universe.step()
    universe.set(HEPTAGONS.addresses(ship := glider_at(far_path(HEPTAGONS, 60, 1))))

    def beacons_from(camera):
        seen = VIEW.cells_seen(camera, universe)
        return VIEW.beacons(Frame(seen, camera, population=universe.population))

    (beacon,) = beacons_from(camera)
    assert beacon.lines[0] == "at least 10 cells" and beacon.lines[1].startswith("nearest ")
    assert sorted(beacon.cells.tolist()) == sorted(ship.tolist())
    with monkeypatch.context() as patch:  # as before the first step, when there is no engine
        patch.setattr(Universe, "sample", lambda self, count: self.snapshot())
        assert beacons_from(camera)[0].lines == beacon.lines
    camera = camera.at(HEPTAGONS.mean(ship))
    assert len(beacons_from(camera)) == 1
    aside = camera.at(HEPTAGONS.settled(camera.pose.moved(Isometry.slide(0.8))))
    followed = VIEW.following(aside, VIEW.cells_followed(aside, universe), GLIDER)
    assert HEPTAGONS.distance(followed.pose, camera.pose) < 0.5


@pytest.mark.parametrize(
    "damage", [{"address": "7"}, {"address": "x"}, {"address": None}, {"offset": 1}, {"zoom": 0}]
)
def test_a_camera_is_kept_by_its_address_and_a_damaged_one_is_refused(damage):
    camera = camera_on(HEPTAGONS, 300).zoomed(2)
    kept, first = VIEW.kept(camera), VIEW.fitted(camera, None)
    assert kept["address"] == ".".join(map(str, far_path(HEPTAGONS, 300)))
    assert VIEW.restored(first, kept) == camera
    with pytest.raises(PatternFileError):
        VIEW.restored(first, kept | damage)


def test_a_camera_is_not_kept_if_its_address_would_take_long_to_spell():
    universe = Universe.from_pattern(GLIDER)
    universe.step(250_000)
    assert VIEW.kept(VIEW.first_camera.at(Pose.of(universe.snapshot().live.cells()[0]))) is None


def test_cameras_are_linked_only_on_one_tiling():
    first, leader = VIEW.first_camera, camera_on(HEPTAGONS, 300)
    assert VIEW.linked(first, leader, VIEW).pose == leader.pose
    for other in (view_of(get_tiling(name)) for name in ("{4,5}", "square", "cubic")):
        assert other.linked(other.first_camera, leader, VIEW) == other.first_camera
        assert VIEW.linked(leader, other.first_camera, other) == leader


def test_a_long_address_is_shortened():
    for path, text in ((), "[]"), ((6, 0), "[6, 0]"), ((1,) * 99 + (0,), "[…, " + "1, " * 7 + "0]"):
        assert VIEW.spell_cell(HEPTAGONS.checked([path])) == text
