"""One phase in its place on a page, as the shapes or pixels that the formats draw."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
import shapely

from ...core.progress import Progress
from ...core.stores.cell_store import States
from ...tilings.arrays import Floats, Points
from ..views.colours.palette import Colours, Palette, mixed
from ..views.plane.label_boxes import LINE_HEIGHT, plate_size
from .layout import PageBox, Place, Text

MOST_DEAD_TILES = 100_000
SMALLEST_RULED_TILE = 4
"""A width in pixels."""

Emblems: TypeAlias = dict[int, tuple[float, int]]
"""For some marks, the size and colour of a smaller tile that is drawn within theirs."""


class Tiles(NamedTuple):
    """Polygons of one colour, in pixels. Their edges may be arcs of circles."""

    corners: Points
    colour: int
    role: str
    """`dead`, `live`, `marks` for dead tiles that are marked, or `emblems` within tiles."""
    turns: Floats | None = None
    """How far the edge from each corner to the next turns clockwise, in radians and less than π.

    Tiles that have these must lie within their panel.
    """
    outline_share: float = 1
    """How wide their outline is, as a part of the panel's `outline_width`."""


StackForm: TypeAlias = Literal["polygon", "disc", "ball"]
BALL_SPOT = 0.36, 0.28
BALL_STOPS = (0, 1.6), (0.25, 1.15), (0.6, 0.92), (1, 0.5)
"""Where in its square a ball is brightest, and its light from there to its rim."""


class Stack(NamedTuple):
    """Shapes in pixels, each with its own colours, to be drawn in order. None is cut off."""

    corners: Points
    """For a disc or a ball, those of its square, from the top left."""
    colours: Colours
    edges: Colours
    edge_width: float
    form: StackForm = "polygon"

    @classmethod
    def plain(cls, corners: Points, colour: int, edge: int, width: float) -> "Stack":
        colours, edges = (np.full(len(corners), each, np.uint32) for each in (colour, edge))
        return cls(corners, colours, edges, width)


def lit(colour: int, light: float) -> int:
    """A colour mixed with black, or with white if the light is over 1."""
    return int(mixed(np.array(colour, np.uint32), 0xFFFFFF * (light > 1), abs(light - 1)))


class PlacedLabel(NamedTuple):
    """A pattern's label, in pixels: its lines, and the plate of paper behind them."""

    plate: PageBox
    lines: list[Text]


class PanelStyle(NamedTuple):
    """What the panels of one page share."""

    palette: Palette
    emblems: Emblems
    paleness: float
    """How much white goes into colours that are to be shaded."""
    outline: int
    frame: int
    outlines: bool
    panels_on_page: int


class Panel(ABC):
    """One generation of one pattern, in its place on a page."""

    outline_width: float = 0
    has_frame = True
    """Whether a rectangle is drawn around it."""

    def __init__(self, place: Place, style: PanelStyle):
        self.phase, self.place, self._scale = place.phase, place.rectangle, place.scale
        self._pattern, self._labels = place.phases.pattern, place.phases.labels_in(place.phase)
        self._palette = style.palette.for_combined(self._pattern)
        self._tile = math.sqrt(place.phases.tile_area)
        self.tile_pixels = place.scale * self._tile

    @property
    def population(self) -> int:
        """How many live or marked cells it may have to draw."""
        return self.phase.store.population

    @abstractmethod
    def tiles(self) -> Iterator[Tiles | Stack]:
        """Its shapes, in the order in which they are drawn."""

    def pixels(self, progress: Progress) -> list[Colours]:
        """Pictures from its top left corner, which raster formats draw in place of the shapes.

        They may be translucent. With none, the shapes are drawn.
        """
        return []

    def tile_colours(self) -> list[int]:
        """Every colour that a shape can have under this rule, or none if they are shaded."""
        counts = len(self._pattern.tiling.kind_names), self._pattern.rule.states
        kinds, states = np.indices(counts).reshape(2, -1)
        colours: list[int] = self._palette.colours(kinds, states.astype(np.uint8)).tolist()
        return colours + (self._palette.mark_colours.tolist() if self._palette.has_marks else [])

    def texts(self) -> Iterable[Text]:
        """Words of its own, other than the pattern's labels."""
        return ()

    @abstractmethod
    def _label_middles(self) -> Points:
        """The pixel on which each of the pattern's labels is centred."""

    def labels(self) -> Iterator[PlacedLabel]:
        """The pattern's labels, wholly within the panel."""
        left, top, across, down = self.place
        for label, (x, y) in zip(self._labels, self._label_middles().tolist(), strict=True):
            wide, high = plate_size(label)
            size = min(label.size * self._tile * self._scale, across / wide, down / high)
            wide, high = wide * size, high * size
            x = min(max(x - wide / 2, left), left + across - wide)
            y = min(max(y - high / 2, top), top + down - high)
            lines = [
                Text(line, x + wide / 2, y + (n * LINE_HEIGHT + 0.95) * size, size)
                for n, line in enumerate(label.text.split("\n"))
            ]
            yield PlacedLabel(PageBox(x, y, wide, high), lines)


def emblem_tiles(corners: Points, marks: States, emblems: Emblems) -> Iterator[Tiles]:
    """The smaller tiles drawn within marked ones, which tell marks apart without colour."""
    for state, (size, colour) in emblems.items():
        if len(chosen := corners[marks == state]):
            middles = shapely.get_coordinates(shapely.centroid(shapely.polygons(chosen)))[:, None]
            yield Tiles(middles + (chosen - middles) * size, colour, "emblems")
