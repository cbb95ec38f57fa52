"""The designer's edits. Each takes a draft and returns another, or raises if it cannot."""

import itertools
import math
from dataclasses import replace
from functools import lru_cache

import numpy as np
import shapely

from ...tilings.arrays import Mask, Points
from ...tilings.errors import TilingError
from ...tilings.geometry.outlines import edge_lengths
from ...tilings.lattice import shortest_steps
from ...tilings.periodic.own import OwnTiling, check_kind
from ...tilings.periodic.tiling import Tile
from ...tilings.symmetry import IDENTITY
from .draft import Draft, make_tile
from .picking import Edge, Picked, feet, nearest, tile_at

POLYGONS = {3: "triangle", 4: "square", 5: "pentagon", 6: "hexagon", 8: "octagon", 12: "dodecagon"}


def regular_polygon(sides: int, edge: Edge | None) -> Points:
    """The corners of a regular polygon outside an edge, or round the origin with edges of 1."""
    angles = math.tau / sides * np.arange(sides)
    if edge is None:
        walk = np.cumsum(np.exp(1j * angles))
        walk -= walk.mean()
    else:
        start, end = complex(*edge.start), complex(*edge.end)
        walk = end + np.cumsum((start - end) * np.exp(1j * angles))
    return np.column_stack([walk.real, walk.imag])


def add_polygon(draft: Draft, sides: int, edge: Edge | None) -> Draft:
    """Add a regular polygon beside an edge. Whichever repeat that is in, it joins the unit."""
    outline = regular_polygon(sides, edge) - (0 if edge is None else edge.tile.shift)
    return _with_new_tiles(draft, [outline])


def delete(draft: Draft, k: int) -> Draft:
    """Remove tile k from the unit."""
    left = draft.with_tiles(tile for n, tile in enumerate(draft.tiles) if n != k)
    return left if left.tiles else replace(left, is_loose=True)


def name_kind(draft: Draft, k: int, kind: str, whole_kind: bool) -> Draft:
    """Give tile k a kind, and with `whole_kind` every other tile of its old kind too."""
    check_kind(kind, "this tile")
    old = draft.tiles[k].kind
    return draft.with_tiles(
        tile._replace(kind=kind) if n == k or (whole_kind and tile.kind == old) else tile
        for n, tile in enumerate(draft.tiles)
    )


def move_vector(draft: Draft, which: int, vector: Points, reach: float) -> Draft:
    """Set one of the two vectors. It snaps to where a repeat's corner meets one of the unit."""
    points = np.unique(draft.points, axis=0)
    snapped = nearest(points[:, None] - points, vector, reach)
    vectors = np.array(draft.vectors)
    vectors[which] = vector if snapped is None else snapped
    return draft.with_vectors(vectors)


def move_tile(draft: Draft, k: int, shift: Points, reach: float) -> Draft:
    """Shift tile k. It snaps to where one of its corners meets another tile's."""
    outline = draft.outlines[k]
    near = draft.copies_near(outline + shift, reach)
    others = near.corners[near.tiles != k].reshape(-1, 1, 2)
    snapped = nearest(others - outline, shift, reach)
    tiles = list(draft.tiles)
    tiles[k] = make_tile(tiles[k].kind, outline + (shift if snapped is None else snapped))
    return draft.with_tiles(tiles)


def move_corner(draft: Draft, corner: Points, goal: Points, reach: float) -> Draft:
    """Move every corner at one place to a goal, in every repeat, so that a tiling stays one.

    An edge that passes through it bends there. It snaps to other corners, and to where it was.
    """

    def are_moving(points: Points) -> Mask:
        distances = np.linalg.norm(draft.offsets(points - corner), axis=1)
        return np.asarray(distances <= 2 * draft.tolerance)

    others = draft.copies_near(goal, reach).corners.reshape(-1, 2)
    snapped = nearest(np.vstack([corner, others[~are_moving(others)]]), goal, reach)
    shift = (goal if snapped is None else snapped) - corner
    if not shift.any():
        return draft
    return draft.with_tiles(
        make_tile(tile.kind, outline + np.outer(are_moving(outline), shift))
        for tile, outline in zip(draft.tiles, _jointed_outlines(draft), strict=True)
    )


