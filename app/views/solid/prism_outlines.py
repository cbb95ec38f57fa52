"""How a selected prism is outlined in the slice and in the orbit view."""

import numpy as np
import shapely

from ....core.editing.area import Area
from ....core.editing.prism import Prism
from ....tilings.arrays import Floats
from ..overlays import Outlines, tint

_MOST_UPRIGHTS = 8


def prism_outlines(
    prism: Prism, axis: int, layer: int, colour: int, is_faint: bool = False
) -> list[Outlines]:
    """A prism's edges in the orbit view, and its shape in the slice: dashed on other layers."""
    rings, ends = Area(prism.shape).outlines(), (prism.layers[0] - 0.5, prism.layers[1] + 0.5)
    caps = [np.array([prism.addresses(ring, end) for end in ends]) for ring in rings]
    uprights = [each[:, :: 1 + each.shape[1] // _MOST_UPRIGHTS].swapaxes(0, 1) for each in caps]
    line = tint(colour, 0.6 if is_faint else 1)
    shapes = [
        Outlines(each, None, line, 1 if is_faint else 1.5, part=1) for each in caps + uprights
    ]

    low, high = prism.corners()[:, axis]
    is_dashed = is_faint or not low <= layer <= high
    if facing := round(prism.frame[axis][2]) * (np.count_nonzero(np.array(prism.frame)[:, 2]) == 1):
        sections = [prism.addresses(ring, facing * (layer - prism.origin[axis])) for ring in rings]
    else:
        sections = [_shadow(each.reshape(-1, 3), axis) for each in caps]
    for section in sections:
        section[:, axis] = layer
        fill = None if is_dashed else tint(colour, 0.12)
        shapes.append(Outlines(section[None], fill, line, 1.5, is_dashed, part=0))
    return shapes


def _shadow(addresses: Floats, axis: int) -> Floats:
    """The convex outline of some addresses, as seen along an axis."""
    hull = shapely.MultiPoint(np.delete(addresses, axis, axis=1)).convex_hull
    return np.insert(shapely.get_coordinates(hull), axis, 0, axis=1)
