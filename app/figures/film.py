"""A run as a web page's player takes it: polygons and their colours, with nothing of tilings."""

import math
from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from ...core.instruments import instruments_in
from ...tilings.arrays import Floats, Integers, unique_rows
from ..views.colours.colouring import Colouring
from ..views.colours.legend import legend_of
from ..views.colours.palette import theme_palette
from .legend import marks_shown
from .options import USUAL_FRAME_RATE, Options
from .phases import Phase, Phases

PAGE_THEMES = ("light", "dark")
UNITS = 1024
"""A film's lengths are whole numbers, with so many to a tiling's shortest edge."""


class FilmFrame(Struct):
    """How one frame differs from the one before. Before the first, no tile is painted."""

    generation: str
    gaps: list[int]
    """The tiles that change, each as its number less that of the one before."""
    flips: list[int]
    """For each, its old paint XOR its new one, so that the player can also go back."""
    texts: list[str]
    """What each label says, if any is an instrument."""


class FilmTheme(Struct):
    backdrop: str
    outline: str
    paints: list[str]
    """Colours by number. They are drawn in this order, and 0 is the floor's, which no tile has."""
    legend: list[tuple[list[str], str]]


class FilmLabel(Struct, omit_defaults=True):
    text: str
    x: float
    y: float
    size: float
    z: float = 0


class FilmFace(Struct):
    corners: list[list[int]]
    middle: list[int]
    """Both are from a tile's place."""
    light: float


class FilmDepth(Struct):
    """What a film of three dimensions adds. Its tiles all have one shape, and it has no ground."""

    zs: list[int]
    faces: list[FilmFace]
    """A paint has a bit for each that shows, then one that makes the tile small, and then its
    colour's number. Balls have no faces."""
    small: float
    """The width of a small tile, as a share of a whole one's."""
    spot: tuple[float, float]
    stops: Sequence[tuple[float, float]]
    """The shading of a ball."""
    wires: list[list[list[int]]]
    """Lines behind the tiles."""
    angle: tuple[float, float]
    distance: float
    """Where the eye starts: its turn and tilt in degrees, and how far it is from the camera."""


class FilmDisc(Struct):
    """What a film in Poincaré's disc adds. Its tiles all have one shape, and one paint as ground.

    The camera slides to the right along a line. A tile's x is its way along that line and its y the
    way from there, as the hyperbolic plane measures them. Labels are placed on the flat picture.
    """

    unit: int
    """The disc's radius, the plane's own length, and a radian."""
    turns: list[int]
    """How far each tile is turned clockwise."""
    wrap: float
    """How far the camera goes in a lap. Each later lap shows the tiles of the first."""
    pointer: list[int]
    bearings: int
    """A polygon that points to the right, and the number of even steps in which it can turn."""
    lost: list[tuple[list[str], list[int]]]
    """For each frame, some lines that tell of the cells out of sight, and their bearings."""


class Film(Struct, rename="camel", kw_only=True):
    """All that the player knows. A polygon that moves is one tile in each place that it takes."""

    shapes: list[list[int]] = []
    """Polygons, as x, y, x, y and so on from a tile's place."""
    shape_of: list[int] = []
    xs: list[int]
    ys: list[int]
    """The tiles' places, each less that of the one before, which packs better."""
    tile: float
    radius: float = 0
    """The usual width of a tile, and the farthest that a corner lies from its tile's place."""
    outlines: bool
    ground: list[int] = []
    """Each tile's paint under all frames, or 0."""
    floor: list[float] = []
    """The polygon of a bounded universe that has too many tiles for a ground, or nothing."""
    reach: list[float] = []
    """How far the ground is seen from the camera, across and down."""
    frames: list[FilmFrame]
    lap: int
    """After the last frame, play goes on from so many frames before the end. With 0 it stops."""
    rate: float
    cameras: list[list[float]]
    """The middle of the view in each frame, and in the one that would follow the last."""
    glide: float
    """The longest step that the camera takes smoothly."""
    size: list[float]
    span: list[float] = []
    """The width and height of the first view, and of all that there is to see."""
    labels: list[FilmLabel]
    labels_ride: bool
    """Whether labels keep up with the camera. On a looping ship, they would otherwise jump."""
    themes: dict[str, FilmTheme]
    depth: FilmDepth | None = None
    disc: FilmDisc | None = None


def in_units(points: Floats) -> Integers:
    return np.rint(points * UNITS).astype(np.int64)


def rate_of(phases: Phases, options: Options) -> float:
    count = len(phases.shown)
    return options.frame_rate or USUAL_FRAME_RATE * (1 + (count > 16) + 2 * (count > 120))


def looped(phases: Phases, cameras: Floats) -> tuple[int, Floats]:
    """A film's `lap` and `cameras`, given where the camera is in each phase."""
    if not phases.period or len(phases.shown) < 2:
        return 0, np.vstack([cameras, cameras[-1]])
    first, second = phases.shown[:2]
    lap = phases.period // math.gcd(phases.period, second.generation - first.generation)
    if lap == 1:  # a ship's ground must still scroll, but a still life need not play on
        lap = 0 if np.array_equal(cameras[0], cameras[1]) else 2
    return lap, np.vstack([cameras, cameras[-1] + (cameras[-1] - cameras[-2])])


def film_frame(phases: Phases, phase: Phase, tiles: Integers, flips: Integers) -> FilmFrame:
    """The frame of a phase in which some tiles change their paint."""
    order, has_instruments = np.argsort(tiles), instruments_in(phases.pattern.labels)
    gaps = np.diff(tiles[order], prepend=0)
    texts = [label.text for label in phases.labels_in(phase)] if has_instruments else []
    return FilmFrame(f"{phase.generation:,}", gaps.tolist(), flips[order].tolist(), texts)


def film_themes(
    phases: Phases, paints: Sequence[Sequence[int]], colouring: Colouring, has_edges: bool
) -> dict[str, FilmTheme]:
    """Each of `PAGE_THEMES`, given the colours of its paints from 1 on."""
    themes, marks = {}, marks_shown([phases])
    for name, own in zip(PAGE_THEMES, paints, strict=True):
        palette = theme_palette(name)
        keys = legend_of(phases.pattern, colouring, palette, marks)
        themes[name] = FilmTheme(
            _css(palette.void if has_edges else palette.dead[0]),
            _css(palette.outline),
            [_css(colour) for colour in (palette.dead[0], *own)],
            [([_css(colour) for colour in key.colours], key.meaning) for key in keys],
        )
    return themes


def film_paints(phases: Phases, has_edges: bool) -> tuple[Integers, dict[str, FilmTheme]]:
    """The number of the paint for each kind of tile and each state, and each theme's colours."""
    pattern = phases.pattern
    states = 1 + max(max(phase.store.used_states(), default=0) for phase in phases.shown)
    kinds, each = np.indices((len(pattern.tiling.kind_names), states)).reshape(2, -1)
    palettes = [theme_palette(name) for name in PAGE_THEMES]
    columns = [one.for_combined(pattern).colours(kinds, each.astype(np.uint8)) for one in palettes]
    colours, paints = unique_rows(np.column_stack(columns).astype(np.int64))
    themes = film_themes(phases, colours.T.tolist(), Colouring.KIND, has_edges)
    return 1 + paints.reshape(-1, states), themes


def _css(colour: int) -> str:
    return f"#{colour & 0xFFFFFF:06x}"
