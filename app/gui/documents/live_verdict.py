"""Finding out what the pattern is, by itself and in the background."""

from functools import partial
from textwrap import shorten

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from ....core import Pattern
from ....core.analysis.description import Description
from ....core.analysis.found_objects import Objects
from ....core.analysis.verdicts import Puffer, Spaceship, Verdict
from ....core.editing.selection import Selection
from ....core.instruments import Stepped, instruments_in
from ....core.labels import Labels
from ....core.stores.cell_store import MOST_EDITED
from ....core.wording import brief
from ....patterns.catalogue.user_library import UserLibrary
from ...background.inspection import Portrait, portrait_of, verdict_on
from ...document.document import Document
from ...document.editing.paste_policy import Landing
from ...views.frame import Course, Track
from ...views.overlays import Outlines, tint
from ..canvas.canvas import Canvas
from ..commands.keys import with_keys
from ..jobs import Job
from ..widgets import expected, sentence
from .editor import Editor
from .simulation import Simulation

_QUIET_MILLISECONDS = 350
_MOST_CELLS_UNASKED = 300_000

_WORKING = Description("Working out what it is…", "A copy runs ahead in the background.")
_IF = "If put down here: "
_TRYING = Description(_IF + "…", "A copy runs ahead in the background.")
_RUNNING = Description(_IF + "…", "Pause the run, to learn what would happen.")
_NO_PLACE = Description("It cannot be put down here")
_EMPTY = Description("Nothing here yet", "Draw some cells, or open a pattern, to learn what it is.")
_ALL_DEAD = Description("Every cell has died", "Step back, or press Reset, to see them again.")
_VAST = Description("This pattern is vast", "Select a part of it, to learn what that is.")
_MACHINE = Description(
    "A Turing machine", "Each step moves the head one place. Zoom in to watch single gliders."
)


def _wired(labels: Labels, comments: str) -> Description:
    """What to say in place of a verdict on a machine, or on a circuit with its expressions."""
    if any(isinstance(label, Stepped) for label in labels):
        return _MACHINE
    expressions = shorten("; ".join(comments.splitlines()), 120, placeholder="…")
    return Description("A logic circuit", expressions or "Run it, and click any switch.")


def _too_large(population: int) -> Description:
    """What to say in place of a verdict on a pattern with too many cells."""
    if population > MOST_EDITED:
        return _VAST
    return Description("This pattern is large", with_keys("Press {key:identify} to identify it."))


