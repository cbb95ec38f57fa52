"""What a figure asks of a space: how to frame its phases, and what to draw of them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ....core import Pattern
from ....core.progress import Progress, part_of
from ....tilings import Space
from ....tilings.arrays import Floats
from ....tilings.needs import translations_of
from ...views.frame import Frame
from ..cycle import Cycle, find_cycle
from ..film import Film
from ..layout import Place
from ..options import MOST_PHASES, Options
from ..panel import Panel, PanelStyle
from ..phases import (
    Phase,
    Phases,
    ages_of,
    check_count,
    even_step,
    frames_in,
    kept_in_order,
    moments_at,
    with_marks,
)

FRAMES_WITHOUT_A_PERIOD = 100


class Depiction(ABC):
    """How one pattern is shown in a figure with some options.

    A path is how far the camera has moved at each moment, in the lengths of the space.
    """

    usual_phases, most_phases = 1, MOST_PHASES
    """How many generations a figure has by default, and at most."""
    has_rows = False
    """Whether generations are the rows of one diagram."""
    most_unasked = 0
    """A run whose length was not given ends once it has more live cells. 0 is no limit."""

    def __init__(self, pattern: Pattern, options: Options):
        self.pattern, self.options = pattern, options

    @staticmethod
    @abstractmethod
    def suits(space: Space, options: Options) -> bool: ...

    @abstractmethod
    def framed(self, moments: list[Pattern], path: Floats | None = None) -> Phases:
        """Phases with boxes that hold every cell, mark and label, each moved as the path says."""

    @abstractmethod
    def panel(self, place: Place, style: PanelStyle) -> Panel:
        """What to draw of one phase, in its place on a page."""

    @abstractmethod
    def film(self, phases: Phases, progress: Progress) -> Film:
        """The phases as a web page's player takes them."""

    def reach(self, moment: Pattern) -> Floats | None:
        """Two opposite corners around the live cells, or None if a camera cannot follow them."""
        return None

    def with_universe(self, phases: Phases) -> Phases:
        """Phases from a fixed camera, widened to show the whole of a small bounded universe."""
        return phases

    def steady_stream(self, cycle: Cycle, every: int, progress: Progress) -> Phases | None:
        """One period of a gun whose output has reached the picture's edge, if that repeats."""
        return None

    def even_path(self, moments: list[Pattern], cycle: Cycle) -> Floats | None:
        """The path of a camera that keeps up with a cycle, or None if `framed` needs none."""
        if not any(cycle.shift):
            return None
        periods = [(now.generation - moments[0].generation) / cycle.period for now in moments]
        return np.outer(periods, cycle.shift @ translations_of(self.pattern.tiling).vectors)

    def drift(self, moments: list[Pattern]) -> Floats | None:
        """The path of the camera in an animation that has no period, or None for a fixed one."""
        return None

    def glide(self, phase: Phase, most: int) -> list[Phase]:
        """Split one generation of a GIF into up to `most` pictures, so that the camera can glide.

        Every generation gets equally many.
        """
        return [phase]

    def cycle(self, longest: int, progress: Progress) -> Cycle | None:
        """How an animation comes round again. It need look no further than `longest` steps."""
        return with_marks(self.pattern, find_cycle(self.pattern, longest, progress))

    def as_on_screen(self, frame: Frame) -> Options:
        """The options, with what a figure takes over from the window's picture."""
        return self.options

    def still(self, progress: Progress) -> Phases:
        """Phases in one frame of reference, so that a spaceship is seen to move."""
        return self.framed(self.moments(ages_of(self.options, 1), progress))

    def moving(self, progress: Progress) -> Phases:
        """The frames of an animation, which close into a loop if the pattern allows it."""
        every, count = even_step(self.options), len(self.options.generations) or self.options.phases
        if not every:
            # Uneven steps close no loop.
            return self.framed(self.moments(self.options.generations, progress))
        check_count(count or 1, MOST_PHASES)
        longest = min(count * every, MOST_PHASES) if count else MOST_PHASES
        cycle = self.cycle(longest, part_of(progress, 0, 0.5))
        rest = part_of(progress, 0.5, 1)
        if cycle and cycle.emits and not count:
            if stream := self.steady_stream(cycle, every, rest):
                return stream
        elif cycle and not cycle.emits and (count or 0) * every % cycle.period == 0:
            moments = self.moments(
                range(0, (count or frames_in(cycle, every)) * every, every), rest
            )
            path = self.even_path(moments, cycle)
            return replace(self.framed(moments, path), period=cycle.period)
        ages = range(0, (count or FRAMES_WITHOUT_A_PERIOD) * every, every)
        moments = kept_in_order(ages, self.limited_run(ages, bool(count), rest))
        return self.framed(moments, None if count else self.drift(moments))

    def moments(self, ages: Sequence[int], progress: Progress) -> list[Pattern]:
        """The pattern at each age, in the order given."""
        check_count(len(ages), self.most_phases)
        return kept_in_order(ages, self.run(sorted(set(ages)), progress))

    def limited_run(
        self, ages: Sequence[int], is_asked: bool, progress: Progress
    ) -> Iterator[Pattern]:
        """The same as `run`, but it keeps to `most_unasked` unless the user chose the ages."""
        if is_asked or not self.most_unasked:
            return self.run(ages, progress)
        return moments_at(self.pattern, ages, progress, self.most_unasked)

    def run(self, ages: Sequence[int], progress: Progress) -> Iterator[Pattern]:
        """The pattern at each of some rising ages."""
        return moments_at(self.pattern, ages, progress)
