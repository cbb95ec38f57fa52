"""The thread that owns the running universe."""

import itertools
import math
import queue
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from ...core import TessellifeError
from ...core.engines import MEMORY_LIMIT
from ...core.instruments import Stride, stride_of
from ..document.document import Document, Source
from ..document.playback import Playback
from ..views.camera import Camera
from ..views.colours.colouring import OLDEST_AGE, Colouring
from ..views.frame import Course, Frame, Mark, Track
from ..views.table import view_of

Command = Callable[[Document], object]

FRAME_SECONDS = 1 / 60
_SLICE_SECONDS = 0.008
_MOVING_SECONDS = 0.1
"""For so long after the user moves the camera, it counts as moving."""
_TURN_WHILE_MOVING = 1 / 4
"""The share of the engine's usual turn that a run then takes before each frame."""
_PLOTS_EVERY_GENERATION = 1000
"""Up to this speed, every generation's population is sampled."""
_PLOT_POINTS = 1000
_MOST_MARKS = 300
_REVIEW_SECONDS = 0.25
"""The time spent on filling in the plot of a run that has been opened."""
_MOST_GENERATIONS_A_SLICE = 100_000
"""A cap for sleeping ash, which takes no time and would run the counter up at once."""
_FEW_CELLS = 2000
"""A frame of no more is slow only if they have flown far. A longer run would slow the next more."""
_SMALLEST_FOLLOWED = 2
"""With tiles of fewer pixels, a circuit or a machine goes by whole steps."""


@dataclass(frozen=True)
class ViewSettings:
    """How a document is watched. Only the newest settings matter, so they are not queued."""

    camera: Camera
    speed: float = 10
    """Generations a second, or infinity."""
    step: int = 1
    """Above 1, a run goes to the next multiple of this for each frame, if HashLife can run it."""
    follow: bool = False
    track: Track | None = None
    colouring: Colouring = Colouring.KIND
    supertile_level: int = 0
    is_shown: bool = True
    """A hidden document does not step. A run goes on when it is shown again."""


