"""Selecting, pasting and filling in the window's view of three dimensions."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from solids import CUBE_GLIDER, CUBES, GLIDER, SPHERE_GLIDER, SPHERES

from tessellife.app.gui.forms import RandomFillForm
from tessellife.app.views.camera import Spot
from tessellife.app.views.table import handling_of, view_of
from tessellife.core import Pattern, Torus, Universe
from tessellife.core.arranging.clip import mirror, turn

STILL = [(x, y, z) for x in (9, 10) for y in (0, 1) for z in (0, 1)]


def as_set(cells):
    return set(map(tuple, np.asarray(cells).tolist()))


def test_a_glider_is_selected_dragged_nudged_copied_and_pasted_on_a_face(user):
    user.show(CUBE_GLIDER.with_cells(np.array([*GLIDER, *STILL])))
    caption, camera = user.editor.selector.size.caption, user.canvas.camera

    def in_slice(*places):
        return camera.slice.centres(np.array([(x, y, camera.slice.layer) for x, y in places]))

    def has_glider_at(*shift):
        user.wait_until(lambda: user.live() == as_set(np.add(GLIDER, shift)) | {*STILL})

    user.keys("S")
    user.stroke_pixels(
        *in_slice((-0.4, -0.4), (2.4, 3.4)), keys=Qt.KeyboardModifier.ControlModifier
    )
    user.wait_until(lambda: caption.text.startswith("3 × 4 × 1"))
    user.keys("Esc")
    user.stroke_pixels(*in_slice((-0.4, -0.4), (2.4, 3.4)))
    user.wait_until(lambda: caption.text == "3 × 4 × 3  ·  population 10")
    user.stroke_pixels(*in_slice((1, 1), (3, 2)))
    has_glider_at(2, 1, 0)
    user.keys("Up", "Shift+PgUp")
    has_glider_at(2, 0, 1)
    user.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    has_glider_at(0, 0, 0)

    QGuiApplication.clipboard().clear()
    user.keys("Ctrl+C")
    user.wait_until(QGuiApplication.clipboard().text)
    user.keys("Esc", "Ctrl+V")
    user.wait_until(lambda: user.editor.floating.landing)
    user.stroke_pixels(camera.orbit.to_pixels(np.array([9, 0, 1.5])) + camera.orbit_corner)
    user.wait_until(lambda: len(user.live()) == 28)
    pasted = np.array(sorted(user.live() - {*GLIDER, *STILL}))
    assert pasted[:, 2].min() == 2 and as_set(pasted - pasted.min(axis=0)) == {*GLIDER}


def test_a_random_fill_is_a_cube_or_else_the_whole_torus(user):
    for bounds, population in [(None, 12**3), (Torus(5, 6, depth=7), 210)]:
        user.show(CUBE_GLIDER.emptied().with_bounds(bounds))
        user.keys("Ctrl+5")
        user.type_into(user.dialog(RandomFillForm).density, "100")
        user.wait_until(lambda wanted=population: user.pattern().population == wanted)
        assert user.canvas.view.sees_all(
            user.canvas.camera, user.canvas.view.extent(user.pattern())
        )
        user.keys("Ctrl+Z")
        assert not user.live()


def facing(space, axis, cell=(0, 0, 0)):
    view = view_of(space)
    flat = view.first_camera.slice
    flat = type(flat)(is_round=flat.is_round, axis=axis).looking_at(cell)
    return handling_of(view), view.first_camera.changed(slice=flat)


@pytest.mark.parametrize("axis", range(3))
@pytest.mark.parametrize("ship", [CUBE_GLIDER, SPHERE_GLIDER], ids=["cubes", "spheres"])
def test_keys_and_the_pointer_do_what_they_look_like_along_every_axis(ship, axis):
    space, cells = ship.tiling, ship.cells
    handling, camera = facing(space, axis, cells[0])

    def seen(places):
        return camera.slice.centres(places) - camera.slice.centres(0 * places)

    cos, sin = (0.5, 0.75**0.5) if space is SPHERES else (0, 1)
    for symmetry, matrix in [
        (turn(space, clockwise=True), [(cos, sin), (-sin, cos)]),
        (mirror(ship.rule, top_to_bottom=False), [(-1, 0), (0, 1)]),
        (mirror(ship.rule, top_to_bottom=True), [(1, 0), (0, -1)]),
    ]:
        turned = space.turned(cells, handling.as_seen(camera, symmetry)[0])
        assert seen(turned) == pytest.approx(seen(cells) @ matrix, abs=1e-6)
    assert seen(handling.direction(camera, 1, 0, 0)) == pytest.approx((32, 0), abs=1e-6)
    assert seen(handling.direction(camera, 0, 1, 0))[1] > 27

    both, pixels = ship | ship.moved(40, 50, 60), camera.slice.centres(cells)
    path = [Spot(camera, tuple(each)) for each in (pixels.min(0) - 5, pixels.max(0) + 5)]
    assert handling.drawn(path, False, ship, is_thin=False).part_of(both).store == ship.store
    clicked = handling.object_under(Universe.from_pattern(both), Spot(camera, tuple(pixels[0])))
    assert clicked.selection.part_of(both).store == ship.store


def test_a_straight_rectangle_of_spheres_is_measured_along_its_own_sides():
    handling, camera = facing(SPHERES, 2)
    path = [Spot(camera, (100, 100)), Spot(camera, (100 + 4 * 32, 100 + 12 * 32))]
    selection = handling.drawn(path, False, SPHERE_GLIDER, is_thin=True)
    assert handling.spell_size(selection) == "4 × 12 × 1"
    box = handling.box_in_view(camera, (3, 4, 5))
    assert handling.spell_size(box) == handling.spell_size(box.joined(box)) == "3 × 4 × 5"


def test_a_rectangle_on_empty_ground_selects_a_cube():
    handling, camera = facing(CUBES, 2)
    ends = camera.slice.centres(np.array([(-2.2, -2.2, 0), (2.2, 2.2, 0)]))
    path = [Spot(camera, tuple(each)) for each in ends]
    selection = handling.drawn(path, False, Pattern.from_cells(CUBES, "4555"), is_thin=False)
    assert handling.extent_of(selection) == ((-2, -2, -2), (2, 2, 2))
