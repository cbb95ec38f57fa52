"""Pictures of the plane while the camera moves, and the run's turn between them."""

import threading
import tracemalloc
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication

from tessellife.app.background import worker
from tessellife.app.document.document import Document, Source
from tessellife.app.document.playback import Playback
from tessellife.app.views.colours.palette import theme_palette
from tessellife.app.views.frame import Frame
from tessellife.app.views.plane.painter import PlanePainter
from tessellife.app.views.plane.seams import seam_outlines
from tessellife.app.views.plane.viewport import Viewport
from tessellife.core import Patch, Pattern, Torus
from tessellife.core.history.recording import Recording
from tessellife.patterns.formats.format import Contents
from tessellife.tilings import get_tiling

PALETTE = theme_palette("light")
CAMERA = Viewport(0.3, 0.2, 16, width=120, height=90)


def picture(pattern, camera, painter=None):
    return (painter or PlanePainter(pattern.tiling)).render(Frame(pattern, camera), PALETTE)


@pytest.mark.parametrize("name", ["square", "hexagonal", "penrose-kite-dart"])
def test_a_picture_does_not_depend_on_the_way_that_the_camera_came(name):
    tiling = get_tiling(name)
    painter, cells = PlanePainter(tiling), tiling.cells_in(-3, -3, 3, 3)[::3]
    for bounds in None, Patch(-5, -5, 5, 5):
        pattern, camera = Pattern.from_cells(tiling, "B3/S23", cells, bounds=bounds), CAMERA
        for factor in 1, 1.02, 0.9, 0.7, 3, 0.5, 1:
            camera = camera.panned(7, -3).zoomed(factor)
            assert (picture(pattern, camera, painter) == picture(pattern, camera)).all()


def test_a_short_pan_lists_no_tiles_again(monkeypatch):
    square = get_tiling("square")
    painter, pattern = PlanePainter(square), Pattern.from_cells(square, "Life", [(0, 0, 0)])
    before = picture(pattern, CAMERA, painter)
    monkeypatch.setattr(type(square), "cells_around", None)
    assert (picture(pattern, CAMERA.panned(5, 0), painter)[:, 5:] == before[:, :-5]).all()


@pytest.mark.parametrize("name", ["penrose-rhomb", "type-15-pentagon"])
@pytest.mark.parametrize("bounds", [None, Patch(-2, -2, 2, 2), Patch(-50, -50, 50, 50)])
def test_every_edge_of_every_tile_is_outlined(name, bounds):
    tiling, camera = get_tiling(name), Viewport(0, 0, 30, width=400, height=400)
    pixels = picture(Pattern.from_cells(tiling, "B3/S23", bounds=bounds), camera)
    corners = camera.to_pixels(tiling.corners(tiling.cells_in(-2, -2, 2, 2)))
    x, y = ((corners + np.roll(corners, 1, axis=1)) / 2).reshape(-1, 2).astype(int).T
    assert not np.isin(pixels[y, x], PALETTE.dead).any()


@pytest.mark.parametrize("scale", [1, 8])
@pytest.mark.parametrize(
    ("name", "bounds"), [("square", Torus(64, 64)), ("penrose-kite-dart", Patch(0, 0, 40, 40))]
)
def test_a_run_with_a_trail_keeps_nothing_of_its_pictures(name, bounds, scale):
    """Only its timeline grows, which has a budget."""
    tiling, sizes = get_tiling(name), []
    cells = np.random.default_rng(1).permutation(tiling.cells_in(1, 1, 39, 39))[:500]
    start = Pattern.from_cells(tiling, "B34/S34", cells, bounds=bounds).with_marks()
    playback, painter = Playback(Recording.of(start), 2**28), PlanePainter(tiling)
    try:
        for _ in range(4):
            for turn in np.linspace(0, 2 * np.pi, 40):
                playback.advance(3)
                x, y = 20 + 15 * np.cos(turn), 20 + 15 * np.sin(turn)
                camera = CAMERA.showing(x, y, scale * (1 + x / 40))
                picture(playback.universe.snapshot(camera.box), camera, painter)
            tracemalloc.start()  # after one lap, which has loaded the kernels
            sizes.append(tracemalloc.get_traced_memory()[0] - playback.timeline.nbytes)
    finally:
        tracemalloc.stop()
    assert playback.universe.population and sizes[-1] - sizes[1] < 100_000


def test_a_seam_is_marked_only_near_the_view():
    seams = Torus(100, 100).seams(get_tiling("square"))
    assert not seam_outlines(seams, CAMERA.centred(50, 50))
    assert len(seam_outlines(seams, CAMERA.centred(0, 50))) == 2  # its line and its arrowhead


def test_a_run_takes_short_turns_while_the_camera_moves(monkeypatch):
    clock, universe = SimpleNamespace(monotonic=lambda: 1), SimpleNamespace(generation=0)
    monkeypatch.setattr(worker, "time", clock)

    def advance(most):
        universe.generation += min(most, 100)

    def turn():
        before = universe.generation
        runner._advance(SimpleNamespace(universe=universe, playback=playback), 1000)
        return universe.generation - before

    playback = SimpleNamespace(advance=advance)
    runner = worker.Worker(None, worker.ViewSettings(CAMERA), print, print, threading.Event())
    assert turn() == 100
    runner.set_view(worker.ViewSettings(CAMERA.panned(1, 0)))
    assert 10 < turn() == turn() < 50
    clock.monotonic = lambda: 2
    assert turn() == 100


@pytest.mark.parametrize(("side", "least", "most"), [(3, 0, 0.1), (99, 2, 2)])
def test_only_a_large_pattern_earns_a_long_run_by_a_slow_frame(monkeypatch, side, least, most):
    now, square = [10], get_tiling("square")
    monkeypatch.setattr(worker, "time", SimpleNamespace(monotonic=lambda: now[-1]))
    pattern = Pattern.from_cells(square, "Life", square.cells_in(0, 0, side, side))
    settings = worker.ViewSettings(CAMERA)
    runner = worker.Worker(None, settings, lambda _: now.append(11), print, threading.Event())
    runner._publish_frame(Document(Source(Contents(pattern))))
    assert least <= runner._next_frame - now[-1] <= most


def test_new_numbers_in_the_status_bar_do_not_lay_out_the_window_again(user):
    requests = []

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            requests.append(event.type() == QEvent.Type.LayoutRequest)
            return False

    def show(population):
        status.show_frame(replace(user.simulation.frame, population=population), 30)
        status.show_zoom(1 + population % 90, "tile")
        QApplication.processEvents()

    status = user.window.statusBar()
    show(0)
    status.installEventFilter(watcher := Watcher())
    for population in 7, 1234, 7_654_321:
        show(population)
    status.removeEventFilter(watcher)
    assert not any(requests)
    show(999_999_999_999)
    label = status.population
    assert label.contentsRect().width() >= label.fontMetrics().horizontalAdvance(label.text())
