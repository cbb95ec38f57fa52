"""Selecting, pasting and filling in the window's disc, near the root and far from it."""

import numpy as np
import pytest
from discs import GLIDER, HEPTAGONS, far_path
from PySide6.QtGui import QGuiApplication

from tessellife.app.gui.canvas.labeller import LabelForm
from tessellife.app.gui.documents.files.clipboard import Clipboard
from tessellife.app.gui.forms import RandomFillForm
from tessellife.app.views.camera import Spot
from tessellife.app.views.disc.shapes import pinned
from tessellife.app.views.table import handling_of, view_of
from tessellife.core import Pattern
from tessellife.patterns import load
from tessellife.patterns.catalogue.entries import library
from tessellife.tilings import get_tiling
from tessellife.tilings.hyperbolic.isometry import Isometry
from tessellife.tilings.hyperbolic.motion import Flag, Pose
from tessellife.tilings.hyperbolic.names import ROOT

RINGS = pytest.mark.parametrize("rings", [0, 300])


def far_pose(space, rings, radians=2):
    return Pose.of(space.checked([far_path(space, rings)])[0]).moved(Isometry.turn(radians))


def show_glider(user, rings):
    pose = far_pose(HEPTAGONS, rings)
    glider = GLIDER.with_cells(HEPTAGONS.carried(GLIDER.store.cells(), ROOT, Flag(pose.cell))[0])
    user.show(glider)
    user.canvas.move_camera(user.canvas.camera.at(pose))
    user.settle()
    return glider


def drag(user, *points):
    """Drag through some points of the disc."""
    user.stroke_pixels(*user.canvas.camera.pixels_at(np.array(points, complex)))


def seen(user, pattern=None, camera=None):
    cells = (pattern or user.pattern()).store.cells()
    return HEPTAGONS.sight(cells, (camera or user.canvas.camera).pose).centres


def look(user, pattern=None, camera=None):
    """Where the cells are seen, once their middle has been slid to the disc's."""
    pattern = pattern or user.pattern()
    middle = np.array([pattern.tiling.middle(pattern.store.cells()).cell])
    return Isometry.slide(-seen(user, pattern.with_cells(middle), camera)[0])(
        seen(user, pattern, camera)
    )


def looks_like(first, second):
    """Whether two sets of points differ by no more than the half turn that heptagons may force."""
    slants = np.exp(1j * np.linspace(-np.pi / 7, np.pi / 7, 501))[:, None, None]
    return abs(first[:, None] - slants * second).min(axis=2).max(axis=1).min() < 0.01


@RINGS
def test_a_glider_is_selected_dragged_turned_flipped_and_nudged_as_it_is_seen(user, rings):
    glider, caption = show_glider(user, rings), user.editor.selector.size.caption
    before = look(user)
    user.keys("S")
    drag(user, 0)
    user.wait_until(lambda: caption.text.endswith("population 10"))
    drag(user, 0, 0.2j, 0.5j)
    user.wait_until(lambda: user.pattern().store != glider.store)
    assert looks_like(look(user), before) and seen(user).mean().imag > 0.3
    turned = np.exp(2j * np.pi / 7)
    for key, change in {"R": lambda z: z * turned, "X": lambda z: -z.conj(), "Y": np.conj}.items():
        before = look(user)
        user.keys(key)
        assert looks_like(look(user), change(before))
    before = seen(user).mean()
    user.keys("Up")
    assert abs(np.angle((seen(user).mean() - before) / -1j)) < 0.7
    user.keys(*["Ctrl+Z"] * 5)
    assert user.pattern() == glider
    user.keys("Del")
    assert user.pattern().is_empty


@RINGS
def test_a_copy_arrives_in_another_tab_looking_as_it_did_and_flips_as_it_is_seen(user, rings):
    show_glider(user, rings)
    before, floating = look(user), lambda: user.editor.floating
    QGuiApplication.clipboard().clear()
    user.keys("Ctrl+A", "Ctrl+X")
    user.wait_until(QGuiApplication.clipboard().text)
    assert user.pattern().is_empty
    user.keys("Ctrl+T", "Ctrl+V")
    user.wait_until(lambda: floating().landing)

    def ghost():
        return look(user, GLIDER.with_cells(floating().placement.cells))

    assert looks_like(ghost(), before)
    for key, sign in ("Y", 1), ("X", -1), ("Y", 1):
        before, placement = ghost(), floating().placement
        user.keys(key)
        user.wait_until(lambda old=placement: floating().placement is not old)
        assert looks_like(ghost(), sign * before.conj())
    drag(user, 0.3)
    user.wait_until(lambda: user.pattern().population == 10)
    assert user.pattern().after(40).population == 10


