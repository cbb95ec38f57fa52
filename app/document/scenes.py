"""The scenes that a newcomer is offered: a few patterns, each with a caption and a speed."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from ...core import Pattern
from ...core.history.recording import Recording
from ...core.progress import Progress, no_progress
from ...core.stores.quadtree import Quadtree
from ...patterns import load
from ...patterns.catalogue.entries import LIBRARY_FOLDER
from ...tilings import get_tiling, plane_of
from ..views.frame import Course, Track
from .builds import FULL_ADDER, SMALL_BEAVER, Order
from .comparing import even_soup

_LAG = 40
"""The generations by which a camera flies behind the front, to show what that leaves."""


class Scene(NamedTuple):
    """A pattern for a newcomer to watch, with a caption and how to show it."""

    title: str
    start: Callable[[], Pattern]
    what_to_watch: str
    speed: int
    zoom: float = 1
    """The magnification, where 1 just fits the pattern's start."""
    follow: bool = False
    beside: str = ""
    """A second rule, to run the same start under."""
    order: Order | None = None
    """What to build once it is chosen. Its `start` is then only a picture for the list."""
    generation: int = 0
    """The generation at which it opens. The camera then flies with the farthest part."""


def _entry(name: str) -> Callable[[], Pattern]:
    """A function that loads this pattern of the library."""
    return partial(load, LIBRARY_FOLDER / f"{name}.tlife")


def _distant_puffer() -> Pattern:
    """A puffer set back by half of a trillion generations' travel, so both ends can be seen."""
    return _entry("pythagorean/period-24-puffer")().moved(-(10**12) // 4)


first_pattern = _entry("first-start")
"""What a first start shows. It stays in view, is close enough to show its tiles, and is light."""


class Opening(NamedTuple):
    """What a scene opens with: its run, and the track of its camera if that flies."""

    recording: Recording
    track: Track | None = None


def opening_of(scene: Scene, progress: Progress = no_progress) -> Opening:
    """Load or build a scene's pattern, and run it to the generation at which the scene opens."""
    start = scene.order.build(progress) if scene.order else scene.start()
    if not scene.generation:
        return Opening(Recording.of(start))
    tiling, later = start.plane, start.after(scene.generation)
    origin = tiling.middle(start.cells)
    ends = tiling.centres(Quadtree.from_store(later.live).farthest_cells(tiling))
    front = ends[np.linalg.norm(ends - origin, axis=1).argmax()]
    velocity = (front - origin) / scene.generation
    track = Track(Course(), later.generation, front - _LAG * velocity, velocity)
    return Opening(Recording((start,), later, (start.generation, later.generation)), track)


SCENES = (
    Scene(
        "A glider gun",
        _entry("square/gosper-glider-gun"),
        "Two shuttles bounce between two blocks. Every 30 generations they meet, and a glider "
        "flies off to the lower right.",
        speed=20,
        zoom=0.5,
    ),
    Scene(
        "The Penrose dancer",
        _entry("penrose-kite-dart/dancer"),
        "This shape steps round a star of darts. It turns by one point of the star in three "
        "generations, and is back after 15.",
        speed=2,
        zoom=2,
    ),
    Scene(
        "The Pythagorean launcher",
        _entry("pythagorean/launcher"),
        "These 21 cells throw copies of themselves ahead and behind. Watch for one at generation "
        "22, another at 44, and a half-turned one at 51.",
        speed=5,
        zoom=0.25,
    ),
    Scene(
        "A trillion generations on",
        _distant_puffer,
        "This Pythagorean puffer has just been run for a trillion generations. The "
        "timeline goes to any moment of the journey. "
        "Press {key:follow} and then {key:fit} to see the whole trail.",
        speed=20,
        zoom=0.3,
        follow=True,
        generation=10**12,
    ),
    Scene(
        "The Pythagorean gun",
        _entry("pythagorean/period-34-gun"),
        "This gun fires a glider each way every 34 generations. An eater beside it swallows one "
        "stream, and the other flies on.",
        speed=20,
        zoom=0.4,
    ),
    Scene(
        "An adder of gliders",
        _entry("pythagorean/period-68-gun"),
        "Each dotted line is a stream of gliders. Click the switches, and the lamps show the sum "
        "of three bits once the change has flowed through.",
        speed=10,
        order=FULL_ADDER,
    ),
    Scene(
        "A busy beaver",
        _entry("pythagorean/period-34-two-way-gun"),
        "This Turing machine of gliders writes four 1s in six steps, and halts. Zoom in to see "
        "single gliders.",
        speed=5,
        order=SMALL_BEAVER,
    ),
    Scene(
        "Two Pythagorean rules",
        lambda: even_soup(plane_of(get_tiling("pythagorean")), size=1200, density=0.35, seed=10),
        "One soup, under rules that differ in a single count. On the left it settles. On the "
        "right, where large tiles are also born on 5, it keeps growing.",
        speed=20,
        zoom=0.5,
        beside="mega=2:B345/S567+mini=1:B4/S",
    ),
    Scene(
        "Sierpiński's triangle",
        _entry("line/sierpinski-triangle"),
        "One cell starts on the top row, and each older generation slides down. The history draws "
        "triangles within triangles.",
        speed=20,
        zoom=0.5,
    ),
    Scene(
        "Goucher's glider",
        _entry("penrose-rhomb/gouchers-glider"),
        "This tiling never repeats, so the glider never takes the same steps twice for long. It "
        "still follows one ribbon of rhombs for ever.",
        speed=10,
        follow=True,
    ),
    Scene(
        "A glider on hats",
        _entry("hat/edmonds-glider-a"),
        "James Edmond's glider crosses tiles that are made ahead of it and forgotten behind. "
        "Press + a few times, and follow it for 100,000 generations.",
        speed=10,
        follow=True,
    ),
    Scene(
        "A burning ring",
        _entry("penrose-kite-dart/burning-ring"),
        "A ring of darts is a still life, until one dart is taken away. The break then burns "
        "round the ring like a fuse.",
        speed=5,
    ),
    # These come last, so that no other thumbnail waits for their kernels to compile.
    Scene(
        "A glider of cubes",
        _entry("cubic/bays-glider-in-4555"),
        "Carter Bays' glider of ten cubes flies through space, and the view flies with it. Drag "
        "to see it from any side.",
        speed=5,
        follow=True,
    ),
    Scene(
        "A hyperbolic glider",
        _entry("hyperbolic-7-3/glider"),
        "These heptagons are all the same size. The view follows a glider, so tiles swell as they "
        "come near, and shrink behind it.",
        speed=5,
        follow=True,
    ),
)