@lru_cache(maxsize=1)  # every step of a drag starts from the same draft
def _jointed_outlines(draft: Draft) -> list[Points]:
    """The tiles' outlines, with a corner added wherever another tile's corner lies on an edge."""
    return [
        _with_points(outline, draft.copies_near(outline, 0).corners, draft.tolerance)
        for outline in draft.outlines
    ]


def split(draft: Draft, start: Points, end: Points) -> Draft:
    """Cut a tile along the straight line between two points of its outline."""
    refusal = TilingError("a cut must cross one tile, from one point of its outline to another")
    if (picked := tile_at(draft, (start + end) / 2)) is None:
        raise refusal
    ends, tolerance = np.array([start, end]) - picked.shift, 2 * draft.tolerance
    ring = _with_points(draft.outlines[picked.k], ends, tolerance)
    distances = np.linalg.norm(ring[:, None] - ends, axis=2)
    first, last = sorted(distances.argmin(axis=0))
    pieces = [ring[first : last + 1], np.vstack([ring[last:], ring[: first + 1]])]
    if distances.min(axis=0).max() > tolerance or min(map(len, pieces)) < 3:
        raise refusal
    shapes = map(shapely.Polygon, pieces)
    if not all(each.is_valid and each.area > tolerance * draft.edge for each in shapes):
        raise refusal
    return _with_new_tiles(draft, pieces, without={picked.k})


def merge(draft: Draft, first: Picked, second: Picked) -> Draft:
    """Join two neighbouring tiles into one. For a tile and its own repeat, the unit is doubled."""
    step = second.shift - first.shift
    if first.k == second.k:
        doubled = _doubled(draft, step)
        return merge(doubled, first, Picked(first.k + len(draft.tiles), first.shift))
    one = shapely.Polygon(draft.outlines[first.k])
    other = shapely.Polygon(draft.outlines[second.k] + step)
    other = shapely.snap(other, one, 2 * draft.tolerance)
    one = shapely.snap(one, other, 2 * draft.tolerance)
    whole = shapely.union(one, other) if one.is_valid and other.is_valid else None
    if not isinstance(whole, shapely.Polygon) or whole.interiors:
        raise TilingError("those two tiles would not make one polygon without holes")
    outline = shapely.get_coordinates(whole)[:-1]
    return _with_new_tiles(draft, [outline], without={first.k, second.k})


def _doubled(draft: Draft, step: Points) -> Draft:
    """The same tiles, with the repeat one step away as part of the unit."""
    basis = draft.basis
    if basis is None or not (is_odd := np.rint(step @ np.linalg.inv(basis)) % 2).any():
        raise TilingError("a tile cannot be merged with that repeat of itself")
    vectors = basis.copy()
    vectors[is_odd.argmax()] *= 2
    shifted = (make_tile(kind, np.add(corners, step)) for kind, corners in draft.tiles)
    return draft.with_vectors(vectors).with_tiles([*draft.tiles, *shifted])


def with_smallest_unit(draft: Draft, tiling: OwnTiling) -> Draft:
    """Keep one of each set of tiles that repeat within the unit. `tiling` is the finished draft."""
    images, parts = np.array([*tiling.unit_images(IDENTITY)]), tiling.repeats_in_unit
    # Each move that takes tiles onto tiles is a whole number of these parts of the two vectors.
    moves = (tiling.centres(images[:, 0]) - tiling.unit_centres[0]) @ np.linalg.inv(tiling.vectors)
    steps = [*(np.rint(moves * parts).astype(int) % parts).tolist(), [parts, 0], [0, parts]]
    along = min(step for step in steps if step[0] and not step[1])
    across = min((step for step in steps if step[1]), key=lambda step: step[1])
    vectors = np.array([along, across]) @ draft.vectors / parts
    firsts = np.unique(images[..., 2].min(axis=0))
    smaller = draft.with_vectors(shortest_steps(vectors) @ vectors)
    return smaller.with_tiles(draft.tiles[k] for k in firsts)


