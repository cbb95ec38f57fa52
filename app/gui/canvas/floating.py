"""A pattern that follows the pointer until it is put down."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import numpy as np
from PySide6.QtCore import QObject, Qt, Signal

from ....core import Pattern, TessellifeError
from ....tilings.arrays import Points
from ....tilings.rigid import AnySymmetry, Place
from ....tilings.symmetry import Placement
from ...background.inspection import lane_of
from ...document.editing.floating import FloatingPattern
from ...document.editing.paste_policy import Landing
from ...document.editing.pasting import PasteMode
from ...views.camera import Spot
from ...views.handling import MOST_CELLS_SHOWN, Handling
from ...views.overlays import Outlines
from ...views.plane.lane import Lane
from ...views.plane.viewport import viewport_of
from ...views.table import handling_of
from ...views.view import Extent
from ..documents.simulation import Simulation
from ..jobs import Job
from .banner import Banner
from .canvas import Canvas
from .caption import Caption

_MOST_CELLS_IN_A_SHIP = 5000

Change: TypeAlias = Callable[[FloatingPattern], FloatingPattern]
PutDown: TypeAlias = Callable[[Landing], object]


class Floating(QObject):
    """The tool that carries a pasted or lifted pattern until a click puts it down.

    Finding a place can take a while, so each change is made in the background, in order.
    """

    cursor = Qt.CursorShape.DragCopyCursor
    ended = Signal()
    moved = Signal()
    landing_changed = Signal()
    """Floating has begun or ended, or putting the pattern down would now give something else."""

    def __init__(self, canvas: Canvas, simulation: Simulation, banner: Banner):
        super().__init__(canvas)
        self._canvas, self._simulation, self._banner = canvas, simulation, banner
        self.lane: Lane | None = None
        """Where it would fly, if it is a spaceship."""
        self._lane_layer = canvas.add_layer()
        self._layer = canvas.add_layer()
        self.caption = Caption(canvas, simulation)
        self.paste_mode = PasteMode.ADD
        self._held: FloatingPattern | None = None
        self._own_lane: Lane | None = None
        self._job: Job | None = None
        self._lane_job: Job | None = None
        self._changes: deque[Change] = deque()
        self._pointer_move: Change | None = None
        self._is_dropping = self._stays = self._has_complained = False
        self.placement: Placement | None = None
        canvas.pointer_moved.connect(self._follow)

    @property
    def is_active(self) -> bool:
        return self._held is not None

    @property
    def _handling(self) -> Handling:
        return handling_of(self._canvas.view)

    @property
    def landing(self) -> Landing | None:
        """What putting it down now would do, or None if it has no place."""
        if self._held is None or self.placement is None:
            return None
        mode = PasteMode.ADD if self._lifted else self.paste_mode
        return Landing(self._held.pattern, self.placement, mode, self._lifted)

    def choose_paste_mode(self, mode: PasteMode) -> None:
        self.paste_mode = mode
        if self.is_active:
            self.landing_changed.emit()

    def start(
        self,
        pattern: Pattern,
        put_down: PutDown,
        held_at: Place = None,
        is_from_here: bool = True,
    ) -> None:
        """Float a paste, or lift cells that are `held_at` a place. `put_down` gets the landing."""
        self.cancel()
        self._held, self._put_down = FloatingPattern(pattern, held_at, is_from_here), put_down
        self._lifted = None if held_at is None else pattern.store
        self.landing_changed.emit()
        self._follow(self._canvas.pointer or self._canvas.middle)
        if self._handling.has_lanes and pattern.population <= _MOST_CELLS_IN_A_SHIP:
            self._lane_job = Job(partial(lane_of, pattern), in_process=True)
            self._lane_job.start(self, self._take_lane)

    def turn(self, symmetry: AnySymmetry, viewer: Place) -> None:
        self._change(lambda held: held.turned(symmetry, viewer))
        self._follow(self._canvas.pointer)  # it may now rest otherwise on what is under it

    def nudge(self, direction: Points, viewer: Place) -> None:
        """Move the pattern to the next place in a direction where it fits."""
        self._change(lambda held: held.nudged(direction, viewer))

    def advance(self) -> None:
        """Run the floating pattern for one generation."""
        self._change(FloatingPattern.advanced)

    def drop(self, stays: bool = False) -> None:
        """Put it down where it is shown. If it `stays`, a paste floats on, for another copy."""
        self._change(FloatingPattern.settled)
        self._is_dropping, self._stays = True, stays and self._lifted is None

    def drop_at(self, spot: Spot, stays: bool = False) -> None:
        if self.is_active:
            self._follow(spot)
            self.drop(stays)

    def cancel(self) -> None:
        """Stop carrying the pattern, without putting it down."""
        if self._held is None:
            return
        jobs = self._job, self._lane_job
        self._held = self._job = self._lane_job = self._own_lane = self.placement = None
        self._changes.clear()
        self._is_dropping = False
        for job in filter(None, jobs):
            job.cancel()
        self._layer.set_shapes([])
        self.caption.clear()
        self._show_lane()
        self.landing_changed.emit()
        self.ended.emit()

    def press(self, spot: Spot) -> None:
        pass

    def drag(self, spot: Spot) -> None:
        pass

    def release(self, spot: Spot) -> None:
        self.drop_at(spot, stays=Qt.KeyboardModifier.ShiftModifier in self._canvas.modifiers)

    def _follow(self, spot: Spot | None) -> None:
        """Move the pattern to where the pointer is."""
        if spot is not None and self.is_active and not self._is_dropping:
            if self._changes and self._changes[-1] is self._pointer_move:
                self._changes.pop()  # only the pointer's last place matters
            frame = self._simulation.frame
            shown = frame.pattern if frame and self._lifted is None else None
            self._pointer_move = partial(_under, self._handling, spot, shown)
            self._change(self._pointer_move)

    def _change(self, change: Change) -> None:
        """Queue a change to the floating pattern."""
        if self.is_active and not self._is_dropping:
            self._changes.append(change)
            self._try_next()

    def _try_next(self) -> None:
        """Start on the next waiting change in the background, unless one is in hand."""
        if self._job is not None or not self._changes or self._held is None:
            return
        change, held = self._changes.popleft(), self._held
        handling, camera = self._handling, self._canvas.camera
        colour = self._simulation.palette.highlight

        def find(progress: object) -> tuple[FloatingPattern, list[Outlines], Extent]:
            changed = change(held)
            if changed.placement is None:
                return changed, [], None
            is_sample = changed.pattern.store.population >= MOST_CELLS_SHOWN
            return changed, *handling.ghost(changed.placement.cells, is_sample, camera, colour)

        self._job = Job(find).start(self, lambda found: self._show(*found), self._refuse)

    def _show(self, held: FloatingPattern, ghost: list[Outlines], extent: Extent) -> None:
        """Outline the pattern in its new place, or put it down if it has been dropped."""
        before = self.landing
        self._job, self._held, self.placement = None, held, held.placement
        landing = self.landing
        if held.problem is not None:
            self._complain(held.problem)
        elif self._has_complained:
            self._has_complained = False
            self._banner.end_hint()
        if self._is_dropping and not self._changes:
            self._is_dropping = False
            if not self._stays:
                self.cancel()
            if landing is not None:
                self._put_down(landing)
            if not self.is_active:
                return
        if not _are_alike(before, landing):
            self.landing_changed.emit()
        self.caption.write(extent, *held.describe())
        self._layer.set_shapes(ghost)
        self._show_lane()
        self._try_next()

    def _refuse(self, error: Exception) -> None:
        """Say why a change failed. The pattern stays as it was, unless the program is at fault."""
        self._job = None
        if not isinstance(error, TessellifeError):
            self.cancel()
        self._complain(error)
        self._try_next()

    def _complain(self, error: Exception) -> None:
        self._has_complained = True
        self._banner.complain(error)

    def _take_lane(self, lane: Lane | None) -> None:
        self._own_lane = lane
        self._show_lane()

    def _show_lane(self) -> None:
        lane = self._own_lane if self._held and self._held.behaves_the_same else None
        placement = self.placement
        self.lane = lane.moved(placement.motion) if lane and placement else None
        camera, colour = self._canvas.camera, self._simulation.palette.highlight
        shapes = self.lane.outlines(viewport_of(camera), colour) if self.lane else []
        self._lane_layer.set_shapes(shapes)
        self.moved.emit()


def _under(
    handling: Handling, spot: Spot, shown: Pattern | None, held: FloatingPattern
) -> FloatingPattern:
    """A floating pattern that has followed the pointer. It stays if that points at no place."""
    if held.placement is None:
        place = handling.place_at(spot)
        held = held.under(handling.place_in_view(spot.camera) if place is None else place)
    place = held.placement and handling.place_at(spot, shown, held.placement.cells)
    return held if place is None else held.under(place)


def _are_alike(first: Landing | None, second: Landing | None) -> bool:
    """Whether both put the same pattern on the same cells."""
    if first is None or second is None:
        return first is second
    is_same_place = np.array_equal(first.placement.cells, second.placement.cells)
    return first.pattern is second.pattern and is_same_place
