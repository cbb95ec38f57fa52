"""Loading or compiling kernels before they are needed, by running and painting tiny patterns."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeAlias

from ...core import Pattern, Universe, identify
from ...core.stores.quadtree import Quadtree
from ...tilings import Space, get_tiling
from ...tilings.needs import Need, hyperbolic_of, is_met, solid_of
from ..views.camera import Spot
from ..views.colours.colouring import Colouring
from ..views.colours.palette import theme_palette
from ..views.frame import Frame
from ..views.plane.viewport import Viewport
from ..views.table import view_of
from .processes import Cancelled, Process

Exercise: TypeAlias = Callable[[], object]
"""A moment's work that calls some kernels."""


def _one_cell(tiling: str) -> Universe:
    return Universe.from_pattern(Pattern.from_cells(get_tiling(tiling), "Life", (0, 0, 0)))


def _glider() -> Pattern:
    cells = [(1, 0, 0), (2, 1, 0), (0, 2, 0), (1, 2, 0), (2, 2, 0)]
    return Pattern.from_cells(get_tiling("square"), "Life", cells)


def _paint(pattern: Pattern, scale: float) -> None:
    camera = Viewport(scale=scale, width=8, height=8)
    view_of(pattern.tiling).painter().render(Frame(pattern, camera), theme_palette("light"))


def _step(tiling: str) -> None:
    _one_cell(tiling).step()


def _show(tiling: str, scale: float) -> None:
    _paint(_one_cell(tiling).snapshot(), scale)


def _step_cubes() -> None:
    universe = _one_cell("cubic")
    universe.step()
    universe.snapshot()


def _leap() -> None:
    # Its memory is so small that it must collect garbage, which has kernels too.
    universe = Universe.from_pattern(_glider(), memory_limit=2**15, engine="hashlife")
    universe.step(256)
    later = universe.snapshot()
    _paint(later.changed(store=Quadtree.from_store(later.store)), 0.01)


def _show_cubes() -> None:
    pattern = Pattern.from_cells(get_tiling("cubic"), "Life 4555", (0, 0, 0))
    view = view_of(pattern.tiling)
    camera = view.resized(view.first_camera, 16, 8, 1)
    frame = Frame(pattern, camera, (pattern.store,), colouring=Colouring.AGE)
    view.painter().render(frame, theme_palette("light"))


def _use_disc() -> None:
    pattern = Pattern.from_cells(get_tiling("{7,3}"), "B2/S34", [(), (0,)])
    view, universe = view_of(pattern.tiling), Universe.from_pattern(pattern)
    universe.step()
    camera = view.resized(view.first_camera, 8, 8, 1)
    view.painter().render(Frame(universe.snapshot(), camera), theme_palette("light"))
    view.pick(Spot(camera, (4, 4)))


def _identify() -> None:
    # The R-pentomino is long without a period, and leaves gliders whose courses must be checked.
    cells = [(1, 0, 0), (2, 0, 0), (0, 1, 0), (1, 1, 0), (1, 2, 0)]
    identify(Pattern.from_cells(get_tiling("square"), "Life", cells))


def _identify_in_disc() -> None:
    # These become a glider, whose verdict needs more kernels than an oscillator's.
    cells = [(), (2,), (3,), (4,), (0, 0), (1, 0), (3, 0), (5, 0), (6, 0)]
    identify(Pattern.from_cells(get_tiling("{7,3}"), "B2/S34", cells))


FIRST: Sequence[Exercise] = (partial(_step, "square"), partial(_show, "square", 10))
"""What running and showing a periodic tiling needs. The window's runs wait only for these."""
LATER: Sequence[Exercise] = (
    partial(_show, "square", 0.2),
    partial(_step, "penrose-rhomb"),
    partial(_show, "penrose-rhomb", 0.1),
    _leap,
    _step_cubes,
    _show_cubes,
    _use_disc,
)
EVERY: Sequence[Exercise] = (*FIRST, _identify, *LATER, _identify_in_disc)
"""With the verdict's, which the window's own process never needs."""
_PAINTERS: dict[Need, Exercise] = {solid_of: _show_cubes}
"""For the spaces that cannot be painted at all after only the first, what they need."""
_PLACERS: dict[Need, Exercise] = {hyperbolic_of: _use_disc}
"""For the spaces that need kernels even to say where a cell lies, what they need."""
_loaded: set[Exercise] = set()


def needs_preparing(space: Space) -> bool:
    """Whether a space's view must be left alone until `prepare` has returned."""
    return any(is_met(need, space) for need in _PLACERS)


def prepare(space: Space, progress: Callable[[float], None] = lambda share: None) -> None:
    """Load the kernels without which a space's view can do nothing, or wait while they compile."""
    for need, exercise in _PLACERS.items():
        if is_met(need, space):
            load_or_compile(exercise, progress)


def unloaded_painter(space: Space) -> Exercise | None:
    """The exercise of a space's own painter, if it has one whose kernels are not yet loaded."""
    own = (each for need, each in _PAINTERS.items() if is_met(need, space))
    return next((each for each in own if each not in _loaded), None)


def load_or_compile(exercise: Exercise, progress: Callable[[float], None]) -> None:
    """Load an exercise's kernels, after having another process compile them if need be."""
    if exercise not in _loaded and not loads(exercise):
        compile_apart([exercise], 1, progress)
        exercise()
        _loaded.add(exercise)


def loads(exercise: Exercise) -> bool:
    """Load an exercise's kernels from disk. Returns False at the first that is not there."""
    from numba.core import event  # late, since the window need not wait for it

    thread = threading.current_thread()

    class Refusal(event.Listener):  # type: ignore[misc]
        def on_start(self, _: Any) -> None:
            if threading.current_thread() is thread:
                raise Cancelled

        def on_end(self, _: Any) -> None:
            pass

    try:
        with event.install_listener("numba:compile", Refusal()):
            exercise()
    except Cancelled:
        return False
    _loaded.add(exercise)
    return True


def compile_apart(
    exercises: Sequence[Exercise],
    cores: int,
    progress: Callable[[float], None],
    is_urgent: bool = True,
) -> None:
    """Compile the exercises' kernels to disk in other processes, so that this one stays lively.

    `progress` is told the share that is done many times a second, and may raise to stop at once.
    """
    waiting, done = iter(exercises), list[object]()

    def serve() -> None:
        process = Process(is_urgent)
        try:
            for exercise in waiting:
                done.append(process.perform(partial(perform, exercise), progress, is_cancelled))
        finally:
            process.stop()

    def is_cancelled() -> bool:
        progress(len(done) / len(exercises))
        return False

    with ThreadPoolExecutor(cores) as pool:
        for server in [pool.submit(serve) for _ in range(min(cores, len(exercises)))]:
            server.result()


def perform(exercise: Exercise, progress: object) -> None:
    """An exercise, as work for another process."""
    exercise()
