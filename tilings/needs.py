"""What some work needs of a space beyond its graph, and the one message for a space that lacks it.

Each function takes the name of the work, such as "a figure", and returns the part that it needs.
"""

from .errors import TilingError
from .lattice import Lattice
from .space import Space
from .tiling import Tiling


class UnmetNeedError(TilingError):
    """Some work cannot be done on a space, which lacks what it needs."""


def plane_of(space: Space, work: str = "this") -> Tiling:
    """The space as polygons in the plane. Raises if it is not."""
    if not isinstance(space, Tiling):
        raise UnmetNeedError(f"{work} needs a tiling of the plane, and {space.name} is not one")
    return space


def lattice_of(space: Space, work: str = "this") -> Lattice:
    """The repeat unit of a tiling of the plane. Raises if there is none."""
    if (lattice := plane_of(space, work).lattice) is None:
        raise UnmetNeedError(f"{work} needs a tiling that repeats, and {space.name} never repeats")
    return lattice
