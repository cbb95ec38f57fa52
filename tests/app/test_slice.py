"""The slice of cubes and spheres: what it shows, and where."""

from dataclasses import replace

import numpy as np
import pytest
from solids import CUBE_GLIDER, CUBES, SPHERES

from tessellife.app.views.camera import Spot
from tessellife.app.views.colours.colouring import Colouring
from tessellife.app.views.colours.palette import theme_palette
from tessellife.app.views.frame import Frame
from tessellife.app.views.solid.slice_key import next_layer_colours
from tessellife.app.views.solid.slice_painter import SlicePainter
from tessellife.app.views.table import view_of
from tessellife.core import Pattern
from tessellife.core.bounds import Parallelogram
from tessellife.patterns.catalogue.starts import preset_start
from tessellife.tilings import get_tiling

PALETTE = theme_palette("light")
every_slice = pytest.mark.parametrize(
    "space, axis", [(space, axis) for space in (CUBES, SPHERES) for axis in range(3)]
)


def camera_on(space, axis, cell):
    camera = view_of(space).first_camera
    flat = replace(camera.slice, axis=axis).looking_at(cell)
    return camera.changed(slice=flat, orbit=camera.orbit.looking_at(cell))


@every_slice
@pytest.mark.parametrize("middle", [(1, 1, 1), (-(2**59), 2**59, 5)])
def test_a_cell_is_painted_where_it_is_picked_with_the_next_layers_told_apart(space, axis, middle):
    camera = camera_on(space, axis, middle).panned(7, -3).zoomed(1.5, (10, 300))
    (right, down), up = camera.slice.steps, np.eye(3, dtype=int)[axis]
    cells = middle + np.array([right, 2 * down - up, up - 2 * down, 2 * up - right])
    frame = Frame(Pattern.from_cells(space, "3D3/3H" if space.is_round else "4555", cells), camera)
    pixels = SlicePainter().render(frame, camera.slice, PALETTE)
    centres = camera.slice.centres(cells)
    own, below, above, further = (pixels[y - 12 : y + 12, x] for x, y in centres.astype(int))
    faint, hollow = next_layer_colours(PALETTE)
    assert own[12] == PALETTE.live[0] and below[12] == faint
    assert hollow in above and above[12] != hollow
    assert not {PALETTE.live[0], faint, hollow} & set(further.tolist())
    for nudge in (20, 0), (-20, 0), (0, 20), (0, -20):
        assert (view_of(space).pick(Spot(camera, tuple(centres[0] + nudge))) == cells[0]).all()


@every_slice
def test_the_slice_has_the_hand_of_the_orbit_view_and_stays_put_between_layers(space, axis):
    camera = camera_on(space, axis, (0, 0, 0))
    camera = camera.changed(orbit=replace(camera.orbit, yaw=75))
    assert camera.orbit.eye[axis] > 0
    corners = np.vstack([(0, 0, 0), camera.slice.steps])[None]
    for part in camera.parts:
        first, *others = part.to_pixels(corners)[0]
        assert np.linalg.det(others - first) > 0
    higher = camera.slice.on_layer(7)
    assert higher.layer == 7
    assert np.allclose(higher.centres(corners), camera.slice.centres(corners))


def test_the_slice_ends_at_the_bounds():
    camera = camera_on(CUBES, 2, (0, 0, 2))
    pattern = CUBE_GLIDER.changed(bounds=Parallelogram(2, 4, depth=3))
    pixels = SlicePainter().render(Frame(pattern, camera), camera.slice, PALETTE)
    assert (pixels != PALETTE.void).sum() == (2 * 32 + 1) * (4 * 32 + 1)
    beyond = camera.slice.on_layer(4)
    assert (SlicePainter().render(Frame(pattern, camera), beyond, PALETTE) == PALETTE.void).all()


def test_a_cell_drawn_beyond_the_orbit_view_brings_that_along():
    view, camera = view_of(CUBES), camera_on(CUBES, 2, (0, 0, 0)).zoomed(4, (700, 300))
    assert view.showing(camera, np.array([(0, 1, 0)])) == camera
    moved = view.showing(camera, np.array([(0, -9, 0)]))
    assert moved.slice == camera.slice and moved.orbit.cell == (0, -9, 0)


