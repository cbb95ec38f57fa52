"""One phase in Poincaré's disc, as tiles whose edges are arcs."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ....core.labels import Label, label_cells
from ....core.marks.layer import dead_and_alive
from ....core.marks.states import life_table, mark_table
from ....core.stores.packed import PackedCells
from ....core.wording import counted
from ....tilings.arrays import Cells, Floats, Points
from ....tilings.hyperbolic.atlas import Sighting
from ....tilings.hyperbolic.isometry import DiscPoints, Isometry, corners
from ....tilings.hyperbolic.motion import Pose
from ....tilings.hyperbolic.space import Hyperbolic
from ....tilings.needs import hyperbolic_of
from ...views.disc.extents import some_of
from ..layout import Place, Text
from ..panel import Panel, PanelStyle, Stack, Tiles
from ..phases import Phase, Phases

REACH = 1.06
"""How far a panel reaches from its middle. Such lengths are in radii of the disc."""
TILE = 0.1
"""The width that stands for a tile's, in the layout and for labels."""
POINTER = np.array([1.055, 1.015 + 0.02j, 1.015 - 0.02j])
"""The corners of an arrowhead, outside the rim on the right."""
BEARINGS = 72
"""How many ways a pointer can point."""
SMALLEST_TILE, SMALLEST_SEEN = 1.25, 3
"""Widths in pixels."""
LONGEST_GLIDE = 2.5
"""The longest step that the camera takes smoothly, in the plane's own unit."""
MOST_TILES = 40_000
"""On one page. Past this, the smallest are left out."""
_FEWEST_TILES = 60
_SMALLEST_LABEL = 0.45
"""In tiles. Labels shrink to this towards the rim."""
_FULLY_OUTLINED = 16
"""A width in pixels. Smaller tiles have thinner outlines."""


class DiscViewpoint(NamedTuple):
    pose: Pose
    labels_from: Pose
    """Where the labels are seen from. They keep up with a ship."""
    way: float = 0
    """How far the camera has slid to the right since the first phase."""


class Ground(NamedTuple):
    """The tiles that are large enough to draw."""

    cells: Cells
    seen: Sighting
    widths: Floats


