"""Running fronts, to see which keep going and what they leave behind."""

import math
from collections.abc import Iterator

import numpy as np

from ....tilings.arrays import Cells, find_rows
from ....tilings.translations import Shift
from ...analysis.ash.ash import Specimens
from ...analysis.judging import judge
from ...analysis.verdicts import Puffer
from ...analysis.watch import Budget, Watch
from ...pattern import Pattern
from ...universe import Universe
from .fronts import FrontMotion
from .movers import Mover

_FIRST_LOOK = 48
"""Generations that a front must last."""
_TREND = Budget(generations=700, population=3000)
_PROOF = Budget(generations=1500, population=10_000)
_PHASES_TRIMMED, _DEEPEST_TRIM = 8, 60


class Trials:
    """Runs fronts to see what follows them. A puffer that comes up often is proved only once."""

    def __init__(self, track: FrontMotion):
        self._track, self._specimens = track, Specimens()
        self._seen: set[object] = set()

    def movers_behind(self, front: Pattern) -> Iterator[Mover]:
        """What a front turns into, run whole and cut off at each row of its back half."""
        cells, states = front.cells, front.states
        ahead = self._track.places(cells)[:, 0]
        for depth in np.arange(-ahead.min(), -ahead.min() / 2, -1):
            is_kept = ahead >= -depth
            start = front.with_cells(cells[is_kept], states[is_kept])
            if self._is_new(start.cells.tobytes()) and self._keeps_going(start, ahead.max(), depth):
                yield from self._movers_from(start)

    def _is_new(self, sign: object) -> bool:
        """Whether a value is met for the first time. It is remembered from now on."""
        is_new = sign not in self._seen
        self._seen.add(sign)
        return is_new

    def _keeps_going(self, start: Pattern, lead: float, length: float) -> bool:
        """Whether a front keeps its speed for a while, and differs from those run before."""
        track, universe = self._track, Universe.from_pattern(start)
        periods = max(4, _FIRST_LOOK // track.period)
        universe.step(periods * track.period)
        cells = universe.live_cells()
        behind = lead + periods * track.stride - track.places(cells)[:, 0]
        if not len(cells) or abs(behind.min()) > track.stride / 2:
            return False
        near = cells[behind < 2 * length + track.stride]
        return self._is_new((near - near[0] * (1, 1, 0)).tobytes())

    def _movers_from(self, start: Pattern) -> Iterator[Mover]:
        """Run a start, and yield the puffer or the ships of the wanted speed that it becomes."""
        watch = Watch(start, self._specimens)
        while watch.is_within(_TREND):
            watch.run_on(_TREND)
            if watch.is_periodic():
                if watch.death is not None:
                    return
                if ash := watch.final_ash():
                    for ship in (piece.specimen for piece in ash.pieces):
                        if self._has_the_speed(ship.period, ship.shift):
                            yield Mover.of_ship(ship)
                    return
            elif period := watch.growth_period():
                gain = int(watch.populations[-1] - watch.populations[-1 - period])
                if self._is_new((period, gain)) and (puffer := self._proved(start)):
                    yield self._trimmed(puffer)
                return

    def _has_the_speed(self, period: int, shift: Shift) -> bool:
        """Whether this is the fronts' speed, on any heading, since debris can turn a ship."""
        track = self._track
        speed = track._replace(shift=shift).stride / period if any(shift) else 0
        return math.isclose(speed, track.stride / track.period)

    def _proved(self, start: Pattern) -> Mover | None:
        """The start as a find, if it is judged to be a puffer of the wanted speed."""
        verdict = judge(start, _PROOF, self._specimens)
        if not isinstance(verdict, Puffer) or verdict.period is None:
            return None
        if not self._has_the_speed(verdict.period, verdict.shift):
            return None
        behaviour = "rake" if verdict.is_rake else "puffer"
        output = tuple((each.specimen, each.count) for each in verdict.objects)
        return Mover(start, verdict.period, verdict.shift, output, behaviour)

    def _trimmed(self, puffer: Mover) -> Mover:
        """The puffer in full flight, cut free of its trail; or as it was, if that fails."""
        track = self._track._replace(shift=puffer.shift, mirror=None)
        flying = puffer.pattern.after(_TREND.generations)
        ages = range(0, puffer.period, math.ceil(puffer.period / _PHASES_TRIMMED))
        heads = (_head_of(flying.after(age), track, 2 * puffer.period) for age in ages)
        head = min(filter(None, heads), key=lambda each: each.population, default=None)
        if head is None:
            return puffer
        i, j, _ = head.cells[0].tolist()
        parity = head.generation % head.rule.transition.stride
        trimmed = self._proved(head.moved(-i, -j).changed(generation=parity))
        return trimmed if trimmed and trimmed.key == puffer.key else puffer


def _head_of(whole: Pattern, track: FrontMotion, generations: int) -> Pattern | None:
    """The shortest front part that goes on as the whole does, but for the old trail."""
    cells, states, later = whole.cells, whole.states, whole.after(generations).cells
    ahead = track.places(cells)[:, 0]
    fresh = later[track.places(later)[:, 0] > ahead.max()]
    for depth in range(2, _DEEPEST_TRIM):
        is_kept = ahead > ahead.max() - depth
        head = whole.with_cells(cells[is_kept], states[is_kept])
        made = head.after(generations).cells
        if len(made) and _includes(made, fresh) and _includes(later, made):
            return head
    return None


def _includes(cells: Cells, part: Cells) -> bool:
    """Whether every cell of `part` is among `cells`."""
    return bool((find_rows(cells, part) >= 0).all())
