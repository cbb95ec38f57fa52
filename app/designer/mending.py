"""Two ways to make a draft fit: other vectors, and snapping corners that nearly meet."""

import itertools
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np
import shapely

from ...tilings.arrays import Floats, Integers, Points
from ...tilings.errors import TilingError
from ...tilings.lattice import shortest_steps
from .draft import Draft, make_tile
from .faults import find_faults
from .picking import feet

_MOST_CORNERS = 300
"""The most corners that can be mended, since both methods look at every pair."""
_MOST_VECTORS, _MOST_PAIRS = 1000, 40
_SNAP_REACHES = (0.02, 0.07, 0.2)
"""How far corners may move, in typical edges. The smallest that works is taken."""
_ANGLE_STEP, _ANGLE_SLACK, _LENGTH_SLACK = np.radians(15), np.radians(2), 0.04

Errors = Callable[[Points], Floats]
"""Given the corners and then the two vectors, numbers that should all be zero."""


def with_closing_vectors(draft: Draft) -> Draft | None:
    """The same tiles with vectors that leave no gap or overlap, if some from corner to corner do.

    Such a pair spans the tiles' area, and neither vector moves the unit onto itself.
    """
    points = np.unique(draft.points, axis=0)
    if not draft.tiles or len(points) > _MOST_CORNERS:
        return None
    shapes = draft.unit.shapes
    area, whole = shapely.area(shapes).sum(), shapely.union_all(shapes)
    if whole.area < 0.999 * area:
        return None
    steps = (points[:, None] - points).reshape(-1, 2)
    rounded = steps.round(6) + 0.0
    forward = (rounded[:, 0] > 0) | ((rounded[:, 0] == 0) & (rounded[:, 1] > 0))
    steps = steps[forward][np.unique(rounded[forward], axis=0, return_index=True)[1]]
    steps = steps[np.argsort(np.linalg.norm(steps, axis=1), kind="stable")]
    inner = whole.buffer(-draft.tolerance, join_style="mitre")
    shapely.prepare(inner)
    clear = (step for step in steps if not inner.intersects(shapely.transform(inner, step.__add__)))
    steps = np.reshape(list(itertools.islice(clear, _MOST_VECTORS)), (-1, 2))
    spans = abs(np.outer(steps[:, 0], steps[:, 1]) - np.outer(steps[:, 1], steps[:, 0]))
    pairs = steps[np.argwhere(np.tril(abs(spans - area) < 1e-3 * area))[:_MOST_PAIRS]]
    for pair in sorted(pairs, key=_evenness, reverse=True):
        closed = draft.with_vectors(sorted(pair.tolist(), key=lambda step: abs(step[1])))
        if not find_faults(closed).words:
            return closed
    return None


def _evenness(vectors: Floats) -> float:
    """The distance to the nearest repeat. Where rows can slide, the largest looks most regular."""
    return round(float(np.linalg.norm((shortest_steps(vectors) @ vectors)[0])), 6)


def with_corners_snapped(draft: Draft) -> Draft | None:
    """The nearest draft in which corners that nearly meet do meet, if that is a tiling.

    The vectors move too. Tiles that were nearly regular become so, and get their symmetry back.
    """
    if draft.basis is None or not draft.tiles or len(draft.points) > _MOST_CORNERS:
        return None
    cover = shapely.area(draft.unit.shapes).sum() / abs(np.linalg.det(draft.basis))
    if not 0.8 < cover < 1.25:
        return None
    given = np.vstack([draft.points, draft.vectors])
    ends = np.cumsum([len(outline) for outline in draft.outlines])
    following = np.arange(1, len(draft.points) + 1)
    following[ends - 1] = [0, *ends[:-1]]
    regular = _regularity(draft.points, following)
    for reach in np.multiply(_SNAP_REACHES, draft.edge):
        meeting = _meetings(draft, following, reach)
        for errors in [[meeting, regular], [meeting]] if regular else [[meeting]]:
            solved = _solve(errors, given, reach)
            if solved is None:
                continue
            with suppress(TilingError):  # a tile may have lost its shape
                outlines = np.split(solved[:-2], ends[:-1])
                tiles = map(make_tile, (tile.kind for tile in draft.tiles), outlines)
                snapped = draft.with_vectors(solved[-2:]).with_tiles(tiles)
                if not find_faults(snapped).words:
                    return replace(snapped, labels=draft.labels)
    return None


def _meetings(draft: Draft, following: Integers, reach: float) -> Errors:
    """A function for how far corners are from the corners or edges that they nearly touch."""
    points, to_steps = draft.points, np.linalg.inv(draft.vectors)
    differences = points[:, None] - points
    offsets = draft.offsets(differences)
    one, other = np.nonzero(np.tril(np.linalg.norm(offsets, axis=2) < reach, -1))
    steps = np.rint((differences - offsets)[one, other] @ to_steps)

    starts, ends = points, points[following]
    middles = (starts + ends) / 2
    beside = middles + draft.offsets(points[:, None] - middles)  # each corner, by each edge
    off_edge, *off_ends = (
        np.linalg.norm(beside - each, axis=2) for each in (feet(beside, starts, ends), starts, ends)
    )
    corner, edge = np.nonzero((off_edge < reach) & (np.minimum(*off_ends) >= reach))
    edge_steps = np.rint((points[corner] - beside[corner, edge]) @ to_steps)

    def errors(now: Points) -> Floats:
        apart = now[one] - now[other] - steps @ now[-2:]
        along = now[following[edge]] - now[edge]
        out = now[corner] - edge_steps @ now[-2:] - now[edge]
        across = (along[:, 0] * out[:, 1] - along[:, 1] * out[:, 0]) / draft.edge
        return np.concatenate([apart.ravel(), across])

    return errors


def _regularity(points: Points, following: Integers) -> Errors | None:
    """A function for how far edges are from multiples of 15°, and from others of like length.

    None unless every edge is close to such an angle.
    """
    x, y = (points[following] - points).T
    angles = np.rint(np.arctan2(y, x) / _ANGLE_STEP) * _ANGLE_STEP
    if abs(angles - np.arctan2(y, x)).max() > _ANGLE_SLACK:
        return None
    cos, sin, lengths = np.cos(angles), np.sin(angles), np.hypot(x, y)
    order = np.argsort(lengths)
    are_alike = np.diff(np.log(lengths[order])) < _LENGTH_SLACK

    def errors(now: Points) -> Floats:
        x, y = (now[following] - now[:-2]).T
        return np.concatenate([x * sin - y * cos, np.diff((x * cos + y * sin)[order])[are_alike]])

    return errors


def _solve(errors: list[Errors], start: Points, reach: float) -> Points | None:
    """Points near `start` at which all errors vanish, or None if one must move beyond `reach`.

    It is Newton's method, with the shortest step each time.
    """

    def all_errors(flat: Floats) -> Floats:
        return np.concatenate([each(flat.reshape(-1, 2)) for each in errors])

    flat, nudge, worst = start.flatten(), reach / 100, np.inf
    while abs(flat - start.ravel()).max() <= reach:
        now = all_errors(flat)
        before, worst = worst, abs(now).max(initial=0)
        if worst < 1e-10 * reach:
            return flat.reshape(-1, 2)
        if not worst < before / 2:
            break
        nudged = [all_errors(flat + step) for step in nudge * np.eye(len(flat))]
        slopes = (np.array(nudged) - now) / nudge
        # Many errors repeat one another, and the small extra term makes that harmless.
        flat -= np.linalg.solve(slopes @ slopes.T + 1e-6 * np.eye(len(flat)), slopes @ now)
    return None
