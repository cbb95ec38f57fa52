"""How smooth the real window stays. With no display, it is off screen."""

import itertools
import math
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import psutil
from measuring import Row, seconds, sized
from PySide6.QtCore import QEventLoop, QSize, Qt, QTimer
from PySide6.QtWidgets import QApplication

from tessellife.app.gui.process import launch
from tessellife.core import Patch, Pattern, Torus, Universe
from tessellife.tilings import get_tiling, plane_of

WIDTH, HEIGHT, SECONDS = 1600, 1000, sized(4, 0.2)
SIDE, LARGE_SIDE, PENROSE_SIDE = sized((2048, 4096, 1150), (64, 128, 30))
"""Of 4 and 16 million squares, and of a million kites and darts."""
CLOUD_SIDES = sized((64, 256), (12, 24))
CLOUD_PICTURE, DISC_WINDOW = QSize(1200, 900), QSize(1400, 900)
RESTLESS = "B34/S34"
"""Keeps Penrose tiles and squares alike dense and busy."""
_LONGEST_WAIT = 600
_SCREEN_RATE = 60


class Watched(NamedTuple):
    """How smoothly the window ran while it was watched."""

    pictures_a_second: float
    generations_a_second: float
    longest_stall: float
    """The time by which a 2 ms timer on the GUI thread came late."""

    def __str__(self) -> str:
        return (
            f"{self.pictures_a_second:.0f} new pictures a second, at "
            f"{self.generations_a_second:,.0f} gen/s; longest stall {seconds(self.longest_stall)}"
        )


def application() -> QApplication:
    """The Qt application, which is made if need be, and off screen if there is no display."""
    if sys.platform == "linux" and not os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    running = QApplication.instance()
    return running if isinstance(running, QApplication) else QApplication([])


def spin(duration: float) -> None:
    """Run Qt's event loop for so many seconds."""
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * duration), loop.quit)
    loop.exec()


def square_soup(side: int) -> Pattern:
    cells = np.argwhere(np.random.default_rng(1).random((side, side, 1)) < 0.5)
    return Pattern.from_cells(get_tiling("square"), RESTLESS, cells, bounds=Torus(side, side))


def penrose_soup(side: float, bounds: Patch | None = None) -> Pattern:
    tiling = plane_of(get_tiling("penrose-kite-dart"))
    cells = tiling.cells_in(0, 0, side, side)
    alive = np.random.default_rng(1).random(len(cells)) < 0.4
    return Pattern.from_cells(tiling, RESTLESS, cells[alive], bounds=bounds)


def clouds(side: int) -> Pattern:
    cells = np.argwhere(np.random.default_rng(1).random((side,) * 3) < 0.5)
    bounds = Torus(side, side, depth=side)
    return Pattern.from_cells(get_tiling("cubic"), "13-26/13-14,17-19/2/M", cells, bounds=bounds)


def disc_glider(generations: int) -> Pattern:
    """The glider of {7,3} after a flight, in which it crosses a ring in about two generations."""
    cells = [(), (0,), (0, 1), (1, 0), (3,), (3, 1), (3, 2), (4, 0), (4, 1, 0), (6, 2)]
    return Pattern.from_cells(get_tiling("{7,3}"), "B2/S34", cells).after(generations)


def ash(soup: Pattern, generations: int) -> Pattern:
    """What a soup becomes under Life after so many generations."""
    universe = Universe.from_pattern(soup.with_rule("Life"))
    universe.step(sized(generations, 10))
    return universe.snapshot()


@contextmanager
def running(pattern: Pattern) -> Iterator[Any]:
    """The pane of a new window that runs flat out."""
    application()
    with tempfile.TemporaryDirectory() as home:
        window, opened = launch.open_window([], Path(home)), []
        try:
            window.resize(WIDTH, HEIGHT)
            spin(0.1)
            deadline = time.monotonic() + _LONGEST_WAIT
            window.opener.open_pattern(pattern, then=lambda *_: opened.append(True))
            pane = window.workspace.pane
            while not (opened and pane.simulation.is_up_to_date):
                if time.monotonic() > deadline:
                    raise SystemExit("the window did not open the pattern")
                spin(0.05)
            window.speed.set_speed(math.inf)
            pane.simulation.set_running(True)
            yield pane
        finally:
            window.shut_down()
            window.close()


