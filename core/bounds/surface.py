"""What all bounds have in common."""

from abc import ABC, abstractmethod
from numbers import Integral
from typing import NamedTuple

from ...tilings import Space, lattice_of, plane_of
from ...tilings.arrays import Box, Cells, Mask, Points, box_around
from ...tilings.needs import UnmetNeedError
from ...tilings.translations import Shift
from ..errors import BoundsError

LONGEST_SIDE = 2_000_000_000


class Seam(NamedTuple):
    """Two edges that are joined. Each has the shape (2, 2): its start, then its end."""

    first: Points
    second: Points
    slide: float = 0.0
    """By what share of its length the second edge is moved along before it is joined."""


class Surface(ABC):
    """The base of all bounds. By default they are finite, and nothing lies beyond their edges."""

    is_finite = True
    is_twisted = False
    """Whether some of its edges are joined by a reflection or a turn."""

    @property
    def plain_sides(self) -> tuple[int, ...] | None:
        """Its two or three sides in repeat units, with 0 for endless, if it is a plain block.

        A plain block's edges are joined straight across or not at all. Other bounds give None.
        """
        return None

    @abstractmethod
    def check(self, tiling: Space) -> None:
        """Raise unless the tiling can have these bounds."""

    @abstractmethod
    def holds(self, tiling: Space, cells: Cells) -> Mask:
        """Which of the cells lie within these bounds."""

    @abstractmethod
    def outline(self, tiling: Space, near: Box | None = None) -> Points:
        """The corners of a polygon that holds every tile; if it is endless, those near a box."""

    def cell_count(self, tiling: Space) -> float:
        """About how many cells `cells` must look at. The bounds must be finite."""
        x0, y0, x1, y1 = box_around(self.outline(tiling))
        return (x1 - x0) * (y1 - y0) / plane_of(tiling).tile_area

    def cells(self, tiling: Space) -> Cells:
        """Every cell within these bounds, which must be finite."""
        cells = plane_of(tiling).cells_in(*box_around(self.outline(tiling)))
        return cells[self.holds(tiling, cells)]

    def lets_move(self, shift: Shift) -> bool:
        """Whether a pattern can go on by this shift for ever, and meet no wall or twist."""
        return False

    @property
    def laps(self) -> tuple[Shift, ...]:
        """The shifts that go once round the universe, and so leave every cell where it was."""
        return ()

    def wrap(self, tiling: Space, cells: Cells) -> Cells:
        """The cells, with those beyond a joined edge brought back within it."""
        return cells

    def unwrap(self, tiling: Space, cells: Cells) -> Cells:
        """The cells of one object, put side by side in the plane if they lie across a seam."""
        return cells

    def seams(self, tiling: Space, near: Box | None = None) -> list[Seam]:
        """The pairs of edges that are joined, for drawing. If endless, the parts near a box."""
        return []


def check_sides(*sides: object) -> None:
    """Raise unless each side is a whole number within the limit."""
    if not all(isinstance(side, Integral) and 1 <= int(side) <= LONGEST_SIDE for side in sides):
        named = "width and height" if len(sides) == 2 else "width, height and depth"
        what = f"{named} must be whole numbers" if sides[1:] else "a side must be a whole number"
        raise BoundsError(f"{what} from 1 to {LONGEST_SIDE:,}, not {' and '.join(map(str, sides))}")


def check_shift(shape: str, shift: object) -> None:
    """Raise unless the shift of a torus, tube or Klein bottle is a whole number."""
    if not isinstance(shift, Integral):
        raise BoundsError(f"a {shape}'s shift must be a whole number, not {shift!r}")


def check_repeats(shape: str, tiling: Space, least_rank: int = 2) -> None:
    """Raise unless the tiling repeats in enough directions to be rolled into this shape."""
    plane_of(tiling, f"a {shape}")
    try:
        rank = lattice_of(tiling, f"a {shape}").rank
    except UnmetNeedError as error:
        raise BoundsError(f"{error}; use a patch") from None
    if rank < least_rank:
        raise BoundsError(f"the {tiling.name} has no height, so it cannot be a {shape}")