@lru_cache(4)
def ground_at(space: Hyperbolic, pose: Pose, smallest: float, most: float) -> Ground:
    """The tiles that are at least so wide in the disc around a pose, or the `most` nearest."""
    radius = space.tile_radius
    # At a distance d, the circle round a tile is 2 sinh(r) / (cosh(r) + cosh(d)) wide.
    farthest = math.acosh(max(2 * math.sinh(radius) / smallest, math.cosh(radius)))
    cells = space.cells_within(pose, max(min(farthest, space.radius_holding(most)), radius + 1))
    seen = space.sight(cells, pose)
    points = seen.points(corners(space.symbol))
    widths = abs(points - np.roll(points, space.symbol.p // 2, axis=1)).max(axis=1)
    kept = widths >= smallest
    return Ground(cells[kept], Sighting(*(each[kept] for each in seen)), widths[kept])


def slide_by(way: float) -> Isometry:
    """The move of so far to the right."""
    return Isometry(math.cosh(way / 2), math.sinh(way / 2))


def out_of_sight(phases: Phases, phase: Phase, visible: Cells) -> tuple[int, list[int]]:
    """How many live cells are not among those that can be seen, and in which `BEARINGS`."""
    pattern = phases.pattern
    live = dead_and_alive(phase.store, pattern.rule.states)[1] if pattern.family else phase.store
    rest = live.without(PackedCells.of(visible, np.ones(len(visible), np.uint8)))
    if not rest.population:
        return 0, []
    seen = hyperbolic_of(pattern.tiling).sight(some_of(rest), phase.viewpoint.pose)
    bearings = np.rint(np.angle(seen.centres) * BEARINGS / math.tau).astype(int) % BEARINGS
    return rest.population, np.unique(bearings).tolist()


def note_on(count: int) -> list[str]:
    """The lines that tell of so many cells out of sight."""
    return [counted(count, "cell"), "out of sight"] if count else []


def labels_seen(phases: Phases, phase: Phase) -> tuple[DiscPoints, Floats]:
    """Where each of the pattern's labels lies in the disc, and its size there, in tiles."""
    space, labels = hyperbolic_of(phases.pattern.tiling), phases.pattern.labels
    middles = space.sight(label_cells(space, labels), phase.viewpoint.labels_from).centres
    sizes = np.array([label.size for label in labels])
    return middles, np.maximum(sizes * (1 - abs(middles) ** 2), np.minimum(sizes, _SMALLEST_LABEL))


class DiscPanel(Panel):
    """The whole disc, with pointers around it to the live cells that are too small to see."""

    has_frame = False

    def __init__(self, place: Place, style: PanelStyle):
        super().__init__(place, style)
        self._space, self._style = hyperbolic_of(self._pattern.tiling), style
        self._most = max(MOST_TILES / style.panels_on_page, _FEWEST_TILES)
        self.outline_width = max(0.6, self._scale / 250) if style.outlines else 0
        cells, _, widths = self._ground()
        self._population = int(np.count_nonzero(self.phase.store.states_at(cells)))
        visible = cells[widths * self._scale >= SMALLEST_SEEN]
        self._unseen, self._bearings = out_of_sight(place.phases, self.phase, visible)
        self._middles, sizes = labels_seen(place.phases, self.phase)
        self._labels = tuple(
            Label(label.text, (), size) for label, size in zip(self._labels, sizes, strict=True)
        )

    @property
    def population(self) -> int:
        return self._population

    def _ground(self) -> Ground:
        """The tiles to draw. They are not kept, since each frame of an animation has a panel."""
        pose = self.phase.viewpoint.pose
        return ground_at(self._space, pose, SMALLEST_TILE / self._scale, self._most)

    def tiles(self) -> Iterator[Tiles | Stack]:
        """The disc, the tiles with their emblems, and the pointers."""
        style, (cells, seen, widths) = self._style, self._ground()
        states, own = self.phase.store.states_at(cells), corners(self._space.symbol)
        rim = max(0.75, self._scale / 250)
        square = self._to_pixels(np.array([[-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]]), rim / 2)
        # Where tiles are too small to draw, their outlines would run together.
        fill = style.outline if style.outlines else self._palette.dead[0]
        yield Stack.plain(square, fill, style.frame, rim)._replace(form="disc")
        shares = 2.0 ** np.log2(widths * self._scale / _FULLY_OUTLINED).round().clip(-2, 0)
        points, lives, marks = seen.points(own), states, np.zeros_like(states)
        if self._palette.has_marks:
            lives, marks = (
                table(self._palette.states)[states] for table in (life_table, mark_table)
            )
        for state in np.unique(states if style.outlines else states[states > 0]).tolist():
            chosen = states == state
            role = "live" if lives[chosen][0] else "marks" if state else "dead"
            colour = int(self._palette.colours(np.zeros(1, int), states[chosen][:1])[0])
            for share in np.unique(shares[chosen]).tolist():
                yield self._curved(points[chosen & (shares == share)], colour, role, share)
        for mark, (size, colour) in style.emblems.items():
            if (chosen := (marks == mark) & (shares == 1)).any():
                yield self._curved(seen.points(size * own)[chosen], colour, "emblems")
        pointers = np.exp(1j * math.tau * np.array(self._bearings) / BEARINGS)[:, None] * POINTER
        yield Stack.plain(self._to_pixels(pointers), style.frame, style.frame, 0)

    def _curved(self, points: DiscPoints, colour: int, role: str, share: float = 1) -> Tiles:
        """Tiles with these corners. Each edge lies on a circle that meets the rim squarely."""
        turns = 2 * np.angle(1 - points.conj() * np.roll(points, -1, axis=1))
        return Tiles(self._to_pixels(points), colour, role, turns, share)

    def texts(self) -> Iterator[Text]:
        """The count of the cells out of sight, in the bottom left corner."""
        x, y, _, height = self.place
        size = max(0.05 * self._scale, min(9, 0.11 * self._scale))
        for n, line in enumerate(note_on(self._unseen)):
            yield Text(line, x, y + height + (1.15 * n - 1.4) * size, size, anchor=0)

    def _label_middles(self) -> Points:
        return self._to_pixels(self._middles)

    def _to_pixels(self, points: DiscPoints, wider: float = 0) -> Points:
        """Points of the disc on the page, if its radius were `wider` by so many pixels."""
        x, y, width, height = self.place
        pixels = complex(x + width / 2, y + height / 2) + points * (self._scale + wider)
        return np.stack([pixels.real, pixels.imag], axis=-1)
