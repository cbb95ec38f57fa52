"""What lies under the pointer, in any repeat. `reach` is how near counts as on it."""

from typing import NamedTuple

import numpy as np
import shapely

from ...tilings.arrays import Points
from .draft import Copies, Draft


class Picked(NamedTuple):
    """Tile k of the repeat unit, shifted."""

    k: int
    shift: Points

    def outline(self, draft: Draft) -> Points:
        return draft.outlines[self.k] + self.shift


class Edge(NamedTuple):
    """One edge of a picked tile."""

    tile: Picked
    start: Points
    end: Points
    """The tile lies to the right of the way from start to end, on the screen."""

    def beyond(self, point: Points) -> Points:
        """A point just outside the tile, beside a point of the edge."""
        x, y = self.end - self.start
        outside: Points = point + 0.01 * np.array([y, -x])
        return outside

    def nearest_to(self, point: Points) -> Points:
        return feet(point, self.start, self.end)


def feet(points: Points, starts: Points, ends: Points) -> Points:
    """The nearest point of each segment to each point."""
    along = ends - starts
    share = ((points - starts) * along).sum(axis=-1) / (along**2).sum(axis=-1).clip(min=1e-300)
    nearest: Points = starts + share.clip(0, 1)[..., None] * along
    return nearest


def nearest(candidates: Points, point: Points, reach: float) -> Points | None:
    """The candidate nearest to a point, or None if none is within reach."""
    candidates = candidates.reshape(-1, 2)
    distances = np.linalg.norm(candidates - point, axis=1)
    return candidates[distances.argmin()] if (distances <= reach).any() else None


def tile_at(draft: Draft, point: Points) -> Picked | None:
    """The tile under a point. Where tiles overlap, one of the unit wins, and then the newest."""
    copies = draft.copies_near(point, 0)
    under = np.flatnonzero(shapely.intersects_xy(copies.shapes, *point))
    if not len(under):
        return None
    best = min(under, key=lambda n: (copies.shifts[n].any(), -copies.tiles[n]))
    return Picked(int(copies.tiles[best]), copies.shifts[best])


def corner_at(draft: Draft, point: Points, reach: float) -> Points | None:
    return nearest(draft.copies_near(point, reach).corners, point, reach)


def edges_by_distance(copies: Copies, point: Points, most: int = 1) -> list[Edge]:
    """Up to `most` edges of some tiles, the nearest to a point first."""
    starts, ends = copies.corners, np.roll(copies.corners, -1, axis=1)
    distances = np.linalg.norm(feet(point, starts, ends) - point, axis=2)
    # Beyond a corner two edges are as near, and the one whose middle is nearer is meant.
    distances += 1e-3 * np.linalg.norm((starts + ends) / 2 - point, axis=2)
    real = np.argwhere((starts != ends).any(axis=2))
    return [
        Edge(Picked(int(copies.tiles[n]), copies.shifts[n]), starts[n, m], ends[n, m])
        for n, m in real[np.argsort(distances[tuple(real.T)], kind="stable")[:most]]
    ]


def nearest_edge(draft: Draft, point: Points) -> Edge | None:
    return next(iter(edges_by_distance(draft.copies_near(point, 2 * draft.edge), point)), None)


def free_edge(draft: Draft, point: Points) -> Edge | None:
    """The nearest edge that has no tile of its own repeat on the other side."""
    under = tile_at(draft, point)
    if under is None:
        return nearest_edge(draft, point)
    shapes = draft.unit.shapes
    for edge in edges_by_distance(draft.unit, point - under.shift, most=len(draft.points)):
        if not shapely.intersects_xy(shapes, *edge.beyond((edge.start + edge.end) / 2)).any():
            tile = Picked(edge.tile.k, under.shift)
            return Edge(tile, edge.start + under.shift, edge.end + under.shift)
    return None


def point_on_edge(draft: Draft, point: Points, reach: float) -> Points | None:
    """The nearest point on any edge. It snaps to a corner, or to the edge's middle."""
    if (edge := nearest_edge(draft, point)) is None:
        return None
    foot = edge.nearest_to(point)
    for snapped in corner_at(draft, foot, reach), nearest((edge.start + edge.end) / 2, foot, reach):
        if snapped is not None:
            return snapped
    return foot


def tiles_beside(draft: Draft, point: Points) -> tuple[Picked, Picked] | None:
    """The two tiles on either side of the nearest edge."""
    if (edge := nearest_edge(draft, point)) is None:
        return None
    inward = 0.98 * edge.nearest_to(point) + 0.01 * (edge.start + edge.end)
    other = tile_at(draft, edge.beyond(inward))
    return None if other is None else (edge.tile, other)