def watch(pane: Any, scale: float | None = None, is_moving: bool = False) -> Watched:
    """Measure a running pane for some seconds, at a scale or with all its cells in view."""
    canvas, simulation, steps = pane.canvas, pane.simulation, itertools.count()
    ticks: list[float] = []
    generations: list[int] = []

    def wander() -> None:
        step = next(steps)
        canvas.pan(8 * math.cos(step / 30), 8 * math.sin(step / 30))
        canvas.zoom(1.01 if step // 50 % 2 else 1 / 1.01)

    def note_picture() -> None:
        generations.append(simulation.frame.pattern.generation)

    if scale is not None:
        canvas.zoom(scale / canvas.camera.scale)
    spin(SECONDS / 2)
    ticker, mover = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer), QTimer(interval=16)
    ticker.timeout.connect(lambda: ticks.append(time.perf_counter()))
    mover.timeout.connect(wander)
    note_picture()
    simulation.picture_changed.connect(note_picture)
    ticker.start()
    if is_moving:
        mover.start()
    ticks.append(time.perf_counter())
    spin(SECONDS)
    ticks.append(time.perf_counter())
    ticker.stop()
    mover.stop()
    simulation.picture_changed.disconnect(note_picture)
    duration = ticks[-1] - ticks[0]
    return Watched(
        (len(generations) - 1) / duration,
        (generations[-1] - generations[0]) / duration,
        float(np.diff(ticks).max()) - 0.002,
    )


def watch_scenes() -> dict[str, Watched]:
    seen = {}
    with running(square_soup(SIDE)) as pane:
        seen["Busy: 4 million squares, 8 pixels a tile"] = watch(pane, 8)
        seen["Busy: the same, while panning and zooming"] = watch(pane, 8, is_moving=True)
    soup = square_soup(LARGE_SIDE)
    with running(soup) as pane:
        seen["Busy: 16 million squares in view"] = watch(pane)
    with running(ash(soup, 10_000)) as pane:
        seen["Settled: 16 million squares in view"] = watch(pane)
    soup = penrose_soup(PENROSE_SIDE, Patch(0, 0, PENROSE_SIDE, PENROSE_SIDE))
    with running(soup) as pane:
        seen["Busy: a million kites and darts in view"] = watch(pane)
    with running(ash(soup, 500)) as pane:
        seen["Settled: a million kites and darts in view"] = watch(pane)
        seen["Settled: the same at 11 pixels a tile, while panning and zooming"] = watch(
            pane, 10, is_moving=True
        )
    for side in CLOUD_SIDES:
        with running(clouds(side)) as pane:
            canvas = pane.canvas
            pane.window().resize(pane.window().size() - canvas.size() + CLOUD_PICTURE)
            canvas.set_camera(canvas.camera.changed(shows_slice=False))
            canvas.zoom(1.01**25)  # so that it is zoomed as far in from a fit as out
            seen[f"Clouds: a {side}³ torus at 1200 × 900, turning and zooming"] = watch(
                pane, is_moving=True
            )
    return seen


def smoothness() -> Iterator[Row]:
    """Watch the window on large soups under B34/S34, and on the ash that they leave in Life."""
    for scene, seen in watch_scenes().items():
        ratio = seen.pictures_a_second / _SCREEN_RATE
        yield Row(scene, str(seen), f"the screen's {_SCREEN_RATE}", f"{ratio:.2f}×")


def disc_dragging() -> Iterator[Row]:
    """Drag and zoom the disc of {7,3}, near the root and far out, while its glider flies off."""
    for place, generations in ("at the root", 0), ("at ring 50,000", sized(100_000, 400)):
        with running(disc_glider(generations)) as pane:
            pane.window().resize(DISC_WINDOW)
            for pace, speed in ("10 gen/s", 10), ("full speed", math.inf):
                pane.window().speed.set_speed(speed)
                seen = watch(pane, is_moving=True)
                ratio = f"{seen.pictures_a_second / _SCREEN_RATE:.2f}×"
                scene = f"Dragging the disc {place}, at {pace}"
                yield Row(scene, str(seen), f"the screen's {_SCREEN_RATE}", ratio)


def ten_minutes() -> Iterator[Row]:
    """Run two windows flat out with trails for ten minutes, and note their memory after each.

    The torus fills its timeline. The other soup's gliders keep HashLife making new nodes.
    """
    unbounded = square_soup(256).changed(bounds=None).with_rule("Life")
    with running(square_soup(512).with_marks()) as torus, running(unbounded.with_marks()) as plane:
        sizes = []
        for _ in range(10):
            spin(sized(60, 0.1))
            sizes.append(f"{psutil.Process().memory_info().rss / 2**20:.0f}")
        reached = (f"{pane.simulation.frame.pattern.generation:,}" for pane in (torus, plane))
        yield Row(
            f"Memory after each of ten minutes with trails, to generations {' and '.join(reached)}",
            f"{', '.join(sizes)} MB",
        )
