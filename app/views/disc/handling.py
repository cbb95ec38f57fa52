"""Selecting, pasting and filling in the disc."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from ....core import Pattern, Universe
from ....core.analysis.clicking import Clicked, hyperbolic_object_at
from ....core.arranging.clip import Clip, put_at
from ....core.editing.area import Area
from ....core.editing.kaleidoscope import Kaleidoscope
from ....core.editing.listing import Listing
from ....core.editing.selection import Selection
from ....core.labels import label_cells
from ....core.stores.packed import PackedCells
from ....core.wording import brief
from ....tilings import Space
from ....tilings.arrays import Box, Cells, Points, box_around
from ....tilings.hyperbolic.isometry import Isometry, disc_radius
from ....tilings.hyperbolic.motion import HyperbolicMotion, Pose
from ....tilings.hyperbolic.names import Cell
from ....tilings.symmetry import IDENTITY, Symmetry
from ..camera import Camera, Shapes, Spot
from ..handling import MOST_CELLS_SHOWN, Handling
from ..overlays import Outlines, tint
from .camera import DiscCamera, disc_camera_of, pose_at
from .extents import DiscExtent, extent_of, some_of
from .shapes import pinned, tile_outline
from .view import DiscView

_TILES_TINTED, _TILES_RIMMED = 1000, 250
"""A selection shows on so many tiles round the camera. The rest are a pixel or two wide."""
_DISCS = {"The middle of the view": 100, "All tiles large enough to see": _TILES_TINTED}
_GHOST = 0xF5A000
"""Amber, since a paste lies over live cells and a selection, which are both blue."""
_THERE_AND_BACK = [*range(8), *range(8, 0, -1)]
"""The points of a line along one edge, which is drawn as a closed polygon."""


@dataclass(frozen=True)
class _Drawing(Listing):
    """A selection that still shows the rectangle or lasso which is making it."""

    line: Shapes = field(compare=False)

    @property
    def is_empty(self) -> bool:
        return False

    def snapped(self, space: Space) -> Listing:
        return Listing(self.space, self.listed)


class DiscHandling(Handling):
    typed_area, side_names, unit, longest_side = "A disc of this size", ("Size",), "tiles", 10_000

    def __init__(self, view: DiscView):
        self._view, self._tiling = view, view.tiling

    def place_at(
        self, spot: Spot, shown: Pattern | None = None, carried: Cells | None = None
    ) -> Pose | None:
        return pose_at(spot)

    def place_in_view(self, camera: DiscCamera) -> Pose:
        return camera.pose

    def is_on(self, selection: Listing, spot: Spot) -> bool:
        return bool(selection.holds(self._tiling, self._view.pick(spot)).any())

    def drawn(self, path: Sequence[Spot], is_lasso: bool, shown: Pattern, is_thin: bool) -> Listing:
        """The tiles inside a lasso or a rectangle, but for the endless tiny ones at the rim."""
        camera = disc_camera_of(path[-1].camera)
        line = np.array([disc_camera_of(then).point_at(pixel) for then, pixel in path])
        if not is_lasso:
            first, last = line[[0, -1]]
            line = np.array([first, last.real + 1j * first.imag, last, first.real + 1j * last.imag])
        tiles, frame = camera.tiles, camera.pose.frame
        centres = camera.pixels_at(frame.inverse()(tiles.table.seen.centres))
        inside = tiles.cells[Area.lasso(camera.pixels_at(line)).covers(centres)]
        return _Drawing(self._tiling, PackedCells.of(inside), pinned(tiles.cells[:1], frame(line)))

    def object_under(self, universe: Universe, spot: Spot) -> Clicked | None:
        cell = self._view.pick(spot)
        return hyperbolic_object_at(universe, cell) if len(cell) else None

    def everything(self, pattern: Pattern) -> Listing:
        labelled = Listing.around(self._tiling, label_cells(self._tiling, pattern.labels))
        return labelled.joined(Listing.boxing(pattern) or labelled)

    def areas_to_fill(self, camera: DiscCamera, setup: Pattern) -> dict[str, Selection]:
        return {title: self.box_in_view(camera, [count]) for title, count in _DISCS.items()}

    def box_in_view(self, camera: DiscCamera, sides: Sequence[int]) -> Listing:
        return Listing.around(self._tiling, camera.tiles.cells[: sides[0]])

    def viewer(self, camera: DiscCamera, symmetry: Symmetry | None = None) -> Pose:
        """The camera's pose. If p is odd, it is tilted to suit a flip of top and bottom."""
        if symmetry and symmetry.mirrored and symmetry.degrees:
            return camera.pose.moved(Isometry.turn(math.radians(180 - symmetry.degrees) / 2))
        return camera.pose

    def copied(self, pattern: Pattern, camera: DiscCamera) -> Pattern:
        """A pattern moved to the root, the way up that it is seen, as a paste will show it."""
        if pattern.is_blank:
            return pattern
        clip, space = Clip(pattern), self._tiling
        motion = space.motion(IDENTITY, space.upright(clip.middle, camera.pose), Pose())
        return put_at(pattern, clip.placed(motion.apply(clip.middle), IDENTITY))

    def section(self, camera: DiscCamera) -> Cell:
        return camera.cell

    def outlines(self, selection: Listing, camera: DiscCamera, colour: int) -> list[Outlines]:
        tiles, symbol = camera.tiles, self._tiling.symbol
        is_held = tiles.states(selection.listed) > 0
        tinted = tiles.cells[:_TILES_TINTED][is_held[:_TILES_TINTED]]
        beyond = tiles.table.beyond[:_TILES_RIMMED]
        inner, edges = np.nonzero(is_held[:_TILES_RIMMED, None] & ~is_held[beyond] & (beyond >= 0))
        along = tile_outline(symbol, 8).take(8 * edges[:, None] + _THERE_AND_BACK, mode="wrap")
        seen = tiles.table.seen
        points = seen._replace(a=seen.a[inner], b=seen.b[inner]).points(along)
        rim = pinned(tiles.cells[0 * inner], points)
        shapes = [
            Outlines(self._view.shapes(tinted), tint(colour, 0.2)),
            Outlines(rim, line=tint(colour), line_width=4),
            Outlines(rim, line=tint(0xFFFFFF)),  # so that it shows along live cells too
        ]
        if isinstance(selection, _Drawing):
            shapes.append(Outlines(selection.line, line=tint(colour), dashed=True))
        return shapes

    def ghost(
        self, cells: Cells, is_sample: bool, camera: DiscCamera, colour: int
    ) -> tuple[list[Outlines], DiscExtent]:
        if is_sample:
            nearness = camera.tiles.find(cells).astype(np.uint32)  # those out of sight come last
            cells = cells[np.argsort(nearness)[:MOST_CELLS_SHOWN]]
        shapes = Outlines(self._view.shapes(cells), tint(_GHOST, 0.7), tint(colour))
        return [shapes], extent_of(self._tiling, cells)

    def carried(self, shapes: Shapes, motion: HyperbolicMotion) -> Shapes:
        return self._view.centres(motion.images(shapes["cell"][:, 0]))

    def spokes(self, kaleidoscope: Kaleidoscope, ways: Points, length: float) -> Shapes:
        (cell, frame), reaches = kaleidoscope.centre, np.linspace(0, disc_radius(length), 30)
        lines = np.outer(ways @ (1, 1j), [*reaches, *reaches[::-1]])
        return pinned(np.array([cell] * len(ways)), frame(lines))

    def extent_of(self, selection: Listing) -> DiscExtent:
        return _extent_of(selection)

    def spell_size(self, selection: Listing) -> str:
        count = selection.listed.population
        return "1 tile" if count == 1 else f"{brief(count)} tiles"

    def pixels_around(self, extent: DiscExtent, camera: Camera) -> Box:
        pose, radius = extent
        reach = disc_radius(min(radius + self._tiling.tile_radius, 15))
        circle = pose.frame(reach * np.exp(1j * np.linspace(0, 2 * np.pi, 90)))
        pixels = camera.to_pixels(pinned(np.array([pose.cell]), circle))[0]
        return box_around(np.nan_to_num(pixels, nan=-1))


@lru_cache(maxsize=2)
def _extent_of(selection: Listing) -> DiscExtent:
    """Where a selection lies. It is cached, since the caption asks often, on the GUI thread."""
    cells = some_of(selection.listed)
    return extent_of(selection.space, cells) if len(cells) else DiscExtent(Pose())
