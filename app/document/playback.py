"""A universe that can go to any generation of its run."""

import time
from collections import deque
from collections.abc import Callable, Iterable

from ...core import Pattern, Universe
from ...core.engines.threads import usable_cores
from ...core.history.recording import Recording
from ...core.history.relabelling import relabelled
from ...core.history.timeline import Timeline
from ...core.instruments import (
    UNREAD,
    Instrument,
    Reading,
    Stepped,
    breaks_circuits,
    instruments_in,
    read_instruments,
    stride_of,
)
from ...core.labels import Labels
from ...core.stores.cell_store import CellStore
from ..views.table import has_past_rows

_RECENT_BUDGET = 64 * 2**20
_CHECKPOINT_SECONDS = 0.1
_UNINTERRUPTED_SECONDS = 0.4
"""A shorter replay is neither shown nor interrupted."""
_RECALL_SECONDS = 1
_MOST_SAMPLED_SINGLY = 32
_SAMPLES_A_JUMP = 1000
_STRIDE_SECONDS = 0.03
"""A long jump's stride doubles this often, since HashLife gains so much by long steps."""
_LONG_JUMP = 100_000
"""Only beyond this does a jump's stride grow."""
_MOST_STEPS_READ = 1000
"""A longer leap does not stop at each of a machine's steps to read its tape."""


