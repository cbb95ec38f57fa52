"""The bounds and the box that an RLE's header states, so that other programs agree with them."""

from typing import NamedTuple

from ....core import Patch, Pattern
from ....tilings.space import ADDRESS_LIMIT
from ...errors import PatternFileError
from ..grids.setting import is_gollys_triangles, least_side
from ..grids.table import GRIDS, GridBounds, SquareGrid
from ..text.runs import reach

_LONGEST_SIDE = 10**10 - 1


class TextFrame(NamedTuple):
    """The bounds and the box of cells that an RLE states. Its first triangle points down."""

    bounds: GridBounds | None
    left: int
    top: int
    width: int
    height: int


def frame_of(pattern: Pattern, rule: str) -> TextFrame:
    """Choose the bounds, position and size for a pattern's RLE header, given its rule's text.

    Golly has a triangle that points down at the grid's corner, and LifeViewer at its centre. The
    frame suits both where it can, then Golly if that reads the rule, and otherwise LifeViewer.
    """
    grid = GRIDS[pattern.tiling.name]
    bounds, is_gollys = _exact_bounds(pattern, grid), False
    if bounds:
        is_gollys = is_gollys_triangles(rule) and not grid.misalignment(bounds.left, bounds.top)
        bounds = bounds if is_gollys else grid.lifeviewers_bounds(bounds)
        _check_sides(pattern, bounds)
    left, top, width, height = reach(grid.runs(pattern.packed, bounds))
    if bounds and not width:
        left, top = bounds.left, bounds.top

    def in_step_with(x: int, y: int) -> TextFrame:
        columns, rows = (left - x) % grid.position_step, (top - y) % grid.position_step
        return TextFrame(bounds, left - columns, top - rows, width + columns, height + rows)

    frame = in_step_with(*bounds.centre if bounds else (0, 0))
    if bounds and is_gollys:
        # Golly reads no more of the text than the grid has columns and rows.
        is_cut = 0 < bounds.width < frame.width or 0 < bounds.height < frame.height
        if is_cut or grid.misalignment(frame.left, frame.top):
            return in_step_with(bounds.left, bounds.top)
    return frame


def lifeviewers_edges(pattern: Pattern, rule: str) -> str:
    """A clause on how LifeViewer's edges differ for an RLE of triangles. It is empty if none do."""
    grid = GRIDS[pattern.tiling.name]
    if grid.position_step == 1 or pattern.bounds is None:
        return ""
    if (exact := grid.grid_bounds(pattern.tiling, pattern.bounds)) is None:
        return ""
    stated, left, top, width, height = frame_of(pattern, rule)
    assert stated
    right, down = (left - stated.centre[0]) % 2, (top - stated.centre[1]) % 2
    if not exact.wraps:
        is_same = not (right or down) and exact == grid.lifeviewers_bounds(exact)
        return "" if is_same else "LifeViewer cannot put the edges of this patch where they are"
    if (right and 0 < stated.width <= left + width - stated.left) or (
        down and 0 < stated.height <= top + height - stated.top
    ):
        return "LifeViewer loses the cells in the last column or row of this torus"
    return ""


def _exact_bounds(pattern: Pattern, grid: SquareGrid) -> GridBounds | None:
    """A pattern's bounds as columns and rows, if it has any. Raises if RLE cannot state them."""
    bounds = pattern.bounds
    if bounds is None:
        return None
    if isinstance(bounds, Patch) and max(map(abs, bounds.box)) >= ADDRESS_LIMIT:
        raise cannot_hold("a patch that reaches so far out")
    grid_bounds = grid.grid_bounds(pattern.tiling, bounds)
    if grid_bounds is None:
        raise cannot_hold(f"this {bounds}, which is not a plain rectangle of its rows and columns")
    return grid_bounds


def _check_sides(pattern: Pattern, stated: GridBounds) -> None:
    """Raise if the stated bounds are too large for Golly, or too small for the rule's range."""
    if max(stated.width, stated.height) > _LONGEST_SIDE:
        raise cannot_hold(f"bounds as large as this {pattern.bounds}")
    if any(0 < side < least_side(pattern.rule) for side in (stated.width, stated.height)):
        raise cannot_hold(
            f"this {pattern.bounds}, which is less than twice the rule's range across"
        )


def cannot_hold(what: str) -> PatternFileError:
    """The error for something that RLE cannot hold."""
    return PatternFileError(f"RLE cannot hold {what}; save it as .tlife")
