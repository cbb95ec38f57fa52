"""What the pointer does to a draft. A tool shows what a click would do, and returns the result."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ....tilings.arrays import Points
from ...designer import edits, picking
from ...designer.draft import Draft


class Pointer(NamedTuple):
    """Where the pointer is in the plane, and how near to it counts as a hit."""

    point: Points
    reach: float
    """A few pixels, in the plane's units: what is this near is hit, or snapped to."""


class ToolPreview(NamedTuple):
    """What is lit up to show what a click would do."""

    outlines: Sequence[Points] = ()
    """Polygons to light up. One of two points is a line."""
    dots: Sequence[Points] = ()


Drag = Callable[[Pointer], Draft]


class DesignerTool:
    """What the left button does in the designer. This base changes nothing."""

    hint = ""
    moves_arrows = True

    def preview(self, draft: Draft, at: Pointer) -> ToolPreview:
        """What to light up while the pointer is here."""
        picked = picking.tile_at(draft, at.point)
        return ToolPreview([picked.outline(draft)] if picked else [])

    def begin_drag(self, draft: Draft, at: Pointer) -> Drag | None:
        """The function that gives the draft as a drag from here goes on, or None for a click."""
        return None

    def click(self, draft: Draft, at: Pointer) -> Draft:
        """The draft after a click here."""
        return draft

    def release(self, draft: Draft, at: Pointer) -> Draft:
        """The draft after the button is let go here, away from where it was pressed."""
        return draft

    def reset(self) -> None:
        """Forget a gesture that is half done."""


class AddPolygon(DesignerTool):
    hint = "Click beside an edge to add the polygon there."

    def __init__(self, sides: int):
        self._sides = sides

    def preview(self, draft: Draft, at: Pointer) -> ToolPreview:
        edge = picking.free_edge(draft, at.point)
        return ToolPreview([edits.regular_polygon(self._sides, edge)])

    def click(self, draft: Draft, at: Pointer) -> Draft:
        return edits.add_polygon(draft, self._sides, picking.free_edge(draft, at.point))


class Move(DesignerTool):
    hint = "Drag a corner, a whole tile, or the tip of an arrow. Every repeat follows."

    def preview(self, draft: Draft, at: Pointer) -> ToolPreview:
        corner = picking.corner_at(draft, *at)
        return super().preview(draft, at) if corner is None else ToolPreview(dots=[corner])

    def begin_drag(self, draft: Draft, at: Pointer) -> Drag | None:
        if (corner := picking.corner_at(draft, *at)) is not None:
            return lambda to: edits.move_corner(draft, corner, *to)
        if picked := picking.tile_at(draft, at.point):
            return lambda to: edits.move_tile(draft, picked.k, to.point - at.point, to.reach)
        return None


class Split(DesignerTool):
    hint = "Click two points on a tile's outline, or drag between them, to cut it in two."
    moves_arrows = False  # their tips lie on corners, where a cut may begin
    _start: Points | None = None

    def preview(self, draft: Draft, at: Pointer) -> ToolPreview:
        ends = (self._start, picking.point_on_edge(draft, *at))
        dots = [end for end in ends if end is not None]
        return ToolPreview([np.array(dots)] if len(dots) == 2 else [], dots)

    def click(self, draft: Draft, at: Pointer) -> Draft:
        if self._start is None:
            self._start = picking.point_on_edge(draft, *at)
            return draft
        return self.release(draft, at)

    def release(self, draft: Draft, at: Pointer) -> Draft:
        start, end = self._start, picking.point_on_edge(draft, *at)
        self.reset()
        return draft if start is None or end is None else edits.split(draft, start, end)

    def reset(self) -> None:
        self._start = None


class Merge(DesignerTool):
    hint = "Click the edge between two tiles to make them one."

    def preview(self, draft: Draft, at: Pointer) -> ToolPreview:
        pair = picking.tiles_beside(draft, at.point) or ()
        return ToolPreview([each.outline(draft) for each in pair])

    def click(self, draft: Draft, at: Pointer) -> Draft:
        pair = picking.tiles_beside(draft, at.point)
        return edits.merge(draft, *pair) if pair else draft


class Delete(DesignerTool):
    hint = "Click a tile to delete it from every repeat."

    def click(self, draft: Draft, at: Pointer) -> Draft:
        picked = picking.tile_at(draft, at.point)
        return edits.delete(draft, picked.k) if picked else draft


class NameKind(DesignerTool):
    hint = "Click a tile to name its kind. Tiles of one kind share a colour and a part of a rule."

    def __init__(self, ask_for_name: Callable[[int], object]):
        self._ask_for_name = ask_for_name

    def click(self, draft: Draft, at: Pointer) -> Draft:
        if picked := picking.tile_at(draft, at.point):
            self._ask_for_name(picked.k)
        return draft


def arrow_tips(draft: Draft) -> Points:
    """Where the two vectors end, when drawn from the unit's first corner."""
    tips: Points = draft.points[0] + np.array(draft.vectors)
    return tips


def begin_arrow_drag(draft: Draft, at: Pointer) -> Drag | None:
    """The drag of the vector whose tip is under the pointer, or None if there is none."""
    distances = np.linalg.norm(arrow_tips(draft) - at.point, axis=1)
    if not draft.tiles or distances.min() > at.reach:
        return None
    which = int(distances.argmin())
    return lambda to: edits.move_vector(draft, which, to.point - draft.points[0], to.reach)
