"""Moving the camera to a pattern without spinning the picture."""

import cmath

import numpy as np

from ....tilings.arrays import Cells
from ....tilings.hyperbolic.isometry import Isometry, disc_radius
from ....tilings.hyperbolic.motion import Pose
from .camera import DiscCamera
from .extents import OBJECT_REACH, middle_near

_NEAR_RINGS, _HAIR = 1000, 1e-9
_SLACK = 0.7
"""How far a followed pattern may stray before the camera moves, unless it goes straight on."""


def slid_to(camera: DiscCamera, target: Pose) -> DiscCamera:
    """The camera after a straight slide to a place, in which it does not turn.

    From far away it jumps by name, as no bearing could be kept in mind over such a distance.
    """
    is_near = max(camera.cell[1], target.cell[1]) < _NEAR_RINGS
    if is_near or camera.tiles.find(np.array([target.cell]))[0] >= 0:
        target = camera.space.upright(target, camera.pose)
    return camera.at(target)


def _likely_followed(camera: DiscCamera, cells: Cells) -> Cells:
    """The cells among which to seek what was being followed.

    In a fast run a ship goes far between two pictures, and what it left behind may then be nearer.
    """
    space = camera.space
    is_close = space.names.branch_from(cells, camera.tiles.cells)  # it spares walks to other ships
    cells = cells[is_close] if is_close.any() else cells
    seen = space.sight(cells, camera.pose)
    if seen.distances.min() < OBJECT_REACH + space.tile_radius:
        return cells
    if camera.heading is None:  # most ships fly away from the root
        ahead = -space.sight(space.sample(), camera.pose).centres[0]
    else:
        ahead = cmath.exp(1j * camera.heading)
    is_ahead = (seen.centres * ahead.conjugate()).real > 0
    return cells[is_ahead] if is_ahead.any() else cells


def following(camera: DiscCamera, cells: Cells) -> DiscCamera:
    """The camera moved to the middle of the nearest object among some cells.

    A camera that slid after a wobbling ship would slowly spin, as each swerve goes round some area.
    This one keeps the point of the rim that is straight behind it fixed, so no turn can build up.
    """
    space, pose = camera.space, camera.pose
    target = middle_near(space, _likely_followed(camera, cells), pose)
    way = space.frame_seen(target, pose)
    heading = cmath.phase(way.centre) if camera.heading is None else camera.heading
    behind = -cmath.exp(1j * heading)
    is_onward = camera.heading is not None and (way.centre / behind).real < -0.01
    if abs(way.centre) < disc_radius(_SLACK) and not is_onward:
        return camera
    # The hair decides for a far target that is straight behind, as after Reset: it gets no turn.
    turn = 2 * cmath.phase(1 + _HAIR - way.centre / behind) - way.radians
    return camera.at(target.moved(Isometry.turn(turn)), heading)
