"""What some work needs of a space beyond its graph, and the one message for a space that lacks it.

Each function takes the name of the work, such as "a figure", and returns the part that it needs.
"""

from collections.abc import Callable
from typing import TypeAlias, cast

from .errors import TilingError
from .face_on import FaceOnSpace
from .hyperbolic.space import Hyperbolic
from .lattice import Lattice
from .rigid import RigidSpace
from .solid.space import Solid
from .space import Space
from .tiling import Tiling
from .translations import Translations

Need: TypeAlias = Callable[[Space, str], object]
"""One of this module's functions. Searches and file formats declare theirs as `needs`."""


class UnmetNeedError(TilingError):
    """Some work cannot be done on a space, which lacks what it needs."""


def is_met(need: Need, space: Space) -> bool:
    try:
        need(space, "this")
    except UnmetNeedError:
        return False
    return True


def any_space(space: Space, work: str = "this") -> Space:
    """Accept any space: the need of work that asks only what every space has."""
    return space


def plane_of(space: Space, work: str = "this") -> Tiling:
    """The space as polygons in the plane. Raises if it is not."""
    if not isinstance(space, Tiling):
        raise UnmetNeedError(f"{work} needs a tiling of the plane, and {space.name} is not one")
    return space


def solid_of(space: Space, work: str = "this") -> Solid:
    """The space as cubes or spheres. Raises if it is not."""
    if not isinstance(space, Solid):
        raise UnmetNeedError(
            f"{work} needs a space of three dimensions, and {space.name} is not one"
        )
    return space


def hyperbolic_of(space: Space, work: str = "this") -> Hyperbolic:
    """The space as a tiling of the hyperbolic plane. Raises if it is not."""
    if not isinstance(space, Hyperbolic):
        raise UnmetNeedError(f"{work} needs a hyperbolic tiling, and {space.name} is not one")
    return space


def flat_of(space: Space, work: str = "this") -> Tiling | Solid:
    """The space as the plane or as three dimensions, where boxes exist. Raises if it is neither."""
    if not isinstance(space, Tiling | Solid):
        raise UnmetNeedError(f"{work} needs a flat space, and {space.name} is not one")
    return space


def face_on_of(space: Space, work: str = "this") -> FaceOnSpace:
    """The space as a flat or hyperbolic tiling, which is seen from above. Raises if it is not."""
    if not isinstance(space, FaceOnSpace):
        raise UnmetNeedError(f"{work} needs a tiling in two dimensions, and {space.name} is none")
    return space


def rigid_of(space: Space, work: str = "this") -> RigidSpace:
    """The space as cells that can be moved about. Raises if it is only a graph."""
    if not isinstance(space, RigidSpace):
        raise UnmetNeedError(f"{work} needs cells that have places, and {space.name} has none")
    return space


def translations_of(space: Space, work: str = "this") -> Translations:
    """How cells move in a space that repeats. Raises if it does not."""
    if space.translations is None:
        raise UnmetNeedError(f"{work} needs a tiling that repeats, and {space.name} never repeats")
    return space.translations


def lattice_of(space: Space, work: str = "this") -> Lattice:
    """The repeat unit of a tiling of the plane. Raises if there is none."""
    if space.lattice is None:  # then it lacks one of these
        plane_of(space, work)
        translations_of(space, work)
    return cast(Lattice, space.lattice)
