"""Small pictures of patterns, still or moving, drawn on threads of their own."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from ...core import Pattern, Universe
from ..background.processes import Cancelled
from ..background.warm_up import prepare
from ..views.colours.palette import Palette
from ..views.table import view_of
from .sketching import card_of
from .widgets import expected

THUMBNAIL_SIDE = 60
LONGEST_ANIMATION = 64
_MOST_KEPT = 300


def draw_phases(
    pattern: Pattern, period: int, palette: Palette, pixel_ratio: float
) -> list[QImage]:
    """Draw a thumbnail of each generation of one period. The view flies along with a spaceship."""
    view, generations = view_of(pattern.tiling), [pattern.live]
    if steps := max(view.glimpse - 1, period if period > 1 else 0):
        universe = Universe.from_pattern(pattern)
        for _ in range(steps):
            universe.step()
            generations.append(universe.snapshot().live)
    size = view.resized(view.first_camera, THUMBNAIL_SIDE, THUMBNAIL_SIDE, pixel_ratio)
    sketches = view.sketches(generations, pattern, size, palette)[:period]
    return [card_of(each, palette.dead[0], palette.outline) for each in sketches]


class Thumbnails(QObject):
    """A cache that draws a picture the first time that it is asked for, and then its animation."""

    arrived = Signal()
    _drawn = Signal(object, object)
    _failed = Signal(object)

    def __init__(self, palette: Palette, kernels_loaded: Event):
        super().__init__()
        self._kernels_loaded = kernels_loaded
        self.palette = palette
        self._images: OrderedDict[Hashable, Sequence[QImage]] = OrderedDict()
        self._pool = ThreadPoolExecutor(1, "tessellife-thumbnails")
        self._animator = ThreadPoolExecutor(1, "tessellife-animations")
        """A second thread for animations, so that still pictures need not wait for the kernels."""
        self._drawn.connect(self._keep)
        self._failed.connect(self._raise_fault)
        self._is_stopped = False

    def get(
        self, name: Hashable, source: Callable[[], Pattern], period: int, pixel_ratio: float
    ) -> Sequence[QImage]:
        """A pattern's thumbnails so far: none, the first phase, or all. `arrived` tells of more.

        `name` is its key in the cache, and `source` loads it on the drawing thread.
        """
        palette, period = self.palette, period if period <= LONGEST_ANIMATION else 1
        key = name, palette, pixel_ratio

        def draw(phases: int) -> None:
            if key not in self._images:  # it was scrolled past long ago
                return
            if phases > 1:
                self._kernels_loaded.wait()
            try:
                prepare((pattern := source()).tiling, self._check_stop)
                self._drawn.emit(key, draw_phases(pattern, phases, palette, pixel_ratio))
                if phases < period:
                    self._animator.submit(draw, period)
            except Exception as error:  # the pool would keep it to itself
                self._failed.emit(error)

        if self._is_stopped:
            return ()
        if key not in self._images:
            self._images[key] = ()
            self._pool.submit(draw, 1)
            if len(self._images) > _MOST_KEPT:
                self._images.popitem(last=False)
        self._images.move_to_end(key)
        return self._images[key]

    def stop(self) -> None:
        """Draw no more, and wait for the picture in hand."""
        self._is_stopped = True
        for pool in (self._pool, self._animator):
            pool.shutdown(cancel_futures=True)

    def _check_stop(self, share_done: float) -> None:
        if self._is_stopped:
            raise Cancelled

    def _raise_fault(self, error: Exception) -> None:
        """Raise a fault of the program. What is wrong with a bad pattern is said when it opens."""
        expected(error)

    def _keep(self, key: Hashable, images: Sequence[QImage]) -> None:
        """Cache newly drawn phases, unless they have been pushed out meanwhile."""
        if key in self._images:
            self._images[key] = images
            self.arrived.emit()
