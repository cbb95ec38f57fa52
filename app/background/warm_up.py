"""Loading every kernel that the window uses before it is needed, so that no click waits for one."""

from collections.abc import Callable
from typing import Any

from numba.core import event

from ...core import Universe
from ...core.stores.quadtree import Quadtree
from ...tilings import get_tiling
from ..views.colours.palette import Palette
from ..views.frame import Frame
from ..views.plane.viewport import Viewport
from ..views.table import view_of


def warm_up(
    palette: Palette,
    on_compile: Callable[[], None],
    on_ready: Callable[[], None],
    is_stopping: Callable[[], bool],
) -> None:
    """Load or compile the window's kernels, by running and painting some tiny patterns.

    `on_compile` is called if a kernel is not in the disk cache, and `on_ready` once squares can be
    drawn and run, since nobody should wait for the rest.
    """

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: Any) -> None:
            on_compile()

        def on_end(self, _: Any) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        for name, scale in (("square", 10), ("square", 0.2), ("penrose-rhomb", 0.1)):
            if is_stopping():
                return
            if name != "square":
                on_ready()
            universe = Universe(get_tiling(name), "Life")
            universe.set([0, 0, 0])
            view = Viewport(scale=scale, width=8, height=8)
            view_of(universe.tiling).painter().render(
                Frame(universe.snapshot(view.box), view), palette
            )
            universe.step()
        if not is_stopping():
            # Its memory is so small that it must collect garbage, which has kernels too.
            universe = Universe(get_tiling("square"), "Life", memory_limit=2**15, engine="hashlife")
            universe.set([(1, 0, 0), (2, 0, 0), (0, 1, 0), (1, 1, 0), (1, 2, 0)])
            universe.step(256)
            tree = Quadtree.from_store(universe.snapshot().store)
            far = Viewport(scale=0.01, width=8, height=8)
            view_of(universe.tiling).painter().render(
                Frame(universe.snapshot().changed(store=tree), far), palette
            )
