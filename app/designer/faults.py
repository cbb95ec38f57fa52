"""Where a draft's tiles leave gaps or overlap, and how to say so."""

from typing import NamedTuple

import numpy as np
import shapely

from ...tilings.arrays import box_around
from ...tilings.periodic.own import SLIVER
from .draft import Draft, Shapes

_NO_SHAPES: Shapes = np.empty(0, object)


class Faults(NamedTuple):
    """What keeps a draft from being a tiling, in words and as the polygons of one repeat."""

    words: str = ""
    """The message, which is empty if the tiles cover the plane exactly once."""
    overlaps: Shapes = _NO_SHAPES
    slivers: Shapes = _NO_SHAPES
    """Every gap and overlap, if all are too thin to see."""


def find_faults(draft: Draft) -> Faults:
    """Find where a draft's tiles leave gaps, overlap or cross themselves."""
    if not draft.tiles:
        return Faults("There are no tiles yet. Click anywhere to put down the first.")
    is_valid = shapely.is_valid(shapely.polygons(draft.unit.corners))
    if not is_valid.all():
        k = int(is_valid.argmin())
        return Faults(f"The outline of {draft.label(k)} crosses itself.", draft.unit.shapes[[k]])
    if draft.basis is None:
        return Faults("The repeats lie on one another. Drag the two arrows apart.")
    # One parallelogram of the lattice has a copy of every fault.
    frame = draft.points[0] + np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) @ draft.basis
    window = shapely.Polygon(frame)
    copies = draft.copies_in(box_around(frame))
    if copies is None or shapely.area(draft.unit.shapes).sum() > 8 * window.area:
        return Faults("The arrows are far too short or too long for these tiles.")

    shapes = copies.shapes
    shapes = shapes[shapely.dwithin(shapes, window, draft.tolerance)]
    grown, shrunk = (
        shapely.buffer(shapes, way * draft.tolerance / 2, join_style="mitre") for way in (1, -1)
    )
    gaps = _polygons(window.difference(shapely.union_all(grown)))
    first, second = shapely.STRtree(shrunk).query(shrunk, "intersects")
    shared = shapely.intersection(shrunk[first[first < second]], shrunk[second[first < second]])
    overlaps = _polygons(window.intersection(shapely.union_all(_polygons(shared))))
    both = np.concatenate([gaps, overlaps])
    if not len(both):
        return Faults()
    if (2 * shapely.area(both) < SLIVER * draft.edge * shapely.length(both)).all():
        found = {"overlap": len(overlaps), "leave gaps": len(gaps)}
        what = " and ".join(verb for verb, count in found.items() if count)
        words = f"The tiles nearly fit, but {what} a little along the red lines."
        return Faults(words, overlaps, both)
    said = []
    if len(gaps):
        said.append(f"Gaps, which are hatched, take up {_share(gaps, window)} of the plane.")
    if len(overlaps):
        said.append(f"Tiles overlap, in red, on {_share(overlaps, window)} of the plane.")
    return Faults(" ".join(said), overlaps)


def _polygons(geometry: shapely.Geometry | Shapes) -> Shapes:
    """The parts of a geometry that have some area."""
    parts = shapely.get_parts(geometry)
    return np.asarray(parts[shapely.area(parts) > 0])


def _share(parts: Shapes, window: shapely.Polygon) -> str:
    """How much of a window some polygons cover, as a percentage."""
    share = shapely.area(parts).sum() / window.area
    return f"{share:.0%}" if share >= 0.01 else "under 1%"
