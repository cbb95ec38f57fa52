"""Markers at the rim, which point to the live cells that are too far away to be seen."""

import cmath
import math

import numpy as np

from ....core import Pattern
from ....core.wording import counted
from ....tilings.arrays import Cells, Floats, Integers, Mask
from ....tilings.hyperbolic.space import Hyperbolic
from ..overlays import Beacon
from .camera import DiscCamera
from .extents import FEW_CELLS, OBJECT_REACH, some_of

_WIDEST_GROUP = math.tau / 10
"""The angle within which cells share a marker."""
_LARGEST_OBJECT = 200
"""More cells than this, just out of sight, are a mass."""
_LAST_RING, _RINGS_TO_SPARE = 200_000, 100
"""Markers are exact only out to this ring, since a walk takes memory for each ring."""


def beacons_for(camera: DiscCamera, shown: Pattern, population: int) -> list[Beacon]:
    """A marker for each group of cells out of sight. Far ones may be `shown` by a sample."""
    live, atlas = shown.live, camera.space.second_atlas
    cells = live.cells() if live.population <= 16 * FEW_CELLS else some_of(live)
    if not len(cells) or camera.cell[1] > _LAST_RING:
        return []
    walked, is_beyond = _within_reach(camera.space, cells)
    seen = atlas.sight(atlas.walk(camera.cell, walked), camera.pose.frame.inverse())
    is_sampled = (camera.tiles.find(cells) < 0) & (len(cells) < population)
    is_hidden = ~camera.shows_clearly(points := seen.centres)
    reach = OBJECT_REACH + 2 * camera.space.tile_radius
    mass = is_hidden & (seen.distances <= _end_of_mass(seen.distances, is_hidden, reach))
    if mass.sum() > _LARGEST_OBJECT and len(_by_bearing(np.angle(points[mass]))) > 2:
        is_hidden &= ~mass  # it plainly runs on over the rim, which its markers would cover
    hidden = np.flatnonzero(is_hidden)
    beacons = []
    for group in _by_bearing(np.angle(points[hidden])):
        own = hidden[group]
        distances, bearing = seen.distances[own], cmath.phase(points[own].sum())
        nearest, count = distances.min(), counted(len(own), "cell")
        tiles = round(nearest / (2 * camera.symbol.inradius))
        lead = "nearest " if len(own) > 1 else ""
        if is_beyond[own].all():  # each step crosses at most one ring
            lead, tiles = "at least ", cells[own, 1].min() - camera.cell[1]
        away = f"{lead}{counted(tiles, 'tile')} away"
        lines = "at least " * bool(is_sampled[own].any()) + count, away
        goal = cells[own[distances <= nearest + reach]]
        beacons.append(Beacon(_on_the_rim(camera, bearing), bearing, lines, goal[:FEW_CELLS]))
    return beacons


def _end_of_mass(distances: Floats, is_hidden: Mask, gap: float) -> float:
    """How far out the cells in sight run on, with no wider gap. It is 0 if none is in sight."""
    if is_hidden.all():
        return 0
    onward = np.sort(distances[distances >= distances[~is_hidden].max()])
    return float(onward[np.argmax(np.diff(onward, append=np.inf) > gap)])


def _within_reach(space: Hyperbolic, cells: Cells) -> tuple[Cells, Mask]:
    """Replace each cell that is too far by an ancestor of its bearing. Also says which were."""
    is_beyond, cells = cells[:, 1] > _LAST_RING + 2 * _RINGS_TO_SPARE, cells.copy()
    stems, firsts, own = np.unique(cells[is_beyond, 2], return_index=True, return_inverse=True)
    if len(stems):
        far = cells[is_beyond][firsts].tolist()
        ancestors = [space.names.ancestor(each, _LAST_RING + _RINGS_TO_SPARE) for each in far]
        cells[is_beyond] = np.array(ancestors)[own]
    return cells, is_beyond


def _by_bearing(angles: Floats) -> list[Integers]:
    """The indices of some angles, in groups. The first begins after the widest gap."""
    if not len(angles):
        return []
    order = np.argsort(angles)
    gaps = np.diff(angles[order], prepend=angles[order[-1]] - math.tau)
    order = np.roll(order, -gaps.argmax())
    onward, groups = (angles[order] - angles[order[0]]) % math.tau, list[Integers]()
    while len(order):
        end = np.searchsorted(onward, onward[0] + _WIDEST_GROUP)
        groups.append(order[:end])
        order, onward = order[end:], onward[end:]
    return groups


def _on_the_rim(camera: DiscCamera, bearing: float) -> tuple[float, float]:
    """The pixel at which a bearing leaves the disc, or the picture if it leaves that sooner."""
    way = cmath.exp(1j * bearing)
    beyond = max(
        1 / camera.radius, 2 * abs(way.real) / camera.width, 2 * abs(way.imag) / camera.height
    )
    return camera.width / 2 + way.real / beyond, camera.height / 2 + way.imag / beyond
