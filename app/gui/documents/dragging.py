"""Moving the selected cells by dragging them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject

from ....core import Pattern
from ....core.editing.selection import Selection
from ....tilings.rigid import Place
from ...document.document import Document
from ...document.editing.paste_policy import Landing, put_down_lifted
from ...views.camera import Spot
from ..canvas.floating import Floating
from ..canvas.selector import Selector
from .simulation import Simulation


class Dragging(QObject):
    """Floats the cells that the selector takes hold of. `move` has the worker put them down."""

    def __init__(
        self,
        simulation: Simulation,
        selector: Selector,
        floating: Floating,
        move: Callable[[Callable[[Document], Selection | None]], None],
    ):
        super().__init__(selector)
        self._simulation, self._move = simulation, move
        self._selector, self._floating = selector, floating
        self._lifted_at = (0, 0)
        """The revision and generation from which the dragged cells were taken."""
        simulation.picture_changed.connect(self._end_outdated_drag)
        selector.lifted.connect(self._lift)
        selector.dropped.connect(self._drop)

    def _lift(self, held_at: Place) -> None:
        """Pick up the selected cells, so that they float with the pointer as it drags."""
        area = self._selector.selection
        if area is None:  # Esc dropped it after the press
            return
        self._simulation.set_running(False)

        def float_it(part: Pattern, revision: int) -> None:
            def drop(landing: Landing) -> None:
                self._move(partial(put_down_lifted, landing=landing, area=area))

            if not part.is_blank:
                self._floating.start(part, drop, held_at)
                self._lifted_at = revision, part.generation

        self._simulation.ask(
            lambda document: (area.rejoined(document.copy(area)), document.revision),
            lambda got: float_it(*got),
        )

    def _end_outdated_drag(self) -> None:
        """Let go of lifted cells if the universe has changed, since they are no longer its own."""
        frame, landing = self._simulation.frame, self._floating.landing
        if not (frame and landing and landing.lifted and self._simulation.is_up_to_date):
            return
        if (frame.course.revision, frame.pattern.generation) != self._lifted_at:
            self._floating.cancel()

    def _drop(self, spot: Spot) -> None:
        """Put down the lifted cells where the drag ended."""
        # By way of the worker, so that it comes after the lift however short the drag was.
        self._simulation.ask(lambda document: None, lambda _: self._floating.release(spot))
