"""Offering Follow when the pattern is out of sight, or when Follow has just ended."""

from PySide6.QtCore import QEvent, QObject, QTimer

from ..canvas.banner import Banner
from ..canvas.canvas import Canvas
from .simulation import Simulation

_GONE = "The live cells are out of sight."
_ENDED = "Follow is off, since you chose where to look."
_MOST_CELLS = 2000
"""A larger pattern would take too long to look for."""


class FollowOffer(QObject):
    """Offers Follow in the banner, once each time that a run takes the cells out of sight."""

    def __init__(self, canvas: Canvas, simulation: Simulation, banner: Banner):
        super().__init__(canvas)
        self._canvas, self._simulation, self._banner = canvas, simulation, banner
        self._has_told = False
        self._timer = QTimer(self, singleShot=True, interval=300)
        self._timer.timeout.connect(self._look)
        simulation.picture_changed.connect(self._look_soon)
        canvas.steered_away.connect(self._tell_of_end)
        canvas.follow_changed.connect(self._withdraw)
        canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide:  # the banner is every tab's
            self._withdraw()
        return False

    def _look_soon(self) -> None:
        if (self._simulation.is_running or self._has_told) and not self._timer.isActive():
            self._timer.start()

    def _look(self) -> None:
        canvas, frame = self._canvas, self._simulation.frame
        if (
            frame
            and 0 < frame.population <= _MOST_CELLS
            and frame.pattern.store.population <= _MOST_CELLS  # with its marks
            and canvas.isVisible()
            and not self._simulation.view_settings.follow
            and not canvas.view.sees_cells(frame.camera, frame.pattern)
        ):
            if not self._has_told:
                self._banner.cut_hint_short()
            if not self._has_told and self._banner.isHidden():
                self._has_told = True
                self._banner.announce(_GONE)
                self._banner.offer("Follow", self._follow)
        elif self._has_told:
            self._withdraw()

    def _tell_of_end(self) -> None:
        self._banner.hint(_ENDED)
        self._banner.offer("Follow", self._follow)

    def _follow(self) -> None:
        self._canvas.set_following(True)

    def _withdraw(self) -> None:
        self._has_told = False
        if not self._banner.isHidden():
            self._banner.withdraw(_GONE)
            self._banner.withdraw(_ENDED)