class Playback:
    """Runs a universe, replaying edits as it passes them, and goes back by way of checkpoints."""

    def __init__(self, recording: Recording, memory_limit: int):
        self.memory_limit = memory_limit
        threads = max(1, usable_cores() - 1)  # one core is left for the window
        blank = recording.present.emptied()
        self.universe = Universe.from_pattern(
            blank, memory_limit=memory_limit, threads=threads, waits=True
        )
        self.recent: deque[CellStore] = deque()
        """The generations just before the present one, newest first."""
        self._recent_wanted = 0
        self.keep_going: Callable[[], bool] = lambda: True
        """Asked now and then during a long replay, which it may interrupt."""
        self.goal: int | None = None
        """Where a long replay is going. If it was interrupted, `run_to` can take it up again."""
        self.start_again(recording)

    def start_again(self, recording: Recording) -> None:
        """Take a recording in place of the run so far, with a new timeline."""
        self.load(recording.present)
        self._last_read: dict[Instrument, tuple[int, Reading]] = {}
        """Each instrument's latest reading, after its generation."""
        self.timeline = Timeline(recording)
        self.timeline.note_shortcut(recording.present)

    def restore(self, recording: Recording) -> None:
        """Take a recording in place of the run so far, keeping the checkpoints that still hold."""
        self.load(recording.present)
        self._last_read = {}
        self.timeline.restore(recording)
        self._recall()

    def load(self, pattern: Pattern, recent: Iterable[CellStore] = ()) -> None:
        """Carry on from a pattern and its `recent` past. Changes nothing if it is too large."""
        self.universe.restart(pattern)
        self.setup = pattern.emptied()
        self.instruments = instruments_in(pattern.labels)
        stepped = (each for each in self.instruments if isinstance(each, Stepped))
        self._machines = [*{(each.start, each.period): each for each in stepped}.values()]
        """One instrument for each beat by which tapes are read."""
        self.has_new_edits = False
        """Whether the universe holds edits that the timeline does not have yet."""
        self._until_checkpoint = _CHECKPOINT_SECONDS
        self._set_recent(recent)

    def recording(self) -> Recording:
        """The run as a value: its start, edits and present. New edits join the timeline first."""
        present = self.universe.snapshot()
        if self.has_new_edits:  # noted this late, so that a stroke costs one checkpoint
            self.has_new_edits = False
            self.timeline.note_edit(present)
        return Recording(self.timeline.edits, present, self.span)

    def describe(self, **fields: object) -> None:
        """Set the name, author or comments of every moment of the run."""
        present = self.recording().present.changed(**fields)
        self.load(present, self.recent)
        self.timeline.describe(present)

    def relabel(self, seen: Pattern, labels: Labels) -> None:
        """Give one moment these labels, and make the same change throughout the run."""
        present, timeline = self.recording().present, self.timeline
        timeline.edits = relabelled(timeline.edits, seen, labels)
        self.load(present.described_as(timeline.edit_before(present.generation)), self.recent)

    def retrace(self, recording: Recording) -> None:
        """Take the same run with other marks. Its populations are known already."""
        self.load(recording.present, self.recent)
        self.timeline.retrace(recording)

    @property
    def span(self) -> tuple[int, int]:
        """The first and last generation that `seek` can reach."""
        now = self.universe.generation
        last = now if self.has_new_edits else max(self.timeline.last, now)
        return min(self.timeline.first, now), last

    @property
    def last_edit(self) -> int:
        """The generation of the edit that the present follows from."""
        now = self.universe.generation
        return now if self.has_new_edits else self.timeline.edit_before(now).generation

    @property
    def is_dead(self) -> bool:
        """Whether no cell is alive, and none ever will be: by the rule, or by an edit ahead."""
        universe = self.universe
        if universe.population or universe.rule.transition.fills_space:
            return False
        return self.has_new_edits or self.timeline.edit_after(universe.generation) is None

    def readings(self, may_replay: bool = True) -> dict[Instrument, Reading]:
        """What each instrument shows. A tape shows its last whole step, which may take a replay."""
        self._read()
        now, known = self.universe.generation, self._last_read
        due = {each: each.last_readable(now) for each in self.instruments}
        missing = {each: at for each, at in due.items() if known.get(each, (None,))[0] != at}
        if missing and not may_replay:
            return {each: UNREAD if each in missing else known[each][1] for each in due}
        known |= {each: (at, UNREAD) for each, at in missing.items()}
        if beats := [at for at in missing.values() if at >= self.span[0]]:
            self._read_again(min(beats), max(beats))
        return {each: known[each][1] for each in due}

    @property
    def has_head(self) -> bool:
        """Whether a machine had not yet halted when it was last read."""
        stepped = (each for each in self.instruments if isinstance(each, Stepped))
        return any(self._last_read.get(each, (0, UNREAD))[1].is_lit for each in stepped)

    def _read(self) -> None:
        """Note the readings of the instruments that can be read at this generation."""
        if self.instruments:
            now, rule = self.universe.generation, self.universe.rule
            is_broken = breaks_circuits(rule.tiling.name, str(rule))
            read = read_instruments(self.instruments, now, self.universe.get, is_broken)
            self._last_read |= {each: (now, reading) for each, reading in read.items()}

    def _read_again(self, first: int, last: int) -> None:
        """Replay the run over some whole steps, as far as time allows, to read them."""
        present, recent = self.recording().present, self.recent
        known, deadline = dict(self._last_read), time.thread_time() + _RECALL_SECONDS
        try:
            self.load(self.timeline.checkpoint_before(first))
            self._read()
            while self.universe.generation < last and time.thread_time() < deadline:
                self.advance(last - self.universe.generation, is_watched=False)
            self._read()
        finally:
            for each, (at, reading) in known.items():
                if self._last_read[each][0] != at:
                    self._last_read[each] = at, reading
            self.load(present, recent)

    def end_at_death(self, since: int) -> None:
        """End a dead run at its first dead generation from `since` on, which it may have passed."""
        alive, dead = since - 1, self.universe.generation
        while dead - alive > 1:
            self.seek(middle := (alive + dead) // 2)
            if self.goal is not None:  # the user wants something else
                return
            alive, dead = (alive, middle) if self.is_dead else (middle, dead)
        self.seek(dead)
        self.timeline.end_at(dead)

    def seek(self, generation: int) -> None:
        """Go to any generation of the run so far, the edits made along it included."""
        now = self.recording().present.generation
        goal = min(max(generation, self.span[0]), self.span[1])
        still_recent = list(self.recent)[now - goal :] if goal < now else []
        checkpoint = self.timeline.checkpoint_before(
            goal if still_recent else goal - self._recent_wanted
        )
        if not checkpoint.generation <= now <= goal:
            self.load(checkpoint)
        if self.run_to(goal, keep_recent=not still_recent) and still_recent:
            self._set_recent(still_recent)

    def keep_recent(self, generations: int) -> None:
        """Say how many generations `recent` should hold."""
        before, self._recent_wanted = self._recent_wanted, generations
        if generations > before:
            self._recall()

    def _recall(self) -> None:
        """Fill in the recent generations by replaying them, if they are wanted and missing."""
        if self._recent_wanted and not self.recent:
            self.replay_past(self.universe.generation - self._recent_wanted, _RECALL_SECONDS)

    def replay_past(self, since: int, seconds: float) -> None:
        """Step through each generation from then to the present again, as far as time allows."""
        if self.universe.generation <= self.span[0]:
            return
        present = self.recording().present
        self.load(self.timeline.checkpoint_before(since))
        # This thread's own time, since at a start all the tabs replay at once.
        recent, deadline = [], time.thread_time() + seconds
        try:
            while self.universe.generation < present.generation and time.thread_time() < deadline:
                self._advance_towards(
                    present.generation, present.generation - since, present.generation
                )
            if self.universe.generation == present.generation:
                recent = list(self.recent)
        finally:
            self.load(present, recent)

    def run_to(self, goal: int, keep_recent: bool = True, samples: int = _SAMPLES_A_JUMP) -> bool:
        """Run on to the generation `goal`. Returns False if `keep_going` interrupted it."""
        self.goal = None
        started = time.monotonic()
        ask_at, double_at = started + _UNINTERRUPTED_SECONDS, started + _STRIDE_SECONDS
        distance = goal - self.universe.generation
        # Strides over new ground give the plot its samples. An odd one shows period 2.
        stride = distance // samples | 1
        if whole := stride_of(self.instruments):  # short strides would rob HashLife of its gain
            stride = max(stride, whole.generations)
        while (now := self.universe.generation) < goal:
            watched = self._recent_wanted if keep_recent else 0
            most = stride if self.timeline.is_new_ground(now) else goal
            self._advance_towards(goal, watched, most)
            if time.monotonic() > double_at and max(stride, _LONG_JUMP) < distance:
                stride, double_at = 2 * stride + 1, time.monotonic() + _STRIDE_SECONDS
            if time.monotonic() > ask_at and self.universe.generation < goal:
                self.goal = goal
                if not self.keep_going():
                    return False
                self.goal = None
                ask_at = time.monotonic() + 0.05
        return True

    def leap_towards(self, goal: int) -> None:
        """Take a long step towards the generation `goal`, for a few milliseconds."""
        self._advance_towards(goal, self._recent_wanted, goal)

    def play_to(self, goal: int) -> None:
        """Run on to the generation `goal`. If that is near, every population is sampled."""
        is_short = goal - self.universe.generation <= _MOST_SAMPLED_SINGLY
        while (left := goal - self.universe.generation) > 0:
            self.advance(1 if is_short else left)

    def _advance_towards(self, goal: int, watched: int, most: int) -> None:
        """Step at most `most` generations towards a goal. Only the last `watched` become recent."""
        has_rows = has_past_rows(self.universe.tiling)
        if watched and has_rows and self.universe.population > 2 * _RECENT_BUDGET:
            watched = 0  # not one such row would fit the budget
        unseen = goal - self.universe.generation - watched
        self.advance(max(min(unseen, most), 1), is_watched=unseen <= 0)

    def advance(self, generations: int, is_watched: bool = True) -> None:
        """Step at most so many generations, for a few milliseconds."""
        if self.has_new_edits:
            self.recording()
        universe, started = self.universe, time.monotonic()
        edit = self.timeline.edit_after(now := universe.generation)
        for each in self._machines:
            if generations < _MOST_STEPS_READ * each.period:
                generations = min(generations, each.next_beat(now + 1) - now)
        if is_watched and self._recent_wanted > 0:
            self._step_and_remember()
        else:
            universe.step_briefly(
                min(generations, edit.generation - universe.generation) if edit else generations
            )
            self._set_recent([])
        if edit is not None and universe.generation == edit.generation:
            self.load(edit, self.recent)
        reached = universe.generation
        if reached > now and any(each.next_beat(reached) == reached for each in self._machines):
            self._read()
        self.timeline.note_population(self.universe.generation, self.universe.population)

        stepped = time.monotonic()
        self._until_checkpoint -= stepped - started
        if self._until_checkpoint < 0:
            self.timeline.note_shortcut(self.universe.snapshot())
            self._until_checkpoint = max(_CHECKPOINT_SECONDS, 20 * (time.monotonic() - stepped))

    def _step_and_remember(self) -> None:
        """Step once, and keep the cells from before among the recent generations."""
        cells = self.universe.snapshot().live
        self.universe.step()
        self.recent.appendleft(cells)
        self._recent_bytes += self._size_of(cells)
        while len(self.recent) > self._recent_wanted or self._recent_bytes > _RECENT_BUDGET:
            self._recent_bytes -= self._size_of(self.recent.pop())

    def _set_recent(self, generations: Iterable[CellStore]) -> None:
        self.recent = deque(generations)
        self._recent_bytes = sum(map(self._size_of, self.recent))

    def _size_of(self, cells: CellStore) -> int:
        """The bytes that a recent generation counts for, as packed rows if it is drawn as rows."""
        if cells.is_compressed and has_past_rows(self.universe.tiling):
            return 32 * cells.row_count
        return cells.nbytes
