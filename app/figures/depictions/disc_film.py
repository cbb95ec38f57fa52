"""A run in Poincaré's disc, as a web page's film."""

import math

import numpy as np

from ....core.progress import Progress
from ....tilings.arrays import Floats, unique_rows
from ....tilings.hyperbolic.atlas import Sighting
from ....tilings.hyperbolic.isometry import DiscPoints, corners
from ....tilings.needs import hyperbolic_of
from ..film import Film, FilmDisc, FilmLabel, film_frame, film_paints, looped, rate_of
from ..options import Options
from ..phases import Phases
from .disc_panel import (
    BEARINGS,
    LONGEST_GLIDE,
    MOST_TILES,
    POINTER,
    REACH,
    SMALLEST_SEEN,
    SMALLEST_TILE,
    TILE,
    ground_at,
    labels_seen,
    note_on,
    out_of_sight,
    slide_by,
)

_UNIT = 2**13
"""The disc's radius, the hyperbolic plane's own length, and a radian, in the film's numbers."""
_USUAL_RADIUS = 380
"""In pixels."""


def disc_film(phases: Phases, options: Options, progress: Progress) -> Film:
    """Turn the phases of a run into tiles and paints, measured along the camera's line."""
    space = hyperbolic_of(phases.pattern.tiling)
    ways = np.array([phase.viewpoint.way for phase in phases.shown])
    lap, cameras = looped(phases, _UNIT * np.outer(ways, (1, 0)))
    wrap = float(ways[1]) * lap if lap else 0
    own = phases.shown[:lap] if wrap else phases.shown  # a ship's later laps look like its first
    stops = {phase.viewpoint.pose: phase.viewpoint.way for phase in own}
    if wrap and ways[1] <= LONGEST_GLIDE:
        stops[space.settled(own[-1].viewpoint.pose.moved(slide_by(ways[1])))] = wrap
    # A disc gains about a third of its tiles for each length that it slides.
    discs = 1 + np.minimum(np.diff([*stops.values()]) / math.pi, 1).sum()
    smallest, most = SMALLEST_TILE / _USUAL_RADIUS, MOST_TILES / discs
    grounds = {}
    for pose, way in stops.items():
        ground = ground_at(space, pose, smallest, most)
        visible = ground.cells[ground.widths * _USUAL_RADIUS >= SMALLEST_SEEN]
        grounds[pose] = ground.cells, _places(ground.seen) + np.array([way, 0, 0]), visible
        progress(0.5 * len(grounds) / len(stops))
    cells, numbers = unique_rows(np.vstack([each[0] for each in grounds.values()]))
    places = np.empty((len(cells), 3))
    places[numbers] = np.vstack([each[1] for each in grounds.values()])
    order = np.argsort(places[:, 0], kind="stable")
    cells, places = cells[order], np.rint(_UNIT * places[order]).astype(np.int64)
    xs, ys, turns = places.T

    paint_of, themes = film_paints(phases, has_edges=False)
    ground_paint, paint_of[0, 0] = int(paint_of[0, 0]), 0
    frames, lost, before = [], [], np.zeros(len(cells), np.int64)
    for n, phase in enumerate(phases.shown):
        like = own[n % len(own)]
        now = paint_of[0, like.store.states_at(cells)]
        changed = np.flatnonzero(now != before)
        frames.append(film_frame(phases, phase, changed, now[changed] ^ before[changed]))
        count, bearings = out_of_sight(phases, like, grounds[like.viewpoint.pose][2])
        lost.append((note_on(count), bearings))
        before = now
        progress(0.5 + 0.5 * n / len(phases.shown))

    middles, sizes = labels_seen(phases, phases.shown[0])
    labels = zip(phases.pattern.labels, (_UNIT * middles).tolist(), sizes.tolist(), strict=True)
    size = [2 * REACH * _UNIT] * 2
    return Film(
        shapes=[_flat(corners(space.symbol))],
        xs=np.diff(xs, prepend=0).tolist(),
        ys=np.diff(ys, prepend=0).tolist(),
        tile=TILE * _UNIT,
        outlines=options.outlines,
        ground=[ground_paint],
        frames=frames,
        lap=lap,
        rate=rate_of(phases, options),
        cameras=cameras.round(2).tolist(),
        glide=LONGEST_GLIDE * _UNIT,
        size=size,
        span=size,
        labels=[FilmLabel(each.text, z.real, z.imag, TILE * _UNIT * n) for each, z, n in labels],
        labels_ride=False,
        themes=themes,
        disc=FilmDisc(_UNIT, turns.tolist(), _UNIT * wrap, _flat(POINTER), BEARINGS, lost),
    )


def _places(seen: Sighting) -> Floats:
    """For each tile, how far to slide to the right, then downwards, and then turn, to be there."""
    a, b = seen.normalised()
    # The slide along makes one of these grow as e^(x/2), and the other shrink.
    ahead, behind = a + b.conj(), a - b.conj()
    turns = np.angle(ahead * behind)
    return np.column_stack([np.log(abs(ahead / behind)), np.arcsinh(2 * (a * b).imag), turns])


def _flat(points: DiscPoints) -> list[int]:
    coordinates: list[int] = np.rint(_UNIT * points.view(float)).astype(int).tolist()
    return coordinates
