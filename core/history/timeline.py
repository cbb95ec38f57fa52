"""The run so far: checkpoints from which any of its generations can be replayed."""

from bisect import bisect_left, bisect_right, insort
from operator import attrgetter

from ..pattern import Pattern
from .recording import Recording

TIMELINE_BUDGET = 128 * 2**20
MOST_SAMPLES = 50_000
_MOST_SHORTCUTS = 2000
_OVERHEAD = 1000
"""Bytes for the Python objects of one checkpoint."""
_generation = attrgetter("generation")


class Timeline:
    """Checkpoints of a run, within a memory budget.

    An edit cannot be recomputed, so each has a checkpoint. The other checkpoints, called shortcuts,
    only make replaying quicker. When the budget is exceeded, every second shortcut is dropped. Once
    none is left, the oldest edit after the start is dropped, and the timeline then begins at the
    next one.
    """

    def __init__(self, recording: Recording, budget: int = TIMELINE_BUDGET):
        self.edits: tuple[Pattern, ...] = ()
        self._shortcuts: list[Pattern] = []
        self._budget = budget
        self.first = self.last = 0
        self.generations: list[int] = []
        self.populations: list[int] = []
        """Samples of the run, thinned out as it grows long."""
        self._unreached: set[int] = set()
        """The sampled generations that came from a file or an undo, and that no run has reached
        since. The stretch before each has not been run, so a plot leaves a gap there."""
        self.restore(recording)

    @property
    def nbytes(self) -> int:
        return sum(pattern.nbytes + _OVERHEAD for pattern in (*self.edits, *self._shortcuts))

    def restore(self, recording: Recording) -> None:
        """Adopt a recording's edits, keeping what is known from before the first that differs."""
        shared = 0
        for ours, theirs in zip(self.edits, recording.edits, strict=False):
            if ours.store is not theirs.store or ours.described_as(theirs) != theirs:
                break
            shared += 1
        differing = (*self.edits[shared : shared + 1], *recording.edits[shared : shared + 1])
        reached = None
        if differing:
            fork = min(map(_generation, differing))
            later = bisect_left(self.generations, fork)
            if later < len(self.generations) and self.generations[later] not in self._unreached:
                reached = fork  # the run up to there is the same, and has been run
            self._forget_from(fork)
        self.edits, self.first = recording.edits, recording.span[0]
        self.describe(recording.present)
        self.last = recording.span[1] if differing else max(self.last, recording.span[1])
        for pattern in (*self.edits[shared:], recording.present):
            is_new = pattern.generation not in self.generations
            if pattern.generation >= self.first and is_new:
                self.note_population(pattern.generation, pattern.population)
                if pattern.generation != reached:
                    self._unreached.add(pattern.generation)

    def describe(self, model: Pattern) -> None:
        """Give every edit a pattern's name, author and comments."""
        self.edits = tuple(each.named_as(model) for each in self.edits)

    def retrace(self, recording: Recording) -> None:
        """Adopt a recording that differs only in marks which do not change the live cells."""
        self.edits, self.last, self._shortcuts = recording.edits, recording.span[1], []
        self._forget_from(self.last + 1)
        self.note_shortcut(recording.present)

    def note_edit(self, pattern: Pattern) -> None:
        """Record an edit, and forget all later generations, which it makes wrong."""
        self.describe(pattern)
        now = self.last = pattern.generation
        self.first = min(self.first, now)
        self.edits = (*(edit for edit in self.edits if edit.generation < now), pattern)
        unreached = self._unreached & {now}  # an edit does not run the stretch before it
        self._forget_from(now)
        self.note_population(now, pattern.population)
        self._unreached |= unreached
        self._thin_shortcuts()
        while len(self.edits) > 2 and self.nbytes > self._budget:
            self.edits = self.edits[:1] + self.edits[2:]
            self.first = self.edits[1].generation

    def end_at(self, generation: int) -> None:
        """Make a generation the last, and forget those after it. None of them may have an edit."""
        self.last = generation
        self._forget_from(generation + 1)

    def _forget_from(self, generation: int) -> None:
        """Drop the shortcuts and population samples from a generation on."""
        self._shortcuts = [each for each in self._shortcuts if each.generation < generation]
        self._unreached = {each for each in self._unreached if each < generation}
        kept = bisect_left(self.generations, generation)
        del self.generations[kept:], self.populations[kept:]

    def note_population(self, generation: int, population: int) -> None:
        self.last = max(self.last, generation)
        self._unreached.discard(generation)
        if len(self.generations) >= MOST_SAMPLES:
            del self.generations[1::2], self.populations[1::2]
        place = bisect_left(self.generations, generation)
        if self.generations[place : place + 1] != [generation]:
            self.generations.insert(place, generation)
            self.populations.insert(place, population)

    def is_new_ground(self, generation: int) -> bool:
        """Whether nothing has been sampled from here to the next edit, or else to the end."""
        later, edit = bisect_right(self.generations, generation), self.edit_after(generation)
        if edit is None:
            return generation >= self.last
        return self.generations[later : later + 1] == [edit.generation]

    def note_shortcut(self, pattern: Pattern) -> None:
        """Keep a pattern as a checkpoint to replay from, unless its generation has one."""
        if self.checkpoint_before(pattern.generation).generation != pattern.generation:
            insort(self._shortcuts, pattern, key=_generation)
            self._thin_shortcuts()

    def samples(self, most: int, before: int | None = None) -> tuple[list[int], list[int | None]]:
        """About `most` evenly chosen generations, with the last, and their populations.

        None stands for a stretch that has not been run, so that a plot draws no line over it.
        """
        count = len(self.generations) if before is None else bisect_left(self.generations, before)
        stride = count // most | 1  # odd, so that period 2 still shows
        places = (bisect_left(self.generations, each) for each in self._unreached)
        gaps = {n - 1 for n in places if 0 < n < count}
        gaps = {n for n in gaps if self.generations[n + 1] > self.generations[n] + 1}
        chosen = {*range(0, count, stride), count - 1, *gaps, *(n + 1 for n in gaps)} - {-1}
        generations, populations = list[int](), list[int | None]()
        for n in sorted(chosen):
            generations += [self.generations[n]] * (2 if n in gaps else 1)
            populations += [self.populations[n], None] if n in gaps else [self.populations[n]]
        if before is None and generations and generations[-1] < self.last:  # as after an Undo
            return [*generations, self.last], [*populations, None]
        return generations, populations

    def checkpoint_before(self, generation: int) -> Pattern:
        """The last checkpoint at or before a generation, or else the timeline's first."""
        generation = max(generation, self.first)
        later = bisect_right(self._shortcuts, generation, key=_generation)
        edit = self.edit_before(generation)
        # The name and the labels can have changed since a shortcut was noted.
        return max([edit, *self._shortcuts[:later][-1:]], key=_generation).described_as(edit)

    def edit_before(self, generation: int) -> Pattern:
        """The last edit at or before a generation."""
        return self.edits[max(bisect_right(self.edits, generation, key=_generation) - 1, 0)]

    def edit_after(self, generation: int) -> Pattern | None:
        """The first edit after a generation, or None."""
        later = bisect_right(self.edits, generation, key=_generation)
        return self.edits[later] if later < len(self.edits) else None

    def _thin_shortcuts(self) -> None:
        """Drop every second shortcut until the rest fit the budget."""
        while self._shortcuts and (
            len(self._shortcuts) > _MOST_SHORTCUTS or self.nbytes > self._budget
        ):
            del self._shortcuts[::2]
