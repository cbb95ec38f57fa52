"""A start with no compiled kernels, which a loader that is held back stands for."""

import subprocess
import sys
import threading

import pytest
from solids import CUBE_GLIDER

from tessellife.app.background import warm_up
from tessellife.app.background.processes import Cancelled
from tessellife.app.gui.documents import simulation
from tessellife.app.gui.process import kernel_loader
from tessellife.core import Pattern, Torus
from tessellife.tilings import get_tiling

BLINKER = [(1, 2, 0), (2, 2, 0), (3, 2, 0)]


@pytest.fixture
def compiled(monkeypatch):
    """Set this to let the window's kernels finish compiling."""
    finished = threading.Event()

    def compile_apart(exercises, cores, progress, is_urgent):
        while not finished.wait(0.01):
            progress(0)

    monkeypatch.setattr(kernel_loader, "loads", lambda exercise: finished.is_set())
    monkeypatch.setattr(kernel_loader, "compile_apart", compile_apart)
    return finished


@pytest.mark.parametrize("rule, bounds", [("Life", None), ("LifeHistory", Torus(9, 9))])
def test_cells_show_and_can_be_drawn_while_a_run_waits(compiled, start_window, rule, bounds):
    user, square = start_window(), get_tiling("square")
    user.show(Pattern.from_cells(square, rule, BLINKER[:2], bounds=bounds))
    user.keys("Return")
    user.click_cells(BLINKER[2])
    assert user.settle().pattern.generation == 0
    assert "Getting ready" in user.window.banner.message.text()
    points = square.centres(square.checked([*BLINKER, (6, 6, 0)]))
    *live, dead = drafted = [user.colour_at(point) for point in points]
    assert len(set(live)) == 1
    assert dead not in live

    user.simulation.set_running(True)
    compiled.set()
    user.wait_until(lambda: user.frame().pattern.generation > 1)
    user.keys("Ctrl+R")
    user.settle()
    assert user.live() == set(BLINKER)
    assert [user.colour_at(point) for point in points] == drafted


def test_cubes_are_drafted_until_their_own_kernels_are_compiled(user, monkeypatch):
    compiled = threading.Event()
    monkeypatch.setattr(simulation, "unloaded_painter", lambda space: lambda: None)
    # Loading waits like this while another tab's worker is compiling.
    monkeypatch.setattr(warm_up, "loads", lambda exercise: compiled.wait(60))
    user.show(CUBE_GLIDER)
    user.keys("W")  # the view still answers
    user.settle()
    draft = user.simulation.picture.pixels
    compiled.set()
    assert 0.01 < (draft != draft[0, 0]).mean() < 0.5
    user.wait_until(lambda: (user.simulation.picture.pixels != draft).mean() > 0.5)


def test_a_draft_of_any_periodic_tiling_loads_no_numba():
    code = """
import sys
from tessellife.app.document.document import Contents, Document, Source
from tessellife.app.views.colours.palette import theme_palette
from tessellife.app.views.frame import Frame
from tessellife.app.views.table import view_of
from tessellife.core import Pattern
from tessellife.tilings import get_tiling

rules = {"pythagorean": "B3/S23", "hexagonal": "B2/S34H", "line": "W110", "cubic": "4555"}
for name, rule in rules.items():
    pattern = Pattern.from_cells(get_tiling(name), rule, [(0, 0, 0)])
    universe, view = Document(Source(Contents(pattern))).universe, view_of(pattern.tiling)
    universe.set([(1, 0, 0)])
    assert bool(universe.hashlife_obstacle) == (name == "cubic")
    assert view.draft(Frame(universe.snapshot(), view.first_camera), theme_palette("dark")).outlines
print("numba" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-P", "-c", code], text=True) == "False\n"


def test_the_window_starts_without_the_view_of_three_dimensions():
    code = "import sys, tessellife.app.gui.window; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-P", "-c", code], text=True)
    assert "views.plane" in loaded and "views.solid" not in loaded


def test_compiling_apart_leaves_nothing_to_compile_here():
    shares = []
    warm_up.compile_apart(warm_up.FIRST, 1, shares.append)
    assert {0, 0.5} <= set(shares)
    assert all(map(warm_up.loads, warm_up.FIRST))


def test_preparing_leaves_no_kernel_for_a_first_verdict_to_compile():
    code = """
from numba.core.dispatcher import Dispatcher
import gc
from tessellife.app.background.warm_up import EVERY
from tessellife.core import Pattern, identify
from tessellife.patterns import load
from tessellife.patterns.catalogue.entries import LIBRARY_FOLDER
from tessellife.tilings import get_tiling
for exercise in EVERY:
    exercise()
def count():
    return sum(len(each.signatures) for each in gc.get_objects() if isinstance(each, Dispatcher))
before = count()
identify(Pattern.from_cells(get_tiling("{4,5}"), "B346/S147", [(), (0,), (1,), (2,), (3,), (0, 0)]))
identify(load(LIBRARY_FOLDER / "square" / "gosper-glider-gun.tlife"))
print(count() - before)
"""
    assert subprocess.check_output([sys.executable, "-P", "-c", code], text=True).strip() == "0"


def test_loading_stops_at_a_kernel_that_is_not_compiled():
    import numba

    kernel = numba.njit(lambda: 1)
    assert not warm_up.loads(kernel)
    assert not kernel.signatures


def test_compiling_apart_can_be_stopped():
    def stop(share):
        raise Cancelled

    with pytest.raises(Cancelled):
        warm_up.compile_apart(warm_up.EVERY, 2, stop)


def test_a_command_that_waits_for_the_later_kernels_is_given_the_notice(
    compiled, start_window, monkeypatch
):
    monkeypatch.setattr(kernel_loader, "loads", lambda exercise: exercise in warm_up.FIRST)
    user, done = start_window(), threading.Event()
    banner = user.window.banner
    user.settle()
    assert banner.isHidden()
    user.simulation.send(lambda document: done.wait(60))
    user.wait_until(lambda: banner.isVisible() and "Getting ready" in banner.message.text())
    done.set()
    user.wait_until(banner.isHidden)
