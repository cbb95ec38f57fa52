"""What the pointer and the keys mean, in one view, to selecting, pasting and filling."""

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from ...core import Pattern, Universe
from ...core.analysis.clicking import Clicked
from ...core.editing.kaleidoscope import Kaleidoscope
from ...core.editing.selection import Selection
from ...tilings.arrays import Box, Cells, Floats, Points
from ...tilings.rigid import AnyMotion, AnySymmetry, Place
from .camera import Camera, Shapes, Spot
from .overlays import Outlines
from .view import Extent

MOST_CELLS_SHOWN = 1500
"""A floating pattern of more is shown as a sample of them, in its box."""


class Handling(ABC):
    """Turns one view's spots and keys into selections and places, and outlines those.

    Any thread may use it. Its cameras and selections are of its own view's and space's kinds.
    """

    has_lanes = False
    """Whether the way of a floating spaceship can be shown."""
    side_names: tuple[str, ...]
    unit: str
    """The names of the sides, and their unit, in the random fill's box of a typed size."""
    typed_area, longest_side = "A box of this size", 100_000

    # Pointing

    @abstractmethod
    def place_at(
        self, spot: Spot, shown: Pattern | None = None, carried: Cells | None = None
    ) -> Place:
        """The place at a spot, or None. Some `carried` cells may come to rest on those `shown`."""

    @abstractmethod
    def place_in_view(self, camera: Any) -> Place:
        """The place that a camera looks at."""

    def pixels_between(self, earlier: Spot, later: Spot) -> float:
        return math.dist(earlier.pixel, later.pixel)

    @abstractmethod
    def is_on(self, selection: Any, spot: Spot) -> bool: ...

    # Selecting

    @abstractmethod
    def drawn(
        self, path: Sequence[Spot], is_lasso: bool, shown: Pattern, is_thin: bool
    ) -> Selection:
        """What a lasso, or else a rectangle, selects. If it `is_thin`, it keeps to one layer."""

    @abstractmethod
    def object_under(self, universe: Universe, spot: Spot) -> Clicked | None: ...

    @abstractmethod
    def everything(self, pattern: Pattern) -> Selection | None:
        """What Select All selects."""

    @abstractmethod
    def areas_to_fill(self, camera: Any, setup: Pattern) -> dict[str, Selection]:
        """The ready-made areas that a random fill offers, by their titles."""

    @abstractmethod
    def box_in_view(self, camera: Any, sides: Sequence[int]) -> Selection:
        """A box of a typed size about the place that a camera looks at."""

    def copied(self, pattern: Pattern, camera: Any) -> Pattern:
        """What goes on the clipboard, so that a paste looks as a pattern does to a camera."""
        return pattern

    # Keys

    def direction(self, camera: Any, right: int, down: int, nearer: int) -> Floats:
        """The direction of a nudge, along the space's own axes."""
        return np.array([right, down], float)

    def as_seen(self, camera: Any, symmetry: AnySymmetry) -> tuple[AnySymmetry, str]:
        """The symmetry that looks, to a camera, like a turn or flip seen from above; and a hint."""
        return symmetry, ""

    def viewer(self, camera: Any, symmetry: AnySymmetry = None) -> Place:
        """The place from which a nudge or a flip is seen, in a space where that matters."""
        return None

    # Showing

    def section(self, camera: Any) -> Hashable:
        """A value that changes when `outlines` would, as the camera moves."""
        return None

    @abstractmethod
    def outlines(self, selection: Any, camera: Any, colour: int) -> list[Outlines]: ...

    @abstractmethod
    def ghost(
        self, cells: Cells, is_sample: bool, camera: Any, colour: int
    ) -> tuple[list[Outlines], Extent]:
        """How a floating pattern looks on some cells, and where those lie."""

    def carried(self, shapes: Shapes, motion: AnyMotion) -> Shapes:
        """Where a placement's motion takes some of the view's `centres`."""
        return np.asarray(motion.apply(shapes))

    def spokes(self, kaleidoscope: Kaleidoscope, ways: Points, length: float) -> Shapes:
        """Straight lines from a kaleidoscope's centre, along some unit vectors."""
        ends = length * np.stack([0 * ways, ways], axis=1)
        return np.asarray(kaleidoscope.in_plane(kaleidoscope.centre + ends))

    @abstractmethod
    def extent_of(self, selection: Any) -> Extent: ...

    @abstractmethod
    def spell_size(self, selection: Any) -> str: ...

    @abstractmethod
    def pixels_around(self, extent: Extent, camera: Camera) -> Box:
        """The part of the picture that an extent takes, for putting a caption beside it."""