def dual(draft: Draft) -> Draft:
    """The dual: a tile round each vertex, with corners at the centroids of those meeting there."""
    vertices, outlines = draft.points, []
    while len(vertices):
        vertex = vertices[0]
        distances = np.linalg.norm(draft.offsets(vertices - vertex), axis=1)
        vertices = vertices[distances > 2 * draft.tolerance]
        shapes = draft.copies_near(vertex, 0).shapes
        meeting = shapes[shapely.dwithin(shapes, shapely.Point(vertex), 2 * draft.tolerance)]
        if len(meeting) >= 3:  # where two meet, an edge only bends
            # A tile's centroid can lie out of turn, so the order is that of the tiles' tips.
            tips = shapely.intersection(meeting, shapely.Point(vertex).buffer(draft.edge / 50))
            x, y = (shapely.get_coordinates(shapely.centroid(tips)) - vertex).T
            centres = shapely.get_coordinates(shapely.centroid(meeting))
            outlines.append(centres[np.argsort(np.arctan2(y, x))])
    if not outlines:
        raise TilingError("a dual needs points where three or more tiles meet")
    # Of each tile's repeats, the one nearest the first tile, so that the unit holds together.
    apart = np.array([outline.mean(axis=0) - outlines[0].mean(axis=0) for outline in outlines])
    outlines = list(map(np.add, outlines, draft.offsets(apart) - apart))
    return _with_new_tiles(draft, outlines, without=set(range(len(draft.tiles))))


def _with_points(outline: Points, points: Points, tolerance: float) -> Points:
    """The outline, with a corner added for each of the points that lies on one of its edges."""
    points, ring = points.reshape(-1, 2), []
    for start, end in zip(outline, np.roll(outline, -1, axis=0), strict=True):
        on_edge = points[np.linalg.norm(feet(points, start, end) - points, axis=1) <= tolerance]
        ring.append(start)
        for point in sorted(on_edge, key=lambda point: math.dist(start, point)):
            if min(math.dist(point, ring[-1]), math.dist(point, end)) > 2 * tolerance:
                ring.append(point)
    return np.array(ring)


def _with_new_tiles(draft: Draft, outlines: list[Points], without: set[int] | None = None) -> Draft:
    """The draft with tiles of these outlines added, and those numbered in `without` removed.

    They take the place of the first tile that goes, so that most others keep their colours.
    """
    tiles = [tile for k, tile in enumerate(draft.tiles) if k not in (without or ())]
    for place, outline in enumerate(outlines, min(without or [len(tiles)])):
        tile = make_tile("", outline)
        tiles.insert(place, tile._replace(kind=_kind_for(tile, tiles)))
    return draft.with_tiles(tiles)


def _kind_for(tile: Tile, others: list[Tile]) -> str:
    """A new tile's kind: that of a tile of the same shape, or else a name from its sides."""
    spans, sides = _spans(tile), len(tile.corners)
    for other in others:
        if len(other.corners) == sides and np.allclose(_spans(other), spans, rtol=1e-3):
            return other.kind
    name = POLYGONS.get(sides, "polygon")
    lengths = edge_lengths(np.array(tile.corners))
    if sides == 4 and not np.allclose(spans[-1], lengths * math.sqrt(2), rtol=1e-3):
        name = "rhomb" if np.allclose(lengths, lengths[0], rtol=1e-3) else "quad"
    names = itertools.chain([name], (f"{name}{n}" for n in itertools.count(2)))
    return next(each for each in names if all(other.kind != each for other in others))


def _spans(tile: Tile) -> list[float]:
    """The sorted distances between a tile's corners, which no turn or reflection changes."""
    return sorted(itertools.starmap(math.dist, itertools.combinations(tile.corners, 2)))