class LiveVerdict(QObject):
    """Keeps the verdict on one pane's pattern or selection up to date.

    It is about a whole future, so a run leaves it standing. An edit cancels it, and so does
    passing an earlier edit on the timeline. While a pattern floats, the words say what the universe
    would do with that put down, and there is no `verdict` for others to act on.
    """

    changed = Signal()
    """The description, the progress or the verdict is different."""
    portrayed = Signal(object)

    def __init__(self, canvas: Canvas, simulation: Simulation, editor: Editor, own: UserLibrary):
        super().__init__(canvas)
        self._own = own
        self._simulation, self._selector, self._floating = (
            simulation,
            editor.selector,
            editor.floating,
        )
        self._layer = canvas.add_layer()
        self.verdict: Verdict | None = None
        self.description = _WORKING
        self.progress: float | None = None
        """From 0 to 1, while a copy is being watched."""
        self._is_about_now = False
        """Whether the description holds only for the generation shown, as that no cell is left."""
        self._skips_selection = False
        """Whether the whole pattern is judged, since it ran or the selection held no live cell."""
        self._of_selection: Description | None = None
        """The words of the verdict shown, if that is on the selection."""
        self._generation_shown = self._looked_at = -1
        self._course, self._generation = Course(-1), -1
        """The course and the generation of the pattern that is being identified."""
        self._request = self._copied_by = 0
        self._is_shown = self._is_due = False
        self._job: Job | None = None
        self._chosen: tuple[Objects, Portrait] | None = None
        self._timer = QTimer(self, singleShot=True, interval=_QUIET_MILLISECONDS)
        self._timer.timeout.connect(partial(self.identify, _MOST_CELLS_UNASKED))
        simulation.picture_changed.connect(self._notice_changes)
        simulation.running_changed.connect(self._try_landing_again)
        self._selector.changed.connect(self._start_again)
        self._floating.landing_changed.connect(self._start_again)

    def _try_landing_again(self) -> None:
        if self._floating.is_active:
            self._start_again()

    def _notice_changes(self) -> None:
        """Check a new frame, and start again if the verdict no longer holds for it."""
        frame = self._simulation.frame
        if frame is None:
            return
        before, self._generation_shown = self._generation_shown, frame.pattern.generation
        now = self._generation_shown
        has_revived = self.description is _ALL_DEAD and frame.population > 0
        # A frame that was being painted while the pattern was copied is older, but no step back.
        has_gone_back = now < self._generation and frame.commands_done >= self._copied_by
        if frame.course != self._course or has_gone_back or has_revived:
            self._course = frame.course
            self._start_again()
        elif self._floating.is_active and now != before:
            self._start_again()
        elif self._is_about_now and now != before and self._is_shown:
            self._is_about_now = False
            self._timer.start()
        elif self._skips_selection and not self._simulation.is_running:
            self._look_in_selection(now)
        elif self._of_selection and (now == self._generation) != (before == self._generation):
            self._say_of_selection(self._of_selection)
        self._show_outlines()

    def _look_in_selection(self, generation: int) -> None:
        """Start again if a selection that was skipped holds live cells now."""
        if (selection := self._selector.selection) and generation != self._looked_at:
            self._looked_at = generation
            self._simulation.ask(
                lambda document: document.copy(selection).population,
                lambda population: self._start_again() if population else None,
            )

    def _start_again(self) -> None:
        """Drop the verdict, and work out another after a short quiet."""
        self._cancel()
        self._generation = -1
        is_outrun = self._floating.is_active and self._simulation.is_running
        self._say(_RUNNING if is_outrun else _TRYING if self._floating.is_active else _WORKING)
        if self.verdict is not None:
            self._show_verdict(None)
        self._is_due = True
        if self._is_shown and not is_outrun:
            self._timer.start()

    def set_shown(self, is_shown: bool) -> None:
        """Say whether the pane is on screen. Work on a hidden one stops until it is shown."""
        self._is_shown = is_shown
        if not is_shown:
            self._cancel()
        elif self._is_due:
            self._timer.start()

    def _say(self, description: Description, progress: float | None = None) -> None:
        """Publish the words to show, and how far the work has got."""
        self.description, self.progress, self._of_selection = description, progress, None
        self.changed.emit()

    def _say_of_selection(self, words: Description) -> None:
        """Publish a verdict on the selection, dated if that may hold other cells by now."""
        is_now = self._generation_shown == self._generation
        when = "" if is_now else f" at generation {brief(self._generation)}"
        self._say(words._replace(headline=f"Selection{when}: {words.headline}"))
        self._of_selection = words

    def _cancel(self) -> None:
        """Stop the work in hand, and ignore any answer that is still on its way."""
        self._request += 1
        self._is_about_now = self._skips_selection = False
        self._timer.stop()
        if self._job is not None:
            self._job.cancel()

    def identify(self, most_cells: float = np.inf) -> None:
        """Begin to work out what the selection or the pattern is, unless it has too many cells."""
        self._cancel()
        request, selection = self._request, self._selector.selection
        landing = self._floating.landing
        if self._floating.is_active and landing is None:
            self._say(_NO_PLACE)
            return

        def choose(document: Document) -> tuple[Pattern | Description, bool]:
            # In a run, the selection's edge would cut through whatever is passing it.
            is_passed_over = selection and document.is_running and most_cells < np.inf
            if is_passed_over or ((found := copy(document, selection)) is _EMPTY and selection):
                return copy(document, None), True
            return found, False

        def examine(found: Pattern | Description, skips_selection: bool) -> None:
            if request == self._request:
                self._skips_selection, self._looked_at = skips_selection, -1
                self._examine(found, landing)

        def copy(document: Document, selection: Selection | None) -> Pattern | Description:
            """The pattern to identify, or why there is none."""
            labels = (*document.playback.setup.labels, *(landing.pattern.labels if landing else ()))
            if selection and not landing and instruments_in(labels):
                labels = selection.part_of(document.playback.setup).labels
            if most_cells < np.inf and instruments_in(labels):  # it would take minutes
                return _wired(labels, document.playback.setup.comments)
            if landing is not None:
                population = document.universe.population + landing.pattern.population
                is_large = population > most_cells
                return _too_large(population) if is_large else document.universe.snapshot()
            if selection is None and document.universe.population > most_cells:
                return _too_large(document.universe.population)
            pattern = document.copy(selection) if selection else document.universe.snapshot()
            pattern = selection.rejoined(pattern) if selection else pattern
            if pattern.population > most_cells:
                return _too_large(pattern.population)
            if pattern.population or pattern.rule.transition.fills_space:
                return pattern
            if selection is not None:
                return _EMPTY
            edits = document.playback.recording().edits
            drawn = [edit for edit in edits if edit.generation <= pattern.generation]
            return _ALL_DEAD if drawn and drawn[-1].population else _EMPTY

        self._copied_by = self._simulation.ask(choose, lambda got: examine(*got))

    def _examine(self, pattern: Pattern | Description, landing: Landing | None) -> None:
        """Start to identify a pattern in a process, or show the reason why there is none."""
        if isinstance(pattern, Description):
            self._is_about_now = True
            self._say(pattern)
            return
        is_part = bool(self._selector.selection) and not self._skips_selection
        self._generation = pattern.generation
        working = _TRYING if landing else _WORKING
        self._say(working, 0)
        job = self._job = Job(partial(verdict_on, pattern, self._own, landing), in_process=True)
        job.progressed.connect(partial(self._say, working))
        if landing:
            job.start(self, lambda found: self._foretell(found[1]), self._give_up)
        else:
            job.start(self, lambda found: self._conclude(is_part, pattern, *found), self._give_up)

    def _foretell(self, words: Description) -> None:
        """Show what would happen if the floating pattern were put down."""
        self._say(words._replace(headline=_IF + words.headline))

    def _conclude(
        self, is_part: bool, pattern: Pattern, verdict: Verdict, words: Description
    ) -> None:
        """Show a finished verdict, and give the view the track of a ship or a puffer to follow."""
        (self._say_of_selection if is_part else self._say)(words)
        self._is_due = False
        self._show_verdict(verdict)
        if isinstance(verdict, Spaceship | Puffer) and pattern.bounds is None:
            mover, heading = pattern, None
            if (
                isinstance(verdict, Puffer) and verdict.core is not None
            ):  # its gliders may fly ahead of it
                mover, heading = verdict.core, verdict.velocity
            middle = self._simulation.view.middle(mover, heading)
            if middle is not None:
                track = Track(self._course, mover.generation, middle, verdict.velocity)
                self._simulation.watch(track=track)

    def _give_up(self, error: Exception) -> None:
        """Show why the pattern could not be identified."""
        self._say(Description("Not identified", sentence(expected(error))))

    def _show_verdict(self, verdict: Verdict | None) -> None:
        """Replace the verdict, and clear the outlines and the track of the last one."""
        self.verdict, self._chosen = verdict, None
        self._layer.set_shapes([])
        self._simulation.watch(track=None)
        self.changed.emit()

    def choose(self, objects: Objects) -> None:
        """Outline an object's occurrences on the canvas, and work out what to show of it."""

        def show(portrait: Portrait) -> None:
            self._chosen = objects, portrait
            self._show_outlines()
            self.portrayed.emit(portrait)

        self._cancel()
        self._job = Job(partial(portrait_of, objects), in_process=True)
        self._job.start(self, show, self._give_up)

    def _show_outlines(self) -> None:
        """Outline the chosen object wherever it lies in the generation shown."""
        frame, verdict = self._simulation.frame, self.verdict
        if self._chosen is None or frame is None or verdict is None:
            return
        (objects, portrait), age = self._chosen, frame.pattern.generation - verdict.generation
        # Ships that fly off in several directions are outlined only where they were found.
        has_left = age and objects.behaviour == "spaceship" and not isinstance(verdict, Spaceship)
        if has_left or not portrait.outlines:
            self._layer.set_shapes([])
            return
        longest = max(map(len, portrait.outlines))
        rings = np.array(
            [ring[np.arange(longest).clip(max=len(ring) - 1)] for ring in portrait.outlines]
        )
        if isinstance(verdict, Spaceship):
            rings = self._simulation.view.slid(rings, age * verdict.velocity)
            if not len(rings) and len(verdict.objects) == 1 and not self._selector.selection:
                rings = self._simulation.view.shapes(frame.pattern.live.cells())  # all is the ship
        colour = self._simulation.palette.highlight
        self._layer.set_shapes([Outlines(rings, tint(colour, 0.15), tint(colour), 2)])