def test_a_library_pattern_arrives_as_its_card_shows_it_or_else_in_its_own_tab(user):
    show_glider(user, 300)
    user.keys("Ctrl+Shift+N")
    clipboard = Clipboard(user.workspace, user.opener)
    own, other = (
        max((n for n in library() if n.tiling == name), key=lambda n: n.path.stat().st_size).path
        for name in ("hyperbolic-7-3", "hyperbolic-5-4")
    )
    view, pattern = user.canvas.view, load(own)
    on_card = look(user, pattern, view.fitted(view.first_camera, view.extent(pattern)))
    clipboard.paste_file(own, user.canvas.middle)
    user.wait_until(lambda: user.pattern().population)
    assert looks_like(look(user), on_card)
    clipboard.paste_file(other)
    user.wait_until(lambda: user.simulation.setup.tiling.name == "hyperbolic-5-4")
    assert user.workspace.tabs[-2].pane.simulation.setup.tiling is HEPTAGONS


def test_a_far_disc_is_filled_labelled_marked_and_pinned(user):
    show_glider(user, 300)
    user.keys("Ctrl+5")
    user.type_into(user.dialog(RandomFillForm).density, "100")
    user.wait_until(lambda: user.pattern().population == 100)
    assert not user.window.commands["bounds"].isVisible()
    user.keys("Shift+L")
    drag(user, 0)
    form = user.dialog(LabelForm)
    form.text.setPlainText("here")
    form.accept()
    user.choose("marks", "Draw Marks")
    drag(user, 0)
    now, middle = user.pattern(), np.array([user.canvas.camera.cell])
    assert now.labels[0].cell == far_path(HEPTAGONS, 300) and now.marks_at(middle).all()
    sizes = []
    for way in (0, 200):
        user.canvas.move_camera(user.canvas.camera.at(far_pose(HEPTAGONS, 300)).panned(way, 0))
        sizes += [pixels for _, _, pixels in user.editor.labeller.layer.plates()]
    assert sizes[0] > 1.5 * sizes[1] > 0
    user.canvas.move_camera(user.canvas.camera.at(far_pose(HEPTAGONS, 300)))
    user.keys("N")
    drag(user, 0)
    assert np.array_equal(user.editor.pins.patterns()["alive"].store.cells(), middle)


def test_the_pen_repeats_a_far_cell_about_a_tile_a_corner_or_a_mirror(user):
    show_glider(user, 300)
    user.wait_until(lambda: user.editor.symmetries)
    for name, count in ("7-fold", 7), ("3-fold", 3), ("mirror", 2):
        user.keys("Ctrl+A", "Del", "Esc")
        user.editor.draw_with_symmetry(name)
        user.wait_until(lambda: user.editor.symmetry)
        drag(user, 0.7 + 0.1j)
        assert user.pattern().population == count


@pytest.mark.parametrize("name", ["{7,3}", "{3,12}", "{12,12}"])
def test_a_rectangle_selects_the_centres_seen_inside_and_is_outlined_along_their_edges(name):
    space = get_tiling(name)
    view, pose = view_of(space), far_pose(space, 300).moved(Isometry.slide(0.1j))
    handling, camera = handling_of(view), view.first_camera.at(pose)
    path = [Spot(camera, tuple(camera.pixels_at(each))) for each in (-0.3 - 0.7j, 0.6 + 0.4j)]
    drawn = handling.drawn(path, False, Pattern.from_cells(space, "B2/S3"), False).snapped(space)
    cells = space.nearest_cells(pose, 300)
    z = space.sight(cells, pose).centres
    is_inside = (abs(z.real - 0.15) < 0.45) & (abs(z.imag + 0.15) < 0.55)
    assert np.array_equal(drawn.holds(space, cells), is_inside)
    assert drawn.listed.population == is_inside.sum() > 0

    middles = camera.points_of(handling.outlines(drawn, camera, 0)[-1].corners)[:, 4]
    edges = camera.points_of(pinned(cells[is_inside], view.shapes(cells[:1])["point"][0, 8::16]))
    times_met = (abs(edges.ravel()[:, None] - edges.ravel()) < 1e-9).sum(axis=1)
    assert np.sort(middles.round(6)) == pytest.approx(
        np.sort(edges.ravel()[times_met == 1].round(6))
    )
