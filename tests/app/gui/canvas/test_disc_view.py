"""Drawing in the window's disc, and finding the way about it."""

import threading
import weakref

import numpy as np
import pytest
from discs import GLIDER, HEPTAGONS
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tessellife.app.gui.documents import simulation
from tessellife.app.views.overlays import Beacon
from tessellife.core import Pattern
from tessellife.tilings import get_tiling
from tessellife.tilings.hyperbolic.motion import Pose


def test_a_stroke_far_out_draws_a_chain_that_one_undo_removes(user):
    far = GLIDER.after(1000)
    user.show(far)
    user.wait_until(lambda: user.canvas.camera.cell[1] > 400)
    user.settle()
    x, y = user.canvas.middle.pixel
    reach = user.canvas.camera.radius
    user.stroke_pixels((x + 0.95 * reach, y), (x, y + 0.95 * reach))
    assert user.pattern().population > far.population + 3
    assert "[…, " in user.window.statusBar().pointer.text()
    user.keys("Ctrl+Z")
    assert user.pattern().live == far.live


def test_a_far_view_says_how_far_out_it_is_until_it_goes_home(user):
    def signs():
        signs = user.canvas.view.signs(user.canvas.camera, user.simulation.palette)
        return " ".join(sign.words[0][0] for sign in signs)

    user.show(GLIDER.after(1000))
    user.wait_until(lambda: user.canvas.camera.cell[1] > 400)
    assert signs().startswith(f"{user.canvas.camera.cell[1]} rings") and "Home" in signs()
    user.keys("Home")
    assert not signs()


@pytest.mark.parametrize("tool", ["draw", "pan"])
def test_a_click_on_a_beacon_goes_to_its_cells_and_home_comes_back(user, tool):
    user.show(GLIDER.after(1000))
    user.editor.use_tool(tool)
    user.wait_until(lambda: user.canvas.camera.cell[1] > 400)
    user.keys("Home")
    assert user.canvas.camera.pose == Pose()
    layer = user.pane.beacons.layer
    user.wait_until(lambda: layer.beacons)
    ((beacon, plate),) = layer.plates()
    assert beacon.lines[0] == "10 cells" and user.canvas.rect().contains(plate.toRect())
    user.stroke_pixels(plate.center().toTuple())
    user.wait_until(lambda: not layer.beacons)
    assert user.canvas.view.sees_cells(user.canvas.camera, user.pattern())
    assert not user.simulation.is_modified and not user.simulation.view_settings.follow


def test_a_click_on_a_beacon_during_a_run_follows_its_ship(user):
    user.show(GLIDER.after(1000))
    user.wait_until(lambda: user.canvas.camera.cell[1] > 400)
    user.keys("Home")
    layer = user.pane.beacons.layer
    user.simulation.set_running(True)
    user.wait_until(lambda: layer.beacons)
    user.stroke_pixels(next(layer.plates())[1].center().toTuple())
    user.wait_until(lambda: user.window.commands["follow"].isChecked())
    assert user.canvas.camera.cell[1] > 400


def test_a_beacon_makes_way_for_the_banner(user):
    user.show(GLIDER)
    canvas, banner, layer = user.canvas, user.window.banner, user.pane.beacons.layer
    user.settle()
    banner.announce("The live cells are out of sight.")
    covered = banner.rect().translated(canvas.mapFromGlobal(banner.mapToGlobal(QPoint())))
    layer.beacons = [Beacon(covered.center().toTuple(), np.pi / 2, ["10 cells"], None)]
    ((_, plate),) = layer.plates()
    assert not plate.intersects(covered)
    banner.dismiss()
    ((_, plate),) = layer.plates()
    assert plate.intersects(covered)


def test_closing_a_tab_frees_the_way_to_its_far_cells(user):
    user.show(GLIDER.after(1000))
    user.wait_until(lambda: user.canvas.camera.cell[1] > 400)
    user.settle()
    atlases = weakref.WeakSet([HEPTAGONS.atlas, HEPTAGONS.second_atlas])
    user.keys("Ctrl+W")
    user.wait_until(lambda: not atlases)


def test_the_canvas_takes_no_input_until_the_kernels_are_loaded(user, monkeypatch):
    loaded = threading.Event()
    monkeypatch.setattr(simulation, "prepare", lambda space, progress: loaded.wait(20))
    user.opener.open_pattern(Pattern.from_cells(HEPTAGONS, "B2/S34"))
    before = user.canvas.camera.pose
    QTest.mouseClick(user.canvas.viewport(), Qt.MouseButton.LeftButton)
    QTest.keyClick(user.canvas, Qt.Key.Key_Left)
    loaded.set()
    assert user.settle().population == 0 and user.canvas.camera.pose == before
    QTest.mouseClick(user.canvas.viewport(), Qt.MouseButton.LeftButton)
    user.settle()
    assert user.pattern().cells.tolist() == [()]


def test_the_gallery_offers_any_pair_and_says_which_are_not_hyperbolic(user):
    pair = user.tiling_gallery().pair
    pair.p.setValue(5)
    assert "spherical" in pair.note.text() and not pair.isEnabled()
    pair.p.setValue(6)
    assert "flat" in pair.note.text() and pair.tiling == get_tiling("hexagonal")
    pair.q.setValue(4)
    user.wait_until(lambda: not pair.picture.image.isNull())
    assert pair.accessibleName() == "Hyperbolic {6,4}, 12 neighbours"
    QTest.keyClick(pair.q, Qt.Key.Key_Return)
    user.wait_until(lambda: user.simulation.setup.tiling is get_tiling("{6,4}"))
    user.settle()
    assert user.window.universe_panel.title.text() == "Tiling: Hyperbolic {6,4}"
    again = user.tiling_gallery().pair
    assert again.isChecked() and (again.p.value(), again.q.value()) == (6, 4)


def test_a_chosen_ship_stays_outlined_as_it_flies(user):
    user.show(GLIDER.after(1000))
    verdict = user.pane.verdict
    user.wait_until(lambda: verdict.verdict)
    verdict.choose(verdict.verdict.objects[0])
    user.wait_until(lambda: verdict._layer.shapes)
    assert np.isfinite(user.canvas.camera.to_pixels(verdict._layer.shapes[0].corners)).all()
    user.keys("Space")
    outlined = verdict._layer.shapes[0].corners["cell"][:, 0]
    assert sorted(outlined.tolist()) == sorted(GLIDER.after(1001).live.cells().tolist())
    user.canvas.grab()
