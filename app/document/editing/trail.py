"""Giving a whole run its trail, or taking it away."""

import time
from dataclasses import replace
from typing import NamedTuple

from ....core import Pattern, Universe
from ....core.history.recording import Recording
from ....core.marks import Family, Marks
from ....core.marks.states import TRAIL

REPLAY_SECONDS = 2.0


class Traced(NamedTuple):
    """A run that has been given its trail."""

    recording: Recording
    is_whole: bool
    """False if the replay took too long, so that the trail begins at the present."""


def with_trail(recording: Recording, memory_limit: int) -> Traced:
    """The run as it would be if it had had a layer of marks from its start."""
    deadline, now = time.monotonic() + REPLAY_SECONDS, recording.present.generation
    moments = {each.generation: each for each in (recording.present, *recording.edits)}
    edited = {edit.generation for edit in recording.edits}
    last, is_whole = None, True
    for generation, moment in sorted(moments.items()):
        traced = moment.with_family(moment.family or Family.HISTORY)
        # A change of bounds moves the cells, and a timeline that begins late has lost edits.
        follows_on = last and last.bounds == moment.bounds and generation > recording.span[0]
        if last and follows_on and not moment.family:
            reached = _replayed(last, generation, deadline, memory_limit)
            if reached and reached.marks:
                trail = reached.marks.trail.without(moment.live)
                traced = moment.changed(marks=Marks(moment.tiling, Family.HISTORY, trail))
            elif generation <= now:
                is_whole = False
                edited.add(generation)
        last = moments[generation] = traced
    edits = tuple(moments[generation] for generation in sorted(edited))
    return Traced(Recording(edits, moments[now], recording.span), is_whole)


def _replayed(start: Pattern, goal: int, deadline: float, memory_limit: int) -> Pattern | None:
    """Run a pattern to the generation `goal`, or return None once the deadline has passed."""
    universe = Universe.from_pattern(start, memory_limit=memory_limit)
    while universe.generation < goal:
        if time.monotonic() > deadline:
            return None
        universe.step_briefly(goal - universe.generation)
    return universe.snapshot()


def without_trail(recording: Recording) -> Recording:
    """The run without its trail. Moments with drawn marks keep theirs, as walls change a run."""

    def plain(moment: Pattern) -> Pattern:
        return moment if has_drawn_marks(moment) else moment.changed(marks=None)

    now, edits = recording.present, recording.edits
    if any(has_drawn_marks(edit) for edit in edits if edit.generation <= now.generation):
        edits = (*(edit for edit in edits if edit.generation < now.generation), now)
        recording = replace(recording, span=(recording.span[0], now.generation))
    return Recording(tuple(map(plain, edits)), plain(now), recording.span)


def has_drawn_marks(pattern: Pattern) -> bool:
    """Whether a pattern has marks other than the trail, such as marked cells or walls."""
    return pattern.marks is not None and max(pattern.marks.store.used_states(), default=0) > TRAIL
