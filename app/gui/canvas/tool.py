"""What the left button does."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Protocol

from PySide6.QtCore import Qt

from ....tilings.arrays import Cells
from ...views.camera import Spot
from ...views.view import View


class Tool(Protocol):
    """What the canvas hands the left button's presses, drags and releases to."""

    cursor: Qt.CursorShape

    def press(self, spot: Spot) -> None: ...

    def drag(self, spot: Spot) -> None: ...

    def release(self, spot: Spot) -> None: ...


class CellTool(ABC):
    """A tool that is handed the cells which a stroke passes over, so it works in any view."""

    least_tile_pixels: float
    too_small: str
    """What to say when cells look smaller than that."""

    def __init__(self, view: View[Any], hint: Callable[[str], None]):
        self._view, self._hint = view, hint
        self._last_spot: Spot | None = None

    @abstractmethod
    def begin(self, cell: Cells) -> None:
        """Start a stroke. `cell` has one row, or none if the stroke starts beside the universe."""

    @abstractmethod
    def extend(self, cells: Cells) -> None:
        """Take the next cells of the stroke."""

    def press(self, spot: Spot) -> None:
        self._last_spot = None
        if self._view.tile_pixels(spot.camera) < self.least_tile_pixels:
            self._hint(self.too_small)
        else:
            self._last_spot = spot
            self.begin(self._view.pick(spot))

    def drag(self, spot: Spot) -> None:
        if self._last_spot not in (None, spot):
            self.extend(self._view.pick(spot, self._last_spot))
            self._last_spot = spot

    def release(self, spot: Spot) -> None:
        self.drag(spot)
        self._last_spot = None
