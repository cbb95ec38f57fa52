"""Figures of a hyperbolic tiling, in Poincaré's disc."""

import math
from dataclasses import replace
from itertools import repeat
from typing import NamedTuple, cast

import numpy as np

from ....core import Pattern
from ....core.labels import label_cells
from ....core.progress import Progress, no_progress
from ....tilings import Space
from ....tilings.arrays import Floats
from ....tilings.hyperbolic.isometry import disc_radius
from ....tilings.hyperbolic.motion import Pose
from ....tilings.hyperbolic.moves import FlagMove
from ....tilings.needs import hyperbolic_of, is_met
from ...views.disc.extents import OBJECT_REACH, extent_of, some_of
from ..cycle import Cycle, find_cycle
from ..film import Film
from ..layout import Place
from ..options import MOST_PHASES, Options
from ..panel import Panel, PanelStyle
from ..phases import Phase, Phases, ages_of, even_step, with_marks
from .depiction import Depiction
from .disc_film import disc_film
from .disc_panel import LONGEST_GLIDE, REACH, TILE, DiscPanel, DiscViewpoint, slide_by

_MOST_NEIGHBOURS = 1_000_000
"""A run of unasked length ends once its live cells have so many neighbours in all."""
_LARGEST_STRAY = 3
"""Panels share a centre if none's own is farther from it than this."""
_LARGEST_SNAP = 0.35
"""How far the centre moves to reach that of a tile, an edge or a corner."""
_MOMENTS_MEASURED = 24
_SMOOTH_STEP = 0.125
"""How far the camera goes between a GIF's pictures, if they can come fast enough."""


class _Fate(NamedTuple):
    """How a pattern's live cells come round again, and if they are a ship, how it moves."""

    cycle: Cycle | None
    move: FlagMove | None


class DiscDepiction(Depiction):
    """Shows a hyperbolic pattern in the whole disc. A phase's viewpoint is a `DiscViewpoint`."""

    def __init__(self, pattern: Pattern, options: Options):
        super().__init__(pattern, options)
        self._space = hyperbolic_of(pattern.tiling)
        self.most_unasked = _MOST_NEIGHBOURS // self._space.symbol.touching
        self._fate: _Fate | None = None

    @staticmethod
    def suits(space: Space, options: Options) -> bool:
        return is_met(hyperbolic_of, space)

    def cycle(self, longest: int, progress: Progress) -> Cycle | None:
        return with_marks(self.pattern, self._watched(progress).cycle)

    def _watched(self, progress: Progress = no_progress) -> _Fate:
        """Run the pattern, once. However few frames are asked for, a ship has to be known."""
        if self._fate is None:
            cycle = find_cycle(self.pattern, MOST_PHASES, progress, self.most_unasked)
            self._fate = _Fate(cycle, cast(FlagMove | None, cycle and cycle.move))
        return self._fate

    def still(self, progress: Progress) -> Phases:
        """Phases about one centre, or each about its own if they lie far apart."""
        moments = self.moments(ages_of(self.options, 1), progress)
        poses, shared = [self._centre([now]) for now in moments], self._centre(moments)
        if len(moments) > 1 and self._watched(progress).move:  # it flies as in an animation
            ahead = [phase.viewpoint.pose for phase in self.framed(moments).shown]
            poses = [*map(self._space.upright, poses, ahead)]
            shared = self._space.upright(shared, ahead[len(ahead) // 2])
        if max(self._space.distance(shared, each) for each in poses) <= _LARGEST_STRAY:
            poses = [shared] * len(poses)
        return self._phases(moments, [DiscViewpoint(each, each) for each in poses])

    def even_path(self, moments: list[Pattern], cycle: Cycle) -> None:
        return None

    def framed(self, moments: list[Pattern], path: Floats | None = None) -> Phases:
        """An animation's frames. The camera keeps to a ship's axis by itself, or stays still."""
        cycle, move = self._watched()
        if not (cycle and move):
            pose = self._centre(moments if cycle and not cycle.emits else moments[:1])
            return self._phases(moments, [DiscViewpoint(pose, pose)] * len(moments))
        ages = [now.generation - self.pattern.generation for now in moments]
        times, leads = np.array(ages) / cycle.period, []
        for now, time in zip(moments[:_MOMENTS_MEASURED], times.tolist(), strict=False):
            seen = self._space.sight(some_of(now.live), move.pose_at(time))
            points = seen.centres[seen.distances <= seen.distances.min() + 2 * OBJECT_REACH]
            leads.append(np.log(abs(1 + points) / abs(1 - points)).mean())  # along the axis
        lead = float(np.mean(leads)) / move.length
        poses, start = [*map(move.pose_at, (times + lead).tolist())], move.pose_at(lead)
        ways = ((times - times[0]) * move.length).tolist()
        return self._phases(moments, [*map(DiscViewpoint, poses, repeat(start), ways)])

    def glide(self, phase: Phase, most: int) -> list[Phase]:
        cycle, move = self._watched()
        step = move.length * even_step(self.options) / cycle.period if cycle and move else 0
        if not 0 < step <= LONGEST_GLIDE:
            return [phase]
        count, seen = min(most, math.ceil(step / _SMOOTH_STEP)), phase.viewpoint
        # It starts behind and ends ahead, so that on average the ship is in the middle.
        ways = step * (np.arange(count) - (count - 1) / 2) / count
        poses = [self._space.settled(seen.pose.moved(slide_by(way))) for way in ways.tolist()]
        return [replace(phase, viewpoint=seen._replace(pose=pose)) for pose in poses]

    def panel(self, place: Place, style: PanelStyle) -> Panel:
        return DiscPanel(place, style)

    def film(self, phases: Phases, progress: Progress) -> Film:
        return disc_film(phases, self.options, progress)

    def _phases(self, moments: list[Pattern], viewpoints: list[DiscViewpoint]) -> Phases:
        box, pairs = (-REACH, -REACH, REACH, REACH), zip(moments, viewpoints, strict=True)
        shown = [Phase(now.store, box, now.generation, viewpoint) for now, viewpoint in pairs]
        return Phases(moments[0], TILE**2, shown)

    def _centre(self, moments: list[Pattern]) -> Pose:
        """The place from which to see some moments: a centre of the tiling's symmetry, if near."""
        space, stride = self._space, 1 + len(moments) // _MOMENTS_MEASURED
        cells = np.vstack([some_of(now.live) for now in moments[::stride]])
        if not len(cells):
            labels = label_cells(space, self.pattern.labels)
            cells = np.vstack([some_of(moments[0].store), labels])
        if not len(cells):
            return Pose()
        pose = extent_of(space, cells).pose
        pivots = space.pivots(np.array([pose.cell]))
        gaps = abs(pose.frame.inverse()(np.array([each.frame.centre for each in pivots])))
        is_near = gaps.min() <= disc_radius(_LARGEST_SNAP)
        return space.upright(pivots[gaps.argmin()] if is_near else pose)