class Worker(threading.Thread):
    """Carries out commands in order, steps between them, and publishes frames.

    `publish` and `report` are called on this thread. A run waits for `kernels_loaded`, and edits
    do not.
    """

    def __init__(
        self,
        source: Source,
        settings: ViewSettings,
        publish: Callable[[Frame], None],
        report: Callable[[Exception], None],
        kernels_loaded: threading.Event,
        memory_limit: int = MEMORY_LIMIT,
    ):
        super().__init__(name="tessellife-worker", daemon=True)
        self._source, self._memory_limit = source, memory_limit
        self._settings, self._publish, self._report = settings, publish, report
        self._commands: queue.SimpleQueue[Command | None] = queue.SimpleQueue()
        self._kernels_loaded, self._has_reviewed = kernels_loaded, False
        self._stopping = False
        self.document: Document | None = None
        self.has_failed = False
        """Whether the document could not be opened."""
        self.commands_sent = self._commands_done = 0
        self._is_stale = True
        self._next_frame = self._moving_until = 0.0
        self._owed = 0.0
        """Steps that are due but not yet taken."""
        self._usual_turn = 0
        """The generations that the engine last took in one go, with the camera still."""
        self._last_tick = 0.0
        self._progress: deque[tuple[float, int]] = deque()

    def send(self, command: Command) -> None:
        """Queue a command, to be carried out on the worker's thread."""
        self.commands_sent += 1
        self._commands.put(command)

    def set_view(self, settings: ViewSettings) -> None:
        if settings.camera != self._settings.camera and not settings.follow:
            self._moving_until = time.monotonic() + _MOVING_SECONDS
        self._settings = settings
        self._commands.put(None)

    def stop(self) -> None:
        self._stopping = True
        self._commands.put(None)

    def run(self) -> None:
        try:
            document = self.document = Document(self._source, self._memory_limit)
        except Exception as error:
            self.has_failed = True
            self._report(error)
            return
        document.playback.keep_going = lambda: self._show_progress(document)
        while not self._stopping:
            try:
                self._review(document)
                self._obey(document)
                if not (self._is_stepping(document) and self._seconds_to_yield()):
                    self._step(document)
                if document.playback.goal is not None and self._settings.is_shown:
                    self._is_stale = True
                    document.playback.run_to(document.playback.goal)
                if self._is_stale and (
                    not self._is_stepping(document) or time.monotonic() >= self._next_frame
                ):
                    self._publish_frame(document)
            except Exception as error:  # the pattern outlives any one failure
                self._is_stale |= document.is_running or document.playback.goal is not None
                document.pause()
                self._report(error)
        document.universe.tiling.free_memory()

    def _review(self, document: Document) -> None:
        """Fill in the plot of the run that was opened, as soon as that can be stepped."""
        if self._kernels_loaded.is_set() and not self._has_reviewed:
            self._has_reviewed = self._is_stale = True
            with suppress(TessellifeError):  # the present is open, whatever its past needs
                document.playback.replay_past(document.playback.span[0], _REVIEW_SECONDS)

    def _is_stepping(self, document: Document) -> bool:
        return document.is_running and self._settings.is_shown and self._has_reviewed

    def _show_progress(self, document: Document) -> bool:
        """Publish a frame during a long command, and say whether that command may go on."""
        self._publish_frame(document)
        is_wanted = self._settings.is_shown and not self._stopping
        return is_wanted and self.commands_sent == self._commands_done

    def _obey(self, document: Document) -> None:
        """Carry out every waiting command, after waiting for one if there is nothing else to do."""
        timeout = self._seconds_to_wait(document)
        while not self._stopping:
            try:
                command = self._commands.get(timeout=timeout)
            except queue.Empty:
                return
            timeout = 0
            self._is_stale = True
            document.playback.keep_recent(self._recent_shown(document))
            if command is not None:
                self._commands_done += 1
                command(document)

    def _recent_shown(self, document: Document) -> int:
        """How many earlier generations the picture needs, for ages or for rows of history."""
        ages = OLDEST_AGE if self._settings.colouring is Colouring.AGE else 0
        return max(ages, view_of(document.universe.tiling).past_rows)

    def _seconds_to_wait(self, document: Document) -> float | None:
        """The time until the next step or frame is due, or None if only a command can bring one."""
        if not self._is_stepping(document):
            return 0 if self._is_stale else None
        until_due = (1 - self._owed) / min(self._pace(document)[0], 1000)
        until_due = max(until_due, self._seconds_to_yield())
        until_frame = self._next_frame - time.monotonic() if self._is_stale else math.inf
        return max(0, min(until_due, until_frame))

    def _seconds_to_yield(self) -> float:
        """How long a run should wait. While the camera moves, it steps only just before a frame."""
        return max(0, min(self._moving_until, self._next_frame) - time.monotonic())

    def _whole_step(self, document: Document) -> Stride | None:
        """The stride of a circuit or a machine, unless the camera is close enough to see cells."""
        stride, view = stride_of(document.playback.instruments), view_of(document.universe.tiling)
        is_far = stride and view.tile_pixels(self._settings.camera) < _SMALLEST_FOLLOWED
        return stride if is_far else None

    def _pace(self, document: Document) -> tuple[float, Stride]:
        """Steps a second, and what a step is."""
        settings = self._settings
        if settings.step > 1 and not document.universe.hashlife_obstacle:
            return 1 / FRAME_SECONDS, Stride(settings.step)
        stride = self._whole_step(document) or Stride(1)
        return settings.speed * stride.rate, stride

    def _step(self, document: Document) -> None:
        """Take the steps that are due at the chosen speed, for at most one slice of time."""
        now = time.monotonic()
        elapsed, self._last_tick = now - self._last_tick, now
        if not self._is_stepping(document):
            if self._progress and not document.is_running:
                self._finish_whole_step(document, self._progress[-1][1])
            self._progress.clear()
            return
        speed, (step, start, _) = self._pace(document)
        if not self._progress:
            self._progress.append((now, document.universe.generation + 1))
            self._owed = 1
        else:  # a universe that cannot keep up builds no debt
            most = min(1 + speed / 10, _MOST_GENERATIONS_A_SLICE) if step == 1 else 1
            self._owed = min(self._owed + speed * max(elapsed, 1e-6), most)
        first, playback = document.universe.generation, document.playback
        # A machine that an edit moves on the way is unread for a while, but has not halted.
        had_head, instruments = playback.has_head, playback.instruments
        taken = (first - start) // step
        goal = start + (taken + int(self._owed)) * step
        until = now + min(max(self._next_frame - now, _SLICE_SECONDS / 4), _SLICE_SECONDS)
        while document.universe.generation < goal and time.monotonic() < until:
            if step > 1:
                document.playback.leap_towards(goal)
            else:
                left = goal - document.universe.generation
                self._advance(document, 1 if speed <= _PLOTS_EVERY_GENERATION else left)
        if document.universe.generation > first:
            self._owed -= (document.universe.generation - start) // step - taken
            self._is_stale = True
            self._progress.append((time.monotonic(), document.universe.generation))
            while len(self._progress) > 2 and self._progress[1][0] < now - 1:
                self._progress.popleft()
            if document.playback.is_dead:
                document.pause()
                document.playback.end_at_death(first)
            elif had_head and not playback.has_head and playback.instruments == instruments:
                document.pause()

    def _advance(self, document: Document, most: int) -> None:
        """Give the engine one turn, which is a short one while the camera moves."""
        before = document.universe.generation
        if time.monotonic() < self._moving_until:
            document.playback.advance(min(most, 1 + int(self._usual_turn * _TURN_WHILE_MOVING)))
        else:
            document.playback.advance(most)
            self._usual_turn = document.universe.generation - before or self._usual_turn

    def _finish_whole_step(self, document: Document, paused_at: int) -> None:
        """Carry on to the end of a whole step that a pause has cut short."""
        playback, stride = document.playback, self._whole_step(document)
        if stride and playback.goal is None and document.universe.generation == paused_at:
            playback.goal = stride.after(paused_at - 1)

    def _measured_speed(self) -> float:
        """Generations a second, over about the last second."""
        if not self._progress:
            return 0
        (start, first), (end, last) = self._progress[0], self._progress[-1]
        return (last - first) / (end - start) if end > start else 0  # Windows' clock is coarse

    def _publish_frame(self, document: Document) -> None:
        """Publish the present moment, with the camera moved if it follows the pattern."""
        self._is_stale = document.playback.goal is not None and self._settings.is_shown
        started, settings, universe = time.monotonic(), self._settings, document.universe
        camera, course = settings.camera, Course(document.revision, document.playback.last_edit)
        view = view_of(universe.tiling)
        if settings.follow and settings.track and settings.track.course == course:
            camera = view.aimed(camera, settings.track.place_at(universe.generation))
            pattern = view.cells_seen(camera, universe)
        elif settings.follow:
            pattern = view.cells_followed(camera, universe)
            camera = view.following(camera, pattern, document.playback.timeline.edits[0])
        else:
            pattern = view.cells_seen(camera, universe)
        playback, population = document.playback, universe.population
        is_resting = self._has_reviewed and not document.is_running and playback.goal is None
        readings = playback.readings(may_replay=is_resting)
        self._publish(
            Frame(
                pattern,
                camera,
                recent=tuple(document.playback.recent),
                population=population,
                is_dead=not population and playback.is_dead,
                speed=self._measured_speed() if document.is_running else None,
                hashlife_obstacle=universe.hashlife_obstacle,
                commands_done=self._commands_done,
                goal=document.playback.goal,
                course=course,
                is_modified=document.is_modified,
                can_undo=document.history.can_undo,
                can_redo=document.history.can_redo,
                colouring=settings.colouring,
                span=document.playback.span,
                plot=_plotted(playback),
                marks=_marks(playback),
                supertile_level=settings.supertile_level,
                mark_states=universe.mark_states,
                readings=readings,
                stride=self._whole_step(document),
            )
        )
        # However large the view, most of the time is left for stepping a large pattern.
        on_the_beat = max(self._next_frame, started - FRAME_SECONDS / 2) + FRAME_SECONDS
        ended = time.monotonic()
        longest_run = math.inf if population > _FEW_CELLS else 2 * FRAME_SECONDS
        earliest = ended + min(2 * (ended - started), longest_run)
        self._next_frame = max(min(on_the_beat, started + FRAME_SECONDS), earliest)


def _plotted(playback: Playback) -> tuple[list[int], list[int | None]]:
    """The generations and populations for the population plot."""
    if not playback.has_new_edits:
        return playback.timeline.samples(_PLOT_POINTS)
    now = playback.universe.generation
    generations, populations = playback.timeline.samples(_PLOT_POINTS, before=now)
    return [*generations, now], [*populations, playback.universe.population]


def _marks(playback: Playback) -> tuple[Mark, ...]:
    """A mark for the timeline at each edit after the start. Of very many, only the latest."""
    edits = [(edit.generation, edit.rule) for edit in playback.timeline.edits[-_MOST_MARKS:]]
    if playback.has_new_edits:
        now = playback.universe.generation
        edits = [*(edit for edit in edits if edit[0] < now), (now, playback.universe.rule)]
    return tuple(
        Mark(generation, "" if rule is before or rule == before else str(rule))
        for (_, before), (generation, rule) in itertools.pairwise(edits)
        if generation >= playback.span[0]
    )
