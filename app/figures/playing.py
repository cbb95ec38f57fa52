"""Which generations a web page plays, where it loops, and how its camera follows a ship."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...core import Pattern
from ...core.progress import Progress, part_of
from ...core.wording import counted
from ...tilings.arrays import Floats
from .depictions.depiction import Depiction
from .depictions.table import depiction_of
from .options import MOST_PHASES, FigureError, Options
from .phases import (
    Phases,
    ages_of,
    check_count,
    frames_in,
)

USUAL_FRAMES, USUAL_ROWS = 300, 200
MOST_IN_A_FRAME, MOST_IN_ALL_FRAMES = 200_000, 5_000_000
"""Live and marked cells."""
_STEADYING = 12
"""The camera's place is a mean over so many frames before and after."""


def played_phases(pattern: Pattern, options: Options, progress: Progress) -> Phases:
    """Run a pattern, and pick the frames of its page. Raises as soon as they are too large."""
    if pattern.store.population > MOST_IN_A_FRAME:
        raise FigureError(
            f"{pattern.store.population:,} cells are too many for a web page (the limit is "
            f"{MOST_IN_A_FRAME:,}); select a part of the pattern, or write a PNG or a GIF"
        )
    is_asked = bool(options.phases or options.generations)
    depiction = depiction_of(pattern, options)
    ages = ages_of(options, USUAL_ROWS if depiction.has_rows else USUAL_FRAMES)
    check_count(len(ages), MOST_PHASES)
    ages = sorted(set(ages))
    searching, running = part_of(progress, 0, 0.5), part_of(progress, 0.5, 1)
    if depiction.has_rows:
        rows = tuple(ages[: len(_fitting(depiction, ages, is_asked, searching, are_stacked=True))])
        return depiction_of(pattern, Options(generations=rows)).moving(running)

    steps = {later - earlier for earlier, later in pairwise(ages)} or {options.every}
    every, cycle = min(steps), None
    if len(steps) == 1:
        longest = min(ages[-1] + every, MOST_PHASES) if is_asked else MOST_PHASES
        found = depiction.cycle(longest, searching)
        cycle = found if found and not found.emits else None
    if cycle and not is_asked:  # it takes two frames to show a ship of period 1 moving
        ages = range(0, max(frames_in(cycle, every), 1 + any(cycle.shift)) * every, every)
    moments = _fitting(depiction, ages, is_asked, running)
    if cycle and len(moments) >= frames_in(cycle, every):
        path = depiction.even_path(moments, cycle)
        return replace(_filmed(depiction, moments, path), period=cycle.period)
    if len(steps) == 1 and (repeat := _first_repeat(moments)):
        first, again = repeat
        kept = moments if is_asked else moments[:again]
        return replace(_filmed(depiction, kept), period=(again - first) * every)
    return _filmed(depiction, moments, _path_of(depiction, moments))


def _fitting(
    depiction: Depiction,
    ages: Sequence[int],
    is_asked: bool,
    progress: Progress,
    are_stacked: bool = False,
) -> list[Pattern]:
    """The pattern at as many of the ages as a page holds. Raises if the user asked for more."""
    moments: list[Pattern] = []
    cells, most = 0, MOST_IN_A_FRAME if are_stacked else MOST_IN_ALL_FRAMES
    for moment in depiction.limited_run(ages, is_asked, progress):
        cells += moment.store.population
        if cells > most or moment.store.population > MOST_IN_A_FRAME:
            if is_asked or not moments:
                raise FigureError(
                    f"this run is too large for a web page after {counted(len(moments), 'frame')}; "
                    "ask for fewer generations, select a part of the pattern, or write a GIF"
                )
            break
        moments.append(moment)
    return moments


def _first_repeat(moments: list[Pattern]) -> tuple[int, int] | None:
    """The numbers of the first two moments that are the same, if the run settles."""

    def is_same(one: Pattern, other: Pattern) -> bool:
        counts = [(each.store.population, each.background) for each in (one, other)]
        return counts[0] == counts[1] and one.store == other.store

    laps = range(1, len(moments))
    lap = next((lap for lap in laps if is_same(moments[-1 - lap], moments[-1])), None)
    if lap is None:
        return None
    first = next(n for n, now in enumerate(moments) if is_same(now, moments[n + lap]))
    return first, first + lap


def _path_of(depiction: Depiction, moments: list[Pattern]) -> Floats | None:
    """How far the camera has moved at each moment. It follows what stays small and goes far.

    A ship on hats has no period and no steady velocity, so the path is its middle's, smoothed.
    """
    reaches = [depiction.reach(now) for now in moments]
    if any(each is None for each in reaches):
        return None
    corners = np.array(reaches)
    middles = corners.mean(axis=1) - corners[0].mean(axis=0)
    if np.ptp(middles, axis=0).max() <= np.ptp(corners, axis=1).max():
        return None
    padded = np.pad(middles, ((_STEADYING, _STEADYING), (0, 0)), "reflect", reflect_type="odd")
    path: Floats = sliding_window_view(padded, 2 * _STEADYING + 1, axis=0).mean(axis=2)
    return path


def _filmed(depiction: Depiction, moments: list[Pattern], path: Floats | None = None) -> Phases:
    """Phases whose boxes move along a path, or stay still around a small bounded universe."""
    if path is None or not path.any():
        return depiction.with_universe(depiction.framed(moments))
    # A trail would stretch the box along the whole path.
    phases = depiction.framed([now.changed(marks=None) for now in moments], path)
    pairs = zip(phases.shown, moments, strict=True)
    shown = [replace(phase, store=now.store) for phase, now in pairs]
    return replace(phases, pattern=moments[0], shown=shown)