def test_linked_cameras_keep_their_own_space():
    cubes, spheres, plane = map(view_of, (CUBES, SPHERES, get_tiling("square")))
    leader = camera_on(CUBES, 0, (3, 4, 5))
    linked = spheres.linked(spheres.first_camera, leader, cubes)
    assert linked.slice.layer == 3 and linked.slice.is_round and linked.orbit.is_round
    assert cubes.linked(leader, plane.first_camera, plane) == leader
    assert plane.linked(plane.first_camera, leader, cubes) == plane.first_camera


@every_slice
@pytest.mark.parametrize("turn", [(0, 0), (450, -200)])
def test_cutting_away_shows_the_side_that_is_laid_open(space, axis, turn):
    view, camera = view_of(space), camera_on(space, axis, (0, 0, 0))
    camera = camera.changed(orbit=camera.orbit.panned(*turn))
    cut = view.commanded(camera, "cut away").orbit
    assert cut.eye[axis] > 0.25 * cut.distance
    if space is CUBES and turn == (0, 0):
        assert cut.eye == pytest.approx(camera.orbit.eye)


def test_a_start_in_the_middle_of_a_small_box_opens_on_the_whole_box():
    view, seed = view_of(CUBES), preset_start("Crystal Growth")
    assert view.first_extent(seed) == ((0, 0, 0), (64, 64, 64))
    aside = CUBE_GLIDER.changed(bounds=seed.bounds)
    assert view.first_extent(aside) == view.extent(CUBE_GLIDER)


def test_a_draft_from_far_off_has_the_layer_of_a_box():
    pattern = CUBE_GLIDER.changed(bounds=Parallelogram(2, 4, depth=3))
    for layer, count in (1, 8), (5, 0):
        frame = Frame(pattern, camera_on(CUBES, 2, (0, 0, layer)).zoomed(0.02))
        outlines = view_of(CUBES).draft(frame, PALETTE).outlines
        assert sum(len(each.corners) for each in outlines if each.part == 0) == count


def test_cells_far_apart_are_fitted_on_a_layer_of_theirs_and_followed_from_further_off():
    view, near = view_of(CUBES), camera_on(CUBES, 2, (0, 0, 0))
    apart = Pattern.from_cells(CUBES, "4555", [(0, 0, -40), (0, 0, 50)])
    assert view.fitted(near, view.extent(apart)).slice.layer in (-40, 50)
    assert view.sees_cells(near, CUBE_GLIDER) and not view.sees_cells(near, apart)
    far = view.backed_away(view.following(near, apart, apart), apart)
    assert view.sees_all(far, view.extent(apart)) and view.backed_away(far, apart) == far


@pytest.mark.parametrize("axis", range(3))
def test_the_slice_numbers_its_rows_and_columns(axis):
    camera = camera_on(CUBES, axis, (100, 200, 300))
    signs = {sign.words[0][0]: sign.pixel for sign in view_of(CUBES).signs(camera, PALETTE)}
    column, row = abs(camera.slice.steps) @ camera.slice.cell
    assert signs[str(column)][0] == pytest.approx(camera.slice.width / 2, abs=15)
    assert signs[str(row)][1] == pytest.approx(camera.slice.height / 2, abs=15)


def test_the_3d_view_says_where_it_looks():
    camera = camera_on(CUBES, 2, (0, 0, 0))
    camera = camera.changed(orbit=camera.orbit.looking_at((4, -5, 6)))
    signs = view_of(CUBES).signs(camera, PALETTE)
    assert "Looking at (4, -5, 6)" in [sign.words[0][0] for sign in signs]


def test_the_slice_is_coloured_by_depth_and_the_sheet_does_not_tint_a_crowd():
    camera, cells = camera_on(CUBES, 2, (4, 4, 4)), np.indices((9, 9, 9)).reshape(3, -1).T
    block = Pattern.from_cells(CUBES, "4555", cells)
    frame = Frame(block, camera, colouring=Colouring.DEPTH)
    pixels = SlicePainter().render(frame, camera.slice, PALETTE)
    middle, rim = camera.slice.centres(np.array([(4, 4, 4), (0, 0, 4)])).astype(int)[:, ::-1]
    assert pixels[tuple(middle)] != pixels[tuple(rim)]
    fills = [view_of(CUBES).overlays(camera, each)[0].fill for each in (CUBE_GLIDER, block)]
    assert fills[0] and not fills[1]
